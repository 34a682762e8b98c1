#include "io/numbers-out.h"

#include "bounds/explain.h"
#include "io/number.h"
#include "study/prior-curves.h"

#include <csv.h>

#define PRIOR_STEPS 200

/* Each cell is followed by a comma, which end_row turns into the line end. NAN is an empty cell. */
static void add_number(GString *csv, double value)
{
    if (!isnan(value))
        bl_number_append(csv, value + 0.0);
    g_string_append_c(csv, ',');
}

/* A leading apostrophe keeps a spreadsheet from running text as a formula. */
static void add_text(GString *csv, const char *text)
{
    const gboolean is_formula =
        *text && strchr("=+-@\t\r", *text) && !bl_number_read(text, BL_DECIMAL_POINT).valid;
    g_autofree char *inert = g_strconcat(is_formula ? "'" : "", text, NULL);
    if (strpbrk(inert, ",;\"\t\r\n")) {
        const gsize start = csv->len;
        const gsize size = csv_write(NULL, 0, inert, strlen(inert));
        csv_write(g_string_set_size(csv, start + size)->str + start, size, inert, strlen(inert));
    } else {
        g_string_append(csv, inert);
    }
    g_string_append_c(csv, ',');
}

static void end_row(GString *csv)
{
    csv->str[csv->len - 1] = '\n';
}

static void add_point(GString *csv, const BlScene *scene, BlPoint point)
{
    add_number(csv, point.at.x);
    add_number(csv, point.at.y);
    add_text(csv, bl_scene_class_name(scene, point.label));
}

char *bl_points_csv(const BlAnalysis *analysis)
{
    const BlScene *scene = analysis->scene;
    GString *csv = g_string_new("x,y,label\n");
    for (int i = 0; i < scene->points->count; i++) {
        add_point(csv, scene, scene->points->points[i]);
        end_row(csv);
    }
    return g_string_free(csv, FALSE);
}

char *bl_points_libsvm(const BlAnalysis *analysis)
{
    const BlSample *sample = analysis->scene->points;
    GString *text = g_string_new(NULL);
    for (int i = 0; i < sample->count; i++) {
        g_string_append_printf(text, "%+d 1:", sample->points[i].label);
        bl_number_append(text, sample->points[i].at.x);
        g_string_append(text, " 2:");
        bl_number_append(text, sample->points[i].at.y);
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}

char *bl_bounds_csv(const BlAnalysis *analysis)
{
    GString *csv = g_string_new("id,status,value,of,reason\n");
    for (int i = 0; i < analysis->results->count; i++) {
        const BlResult *result = &analysis->results->items[i];
        g_autofree char *reason = bl_result_reason(result, &analysis->facts);
        add_text(csv, result->bound->id);
        add_text(csv, bl_status_id(result->status));
        add_number(csv, result->value);
        add_text(csv, bl_subject_id(result->bound->subject));
        add_text(csv, reason ? reason : "");
        end_row(csv);
    }
    return g_string_free(csv, FALSE);
}

char *bl_prior_csv(const BlAnalysis *analysis)
{
    const BlPriorCurves curves = bl_prior_curves(analysis);
    GString *csv = g_string_new("p_hat,p,bound\n");
    for (int curve = 0; curve < curves.count; curve++) {
        const double observed = curves.observed[curve];
        gboolean repeats = FALSE;
        for (int earlier = 0; earlier < curve; earlier++)
            repeats |= curves.observed[earlier] == observed;
        /* An even grid of p, with the curve's own minimum put in where it falls between. */
        for (int half_step = 1; half_step < 2 * PRIOR_STEPS && !repeats; half_step++) {
            const double below = floor(half_step / 2.0) / PRIOR_STEPS;
            const double above = ceil(half_step / 2.0) / PRIOR_STEPS;
            if (below != above && !(below < observed && observed < above))
                continue;
            const double p = below == above ? below : observed;
            add_number(csv, observed);
            add_number(csv, p);
            add_number(csv, bl_prior_curves_at(&curves, curve, p));
            end_row(csv);
        }
    }
    return g_string_free(csv, FALSE);
}

char *bl_margins_csv(const BlAnalysis *analysis)
{
    const BlLearned *learned = analysis->learned;
    GString *csv = g_string_new("index,x,y,label,coefficient,decision,normalised_margin\n");
    for (int i = 0; i < learned->sample->count; i++) {
        add_number(csv, learned->scene_index[i]);
        add_point(csv, analysis->scene, analysis->scene->points->points[learned->scene_index[i]]);
        add_number(csv, learned->fit->coefficients[i]);
        add_number(csv, bl_expansion_at(learned->fit->expansion, learned->sample->points[i].at));
        add_number(csv, learned->margins[i]);
        end_row(csv);
    }
    return g_string_free(csv, FALSE);
}

char *bl_trials_csv(const BlTrials *trials)
{
    GString *csv = g_string_new("run,m,true_risk,training_error,");
    for (int i = 0; i < bl_bound_count(); i++)
        add_text(csv, bl_bound_at(i)->id);
    const gboolean with_risks = bl_trials_at(trials, 0)->draw > 0;
    for (int i = 0; i < bl_bound_count() && with_risks; i++)
        if (bl_bound_at(i)->subject != BL_OF_CLASSIFIER)
            g_string_append_printf(csv, "risk_of_%s,", bl_bound_at(i)->id);
    end_row(csv);
    for (int run = 0, finished = bl_trials_finished(trials); run < finished; run++) {
        const BlTrial *trial = bl_trials_at(trials, run);
        add_number(csv, trial->draw);
        add_number(csv, trial->sample_size);
        add_number(csv, trial->true_risk);
        add_number(csv, trial->training_error);
        for (int i = 0; i < bl_bound_count(); i++)
            add_number(csv, trial->bounds[i].value);
        for (int i = 0; i < bl_bound_count() && with_risks; i++)
            if (bl_bound_at(i)->subject != BL_OF_CLASSIFIER)
                add_number(csv, trial->bounds[i].risk);
        end_row(csv);
    }
    return g_string_free(csv, FALSE);
}

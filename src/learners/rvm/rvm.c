/* The relevance vector machine, by the fast sequential algorithm of Tipping and Faul (2003): add,
 * re-estimate or delete whichever one basis function raises the evidence most. */
#include "core/kernels/vector.h"
#include "core/meter.h"
#include "learners/learner.h"
#include "learners/rvm/rvm-model.h"

#include <glib/gi18n.h>
#include <gsl/gsl_sort_double.h>

#define LEAST_GAIN 1e-3 /* nats of evidence */
/* Scoring every point costs m² a step, so steps choose among a shortlist until it is exhausted. */
#define SHORTLIST 32
#define MAX_ROW_BYTES (32 << 20)
#define MAX_STEPS 5000
#define MAX_EFFORT 4e10 /* multiplications, roughly */
/* Laplace's approximation shifts after each step, which can make the search cycle. */
#define MAX_DELETIONS 2
#define UNDAMPED_CHANGES 10

static const BlSetting rounding_box = {
    .key = "rvm-box",
    .name = N_("Box"),
    .help = N_("Largest absolute value of an integer coefficient"),
    .kind = BL_VALUE_WHOLE,
    .logarithmic = TRUE,
    .initial = 1023,
    .min = 1,
    .max = 1e9,
    .slider_min = 1,
    .slider_max = 65535,
};

typedef struct {
    BlRvmModel *model;
    BlRowCache *rows;
    GCancellable *cancellable;
    int *changes, *deletions; /* for each point */
    gboolean *in_model;
    int shortlist[SHORTLIST];
    int listed;
    double effort;
} Search;

typedef struct {
    int point;
    int slot;         /* −1 to add the point */
    double precision; /* INFINITY to delete it */
    double gain;
} Step;

static double best_precision(BlRvmFactors factors)
{
    const double excess = factors.quality * factors.quality - factors.sparsity;
    return excess > 0 && factors.sparsity > 0 ? factors.sparsity / excess * factors.sparsity
                                              : INFINITY;
}

/* What a basis function with this precision adds to the log evidence. */
static double evidence(BlRvmFactors factors, double precision)
{
    if (isinf(precision))
        return 0;
    return (factors.quality * factors.quality / (precision + factors.sparsity) -
            log1p(factors.sparsity / precision)) /
           2;
}

static Step step_adding(const BlRvmModel *model, int point, BlRvmFactors factors)
{
    if (model->size == 0 && factors.sparsity > 0 && isinf(best_precision(factors))) {
        /* A model starts with the best aligned function even if the evidence is against it. */
        const double alignment = factors.quality * factors.quality / factors.sparsity;
        return (Step){point, -1, factors.sparsity, LEAST_GAIN * (2 + alignment)};
    }
    const double precision = best_precision(factors);
    return (Step){point, -1, precision, evidence(factors, precision)};
}

/* Scores up to SHORTLIST points. One that may not be added gets no gain. */
static void consider_adding(Search *search, const int *points, int count, Step *steps)
{
    const BlRvmModel *model = search->model;
    int allowed[SHORTLIST] = {0};
    int positions[SHORTLIST];
    int allowed_count = 0;
    for (int i = 0; i < count; i++) {
        steps[i] = (Step){.gain = 0};
        if (!search->in_model[points[i]] && search->deletions[points[i]] < MAX_DELETIONS) {
            positions[allowed_count] = i;
            allowed[allowed_count++] = points[i];
        }
    }
    search->effort += (model->size + 4.0) * model->sample->count * allowed_count;
    BlRvmFactors factors[SHORTLIST];
    bl_rvm_factors_of_candidates(model, search->rows, allowed, allowed_count, factors);
    for (int i = 0; i < allowed_count; i++)
        steps[positions[i]] = step_adding(model, allowed[i], factors[i]);
}

static Step consider_changing(const Search *search, int slot)
{
    const BlRvmBasis *basis = &search->model->bases[slot];
    const BlRvmFactors factors = bl_rvm_factors_of_basis(search->model, slot);
    double precision = best_precision(factors);
    if (isinf(precision) && search->model->size == 1)
        return (Step){.gain = 0};
    const int changes = search->changes[basis->point];
    if (changes > UNDAMPED_CHANGES)
        precision = basis->precision *
                    pow(precision / basis->precision, (double)UNDAMPED_CHANGES / changes);
    const double gain = evidence(factors, precision) - evidence(factors, basis->precision);
    /* However little a deletion gains, it makes the model sparser. */
    return (Step){basis->point, slot, precision,
                  isinf(precision) ? MAX(gain, 2 * LEAST_GAIN) : gain};
}

static Step choose_step(Search *search)
{
    Step additions[SHORTLIST];
    consider_adding(search, search->shortlist, search->listed, additions);
    Step best = {.gain = 0};
    for (int i = 0; i < search->model->size + search->listed; i++) {
        const Step step =
            i < search->listed ? additions[i] : consider_changing(search, i - search->listed);
        if (step.gain > best.gain)
            best = step;
    }
    return best;
}

/* Lists the best point and an even spread of the others with a gain. The top few alone would all be
 * neighbours, and so nearly redundant. */
static void refill_shortlist(Search *search)
{
    const int count = search->model->sample->count;
    g_autofree double *gains = g_new0(double, count);
    g_autofree size_t *order = g_new(size_t, count);
    int gaining = 0;
    for (int first = 0; first < count && !g_cancellable_is_cancelled(search->cancellable);
         first += BL_DOT_BLOCK) {
        const int together = MIN(BL_DOT_BLOCK, count - first);
        int points[BL_DOT_BLOCK];
        Step steps[BL_DOT_BLOCK];
        for (int i = 0; i < together; i++)
            points[i] = first + i;
        consider_adding(search, points, together, steps);
        for (int i = 0; i < together; i++) {
            gains[first + i] = steps[i].gain;
            gaining += steps[i].gain > LEAST_GAIN;
        }
    }
    /* The search ends when no point gains, so each halving of their number is a like share of it.
     */
    bl_meter_report(search->cancellable, 1 - log1p(gaining) / log1p(count));
    gsl_sort_index(order, gains, 1, count);
    search->listed = MIN(gaining, SHORTLIST);
    for (int i = 0; i < search->listed; i++)
        search->shortlist[i] = (int)order[count - 1 - i * gaining / search->listed];
}

static void take_step(Search *search, Step step)
{
    search->changes[step.point]++;
    search->in_model[step.point] = !isinf(step.precision);
    if (step.slot < 0) {
        bl_rvm_model_add(search->model, step.point, bl_row_cache_get(search->rows, step.point),
                         step.precision);
    } else if (isinf(step.precision)) {
        search->deletions[step.point]++;
        bl_rvm_model_remove(search->model, step.slot);
    } else {
        search->model->bases[step.slot].precision = step.precision;
    }
}

static gboolean maximise_evidence(Search *search)
{
    BlRvmModel *model = search->model;
    for (int steps = 0; steps < MAX_STEPS && search->effort < MAX_EFFORT; steps++) {
        if (!bl_meter_continue(search->cancellable, search->effort, MAX_EFFORT) ||
            !bl_rvm_model_find_mode(model))
            return FALSE;
        search->effort += 2.0 * model->size * model->size * (model->sample->count + model->size);
        Step step = choose_step(search);
        if (step.gain <= LEAST_GAIN) {
            refill_shortlist(search);
            step = choose_step(search);
        }
        if (step.gain <= LEAST_GAIN)
            return TRUE;
        if (step.slot < 0 && model->size == BL_RVM_MAX_BASES)
            return FALSE;
        take_step(search, step);
    }
    return FALSE;
}

static void round_into_box(const BlRvmModel *model, int box, double *alpha)
{
    double largest = G_MINDOUBLE;
    for (int slot = 0; slot < model->size; slot++)
        largest = MAX(largest, fabs(model->bases[slot].weight));
    for (int slot = 0; slot < model->size; slot++)
        alpha[model->bases[slot].point] =
            round(model->bases[slot].weight / largest * box) + 0.0; /* never −0 */
}

static BlFit *train(const BlTraining *training)
{
    const BlSample *sample = training->sample;
    const BlKernel kernel = bl_settings_kernel(&training->config->settings);
    g_auto(BlPlaces) places = bl_places_of(sample);
    g_autoptr(BlRowCache) rows = bl_row_cache_new(kernel, 1, &places, MAX_ROW_BYTES);
    g_autoptr(BlRvmModel) model = bl_rvm_model_new(sample);
    g_autofree int *changes = g_new0(int, sample->count);
    g_autofree int *deletions = g_new0(int, sample->count);
    g_autofree gboolean *in_model = g_new0(gboolean, sample->count);
    Search search = {model, rows, training->cancellable, changes, deletions, .in_model = in_model};

    BlFit *fit = bl_fit_new();
    if (sample->count > 0 && !maximise_evidence(&search)) {
        fit->outcome = BL_GAVE_UP;
        fit->note =
            N_("The search for relevance vectors did not converge, so only bounds that test "
               "its result on other points apply. A wider kernel may help.");
    }
    fit->box = bl_settings_int(&training->config->settings, &rounding_box);
    double *alpha = g_new0(double, sample->count + 1);
    round_into_box(model, fit->box, alpha);
    bl_fit_take_expansion(fit, bl_expansion_new_homogeneous(kernel, sample, alpha), alpha);
    return fit;
}

static gboolean is_relevant(const BlFit *fit, int index)
{
    return fit->coefficients[index] != 0;
}

static char *describe_counts(const BlFit *fit)
{
    return g_strdup_printf(_("s = %d used"), fit->expansion->support.count);
}

const BlLearner bl_learner_rvm = {
    .id = "rvm",
    .leading_bound = "coefficients-lossy",
    .name = N_("RVM"),
    .summary = N_("The relevance vector machine keeps few points, but uses all of them to set "
                  "their weights."),
    .settings = {BL_KERNEL_SETTINGS, &rounding_box},
    .is_specialist = TRUE,
    .max_points = 5000,
    .train = train,
    .display = {.caveat = N_(
                    "Relevance vectors are not a compression set: their weights depend on all the "
                    "other points."),
                .marks = is_relevant,
                .mark_name = N_("relevance vector"),
                .describe_counts = describe_counts},
};

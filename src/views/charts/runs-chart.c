#include "views/charts/runs-chart.h"

#include "drawing/markers.h"
#include "drawing/plot.h"
#include "study/risk/risk.h"

#include <glib/gi18n.h>

#define HEIGHT 190
#define SAMPLE_FROM 420 /* the width from which there is room to show the sample */
#define MOST_POINTS 2000
#define MOST_RUNS 200 /* the latest */

static void draw_sample(const BlPen *pen, const BlTrials *trials, int run, BlRect rect)
{
    const BlScene *scene = bl_trials_scene(trials);
    const BlTrial *trial = bl_trials_at(trials, run);
    g_autoptr(BlSample) sample =
        bl_distribution_draw(bl_data_distribution(&scene->data), MIN(trial->drawn, MOST_POINTS),
                             (int)bl_scene_get(scene, &bl_setting_seed), trial->draw);
    const BlPlot plot = {.rect = bl_rect_inset(rect, 5, 5, 5, 5), .range = BL_UNIT_BOX};
    bl_pen_box(pen, rect, 4, bl_colour_faded(pen->theme->faint, 0.35));
    g_autofree char *label = g_strdup_printf(_("sample %d"), run + 1);
    bl_pen_text(pen, (BlVec){bl_rect_centre(rect).x, rect.y + rect.height + 12}, label,
                (BlText){.size = BL_TEXT_SMALL, .colour = pen->theme->muted, .align = 0.5});
    g_autoptr(BlStamper) stamper = bl_stamper_new(pen, bl_mark_radius(sample->count, rect));
    for (int i = 0; i < sample->count; i++)
        bl_stamper_put(stamper, bl_mark_of_point(sample->points[i].label, FALSE),
                       bl_plot_to_page(&plot, sample->points[i].at));
}

static BlTrialBound run_of(const BlTrials *trials, int run, int bound)
{
    BlTrialBound outcome = bl_trials_at(trials, run)->bounds[bound];
    outcome.value = outcome.value > 1 ? 1 : outcome.value;
    return outcome;
}

static void draw_runs(const BlColumn *column, int bound, int count, BlRect area)
{
    const BlPen *pen = column->pen;
    const BlTrials *trials = column->input->trials;
    const BlDistribution source = bl_data_distribution(&bl_trials_scene(trials)->data);
    const int first = MAX(count - MOST_RUNS, 0);
    double top = 0.01;
    for (int run = first; run < count; run++)
        top = fmax(top, fmax(run_of(trials, run, bound).value, run_of(trials, run, bound).risk));
    const BlPlot plot = {
        .rect = bl_plot_area(area),
        .range = {{first + 0.1, 0},
                  {MAX(count, 10) + 0.9,
                   bl_view_max_of_frames(column->input, "highest run", MIN(1.15 * top, 1))}}};
    const double radius = CLAMP(plot.rect.width / bl_box_size(plot.range).x / 2, 1.4, 4);
    bl_plot_axes(pen, &plot, _("run"), _("risk"), FALSE);
    for (int run = first; run < count; run++) {
        const BlTrialBound outcome = run_of(trials, run, bound);
        if (isnan(outcome.value) || isnan(outcome.risk))
            continue;
        const gboolean fails =
            outcome.risk - bl_true_risk_error(source, outcome.risk) > outcome.value;
        const BlVec limit = bl_plot_to_page(&plot, (BlVec){run + 1, outcome.value});
        const BlVec risk = bl_plot_to_page(&plot, (BlVec){run + 1, outcome.risk});
        bl_pen_line(pen, limit, risk,
                    fails ? (BlStroke){pen->theme->error, 2.5, BL_SOLID}
                          : (BlStroke){pen->theme->faint, 1, BL_SOLID});
        bl_pen_dot(pen, risk, radius, pen->theme->truth);
        bl_pen_dot(pen, risk, 0.55 * radius, pen->theme->background);
        bl_pen_dot(pen, limit, fails ? MAX(radius, 3.5) : radius,
                   fails ? pen->theme->error : bl_bound_colour(pen->theme, bl_bound_at(bound)));
    }
}

void bl_write_runs_chart(BlColumn *column, int count)
{
    const BlViewInput *input = column->input;
    const int bound = bl_view_state_selected(&input->state, input->analysis->results);
    if (bl_set_has(input->state.hidden_bounds, bound) ||
        bl_trials_tally(input->trials, count, bound).applicable == 0)
        return;
    const double side = column->width >= SAMPLE_FROM && !input->noteless ? HEIGHT - 50 : 0;
    if (side > 0)
        draw_sample(column->pen, input->trials, count - 1,
                    (BlRect){column->x, column->y + 9, side, side});
    draw_runs(column, bound, count,
              (BlRect){column->x + side - (side > 0 ? 0 : 10), column->y, column->width - side + 10,
                       HEIGHT});
    column->y += HEIGHT;
    g_autofree char *key = g_strdup_printf(
        _("In each run, the hollow dot is the [true risk|true-risk] and the full one is "
          "“%s”. A thick line marks a [violation|violation]."),
        _(bl_bound_at(bound)->name));
    if (input->legend != BL_LEGEND_NONE)
        bl_column_prose(column, key,
                        (BlText){.size = BL_TEXT_SMALL, .colour = column->pen->theme->muted});
}

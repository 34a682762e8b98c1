#include "study/remarks.h"
#include "views/charts/series-chart.h"
#include "views/charts/trials-table.h"

#include <glib/gi18n.h>

static char *describe(const BlViewInput *input)
{
    const int finished = input->trials ? bl_trials_finished(input->trials) : 0;
    if (!input->analysis->scene->data.source)
        return g_strdup(
            _("Choose a source to see how risk and the bounds fall as the sample grows."));
    if (finished == 0)
        return g_strdup(_("Training on ever larger samples…"));
    if (!bl_view_state_shows(&input->state, BL_LAYER_TRUE_RISK))
        return g_strdup(_("The true risk is hidden."));
    const BlTrial *first = bl_trials_at(input->trials, 0);
    const BlTrial *last = bl_trials_at(input->trials, finished - 1);
    g_autofree char *from = bl_format_risk(first->quantities[BL_QUANTITY_TRUE_RISK]);
    g_autofree char *to = bl_format_risk(last->quantities[BL_QUANTITY_TRUE_RISK]);
    return g_strdup_printf(_("True risk goes from %s at m = %d to %s at m = %d."), from,
                           first->sample_size, to, last->sample_size);
}

static void draw(const BlPen *pen, const BlViewInput *input, BlRect area)
{
    const BlTrials *trials = input->trials;
    g_autofree char *title = g_strdup_printf(_("Learning curve at δ = %g"),
                                             bl_facts_whole_delta(input->analysis->facts));
    const BlRect body = bl_view_heading(pen, input, area, title);
    g_autofree char *usual = describe(input);
    if (!trials) {
        bl_pen_placeholder(pen, body, usual);
        return;
    }
    const int planned = bl_trials_planned(trials);
    g_autofree double *sizes = g_new0(double, planned + 1);
    for (int i = 0; i < planned; i++)
        sizes[i] = bl_trials_at(trials, i)->sample_size;
    BlSet bounds = 0;
    for (int i = 0; i < bl_bound_count(); i++)
        bl_set_put(&bounds, i, bl_view_state_charts(&input->state, input->analysis->results, i));

    g_auto(BlSeriesChart) chart =
        bl_series_chart_new(pen, input, area, body, usual, sizes, bl_trials_finished(trials));
    chart.plot.range =
        bl_view_box_of_frames(input, "sizes", (BlBox){{sizes[0], 0}, {sizes[planned - 1], 1}});
    chart.plot.log_x = TRUE;
    bl_series_chart_add_risks(&chart);
    bl_series_chart_add_bounds(&chart, bounds);
    const int own = input->analysis->facts->sample_size;
    const gboolean shows_own = own >= sizes[0] && own <= sizes[planned - 1];
    const BlStroke own_stroke = {pen->theme->muted, 1.2, BL_DOTTED};
    if (shows_own)
        bl_chart_add_to_key(chart.marks, BL_SIGN_TICK, own_stroke, 0,
                            g_strdup_printf("m = %d", own));
    bl_series_chart_lay_out(&chart);
    bl_plot_axes(pen, &chart.plot, _("training points m"), _("risk"), TRUE);
    if (shows_own)
        bl_plot_vertical(pen, &chart.plot, own, own_stroke);
    bl_series_chart_draw(&chart);

    const int place = bl_series_chart_cursor_place(&chart);
    g_autofree char *value = bl_series_chart_read(&chart, place);
    g_autofree char *reading =
        value ? g_strdup_printf(_("At {m} = %.0f, %s"), sizes[place], value) : NULL;
    bl_chart_write_reading(pen, input, chart.strip, reading ? reading : usual);
}

const BlView bl_view_learning_curve = {
    .id = "learning-curve",
    .name = N_("Learning curve"),
    .guide =
        N_("The learner trains on the first 10, 12, 16, … points from the source. The dotted line "
           "marks the size of your sample. A dashed bound is on a random classifier or on members "
           "of an ensemble."),
    .natural_size = {680, 440},
    .draw = draw,
    .describe = describe,
    .needs = {.trials = BL_LEARNING_CURVE, .bounds = BL_CURVE_PER_BOUND},
    .placing = {.question = BL_ASKS_WHAT_IF, .fits_panel = TRUE},
    .pointer = {.follows_cursor = TRUE,
                .highlights = BL_ITEM_BIT(BL_ITEM_BOUND) | BL_ITEM_BIT(BL_ITEM_WORD)},
    .exports = {.caption = N_("Risks and bounds as the sample grows."),
                .write = {[BL_FORMAT_CSV] = bl_trials_csv}},
};

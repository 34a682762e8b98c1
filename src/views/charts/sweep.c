/* Bounds and risks against one setting. */
#include "bounds/explain.h"
#include "io/csv-write.h"
#include "views/charts/series-chart.h"
#include "views/charts/trials-table.h"

#include <glib/gi18n.h>

#define SIDE_ROOM 0.025 /* of the axis, beyond the first value and the last */

static BlSweep sweep_of(const BlViewInput *input)
{
    return input->trials ? *bl_trials_sweep(input->trials)
                         : bl_sweep_new(input->state.swept, input->analysis->scene);
}

static int judge_of(const BlViewInput *input, const BlSweep *sweep)
{
    return bl_view_state_judge(&input->state, input->analysis->results, sweep->setting);
}

static char *name_value(const BlSweep *sweep, int index)
{
    g_autofree char *value = bl_setting_format(sweep->setting, sweep->values[index]);
    return g_strdup_printf("%s = %s", _(sweep->setting->name), value);
}

/* The trial at which the judging bound is lowest, once that can be told; else −1. */
static int lowest_of(const BlViewInput *input, const BlSweep *sweep)
{
    const int judge = judge_of(input, sweep);
    return bl_view_input_finished_trials(input) == sweep->count &&
                   !bl_set_has(input->state.hidden_bounds, judge) &&
                   !bl_bound_at(judge)->approximate
               ? bl_trials_lowest(input->trials, judge)
               : -1;
}

static char *describe(const BlViewInput *input)
{
    const BlSweep sweep = sweep_of(input);
    const int finished = bl_view_input_finished_trials(input);
    const int judge = judge_of(input, &sweep);
    const int lowest = lowest_of(input, &sweep);
    const char *name = _(bl_bound_at(judge)->name);
    if (input->analysis->scene->data.points->count == 0)
        return g_strdup(_("Add points, or choose a source, to try a setting at many values."));
    if (finished < sweep.count)
        return g_strdup_printf(_("Values tried: %d of %d."), finished, sweep.count);
    if (bl_set_has(input->state.hidden_bounds, judge))
        return g_strdup_printf(_("%s: hidden"), name);
    if (lowest < 0)
        return g_strdup_printf(
            _("“%s” gives no guarantee at any of these values. Select another bound."), name);
    g_autofree char *value =
        bl_format_bound(bl_trials_at(input->trials, lowest)->bounds[judge].value);
    g_autofree char *place = name_value(&sweep, lowest);
    return g_strdup_printf(bl_sweep_offers_choice(&sweep) &&
                                   !bl_sweep_is_paid_for(&sweep, input->analysis->scene)
                               ? _("Of the values tried, “%s” is lowest at %s. Picked afterwards, "
                                   "its %s is no guarantee.")
                               : _("Of the values tried, “%s” is lowest at %s, where it is %s."),
                           name, place, value);
}

/* Values that no scale suits stand side by side, under their names. Returns those, or NULL. */
static GStrv place_values(const BlSweep *sweep, double *places)
{
    const gboolean by_name =
        sweep->setting->choices || sweep->count == 1 || isinf(sweep->values[sweep->count - 1]);
    GStrv names = by_name ? g_new0(char *, sweep->count + 1) : NULL;
    for (int i = 0; i < sweep->count; i++) {
        places[i] = by_name ? i : sweep->values[i];
        if (by_name)
            names[i] = bl_setting_format(sweep->setting, sweep->values[i]);
    }
    return names;
}

static void fit_axes(BlSeriesChart *chart, const BlSweep *sweep, GStrv names)
{
    BlPlot *plot = &chart->plot;
    const double first = chart->places[0];
    const double last = chart->places[sweep->count - 1];
    plot->x_names = (const char *const *)names;
    plot->log_x = !names && sweep->setting->logarithmic && first > 0;
    const double room = names ? 0.5 : SIDE_ROOM * (last - first);
    const double factor = plot->log_x ? pow(last / first, SIDE_ROOM) : 1;
    plot->range.min.x = plot->log_x ? first / factor : first - room;
    plot->range.max.x = plot->log_x ? last * factor : last + room;
    plot->range.max.y = bl_view_max_of_frames(
        chart->input, "highest risk",
        chart->count > 0 ? CLAMP(1.06 * bl_series_chart_highest(chart), 0.01, 1) : 1);
}

static double x_of(const BlSeriesChart *chart, int index)
{
    return bl_plot_to_page(&chart->plot, (BlVec){chart->places[index], 0}).x;
}

/* Makes the strip of the plot round each value clickable. */
static void add_columns(const BlSeriesChart *chart, const BlSweep *sweep, int lit)
{
    const BlPen *pen = chart->pen;
    const BlRect rect = chart->plot.rect;
    double left = rect.x;
    for (int i = 0; i < sweep->count; i++) {
        const double right =
            i + 1 < sweep->count ? (x_of(chart, i) + x_of(chart, i + 1)) / 2 : rect.x + rect.width;
        const BlRect column = {left, rect.y, right - left, rect.height};
        g_autofree char *value = name_value(sweep, i);
        g_autofree char *label = g_strdup_printf(_("Set %s"), value);
        if (i == lit)
            bl_pen_box(pen, column, 0, bl_colour_faded(pen->theme->accent, 0.1));
        bl_hit_map_add(pen->hits, (BlItem){BL_ITEM_VALUE, i}, column, label);
        left = right;
    }
}

/* Where the scene's own value lies on the axis; NAN if it is off the axis. */
static double own_place(const BlSeriesChart *chart, const BlSweep *sweep)
{
    double place = bl_scene_get(chart->input->analysis->scene, sweep->setting);
    if (chart->plot.x_names) {
        int index = sweep->count - 1;
        while (index >= 0 && sweep->values[index] != place)
            index--;
        place = index;
    }
    return place >= chart->plot.range.min.x && place <= chart->plot.range.max.x ? place : NAN;
}

static BlStroke own_stroke(const BlTheme *theme)
{
    return (BlStroke){theme->ink, 1.3, BL_DOTTED};
}

static void add_marks_to_key(BlSeriesChart *chart, const BlSweep *sweep)
{
    const BlStroke stroke = own_stroke(chart->pen->theme);
    const int lowest = lowest_of(chart->input, sweep);
    g_autofree char *own = bl_setting_format(
        sweep->setting, bl_scene_get(chart->input->analysis->scene, sweep->setting));
    if (!isnan(own_place(chart, sweep)))
        bl_chart_add_to_key(chart->marks, BL_SIGN_TICK, stroke, 0,
                            g_strdup_printf("%s = %s", _(sweep->setting->name), own));
    g_autofree char *place = lowest >= 0 ? name_value(sweep, lowest) : NULL;
    if (place)
        bl_chart_add_to_key(chart->marks, BL_SIGN_SHAPE, stroke, BL_DIAMOND,
                            g_strdup_printf(_("lowest at %s"), place));
}

static void mark_lowest(const BlSeriesChart *chart, const BlSweep *sweep)
{
    const int lowest = lowest_of(chart->input, sweep);
    if (lowest < 0)
        return;
    const BlTrial *trial = bl_trials_at(chart->input->trials, lowest);
    const BlVec value = {chart->places[lowest], trial->bounds[judge_of(chart->input, sweep)].value};
    bl_shape_draw(chart->pen, BL_DIAMOND, bl_plot_to_page(&chart->plot, value),
                  chart->pen->theme->ink);
}

static void add_cross_validation(BlSeriesChart *chart)
{
    double *values = g_new0(double, chart->count + 1);
    for (int i = 0; i < chart->count; i++)
        values[i] = bl_trials_at(chart->input->trials, i)->cross_validation;
    bl_series_chart_add(chart, (BlSeries){_("cross-validation (an estimate)"),
                                          {chart->pen->theme->slack, 2, BL_DASH_DOT},
                                          bl_word_item("cross-validation"),
                                          values,
                                          0});
}

static void draw(const BlPen *pen, const BlViewInput *input, BlRect area)
{
    const BlSweep sweep = sweep_of(input);
    const BlSetting *setting = sweep.setting;
    g_autofree char *title =
        g_strdup_printf(_("Sweep at δ = %g"), bl_facts_whole_delta(input->analysis->facts));
    const BlRect body = bl_view_heading(pen, input, area, title);
    g_autofree char *usual = describe(input);
    if (input->analysis->scene->data.points->count == 0) {
        bl_pen_placeholder(pen, body, usual);
        return;
    }
    double places[BL_MAX_SWEPT] = {0};
    g_auto(GStrv) names = place_values(&sweep, places);
    BlSet others = 0;
    for (int i = 0; i < bl_bound_count(); i++)
        bl_set_put(&others, i, bl_view_state_compares(&input->state, input->analysis->results, i));
    bl_set_put(&others, judge_of(input, &sweep), TRUE);
    if (setting == &bl_setting_hold_out)
        bl_set_put(&others, bl_bound_index("test-set"), TRUE);

    g_auto(BlSeriesChart) chart = bl_series_chart_new(pen, input, area, body, usual, places,
                                                      bl_view_input_finished_trials(input));
    bl_series_chart_add_risks(&chart);
    add_cross_validation(&chart);
    bl_series_chart_add_bounds(&chart, others);
    fit_axes(&chart, &sweep, names);
    add_marks_to_key(&chart, &sweep);
    bl_series_chart_lay_out(&chart);
    const int place = bl_series_chart_cursor_place(&chart);
    add_columns(&chart, &sweep,
                input->pointed.kind == BL_ITEM_VALUE ? input->pointed.index : place);
    bl_plot_axes(pen, &chart.plot, bl_setting_label(setting), _("risk"), TRUE);
    if (!isnan(own_place(&chart, &sweep)))
        bl_plot_vertical(pen, &chart.plot, own_place(&chart, &sweep), own_stroke(pen->theme));
    bl_series_chart_draw(&chart);
    mark_lowest(&chart, &sweep);

    g_autofree char *value = bl_series_chart_read(&chart, place);
    g_autofree char *where = value ? name_value(&sweep, place) : NULL;
    /* Translators: "At σ = 0.4, true risk: 0.105". */
    g_autofree char *reading = value ? g_strdup_printf(_("At %s, %s"), where, value) : NULL;
    bl_chart_write_reading(pen, input, chart.strip, reading ? reading : usual);
}

static char *write_csv(const BlViewInput *input)
{
    const BlSweep *sweep = bl_trials_sweep(input->trials);
    static const int columns[] = {BL_QUANTITY_TRAINING_ERROR, BL_QUANTITY_TRUE_RISK,
                                  BL_QUANTITY_TEST_ERROR, BL_QUANTITY_D};
    GString *csv = g_string_new("value,");
    const gboolean has_folds = bl_scene_get(bl_trials_scene(input->trials), &bl_setting_folds) > 0;
    bl_csv_add_headings(csv, columns, G_N_ELEMENTS(columns));
    if (has_folds)
        bl_csv_add_text(csv, "cross_validation");
    bl_csv_add_assumption_headings(csv);
    bl_csv_end_row(csv);
    for (int i = 0, finished = bl_trials_finished(input->trials); i < finished; i++) {
        const BlTrial *trial = bl_trials_at(input->trials, i);
        const double value = sweep->values[i];
        if (sweep->setting->choices || isinf(value))
            bl_csv_add_text(csv, isinf(value) ? "inf" : sweep->setting->choices[(int)value].id);
        else
            bl_csv_add_number(csv, value);
        bl_csv_add_trial(csv, trial, columns, G_N_ELEMENTS(columns));
        if (has_folds)
            bl_csv_add_number(csv, trial->cross_validation);
        bl_csv_add_assumptions(csv, trial->assumptions);
        bl_csv_end_row(csv);
    }
    return g_string_free(csv, FALSE);
}

const BlView bl_view_sweep = {
    .id = "sweep",
    .name = N_("Sweep of a setting"),
    .guide = N_("The learner trains again at each value of one setting. The dotted line marks the "
                "value now, and the diamond marks where the selected bound is lowest. Click the "
                "chart to take a value."),
    .natural_size = {680, 440},
    .draw = draw,
    .describe = describe,
    .needs = {.trials = BL_SWEEP, .bounds = BL_COMPARED_BOUNDS},
    .placing = {.question = BL_ASKS_WHAT_IF, .fits_panel = TRUE},
    .pointer = {.follows_cursor = TRUE,
                .highlights = BL_ITEM_BIT(BL_ITEM_BOUND) | BL_ITEM_BIT(BL_ITEM_WORD) |
                              BL_ITEM_BIT(BL_ITEM_VALUE)},
    .exports = {.caption = N_("Risks and bounds against one setting."),
                .write = {[BL_FORMAT_CSV] = write_csv}},
};

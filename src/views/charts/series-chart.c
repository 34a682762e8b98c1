#include "views/charts/series-chart.h"

#include "bounds/explain.h"
#include "study/remarks.h"
#include "views/legend.h"

#include <glib/gi18n.h>

#define LEADER 11
#define SHAPE_SPACING 46.0
#define MOST_DOTTED 12 /* places; with so few, each value gets a dot */

static void clear_series(gpointer series)
{
    g_free(((BlSeries *)series)->values);
}

BlSeriesChart bl_series_chart_new(const BlPen *pen, const BlViewInput *input, BlRect area,
                                  BlRect body, const char *usual, const double *places, int count)
{
    const BlRect strip = bl_chart_reading_area(pen, input, body, usual, body.width < 350 ? 2 : 1);
    const double width = CLAMP(body.width / 3.4, 96, 175);
    const BlRect rect = bl_plot_area(bl_rect_inset(body, 0, strip.height + 2, width, 0));
    GArray *series = g_array_new(FALSE, FALSE, sizeof(BlSeries));
    g_array_set_clear_func(series, clear_series);
    return (BlSeriesChart){
        .pen = pen,
        .input = input,
        .area = area,
        .body = body,
        .strip = strip,
        .plot.rect = rect,
        .names = {.size = BL_TEXT_SMALL, .max_width = width, .overflow = BL_WRAP},
        .room = input->standalone ? INFINITY : rect.height + 8,
        .count = count,
        .places = places,
        .series = series,
        .marks = bl_legend_new(),
    };
}

void bl_series_chart_clear(BlSeriesChart *chart)
{
    g_array_unref(chart->series);
    g_array_unref(chart->marks);
}

static double last_value(const BlSeriesChart *chart, const BlSeries *series)
{
    double last = NAN;
    for (int i = chart->count - 1; i >= 0 && isnan(last); i--)
        last = series->values[i];
    return last;
}

static double name_height(const BlSeriesChart *chart, const BlSeries *series)
{
    return bl_pen_measure(chart->pen, series->name, chart->names).y;
}

void bl_series_chart_add(BlSeriesChart *chart, BlSeries series)
{
    const double height = name_height(chart, &series);
    if (isnan(last_value(chart, &series)) || height > chart->room) {
        g_free(series.values);
        return;
    }
    chart->room -= height;
    g_array_append_val(chart->series, series);
}

void bl_series_chart_add_risks(BlSeriesChart *chart)
{
    for (int quantity = BL_QUANTITY_TRAINING_ERROR; quantity < BL_N_CHARTED_QUANTITIES;
         quantity++) {
        if (!bl_risk_is_shown(quantity, &chart->input->state))
            continue;
        const BlMeasuredRisk risk = bl_measured_risk(quantity, chart->pen->theme);
        double *values = g_new0(double, chart->count + 1);
        for (int i = 0; i < chart->count; i++) {
            const BlTrial *trial = bl_trials_at(chart->input->trials, i);
            /* The test error only stands in for the true risk. */
            const gboolean is_needless = quantity == BL_QUANTITY_TEST_ERROR &&
                                         !isnan(trial->quantities[BL_QUANTITY_TRUE_RISK]);
            values[i] = is_needless ? NAN : trial->quantities[quantity];
        }
        bl_series_chart_add(chart,
                            (BlSeries){risk.name, risk.stroke, bl_word_item(risk.word), values, 0});
    }
}

typedef struct {
    int bound, index;
    double lowest;
} Candidate;

static int compare_lowest(const void *a, const void *b)
{
    const double difference = ((const Candidate *)a)->lowest - ((const Candidate *)b)->lowest;
    return (difference > 0) - (difference < 0);
}

void bl_series_chart_add_bounds(BlSeriesChart *chart, BlSet bounds)
{
    const BlTheme *theme = chart->pen->theme;
    const BlTrials *trials = chart->input->trials;
    const BlColour colours[] = {theme->kept,  theme->accent,    theme->other,     theme->weights,
                                theme->slack, theme->series[1], theme->confidence};
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    int index = -1;
    for (int bound = 0; bound < bl_bound_count() && chart->count > 0; bound++) {
        const int best = bl_trials_lowest(trials, bound);
        const gboolean is_drawn = best >= 0 &&
                                  bl_set_has(bounds & ~chart->input->state.hidden_bounds, bound) &&
                                  !bl_bound_at(bound)->approximate;
        /* A bound keeps its look through an animation, even if some frames lack it. */
        index += bl_view_max_of_frames(chart->input, bl_bound_at(bound)->id, is_drawn) > 0;
        if (!is_drawn)
            continue;
        const Candidate candidate = {bound, index, bl_trials_at(trials, best)->bounds[bound].value};
        g_array_append_val(candidates, candidate);
    }
    if (!chart->input->standalone) /* the names of the highest may find no room */
        g_array_sort(candidates, compare_lowest);
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        const BlBound *bound = bl_bound_at(candidate->bound);
        double *values = g_new0(double, chart->count);
        for (int trial = 0; trial < chart->count; trial++)
            values[trial] = bl_trials_at(trials, trial)->bounds[candidate->bound].value;
        const BlStroke stroke = {
            colours[candidate->index % G_N_ELEMENTS(colours)], theme->grey ? 1.3 : 1.6,
            bl_chart_dash(theme, candidate->index,
                          bound->subject == BL_OF_CLASSIFIER ? BL_SOLID : BL_DASHED)};
        /* Among risks, its plain name would pass for the test error. */
        const char *name =
            g_str_equal(bound->id, "test-set") ? _("Test-set bound") : _(bound->name);
        bl_series_chart_add(chart, (BlSeries){name,
                                              stroke,
                                              {BL_ITEM_BOUND, candidate->bound},
                                              values,
                                              1 + candidate->index % BL_N_SHAPES});
    }
}

static int compare_last(gconstpointer a, gconstpointer b, gpointer chart)
{
    const double difference = last_value(chart, a) - last_value(chart, b);
    return (difference > 0) - (difference < 0);
}

static char *name_in_key(const BlSeries *series)
{
    const BlSubject subject = series->item.kind == BL_ITEM_BOUND
                                  ? bl_bound_at(series->item.index)->subject
                                  : BL_OF_CLASSIFIER;
    return subject == BL_OF_CLASSIFIER
               ? g_strdup(series->name)
               : g_strdup_printf("%s (%s)", series->name, bl_subject_name(subject));
}

static void place_key(BlSeriesChart *chart)
{
    g_autoptr(GArray) key = bl_legend_new();
    /* From the top down, as the curves end. In an animation that order would jump about. */
    if (!chart->input->maxima)
        g_array_sort_with_data(chart->series, compare_last, chart);
    for (guint i = chart->series->len; i-- > 0;) {
        const BlSeries *series = &g_array_index(chart->series, BlSeries, i);
        bl_chart_add_to_key(key, BL_SIGN_CURVE, series->stroke, series->shape, name_in_key(series));
    }
    for (guint i = 0; i < chart->marks->len; i++) {
        const BlLegendEntry *mark = &g_array_index(chart->marks, BlLegendEntry, i);
        bl_chart_add_to_key(key, mark->sign, mark->stroke, mark->shape, g_strdup(mark->label));
    }
    chart->plot.rect =
        bl_chart_place_key(chart->pen, chart->input, chart->area,
                           bl_rect_inset(chart->body, 0, chart->strip.height + 2, 0, 0), key);
}

void bl_series_chart_lay_out(BlSeriesChart *chart)
{
    if (chart->input->standalone) {
        place_key(chart);
        return;
    }
    /* While trials come in, more names may follow, and the plot should not jump. */
    if (chart->input->trials && chart->count < bl_trials_planned(chart->input->trials))
        return;
    double widest = 0;
    for (guint i = 0; i < chart->series->len; i++)
        widest =
            MAX(widest, bl_pen_measure(chart->pen, g_array_index(chart->series, BlSeries, i).name,
                                       chart->names)
                            .x);
    chart->plot.rect.width += floor(MAX(chart->names.max_width - widest, 0));
}

double bl_series_chart_highest(const BlSeriesChart *chart)
{
    double highest = 0;
    for (guint series = 0; series < chart->series->len; series++)
        for (int i = 0; i < chart->count; i++)
            highest = fmax(highest, g_array_index(chart->series, BlSeries, series).values[i]);
    return highest;
}

/* Marks a few of the curve's values, staggered so that the curves' marks do not coincide. */
static void draw_shapes(const BlSeriesChart *chart, const BlSeries *series)
{
    const int stride = MAX(1, (int)lround(chart->count * SHAPE_SPACING / chart->plot.rect.width));
    for (int i = 0, since = stride - series->shape % stride; i < chart->count; i++, since++) {
        const BlVec value = {chart->places[i], series->values[i]};
        const gboolean ends =
            i + 1 == chart->count || !(series->values[i + 1] <= chart->plot.range.max.y);
        if (value.y <= chart->plot.range.max.y &&
            (since >= stride || (ends && since > stride / 2))) {
            bl_shape_draw(chart->pen, series->shape, bl_plot_to_page(&chart->plot, value),
                          series->stroke.colour);
            since = 0;
        }
    }
}

static void draw_curve(const BlSeriesChart *chart, const BlSeries *series)
{
    g_autofree BlVec *vertices = g_new(BlVec, chart->count);
    for (int i = 0; i < chart->count; i++) {
        vertices[i] = (BlVec){chart->places[i], series->values[i]};
        if (chart->count <= MOST_DOTTED && !chart->input->standalone &&
            vertices[i].y <= chart->plot.range.max.y)
            bl_pen_dot(chart->pen, bl_plot_to_page(&chart->plot, vertices[i]), 2.6,
                       series->stroke.colour);
    }
    bl_chart_draw_curve(chart->pen, chart->input, &chart->plot,
                        &(BlChartCurve){vertices, chart->count, series->stroke, series->item});
}

static double y_of(const BlSeriesChart *chart, double value)
{
    const BlBox range = chart->plot.range;
    return bl_plot_to_page(&chart->plot, (BlVec){range.max.x, MIN(value, range.max.y)}).y;
}

/* Each name stands by the end of its curve, pushed up or down only as far as the others need. */
static void draw_names(const BlSeriesChart *chart, double top, double bottom)
{
    const BlPen *pen = chart->pen;
    const double right = chart->plot.rect.x + chart->plot.rect.width;
    double above = 0;
    for (guint i = 0; i < chart->series->len; i++)
        above += name_height(chart, &g_array_index(chart->series, BlSeries, i));
    for (guint i = 0; i < chart->series->len; i++) {
        const BlSeries *series = &g_array_index(chart->series, BlSeries, i);
        const double height = name_height(chart, series);
        const double end = y_of(chart, last_value(chart, series));
        bottom = MIN(MAX(end + height / 2, top + above), bottom);
        const BlVec at = {right + LEADER, bottom - height / 2};
        BlText style = chart->names;
        style.colour = series->stroke.colour;
        const BlRect rect = bl_pen_text_rect(pen, at, series->name, style);
        if (bl_is_lit(chart->input, series->item, BL_TOPIC_NONE))
            bl_pen_box(pen, bl_rect_inset(rect, -2, 0, -2, 0), 3,
                       bl_colour_faded(style.colour, 0.16));
        bl_pen_line(pen, (BlVec){right + 1, end}, (BlVec){at.x - 2, at.y},
                    (BlStroke){style.colour, 0.7, BL_SOLID});
        bl_pen_text(pen, at, series->name, style);
        if (series->item.kind != BL_ITEM_NONE)
            bl_hit_map_add(pen->hits, series->item, rect, NULL);
        bottom -= height;
        above -= height;
    }
}

void bl_series_chart_draw(BlSeriesChart *chart)
{
    const BlRect rect = chart->plot.rect;
    g_array_sort_with_data(chart->series, compare_last, chart);
    bl_pen_clip(chart->pen, bl_rect_inset(rect, -3, 0, -3, -3));
    for (guint i = 0; i < chart->series->len; i++)
        draw_curve(chart, &g_array_index(chart->series, BlSeries, i));
    cairo_restore(chart->pen->cr);
    for (guint i = 0; i < chart->series->len && chart->input->standalone; i++)
        if (g_array_index(chart->series, BlSeries, i).shape != 0)
            draw_shapes(chart, &g_array_index(chart->series, BlSeries, i));
    if (!chart->input->standalone)
        draw_names(chart, rect.y - 6, rect.y + rect.height + 2);
}

int bl_series_chart_cursor_place(const BlSeriesChart *chart)
{
    const BlViewInput *input = chart->input;
    if (!input->has_cursor || !bl_rect_contains(chart->plot.rect, input->cursor))
        return -1;
    int nearest = -1;
    double least = INFINITY;
    for (int i = 0; i < chart->count; i++) {
        const double distance =
            fabs(bl_plot_to_page(&chart->plot, (BlVec){chart->places[i], 0}).x - input->cursor.x);
        nearest = distance < least ? i : nearest;
        least = MIN(least, distance);
    }
    return nearest;
}

char *bl_series_chart_read(const BlSeriesChart *chart, int place)
{
    const BlSeries *nearest = NULL;
    double least = INFINITY;
    for (guint i = 0; i < chart->series->len && place >= 0; i++) {
        const BlSeries *series = &g_array_index(chart->series, BlSeries, i);
        const double distance = fabs(y_of(chart, series->values[place]) - chart->input->cursor.y);
        if (!isnan(series->values[place]) && distance < least) {
            least = distance;
            nearest = series;
        }
    }
    if (!nearest)
        return NULL;
    const double value = nearest->values[place];
    const double x = bl_plot_to_page(&chart->plot, (BlVec){chart->places[place], 0}).x;
    bl_pen_circle(chart->pen, (BlVec){x, y_of(chart, value)}, 4.5);
    bl_pen_stroke(chart->pen, (BlStroke){chart->pen->theme->ink, 1.8, BL_SOLID});
    g_autofree char *number =
        nearest->item.kind == BL_ITEM_BOUND ? bl_format_bound(value) : bl_format_risk(value);
    return g_strdup_printf(_("%s: %s"), nearest->name, number);
}

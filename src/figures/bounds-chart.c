#include "figures/bounds-chart.h"

#include "bounds/explain.h"
#include "figures/risk-axis.h"
#include "study/remarks.h"

#include <glib/gi18n.h>

#define KEY_HEIGHT 18
#define TOP (KEY_HEIGHT + BL_RISK_AXIS_HEIGHT)
#define TALLEST_ROW 26
#define NUMBER_ROOM 58

static void add_row(GArray *rows, BlRowKind kind, int bound)
{
    const BlBoundsRow row = {.kind = kind, .bound = bound};
    g_array_append_val(rows, row);
}

GArray *bl_bounds_rows(const BlResults *results, BlRect area, gboolean unfolded, double least_row)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(BlBoundsRow));
    const BlFamily *family = NULL;
    for (int i = 0; i < results->count; i++) {
        if (bl_result_is_ruled_out(&results->items[i]))
            continue;
        if (results->items[i].family != family)
            add_row(rows, BL_ROW_FAMILY, i);
        family = results->items[i].family;
        add_row(rows, BL_ROW_BOUND, i);
    }
    add_row(rows, BL_ROW_FOLD, -1);
    const double height = CLAMP((area.height - TOP) / rows->len, least_row, TALLEST_ROW);
    for (int i = 0; unfolded && i < results->count; i++)
        if (bl_result_is_ruled_out(&results->items[i]))
            add_row(rows, BL_ROW_BOUND, i);
    for (guint i = 0; i < rows->len; i++)
        g_array_index(rows, BlBoundsRow, i).rect =
            (BlRect){area.x, area.y + TOP + i * height, area.width, height};
    return rows;
}

char *bl_bounds_fold_label(const BlResults *results)
{
    int count = 0;
    for (int i = 0; i < results->count; i++)
        count += bl_result_is_ruled_out(&results->items[i]);
    return g_strdup_printf(ngettext("%d more does not apply", "%d more do not apply", count),
                           count);
}

static const char *tag_of(const BlResult *result, gboolean tightest)
{
    if (tightest)
        return _("tightest");
    if (result->status != BL_HOLDS)
        return bl_status_name(result->status);
    if (result->bound->subject == BL_OF_STOCHASTIC)
        /* Translators: short for "on the stochastic classifier". */
        return _("stochastic");
    return result->bound->subject == BL_OF_AVERAGE_MEMBER ? bl_subject_name(BL_OF_AVERAGE_MEMBER)
                                                          : NULL;
}

/* After the marks if there is room, and else on the bar. */
static void draw_tag(const BlPen *pen, const BlRiskAxis *axis, BlVec mark, double last_mark,
                     const char *tag, BlColour colour)
{
    BlText style = {.size = MIN(BL_TEXT_SMALL, axis->text_size), .colour = colour};
    if (last_mark + 9 + bl_pen_measure(pen, tag, style).x <= axis->end + 6) {
        bl_pen_text(pen, (BlVec){last_mark + 9, mark.y}, tag, style);
    } else {
        style.align = 0.5;
        style.on_plate = TRUE;
        bl_pen_text(pen, (BlVec){(axis->start + last_mark) / 2, mark.y}, tag, style);
    }
}

/* Where the last pinned classifier's mark stands in a row; 0 without any. */
static double last_pin_x(const BlRiskAxis *axis, const BlAnalysis *analysis, int index)
{
    double last = 0;
    for (int i = 0; i < analysis->scene->pin_count; i++)
        if (analysis->pins[i]->results->items[index].status != BL_NOT_APPLICABLE)
            last = MAX(last, bl_risk_axis_x(axis, analysis->pins[i]->results->items[index].value));
    return last;
}

static void draw_pins(const BlPen *pen, const BlRiskAxis *axis, const BlAnalysis *analysis,
                      int index, double y)
{
    for (int i = 0; i < analysis->scene->pin_count; i++) {
        const BlResult *pinned = &analysis->pins[i]->results->items[index];
        if (pinned->status == BL_NOT_APPLICABLE)
            continue;
        bl_risk_axis_mark(pen, axis, y, pinned->bound, pinned->value);
        bl_pen_stroke(pen, (BlStroke){pen->theme->series[i], 1.6, BL_SOLID});
    }
}

static void draw_bound(const BlPen *pen, const BlRiskAxis *axis, const BlAnalysis *analysis,
                       const BlBoundsRow *row)
{
    const BlTheme *theme = pen->theme;
    const BlResult *result = &analysis->results->items[row->bound];
    const gboolean tightest = result == bl_results_tightest(analysis->results);
    const gboolean holds = result->status == BL_HOLDS;
    const BlText style = {.colour = holds ? theme->ink : theme->muted, .bold = tightest};
    const double y = row->rect.y + row->rect.height / 2;
    if (tightest)
        bl_pen_box(pen, bl_rect_inset(row->rect, 6, 0, 6, 0), 5,
                   bl_colour_faded(theme->accent, 0.13));
    bl_risk_axis_name(pen, axis, y, _(result->bound->name), style);
    const double last_pin = last_pin_x(axis, analysis, row->bound);
    if (result->status == BL_NOT_APPLICABLE && last_pin > 0 && !bl_result_is_ruled_out(result)) {
        /* The pins take the place of the reason, which the row's explanation still gives. */
        draw_pins(pen, axis, analysis, row->bound, y);
        bl_risk_axis_number(pen, axis, y, "–", style);
        return;
    }
    if (result->status == BL_NOT_APPLICABLE) {
        g_autofree char *reason = bl_result_reason(result, &analysis->facts);
        bl_pen_text(pen, (BlVec){axis->start + 6, y}, reason,
                    (BlText){.size = axis->text_size - 1,
                             .colour = theme->muted,
                             .on_plate = TRUE,
                             .max_width = axis->end + NUMBER_ROOM - axis->start - 14,
                             .overflow = BL_SHRINK});
        return;
    }

    const BlColour colour = result->value >= 1 ? bl_colour_faded(theme->muted, 0.55)
                                               : bl_bound_colour(theme, result->bound);
    const BlVec mark = {bl_risk_axis_x(axis, result->value), y};
    bl_pen_line(pen, (BlVec){axis->start + 1, y}, mark,
                (BlStroke){bl_colour_faded(colour, holds ? 0.55 : 0.5), 2.4,
                           result->bound->approximate ? BL_DOTTED : BL_SOLID});
    bl_risk_axis_mark(pen, axis, y, result->bound, result->value);
    bl_pen_fill(pen, colour);
    const char *tag = tag_of(result, tightest);
    if (tag)
        draw_tag(pen, axis, mark, MAX(last_pin, mark.x), tag,
                 result->value >= 1 ? theme->muted : colour);
    draw_pins(pen, axis, analysis, row->bound, y);
    g_autofree char *value = bl_format_bound(result->value);
    bl_risk_axis_number(pen, axis, y, value, style);
}

static void draw_references(const BlPen *pen, const BlRiskAxis *axis, const BlAnalysis *analysis,
                            double top, double bottom)
{
    const BlFacts *facts = &analysis->facts;
    if (facts->sample_size == 0 || analysis->learned->refusal)
        return;
    const struct {
        const char *name;
        double risk;
        BlStroke stroke;
    } lines[] = {
        {_("training error"),
         (double)facts->training_errors / facts->sample_size,
         {pen->theme->error, 1.3, BL_DASHED}},
        {_("true risk"), analysis->learned->true_risk, {pen->theme->truth, 1.8, BL_SOLID}},
        {_("test error"),
         facts->test_size > 0 ? (double)facts->test_errors / facts->test_size : NAN,
         {pen->theme->ink, 1.6, BL_DOTTED}},
    };
    const double room =
        (axis->area.width - 24) / (1 + !isnan(lines[1].risk) + !isnan(lines[2].risk));
    BlVec key = {axis->area.x + 13, axis->area.y + KEY_HEIGHT / 2.0};
    for (gsize i = 0; i < G_N_ELEMENTS(lines); i++) {
        if (isnan(lines[i].risk))
            continue;
        const double x = bl_risk_axis_x(axis, lines[i].risk) + 0.5;
        g_autofree char *label = g_strdup_printf("%s %.3f", lines[i].name, lines[i].risk);
        bl_pen_line(pen, (BlVec){x, top}, (BlVec){x, bottom}, lines[i].stroke);
        bl_pen_line(pen, (BlVec){key.x, key.y - 7}, (BlVec){key.x, key.y + 7}, lines[i].stroke);
        key.x += 22 + bl_pen_text(pen, (BlVec){key.x + 6, key.y}, label,
                                  (BlText){.colour = lines[i].stroke.colour,
                                           .max_width = room - 16,
                                           .overflow = BL_SHRINK})
                          .x;
    }
}

void bl_bounds_chart_draw(const BlPen *pen, const BlAnalysis *analysis, BlRect area,
                          const GArray *rows)
{
    const BlBoundsRow *first = &g_array_index(rows, BlBoundsRow, 0);
    const BlBoundsRow *fold = first;
    while (fold->kind != BL_ROW_FOLD)
        fold++;
    const BlRiskAxis axis = bl_risk_axis(area, NUMBER_ROOM, first->rect.height);
    bl_risk_axis_draw(pen, &axis, first->rect.y, fold->rect.y);
    draw_references(pen, &axis, analysis, first->rect.y, fold->rect.y);

    const BlText heading = {.size = axis.text_size - 1, .colour = pen->theme->muted, .bold = TRUE};
    for (const BlBoundsRow *row = first; row < first + rows->len; row++) {
        const double y = row->rect.y + row->rect.height / 2 + 1;
        if (row->kind == BL_ROW_BOUND) {
            draw_bound(pen, &axis, analysis, row);
        } else if (row->kind == BL_ROW_FAMILY) {
            bl_risk_axis_name(pen, &axis, y, _(analysis->results->items[row->bound].family->name),
                              heading);
        } else {
            g_autofree char *label = bl_bounds_fold_label(analysis->results);
            bl_pen_polygon(pen, (BlVec){area.x + 15, y}, 4, 3,
                           row + 1 < first + rows->len ? -G_PI_2 : 0);
            bl_pen_fill(pen, pen->theme->muted);
            bl_pen_text(pen, (BlVec){area.x + 24, y}, label, heading);
        }
    }
}

/* With no fold to open, the ruled-out bounds are listed under their reasons. */
static char *footnote(const BlAnalysis *analysis)
{
    const BlResults *results = analysis->results;
    GString *text = g_string_new(NULL);
    for (BlConditionId condition = 0; condition < BL_FIRST_DATA_CONDITION; condition++) {
        g_autofree char *reason = bl_condition_failure(condition, &analysis->facts);
        int listed = 0;
        for (const BlResult *result = results->items; result < results->items + results->count;
             result++) {
            if (bl_result_is_ruled_out(result) && result->unmet == condition) {
                g_string_append_printf(text, "%s%s %s", listed ? "" : reason, listed ? "," : ":",
                                       _(result->bound->name));
                listed++;
            }
        }
        g_string_append(text, listed ? ".  " : "");
    }
    g_auto(GStrv) assumptions = bl_remarks_on_assumptions(analysis);
    g_string_append_printf(text, "\n%s", assumptions[0]);
    for (int i = 0; i < analysis->scene->pin_count; i++) {
        g_autofree char *learner = bl_scene_describe_learner(analysis->scene->pins[i]);
        g_string_append_c(text, ' ');
        g_string_append_printf(text, _("Hollow marks: %s."), learner);
    }
    return g_string_free(text, FALSE);
}

static void draw(const BlPen *pen, const BlExhibit *exhibit, BlRect area)
{
    const BlAnalysis *analysis = exhibit->analysis;
    g_autofree char *title =
        analysis->facts.compresses
            ? g_strdup_printf(_("Bounds at m = %d, d = %d, δ = %g"), analysis->facts.sample_size,
                              analysis->facts.compression_size, analysis->facts.delta)
            : g_strdup_printf(_("Bounds at m = %d, δ = %g"), analysis->facts.sample_size,
                              analysis->facts.delta);
    BlRect body = bl_figure_heading(pen, exhibit, area, title);
    g_autofree char *note = exhibit->standalone ? footnote(analysis) : NULL;
    const BlText small = {.size = 9.5,
                          .colour = pen->theme->muted,
                          .from_top = TRUE,
                          .max_width = body.width - 36,
                          .overflow = BL_WRAP};
    if (note)
        body.height -= bl_pen_measure(pen, note, small).y;
    g_autoptr(GArray) rows = bl_bounds_rows(analysis->results, body, FALSE, 1);
    bl_bounds_chart_draw(pen, analysis, body, rows);
    const BlRect last = g_array_index(rows, BlBoundsRow, rows->len - 1).rect;
    if (note)
        bl_pen_text(pen, (BlVec){body.x + 24, last.y + last.height}, note, small);
}

static char *describe(const BlExhibit *exhibit)
{
    const BlResult *tightest = bl_results_tightest(exhibit->analysis->results);
    if (!tightest)
        return g_strdup(_("No bound says anything about the drawn classifier."));
    g_autofree char *value = bl_format_bound(tightest->value);
    return g_strdup_printf(_("The tightest bound on the drawn classifier is “%s”, at %s."),
                           _(tightest->bound->name), value);
}

const BlFigure bl_figure_bounds = {{680, 510}, draw, describe};

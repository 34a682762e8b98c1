#include "views/risk-axis.h"

#include <glib/gi18n.h>

#define PADDING 12
#define LEAST_LOGARITHMIC 1e-4
#define TICK_SPACING 52

BlRiskAxis bl_risk_axis(BlRect area, double left, double right, gboolean logarithmic)
{
    const double names = area.x + left;
    const double end = round(area.x + area.width - right);
    const double start = round(names + CLAMP(0.62 * (end - names), 60, 215));
    return (BlRiskAxis){area, names, start, MAX(end, start + 20), logarithmic, 0.1, 0};
}

void bl_risk_axis_include(BlRiskAxis *axis, double risk)
{
    if (risk > 0 && risk < 1) {
        axis->low = MIN(axis->low, risk);
        axis->high = MAX(axis->high, risk);
    }
}

void bl_risk_axis_round(BlRiskAxis *axis, const BlViewInput *input)
{
    axis->high = bl_view_max_of_frames(input, "highest in a list", axis->high);
    axis->low = -bl_view_max_of_frames(input, "lowest in a list", -axis->low);
    static const double ends[] = {0.01, 0.02, 0.04, 0.1, 0.2, 0.4, 0.6, 0.8, 1};
    const double *end = ends;
    while (*end < axis->high)
        end++;
    axis->high = axis->logarithmic || axis->high == 0 ? 1 : *end;
    axis->low = axis->logarithmic ? pow(10, floor(log10(MAX(axis->low, LEAST_LOGARITHMIC)))) : 0;
}

double bl_risk_axis_x(const BlRiskAxis *axis, double risk)
{
    const double clamped = CLAMP(risk, axis->low, axis->high);
    const double share = axis->logarithmic ? log(clamped / axis->low) / log(axis->high / axis->low)
                                           : clamped / axis->high;
    return axis->start + share * (axis->end - axis->start);
}

static int count_steps(const BlRiskAxis *axis)
{
    if (axis->logarithmic)
        return (int)lround(log10(axis->high / axis->low));
    return axis->end - axis->start >= 4 * TICK_SPACING ? 4 : 2;
}

static double tick_at(const BlRiskAxis *axis, int step)
{
    return axis->logarithmic ? axis->low * pow(10, step) : axis->high * step / count_steps(axis);
}

void bl_risk_axis_draw_ticks(const BlPen *pen, const BlRiskAxis *axis, double top)
{
    const double middle = top + BL_RISK_AXIS_HEIGHT / 2.0;
    const BlText style = {.size = BL_TEXT_SMALL, .colour = pen->theme->muted, .align = 0.5};
    const int steps = count_steps(axis);
    const gboolean crowded = (axis->end - axis->start) / steps < 0.8 * TICK_SPACING;
    for (int step = 0; step <= steps; step += crowded ? steps : 1) {
        g_autofree char *label = g_strdup_printf("%g", tick_at(axis, step));
        bl_pen_text(pen, (BlVec){bl_risk_axis_x(axis, tick_at(axis, step)), middle}, label, style);
    }
}

void bl_risk_axis_draw_head(const BlPen *pen, const BlViewInput *input, const BlRiskAxis *axis,
                            double top)
{
    bl_risk_axis_draw_ticks(pen, axis, top);
    const double middle = top + BL_RISK_AXIS_HEIGHT / 2.0;
    const BlItem item = {BL_ITEM_SCALE, 0};
    const char *title = input->standalone   ? _("risk")
                        : axis->logarithmic ? _("To linear scale")
                                            : _("To log scale");
    const BlText style = {.size = BL_TEXT_SMALL,
                          .colour = input->standalone ? pen->theme->muted : pen->theme->accent,
                          .bold = !input->standalone};
    const BlVec at = {axis->area.x + PADDING, middle};
    const BlRect rect = bl_rect_inset(bl_pen_text_rect(pen, at, title, style), -6, -2, -6, -2);
    if (!input->standalone)
        bl_pen_box(
            pen, rect, 6,
            bl_colour_faded(pen->theme->accent, bl_item_equal(item, input->pointed) ? 0.2 : 0.08));
    bl_pen_text(pen, at, title, style);
    bl_hit_map_add(pen->hits, item, rect,
                   axis->logarithmic ? _("Make the risk axis linear")
                                     : _("Make the risk axis logarithmic"));
}

void bl_risk_axis_draw_grid(const BlPen *pen, const BlRiskAxis *axis, BlRect row)
{
    for (int step = 0; step <= count_steps(axis); step++)
        cairo_rectangle(pen->cr, floor(bl_risk_axis_x(axis, tick_at(axis, step))), row.y, 1,
                        row.height);
    bl_pen_fill(pen, bl_colour_faded(pen->theme->faint, 0.8));
}

static BlText name_style(const BlRiskAxis *axis)
{
    return (BlText){.max_width = axis->start - axis->names - 6, .overflow = BL_WRAP};
}

static BlText words_style(const BlPen *pen, const BlRiskAxis *axis, double words_end)
{
    return (BlText){.size = BL_TEXT_SMALL,
                    .colour = pen->theme->muted,
                    .max_width = words_end - axis->start,
                    .overflow = BL_WRAP};
}

BlRect bl_risk_axis_row(const BlPen *pen, const BlRiskAxis *axis, double top, const char *name,
                        const char *words, double words_end)
{
    double height = bl_pen_measure(pen, name, name_style(axis)).y;
    if (words)
        height = MAX(height, bl_pen_measure(pen, words, words_style(pen, axis, words_end)).y);
    return (BlRect){axis->area.x, top, axis->area.width, MAX(BL_RISK_ROW_HEIGHT, ceil(height) + 3)};
}

void bl_risk_axis_target(const BlPen *pen, const BlViewInput *input, BlRect row, int bound,
                         const char *label)
{
    const BlItem item = {BL_ITEM_BOUND, bound};
    const BlRect rect = bl_rect_inset(row, 5, 0, 5, 0);
    const gboolean selected =
        !input->standalone &&
        bound == bl_view_state_selected(&input->state, input->analysis->results);
    const gboolean pointed = bl_item_equal(item, input->pointed);
    if (selected || pointed)
        bl_pen_box(pen, rect, 5,
                   bl_colour_faded(pen->theme->accent, 0.11 * selected + 0.08 * pointed));
    bl_hit_map_add(pen->hits, item, rect, label);
}

void bl_risk_axis_name(const BlPen *pen, const BlRiskAxis *axis, BlRect row, const char *name,
                       BlColour colour)
{
    BlText style = name_style(axis);
    style.colour = colour;
    bl_pen_text(pen, (BlVec){axis->names, bl_rect_centre(row).y}, name, style);
}

void bl_risk_axis_words(const BlPen *pen, const BlRiskAxis *axis, BlRect row, const char *words,
                        double words_end)
{
    bl_pen_text(pen, (BlVec){axis->start, bl_rect_centre(row).y}, words,
                words_style(pen, axis, words_end));
}

void bl_risk_axis_number(const BlPen *pen, const BlRiskAxis *axis, BlRect row, const char *number,
                         BlText style)
{
    const double right = axis->area.x + axis->area.width - PADDING;
    style.align = 1;
    bl_pen_text(pen, (BlVec){right, bl_rect_centre(row).y}, number, style);
}

void bl_risk_axis_mark(const BlPen *pen, const BlRiskAxis *axis, double y, const BlBound *bound,
                       double value)
{
    const BlVec at = {bl_risk_axis_x(axis, value), y};
    if (value >= 1 || value > axis->high)
        bl_pen_polygon(pen, at, 4.4, 3, 0);
    else if (bound->subject == BL_OF_CLASSIFIER)
        bl_pen_circle(pen, at, 4);
    else
        bl_pen_polygon(pen, at, 5.2, 4, 0);
}

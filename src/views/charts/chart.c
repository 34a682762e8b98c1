#include "views/charts/chart.h"

#define LINE_HEIGHT 16
#define TARGET_REACH 6
#define KEY_BESIDE_FROM 620

static BlText reading_style(void)
{
    return (BlText){.size = BL_TEXT_SMALL};
}

BlRect bl_chart_reading_area(const BlPen *pen, const BlViewInput *input, BlRect area,
                             const char *usual, int least_lines)
{
    if (input->noteless)
        return (BlRect){area.x, area.y, area.width, 0};
    BlPen measuring = *pen;
    measuring.hits = NULL;
    BlColumn column = bl_column_new(&measuring, input, area);
    column.y = 0;
    bl_pen_clip(pen, (BlRect){0});
    g_free(bl_column_phrase(&column, usual, reading_style()));
    cairo_restore(pen->cr);
    area.height = bl_view_max_of_frames(input, "reading", MAX(column.y, least_lines * LINE_HEIGHT));
    return area;
}

void bl_chart_write_reading(const BlPen *pen, const BlViewInput *input, BlRect area,
                            const char *reading)
{
    if (input->noteless)
        return;
    BlColumn column = bl_column_new(pen, input, area);
    column.y = area.y + 2;
    char *spoken = bl_column_phrase(&column, reading, reading_style());
    if (pen->hits && !pen->hits->reading)
        pen->hits->reading = spoken;
    else
        g_free(spoken);
}

BlRect bl_chart_place_key(const BlPen *pen, const BlViewInput *input, BlRect area, BlRect body,
                          const GArray *key)
{
    BlViewInput placed = *input;
    if (input->legend == BL_LEGEND_USUAL && body.width >= KEY_BESIDE_FROM)
        placed.legend = BL_LEGEND_RIGHT;
    const BlRect plot = bl_plot_area(bl_legend_place(pen, &placed, key, body, 0));
    bl_view_report_picture(pen, input, area, plot, 0.66);
    return plot;
}

void bl_chart_add_to_key(GArray *key, BlSign sign, BlStroke stroke, int shape, char *label)
{
    bl_legend_add(key,
                  (BlLegendEntry){.sign = sign, .stroke = stroke, .shape = shape, .label = label});
}

BlDash bl_chart_dash(const BlTheme *theme, int index, BlDash in_colour)
{
    static const BlDash dashes[] = {BL_SOLID, BL_DASHED, BL_DASH_DOT, BL_DOTTED, BL_DASHED};
    return theme->grey ? dashes[index % G_N_ELEMENTS(dashes)] : in_colour;
}

gboolean bl_chart_cursor(const BlViewInput *input, const BlPlot *plot, BlVec *value)
{
    if (!input->has_cursor || !bl_rect_contains(plot->rect, input->cursor))
        return FALSE;
    *value = bl_plot_from_page(plot, input->cursor);
    return TRUE;
}

void bl_chart_sample_curve(const BlPlot *plot, const BlChartCurve *curve, GArray *places)
{
    for (int i = 1; i < curve->count; i++) {
        const BlVec from = bl_plot_to_page(plot, curve->vertices[i - 1]);
        const BlVec to = bl_plot_to_page(plot, curve->vertices[i]);
        if (!bl_rect_contains(plot->rect, from) || !bl_rect_contains(plot->rect, to))
            continue;
        const int pieces = 1 + (int)(bl_vec_length(bl_vec_sub(to, from)) / TARGET_REACH);
        for (int piece = 0; piece < pieces; piece++) {
            const BlVec at = bl_vec_mix(from, to, (double)piece / pieces);
            g_array_append_val(places, at);
        }
    }
}

static void add_targets(const BlPen *pen, const BlPlot *plot, const BlChartCurve *curve)
{
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(BlVec));
    bl_chart_sample_curve(plot, curve, places);
    for (guint i = 0; i < places->len; i++)
        bl_hit_map_add(pen->hits, curve->item,
                       bl_rect_around(g_array_index(places, BlVec, i), TARGET_REACH), NULL);
}

void bl_chart_draw_curve(const BlPen *pen, const BlViewInput *input, const BlPlot *plot,
                         const BlChartCurve *curve)
{
    BlStroke stroke = curve->stroke;
    for (int i = 0; i < curve->count; i++) {
        const BlVec at = {curve->vertices[i].x, MIN(curve->vertices[i].y, 3 * plot->range.max.y)};
        if (isnan(curve->vertices[i].y)) {
            cairo_new_sub_path(pen->cr);
            continue;
        }
        if (!cairo_has_current_point(pen->cr))
            bl_plot_line_to(pen, plot, at); /* so that a lone value shows as a dot */
        bl_plot_line_to(pen, plot, at);
    }
    if (bl_is_lit(input, curve->item, BL_TOPIC_NONE))
        stroke.width += 2;
    cairo_set_line_join(pen->cr,
                        CAIRO_LINE_JOIN_BEVEL); /* faster, and the same on a smooth curve */
    bl_pen_stroke(pen, stroke);
    cairo_set_line_join(pen->cr, CAIRO_LINE_JOIN_ROUND);
    if (pen->hits && curve->item.kind != BL_ITEM_NONE)
        add_targets(pen, plot, curve);
}

gboolean bl_chart_label_curve(const BlPen *pen, BlLabels *labels, const BlPlot *plot,
                              const BlChartCurve *curve, int first, const char *name)
{
    BlText style = {.size = BL_TEXT_SMALL, .colour = curve->stroke.colour, .on_plate = TRUE};
    style.colour.alpha = 1;
    const double width = bl_pen_measure(pen, name, style).x;
    g_autofree BlVec *places = g_new(BlVec, 3 * (gsize)curve->count);
    /* Below right and above left are clear of a rising curve, and above right of a falling one. */
    for (int i = 0; i < curve->count; i++) {
        const BlVec at = bl_plot_to_page(plot, curve->vertices[(first + i) % curve->count]);
        places[i] = (BlVec){at.x + 5, at.y + 10};
        places[curve->count + i] = (BlVec){at.x - 5 - width, at.y - 10};
        places[2 * curve->count + i] = (BlVec){at.x + 5, at.y - 10};
    }
    const BlRect rect = bl_labels_place(labels, pen, name, style, places, 3 * curve->count);
    if (curve->item.kind != BL_ITEM_NONE)
        bl_hit_map_add(pen->hits, curve->item, rect, NULL);
    return rect.width > 0;
}

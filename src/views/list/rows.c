#include "views/list/rows.h"

#include "bounds/explain.h"
#include "views/explain/conclusion.h"

#include <glib/gi18n.h>

#define STAR_ROOM 30
#define NUMBER_ROOM 60

static gboolean is_starred(const BlList *list, int bound)
{
    return bl_set_has(list->input->state.starred, bound) && !list->input->standalone;
}

static gboolean is_hidden(const BlList *list, int bound)
{
    return bl_set_has(list->input->state.hidden_bounds, bound);
}

static gboolean is_wanted(const BlList *list, int bound)
{
    return !(list->input->standalone || list->input->state.starred_only) ||
           bl_view_state_charts(&list->input->state, list->results, bound);
}

static const BlResult *pinned(const BlList *list, int pin, int bound)
{
    const BlResult *result = &list->input->analysis->pins[pin]->results->items[bound];
    return result->status == BL_NOT_APPLICABLE || is_hidden(list, bound) ? NULL : result;
}

static gboolean has_pins(const BlList *list, int bound)
{
    for (int pin = 0; pin < list->input->analysis->scene->pin_count; pin++)
        if (pinned(list, pin, bound))
            return TRUE;
    return FALSE;
}

static void fit_axis(BlList *list)
{
    for (int i = 0; i < list->results->count; i++) {
        if (!is_wanted(list, i) || is_hidden(list, i))
            continue;
        bl_risk_axis_include(&list->axis, list->results->items[i].value);
        for (int pin = 0; pin < list->input->analysis->scene->pin_count; pin++)
            if (pinned(list, pin, i))
                bl_risk_axis_include(&list->axis, pinned(list, pin, i)->value);
    }
    for (int i = 0; i < list->risks.count; i++)
        bl_risk_axis_include(&list->axis, list->risks.items[i].risk);
    bl_risk_axis_round(&list->axis, list->input);
}

static void draw_star(const BlList *list, BlRect row, int bound)
{
    const BlPen *pen = list->pen;
    const BlItem item = {BL_ITEM_STAR, bound};
    const BlVec centre = {row.x + 17, bl_rect_centre(row).y};
    const gboolean starred = is_starred(list, bound);
    const gboolean pointed = bl_item_equal(item, list->input->pointed);
    for (int corner = 0; corner < 10; corner++) {
        const double radius = (corner % 2 ? 3.1 : 7) * (pointed ? 1.2 : 1);
        cairo_line_to(pen->cr, centre.x + radius * sin(corner * G_PI / 5),
                      centre.y - radius * cos(corner * G_PI / 5));
    }
    cairo_close_path(pen->cr);
    if (starred)
        bl_pen_fill(pen, pen->theme->negative);
    else
        bl_pen_stroke(
            pen, (BlStroke){bl_colour_faded(pen->theme->muted, pointed ? 1 : 0.55), 1, BL_SOLID});
    g_autofree char *label = g_strdup_printf(
        starred ? _("Remove the star from “%s”") : _("Star “%s”"), _(bl_bound_at(bound)->name));
    bl_hit_map_add(pen->hits, item, (BlRect){row.x + 5, row.y, STAR_ROOM - 6, row.height}, label);
}

static void draw_bar(BlList *list, BlRect row, int bound)
{
    const BlPen *pen = list->pen;
    const BlRiskAxis *axis = &list->axis;
    const BlResult *result = &list->results->items[bound];
    const double y = bl_rect_centre(row).y;
    bl_risk_axis_draw_grid(pen, axis, row);
    for (int i = 0; i < list->risks.count; i++) {
        const double x = bl_risk_axis_x(axis, list->risks.items[i].risk) + 0.5;
        bl_pen_line(pen, (BlVec){x, row.y + 1}, (BlVec){x, row.y + row.height - 1},
                    list->risks.items[i].stroke);
    }
    if (result->status != BL_NOT_APPLICABLE && !is_hidden(list, bound)) {
        const BlColour colour = result->status == BL_HOLDS
                                    ? bl_bound_colour(pen->theme, result->bound)
                                    : pen->theme->muted;
        bl_pen_line(pen, (BlVec){axis->start + 1, y},
                    (BlVec){bl_risk_axis_x(axis, result->value), y},
                    (BlStroke){bl_colour_faded(colour, 0.55), 2.6, BL_SOLID});
        bl_risk_axis_mark(pen, axis, y, result->bound, result->value);
        bl_pen_fill(pen, colour);
        list->has_diamonds |= result->bound->subject != BL_OF_CLASSIFIER;
    }
    for (int pin = 0; pin < list->input->analysis->scene->pin_count; pin++) {
        if (!pinned(list, pin, bound))
            continue;
        bl_risk_axis_mark(pen, axis, y, result->bound, pinned(list, pin, bound)->value);
        bl_pen_stroke(pen, (BlStroke){pen->theme->series[pin], 1.6, BL_SOLID});
    }
}

static double words_end(const BlList *list, int bound)
{
    const BlRiskAxis *axis = &list->axis;
    return list->results->items[bound].status != BL_NOT_APPLICABLE
               ? axis->end
               : axis->area.x + axis->area.width - 8;
}

static char *reason_for(const BlList *list, int bound)
{
    g_autofree char *reason =
        bl_result_reason(&list->results->items[bound], list->input->analysis->facts);
    const gboolean fits =
        !list->is_terse || bl_pen_measure(list->pen, reason, (BlText){.size = BL_TEXT_SMALL}).x <
                               words_end(list, bound) - list->axis.start;
    return g_strdup(fits ? reason : bl_status_name(BL_NOT_APPLICABLE));
}

/* What stands in place of the bar; NULL when there is a bar. */
static char *words_for(const BlList *list, int bound)
{
    const BlResult *result = &list->results->items[bound];
    if (result->status == BL_NOT_APPLICABLE)
        return has_pins(list, bound) ? NULL : reason_for(list, bound);
    if (result->status == BL_HOLDS || is_hidden(list, bound))
        return NULL;
    if (result->status == BL_APPROXIMATION)
        return g_strdup(_("not a bound"));
    return has_pins(list, bound) ? NULL : g_strdup(bl_status_name(BL_VACUOUS));
}

BlList bl_list_new(const BlPen *pen, const BlViewInput *input, BlRect area, double bar_share)
{
    BlList list = {pen,
                   input,
                   input->analysis->results,
                   bl_risk_axis(area, input->standalone ? BL_COLUMN_PADDING : STAR_ROOM,
                                NUMBER_ROOM, input->state.logarithmic),
                   bl_measured_risks(input, pen->theme),
                   .y = area.y + BL_RISK_AXIS_HEIGHT};
    if (bar_share > 0)
        list.axis.start = round(list.axis.end - bar_share * (list.axis.end - list.axis.names));
    fit_axis(&list);
    return list;
}

BlRect bl_list_row(const BlList *list, int bound, const char *name)
{
    g_autofree char *words = words_for(list, bound);
    return bl_risk_axis_row(list->pen, &list->axis, list->y, name, words, words_end(list, bound));
}

void bl_list_fill_row(BlList *list, BlRect row, int bound, const char *name)
{
    const BlPen *pen = list->pen;
    const BlRiskAxis *axis = &list->axis;
    const BlResult *result = &list->results->items[bound];
    const gboolean applies = result->status != BL_NOT_APPLICABLE;
    g_autofree char *words = words_for(list, bound);
    const gboolean hidden = applies && is_hidden(list, bound);
    const BlColour colour =
        result->status == BL_HOLDS || hidden ? pen->theme->ink : pen->theme->muted;
    bl_risk_axis_name(pen, axis, row, name, colour);
    if (words)
        bl_risk_axis_words(pen, axis, row, words, words_end(list, bound));
    else
        draw_bar(list, row, bound);
    g_autofree char *value = hidden                        ? g_strdup("?")
                             : applies && !result->vacuity ? bl_format_bound(result->value)
                                                           : g_strdup("–");
    if (applies || !words)
        bl_risk_axis_number(
            pen, axis, row, value,
            (BlText){.size = strlen(value) > 5 ? BL_TEXT_SMALL : 0, .colour = colour});
}

void bl_list_add_bound(BlList *list, int bound)
{
    const char *name = _(bl_bound_at(bound)->name);
    const BlRect row = bl_list_row(list, bound, name);
    list->y += row.height;
    g_autofree char *summary = bl_describe_bound(list->input, bound);
    bl_risk_axis_target(list->pen, list->input, row, bound, summary);
    if (!list->input->standalone)
        draw_star(list, row, bound);
    bl_list_fill_row(list, row, bound, name);
}

void bl_list_draw_fold(const BlList *list, BlRect rect, BlItem item, gboolean is_open,
                       const char *name)
{
    const BlPen *pen = list->pen;
    if (bl_item_equal(item, list->input->pointed))
        bl_pen_box(pen, rect, 5, bl_colour_faded(pen->theme->accent, 0.12));
    bl_pen_polygon(pen, (BlVec){rect.x + 12, bl_rect_centre(rect).y}, 4.4, 3,
                   is_open ? -G_PI_2 : 0);
    bl_pen_fill(pen, pen->theme->muted);
    g_autofree char *label = g_strdup_printf(is_open ? _("%s, shown") : _("%s, folded"), name);
    bl_hit_map_add(pen->hits, item, rect, label);
}

static gboolean is_set_aside(const BlList *list, int bound)
{
    return bl_result_is_ruled_out(&list->results->items[bound]) &&
           bound != list->results->leading &&
           (list->input->standalone ||
            (bound != list->input->state.selected && !list->input->state.starred_only)) &&
           !has_pins(list, bound) && is_wanted(list, bound);
}

gboolean bl_list_has_row(const BlList *list, int bound)
{
    return is_wanted(list, bound) && !is_set_aside(list, bound);
}

/* With no fold to open, the bounds that are set aside are named after their reasons. */
static char *list_by_reason(const BlList *list)
{
    const BlResults *results = list->results;
    GString *text = g_string_new(NULL);
    g_autoptr(GPtrArray) reasons = g_ptr_array_new();
    for (int i = 0; i < results->count; i++) {
        const BlCondition *unmet = results->items[i].unmet;
        if (!is_set_aside(list, i) || g_ptr_array_find(reasons, unmet, NULL))
            continue;
        g_ptr_array_add(reasons, (gpointer)unmet);
        g_autofree char *reason = bl_condition_failure(unmet, list->input->analysis->facts);
        for (int j = i; j < results->count; j++)
            if (results->items[j].unmet == unmet && is_set_aside(list, j))
                g_string_append_printf(text, "%s%s %s", j > i ? "" : reason, j > i ? ";" : ":",
                                       _(results->items[j].bound->name));
        g_string_append(text, ". ");
    }
    return g_string_free(text, FALSE);
}

static void write_note(BlList *list, const char *text)
{
    BlColumn column = bl_column_new(list->pen, list->input, list->axis.area);
    column.y = list->y;
    bl_column_prose(&column, text,
                    (BlText){.size = BL_TEXT_SMALL, .colour = list->pen->theme->muted});
    list->y = column.y;
}

void bl_list_add_set_aside(BlList *list)
{
    int count = 0;
    for (int i = 0; i < list->results->count; i++)
        count += is_set_aside(list, i);
    if (count == 0 || list->input->noteless)
        return;
    g_autofree char *label =
        g_strdup_printf(ngettext("%d more does not apply", "%d more do not apply", count), count);
    const BlRect row = {list->axis.area.x + 5, list->y, list->axis.area.width - 10,
                        BL_RISK_ROW_HEIGHT};
    list->y += row.height;
    bl_pen_text(list->pen, (BlVec){list->axis.names, bl_rect_centre(row).y}, label,
                (BlText){.size = BL_TEXT_SMALL, .colour = list->pen->theme->muted});
    if (!list->input->standalone)
        bl_list_draw_fold(list, row, (BlItem){BL_ITEM_FOLD, 0}, list->input->state.unfolded, label);
    if (list->input->standalone) {
        g_autofree char *names = list_by_reason(list);
        write_note(list, names);
        return;
    }
    for (int bound = 0; bound < list->results->count && list->input->state.unfolded; bound++)
        if (is_set_aside(list, bound))
            bl_list_add_bound(list, bound);
}

void bl_list_add_legend(BlList *list)
{
    const BlScene *scene = list->input->analysis->scene;
    g_autoptr(GArray) legend = bl_legend_new();
    if (list->input->staged || list->input->standalone) /* the card has the same key */
        bl_legend_add_risks(legend, &list->risks);
    for (int pin = 0; pin < scene->pin_count; pin++) {
        g_autofree char *learner = bl_scene_describe_pin(scene, pin);
        bl_legend_add(legend, (BlLegendEntry){.sign = BL_SIGN_SWATCH,
                                              .stroke.colour = list->pen->theme->series[pin],
                                              .label = g_strdup_printf(_("pinned: %s"), learner)});
    }
    const BlRect area = list->axis.area;
    if (legend->len > 0)
        list->y += 6 + bl_legend_draw(list->pen, list->input, legend,
                                      (BlRect){area.x + BL_COLUMN_PADDING, list->y + 4,
                                               area.width - 2 * BL_COLUMN_PADDING, 0});
    if (list->has_diamonds)
        write_note(list, _("A diamond bounds a [random classifier|stochastic] or the members of an "
                           "[ensemble|ensemble], not the classifier that is drawn."));
    if (list->input->staged) { /* the card has them too, and an export at its foot */
        g_autofree char *assumptions =
            bl_view_assumptions(list->input, bl_results_assumptions(list->results));
        write_note(list, assumptions);
    }
}

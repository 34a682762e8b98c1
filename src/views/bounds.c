/* The list of every bound, on one axis of risk. */
#include "bounds/explain.h"
#include "views/bounds-table.h"
#include "views/explain/conclusion.h"
#include "views/legend.h"
#include "views/risk-axis.h"

#include <glib/gi18n.h>

#define STAR_ROOM 30
#define NUMBER_ROOM 60
#define HEADING_HEIGHT 23

typedef struct {
    const BlPen *pen;
    const BlViewInput *input;
    const BlResults *results;
    BlRiskAxis axis;
    BlMeasuredRisks risks;
    double y;
    gboolean has_diamonds;
} List;

static gboolean is_starred(const List *list, int bound)
{
    return bl_set_has(list->input->state.starred, bound) && !list->input->standalone;
}

static gboolean leads_for_compression(int bound)
{
    return bound == bl_bound_index("compression-set") || bound == bl_bound_index("exact-tail");
}

/* Two bounds take turns to lead for compression. Both stay up, so that no row jumps in a drag. */
static gboolean stays_in_sight(const List *list, int bound)
{
    const int leading = list->results->leading;
    return !list->input->standalone &&
           (bound == leading || (leads_for_compression(bound) && leads_for_compression(leading)));
}

static gboolean is_hidden(const List *list, int bound)
{
    return bl_set_has(list->input->state.hidden_bounds, bound);
}

static gboolean is_wanted(const List *list, int bound)
{
    return !(list->input->standalone || list->input->state.starred_only) ||
           bl_view_state_charts(&list->input->state, list->results, bound);
}

static const BlResult *pinned(const List *list, int pin, int bound)
{
    const BlResult *result = &list->input->analysis->pins[pin]->results->items[bound];
    return result->status == BL_NOT_APPLICABLE || is_hidden(list, bound) ? NULL : result;
}

static gboolean has_pins(const List *list, int bound)
{
    for (int pin = 0; pin < list->input->analysis->scene->pin_count; pin++)
        if (pinned(list, pin, bound))
            return TRUE;
    return FALSE;
}

static void fit_axis(List *list)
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

static void draw_star(const List *list, BlRect row, int bound)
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

static void draw_bar(List *list, BlRect row, int bound)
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

/* What stands in place of the bar; NULL when there is a bar. */
static char *words_for(const List *list, int bound)
{
    const BlResult *result = &list->results->items[bound];
    if (result->status == BL_NOT_APPLICABLE)
        return has_pins(list, bound) ? NULL
                                     : bl_result_reason(result, list->input->analysis->facts);
    if (result->status == BL_HOLDS || is_hidden(list, bound))
        return NULL;
    if (result->status == BL_APPROXIMATION)
        return g_strdup(_("not a bound"));
    return has_pins(list, bound) ? NULL : g_strdup(bl_status_name(BL_VACUOUS));
}

static void draw_bound(List *list, int bound)
{
    const BlPen *pen = list->pen;
    const BlRiskAxis *axis = &list->axis;
    const BlResult *result = &list->results->items[bound];
    const gboolean applies = result->status != BL_NOT_APPLICABLE;
    const char *name = _(result->bound->name);
    g_autofree char *words = words_for(list, bound);
    const double words_end = applies ? axis->end : axis->area.x + axis->area.width - 8;
    const BlRect row = bl_risk_axis_row(pen, axis, list->y, name, words, words_end);
    list->y += row.height;

    g_autofree char *summary = bl_describe_bound(list->input, bound);
    bl_risk_axis_target(pen, list->input, row, bound, summary);
    if (!list->input->standalone)
        draw_star(list, row, bound);
    const gboolean hidden = applies && is_hidden(list, bound);
    const BlColour colour =
        result->status == BL_HOLDS || hidden ? pen->theme->ink : pen->theme->muted;
    bl_risk_axis_name(pen, axis, row, name, colour);
    if (words)
        bl_risk_axis_words(pen, axis, row, words, words_end);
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

static void draw_heading(List *list, const char *text, BlItem item, gboolean open)
{
    const BlPen *pen = list->pen;
    const BlText style = {.size = BL_TEXT_SMALL, .colour = pen->theme->muted, .bold = TRUE};
    const BlRect row = {list->axis.area.x + 5, list->y, list->axis.area.width - 10, HEADING_HEIGHT};
    const double y = bl_rect_centre(row).y + 1;
    list->y += row.height;
    bl_pen_text(pen, (BlVec){list->axis.names, y}, text, style);
    if (list->input->standalone)
        return;
    if (bl_item_equal(item, list->input->pointed))
        bl_pen_box(pen, row, 5, bl_colour_faded(pen->theme->accent, 0.08));
    bl_pen_polygon(pen, (BlVec){row.x + 12, y}, 4.4, 3, open ? -G_PI_2 : 0);
    bl_pen_fill(pen, pen->theme->muted);
    g_autofree char *label = g_strdup_printf(open ? _("%s, shown") : _("%s, folded"), text);
    bl_hit_map_add(pen->hits, item, row, label);
}

static gboolean is_set_aside(const List *list, int bound)
{
    return bl_result_is_ruled_out(&list->results->items[bound]) && !is_starred(list, bound) &&
           bound != list->results->leading && !has_pins(list, bound) && is_wanted(list, bound);
}

/* The bounds that the user has prepared for come first, after the starred ones. */
static gboolean is_prepared_for(const List *list, int bound)
{
    const BlScene *scene = list->input->analysis->scene;
    const gboolean is_noisy =
        bl_setting_matters(&bl_setting_noise, scene) &&
        bl_view_max_of_frames(list->input, "noise", bl_scene_get(scene, &bl_setting_noise)) > 0;
    if (bound == bl_bound_index("test-set"))
        return bl_view_max_of_frames(list->input, "test points",
                                     list->input->analysis->facts->test_size) > 0;
    return g_str_equal(bl_bound_at(bound)->family, BL_FAMILY_NOISE) &&
           (is_noisy || bl_scene_get(scene, &bl_setting_pick) > 0 ||
            scene->data.unlabelled->count > 0);
}

/* A bound that only today's points rule out keeps its row, so that none jumps while dragging. */
static void draw_families(List *list, gboolean prepared)
{
    const BlViewState *state = &list->input->state;
    int family = 0;
    int headed = -1;
    for (int bound = 0; bound < list->results->count; bound++) {
        family = bl_bound_starts_family(bound) ? bound : family;
        if (stays_in_sight(list, bound) || is_starred(list, bound) || is_set_aside(list, bound) ||
            !is_wanted(list, bound) || is_prepared_for(list, bound) != prepared)
            continue;
        const gboolean open = !bl_set_has(state->folded, family) || list->input->standalone;
        if (headed != family)
            draw_heading(list, _(bl_bound_at(bound)->family), (BlItem){BL_ITEM_FAMILY, family},
                         open);
        headed = family;
        if (open)
            draw_bound(list, bound);
    }
}

/* The leading bound and the starred ones stand above the families, and are never folded away. */
static void draw_top_rows(List *list)
{
    for (int leading = 1; leading >= 0; leading--)
        for (int bound = 0; bound < list->results->count; bound++) {
            if (stays_in_sight(list, bound) ? leading && is_wanted(list, bound)
                                            : !leading && is_starred(list, bound))
                draw_bound(list, bound);
        }
}

/* With no fold to open, the bounds that are set aside are named after their reasons. */
static char *list_by_reason(const List *list)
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

static void write_note(List *list, const char *text)
{
    BlColumn column = bl_column_new(list->pen, list->input, list->axis.area);
    column.y = list->y;
    bl_column_prose(&column, text,
                    (BlText){.size = BL_TEXT_SMALL, .colour = list->pen->theme->muted});
    list->y = column.y;
}

static void draw_set_aside(List *list)
{
    int count = 0;
    for (int i = 0; i < list->results->count; i++)
        count += is_set_aside(list, i);
    if (count == 0 || list->input->noteless)
        return;
    g_autofree char *label =
        g_strdup_printf(ngettext("%d more does not apply", "%d more do not apply", count), count);
    draw_heading(list, label, (BlItem){BL_ITEM_FOLD, 0}, list->input->state.unfolded);
    if (list->input->standalone) {
        g_autofree char *names = list_by_reason(list);
        write_note(list, names);
        return;
    }
    for (int bound = 0; bound < list->results->count && list->input->state.unfolded; bound++)
        if (is_set_aside(list, bound))
            draw_bound(list, bound);
}

static void draw_legend(List *list)
{
    const BlScene *scene = list->input->analysis->scene;
    g_autoptr(GArray) legend = bl_legend_new();
    bl_legend_add_risks(legend, &list->risks);
    for (int pin = 0; pin < scene->pin_count; pin++) {
        g_autofree char *learner = bl_scene_describe_pin(scene, pin);
        bl_legend_add(legend, (BlLegendEntry){.sign = BL_SIGN_SWATCH,
                                              .stroke.colour = list->pen->theme->series[pin],
                                              .label = g_strdup_printf(_("pinned: %s"), learner)});
    }
    const BlRect area = list->axis.area;
    list->y += 6 + bl_legend_draw(list->pen, list->input, legend,
                                  (BlRect){area.x + BL_COLUMN_PADDING, list->y + 4,
                                           area.width - 2 * BL_COLUMN_PADDING, 0});
    if (list->has_diamonds)
        write_note(list, _("A diamond bounds a [random classifier|stochastic] or the members of an "
                           "[ensemble|ensemble], not the classifier that is drawn."));
    if (!list->input->standalone) { /* an export has them at its foot */
        g_autofree char *assumptions =
            bl_view_assumptions(list->input, bl_results_assumptions(list->results));
        write_note(list, assumptions);
    }
}

static void draw(const BlPen *pen, const BlViewInput *input, BlRect area)
{
    const BlFacts *facts = input->analysis->facts;
    g_autofree char *title =
        g_strdup_printf(ngettext("Bounds from %d point, at δ = %g",
                                 "Bounds from %d points, at δ = %g", facts->sample_size),
                        facts->sample_size, bl_facts_whole_delta(facts));
    const BlRect body = bl_view_heading(pen, input, area, title);
    List list = {pen,
                 input,
                 input->analysis->results,
                 bl_risk_axis(body, input->standalone ? BL_COLUMN_PADDING : STAR_ROOM, NUMBER_ROOM,
                              input->state.logarithmic),
                 bl_measured_risks(input, pen->theme),
                 body.y + BL_RISK_AXIS_HEIGHT,
                 FALSE};
    fit_axis(&list);
    bl_risk_axis_draw_head(pen, input, &list.axis, body.y);
    draw_top_rows(&list);
    draw_families(&list, TRUE);
    draw_families(&list, FALSE);
    draw_set_aside(&list);
    draw_legend(&list);
    if (pen->hits)
        pen->hits->height = list.y - area.y;
}

static char *describe(const BlViewInput *input)
{
    const BlResults *results = input->analysis->results;
    int holding = 0;
    for (int i = 0; i < results->count; i++)
        holding += results->items[i].status == BL_HOLDS;
    return g_strdup_printf(_("Bounds that hold and are below 1: %d of %d."), holding,
                           results->count);
}

const BlView bl_view_bounds = {
    .id = "bounds",
    .name = N_("Every bound"),
    .guide = N_("Each row limits the risk by another argument. Click one to select it, and again "
                "to see why it holds. Stars choose what the charts and exports draw."),
    .natural_size = {680, 510},
    .draw = draw,
    .describe = describe,
    .needs = {.bounds = BL_ROW_PER_BOUND},
    .placing = {.scrolls = TRUE},
    .pointer = {.highlights = BL_ITEM_BIT(BL_ITEM_BOUND) | BL_ITEM_BIT(BL_ITEM_STAR) |
                              BL_ITEM_BIT(BL_ITEM_FAMILY) | BL_ITEM_BIT(BL_ITEM_FOLD) |
                              BL_ITEM_BIT(BL_ITEM_SCALE)},
    .exports = {.caption = N_(
                    "Bounds on the risk, the chance that the classifier gets a new point wrong."),
                .write = {[BL_FORMAT_CSV] = bl_bounds_csv, [BL_FORMAT_LATEX] = bl_bounds_latex},
                .omits_hidden = TRUE},
};

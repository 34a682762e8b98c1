/* Bounds on one axis of risk. On the stage and in exports it has them all, and beside the card one
 * for each idea. */
#include "views/list/bounds-table.h"
#include "views/list/ideas.h"

#include <glib/gi18n.h>

#define TWO_COLUMNS_WIDTH 600
#define STEADY_ABOVE 0.2
#define NARROW_BAR 0.27
#define ONE_COLUMN_ROWS 14
#define HEADING_ROWS 2 /* that a heading is as tall as */

static void add_heading(BlList *list, BlFamilyId family)
{
    const BlRiskAxis *axis = &list->axis;
    g_autofree char *citation = bl_family_cite(family);
    const char *name = _(bl_families[family].name);
    BlText style = {
        .size = BL_TEXT_SMALL, .colour = list->pen->theme->muted, .bold = TRUE, .from_top = TRUE};
    const BlVec at = {axis->area.x + 12, list->y + 4};
    const BlVec size = bl_pen_text(list->pen, at, name, style);
    style.bold = FALSE;
    style.max_width = axis->area.width - 20;
    style.overflow = BL_WRAP;
    const gboolean is_beside =
        size.x + 8 + bl_pen_measure(list->pen, citation, style).x < style.max_width;
    const BlVec place = bl_vec_add(at, is_beside ? (BlVec){size.x + 8, 0} : (BlVec){0, size.y - 2});
    /* A figure for a paper has no room for a second line. */
    list->y = ceil(is_beside || !list->input->standalone
                       ? place.y + bl_pen_text(list->pen, place, citation, style).y
                       : at.y + size.y) +
              1;
}

static int count_rows(const BlList *list, BlFamilyId family)
{
    int rows = 0;
    for (int bound = 0; bound < list->results->count; bound++)
        rows += bl_bound_at(bound)->family == family && bl_list_has_row(list, bound);
    return rows > 0 ? rows + HEADING_ROWS : 0;
}

static void add_families(BlList *list, BlFamilyId first, BlFamilyId end)
{
    const gboolean has_headings = !list->input->state.starred_only || list->input->standalone;
    for (BlFamilyId family = first; family < end; family++) {
        if (has_headings && count_rows(list, family) > 0)
            add_heading(list, family);
        for (int bound = 0; bound < list->results->count; bound++)
            if (bl_bound_at(bound)->family == family && bl_list_has_row(list, bound))
                bl_list_add_bound(list, bound);
    }
}

/* The family that starts a second column; BL_N_FAMILIES if one column will do. */
static BlFamilyId second_column(const BlList *list)
{
    int left = 0;
    for (BlFamilyId family = 0; family < BL_N_FAMILIES; family++)
        left += count_rows(list, family);
    if (!list->input->staged || list->input->state.starred_only ||
        list->axis.area.width < TWO_COLUMNS_WIDTH || left <= ONE_COLUMN_ROWS)
        return BL_N_FAMILIES;
    BlFamilyId family = 0;
    for (int taken = 0; family == 0 || taken + count_rows(list, family) < left; family++) {
        taken += count_rows(list, family);
        left -= count_rows(list, family);
    }
    return family;
}

static void add_two_columns(BlList *whole, BlFamilyId second)
{
    const BlRect area = whole->axis.area;
    for (int side = 0; side < 2; side++) {
        BlList list = bl_list_new(
            whole->pen, whole->input,
            (BlRect){area.x + side * area.width / 2, area.y, area.width / 2, area.height},
            NARROW_BAR);
        if (side == 0)
            bl_risk_axis_draw_head(list.pen, list.input, &list.axis, area.y);
        else
            bl_risk_axis_draw_ticks(list.pen, &list.axis, area.y);
        add_families(&list, side == 0 ? 0 : second, side == 0 ? second : BL_N_FAMILIES);
        whole->y = MAX(whole->y, list.y);
        whole->has_diamonds |= list.has_diamonds;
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
    const gboolean has_ideas = !input->staged && !input->standalone && !input->state.starred_only;
    BlList list =
        bl_list_new(pen, input, body, has_ideas ? bl_ideas_bar_share(input->analysis->results) : 0);
    if (has_ideas &&
        list.axis.high > STEADY_ABOVE) /* so that the bars grow in a drag, and not the axis */
        list.axis.high = 1;
    const BlFamilyId second = second_column(&list);
    if (second < BL_N_FAMILIES) {
        add_two_columns(&list, second);
    } else {
        bl_risk_axis_draw_head(pen, input, &list.axis, body.y);
        if (has_ideas)
            bl_list_add_ideas(&list);
        else
            add_families(&list, 0, BL_N_FAMILIES);
    }
    bl_list_add_set_aside(&list);
    bl_list_add_legend(&list);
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
    .placing = {.question = BL_ASKS_HOW_GOOD, .scrolls = TRUE},
    .pointer = {.highlights = BL_ITEM_BIT(BL_ITEM_BOUND) | BL_ITEM_BIT(BL_ITEM_STAR) |
                              BL_ITEM_BIT(BL_ITEM_FAMILY) | BL_ITEM_BIT(BL_ITEM_FOLD) |
                              BL_ITEM_BIT(BL_ITEM_SCALE)},
    .exports = {.caption = N_(
                    "Bounds on the risk, the chance that the classifier gets a new point wrong."),
                .write = {[BL_FORMAT_CSV] = bl_bounds_csv, [BL_FORMAT_LATEX] = bl_bounds_latex},
                .omits_hidden = TRUE},
};

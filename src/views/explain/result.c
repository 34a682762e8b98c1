/* The card that leads the window: one bound in a sentence. */
#include "views/explain/conclusion.h"

#include <glib/gi18n.h>

#define STEADY_HEIGHT 195
#define ROOMY_WIDTH 350

static void draw(const BlPen *pen, const BlViewInput *input, BlRect area)
{
    BlColumn column =
        bl_column_new(pen, input, input->title ? bl_view_heading(pen, input, area, NULL) : area);
    bl_write_name(&column, input->state.inspecting ? _("Hide why") : _("Why?"), BL_TEXT_NORMAL);
    bl_write_headline(&column);
    bl_write_conclusion(&column, BL_TEXT_SMALL);
    bl_write_next_steps(&column);
    bl_write_term_bar(&column);
    bl_write_term_legend(&column);
    bl_write_measured_risks(&column);
    if (column.result->status == BL_HOLDS ||
        (input->standalone && column.result->status != BL_NOT_APPLICABLE))
        bl_write_assumptions(&column, (BlText){.size = BL_TEXT_SMALL, .colour = pen->theme->muted});
    /* Room for a line more, so that the list below stays put as other bounds are selected. */
    if (!input->standalone && area.width > ROOMY_WIDTH)
        column.y = MAX(column.y, area.y + STEADY_HEIGHT);
    bl_column_finish(&column, area.y);
}

const BlView bl_view_result = {
    .id = "result",
    .name = N_("Result"),
    .natural_size = {440, 220},
    .draw = draw,
    .describe = bl_describe_selected,
    .placing = {.scrolls = TRUE, .off_stage = TRUE},
    .pointer = {.highlights = BL_TOPIC_ITEMS | BL_ITEM_BIT(BL_ITEM_POINT) |
                              BL_ITEM_BIT(BL_ITEM_WHY) | BL_ITEM_BIT(BL_ITEM_REVEAL) |
                              BL_ITEM_BIT(BL_ITEM_NEXT_STEP)},
    .exports = {.caption =
                    N_("One bound on the risk, the chance that the classifier gets a new point "
                       "wrong.")},
};

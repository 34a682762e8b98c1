/* Every word and symbol with its definition. */
#include "views/explain/column.h"

#include <glib/gi18n.h>

static void write_entries(BlColumn *column, gboolean symbols)
{
    bl_column_prose(column, symbols ? _("Symbols") : _("Words"),
                    (BlText){.size = BL_TEXT_LARGE, .bold = TRUE});
    for (int i = 0; bl_glossary_at(i); i++) {
        const BlGlossaryEntry *entry = bl_glossary_at(i);
        if ((entry->symbol != NULL) != symbols)
            continue;
        const BlItem item = {BL_ITEM_WORD, i};
        const BlColour colour = bl_topic_colour(column->pen->theme, entry->topic);
        const double top = column->y;
        g_autofree char *name = symbols ? g_strdup_printf("{%s}, %s", entry->id, _(entry->name))
                                        : g_strdup(_(entry->name));
        g_free(bl_column_phrase(column, name, (BlText){.bold = TRUE, .colour = colour}));
        g_autofree char *definition = bl_glossary_define(entry);
        g_free(bl_column_phrase(column, definition, (BlText){0}));
        g_autofree char *spoken = bl_glossary_describe(entry);
        bl_hit_map_add(column->pen->hits, item,
                       (BlRect){column->x - 4, top - 1, column->width + 8, column->y - top + 2},
                       spoken);
        column->y += 8;
    }
}

static void draw(const BlPen *pen, const BlViewInput *input, BlRect area)
{
    BlColumn left = bl_column_new(pen, input, area);
    BlColumn spare;
    BlColumn *right = bl_column_halve(&left, &spare);
    write_entries(&left, FALSE);
    write_entries(right, TRUE);
    bl_column_finish(&left, area.y);
    bl_column_finish(right, area.y);
}

static char *describe(G_GNUC_UNUSED const BlViewInput *input)
{
    return g_strdup(_("What each word and symbol means."));
}

const BlView bl_view_glossary = {
    .id = "glossary",
    .name = N_("Glossary"),
    .natural_size = {1240, 1750},
    .draw = draw,
    .describe = describe,
    .placing = {.scrolls = TRUE},
};

#include "core/text.h"
#include "readers/formats.h"

#define SHOWN_CELLS 4

gboolean bl_row_settle(BlTable *table, int row, gboolean guess, const GArray *rulings)
{
    const BlRow *found = bl_table_row(table, row);
    BlRuling ruling = {found->line, guess, NULL};
    for (guint i = 0; rulings && i < rulings->len; i++)
        if (g_array_index(rulings, BlRuling, i).line == ruling.line)
            ruling.is_point = g_array_index(rulings, BlRuling, i).is_point;
    g_autoptr(GString) cells = g_string_new(NULL);
    for (int column = 0; column < MIN(found->width, SHOWN_CELLS); column++)
        g_string_append_printf(cells, "%s%s", column > 0 ? " | " : "",
                               bl_table_cell(table, row, column));
    ruling.cells = bl_text_excerpt(cells->str);
    g_array_append_val(table->rulings, ruling);
    return ruling.is_point;
}

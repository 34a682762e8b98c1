#include "readers/workbooks/sheet.h"

#include "core/error.h"
#include "io/unpack.h"
#include "readers/formats.h"

#include <glib/gi18n.h>

typedef struct {
    int line, last_line, column;
} Merge;

BlSheet bl_sheet_new(void)
{
    return (BlSheet){.table = bl_table_new(), .merges = g_array_new(FALSE, FALSE, sizeof(Merge))};
}

void bl_sheet_clear(BlSheet *sheet)
{
    bl_table_unref(sheet->table);
    g_array_unref(sheet->merges);
    g_clear_error(&sheet->failure);
}

static gboolean check_size(gsize size, GError **error)
{
    return size <= BL_MAX_UNPACKED_BYTES ||
           bl_data_error(error, _("Unpacked, it is larger than the limit of %d MB"),
                         BL_MAX_FILE_MEGABYTES);
}

static gboolean move_to(BlSheet *sheet, gint64 row, gint64 column, GError **error)
{
    const int line = (int)CLAMP(row, 0, BL_MAX_SHEET_ROWS) + 1;
    if (column >= BL_MAX_COLUMNS)
        return bl_fail_at_line(error, line, _("there are more columns than the limit of %d"),
                               BL_MAX_COLUMNS);
    if (row >= BL_MAX_SHEET_ROWS)
        return bl_fail_at_line(error, line,
                               _("there are more rows than the limit of %d points allows"),
                               BL_MAX_POINTS);
    if (line < sheet->line || (line == sheet->line && column < sheet->width))
        return bl_fail_at_line(error, line, _("the cells are out of order"));
    if (line > sheet->line) {
        if (!bl_table_end_row(sheet->table, sheet->line, error))
            return FALSE;
        sheet->line = line;
        sheet->width = 0;
    }
    for (; sheet->width < column; sheet->width++)
        bl_table_add_cell(sheet->table, "", 0);
    return check_size(bl_table_size(sheet->table), error);
}

void bl_sheet_put(BlSheet *sheet, gint64 row, gint64 column, BlStored stored, const char *text)
{
    const gboolean is_missing = stored == BL_STORED_ERROR || stored == BL_STORED_NOTHING;
    if (sheet->failure || (!*text && !is_missing) || !move_to(sheet, row, column, &sheet->failure))
        return;
    if (is_missing)
        bl_table_add_cell(sheet->table, "?", 1);
    else if (stored == BL_STORED_NUMBER)
        bl_table_add_number(sheet->table, text, strlen(text));
    else
        bl_table_add_cell(sheet->table, text, strlen(text));
    sheet->width++;
    if (stored == BL_STORED_NOTHING && sheet->table->unsaved_formula_line == 0)
        sheet->table->unsaved_formula_line = sheet->line;
}

void bl_sheet_merge(BlSheet *sheet, gint64 row, gint64 column, gint64 last_row)
{
    if (row < 0 || last_row <= row || row >= BL_MAX_SHEET_ROWS || column < 0 ||
        column >= BL_MAX_COLUMNS)
        return;
    const Merge merge = {(int)row + 1, (int)MIN(last_row, BL_MAX_SHEET_ROWS) + 1, (int)column};
    g_array_append_val(sheet->merges, merge);
}

static int compare_lines(gconstpointer a, gconstpointer b)
{
    return ((const BlRow *)a)->line - ((const BlRow *)b)->line;
}

static void fill_merged(BlTable *table, const Merge *merge)
{
    guint top = 0;
    if (!g_array_binary_search(table->rows, &(BlRow){.line = merge->line}, compare_lines, &top) ||
        !*bl_table_cell(table, (int)top, merge->column))
        return;
    for (int row = (int)top + 1;
         row < bl_table_height(table) && bl_table_row(table, row)->line <= merge->last_line &&
         !*bl_table_cell(table, row, merge->column);
         row++)
        bl_table_repeat_above(table, row, merge->column);
}

BlTable *bl_sheet_finish(BlSheet *sheet, const GArray *rulings, GError **error)
{
    BlTable *table = sheet->table;
    if (sheet->failure) {
        g_propagate_error(error, g_error_copy(sheet->failure));
        return NULL;
    }
    if (!bl_table_end_row(table, sheet->line, error))
        return NULL;
    int width = 0;
    for (int row = 0; row < bl_table_height(table); row++)
        width = MAX(width, bl_table_row(table, row)->width);
    if (!check_size((gsize)width * bl_table_height(table), error))
        return NULL;
    bl_table_pad_rows(table, width);
    for (guint i = 0; i < sheet->merges->len; i++)
        fill_merged(table, &g_array_index(sheet->merges, Merge, i));
    if (table->unsaved_formula_line > 0)
        bl_table_note(
            table, _("Formulas that were saved without a value, as on line %d, count as missing."),
            table->unsaved_formula_line);
    if (bl_layout_find(table, &(BlLayout){.rulings = rulings}, error))
        return bl_table_ref(table);
    bl_table_blame_formulas(table, error);
    return NULL;
}

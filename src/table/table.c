#include "table/table.h"

#include "core/error.h"

#include <glib/gi18n.h>

BlTable *bl_table_new(void)
{
    BlTable *table = g_atomic_rc_box_new0(BlTable);
    table->text = g_string_new_len("", 1); /* every empty cell is this one */
    table->cells = g_array_new(FALSE, FALSE, sizeof(guint32));
    table->rows = g_array_new(FALSE, FALSE, sizeof(BlRow));
    table->names = g_ptr_array_new_with_free_func(g_free);
    table->notes = g_ptr_array_new_with_free_func(g_free);
    table->label_column = table->first_feature = -1;
    return table;
}

BlTable *bl_table_ref(const BlTable *table)
{
    return g_atomic_rc_box_acquire((BlTable *)table);
}

static void clear(gpointer data)
{
    BlTable *table = data;
    g_string_free(table->text, TRUE);
    g_array_unref(table->cells);
    g_array_unref(table->rows);
    g_ptr_array_unref(table->names);
    g_ptr_array_unref(table->notes);
    g_free(table->sheet);
}

void bl_table_unref(BlTable *table)
{
    g_atomic_rc_box_release_full(table, clear);
}

int bl_table_height(const BlTable *table)
{
    return (int)table->rows->len;
}

const BlRow *bl_table_row(const BlTable *table, int row)
{
    return &g_array_index(table->rows, BlRow, row);
}

const char *bl_table_cell(const BlTable *table, int row, int column)
{
    const BlRow *found = bl_table_row(table, row);
    return column < found->width
               ? table->text->str + g_array_index(table->cells, guint32, found->first_cell + column)
               : "";
}

const char *bl_table_name(const BlTable *table, int column)
{
    return column < (int)table->names->len ? table->names->pdata[column] : "";
}

gboolean bl_cell_is_missing(const char *cell, gboolean as_number)
{
    static const char *const anywhere[] = {"",    "?",   "NA",   "N/A",  "#N/A",
                                           "#NV", "NaN", "<NA>", "null", "<null>"};
    static const char *const for_numbers[] = {"-", "--", "–", "—", ".", "None", "n.a."};
    if (g_ascii_isdigit(*cell))
        return FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(anywhere); i++)
        if (g_ascii_strcasecmp(cell, anywhere[i]) == 0)
            return TRUE;
    for (gsize i = 0; as_number && i < G_N_ELEMENTS(for_numbers); i++)
        if (g_ascii_strcasecmp(cell, for_numbers[i]) == 0)
            return TRUE;
    return FALSE;
}

static gboolean is_blank(const char *character)
{
    const gunichar code = g_utf8_get_char(character);
    return code <= ' ' ||
           (code >= 0x7f && (g_unichar_isspace(code) || code == 0xfeff || code == 0x200b));
}

static int open_cells(const BlTable *table)
{
    const BlRow *last =
        table->rows->len > 0 ? bl_table_row(table, bl_table_height(table) - 1) : &(const BlRow){0};
    return (int)table->cells->len - last->first_cell - last->width;
}

void bl_table_add_cell(BlTable *table, const char *text, gsize length)
{
    const char *end = text + length;
    while (text < end && is_blank(text))
        text = g_utf8_next_char(text);
    while (text < end && is_blank(g_utf8_prev_char(end)))
        end = g_utf8_prev_char(end);
    /* Spreadsheets can pad a row with thousands of empty cells. Those are dropped, but one filled
     * cell past the limit is kept, for bl_table_end_row to report. */
    if (open_cells(table) >= BL_MAX_COLUMNS + (text < end))
        return;
    const guint32 start = text < end ? (guint32)table->text->len : 0;
    g_array_append_val(table->cells, start);
    for (; text < end; text++)
        g_string_append_c(table->text, g_ascii_iscntrl(*text) ? ' ' : *text);
    if (start > 0)
        g_string_append_c(table->text, '\0');
}

gboolean bl_table_end_row(BlTable *table, int line, GError **error)
{
    const int width = open_cells(table);
    const BlRow row = {line, (int)table->cells->len - width, width};
    gboolean empty = TRUE;
    for (int i = 0; i < width && empty; i++)
        empty = g_array_index(table->cells, guint32, row.first_cell + i) == 0;
    if (empty) {
        g_array_set_size(table->cells, row.first_cell);
        return TRUE;
    }
    if (width > BL_MAX_COLUMNS)
        return bl_fail_at_line(error, line, _("there are more columns than the limit of %d"),
                               BL_MAX_COLUMNS);
    if (table->rows->len == BL_MAX_ROWS)
        return bl_fail_at_line(error, line,
                               _("there are more rows than the limit of %d points allows"),
                               BL_MAX_POINTS);
    g_array_append_val(table->rows, row);
    return TRUE;
}

void bl_table_repeat_above(BlTable *table, int row, int column)
{
    guint32 *cells = &g_array_index(table->cells, guint32, column);
    cells[bl_table_row(table, row)->first_cell] = cells[bl_table_row(table, row - 1)->first_cell];
}

void bl_table_keep_rows(BlTable *table, const gboolean *kept)
{
    int count = 0;
    for (int row = 0; row < bl_table_height(table); row++)
        if (kept[row])
            g_array_index(table->rows, BlRow, count++) = *bl_table_row(table, row);
    g_array_set_size(table->rows, count);
}

void bl_table_note(BlTable *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(table->notes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

gboolean bl_fail_at_line(GError **error, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return bl_data_error(error, _("Line %d: %s"), line, message);
}

gboolean bl_lines_next(BlLines *lines)
{
    if (!*lines->next)
        return FALSE;
    lines->start = lines->next;
    lines->length = strcspn(lines->start, "\n");
    lines->next = lines->start + lines->length + (lines->start[lines->length] == '\n');
    lines->number++;
    return TRUE;
}

char *bl_lines_stripped(const BlLines *lines)
{
    return g_strstrip(g_strndup(lines->start, lines->length));
}

int bl_table_count_numbers(const BlTable *table, int row)
{
    int count = 0;
    for (int column = 0; column < bl_table_row(table, row)->width; column++)
        count += bl_number_read(bl_table_cell(table, row, column), BL_MARK_UNKNOWN).valid;
    return count;
}

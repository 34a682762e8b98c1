#include "table/table.h"

#include "core/error.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct {
    guint32 start : 31; /* in the table's text */
    guint32 is_stored_number : 1;
} Cell;

static void clear_ruling(gpointer ruling)
{
    g_free(((BlRuling *)ruling)->cells);
}

BlTable *bl_table_new(void)
{
    BlTable *table = g_atomic_rc_box_new0(BlTable);
    table->text = g_string_new_len("", 1); /* every empty cell is this one */
    table->cells = g_array_new(FALSE, FALSE, sizeof(Cell));
    table->rulings = g_array_new(FALSE, FALSE, sizeof(BlRuling));
    g_array_set_clear_func(table->rulings, clear_ruling);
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
    g_array_unref(table->rulings);
    g_free(table->encoding);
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

static Cell cell_at(const BlTable *table, int row, int column)
{
    const BlRow *found = bl_table_row(table, row);
    return column < found->width ? g_array_index(table->cells, Cell, found->first_cell + column)
                                 : (Cell){0};
}

const char *bl_table_cell(const BlTable *table, int row, int column)
{
    return table->text->str + (gsize)cell_at(table, row, column).start;
}

gboolean bl_table_is_stored_number(const BlTable *table, int row, int column)
{
    return (gboolean)cell_at(table, row, column).is_stored_number;
}

BlNumber bl_table_number(const BlTable *table, int row, int column, BlDecimalMark assumed)
{
    const char *text = bl_table_cell(table, row, column);
    if (!bl_table_is_stored_number(table, row, column))
        return bl_number_read(text, assumed);
    char *end = NULL;
    const double value = g_ascii_strtod(text, &end);
    return !*end && isfinite(value) ? (BlNumber){.valid = TRUE, .value = value} : (BlNumber){0};
}

gsize bl_table_size(const BlTable *table)
{
    return table->text->len + table->cells->len;
}

gboolean bl_table_was_guessed(const BlTable *table)
{
    for (guint i = 0; i < table->rulings->len; i++)
        if (!g_array_index(table->rulings, BlRuling, i).is_point)
            return TRUE;
    return table->is_encoding_guessed;
}

const char *bl_table_name(const BlTable *table, int column)
{
    return column < (int)table->names->len ? table->names->pdata[column] : "";
}

gboolean bl_cell_is_missing(const char *cell, gboolean as_number)
{
    static const char *const anywhere[] = {
        "",     "?",      "NA",      "N/A",     "#N/A",  "#NV",    "NaN",   "<NA>",
        "null", "<null>", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"};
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
    g_array_append_vals(table->cells, &(Cell){start & G_MAXINT32, FALSE}, 1);
    for (; text < end; text++)
        g_string_append_c(table->text, g_ascii_iscntrl(*text) ? ' ' : *text);
    if (start > 0)
        g_string_append_c(table->text, '\0');
}

void bl_table_add_number(BlTable *table, const char *digits, gsize length)
{
    const gsize start = table->text->len;
    bl_table_add_cell(table, digits, length);
    if (table->text->len > start)
        g_array_index(table->cells, Cell, table->cells->len - 1).is_stored_number = TRUE;
}

gboolean bl_table_end_row(BlTable *table, int line, GError **error)
{
    const int width = open_cells(table);
    const BlRow row = {line, (int)table->cells->len - width, width};
    gboolean empty = TRUE;
    for (int i = 0; i < width && empty; i++)
        empty = g_array_index(table->cells, Cell, row.first_cell + i).start == 0;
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

void bl_table_pad_rows(BlTable *table, int width)
{
    g_array_set_size(table->cells, table->rows->len * width);
    /* From the end, as cells only move towards it. */
    for (int row = bl_table_height(table) - 1; row >= 0; row--) {
        for (int column = width - 1; column >= 0; column--)
            g_array_index(table->cells, Cell, row * width + column) = cell_at(table, row, column);
        BlRow *padded = &g_array_index(table->rows, BlRow, row);
        *padded = (BlRow){padded->line, row * width, width};
    }
}

void bl_table_repeat_above(BlTable *table, int row, int column)
{
    Cell *cells = &g_array_index(table->cells, Cell, column);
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

void bl_table_blame_formulas(const BlTable *table, GError **error)
{
    if (table->unsaved_formula_line == 0)
        return;
    g_clear_error(error);
    bl_fail_at_line(error, table->unsaved_formula_line,
                    _("a formula was saved without its value. Open the workbook in a spreadsheet, "
                      "and save it again"));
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
        count += bl_table_number(table, row, column, BL_MARK_UNKNOWN).valid;
    return count;
}

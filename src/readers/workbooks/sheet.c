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
    return (BlSheet){.csv = g_string_new(NULL),
                     .widths = g_array_new(FALSE, TRUE, sizeof(int)),
                     .merges = g_array_new(FALSE, FALSE, sizeof(Merge))};
}

void bl_sheet_clear(BlSheet *sheet)
{
    g_string_free(sheet->csv, TRUE);
    g_array_unref(sheet->widths);
    g_array_unref(sheet->merges);
}

static gboolean check_size(gsize size, GError **error)
{
    if (size > BL_MAX_UNPACKED_BYTES)
        g_set_error(error, BL_ERROR, BL_ERROR_DATA,
                    _("Unpacked, it is larger than the limit of %d MB"), BL_MAX_FILE_MEGABYTES);
    return size <= BL_MAX_UNPACKED_BYTES;
}

static void append_cell(GString *csv, const char *text)
{
    const char *quote = strpbrk(text, ",\"") ? "\"" : "";
    g_string_append(csv, quote);
    for (; *text; text++) {
        if (*text == '"')
            g_string_append_c(csv, '"');
        g_string_append_c(csv, g_ascii_iscntrl(*text) ? ' ' : *text); /* so that a row is a line */
    }
    g_string_append(csv, quote);
}

gboolean bl_sheet_put(BlSheet *sheet, gint64 row, gint64 column, const char *text, GError **error)
{
    const int line = (int)CLAMP(row, 0, BL_MAX_SHEET_ROWS) + 1;
    if (!*text)
        return TRUE;
    if (column >= BL_MAX_COLUMNS)
        return bl_fail_at_line(error, line, _("there are more columns than the limit of %d"),
                               BL_MAX_COLUMNS);
    if (row >= BL_MAX_SHEET_ROWS)
        return bl_fail_at_line(error, line,
                               _("there are more rows than the limit of %d points allows"),
                               BL_MAX_POINTS);
    while (sheet->widths->len < (guint)line) {
        g_array_set_size(sheet->widths, sheet->widths->len + 1);
        g_string_append_c(sheet->csv, '\n');
    }
    int *width = &g_array_index(sheet->widths, int, line - 1);
    if (sheet->widths->len > (guint)line || column < *width)
        return bl_fail_at_line(error, line, _("the cells are out of order"));
    for (int next = MAX(*width, 1); next <= column; next++)
        g_string_append_c(sheet->csv, ',');
    append_cell(sheet->csv, text);
    *width = (int)column + 1;
    sheet->width = MAX(sheet->width, *width);
    return check_size(sheet->csv->len, error);
}

char *bl_sheet_number(BlSheet *sheet, const char *stored)
{
    sheet->has_number_cells = TRUE;
    /* 1.101 could be taken for grouped thousands, but 1.1010 cannot. */
    return g_strconcat(stored, bl_number_read(stored, BL_MARK_UNKNOWN).ambiguous ? "0" : "", NULL);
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

BlTable *bl_sheet_to_table(const BlSheet *sheet, GError **error)
{
    g_autoptr(GString) csv = g_string_new(NULL);
    /* Each line was begun with a line end. */
    for (BlLines lines = {.next = sheet->csv->str + (sheet->csv->len > 0)};
         bl_lines_next(&lines);) {
        g_string_append_len(csv, lines.start, (gssize)lines.length);
        for (int width = g_array_index(sheet->widths, int, lines.number - 1);
             width > 0 && width < sheet->width; width++)
            g_string_append_c(csv, ',');
        g_string_append_c(csv, '\n');
        if (!check_size(csv->len, error))
            return NULL;
    }
    g_autoptr(BlTable) table = bl_csv_split(csv->str, error);
    if (!table)
        return NULL;
    table->has_number_cells = sheet->has_number_cells;
    for (guint i = 0; i < sheet->merges->len; i++)
        fill_merged(table, &g_array_index(sheet->merges, Merge, i));
    return bl_layout_find(table, NULL, FALSE, error) ? g_steal_pointer(&table) : NULL;
}

gboolean bl_xml_parse(GBytes *xml, const GMarkupParser *parser, gpointer data, GError **error)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(xml, &size);
    const gsize mark =
        size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0; /* which GMarkup refuses */
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(parser, G_MARKUP_TREAT_CDATA_AS_TEXT, data, NULL);
    g_autoptr(GError) failure = NULL;
    if (g_markup_parse_context_parse(context, size > 0 ? text + mark : "", (gssize)(size - mark),
                                     &failure) &&
        g_markup_parse_context_end_parse(context, &failure))
        return TRUE;
    if (failure->domain == BL_ERROR)
        g_propagate_error(error, g_steal_pointer(&failure));
    else
        g_set_error(error, BL_ERROR, BL_ERROR_DATA,
                    _("The workbook is damaged. Open it in a spreadsheet, and save it again"));
    return FALSE;
}

gboolean bl_xml_is(const char *name, const char *wanted)
{
    const char *colon = strchr(name, ':');
    return g_str_equal(colon ? colon + 1 : name, wanted);
}

const char *bl_xml_attribute(const char **names, const char **values, const char *wanted)
{
    for (int i = 0; names[i]; i++)
        if (bl_xml_is(names[i], wanted))
            return values[i];
    return "";
}

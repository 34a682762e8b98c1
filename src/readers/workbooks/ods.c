/* OpenDocument spreadsheets. */
#include "readers/workbooks/sheet.h"

#define MOST_SPACES 100

typedef struct {
    gint64 column, repeats;
    char *text;
} Cell;

typedef struct {
    BlWorkbook *workbook;
    char *name; /* of the sheet that is being read; NULL in one that is not wanted */
    BlSheet sheet;
    GError *failure;
    char *style;               /* the one that is being defined */
    GHashTable *hidden_styles; /* of sheets */
    gint64 row, row_repeats, column, cell_repeats;
    GArray *cells; /* Cell: the filled ones of the row */
    GString *text;
    gboolean has_value;          /* so its paragraphs only show that value, rounded */
    int paragraphs, annotations; /* how many of each are open */
} Reader;

static void clear_cell(gpointer cell)
{
    g_free(((Cell *)cell)->text);
}

static gint64 count_in(const char **names, const char **values, const char *attribute)
{
    const gint64 count = g_ascii_strtoll(bl_xml_attribute(names, values, attribute), NULL, 10);
    return CLAMP(count, 1, BL_MAX_SHEET_ROWS);
}

static gboolean is_cell(const char *element)
{
    return bl_xml_is(element, "table-cell") || bl_xml_is(element, "covered-table-cell");
}

static void start_sheet(Reader *reader, const char *name, const char *style)
{
    g_clear_pointer(&reader->name, g_free);
    if (reader->workbook->wants(reader->workbook->reader, name,
                                g_hash_table_contains(reader->hidden_styles, style)))
        reader->name = g_strdup(name);
    bl_sheet_clear(&reader->sheet);
    reader->sheet = bl_sheet_new();
    reader->row = 0;
    g_clear_error(&reader->failure);
}

/* NULL for a cell that has only its text. */
static char *value_of(Reader *reader, const char **names, const char **values)
{
    const char *truth = bl_xml_attribute(names, values, "boolean-value");
    const char *date = bl_xml_attribute(names, values, "date-value");
    const char *time = bl_xml_attribute(names, values, "time-value");
    const char *number = bl_xml_attribute(names, values, "value");
    if (*truth)
        return g_strdup(*truth == 't' ? "TRUE" : "FALSE");
    if (*date || *time) /* which may be shown as 12.05 */
        return g_strconcat(date, time, NULL);
    /* A formula that failed has the value 0 beside its message. */
    return !*number || g_strv_contains(values, "error") || g_strv_contains(values, "string")
               ? NULL
               : bl_sheet_number(&reader->sheet, number);
}

static void start_cell(Reader *reader, const char **names, const char **values)
{
    g_autofree char *value = value_of(reader, names, values);
    reader->cell_repeats = count_in(names, values, "number-columns-repeated");
    reader->has_value = value != NULL;
    g_string_assign(reader->text, value ? value : "");
    bl_sheet_merge(&reader->sheet, reader->row, reader->column,
                   reader->row + count_in(names, values, "number-rows-spanned") - 1);
}

static void start_element(G_GNUC_UNUSED GMarkupParseContext *context, const char *element,
                          const char **names, const char **values, gpointer data,
                          G_GNUC_UNUSED GError **error)
{
    Reader *reader = data;
    reader->annotations += bl_xml_is(element, "annotation");
    if (reader->annotations > 0)
        return;
    if (bl_xml_is(element, "table")) {
        start_sheet(reader, bl_xml_attribute(names, values, "name"),
                    bl_xml_attribute(names, values, "style-name"));
    } else if (bl_xml_is(element, "style")) {
        g_free(reader->style);
        reader->style = g_strdup(bl_xml_attribute(names, values, "name"));
    } else if (bl_xml_is(element, "table-properties")) {
        if (reader->style && g_str_equal(bl_xml_attribute(names, values, "display"), "false"))
            g_hash_table_add(reader->hidden_styles, g_steal_pointer(&reader->style));
    } else if (bl_xml_is(element, "table-row")) {
        reader->row_repeats = count_in(names, values, "number-rows-repeated");
        reader->column = 0;
        g_array_set_size(reader->cells, 0);
    } else if (is_cell(element)) {
        start_cell(reader, names, values);
    } else if (!reader->has_value && (bl_xml_is(element, "s") || bl_xml_is(element, "tab") ||
                                      bl_xml_is(element, "line-break") ||
                                      (bl_xml_is(element, "p") && reader->text->len > 0))) {
        g_string_append_printf(reader->text, "%*s",
                               (int)MIN(count_in(names, values, "c"), MOST_SPACES), "");
    }
    reader->paragraphs += bl_xml_is(element, "p");
}

static void add_text(G_GNUC_UNUSED GMarkupParseContext *context, const char *text, gsize length,
                     gpointer data, G_GNUC_UNUSED GError **error)
{
    const Reader *reader = data;
    if (reader->paragraphs > 0 && reader->annotations == 0 && !reader->has_value)
        g_string_append_len(reader->text, text, (gssize)length);
}

/* A sheet is padded with a million repeats of an empty row, which cost nothing here. */
static void end_row(Reader *reader)
{
    for (gint64 repeat = 0;
         repeat < reader->row_repeats && reader->cells->len > 0 && !reader->failure; repeat++)
        for (guint i = 0; i < reader->cells->len; i++) {
            const Cell *cell = &g_array_index(reader->cells, Cell, i);
            for (gint64 j = 0; j < cell->repeats && !reader->failure; j++)
                bl_sheet_put(&reader->sheet, reader->row + repeat, cell->column + j, cell->text,
                             &reader->failure);
        }
    reader->row += reader->row_repeats;
}

static void end_element(G_GNUC_UNUSED GMarkupParseContext *context, const char *element,
                        gpointer data, G_GNUC_UNUSED GError **error)
{
    Reader *reader = data;
    if (reader->annotations > 0) {
        reader->annotations -= bl_xml_is(element, "annotation");
    } else if (bl_xml_is(element, "p")) {
        reader->paragraphs--;
    } else if (is_cell(element)) {
        if (reader->name && reader->text->len > 0)
            g_array_append_vals(
                reader->cells,
                &(Cell){reader->column, reader->cell_repeats, g_strdup(reader->text->str)}, 1);
        reader->column += reader->cell_repeats;
    } else if (bl_xml_is(element, "table-row")) {
        end_row(reader);
    } else if (bl_xml_is(element, "table") && reader->name) {
        reader->workbook->take(reader->workbook->reader, reader->name, &reader->sheet,
                               reader->failure);
        g_clear_pointer(&reader->name, g_free);
    }
}

gboolean bl_ods_read(BlWorkbook *workbook, GBytes *content_xml, GError **error)
{
    static const GMarkupParser parser = {
        .start_element = start_element, .end_element = end_element, .text = add_text};
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(Cell));
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GHashTable) hidden_styles =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_array_set_clear_func(cells, clear_cell);
    Reader reader = {.workbook = workbook,
                     .sheet = bl_sheet_new(),
                     .hidden_styles = hidden_styles,
                     .cells = cells,
                     .text = text};
    const gboolean is_read = bl_xml_parse(content_xml, &parser, &reader, error);
    bl_sheet_clear(&reader.sheet);
    g_free(reader.name);
    g_free(reader.style);
    g_clear_error(&reader.failure);
    return is_read;
}

/* Spreadsheets after OpenDocument 1.3, part 3. */
#include "core/error.h"
#include "io/unpack.h"
#include "readers/workbooks/sheet.h"
#include "readers/workbooks/xml.h"

#include <glib/gi18n.h>

#define MOST_SPACES 100
#define OASIS(name) "urn:oasis:names:tc:opendocument:xmlns:" name ":1.0"

static const BlXmlNamespace office = {OASIS("office"), NULL};
static const BlXmlNamespace table = {OASIS("table"), NULL};
static const BlXmlNamespace text = {OASIS("text"), NULL};
static const BlXmlNamespace style = {OASIS("style"), NULL};
static const BlXmlNamespace manifest = {OASIS("manifest"), NULL};
static const BlXmlNamespace libre_office = {
    "urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0", NULL};

typedef struct {
    gint64 column, repeats;
    BlStored stored;
    char *text; /* NULL while its paragraphs are to give it */
} Cell;

typedef struct {
    BlWorkbook *workbook;
    char *name; /* of the sheet that is being read; NULL in one that is not wanted */
    BlSheet sheet;
    char *style;               /* the one that is being defined */
    GHashTable *hidden_styles; /* of sheets */
    gint64 row, row_repeats;
    GArray *cells; /* Cell: the filled ones of the row */
    Cell cell;     /* the one that is being read */
    GString *paragraphs;
} Reader;

static void clear_cell(gpointer cell)
{
    g_free(((Cell *)cell)->text);
}

static gint64 count_in(BlXmlAttributes attributes, const BlXmlNamespace *space, const char *name)
{
    const gint64 count = g_ascii_strtoll(bl_xml_get(attributes, space, name), NULL, 10);
    return CLAMP(count, 1, BL_MAX_SHEET_ROWS);
}

static void start_style(gpointer data, BlXmlAttributes attributes)
{
    Reader *reader = data;
    g_free(reader->style);
    reader->style = g_strdup(bl_xml_get(attributes, &style, "name"));
}

static void start_sheet_style(gpointer data, BlXmlAttributes attributes)
{
    const Reader *reader = data;
    if (g_str_equal(bl_xml_get(attributes, &table, "display"), "false"))
        g_hash_table_add(reader->hidden_styles, g_strdup(reader->style));
}

static void start_sheet(gpointer data, BlXmlAttributes attributes)
{
    Reader *reader = data;
    const char *name = bl_xml_get(attributes, &table, "name");
    const gboolean is_hidden =
        g_hash_table_contains(reader->hidden_styles, bl_xml_get(attributes, &table, "style-name"));
    if (reader->workbook->wants(reader->workbook->reader, name, is_hidden))
        reader->name = g_strdup(name);
    bl_sheet_clear(&reader->sheet);
    reader->sheet = bl_sheet_new();
    reader->row = 0;
}

static void end_sheet(gpointer data)
{
    Reader *reader = data;
    if (reader->name)
        reader->workbook->take(reader->workbook->reader, reader->name, &reader->sheet);
    g_clear_pointer(&reader->name, g_free);
}

static void start_row(gpointer data, BlXmlAttributes attributes)
{
    Reader *reader = data;
    reader->row_repeats = count_in(attributes, &table, "number-rows-repeated");
    reader->cell.column = 0;
    g_array_set_size(reader->cells, 0);
}

/* A sheet is padded with a million repeats of an empty row, which cost nothing here. */
static void end_row(gpointer data)
{
    Reader *reader = data;
    BlSheet *sheet = &reader->sheet;
    for (gint64 repeat = 0;
         repeat < reader->row_repeats && reader->cells->len > 0 && !sheet->failure; repeat++)
        for (guint i = 0; i < reader->cells->len; i++) {
            const Cell *cell = &g_array_index(reader->cells, Cell, i);
            for (gint64 j = 0; j < cell->repeats && !sheet->failure; j++)
                bl_sheet_put(sheet, reader->row + repeat, cell->column + j, cell->stored,
                             cell->text);
        }
    reader->row += reader->row_repeats;
}

/* The paragraphs only show a value, rounded and in the author's language. */
static void read_value(Cell *cell, BlXmlAttributes attributes)
{
    const char *type = bl_xml_get(attributes, &office, "value-type");
    const char *value = NULL;
    cell->stored = BL_STORED_TEXT;
    if (g_str_equal(type, "error") ||
        g_str_equal(bl_xml_get(attributes, &libre_office, "value-type"), "error")) {
        cell->stored = BL_STORED_ERROR;
    } else if (g_strv_contains((const char *[]){"float", "percentage", "currency", NULL}, type)) {
        value = bl_xml_find(attributes, &office, "value");
        cell->stored = value ? BL_STORED_NUMBER : BL_STORED_TEXT;
    } else if (g_str_equal(type, "boolean")) {
        value = bl_xml_is_true(bl_xml_get(attributes, &office, "boolean-value")) ? "TRUE" : "FALSE";
    } else if (*type) {
        g_autofree char *name = g_strconcat(type, "-value", NULL); /* a date, a time or a string */
        value = bl_xml_find(attributes, &office, name);
    }
    cell->text = g_strdup(value);
}

static void start_cell(gpointer data, BlXmlAttributes attributes)
{
    Reader *reader = data;
    Cell *cell = &reader->cell;
    cell->repeats = count_in(attributes, &table, "number-columns-repeated");
    read_value(cell, attributes);
    if (cell->stored == BL_STORED_TEXT && !cell->text && bl_xml_find(attributes, &table, "formula"))
        cell->stored = BL_STORED_NOTHING; /* unless a paragraph follows */
    g_string_truncate(reader->paragraphs, 0);
    bl_sheet_merge(&reader->sheet, reader->row, cell->column,
                   reader->row + count_in(attributes, &table, "number-rows-spanned") - 1);
}

static void end_cell(gpointer data)
{
    Reader *reader = data;
    Cell *cell = &reader->cell;
    if (!cell->text)
        cell->text = g_strdup(reader->paragraphs->str);
    if (reader->name && (cell->stored != BL_STORED_TEXT || *g_strstrip(cell->text)))
        g_array_append_vals(reader->cells, cell, 1);
    else
        g_free(cell->text);
    *cell = (Cell){.column = cell->column + cell->repeats};
}

static void add_spaces(gpointer data, BlXmlAttributes attributes)
{
    const Reader *reader = data;
    g_string_append_printf(reader->paragraphs, "%*s",
                           (int)MIN(count_in(attributes, &text, "c"), MOST_SPACES), "");
}

static void start_paragraph(gpointer data, BlXmlAttributes attributes)
{
    Reader *reader = data;
    if (reader->cell.stored == BL_STORED_NOTHING)
        reader->cell.stored = BL_STORED_TEXT;
    add_spaces(reader, attributes);
}

enum {
    DOCUMENT = BL_XML_ROOT + 1,
    STYLES,
    STYLE,
    BODY,
    SPREADSHEET,
    SHEET,
    ROW,
    CELL,
    PARAGRAPH,
    MANIFEST,
    FILE_ENTRY,
    LEAF,
};

static const BlXmlRule content_rules[] = {
    {ROW, &table, "table-cell", CELL, .start = start_cell, .end = end_cell},
    {ROW, &table, "covered-table-cell", CELL, .start = start_cell, .end = end_cell},
    {CELL, &text, "p", PARAGRAPH, .has_text = TRUE, .start = start_paragraph},
    {CELL, &text, "h", PARAGRAPH, .has_text = TRUE, .start = start_paragraph},
    {PARAGRAPH, &text, "s", LEAF, .start = add_spaces},
    {PARAGRAPH, &text, "tab", LEAF, .start = add_spaces},
    {PARAGRAPH, &text, "line-break", LEAF, .start = add_spaces},
    {PARAGRAPH, &text, "note", .inside = LEAF},
    {PARAGRAPH, &text, "ruby-text", .inside = LEAF},
    {PARAGRAPH, &text, NULL, PARAGRAPH, .has_text = TRUE},
    {SHEET, &table, "table-row", ROW, .start = start_row, .end = end_row},
    {SHEET, &table, "table-rows", .inside = SHEET},
    {SHEET, &table, "table-row-group", .inside = SHEET},
    {SHEET, &table, "table-header-rows", .inside = SHEET},
    {SPREADSHEET, &table, "table", SHEET, .start = start_sheet, .end = end_sheet},
    {BODY, &office, "spreadsheet", .inside = SPREADSHEET},
    {STYLE, &style, "table-properties", LEAF, .start = start_sheet_style},
    {STYLES, &style, "style", STYLE, .start = start_style},
    {DOCUMENT, &office, "automatic-styles", .inside = STYLES},
    {DOCUMENT, &office, "body", .inside = BODY},
    {BL_XML_ROOT, &office, "document-content", .inside = DOCUMENT},
};

static void note_encryption(gpointer is_encrypted, G_GNUC_UNUSED BlXmlAttributes attributes)
{
    *(gboolean *)is_encrypted = TRUE;
}

static gboolean has_password(BlWorkbook *workbook)
{
    static const BlXmlRule rules[] = {
        {BL_XML_ROOT, &manifest, "manifest", .inside = MANIFEST},
        {MANIFEST, &manifest, "file-entry", .inside = FILE_ENTRY},
        {FILE_ENTRY, &manifest, "encryption-data", LEAF, .start = note_encryption},
    };
    gboolean is_encrypted = FALSE;
    g_autoptr(GBytes) xml =
        bl_unzip_member(workbook->zip, "META-INF/manifest.xml", &workbook->room, NULL);
    if (xml)
        bl_xml_walk(xml, &(BlXmlWalk){rules, G_N_ELEMENTS(rules), &is_encrypted, NULL}, NULL);
    return is_encrypted;
}

gboolean bl_ods_read(BlWorkbook *workbook, GError **error)
{
    if (has_password(workbook))
        return bl_data_error(
            error, _("This workbook has a password. Save a copy without one, or save it as CSV"));
    g_autoptr(GBytes) content =
        bl_unzip_member(workbook->zip, "content.xml", &workbook->room, error);
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(Cell));
    g_autoptr(GString) paragraphs = g_string_new(NULL);
    g_autoptr(GHashTable) hidden_styles =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_array_set_clear_func(cells, clear_cell);
    Reader reader = {.workbook = workbook,
                     .sheet = bl_sheet_new(),
                     .hidden_styles = hidden_styles,
                     .cells = cells,
                     .paragraphs = paragraphs};
    const BlXmlWalk walk = {content_rules, G_N_ELEMENTS(content_rules), &reader, paragraphs};
    const gboolean is_read = content && bl_xml_walk(content, &walk, error);
    bl_sheet_clear(&reader.sheet);
    clear_cell(&reader.cell);
    g_free(reader.name);
    g_free(reader.style);
    return is_read;
}

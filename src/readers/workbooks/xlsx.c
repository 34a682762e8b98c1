/* Workbooks after ECMA-376, part 1, both transitional and strict. */
#include "core/error.h"
#include "io/unpack.h"
#include "readers/workbooks/relationships.h"
#include "readers/workbooks/xlsx-values.h"
#include "readers/workbooks/xml.h"

#include <glib/gi18n.h>

static const BlXmlNamespace cells = {"http://schemas.openxmlformats.org/spreadsheetml/2006/main",
                                     "http://purl.oclc.org/ooxml/spreadsheetml/main"};
static const BlXmlNamespace links = {
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
    "http://purl.oclc.org/ooxml/officeDocument/relationships"};

typedef struct {
    char *name, *id;
    gboolean is_hidden;
} Listed;

static void clear_listed(gpointer data)
{
    const Listed *listed = data;
    g_free(listed->name);
    g_free(listed->id);
}

typedef struct {
    GArray *sheets; /* Listed */
    gboolean counts_from_1904;
    gboolean awaits_calculation; /* a program wrote it, and could not work out its formulas */
    GPtrArray *strings;
    GHashTable *own_formats; /* the workbook's own codes, by their ids */
    GByteArray *is_date;     /* by a cell's style */

    /* The cell or the shared string that is being read: */
    BlSheet *sheet;
    gint64 row, column;
    GString *type, *text;
    guint64 style;
    gboolean has_formula;
} Reader;

static void list_sheet(gpointer data, BlXmlAttributes attributes)
{
    const Reader *reader = data;
    const char *state = bl_xml_get(attributes, NULL, "state");
    const Listed listed = {bl_xlsx_unescape(bl_xml_get(attributes, NULL, "name")),
                           g_strdup(bl_xml_get(attributes, &links, "id")),
                           *state && !g_str_equal(state, "visible")};
    g_array_append_val(reader->sheets, listed);
}

static void read_epoch(gpointer reader, BlXmlAttributes attributes)
{
    ((Reader *)reader)->counts_from_1904 = bl_xml_is_true(bl_xml_get(attributes, NULL, "date1904"));
}

static void read_calculation(gpointer reader, BlXmlAttributes attributes)
{
    ((Reader *)reader)->awaits_calculation =
        bl_xml_is_true(bl_xml_get(attributes, NULL, "fullCalcOnLoad"));
}

static void add_format(gpointer data, BlXmlAttributes attributes)
{
    const Reader *reader = data;
    g_hash_table_insert(reader->own_formats, g_strdup(bl_xml_get(attributes, NULL, "numFmtId")),
                        g_strdup(bl_xml_get(attributes, NULL, "formatCode")));
}

static void add_style(gpointer data, BlXmlAttributes attributes)
{
    const Reader *reader = data;
    const char *id = bl_xml_get(attributes, NULL, "numFmtId");
    const guint8 is_date =
        bl_xlsx_format_is_date(id, g_hash_table_lookup(reader->own_formats, id)) != 0;
    g_byte_array_append(reader->is_date, &is_date, 1);
}

static void add_string(gpointer data)
{
    const Reader *reader = data;
    g_ptr_array_add(reader->strings, bl_xlsx_unescape(reader->text->str));
    g_string_truncate(reader->text, 0);
}

/* Rows and cells may leave out their place, and then follow the last. */
static void start_row(gpointer data, BlXmlAttributes attributes)
{
    Reader *reader = data;
    const gint64 stated = bl_xlsx_row_of(bl_xml_get(attributes, NULL, "r"));
    reader->row = MIN(stated >= 0 ? stated : reader->row + 1, BL_MAX_SHEET_ROWS);
    reader->column = -1;
}

static void start_cell(gpointer data, BlXmlAttributes attributes)
{
    Reader *reader = data;
    const gint64 stated = bl_xlsx_column_of(bl_xml_get(attributes, NULL, "r"));
    const char *type = bl_xml_find(attributes, NULL, "t");
    reader->column = stated >= 0 ? stated : reader->column + 1;
    reader->style = g_ascii_strtoull(bl_xml_get(attributes, NULL, "s"), NULL, 10);
    reader->has_formula = FALSE;
    g_string_assign(reader->type, type ? type : "n");
    g_string_truncate(reader->text, 0);
}

static void note_formula(gpointer reader, G_GNUC_UNUSED BlXmlAttributes attributes)
{
    ((Reader *)reader)->has_formula = TRUE;
}

static void put(const Reader *reader, BlStored stored, const char *text)
{
    bl_sheet_put(reader->sheet, reader->row, reader->column, stored, text);
}

static void put_number(const Reader *reader, const char *value)
{
    /* Such programs leave the value out, or write 0 in its place. */
    if (reader->has_formula &&
        (!*value || (reader->awaits_calculation && g_str_equal(value, "0")))) {
        put(reader, BL_STORED_NOTHING, "");
    } else if (*value && reader->style < reader->is_date->len &&
               reader->is_date->data[reader->style]) {
        g_autofree char *date = bl_xlsx_date_text(value, reader->counts_from_1904);
        put(reader, date ? BL_STORED_TEXT : BL_STORED_ERROR, date ? date : "");
    } else {
        put(reader, BL_STORED_NUMBER, value);
    }
}

static void put_shared_string(const Reader *reader, const char *value)
{
    const guint64 index = g_ascii_strtoull(value, NULL, 10);
    if (index < reader->strings->len)
        put(reader, BL_STORED_TEXT, reader->strings->pdata[index]);
    else if (!reader->sheet->failure)
        bl_workbook_is_damaged(&reader->sheet->failure);
}

static void end_cell(gpointer data)
{
    const Reader *reader = data;
    const char *type = reader->type->str;
    const char *value = g_strstrip(reader->text->str);
    if (g_str_equal(type, "n")) {
        put_number(reader, value);
    } else if (g_str_equal(type, "e")) {
        put(reader, BL_STORED_ERROR, "");
    } else if (*value && g_str_equal(type, "s")) {
        put_shared_string(reader, value);
    } else if (*value && g_str_equal(type, "b")) {
        put(reader, BL_STORED_TEXT, bl_xml_is_true(value) ? "TRUE" : "FALSE");
    } else {
        g_autofree char *text = bl_xlsx_unescape(value);
        put(reader, BL_STORED_TEXT, text);
    }
}

static void add_merge(gpointer reader, BlXmlAttributes attributes)
{
    const char *range = bl_xml_get(attributes, NULL, "ref");
    bl_sheet_merge(((Reader *)reader)->sheet, bl_xlsx_row_of(range), bl_xlsx_column_of(range),
                   bl_xlsx_row_of(range + strcspn(range, ":")));
}

enum {
    WORKBOOK = BL_XML_ROOT + 1,
    SHEETS,
    STYLES,
    FORMATS,
    CELL_STYLES,
    STRINGS,
    STRING,
    SHEET,
    MERGES,
    ROWS,
    ROW,
    CELL,
    LEAF,
};

static const BlXmlRule workbook_rules[] = {
    {BL_XML_ROOT, &cells, "workbook", .inside = WORKBOOK},
    {WORKBOOK, &cells, "workbookPr", LEAF, .start = read_epoch},
    {WORKBOOK, &cells, "calcPr", LEAF, .start = read_calculation},
    {WORKBOOK, &cells, "sheets", .inside = SHEETS},
    {SHEETS, &cells, "sheet", LEAF, .start = list_sheet},
};

static const BlXmlRule style_rules[] = {
    {BL_XML_ROOT, &cells, "styleSheet", .inside = STYLES},
    {STYLES, &cells, "numFmts", .inside = FORMATS},
    {FORMATS, &cells, "numFmt", LEAF, .start = add_format},
    {STYLES, &cells, "cellXfs", .inside = CELL_STYLES},
    {CELL_STYLES, &cells, "xf", LEAF, .start = add_style},
};

static const BlXmlRule string_rules[] = {
    {BL_XML_ROOT, &cells, "sst", .inside = STRINGS},
    {STRINGS, &cells, "si", STRING, .end = add_string},
    {STRING, &cells, "r", .inside = STRING},
    {STRING, &cells, "t", LEAF, .has_text = TRUE},
};

static const BlXmlRule sheet_rules[] = {
    {ROW, &cells, "c", CELL, .start = start_cell, .end = end_cell},
    {CELL, &cells, "v", LEAF, .has_text = TRUE},
    {CELL, &cells, "f", LEAF, .start = note_formula},
    {CELL, &cells, "is", .inside = STRING},
    {STRING, &cells, "r", .inside = STRING},
    {STRING, &cells, "t", LEAF, .has_text = TRUE},
    {ROWS, &cells, "row", ROW, .start = start_row},
    {MERGES, &cells, "mergeCell", LEAF, .start = add_merge},
    {SHEET, &cells, "sheetData", .inside = ROWS},
    {SHEET, &cells, "mergeCells", .inside = MERGES},
    {BL_XML_ROOT, &cells, "worksheet", .inside = SHEET},
};

#define WALK(rules, reader) (&(BlXmlWalk){rules, G_N_ELEMENTS(rules), reader, (reader)->text})

/* Without a relationship there is no such part, and nothing to read. */
static gboolean read_part(BlWorkbook *workbook, const BlRelationship *part, const BlXmlWalk *walk,
                          GError **error)
{
    g_autoptr(GBytes) xml =
        part ? bl_unzip_member(workbook->zip, part->path, &workbook->room, error) : NULL;
    return !part || (xml && bl_xml_walk(xml, walk, error));
}

static void read_sheet(BlWorkbook *workbook, Reader *reader, const Listed *listed,
                       const BlRelationship *part)
{
    if ((part && !g_str_equal(part->type, "worksheet")) ||
        !workbook->wants(workbook->reader, listed->name, listed->is_hidden))
        return;
    g_auto(BlSheet) sheet = bl_sheet_new();
    g_autoptr(GError) failure = NULL;
    reader->sheet = &sheet;
    reader->row = -1;
    if (part)
        read_part(workbook, part, WALK(sheet_rules, reader), &failure);
    else
        bl_workbook_is_damaged(&failure);
    if (!sheet.failure)
        sheet.failure = g_steal_pointer(&failure);
    reader->sheet = NULL;
    workbook->take(workbook->reader, listed->name, &sheet);
}

static gboolean read_workbook(BlWorkbook *workbook, const BlRelationship *main_part, Reader *reader,
                              GError **error)
{
    if (!read_part(workbook, main_part, WALK(workbook_rules, reader), error))
        return FALSE;
    if (reader->sheets->len == 0) /* as in a text or a slide show */
        return TRUE;
    g_autoptr(GArray) parts = bl_relationships_read(workbook, main_part->path, error);
    if (!parts ||
        !read_part(workbook, bl_relationship_of_type(parts, "styles"), WALK(style_rules, reader),
                   error) ||
        !read_part(workbook, bl_relationship_of_type(parts, "sharedStrings"),
                   WALK(string_rules, reader), error))
        return FALSE;
    for (guint i = 0; i < reader->sheets->len; i++) {
        const Listed *listed = &g_array_index(reader->sheets, Listed, i);
        read_sheet(workbook, reader, listed, bl_relationship_with_id(parts, listed->id));
    }
    return TRUE;
}

gboolean bl_xlsx_read(BlWorkbook *workbook, GError **error)
{
    g_autoptr(GArray) package = bl_relationships_read(workbook, "", error);
    if (!package)
        return FALSE;
    const BlRelationship *main_part = bl_relationship_of_type(package, "officeDocument");
    if (main_part && g_str_has_suffix(main_part->path, ".bin"))
        return bl_data_error(error, _("This is a binary workbook. Save it as .xlsx, or as CSV"));

    g_autoptr(GArray) sheets = g_array_new(FALSE, FALSE, sizeof(Listed));
    g_array_set_clear_func(sheets, clear_listed);
    g_autoptr(GPtrArray) strings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) own_formats =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GByteArray) is_date = g_byte_array_new();
    g_autoptr(GString) type = g_string_new(NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    Reader reader = {.sheets = sheets,
                     .strings = strings,
                     .own_formats = own_formats,
                     .is_date = is_date,
                     .type = type,
                     .text = text};
    return !main_part || read_workbook(workbook, main_part, &reader, error);
}

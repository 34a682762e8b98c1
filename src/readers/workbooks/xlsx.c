/* Office Open XML workbooks, after ECMA-376. */
#include "io/unpack.h"
#include "readers/workbooks/sheet.h"

#include <math.h>

#define DAYS_FROM_1900_TO_1904 1462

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
    GArray *sheets;    /* Listed */
    GHashTable *paths; /* in the archive, by a relationship's id or by the end of its type */
    gboolean counts_from_1904;
    GPtrArray *strings;
    GHashTable *own_formats; /* the workbook's own codes, by their ids */
    GByteArray *is_date;     /* by a cell's style */
    gboolean in_cell_styles;

    /* The cell or the shared string that is being read: */
    BlSheet *sheet;
    gint64 row, column;
    GString *type, *text;
    gint64 style;
    gboolean in_text, in_phonetics;
} Reader;

static void start_in_workbook(G_GNUC_UNUSED GMarkupParseContext *context, const char *element,
                              const char **names, const char **values, gpointer data,
                              G_GNUC_UNUSED GError **error)
{
    Reader *reader = data;
    const char *old_dates = bl_xml_attribute(names, values, "date1904");
    reader->counts_from_1904 |= *old_dates == '1' || *old_dates == 't';
    if (bl_xml_is(element, "sheet")) {
        const char *state = bl_xml_attribute(names, values, "state");
        const Listed listed = {g_strdup(bl_xml_attribute(names, values, "name")),
                               g_strdup(bl_xml_attribute(names, values, "id")),
                               *state && !g_str_equal(state, "visible")};
        g_array_append_val(reader->sheets, listed);
    }
}

static void start_in_relationships(G_GNUC_UNUSED GMarkupParseContext *context, const char *element,
                                   const char **names, const char **values, gpointer data,
                                   G_GNUC_UNUSED GError **error)
{
    const Reader *reader = data;
    const char *target = bl_xml_attribute(names, values, "Target");
    const char *type = strrchr(bl_xml_attribute(names, values, "Type"), '/');
    if (!bl_xml_is(element, "Relationship") || !type)
        return;
    char *path = *target == '/' ? g_strdup(target + 1) : g_strconcat("xl/", target, NULL);
    g_hash_table_insert(reader->paths, g_strdup(type), g_strdup(path));
    g_hash_table_insert(reader->paths, g_strdup(bl_xml_attribute(names, values, "Id")), path);
}

/* Whether it has a part of a date or a time outside its quoted and bracketed parts. */
static gboolean is_date_format(const char *code)
{
    for (char closing = 0; *code; code++) {
        if (closing)
            closing = (char)(*code == closing ? 0 : closing);
        else if (*code == '"' || *code == '[')
            closing = *code == '[' ? ']' : '"';
        else if (strchr("\\_*", *code) && code[1])
            code++;
        else if (strchr("dmyhsDMYHS", *code))
            return TRUE;
    }
    return FALSE;
}

/* Those from 27 on are East Asian and Thai, apart from 45 to 47. */
static gboolean is_built_in_date(gint64 id)
{
    return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) ||
           (id >= 50 && id <= 58) || (id >= 71 && id <= 81);
}

static void start_in_styles(G_GNUC_UNUSED GMarkupParseContext *context, const char *element,
                            const char **names, const char **values, gpointer data,
                            G_GNUC_UNUSED GError **error)
{
    Reader *reader = data;
    const char *format = bl_xml_attribute(names, values, "numFmtId");
    if (bl_xml_is(element, "numFmt"))
        g_hash_table_insert(reader->own_formats, g_strdup(format),
                            g_strdup(bl_xml_attribute(names, values, "formatCode")));
    if (bl_xml_is(element, "cellXfs") || bl_xml_is(element, "cellStyleXfs"))
        reader->in_cell_styles = bl_xml_is(element, "cellXfs");
    const char *code = g_hash_table_lookup(reader->own_formats, format);
    const guint8 is_date =
        code ? is_date_format(code) != 0 : is_built_in_date(g_ascii_strtoll(format, NULL, 10)) != 0;
    if (reader->in_cell_styles && bl_xml_is(element, "xf"))
        g_byte_array_append(reader->is_date, &is_date, 1);
}

/* "C7" is in column 2. −1 without letters. */
static gint64 column_of(const char *reference)
{
    gint64 column = 0;
    for (; g_ascii_isalpha(*reference) && column <= BL_MAX_COLUMNS; reference++)
        column = 26 * column + g_ascii_toupper(*reference) - 'A' + 1;
    return column - 1;
}

static gint64 row_of(const char *reference)
{
    return MAX(g_ascii_strtoll(reference + strcspn(reference, G_CSET_DIGITS), NULL, 10), 0) - 1;
}

/* Rows and cells may leave out their place, and then follow the last. */
static void start_in_cells(G_GNUC_UNUSED GMarkupParseContext *context, const char *element,
                           const char **names, const char **values, gpointer data,
                           G_GNUC_UNUSED GError **error)
{
    Reader *reader = data;
    const char *reference = bl_xml_attribute(names, values, "r");
    if (bl_xml_is(element, "row")) {
        const gint64 number = *reference ? g_ascii_strtoll(reference, NULL, 10) : reader->row + 2;
        reader->row = CLAMP(number, 1, BL_MAX_SHEET_ROWS + 1) - 1;
        reader->column = -1;
    } else if (bl_xml_is(element, "c") || bl_xml_is(element, "si")) {
        reader->column = column_of(reference) >= 0 ? column_of(reference) : reader->column + 1;
        reader->style = g_ascii_strtoll(bl_xml_attribute(names, values, "s"), NULL, 10);
        g_string_assign(reader->type, bl_xml_attribute(names, values, "t"));
        g_string_truncate(reader->text, 0);
    } else if (bl_xml_is(element, "mergeCell") && reader->sheet) {
        const char *range = bl_xml_attribute(names, values, "ref");
        bl_sheet_merge(reader->sheet, row_of(range), column_of(range),
                       row_of(range + strcspn(range, ":")));
    }
    reader->in_phonetics |= bl_xml_is(element, "rPh");
    reader->in_text = !reader->in_phonetics && (bl_xml_is(element, "v") || bl_xml_is(element, "t"));
}

static void add_text(G_GNUC_UNUSED GMarkupParseContext *context, const char *text, gsize length,
                     gpointer data, G_GNUC_UNUSED GError **error)
{
    const Reader *reader = data;
    if (reader->in_text)
        g_string_append_len(reader->text, text, (gssize)length);
}

/* A date is stored as a number of days, which must not pass for a measurement. */
static char *date_text(const Reader *reader)
{
    const double days = g_ascii_strtod(reader->text->str, NULL) +
                        (reader->counts_from_1904 ? DAYS_FROM_1900_TO_1904 : 0);
    g_autoptr(GDateTime) origin = g_date_time_new_utc(1899, 12, 30, 0, 0, 0);
    g_autoptr(GDateTime) date =
        days >= 0 && days < 2e6 ? g_date_time_add_seconds(origin, round(days * 86400)) : NULL;
    return date ? g_date_time_format(date, days == floor(days) ? "%F" : "%F %T") : g_strdup("#N/A");
}

static char *cell_text(const Reader *reader)
{
    const char *type = reader->type->str;
    const guint64 index = g_ascii_strtoull(reader->text->str, NULL, 10);
    if (reader->text->len == 0)
        return g_strdup("");
    if (g_str_equal(type, "s"))
        return g_strdup(index < reader->strings->len ? reader->strings->pdata[index] : "");
    if (g_str_equal(type, "b"))
        return g_strdup(index ? "TRUE" : "FALSE");
    if (*type && !g_str_equal(type, "n"))
        return g_strdup(reader->text->str);
    const gboolean is_date = reader->style >= 0 && reader->style < reader->is_date->len &&
                             reader->is_date->data[reader->style];
    return is_date ? date_text(reader) : bl_sheet_number(reader->sheet, reader->text->str);
}

static void end_in_cells(G_GNUC_UNUSED GMarkupParseContext *context, const char *element,
                         gpointer data, GError **error)
{
    Reader *reader = data;
    reader->in_text = FALSE;
    reader->in_phonetics &= !bl_xml_is(element, "rPh");
    if (bl_xml_is(element, "si"))
        g_ptr_array_add(reader->strings, g_strdup(reader->text->str));
    g_autofree char *text = reader->sheet && bl_xml_is(element, "c") ? cell_text(reader) : NULL;
    if (text)
        bl_sheet_put(reader->sheet, reader->row, reader->column, text, error);
}

static const GMarkupParser cells_parser = {
    .start_element = start_in_cells, .end_element = end_in_cells, .text = add_text};

/* A part that is absent counts as empty. */
static gboolean parse_part(BlWorkbook *workbook, const char *path, const GMarkupParser *parser,
                           Reader *reader, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(GBytes) xml =
        path ? bl_unzip_member(workbook->zip, path, &workbook->room, &failure) : NULL;
    if (!failure)
        return !xml || bl_xml_parse(xml, parser, reader, error);
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}

static void read_sheet(BlWorkbook *workbook, Reader *reader, const Listed *listed)
{
    g_auto(BlSheet) sheet = bl_sheet_new();
    g_autoptr(GError) failure = NULL;
    reader->sheet = &sheet;
    reader->row = -1;
    parse_part(workbook, g_hash_table_lookup(reader->paths, listed->id), &cells_parser, reader,
               &failure);
    reader->sheet = NULL;
    workbook->take(workbook->reader, listed->name, &sheet, failure);
}

gboolean bl_xlsx_read(BlWorkbook *workbook, GBytes *workbook_xml, GError **error)
{
    g_autoptr(GArray) sheets = g_array_new(FALSE, FALSE, sizeof(Listed));
    g_array_set_clear_func(sheets, clear_listed);
    g_autoptr(GPtrArray) strings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) own_formats =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GByteArray) is_date = g_byte_array_new();
    g_autoptr(GString) type = g_string_new(NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    Reader reader = {.sheets = sheets,
                     .paths = paths,
                     .strings = strings,
                     .own_formats = own_formats,
                     .is_date = is_date,
                     .type = type,
                     .text = text};
    if (!bl_xml_parse(workbook_xml, &(GMarkupParser){.start_element = start_in_workbook}, &reader,
                      error) ||
        !parse_part(workbook, "xl/_rels/workbook.xml.rels",
                    &(GMarkupParser){.start_element = start_in_relationships}, &reader, error) ||
        !parse_part(workbook, g_hash_table_lookup(paths, "/styles"),
                    &(GMarkupParser){.start_element = start_in_styles}, &reader, error) ||
        !parse_part(workbook, g_hash_table_lookup(paths, "/sharedStrings"), &cells_parser, &reader,
                    error))
        return FALSE;
    for (guint i = 0; i < sheets->len; i++) {
        const Listed *listed = &g_array_index(sheets, Listed, i);
        if (workbook->wants(workbook->reader, listed->name, listed->is_hidden))
            read_sheet(workbook, &reader, listed);
    }
    return TRUE;
}

#include "readers/workbooks/workbook.h"

#include "core/error.h"
#include "core/text.h"
#include "io/unpack.h"
#include "readers/workbooks/sheet.h"

#include <glib/gi18n.h>

#define MOST_SHEETS 100 /* that are looked through for a table */
#define MOST_LISTED 20

typedef struct {
    BlSheetChoice choice;
    GPtrArray *names, *tables;
    gsize room;      /* for the sheets' cells, which repeats can make larger than their XML */
    GError *failure; /* of the fullest sheet that gave no table */
    gsize failed_size;
} Reading;

static gboolean is_chosen(const Reading *reading, const char *name)
{
    g_autofree char *wanted = g_utf8_casefold(reading->choice.name ? reading->choice.name : "", -1);
    g_autofree char *own = g_utf8_casefold(name, -1);
    return reading->choice.name && g_str_equal(wanted, own);
}

static gboolean could_hold_points(const BlTable *table)
{
    return table->width >= 3;
}

static gboolean wants(gpointer data, const char *name, gboolean is_hidden)
{
    Reading *reading = data;
    if (is_hidden && !is_chosen(reading, name))
        return FALSE;
    g_ptr_array_add(reading->names, g_strdup(name));
    const gboolean has_one =
        reading->tables->len > 0 && could_hold_points(reading->tables->pdata[0]);
    const gboolean takes_any = !reading->choice.name || reading->choice.is_optional;
    return reading->room > 0 &&
           (is_chosen(reading, name) || (reading->names->len <= MOST_SHEETS &&
                                         (reading->choice.wants_all || (takes_any && !has_one))));
}

static void take(gpointer data, const char *name, const BlSheet *sheet, const GError *failure)
{
    Reading *reading = data;
    g_autoptr(GError) error = failure ? g_error_copy(failure) : NULL;
    BlTable *table = error ? NULL : bl_sheet_to_table(sheet, &error);
    const gsize size = failure ? G_MAXSIZE : sheet->csv->len + 1;
    reading->room -= MIN(reading->room, sheet->csv->len + 1);
    if (table) {
        const BlTable *first = reading->tables->len > 0 ? reading->tables->pdata[0] : NULL;
        const gboolean leads = is_chosen(reading, name) || (first && !could_hold_points(first) &&
                                                            !is_chosen(reading, first->sheet));
        table->sheet = g_strdup(name);
        g_ptr_array_insert(reading->tables, leads ? 0 : -1, table);
    } else if (size > reading->failed_size) {
        g_autofree char *shown = bl_text_excerpt(name);
        g_prefix_error(&error, _("Sheet “%s”: "), shown);
        g_clear_error(&reading->failure);
        reading->failure = g_steal_pointer(&error);
        reading->failed_size = size;
    }
}

static char *list_names(const GPtrArray *names)
{
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < MIN(names->len, MOST_LISTED); i++) {
        g_autofree char *name = bl_text_excerpt(names->pdata[i]);
        g_string_append_printf(list, "%s“%s”", i > 0 ? ", " : "", name);
    }
    g_string_append(list, names->len > MOST_LISTED ? ", …" : "");
    return g_string_free(list, FALSE);
}

static gboolean read_sheets(GBytes *zip, Reading *reading, GError **error)
{
    BlWorkbook workbook = {zip, BL_MAX_UNPACKED_BYTES, wants, take, reading};
    g_autoptr(GError) failure = NULL;
    g_autoptr(GBytes) excel = bl_unzip_member(zip, "xl/workbook.xml", &workbook.room, &failure);
    g_autoptr(GBytes) open_document =
        excel || failure ? NULL : bl_unzip_member(zip, "content.xml", &workbook.room, &failure);
    if (excel || open_document)
        return excel ? bl_xlsx_read(&workbook, excel, error)
                     : bl_ods_read(&workbook, open_document, error);
    if (failure)
        g_propagate_error(error, g_steal_pointer(&failure));
    else
        g_set_error(error, BL_ERROR, BL_ERROR_DATA,
                    _("This is a ZIP archive, but no .xlsx or .ods workbook. Unpack it, or save "
                      "its table as CSV"));
    return FALSE;
}

GPtrArray *bl_workbook_read(GBytes *zip, BlSheetChoice choice, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) tables = g_ptr_array_new_with_free_func((GDestroyNotify)bl_table_unref);
    Reading reading = {
        .choice = choice, .names = names, .tables = tables, .room = BL_MAX_UNPACKED_BYTES};
    const gboolean is_read = read_sheets(zip, &reading, error);
    g_autoptr(GError) failure = reading.failure;
    g_autofree char *list = list_names(names);
    if (!is_read)
        return NULL;
    if (tables->len > 0) {
        BlTable *first = tables->pdata[0];
        g_autofree char *name = bl_text_excerpt(first->sheet);
        if (names->len > 1 && !is_chosen(&reading, first->sheet) &&
            (tables->len == 1 || !choice.wants_all))
            bl_table_note(first, _("Read the sheet “%s”, of %s."), name, list);
        /* The user must hear of a sheet that has rows, and could not be read. */
        if (failure && reading.failed_size > first->text->len)
            bl_table_note(first, "%s.", failure->message);
        return g_steal_pointer(&tables);
    }
    g_autofree char *wanted = bl_text_excerpt(choice.name ? choice.name : "");
    if (failure)
        g_propagate_error(error, g_steal_pointer(&failure));
    else if (names->len == 0)
        g_set_error(error, BL_ERROR, BL_ERROR_DATA, _("This document has no sheets"));
    else
        g_set_error(error, BL_ERROR, BL_ERROR_DATA,
                    _("There is no sheet “%s”. Choose with --sheet from %s"), wanted, list);
    return NULL;
}

#include "readers/workbooks/workbook.h"

#include "core/error.h"
#include "core/text.h"
#include "io/unpack.h"
#include "readers/binary-kinds.h"
#include "readers/workbooks/sheet.h"

#include <glib/gi18n.h>

#define MOST_SHEETS 100 /* that are looked through for a table */
#define MOST_LISTED 20

typedef struct {
    BlSheetChoice choice;
    const GArray *rulings;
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

static void take(gpointer data, const char *name, BlSheet *sheet)
{
    Reading *reading = data;
    g_autoptr(GError) error = NULL;
    BlTable *table = bl_sheet_finish(sheet, reading->rulings, &error);
    const gsize size = sheet->failure ? G_MAXSIZE : sheet->table->text->len;
    reading->room -= MIN(reading->room, bl_table_size(sheet->table));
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
    g_auto(GStrv) members = bl_zip_list(zip, error);
    for (int i = 0; members && members[i]; i++) {
        if (g_ascii_strcasecmp(members[i], "_rels/.rels") == 0)
            return bl_xlsx_read(&workbook, error);
        if (g_str_equal(members[i], "content.xml") || g_str_equal(members[i], "encrypted-package"))
            return bl_ods_read(&workbook, error);
    }
    return members && bl_refuse_zip((const char *const *)members, error);
}

GPtrArray *bl_workbook_read(GBytes *zip, BlSheetChoice choice, const GArray *rulings,
                            GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) tables = g_ptr_array_new_with_free_func((GDestroyNotify)bl_table_unref);
    Reading reading = {.choice = choice,
                       .rulings = rulings,
                       .names = names,
                       .tables = tables,
                       .room = BL_MAX_UNPACKED_BYTES};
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

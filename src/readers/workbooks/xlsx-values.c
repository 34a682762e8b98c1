#include "readers/workbooks/xlsx-values.h"

#include "table/table.h"

#include <math.h>

#define DAYS_FROM_1900_TO_1904 1462
#define ESCAPE_LENGTH 7

/* Whether it has a part of a date or a time outside its quoted and bracketed parts. */
static gboolean is_date_code(const char *code)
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

gboolean bl_xlsx_format_is_date(const char *id, const char *code)
{
    return code ? is_date_code(code) : is_built_in_date(g_ascii_strtoll(id, NULL, 10));
}

char *bl_xlsx_date_text(const char *days, gboolean counts_from_1904)
{
    const double count =
        g_ascii_strtod(days, NULL) + (counts_from_1904 ? DAYS_FROM_1900_TO_1904 : 0);
    g_autoptr(GDateTime) origin = g_date_time_new_utc(1899, 12, 30, 0, 0, 0);
    g_autoptr(GDateTime) date =
        fabs(count) < 3e6 ? g_date_time_add_seconds(origin, round(count * 86400)) : NULL;
    return date ? g_date_time_format(date, count == floor(count) ? "%F" : "%F %T") : NULL;
}

/* The UTF-16 unit that the text starts with an escape for; −1 if it does not. */
static int escaped_unit(const char *text)
{
    return text[0] == '_' && text[1] == 'x' && strspn(text + 2, "0123456789abcdefABCDEF") == 4 &&
                   text[ESCAPE_LENGTH - 1] == '_'
               ? (int)g_ascii_strtoll(text + 2, NULL, 16)
               : -1;
}

char *bl_xlsx_unescape(const char *text)
{
    GString *plain = g_string_new(NULL);
    g_autoptr(GArray) units = g_array_new(TRUE, FALSE, sizeof(gunichar2));
    while (*text) {
        for (int unit; (unit = escaped_unit(text)) >= 0; text += ESCAPE_LENGTH)
            g_array_append_vals(units, &(gunichar2){unit > 0 ? (gunichar2)unit : ' '}, 1);
        if (units->len == 0) {
            g_string_append_c(plain, *text++);
            continue;
        }
        g_autofree char *run = g_utf16_to_utf8((gunichar2 *)units->data, -1, NULL, NULL, NULL);
        g_string_append(plain, run ? run : "\uFFFD");
        g_array_set_size(units, 0);
    }
    return g_string_free(plain, FALSE);
}

gint64 bl_xlsx_column_of(const char *reference)
{
    gint64 column = 0;
    for (; g_ascii_isalpha(*reference) && column <= BL_MAX_COLUMNS; reference++)
        column = 26 * column + g_ascii_toupper(*reference) - 'A' + 1;
    return column - 1;
}

gint64 bl_xlsx_row_of(const char *reference)
{
    return g_ascii_strtoll(reference + strcspn(reference, G_CSET_DIGITS), NULL, 10) - 1;
}

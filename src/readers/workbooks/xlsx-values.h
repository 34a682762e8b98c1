/* How SpreadsheetML writes dates, text and the places of cells. */
#pragma once

#include <glib.h>

/* `code` is the workbook's own for the number format of this id, or NULL. */
gboolean bl_xlsx_format_is_date(const char *id, const char *code);
/* A date is stored as a number of days, which must not pass for a measurement. NULL if it is out of
 * range. */
char *bl_xlsx_date_text(const char *days, gboolean counts_from_1904);
/* Replaces each _xHHHH_ by its character. */
char *bl_xlsx_unescape(const char *text);

/* "C7" is in column 2 and row 6. Each is −1 if the reference lacks it. */
gint64 bl_xlsx_column_of(const char *reference);
gint64 bl_xlsx_row_of(const char *reference);

/* Files that are not text, by the bytes that they start with. */
#pragma once

#include <glib.h>

gboolean bl_is_gzip(GBytes *bytes);
gboolean bl_is_zip(GBytes *bytes);
/* Fails for a kind of file that Boundlab knows but cannot read. The message says how to convert it.
 */
gboolean bl_check_not_foreign(GBytes *bytes, GError **error);
/* Says what an archive that is no workbook holds, and returns FALSE. */
gboolean bl_refuse_zip(const char *const *members, GError **error);

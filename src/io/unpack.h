/* Compressed files. `room` is how many bytes may still be unpacked, and is lowered by what was.
 * Going past it is an error. */
#pragma once

#include "io/file.h"

#define BL_MAX_UNPACKED_BYTES ((gsize)BL_MAX_FILE_MEGABYTES << 20)

GBytes *bl_gunzip(GBytes *gzip, gsize *room, GError **error);
/* The paths of its members, as a list that ends in NULL. */
GStrv bl_zip_list(GBytes *zip, GError **error);
/* The name matches in either letter case, and with percent escapes. It fails if there is none. */
GBytes *bl_unzip_member(GBytes *zip, const char *name, gsize *room, GError **error);
/* Gets a file's path within the archive. FALSE, with an error, ends the unpacking. */
typedef gboolean (*BlMemberTaker)(const char *path, GBytes *contents, gpointer data,
                                  GError **error);
gboolean bl_unzip_all(GBytes *zip, gsize *room, BlMemberTaker take, gpointer data, GError **error);

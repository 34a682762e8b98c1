#pragma once

#include <gio/gio.h>

#define BL_MAX_FILE_MEGABYTES 64

gboolean bl_file_check_size(gsize size, GError **error);
/* The path "-" is standard input. Errors say what went wrong, but not with which file. */
GBytes *bl_file_read(const char *path, GError **error);
/* Replaces the file in one step, or leaves it as it was. Errors name the file. */
gboolean bl_file_write(const char *path, GBytes *contents, GError **error);
gboolean bl_file_is_same(const char *a, const char *b);

/* The bytes as UTF-8, with "\n" for every line end and no byte order mark. */
char *bl_text_decode(GBytes *bytes, GError **error);
/* The last part of that, in place. */
char *bl_text_normalise_lines(char *text);
GBytes *bl_text_to_bytes(char *taken);
/* A short, printable form of users' text, to quote in a message. */
char *bl_text_excerpt(const char *text);

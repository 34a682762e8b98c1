/* All of these block, so the window calls them from a thread. */
#pragma once

#include <gio/gio.h>

#define BL_MAX_FILE_MEGABYTES 64

/* The file that the system would open for this path. For "-" it is the file behind standard input;
 * use that only with bl_file_is_same. */
GFile *bl_file_for_path(const char *path);
/* Whether both exist and are one file, under whatever names or links. Either may be NULL. */
gboolean bl_file_is_same(GFile *a, GFile *b);
/* Whether it came through a sandbox's document portal, which grants this name and no other in its
 * folder. */
gboolean bl_file_is_granted_alone(GFile *file);
char *bl_file_display_name(GFile *file);
/* The text with a hyphen for each character that some system forbids in a file's name. */
char *bl_file_name_from(const char *text);

gboolean bl_file_check_size(gsize size, GError **error);
/* `etag`, unless NULL, receives the version that was read. */
GBytes *bl_file_read(GFile *file, char **etag, GCancellable *cancellable, GError **error);
GBytes *bl_standard_input_read(GError **error);

typedef struct {
    GFile *file;
    const char *etag;        /* optional: fail with G_IO_ERROR_WRONG_ETAG on any other version */
    gboolean must_be_new;    /* fail if it exists */
    const GPtrArray *inputs; /* optional: GFiles of data, none of which may be replaced */
} BlDestination;

/* Replaces the contents, and keeps the file's owner, mode and links. A failure leaves the file as
 * it was. Errors name the file. `new_etag` may be NULL. */
gboolean bl_file_write(const BlDestination *destination, GBytes *contents, char **new_etag,
                       GError **error);
/* The writing itself, without the checks. */
gboolean bl_file_replace(GFile *file, GBytes *contents, const char *etag, char **new_etag,
                         GError **error);
/* The checks of bl_file_write that need no contents. Call it to fail before long work. */
gboolean bl_destination_check(const BlDestination *destination, GError **error);

GBytes *bl_text_to_bytes(char *taken);

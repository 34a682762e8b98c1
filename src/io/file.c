#include "io/file.h"

#include "core/error.h"
#include "core/platform.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define MAX_BYTES ((gsize)BL_MAX_FILE_MEGABYTES << 20)

/* GFile drops "folder/.." as text, which names another file when the folder is a link. */
GFile *bl_file_for_path(const char *path)
{
    if (g_str_equal(path, "-")) {
        g_autofree char *redirected = bl_standard_input_path();
        return g_file_new_for_path(redirected);
    }
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *real_folder = bl_path_resolve(folder);
    return real_folder ? g_file_new_build_filename(real_folder, name, NULL)
                       : g_file_new_for_path(path);
}

static char *identity_of(GFile *file)
{
    g_autoptr(GFileInfo) info =
        file ? g_file_query_info(file, G_FILE_ATTRIBUTE_ID_FILE, 0, NULL, NULL) : NULL;
    return info ? g_strdup(g_file_info_get_attribute_string(info, G_FILE_ATTRIBUTE_ID_FILE)) : NULL;
}

gboolean bl_file_is_same(GFile *a, GFile *b)
{
    g_autofree char *first = identity_of(a);
    g_autofree char *second = identity_of(b);
    return first && g_strcmp0(first, second) == 0;
}

/* Through a symbolic link GIO would write in place, and not in one step. */
static GFile *behind_links(GFile *file)
{
    g_autofree char *linked = bl_path_resolve(g_file_peek_path(file));
    return linked ? g_file_new_for_path(linked) : g_object_ref(file);
}

char *bl_file_display_name(GFile *file)
{
    g_autofree char *name = g_file_get_basename(file);
    return g_filename_display_name(name ? name : "");
}

char *bl_file_name_from(const char *text)
{
    return g_strdelimit(g_strdup(text), "/\\:*?\"<>|", '-');
}

gboolean bl_file_check_size(gsize size, GError **error)
{
    if (size > MAX_BYTES)
        g_set_error(error, BL_ERROR, BL_ERROR_DATA, _("It is larger than the limit of %d MB"),
                    BL_MAX_FILE_MEGABYTES);
    return size <= MAX_BYTES;
}

/* Takes ownership of a buffer of MAX_BYTES + 1. Its untouched pages use no memory. */
static GBytes *bytes_within_limit(char *buffer, gsize size, GError **error)
{
    g_autofree char *data = buffer;
    return bl_file_check_size(size, error)
               ? g_bytes_new_take(g_realloc(g_steal_pointer(&data), size + 1), size)
               : NULL;
}

GBytes *bl_file_read(GFile *file, char **etag, GCancellable *cancellable, GError **error)
{
    g_autoptr(GFileInputStream) stream = g_file_read(file, cancellable, error);
    if (!stream)
        return NULL;
    if (etag) {
        g_autoptr(GFileInfo) info =
            g_file_input_stream_query_info(stream, G_FILE_ATTRIBUTE_ETAG_VALUE, NULL, NULL);
        *etag = info ? g_strdup(g_file_info_get_etag(info)) : NULL;
    }
    g_autofree char *data = g_malloc(MAX_BYTES + 1);
    gsize size = 0;
    if (!g_input_stream_read_all(G_INPUT_STREAM(stream), data, MAX_BYTES + 1, &size, cancellable,
                                 error))
        return NULL;
    return bytes_within_limit(g_steal_pointer(&data), size, error);
}

GBytes *bl_standard_input_read(GError **error)
{
    g_autofree char *data = g_malloc(MAX_BYTES + 1);
    const gsize size = fread(data, 1, MAX_BYTES + 1, stdin);
    if (!ferror(stdin))
        return bytes_within_limit(g_steal_pointer(&data), size, error);
    g_set_error_literal(error, G_IO_ERROR, g_io_error_from_errno(errno), g_strerror(errno));
    return NULL;
}

gboolean bl_destination_check(const BlDestination *destination, GError **error)
{
    for (guint i = 0; destination->inputs && i < destination->inputs->len; i++) {
        if (bl_file_is_same(destination->file, destination->inputs->pdata[i]))
            return bl_data_error(error,
                                 _("That would overwrite the data file. Choose another name"));
    }
    const GFileType type = g_file_query_file_type(destination->file, G_FILE_QUERY_INFO_NONE, NULL);
    g_autofree char *name = bl_file_display_name(destination->file);
    if (type != G_FILE_TYPE_UNKNOWN && destination->must_be_new)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                    _("“%s” exists already. Type its full name to replace it"), name);
    else if (type == G_FILE_TYPE_SPECIAL) /* opening a pipe would wait for a reader */
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE, _("“%s” is not a regular file"),
                    name);
    else
        return TRUE;
    return FALSE;
}

/* GIO replaces a file in one step, unless that would lose its other hard links or its owner. Then
 * it rewrites the file in place, and a full disk would leave it cut short. */
static gboolean is_rewritten_in_place(GFile *file)
{
    g_autoptr(GFileInfo) info = g_file_query_info(
        file, G_FILE_ATTRIBUTE_UNIX_NLINK "," G_FILE_ATTRIBUTE_OWNER_USER, 0, NULL, NULL);
    return info && g_file_info_has_attribute(info, G_FILE_ATTRIBUTE_UNIX_NLINK) &&
           (g_file_info_get_attribute_uint32(info, G_FILE_ATTRIBUTE_UNIX_NLINK) > 1 ||
            g_strcmp0(g_file_info_get_attribute_string(info, G_FILE_ATTRIBUTE_OWNER_USER),
                      g_get_user_name()) != 0);
}

gboolean bl_file_replace(GFile *file, GInputStream *contents, const char *etag, char **new_etag,
                         GError **error)
{
    g_autoptr(GFile) target = behind_links(file);
    const gboolean is_new = !g_file_query_exists(target, NULL);
    g_autoptr(GFileOutputStream) stream =
        g_file_replace(target, etag, FALSE, G_FILE_CREATE_NONE, NULL, error);
    if (!stream)
        return FALSE;
    /* Closing it as cancelled is how GIO is told to keep the old file. */
    g_autoptr(GCancellable) failure = g_cancellable_new();
    if (g_output_stream_splice(G_OUTPUT_STREAM(stream), contents, 0, NULL, error) < 0)
        g_cancellable_cancel(failure);
    const gboolean has_failed = g_cancellable_is_cancelled(failure);
    if (!g_output_stream_close(G_OUTPUT_STREAM(stream), failure, has_failed ? NULL : error) ||
        has_failed) {
        if (is_new)
            g_file_delete(target, NULL, NULL);
        return FALSE;
    }
    if (new_etag)
        *new_etag = g_file_output_stream_get_etag(stream);
    return TRUE;
}

static gboolean check_room_beside(GFile *file, GBytes *contents, GError **error)
{
    g_autofree char *name = g_uuid_string_random();
    g_autoptr(GFile) target = behind_links(file);
    g_autoptr(GFile) folder = g_file_get_parent(target);
    g_autoptr(GFile) copy = g_file_get_child(folder, name);
    g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(contents);
    return bl_file_replace(copy, stream, NULL, NULL, error) && g_file_delete(copy, NULL, error);
}

gboolean bl_file_write(const BlDestination *destination, GBytes *contents, char **new_etag,
                       GError **error)
{
    GFile *file = destination->file;
    if (!bl_destination_check(destination, error))
        return FALSE;
    g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(contents);
    if ((!is_rewritten_in_place(file) || check_room_beside(file, contents, error)) &&
        bl_file_replace(file, stream, destination->etag, new_etag, error))
        return TRUE;
    g_autofree char *name = g_filename_display_name(g_file_peek_path(file));
    g_prefix_error(error, _("Could not write “%s”: "), name);
    return FALSE;
}

GBytes *bl_text_to_bytes(char *taken)
{
    return g_bytes_new_take(taken, strlen(taken));
}

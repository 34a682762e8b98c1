#include "io/file.h"

#include "core/error.h"
#include "core/platform.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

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

gboolean bl_file_is_granted_alone(GFile *file)
{
    g_autofree char *linked = g_build_filename(g_get_user_runtime_dir(), "doc", NULL);
    g_autofree char *portal = bl_path_resolve(linked);
    g_autofree char *folder = g_path_get_dirname(g_file_peek_path(file));
    g_autofree char *above = g_path_get_dirname(folder);
    return g_str_equal(above, linked) || g_strcmp0(above, portal) == 0;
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

static gboolean can_add_files_beside(GFile *file)
{
    g_autoptr(GFile) folder = g_file_get_parent(file);
    return folder && g_access(g_file_peek_path(folder), W_OK) == 0;
}

static gboolean fail_to_write(GFile *file, GError **error)
{
    g_autofree char *name = g_filename_display_name(g_file_peek_path(file));
    g_prefix_error(error, _("Could not write “%s”: "), name);
    return FALSE;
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
    if (type == G_FILE_TYPE_UNKNOWN && !can_add_files_beside(destination->file)) {
        g_set_error_literal(error, G_IO_ERROR, g_io_error_from_errno(errno), g_strerror(errno));
        return fail_to_write(destination->file, error);
    }
    if (type != G_FILE_TYPE_UNKNOWN && destination->must_be_new)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                    _("“%s” exists already. Choose another name or folder"), name);
    else if (type == G_FILE_TYPE_SPECIAL) /* opening a pipe would wait for a reader */
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE, _("“%s” is not a regular file"),
                    name);
    else
        return TRUE;
    return FALSE;
}

/* A new file in its place would lose the other hard links or the owner, or is not allowed. */
static gboolean must_be_rewritten_in_place(GFile *file)
{
    g_autoptr(GFileInfo) info = g_file_query_info(
        file, G_FILE_ATTRIBUTE_UNIX_NLINK "," G_FILE_ATTRIBUTE_OWNER_USER, 0, NULL, NULL);
    return info && g_file_info_has_attribute(info, G_FILE_ATTRIBUTE_UNIX_NLINK) &&
           (g_file_info_get_attribute_uint32(info, G_FILE_ATTRIBUTE_UNIX_NLINK) > 1 ||
            g_strcmp0(g_file_info_get_attribute_string(info, G_FILE_ATTRIBUTE_OWNER_USER),
                      g_get_user_name()) != 0 ||
            !can_add_files_beside(file));
}

static gboolean write_range(GFileIOStream *stream, GBytes *contents, gsize start, gsize end,
                            GError **error)
{
    return start == end ||
           (g_seekable_seek(G_SEEKABLE(stream), (goffset)start, G_SEEK_SET, NULL, error) &&
            g_output_stream_write_all(g_io_stream_get_output_stream(G_IO_STREAM(stream)),
                                      (const char *)g_bytes_get_data(contents, NULL) + start,
                                      end - start, NULL, NULL, error));
}

/* GIO would empty the file first, and a full disk would then leave it cut short. So the end is
 * written first: that takes all the room that is needed, while the old contents are still whole. */
static gboolean rewrite_in_place(GFile *file, GBytes *contents, const char *etag, char **new_etag,
                                 GError **error)
{
    g_autoptr(GFileIOStream) stream = g_file_open_readwrite(file, NULL, error);
    g_autoptr(GFileInfo) old = stream
                                   ? g_file_io_stream_query_info(stream,
                                                                 G_FILE_ATTRIBUTE_ETAG_VALUE
                                                                 "," G_FILE_ATTRIBUTE_STANDARD_SIZE,
                                                                 NULL, error)
                                   : NULL;
    if (!old)
        return FALSE;
    if (etag && g_strcmp0(etag, g_file_info_get_etag(old)) != 0) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
                            _("Another program has changed it"));
        return FALSE;
    }
    const gsize size = g_bytes_get_size(contents);
    const gsize end_start = MIN((gsize)g_file_info_get_size(old), MAX(size, 1) - 1);
    if (!write_range(stream, contents, end_start, size, error)) {
        g_seekable_truncate(G_SEEKABLE(stream), g_file_info_get_size(old), NULL, NULL);
        return FALSE;
    }
    if (!write_range(stream, contents, 0, end_start, error) ||
        !g_seekable_truncate(G_SEEKABLE(stream), (goffset)size, NULL, error) ||
        !g_io_stream_close(G_IO_STREAM(stream), NULL, error))
        return FALSE;
    if (new_etag)
        *new_etag = g_file_io_stream_get_etag(stream);
    return TRUE;
}

gboolean bl_file_replace(GFile *file, GBytes *contents, const char *etag, char **new_etag,
                         GError **error)
{
    g_autoptr(GFile) target = behind_links(file);
    if (must_be_rewritten_in_place(target))
        return rewrite_in_place(target, contents, etag, new_etag, error);
    const gboolean is_new = !g_file_query_exists(target, NULL);
    g_autoptr(GFileOutputStream) stream =
        g_file_replace(target, etag, FALSE, G_FILE_CREATE_NONE, NULL, error);
    if (!stream)
        return FALSE;
    /* Closing it as cancelled is how GIO is told to keep the old file. */
    g_autoptr(GCancellable) failure = g_cancellable_new();
    g_autoptr(GInputStream) source = g_memory_input_stream_new_from_bytes(contents);
    if (g_output_stream_splice(G_OUTPUT_STREAM(stream), source, 0, NULL, error) < 0)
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

gboolean bl_file_write(const BlDestination *destination, GBytes *contents, char **new_etag,
                       GError **error)
{
    return bl_destination_check(destination, error) &&
           (bl_file_replace(destination->file, contents, destination->etag, new_etag, error) ||
            fail_to_write(destination->file, error));
}

GBytes *bl_text_to_bytes(char *taken)
{
    return g_bytes_new_take(taken, strlen(taken));
}

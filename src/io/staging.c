#include "io/staging.h"

#include <errno.h>
#include <glib/gstdio.h>

#define BUFFER_BYTES (1 << 16)

struct BlStaging {
    GFile *folder, *hidden;
    GPtrArray *names;
};

BlStaging *bl_staging_new(GFile *folder, GError **error)
{
    g_autofree char *path = g_build_filename(g_file_peek_path(folder), ".boundlab-XXXXXX", NULL);
    if (!g_mkdtemp(path)) {
        g_set_error_literal(error, G_IO_ERROR, g_io_error_from_errno(errno), g_strerror(errno));
        return NULL;
    }
    BlStaging *staging = g_new(BlStaging, 1);
    *staging = (BlStaging){g_object_ref(folder), g_file_new_for_path(path),
                           g_ptr_array_new_with_free_func(g_free)};
    return staging;
}

void bl_staging_free(BlStaging *staging)
{
    for (guint i = 0; i < staging->names->len; i++) {
        g_autoptr(GFile) file = g_file_get_child(staging->hidden, staging->names->pdata[i]);
        g_file_delete(file, NULL, NULL);
    }
    g_file_delete(staging->hidden, NULL, NULL);
    g_ptr_array_unref(staging->names);
    g_object_unref(staging->hidden);
    g_object_unref(staging->folder);
    g_free(staging);
}

GOutputStream *bl_staging_create(BlStaging *staging, const char *name, GError **error)
{
    g_autoptr(GFile) file = g_file_get_child(staging->hidden, name);
    g_autoptr(GFileOutputStream) stream = g_file_create(file, G_FILE_CREATE_NONE, NULL, error);
    g_ptr_array_add(staging->names, g_strdup(name));
    return stream ? g_buffered_output_stream_new_sized(G_OUTPUT_STREAM(stream), BUFFER_BYTES)
                  : NULL;
}

static gboolean replace_with(GFile *file, GFile *staged, GError **error)
{
    g_autoptr(GFileInputStream) contents = g_file_read(staged, NULL, error);
    return contents && bl_file_replace(file, G_INPUT_STREAM(contents), NULL, NULL, error);
}

gboolean bl_staging_commit(BlStaging *staging, GError **error)
{
    for (guint i = 0; i < staging->names->len; i++) {
        g_autoptr(GFile) staged = g_file_get_child(staging->hidden, staging->names->pdata[i]);
        g_autoptr(GFile) file = g_file_get_child(staging->folder, staging->names->pdata[i]);
        if (!(g_file_query_exists(file, NULL)
                  ? replace_with(file, staged, error)
                  : g_file_move(staged, file, G_FILE_COPY_NONE, NULL, NULL, NULL, error)))
            return FALSE;
    }
    return TRUE;
}

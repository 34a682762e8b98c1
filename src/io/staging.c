#include "io/staging.h"

#include <glib/gstdio.h>

#define BUFFER_BYTES (1 << 16)

struct BlStaging {
    GFile *folder, *temporary;
    GPtrArray *names;
};

BlStaging *bl_staging_new(GFile *folder, GError **error)
{
    g_autofree char *path = g_dir_make_tmp("boundlab-XXXXXX", error);
    if (!path)
        return NULL;
    BlStaging *staging = g_new(BlStaging, 1);
    *staging = (BlStaging){g_object_ref(folder), g_file_new_for_path(path),
                           g_ptr_array_new_with_free_func(g_free)};
    return staging;
}

void bl_staging_free(BlStaging *staging)
{
    for (guint i = 0; i < staging->names->len; i++) {
        g_autoptr(GFile) file = g_file_get_child(staging->temporary, staging->names->pdata[i]);
        g_file_delete(file, NULL, NULL);
    }
    g_file_delete(staging->temporary, NULL, NULL);
    g_ptr_array_unref(staging->names);
    g_object_unref(staging->temporary);
    g_object_unref(staging->folder);
    g_free(staging);
}

GOutputStream *bl_staging_create(BlStaging *staging, const char *name, GError **error)
{
    g_autoptr(GFile) file = g_file_get_child(staging->temporary, name);
    g_autoptr(GFileOutputStream) stream = g_file_create(file, G_FILE_CREATE_NONE, NULL, error);
    g_ptr_array_add(staging->names, g_strdup(name));
    return stream ? g_buffered_output_stream_new_sized(G_OUTPUT_STREAM(stream), BUFFER_BYTES)
                  : NULL;
}

static gboolean replace_with(GFile *file, GFile *staged, GError **error)
{
    g_autoptr(GMappedFile) mapped = g_mapped_file_new(g_file_peek_path(staged), FALSE, error);
    g_autoptr(GBytes) contents = mapped ? g_mapped_file_get_bytes(mapped) : NULL;
    return contents && bl_file_replace(file, contents, NULL, NULL, error);
}

gboolean bl_staging_commit(BlStaging *staging, GError **error)
{
    g_autoptr(GPtrArray) created = g_ptr_array_new_with_free_func(g_object_unref);
    gboolean is_done = TRUE;
    for (guint i = 0; i < staging->names->len && is_done; i++) {
        g_autoptr(GFile) staged = g_file_get_child(staging->temporary, staging->names->pdata[i]);
        g_autoptr(GFile) file = g_file_get_child(staging->folder, staging->names->pdata[i]);
        if (!g_file_query_exists(file, NULL))
            g_ptr_array_add(created, g_object_ref(file));
        is_done = replace_with(file, staged, error);
    }
    for (guint i = 0; i < created->len && !is_done; i++)
        g_file_delete(created->pdata[i], NULL, NULL);
    return is_done;
}

#include "io/input.h"

#include "io/file.h"
#include "io/scene-file.h"

/* Scenes are UTF-8 by definition, so their encoding is not guessed. */
static char *text_of(GBytes *bytes, GError **error)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    return size > 0 && data[0] == '{' ? g_strndup(data, size) : bl_text_decode(bytes, error);
}

BlInput *bl_input_from_bytes(GBytes *bytes, GError **error)
{
    g_autofree char *text = text_of(bytes, error);
    if (!text)
        return NULL;
    g_autoptr(BlInput) input = g_new0(BlInput, 1);
    if (text[strspn(text, " \t\n")] == '{')
        input->scene = bl_scene_read(text, error);
    else
        input->table = bl_table_read(text, error);
    return input->scene || input->table ? g_steal_pointer(&input) : NULL;
}

BlInput *bl_input_from_file(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = bl_file_read(path, error);
    return bytes ? bl_input_from_bytes(bytes, error) : NULL;
}

void bl_input_free(BlInput *input)
{
    g_clear_pointer(&input->scene, bl_scene_unref);
    g_clear_pointer(&input->table, bl_table_free);
    g_free(input);
}

#include "io/input.h"

#include "io/file.h"
#include "io/scene-file.h"

static BlInput *from_clean_text(const char *text, GError **error)
{
    g_autoptr(BlInput) input = g_new0(BlInput, 1);
    if (text[strspn(text, " \t\n")] == '{')
        input->scene = bl_scene_read(text, error);
    else
        input->table = bl_table_read(text, error);
    return input->scene || input->table ? g_steal_pointer(&input) : NULL;
}

BlInput *bl_input_from_text(const char *text, GError **error)
{
    if (!bl_file_check_size(strlen(text), error))
        return NULL;
    g_autofree char *clean = bl_text_normalise_lines(g_utf8_make_valid(text, -1));
    return from_clean_text(clean, error);
}

BlInput *bl_input_from_bytes(GBytes *bytes, GError **error)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    /* Scenes are UTF-8 by definition, so their encoding is not guessed. */
    g_autofree char *text =
        size > 0 && data[0] == '{' ? g_strndup(data, size) : bl_text_decode(bytes, error);
    return text ? from_clean_text(text, error) : NULL;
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

#include "io/lessons.h"

#include "core/error.h"
#include "io/lesson-resources.h"
#include "io/scene-file.h"

#include <glib/gi18n.h>

/* A lesson's file is "N-id.boundlab", where the number sets the order. */
static GStrv lesson_files(void)
{
    GStrv files = g_resource_enumerate_children(bl_lessons_get_resource(), "/lessons", 0, NULL);
    g_autoptr(GList) sorted = NULL;
    for (int i = 0; files[i]; i++)
        sorted = g_list_insert_sorted(sorted, files[i], (GCompareFunc)strcmp);
    int next = 0;
    for (const GList *file = sorted; file; file = file->next)
        files[next++] = file->data;
    return files;
}

GStrv bl_lesson_ids(void)
{
    GStrv ids = lesson_files();
    for (int i = 0; ids[i]; i++) {
        g_autofree char *file = ids[i];
        const char *id = strchr(file, '-') + 1;
        ids[i] = g_strndup(id, strlen(id) - strlen(BL_SCENE_EXTENSION));
    }
    return ids;
}

BlScene *bl_lesson_load(const char *id, GError **error)
{
    g_auto(GStrv) files = lesson_files();
    g_auto(GStrv) ids = bl_lesson_ids();
    for (int i = 0; ids[i]; i++) {
        if (!g_str_equal(id, ids[i]))
            continue;
        g_autofree char *path = g_strconcat("/lessons/", files[i], NULL);
        g_autoptr(GBytes) text = g_resource_lookup_data(bl_lessons_get_resource(), path, 0, NULL);
        BlScene *scene = bl_scene_read(g_bytes_get_data(text, NULL), error);
        for (BlTextId part = BL_TEXT_TITLE; scene && part < BL_N_TEXTS; part++)
            bl_scene_set_text(scene, part, _(scene->text[part]));
        return scene;
    }
    g_autofree char *known = g_strjoinv(", ", ids);
    g_set_error(error, BL_ERROR, BL_ERROR_USAGE, _("There is no lesson “%s”. The lessons are %s"),
                id, known);
    return NULL;
}

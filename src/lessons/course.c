#include "lessons/course.h"

#include "core/error.h"
#include "lessons/lesson-file.h"
#include "lessons/lesson-resources.h"

#include <glib/gi18n.h>

/* A lesson's file is "NN-id.boundlab", where the number sets the order. */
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

GStrv bl_course_ids(void)
{
    GStrv ids = lesson_files();
    for (int i = 0; ids[i]; i++) {
        g_autofree char *file = ids[i];
        const char *id = strchr(file, '-') + 1;
        ids[i] = g_strndup(id, strlen(id) - strlen(BL_SCENE_EXTENSION));
    }
    return ids;
}

/* po/extract collects the same members. */
static void translate(json_t *value)
{
    static const char *const keys[] = {"title", "text", "question", "hint", "feedback", NULL};
    for (gsize i = 0; i < json_array_size(value); i++)
        translate(json_array_get(value, i));
    for (void *member = json_object_iter(value); member;
         member = json_object_iter_next(value, member)) {
        json_t *inner = json_object_iter_value(member);
        /* The translation of an empty text would be the catalogue's heading. */
        if (json_string_length(inner) > 0 && g_strv_contains(keys, json_object_iter_key(member)))
            json_object_iter_set_new(value, member, json_string(_(json_string_value(inner))));
        else
            translate(inner);
    }
}

static json_t *load_json(const char *id, GError **error)
{
    g_auto(GStrv) files = lesson_files();
    g_auto(GStrv) ids = bl_course_ids();
    for (int i = 0; ids[i]; i++) {
        if (!g_str_equal(id, ids[i]))
            continue;
        g_autofree char *path = g_strconcat("/lessons/", files[i], NULL);
        g_autoptr(GBytes) text = g_resource_lookup_data(bl_lessons_get_resource(), path, 0, NULL);
        json_t *root = json_loads(g_bytes_get_data(text, NULL), 0, NULL);
        translate(root);
        return root;
    }
    g_autofree char *known = g_strjoinv(", ", ids);
    g_set_error(error, BL_ERROR, BL_ERROR_USAGE, _("There is no lesson “%s”. The lessons are %s"),
                id, known);
    return NULL;
}

BlLesson *bl_course_load(const char *id, GError **error)
{
    g_autoptr(json_t) root = load_json(id, error);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    BlLesson *lesson = root ? bl_lesson_from_json(root, notes, error) : NULL;
    if (lesson)
        lesson->is_built_in = TRUE;
    return lesson;
}

char *bl_course_title(const char *id)
{
    g_autoptr(json_t) root = load_json(id, NULL);
    return g_strdup(json_string_value(json_object_get(root, "title")));
}

#include "editing/course/page-order.h"

typedef struct {
    char *earlier_id;
    BlScene *given; /* the page's own scene since then, unless its author has taken another */
} Parting;

static void free_parting(gpointer data)
{
    Parting *parting = data;
    g_free(parting->earlier_id);
    bl_scene_unref(parting->given);
    g_free(parting);
}

BlPartedPages *bl_parted_pages_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_parting);
}

static void part(BlLesson *lesson, int first, int last, BlPartedPages *parted)
{
    for (int i = MIN(last, bl_lesson_page_count(lesson) - 1); i >= first; i--) {
        BlLessonPage *page = bl_lesson_page(lesson, i);
        if (page->scene)
            continue;
        page->scene = bl_lesson_model_page(lesson, i, NULL).scene;
        const Parting parting = {g_strdup(bl_lesson_page(lesson, i - 1)->id),
                                 bl_scene_ref(page->scene)};
        g_hash_table_insert(parted, g_strdup(page->id), g_memdup2(&parting, sizeof parting));
    }
}

static void rejoin(BlLesson *lesson, BlPartedPages *parted)
{
    for (int i = 1; i < bl_lesson_page_count(lesson); i++) {
        BlLessonPage *page = bl_lesson_page(lesson, i);
        const Parting *parting = g_hash_table_lookup(parted, page->id);
        if (parting && parting->given == page->scene &&
            g_str_equal(parting->earlier_id, bl_lesson_page(lesson, i - 1)->id)) {
            g_clear_pointer(&page->scene, bl_scene_unref);
            g_hash_table_remove(parted, page->id);
        }
    }
}

void bl_lesson_swap_pages(BlLesson *lesson, int first, BlPartedPages *parted)
{
    part(lesson, first, first + 2, parted);
    g_ptr_array_insert(lesson->pages, first + 1, g_ptr_array_steal_index(lesson->pages, first));
    rejoin(lesson, parted);
}

void bl_lesson_remove_page(BlLesson *lesson, int index, BlPartedPages *parted)
{
    part(lesson, index + 1, index + 1, parted);
    g_ptr_array_remove_index(lesson->pages, index);
    rejoin(lesson, parted);
}

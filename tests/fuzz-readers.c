/* A libFuzzer harness for everything that reads a file. `./dev fuzz` builds and runs it. */
#include "lesson-text.h"
#include "zip.h"

#include "input/input.h"
#include "lessons/markdown.h"
#include "views/view-fields.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void assert_lesson_reopens(const BlLesson *lesson)
{
    g_autofree char *saved = lesson_text(lesson);
    g_autoptr(BlInput) again = bl_input_from_text(saved, NULL);
    g_assert(again && again->lesson && again->notes->len == 0);
    g_autofree char *saved_again = lesson_text(again->lesson);
    g_assert(g_str_equal(saved, saved_again));
    for (int i = 0; i < bl_lesson_page_count(lesson); i++)
        g_strfreev(bl_markdown_unknown_commands(bl_lesson_page(lesson, i)->text));
}

/* Mutations of a ZIP archive never reach its XML, so XML is packed here. Form feeds part it. */
static GBytes *file_of(const uint8_t *data, size_t size)
{
    g_autofree char *text = size > 0 && data[0] == '<' ? g_strndup((const char *)data, size) : NULL;
    g_auto(GStrv) parts = text ? g_strsplit(text, "\f", 4) : NULL;
    return !text                              ? g_bytes_new(data, size)
           : g_str_has_prefix(text, "<table") ? ods_of(text)
                                              : xlsx_of((const char *const *)parts);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_log_set_always_fatal(G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
    g_autoptr(GBytes) bytes = file_of(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(BlInput) input = bl_input_from_bytes(bytes, NULL, &error);
    g_auto(BlPage) page =
        input && input->page.scene ? bl_page_copy(&input->page) : bl_page_of(bl_scene_new());
    if (input && input->lesson)
        assert_lesson_reopens(input->lesson);
    if (input && input->table) {
        const BlChoices chosen =
            size % 3 ? (BlChoices){.columns = {"2", "x"}, .positive = "1", .is_test = size % 8 == 0}
                     : (BlChoices){.projects = TRUE};
        g_autoptr(BlDataset) dataset =
            bl_dataset_new(input->table, size % 4 ? &(const BlChoices){0} : &chosen, &error);
        if (dataset)
            bl_dataset_fill(dataset, BL_SCALE_AUTO, NULL, &page.scene->data);
    }
    if (error) {
        g_assert(g_utf8_validate(error->message, -1, NULL));
        return 0;
    }
    /* Whatever can be opened can be saved, and opens again the same. */
    g_autofree char *saved = bl_scene_write(page.scene, &page.view);
    g_auto(BlPage) again = {0};
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    const gboolean opened = bl_scene_read(saved, &again, notes, NULL);
    g_assert(opened && notes->len == 0 && bl_scene_equal(again.scene, page.scene) &&
             bl_view_state_equal(&again.view, &page.view));
    return 0;
}

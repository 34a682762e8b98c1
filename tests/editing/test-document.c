/* The history and the document. */
#include "desk.h"

#include "editing/document/document.h"
#include "editing/document/history.h"

/* Scenes are told apart by their seeds. */
static void continue_to(BlHistory *history, int seed)
{
    g_autoptr(BlScene) scene = bl_scene_copy(bl_history_current(history));
    bl_scene_set(scene, &bl_setting_seed, seed);
    bl_history_continue_gesture(history, scene);
}

static void step_to(BlHistory *history, int seed)
{
    continue_to(history, seed);
    bl_history_end_gesture(history);
}

static int seed_of(const BlHistory *history)
{
    return (int)bl_scene_get(bl_history_current(history), &bl_setting_seed);
}

static BlHistory history_new(void)
{
    g_autoptr(BlScene) first = scene_with(NULL, "svm", "seed=1");
    return bl_history_new(first);
}

static int undo_all(BlHistory *history)
{
    int steps = 0;
    for (; bl_history_can_undo(history); steps++)
        bl_history_undo(history);
    return steps;
}

static void test_steps(void)
{
    g_auto(BlHistory) history = history_new();
    bl_history_undo(&history);
    bl_history_redo(&history);
    g_assert_cmpint(seed_of(&history), ==, 1);
    continue_to(&history, 2);
    step_to(&history, 3);
    step_to(&history, 4);
    g_assert_cmpint(undo_all(&history), ==, 2);
    bl_history_redo(&history);
    g_assert_cmpint(seed_of(&history), ==, 3);
    step_to(&history, 5);
    g_assert_false(bl_history_can_redo(&history));

    /* Undo in the middle of a gesture takes that gesture back, and Redo returns to it. */
    continue_to(&history, 6);
    bl_history_undo(&history);
    g_assert_cmpint(seed_of(&history), ==, 5);
    bl_history_redo(&history);
    g_assert_cmpint(seed_of(&history), ==, 6);
}

static void test_fruitless_gestures_keep_redo(void)
{
    g_auto(BlHistory) history = history_new();
    step_to(&history, 2);
    bl_history_undo(&history);
    continue_to(&history, 3);
    g_assert_false(bl_history_can_redo(&history));
    bl_history_cancel_gesture(&history);
    g_assert_cmpint(seed_of(&history), ==, 1);
    continue_to(&history, 4);
    step_to(&history, 1);
    g_assert_false(bl_history_can_undo(&history));
    bl_history_redo(&history);
    g_assert_cmpint(seed_of(&history), ==, 2);
}

static void test_history_is_bounded(void)
{
    g_auto(BlHistory) history = history_new();
    for (int seed = 2; seed <= 1200; seed++)
        step_to(&history, seed);
    g_assert_cmpint(undo_all(&history), ==, 1000);
    g_assert_cmpint(seed_of(&history), ==, 200);

    g_autoptr(BlScene) large = scene_with("line", "svm", "m=20000");
    for (int step = 0; step < 250; step++) {
        g_autoptr(BlScene) edited = bl_scene_copy(large);
        bl_data_splice(&edited->data, 0, 1, &(BlPoint){{step, 0}, +1}, 1);
        bl_history_continue_gesture(&history, edited);
        bl_history_end_gesture(&history);
    }
    g_assert_cmpint(undo_all(&history), ==, 60);
}

static void note_property(GString *log, const GParamSpec *property)
{
    if (!g_str_equal(property->name, "analysis"))
        g_string_append_printf(log, "%s ", property->name);
}

static void test_only_changes_are_notified(void)
{
    g_auto(BlPage) page = bl_page_of(scene_with("line", "svm", "m=20"));
    g_autoptr(GString) log = g_string_new(NULL);
    g_autoptr(BlDocument) document = bl_document_new(&page);
    iterate_until(!bl_document_is_busy(document));
    g_signal_connect_swapped(document, "notify", G_CALLBACK(note_property), log);
    bl_document_commit(document, bl_document_draft(document));
    bl_document_set_view(document, &page.view);
    bl_document_set_demo(document, BL_NO_DEMO);
    bl_document_point_at(document, BL_NO_ITEM);
    bl_document_undo(document);
    g_assert_cmpstr(log->str, ==, "");

    bl_view_state_set_overlay(&page.view, 0, TRUE);
    bl_document_set_view(document, &page.view);
    g_assert_cmpstr(log->str, ==, "view ");
    g_assert_false(bl_document_is_busy(document));
}

static void test_modified_compares_with_what_was_saved(void)
{
    g_auto(BlPage) page = bl_page_of(scene_with("line", "svm", "m=20"));
    g_autoptr(BlDocument) document = bl_document_new(&page);
    g_autoptr(GFile) file = g_file_new_for_path("never-written.boundlab");
    BlScene *draft = bl_document_draft(document);
    change_settings(draft, "delta=0.2");
    bl_document_commit(document, draft);
    g_autoptr(BlScene) written = bl_scene_ref(bl_document_scene(document));
    g_assert_true(bl_document_is_modified(document));
    bl_document_undo(document);
    g_assert_false(bl_document_is_modified(document));

    /* A write ends after the scene has moved on. */
    bl_document_mark_saved(document, written, file, NULL);
    g_assert_true(bl_document_is_modified(document));
    bl_document_redo(document);
    g_assert_false(bl_document_is_modified(document));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/history/steps", test_steps);
    g_test_add_func("/history/fruitless-gestures-keep-redo", test_fruitless_gestures_keep_redo);
    g_test_add_func("/history/is-bounded", test_history_is_bounded);
    g_test_add_func("/document/only-changes-are-notified", test_only_changes_are_notified);
    g_test_add_func("/document/modified", test_modified_compares_with_what_was_saved);
    const int status = g_test_run();
    bl_jobs_finish();
    return status;
}

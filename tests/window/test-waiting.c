/* Long work shows how far it is, and can be cancelled and started again. */
#include "command.h"
#include "driver.h"
#include "gate.h"
#include "homework.h"

#include "app/controls/work-bar.h"
#include "app/course/marking-window.h"
#include "app/export/export-dialog.h"

static GtkWidget *in_bar(gpointer window, const char *words)
{
    GtkWidget *bar = find_of_type(window, BL_TYPE_WORK_BAR, 0);
    return bar ? find_words(bar, words) : NULL;
}

/* It does not settle, as the work is held at a gate. */
static void press_in_bar(gpointer window, const char *label)
{
    driver_pump();
    driver_move_over(in_bar(window, label), 0.5, 0.5);
    driver_button(1, TRUE);
    driver_button(1, FALSE);
    driver_pump();
}

static void cancel_at(Gate gate, const char *stage)
{
    gate_close(gate);
    driver_start("resample", NULL);
    driver_wait_until(gate_held(gate) > 0 && in_bar(driver_window(), stage));
    press_in_bar(driver_window(), "Cancel");
    gate_open(gate);
    driver_wait_until(in_bar(driver_window(), "Start Again"));
    driver_settle();
    g_assert_cmpint(gate_cancelled(gate), ==, 1);
}

static void assert_finishes(void)
{
    driver_wait_until(!find_of_type(driver_window(), BL_TYPE_WORK_BAR, 0));
    driver_settle();
    g_assert_cmpint(driver_shown()->trained->fit->outcome, ==, BL_CONVERGED);
    g_assert_cmpint(driver_shown()->facts->anchor.state, ==, BL_ANCHOR_COMPARED);
}

static void test_cancel_training(void)
{
    const double seed = driver_setting("seed");
    cancel_at(GATE_TRAINING, "Training: 0%");
    g_assert_cmpfloat(driver_setting("seed"), !=, seed);
    g_assert_nonnull(find_words(driver_window(), "Training was cancelled"));
    const BlResults *results = driver_shown()->results;
    for (int i = 0; i < results->count; i++)
        g_assert_cmpint(results->items[i].status, ==, BL_NOT_APPLICABLE);

    press_in_bar(driver_window(), "Start Again");
    assert_finishes();
}

static void test_an_edit_starts_it_again(void)
{
    driver_act("source", "line");
    cancel_at(GATE_TRAINING, "Training");
    driver_click((BlVec){0.9, 0.9}, 1);
    assert_finishes();
}

static void test_keys(void)
{
    driver_act("source", "spirals");
    driver_act("present", NULL);
    gate_close(GATE_TRAINING);
    driver_start("resample", NULL);
    driver_wait_until(in_bar(driver_window(), "Training"));
    driver_press_key(0, XK_Escape);
    driver_pump();
    gate_open(GATE_TRAINING);
    driver_wait_until(in_bar(driver_window(), "Start Again"));
    g_assert_true(gtk_widget_has_css_class(GTK_WIDGET(driver_window()), BL_PRESENTING));

    gate_close(GATE_TRAINING);
    driver_press_key(XK_Control_L, XK_r);
    driver_wait_until(gate_held(GATE_TRAINING) > 0);
    g_assert_null(find_words(driver_window(), "Training was cancelled"));
    gate_open(GATE_TRAINING);
    assert_finishes();
    driver_key(0, XK_Escape);
    g_assert_false(gtk_widget_has_css_class(GTK_WIDGET(driver_window()), BL_PRESENTING));
}

static void test_cancel_reconstructing(void)
{
    driver_act("learner", "knn");
    gate_close(GATE_TRAINING);
    driver_start("reconstruct", NULL);
    driver_wait_until(in_bar(driver_window(), "Retraining"));
    press_in_bar(driver_window(), "Cancel");
    gate_open(GATE_TRAINING);
    assert_finishes();
    g_assert_false(bl_document_demo(driver_document()).reconstruct);
}

static void test_points_show_before_the_first_result(void)
{
    g_autoptr(BlScene) scene = bl_scene_copy(driver_scene());
    bl_scene_change(scene, &bl_setting_points, 77);
    g_auto(BlPage) page = bl_page_of(g_steal_pointer(&scene));
    gate_close(GATE_TRAINING);
    BlWindow *window =
        bl_window_new(gtk_window_get_application(GTK_WINDOW(driver_window())), &page, NULL);
    gtk_window_present(GTK_WINDOW(window));
    BlViewWidget *canvas = BL_VIEW_WIDGET(bl_window_canvas_widget(window));
    driver_wait_until(bl_view_widget_painting(canvas));
    g_assert_null(bl_document_analysis(bl_window_document(window)));
    g_assert_cmpint(bl_view_widget_painting(canvas)->request->input.scene->data.points->count, ==,
                    77);
    gtk_window_destroy(GTK_WINDOW(window));
    gate_open(GATE_TRAINING);
}

static void test_cancel_one_bound(void)
{
    driver_act("source", "blobs");
    cancel_at(GATE_PART_TRAINING, "Disagreement");
    const BlResults *results = driver_shown()->results;
    g_assert_cmpint(results->items[bl_bound_index("disagreement")].status, ==, BL_NOT_APPLICABLE);
    g_assert_cmpint(results->items[bl_bound_index("exact-tail")].status, ==, BL_HOLDS);

    press_in_bar(driver_window(), "Start Again");
    assert_finishes();
}

static void test_cancel_a_learning_curve(void)
{
    BlTrialRunner *runner = bl_document_trials(driver_document(), BL_LEARNING_CURVE);
    driver_act("source", "circles");
    gate_close(GATE_TRAINING);
    driver_start("split", "learning-curve");
    driver_wait_until(in_bar(driver_window(), "more and more points"));
    press_in_bar(driver_window(), "Cancel");
    gate_open(GATE_TRAINING);
    driver_wait_until(in_bar(driver_window(), "Start Again"));
    g_assert_false(bl_trial_runner_is_running(runner));

    press_in_bar(driver_window(), "Start Again");
    assert_finishes();
    driver_wait_until(!bl_trial_runner_is_running(runner));
    const BlTrials *trials = bl_trial_runner_trials(runner);
    g_assert_cmpint(bl_trials_finished(trials), ==, bl_trials_planned(trials));
}

static void test_cancel_an_export(void)
{
    driver_act("source", "xor");
    cancel_at(GATE_TRAINING, "Training");
    gate_close(GATE_TRAINING);
    driver_start("export", NULL);
    GtkWindow *dialog = driver_wait_for_dialog(BL_TYPE_EXPORT_DIALOG);
    driver_wait_until(in_bar(dialog, "Training"));
    press_in_bar(dialog, "Cancel");
    driver_wait_for_no_dialog(BL_TYPE_EXPORT_DIALOG);
    gate_open(GATE_TRAINING);
    driver_wait_until(gate_cancelled(GATE_TRAINING) == 1);
}

static void cancel_held(Gate gate, gpointer window)
{
    driver_wait_until(gate_held(gate) > 0 && in_bar(window, "Cancel"));
    press_in_bar(window, "Cancel");
    driver_wait_until(!bl_jobs_are_running());
    gate_open(gate);
    driver_wait_until(gate_cancelled(gate) == 1);
    bl_jobs_finish();
}

static void test_cancel_reading(void)
{
    g_autofree char *path = write_scratch("slow.csv", "0,0,a\n1,1,b\n");
    gate_close(GATE_READING);
    driver_start("open-file", path);
    cancel_held(GATE_READING, driver_window());
    g_assert_cmpint(driver_scene()->data.points->count, ==, 200);
    driver_wait_until(find_words(driver_window(), "was not opened"));
    driver_act("open-file", path);
    g_assert_cmpint(driver_scene()->data.points->count, ==, 2);
}

static void start_lesson_work(const char *action)
{
    driver_act("lesson", "order");
    gate_close(GATE_LESSON_WORK);
    g_assert_true(gtk_widget_activate_action(GTK_WIDGET(driver_window()), action, NULL));
}

static void test_cancel_a_check(void)
{
    start_lesson_work("lesson.check");
    cancel_held(GATE_LESSON_WORK, driver_window());
    driver_wait_until(find_words(driver_window(), "Cancelled"));
    g_assert_null(driver_dialog(GTK_TYPE_WINDOW));
}

static void test_cancel_a_handout(void)
{
    g_autofree char *path = scratch_path("handout.pdf");
    start_lesson_work("lesson.handout");
    driver_choose_file(path);
    cancel_held(GATE_LESSON_WORK, driver_window());
    g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
    g_assert_null(driver_dialog(GTK_TYPE_WINDOW));
}

static void test_cancel_marking(void)
{
    g_autoptr(BlLesson) lesson = example_lesson();
    g_autofree char *path = write_scratch("hand-ins/one.boundlab", "{}");
    g_autoptr(GFile) folder = g_file_new_for_path(path);
    gate_close(GATE_LESSON_WORK);
    bl_marking_window_present(GTK_WINDOW(driver_window()), lesson, folder);
    cancel_held(GATE_LESSON_WORK, driver_wait_for_dialog(ADW_TYPE_WINDOW));
    g_assert_null(driver_dialog(ADW_TYPE_WINDOW));
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    driver_add_test("/cancel-training", test_cancel_training);
    driver_add_test("/an-edit-starts-it-again", test_an_edit_starts_it_again);
    driver_add_test("/keys", test_keys);
    driver_add_test("/cancel-reconstructing", test_cancel_reconstructing);
    driver_add_test("/points-show-before-the-first-result",
                    test_points_show_before_the_first_result);
    driver_add_test("/cancel-one-bound", test_cancel_one_bound);
    driver_add_test("/cancel-a-learning-curve", test_cancel_a_learning_curve);
    driver_add_test("/cancel-an-export", test_cancel_an_export);
    driver_add_test("/cancel-reading", test_cancel_reading);
    driver_add_test("/cancel-a-check", test_cancel_a_check);
    driver_add_test("/cancel-marking", test_cancel_marking);
    driver_add_test("/chooser/cancel-a-handout", test_cancel_a_handout);
    return driver_run();
}

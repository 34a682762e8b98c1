/* A student's answers and an author's lesson survive other windows, other programs and full disks.
 */
#include "command.h"
#include "gate.h"
#include "homework.h"
#include "lesson-driver.h"

#include "app/editor/editor.h"
#include "lessons/hand-in.h"

/* With an id of its own, so that no other test has left progress in it. */
static char *write_lesson(const char *id)
{
    g_autofree char *text = example_with("week-3", id);
    g_autofree char *name = g_strconcat(id, ".boundlab", NULL);
    return write_scratch(name, text);
}

static void open_at(const char *path, int page)
{
    driver_act("open-file", path);
    driver_wait_until(coursework());
    driver_settle();
    bl_lesson_run_turn(bl_window_lesson_run(driver_window()), page);
    driver_settle();
}

static char *text_of(const char *path)
{
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

static gboolean file_has(const char *path, const char *words)
{
    g_autofree char *text = text_of(path);
    return strstr(text, words) != NULL;
}

/* NULL if no file of progress has these words in it. */
static char *progress_file_with(const char *words)
{
    g_autofree char *folder = g_build_filename(g_get_user_data_dir(), "boundlab", "progress", NULL);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name = dir ? g_dir_read_name(dir) : NULL; name; name = g_dir_read_name(dir)) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (name[0] != '.' && file_has(path, words))
            return g_steal_pointer(&path);
    }
    return NULL;
}

static char *wait_for_progress_with(const char *words)
{
    char *path = NULL;
    driver_wait_until((path = progress_file_with(words)));
    driver_settle();
    return path;
}

static void test_a_ticked_option(void)
{
    g_autofree char *lesson = write_lesson("ticked");
    open_at(lesson, PREDICTION_PAGE);
    press("Two or three");
    g_free(wait_for_progress_with("\"ticked\""));
    reopen_window();
    open_at(lesson, PREDICTION_PAGE);
    GtkWidget *option = find_button(driver_window(), "Two or three");
    g_assert_true(gtk_check_button_get_active(GTK_CHECK_BUTTON(option)));
    g_assert_null(response()->answered);
}

static void test_an_answer_waits_for_its_page(void)
{
    g_autofree char *lesson = write_lesson("slow");
    open_at(lesson, GOAL_PAGE);
    BlLessonRun *run = bl_window_lesson_run(driver_window());
    g_autofree char *old_share = g_strdup_printf("%d/60", driver_shown()->facts->compression_size);
    gate_close(GATE_TRAINING);
    driver_start("set", "m=437");
    bl_lesson_run_turn(run, NUMBER_PAGE);
    driver_wait_until(gate_held(GATE_TRAINING) > 0);
    gtk_editable_set_text(GTK_EDITABLE(find_where(driver_window(), has_placeholder, "Your number")),
                          old_share);
    g_signal_emit_by_name(find_button(driver_window(), "Check"), "clicked");
    driver_pump();
    g_assert_null(response()->answered);
    driver_wait_until(page_says("will be checked when"));
    gate_open(GATE_TRAINING);
    driver_settle();
    g_assert_null(response()->answered);
    g_assert_true(page_says("Not yet"));
}

static void test_a_page_sets_its_tool(void)
{
    driver_act("brush", NULL);
    driver_act("lesson", "support-vectors");
    const int count = driver_scene()->data.points->count;
    const BlVec point = driver_scene()->data.points->points[0].at;
    driver_drag(point, (BlVec){point.x * 0.8, point.y * 0.8}, 1);
    g_assert_cmpint(driver_scene()->data.points->count, ==, count);
    g_assert_true(driver_scene()->data.edited);
}

static GtkWindow *open_editor(const char *lesson)
{
    open_at(lesson, GOAL_PAGE);
    driver_start("edit-lesson", NULL);
    return driver_wait_for_dialog(BL_TYPE_EDITOR);
}

static void write_text(gpointer editor, const char *text)
{
    GtkTextView *view = GTK_TEXT_VIEW(find_of_type(editor, GTK_TYPE_TEXT_VIEW, 0));
    gtk_text_buffer_set_text(gtk_text_view_get_buffer(view), text, -1);
}

static gboolean has_tooltip(GtkWidget *widget, gconstpointer text)
{
    return g_strcmp0(gtk_widget_get_tooltip_text(widget), text) == 0;
}

static void test_a_page_moved_and_moved_back(void)
{
    g_autofree char *path = write_lesson("moved");
    GtkWindow *editor = open_editor(path);
    g_signal_emit_by_name(find_where(editor, has_tooltip, "Move the page down"), "clicked");
    g_signal_emit_by_name(find_where(editor, has_tooltip, "Move the page up"), "clicked");
    write_text(editor, "Back in its place");
    gtk_window_close(editor);
    driver_wait_for_no_dialog(BL_TYPE_EDITOR);

    g_autofree char *text = text_of(path);
    g_autoptr(BlLesson) before = example_lesson();
    g_autoptr(BlLesson) after = read_lesson(text);
    g_assert_cmpstr(bl_lesson_page(after, GOAL_PAGE)->text, ==, "Back in its place");
    for (int i = 0; i < bl_lesson_page_count(before); i++)
        g_assert_cmpint(bl_lesson_scene_page(after, i), ==, bl_lesson_scene_page(before, i));
}

static void test_try_it_gives_the_work_back(void)
{
    driver_click((BlVec){0.9, 0.9}, 1);
    driver_start("new-lesson", NULL);
    GtkWindow *editor = driver_wait_for_dialog(BL_TYPE_EDITOR);
    driver_act("set", "delta=0.01");
    g_autoptr(BlScene) mine = bl_scene_ref(driver_scene());
    g_signal_emit_by_name(find_button(editor, "Try It"), "clicked");
    driver_settle();
    g_assert_nonnull(coursework());

    driver_act("leave-lesson", NULL);
    g_assert_true(bl_scene_equal(driver_scene(), mine));
    driver_act("undo", NULL);
    driver_act("undo", NULL);
    g_assert_cmpint(driver_scene()->data.points->count, ==, 200);
    gtk_window_destroy(editor);
}

static void test_a_lesson_changed_outside(void)
{
    g_autofree char *path = write_lesson("outside");
    g_autofree char *elsewhere = scratch_path("mine.boundlab");
    GtkWindow *editor = open_editor(path);
    g_autofree char *theirs = example_with("Count the rings.", "Written by a colleague");
    g_assert_true(g_file_set_contents(path, theirs, -1, NULL));
    write_text(editor, "Written here");
    driver_answer("changed by another program", "Save As…");
    driver_choose_file(elsewhere);
    driver_wait_until(file_has(elsewhere, "Written here"));
    g_assert_true(file_has(path, "Written by a colleague"));
    gtk_window_destroy(editor);
}

static void test_closing_after_a_failed_save(void)
{
    g_autofree char *lesson = write_lesson("failing");
    g_autofree char *elsewhere = scratch_path("rescued.boundlab");
    open_at(lesson, NUMBER_PAGE);
    type_into("Your number", "0.1357");
    g_autofree char *path = wait_for_progress_with("0.1357");
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *away = g_strconcat(folder, "-away", NULL);
    g_assert_no_errno(rename(folder, away));
    g_assert_true(g_file_set_contents(folder, "in the way", -1, NULL));

    type_into("Your number", "0.2468");
    driver_press_key(XK_Control_L, XK_w);
    driver_answer("not saved", "Cancel");
    driver_press_key(XK_Control_L, XK_w);
    driver_answer("not saved", "Save As…");
    driver_choose_file(elsewhere);
    driver_wait_until(!driver_window());
    g_assert_no_errno(remove(folder));

    g_autoptr(BlScene) example = bl_scene_new_example();
    driver_open(example);
    open_at(lesson, NUMBER_PAGE);
    driver_act("open-file", elsewhere);
    driver_wait_until(g_str_equal(response()->text, "0.2468"));
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    driver_add_test("/student/ticked", test_a_ticked_option);
    driver_add_test("/student/slow-page", test_an_answer_waits_for_its_page);
    driver_add_test("/student/tool", test_a_page_sets_its_tool);
    driver_add_test("/author/moved-page", test_a_page_moved_and_moved_back);
    driver_add_test("/author/try-it", test_try_it_gives_the_work_back);
    driver_add_test("/chooser/changed-outside", test_a_lesson_changed_outside);
    driver_add_test("/chooser/failed-save", test_closing_after_a_failed_save);
    return driver_run();
}

/* Random use of the real window, which seldom lets it catch up. Each action is printed before it is
 * done. MONKEY_SEED gives other actions, and MONKEY_LOG names printed ones to do again, as they are
 * or cut down. `-m slow` does 10,000, and then again with threads and timers running freely. */
#include "command.h"
#include "driver.h"
#include "lockstep.h"
#include "monkey-script.h"
#include "wrap.h"

#include "app/data/mapping-editor.h"
#include "app/export/export-dialog.h"

#define MARK "do: "
#define MOST_TRIAL_POINTS 3000
#define CATCH_UP_TIME 200 /* milliseconds */

static BlWindow *window;
static gboolean is_in_lockstep;

DECLARE_WRAPPED(bl_trials_run);

/* In lockstep every job runs to its end, so long trials are left as if they had been stopped. */
void wrapped_bl_trials_run(BlTrials *trials, int threads, const BlWork *work)
{
    if (!is_in_lockstep ||
        bl_trials_planned(trials) * bl_trials_scene(trials)->data.points->count <=
            MOST_TRIAL_POINTS)
        real_bl_trials_run(trials, threads, work);
}

static void try_a_list(gpointer root, GRand *random)
{
    GtkWidget *list = find_of_type(find_of_type(root, BL_TYPE_MAPPING_EDITOR, 0),
                                   GTK_TYPE_DROP_DOWN, g_rand_int_range(random, 0, 5));
    if (list)
        gtk_drop_down_set_selected(
            GTK_DROP_DOWN(list),
            g_rand_int_range(
                random, 0,
                (int)g_list_model_get_n_items(gtk_drop_down_get_model(GTK_DROP_DOWN(list)))));
}

static void dismiss_dialogs(GRand *random)
{
    for (GtkWindow *found = NULL; (found = driver_dialog(GTK_TYPE_WINDOW));) {
        g_autoptr(GtkWindow) dialog = g_object_ref(found);
        driver_pump();
        for (int i = 0; i < 3; i++) {
            GtkWidget *row =
                find_of_type(dialog, ADW_TYPE_COMBO_ROW, g_rand_int_range(random, 0, 4));
            const guint choices =
                row ? g_list_model_get_n_items(adw_combo_row_get_model(ADW_COMBO_ROW(row))) : 0;
            if (choices > 0) {
                adw_combo_row_set_selected(ADW_COMBO_ROW(row),
                                           g_rand_int_range(random, 0, (int)choices));
                driver_pump();
            }
        }
        try_a_list(dialog, random);
        GtkWidget *accept = gtk_window_get_default_widget(dialog);
        if (ADW_IS_MESSAGE_DIALOG(dialog))
            adw_message_dialog_response(
                ADW_MESSAGE_DIALOG(dialog),
                adw_message_dialog_has_response(ADW_MESSAGE_DIALOG(dialog), "discard") ? "discard"
                                                                                       : "close");
        else if (accept && gtk_widget_get_sensitive(accept) && !BL_IS_EXPORT_DIALOG(dialog))
            g_signal_emit_by_name(accept, "clicked");
        gtk_window_destroy(dialog);
        driver_give_focus(GTK_WINDOW(window));
        driver_pump();
    }
}

static gboolean has_caught_up(void)
{
    lockstep_advance(CATCH_UP_TIME);
    driver_pump();
    return !lockstep_work() && driver_is_settled();
}

static void catch_up(void)
{
    if (!is_in_lockstep) {
        driver_settle();
        return;
    }
    driver_pump();
    driver_wait_until(has_caught_up());
}

static void open_window(void)
{
    g_autoptr(BlScene) example = bl_scene_new_example();
    window = driver_present(example);
    catch_up();
}

static void close_window(void)
{
    driver_pump(); /* GTK keeps a widget alive until it has seen the button go up */
    driver_close();
}

/* However it got here, the window ends up showing its scene. */
static void check_window(GRand *random)
{
    catch_up();
    dismiss_dialogs(random);
    catch_up();
    /* A lesson's page may have put the picture away. */
    const BlAnalysis *shown =
        find_view(window, "boundary") ? driver_painted() : bl_document_analysis(driver_document());
    g_assert_true(bl_scene_equal(shown->scene, driver_scene()));
}

static void open_text(const char *action, const char *escaped)
{
    /* A file of its own, as an earlier one may not have been read yet. */
    g_autofree char *name = g_strdup_printf("data-%x.csv", g_str_hash(escaped));
    g_autofree char *contents = g_strcompress(escaped);
    g_autofree char *path = write_scratch(name, contents);
    driver_start(action, path);
}

static void save_and_open(void)
{
    g_autofree char *path = scratch_path("saved.boundlab");
    g_autoptr(GFile) file = g_file_new_for_path(path);
    bl_saver_save_to(bl_window_saver(window), file);
    driver_start("open-file", path);
}

static void perform(const char *line)
{
    g_auto(GStrv) words = g_strsplit(line, " ", 2);
    const char *verb = words[0], *rest = words[1] ? words[1] : "";
    char *after = NULL;
    const int number = (int)strtol(rest, &after, 10);
    g_autoptr(GRand) random = g_rand_new_with_seed(number);
    GtkWidget *canvas = GTK_WIDGET(bl_window_canvas_widget(window));
    if (g_str_equal(verb, "move")) { /* in thousandths of the canvas */
        driver_move_over(canvas, number / 1000.0, g_ascii_strtod(after, NULL) / 1000);
    } else if (g_str_equal(verb, "down") || g_str_equal(verb, "up")) {
        driver_button(number, g_str_equal(verb, "down"));
    } else if (g_str_equal(verb, "key") || g_str_equal(verb, "shift")) {
        gtk_widget_grab_focus(canvas);
        driver_press_key(g_str_equal(verb, "key") ? 0 : XK_Shift_L, gdk_keyval_from_name(rest));
    } else if (g_str_equal(verb, "act")) {
        g_auto(GStrv) action = g_strsplit(rest, " ", 2);
        driver_start(action[0], action[1]);
    } else if (g_str_has_prefix(verb, "open-")) {
        open_text(verb, rest);
    } else if (g_str_equal(verb, "save-and-open")) {
        save_and_open();
    } else if (g_str_equal(verb, "list")) {
        try_a_list(window, random);
    } else if (g_str_equal(verb, "answer")) {
        dismiss_dialogs(random);
        return;
    } else if (g_str_equal(verb, "check")) {
        check_window(random);
    } else if (g_str_equal(verb, "reopen")) {
        driver_start("source", "moons");
        driver_start("experiment", NULL);
        close_window();
        open_window();
    } else if (g_str_equal(verb, "wait")) {
        if (is_in_lockstep)
            lockstep_advance(number);
    } else {
        g_assert_cmpstr(verb, ==, "work");
        lockstep_work();
    }
    if (is_in_lockstep || g_str_equal(verb, "wait") || g_str_equal(verb, "act"))
        driver_pump();
}

static GStrv read_script(const char *path)
{
    g_autofree char *log = NULL;
    g_autoptr(GError) error = NULL;
    g_file_get_contents(path, &log, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(GStrvBuilder) script = g_strv_builder_new();
    g_auto(GStrv) lines = g_strsplit(log, "\n", -1);
    for (char **line = lines; *line; line++)
        if (strstr(*line, MARK))
            g_strv_builder_add(script, strstr(*line, MARK) + strlen(MARK));
    return g_strv_builder_end(script);
}

static GStrv choose_script(void)
{
    if (g_getenv("MONKEY_LOG"))
        return read_script(g_getenv("MONKEY_LOG"));
    const char *seed = g_getenv("MONKEY_SEED") ? g_getenv("MONKEY_SEED") : "1";
    g_test_message("MONKEY_SEED=%s", seed);
    return monkey_script((guint32)g_ascii_strtoull(seed, NULL, 10), g_test_slow() ? 10000 : 600);
}

/* So that two runs can be compared. */
static void print_outcome(void)
{
    const BlSample *points = driver_scene()->data.points;
    double sum = 0;
    for (int i = 0; i < points->count; i++)
        sum += points->points[i].label * (points->points[i].at.x + 2 * points->points[i].at.y);
    g_test_message("now %s on %d points, with the checksum %.17g",
                   driver_scene()->config.learner->id, points->count, sum);
}

static void run_script(void)
{
    g_auto(GStrv) script = choose_script();
    g_assert_nonnull(script[0]);
    open_window();
    for (char **line = script; *line; line++) {
        g_test_message(MARK "%s", *line);
        perform(*line);
        if (g_str_has_prefix(*line, "answer"))
            print_outcome();
    }
    close_window();
}

static void test_in_lockstep(void)
{
    is_in_lockstep = TRUE;
    lockstep_begin();
    run_script();
    lockstep_end();
    is_in_lockstep = FALSE;
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    g_test_add_func("/monkey/lockstep", test_in_lockstep);
    if (g_test_slow())
        g_test_add_func("/monkey/free", run_script);
    return driver_run();
}

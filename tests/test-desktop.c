/* The real executable, seen from outside as a screen reader and a script see it. */
#include "command.h"
#include "support.h"

#include "config.h"

#include <atspi/atspi.h>
#include <gio/gio.h>

#define POLL_INTERVAL 50000 /* microseconds */
#define MOST_POLLS 2400

/* The limit only turns a hang into a failure. */
#define wait_until(condition)                                                                      \
    for (int polls = 0; !(condition); g_usleep(POLL_INTERVAL))                                     \
    g_assert_cmpint(polls++, <, MOST_POLLS)

static GSubprocess *launch(const char *argument)
{
    return g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE, NULL, g_getenv("BOUNDLAB"), argument,
                            NULL);
}

static gboolean activate(const char *action, const char *text)
{
    g_autoptr(GDBusConnection) bus = g_bus_get_sync(G_BUS_TYPE_SESSION, NULL, NULL);
    GVariant *arguments = text ? g_variant_new_parsed("(%s, [<%s>], @a{sv} {})", action, text)
                               : g_variant_new_parsed("(%s, @av [], @a{sv} {})", action);
    g_autoptr(GVariant) reply = g_dbus_connection_call_sync(
        bus, APP_ID, RESOURCES "/window/1", "org.gtk.Actions", "Activate", arguments, NULL,
        G_DBUS_CALL_FLAGS_NO_AUTO_START, -1, NULL, NULL);
    return reply != NULL;
}

static void kill_and_wait(GSubprocess *process)
{
    g_subprocess_force_exit(process);
    g_assert_true(g_subprocess_wait(process, NULL, NULL));
}

/* One line for each thing on show: "role: name: description". */
static void read_out(AtspiAccessible *node, GString *lines)
{
    g_autofree char *role = atspi_accessible_get_role_name(node, NULL);
    g_autofree char *name = atspi_accessible_get_name(node, NULL);
    g_autofree char *description = atspi_accessible_get_description(node, NULL);
    if (role && name && description)
        g_string_append_printf(lines, "\n%s: %s: %s", role, name, description);
    /* What a control has inside it is presentation. */
    if (role &&
        (strstr(role, "button") || g_str_equal(role, "combo box") || g_str_equal(role, "slider")))
        return;
    for (int i = 0, count = atspi_accessible_get_child_count(node, NULL); i < count; i++) {
        AtspiAccessible *child = atspi_accessible_get_child_at_index(node, i, NULL);
        if (child)
            read_out(child, lines);
        g_clear_object(&child);
    }
}

static gboolean screen_says(GString *lines, const char *words)
{
    while (g_main_context_iteration(NULL, FALSE))
        continue;
    AtspiAccessible *desktop = atspi_get_desktop(0);
    atspi_accessible_clear_cache(desktop);
    read_out(desktop, g_string_truncate(lines, 0));
    g_object_unref(desktop);
    return strstr(lines->str, words) != NULL;
}

static gboolean recovery_holds(const char *words)
{
    g_autofree char *folder =
        g_build_filename(g_get_user_state_dir(), "boundlab", "recovery", NULL);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name = dir ? g_dir_read_name(dir) : NULL; name; name = g_dir_read_name(dir)) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *text = NULL;
        if (g_str_has_suffix(name, ".boundlab") && g_file_get_contents(path, &text, NULL, NULL) &&
            strstr(text, words))
            return TRUE;
    }
    return FALSE;
}

static void test_screen_reader(void)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    g_autoptr(GSubprocess) process = launch(NULL);
    wait_until(screen_says(lines, "Change of set: 0.113, holds (drawn classifier)"));
    g_test_message("%s", lines->str);
    assert_contains(lines->str, "Distribution: 0.360, holds (stochastic classifier)");
    assert_contains(lines->str, "9 more do not apply");
    assert_contains(lines->str,
                    "Points and decision boundary: SVM · RBF · σ = 0.4 · C = 10. m = 200 · d = 11");
    assert_contains(lines->str, "p̂ = 0.055, p = 0.1: 0.483");
    assert_contains(lines->str, "The tightest bound on the drawn classifier");
    g_autoptr(GRegex) unnamed = g_regex_new(
        "^(.*button|slider|text|entry|combo box|check box|page tab): (Gtk\\w+|Adw\\w+)?:.*$",
        G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(unnamed, lines->str, 0, &match);
    g_autofree char *first_unnamed =
        g_match_info_matches(match) ? g_match_info_fetch(match, 0) : NULL;
    g_assert_cmpstr(first_unnamed, ==, NULL);

    g_assert_true(activate("set", "noise=0.1"));
    wait_until(screen_says(lines, "Stable scheme: not applicable"));
    g_assert_true(activate("panel", "margins"));
    wait_until(screen_says(lines, "Theorem 2.1: "));

    /* With nothing unsaved, no copy is left for the next launch to find. */
    wait_until(recovery_holds("\"noise\" : 0.1"));
    g_assert_true(activate("undo", NULL));
    wait_until(!recovery_holds("boundlab-scene"));
    kill_and_wait(process);
}

static void test_work_survives_a_kill(void)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    g_autoptr(GSubprocess) first = launch(NULL);
    wait_until(activate("set", "m=77"));
    wait_until(recovery_holds("\"m\" : 77"));
    kill_and_wait(first);

    g_autoptr(GSubprocess) second = launch(NULL);
    wait_until(screen_says(lines, "m = 77"));
    g_assert_true(recovery_holds("\"m\" : 77")); /* so a second crash would lose nothing either */

    /* Another launch leaves a running window's work alone. */
    g_autoptr(GSubprocess) third = launch("--lesson=halving");
    wait_until(screen_says(lines, "|H| = 16384"));
    g_assert_null(strstr(strstr(lines->str, "m = 77") + 1, "m = 77"));
    kill_and_wait(third);

    g_assert_true(activate("lesson", "order"));
    wait_until(screen_says(lines, "Save changes?"));
    kill_and_wait(second);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    /* The library warns whenever a program that it was reading goes away. */
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL);
    g_unsetenv("GTK_A11Y");
    atspi_init();
    g_test_add_func("/screen-reader", test_screen_reader);
    g_test_add_func("/recovery", test_work_survives_a_kill);
    return g_test_run();
}

/* The real executable, seen from outside as a screen reader and a script see it. */
#include "command.h"
#include "support.h"

#include "config.h"

#include <X11/Xutil.h>
#include <atspi/atspi.h>
#include <gio/gio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>

#define POLL_INTERVAL 50000 /* microseconds */
#define FIRST_WINDOW RESOURCES "/window/1"
#define SIZE_LIMIT 4096 /* bytes; the example scene needs more */

/* The limit only turns a hang into a failure. */
#define wait_until(condition)                                                                      \
    for (const gint64 limit = g_get_monotonic_time() + 2 * G_TIME_SPAN_MINUTE; !(condition);       \
         g_usleep(POLL_INTERVAL))                                                                  \
        if (g_get_monotonic_time() > limit)                                                        \
    g_error("%s: gave up waiting for %s", G_STRLOC, #condition)

static void set_up_child(gpointer limits_size)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* so that a failed test leaves no window behind */
    if (limits_size)
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){SIZE_LIMIT, SIZE_LIMIT});
}

/* As a shell would that had changed to this part of the scratch folder. */
static GSubprocess *launch_in(const char *folder, const char *argument, gboolean limits_size)
{
    g_autofree char *path = scratch_path(folder);
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE);
    g_subprocess_launcher_set_cwd(launcher, path);
    g_subprocess_launcher_setenv(launcher, "PWD", path, TRUE);
    g_subprocess_launcher_set_child_setup(launcher, set_up_child, GINT_TO_POINTER(limits_size),
                                          NULL);
    return g_subprocess_launcher_spawn(launcher, NULL, g_getenv("BOUNDLAB"), argument, NULL);
}

static GSubprocess *launch(const char *argument)
{
    return launch_in("", argument, FALSE);
}

/* NULL when nothing answers there. */
static GVariant *call(const char *object, const char *method, GVariant *arguments)
{
    g_autoptr(GDBusConnection) bus = g_bus_get_sync(G_BUS_TYPE_SESSION, NULL, NULL);
    return g_dbus_connection_call_sync(bus, APP_ID, object, "org.gtk.Actions", method, arguments,
                                       NULL, G_DBUS_CALL_FLAGS_NO_AUTO_START, G_MAXINT, NULL, NULL);
}

static gboolean activate_on(const char *object, const char *action, const char *text)
{
    g_autoptr(GVariant) reply =
        call(object, "Activate",
             text ? g_variant_new_parsed("(%s, [<%s>], @a{sv} {})", action, text)
                  : g_variant_new_parsed("(%s, @av [], @a{sv} {})", action));
    return reply != NULL;
}

static gboolean activate(const char *action, const char *text)
{
    return activate_on(FIRST_WINDOW, action, text);
}

static void kill_and_wait(GSubprocess *process)
{
    g_subprocess_force_exit(process);
    g_assert_true(g_subprocess_wait(process, NULL, NULL));
    g_assert_true(g_subprocess_get_if_signaled(process));
    g_assert_cmpint(g_subprocess_get_term_sig(process), ==, SIGKILL);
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

static gboolean file_holds(const char *path, const char *words)
{
    g_autofree char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) && strstr(text, words);
}

static char *recovery_folder(void)
{
    return scratch_path("state/boundlab/recovery");
}

/* So that the next test does not start with this one's work. */
static void forget_recovery(void)
{
    g_autofree char *folder = recovery_folder();
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name = dir ? g_dir_read_name(dir) : NULL; name; name = g_dir_read_name(dir)) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_assert_no_errno(remove(path));
    }
}

static gboolean recovery_holds(const char *words)
{
    g_autofree char *folder = recovery_folder();
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name = dir ? g_dir_read_name(dir) : NULL; name; name = g_dir_read_name(dir)) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_str_has_suffix(name, ".boundlab") && file_holds(path, words))
            return TRUE;
    }
    return FALSE;
}

/* With nothing unsaved, it must end cleanly and leave nothing to recover. */
static void quit(GSubprocess *process)
{
    activate_on(RESOURCES, "quit", NULL);
    g_assert_true(g_subprocess_wait_check(process, NULL, NULL));
    g_assert_false(recovery_holds("boundlab-scene"));
}

static char *write_scene(const char *name, const char *source)
{
    g_autofree char *arguments =
        g_strdup_printf("export --source %s --what scene -o %s", source, name);
    g_auto(Outcome) outcome = run_boundlab(NULL, arguments);
    g_assert_cmpint(outcome.status, ==, 0);
    return scratch_path(name);
}

static void test_screen_reader(void)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    g_autoptr(GSubprocess) process = launch(NULL);
    wait_until(screen_says(lines, ": 0.719, holds (drawn classifier)") &&
               strstr(lines->str, "d = 11") && strstr(lines->str, "p = 0.1"));
    g_test_message("%s", lines->str);
    assert_contains(lines->str, "Sample compression: Littlestone and Warmuth (1986)");
    assert_contains(lines->str, " more do not apply");
    assert_contains(lines->str,
                    "Points and decision boundary: SVM · RBF · σ = 0.4 · C = 10. m = 200 · d = 11");
    assert_contains(lines->str, "p = 0.1, share kept p̂ = 0.055: bound 0.483");
    assert_contains(lines->str, "At most 25.9% wrong");
    g_assert_true(activate("inspector", NULL));
    wait_until(screen_says(lines, "(m choose d)") &&
               strstr(lines->str, "The 11 ringed points alone"));
    g_autoptr(GRegex) unnamed = g_regex_new(
        "^(.*button|slider|text|entry|combo box|check box|page tab): (Gtk\\w+|Adw\\w+)?:.*$",
        G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(unnamed, lines->str, 0, &match);
    g_autofree char *first_unnamed =
        g_match_info_matches(match) ? g_match_info_fetch(match, 0) : NULL;
    g_assert_cmpstr(first_unnamed, ==, NULL);

    g_assert_true(activate("set", "noise=0.1"));
    wait_until(screen_says(lines, ": not applicable") && !strstr(lines->str, ": 0.113, holds"));
    g_assert_true(activate("panel", "margins"));
    wait_until(screen_says(lines, "The best threshold is"));

    /* With nothing unsaved, no copy is left for the next launch to find. */
    wait_until(recovery_holds("\"noise\": 0.1"));
    g_assert_true(activate("undo", NULL));
    wait_until(!recovery_holds("boundlab-scene"));
    quit(process);
}

static void test_work_survives_a_kill(void)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    g_autoptr(GSubprocess) first = launch(NULL);
    wait_until(activate("set", "m=77"));
    wait_until(recovery_holds("\"m\": 77"));
    kill_and_wait(first);

    g_autoptr(GSubprocess) second = launch(NULL);
    wait_until(screen_says(lines, "m = 77"));
    g_assert_true(recovery_holds("\"m\": 77")); /* so a second crash would lose nothing either */

    /* Another launch leaves a running window's work alone. */
    g_autoptr(GSubprocess) third = launch("--lesson=halving");
    wait_until(screen_says(lines, "Let every line vote"));
    g_assert_null(strstr(strstr(lines->str, "m = 77") + 1, "m = 77"));
    kill_and_wait(third);

    g_assert_true(activate("lesson", "order"));
    wait_until(screen_says(lines, "Save changes?"));
    kill_and_wait(second);
    forget_recovery();
}

/* From the back to the front, one a line. */
static gboolean window_titles_are(const char *expected)
{
    static Display *display;
    display = display ? display : XOpenDisplay(NULL);
    g_autoptr(GString) titles = g_string_new(NULL);
    Window root = DefaultRootWindow(display);
    Window parent = 0;
    Window *windows = NULL;
    unsigned count = 0;
    XGrabServer(display); /* so that none goes while they are read */
    XQueryTree(display, root, &root, &parent, &windows, &count);
    for (unsigned i = 0; i < count; i++) {
        XWindowAttributes attributes;
        XTextProperty title;
        XGetWindowAttributes(display, windows[i], &attributes);
        if (attributes.map_state == IsViewable &&
            XGetTextProperty(display, windows[i], &title,
                             XInternAtom(display, "_NET_WM_NAME", False))) {
            g_string_append_printf(titles, "%s\n", (const char *)title.value);
            XFree(title.value);
        }
    }
    XFree(windows);
    XUngrabServer(display);
    XSync(display, False);
    return g_str_equal(titles->str, expected);
}

static void test_recovered_work_and_a_named_file(void)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    g_autofree char *work = write_scene("work.boundlab", "moons");
    g_autofree char *other = write_scratch("other.csv", "0,0,0\n1,1,1\n");
    g_autoptr(GSubprocess) first = launch(work);
    wait_until(activate("set", "m=78"));
    wait_until(recovery_holds("\"m\": 78"));
    kill_and_wait(first);

    /* The file's older contents get no window at all. */
    g_autoptr(GSubprocess) second = launch(work);
    wait_until(screen_says(lines, "m = 78"));
    assert_contains(lines->str, "work.boundlab");
    wait_until(window_titles_are("• Two moons — Boundlab\n"));
    kill_and_wait(second);

    g_autoptr(GSubprocess) third = launch(other);
    wait_until(window_titles_are("• Two moons — Boundlab\nother.csv — Boundlab\n"));
    wait_until(activate("save", NULL));
    wait_until(file_holds(work, "\"m\": 78"));
    quit(third);
}

static void test_work_survives_termination(void)
{
    g_autoptr(GSubprocess) process = launch(NULL);
    wait_until(activate("set", "m=76"));
    g_subprocess_send_signal(process, SIGTERM);
    g_assert_true(g_subprocess_wait(process, NULL, NULL));
    g_assert_cmpint(g_subprocess_get_term_sig(process), ==, SIGTERM);
    g_assert_true(recovery_holds("\"m\": 76"));
    forget_recovery();
}

static void test_saving_through_a_linked_folder(void)
{
    g_autofree char *target = scratch_path("real/sub");
    g_autofree char *home = scratch_path("home");
    g_autofree char *link_path = scratch_path("home/link");
    g_assert_no_errno(g_mkdir_with_parents(target, 0700));
    g_assert_no_errno(g_mkdir_with_parents(home, 0700));
    g_assert_no_errno(symlink(target, link_path));
    g_autofree char *opened = write_scene("real/a.boundlab", "moons");
    g_autofree char *bystander = write_scratch("home/a.boundlab", "other work");

    g_autoptr(GSubprocess) process = launch_in("home/link", "../a.boundlab", FALSE);
    wait_until(activate("set", "m=79"));
    g_assert_true(activate("save", NULL));
    quit(process);
    g_assert_true(file_holds(opened, "\"m\": 79"));
    g_assert_true(file_holds(bystander, "other work"));
}

static void test_file_size_limit(void)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    g_autofree char *path = write_scene("limited.boundlab", "moons");
    g_autofree char *before = NULL;
    g_assert_true(g_file_get_contents(path, &before, NULL, NULL));
    g_autoptr(GSubprocess) process = launch_in("", path, TRUE);
    wait_until(activate("resample", NULL));
    g_assert_true(activate("save", NULL));
    wait_until(screen_says(lines, "Could not save"));
    g_assert_true(file_holds(path, before));
    kill_and_wait(process);
    forget_recovery();
}

/* Scripts rely on these. Add to the list with each release, and never take from it. */
static const struct {
    const char *object, *parameter;
    const char *state; /* in a new window; NULL for none, or any that a later release gives it */
    const char *names;
} released_actions[] = {
    {RESOURCES, "", NULL, "about help new-window quit"},
    {FIRST_WINDOW, "s", NULL, "learner lesson open-file open-test-file panel set source"},
    {FIRST_WINDOW, "", "[<true>]", "point-tool positive-class"},
    {FIRST_WINDOW, "", "[<false>]",
     "brush eraser negative-class present reconstruct show-posterior show-truth "
     "show-voronoi show-widest step-through"},
    {FIRST_WINDOW, "", NULL,
     "clear copy delete-point experiment export flip-point open open-test paste pin play "
     "redo remove-test resample save save-as show-help-overlay shuffle step-back "
     "step-forward stop-presenting undo unpin words zoom-in zoom-out zoom-reset"},
};

static void test_released_actions(void)
{
    g_autoptr(GSubprocess) process = launch(NULL);
    wait_until(activate("zoom-reset", NULL));
    for (gsize i = 0; i < G_N_ELEMENTS(released_actions); i++) {
        g_auto(GStrv) names = g_strsplit(released_actions[i].names, " ", -1);
        for (char **name = names; *name; name++) {
            g_autoptr(GVariant) reply =
                call(released_actions[i].object, "Describe", g_variant_new("(s)", *name));
            if (!reply)
                g_error("The action “%s” has gone", *name);
            const char *parameter = NULL;
            g_autoptr(GVariant) state = NULL;
            g_variant_get(reply, "((b&g@av))", NULL, &parameter, &state);
            g_autofree char *printed = g_variant_print(state, FALSE);
            g_assert_cmpstr(parameter, ==, released_actions[i].parameter);
            if (released_actions[i].state)
                g_assert_cmpstr(printed, ==, released_actions[i].state);
        }
    }
    quit(process);
}

static void test_window_shows_before_its_file(void)
{
    g_autofree char *path = scratch_path("slow.csv");
    g_assert_no_errno(mkfifo(path, 0600));
    g_autoptr(GSubprocess) process = launch(path);
    g_autoptr(GString) lines = g_string_new(NULL);
    wait_until(screen_says(lines, "Points and decision boundary"));
    g_assert_false(activate("zoom-in", NULL)); /* a script must not act on the empty scene */
    g_free(shell_output("printf '0,0,ant\\n1,1,bee\\n' >slow.csv"));
    wait_until(screen_says(lines, "slow.csv"));
    wait_until(activate("zoom-in", NULL));
    quit(process);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    /* The library warns whenever a program that it was reading goes away. */
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL);
    g_unsetenv("GTK_A11Y");
    /* These tests delete recovery files, which must never be a user's own. */
    g_autofree char *state = scratch_path("state");
    g_setenv("XDG_STATE_HOME", state, TRUE);
    atspi_init();
    g_test_add_func("/screen-reader", test_screen_reader);
    g_test_add_func("/window-before-its-file", test_window_shows_before_its_file);
    g_test_add_func("/recovery", test_work_survives_a_kill);
    g_test_add_func("/termination", test_work_survives_termination);
    g_test_add_func("/recovered-work-and-a-named-file", test_recovered_work_and_a_named_file);
    g_test_add_func("/saving-through-a-linked-folder", test_saving_through_a_linked_folder);
    g_test_add_func("/file-size-limit", test_file_size_limit);
    g_test_add_func("/released-actions", test_released_actions);
    return g_test_run();
}

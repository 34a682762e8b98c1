#include "app/application.h"

#include "app/installation.h"
#include "app/resources.h"
#include "app/termination.h"
#include "app/window/help.h"
#include "app/window/window.h"
#include "cli/commands.h"
#include "config.h"
#include "core/platform.h"
#include "editing/actions/actions.h"
#include "io/file.h"

#include <glib/gi18n.h>

/* What the command line asks for, and what came of opening it. */
typedef struct {
    BlArguments arguments;
    BlOpened opened;
    GError *error;
} Input;

typedef struct {
    Input input;
    gboolean reads_later; /* it names files, which are read once the window is open */
    GPtrArray *orphans;   /* BlRecovered; NULL once the first windows are open */
    gboolean opens_input;
} Launch;

static gboolean had_usage_error;

static BlWindow *open_window(GtkApplication *application, const BlPage *page,
                             BlRecovered *recovered)
{
    BlWindow *window = bl_window_new(application, page, recovered);
    /* A group of its own keeps one window's dialogs from blocking the others. */
    g_autoptr(GtkWindowGroup) group = gtk_window_group_new();
    gtk_window_group_add_window(group, GTK_WINDOW(window));
    gtk_window_present(GTK_WINDOW(window));
    return window;
}

static void on_new_window(BL_ACTION_ONLY, gpointer application)
{
    g_auto(BlPage) example = bl_page_of(bl_scene_new_example());
    open_window(application, &example, NULL);
}

static void on_quit(BL_ACTION_ONLY, gpointer application)
{
    g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(application));
    for (const GList *window = windows; window; window = window->next)
        gtk_window_close(window->data);
}

static void on_help(BL_ACTION_ONLY, gpointer application)
{
    bl_help_present(gtk_application_get_active_window(application));
}

static void on_about(BL_ACTION_ONLY, gpointer application)
{
    adw_show_about_window(gtk_application_get_active_window(application), "application-name",
                          "Boundlab", "application-icon", APP_ID, "version", VERSION, "comments",
                          _("See what a classifier rests on, and what theory guarantees"),
                          "license-type", GTK_LICENSE_GPL_3_0, "translator-credits",
                          _("translator-credits"), "destroy-with-parent", TRUE, NULL);
}

AdwApplication *bl_application_new(void)
{
    static const GActionEntry actions[] = {
        {.name = "new-window", .activate = on_new_window},
        {.name = "quit", .activate = on_quit},
        {.name = "help", .activate = on_help},
        {.name = "about", .activate = on_about},
    };
    static const char *const keys[][2] = {{"app.new-window", "<Control>n"},
                                          {"app.quit", "<Control>q"},
                                          {"app.help", "F1"},
                                          {"win.show-help-overlay", "<Control>question"}};
    bl_platform_trim_heap();
    g_resources_register(bl_ui_get_resource());
    g_set_application_name("Boundlab");
    /* Each launch is a process of its own, with its own folder, language and standard input. */
    AdwApplication *application = adw_application_new(APP_ID, G_APPLICATION_NON_UNIQUE);
    g_action_map_add_action_entries(G_ACTION_MAP(application), actions, G_N_ELEMENTS(actions),
                                    application);
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
        gtk_application_set_accels_for_action(GTK_APPLICATION(application), keys[i][0],
                                              (const char *[]){keys[i][1], NULL});
    return application;
}

static void clear_input(gpointer data)
{
    Input *input = data;
    bl_arguments_clear(&input->arguments);
    bl_opened_clear(&input->opened);
    g_clear_error(&input->error);
}

static void read_input(gpointer data, G_GNUC_UNUSED const BlWork *work)
{
    Input *input = data;
    bl_arguments_open(&input->arguments, &input->opened, &input->error);
}

/* Bad data is reported in the window too, as there may be no terminal. */
static gboolean reports_usage_error(const Input *input)
{
    return input->error && !input->opened.needs_chooser &&
           bl_print_error(input->error) == BL_EXIT_USAGE;
}

/* Scripts wait for this name, so it is taken only once the input is on show. The bus gives it to
 * the oldest launch that is still running. */
static void own_bus_name(G_GNUC_UNUSED gpointer window)
{
    GDBusConnection *bus = g_application_get_dbus_connection(g_application_get_default());
    if (bus)
        g_bus_own_name_on_connection(bus, APP_ID, G_BUS_NAME_OWNER_FLAGS_NONE, NULL, NULL, NULL,
                                     NULL);
}

static void show_input(BlWindow *window, Input *input)
{
    BlOpened *opened = &input->opened;
    own_bus_name(window);
    bl_opener_follow_launch(bl_window_opener(window), opened, input->error);
    if (!opened->lesson || input->error)
        return;
    /* A file goes on where it was left. Flags ask for one scene, which they may have changed. */
    const gboolean resumes = opened->data_file && opened->page_index < 0;
    bl_course_start(bl_window_course(window), opened->lesson,
                    &(BlLessonStart){opened->data_file, resumes ? -1 : MAX(opened->page_index, 0),
                                     opened->page.scene, FALSE});
}

static void on_input_read(gpointer window, gpointer input)
{
    had_usage_error =
        reports_usage_error(input) && !bl_document_is_modified(bl_window_document(window));
    if (had_usage_error)
        gtk_window_destroy(window);
    else
        show_input(window, input);
}

static void open_input(GtkApplication *application, Launch *launch)
{
    static const BlJobType type = {sizeof(Input), read_input,   clear_input, N_("Opening"),
                                   on_input_read, own_bus_name, FALSE};
    BlWindow *window = open_window(application, &launch->input.opened.page, NULL);
    if (!launch->reads_later) {
        show_input(window, &launch->input);
        return;
    }
    const Input input = {.arguments = launch->input.arguments};
    launch->input.arguments = (BlArguments){0};
    bl_opener_replace_reading(
        bl_window_opener(window),
        bl_job_start(&type, &input, bl_document_jobs(bl_window_document(window)), window));
}

static void on_activate(GtkApplication *application, Launch *launch)
{
    g_autoptr(GPtrArray) orphans = g_steal_pointer(&launch->orphans);
    if (!orphans) {
        g_action_group_activate_action(G_ACTION_GROUP(application), "new-window", NULL);
        return;
    }

    bl_installation_equip_toolkit();
    gtk_window_set_default_icon_name(APP_ID);
    for (guint i = 0; i < orphans->len; i++) {
        BlRecovered *recovered = orphans->pdata[i];
        bl_document_notify(
            bl_window_document(open_window(application, &recovered->page, recovered)),
            _("Recovered your unsaved work"));
    }
    if (launch->opens_input) /* last, so that it is in front */
        open_input(application, launch);
    else
        own_bus_name(NULL);
    if (launch->opens_input && orphans->len > 0)
        bl_document_notify(
            bl_window_document(BL_WINDOW(gtk_application_get_active_window(application))),
            _("Your unsaved work was recovered, in another window"));
    bl_flush_before_termination();
}

/* Whether the file that was named has newer work, which a crash kept from being saved. */
static gboolean is_recovered(const Launch *launch)
{
    const BlArguments *arguments = &launch->input.arguments;
    g_autoptr(GFile) file =
        arguments->path && !arguments->draw_from ? bl_file_for_path(arguments->path) : NULL;
    for (guint i = 0; i < launch->orphans->len; i++) {
        const BlRecovered *recovered = launch->orphans->pdata[i];
        if (bl_file_is_same(recovered->origin.file, file))
            return TRUE;
    }
    return FALSE;
}

/* Mistakes in flags are found before any window opens. */
static void open_flags(Launch *launch)
{
    Input *input = &launch->input;
    if (!launch->reads_later) {
        read_input(input, NULL);
        return;
    }
    input->opened.page = bl_page_of(bl_scene_new());
    bl_arguments_apply_learner(&input->arguments, input->opened.page.scene, &input->error);
}

static int run(Launch *launch, char **argv)
{
    BlArguments *arguments = &launch->input.arguments;
    if (!bl_window_arguments_parse(arguments, argv, &launch->input.error))
        return bl_print_error(launch->input.error);
    const gboolean has_display = gtk_init_check();
    launch->reads_later =
        has_display && (arguments->path || arguments->test || arguments->unlabelled);
    open_flags(launch);
    if (reports_usage_error(&launch->input))
        return BL_EXIT_USAGE;
    if (!has_display) {
        fprintf(
            stderr, "boundlab: %s\n",
            _("There is no display to open the window on. The subcommands need none; see --help"));
        return BL_EXIT_FAILED;
    }
    launch->orphans = bl_recovery_claim_orphans();
    launch->opens_input =
        bl_arguments_name_input(arguments) ? !is_recovered(launch) : launch->orphans->len == 0;
    g_autoptr(AdwApplication) application = bl_application_new();
    g_signal_connect(application, "activate", G_CALLBACK(on_activate), launch);
    const int status = g_application_run(G_APPLICATION(application), 0, NULL);
    return had_usage_error ? BL_EXIT_USAGE : status;
}

int bl_application_main(char **argv)
{
    Launch launch = {0};
    const int status = run(&launch, argv);
    clear_input(&launch.input);
    g_clear_pointer(&launch.orphans, g_ptr_array_unref);
    bl_jobs_finish();
    return status;
}

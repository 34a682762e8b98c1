#include "driver.h"

#include "command.h"

#include "app/application.h"
#include "app/course/course-offer.h"
#include "app/installation.h"
#include "editing/jobs/job.h"

#include <X11/Xutil.h>
#include <X11/extensions/XTest.h>
#include <gdk/x11/gdkx.h>

#define LONGEST_WAIT (2 * G_TIME_SPAN_MINUTE)
#define DRAG_STEPS 5
#define DARKEST_GREY 110 /* of 255 */

static AdwApplication *application;
static BlWindow *window;
static Display *display; /* a connection of our own, as another program would have */

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

/* GLib makes its table of quarks as it loads, and abandons it on purpose when the table is full. So
 * what the libraries allocate before the driver starts does not count as a leak. */
__attribute__((section(".preinit_array"),
               used)) static void (*const before_libraries)(void) = __lsan_disable;
#define count_leaks_from_now __lsan_enable
#else
#define count_leaks_from_now()
#endif

void driver_init(int *argc, char ***argv)
{
    count_leaks_from_now();
    test_init(argc, argv);
    /* The program looks for its schema beside itself, but tests are built deeper down. */
    g_autofree char *schemas = g_strjoin(":", SCHEMA_DIR, g_getenv("GSETTINGS_SCHEMA_DIR"), NULL);
    g_setenv("GSETTINGS_SCHEMA_DIR", schemas, TRUE);
    application = bl_application_new();
    g_assert_true(g_application_register(G_APPLICATION(application), NULL, NULL));
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", TRUE, NULL);
    display = XOpenDisplay(NULL);
    XAutoRepeatOn(display);
}

void driver_forget_preferences(void)
{
    g_autoptr(GSettings) preferences = bl_preferences_new();
    g_autoptr(GSettingsSchema) schema = NULL;
    g_object_get(preferences, "settings-schema", &schema, NULL);
    g_auto(GStrv) keys = g_settings_schema_list_keys(schema);
    for (int i = 0; keys[i]; i++)
        g_settings_reset(preferences, keys[i]);
    bl_course_offer_remember(preferences, NULL);
}

static void run_in_window(gconstpointer test)
{
    driver_forget_preferences();
    g_autoptr(BlScene) example = bl_scene_new_example();
    driver_open(example);
    ((GTestFunc)test)();
    if (window)
        driver_close();
}

void driver_add_test(const char *path, GTestFunc test)
{
    g_test_add_data_func(path, (gconstpointer)test, run_in_window);
}

int driver_run(void)
{
    const int status = g_test_run();
    driver_wait_until(!bl_jobs_are_running());
    bl_jobs_finish();
    return status;
}

BlWindow *driver_window(void)
{
    return window;
}

BlDocument *driver_document(void)
{
    return bl_window_document(window);
}

const BlScene *driver_scene(void)
{
    return bl_document_scene(driver_document());
}

double driver_setting(const char *key)
{
    return bl_scene_get(driver_scene(), bl_setting_find(key));
}

const BlAnalysis *driver_painted(void)
{
    const BlPainting *painting =
        bl_view_widget_painting(BL_VIEW_WIDGET(bl_window_canvas_widget(window)));
    return painting ? painting->request->input.analysis : NULL;
}

const BlAnalysis *driver_shown(void)
{
    g_assert_true(bl_scene_equal(driver_painted()->scene, driver_scene()));
    return driver_painted();
}

static gboolean is_open(void)
{
    return window && gtk_widget_get_mapped(GTK_WIDGET(window));
}

static gboolean count_frame(G_GNUC_UNUSED GtkWidget *widget, G_GNUC_UNUSED GdkFrameClock *clock,
                            gpointer frames)
{
    ++*(guint *)frames;
    return G_SOURCE_REMOVE;
}

/* Bounded, as a busy window always has something more to do. */
static void handle_pending(void)
{
    int rounds = 0;
    while (rounds < 200 && g_main_context_iteration(NULL, FALSE))
        rounds++;
}

void driver_pump(void)
{
    static guint frames;
    XSync(display, False);
    gdk_display_sync(gdk_display_get_default());
    handle_pending();
    /* GTK holds pointer motion back until the next frame. */
    const guint before = frames;
    if (is_open())
        gtk_widget_add_tick_callback(GTK_WIDGET(window), count_frame, &frames, NULL);
    while (is_open() && frames == before)
        g_main_context_iteration(NULL, TRUE);
    handle_pending();
}

gboolean driver_keeps_waiting(gboolean unmet, gint64 start, const char *condition)
{
    if (unmet && g_get_real_time() - start > LONGEST_WAIT)
        g_error("Gave up waiting at %s", condition);
    return unmet;
}

static gboolean lags(GtkWidget *widget, G_GNUC_UNUSED gconstpointer data)
{
    if (!BL_IS_VIEW_WIDGET(widget))
        return FALSE;
    BlViewWidget *shown = BL_VIEW_WIDGET(widget);
    const BlView *view = bl_view_widget_view(shown);
    const BlPainting *painting = bl_view_widget_painting(shown);
    /* While trials run, their view may never rest. */
    const gboolean restless =
        view->needs.trials &&
        bl_trial_runner_is_running(bl_document_trials(driver_document(), view->needs.trials));
    return !painting || painting->request->view != view ||
           painting->request->input.analysis != bl_document_analysis(driver_document()) ||
           (bl_view_widget_is_busy(shown) && !restless);
}

gboolean driver_is_settled(void)
{
    return !is_open() ||
           !(bl_jobs_are_running() || bl_document_is_busy(driver_document()) ||
             bl_document_is_pending(driver_document()) ||

             bl_saver_is_busy(bl_window_saver(window)) || find_where(window, lags, NULL));
}

void driver_settle(void)
{
    driver_pump();
    /* A new picture can change the layout, which asks for another in the next frame. */
    do {
        driver_wait_until(driver_is_settled());
        driver_pump();
    } while (!driver_is_settled());
}

static Window x_window(GtkWidget *widget)
{
    return gdk_x11_surface_get_xid(gtk_native_get_surface(gtk_widget_get_native(widget)));
}

void driver_resize(int width, int height)
{
    GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(window));
    gtk_window_set_default_size(GTK_WINDOW(window), width, height);
    XMoveResizeWindow(display, x_window(GTK_WIDGET(window)), 0, 0, width, height);
    driver_wait_until(gdk_surface_get_width(surface) >= width &&
                      gdk_surface_get_height(surface) >= height);
    driver_settle();
}

static gboolean is_viewable(GtkWidget *toplevel)
{
    XWindowAttributes attributes;
    return gtk_widget_get_mapped(toplevel) && gtk_widget_get_width(toplevel) > 0 &&
           XGetWindowAttributes(display, x_window(toplevel), &attributes) &&
           attributes.map_state == IsViewable;
}

void driver_give_focus(gpointer toplevel)
{
    driver_wait_until(is_viewable(toplevel));
    XSetInputFocus(display, x_window(toplevel), RevertToParent, CurrentTime);
}

void driver_focus(gpointer toplevel)
{
    driver_give_focus(toplevel);
    driver_settle();
}

BlWindow *driver_present(const BlScene *scene)
{
    g_auto(BlPage) page = bl_page_of(bl_scene_ref(scene));
    g_set_weak_pointer(&window, bl_window_new(GTK_APPLICATION(application), &page, NULL));
    /* Wherever the last test left the pointer, it would point at something. */
    XTestFakeMotionEvent(display, -1, DisplayWidth(display, 0) - 1, 0, CurrentTime);
    XSync(display, False);
    gtk_window_present(GTK_WINDOW(window));
    driver_give_focus(window);
    return window;
}

BlWindow *driver_open(const BlScene *scene)
{
    driver_present(scene);
    driver_settle();
    return window;
}

void driver_close(void)
{
    BlDocument *document = NULL;
    g_set_weak_pointer(&document, driver_document());
    gtk_window_destroy(GTK_WINDOW(window));
    /* Otherwise something still holds the window's parts, and its threads with them. */
    driver_wait_until(!window);
    driver_wait_until(!document);
}

static GdkRectangle place_on_screen(GtkWidget *widget, BlVec at)
{
    GtkNative *native = gtk_widget_get_native(widget);
    graphene_point_t place;
    BlVec inset;
    g_assert_true(gtk_widget_compute_point(widget, GTK_WIDGET(native),
                                           &GRAPHENE_POINT_INIT((float)at.x, (float)at.y), &place));
    gtk_native_get_surface_transform(native, &inset.x, &inset.y);
    GdkRectangle rect = {0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget)};
    Window child = 0;
    XTranslateCoordinates(display, x_window(widget), DefaultRootWindow(display),
                          (int)lround(place.x + inset.x), (int)lround(place.y + inset.y), &rect.x,
                          &rect.y, &child);
    return rect;
}

static void move_in(GtkWidget *widget, BlVec at)
{
    const GdkRectangle place = place_on_screen(widget, at);
    XTestFakeMotionEvent(display, -1, place.x, place.y, CurrentTime);
    XFlush(display);
}

void driver_move_to(BlVec frame_coordinates)
{
    GtkWidget *canvas = GTK_WIDGET(bl_window_canvas_widget(window));
    const BlPlot plot = bl_canvas_plot(bl_window_canvas(window));
    move_in(canvas, bl_vec_scale(bl_plot_to_page(&plot, frame_coordinates),
                                 bl_appearance_of(canvas).magnification));
}

void driver_move_over(gpointer widget, double across, double down)
{
    g_assert_nonnull(widget);
    move_in(widget,
            (BlVec){across * gtk_widget_get_width(widget), down * gtk_widget_get_height(widget)});
}

void driver_button(guint button, gboolean down)
{
    XTestFakeButtonEvent(display, button, down, CurrentTime);
    XFlush(display);
}

static void queue_key(guint key, gboolean down)
{
    if (key)
        XTestFakeKeyEvent(display, XKeysymToKeycode(display, key), down, CurrentTime);
}

void driver_hold_key(guint key, gboolean down)
{
    queue_key(key, down);
    XFlush(display);
}

/* All in one write, so that no delay on this side can make the key repeat. */
void driver_press_key(guint modifier, guint key)
{
    queue_key(modifier, TRUE);
    queue_key(key, TRUE);
    queue_key(key, FALSE);
    queue_key(modifier, FALSE);
    XFlush(display);
}

void driver_start(const char *action, const char *text)
{
    g_action_group_activate_action(G_ACTION_GROUP(window), action,
                                   text ? g_variant_new_string(text) : NULL);
}

static void release(guint button)
{
    driver_button(button, FALSE);
    driver_settle();
}

void driver_click(BlVec frame_coordinates, guint button)
{
    driver_move_to(frame_coordinates);
    driver_button(button, TRUE);
    release(button);
}

void driver_click_on(gpointer widget)
{
    driver_move_over(widget, 0.5, 0.5);
    driver_button(1, TRUE);
    release(1);
}

void driver_drag(BlVec from, BlVec to, guint button)
{
    driver_move_to(from);
    driver_button(button, TRUE);
    for (int step = 1; step <= DRAG_STEPS; step++) {
        driver_move_to(bl_vec_mix(from, to, (double)step / DRAG_STEPS));
        driver_pump();
    }
    release(button);
}

void driver_drag_across(gpointer widget, double from, double to)
{
    driver_move_over(widget, from, 0.5);
    driver_button(1, TRUE);
    for (int step = 1; step <= DRAG_STEPS; step++) {
        driver_move_over(widget, from + (to - from) * step / DRAG_STEPS, 0.5);
        driver_pump();
    }
    release(1);
}

void driver_key(guint modifier, guint key)
{
    driver_press_key(modifier, key);
    driver_settle();
}

void driver_type(const char *text)
{
    for (; *text; text++)
        driver_press_key(g_ascii_isupper(*text) || *text == '_' ? XK_Shift_L : 0, *text);
    driver_settle();
}

void driver_type_setting(const char *key, const char *text)
{
    GtkWidget *entry = find_for_setting(window, key, GTK_TYPE_ENTRY);
    driver_click_on(entry);
    driver_key(XK_Control_L, XK_a);
    driver_type(text);
    driver_wait_until(g_str_equal(gtk_editable_get_text(GTK_EDITABLE(entry)), text));
}

void driver_act(const char *action, const char *text)
{
    if (!g_action_group_get_action_enabled(G_ACTION_GROUP(window), action))
        g_error("The action “%s” is missing or disabled", action);
    driver_start(action, text);
    driver_settle();
}

char *driver_save_as(const char *name)
{
    char *path = scratch_path(name);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    bl_saver_save_to(bl_window_saver(window), file);
    driver_settle();
    return path;
}

GtkWindow *driver_dialog(GType type)
{
    g_autoptr(GList) toplevels = gtk_window_list_toplevels();
    for (const GList *item = toplevels; item; item = item->next)
        if (item->data != (gpointer)window && G_TYPE_CHECK_INSTANCE_TYPE(item->data, type) &&
            gtk_widget_get_visible(item->data))
            return item->data;
    return NULL;
}

GtkWindow *driver_wait_for_dialog(GType type)
{
    driver_wait_until(driver_dialog(type));
    driver_give_focus(driver_dialog(type));
    driver_pump();
    return driver_dialog(type);
}

static void return_focus(void)
{
    driver_pump(); /* an answer arrives after its dialog has gone */
    if (is_open())
        driver_give_focus(window);
    driver_pump();
}

void driver_wait_for_no_dialog(GType type)
{
    driver_wait_until(!driver_dialog(type));
    return_focus();
}

void driver_cancel_dialog(GType type)
{
    driver_wait_for_dialog(type);
    driver_press_key(0, XK_Escape);
    driver_wait_for_no_dialog(type);
}

void driver_answer(const char *words, const char *button)
{
    GtkWindow *dialog = NULL;
    g_set_weak_pointer(&dialog, driver_wait_for_dialog(ADW_TYPE_MESSAGE_DIALOG));
    assert_contains(adw_message_dialog_get_body(ADW_MESSAGE_DIALOG(dialog)), words);
    GtkWidget *label = NULL;
    for (int i = 0; !label || !g_str_equal(gtk_label_get_text(GTK_LABEL(label)), button); i++) {
        label = find_of_type(dialog, GTK_TYPE_LABEL, i);
        g_assert_nonnull(label);
    }
    driver_move_over(label, 0.5, 0.5);
    driver_button(1, TRUE);
    driver_button(1, FALSE);
    driver_wait_until(!dialog || !gtk_widget_get_visible(GTK_WIDGET(dialog)));
    g_clear_weak_pointer(&dialog);
    return_focus();
}

void driver_choose_file(const char *path)
{
    GtkWindow *chooser = driver_wait_for_dialog(GTK_TYPE_FILE_CHOOSER_DIALOG);
    const gboolean opens =
        gtk_file_chooser_get_action(GTK_FILE_CHOOSER(chooser)) == GTK_FILE_CHOOSER_ACTION_OPEN;
    if (opens)
        driver_press_key(XK_Control_L, XK_l);
    driver_wait_until(GTK_IS_TEXT(gtk_window_get_focus(chooser)));
    /* Typed keys would race with the chooser's completion. */
    gtk_editable_set_text(GTK_EDITABLE(gtk_window_get_focus(chooser)), path);
    /* It ignores Enter while it is still looking at the folder. */
    for (int frames = 0; driver_dialog(GTK_TYPE_FILE_CHOOSER_DIALOG); frames++) {
        g_assert_cmpint(frames, <, 5000);
        if (frames % 50 == 10)
            driver_press_key(0, XK_Return);
        driver_pump();
    }
    return_focus();
}

/* As 0xRRGGBB. */
static GArray *pixels_of(GtkWidget *widget)
{
    const GdkRectangle rect = place_on_screen(widget, (BlVec){0, 0});
    gdk_display_sync(gdk_display_get_default());
    XImage *image = XGetImage(display, DefaultRootWindow(display), rect.x, rect.y, rect.width,
                              rect.height, AllPlanes, ZPixmap);
    GArray *pixels = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_array_append_vals(pixels, image->data, rect.width * rect.height);
    g_assert_cmpint(image->bytes_per_line, ==, rect.width * sizeof(guint32));
    XDestroyImage(image);
    return pixels;
}

int driver_dark_pixels(gpointer widget)
{
    g_autoptr(GArray) pixels = pixels_of(widget);
    int dark = 0;
    for (guint i = 0; i < pixels->len; i++) {
        const guint32 rgb = g_array_index(pixels, guint32, i);
        dark += MAX(MAX(rgb >> 16 & 0xff, rgb >> 8 & 0xff), rgb & 0xff) < DARKEST_GREY;
    }
    return dark;
}

guint driver_checksum(gpointer widget)
{
    g_autoptr(GArray) pixels = pixels_of(widget);
    guint sum = 0;
    for (guint i = 0; i < pixels->len; i++)
        sum = 31 * sum + (g_array_index(pixels, guint32, i) & 0xffffff);
    return sum;
}

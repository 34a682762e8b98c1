#include "driver.h"

#include "app/application.h"
#include "app/installation.h"
#include "app/look.h"

#include <X11/extensions/XTest.h>
#include <gdk/x11/gdkx.h>

static AdwApplication *application;
static BlWindow *window;
static Display *display; /* a connection of our own, as another program would have */

void driver_init(void)
{
    bl_bind_translations();
    application = bl_application_new();
    g_assert_true(g_application_register(G_APPLICATION(application), NULL, NULL));
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
                 FALSE, NULL);
    display = XOpenDisplay(NULL);
    XAutoRepeatOff(display);
}

static gboolean note_frame(G_GNUC_UNUSED GtkWidget *widget, G_GNUC_UNUSED GdkFrameClock *clock,
                           gpointer framed)
{
    *(gboolean *)framed = TRUE;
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
    XSync(display, False);
    gdk_display_sync(gdk_display_get_default());
    handle_pending();
    /* GTK holds pointer motion back until the next frame. */
    gboolean framed = FALSE;
    if (window && gtk_widget_get_mapped(GTK_WIDGET(window)))
        gtk_widget_add_tick_callback(GTK_WIDGET(window), note_frame, &framed, NULL);
    while (window && gtk_widget_get_mapped(GTK_WIDGET(window)) && !framed)
        g_main_context_iteration(NULL, TRUE);
    handle_pending();
}

static gboolean is_settled(void)
{
    return !window ||
           (!bl_window_is_busy(window) && bl_canvas_shown_analysis(bl_window_canvas(window)));
}

void driver_settle(void)
{
    driver_pump();
    driver_wait_until(is_settled());
}

static Window x_window(GtkWidget *widget)
{
    return gdk_x11_surface_get_xid(gtk_native_get_surface(gtk_widget_get_native(widget)));
}

static gboolean is_viewable(GtkWindow *toplevel)
{
    XWindowAttributes attributes;
    return gtk_widget_get_mapped(GTK_WIDGET(toplevel)) &&
           XGetWindowAttributes(display, x_window(GTK_WIDGET(toplevel)), &attributes) &&
           attributes.map_state == IsViewable;
}

void driver_give_focus(GtkWindow *toplevel)
{
    driver_wait_until(is_viewable(toplevel));
    XSetInputFocus(display, x_window(GTK_WIDGET(toplevel)), RevertToParent, CurrentTime);
}

void driver_focus(GtkWindow *toplevel)
{
    driver_give_focus(toplevel);
    driver_settle();
}

BlWindow *driver_open(const BlScene *scene)
{
    g_set_weak_pointer(&window, bl_window_new(GTK_APPLICATION(application), scene));
    gtk_window_present(GTK_WINDOW(window));
    driver_focus(GTK_WINDOW(window));
    return window;
}

void driver_close(void)
{
    BlDocument *document = NULL;
    g_set_weak_pointer(&document, bl_window_document(window));
    gtk_window_destroy(GTK_WINDOW(window));
    /* Otherwise something still holds the window's parts, and its threads with them. */
    driver_wait_until(!window && !document);
}

static void move_in(GtkWidget *widget, BlVec at)
{
    GtkNative *native = gtk_widget_get_native(widget);
    graphene_point_t place;
    BlVec inset;
    g_assert_true(gtk_widget_compute_point(widget, GTK_WIDGET(native),
                                           &GRAPHENE_POINT_INIT((float)at.x, (float)at.y), &place));
    gtk_native_get_surface_transform(native, &inset.x, &inset.y);
    int x = 0;
    int y = 0;
    Window child = 0;
    XTranslateCoordinates(display, x_window(widget), DefaultRootWindow(display),
                          (int)lround(place.x + inset.x), (int)lround(place.y + inset.y), &x, &y,
                          &child);
    XTestFakeMotionEvent(display, -1, x, y, CurrentTime);
    XFlush(display);
}

void driver_move_to(BlVec frame_coordinates)
{
    GtkWidget *canvas = GTK_WIDGET(bl_window_canvas(window));
    const BlPlot plot = bl_canvas_plot(BL_CANVAS(canvas));
    move_in(canvas, bl_vec_scale(bl_plot_to_page(&plot, frame_coordinates),
                                 bl_look_of(canvas).magnification));
}

void driver_move_over(GtkWidget *widget, double across, double down)
{
    move_in(widget,
            (BlVec){across * gtk_widget_get_width(widget), down * gtk_widget_get_height(widget)});
}

void driver_button(guint button, gboolean down)
{
    XTestFakeButtonEvent(display, button, down, CurrentTime);
    XFlush(display);
}

void driver_press_key(guint modifier, guint key)
{
    const guint keys[] = {modifier, key, key, modifier};
    for (int i = 0; i < 4; i++)
        if (keys[i])
            XTestFakeKeyEvent(display, XKeysymToKeycode(display, keys[i]), i < 2, CurrentTime);
}

static void click(guint button)
{
    driver_button(button, TRUE);
    driver_button(button, FALSE);
    driver_settle();
}

void driver_click(BlVec frame_coordinates, guint button)
{
    driver_move_to(frame_coordinates);
    click(button);
}

void driver_click_on(GtkWidget *widget)
{
    driver_move_over(widget, 0.5, 0.5);
    click(1);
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

void driver_act(const char *action, const char *text)
{
    g_action_group_activate_action(G_ACTION_GROUP(window), action,
                                   text ? g_variant_new_string(text) : NULL);
    driver_settle();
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

static GtkWidget *find_within(GtkWidget *widget, GType type, int *index)
{
    if (!gtk_widget_get_mapped(widget))
        return NULL;
    if (G_TYPE_CHECK_INSTANCE_TYPE(widget, type) && (*index)-- == 0)
        return widget;
    GtkWidget *found = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find_within(child, type, index);
    return found;
}

GtkWidget *driver_find(gpointer root, GType type, int index)
{
    return find_within(root, type, &index);
}

#include "app/window-private.h"

#include "app/installation.h"
#include "app/look.h"
#include "config.h"
#include "io/lessons.h"

#include <glib/gi18n.h>

#define BUSY_DELAY 120 /* milliseconds; quicker work would only make the spinner flicker */
#define SIDEBAR_WIDTH 236
#define CANVAS_SHARE 0.645

G_DEFINE_FINAL_TYPE(BlWindow, bl_window, ADW_TYPE_APPLICATION_WINDOW)

BlDocument *bl_window_document(BlWindow *self)
{
    return self->document;
}

BlCanvas *bl_window_canvas(BlWindow *self)
{
    return self->canvas;
}

BlRecovery *bl_window_recovery(BlWindow *self)
{
    return self->recovery;
}

static void on_toast_dismissed(BlWindow *self, AdwToast *toast)
{
    if (self->last_toast == toast)
        g_clear_object(&self->last_toast);
}

void bl_window_toast(BlWindow *self, const char *text, gboolean offer_undo)
{
    if (self->last_toast)
        adw_toast_dismiss(self->last_toast);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *markup = g_markup_escape_text(valid, -1);
    AdwToast *toast = adw_toast_new(markup);
    if (offer_undo) {
        adw_toast_set_button_label(toast, _("Undo"));
        adw_toast_set_action_name(toast, "win.undo");
        self->toast_scene = bl_document_scene(self->document);
    }
    g_set_object(&self->last_toast, toast);
    g_signal_connect_object(toast, "dismissed", G_CALLBACK(on_toast_dismissed), self,
                            G_CONNECT_SWAPPED);
    adw_toast_overlay_add_toast(self->toasts, toast);
}

static void on_complaint(BlWindow *self, const char *sentence)
{
    bl_window_toast(self, sentence, FALSE);
}

static void show_busy(BlWindow *self, gboolean busy)
{
    gtk_spinner_set_spinning(GTK_SPINNER(self->spinner), busy);
    /* The panels dim, as their numbers belong to an earlier scene. */
    gtk_widget_set_opacity(GTK_WIDGET(self->panels),
                           busy && bl_document_is_busy(self->document) ? 0.55 : 1);
}

static void on_long_wait(gpointer data)
{
    BlWindow *self = data;
    self->busy_timer = 0;
    show_busy(self, TRUE);
}

gboolean bl_window_is_busy(BlWindow *self)
{
    return bl_document_is_busy(self->document) || bl_canvas_is_busy(self->canvas) ||
           bl_worker_is_busy(self->loader);
}

void bl_window_watch_work(BlWindow *self)
{
    if (!self->busy_timer && bl_window_is_busy(self))
        self->busy_timer = g_timeout_add_once(BUSY_DELAY, on_long_wait, self);
}

void bl_window_work_arrived(BlWindow *self)
{
    g_clear_handle_id(&self->busy_timer, g_source_remove);
    show_busy(self,
              bl_window_is_busy(self) && gtk_spinner_get_spinning(GTK_SPINNER(self->spinner)));
    bl_window_watch_work(self);
}

static void show_title(BlWindow *self, const BlScene *scene)
{
    const char *path = bl_document_path(self->document);
    const char *named = bl_scene_text(scene, BL_TEXT_TITLE);
    g_autofree char *file = path ? g_filename_display_basename(path) : NULL;
    g_autofree char *title = g_strconcat(bl_document_is_modified(self->document) ? "• " : "",
                                         *named ? named
                                         : file ? file
                                                : _("Untitled"),
                                         NULL);
    g_autofree char *long_title = g_strconcat(title, " — Boundlab", NULL);
    adw_window_title_set_title(self->title, title);
    adw_window_title_set_subtitle(self->title, *named && file ? file : "");
    if (g_strcmp0(gtk_window_get_title(GTK_WINDOW(self)), long_title) != 0)
        gtk_window_set_title(GTK_WINDOW(self), long_title);
}

static void on_changed(BlWindow *self)
{
    const BlScene *scene = bl_document_scene(self->document);
    show_title(self, scene);
    /* By now its Undo would take back some other step. */
    if (self->last_toast && adw_toast_get_action_name(self->last_toast) &&
        self->toast_scene != scene)
        adw_toast_dismiss(self->last_toast);
    gtk_label_set_label(self->positive_name, bl_scene_class_name(scene, +1));
    gtk_label_set_label(self->negative_name, bl_scene_class_name(scene, -1));
    g_autofree char *try_this =
        g_strdup_printf(_("Try this: %s"), bl_scene_text(scene, BL_TEXT_TRY_THIS));
    gtk_label_set_label(self->caption, bl_scene_text(scene, BL_TEXT_CAPTION));
    gtk_label_set_label(self->try_this, try_this);
    gtk_widget_set_visible(GTK_WIDGET(self->caption), scene->text[BL_TEXT_CAPTION] != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->try_this), scene->text[BL_TEXT_TRY_THIS] != NULL);
    gtk_widget_set_visible(self->caption_bar,
                           scene->text[BL_TEXT_CAPTION] || scene->text[BL_TEXT_TRY_THIS]);
    bl_window_update_actions(self);
    bl_window_watch_work(self);
}

static void on_analysed(BlWindow *self)
{
    bl_window_update_actions(self);
    bl_window_work_arrived(self);
}

void bl_window_set_presenting(BlWindow *self, gboolean presenting)
{
    gtk_widget_set_visible(self->header, !presenting);
    gtk_widget_set_visible(self->side, !presenting);
    gtk_widget_set_visible(self->leave_presentation, presenting);
    g_object_set(self, "fullscreened", presenting, NULL);
    if (presenting)
        gtk_widget_add_css_class(GTK_WIDGET(self), BL_PRESENTING);
    else
        gtk_widget_remove_css_class(GTK_WIDGET(self), BL_PRESENTING);
    gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
}

static void list_lessons(BlWindow *self)
{
    g_auto(GStrv) ids = bl_lesson_ids();
    for (int i = 0; ids[i]; i++) {
        g_autoptr(BlScene) lesson = bl_lesson_load(ids[i], NULL);
        g_autofree char *label = g_strdup_printf("_%d  %s", i + 1, lesson->text[BL_TEXT_TITLE]);
        g_autofree char *action = g_strconcat("win.lesson::", ids[i], NULL);
        g_menu_append(self->lesson_menu, label, action);
    }
}

static gboolean bl_window_close_request(GtkWindow *window)
{
    BlWindow *self = BL_WINDOW(window);
    if (!self->may_close && bl_document_is_modified(self->document)) {
        bl_window_when_saved(self, (BlPending){.closing = TRUE}, TRUE);
        return TRUE;
    }
    int width = 0;
    int height = 0;
    gtk_window_get_default_size(window, &width, &height);
    if (!gtk_widget_has_css_class(GTK_WIDGET(self), BL_PRESENTING))
        g_settings_set(self->preferences, "window-size", "(ii)", width, height);
    g_settings_set_boolean(self->preferences, "window-maximized", gtk_window_is_maximized(window));
    g_clear_pointer(&self->recovery, bl_recovery_free);
    return GTK_WINDOW_CLASS(bl_window_parent_class)->close_request(window);
}

BlWindow *bl_window_new(GtkApplication *application, const BlScene *scene)
{
    BlWindow *self = g_object_new(BL_TYPE_WINDOW, "application", application, NULL);
    self->document = bl_document_new(scene);
    self->recovery = bl_recovery_new(self->document);
    bl_window_init_opening(self);
    bl_window_add_actions(self);
    bl_canvas_bind(self->canvas, self->document);
    bl_sidebar_bind(self->sidebar, self->document);
    bl_stepper_bind(self->stepper, self->document);
    bl_panels_bind(self->panels, self->document);
    g_signal_connect_object(self->document, "changed", G_CALLBACK(on_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->document, "analysed", G_CALLBACK(on_analysed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->document, "complaint", G_CALLBACK(on_complaint), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->canvas, "painted", G_CALLBACK(bl_window_work_arrived), self,
                            G_CONNECT_SWAPPED);
    on_changed(self);
    gtk_window_set_focus(GTK_WINDOW(self), GTK_WIDGET(self->canvas));
    return self;
}

static void bl_window_dispose(GObject *object)
{
    BlWindow *self = BL_WINDOW(object);
    /* Losing the focus can still end a gesture, which the half-gone window must not hear of. */
    if (self->document) {
        gtk_window_set_focus(GTK_WINDOW(self), NULL);
        g_signal_handlers_disconnect_by_data(self->document, self);
    }
    g_clear_handle_id(&self->busy_timer, g_source_remove);
    g_clear_pointer(&self->loader, bl_worker_free);
    g_clear_pointer(&self->copier, bl_worker_free);
    g_clear_pointer(&self->recovery, bl_recovery_free);
    bl_pending_clear(&self->pending);
    g_clear_object(&self->last_toast);
    g_clear_object(&self->preferences);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(bl_window_parent_class)->dispose(object);
}

static void bl_window_class_init(BlWindowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = bl_window_dispose;
    GTK_WINDOW_CLASS(class)->close_request = bl_window_close_request;
    g_type_ensure(BL_TYPE_CANVAS);
    g_type_ensure(BL_TYPE_PANELS);
    g_type_ensure(BL_TYPE_SIDEBAR);
    g_type_ensure(BL_TYPE_STEPPER);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCES "/window.ui");
    gtk_widget_class_bind_template_child(widget_class, BlWindow, title);
    gtk_widget_class_bind_template_child(widget_class, BlWindow, toasts);
    gtk_widget_class_bind_template_child(widget_class, BlWindow, header);
    gtk_widget_class_bind_template_child(widget_class, BlWindow, side);
    gtk_widget_class_bind_template_child(widget_class, BlWindow, caption_bar);
    gtk_widget_class_bind_template_child(widget_class, BlWindow, spinner);
    gtk_widget_class_bind_template_child(widget_class, BlWindow, leave_presentation);
    gtk_widget_class_bind_template_child(widget_class, BlWindow, paned);
    gtk_widget_class_bind_template_child(widget_class, BlWindow, sidebar);
    gtk_widget_class_bind_template_child(widget_class, BlWindow, canvas);
    gtk_widget_class_bind_template_child(widget_class, BlWindow, stepper);
    gtk_widget_class_bind_template_child(widget_class, BlWindow, panels);
    gtk_widget_class_bind_template_child(widget_class, BlWindow, caption);
    gtk_widget_class_bind_template_child(widget_class, BlWindow, try_this);
    gtk_widget_class_bind_template_child(widget_class, BlWindow, positive_name);
    gtk_widget_class_bind_template_child(widget_class, BlWindow, negative_name);
    gtk_widget_class_bind_template_child(widget_class, BlWindow, recent_menu);
    gtk_widget_class_bind_template_child(widget_class, BlWindow, lesson_menu);
}

static void bl_window_init(BlWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->preferences = bl_preferences_new();
    int width = 0;
    int height = 0;
    g_settings_get(self->preferences, "window-size", "(ii)", &width, &height);
    gtk_window_set_default_size(GTK_WINDOW(self), width, height);
    g_object_set(self, "maximized", g_settings_get_boolean(self->preferences, "window-maximized"),
                 NULL);
    gtk_paned_set_position(self->paned, (int)(CANVAS_SHARE * (width - SIDEBAR_WIDTH)));
    g_signal_connect_object(self->preferences, "changed::recent-files",
                            G_CALLBACK(bl_window_list_recent_files), self, G_CONNECT_SWAPPED);
    bl_window_list_recent_files(self);
    list_lessons(self);
}

#include "app/window/caption.h"

#include "app/files/dialogs.h"
#include "app/widgets.h"
#include "config.h"

#include <glib/gi18n.h>

#define MOST_LINES 6 /* on show at once */
/* A label lays all of its text out at once, so past these it offers a window to read the rest in.
 */
#define MOST_CHARACTERS 3000
#define MOST_PARAGRAPHS 60

struct _BlCaption {
    GtkWidget parent;
    BlDocument *document;
    BlScene *shown; /* whose words are on show */
    GtkWidget *scroller, *content, *read_all;
    GtkLabel *caption, *task;
};

G_DEFINE_FINAL_TYPE(BlCaption, bl_caption, GTK_TYPE_WIDGET)

/* Returns whether all of it fits. */
static gboolean show_start(GtkLabel *label, const char *text)
{
    const char *end = text ? text : "";
    for (int characters = 0, paragraphs = 0;
         *end && characters < MOST_CHARACTERS && paragraphs < MOST_PARAGRAPHS;
         characters++, end = g_utf8_next_char(end))
        paragraphs += *end == '\n' || *end == '\r';
    g_autofree char *start =
        text ? g_strdup_printf("%.*s%s", (int)(end - text), text, *end ? "…" : "") : NULL;
    gtk_label_set_label(label, start ? start : "");
    gtk_widget_set_visible(GTK_WIDGET(label), text != NULL);
    return !*end;
}

static char *task_of(const BlScene *scene)
{
    const char *task = scene->words.text[BL_WORDS_TASK];
    return task ? g_strdup_printf(_("Try this: %s"), task) : NULL;
}

static void on_scene_changed(BlCaption *self)
{
    const BlScene *scene = bl_document_scene(self->document);
    if (self->shown && memcmp(&self->shown->words, &scene->words, sizeof scene->words) == 0)
        return;
    g_clear_pointer(&self->shown, bl_scene_unref);
    self->shown = bl_scene_ref(scene);

    const char *caption = scene->words.text[BL_WORDS_CAPTION];
    g_autofree char *task = task_of(scene);
    const gboolean caption_fits = show_start(self->caption, caption);
    const gboolean task_fits = show_start(self->task, task);
    gtk_widget_set_visible(self->read_all, !caption_fits || !task_fits);
    gtk_widget_set_visible(GTK_WIDGET(self), caption || task);
    gtk_adjustment_set_value(
        gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(self->scroller)), 0);
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

static void on_read_all(BlCaption *self)
{
    const char *caption = self->shown->words.text[BL_WORDS_CAPTION];
    g_autofree char *task = task_of(self->shown);
    g_autofree char *all = g_strjoin("\n\n", caption ? caption : "", task, NULL);
    bl_show_long_text(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))), _("Caption"), all);
}

static GtkSizeRequestMode bl_caption_get_request_mode(G_GNUC_UNUSED GtkWidget *widget)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

/* A scrolled window does not ask how tall wrapped text is at the width that it has. */
static void bl_caption_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                               int *minimum, int *natural, G_GNUC_UNUSED int *minimum_baseline,
                               G_GNUC_UNUSED int *natural_baseline)
{
    BlCaption *self = BL_CAPTION(widget);
    gtk_widget_measure(self->scroller, orientation, -1, minimum, NULL, NULL, NULL);
    *natural = *minimum;
    if (orientation == GTK_ORIENTATION_HORIZONTAL || for_size < 0)
        return;
    int needed = 0;
    int line = 0;
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, "x");
    pango_layout_get_pixel_size(layout, NULL, &line);
    gtk_widget_measure(self->content, orientation, for_size, &needed, NULL, NULL, NULL);
    /* Half a line shows that there is more. */
    *natural = MAX(*minimum, MIN(needed, MOST_LINES * line + line / 2));
}

static void bl_caption_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    gtk_widget_allocate(BL_CAPTION(widget)->scroller, width, height, baseline, NULL);
}

void bl_caption_bind(BlCaption *self, BlDocument *document)
{
    self->document = g_object_ref(document);
    bl_document_watch(document, "scene", G_CALLBACK(on_scene_changed), self);
    on_scene_changed(self);
}

static void bl_caption_dispose(GObject *object)
{
    BlCaption *self = BL_CAPTION(object);
    gtk_widget_dispose_template(GTK_WIDGET(self), BL_TYPE_CAPTION);
    g_clear_pointer(&self->shown, bl_scene_unref);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(bl_caption_parent_class)->dispose(object);
}

static void bl_caption_class_init(BlCaptionClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = bl_caption_dispose;
    widget_class->get_request_mode = bl_caption_get_request_mode;
    widget_class->measure = bl_caption_measure;
    widget_class->size_allocate = bl_caption_size_allocate;
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCES "/caption.ui");
    BL_BIND_CHILDREN(widget_class, BlCaption, scroller, content, caption, task, read_all);
    gtk_widget_class_bind_template_callback(widget_class, on_read_all);
}

static void bl_caption_init(BlCaption *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

#include "app/export/preview.h"

#include "app/widgets.h"
#include "config.h"
#include "editing/signals.h"
#include "export/caption.h"
#include "export/command-line.h"

#include <glib/gi18n.h>

#define PREVIEW_BYTES 6000

struct _BlExportPreview {
    AdwBin parent;
    char *latex;

    GtkStack *stack;
    GtkPicture *picture;
    GtkTextView *text;
    GtkLabel *problem, *caption, *command, *command_note, *copied;
    GtkWidget *words, *copy_latex;
};

G_DEFINE_FINAL_TYPE(BlExportPreview, bl_export_preview, ADW_TYPE_BIN)

static guint copying_signal;

static void show_start_of(GtkTextView *view, const char *text)
{
    const char *end = NULL;
    g_utf8_validate_len(text, strnlen(text, PREVIEW_BYTES), &end);
    g_autofree char *start = g_strdup_printf("%.*s%s", (int)(end - text), text, *end ? "…" : "");
    gtk_text_buffer_set_text(gtk_text_view_get_buffer(view), start, -1);
}

void bl_export_preview_show_command(BlExportPreview *self, const BlExportRequest *request,
                                    const char *scene_file, gboolean is_saved,
                                    const char *file_name)
{
    g_autofree char *command = bl_export_command(request, scene_file, file_name);
    g_autofree char *note =
        scene_file && !is_saved
            ? g_strdup_printf(_("The command reads “%s”, so save the scene under that name."),
                              scene_file)
            : NULL;

    gtk_label_set_label(self->command, command);
    gtk_label_set_label(self->command_note, note ? note : "");
    gtk_widget_set_visible(GTK_WIDGET(self->command_note), note != NULL);
    gtk_widget_set_visible(self->copy_latex, bl_latex_can_include(request));
    g_free(self->latex);
    self->latex = bl_caption_latex(request, gtk_label_get_label(self->caption), command, file_name);
}

void bl_export_preview_show(BlExportPreview *self, const BlExportJob *exported)
{
    gtk_stack_set_visible_child_name(self->stack, exported->error     ? "problem"
                                                  : exported->picture ? "picture"
                                                                      : "text");
    gtk_picture_set_paintable(self->picture, GDK_PAINTABLE(exported->picture));
    gtk_widget_set_visible(self->words, exported->caption != NULL);
    if (exported->error)
        gtk_label_set_label(self->problem, exported->error->message);
    else if (exported->text)
        show_start_of(self->text, exported->text);
    gtk_label_set_label(self->caption, exported->caption ? exported->caption : "");
    gtk_label_set_label(self->copied, "");
}

static void copy(BlExportPreview *self, const char *text, const char *message)
{
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), text);
    gtk_label_set_label(self->copied, message);
}

static void on_copy_caption(BlExportPreview *self)
{
    copy(self, gtk_label_get_label(self->caption), _("Caption copied"));
}

static void on_copy_latex(BlExportPreview *self)
{
    g_signal_emit(self, copying_signal, 0);
    copy(self, self->latex, _("LaTeX copied"));
}

static void on_copy_command(BlExportPreview *self)
{
    g_signal_emit(self, copying_signal, 0);
    copy(self, gtk_label_get_label(self->command), _("Command copied"));
}

static void bl_export_preview_finalize(GObject *object)
{
    g_free(BL_EXPORT_PREVIEW(object)->latex);
    G_OBJECT_CLASS(bl_export_preview_parent_class)->finalize(object);
}

static void bl_export_preview_class_init(BlExportPreviewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = bl_export_preview_finalize;
    copying_signal = bl_signal_new(BL_TYPE_EXPORT_PREVIEW, "copying");
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCES "/export-preview.ui");
    BL_BIND_CHILDREN(widget_class, BlExportPreview, stack, picture, text, problem, caption, command,
                     command_note, copied, words, copy_latex);
    gtk_widget_class_bind_template_callback(widget_class, on_copy_caption);
    gtk_widget_class_bind_template_callback(widget_class, on_copy_latex);
    gtk_widget_class_bind_template_callback(widget_class, on_copy_command);
}

static void bl_export_preview_init(BlExportPreview *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

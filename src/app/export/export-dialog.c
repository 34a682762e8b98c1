#include "app/export/export-dialog.h"

#include "app/controls/work-bar.h"
#include "app/export/animation-options.h"
#include "app/export/content-options.h"
#include "app/export/page-options.h"
#include "app/export/preview.h"
#include "app/files/dialogs.h"
#include "app/widgets.h"
#include "config.h"
#include "export/command-line.h"
#include "scenes/scene-file.h"

#include <glib/gi18n.h>

#define NUMBER_PATTERN "-%03d"
#define REMEMBERED "export-choices"

/* A window keeps these from one export to the next, so that a paper's figures match. */
typedef struct {
    BlImageOptions image;
    BlFormatId format;
    const BlView *what;
} Remembered;

struct _BlExportDialog {
    AdwWindow parent;
    BlDocument *document;
    gboolean zoomed;
    BlBox zoom;
    BlWorker *exporter;
    BlFormatId offered[BL_N_FORMATS]; /* in the order of the list */
    guint preview_idle;
    BlPurpose purpose; /* of the newest job */
    char *frames_name; /* with its pattern for the number */

    AdwComboRow *what, *format;
    BlAnimationOptions *animation;
    BlPageOptions *page;
    BlContentOptions *content;
    GtkWidget *options, *save, *copy, *spinner;
    BlExportPreview *preview;
};

G_DEFINE_FINAL_TYPE(BlExportDialog, bl_export_dialog, ADW_TYPE_WINDOW)

static const BlView *chosen_what(BlExportDialog *self)
{
    return bl_exportable_at((int)adw_combo_row_get_selected(self->what));
}

static BlFormatId chosen_format(BlExportDialog *self)
{
    return self->offered[MIN(adw_combo_row_get_selected(self->format), BL_N_FORMATS - 1)];
}

static void choose_format(BlExportDialog *self, BlFormatId format)
{
    for (guint i = 0; i < g_list_model_get_n_items(adw_combo_row_get_model(self->format)); i++)
        if (self->offered[i] == format)
            adw_combo_row_set_selected(self->format, i);
}

static BlExportRequest window_request(BlExportDialog *self)
{
    return bl_document_export_request(self->document, chosen_what(self),
                                      self->zoomed ? &self->zoom : NULL);
}

static BlExportRequest chosen_request(BlExportDialog *self)
{
    BlExportRequest request = window_request(self);
    request.format = chosen_format(self);
    bl_page_options_apply(self->page, &request);
    bl_content_options_apply(self->content, &request);
    bl_animation_options_apply(self->animation, &request);
    return request;
}

static gboolean is_numbered(const BlExportRequest *request)
{
    return request->animation.kind != BL_STILL && !bl_format_has_pages(request->format);
}

static char *suggested_name(const BlExportRequest *request)
{
    return g_strconcat(request->what->id, is_numbered(request) ? NUMBER_PATTERN : "",
                       bl_format(request->format)->extension, NULL);
}

static void show_command(BlExportDialog *self)
{
    const BlExportRequest request = chosen_request(self);
    GFile *file = bl_document_origin(self->document)->file;
    g_autofree char *scene_file = bl_scene_fits_flags(request.scene) ? NULL
                                  : file                             ? bl_file_display_name(file)
                                         : g_strdup("scene" BL_SCENE_EXTENSION);
    g_autofree char *name = suggested_name(&request);
    bl_export_preview_show_command(self->preview, &request, scene_file,
                                   file && !bl_document_is_modified(self->document), name);
}

static void submit(BlExportDialog *self, BlPurpose purpose, GFile *file, gboolean must_be_new)
{
    g_clear_handle_id(&self->preview_idle, g_source_remove);
    self->purpose = purpose;
    const BlExportJob job = {
        .request = chosen_request(self),
        .purpose = purpose,
        .position = bl_animation_options_position(self->animation),
        .wants_caption = purpose == BL_FOR_PREVIEW,
        .target = {.file = file, .inputs = bl_document_origin(self->document)->inputs},
        .must_be_new = must_be_new,
    };
    /* A new preview would cancel this export, so the options are locked meanwhile. */
    gtk_widget_set_sensitive(self->options, purpose == BL_FOR_PREVIEW);
    gtk_widget_set_sensitive(self->save, purpose == BL_FOR_PREVIEW);
    gtk_widget_set_sensitive(self->copy,
                             purpose == BL_FOR_PREVIEW && job.request.animation.kind == BL_STILL);
    gtk_widget_set_visible(self->spinner, TRUE);
    show_command(self);
    bl_exporter_submit(self->exporter, &job);
}

static void on_copying(BlExportDialog *self)
{
    bl_rows_commit_typing(self->options);
    show_command(self);
}

static void show_preview(BlExportDialog *self, const BlExportJob *exported)
{
    bl_export_preview_show(self->preview, exported);
    show_command(self);
    bl_animation_options_show_count(self->animation, exported->frames);
    gtk_widget_set_visible(self->spinner, FALSE);
    gtk_widget_set_sensitive(self->save, !exported->error);
    gtk_widget_set_sensitive(self->copy, !exported->error && exported->frames == 0);
}

static void remember(BlExportDialog *self)
{
    const BlExportRequest request = chosen_request(self);
    const Remembered remembered = {request.image, request.format, request.what};
    g_object_set_data_full(G_OBJECT(self->document), REMEMBERED,
                           g_memdup2(&remembered, sizeof remembered), g_free);
}

static void on_exported(gpointer owner, gpointer result)
{
    BlExportDialog *self = owner;
    const BlExportJob *exported = result;
    if (exported->purpose == BL_FOR_PREVIEW) {
        if (!bl_worker_is_busy(self->exporter) && !self->preview_idle)
            show_preview(self, exported);
    } else if (exported->error) {
        submit(self, BL_FOR_PREVIEW, NULL, FALSE);
        bl_show_message(GTK_WINDOW(self), _("Could not export"), exported->error->message);
    } else {
        remember(self);
        bl_export_announce(self->document, result);
        gtk_window_destroy(GTK_WINDOW(self));
    }
}

static gboolean update_preview(gpointer data)
{
    BlExportDialog *self = data;
    self->preview_idle = 0;
    submit(self, BL_FOR_PREVIEW, NULL, FALSE);
    return G_SOURCE_REMOVE;
}

/* One choice can set several controls, so the preview waits until they have all been set. */
static void on_option_changed(BlExportDialog *self)
{
    if (self->exporter && !self->preview_idle)
        self->preview_idle = g_idle_add_full(G_PRIORITY_HIGH_IDLE, update_preview, self, NULL);
}

static void on_what_changed(BlExportDialog *self)
{
    const BlExportRequest request = window_request(self);
    const BlFormatId before = chosen_format(self);
    g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
    guint count = 0;
    for (BlFormatId format = 0; format < BL_N_FORMATS; format++)
        if (bl_exportable_offers(request.what, format)) {
            self->offered[count++] = format;
            gtk_string_list_append(names, _(bl_format(format)->name));
        }
    adw_combo_row_set_model(self->format, G_LIST_MODEL(names));
    choose_format(self, before);
    bl_page_options_set_view(self->page, request.what);
    bl_content_options_show(self->content, &request, bl_document_analysis(self->document));
    bl_animation_options_offer(self->animation, request.what, request.scene);
    on_option_changed(self);
}

/* "steps.png" becomes "steps-%03d.png". */
static char *with_number(const char *name, BlFormatId format)
{
    const char *extension = strrchr(name, '.');
    return bl_name_is_numbered(name)
               ? g_strdup(name)
               : g_strdup_printf(
                     "%.*s%s%s", (int)(extension ? (gsize)(extension - name) : strlen(name)), name,
                     NUMBER_PATTERN, extension ? extension : bl_format(format)->extension);
}

/* The chooser did not see the names of numbered files, so nobody agreed to replace them. */
static void export_frames_to(gpointer owner, GFile *folder)
{
    BlExportDialog *self = owner;
    g_autoptr(GFile) files = folder ? g_file_get_child(folder, self->frames_name) : NULL;
    if (files)
        submit(self, BL_FOR_FILE, files, TRUE);
}

static void on_file_chosen(gpointer owner, GFile *file)
{
    BlExportDialog *self = owner;
    if (!file)
        return;
    g_autofree char *name = g_file_get_basename(file);
    g_autoptr(GError) error = NULL;
    BlFormatId typed = chosen_format(self);
    if (strchr(name, '.') && !bl_exportable_format_for(chosen_what(self), name, &typed, &error)) {
        bl_show_message(GTK_WINDOW(self), _("Could not export"), error->message);
        return;
    }
    choose_format(self, typed);
    const BlExportRequest request = chosen_request(self);
    if (!is_numbered(&request) &&
        (request.animation.kind == BL_STILL || !bl_name_is_numbered(name))) {
        submit(self, BL_FOR_FILE, file, FALSE);
        return;
    }
    g_free(self->frames_name);
    self->frames_name = with_number(name, typed);
    g_autoptr(GFile) folder = g_file_get_parent(file);
    if (bl_file_is_granted_alone(file))
        bl_choose_folder(GTK_WINDOW(self), _("Choose a Folder for the Frames"), export_frames_to,
                         self);
    else
        export_frames_to(self, folder);
}

static void on_save(BlExportDialog *self)
{
    bl_rows_commit_typing(self->options);
    const BlExportRequest request = chosen_request(self);
    g_autofree char *name = suggested_name(&request);
    bl_choose_file_to_save(GTK_WINDOW(self), _("Export"), name, FALSE, on_file_chosen, self);
}

static void on_copy(BlExportDialog *self)
{
    bl_rows_commit_typing(self->options);
    submit(self, BL_FOR_CLIPBOARD, NULL, FALSE);
}

/* Without its preview, the dialog is of no use. */
static void on_cancelled(gpointer owner)
{
    BlExportDialog *self = owner;
    if (self->purpose == BL_FOR_PREVIEW) {
        gtk_window_destroy(GTK_WINDOW(self));
        return;
    }
    submit(self, BL_FOR_PREVIEW, NULL, FALSE);
    gtk_widget_grab_focus(self->save);
}

void bl_export_dialog_present(GtkWindow *parent, BlDocument *document, const BlBox *zoom)
{
    bl_document_commit_typing(document);
    BlExportDialog *self = g_object_new(BL_TYPE_EXPORT_DIALOG, "transient-for", parent, NULL);
    self->document = g_object_ref(document);
    self->zoomed =
        zoom && bl_zoom_as_in_command(bl_document_scene(document)->data.frame, *zoom, &self->zoom);

    const Remembered *remembered = g_object_get_data(G_OBJECT(document), REMEMBERED);
    if (remembered) {
        BlImageOptions image = remembered->image;
        /* A title was about that figure alone. */
        image.has_title &= !*image.title;
        *image.title = '\0';
        bl_page_options_set_view(self->page, remembered->what);
        bl_page_options_show(self->page, &image);
    }
    g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
    for (int i = 0; bl_exportable_at(i); i++)
        gtk_string_list_append(names, _(bl_exportable_at(i)->name));
    adw_combo_row_set_model(self->what, G_LIST_MODEL(names));
    for (int i = 0; bl_exportable_at(i); i++)
        if (bl_exportable_at(i) == bl_document_view(document)->stage[0])
            adw_combo_row_set_selected(self->what, i);
    on_what_changed(self);
    if (remembered && bl_format_is_picture(remembered->format))
        choose_format(self, remembered->format);
    bl_watch(self->what, "notify::selected", G_CALLBACK(on_what_changed), self);
    gtk_window_set_focus(GTK_WINDOW(self), self->save);
    gtk_window_present(GTK_WINDOW(self));
}

static void bl_export_dialog_dispose(GObject *object)
{
    BlExportDialog *self = BL_EXPORT_DIALOG(object);
    g_clear_pointer(&self->exporter, bl_worker_free);
    g_clear_handle_id(&self->preview_idle, g_source_remove);
    g_clear_pointer(&self->frames_name, g_free);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(bl_export_dialog_parent_class)->dispose(object);
}

static void bl_export_dialog_class_init(BlExportDialogClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = bl_export_dialog_dispose;

    g_type_ensure(BL_TYPE_EXPORT_PREVIEW);
    g_type_ensure(BL_TYPE_WORK_BAR);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCES "/export-dialog.ui");
    BL_BIND_CHILDREN(widget_class, BlExportDialog, options, save, copy, spinner, preview);
    gtk_widget_class_bind_template_callback(widget_class, on_save);
    gtk_widget_class_bind_template_callback(widget_class, on_copy);
}

static void bl_export_dialog_init(BlExportDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    GtkBox *box = GTK_BOX(self->options);
    const BlRows rows = bl_rows_begin(
        &(BlRows){.changed = G_CALLBACK(on_option_changed), .owner = self}, box, NULL);
    self->what = bl_rows_add_choice(&rows, _("What"), NULL);
    self->format = bl_rows_add_choice(&rows, _("Format"), NULL);
    self->animation = bl_animation_options_new(&rows);
    self->page = bl_page_options_new(&rows, box);
    self->content = bl_content_options_new(&rows, box);
    self->exporter = bl_exporter_new(on_exported, on_cancelled, bl_window_jobs(self), self);
    bl_watch(self->preview, "copying", G_CALLBACK(on_copying), self);
}

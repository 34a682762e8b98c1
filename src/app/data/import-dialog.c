#include "app/data/import-dialog.h"

#include "app/controls/work-bar.h"
#include "app/data/guess-editor.h"
#include "app/data/pair-gallery.h"
#include "app/files/exporter.h"
#include "app/views/appearance.h"
#include "app/widgets.h"
#include "config.h"
#include "core/text.h"
#include "editing/files/rereader.h"
#include "editing/signals.h"
#include "io/file.h"
#include "views/registry.h"

#include <glib/gi18n.h>

struct _BlImportDialog {
    AdwWindow parent;
    BlImported imported;
    gpointer owner;
    BlImportKind kind;
    BlScene *scene;
    GPtrArray *tables;
    GFile *file;
    char *pasted;
    gboolean lacks_encoding; /* none could be detected */

    BlWorker *rereader, *importer, *previewer;
    BlScene *result;        /* of the current choices; NULL when they give none */
    gboolean awaits_result; /* Open was pressed before it came */
    char *ranked, *asked;   /* the table and classes of the pairs on show, and of the newest job */

    BlGuessEditor *guesses;
    BlMappingEditor *editor;
    GtkDropDown *sheet;
    GtkBox *sheet_row;
    GtkWidget *open, *gallery, *payment;
    GtkFlowBox *pairs;
    GtkCheckButton *foreknown;
    GtkPicture *picture;
    GtkLabel *remarks, *price;
};

G_DEFINE_FINAL_TYPE(BlImportDialog, bl_import_dialog, ADW_TYPE_WINDOW)

static guint chosen_sheet(BlImportDialog *self)
{
    return MIN(gtk_drop_down_get_selected(self->sheet), self->tables->len - 1);
}

static const BlTable *chosen_table(BlImportDialog *self)
{
    return self->tables->pdata[chosen_sheet(self)];
}

static gboolean is_busy(BlImportDialog *self)
{
    return bl_worker_is_busy(self->rereader) || bl_worker_is_busy(self->importer);
}

static void on_previewed(gpointer owner, gpointer result)
{
    BlImportDialog *self = owner;
    const BlExportJob *exported = result;
    if (self->result)
        gtk_picture_set_paintable(self->picture, GDK_PAINTABLE(exported->picture));
}

static void preview(BlImportDialog *self)
{
    const BlBackground background =
        bl_appearance_of(GTK_WIDGET(self)).dark ? BL_BACKGROUND_DARK : BL_BACKGROUND_LIGHT;
    const BlExportRequest request = {
        .what = &bl_view_boundary,
        .image = {.width = 560,
                  .height = 540,
                  .resolution = 1,
                  .background = background,
                  .font_size = 10,
                  .has_title = TRUE},
        .is_preview = TRUE,
        .scene = self->result,
        .state = bl_view_state_initial(),
        .demo = BL_NO_DEMO,
    };
    bl_exporter_submit(self->previewer, &(BlExportJob){.request = request});
}

static void on_open(BlImportDialog *self)
{
    self->awaits_result = is_busy(self);
    if (self->awaits_result || !self->result)
        return;
    gtk_widget_hide(GTK_WIDGET(self));
    self->imported(self->owner, self->result, self->file, self->kind);
    gtk_window_destroy(GTK_WINDOW(self));
}

static void show_pairs(BlImportDialog *self, const GArray *pairs)
{
    if (g_strcmp0(self->ranked, self->asked) == 0)
        return;
    g_free(self->ranked);
    self->ranked = g_strdup(self->asked);
    gtk_widget_set_visible(self->gallery, pairs != NULL);
    gtk_widget_set_visible(self->payment, pairs != NULL);
    if (pairs)
        bl_pair_gallery_fill(self->pairs, chosen_table(self), pairs, self->editor);
}

/* Takes the scene. Without one, the remarks say why. */
static void show_result(BlImportDialog *self, BlScene *taken, const char *remarks)
{
    g_clear_pointer(&self->result, bl_scene_unref);
    self->result = taken;
    g_autofree char *price = self->result ? bl_describe_price_of_axes(&self->result->data) : NULL;
    gtk_label_set_label(self->price, price ? price : "");
    gtk_widget_set_visible(GTK_WIDGET(self->price), price != NULL);
    gtk_widget_set_sensitive(self->open, self->result != NULL);
    gtk_label_set_label(self->remarks, remarks);
    if (self->result)
        preview(self);
    else
        gtk_picture_set_paintable(self->picture, NULL);
    if (self->awaits_result)
        on_open(self);
}

static void on_imported(gpointer owner, gpointer data)
{
    BlImportDialog *self = owner;
    BlImportJob *job = data;
    const char *remarks = job->imported ? job->notes : job->problem;
    if (is_busy(self))
        return;
    show_pairs(self, job->pairs);
    show_result(self, g_steal_pointer(&job->imported), remarks);
}

static void on_choice_changed(BlImportDialog *self)
{
    if (!self->importer || !gtk_widget_get_sensitive(GTK_WIDGET(self->editor)))
        return;
    BlOwnedChoices *choices = bl_mapping_editor_choices(self->editor);
    g_free(self->asked);
    self->asked = g_strdup_printf(
        "%p\t%s\t%s\t%s", (const void *)chosen_table(self), choices->numbers[BL_ROLE_LABEL],
        choices->positive ? choices->positive : "", choices->negative ? choices->negative : "");
    bl_pair_gallery_mark(self->pairs, self->editor);
    bl_importer_submit(self->importer,
                       &(BlImportJob){self->kind, chosen_table(self), self->scene, self->file,
                                      choices, !gtk_check_button_get_active(self->foreknown),
                                      .wants_pairs = g_strcmp0(self->ranked, self->asked) != 0});
}

static void show_table(BlImportDialog *self, gboolean keeps_choices)
{
    bl_worker_cancel(self->rereader);
    gtk_widget_set_sensitive(GTK_WIDGET(self->editor), TRUE);
    if (self->file || self->pasted)
        bl_guess_editor_show_rows(self->guesses, chosen_table(self));
    if (keeps_choices)
        bl_mapping_editor_replace_table(self->editor, chosen_table(self));
    else if (self->kind == BL_IMPORT_AGAIN)
        bl_mapping_editor_show(self->editor, &self->scene->data);
    else
        bl_mapping_editor_guess(self->editor, chosen_table(self),
                                self->kind == BL_IMPORT_TEST ? &self->scene->data : NULL);
    on_choice_changed(self);
}

static void on_sheet_changed(BlImportDialog *self)
{
    if (self->importer)
        show_table(self, FALSE);
}

static void show_unread(BlImportDialog *self, const char *problem)
{
    bl_worker_cancel(self->importer);
    gtk_widget_set_sensitive(GTK_WIDGET(self->editor), FALSE);
    show_result(self, NULL, problem);
}

static void on_reread(gpointer owner, gpointer data)
{
    BlImportDialog *self = owner;
    BlRereadJob *job = data;
    if (bl_worker_is_busy(self->rereader))
        return;
    if (!job->table) {
        show_unread(self, job->problem);
        return;
    }
    const gboolean has_same_columns =
        self->tables->len > 0 && chosen_table(self)->width == job->table->width;
    const guint sheet = self->tables->len > 0 ? chosen_sheet(self) : 0;
    if (self->tables->len > 0)
        g_ptr_array_remove_index(self->tables, sheet);
    g_ptr_array_insert(self->tables, (int)sheet, g_steal_pointer(&job->table));
    g_clear_pointer(&self->ranked, g_free);
    show_table(self, has_same_columns);
}

static void on_guess_corrected(BlImportDialog *self)
{
    const char *encoding = bl_guess_editor_encoding(self->guesses);
    if (self->lacks_encoding && !encoding) {
        bl_worker_cancel(self->rereader);
        show_unread(self, _("This file is not in UTF-8, and its encoding could not be detected. "
                            "Choose the language that it was written in."));
        return;
    }
    bl_worker_submit(
        self->rereader,
        &(BlRereadJob){.file = self->file ? g_object_ref(self->file) : NULL,
                       .pasted = g_strdup(self->pasted),
                       .encoding = g_strdup(encoding),
                       .sheet = self->tables->len > 0 ? g_strdup(chosen_table(self)->sheet) : NULL,
                       .rulings = bl_guess_editor_rulings(self->guesses)});
}

static void show_title(BlImportDialog *self)
{
    g_autofree char *name = bl_file_display_name(self->file);
    g_autofree char *subject =
        self->kind == BL_IMPORT_TEST ? g_strdup_printf(_("Test set: %s"), name) : g_strdup(name);
    g_autofree char *title =
        g_strconcat(gtk_window_get_title(GTK_WINDOW(self)), " — ", subject, NULL);
    gtk_window_set_title(GTK_WINDOW(self), title);
}

void bl_import_dialog_present(GtkWindow *parent, const BlImport *import, BlImported imported,
                              gpointer owner)
{
    BlImportDialog *self = g_object_new(BL_TYPE_IMPORT_DIALOG, "transient-for", parent, NULL);
    self->imported = imported;
    self->owner = owner;
    self->kind = import->kind;
    self->scene = bl_scene_ref(import->scene);
    g_set_object(&self->file, import->file);
    self->pasted = g_strdup(import->pasted);
    self->lacks_encoding = import->table_count == 0;
    g_autoptr(GtkStringList) sheets = gtk_string_list_new(NULL);
    for (guint i = 0; i < import->table_count; i++) {
        g_ptr_array_add(self->tables, bl_table_ref(import->tables[i]));
        gtk_string_list_take(
            sheets, bl_text_excerpt(import->tables[i]->sheet ? import->tables[i]->sheet : ""));
    }
    gtk_drop_down_set_model(self->sheet, G_LIST_MODEL(sheets));
    gtk_widget_set_visible(GTK_WIDGET(self->sheet_row), import->table_count > 1);
    bl_watch(self->sheet, "notify::selected", G_CALLBACK(on_sheet_changed), self);
    if (self->kind == BL_IMPORT_AGAIN)
        gtk_button_set_label(GTK_BUTTON(self->open), _("_Apply"));
    const char *guessed = self->lacks_encoding ? NULL : import->tables[0]->encoding;
    if (self->file && (guessed || self->lacks_encoding))
        bl_guess_editor_offer_encodings(self->guesses, guessed);
    if (self->file)
        show_title(self);
    if (self->lacks_encoding)
        on_guess_corrected(self);
    else
        on_sheet_changed(self);
    gtk_window_set_focus(GTK_WINDOW(self), self->lacks_encoding ? NULL : self->open);
    gtk_window_present(GTK_WINDOW(self));
}

static void bl_import_dialog_dispose(GObject *object)
{
    BlImportDialog *self = BL_IMPORT_DIALOG(object);
    g_clear_pointer(&self->rereader, bl_worker_free);
    g_clear_pointer(&self->importer, bl_worker_free);
    g_clear_pointer(&self->previewer, bl_worker_free);
    g_clear_pointer(&self->result, bl_scene_unref);
    g_clear_pointer(&self->scene, bl_scene_unref);
    g_clear_pointer(&self->tables, g_ptr_array_unref);
    g_clear_pointer(&self->ranked, g_free);
    g_clear_pointer(&self->asked, g_free);
    g_clear_pointer(&self->pasted, g_free);
    g_clear_object(&self->file);
    G_OBJECT_CLASS(bl_import_dialog_parent_class)->dispose(object);
}

static void bl_import_dialog_class_init(BlImportDialogClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = bl_import_dialog_dispose;
    g_type_ensure(BL_TYPE_GUESS_EDITOR);
    g_type_ensure(BL_TYPE_MAPPING_EDITOR);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
    g_type_ensure(BL_TYPE_WORK_BAR);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCES "/import-dialog.ui");
    BL_BIND_CHILDREN(widget_class, BlImportDialog, guesses, editor, sheet_row, open, gallery,
                     payment, pairs, foreknown, picture, remarks, price);
    gtk_widget_class_bind_template_callback(widget_class, on_choice_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_guess_corrected);
    gtk_widget_class_bind_template_callback(widget_class, on_open);
}

static void bl_import_dialog_init(BlImportDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->tables = g_ptr_array_new_with_free_func((GDestroyNotify)bl_table_unref);
    self->sheet = bl_narrow_drop_down_new(_("Sheet"));
    gtk_box_append(self->sheet_row, GTK_WIDGET(self->sheet));
    self->rereader = bl_rereader_new(on_reread, bl_destroy_window, bl_window_jobs(self), self);
    self->importer = bl_importer_new(on_imported, bl_destroy_window, bl_window_jobs(self), self);
    self->previewer = bl_exporter_new(on_previewed, NULL, NULL, self);
}

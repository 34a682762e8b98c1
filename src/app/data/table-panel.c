#include "app/data/table-panel.h"

#include "app/data/import-dialog.h"
#include "app/data/mapping-editor.h"
#include "app/widgets.h"
#include "config.h"

#include <glib/gi18n.h>

struct _BlTablePanel {
    AdwBin parent;
    BlDocument *document;
    BlWorker *importer;
    BlData shown; /* whose choices the editor began with */

    AdwBin *editor_place;
    BlMappingEditor *editor; /* NULL until there is a table */
    GtkWidget *pairs;
    GtkLabel *remarks;
    GtkCheckButton *scale;
};

G_DEFINE_FINAL_TYPE(BlTablePanel, bl_table_panel, ADW_TYPE_BIN)

static const BlData *data_of(BlTablePanel *self)
{
    return &bl_document_scene(self->document)->data;
}

static gboolean is_scaled(const BlData *data)
{
    return data->scale == BL_SCALE_FIT || !bl_frame_is_identity(data->frame);
}

static void show_remarks(BlTablePanel *self, const char *text, gboolean is_problem)
{
    g_autofree char *price = is_problem ? NULL : bl_describe_price_of_axes(data_of(self));
    g_autofree char *all = g_strstrip(g_strjoin("\n", text, price, NULL));
    gtk_label_set_label(self->remarks, all);
    gtk_widget_set_css_classes(
        GTK_WIDGET(self->remarks),
        (const char *[]){"caption", is_problem ? "error" : "dim-label", NULL});
    gtk_widget_set_visible(GTK_WIDGET(self->remarks), *all != '\0');
}

static void on_choice_changed(BlTablePanel *self)
{
    const BlMapping *mapping = &data_of(self)->mapping;
    const BlColumns columns = bl_mapping_editor_columns(self->editor);
    const int x = mapping->columns.column[BL_ROLE_X];
    const int y = mapping->columns.column[BL_ROLE_Y];
    /* Whoever has seen one pair and tries another is choosing by eye. Swapping the two is no new
     * pair. */
    const gboolean is_same_pair =
        MIN(x, y) == MIN(columns.column[BL_ROLE_X], columns.column[BL_ROLE_Y]) &&
        MAX(x, y) == MAX(columns.column[BL_ROLE_X], columns.column[BL_ROLE_Y]);
    BlOwnedChoices *choices = bl_mapping_editor_choices(self->editor);
    choices->choices.axis_choices = mapping->axis_choices;
    bl_importer_submit(self->importer, &(BlImportJob){.kind = BL_IMPORT_AGAIN,
                                                      .table = self->shown.backing.table,
                                                      .scene = bl_document_scene(self->document),
                                                      .choices = choices,
                                                      .pays = !is_same_pair});
}

static void on_scene_changed(BlTablePanel *self)
{
    const BlData *data = data_of(self);
    const BlTable *table = data->source ? NULL : data->backing.table;
    gtk_widget_set_visible(GTK_WIDGET(self), bl_data_is_from_a_file(data) && !data->source &&
                                                 !bl_document_is_in_lesson(self->document));
    if (data->backing.table && !self->editor) {
        self->editor = g_object_new(BL_TYPE_MAPPING_EDITOR, NULL);
        g_signal_connect_swapped(self->editor, "changed", G_CALLBACK(on_choice_changed), self);
        adw_bin_set_child(self->editor_place, GTK_WIDGET(self->editor));
    }
    gtk_widget_set_visible(GTK_WIDGET(self->editor_place), table != NULL);
    gtk_widget_set_visible(self->pairs, table && table->width > 3);
    gtk_check_button_set_active(self->scale, is_scaled(data));
    if (data->edited == self->shown.edited && data->backing.table == self->shown.backing.table &&
        bl_mapping_equal(&data->mapping, &self->shown.mapping))
        return;
    bl_worker_cancel(self->importer);
    bl_data_clear(&self->shown);
    self->shown = bl_data_copy(data);
    if (data->backing.table)
        bl_mapping_editor_show(self->editor, data);
    show_remarks(self, "", FALSE);
}

static void apply(gpointer owner, const BlScene *scene, G_GNUC_UNUSED GFile *file,
                  G_GNUC_UNUSED BlImportKind kind)
{
    BlTablePanel *self = owner;
    const gboolean loses_edits = data_of(self)->edited;
    bl_document_commit(self->document, bl_scene_copy(scene));
    if (loses_edits)
        bl_document_notify_undoable(self->document, _("The table’s points replaced your edits"));
}

static void on_imported(gpointer owner, gpointer data)
{
    BlTablePanel *self = owner;
    BlImportJob *result = data;
    if (bl_worker_is_busy(self->importer) ||
        !bl_mapping_equal(&result->scene->data.mapping, &self->shown.mapping) ||
        result->scene->data.backing.table != self->shown.backing.table)
        return;
    if (result->scene != bl_document_scene(self->document)) { /* something else changed meanwhile */
        on_choice_changed(self);
        return;
    }
    if (result->imported)
        apply(self, result->imported, NULL, BL_IMPORT_AGAIN);
    else /* so that the lists never disagree with the picture */
        bl_mapping_editor_show(self->editor, data_of(self));
    show_remarks(self, result->imported ? result->notes : result->problem, !result->imported);
}

static void on_pairs(BlTablePanel *self)
{
    bl_document_commit_typing(self->document);
    const BlImport import = {BL_IMPORT_AGAIN,
                             &data_of(self)->backing.table,
                             1,
                             NULL,
                             NULL,
                             bl_document_scene(self->document)};
    bl_import_dialog_present(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))), &import, apply,
                             self);
}

static void on_scale_toggled(BlTablePanel *self)
{
    const gboolean scales = gtk_check_button_get_active(self->scale);
    if (scales == is_scaled(data_of(self)))
        return;
    BlScene *draft = bl_document_draft(self->document);
    bl_data_rescale(&draft->data, scales ? BL_SCALE_FIT : BL_SCALE_GIVEN);
    for (int i = 0; i < draft->pin_count; i++)
        if (!draft->pins[i].data.source)
            bl_data_set_scale(&draft->pins[i].data, draft->data.scale);
    bl_document_commit(self->document, draft);
}

static void cancel_importing(gpointer data)
{
    BlTablePanel *self = data;
    bl_worker_cancel(self->importer);
    bl_mapping_editor_show(self->editor, data_of(self));
}

void bl_table_panel_bind(BlTablePanel *self, BlDocument *document)
{
    self->document = g_object_ref(document);
    self->importer =
        bl_importer_new(on_imported, cancel_importing, bl_document_jobs(document), self);
    show_remarks(self, "", FALSE);
    on_scene_changed(self);
    bl_document_watch(document, "scene", G_CALLBACK(on_scene_changed), self);
}

static void bl_table_panel_dispose(GObject *object)
{
    BlTablePanel *self = BL_TABLE_PANEL(object);
    g_clear_pointer(&self->importer, bl_worker_free);
    gtk_widget_dispose_template(GTK_WIDGET(object), BL_TYPE_TABLE_PANEL);
    bl_data_clear(&self->shown);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(bl_table_panel_parent_class)->dispose(object);
}

static void bl_table_panel_class_init(BlTablePanelClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = bl_table_panel_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCES "/table-panel.ui");
    BL_BIND_CHILDREN(widget_class, BlTablePanel, editor_place, pairs, remarks, scale);
    gtk_widget_class_bind_template_callback(widget_class, on_pairs);
    gtk_widget_class_bind_template_callback(widget_class, on_scale_toggled);
}

static void bl_table_panel_init(BlTablePanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

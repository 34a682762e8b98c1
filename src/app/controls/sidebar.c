#include "app/controls/sidebar.h"

#include "app/controls/choosers.h"
#include "app/controls/setting-row.h"
#include "app/data/table-panel.h"
#include "app/widgets.h"
#include "config.h"

#include <glib/gi18n.h>

struct _BlSidebar {
    AdwBin parent;
    BlDocument *document;
    AdwBin *source, *learner;
    GtkBox *data_rows, *learner_rows;
    BlTablePanel *table;
    GtkLabel *summary;
    GtkWidget *rows[BL_MAX_SETTINGS]; /* by bl_setting_at's index; NULL until first shown */
};

G_DEFINE_FINAL_TYPE(BlSidebar, bl_sidebar, ADW_TYPE_BIN)

static void on_scene_changed(BlSidebar *self)
{
    const BlScene *scene = bl_document_scene(self->document);
    GtkWidget *previous[2] = {NULL, NULL}; /* among the learner's rows, and the data's */
    for (int i = 0; bl_setting_at(i); i++) {
        const BlSetting *setting = bl_setting_at(i);
        const gboolean is_data = setting->scope == BL_SCOPE_DATA;
        const gboolean is_shown = setting->scope != BL_SCOPE_BOUNDS &&
                                  bl_setting_matters(setting, scene) &&
                                  (setting != &bl_setting_pick || bl_scene_get(scene, setting) > 0);
        if (is_shown && !self->rows[i]) {
            self->rows[i] = bl_setting_row_new(self->document, setting, FALSE);
            gtk_box_insert_child_after(is_data ? self->data_rows : self->learner_rows,
                                       self->rows[i], previous[is_data]);
        }
        if (self->rows[i]) {
            gtk_widget_set_visible(self->rows[i], is_shown);
            previous[is_data] = self->rows[i];
        }
    }

    gtk_label_set_label(self->summary, _(scene->config.learner->summary));
}

void bl_sidebar_bind(BlSidebar *self, BlDocument *document)
{
    self->document = g_object_ref(document);
    bl_table_panel_bind(self->table, document);
    adw_bin_set_child(self->source, bl_source_chooser_new(document));
    adw_bin_set_child(self->learner, bl_learner_chooser_new(document));
    on_scene_changed(self);
    bl_document_watch(document, "scene", G_CALLBACK(on_scene_changed), self);
}

static void bl_sidebar_dispose(GObject *object)
{
    gtk_widget_dispose_template(GTK_WIDGET(object), BL_TYPE_SIDEBAR);
    g_clear_object(&BL_SIDEBAR(object)->document);
    G_OBJECT_CLASS(bl_sidebar_parent_class)->dispose(object);
}

static void bl_sidebar_class_init(BlSidebarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = bl_sidebar_dispose;
    g_type_ensure(BL_TYPE_TABLE_PANEL);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCES "/sidebar.ui");
    BL_BIND_CHILDREN(widget_class, BlSidebar, source, table, learner, data_rows, learner_rows,
                     summary);
}

static void bl_sidebar_init(BlSidebar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

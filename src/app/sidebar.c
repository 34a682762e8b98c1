#include "app/sidebar.h"

#include "app/setting-row.h"
#include "config.h"

#include <glib/gi18n.h>

struct _BlSidebar {
    AdwBin parent;
    BlDocument *document;
    gboolean showing;
    GtkDropDown *source, *learner;
    GtkBox *data_rows, *learner_rows;
    GtkLabel *summary;
    GtkWidget *rows[BL_N_SETTINGS];
};

G_DEFINE_FINAL_TYPE(BlSidebar, bl_sidebar, ADW_TYPE_BIN)

static BlSettingSet visible_settings(const BlScene *scene)
{
    BlSettingSet visible = bl_learner_active_settings(scene->learner, &scene->settings);
    const gboolean holds_out = scene->settings.value[BL_SETTING_HOLD_OUT] > 0;
    if (scene->source)
        visible |= BL_SOURCE_SETTINGS;
    if (!scene->source || holds_out)
        visible |= BL_SETTING_BIT(BL_SETTING_HOLD_OUT);
    if (scene->source || holds_out)
        visible |= BL_SETTING_BIT(BL_SETTING_SEED);
    return visible;
}

static void on_changed(BlSidebar *self)
{
    const BlScene *scene = bl_document_scene(self->document);
    const BlSettingSet visible = visible_settings(scene);
    for (BlSettingId id = 0; id < BL_N_SETTINGS; id++)
        if (self->rows[id])
            gtk_widget_set_visible(self->rows[id], (visible & BL_SETTING_BIT(id)) != 0);
    int source = 0;
    while (scene->source && bl_source_at(source) != scene->source)
        source++;
    int learner = 0;
    while (bl_learner_at(learner) != scene->learner)
        learner++;
    self->showing = TRUE;
    gtk_drop_down_set_selected(self->source, scene->source ? source + 1 : 0);
    gtk_drop_down_set_selected(self->learner, learner);
    self->showing = FALSE;
    gtk_label_set_label(self->summary, _(scene->learner->summary));
}

static void on_source_chosen(BlSidebar *self)
{
    const int chosen = (int)gtk_drop_down_get_selected(self->source);
    if (!self->showing)
        gtk_widget_activate_action(GTK_WIDGET(self), "win.source", "s",
                                   chosen > 0 ? bl_source_at(chosen - 1)->id : "");
}

static void on_learner_chosen(BlSidebar *self)
{
    if (!self->showing)
        gtk_widget_activate_action(
            GTK_WIDGET(self), "win.learner", "s",
            bl_learner_at((int)gtk_drop_down_get_selected(self->learner))->id);
}

void bl_sidebar_bind(BlSidebar *self, BlDocument *document)
{
    self->document = g_object_ref(document);
    const BlSettingSet of_data =
        BL_SOURCE_SETTINGS | BL_SETTING_BIT(BL_SETTING_SEED) | BL_SETTING_BIT(BL_SETTING_HOLD_OUT);
    for (BlSettingId id = 0; id < BL_N_SETTINGS; id++) {
        if (!((of_data | BL_LEARNER_SETTINGS) & BL_SETTING_BIT(id)))
            continue;
        self->rows[id] = bl_setting_row_new(document, id, FALSE);
        gtk_box_append(of_data & BL_SETTING_BIT(id) ? self->data_rows : self->learner_rows,
                       self->rows[id]);
    }
    on_changed(self);
    g_signal_connect_object(document, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_swapped(self->source, "notify::selected", G_CALLBACK(on_source_chosen), self);
    g_signal_connect_swapped(self->learner, "notify::selected", G_CALLBACK(on_learner_chosen),
                             self);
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
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCES "/sidebar.ui");
    gtk_widget_class_bind_template_child(widget_class, BlSidebar, source);
    gtk_widget_class_bind_template_child(widget_class, BlSidebar, learner);
    gtk_widget_class_bind_template_child(widget_class, BlSidebar, data_rows);
    gtk_widget_class_bind_template_child(widget_class, BlSidebar, learner_rows);
    gtk_widget_class_bind_template_child(widget_class, BlSidebar, summary);
}

static void bl_sidebar_init(BlSidebar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_autoptr(GtkStringList) sources =
        gtk_string_list_new((const char *[]){_("Your own points"), NULL});
    for (int i = 0; bl_source_at(i); i++)
        gtk_string_list_append(sources, _(bl_source_at(i)->name));
    gtk_drop_down_set_model(self->source, G_LIST_MODEL(sources));
    g_autoptr(GtkStringList) learners = gtk_string_list_new(NULL);
    for (int i = 0; bl_learner_at(i); i++)
        gtk_string_list_append(learners, _(bl_learner_at(i)->name));
    gtk_drop_down_set_model(self->learner, G_LIST_MODEL(learners));
}

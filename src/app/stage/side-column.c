#include "app/stage/side-column.h"

#include "app/controls/setting-row.h"
#include "app/stage/divider.h"
#include "app/stage/pane.h"
#include "app/widgets.h"
#include "config.h"
#include "views/registry.h"
#include "views/set-names.h"

#include <glib/gi18n.h>

struct _BlSideColumn {
    GtkBox parent;
    BlDocument *document;
    BlViewWidget *card;
    GtkPaned *paned;
    GtkWidget *lower;
    GtkBox *confidence;
    GtkWidget *tries;
    BlPane *list, *panel;
    GtkMenuButton *panel_button;
    GMenu *panel_menu;
};

G_DEFINE_FINAL_TYPE(BlSideColumn, bl_side_column, GTK_TYPE_BOX)

static void on_view_changed(BlSideColumn *self)
{
    const BlView *panel = bl_document_view(self->document)->panel;
    bl_pane_set_view(self->panel, panel);
    gtk_menu_button_set_label(self->panel_button, _(panel->name));
    bl_set_accessible_label(self->panel_button, _(panel->name));
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->panel_button), _(panel->guide));
    gtk_widget_set_sensitive(
        GTK_WIDGET(self->confidence),
        bl_document_offers(self->document, bl_set_index(bl_control_id_at, bl_setting_delta.key)));
    /* The experiment has a row for every bound itself, and needs the whole column for them. */
    gtk_widget_set_visible(GTK_WIDGET(self->list), panel->needs.trials != BL_EXPERIMENT ||
                                                       !gtk_widget_get_visible(self->lower));
}

/* J is on show once it is paid, and beside a comparison, where the user chooses by eye. */
static void show_tries(BlSideColumn *self)
{
    gtk_widget_set_visible(
        self->tries,
        bl_scene_get(bl_document_scene(self->document), &bl_setting_tries) > 1 ||
            bl_view_state_is_staged(bl_document_view(self->document), &bl_view_compare));
}

void bl_side_column_set_presenting(BlSideColumn *self, gboolean presenting)
{
    gtk_widget_set_visible(self->lower, !presenting);
    gtk_widget_set_visible(GTK_WIDGET(self->confidence), !presenting);
    on_view_changed(self);
}

void bl_side_column_bind(BlSideColumn *self, BlDocument *document, GSettings *preferences)
{
    self->document = g_object_ref(document);
    bl_view_widget_bind(self->card, document, &bl_view_result);
    bl_pane_bind(self->list, document, &bl_view_bounds, FALSE);
    bl_pane_bind(self->panel, document, bl_document_view(document)->panel, FALSE);
    gtk_box_append(self->confidence, bl_setting_row_new(document, &bl_setting_delta, TRUE));
    self->tries = bl_setting_row_new(document, &bl_setting_tries, FALSE);
    gtk_box_append(self->confidence, self->tries);
    bl_document_watch(document, "scene view", G_CALLBACK(show_tries), self);
    show_tries(self);
    bl_remember_divider(self->paned, preferences, "panel-height", 0.54);
    bl_document_watch(document, "view opened", G_CALLBACK(on_view_changed), self);
    on_view_changed(self);
}

static void bl_side_column_dispose(GObject *object)
{
    BlSideColumn *self = BL_SIDE_COLUMN(object);
    gtk_widget_dispose_template(GTK_WIDGET(self), BL_TYPE_SIDE_COLUMN);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(bl_side_column_parent_class)->dispose(object);
}

static void bl_side_column_class_init(BlSideColumnClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = bl_side_column_dispose;
    g_type_ensure(BL_TYPE_PANE);
    g_type_ensure(BL_TYPE_VIEW_WIDGET);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCES "/side-column.ui");
    BL_BIND_CHILDREN(widget_class, BlSideColumn, card, paned, lower, confidence, list, panel,
                     panel_button, panel_menu);
}

static void bl_side_column_init(BlSideColumn *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (int i = 0; bl_view_at(i); i++) {
        g_autofree char *action = g_strconcat("win.panel::", bl_view_at(i)->id, NULL);
        if (bl_view_at(i)->placing.fits_panel)
            g_menu_append(self->panel_menu, _(bl_view_at(i)->name), action);
    }
}

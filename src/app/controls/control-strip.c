#include "app/controls/control-strip.h"

#include "app/controls/choosers.h"
#include "app/controls/setting-row.h"
#include "editing/actions/actions.h"
#include "views/set-names.h"

struct _BlControlStrip {
    AdwBin parent;
    BlDocument *document;
    BlSet shown;
};

G_DEFINE_FINAL_TYPE(BlControlStrip, bl_control_strip, ADW_TYPE_BIN)

static GtkWidget *control_new(BlDocument *document, int control)
{
    if (control >= BL_CONTROL_RESAMPLE)
        return g_object_new(GTK_TYPE_BUTTON, "label", bl_control_name(control), "action-name",
                            control == BL_CONTROL_RESAMPLE ? "win.resample" : "win.shuffle", NULL);
    if (control >= BL_CONTROL_SOURCE)
        return control == BL_CONTROL_SOURCE ? bl_source_chooser_new(document)
                                            : bl_learner_chooser_new(document);
    return bl_setting_row_new(document, bl_setting_at(control), TRUE);
}

/* Controls are hidden and never destroyed, as the one in use may be the cause of the change. */
static void update(BlControlStrip *self)
{
    BlSet wanted = bl_controls_at_hand(self->document);
    bl_set_put(&wanted, BL_CONTROL_POINTS, FALSE); /* the picture is that control */
    GtkFlowBox *box = GTK_FLOW_BOX(adw_bin_get_child(ADW_BIN(self)));
    for (int position = 0; position < BL_SET_CAPACITY && wanted != self->shown; position++) {
        /* The source and the learner come first. */
        const int control = (position + BL_CONTROL_SOURCE) % BL_SET_CAPACITY;
        GtkFlowBoxChild *slot = gtk_flow_box_get_child_at_index(box, position);
        if (bl_set_has(wanted, control) && !gtk_flow_box_child_get_child(slot))
            gtk_flow_box_child_set_child(slot, control_new(self->document, control));
        gtk_widget_set_visible(GTK_WIDGET(slot), bl_set_has(wanted, control));
    }
    self->shown = wanted;
}

void bl_control_strip_bind(BlControlStrip *self, BlDocument *document, int columns)
{
    gtk_flow_box_set_max_children_per_line(GTK_FLOW_BOX(adw_bin_get_child(ADW_BIN(self))), columns);
    self->document = g_object_ref(document);
    bl_document_watch(document, "scene view opened", G_CALLBACK(update), self);
    update(self);
}

static void bl_control_strip_dispose(GObject *object)
{
    G_OBJECT_CLASS(bl_control_strip_parent_class)->dispose(object);
    g_clear_object(&BL_CONTROL_STRIP(object)->document);
}

static void bl_control_strip_class_init(BlControlStripClass *class)
{
    G_OBJECT_CLASS(class)->dispose = bl_control_strip_dispose;
}

static void bl_control_strip_init(BlControlStrip *self)
{
    GtkFlowBox *box = g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE,
                                   "column-spacing", 18, NULL);
    for (int i = 0; i < BL_SET_CAPACITY; i++)
        gtk_flow_box_append(box,
                            g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "visible", FALSE, "focusable",
                                         FALSE, "valign", GTK_ALIGN_CENTER, NULL));
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(box));
    gtk_widget_add_css_class(GTK_WIDGET(self), "control-strip");
}

#include "app/stage/stage.h"

#include "app/stage/pane.h"

#define LEAST_PANE_WIDTH 285 /* in a view's units; two panes that would be narrower are stacked */
#define LEAST_HEIGHT 150

struct _BlStage {
    GtkWidget parent;
    BlDocument *document;
    GtkWidget *canvas;
    GtkWidget *panes[BL_STAGE_PANES];
    GtkWidget *shown[BL_STAGE_PANES];
};

G_DEFINE_FINAL_TYPE(BlStage, bl_stage, GTK_TYPE_WIDGET)

static void on_view_changed(BlStage *self)
{
    const BlViewState *state = bl_document_view(self->document);
    gboolean moved = FALSE;
    for (int pane = 0; pane < BL_STAGE_PANES; pane++) {
        const BlView *view = state->stage[pane];
        GtkWidget *shown = view && view->placing.is_canvas ? self->canvas
                           : view                          ? self->panes[pane]
                                                           : NULL;
        moved |= shown != self->shown[pane];
        self->shown[pane] = shown;
        gtk_widget_set_visible(self->panes[pane], shown == self->panes[pane]);
        if (shown == self->panes[pane])
            bl_pane_set_view(BL_PANE(shown), view);
    }
    gtk_widget_set_visible(self->canvas, bl_view_state_is_staged(state, &bl_view_boundary));
    if (moved)
        gtk_widget_queue_resize(GTK_WIDGET(self));
}

static void bl_stage_measure(GtkWidget *widget, GtkOrientation orientation,
                             G_GNUC_UNUSED int for_size, int *minimum, int *natural,
                             G_GNUC_UNUSED int *minimum_baseline,
                             G_GNUC_UNUSED int *natural_baseline)
{
    const BlStage *self = BL_STAGE(widget);
    const int panes = self->shown[1] ? 2 : 1;
    *minimum = orientation == GTK_ORIENTATION_HORIZONTAL ? LEAST_PANE_WIDTH : LEAST_HEIGHT * panes;
    for (int pane = 0; pane < panes && self->shown[pane]; pane++) {
        int least = 0;
        gtk_widget_measure(self->shown[pane], orientation, -1, &least, NULL, NULL, NULL);
        *minimum = MAX(*minimum, least);
    }
    *natural = *minimum;
}

static void bl_stage_size_allocate(GtkWidget *widget, int width, int height,
                                   G_GNUC_UNUSED int baseline)
{
    const BlStage *self = BL_STAGE(widget);
    const gboolean beside = bl_widget_area(widget).width >= 2 * LEAST_PANE_WIDTH;
    GtkAllocation place = {0, 0, self->shown[1] && beside ? width / 2 : width,
                           self->shown[1] && !beside ? height / 2 : height};
    for (int pane = 0; pane < BL_STAGE_PANES && self->shown[pane]; pane++) {
        gtk_widget_size_allocate(self->shown[pane], &place, -1);
        place = beside ? (GtkAllocation){place.width, 0, width - place.width, height}
                       : (GtkAllocation){0, place.height, width, height - place.height};
    }
}

void bl_stage_bind(BlStage *self, BlDocument *document)
{
    self->document = g_object_ref(document);
    bl_canvas_widget_bind(BL_CANVAS_WIDGET(self->canvas), document);
    for (int pane = 0; pane < BL_STAGE_PANES; pane++)
        bl_pane_bind(BL_PANE(self->panes[pane]), document, &bl_view_bounds, TRUE);
    bl_document_watch(document, "view", G_CALLBACK(on_view_changed), self);
    on_view_changed(self);
}

BlCanvasWidget *bl_stage_canvas(BlStage *self)
{
    return BL_CANVAS_WIDGET(self->canvas);
}

gboolean bl_stage_scroll(BlStage *self, int direction)
{
    gboolean scrolled = FALSE;
    for (int pane = 0; pane < BL_STAGE_PANES; pane++)
        scrolled |= self->shown[pane] == self->panes[pane] &&
                    bl_pane_scroll(BL_PANE(self->panes[pane]), direction);
    return scrolled;
}

void bl_stage_take_focus(BlStage *self)
{
    gtk_root_set_focus(gtk_widget_get_root(GTK_WIDGET(self)),
                       gtk_widget_get_visible(self->canvas) ? self->canvas : NULL);
}

static void bl_stage_dispose(GObject *object)
{
    BlStage *self = BL_STAGE(object);
    g_clear_pointer(&self->canvas, gtk_widget_unparent);
    for (int pane = 0; pane < BL_STAGE_PANES; pane++)
        g_clear_pointer(&self->panes[pane], gtk_widget_unparent);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(bl_stage_parent_class)->dispose(object);
}

static void bl_stage_class_init(BlStageClass *class)
{
    G_OBJECT_CLASS(class)->dispose = bl_stage_dispose;
    GTK_WIDGET_CLASS(class)->measure = bl_stage_measure;
    GTK_WIDGET_CLASS(class)->size_allocate = bl_stage_size_allocate;
}

static void bl_stage_init(BlStage *self)
{
    self->canvas = g_object_new(BL_TYPE_CANVAS_WIDGET, NULL);
    gtk_widget_set_parent(self->canvas, GTK_WIDGET(self));
    for (int pane = 0; pane < BL_STAGE_PANES; pane++) {
        self->panes[pane] = g_object_new(BL_TYPE_PANE, NULL);
        gtk_widget_set_parent(self->panes[pane], GTK_WIDGET(self));
    }
}

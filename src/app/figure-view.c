#include "app/figure-view.h"

#include "app/look.h"

struct _BlFigureView {
    GtkWidget parent;
    BlDocument *document;
    const BlFigure *figure;
    BlTrials *trials;
};

G_DEFINE_FINAL_TYPE(BlFigureView, bl_figure_view, GTK_TYPE_WIDGET)

static BlExhibit exhibit_of(BlFigureView *self)
{
    return (BlExhibit){.analysis = bl_document_analysis(self->document), .trials = self->trials};
}

static void refresh(BlFigureView *self)
{
    const BlExhibit exhibit = exhibit_of(self);
    if (!exhibit.analysis || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    g_autofree char *summary = self->figure->describe(&exhibit);
    bl_set_accessible_description(self, summary);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void bl_figure_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    BlFigureView *self = BL_FIGURE_VIEW(widget);
    const BlExhibit exhibit = exhibit_of(self);
    if (!exhibit.analysis)
        return;
    g_auto(BlSketch) sketch = {0};
    bl_sketch_begin(&sketch, widget, snapshot, bl_look_area(widget));
    self->figure->draw(&sketch.pen, &exhibit, bl_look_area(widget));
}

void bl_figure_view_bind(BlFigureView *self, BlDocument *document, const BlFigure *figure)
{
    self->document = g_object_ref(document);
    self->figure = figure;
    g_signal_connect_object(document, "analysed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
}

void bl_figure_view_set_trials(BlFigureView *self, const BlTrials *trials)
{
    BlTrials *old = self->trials;
    self->trials = trials ? bl_trials_ref(trials) : NULL;
    if (old)
        bl_trials_unref(old);
    refresh(self);
}

static void bl_figure_view_dispose(GObject *object)
{
    BlFigureView *self = BL_FIGURE_VIEW(object);
    g_clear_pointer(&self->trials, bl_trials_unref);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(bl_figure_view_parent_class)->dispose(object);
}

static void bl_figure_view_class_init(BlFigureViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = bl_figure_view_dispose;
    widget_class->snapshot = bl_figure_view_snapshot;
    gtk_widget_class_set_css_name(widget_class, "figure");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void bl_figure_view_init(BlFigureView *self)
{
    bl_look_watch(GTK_WIDGET(self));
}

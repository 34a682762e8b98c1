#include "app/bounds-view.h"

#include "app/explanation.h"
#include "app/look.h"
#include "bounds/explain.h"
#include "figures/bounds-chart.h"

#include <glib/gi18n.h>

#define LEAST_ROW 15.0

struct _BlBoundsView {
    GtkWidget parent;
    BlDocument *document;
    gboolean unfolded;
    double folded_row; /* the rows' height when they were last folded */
    guint64 ruled_out; /* one bit a bound. While it stays the same, so do the rows */
    GPtrArray *buttons;
    GtkWidget *fold;
    GtkWidget *explanation;
    int explained;
};

G_DEFINE_FINAL_TYPE(BlBoundsView, bl_bounds_view, GTK_TYPE_WIDGET)

/* Unfolding adds rows to scroll to, and leaves the first ones as they were. */
static GArray *rows_of(BlBoundsView *self, gboolean least)
{
    GtkWidget *widget = GTK_WIDGET(self);
    BlRect area = bl_look_area(widget);
    area.height = least || self->unfolded ? 0 : area.height;
    /* Magnified rows give some of their size back before they resort to scrolling. */
    const double least_row = LEAST_ROW / sqrt(bl_look_of(widget).magnification);
    return bl_bounds_rows(bl_document_analysis(self->document)->results, area, self->unfolded,
                          self->unfolded ? self->folded_row : least_row);
}

static GtkWidget *button_for(BlBoundsView *self, const BlBoundsRow *row)
{
    return row->kind == BL_ROW_FOLD    ? self->fold
           : row->kind == BL_ROW_BOUND ? self->buttons->pdata[row->bound]
                                       : NULL;
}

static void arrange_buttons(BlBoundsView *self)
{
    const BlResults *results = bl_document_analysis(self->document)->results;
    for (int i = 0; i < results->count; i++)
        gtk_widget_set_visible(self->buttons->pdata[i],
                               self->unfolded || !bl_result_is_ruled_out(&results->items[i]));
    g_autoptr(GArray) rows = rows_of(self, TRUE);
    for (guint i = 0; i < rows->len; i++) {
        GtkWidget *button = button_for(self, &g_array_index(rows, BlBoundsRow, i));
        if (button)
            gtk_widget_insert_before(button, GTK_WIDGET(self), NULL);
    }
    g_autofree char *label = bl_bounds_fold_label(results);
    bl_set_accessible_label(self->fold, label);
    gtk_accessible_update_state(GTK_ACCESSIBLE(self->fold), GTK_ACCESSIBLE_STATE_EXPANDED,
                                self->unfolded, -1);
    gtk_widget_set_visible(self->fold, TRUE);
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

static void on_analysed(BlBoundsView *self)
{
    const BlAnalysis *analysis = bl_document_analysis(self->document);
    guint64 ruled_out = 0;
    for (int i = 0; i < analysis->results->count; i++) {
        g_autofree char *summary =
            bl_result_summary(&analysis->results->items[i], &analysis->facts);
        bl_set_accessible_label(self->buttons->pdata[i], summary);
        ruled_out = ruled_out << 1 | (guint64)bl_result_is_ruled_out(&analysis->results->items[i]);
    }
    if (ruled_out != self->ruled_out)
        arrange_buttons(self);
    self->ruled_out = ruled_out;
    g_autofree char *summary = bl_figure_bounds.describe(&(BlExhibit){.analysis = analysis});
    bl_set_accessible_description(self, summary);
    if (gtk_widget_get_visible(self->explanation))
        bl_explanation_show_bound(BL_EXPLANATION(self->explanation), analysis, self->explained);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_row_clicked(BlBoundsView *self, GtkWidget *button)
{
    guint index = 0;
    if (!g_ptr_array_find(self->buttons, button, &index)) {
        g_autoptr(GArray) rows = rows_of(self, FALSE);
        self->folded_row = g_array_index(rows, BlBoundsRow, 0).rect.height;
        self->unfolded = !self->unfolded;
        arrange_buttons(self);
        return;
    }
    GtkAllocation row;
    gtk_widget_get_allocation(button, &row);
    self->explained = (int)index;
    bl_explanation_show_bound(BL_EXPLANATION(self->explanation),
                              bl_document_analysis(self->document), self->explained);
    gtk_popover_set_pointing_to(GTK_POPOVER(self->explanation), &row);
    gtk_popover_popup(GTK_POPOVER(self->explanation));
}

static void bl_bounds_view_measure(GtkWidget *widget, GtkOrientation orientation,
                                   G_GNUC_UNUSED int for_size, int *minimum, int *natural,
                                   G_GNUC_UNUSED int *minimum_baseline,
                                   G_GNUC_UNUSED int *natural_baseline)
{
    BlBoundsView *self = BL_BOUNDS_VIEW(widget);
    if (orientation == GTK_ORIENTATION_HORIZONTAL || !bl_document_analysis(self->document))
        return;
    g_autoptr(GArray) rows = rows_of(self, TRUE);
    const BlRect last = g_array_index(rows, BlBoundsRow, rows->len - 1).rect;
    *minimum = *natural = (int)ceil((last.y + last.height) * bl_look_of(widget).magnification);
}

static void bl_bounds_view_size_allocate(GtkWidget *widget, int width, G_GNUC_UNUSED int height,
                                         G_GNUC_UNUSED int baseline)
{
    BlBoundsView *self = BL_BOUNDS_VIEW(widget);
    if (!bl_document_analysis(self->document))
        return;
    const double magnification = bl_look_of(widget).magnification;
    g_autoptr(GArray) rows = rows_of(self, FALSE);
    for (guint i = 0; i < rows->len; i++) {
        const BlBoundsRow *row = &g_array_index(rows, BlBoundsRow, i);
        GtkWidget *button = button_for(self, row);
        const int top = (int)lround(row->rect.y * magnification);
        const int bottom = (int)lround((row->rect.y + row->rect.height) * magnification);
        if (!button)
            continue;
        gtk_widget_measure(button, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
        gtk_widget_size_allocate(button, &(GtkAllocation){6, top, MAX(width - 12, 0), bottom - top},
                                 -1);
    }
    gtk_popover_present(GTK_POPOVER(self->explanation));
}

static void bl_bounds_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    BlBoundsView *self = BL_BOUNDS_VIEW(widget);
    const BlAnalysis *analysis = bl_document_analysis(self->document);
    if (!analysis)
        return;
    g_autoptr(GArray) rows = rows_of(self, FALSE);
    BlSketch sketch;
    bl_sketch_begin(&sketch, widget, snapshot, bl_look_area(widget));
    bl_bounds_chart_draw(&sketch.pen, analysis, bl_look_area(widget), rows);
    bl_sketch_clear(&sketch);
    GTK_WIDGET_CLASS(bl_bounds_view_parent_class)->snapshot(widget, snapshot);
}

void bl_bounds_view_bind(BlBoundsView *self, BlDocument *document)
{
    self->document = g_object_ref(document);
    g_signal_connect_object(document, "analysed", G_CALLBACK(on_analysed), self, G_CONNECT_SWAPPED);
}

static void bl_bounds_view_dispose(GObject *object)
{
    BlBoundsView *self = BL_BOUNDS_VIEW(object);
    for (GtkWidget *child = NULL; (child = gtk_widget_get_first_child(GTK_WIDGET(self)));)
        gtk_widget_unparent(child);
    g_clear_pointer(&self->buttons, g_ptr_array_unref);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(bl_bounds_view_parent_class)->dispose(object);
}

static void bl_bounds_view_class_init(BlBoundsViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = bl_bounds_view_dispose;
    widget_class->measure = bl_bounds_view_measure;
    widget_class->size_allocate = bl_bounds_view_size_allocate;
    widget_class->snapshot = bl_bounds_view_snapshot;
    gtk_widget_class_set_css_name(widget_class, "bounds");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static GtkWidget *add_button(BlBoundsView *self)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "has-frame", FALSE, "visible", FALSE, NULL);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_row_clicked), self);
    gtk_widget_set_parent(button, GTK_WIDGET(self));
    return button;
}

static void bl_bounds_view_init(BlBoundsView *self)
{
    self->buttons = g_ptr_array_new();
    for (int i = 0; i < bl_bound_count(); i++)
        g_ptr_array_add(self->buttons, add_button(self));
    self->fold = add_button(self);
    self->explanation = g_object_new(BL_TYPE_EXPLANATION, NULL);
    gtk_widget_set_parent(self->explanation, GTK_WIDGET(self));
    bl_set_accessible_label(self, _("Bounds"));
    bl_look_watch(GTK_WIDGET(self));
}

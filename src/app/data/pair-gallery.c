#include "app/data/pair-gallery.h"

#include "app/views/appearance.h"
#include "drawing/markers.h"
#include "readers/pairs.h"

#include <glib/gi18n.h>

#define PLOT_WIDTH 140
#define PLOT_HEIGHT 104
#define MARGIN 5
#define PAIR "pair"

static void free_pair(gpointer pair)
{
    bl_sample_unref(((BlPair *)pair)->points);
    g_free(pair);
}

static void draw_pair(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    const BlSample *points = ((const BlPair *)data)->points;
    const BlTheme theme = bl_appearance_theme(bl_appearance_of(GTK_WIDGET(area)));
    const BlPen pen = bl_pen_new(cr, &theme);
    bl_pen_box(&pen, (BlRect){0, 0, width, height}, 3, theme.background);
    for (const BlPoint *point = points->points; point < points->points + points->count; point++)
        bl_mark_draw(&pen, bl_mark_of_point(point->label, FALSE),
                     (BlVec){width / 2.0 + point->at.x * (width / 2.0 - MARGIN),
                             height / 2.0 - point->at.y * (height / 2.0 - MARGIN)},
                     points->count > 200 ? 1.5 : 2.2);
}

static void on_clicked(GObject *button, BlMappingEditor *editor)
{
    const BlPair *pair = g_object_get_data(button, PAIR);
    bl_mapping_editor_choose_axes(editor, pair->x, pair->y);
}

static GtkWidget *axis_label_new(const char *arrow, const char *name)
{
    g_autofree char *text = g_strconcat(arrow, name, NULL);
    return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                        PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1, "css-classes",
                        (const char *[]){"caption", NULL}, NULL);
}

static GtkWidget *button_new(const BlTable *table, const BlPair *given, BlMappingEditor *editor)
{
    BlPair *pair = g_memdup2(given, sizeof *given);
    bl_sample_ref(pair->points);
    g_autofree char *across = bl_column_title(table, pair->x);
    g_autofree char *up = bl_column_title(table, pair->y);
    g_autofree char *label = g_strdup_printf(_("%s across, %s up"), across, up);
    GtkWidget *plot = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", PLOT_WIDTH,
                                   "content-height", PLOT_HEIGHT, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(plot), draw_pair, pair, free_pair);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 1);
    gtk_box_append(GTK_BOX(box), plot);
    gtk_box_append(GTK_BOX(box), axis_label_new("→ ", across));
    gtk_box_append(GTK_BOX(box), axis_label_new("↑ ", up));
    GtkWidget *button =
        g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", box, "tooltip-text", label, NULL);
    gtk_widget_add_css_class(button, "pair");
    bl_set_accessible_label(button, label);
    g_object_set_data(G_OBJECT(button), PAIR, pair);
    g_signal_connect_object(button, "clicked", G_CALLBACK(on_clicked), editor, 0);
    return button;
}

void bl_pair_gallery_fill(GtkFlowBox *box, const BlTable *table, const GArray *pairs,
                          BlMappingEditor *editor)
{
    while (gtk_flow_box_get_child_at_index(box, 0))
        gtk_flow_box_remove(box, GTK_WIDGET(gtk_flow_box_get_child_at_index(box, 0)));
    for (guint i = 0; i < pairs->len; i++)
        gtk_flow_box_append(
            box, g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child",
                              button_new(table, &g_array_index(pairs, BlPair, i), editor),
                              "focusable", FALSE, NULL));
    bl_pair_gallery_mark(box, editor);
}

void bl_pair_gallery_mark(GtkFlowBox *box, BlMappingEditor *editor)
{
    const BlColumns columns = bl_mapping_editor_columns(editor);
    const int x = columns.column[BL_ROLE_X];
    const int y = columns.column[BL_ROLE_Y];
    for (int i = 0; gtk_flow_box_get_child_at_index(box, i); i++) {
        GtkWidget *button = gtk_flow_box_child_get_child(gtk_flow_box_get_child_at_index(box, i));
        const BlPair *pair = g_object_get_data(G_OBJECT(button), PAIR);
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button),
                                     pair->x == MIN(x, y) && pair->y == MAX(x, y));
    }
}

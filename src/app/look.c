#include "app/look.h"

#include <adwaita.h>

#define PRESENTATION_MAGNIFICATION 1.4

BlLook bl_look_of(GtkWidget *widget)
{
    AdwStyleManager *style = adw_style_manager_get_default();
    GtkRoot *root = gtk_widget_get_root(widget);
    int dpi = 0;
    g_object_get(gtk_widget_get_settings(widget), "gtk-xft-dpi", &dpi, NULL);
    const double text_scale = MAX(dpi / (96.0 * 1024), 1);
    const gboolean presenting = root && gtk_widget_has_css_class(GTK_WIDGET(root), BL_PRESENTING);
    return (BlLook){adw_style_manager_get_dark(style), adw_style_manager_get_high_contrast(style),
                    text_scale * (presenting ? PRESENTATION_MAGNIFICATION : 1)};
}

BlTheme bl_look_theme(BlLook look)
{
    return bl_theme(look.dark, look.high_contrast);
}

static void watch_root(GtkWidget *widget)
{
    GtkRoot *root = gtk_widget_get_root(widget);
    if (root)
        g_signal_connect_object(root, "notify::css-classes", G_CALLBACK(gtk_widget_queue_resize),
                                widget, G_CONNECT_SWAPPED);
}

void bl_look_watch(GtkWidget *widget)
{
    g_signal_connect_object(adw_style_manager_get_default(), "notify",
                            G_CALLBACK(gtk_widget_queue_resize), widget, G_CONNECT_SWAPPED);
    g_signal_connect_object(gtk_widget_get_settings(widget), "notify::gtk-xft-dpi",
                            G_CALLBACK(gtk_widget_queue_resize), widget, G_CONNECT_SWAPPED);
    g_signal_connect(widget, "notify::scale-factor", G_CALLBACK(gtk_widget_queue_resize), NULL);
    g_signal_connect(widget, "notify::root", G_CALLBACK(watch_root), NULL);
}

BlVec bl_look_place(GtkWidget *widget, double x, double y)
{
    return bl_vec_scale((BlVec){x, y}, 1 / bl_look_of(widget).magnification);
}

BlRect bl_look_area(GtkWidget *widget)
{
    const BlVec size =
        bl_look_place(widget, gtk_widget_get_width(widget), gtk_widget_get_height(widget));
    return (BlRect){0, 0, size.x, size.y};
}

void bl_sketch_begin(BlSketch *sketch, GtkWidget *widget, GtkSnapshot *snapshot, BlRect part)
{
    const BlLook look = bl_look_of(widget);
    graphene_rect_t bounds =
        GRAPHENE_RECT_INIT((float)part.x, (float)part.y, (float)part.width, (float)part.height);
    graphene_rect_scale(&bounds, (float)look.magnification, (float)look.magnification, &bounds);
    graphene_rect_round_extents(&bounds, &bounds);
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &bounds);
    cairo_scale(cr, look.magnification, look.magnification);
    sketch->theme = bl_look_theme(look);
    sketch->pen = bl_pen_new(cr, &sketch->theme);
}

void bl_sketch_clear(BlSketch *sketch)
{
    bl_pen_clear(&sketch->pen);
    g_clear_pointer(&sketch->pen.cr, cairo_destroy);
}

void bl_set_accessible_label(gpointer widget, const char *label)
{
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                   -1);
}

void bl_set_accessible_description(gpointer widget, const char *description)
{
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   description, -1);
}

/* How figures should look in a widget, given the desktop's style and text size. */
#pragma once

#include "figures/pen.h"

#include <gtk/gtk.h>

/* A window with this style class magnifies its figures for the back row. */
#define BL_PRESENTING "presenting"

typedef struct {
    gboolean dark, high_contrast;
    double magnification;
} BlLook;

BlLook bl_look_of(GtkWidget *widget);
BlTheme bl_look_theme(BlLook look);
/* Redraws and measures the widget again whenever its look may have changed. */
void bl_look_watch(GtkWidget *widget);

/* The widget's extent, and a place in it, in a figure's units. */
BlRect bl_look_area(GtkWidget *widget);
BlVec bl_look_place(GtkWidget *widget, double x, double y);

/* A pen that draws into part of a widget, in a figure's units, until it is cleared. */
typedef struct {
    BlTheme theme;
    BlPen pen;
} BlSketch;

void bl_sketch_begin(BlSketch *sketch, GtkWidget *widget, GtkSnapshot *snapshot, BlRect part);
void bl_sketch_clear(BlSketch *sketch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BlSketch, bl_sketch_clear)

void bl_set_accessible_label(gpointer widget, const char *label);
void bl_set_accessible_description(gpointer widget, const char *description);

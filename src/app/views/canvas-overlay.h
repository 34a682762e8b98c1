#pragma once

#include "editing/canvas/canvas.h"

#include <gtk/gtk.h>

/* Draws what follows the pointer over the picture on show, so that it never waits for the painter.
 */
void bl_canvas_draw_overlay(BlCanvas *self, GtkWidget *widget, GtkSnapshot *snapshot,
                            const BlViewInput *shown);

#pragma once

#include "editing/canvas/canvas.h"

#include <gtk/gtk.h>

/* Asks for the coordinates of the canvas's target, or of a new point. */
void bl_point_dialog_present(GtkWindow *parent, BlCanvas *canvas);

/* The bounds figure, with a button over each row for the pointer, the keyboard and screen readers.
 */
#pragma once

#include "app/document.h"

#include <gtk/gtk.h>

#define BL_TYPE_BOUNDS_VIEW (bl_bounds_view_get_type())
G_DECLARE_FINAL_TYPE(BlBoundsView, bl_bounds_view, BL, BOUNDS_VIEW, GtkWidget)

void bl_bounds_view_bind(BlBoundsView *self, BlDocument *document);

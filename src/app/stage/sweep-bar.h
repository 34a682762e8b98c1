/* The controls above a sweep. */
#pragma once

#include "editing/document/document.h"

#include <gtk/gtk.h>

#define BL_TYPE_SWEEP_BAR (bl_sweep_bar_get_type())
G_DECLARE_FINAL_TYPE(BlSweepBar, bl_sweep_bar, BL, SWEEP_BAR, GtkBox)

void bl_sweep_bar_bind(BlSweepBar *self, BlDocument *document);

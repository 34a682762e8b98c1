/* The controls for a view's dials, and its presets. */
#pragma once

#include "editing/document/document.h"
#include "views/view.h"

#include <adwaita.h>

#define BL_TYPE_DIAL_BAR (bl_dial_bar_get_type())
G_DECLARE_FINAL_TYPE(BlDialBar, bl_dial_bar, BL, DIAL_BAR, AdwBin)

/* It hides itself for a view that has no presets. */
void bl_dial_bar_set_view(BlDialBar *self, BlDocument *document, const BlView *view);

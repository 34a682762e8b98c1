/* The few controls that a page keeps at hand. */
#pragma once

#include "editing/document/document.h"

#include <adwaita.h>

#define BL_TYPE_CONTROL_STRIP (bl_control_strip_get_type())
G_DECLARE_FINAL_TYPE(BlControlStrip, bl_control_strip, BL, CONTROL_STRIP, AdwBin)

void bl_control_strip_bind(BlControlStrip *self, BlDocument *document, int columns);

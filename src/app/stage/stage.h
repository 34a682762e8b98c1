/* The middle of the window: one view, or two side by side. */
#pragma once

#include "app/views/canvas-widget.h"

#include <adwaita.h>

#define BL_TYPE_STAGE (bl_stage_get_type())
G_DECLARE_FINAL_TYPE(BlStage, bl_stage, BL, STAGE, GtkWidget)

void bl_stage_bind(BlStage *self, BlDocument *document);
/* It exists whether or not it is on show. */
BlCanvasWidget *bl_stage_canvas(BlStage *self);
/* Scrolls whichever views can, in the direction +1 or −1. Returns whether there was more to see. */
gboolean bl_stage_scroll(BlStage *self, int direction);
/* To the canvas, if that is on show. */
void bl_stage_take_focus(BlStage *self);

/* Shows a BlCanvas, and passes it the pointer's and the keyboard's events. */
#pragma once

#include "app/views/view-widget.h"
#include "editing/canvas/canvas.h"

#define BL_TYPE_CANVAS_WIDGET (bl_canvas_widget_get_type())
G_DECLARE_FINAL_TYPE(BlCanvasWidget, bl_canvas_widget, BL, CANVAS_WIDGET, BlViewWidget)

void bl_canvas_widget_bind(BlCanvasWidget *self, BlDocument *document);
BlCanvas *bl_canvas_widget_canvas(BlCanvasWidget *self);

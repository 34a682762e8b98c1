/* Shows any view but the canvas, scrolling if need be, below the controls that belong to it. */
#pragma once

#include "app/views/view-widget.h"

#include <adwaita.h>

#define BL_TYPE_PANE (bl_pane_get_type())
G_DECLARE_FINAL_TYPE(BlPane, bl_pane, BL, PANE, GtkBox)

void bl_pane_bind(BlPane *self, BlDocument *document, const BlView *view, gboolean staged);
void bl_pane_set_view(BlPane *self, const BlView *view);
/* By most of its height, in the direction +1 or −1. Returns whether there was more to see. */
gboolean bl_pane_scroll(BlPane *self, int direction);
gboolean bl_scroll_by_page(GtkAdjustment *scroll, int direction);

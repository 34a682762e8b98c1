/* The steps that gestures are made of. */
#pragma once

#include "editing/canvas/canvas.h"

static inline void bl_canvas_emit_changed(BlCanvas *self)
{
    g_signal_emit_by_name(self, "changed");
}

/* `factor` above 1 zooms in. `anchor` stays where it is, and then everything moves by `shift`. */
void bl_canvas_move_view(BlCanvas *self, double factor, BlVec anchor, BlVec shift);

/* These act at the cursor. */
gboolean bl_canvas_add_point(BlCanvas *self, int label);
void bl_canvas_pick_up(BlCanvas *self, int index, BlCanvasAction action);
void bl_canvas_move_held(BlCanvas *self);
void bl_canvas_spray(BlCanvas *self);
void bl_canvas_erase(BlCanvas *self, BlVec from);

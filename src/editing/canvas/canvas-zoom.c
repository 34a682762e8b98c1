/* Which part of the plane the canvas shows. */
#include "editing/canvas/canvas-private.h"

#include "views/boundary/boundary.h"

#define MOST_ZOOM 200.0

BlPlot bl_canvas_plot(BlCanvas *self)
{
    return bl_boundary_plot(self->area, self->footer, self->view);
}

void bl_canvas_reset_view(BlCanvas *self)
{
    self->view = bl_data_extent(&bl_document_scene(self->document)->data);
    self->zoomed = FALSE;
    bl_canvas_emit_changed(self);
}

void bl_canvas_move_view(BlCanvas *self, double factor, BlVec anchor, BlVec shift)
{
    const BlPlot plot = bl_canvas_plot(self);
    const BlBox whole = bl_data_extent(&bl_document_scene(self->document)->data);
    const double zoom = bl_vec_length(bl_box_size(whole)) / bl_vec_length(bl_box_size(self->view));
    const double ratio = zoom / CLAMP(zoom * factor, 1 / 20.0, MOST_ZOOM);
    const BlVec fixed = bl_plot_from_page(&plot, anchor);
    const BlVec moved =
        bl_vec_scale(bl_vec_sub(fixed, bl_plot_from_page(&plot, bl_vec_add(anchor, shift))), ratio);
    self->view = (BlBox){bl_vec_add(bl_vec_mix(fixed, self->view.min, ratio), moved),
                         bl_vec_add(bl_vec_mix(fixed, self->view.max, ratio), moved)};
    self->zoomed = TRUE;
    bl_canvas_emit_changed(self);
}

void bl_canvas_zoom(BlCanvas *self, double factor)
{
    const BlRect rect = bl_canvas_plot(self).rect;
    const BlVec centre = {rect.x + rect.width / 2, rect.y + rect.height / 2};
    bl_canvas_move_view(self, factor, self->cursor_is_keyboard ? self->cursor : centre,
                        (BlVec){0, 0});
}

const BlBox *bl_canvas_zoomed_view(BlCanvas *self)
{
    return self->zoomed ? &self->view : NULL;
}

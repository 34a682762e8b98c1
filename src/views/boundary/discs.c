#include "views/boundary/discs.h"

#define MOST_DISCS 400
#define CLEAR_DEPTH 3 /* discs over one place, beyond which each is drawn fainter */
#define CROSS_ARM 4

gboolean bl_shows_each_disc(const BlData *data)
{
    return bl_data_spread(data) > 0 && data->population->count <= MOST_DISCS;
}

static void add_cross(const BlPen *pen, BlVec at)
{
    cairo_move_to(pen->cr, at.x - CROSS_ARM, at.y);
    cairo_line_to(pen->cr, at.x + CROSS_ARM, at.y);
    cairo_move_to(pen->cr, at.x, at.y - CROSS_ARM);
    cairo_line_to(pen->cr, at.x, at.y + CROSS_ARM);
}

void bl_boundary_draw_discs(const BlPen *pen, const BlPlot *plot, const BlViewInput *input)
{
    const BlData *data = &input->scene->data;
    if (!bl_shows_each_disc(data))
        return;
    const double spread = bl_data_spread(data);
    const double radius = spread * plot->rect.width / bl_box_size(plot->range).x;
    const double depth = data->population->count * G_PI * spread * spread / 2;
    const double strength = MIN(1, CLEAR_DEPTH / depth) * (input->state.edits_sample ? 0.4 : 1);
    for (int i = 0; i < data->population->count; i++) {
        const BlPoint centre = data->population->points[i];
        const BlVec place = bl_frame_from_data(data->frame, centre.at);
        if (!bl_box_contains(bl_box_grown(plot->range, spread), place))
            continue;
        const BlVec at = bl_plot_to_page(plot, place);
        const BlColour colour = bl_theme_class(pen->theme, centre.label);
        bl_pen_circle(pen, at, radius);
        bl_pen_colour(pen, bl_colour_faded(colour, 0.13 * strength));
        cairo_fill_preserve(pen->cr);
        bl_pen_stroke(pen, (BlStroke){bl_colour_faded(colour, 0.6 * sqrt(strength)), 1, BL_SOLID});
        if (!input->state.edits_sample && radius > 2 * CROSS_ARM) {
            add_cross(pen, at);
            bl_pen_stroke(pen, (BlStroke){bl_colour_faded(pen->theme->ink, 0.7 * sqrt(strength)),
                                          1.2, BL_SOLID});
        }
    }
}

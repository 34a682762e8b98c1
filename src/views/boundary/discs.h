/* The discs of a world, under the points that were drawn from them. */
#pragma once

#include "drawing/plot.h"
#include "views/view.h"

/* Whether there are discs, and few enough to be drawn one by one. */
gboolean bl_shows_each_disc(const BlData *data);
void bl_boundary_draw_discs(const BlPen *pen, const BlPlot *plot, const BlViewInput *input);

#pragma once

#include "figures/boundary.h"

/* All the points but `lifted`, with their rings, crosses and update counts. */
void bl_boundary_draw_points(const BlPen *pen, const BlPlot *plot, const BlAnalysis *analysis,
                             const BlScene *scene, int lifted);

/* The parts of the boundary figure that the live canvas needs by themselves. */
#pragma once

#include "figures/outlines.h"
#include "figures/plot.h"

/* The cell of the traced grid, in figure units, that leaves no island 2 pixels wide unseen. */
#define BL_SCREEN_CELL 1.4

/* The plot within an area that shows at least `view`, in frame coordinates, at equal scales. */
BlPlot bl_boundary_plot(BlRect area, BlBox view);
/* In frame coordinates. */
double bl_boundary_cell(const BlPlot *plot, double figure_units);

/* `scene` supplies the points, and may be newer than the outlines. The point `lifted`, unless it is
 * −1, is left out, for the caller to draw. */
void bl_boundary_draw(const BlPen *pen, BlRect area, const BlPlot *plot, const BlOutlines *outlines,
                      const BlScene *scene, int lifted);
/* One point with whatever marks the analysis gives it. */
void bl_boundary_draw_point(const BlPen *pen, const BlPlot *plot, const BlAnalysis *analysis,
                            const BlScene *scene, int index);
/* Its class, coordinates, coefficient and margin, on a few lines. */
char *bl_boundary_describe_point(const BlAnalysis *analysis, const BlScene *scene, int index);

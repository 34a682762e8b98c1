/* How the picture copes with points that would hide each other. Identical points are one larger
 * mark, and very many become a density. */
#pragma once

#include "drawing/plot.h"
#include "views/view.h"

typedef struct {
    gboolean *held_out;
    int *first;  /* for each of the scene's points, the first that is identical to it */
    int *counts; /* at such a first point, how many there are, without a dragged one; else 0 */
    int largest_count;
    gboolean is_dense;
    int kept_stride, error_stride; /* one mark in so many is drawn */
} BlOverplot;

BlOverplot bl_overplot_new(const BlViewInput *input);
void bl_overplot_clear(BlOverplot *overplot);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BlOverplot, bl_overplot_clear)

/* The radius of a mark for so many points. Its area is in proportion, unless the largest mark would
 * then be too large. */
double bl_overplot_radius(const BlOverplot *overplot, int count, double single_radius);
void bl_overplot_draw_density(const BlPen *pen, const BlPlot *plot, const BlData *data);

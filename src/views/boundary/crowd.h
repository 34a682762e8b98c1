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
} BlCrowd;

BlCrowd bl_crowd_new(const BlViewInput *input);
void bl_crowd_clear(BlCrowd *crowd);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BlCrowd, bl_crowd_clear)

/* The radius of a mark for so many points. Its area is in proportion, unless the largest mark would
 * then be too large. */
double bl_crowd_radius(const BlCrowd *crowd, int count, double single_radius);
void bl_crowd_draw_density(const BlPen *pen, const BlPlot *plot, const BlData *data);

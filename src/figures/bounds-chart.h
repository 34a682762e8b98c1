/* The rows of the bounds figure, which the window lays its buttons over. */
#pragma once

#include "figures/figure.h"

typedef enum {
    BL_ROW_FAMILY,
    BL_ROW_BOUND,
    BL_ROW_FOLD, /* stands for the bounds that the learner rules out */
} BlRowKind;

typedef struct {
    BlRowKind kind;
    int bound; /* its index; for a family, that of its first row */
    BlRect rect;
} BlBoundsRow;

/* A bound that only today's points rule out keeps its row, so that nothing jumps while dragging.
 * Returns an array of BlBoundsRow. They shrink to fit the area, but to no less than `least_row`. */
GArray *bl_bounds_rows(const BlResults *results, BlRect area, gboolean unfolded, double least_row);
void bl_bounds_chart_draw(const BlPen *pen, const BlAnalysis *analysis, BlRect area,
                          const GArray *rows);
char *bl_bounds_fold_label(const BlResults *results);

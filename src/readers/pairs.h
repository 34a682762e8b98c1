/* Every pair of a table's columns of numbers, ranked by how well it separates the classes. */
#pragma once

#include "readers/classes.h"

#include <gio/gio.h>

typedef struct {
    int x, y;         /* columns */
    double overlap;   /* how mixed the classes are, from 0 to ½ */
    BlSample *points; /* of the rows that were looked at, in [−1, 1]² */
} BlPair;

/* How many ways there are to choose the axes: the pairs, and the principal components. 0 if there
 * is only one pair. */
int bl_count_axis_choices(const BlTable *table, int label_column);
/* At most `most` BlPairs, the best first. */
GArray *bl_pairs_rank(const BlTable *table, int label_column, BlClassChoice classes, guint most,
                      GCancellable *cancellable);

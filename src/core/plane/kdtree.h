#pragma once

#include "core/kernels/kernel.h"

#define BL_MAX_NEIGHBOURS 15

typedef struct BlKdTree BlKdTree;

typedef struct {
    int index; /* among the places that the tree was built from */
    BlVec at;
    double distance_squared;
} BlNeighbour;

BlKdTree *bl_kdtree_new(const BlPlaces *places);
/* Of the points with this label; NULL if there are none. */
BlKdTree *bl_kdtree_of_class(const BlSample *sample, int label);
void bl_kdtree_free(BlKdTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlKdTree, bl_kdtree_free)

/* Compares squared distances. Two that differ only by rounding, such as 0.2 − 0.1 and 0.3 − 0.2,
 * compare as equal. */
int bl_distance_compare(double a, double b);

/* The place that is `rank`-th nearest, from 1 to BL_MAX_NEIGHBOURS and at most the number of
 * places. Ties go to the smaller index. */
BlNeighbour bl_kdtree_nearest(const BlKdTree *tree, BlVec at, int rank);

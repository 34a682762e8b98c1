#pragma once

#include "core/plane/geometry.h"

#define BL_MAX_POINTS 100000

typedef struct {
    BlVec at;
    int label; /* +1 or −1 */
} BlPoint;

/* Labelled points in order. Reference-counted, and never changed once it is shared. */
typedef struct {
    int count; /* m */
    BlPoint points[];
} BlSample;

/* The caller fills in the points, and may lower the count. */
BlSample *bl_sample_new(int count);
BlSample *bl_sample_from_points(const BlPoint *points, int count);
BlSample *bl_sample_ref(const BlSample *sample);
void bl_sample_unref(BlSample *sample);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlSample, bl_sample_unref)

/* A copy in which every point is marked +1. */
BlSample *bl_sample_without_labels(const BlSample *sample);
BlSample *bl_sample_select(const BlSample *sample, const int *indices, int count);
/* A copy in which `removed` points from `index` on are replaced by `added_count` new ones. */
BlSample *bl_sample_splice(const BlSample *sample, int index, int removed, const BlPoint *added,
                           int added_count);

gboolean bl_point_equal(BlPoint a, BlPoint b);
gboolean bl_sample_equal(const BlSample *a, const BlSample *b);
int bl_sample_count_label(const BlSample *sample, int label);
gboolean bl_sample_has_both_labels(const BlSample *sample);
/* BL_EMPTY_BOX when there are no points. */
BlBox bl_sample_extent(const BlSample *sample);

/* Orders points by (x₁, x₂, label), the order that settles ties in distance. */
int bl_point_compare(BlPoint a, BlPoint b);
/* All the indices, in that order. Equal points keep their order in the sample. */
int *bl_sample_sorted_indices(const BlSample *sample);
/* A table whose keys are pointers to points, which it does not own. */
GHashTable *bl_point_table_new(void);

#include "core/sample.h"

BlSample *bl_sample_new(int count)
{
    BlSample *sample = g_atomic_rc_box_alloc0(sizeof(BlSample) + count * sizeof(BlPoint));
    sample->count = count;
    return sample;
}

BlSample *bl_sample_from_points(const BlPoint *points, int count)
{
    BlSample *sample = bl_sample_new(count);
    for (int i = 0; i < count; i++)
        sample->points[i] = points[i];
    return sample;
}

BlSample *bl_sample_ref(const BlSample *sample)
{
    return g_atomic_rc_box_acquire((BlSample *)sample);
}

void bl_sample_unref(BlSample *sample)
{
    g_atomic_rc_box_release(sample);
}

BlSample *bl_sample_without_labels(const BlSample *sample)
{
    BlSample *unlabelled = bl_sample_from_points(sample->points, sample->count);
    for (int i = 0; i < sample->count; i++)
        unlabelled->points[i].label = +1;
    return unlabelled;
}

BlSample *bl_sample_select(const BlSample *sample, const int *indices, int count)
{
    BlSample *selected = bl_sample_new(count);
    for (int i = 0; i < count; i++)
        selected->points[i] = sample->points[indices[i]];
    return selected;
}

BlSample *bl_sample_splice(const BlSample *sample, int index, int removed, const BlPoint *added,
                           int added_count)
{
    BlSample *spliced = bl_sample_new(sample->count - removed + added_count);
    BlPoint *next = spliced->points;
    for (int i = 0; i < index; i++)
        *next++ = sample->points[i];
    for (int i = 0; i < added_count; i++)
        *next++ = added[i];
    for (int i = index + removed; i < sample->count; i++)
        *next++ = sample->points[i];
    return spliced;
}

gboolean bl_point_equal(BlPoint a, BlPoint b)
{
    return a.label == b.label && bl_vec_equal(a.at, b.at);
}

gboolean bl_sample_equal(const BlSample *a, const BlSample *b)
{
    if (a == b)
        return TRUE;
    if (!a || !b || a->count != b->count)
        return FALSE;
    for (int i = 0; i < a->count; i++)
        if (!bl_point_equal(a->points[i], b->points[i]))
            return FALSE;
    return TRUE;
}

int bl_sample_count_label(const BlSample *sample, int label)
{
    int count = 0;
    for (int i = 0; i < sample->count; i++)
        count += sample->points[i].label == label;
    return count;
}

gboolean bl_sample_has_both_labels(const BlSample *sample)
{
    const int positives = bl_sample_count_label(sample, +1);
    return positives > 0 && positives < sample->count;
}

BlBox bl_sample_extent(const BlSample *sample)
{
    BlBox extent = BL_EMPTY_BOX;
    for (int i = 0; i < sample->count; i++)
        extent = bl_box_including(extent, sample->points[i].at);
    return extent;
}

int bl_point_compare(BlPoint a, BlPoint b)
{
    if (a.at.x != b.at.x)
        return a.at.x < b.at.x ? -1 : 1;
    if (a.at.y != b.at.y)
        return a.at.y < b.at.y ? -1 : 1;
    return a.label - b.label;
}

static int compare_indexed(gconstpointer a, gconstpointer b, gpointer points)
{
    const BlPoint *point = points;
    return bl_point_compare(point[*(const int *)a], point[*(const int *)b]);
}

int *bl_sample_sorted_indices(const BlSample *sample)
{
    int *indices = g_new(int, sample->count);
    for (int i = 0; i < sample->count; i++)
        indices[i] = i;
    g_qsort_with_data(indices, sample->count, sizeof(int), compare_indexed,
                      (gpointer)sample->points);
    return indices;
}

/* g_double_hash rounds to a whole number, which nearly all points share. */
static guint hash_point(gconstpointer key)
{
    const BlPoint *point = key;
    const union {
        BlVec at;
        guint64 bits[2];
    } place = {{point->at.x + 0.0, point->at.y + 0.0}}; /* never −0 */
    const guint64 mixed = (place.bits[0] ^ place.bits[1] >> 29 ^ place.bits[1] << 35) *
                          G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
    return (guint)(mixed >> 32) + point->label;
}

static gboolean are_equal(gconstpointer a, gconstpointer b)
{
    return bl_point_equal(*(const BlPoint *)a, *(const BlPoint *)b);
}

GHashTable *bl_point_table_new(void)
{
    return g_hash_table_new(hash_point, are_equal);
}

#include "study/claims/copied-rows.h"

#include "core/kernels/vector.h"

#include <stdlib.h>

#define LEAST_PLACES 5

typedef struct {
    BlPoint point;
    int index;
} Row;

static int compare_rows(const void *a, const void *b)
{
    const Row *first = a;
    const Row *second = b;
    const int order = bl_point_compare(first->point, second->point);
    return order != 0 ? order : first->index - second->index;
}

static gboolean comes_twice(const double *sorted, int count, double value)
{
    const double *found = bsearch(&value, sorted, count, sizeof *sorted, bl_compare_doubles);
    return (found > sorted && found[-1] == value) ||
           (found + 1 < sorted + count && found[1] == value);
}

static int count_sharing_a_coordinate(const BlVec *places, int count)
{
    g_autofree double *xs = g_new(double, count);
    g_autofree double *ys = g_new(double, count);
    for (int i = 0; i < count; i++) {
        xs[i] = places[i].x;
        ys[i] = places[i].y;
    }
    qsort(xs, count, sizeof *xs, bl_compare_doubles);
    qsort(ys, count, sizeof *ys, bl_compare_doubles);
    int sharing = 0;
    for (int i = 0; i < count; i++)
        sharing += comes_twice(xs, count, places[i].x) || comes_twice(ys, count, places[i].y);
    return sharing;
}

/* Sets `repeats` for the rows that repeat an earlier one, and counts them as the header says. */
static int find_copies(const BlSample *sample, gboolean *repeats)
{
    g_autofree Row *rows = g_new(Row, sample->count + 1);
    g_autofree BlVec *places = g_new(BlVec, sample->count + 1);
    for (int i = 0; i < sample->count; i++)
        rows[i] = (Row){sample->points[i], i};
    qsort(rows, sample->count, sizeof *rows, compare_rows);
    int place_count = 0;
    int last_repeating = 0;
    int repeating_places = 0;
    int copies = 0;
    for (int i = 0; i < sample->count; i++) {
        if (i == 0 || !bl_vec_equal(rows[i].point.at, rows[i - 1].point.at))
            places[place_count++] = rows[i].point.at;
        repeats[rows[i].index] = i > 0 && bl_point_equal(rows[i].point, rows[i - 1].point);
        if (!repeats[rows[i].index])
            continue;
        copies++;
        repeating_places += last_repeating != place_count;
        last_repeating = place_count;
    }
    return repeating_places >= LEAST_PLACES &&
                   repeating_places > count_sharing_a_coordinate(places, place_count)
               ? copies
               : 0;
}

/* NULL if the list is not in question. */
static const BlSample *rows_of(const BlData *data, BlCopied list)
{
    const gboolean are_rows = !data->source && (!data->edited || bl_data_is_from_a_file(data));
    const BlSample *const lists[BL_N_COPIED] = {are_rows ? data->points : NULL, data->test,
                                                data->source ? NULL : data->unlabelled};
    return data->keeps_repeats || !lists[list] || lists[list]->count == 0 ? NULL : lists[list];
}

int bl_data_count_copies(const BlData *data, BlCopied list, const BlWork *work)
{
    const BlSample *sample = rows_of(data, list);
    if (!sample)
        return 0;
    g_autoptr(BlKey) key = bl_key_new("copies");
    bl_key_add_sample(key, sample);
    int *kept = bl_work_find(work, key);
    if (!kept) {
        g_autofree gboolean *repeats = g_new(gboolean, sample->count);
        kept = g_atomic_rc_box_new(int);
        *kept = find_copies(sample, repeats);
        bl_work_keep(work, key, kept, g_atomic_rc_box_release, sizeof *kept);
    }
    const int copies = *kept;
    g_atomic_rc_box_release(kept);
    return copies;
}

/* Replaces the sample, and the rows that it was projected from if there are any. */
static int drop_from(BlSample **sample, BlFeatures **features)
{
    g_autofree gboolean *repeats = g_new(gboolean, (*sample)->count);
    const int copies = find_copies(*sample, repeats);
    if (copies == 0)
        return 0;
    g_autoptr(BlSample) old = *sample;
    g_autoptr(BlFeatures) old_features = *features;
    *sample = bl_sample_new(old->count - copies);
    *features = old_features ? bl_features_new(old->count - copies, old_features->width) : NULL;
    for (int i = 0, next = 0; i < old->count; i++) {
        if (repeats[i])
            continue;
        if (old_features)
            memcpy(bl_features_row(*features, next), bl_features_row(old_features, i),
                   old_features->width * sizeof(double));
        (*sample)->points[next++] = old->points[i];
    }
    return copies;
}

int bl_data_drop_copies(BlData *data)
{
    BlFeatures *none = NULL;
    BlSample **const samples[BL_N_COPIED] = {&data->points, &data->test, &data->unlabelled};
    BlFeatures **const features[BL_N_COPIED] = {&data->backing.features,
                                                &data->test_backing.features, &none};
    const int before = data->points->count;
    int dropped = 0;
    data->keeps_repeats = FALSE;
    for (BlCopied list = 0; list < BL_N_COPIED; list++)
        dropped += rows_of(data, list) ? drop_from(samples[list], features[list]) : 0;
    if (data->points->count < before) { /* so other points are held out */
        g_clear_pointer(&data->deleted, g_bytes_unref);
        bl_data_fit_projection(data);
        bl_data_take_points(data, bl_sample_ref(data->points));
    }
    return dropped;
}

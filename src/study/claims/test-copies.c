#include "study/claims/test-copies.h"

#include <gsl/gsl_cdf.h>
#include <stdlib.h>

#define SIGNIFICANCE 1e-3

static int compare_points(const void *a, const void *b)
{
    return bl_point_compare(*(const BlPoint *)a, *(const BlPoint *)b);
}

static BlSample *sorted_copy(const BlSample *sample)
{
    BlSample *sorted = bl_sample_from_points(sample->points, sample->count);
    qsort(sorted->points, sorted->count, sizeof(BlPoint), compare_points);
    return sorted;
}

static int count_repeated(const BlSample *sorted)
{
    int repeated = 0;
    for (int i = 0; i < sorted->count; i++)
        repeated +=
            (i > 0 && bl_point_equal(sorted->points[i], sorted->points[i - 1])) ||
            (i + 1 < sorted->count && bl_point_equal(sorted->points[i], sorted->points[i + 1]));
    return repeated;
}

int bl_count_test_copies(const BlSample *training, const BlSample *test)
{
    if (training->count == 0 || test->count == 0)
        return 0;
    g_autoptr(BlSample) seen = sorted_copy(training);
    int copies = 0;
    for (int i = 0; i < test->count; i++)
        copies += bsearch(&test->points[i], seen->points, seen->count, sizeof(BlPoint),
                          compare_points) != NULL;
    if (copies == 0)
        return 0;

    /* Too few points, or too coarse a grid, would hide these obvious cases from Fisher's test. */
    const int repeated = count_repeated(seen);
    g_autoptr(BlSample) sorted_test = sorted_copy(test);
    if ((copies == test->count && repeated == 0) || bl_sample_equal(sorted_test, seen))
        return copies;

    /* Fisher's exact test of equal rates. Training points repeat each other in pairs, so they
     * count as half as much evidence. */
    const int pairs = (training->count + 1) / 2;
    const int repeating = copies + (repeated + 1) / 2;
    const double chance = gsl_cdf_hypergeometric_Q(copies - 1, repeating,
                                                   test->count + pairs - repeating, test->count);
    return chance < SIGNIFICANCE ? copies : 0;
}

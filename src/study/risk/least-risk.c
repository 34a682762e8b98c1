/* Where both classes have density, no classifier is right. The least risk is the integral of the
 * smaller density. For discs, that is exact along upright lines, which are then added up. */
#include "study/risk/risk.h"

#include <math.h>

#define CHORDS (1 << 21) /* to spend on all the discs together */
#define LEAST_LINES 16   /* through each disc, as is the next */
#define MOST_LINES 8192

typedef struct {
    BlVec at;
    int counts[2]; /* of negative and positive points */
} Place;

typedef struct {
    double at;
    int change[2];
} ChordEnd;

typedef struct {
    double smaller, both;
} Integrals;

static GArray *sorted_places(BlDistribution distribution)
{
    g_autoptr(BlSample) centres = bl_frame_apply(distribution.frame, distribution.population);
    g_autofree int *order = bl_sample_sorted_indices(centres);
    GArray *places = g_array_new(FALSE, FALSE, sizeof(Place));
    for (int i = 0; i < centres->count; i++) {
        const BlPoint point = centres->points[order[i]];
        if (i == 0 || !bl_vec_equal(point.at, centres->points[order[i - 1]].at))
            g_array_append_vals(places, &(Place){.at = point.at}, 1);
        g_array_index(places, Place, places->len - 1).counts[point.label > 0]++;
    }
    return places;
}

static int compare_ends(gconstpointer a, gconstpointer b)
{
    const double difference = ((const ChordEnd *)a)->at - ((const ChordEnd *)b)->at;
    return (difference > 0) - (difference < 0);
}

static void integrate_line(GArray *ends, Integrals *sums)
{
    g_array_sort(ends, compare_ends);
    const ChordEnd *end = &g_array_index(ends, ChordEnd, 0);
    int counts[2] = {0, 0};
    for (guint i = 1; i < ends->len; i++) {
        counts[0] += end[i - 1].change[0];
        counts[1] += end[i - 1].change[1];
        if (counts[0] + counts[1] == 0)
            continue;
        sums->smaller += MIN(counts[0], counts[1]) * (end[i].at - end[i - 1].at);
        sums->both += (counts[0] + counts[1]) * (end[i].at - end[i - 1].at);
    }
}

/* Sweeps upright lines from this place on, until they meet no disc. Returns the next place. */
static int sweep(const GArray *places, int start, double radius, Integrals *sums)
{
    const Place *place = &g_array_index(places, Place, 0);
    const int count = (int)places->len;
    const int lines = CLAMP(CHORDS / count, LEAST_LINES, MOST_LINES);
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(ChordEnd));
    int first = start;
    for (gint64 line = 0; line == 0 || ends->len > 0; line++) {
        const double x = (2 * (double)line + 1) / lines - 1; /* in radii from the start */
        g_array_set_size(ends, 0);
        for (int i = first; i < count; i++) {
            const double across = (place[i].at.x - place[start].at.x) / radius - x;
            if (across >= 1)
                break;
            if (across <= -1) {
                first = i + 1;
                continue;
            }
            const double half = radius * sqrt(1 - across * across);
            const int *counts = place[i].counts;
            const ChordEnd chord[] = {{place[i].at.y - half, {counts[0], counts[1]}},
                                      {place[i].at.y + half, {-counts[0], -counts[1]}}};
            g_array_append_vals(ends, chord, 2);
        }
        integrate_line(ends, sums);
    }
    return MAX(first, start + 1);
}

static double overlap_of(BlDistribution distribution)
{
    g_autoptr(GArray) places = sorted_places(distribution);
    Integrals sums = {0, 0};
    for (int next = 0; distribution.spread >= BL_LEAST_RADIUS && next < (int)places->len;)
        next = sweep(places, next, distribution.spread, &sums);
    if (sums.both > 0)
        return sums.smaller / sums.both;
    for (guint i = 0; i < places->len; i++) {
        const int *counts = g_array_index(places, Place, i).counts;
        sums.smaller += MIN(counts[0], counts[1]);
    }
    return sums.smaller / distribution.population->count;
}

double bl_least_risk(BlDistribution distribution)
{
    const double noise = distribution.noise;
    return MIN(noise, 1 - noise) +
           fabs(1 - 2 * noise) * (distribution.population ? overlap_of(distribution) : 0);
}

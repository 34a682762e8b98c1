#include "learners/neighbours/neighbour-vote.h"

#include "core/meter.h"
#include "core/plane/kdtree.h"
#include "core/plane/voronoi.h"

/* A class wins when its `majority`-th nearest point comes before the other class's. */
typedef struct {
    BlClassifier base;
    BlSites *sites; /* only for k = 1 */
    int majority;
    BlKdTree *negatives, *positives;
} Vote;

static double decide(const BlClassifier *classifier, BlVec at)
{
    const Vote *vote = (const Vote *)classifier;
    const BlNeighbour negative = bl_kdtree_nearest(vote->negatives, at, vote->majority);
    const BlNeighbour positive = bl_kdtree_nearest(vote->positives, at, vote->majority);
    if (bl_distance_compare(negative.distance_squared, positive.distance_squared) != 0)
        return sqrt(negative.distance_squared) - sqrt(positive.distance_squared);
    return bl_point_compare((BlPoint){positive.at, +1}, (BlPoint){negative.at, -1}) < 0
               ? G_MINDOUBLE
               : -G_MINDOUBLE;
}

/* For k = 1 the positive region is a union of Voronoi cells, with every corner exact. */
static BlRegions unite_cells(const BlClassifier *classifier, BlBox box, GCancellable *cancellable)
{
    const BlSites *sites = ((const Vote *)classifier)->sites;
    g_auto(BlCell) cell = {0};
    const BlRegions regions = {
        .positive = bl_paths_new(), .boundary = bl_paths_new(), .are_cells = TRUE};
    for (int site = 0;
         site < sites->places.count && bl_meter_continue(cancellable, site, sites->places.count);
         site++) {
        if (bl_site_label(sites, site, 0) < 0)
            continue;
        bl_cell_cut(&cell, &sites->places, sites->delaunay, site, box);
        bl_cell_add_outline(&cell, regions.positive);
        for (int corner = 0; corner < cell.count; corner++) {
            const int neighbour = cell.corners[corner].neighbour;
            if (neighbour >= 0 && bl_site_label(sites, neighbour, 0) < 0)
                bl_cell_add_edge(&cell, corner, regions.boundary);
        }
    }
    return regions;
}

static void clear(gpointer classifier)
{
    Vote *vote = classifier;
    g_clear_pointer(&vote->sites, bl_sites_unref);
    g_clear_pointer(&vote->negatives, bl_kdtree_free);
    g_clear_pointer(&vote->positives, bl_kdtree_free);
}

BlClassifier *bl_neighbour_vote_new(const BlSites *sites, int k)
{
    const BlSample *sample = sites->sample;
    static const BlClassifierType nearest = {
        .decide = decide, .construct_regions = unite_cells, .clear = clear};
    static const BlClassifierType several = {.decide = decide, .clear = clear};
    if (sample->count < k)
        return bl_classifier_constant(2 * bl_sample_count_label(sample, +1) - sample->count);

    Vote *vote = bl_classifier_alloc(k == 1 ? &nearest : &several, sizeof *vote);
    vote->sites = k == 1 ? bl_sites_ref(sites) : NULL;
    vote->majority = (k + 1) / 2;
    g_auto(BlPlaces) negatives = bl_sites_places_of(sites, -1, k, vote->majority);
    g_auto(BlPlaces) positives = bl_sites_places_of(sites, +1, k, vote->majority);
    if (MIN(negatives.count, positives.count) < vote->majority) {
        bl_classifier_unref(&vote->base);
        return bl_classifier_constant(positives.count > negatives.count ? +1 : -1);
    }
    vote->negatives = bl_kdtree_new(&negatives);
    vote->positives = bl_kdtree_new(&positives);
    return &vote->base;
}

/* The condensed nearest neighbour rule of Hart (1968). */
#include "core/meter.h"
#include "core/plane/kdtree.h"
#include "learners/learner.h"
#include "learners/neighbours/neighbour-vote.h"

#include <glib/gi18n.h>

/* The latest kept points are compared one by one, and the earlier ones are found in a tree. */
#define MOST_OUTSIDE_TREE 2048
#define SEARCH_COST 256 /* of the tree, in comparisons */

typedef struct {
    const BlSample *sample;
    GArray *points; /* BlPoint, in the order of keeping */
    gboolean *is_kept;
    BlKdTree *tree;
    guint in_tree;
    int *sorted;      /* the sample's indices, in the order that breaks ties; NULL without a tree */
    int *tree_points; /* those of them that are in the tree */
} Kept;

static void kept_clear(Kept *kept)
{
    g_array_unref(kept->points);
    g_free(kept->is_kept);
    g_clear_pointer(&kept->tree, bl_kdtree_free);
    g_free(kept->sorted);
    g_free(kept->tree_points);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Kept, kept_clear)

static void rebuild_tree(Kept *kept)
{
    const BlSample *sample = kept->sample;
    if (!kept->sorted) {
        kept->sorted = bl_sample_sorted_indices(sample);
        kept->tree_points = g_new(int, sample->count);
    }
    g_auto(BlPlaces) places = bl_places_new((int)kept->points->len);
    for (int i = 0; i < sample->count; i++) {
        if (!kept->is_kept[kept->sorted[i]])
            continue;
        kept->tree_points[places.count] = kept->sorted[i];
        bl_places_append(&places, sample->points[kept->sorted[i]].at);
    }
    g_clear_pointer(&kept->tree, bl_kdtree_free);
    kept->tree = bl_kdtree_new(&places);
    kept->in_tree = kept->points->len;
}

static void keep(Kept *kept, int index)
{
    kept->is_kept[index] = TRUE;
    g_array_append_val(kept->points, kept->sample->points[index]);
    if (kept->points->len - kept->in_tree == MOST_OUTSIDE_TREE)
        rebuild_tree(kept);
}

/* A point's nearest kept point among those that it has been compared with. */
typedef struct {
    BlPoint point;
    double distance_squared;
    guint compared;
} Nearest;

static int predict(Nearest *nearest, BlVec at, const Kept *kept)
{
    if (nearest->compared + SEARCH_COST < kept->in_tree) {
        const BlNeighbour found = bl_kdtree_nearest(kept->tree, at, 1);
        *nearest = (Nearest){kept->sample->points[kept->tree_points[found.index]],
                             found.distance_squared, kept->in_tree};
    }
    for (; nearest->compared < kept->points->len; nearest->compared++) {
        const BlPoint other = g_array_index(kept->points, BlPoint, nearest->compared);
        const double distance_squared = bl_vec_distance_squared(other.at, at);
        if (nearest->compared > 0 && distance_squared > 2 * nearest->distance_squared)
            continue;
        const int order = bl_distance_compare(distance_squared, nearest->distance_squared);
        if (nearest->compared == 0 || order < 0 ||
            (order == 0 && bl_point_compare(other, nearest->point) < 0)) {
            nearest->point = other;
            nearest->distance_squared = distance_squared;
        }
    }
    return nearest->point.label;
}

static void condense(const BlTraining *training, GArray *mistakes)
{
    const BlSample *sample = training->sample;
    g_auto(Kept) kept = {sample, g_array_new(FALSE, FALSE, sizeof(BlPoint)),
                         .is_kept = g_new0(gboolean, sample->count)};
    g_autofree Nearest *nearest = g_new0(Nearest, sample->count);
    guint before = 0;
    double left = 1; /* of the work: each sweep does about half as much as the one before */
    do {
        g_auto(BlMeterPart) part G_GNUC_UNUSED =
            bl_meter_part(training->cancellable, 1 - left, 1 - left / 2);
        left /= 2;
        before = mistakes->len;
        for (int i = 0;
             i < sample->count && bl_meter_continue(training->cancellable, i, sample->count); i++) {
            const BlPoint point = sample->points[i];
            /* With nothing kept there is no answer, which makes the first point a mistake. */
            if (kept.is_kept[i] || predict(&nearest[i], point.at, &kept) == point.label)
                continue;
            keep(&kept, i);
            g_array_append_val(mistakes, i);
        }
    } while (mistakes->len > before);
}

/* Takes ownership of the mistakes. */
static BlFit *fit_of(const BlSample *sample, GArray *mistakes)
{
    g_autoptr(BlSample) kept =
        bl_sample_select(sample, (const int *)mistakes->data, (int)mistakes->len);
    g_autoptr(BlSites) sites = bl_sites_new(kept, NULL);
    BlFit *fit = bl_fit_new();
    fit->classifier = bl_neighbour_vote_new(sites, 1);
    bl_fit_take_mistakes(fit, mistakes, sample->count);
    return fit;
}

static BlFit *train(const BlTraining *training)
{
    GArray *mistakes = g_array_new(FALSE, FALSE, sizeof(int));
    condense(training, mistakes);
    return fit_of(training->sample, mistakes);
}

static BlFit *replay(const BlTraining *training, const BlFit *whole, int steps)
{
    return fit_of(training->sample, bl_fit_first_mistakes(whole, steps));
}

const BlLearner bl_learner_condensed_nn = {
    .id = "condensed-nn",
    .name = N_("Condensed NN"),
    .summary = N_("Keeps a point only when the nearest point kept so far gets it wrong."),
    .max_points = BL_MAX_POINTS,
    .train = train,
    .stepping = {.replay = replay},
};

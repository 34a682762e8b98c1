#include "study/risk/discs.h"

#include "core/meter.h"

#include <math.h>

#define MOST_BUCKETS 256 /* each way */
#define UNCUT 1e-9       /* of a disc's area: what is left when the shared edges of cells cancel */
#define LEAST_NODES 16384
#define LEAST_NODES_A_DISC 4
#define GOLDEN_SHARE 0.6180339887498949

typedef struct {
    BlVec centre;
    int label;
    double share;
} Disc;

struct BlDiscs {
    double radius;
    int count;
    Disc *items; /* bucket by bucket, and those row by row */
    BlVec origin;
    double bucket_side;
    int buckets; /* each way */
    int *first;  /* each bucket's first item, and then the count */
};

/* Returns how many there are. */
static int merge(const BlSample *centres, double square, Disc *merged)
{
    g_autoptr(BlSample) squares = bl_sample_from_points(centres->points, centres->count);
    for (BlPoint *point = squares->points; square > 0 && point < squares->points + squares->count;
         point++)
        point->at = (BlVec){floor(point->at.x / square), floor(point->at.y / square)};
    g_autofree int *order = bl_sample_sorted_indices(squares);
    int count = 0;
    for (int first = 0, end = 0; first < centres->count; first = end) {
        BlVec mean = {0, 0};
        for (; end < centres->count &&
               bl_point_equal(squares->points[order[end]], squares->points[order[first]]);
             end++)
            mean = bl_vec_mix(mean, centres->points[order[end]].at, 1.0 / (end - first + 1));
        merged[count++] = (Disc){mean, centres->points[order[first]].label,
                                 (double)(end - first) / centres->count};
    }
    return count;
}

static BlNode bucket_of(const BlDiscs *discs, BlVec at)
{
    const BlVec place = bl_vec_scale(bl_vec_sub(at, discs->origin), 1 / discs->bucket_side);
    return (BlNode){(int)fmin(fmax(place.x, 0), discs->buckets - 1),
                    (int)fmin(fmax(place.y, 0), discs->buckets - 1)};
}

static int index_of(const BlDiscs *discs, BlVec at)
{
    const BlNode bucket = bucket_of(discs, at);
    return bucket.row * discs->buckets + bucket.column;
}

BlDiscs *bl_discs_new(const BlSample *centres, double radius, int steps)
{
    g_autofree Disc *merged = g_new(Disc, centres->count);
    const BlBox extent = bl_sample_extent(centres);
    const double side = fmax(fmax(bl_box_size(extent).x, bl_box_size(extent).y), radius);
    BlDiscs *discs = g_new(BlDiscs, 1);
    *discs = (BlDiscs){radius, merge(centres, steps > 0 ? radius / steps : 0, merged),
                       .origin = extent.min};
    discs->buckets = (int)fmin(ceil(2 * side / radius), MIN(discs->count, MOST_BUCKETS));
    discs->bucket_side = side / discs->buckets;
    discs->items = g_new(Disc, discs->count);
    discs->first = g_new0(int, discs->buckets * discs->buckets + 1);
    for (int i = 0; i < discs->count; i++)
        discs->first[index_of(discs, merged[i].centre)]++;
    for (int bucket = 1; bucket <= discs->buckets * discs->buckets; bucket++)
        discs->first[bucket] += discs->first[bucket - 1];
    for (int i = 0; i < discs->count; i++)
        discs->items[--discs->first[index_of(discs, merged[i].centre)]] = merged[i];
    return discs;
}

void bl_discs_free(BlDiscs *discs)
{
    g_free(discs->items);
    g_free(discs->first);
    g_free(discs);
}

/* The buckets that hold every disc that can reach an edge. */
typedef struct {
    BlNode low, high;
} Buckets;

static Buckets buckets_near(const BlDiscs *discs, BlVec from, BlVec to)
{
    const BlBox box = bl_box_grown(bl_box_including((BlBox){from, from}, to), discs->radius);
    return (Buckets){bucket_of(discs, box.min), bucket_of(discs, box.max)};
}

static int first_in_row(const BlDiscs *discs, Buckets near, int row)
{
    return discs->first[row * discs->buckets + near.low.column];
}

static int end_of_row(const BlDiscs *discs, Buckets near, int row)
{
    return discs->first[row * discs->buckets + near.high.column + 1];
}

double bl_discs_density(const BlDiscs *discs, BlVec at)
{
    const Buckets near = buckets_near(discs, at, at);
    const double squared = discs->radius * discs->radius;
    double share = 0;
    for (int row = near.low.row; row <= near.high.row; row++)
        for (int i = first_in_row(discs, near, row); i < end_of_row(discs, near, row); i++)
            share += bl_vec_distance_squared(discs->items[i].centre, at) < squared
                         ? discs->items[i].share
                         : 0;
    return share / (G_PI * squared);
}

/* For the part of an edge that is in the unit disc: the signed area of its triangle with the
 * centre, less that of its sector. */
static double triangle_less_sector(BlVec from, BlVec to)
{
    const BlVec along = bl_vec_sub(to, from);
    const double squared = bl_vec_dot(along, along);
    const double cross = bl_vec_cross(from, along);
    if (!(cross * cross < squared))
        return 0;
    const double nearest = -bl_vec_dot(from, along) / squared;
    const double half_chord = sqrt(squared - cross * cross) / squared;
    const double enters = MAX(nearest - half_chord, 0);
    const double leaves = MIN(nearest + half_chord, 1);
    if (enters >= leaves)
        return 0;
    const double doubled = (leaves - enters) * cross;
    return (doubled - atan2(doubled, bl_vec_dot(bl_vec_mix(from, to, enters),
                                                bl_vec_mix(from, to, leaves)))) /
           2;
}

/* A vertex at a centre has no angle, so centres are taken to be this far off, in radii. */
#define NUDGE ((BlVec){1e-7, 1e-7 * GOLDEN_SHARE})

static void add_edge(const BlDiscs *discs, BlVec from, BlVec to, double *cuts)
{
    const Buckets near = buckets_near(discs, from, to);
    const double scale = 1 / discs->radius;
    for (int row = near.low.row; row <= near.high.row; row++)
        for (int i = first_in_row(discs, near, row); i < end_of_row(discs, near, row); i++) {
            const BlVec centre = discs->items[i].centre;
            cuts[i] += triangle_less_sector(
                bl_vec_add(bl_vec_scale(bl_vec_sub(from, centre), scale), NUDGE),
                bl_vec_add(bl_vec_scale(bl_vec_sub(to, centre), scale), NUDGE));
        }
}

/* By Green's theorem, the area that outlines share with a disc is the sum of their triangles inside
 * it and their sectors outside it. All their sectors add up to the whole disc or to nothing. So
 * only the edges inside it are needed: they give the area, or the area less the whole disc. */
BlMass bl_discs_mass_within(const BlDiscs *discs, const BlPaths *outlines,
                            const BlClassifier *classifier, int label, GCancellable *cancellable)
{
    g_autofree double *cuts = g_new0(double, discs->count);
    for (int i = 0; i < bl_paths_count(outlines) && !g_cancellable_is_cancelled(cancellable); i++) {
        const BlPath path = bl_paths_get(outlines, i);
        for (int vertex = 1; vertex < path.count; vertex++)
            add_edge(discs, path.vertices[vertex - 1], path.vertices[vertex], cuts);
    }
    BlMass mass = {0, 0};
    for (int i = 0; i < discs->count && !g_cancellable_is_cancelled(cancellable); i++) {
        const Disc disc = discs->items[i];
        const double cut = cuts[i] / G_PI;
        const double inside = fabs(cut - round(cut)) > UNCUT
                                  ? cut - floor(cut)
                                  : label * bl_classifier_decide(classifier, disc.centre) > 0;
        *(disc.label > 0 ? &mass.positive : &mass.negative) += inside * disc.share;
    }
    return mass;
}

/* The nodes of each disc lie on a sunflower's spiral, which starts elsewhere in every disc. */
BlSample *bl_population_nodes(BlDistribution distribution)
{
    g_autoptr(BlSample) centres = bl_frame_apply(distribution.frame, distribution.population);
    if (distribution.spread == 0)
        return g_steal_pointer(&centres);
    const int each = MAX(LEAST_NODES / centres->count + 1, LEAST_NODES_A_DISC);
    BlSample *nodes = bl_sample_new(each * centres->count);
    for (int i = 0; i < nodes->count; i++) {
        const int disc = i / each;
        const double distance =
            distribution.spread * sqrt((i % each + fmod(0.5 + disc * M_SQRT2, 1)) / each);
        const double angle = 2 * G_PI * fmod(i * GOLDEN_SHARE, 1);
        nodes->points[i] =
            (BlPoint){bl_vec_add(centres->points[disc].at,
                                 (BlVec){distance * cos(angle), distance * sin(angle)}),
                      centres->points[disc].label};
    }
    return nodes;
}

/* A point p is in a mixed k-nearest set exactly when some circle through p and a point n of the
 * other class has at most k − 2 points inside, since any mixed disc can be shrunk until it passes
 * through both. Shrinking further shows that the points inside may be taken to be of p's class,
 * and that they link n to p in the Delaunay graph. So a short search from each n finds them all. */
#include "learners/neighbours/knn-compression.h"

#include "core/meter.h"
#include "core/plane/kdtree.h"
#include "learners/neighbours/site-graph.h"
#include "learners/neighbours/touching-cells.h"

#define COLLINEAR 1e-12
#define COCIRCULAR 1e-10
#define POLL_ABOVE 64   /* found sites */
#define MANY_FOUND 1000 /* beyond which a circle is not tested against them all */
#define FIRST_CHECK 32  /* points, after which a hopeless target is first given up */

/* Sites in the order in which a walk along links has reached them. */
typedef struct {
    const BlLinks *links;
    int count;
    int *sites;
    int *reached_by; /* for each site, the number of the last walk that reached it */
    int number;
} Walk;

typedef struct {
    const BlSites *sites;
    int k;
    GCancellable *cancellable;
    BlSiteGraph graph;

    /* The search from one site: */
    int source, label;
    Walk found;
    Walk near_target;
} Search;

static Walk walk_new(int count)
{
    return (Walk){.sites = g_new(int, count), .reached_by = g_new0(int, count)};
}

static void search_clear(Search *search)
{
    bl_site_graph_clear(&search->graph);
    g_free(search->found.sites);
    g_free(search->found.reached_by);
    g_free(search->near_target.sites);
    g_free(search->near_target.reached_by);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

static void follow_links(Walk *walk, int site)
{
    for (int i = walk->links->first[site]; i < walk->links->first[site + 1]; i++) {
        const int next = walk->links->to[i];
        if (walk->reached_by[next] != walk->number) {
            walk->reached_by[next] = walk->number;
            walk->sites[walk->count++] = next;
        }
    }
}

/* It reaches neither the start nor the source. */
static void start_walk(const Search *search, Walk *walk, int start)
{
    walk->links = bl_links_for(&search->graph, start);
    walk->count = 0;
    walk->reached_by[start] = walk->reached_by[search->source] = ++walk->number;
    follow_links(walk, start);
}

static void keep_touching_cells(const BlSites *sites, gboolean *kept)
{
    g_autofree gboolean *touches = bl_touching_cells(sites);
    for (int site = 0; site < sites->places.count; site++)
        for (int rank = 0; rank < bl_site_size(sites, site); rank++)
            kept[bl_site_point(sites, site, rank)] =
                touches[site] && (rank == 0 || bl_site_label(sites, site, rank) !=
                                                   bl_site_label(sites, site, rank - 1));
}

/* Only the first k points at a site can be among any location's k nearest. */
static int voters_at(const Search *search, int site)
{
    return MIN(bl_site_size(search->sites, site), search->k);
}

static gboolean has_label(const Search *search, int site, int label)
{
    return bl_site_label(search->sites, site, label < 0 ? 0 : voters_at(search, site) - 1) == label;
}

/* Keeps `smallest` sorted, with the `size` smallest values so far. */
static void insert_smallest(double *smallest, int size, double value, int copies)
{
    for (; copies > 0 && value < smallest[size - 1]; copies--) {
        int slot = size - 1;
        for (; slot > 0 && smallest[slot - 1] > value; slot--)
            smallest[slot] = smallest[slot - 1];
        smallest[slot] = value;
    }
}

/* What a circle through the source and a target must hold. */
typedef struct {
    int cap;      /* counts stop here */
    int on_chord; /* points that every such circle holds */
    /* How far the centre can slide to the left, or right, before each point on that side enters. */
    double entries[2][BL_MAX_NEIGHBOURS];
} Circles;

static int fewest_held(const Circles *circles)
{
    int fewest = circles->cap;
    for (int left = 0; circles->on_chord + left < fewest; left++) {
        for (int right = 0; circles->on_chord + left + right < fewest; right++) {
            const double slack = circles->entries[0][left] + circles->entries[1][right];
            if (isinf(slack) || slack > COCIRCULAR * (1 + fabs(circles->entries[0][left])))
                fewest = circles->on_chord + left + right;
        }
    }
    return fewest;
}

/* Returns whether a circle that holds few enough points could hold this site. */
static inline gboolean count_site(const Search *search, Circles *circles, BlVec chord, int site)
{
    const BlPlaces *places = &search->sites->places;
    const int weight =
        has_label(search, site, search->label) ? circles->cap : voters_at(search, site);
    const BlVec at = bl_vec_sub(bl_places_at(places, site), bl_places_at(places, search->source));
    const double side = bl_vec_cross(chord, at);
    const double power = bl_vec_dot(at, bl_vec_sub(at, chord));
    if (fabs(side) <= COLLINEAR * fabs(bl_vec_dot(chord, at))) {
        circles->on_chord += power < 0 ? weight : 0;
        return power < 0;
    }
    const double entry = power / fabs(side);
    const gboolean is_early = entry < circles->entries[side < 0][circles->cap - 1];
    insert_smallest(circles->entries[side < 0], circles->cap, entry, weight);
    return is_early;
}

/* Whatever is inside a circle is linked to the target through others inside it. */
static void count_near_target(Search *search, Circles *circles, BlVec chord, int target)
{
    Walk *walk = &search->near_target;
    start_walk(search, walk, target);
    for (int i = 0; i < walk->count; i++) {
        if (count_site(search, circles, chord, walk->sites[i]))
            follow_links(walk, walk->sites[i]);
        if (i % FIRST_CHECK == FIRST_CHECK - 1 && fewest_held(circles) == circles->cap)
            break;
    }
}

/* Outwards from the target, as the sites that were found with it are the likeliest to be inside. */
static void count_found(const Search *search, Circles *circles, BlVec chord, int target)
{
    const Walk *found = &search->found;
    for (int i = 1, check = FIRST_CHECK; i < found->count; i++) {
        const int slot = target + (i % 2 ? found->count - (i + 1) / 2 : i / 2);
        count_site(search, circles, chord,
                   found->sites[slot < found->count ? slot : slot - found->count]);
        if (i == check && fewest_held(circles) == circles->cap)
            break;
        check *= i == check ? 2 : 1;
    }
}

/* The fewest found points inside a circle through the source and the found site with this number,
 * capped at k − 1. A site with the source's label counts as too many. */
static int fewest_inside(Search *search, int target)
{
    const BlPlaces *places = &search->sites->places;
    const int site = search->found.sites[target];
    const BlVec chord =
        bl_vec_sub(bl_places_at(places, site), bl_places_at(places, search->source));
    Circles circles = {.cap = search->k - 1};
    for (int i = 0; i < BL_MAX_NEIGHBOURS; i++)
        circles.entries[0][i] = circles.entries[1][i] = INFINITY;
    if (search->found.count > MANY_FOUND)
        count_near_target(search, &circles, chord, site);
    else
        count_found(search, &circles, chord, target);
    return fewest_held(&circles);
}

/* A site with very many neighbours makes a single search long. */
static gboolean has_more(const Search *search, int next)
{
    return next < search->found.count && (next < POLL_ABOVE || next % POLL_ABOVE != 0 ||
                                          !g_cancellable_is_cancelled(search->cancellable));
}

static void search_from(Search *search, int source, int label, gboolean *kept)
{
    search->source = source;
    search->label = label;
    start_walk(search, &search->found, source);
    /* Points not found yet are not counted, so this pass may find too many, but never too few. */
    for (int i = 0; has_more(search, i); i++) {
        const int site = search->found.sites[i];
        if (!has_label(search, site, label) && fewest_inside(search, i) < search->k - 1)
            follow_links(&search->found, site);
    }
    for (int i = 0; has_more(search, i); i++) {
        const int site = search->found.sites[i];
        const int voters = voters_at(search, site);
        if (has_label(search, site, label) || kept[bl_site_point(search->sites, site, voters - 1)])
            continue;
        const int room = search->k - 1 - fewest_inside(search, i);
        for (int rank = 0; rank < MIN(room, voters); rank++)
            kept[bl_site_point(search->sites, site, rank)] = TRUE;
    }
}

static void keep_mixed_sets(const BlSites *sites, int k, gboolean *kept, GCancellable *cancellable)
{
    const int count = sites->places.count;
    g_auto(Search) search = {sites,
                             k,
                             cancellable,
                             bl_site_graph_new(sites, cancellable),
                             .found = walk_new(count),
                             .near_target = walk_new(count)};
    for (int site = 0; site < count && bl_meter_continue(cancellable, site, count); site++) {
        const gboolean mixed = has_label(&search, site, -1) && has_label(&search, site, +1);
        for (int rank = 0; mixed && rank < voters_at(&search, site); rank++)
            kept[bl_site_point(sites, site, rank)] = TRUE;
        for (int label = -1; label <= +1; label += 2)
            if (has_label(&search, site, label))
                search_from(&search, site, label, kept);
    }
}

gboolean *bl_knn_compression(const BlSites *sites, int k, GCancellable *cancellable)
{
    const BlSample *sample = sites->sample;
    gboolean *kept = g_new0(gboolean, sample->count + 1);
    if (!bl_sample_has_both_labels(sample)) {
        kept[0] = TRUE;
        return kept;
    }
    if (k == 1)
        keep_touching_cells(sites, kept);
    else
        keep_mixed_sets(sites, k, kept, cancellable);

    gboolean any = FALSE;
    for (int i = 0; i < sample->count; i++)
        any |= kept[i];
    /* Every positive point shares its site with k negative ones, so keep one negative point. */
    if (!any)
        kept[bl_site_point(sites, 0, 0)] = TRUE;
    return kept;
}

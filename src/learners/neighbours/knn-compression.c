/* A point p is in a mixed k-nearest set exactly when some circle through p and a point n of the
 * other class has at most k − 2 points inside, since any mixed disc can be shrunk until it passes
 * through both. Shrinking further shows that the points inside may be taken to be of p's class,
 * and that they link n to p in the Delaunay graph. So a short search from each n finds them all. */
#include "learners/neighbours/knn-compression.h"

#include "core/meter.h"
#include "core/plane/kdtree.h"
#include "learners/neighbours/touching-cells.h"

#define COLLINEAR 1e-12
#define COCIRCULAR 1e-10
#define POLL_ABOVE 64  /* found sites */
#define FIRST_CHECK 32 /* points, after which a hopeless target is first given up */

typedef struct {
    const BlSites *sites;
    int k;
    GCancellable *cancellable;
    GArray *neighbours; /* int: the Delaunay neighbours, site by site */
    int *first_neighbour;

    /* The search from one site: */
    int source, label;
    int found_count;
    int *found;
    int *found_by; /* for each site, the number of the last search that found it */
    int number;
} Search;

static void keep_touching_cells(const BlSites *sites, gboolean *kept)
{
    g_autofree gboolean *touches = bl_touching_cells(sites);
    for (int site = 0; site < sites->places.count; site++)
        for (int rank = 0; rank < bl_site_size(sites, site); rank++)
            kept[bl_site_point(sites, site, rank)] =
                touches[site] && (rank == 0 || bl_site_label(sites, site, rank) !=
                                                   bl_site_label(sites, site, rank - 1));
}

static void link_neighbours(Search *search)
{
    const BlSites *sites = search->sites;
    const BlDelaunay *delaunay = sites->delaunay;
    /* Sites that share a stand-in are linked in a ring, and share its edges too. */
    g_autofree int *ring = g_new(int, sites->places.count);
    for (int site = 0; site < sites->places.count; site++)
        ring[site] = site;
    for (int site = 0; site < sites->places.count; site++) {
        ring[site] = ring[delaunay->stand_in[site]];
        ring[delaunay->stand_in[site]] = site;
    }
    for (int site = 0; site < sites->places.count; site++) {
        if (ring[site] != site)
            g_array_append_val(search->neighbours, ring[site]);
        for (int edge = delaunay->first_edge[delaunay->stand_in[site]]; edge >= 0;
             edge = bl_edge_after(delaunay, edge))
            if (!bl_edge_is_blocked(sites, edge))
                g_array_append_vals(search->neighbours, &delaunay->edges[edge ^ 1].from, 1);
        search->first_neighbour[site + 1] = (int)search->neighbours->len;
    }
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

/* The fewest found points inside a circle through the source and the found site with this number,
 * capped at k − 1. A site with the source's label counts as too many. */
static int fewest_inside(const Search *search, int target)
{
    const BlPlaces *places = &search->sites->places;
    const BlVec origin = bl_places_at(places, search->source);
    const BlVec chord = bl_vec_sub(bl_places_at(places, search->found[target]), origin);
    Circles circles = {.cap = search->k - 1};
    for (int i = 0; i < BL_MAX_NEIGHBOURS; i++)
        circles.entries[0][i] = circles.entries[1][i] = INFINITY;
    /* Outwards from the target, as the sites that were found with it are the likeliest to be
     * inside. */
    for (int i = 1, check = FIRST_CHECK; i < search->found_count; i++) {
        const int slot = target + (i % 2 ? search->found_count - (i + 1) / 2 : i / 2);
        const int site =
            search->found[slot < search->found_count ? slot : slot - search->found_count];
        const int weight =
            has_label(search, site, search->label) ? circles.cap : voters_at(search, site);
        const BlVec at = bl_vec_sub(bl_places_at(places, site), origin);
        const double side = bl_vec_cross(chord, at);
        const double power = bl_vec_dot(at, bl_vec_sub(at, chord));
        if (fabs(side) > COLLINEAR * fabs(bl_vec_dot(chord, at)))
            insert_smallest(circles.entries[side < 0], circles.cap, power / fabs(side), weight);
        else if (power < 0)
            circles.on_chord += weight;
        if (i == check && fewest_held(&circles) == circles.cap)
            break;
        check *= i == check ? 2 : 1;
    }
    return fewest_held(&circles);
}

static void find_neighbours_of(Search *search, int site)
{
    for (int i = search->first_neighbour[site]; i < search->first_neighbour[site + 1]; i++) {
        const int neighbour = g_array_index(search->neighbours, int, i);
        if (search->found_by[neighbour] != search->number) {
            search->found_by[neighbour] = search->number;
            search->found[search->found_count++] = neighbour;
        }
    }
}

/* A site with very many neighbours makes a single search long. */
static gboolean has_more(const Search *search, int next)
{
    return next < search->found_count && (next < POLL_ABOVE || next % POLL_ABOVE != 0 ||
                                          !g_cancellable_is_cancelled(search->cancellable));
}

static void search_from(Search *search, int source, int label, gboolean *kept)
{
    search->source = source;
    search->label = label;
    search->found_count = 0;
    search->found_by[source] = ++search->number;
    find_neighbours_of(search, source);
    /* Points not found yet are not counted, so this pass may find too many, but never too few. */
    for (int i = 0; has_more(search, i); i++) {
        const int site = search->found[i];
        if (!has_label(search, site, label) && fewest_inside(search, i) < search->k - 1)
            find_neighbours_of(search, site);
    }
    for (int i = 0; has_more(search, i); i++) {
        const int site = search->found[i];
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
    g_autoptr(GArray) neighbours = g_array_new(FALSE, FALSE, sizeof(int));
    g_autofree int *first_neighbour = g_new0(int, count + 1);
    g_autofree int *found = g_new(int, count);
    g_autofree int *found_by = g_new0(int, count);
    Search search = {
        sites, k, cancellable, neighbours, first_neighbour, .found = found, .found_by = found_by};
    link_neighbours(&search);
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

#include "core/plane/kdtree.h"

#define LEAF_SIZE 8
#define TIE_TOLERANCE 1e-12

typedef struct {
    BlVec at;
    int index;
} Entry;

/* Node n covers a range of the entries, and its children 2n and 2n + 1 cover the two halves. */
struct BlKdTree {
    int count;
    Entry *entries;
    BlBox *boxes;
};

typedef struct {
    int id, start, end;
} Node;

typedef struct {
    BlVec at;
    int rank, found;
    double reach; /* nothing further than this squared distance can matter */
    BlNeighbour nearest[BL_MAX_NEIGHBOURS];
} Query;

static gboolean is_leaf(Node node)
{
    return node.end - node.start <= LEAF_SIZE;
}

static Node child(Node node, int which)
{
    const int middle = (node.start + node.end) / 2;
    return which ? (Node){2 * node.id + 1, middle, node.end}
                 : (Node){2 * node.id, node.start, middle};
}

static double coordinate(Entry entry, gboolean vertical)
{
    return vertical ? entry.at.y : entry.at.x;
}

/* Hoare's selection: puts the node's smaller half first. */
static void split_at_median(Entry *entries, Node node, gboolean vertical)
{
    const int median = child(node, 1).start;
    int low = node.start;
    int high = node.end - 1;
    while (low < high) {
        const double pivot = coordinate(entries[median], vertical);
        int up = low;
        int down = high;
        while (up <= down) {
            while (coordinate(entries[up], vertical) < pivot)
                up++;
            while (coordinate(entries[down], vertical) > pivot)
                down--;
            if (up <= down) {
                const Entry swapped = entries[up];
                entries[up++] = entries[down];
                entries[down--] = swapped;
            }
        }
        if (down < median)
            low = up;
        if (up > median)
            high = down;
    }
}

static void build(BlKdTree *tree, Node node)
{
    BlBox box = BL_EMPTY_BOX;
    for (int i = node.start; i < node.end; i++)
        box = bl_box_including(box, tree->entries[i].at);
    tree->boxes[node.id] = box;
    if (is_leaf(node))
        return;
    const BlVec size = bl_box_size(box);
    split_at_median(tree->entries, node, size.y > size.x);
    build(tree, child(node, 0));
    build(tree, child(node, 1));
}

static Node root(const BlKdTree *tree)
{
    return (Node){1, 0, tree->count};
}

BlKdTree *bl_kdtree_new(const BlPlaces *places)
{
    BlKdTree *tree = g_new(BlKdTree, 1);
    tree->count = places->count;
    tree->entries = g_new0(Entry, places->count);
    tree->boxes = g_new(BlBox, 4 * (places->count / LEAF_SIZE + 1));
    for (int i = 0; i < places->count; i++)
        tree->entries[i] = (Entry){bl_places_at(places, i), i};
    build(tree, root(tree));
    return tree;
}

BlKdTree *bl_kdtree_of_class(const BlSample *sample, int label)
{
    g_autofree int *order = bl_sample_sorted_indices(sample);
    g_auto(BlPlaces) places = bl_places_new(sample->count);
    for (int i = 0; i < sample->count; i++) {
        const BlPoint point = sample->points[order[i]];
        if (point.label == label &&
            (i == 0 || !bl_point_equal(point, sample->points[order[i - 1]])))
            bl_places_append(&places, point.at);
    }
    return places.count > 0 ? bl_kdtree_new(&places) : NULL;
}

void bl_kdtree_free(BlKdTree *tree)
{
    g_free(tree->entries);
    g_free(tree->boxes);
    g_free(tree);
}

int bl_distance_compare(double a, double b)
{
    return (a > b * (1 + TIE_TOLERANCE)) - (b > a * (1 + TIE_TOLERANCE));
}

static double distance_to(const BlKdTree *tree, Node node, BlVec at)
{
    return bl_vec_distance_squared(bl_box_clamp(tree->boxes[node.id], at), at);
}

static gboolean precedes(BlNeighbour a, BlNeighbour b)
{
    const int order = bl_distance_compare(a.distance_squared, b.distance_squared);
    return order < 0 || (order == 0 && a.index < b.index);
}

static void consider_neighbour(Query *query, BlNeighbour candidate)
{
    const int last = query->rank - 1;
    if (query->found > last && !precedes(candidate, query->nearest[last]))
        return;
    int slot = MIN(query->found, last);
    for (; slot > 0 && precedes(candidate, query->nearest[slot - 1]); slot--)
        query->nearest[slot] = query->nearest[slot - 1];
    query->nearest[slot] = candidate;
    if (++query->found > last)
        query->reach = query->nearest[last].distance_squared * (1 + TIE_TOLERANCE);
}

static void find_nearest(const BlKdTree *tree, Node node, Query *query)
{
    if (is_leaf(node)) {
        for (const Entry *entry = &tree->entries[node.start]; entry < &tree->entries[node.end];
             entry++) {
            const double distance_squared = bl_vec_distance_squared(entry->at, query->at);
            if (distance_squared <= query->reach)
                consider_neighbour(query, (BlNeighbour){entry->index, entry->at, distance_squared});
        }
        return;
    }
    const double distances[] = {distance_to(tree, child(node, 0), query->at),
                                distance_to(tree, child(node, 1), query->at)};
    const int nearer = distances[1] < distances[0];
    if (distances[nearer] <= query->reach)
        find_nearest(tree, child(node, nearer), query);
    if (distances[!nearer] <= query->reach)
        find_nearest(tree, child(node, !nearer), query);
}

BlNeighbour bl_kdtree_nearest(const BlKdTree *tree, BlVec at, int rank)
{
    Query query = {.at = at, .rank = rank, .reach = INFINITY};
    find_nearest(tree, root(tree), &query);
    return query.nearest[rank - 1];
}

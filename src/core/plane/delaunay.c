/* Divide and conquer (Guibas and Stolfi, 1985). */
#include "core/plane/delaunay.h"

#include "core/meter.h"
#include "core/plane/exact.h"

#include <stdlib.h>

#define POLL_ABOVE 256 /* places in a half */

typedef struct {
    BlVec at; /* scaled and rounded, as the exact tests need */
    int index;
} Vertex;

/* While it is built, an edge's `from` counts among the vertices. */
typedef struct {
    BlDelaunay *mesh;
    int count;
    Vertex *vertices; /* distinct, and sorted */
    int spare;        /* the first of a list of removed edges; or −1 */
    GCancellable *cancellable;
} Builder;

/* Edges of a convex hull: anticlockwise from its first vertex, and clockwise from its last. */
typedef struct {
    int first, last;
} Hull;

static BlEdge *edge_at(const Builder *builder, int edge)
{
    return &builder->mesh->edges[edge];
}

static BlVec tail(const Builder *builder, int edge)
{
    return builder->vertices[edge_at(builder, edge)->from].at;
}

static BlVec head(const Builder *builder, int edge)
{
    return tail(builder, edge ^ 1);
}

static int new_edge(Builder *builder, int from, int to)
{
    int edge = builder->spare;
    if (edge >= 0) {
        builder->spare = edge_at(builder, edge)->next;
    } else {
        edge = builder->mesh->edge_count;
        builder->mesh->edge_count += 2;
    }
    *edge_at(builder, edge) = (BlEdge){from, edge, edge, FALSE};
    *edge_at(builder, edge ^ 1) = (BlEdge){to, edge ^ 1, edge ^ 1, FALSE};
    return edge;
}

/* Puts a new edge next after another from the same vertex. */
static void insert_after(const Builder *builder, int edge, int before)
{
    const int after = edge_at(builder, before)->next;
    edge_at(builder, edge)->previous = before;
    edge_at(builder, edge)->next = after;
    edge_at(builder, before)->next = edge;
    edge_at(builder, after)->previous = edge;
}

/* Adds an edge from the end of `a` to the start of `b`, across the face on their left. */
static int add_across(Builder *builder, int a, int b)
{
    const int edge = new_edge(builder, edge_at(builder, a ^ 1)->from, edge_at(builder, b)->from);
    insert_after(builder, edge, bl_edge_onward(builder->mesh, a));
    insert_after(builder, edge ^ 1, b);
    return edge;
}

static void remove_edge(Builder *builder, int edge)
{
    for (int end = 0; end < 2; end++) {
        BlEdge *removed = edge_at(builder, edge ^ end);
        edge_at(builder, removed->previous)->next = removed->next;
        edge_at(builder, removed->next)->previous = removed->previous;
        removed->from = -1;
    }
    edge_at(builder, edge)->next = builder->spare;
    builder->spare = edge;
}

static Hull join_few(Builder *builder, int start, int end)
{
    const int a = new_edge(builder, start, start + 1);
    if (end - start == 2)
        return (Hull){a, a ^ 1};
    const int b = new_edge(builder, start + 1, start + 2);
    insert_after(builder, b, a ^ 1);
    if (bl_turns_left(tail(builder, a), head(builder, b), head(builder, a))) {
        const int closing = add_across(builder, b, a);
        return (Hull){closing ^ 1, closing};
    }
    if (bl_turns_left(tail(builder, a), head(builder, a), head(builder, b)))
        add_across(builder, b, a);
    return (Hull){a, b ^ 1};
}

/* The edge from the right half to the left that has both halves above it. */
static int add_lowest_bridge(Builder *builder, int left, int right)
{
    for (;;) {
        if (bl_turns_left(tail(builder, right), tail(builder, left), head(builder, left)))
            left = bl_edge_onward(builder->mesh, left);
        else if (bl_turns_left(tail(builder, left), head(builder, right), tail(builder, right)))
            right = edge_at(builder, right ^ 1)->next;
        else
            return add_across(builder, right ^ 1, left);
    }
}

/* The edge up from one end of the bridge that could bound the next triangle, or −1. Edges that the
 * other half has spoiled are removed on the way. */
static int find_candidate(Builder *builder, int bridge, gboolean on_left)
{
    const BlVec left = head(builder, bridge);
    const BlVec right = tail(builder, bridge);
    int edge = on_left ? edge_at(builder, bridge ^ 1)->next : edge_at(builder, bridge)->previous;
    if (!bl_turns_left(left, right, head(builder, edge)))
        return -1;
    for (;;) {
        const int beyond =
            on_left ? edge_at(builder, edge)->next : edge_at(builder, edge)->previous;
        if (!bl_is_in_circle(left, right, head(builder, edge), head(builder, beyond)))
            return edge;
        remove_edge(builder, edge);
        edge = beyond;
    }
}

static Hull merge(Builder *builder, Hull left, Hull right)
{
    int bridge = add_lowest_bridge(builder, left.last, right.first);
    const Hull hull = {
        edge_at(builder, left.first)->from == edge_at(builder, bridge ^ 1)->from ? bridge ^ 1
                                                                                 : left.first,
        edge_at(builder, right.last)->from == edge_at(builder, bridge)->from ? bridge : right.last,
    };
    for (;;) {
        const int up_left = find_candidate(builder, bridge, TRUE);
        const int up_right = find_candidate(builder, bridge, FALSE);
        if (up_left < 0 && up_right < 0)
            return hull;
        if (up_left < 0 ||
            (up_right >= 0 && bl_is_in_circle(head(builder, up_left), head(builder, bridge),
                                              tail(builder, bridge), head(builder, up_right))))
            bridge = add_across(builder, up_right, bridge ^ 1);
        else
            bridge = add_across(builder, bridge ^ 1, up_left ^ 1);
    }
}

/* FALSE when cancelled. */
static gboolean triangulate(Builder *builder, int start, int end, Hull *hull)
{
    if (end - start <= 3) {
        *hull = join_few(builder, start, end);
        return TRUE;
    }
    Hull left;
    Hull right;
    const int middle = (start + end) / 2;
    if (!triangulate(builder, start, middle, &left) || !triangulate(builder, middle, end, &right))
        return FALSE;
    *hull = merge(builder, left, right);
    return end - middle <= POLL_ABOVE ||
           bl_meter_continue(builder->cancellable, end, builder->count);
}

static int compare_vertices(const void *a, const void *b)
{
    const Vertex *left = a;
    const Vertex *right = b;
    const int order = bl_point_compare((BlPoint){left->at, 0}, (BlPoint){right->at, 0});
    return order != 0 ? order : left->index - right->index;
}

static void list_vertices(Builder *builder, const BlPlaces *places)
{
    double largest = 0;
    for (int i = 0; i < places->count; i++)
        largest = MAX(largest, MAX(fabs(places->x[i]), fabs(places->y[i])));
    int bits = 0;
    frexp(largest, &bits);
    Vertex *vertices = builder->vertices;
    for (int i = 0; i < places->count; i++)
        vertices[i] = (Vertex){{trunc(ldexp(places->x[i], BL_EXACT_BITS - bits)),
                                trunc(ldexp(places->y[i], BL_EXACT_BITS - bits))},
                               i};
    qsort(vertices, places->count, sizeof *vertices, compare_vertices);
    for (int i = 0; i < places->count; i++) {
        const int index = vertices[i].index;
        if (i == 0 || !bl_vec_equal(vertices[i].at, vertices[builder->count - 1].at))
            vertices[builder->count++] = vertices[i];
        builder->mesh->stand_in[index] = vertices[builder->count - 1].index;
        builder->mesh->first_edge[index] = -1;
    }
}

static void finish_edges(const Builder *builder, Hull hull)
{
    BlDelaunay *mesh = builder->mesh;
    for (int index = 0; index < mesh->edge_count; index++) {
        BlEdge *edge = &mesh->edges[index];
        if (edge->from < 0)
            continue;
        edge->from = builder->vertices[edge->from].index;
        edge->has_triangle = TRUE;
        mesh->first_edge[edge->from] = index;
    }
    for (int outer = hull.last; mesh->edges[outer].has_triangle;
         outer = bl_edge_onward(mesh, outer))
        mesh->edges[outer].has_triangle = FALSE;
}

BlDelaunay *bl_delaunay_new(const BlPlaces *places, GCancellable *cancellable)
{
    g_autoptr(BlDelaunay) mesh = g_new0(BlDelaunay, 1);
    mesh->edges = g_new0(BlEdge, 6 * (gsize)places->count + 1); /* no plane graph has more */
    mesh->first_edge = g_new(int, places->count + 1);
    mesh->stand_in = g_new(int, places->count + 1);
    g_autofree Vertex *vertices = g_new(Vertex, places->count + 1);
    Builder builder = {mesh, 0, vertices, -1, cancellable};
    list_vertices(&builder, places);
    if (builder.count < 2)
        return g_steal_pointer(&mesh);
    Hull hull;
    if (!triangulate(&builder, 0, builder.count, &hull))
        return NULL;
    finish_edges(&builder, hull);
    return g_steal_pointer(&mesh);
}

void bl_delaunay_free(BlDelaunay *delaunay)
{
    g_free(delaunay->edges);
    g_free(delaunay->first_edge);
    g_free(delaunay->stand_in);
    g_free(delaunay);
}

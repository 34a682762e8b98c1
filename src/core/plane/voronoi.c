#include "core/plane/voronoi.h"
#include "core/meter.h"

/* A relative tolerance. A corner this near a bisector counts as on it, so that rounding cannot
 * break a tie. */
#define ON_BISECTOR 1e-11
#define FIRST_CAPACITY 64

void bl_cell_clear(BlCell *cell)
{
    g_clear_pointer(&cell->storage, g_free);
}

static double l1_norm(BlVec a)
{
    return fabs(a.x) + fabs(a.y);
}

/* Positive when the corner is nearer to `other` than to the site. Both are relative to the site. */
static double excess(BlVec corner, BlVec other)
{
    return bl_vec_dot(corner, other) - bl_vec_dot(other, other) / 2;
}

static double tolerance(BlVec corner, BlVec other)
{
    return ON_BISECTOR * l1_norm(corner) * l1_norm(other);
}

static gboolean is_cut_off(BlVec corner, BlVec other)
{
    return excess(corner, other) > tolerance(corner, other);
}

/* Solves the lines' equations, as interpolating between distant corners would lose precision. */
static BlVec intersect(const BlCorner *edge, const BlCorner *bisector, BlVec kept_end)
{
    if (excess(kept_end, bisector->normal) >= 0)
        return kept_end;
    const double determinant = bl_vec_cross(edge->normal, bisector->normal);
    if (determinant == 0)
        return kept_end;
    return (BlVec){
        (edge->offset * bisector->normal.y - bisector->offset * edge->normal.y) / determinant,
        (edge->normal.x * bisector->offset - bisector->normal.x * edge->offset) / determinant,
    };
}

/* The corners are a queue. Turning it, or cutting at its ends, does not move the others. */
static void push(BlCell *cell, BlCorner corner)
{
    if (cell->corners + cell->count == cell->storage + cell->capacity) {
        memmove(cell->storage, cell->corners, cell->count * sizeof corner);
        cell->capacity = MAX(cell->capacity, 2 * cell->count);
        cell->corners = cell->storage = g_renew(BlCorner, cell->storage, cell->capacity);
    }
    cell->corners[cell->count++] = corner;
}

static BlCorner pop(BlCell *cell)
{
    cell->count--;
    return *cell->corners++;
}

/* Turns the queue until its first corner is the furthest in this direction. */
static void turn_towards(BlCell *cell, BlVec direction)
{
    for (int turns = 0; turns < cell->count; turns++) {
        const BlVec before = cell->corners[cell->count - 1].normal;
        const BlVec after = cell->corners[0].normal;
        if (bl_vec_cross(before, direction) > 0 && bl_vec_cross(after, direction) <= 0 &&
            (bl_vec_dot(before, direction) > 0 || bl_vec_dot(after, direction) > 0))
            return;
        push(cell, pop(cell));
    }
}

/* Neighbours come anticlockwise, so each cuts next to the last, and takes little time however many
 * corners there are. */
static void cut_by(BlCell *cell, int index, BlVec at)
{
    const BlVec other = bl_vec_sub(at, cell->site);
    turn_towards(cell, other);
    if (cell->count == 0 || !is_cut_off(cell->corners[0].at, other))
        return;
    BlCorner leaving = pop(cell); /* the last corner that is lost, whose edge comes back */
    while (cell->count > 0 && is_cut_off(cell->corners[0].at, other))
        leaving = pop(cell);
    while (cell->count > 0 && is_cut_off(cell->corners[cell->count - 1].at, other))
        cell->count--;
    if (cell->count == 0)
        return;
    const BlCorner *last = &cell->corners[cell->count - 1];
    BlCorner bisector = {
        .neighbour = index, .normal = other, .offset = bl_vec_dot(other, other) / 2};
    bisector.at = intersect(last, &bisector, last->at);
    leaving.at = intersect(&leaving, &bisector, cell->corners[0].at);
    /* The slot of a corner that was popped is still free. */
    *--cell->corners = leaving;
    cell->count++;
    push(cell, bisector);
}

void bl_cell_cut(BlCell *cell, const BlPlaces *sites, const BlDelaunay *delaunay, int site,
                 BlBox box)
{
    cell->site = bl_places_at(sites, site);
    const BlVec min = bl_vec_sub(box.min, cell->site);
    const BlVec max = bl_vec_sub(box.max, cell->site);
    cell->capacity = MAX(cell->capacity, FIRST_CAPACITY);
    cell->corners = cell->storage = cell->storage ? cell->storage : g_new(BlCorner, cell->capacity);
    cell->count = delaunay->stand_in[site] == site ? 4 : 0;
    cell->corners[0] = (BlCorner){min, -1, {0, -1}, -min.y};
    cell->corners[1] = (BlCorner){{max.x, min.y}, -1, {1, 0}, max.x};
    cell->corners[2] = (BlCorner){max, -1, {0, 1}, max.y};
    cell->corners[3] = (BlCorner){{min.x, max.y}, -1, {-1, 0}, -min.x};
    for (int edge = delaunay->first_edge[site]; edge >= 0; edge = bl_edge_after(delaunay, edge))
        cut_by(cell, bl_edge_to(delaunay, edge), bl_places_at(sites, bl_edge_to(delaunay, edge)));
}

static BlVec corner_at(const BlCell *cell, int corner)
{
    return bl_vec_add(cell->site, cell->corners[corner % cell->count].at);
}

void bl_cell_add_edge(const BlCell *cell, int corner, BlPaths *paths)
{
    const BlVec ends[] = {corner_at(cell, corner), corner_at(cell, corner + 1)};
    bl_paths_add(paths, (BlPath){ends, 2});
}

void bl_cell_add_outline(const BlCell *cell, BlPaths *paths)
{
    if (cell->count == 0)
        return;
    g_autofree BlVec *outline = g_new(BlVec, cell->count + 1);
    for (int i = 0; i <= cell->count; i++)
        outline[i] = corner_at(cell, i);
    bl_paths_add(paths, (BlPath){outline, cell->count + 1});
}

BlPaths *bl_voronoi_edges(const BlSample *sample, BlBox box, GCancellable *cancellable)
{
    g_auto(BlPlaces) places = bl_places_of(sample);
    g_autoptr(BlDelaunay) delaunay = bl_delaunay_new(&places, cancellable);
    g_auto(BlCell) cell = {0};
    BlPaths *edges = bl_paths_new();
    for (int site = 0;
         delaunay && site < sample->count && bl_meter_continue(cancellable, site, sample->count);
         site++) {
        bl_cell_cut(&cell, &places, delaunay, site, box);
        for (int corner = 0; corner < cell.count; corner++)
            if (cell.corners[corner].neighbour > site)
                bl_cell_add_edge(&cell, corner, edges);
    }
    return edges;
}

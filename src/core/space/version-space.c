#include "core/space/version-space.h"

#include <stdlib.h>

#define LEAST_MARGIN 1e-9
#define STRAIGHT_WITHIN 1e-13 /* radians */

int bl_line_errors(BlVec3 line, const BlSample *sample)
{
    int errors = 0;
    for (int i = 0; i < sample->count; i++)
        errors += !(sample->points[i].label * bl_line_at(line, sample->points[i].at) > 0);
    return errors;
}

double bl_line_margin(BlVec3 line, const BlSample *sample)
{
    double least = 1;
    for (int i = 0; i < sample->count; i++)
        least = MIN(least, bl_vec3_dot(line, bl_wall_normal(sample->points[i])));
    return least;
}

double bl_cap_share(double margin)
{
    /* (1 − √(1 − γ²)) / 2, without its cancellation */
    return margin * margin / (2 * (1 + sqrt(1 - margin * margin)));
}

/* A corner, edge or face of the normals' convex hull, and its point that is nearest the origin. */
typedef struct {
    int count;
    BlVec3 corners[3];
    BlVec3 nearest;
} Face;

static void keep_nearer(Face *best, Face other)
{
    if (bl_vec3_dot(other.nearest, other.nearest) < bl_vec3_dot(best->nearest, best->nearest))
        *best = other;
}

static void try_triangle(Face *best, BlVec3 a, BlVec3 b, BlVec3 c)
{
    const BlVec3 normal = bl_vec3_unit(bl_vec3_cross(bl_vec3_sub(b, a), bl_vec3_sub(c, a)));
    if (bl_vec3_dot(normal, bl_vec3_cross(a, b)) > 0 &&
        bl_vec3_dot(normal, bl_vec3_cross(b, c)) > 0 &&
        bl_vec3_dot(normal, bl_vec3_cross(c, a)) > 0)
        keep_nearer(best, (Face){3, {a, b, c}, bl_vec3_scale(normal, bl_vec3_dot(normal, a))});
}

static Face improved(Face face, BlVec3 added)
{
    Face best = face;
    for (int i = 0; i < face.count; i++) {
        /* Both ends have length 1, so an edge is nearest at its middle. */
        keep_nearer(&best,
                    (Face){2, {face.corners[i], added}, bl_vec3_mix(face.corners[i], added, 0.5)});
        for (int j = 0; j < i; j++)
            try_triangle(&best, face.corners[i], face.corners[j], added);
    }
    return best;
}

/* The direction of the hull's point that is nearest the origin, by the GJK method. If the hull
 * holds the origin, it is a line that does not fit. */
static BlVec3 find_cap_centre(const BlVec3 *normals, int count)
{
    Face face = {1, {normals[0]}, normals[0]};
    for (;;) {
        int worst = 0;
        double least = INFINITY;
        for (int i = 0; i < count; i++) {
            const double along = bl_vec3_dot(normals[i], face.nearest);
            worst = along < least ? i : worst;
            least = MIN(least, along);
        }
        const Face next = improved(face, normals[worst]);
        if (!(bl_vec3_length(next.nearest) < (1 - 1e-14) * bl_vec3_length(face.nearest)))
            return bl_vec3_unit(face.nearest);
        face = next;
    }
}

typedef struct {
    BlVec at;
    int index;
} Projected;

static int compare_projected(const void *first, const void *second)
{
    const Projected *a = first;
    const Projected *b = second;
    if (a->at.x != b->at.x)
        return a->at.x < b->at.x ? -1 : 1;
    return a->at.y != b->at.y ? (a->at.y < b->at.y ? -1 : 1) : a->index - b->index;
}

static gboolean turns_left(BlVec3 a, BlVec3 b, BlVec3 c)
{
    const BlVec3 across = bl_vec3_cross(bl_vec3_sub(c, a), a);
    return bl_vec3_dot(bl_vec3_sub(b, a), across) > STRAIGHT_WITHIN * bl_vec3_length(across);
}

/* The normals' convex hull on the sphere, by Andrew's monotone chain. */
static GArray *find_walls(const BlVec3 *normals, int count, BlVec3 centre)
{
    const BlBasis basis = bl_basis_facing(centre);
    g_autofree Projected *sorted = g_new(Projected, count);
    for (int i = 0; i < count; i++) {
        const BlVec3 seen = bl_basis_into(&basis, normals[i]);
        /* Sheared, or rounding would decide the order of points on an upright line. */
        sorted[i] = (Projected){{(seen.x + seen.y / G_PI) / seen.z, seen.y / seen.z}, i};
    }
    qsort(sorted, count, sizeof *sorted, compare_projected);
    g_autofree int *hull = g_new(int, 2 * (gsize)count);
    int size = 0;
    for (int half = 0; half < 2; half++) {
        const int start = size;
        for (int i = 0; i < count; i++) {
            const int next = sorted[half ? count - 1 - i : i].index;
            while (size >= start + 2 &&
                   !turns_left(normals[hull[size - 2]], normals[hull[size - 1]], normals[next]))
                size--;
            hull[size++] = next;
        }
        size -= size > 1;
    }
    const gboolean is_one_wall =
        bl_vec3_angle(normals[sorted[0].index], normals[sorted[count - 1].index]) < STRAIGHT_WITHIN;
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(int)), hull,
                               is_one_wall ? 1 : size);
}

static void add_edge(BlVersionSpace *space, BlVec3 normal, BlVec3 from, double angle)
{
    const BlVec3 halfway =
        bl_vec3_combine(from, cos(angle / 2), bl_vec3_cross(normal, from), sin(angle / 2));
    g_array_append_val(space->outline, from);
    g_array_append_val(space->outline, halfway);
    space->bayes_point = bl_vec3_combine(space->bayes_point, 1, normal, angle);
}

static void trace(BlVersionSpace *space, const BlVec3 *normals)
{
    const int *walls = (const int *)space->walls->data;
    const guint count = space->walls->len;
    for (int side = -1; side <= 1 && count == 1; side += 2)
        add_edge(space, normals[walls[0]],
                 bl_vec3_scale(bl_basis_facing(normals[walls[0]]).right, side), G_PI);
    for (guint i = 0; i < count && count > 1; i++) {
        const BlVec3 normal = normals[walls[i]];
        const BlVec3 corner = bl_vec3_unit(
            bl_vec3_cross(normal, bl_vec3_sub(normals[walls[(i + 1) % count]], normal)));
        g_array_append_val(space->corners, corner);
    }
    for (guint i = 0; i < count && count > 1; i++) {
        const BlVec3 from = g_array_index(space->corners, BlVec3, (i + count - 1) % count);
        add_edge(space, normals[walls[i]], from,
                 bl_vec3_angle(from, g_array_index(space->corners, BlVec3, i)));
    }
    space->bayes_point = bl_vec3_unit(space->bayes_point);
}

/* The triangle's solid angle, as a share of the sphere. */
static double triangle_share(BlVec3 a, BlVec3 b, BlVec3 c)
{
    return atan2(bl_vec3_dot(a, bl_vec3_cross(bl_vec3_sub(b, a), bl_vec3_sub(c, a))),
                 1 + bl_vec3_dot(a, b) + bl_vec3_dot(b, c) + bl_vec3_dot(c, a)) /
           (2 * G_PI);
}

static BlVec3 outline_at(const BlVersionSpace *space, guint index)
{
    return g_array_index(space->outline, BlVec3, index % space->outline->len);
}

BlVersionSpace *bl_version_space_new(const BlSample *sample)
{
    if (sample->count == 0)
        return NULL;
    g_autofree BlVec3 *normals = g_new(BlVec3, sample->count);
    for (int i = 0; i < sample->count; i++)
        normals[i] = bl_wall_normal(sample->points[i]);
    const BlVec3 centre = find_cap_centre(normals, sample->count);
    const double margin = bl_line_margin(centre, sample);
    if (!(margin >= LEAST_MARGIN))
        return NULL;

    BlVersionSpace *space = g_new(BlVersionSpace, 1);
    *space = (BlVersionSpace){.cap_centre = centre,
                              .cap_angle = asin(margin),
                              .walls = find_walls(normals, sample->count, centre),
                              .corners = g_array_new(FALSE, FALSE, sizeof(BlVec3)),
                              .outline = g_array_new(FALSE, FALSE, sizeof(BlVec3))};
    trace(space, normals);
    for (guint i = 0; i < space->outline->len; i++)
        space->share += triangle_share(centre, outline_at(space, i), outline_at(space, i + 1));
    return space;
}

void bl_version_space_free(BlVersionSpace *space)
{
    g_array_unref(space->walls);
    g_array_unref(space->corners);
    g_array_unref(space->outline);
    g_free(space);
}

/* The part of a triangle that lies on the wrong side of a wall. */
static double share_beyond(const BlVec3 corners[3], BlVec3 normal)
{
    BlVec3 kept[4];
    int count = 0;
    for (int i = 0; i < 3; i++) {
        const double here = bl_vec3_dot(corners[i], normal);
        const double next = bl_vec3_dot(corners[(i + 1) % 3], normal);
        if (here <= 0)
            kept[count++] = corners[i];
        if ((here <= 0) != (next <= 0))
            kept[count++] =
                bl_vec3_unit(bl_vec3_mix(corners[i], corners[(i + 1) % 3], here / (here - next)));
    }
    double share = 0;
    for (int i = 2; i < count; i++)
        share += triangle_share(kept[0], kept[i - 1], kept[i]);
    return share;
}

double bl_version_space_error(const BlVersionSpace *space, BlPoint point)
{
    const BlVec3 normal = {point.label * point.at.x, point.label * point.at.y, point.label};
    guint wrong = 0;
    for (guint i = 0; i < space->outline->len; i++)
        wrong += bl_vec3_dot(g_array_index(space->outline, BlVec3, i), normal) <= 0;
    if (wrong == 0 || wrong == space->outline->len)
        return bl_vec3_dot(space->cap_centre, normal) <= 0;
    double share = 0;
    for (guint i = 0; i < space->outline->len; i++)
        share += share_beyond(
            (BlVec3[]){space->cap_centre, outline_at(space, i), outline_at(space, i + 1)}, normal);
    return share / space->share;
}

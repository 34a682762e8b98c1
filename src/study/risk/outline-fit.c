#include "study/risk/outline-fit.h"

/* For each island narrower than this many cells that is found, about one cell of area is not. */
#define TINY_ISLAND_WIDTH 2
#define MIN_PROBES 32
#define VERTICES_PER_PROBE 16
#define NEGLIGIBLE_WEIGHT 0.05 /* of the mean edge's */

gboolean bl_outline_misses_islands(const BlOutlineFit *fit, const BlPaths *outlines)
{
    double missed = 0;
    for (int i = 0; i < bl_paths_count(outlines); i++) {
        const BlPath path = bl_paths_get(outlines, i);
        BlBox box = BL_EMPTY_BOX;
        for (int vertex = 0; vertex < path.count; vertex++)
            box = bl_box_including(box, path.vertices[vertex]);
        const BlVec size = bl_box_size(box);
        if (MAX(size.x, size.y) < TINY_ISLAND_WIDTH * fit->cell)
            missed +=
                fit->cell * fit->cell * fit->density_near(fit->distribution, bl_box_centre(box));
    }
    return missed > fit->tolerance;
}

/* Positive inside the region. */
static double height(const BlOutlineFit *fit, BlVec at)
{
    return fit->side * fit->classifier->type->decide(fit->classifier, at) -
           fit->classifier->dead_zone;
}

static BlVec outward_normal(BlVec from, BlVec to)
{
    const BlVec along = bl_vec_sub(to, from);
    return bl_vec_scale((BlVec){along.y, -along.x}, 1 / bl_vec_length(along));
}

/* How far the boundary lies from `at` along the outward normal. NAN when it is out of reach. */
static double offset_to_boundary(const BlOutlineFit *fit, BlVec at, BlVec normal, double reach,
                                 double precision)
{
    double near = 0;
    double near_height = height(fit, at);
    const gboolean inside = near_height > 0;
    const double direction = inside ? +1 : -1;
    double far = INFINITY;
    double far_height = 0;
    /* Takes growing steps until the boundary is passed, and then bisects. */
    while (far - near > precision) {
        if (near >= reach)
            return NAN;
        const double stride = MAX(4 * near, precision);
        const double tried = isinf(far) ? MIN(stride, reach) : (near + far) / 2;
        const double found = height(fit, bl_vec_add(at, bl_vec_scale(normal, direction * tried)));
        if ((found > 0) == inside) {
            near = tried;
            near_height = found;
        } else {
            far = tried;
            far_height = found;
        }
    }
    return direction * (near + (far - near) * near_height / (near_height - far_height));
}

static double precision_for(const BlOutlineFit *fit, double weight)
{
    return MIN(fit->tolerance / weight, fit->cell / 16);
}

/* An edge is weighed in stretches no longer than a cell of the table. */
static int stretches_of(BlVec from, BlVec to)
{
    return 1 + (int)(bl_vec_length(bl_vec_sub(to, from)) / BL_MASS_CELL);
}

static double stretch_weight(const BlOutlineFit *fit, BlVec from, BlVec to, int stretch, int count)
{
    return fit->density_near(fit->distribution, bl_vec_mix(from, to, (stretch + 0.5) / count)) *
           bl_vec_length(bl_vec_sub(to, from)) / count;
}

static double edge_weight(const BlOutlineFit *fit, BlVec from, BlVec to)
{
    const int count = stretches_of(from, to);
    double weight = 0;
    for (int stretch = 0; stretch < count; stretch++)
        weight += stretch_weight(fit, from, to, stretch, count);
    return weight;
}

static double total_weight(const BlOutlineFit *fit, const BlPaths *outlines)
{
    double weight = 0;
    for (int i = 0; i < bl_paths_count(outlines); i++) {
        const BlPath path = bl_paths_get(outlines, i);
        for (int vertex = 1; vertex < path.count; vertex++)
            weight += edge_weight(fit, path.vertices[vertex - 1], path.vertices[vertex]);
    }
    return weight;
}

/* Probes at equal steps of weight along the outlines. */
typedef struct {
    double spacing, until_next;
    double precision;
    double sum_of_offsets;
} Probing;

static void probe_edge(const BlOutlineFit *fit, BlVec from, BlVec to, Probing *probing)
{
    const int count = stretches_of(from, to);
    for (int stretch = 0; stretch < count; stretch++) {
        const double weight = stretch_weight(fit, from, to, stretch, count);
        while (probing->until_next < weight && !g_cancellable_is_cancelled(fit->cancellable)) {
            const BlVec at = bl_vec_mix(from, to, (stretch + probing->until_next / weight) / count);
            const double offset = offset_to_boundary(fit, at, outward_normal(from, to), fit->cell,
                                                     probing->precision);
            probing->sum_of_offsets += isnan(offset) ? fit->cell : fabs(offset);
            probing->until_next += probing->spacing;
        }
        probing->until_next -= weight;
    }
}

BlMisfit bl_outline_misfit(const BlOutlineFit *fit, const BlPaths *outlines)
{
    const double weight = total_weight(fit, outlines);
    /* With so little mass nearby, even an error of a whole cell is within the tolerance. */
    if (weight * fit->cell <= fit->tolerance)
        return (BlMisfit){weight, 0};
    const int probes = MIN_PROBES + (int)outlines->vertices->len / VERTICES_PER_PROBE;
    Probing probing = {weight / probes, weight / probes / 2, precision_for(fit, weight), 0};
    for (int i = 0; i < bl_paths_count(outlines); i++) {
        const BlPath path = bl_paths_get(outlines, i);
        for (int vertex = 1; vertex < path.count; vertex++)
            probe_edge(fit, path.vertices[vertex - 1], path.vertices[vertex], &probing);
    }
    return (BlMisfit){weight, probing.sum_of_offsets / probes};
}

static void split_edge(const BlOutlineFit *fit, BlVec from, BlVec to, double precision,
                       GArray *vertices)
{
    const BlVec middle = bl_vec_mix(from, to, 0.5);
    const BlVec normal = outward_normal(from, to);
    const double length = bl_vec_length(bl_vec_sub(to, from));
    const double offset =
        offset_to_boundary(fit, middle, normal, MIN(length, fit->cell), precision);
    const BlVec added = isnan(offset) ? middle : bl_vec_add(middle, bl_vec_scale(normal, offset));
    g_array_append_val(vertices, added);
}

BlPaths *bl_outline_subdivide(const BlOutlineFit *fit, const BlPaths *outlines, BlMisfit misfit)
{
    const double negligible = NEGLIGIBLE_WEIGHT * misfit.weight / outlines->vertices->len;
    const double precision = MAX(precision_for(fit, misfit.weight), misfit.offset / 2);
    BlPaths *finer = bl_paths_new();
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(BlVec));
    for (int i = 0; i < bl_paths_count(outlines); i++) {
        const BlPath path = bl_paths_get(outlines, i);
        g_array_set_size(vertices, 0);
        g_array_append_vals(vertices, path.vertices, 1);
        for (int vertex = 1; vertex < path.count; vertex++) {
            const BlVec from = path.vertices[vertex - 1];
            const BlVec to = path.vertices[vertex];
            if (edge_weight(fit, from, to) > negligible &&
                !g_cancellable_is_cancelled(fit->cancellable))
                split_edge(fit, from, to, precision, vertices);
            g_array_append_val(vertices, to);
        }
        bl_paths_add(finer, (BlPath){&g_array_index(vertices, BlVec, 0), (int)vertices->len});
    }
    return finer;
}

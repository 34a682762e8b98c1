#include "drawing/sphere-chart.h"

#define LONGEST_STEP 0.06 /* radians, along an arc of the globe */
#define CAP_STEPS 72
#define OVERHANG 4 /* so that strokes end outside a close-up */

/* Converts the chart's coordinates to a place on the page. */
static BlVec place_of(const BlSphereChart *chart, BlVec3 seen)
{
    const double scale = chart->scale / (chart->is_close_up ? seen.z : bl_vec3_length(seen));
    return bl_vec_add(bl_rect_centre(chart->rect), (BlVec){scale * seen.x, -scale * seen.y});
}

gboolean bl_sphere_to_page(const BlSphereChart *chart, BlVec3 vector, BlVec *at)
{
    const BlVec3 seen = bl_basis_into(&chart->basis, vector);
    *at = seen.z > 0 ? place_of(chart, seen) : bl_rect_centre(chart->rect);
    return seen.z > 0 && bl_rect_contains(chart->rect, *at);
}

BlVec3 bl_sphere_from_page(const BlSphereChart *chart, BlVec at)
{
    const BlVec offset =
        bl_vec_scale(bl_vec_sub(at, bl_rect_centre(chart->rect)), 1 / chart->scale);
    const double out = chart->is_close_up ? 1 : sqrt(MAX(1 - bl_vec_dot(offset, offset), 0));
    return bl_vec3_unit(bl_basis_out_of(&chart->basis, (BlVec3){offset.x, -offset.y, out}));
}

gboolean bl_sphere_chart_contains(const BlSphereChart *chart, BlVec at)
{
    return chart->is_close_up
               ? bl_rect_contains(chart->rect, at)
               : bl_vec_length(bl_vec_sub(at, bl_rect_centre(chart->rect))) <= chart->scale;
}

void bl_sphere_trace_edge(const BlPen *pen, const BlSphereChart *chart)
{
    if (chart->is_close_up)
        cairo_rectangle(pen->cr, chart->rect.x, chart->rect.y, chart->rect.width,
                        chart->rect.height);
    else
        bl_pen_circle(pen, bl_rect_centre(chart->rect), chart->scale);
}

/* Shortens the chord to its part in sight. Returns whether there is one. */
static gboolean clip(const BlSphereChart *chart, BlVec3 *from, BlVec3 *to)
{
    const double across = (chart->rect.width / 2 + OVERHANG) / chart->scale;
    const double up = (chart->rect.height / 2 + OVERHANG) / chart->scale;
    const BlVec3 sides[] = {{0, 0, 1}, {1, 0, across}, {-1, 0, across}, {0, 1, up}, {0, -1, up}};
    for (int i = 0; i < (chart->is_close_up ? 5 : 1); i++) {
        const double first = bl_vec3_dot(sides[i], *from);
        const double last = bl_vec3_dot(sides[i], *to);
        if (first <= 0 && last <= 0)
            return FALSE;
        if (first < 0 || last < 0)
            *(first < 0 ? from : to) = bl_vec3_mix(*from, *to, first / (first - last));
    }
    return !chart->is_close_up || (from->z > 0 && to->z > 0);
}

/* Returns whether the arc's end is in sight, so that the next can go on from it. */
static gboolean trace_arc(const BlPen *pen, const BlSphereChart *chart, BlVec3 from,
                          const BlVec3 end, gboolean goes_on)
{
    BlVec3 to = end;
    if (bl_vec3_angle(from, to) > 2) { /* its chord would pass too near the centre */
        const BlVec3 middle = bl_vec3_unit(bl_vec3_add(from, to));
        return !bl_vec3_is_zero(middle) &&
               trace_arc(pen, chart, middle, to, trace_arc(pen, chart, from, middle, goes_on));
    }
    if (!clip(chart, &from, &to))
        return FALSE;
    if (!goes_on)
        cairo_new_sub_path(pen->cr);
    const int steps = chart->is_close_up ? 1 : 1 + (int)(bl_vec3_angle(from, to) / LONGEST_STEP);
    for (int step = goes_on; step <= steps; step++) {
        const BlVec at = place_of(chart, bl_vec3_mix(from, to, (double)step / steps));
        cairo_line_to(pen->cr, at.x, at.y);
    }
    return bl_vec3_is_zero(bl_vec3_sub(to, end));
}

void bl_sphere_trace_arcs(const BlPen *pen, const BlSphereChart *chart, const BlVec3 *vectors,
                          int count, gboolean closed)
{
    gboolean goes_on = FALSE;
    for (int i = 0; i < count - !closed; i++)
        goes_on = trace_arc(pen, chart, bl_basis_into(&chart->basis, vectors[i]),
                            bl_basis_into(&chart->basis, vectors[(i + 1) % count]), goes_on);
}

void bl_sphere_trace_circle(const BlPen *pen, const BlSphereChart *chart, BlVec3 normal)
{
    const BlBasis axes = bl_basis_facing(normal);
    bl_sphere_trace_arcs(
        pen, chart,
        (BlVec3[]){axes.right, axes.up, bl_vec3_scale(axes.right, -1), bl_vec3_scale(axes.up, -1)},
        4, TRUE);
}

void bl_sphere_trace_cap(const BlPen *pen, const BlSphereChart *chart, BlVec3 centre, double angle)
{
    const BlBasis axes = bl_basis_facing(centre);
    BlVec3 rim[CAP_STEPS];
    for (int i = 0; i < CAP_STEPS; i++) {
        const double round = 2 * G_PI * i / CAP_STEPS;
        rim[i] = bl_basis_out_of(
            &axes, (BlVec3){sin(angle) * cos(round), sin(angle) * sin(round), cos(angle)});
    }
    bl_sphere_trace_arcs(pen, chart, rim, CAP_STEPS, TRUE);
}

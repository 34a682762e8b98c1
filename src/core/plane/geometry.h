#pragma once

#include <glib.h>
#include <math.h>

typedef struct {
    double x, y;
} BlVec;

typedef struct {
    BlVec min, max;
} BlBox;

/* The line direction · x = offset, positive on the side that `direction` points to. */
typedef struct {
    BlVec direction;
    double offset;
} BlLine;

#define BL_EMPTY_BOX ((BlBox){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})
#define BL_FINITE_BOX ((BlBox){{-G_MAXDOUBLE, -G_MAXDOUBLE}, {G_MAXDOUBLE, G_MAXDOUBLE}})
#define BL_UNIT_BOX ((BlBox){{-1, -1}, {1, 1}})

static inline BlVec bl_vec_add(BlVec a, BlVec b)
{
    return (BlVec){a.x + b.x, a.y + b.y};
}

static inline BlVec bl_vec_sub(BlVec a, BlVec b)
{
    return (BlVec){a.x - b.x, a.y - b.y};
}

static inline BlVec bl_vec_scale(BlVec a, double factor)
{
    return (BlVec){a.x * factor, a.y * factor};
}

/* The point a fraction `t` of the way from a to b. */
static inline BlVec bl_vec_mix(BlVec a, BlVec b, double t)
{
    return bl_vec_add(a, bl_vec_scale(bl_vec_sub(b, a), t));
}

static inline double bl_vec_dot(BlVec a, BlVec b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double bl_vec_cross(BlVec a, BlVec b)
{
    return a.x * b.y - a.y * b.x;
}

static inline double bl_vec_length(BlVec a)
{
    return sqrt(bl_vec_dot(a, a));
}

static inline double bl_vec_distance_squared(BlVec a, BlVec b)
{
    const BlVec offset = bl_vec_sub(a, b);
    return bl_vec_dot(offset, offset);
}

static inline gboolean bl_vec_equal(BlVec a, BlVec b)
{
    return a.x == b.x && a.y == b.y;
}

static inline BlBox bl_box_including(BlBox box, BlVec at)
{
    return (BlBox){{MIN(box.min.x, at.x), MIN(box.min.y, at.y)},
                   {MAX(box.max.x, at.x), MAX(box.max.y, at.y)}};
}

static inline BlBox bl_box_grown(BlBox box, double border)
{
    return (BlBox){{box.min.x - border, box.min.y - border},
                   {box.max.x + border, box.max.y + border}};
}

/* The point of the box nearest to `at`. */
static inline BlVec bl_box_clamp(BlBox box, BlVec at)
{
    const BlVec above_min = {MAX(at.x, box.min.x), MAX(at.y, box.min.y)};
    return (BlVec){MIN(above_min.x, box.max.x), MIN(above_min.y, box.max.y)};
}

static inline gboolean bl_box_contains(BlBox box, BlVec at)
{
    return bl_vec_equal(bl_box_clamp(box, at), at);
}

static inline BlVec bl_box_size(BlBox box)
{
    return bl_vec_sub(box.max, box.min);
}

static inline BlVec bl_box_centre(BlBox box)
{
    return bl_vec_add(bl_vec_scale(box.min, 0.5), bl_vec_scale(box.max, 0.5));
}

#include "core/kernels/kernel.h"

#include "core/kernels/vector.h"

#include <gsl/gsl_pow_int.h>

BlPlaces bl_places_new(int capacity)
{
    return (BlPlaces){0, g_new(double, capacity), g_new(double, capacity)};
}

BlPlaces bl_places_of(const BlSample *sample)
{
    BlPlaces places = bl_places_new(sample->count);
    for (int i = 0; i < sample->count; i++)
        bl_places_append(&places, sample->points[i].at);
    return places;
}

BlBox bl_places_extent(const BlPlaces *places)
{
    BlBox box = BL_EMPTY_BOX;
    for (int i = 0; i < places->count; i++)
        box = bl_box_including(box, bl_places_at(places, i));
    return box;
}

void bl_places_clear(BlPlaces *places)
{
    g_clear_pointer(&places->x, g_free);
    g_clear_pointer(&places->y, g_free);
}

static double rbf_rate(double sigma)
{
    return -0.5 / (sigma * sigma);
}

double bl_kernel_at(BlKernel kernel, BlVec a, BlVec b)
{
    switch (kernel.kind) {
    case BL_KERNEL_LINEAR:
        return bl_vec_dot(a, b);
    case BL_KERNEL_POLY:
        return gsl_pow_int(bl_vec_dot(a, b) + 1, kernel.degree);
    default:
        return exp(rbf_rate(kernel.sigma) * bl_vec_distance_squared(a, b));
    }
}

BL_VECTORISED(void, bl_kernel_row,
              (BlKernel kernel, double offset, BlVec at, const BlPlaces *places, double *row),
              (kernel, offset, at, places, row))
{
    const double *x = places->x;
    const double *y = places->y;
    const int count = places->count;
    if (kernel.kind == BL_KERNEL_RBF) {
        const double rate = rbf_rate(kernel.sigma);
#pragma omp simd
        for (int i = 0; i < count; i++) {
            const double dx = x[i] - at.x;
            const double dy = y[i] - at.y;
            row[i] = bl_exp_negative(rate * (dx * dx + dy * dy)) + offset;
        }
        return;
    }
    const double shift = kernel.kind == BL_KERNEL_POLY ? 1 : 0;
    const int degree = kernel.kind == BL_KERNEL_POLY ? kernel.degree : 1;
    for (int power = 1; power <= degree; power++) {
        const double added = power == degree ? offset : 0;
#pragma omp simd
        for (int i = 0; i < count; i++)
            row[i] = (power == 1 ? 1 : row[i]) * (x[i] * at.x + y[i] * at.y + shift) + added;
    }
}

BL_VECTORISED(double, bl_rbf_sum,
              (double sigma, BlVec at, const BlPlaces *places, const double *weights),
              (sigma, at, places, weights))
{
    const double *x = places->x;
    const double *y = places->y;
    const int count = places->count;
    const double rate = rbf_rate(sigma);
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < count; i++) {
        const double dx = x[i] - at.x;
        const double dy = y[i] - at.y;
        sum += weights[i] * bl_exp_negative(rate * (dx * dx + dy * dy));
    }
    return sum;
}

BL_VECTORISED(void, bl_rbf_factors,
              (double sigma, double at, const double *coordinates, int count, double *factors),
              (sigma, at, coordinates, count, factors))
{
    const double rate = rbf_rate(sigma);
#pragma omp simd
    for (int i = 0; i < count; i++)
        factors[i] = bl_exp_negative(rate * (coordinates[i] - at) * (coordinates[i] - at));
}

int bl_kernel_vc_dimension(BlKernel kernel)
{
    switch (kernel.kind) {
    case BL_KERNEL_LINEAR:
        return 3;
    case BL_KERNEL_POLY:
        return (kernel.degree + 2) * (kernel.degree + 1) / 2;
    default:
        return 0;
    }
}

#pragma once

#include "core/sample.h"

#define BL_MAX_DEGREE 10

typedef enum {
    BL_KERNEL_LINEAR, /* ⟨x, x′⟩ */
    BL_KERNEL_POLY,   /* (⟨x, x′⟩ + 1)^degree */
    BL_KERNEL_RBF,    /* exp(−‖x − x′‖² / 2σ²) */
} BlKernelKind;

typedef struct {
    BlKernelKind kind;
    int degree;
    double sigma;
} BlKernel;

/* Points without labels. Each coordinate has its own array, which suits vector loops. */
typedef struct {
    int count;
    double *x, *y;
} BlPlaces;

/* Empty, with room for `capacity` places. */
BlPlaces bl_places_new(int capacity);
BlPlaces bl_places_of(const BlSample *sample);
BlBox bl_places_extent(const BlPlaces *places);
void bl_places_clear(BlPlaces *places);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BlPlaces, bl_places_clear)

static inline void bl_places_append(BlPlaces *places, BlVec at)
{
    places->x[places->count] = at.x;
    places->y[places->count++] = at.y;
}

static inline BlVec bl_places_at(const BlPlaces *places, int index)
{
    return (BlVec){places->x[index], places->y[index]};
}

double bl_kernel_at(BlKernel kernel, BlVec a, BlVec b);
/* row[i] = k(at, placeᵢ) + offset */
void bl_kernel_row(BlKernel kernel, double offset, BlVec at, const BlPlaces *places, double *row);
/* Σ weightᵢ k(at, placeᵢ) for the RBF kernel of this width. */
double bl_rbf_sum(double sigma, BlVec at, const BlPlaces *places, const double *weights);
/* factors[i] = exp(−(at − coordinateᵢ)² / 2σ²): the RBF kernel's factor along one axis. */
void bl_rbf_factors(double sigma, double at, const double *coordinates, int count, double *factors);
/* The VC dimension of the kernel's classifiers with a bias, or 0 when it is infinite. */
int bl_kernel_vc_dimension(BlKernel kernel);

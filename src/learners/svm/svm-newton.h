/* Solves (K + W⁻¹) x = g nearly, for the RBF kernel matrix K of any number of places and positive
 * weights W.
 *
 * K is nearly GGᵀ, where G holds narrow Gaussians on a lattice. By Woodbury's identity the system
 * then has one unknown for each node, and its matrix I + GᵀWG joins only nodes that are near each
 * other. The larger the weights, the finer the lattice has to be. */
#pragma once

#include "core/kernels/kernel.h"

#include <gio/gio.h>

/* With larger ones, rounding would swamp the I in that matrix. */
#define BL_NEWTON_MOST_WEIGHT 1e10

typedef struct BlNewtonSystem BlNewtonSystem;

/* The multiplications that the largest weights would take, or INFINITY if they would take too much
 * memory. */
double bl_newton_system_effort(double sigma, const BlPlaces *places);

/* The effort must be finite. The places and the weights must outlive it. */
BlNewtonSystem *bl_newton_system_new(double sigma, const BlPlaces *places, const double *weights,
                                     GCancellable *cancellable);
void bl_newton_system_free(BlNewtonSystem *system);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlNewtonSystem, bl_newton_system_free)

/* Replaces g by x. */
void bl_newton_system_solve(BlNewtonSystem *system, double *vector);

/* A primal-dual interior-point method for the dual problem, with the RBF kernel, a bias and a
 * finite C: the predictor and corrector of Mehrotra (1992), with the further correctors of Gondzio
 * (1996).
 *
 * It moves all coefficients at once, and needs some dozens of steps however many points lie on the
 * margin. That is where the methods that move a few at a time fail. */
#pragma once

#include "learners/svm/svm-dual.h"

/* As a budget counts it; INFINITY if it would need too much memory. */
double bl_dual_interior_effort(double sigma, const BlPlaces *places);
/* Starts afresh, and reads only the dual's limits. Returns coefficients that meet the constraints,
 * and whose targets are within the tolerance unless rounding stopped it first. NULL if it got
 * nowhere near, or was cancelled. */
double *bl_dual_interior(const BlDual *dual, double sigma, const BlPlaces *places, double tolerance,
                         GCancellable *cancellable);

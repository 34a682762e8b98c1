/* A symmetric positive definite matrix whose rows are zero up to some column, and its Cholesky
 * factor, which is zero there too. */
#pragma once

#include <gio/gio.h>

typedef struct BlSkyline BlSkyline;

/* All zeros. Row i may have entries in the columns from firsts[i] to i. */
BlSkyline *bl_skyline_new(const int *firsts, int size);
void bl_skyline_free(BlSkyline *matrix);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlSkyline, bl_skyline_free)

double *bl_skyline_at(const BlSkyline *matrix, int row, int column);
/* Replaces it by its factor. It must be known to have no eigenvalue below `least`, and a pivot that
 * rounding takes lower is raised to that. The factor is meaningless once cancelled. */
void bl_skyline_factorise(BlSkyline *matrix, double least, GCancellable *cancellable);
/* Multiplies the vector by the inverse of the matrix that was factorised. */
void bl_skyline_solve(const BlSkyline *factor, double *vector);

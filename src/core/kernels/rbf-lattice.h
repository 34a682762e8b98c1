/* A sum of RBF terms that costs the same to evaluate however many terms it has.
 *
 * A Gaussian of width σ is the convolution of two narrower ones. Each term is spread onto a square
 * lattice with the first, and a value is gathered from the lattice with the second. The lattice is
 * so fine that the result differs from the plain sum only as rounding does. */
#pragma once

#include "core/kernels/kernel.h"
#include "core/plane/field.h"

#define BL_LATTICE_SPACING 0.37 /* times σ */
/* A value errs by at most this share of the sum of the |weights|. */
#define BL_LATTICE_ERROR 2e-15
/* Adding a term, or finding a value, takes as long as this many plain terms do. On a grid, it takes
 * far less. */
#define BL_LATTICE_COST 160

typedef struct BlRbfLattice BlRbfLattice;

/* An empty sum, to which terms at these places can be added. NULL when there are too few places to
 * gain from it, or they lie so many σ apart that it would be too large. */
BlRbfLattice *bl_rbf_lattice_new(double sigma, const BlPlaces *places);
void bl_rbf_lattice_free(BlRbfLattice *lattice);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlRbfLattice, bl_rbf_lattice_free)
gsize bl_rbf_lattice_size(const BlRbfLattice *lattice);

void bl_rbf_lattice_empty(BlRbfLattice *lattice);
void bl_rbf_lattice_add(BlRbfLattice *lattice, BlVec centre, double weight);
double bl_rbf_lattice_at(const BlRbfLattice *lattice, BlVec at);

/* The same values at the nodes of a grid, where a whole row shares most of the work. */
typedef struct BlLatticeGrid BlLatticeGrid;

BlLatticeGrid *bl_lattice_grid_new(const BlRbfLattice *lattice, const BlGrid *grid);
void bl_lattice_grid_free(BlLatticeGrid *self);
double bl_lattice_grid_at(BlLatticeGrid *self, int column, int row);

/* The lattice of rbf-lattice.h, for places that stay while their weights change again and again.
 *
 * The places are sorted into the lattice's cells. Within a cell each narrow Gaussian is a
 * polynomial, so a cell's places act on the nodes only through their moments, and no exponential is
 * needed. */
#pragma once

#include "core/kernels/kernel.h"

typedef struct BlRbfCells BlRbfCells;

/* Node (i, j) lies at (i, j) · spacing. The kernel errs by 2 exp(−π²σ² / 2 spacing²) of its value.
 * The caller must see to it that the nodes are not too many. */
BlRbfCells *bl_rbf_cells_new(double sigma, float spacing, const BlPlaces *places);
void bl_rbf_cells_free(BlRbfCells *cells);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlRbfCells, bl_rbf_cells_free)

/* Sets each node to Σ weight · exp(−r² / σ²) · (spacing / σ)² · 2 / π, where r is a place's
 * distance. */
void bl_rbf_cells_spread(BlRbfCells *cells, const double *weights);
/* Gives each place Σ node · exp(−r² / σ²). After spreading, that is K times the weights. */
void bl_rbf_cells_gather(const BlRbfCells *cells, double *values);

typedef struct {
    int first_column, first_row, columns, rows;
    double *values; /* by row, then column */
} BlNodes;

const BlNodes *bl_rbf_cells_nodes(const BlRbfCells *cells);

static inline double *bl_node_at(const BlNodes *nodes, int column, int row)
{
    return nodes->values + (gsize)(row - nodes->first_row) * nodes->columns +
           (column - nodes->first_column);
}

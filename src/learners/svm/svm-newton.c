#include "learners/svm/svm-newton.h"

#include "core/kernels/rbf-cells.h"
#include "core/space/skyline.h"

/* Spacings are in units of σ. Times the weight within σ of a node, the kernel's error must stay
 * below the I in the matrix, and so must what is left out of the matrix. */
#define FINEST_SPACING 0.47
#define WEIGHTS_NEARBY 1e3
#define LEAST_WEIGHT 1e3 /* that the spacing is chosen for */
#define NEGLIGIBLE 1e-2
#define BORDER 4      /* how far nodes are needed beyond the places */
#define MOST_REACH 32 /* nodes */
#define MOST_ENTRIES 2e7
#define FURTHEST_NODE 0x1p26

typedef struct {
    int column, row;
    int line; /* in the order of the matrix */
} Node;

struct BlNewtonSystem {
    int count;
    const double *weights;
    BlRbfCells *cells;
    GArray *nodes; /* Node: those with weight nearby, in the order of the matrix */
    BlSkyline *factor;
};

/* In nodes: how far apart two can be and still be joined, where the diagonal has this size. */
static double reach_of(double diagonal, double spacing)
{
    return MIN(sqrt(2 * log(diagonal / NEGLIGIBLE)) / spacing, MOST_REACH - 1);
}

double bl_newton_system_effort(double sigma, const BlPlaces *places)
{
    const BlBox box = bl_places_extent(places);
    const double columns = (bl_box_size(box).x / sigma + 2 * BORDER) / FINEST_SPACING;
    const double rows = (bl_box_size(box).y / sigma + 2 * BORDER) / FINEST_SPACING;
    const double band =
        MIN(reach_of(BL_NEWTON_MOST_WEIGHT, FINEST_SPACING), MAX(columns, rows) / 2) *
        MIN(columns, rows);
    return columns * rows * band <= MOST_ENTRIES && bl_vec_length(box.min) / sigma < FURTHEST_NODE
               ? columns * rows * band * band / 2
               : INFINITY;
}

/* Line by line across the shorter side, which keeps the band narrow. Returns the largest diagonal.
 */
static double choose_nodes(BlNewtonSystem *system, const BlNodes *middles)
{
    const BlNodes *all = bl_rbf_cells_nodes(system->cells);
    const int width = MIN(all->columns, all->rows);
    double largest = 1;
    for (int i = 0; i < all->columns * all->rows; i++) {
        const Node node =
            all->rows > all->columns
                ? (Node){all->first_column + i % width, all->first_row + i / width, i / width}
                : (Node){all->first_column + i / width, all->first_row + i % width, i / width};
        const int column = 2 * node.column - middles->first_column;
        const int row = 2 * node.row - middles->first_row;
        if (column < 0 || column >= middles->columns || row < 0 || row >= middles->rows)
            continue;
        const double diagonal = 2 * *bl_node_at(middles, 2 * node.column, 2 * node.row);
        if (diagonal > NEGLIGIBLE)
            g_array_append_val(system->nodes, node);
        largest = MAX(largest, diagonal);
    }
    return largest;
}

static gboolean are_within(Node a, Node b, double reach)
{
    const int across = a.column - b.column;
    const int up = a.row - b.row;
    return across * across + up * up <= reach * reach;
}

/* The product of two nodes' Gaussians is a narrower one, midway between them. So all of GᵀWG can be
 * read from the weights, spread on a lattice of half the spacing. */
static BlSkyline *assemble(const GArray *list, const BlNodes *middles, double spacing, double reach)
{
    const Node *nodes = (const Node *)list->data;
    const int count = (int)list->len;
    g_autofree int *firsts = g_new0(int, count + 1);
    for (int i = 0, earliest = 0; i < count; i++) {
        while (nodes[i].line - nodes[earliest].line > reach)
            earliest++;
        for (firsts[i] = earliest; !are_within(nodes[i], nodes[firsts[i]], reach);)
            firsts[i]++;
    }
    double decay[MOST_REACH];
    for (int i = 0; i < MOST_REACH; i++)
        decay[i] = exp(-pow(i * spacing, 2) / 2);
    BlSkyline *matrix = bl_skyline_new(firsts, count);
    for (int i = 0; i < count; i++) {
        double *entries = bl_skyline_at(matrix, i, firsts[i]);
        for (int j = firsts[i]; j <= i; j++)
            if (are_within(nodes[i], nodes[j], reach))
                entries[j - firsts[i]] =
                    (i == j) + 2 * decay[abs(nodes[i].column - nodes[j].column)] *
                                   decay[abs(nodes[i].row - nodes[j].row)] *
                                   *bl_node_at(middles, nodes[i].column + nodes[j].column,
                                               nodes[i].row + nodes[j].row);
    }
    return matrix;
}

BlNewtonSystem *bl_newton_system_new(double sigma, const BlPlaces *places, const double *weights,
                                     GCancellable *cancellable)
{
    double most = LEAST_WEIGHT;
    for (int i = 0; i < places->count; i++)
        most = MAX(most, weights[i]);
    const float spacing =
        (float)(sigma * MAX(G_PI / sqrt(2 * log(most * WEIGHTS_NEARBY)), FINEST_SPACING));
    g_autoptr(BlRbfCells) middles = bl_rbf_cells_new(sigma / G_SQRT2, spacing / 2, places);
    bl_rbf_cells_spread(middles, weights);
    BlNewtonSystem *system = g_new(BlNewtonSystem, 1);
    *system = (BlNewtonSystem){places->count, weights, bl_rbf_cells_new(sigma, spacing, places),
                               g_array_new(FALSE, FALSE, sizeof(Node)), NULL};
    const double largest = choose_nodes(system, bl_rbf_cells_nodes(middles));
    system->factor = assemble(system->nodes, bl_rbf_cells_nodes(middles), spacing / sigma,
                              reach_of(largest, spacing / sigma));
    bl_skyline_factorise(system->factor, 1, cancellable);
    return system;
}

void bl_newton_system_free(BlNewtonSystem *system)
{
    bl_rbf_cells_free(system->cells);
    g_array_unref(system->nodes);
    bl_skyline_free(system->factor);
    g_free(system);
}

void bl_newton_system_solve(BlNewtonSystem *system, double *vector)
{
    const BlNodes *all = bl_rbf_cells_nodes(system->cells);
    const Node *nodes = (const Node *)system->nodes->data;
    g_autofree double *at_places = g_new(double, system->count);
    g_autofree double *at_nodes = g_new(double, system->nodes->len + 1);
    for (int i = 0; i < system->count; i++)
        at_places[i] = system->weights[i] * vector[i];
    bl_rbf_cells_spread(system->cells, at_places);
    for (guint i = 0; i < system->nodes->len; i++)
        at_nodes[i] = *bl_node_at(all, nodes[i].column, nodes[i].row);
    bl_skyline_solve(system->factor, at_nodes);
    memset(all->values, 0, sizeof(double) * all->columns * all->rows);
    for (guint i = 0; i < system->nodes->len; i++)
        *bl_node_at(all, nodes[i].column, nodes[i].row) = at_nodes[i];
    bl_rbf_cells_gather(system->cells, at_places);
    for (int i = 0; i < system->count; i++)
        vector[i] = system->weights[i] * (vector[i] - at_places[i]);
}

#include "core/kernels/rbf-cells.h"

#include "core/kernels/vector.h"

#define WINDOW 32 /* nodes that a cell reaches, along each axis */
/* Of the Taylor series. It errs by 10⁻¹³ at a spacing of 0.37σ, and by 10⁻¹⁰ at 0.6σ. */
#define TERMS 16
#define GROUPS (TERMS / BL_LANES)

struct BlRbfCells {
    BlNodes nodes;
    int columns, rows; /* of cells */
    int *starts;       /* of each cell's places in `order`, and the end of the last */
    int *order;
    BlVec *offsets; /* in that order: from the middle of the cell, in spacings */
    double scale;
    double series[TERMS][WINDOW]; /* of each node's Gaussian, in powers of the offset */
    double by_node[WINDOW][TERMS];
};

typedef struct {
    double of[TERMS][TERMS]; /* by the power of y, then that of x */
} Moments;

static void expand_gaussians(BlRbfCells *cells, double ratio)
{
    const double rate = 2 * ratio * ratio;
    for (int node = 0; node < WINDOW; node++) {
        const double distance = node - (WINDOW - 1) / 2.0;
        double *terms = cells->by_node[node];
        terms[0] = exp(-rate / 2 * distance * distance);
        for (int i = 1; i < TERMS; i++)
            terms[i] = rate * (distance * terms[i - 1] - (i > 1 ? terms[i - 2] : 0)) / i;
        for (int i = 0; i < TERMS; i++)
            cells->series[i][node] = terms[i];
    }
}

BlRbfCells *bl_rbf_cells_new(double sigma, float spacing, const BlPlaces *places)
{
    const BlBox box = bl_places_extent(places);
    const BlVec first = {floor(box.min.x / spacing), floor(box.min.y / spacing)};
    BlRbfCells *cells = g_new0(BlRbfCells, 1);
    cells->columns = (int)(floor(box.max.x / spacing) - first.x) + 1;
    cells->rows = (int)(floor(box.max.y / spacing) - first.y) + 1;
    cells->nodes = (BlNodes){(int)first.x - (WINDOW / 2 - 1), (int)first.y - (WINDOW / 2 - 1),
                             cells->columns + WINDOW - 1, cells->rows + WINDOW - 1, NULL};
    cells->nodes.values = g_new0(double, (gsize)cells->nodes.columns * cells->nodes.rows);
    cells->scale = pow(spacing / sigma, 2) / G_PI_2;
    expand_gaussians(cells, spacing / sigma);

    /* A counting sort. */
    const int count = cells->columns * cells->rows;
    g_autofree int *homes = g_new(int, places->count);
    cells->starts = g_new0(int, count + 1);
    cells->order = g_new(int, places->count);
    cells->offsets = g_new(BlVec, places->count);
    for (int i = 0; i < places->count; i++) {
        homes[i] = (int)(floor(places->y[i] / spacing) - first.y) * cells->columns +
                   (int)(floor(places->x[i] / spacing) - first.x);
        cells->starts[homes[i]]++;
    }
    for (int cell = 0; cell < count; cell++)
        cells->starts[cell + 1] += cells->starts[cell];
    for (int i = 0; i < places->count; i++) {
        const int slot = --cells->starts[homes[i]];
        const div_t home = div(homes[i], cells->columns);
        const BlVec middle = {(first.x + home.rem + 0.5) * spacing,
                              (first.y + home.quot + 0.5) * spacing};
        cells->order[slot] = i;
        cells->offsets[slot] =
            bl_vec_scale(bl_vec_sub(bl_places_at(places, i), middle), 1.0 / spacing);
    }
    return cells;
}

void bl_rbf_cells_free(BlRbfCells *cells)
{
    g_free(cells->nodes.values);
    g_free(cells->starts);
    g_free(cells->order);
    g_free(cells->offsets);
    g_free(cells);
}

const BlNodes *bl_rbf_cells_nodes(const BlRbfCells *cells)
{
    return &cells->nodes;
}

static inline void find_powers(double x, double factor, double powers[TERMS])
{
    const double square = x * x;
    BlLanes group = (BlLanes){1, x, square, square * x} * factor;
#pragma GCC unroll 4
    for (int i = 0; i < TERMS; i += BL_LANES) {
        *(BlLanes *)(powers + i) = group;
        group *= square * square;
    }
}

/* sum += Σ factorᵢ · rowᵢ, over TERMS columns, for `count` rows that lie `stride` apart. */
static inline void combine(double *sum, const double *factors, const double *rows, int count,
                           gsize stride)
{
    BlLanes even[GROUPS];
    BlLanes odd[GROUPS] = {{0}};
    memcpy(even, sum, sizeof even);
    for (int i = 0; i < count; i += 2) {
#pragma GCC unroll 4
        for (int group = 0; group < GROUPS; group++) {
            even[group] += factors[i] * ((const BlLanes *)(rows + i * stride))[group];
            odd[group] += factors[i + 1] * ((const BlLanes *)(rows + (i + 1) * stride))[group];
        }
    }
#pragma GCC unroll 4
    for (int group = 0; group < GROUPS; group++)
        ((BlLanes *)sum)[group] = even[group] + odd[group];
}

/* `lines` has a line of nodes for each power of y, and starts at the cell's first node. */
static BL_VECTORISED(void, spread_cell,
                     (const BlRbfCells *cells, int cell, const double *weights, double *lines),
                     (cells, cell, weights, lines))
{
    __attribute__((aligned(BL_CACHE_LINE))) Moments moments = {{{0}}};
    for (int slot = cells->starts[cell]; slot < cells->starts[cell + 1]; slot++) {
        double across[TERMS];
        double up[TERMS];
        find_powers(cells->offsets[slot].x, cells->scale * weights[cells->order[slot]], across);
        find_powers(cells->offsets[slot].y, 1, up);
        for (int power = 0; power < TERMS; power++) {
#pragma GCC unroll 4
            for (int group = 0; group < GROUPS; group++)
                ((BlLanes *)moments.of[power])[group] +=
                    up[power] * ((const BlLanes *)across)[group];
        }
    }
    for (int power = 0; power < TERMS; power++)
        for (int node = 0; node < WINDOW; node += TERMS)
            combine(lines + (gsize)power * cells->nodes.columns + node, moments.of[power],
                    cells->series[0] + node, TERMS - power / 2 * 2, WINDOW);
}

static BL_VECTORISED(void, gather_cell,
                     (const BlRbfCells *cells, int cell, const double *lines, double *values),
                     (cells, cell, lines, values))
{
    __attribute__((aligned(BL_CACHE_LINE))) Moments polynomial = {{{0}}};
    for (int power = 0; power < TERMS; power++)
        combine(polynomial.of[power], lines + (gsize)power * cells->nodes.columns,
                cells->by_node[0], WINDOW, TERMS);
    for (int slot = cells->starts[cell]; slot < cells->starts[cell + 1]; slot++) {
        double across[TERMS];
        double up[TERMS];
        double sums[TERMS] = {0};
        find_powers(cells->offsets[slot].x, 1, across);
        find_powers(cells->offsets[slot].y, 1, up);
        combine(sums, up, polynomial.of[0], TERMS, TERMS);
        BlLanes total = {0};
#pragma GCC unroll 4
        for (int group = 0; group < GROUPS; group++)
            total += ((const BlLanes *)sums)[group] * ((const BlLanes *)across)[group];
        values[cells->order[slot]] = (total[0] + total[1]) + (total[2] + total[3]);
    }
}

static gboolean has_places(const BlRbfCells *cells, int cell)
{
    return cells->starts[cell] < cells->starts[cell + 1];
}

void bl_rbf_cells_spread(BlRbfCells *cells, const double *weights)
{
    const gsize width = cells->nodes.columns;
    g_autofree double *lines = g_new(double, TERMS *width);
    const double *terms[TERMS];
    for (int power = 0; power < TERMS; power++)
        terms[power] = lines + power * width;
    memset(cells->nodes.values, 0, width * cells->nodes.rows * sizeof(double));
    for (int row = 0; row < cells->rows; row++) {
        memset(lines, 0, TERMS * width * sizeof(double));
        for (int column = 0; column < cells->columns; column++)
            if (has_places(cells, row * cells->columns + column))
                spread_cell(cells, row * cells->columns + column, weights, lines + column);
        for (int node = 0; node < WINDOW; node++)
            bl_add_combination(cells->nodes.values + (row + node) * width, cells->by_node[node],
                               terms, TERMS, (int)width);
    }
}

void bl_rbf_cells_gather(const BlRbfCells *cells, double *values)
{
    const gsize width = cells->nodes.columns;
    g_autofree double *lines = g_new(double, TERMS *width);
    for (int row = 0; row < cells->rows; row++) {
        const double *terms[WINDOW];
        for (int node = 0; node < WINDOW; node++)
            terms[node] = cells->nodes.values + (row + node) * width;
        memset(lines, 0, TERMS * width * sizeof(double));
        for (int power = 0; power < TERMS; power++)
            bl_add_combination(lines + power * width, cells->series[power], terms, WINDOW,
                               (int)width);
        for (int column = 0; column < cells->columns; column++)
            if (has_places(cells, row * cells->columns + column))
                gather_cell(cells, row * cells->columns + column, lines + column, values);
    }
}

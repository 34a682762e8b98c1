#include "core/kernels/rbf-lattice.h"

#include "core/kernels/vector.h"

/* With the spacing in units of σ, the trapezoid rule errs by 2 exp(−π² / 2 SPACING²), and the nodes
 * outside a window by exp(−(SPACING · WINDOW / 2)²). Both are below 10⁻¹⁵. */
#define WINDOW 32
#define FURTHEST_NODE 0x1p28 /* beyond it, a multiple of the spacing is not exact */
#define FREE_NODES 16384
#define NODES_PER_PLACE 256
#define MOST_ROW_SUMS (1 << 19) /* in one grid */
#define MOST_NODES (3 << 20)

typedef struct {
    double first; /* node i lies at (first + i) · spacing */
    int count;
} Axis;

struct BlRbfLattice {
    double sigma, spacing;
    Axis x, y;
    double *nodes; /* by row, then column */
};

/* The nodes near a coordinate, and the narrow Gaussian's value at each. */
typedef struct {
    double factors[WINDOW];
    int start;
} Window;

static gsize node_count(const BlRbfLattice *lattice)
{
    return (gsize)lattice->x.count * lattice->y.count;
}

BlRbfLattice *bl_rbf_lattice_new(double sigma, const BlPlaces *places)
{
    if (places->count <= WINDOW)
        return NULL;
    const BlBox box = bl_places_extent(places);
    const double spacing =
        (float)(BL_LATTICE_SPACING * sigma); /* so short that its multiples are exact */
    const BlVec first = {floor(box.min.x / spacing), floor(box.min.y / spacing)};
    const BlVec counts = {floor(box.max.x / spacing) - first.x + WINDOW,
                          floor(box.max.y / spacing) - first.y + WINDOW};
    if (!(counts.x * counts.y <=
          MIN(FREE_NODES + (double)NODES_PER_PLACE * places->count, MOST_NODES)) ||
        bl_vec_length(first) > FURTHEST_NODE)
        return NULL;
    const double border = WINDOW / 2.0 - 1;
    BlRbfLattice *lattice = g_new(BlRbfLattice, 1);
    *lattice = (BlRbfLattice){
        sigma, spacing, {first.x - border, (int)counts.x}, {first.y - border, (int)counts.y}, NULL};
    lattice->nodes = g_new0(double, node_count(lattice));
    return lattice;
}

void bl_rbf_lattice_free(BlRbfLattice *lattice)
{
    g_free(lattice->nodes);
    g_free(lattice);
}

gsize bl_rbf_lattice_size(const BlRbfLattice *lattice)
{
    return sizeof *lattice + node_count(lattice) * sizeof(double);
}

void bl_rbf_lattice_empty(BlRbfLattice *lattice)
{
    memset(lattice->nodes, 0, node_count(lattice) * sizeof(double));
}

static inline void find_window(const BlRbfLattice *lattice, Axis axis, double at, Window *window)
{
    const double spacing = lattice->spacing;
    const double centred = floor(at / spacing) - axis.first - (WINDOW / 2.0 - 1);
    window->start = centred > 0 ? (int)MIN(centred, axis.count - WINDOW) : 0;
    const double first = axis.first + window->start;
    const double rate = -1 / (lattice->sigma * lattice->sigma);
#pragma omp simd
    for (int i = 0; i < WINDOW; i++) {
        const double offset = at - (first + i) * spacing;
        window->factors[i] = bl_exp_negative(rate * offset * offset);
    }
}

static inline double *node_at(const BlRbfLattice *lattice, int column, int row)
{
    return lattice->nodes + (gsize)row * lattice->x.count + column;
}

static inline double dot_window(const double *a, const double *b)
{
    BlLanes even = {0};
    BlLanes odd = {0};
#pragma GCC unroll 4
    for (int i = 0; i < WINDOW; i += 2 * BL_LANES) {
        even += *(const BlLanes *)(a + i) * *(const BlLanes *)(b + i);
        odd += *(const BlLanes *)(a + i + BL_LANES) * *(const BlLanes *)(b + i + BL_LANES);
    }
    const BlLanes sum = even + odd;
    return (sum[0] + sum[2]) + (sum[1] + sum[3]);
}

BL_VECTORISED(void, bl_rbf_lattice_add, (BlRbfLattice * lattice, BlVec centre, double weight),
              (lattice, centre, weight))
{
    Window across;
    Window up;
    find_window(lattice, lattice->x, centre.x, &across);
    find_window(lattice, lattice->y, centre.y, &up);
    const double ratio = lattice->spacing / lattice->sigma;
    const double scaled = weight * ratio * ratio / G_PI_2; /* which makes k(x, x) = 1 */
    for (int row = 0; row < WINDOW; row++) {
        double *restrict nodes = node_at(lattice, across.start, up.start + row);
        const double factor = scaled * up.factors[row];
#pragma omp simd simdlen(WINDOW / 2)
        for (int i = 0; i < WINDOW; i++)
            nodes[i] += factor * across.factors[i];
    }
}

/* Sums a window's rows, over as many columns from `column` on. */
static inline void gather_rows(const BlRbfLattice *lattice, const Window *up, int column,
                               double *restrict sums)
{
    const gsize stride = lattice->x.count;
    const double *nodes = node_at(lattice, column, up->start);
#pragma omp simd
    for (int i = 0; i < WINDOW; i++) {
        double even = 0;
        double odd = 0;
#pragma GCC unroll 16
        for (int row = 0; row < WINDOW; row += 2) {
            even += up->factors[row] * nodes[row * stride + i];
            odd += up->factors[row + 1] * nodes[(row + 1) * stride + i];
        }
        sums[i] = even + odd;
    }
}

BL_VECTORISED(double, bl_rbf_lattice_at, (const BlRbfLattice *lattice, BlVec at), (lattice, at))
{
    Window across;
    Window up;
    find_window(lattice, lattice->x, at.x, &across);
    find_window(lattice, lattice->y, at.y, &up);
    double sums[WINDOW];
    gather_rows(lattice, &up, across.start, sums);
    return dot_window(sums, across.factors);
}

struct BlLatticeGrid {
    const BlRbfLattice *lattice;
    BlGrid grid;
    Window *windows; /* one for each of the grid's columns */
    double **sums;   /* for each of its rows, once used: a sum for each of the lattice's columns */
};

static BL_VECTORISED(void, find_column_windows, (BlLatticeGrid * self), (self))
{
    for (int column = 0; column <= self->grid.columns; column++)
        find_window(self->lattice, self->lattice->x, bl_grid_node(&self->grid, column, 0).x,
                    &self->windows[column]);
}

BlLatticeGrid *bl_lattice_grid_new(const BlRbfLattice *lattice, const BlGrid *grid)
{
    BlLatticeGrid *self = g_new(BlLatticeGrid, 1);
    *self = (BlLatticeGrid){lattice, *grid, g_new(Window, grid->columns + 1),
                            g_new0(double *, grid->rows + 1)};
    find_column_windows(self);
    return self;
}

void bl_lattice_grid_free(BlLatticeGrid *self)
{
    for (int row = 0; row <= self->grid.rows; row++)
        g_free(self->sums[row]);
    g_free(self->sums);
    g_free(self->windows);
    g_free(self);
}

static BL_VECTORISED(void, sum_row, (BlLatticeGrid * self, int row), (self, row))
{
    const BlRbfLattice *lattice = self->lattice;
    Window up;
    find_window(lattice, lattice->y, bl_grid_node(&self->grid, 0, row).y, &up);
    self->sums[row] = g_new(double, lattice->x.count);
    for (int next = 0; next < lattice->x.count; next += WINDOW) {
        const int start = MIN(next, lattice->x.count - WINDOW);
        gather_rows(lattice, &up, start, self->sums[row] + start);
    }
}

static BL_VECTORISED(double, value_at_node, (const BlLatticeGrid *self, int column, int row),
                     (self, column, row))
{
    const Window *across = &self->windows[column];
    return dot_window(self->sums[row] + across->start, across->factors);
}

double bl_lattice_grid_at(BlLatticeGrid *self, int column, int row)
{
    if ((gsize)self->lattice->x.count * self->grid.rows > MOST_ROW_SUMS)
        return bl_rbf_lattice_at(self->lattice, bl_grid_node(&self->grid, column, row));
    if (!self->sums[row])
        sum_row(self, row);
    return value_at_node(self, column, row);
}

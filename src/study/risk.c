#include "study/risk.h"

#include "bounds/tails.h"

#define CELLS 512 /* across the table of probability mass */
#define CELL (2.0 / CELLS)
#define TRACE_CELL (2.0 / 400)
#define FINEST_TRACE_CELL (2.0 / 1200)
#define BLOCK 4 /* cells across one node of the stochastic classifier's quadrature */
#define SLOPE_BINS 200
#define SLOPE_BIN_WIDTH 0.04
#define TAIL_NODES 32

/* Probability mass on the two sides of the true boundary. */
typedef struct {
    double negative, positive;
} Mass;

typedef struct {
    const BlSource *source;
    double gap;
    Mass total;
    Mass left_of[CELLS][CELLS + 1]; /* in each row, the mass to the left of each cell */
} Table;

static void table_unref(Table *table)
{
    g_atomic_rc_box_release(table);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_unref)

static void add_mass(Mass *sum, double factor, Mass mass)
{
    sum->negative += factor * mass.negative;
    sum->positive += factor * mass.positive;
}

static double share_beyond(double distance)
{
    return CLAMP(distance / CELL + 0.5, 0, 1);
}

static Table *table_new(BlDistribution distribution)
{
    Table *table = g_atomic_rc_box_new0(Table);
    table->source = distribution.source;
    table->gap = distribution.gap;
    for (int row = 0; row < CELLS; row++) {
        Mass sum = {0, 0};
        for (int column = 0; column < CELLS; column++) {
            const BlVec at = {(column + 0.5) * CELL - 1, (row + 0.5) * CELL - 1};
            const double side = table->source->side(at);
            add_mass(&sum, table->source->density(at),
                     (Mass){share_beyond(-side - table->gap), share_beyond(side - table->gap)});
            table->left_of[row][column + 1] = sum;
        }
        add_mass(&table->total, 1, sum);
    }
    return table;
}

/* The last table is kept, as one distribution is asked about many times running. */
static Table *table_for(BlDistribution distribution)
{
    static GMutex lock;
    static Table *last;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    if (!last || last->source != distribution.source || last->gap != distribution.gap) {
        g_clear_pointer(&last, table_unref);
        last = table_new(distribution);
    }
    return g_atomic_rc_box_acquire(last);
}

/* Adds the mass to the left of a stretch of an edge that stays in one row. */
static void add_stretch(const Table *table, int row, double x, double height, Mass *sum)
{
    const double position = CLAMP((x + 1) / CELL, 0, CELLS);
    const int column = MIN((int)position, CELLS - 1);
    add_mass(sum, height * (column + 1 - position), table->left_of[row][column]);
    add_mass(sum, height * (position - column), table->left_of[row][column + 1]);
}

/* Green's theorem: a region's mass is the integral, round its outline, of the mass to the left. */
static void add_edge(const Table *table, BlVec from, BlVec to, Mass *sum)
{
    const double start = (from.y + 1) / CELL;
    const double end = (to.y + 1) / CELL;
    const double low = CLAMP(MIN(start, end), 0, CELLS);
    const double high = CLAMP(MAX(start, end), 0, CELLS);
    for (int row = (int)low; row < high && low < high; row++) {
        const double bottom = MAX(low, row);
        const double top = MIN(high, row + 1);
        /* A shallow edge passes many cells within one row. */
        const double run = (to.x - from.x) / (end - start);
        const int pieces = 1 + (int)(fabs(run) * (top - bottom) / (2 * CELL));
        const double height = (top - bottom) / pieces;
        for (int piece = 0; piece < pieces; piece++)
            add_stretch(table, row, from.x + run * (bottom + (piece + 0.5) * height - start),
                        copysign(height, end - start), sum);
    }
}

static Mass mass_within(const Table *table, const BlPaths *outlines)
{
    Mass sum = {0, 0};
    for (int i = 0; i < bl_paths_count(outlines); i++) {
        const BlPath path = bl_paths_get(outlines, i);
        for (int vertex = 1; vertex < path.count; vertex++)
            add_edge(table, path.vertices[vertex - 1], path.vertices[vertex], &sum);
    }
    return sum;
}

/* `right` and `wrong` are the masses given the noise-free label and its opposite. */
static double risk_of(const Table *table, double noise, double right, double wrong)
{
    const double risk =
        1 - ((1 - noise) * right + noise * wrong) / (table->total.negative + table->total.positive);
    return CLAMP(risk, 0, 1);
}

double bl_true_risk(BlDistribution distribution, const BlClassifier *classifier,
                    GCancellable *cancellable)
{
    g_autoptr(Table) table = table_for(distribution);
    const double fine_enough =
        classifier->feature_size > 0 ? classifier->feature_size / 3 : TRACE_CELL;
    const BlGrid grid =
        bl_grid_covering(BL_UNIT_BOX, CLAMP(fine_enough, FINEST_TRACE_CELL, TRACE_CELL));
    g_auto(BlRegions) regions = bl_classifier_regions(classifier, &grid, NULL, cancellable);
    const Mass called_positive = mass_within(table, regions.positive);
    Mass called_negative = table->total;
    if (regions.negative)
        called_negative = mass_within(table, regions.negative);
    else
        add_mass(&called_negative, -1, called_positive);
    return risk_of(table, distribution.noise, called_positive.positive + called_negative.negative,
                   called_positive.negative + called_negative.positive);
}

/* The chance of a wrong answer where the normalised margin g has g / √(1 − g²) = slope. */
static double stochastic_error(double mu, double slope)
{
    const double step = MIN(5, 10 / mu) / TAIL_NODES;
    double error = 0;
    double total = 0;
    for (int i = 0; i < TAIL_NODES; i++) {
        const double beyond = (i + 0.5) * step;
        const double weight = exp(-beyond * (mu + beyond / 2));
        error += weight * bl_normal_tail((mu + beyond) * slope);
        total += weight;
    }
    return error / total;
}

static Mass block_mass(const Table *table, int column, int row)
{
    Mass mass = {0, 0};
    for (int i = row; i < row + BLOCK; i++) {
        add_mass(&mass, +1, table->left_of[i][column + BLOCK]);
        add_mass(&mass, -1, table->left_of[i][column]);
    }
    return mass;
}

double bl_stochastic_risk(BlDistribution distribution, const BlExpansion *expansion,
                          double weight_norm, double mu)
{
    g_autoptr(Table) table = table_for(distribution);
    const double total = table->total.negative + table->total.positive;
    /* The error depends on a place only through its margin, so the mass is binned by that. */
    double bins[2 * SLOPE_BINS + 1] = {0};
    const BlGrid nodes = {
        {BLOCK * CELL / 2 - 1, BLOCK * CELL / 2 - 1}, BLOCK * CELL, CELLS / BLOCK, CELLS / BLOCK};
    BlRbfGrid *factored =
        expansion->kernel.kind == BL_KERNEL_RBF ? bl_rbf_grid_new(expansion, &nodes) : NULL;
    for (int row = 0; row < CELLS; row += BLOCK) {
        for (int column = 0; column < CELLS; column += BLOCK) {
            const Mass mass = block_mass(table, column, row);
            if (mass.negative + mass.positive < 1e-8 * total)
                continue;
            const BlVec at = bl_grid_node(&nodes, column / BLOCK, row / BLOCK);
            const double decision = factored ? bl_rbf_grid_at(factored, column / BLOCK, row / BLOCK)
                                             : bl_expansion_at(expansion, at);
            const double g = bl_expansion_normalise(expansion, weight_norm, at, decision);
            const double position = asinh((mu + 1) * g / sqrt(1 - g * g)) / SLOPE_BIN_WIDTH;
            const long bin = lround(CLAMP(position, -SLOPE_BINS, SLOPE_BINS));
            bins[SLOPE_BINS + bin] += mass.positive;
            bins[SLOPE_BINS - bin] += mass.negative;
        }
    }
    g_clear_pointer(&factored, bl_rbf_grid_free);
    double wrong = 0;
    for (int bin = -SLOPE_BINS; bin <= SLOPE_BINS; bin++)
        if (bins[SLOPE_BINS + bin] > 0)
            wrong += bins[SLOPE_BINS + bin] *
                     stochastic_error(mu, sinh(bin * SLOPE_BIN_WIDTH) / (mu + 1));
    return risk_of(table, distribution.noise, total - wrong, wrong);
}

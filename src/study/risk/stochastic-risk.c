/* The stochastic classifier's chance of an error at a place depends only on the normalised margin g
 * there. This file works with the score (μ + 1) g, in which that chance falls at about the same
 * rate for every μ. */
#include "study/risk/risk.h"

#include "core/tails.h"
#include "study/risk/discs.h"
#include "study/risk/mass.h"
#include "study/risk/sampled-risk.h"

#define CELL BL_MASS_CELL
#define TAIL_NODES 32
#define SURE_SCORE 6.0   /* beyond it the chance is within 1e-6 of 0 or 1 */
#define CHANCE_STEPS 192 /* table entries from a score of 0 to SURE_SCORE */
/* How much the score may change across a piece, for each way of integrating over it. */
#define MIDPOINT_SPREAD 0.1
#define GAUSS_SPREAD 2.0
#define SLICE_SPREAD 0.25

#define WIDEST_STRIDE 4 /* nodes between the scores that are computed and not interpolated */
#define STRIDES_PER_SIGMA 8
/* Under a narrower kernel the score is not linear across a cell, and a fit would be biased. */
#define NARROWEST_FITTED_SIGMA (2.5 * CELL)
#define MOST_PLACES (1 << 22) /* that are sampled under such a kernel */
#define BORDER (2 * WIDEST_STRIDE)
#define NODES (BL_MASS_CELLS + 2 * BORDER + 1)

typedef struct {
    double chance[2 * CHANCE_STEPS + 2];
    double scores[NODES][NODES]; /* at the corners of the table's cells, and on a border round it */
    gboolean at_centres; /* they are at the centres instead, and each stands for its whole cell */
} Integrand;

/* The chance of a wrong answer where the normalised margin g has g / √(1 − g²) = slope. */
static double stochastic_error(double mu, double slope)
{
    return bl_mean_tail_beyond(mu, slope, MIN(5, 10 / mu), TAIL_NODES);
}

static void tabulate_chance(Integrand *integrand, double mu)
{
    for (int i = 0; i <= CHANCE_STEPS; i++) {
        const double g = i * SURE_SCORE / CHANCE_STEPS / (mu + 1);
        const double chance = g < 1 ? stochastic_error(mu, g / sqrt(1 - g * g)) : 0;
        integrand->chance[CHANCE_STEPS + i] = chance;
        integrand->chance[CHANCE_STEPS - i] = 1 - chance;
    }
    integrand->chance[2 * CHANCE_STEPS + 1] = 0;
}

static inline double chance_at(const Integrand *integrand, double score)
{
    const double position = (CLAMP(score, -SURE_SCORE, SURE_SCORE) / SURE_SCORE + 1) * CHANCE_STEPS;
    const double *below = &integrand->chance[(int)position];
    return below[0] + (position - (int)position) * (below[1] - below[0]);
}

static int stride_for(BlKernel kernel)
{
    if (kernel.kind == BL_KERNEL_LINEAR)
        return WIDEST_STRIDE;
    /* A normalised polynomial kernel is a bump of about this width. */
    const double sigma = kernel.kind == BL_KERNEL_RBF ? kernel.sigma : 1 / sqrt(kernel.degree);
    int stride = WIDEST_STRIDE;
    while (stride > 1 && STRIDES_PER_SIGMA * stride * CELL > sigma)
        stride /= 2;
    return stride;
}

/* The cubic through the four known values that lie `step` and 3 `step` to either side. */
static inline double cubic_between(const double *middle, gssize step)
{
    return (9 * (middle[-step] + middle[step]) - middle[-3 * step] - middle[3 * step]) / 16;
}

/* Refines the grid from a spacing of 2 × `step` to `step`, leaving a border of `inset` nodes. */
static void interpolate_scores(Integrand *integrand, int step, int inset)
{
    const int first = inset + 2 * step;
    double *scores = (double *)integrand->scores;
    for (gssize row = inset; row < NODES - inset; row += step + step)
        for (int column = first + step; column < NODES - first; column += 2 * step)
            scores[row * NODES + column] = cubic_between(&scores[row * NODES + column], step);
    for (gssize row = first + step; row < NODES - first; row += step + step)
        for (int column = first; column < NODES - first; column += step)
            scores[row * NODES + column] =
                cubic_between(&scores[row * NODES + column], (gssize)step * NODES);
}

static void tabulate_scores(Integrand *integrand, const BlExpansion *expansion, double weight_norm,
                            double mu)
{
    integrand->at_centres = FALSE;
    const double start = -1 - BORDER * CELL;
    const BlGrid grid = {{start, start}, CELL, NODES - 1, NODES - 1};
    const int stride = stride_for(expansion->kernel);
    BlRbfGrid *factored =
        expansion->kernel.kind == BL_KERNEL_RBF ? bl_rbf_grid_new(expansion, &grid) : NULL;
    int inset = BORDER - 2 * stride;
    for (int row = inset; row < NODES - inset; row += stride) {
        for (int column = inset; column < NODES - inset; column += stride) {
            const BlVec at = bl_grid_node(&grid, column, row);
            const double decision =
                factored ? bl_rbf_grid_at(factored, column, row) : bl_expansion_at(expansion, at);
            integrand->scores[row][column] =
                (mu + 1) * bl_expansion_normalise(expansion, weight_norm, at, decision);
        }
    }
    g_clear_pointer(&factored, bl_rbf_grid_free);
    for (int step = stride / 2; step >= 1; step /= 2) {
        interpolate_scores(integrand, step, inset);
        inset += 2 * step;
    }
}

/* The nodes round the cell correct its mean for curvature. */
static inline BlLinear score_in_cell(const Integrand *integrand, int column, int row)
{
    const int x = column + BORDER;
    const int y = row + BORDER;
    if (integrand->at_centres)
        return (BlLinear){{0, 0}, integrand->scores[y][x]};
    const double *below = &integrand->scores[y][x];
    const double *above = &integrand->scores[y + 1][x];
    const double corners = below[0] + below[1] + above[0] + above[1];
    const double around = below[-1] + below[2] + above[-1] + above[2] +
                          integrand->scores[y - 1][x] + integrand->scores[y - 1][x + 1] +
                          integrand->scores[y + 2][x] + integrand->scores[y + 2][x + 1];
    const BlVec gradient = {(below[1] - below[0] + above[1] - above[0]) / (2 * CELL),
                            (above[0] - below[0] + above[1] - below[1]) / (2 * CELL)};
    return bl_linear_through(bl_mass_cell_centre(column, row), (14 * corners - around) * (1.0 / 48),
                             gradient);
}

static double errors_at_centroid(const Integrand *integrand, const BlPatch *patch, BlLinear score)
{
    BlVec centroid = {0, 0};
    const double area = bl_patch_area(patch, &centroid);
    return area * bl_linear_at(patch->density, centroid) *
           chance_at(integrand, bl_linear_at(score, centroid));
}

/* Slices the patch along the score's contours, so that the chance may fall however steeply. */
static double errors_in_patch(const Integrand *integrand, BlPatch rest, BlLinear unlabelled)
{
    const BlLinear score = bl_linear_beyond(unlabelled, rest.label, 0);
    double lowest = INFINITY;
    double highest = -INFINITY;
    for (int i = 0; i < rest.count; i++) {
        lowest = MIN(lowest, bl_linear_at(score, rest.corners[i]));
        highest = MAX(highest, bl_linear_at(score, rest.corners[i]));
    }
    lowest = MAX(lowest, -SURE_SCORE);
    highest = MIN(highest, SURE_SCORE);
    double errors = 0;
    for (int i = 1; lowest + i * SLICE_SPREAD < highest; i++) {
        const double level = lowest + i * SLICE_SPREAD;
        BlPatch slice = rest;
        bl_patch_clip(&slice, bl_linear_beyond(score, -1, -level));
        bl_patch_clip(&rest, bl_linear_beyond(score, +1, level));
        errors += errors_at_centroid(integrand, &slice, score);
    }
    return errors + errors_at_centroid(integrand, &rest, score);
}

static double errors_in_whole_cell(const Integrand *integrand, const BlMassCell *cell, BlVec centre,
                                   BlLinear score)
{
    const double middle = cell->label * bl_linear_at(score, centre);
    const double spread = CELL * (fabs(score.gradient.x) + fabs(score.gradient.y));
    if (spread < MIDPOINT_SPREAD || fabs(middle) - spread / 2 > SURE_SCORE)
        return CELL * CELL * bl_linear_at(cell->density, centre) * chance_at(integrand, middle);
    if (spread > GAUSS_SPREAD)
        return errors_in_patch(integrand, bl_patch_square(centre, CELL, cell->label, cell->density),
                               score);
    const double reach = CELL / sqrt(12);
    double sum = 0;
    for (int node = 0; node < 4; node++) {
        const BlVec at = {centre.x + (node & 1 ? reach : -reach),
                          centre.y + (node & 2 ? reach : -reach)};
        sum += bl_linear_at(cell->density, at) *
               chance_at(integrand, cell->label * bl_linear_at(score, at));
    }
    return CELL * CELL * sum / 4;
}

static double error_on_source(BlDistribution distribution, const Integrand *integrand)
{
    g_autoptr(BlMassTable) table = bl_mass_table_for(distribution);
    const double negligible_density = 1e-7 * bl_mass_total(table);
    double errors = 0;
    for (int row = 0; row < BL_MASS_CELLS; row++) {
        for (int column = 0; column < BL_MASS_CELLS; column++) {
            const BlMassCell *cell = &table->cells[row][column];
            const BlVec centre = bl_mass_cell_centre(column, row);
            if (bl_linear_at(cell->density, centre) < negligible_density)
                continue;
            const BlLinear score = score_in_cell(integrand, column, row);
            if (cell->label != 0)
                errors += errors_in_whole_cell(integrand, cell, centre, score);
            for (int i = 0; i < cell->patch_count; i++)
                errors += errors_in_patch(integrand, *bl_mass_patch(table, cell, i), score);
        }
    }
    return errors / bl_mass_total(table);
}

typedef struct {
    const Integrand *integrand;
    const BlExpansion *expansion;
    double weight_norm, mu, noise;
} Stochastic;

static double chance_of_error(gconstpointer data, BlPoint point)
{
    const Stochastic *self = data;
    const double margin =
        bl_expansion_normalise(self->expansion, self->weight_norm, point.at,
                               point.label * bl_expansion_at(self->expansion, point.at));
    return self->noise +
           (1 - 2 * self->noise) * chance_at(self->integrand, (self->mu + 1) * margin);
}

double bl_stochastic_risk(BlDistribution distribution, const BlExpansion *expansion,
                          double weight_norm, double mu)
{
    g_autofree Integrand *integrand = g_new(Integrand, 1);
    tabulate_chance(integrand, mu);
    const Stochastic stochastic = {integrand, expansion, weight_norm, mu, distribution.noise};
    double risk = 0;
    if (distribution.population) {
        g_autoptr(BlSample) nodes = bl_population_nodes(distribution);
        for (int i = 0; i < nodes->count; i++)
            risk += chance_of_error(&stochastic, nodes->points[i]) / nodes->count;
    } else if (expansion->kernel.kind == BL_KERNEL_RBF &&
               expansion->kernel.sigma < NARROWEST_FITTED_SIGMA) {
        g_autoptr(BlMassTable) table = bl_mass_table_for(distribution);
        bl_sample_risk(table, distribution.noise, (BlErrorChance){chance_of_error, &stochastic},
                       MOST_PLACES, NULL, &risk);
    } else {
        tabulate_scores(integrand, expansion, weight_norm, mu);
        risk = distribution.noise +
               (1 - 2 * distribution.noise) * CLAMP(error_on_source(distribution, integrand), 0, 1);
    }
    return risk;
}

double bl_stochastic_vote_risk(BlDistribution distribution, const BlClassifier *vote, double length,
                               double mu)
{
    g_autofree Integrand *integrand = g_new(Integrand, 1);
    tabulate_chance(integrand, mu);
    double wrong = 0;
    g_autoptr(BlSample) nodes = distribution.population ? bl_population_nodes(distribution) : NULL;
    for (int i = 0; nodes && i < nodes->count; i++)
        wrong +=
            chance_at(integrand, (mu + 1) * nodes->points[i].label *
                                     bl_classifier_decide(vote, nodes->points[i].at) / length) /
            nodes->count;
    /* The stumps cut along the edges of the table's cells. */
    integrand->at_centres = TRUE;
    for (int row = 0; row < BL_MASS_CELLS && !nodes; row++)
        for (int column = 0; column < BL_MASS_CELLS; column++)
            integrand->scores[row + BORDER][column + BORDER] =
                (mu + 1) * bl_classifier_decide(vote, bl_mass_cell_centre(column, row)) / length;
    return distribution.noise +
           (1 - 2 * distribution.noise) *
               CLAMP(nodes ? wrong : error_on_source(distribution, integrand), 0, 1);
}

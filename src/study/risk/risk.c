#include "study/risk/risk.h"

#include "core/meter.h"
#include "study/risk/discs.h"
#include "study/risk/outline-fit.h"
#include "study/risk/sampled-risk.h"

#include <glib/gi18n.h>

#define ROUNDING 1e-11
#define OUTLINE_SHARE 0.5 /* of the error allowed, for traced outlines that miss the boundary */

#define TRACE_CELL (2.0 / 400)
#define FINEST_FIRST_CELL (2.0 / 1200)
#define FINEST_TRACE_CELL (2.0 / 3200)
#define MAX_SUBDIVISIONS 6
#define MOST_PLACES (1 << 19) /* that are sampled before finer grids are tried */
#define WIDEST_WORLD 16       /* that one grid traces */
#define MOST_CUTS 2e7         /* pairs of a disc and an edge, beyond which close discs are merged */
#define COARSEST_MERGING 4    /* steps across a radius, as is the next */
#define FINEST_MERGING 64

/* What a classifier's regions are weighed by: a source's table, or else a world's discs. */
typedef struct {
    double noise;
    BlBox box; /* that holds all the mass */
    const BlMassTable *table;
    const BlSample *centres;
    double radius;
    const BlDiscs *blurred; /* a little larger, so that probes cannot pass over them */
    BlMass total;
} Measure;

double bl_true_risk_error(BlDistribution distribution, double risk)
{
    return distribution.population && distribution.spread == 0
               ? 0
               : bl_risk_error(risk, distribution.noise);
}

static double density_near(gconstpointer data, BlVec at)
{
    const Measure *measure = data;
    return measure->table ? bl_mass_density_near(measure->table, at)
                          : bl_discs_density(measure->blurred, at);
}

/* Merging is coarse only under very long outlines. Their risk is high, and so is the error allowed.
 */
static BlMass mass_within(const Measure *measure, const BlPaths *outlines,
                          const BlClassifier *classifier, int label, GCancellable *cancellable)
{
    if (measure->table)
        return bl_mass_within(measure->table, outlines);
    const double discs_an_edge = MOST_CUTS / (outlines->vertices->len + 1);
    const int steps =
        (int)CLAMP(sqrt(discs_an_edge / (2 * G_PI)), COARSEST_MERGING, FINEST_MERGING);
    g_autoptr(BlDiscs) discs = bl_discs_new(measure->centres, measure->radius,
                                            measure->centres->count > discs_an_edge ? steps : 0);
    return bl_discs_mass_within(discs, outlines, classifier, label, cancellable);
}

static double risk_of_regions(const Measure *measure, const BlRegions *regions,
                              const BlClassifier *classifier, GCancellable *cancellable)
{
    const BlMass total = measure->total;
    const BlMass called_positive =
        mass_within(measure, regions->positive, classifier, +1, cancellable);
    const BlMass called_negative =
        regions->negative ? mass_within(measure, regions->negative, classifier, -1, cancellable)
                          : (BlMass){total.negative - called_positive.negative,
                                     total.positive - called_positive.positive};
    const double right = called_positive.positive + called_negative.negative;
    const double wrong = called_positive.negative + called_negative.positive;
    const double risk = 1 - ((1 - measure->noise) * right + measure->noise * wrong) /
                                (total.negative + total.positive);
    return risk < ROUNDING ? 0 : MIN(risk, 1);
}

/* FALSE when the outlines are already close enough to the boundary. */
static gboolean refine(BlOutlineFit fit, int side, BlPaths **outlines)
{
    if (!*outlines)
        return FALSE;
    fit.side = side;
    const BlMisfit misfit = bl_outline_misfit(&fit, *outlines);
    if (misfit.weight * misfit.offset <= fit.tolerance)
        return FALSE;
    g_autoptr(BlPaths) coarse = *outlines;
    *outlines = bl_outline_subdivide(&fit, coarse, misfit);
    return TRUE;
}

/* FALSE when the grid is too coarse for the classifier. */
static gboolean risk_on_grid(const Measure *measure, const BlClassifier *classifier, double cell,
                             gboolean is_finest, GCancellable *cancellable, double *risk)
{
    const double noise = measure->noise;
    const BlGrid grid = bl_grid_covering(measure->box, cell);
    g_auto(BlRegions) regions = bl_classifier_regions(classifier, &grid, NULL, cancellable);
    *risk = risk_of_regions(measure, &regions, classifier, cancellable);
    if (classifier->type->construct_regions)
        return TRUE;

    /* The change in risk per unit of misplaced mass. Noise lowers it for a wrong answer, but not
     * for a missing one. */
    const double risk_per_mass = regions.negative ? 2 * MAX(noise, 1 - noise) : fabs(1 - 2 * noise);
    for (int round = 0; round < MAX_SUBDIVISIONS && !g_cancellable_is_cancelled(cancellable);
         round++) {
        const double allowed = OUTLINE_SHARE * bl_risk_error(*risk, noise);
        const BlOutlineFit fit = {
            density_near, measure, classifier, +1, cell, allowed / risk_per_mass, cancellable};
        if (round == 0 && !is_finest &&
            (bl_outline_misses_islands(&fit, regions.positive) ||
             (regions.negative && bl_outline_misses_islands(&fit, regions.negative))))
            return FALSE;
        const gboolean positive_moved = refine(fit, +1, &regions.positive);
        const gboolean negative_moved = refine(fit, -1, &regions.negative);
        if (!positive_moved && !negative_moved)
            break;
        const double before = *risk;
        *risk = risk_of_regions(measure, &regions, classifier, cancellable);
        /* Along a ragged boundary, the errors on the two sides mostly cancel. */
        if (fabs(*risk - before) < allowed / 2)
            break;
    }
    return TRUE;
}

typedef struct {
    const BlClassifier *classifier;
    double noise;
} NoisyTest;

static double chance_of_error(gconstpointer data, BlPoint point)
{
    const NoisyTest *test = data;
    const double margin = point.label * bl_classifier_decide(test->classifier, point.at);
    return margin > 0 ? test->noise : margin < 0 ? 1 - test->noise : 1;
}

/* A ragged classifier has a high risk, so the error allowed is large, and sampling is quick. */
static gboolean risk_by_sampling(const Measure *measure, const BlClassifier *classifier,
                                 GCancellable *cancellable, double *risk)
{
    const BlErrorChance chance = {chance_of_error, &(NoisyTest){classifier, measure->noise}};
    return measure->table &&
           bl_sample_risk(measure->table, measure->noise, chance, MOST_PLACES, cancellable, risk);
}

static double risk_under(const Measure *measure, const BlClassifier *classifier,
                         GCancellable *cancellable)
{
    /* The cells are given for the unit box. */
    const double scale = MAX(bl_box_size(measure->box).x, bl_box_size(measure->box).y) / 2;
    const double fine_enough =
        classifier->feature_size > 0 ? classifier->feature_size / (3 * scale) : TRACE_CELL;
    const double first_cell = CLAMP(fine_enough, FINEST_FIRST_CELL, TRACE_CELL);
    double risk = 1;
    for (int halvings = 0;; halvings++) {
        const double cell = ldexp(first_cell, -halvings);
        /* The first grid is nearly always the last, so each further one fills half of what is left.
         */
        g_auto(BlMeterPart) part G_GNUC_UNUSED =
            bl_meter_part(cancellable, 1 - ldexp(1, -halvings), 1 - ldexp(0.5, -halvings));
        if ((halvings == 1 && risk_by_sampling(measure, classifier, cancellable, &risk)) ||
            risk_on_grid(measure, classifier, scale * cell, cell / 2 < FINEST_TRACE_CELL,
                         cancellable, &risk))
            return risk;
    }
}

static double risk_on_points(const BlSample *points, double noise, const BlClassifier *classifier,
                             GCancellable *cancellable)
{
    g_autofree double *decisions = bl_classifier_decide_all(classifier, points, cancellable);
    double right = 0;
    double wrong = 0;
    for (int i = 0; decisions && i < points->count; i++) {
        right += points->points[i].label * decisions[i] > 0;
        wrong += points->points[i].label * decisions[i] < 0;
    }
    return (points->count - right + noise * (right - wrong)) / points->count;
}

/* The points on one side of a cut through the middle of their longer extent. */
static BlSample *half_of(const BlSample *points, BlBox extent, gboolean upper)
{
    const gboolean is_wide = bl_box_size(extent).x > bl_box_size(extent).y;
    const double middle = is_wide ? bl_box_centre(extent).x : bl_box_centre(extent).y;
    const double top = is_wide ? extent.max.x : extent.max.y;
    BlSample *half = bl_sample_new(points->count);
    half->count = 0;
    for (int i = 0; i < points->count; i++) {
        const double along = is_wide ? points->points[i].at.x : points->points[i].at.y;
        if ((along > middle || along == top) == upper)
            half->points[half->count++] = points->points[i];
    }
    return half;
}

static double risk_on_discs(const BlSample *centres, BlDistribution world,
                            const BlClassifier *classifier, GCancellable *cancellable)
{
    const BlBox extent = bl_sample_extent(centres);
    if (MAX(bl_box_size(extent).x, bl_box_size(extent).y) > WIDEST_WORLD) {
        double risk = 0;
        for (int upper = 0; upper <= 1 && !g_cancellable_is_cancelled(cancellable); upper++) {
            g_auto(BlMeterPart) part G_GNUC_UNUSED = bl_meter_step(cancellable, upper, 2);
            g_autoptr(BlSample) half = half_of(centres, extent, upper);
            risk +=
                half->count * risk_on_discs(half, world, classifier, cancellable) / centres->count;
        }
        return risk;
    }
    /* So far out, a disc this small is lost in rounding. */
    if (!(world.spread >= BL_LEAST_RADIUS * MAX(1, bl_vec_length(extent.min) / 1e3)))
        return risk_on_points(centres, world.noise, classifier, cancellable);
    g_autoptr(BlDiscs) blurred =
        bl_discs_new(centres, world.spread + BL_MASS_CELL, COARSEST_MERGING);
    const double positive = (double)bl_sample_count_label(centres, +1) / centres->count;
    return risk_under(&(Measure){world.noise,
                                 bl_box_grown(extent, world.spread),
                                 NULL,
                                 centres,
                                 world.spread,
                                 blurred,
                                 {1 - positive, positive}},
                      classifier, cancellable);
}

double bl_true_risk(BlDistribution distribution, const BlClassifier *classifier,
                    GCancellable *cancellable)
{
    bl_meter_begin(cancellable, N_("Measuring the true risk"));
    if (distribution.population) {
        g_autoptr(BlSample) centres = bl_frame_apply(distribution.frame, distribution.population);
        return distribution.spread > 0
                   ? risk_on_discs(centres, distribution, classifier, cancellable)
                   : risk_on_points(centres, distribution.noise, classifier, cancellable);
    }
    g_autoptr(BlMassTable) table = bl_mass_table_for(distribution);
    return risk_under(&(Measure){distribution.noise, BL_UNIT_BOX, table, .total = table->total},
                      classifier, cancellable);
}

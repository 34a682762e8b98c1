/* Figure 1 of Graepel, Herbrich and Shawe-Taylor (2005). */
#include "learners/learner.h"

#include <glib/gi18n.h>

/* A sum above this is exact to the last digit, whatever terms underflowed. */
#define TRUSTED_SUM 1e-120
#define EQUAL_DENSITIES 1e-14 /* they differ only by the order in which they were summed */
#define NEGLIGIBLE_EXPONENT (-45.0)

/* Decides by the log ratio of the classes' densities. It has the same sign as f, and stays accurate
 * far from the points, where both densities underflow. */
typedef struct {
    BlClassifier base;
    BlExpansion *negative, *positive;
} Ratio;

typedef struct {
    const Ratio *ratio;
    BlGrid grid;
    BlRbfGrid *negative, *positive;
} RatioGrid;

static double log_density(const BlExpansion *density, BlVec at, double plain_sum)
{
    if (plain_sum > TRUSTED_SUM)
        return log(plain_sum);
    const BlPlaces *places = &density->support;
    const double rate = -0.5 / (density->kernel.sigma * density->kernel.sigma);
    double nearest = INFINITY;
    for (int i = 0; i < places->count; i++)
        nearest = MIN(nearest, bl_vec_distance_squared(at, bl_places_at(places, i)));
    double sum = 0;
    for (int i = 0; i < places->count; i++) {
        const double exponent =
            rate * (bl_vec_distance_squared(at, bl_places_at(places, i)) - nearest);
        /* Fused multiplication can leave the nearest point's exponent slightly off 0. */
        if (exponent > NEGLIGIBLE_EXPONENT)
            sum += exp(MIN(exponent, 0));
    }
    return rate * nearest + log(MAX(sum, 1) * density->coefficients[0]);
}

static double log_ratio(const Ratio *ratio, BlVec at, double negative_sum, double positive_sum)
{
    return log_density(ratio->positive, at, positive_sum) -
           log_density(ratio->negative, at, negative_sum);
}

static double decide(const BlClassifier *classifier, BlVec at)
{
    const Ratio *ratio = (const Ratio *)classifier;
    return log_ratio(ratio, at, bl_expansion_at(ratio->negative, at),
                     bl_expansion_at(ratio->positive, at));
}

static double decide_at_node(gpointer cache, int column, int row)
{
    RatioGrid *grid = cache;
    return log_ratio(grid->ratio, bl_grid_node(&grid->grid, column, row),
                     bl_rbf_grid_at(grid->negative, column, row),
                     bl_rbf_grid_at(grid->positive, column, row));
}

static void free_grid(gpointer cache)
{
    RatioGrid *grid = cache;
    bl_rbf_grid_free(grid->negative);
    bl_rbf_grid_free(grid->positive);
    g_free(grid);
}

static void describe_surface(const BlClassifier *classifier, const BlGrid *grid, BlSurface *surface)
{
    const Ratio *ratio = (const Ratio *)classifier;
    RatioGrid *cache = g_new(RatioGrid, 1);
    *cache = (RatioGrid){ratio, *grid, bl_rbf_grid_new(ratio->negative, grid),
                         bl_rbf_grid_new(ratio->positive, grid)};
    surface->at_node = decide_at_node;
    surface->cache = cache;
    surface->free_cache = free_grid;
    surface->smooth = TRUE;
    /* As σ shrinks, the ratio tends to planes that meet in kinks, with no bumps of width σ. */
    surface->feature_size = MAX(ratio->positive->kernel.sigma, 8 * grid->cell);
}

static void clear(gpointer classifier)
{
    Ratio *ratio = classifier;
    bl_expansion_unref(ratio->negative);
    bl_expansion_unref(ratio->positive);
}

static BlExpansion *class_density(BlKernel kernel, const BlSample *sample, const double *alpha,
                                  int label)
{
    g_autofree double *weights = g_new(double, sample->count);
    for (int i = 0; i < sample->count; i++)
        weights[i] = MAX(label * alpha[i], 0);
    return bl_expansion_new(kernel, sample, weights, 0);
}

static BlFit *train(const BlTraining *training)
{
    static const BlClassifierType type = {
        .decide = decide, .describe_surface = describe_surface, .clear = clear};
    const BlSample *sample = training->sample;
    const BlKernel kernel = {.kind = BL_KERNEL_RBF,
                             .sigma =
                                 bl_settings_get(&training->config->settings, &bl_setting_sigma)};
    const int positives = bl_sample_count_label(sample, +1);
    const int negatives = sample->count - positives;
    double *alpha = g_new0(double, sample->count + 1);
    for (int i = 0; i < sample->count; i++)
        alpha[i] = sample->points[i].label > 0 ? 1.0 / positives : -1.0 / negatives;

    BlFit *fit = bl_fit_new();
    if (positives > 0 && negatives > 0) {
        Ratio *ratio = bl_classifier_alloc(&type, sizeof *ratio);
        ratio->negative = class_density(kernel, sample, alpha, -1);
        ratio->positive = class_density(kernel, sample, alpha, +1);
        ratio->base.dead_zone = EQUAL_DENSITIES;
        fit->classifier = &ratio->base;
    } else {
        fit->classifier = bl_classifier_constant(positives - negatives);
    }
    bl_fit_take_expansion(fit, bl_expansion_new(kernel, sample, alpha, 0), alpha);
    return fit;
}

const BlLearner bl_learner_parzen = {
    .id = "parzen",
    .leading_bound = "margin-averaged",
    .name = N_("Parzen window"),
    .summary = N_("Compares the two classes’ densities: nearly a line for large σ, the nearest "
                  "neighbour for small."),
    .settings = {&bl_setting_sigma},
    .is_specialist = TRUE,
    .max_points = 10000,
    .train = train,
};

/* One line, drawn from the prior times e^(−λq). The bound `evidence` is on that one draw. */
#include "core/kernels/vector.h"

#include "core/meter.h"
#include "core/random.h"
#include "core/space/version-space.h"
#include "learners/gibbs/line-prior.h"
#include "learners/learner.h"

#include <glib/gi18n.h>

#define RUNGS 8 /* λ = 1/16, 1/8, …, 8 */

static const BlChoice lambdas[RUNGS + 1] = {
    {"best", N_("Best of 8")},
    {"0.0625", "1/16"},
    {"0.125", "1/8"},
    {"0.25", "1/4"},
    {"0.5", "1/2"},
    {"1", "1"},
    {"2", "2"},
    {"4", "4"},
    {"8", "8"},
};

static const BlSetting setting_lambda = {
    .key = "lambda",
    .name = "λ",
    .label = N_("Strictness λ"),
    .help = N_("How strongly the draw avoids errors: best, or 0.0625, 0.125, … up to 8"),
    .kind = BL_VALUE_CHOICE,
    .max = RUNGS,
    .choices = lambdas,
};

typedef struct {
    BlClassifier base;
    BlVec3 line;
} Line;

static double decide(const BlClassifier *classifier, BlVec at)
{
    return bl_line_at(((const Line *)classifier)->line, at);
}

static void describe_surface(G_GNUC_UNUSED const BlClassifier *classifier,
                             G_GNUC_UNUSED const BlGrid *grid, BlSurface *surface)
{
    surface->smooth = TRUE;
}

static BlClassifier *classifier_new(BlVec3 line)
{
    static const BlClassifierType type = {.decide = decide, .describe_surface = describe_surface};
    Line *classifier = bl_classifier_alloc(&type, sizeof *classifier);
    classifier->base.feature_size = INFINITY;
    classifier->line = line;
    return &classifier->base;
}

typedef struct {
    int count, least; /* m, and the fewest errors that have any mass */
    double *masses;
} Prior;

/* Relative to the fewest errors, so that nothing underflows that matters. */
static double *weights_for(const Prior *prior, double lambda)
{
    double *weights = g_new0(double, prior->count + 1);
    for (int errors = prior->least; errors <= prior->count; errors++)
        weights[errors] = bl_exp_negative(-lambda * (errors - prior->least));
    return weights;
}

/* ln(1/Z), less λ times the fewest errors. */
static double rarity(const Prior *prior, double lambda)
{
    g_autofree double *weights = weights_for(prior, lambda);
    return -log(bl_dot(weights, prior->masses, prior->count + 1));
}

static double lambda_at(int rung)
{
    return ldexp(1, rung - 5);
}

static double best_lambda(const Prior *prior, double delta)
{
    double best = 0;
    double lowest = INFINITY;
    for (int rung = 1; rung <= RUNGS; rung++) {
        const double lambda = lambda_at(rung);
        const double cost = lambda * prior->least + rarity(prior, lambda) + log(RUNGS) - log(delta);
        const double bound = expm1(-cost / prior->count) / expm1(-lambda);
        best = bound < lowest ? lambda : best;
        lowest = MIN(lowest, bound);
    }
    return best;
}

static BlVec uniform_pair(const BlSettings *settings)
{
    g_autoptr(GRand) random =
        bl_random_new(bl_settings_int(settings, &bl_setting_seed), BL_STREAM_GIBBS, 0);
    const double first = g_rand_double(random);
    return (BlVec){first, g_rand_double(random)};
}

static double *prior_masses(const BlTraining *training)
{
    g_auto(BlMeterPart) part G_GNUC_UNUSED = bl_meter_step(training->cancellable, 0, 2);
    return bl_line_prior_masses(training->sample, training->cancellable);
}

static BlFit *train(const BlTraining *training)
{
    const BlSample *sample = training->sample;
    const BlSettings *settings = &training->config->settings;
    BlFit *fit = bl_fit_new();
    if (sample->count == 0) {
        fit->classifier = bl_classifier_constant(0);
        return fit;
    }
    g_autofree double *masses = prior_masses(training);
    if (g_cancellable_is_cancelled(training->cancellable))
        return fit;
    Prior prior = {sample->count, 0, masses};
    while (masses[prior.least] == 0)
        prior.least++;
    const int rung = bl_settings_int(settings, &setting_lambda);
    const double lambda = rung > 0
                              ? lambda_at(rung)
                              : best_lambda(&prior, bl_settings_get(settings, &bl_setting_delta));
    g_autofree double *weights = weights_for(&prior, lambda);
    g_auto(BlMeterPart) part G_GNUC_UNUSED = bl_meter_step(training->cancellable, 1, 2);
    fit->line = bl_line_prior_draw(sample, weights, uniform_pair(settings), training->cancellable);
    fit->classifier = classifier_new(fit->line);
    fit->own.gibbs.lambda = lambda;
    fit->own.gibbs.lambdas_tried = rung > 0 ? 1 : RUNGS;
    fit->own.gibbs.least_error_rate = (double)prior.least / sample->count;
    fit->own.gibbs.rarity = rarity(&prior, lambda);
    return fit;
}

static char *describe_counts(const BlFit *fit)
{
    return g_strdup_printf(_("drawn with λ = %g"), fit->own.gibbs.lambda);
}

static GVariant *report(const BlFit *fit, G_GNUC_UNUSED const int *data_index)
{
    return g_variant_new_parsed("[%d, %d, %d]", fit->line.x, fit->line.y, fit->line.z);
}

const BlLearner bl_learner_gibbs = {
    .id = "gibbs",
    .leading_bound = "evidence",
    .name = N_("Gibbs"),
    .summary = N_("Draws one line at random. The fewer errors a line makes, the likelier it is."),
    .settings = {&setting_lambda, &bl_setting_delta, &bl_setting_seed},
    .is_specialist = TRUE,
    .max_points = 20000,
    .train = train,
    .uses_lines = TRUE,
    .has_score = TRUE,
    .is_a_draw = TRUE,
    .display = {.describe_counts = describe_counts},
    .report = {.key = "line", .write = report},
};

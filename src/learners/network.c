/* A neural network with one hidden layer. Its start and its training involve no chance. */
#include "core/kernels/vector.h"

#include "core/meter.h"
#include "learners/learner.h"

#include <glib/gi18n.h>

#define UNITS 16
#define FIRST_SLOPE 3.0
#define PULL 0.05 /* towards the first weights */
#define STEPS 300
#define RATE 0.05
#define MEAN_DECAY 0.9
#define SQUARE_DECAY 0.999
#define EPSILON 1e-3

/* Where each part of f(x) = c + Σ vⱼ tanh(⟨aⱼ, x⟩ + bⱼ) begins among the weights. */
enum {
    A_X = 0,
    A_Y = UNITS,
    B = 2 * UNITS,
    V = 3 * UNITS,
    C = 4 * UNITS,
    N_WEIGHTS
};

typedef struct {
    BlClassifier base;
    double weights[N_WEIGHTS];
} Network;

static inline double forward(const double *restrict weights, BlVec at, double *restrict hidden)
{
    for (int j = 0; j < UNITS; j++) {
        const double input = weights[A_X + j] * at.x + weights[A_Y + j] * at.y + weights[B + j];
        const double small = bl_exp_negative(-2 * fabs(input));
        hidden[j] = copysign((1 - small) / (1 + small), input);
    }
    double output = weights[C];
    for (int j = 0; j < UNITS; j++)
        output += weights[V + j] * hidden[j];
    return output;
}

static BL_VECTORISED(double, output_at, (const double *weights, BlVec at), (weights, at))
{
    double hidden[UNITS];
    return forward(weights, at, hidden);
}

/* The gradient of the logistic loss, summed over the sample. */
static BL_VECTORISED(void, add_loss_gradient,
                     (const double *restrict weights, const BlSample *sample,
                      double *restrict gradient),
                     (weights, sample, gradient))
{
    for (int i = 0; i < sample->count; i++) {
        const BlPoint point = sample->points[i];
        double hidden[UNITS];
        const double margin = point.label * forward(weights, point.at, hidden);
        const double small = bl_exp_negative(-fabs(margin));
        const double slope = -point.label * (margin > 0 ? small : 1) / (1 + small);
        for (int j = 0; j < UNITS; j++) {
            const double back = slope * weights[V + j] * (1 - hidden[j] * hidden[j]);
            gradient[A_X + j] += back * point.at.x;
            gradient[A_Y + j] += back * point.at.y;
            gradient[B + j] += back;
            gradient[V + j] += slope * hidden[j];
        }
        gradient[C] += slope;
    }
}

/* Turning by the golden angle spreads the hidden lines evenly over the square. */
static void set_first_weights(double weights[N_WEIGHTS])
{
    const double golden_angle = G_PI * (3 - sqrt(5));
    for (int j = 0; j < UNITS; j++) {
        weights[A_X + j] = FIRST_SLOPE * cos(j * golden_angle);
        weights[A_Y + j] = FIRST_SLOPE * sin(j * golden_angle);
        weights[B + j] = FIRST_SLOPE * ((2.0 * j + 1) / UNITS - 1);
    }
}

/* Adam, of Kingma and Ba (2015), on the whole sample at every step. */
static void descend(const BlTraining *training, double weights[N_WEIGHTS])
{
    double first[N_WEIGHTS];
    double mean[N_WEIGHTS] = {0};
    double square[N_WEIGHTS] = {0};
    memcpy(first, weights, sizeof first);
    for (int step = 1; step <= STEPS && bl_meter_continue(training->cancellable, step, STEPS);
         step++) {
        double gradient[N_WEIGHTS];
        for (int k = 0; k < N_WEIGHTS; k++)
            gradient[k] = 2 * PULL * (weights[k] - first[k]);
        add_loss_gradient(weights, training->sample, gradient);
        const double mean_share = 1 - pow(MEAN_DECAY, step);
        const double square_share = 1 - pow(SQUARE_DECAY, step);
        for (int k = 0; k < N_WEIGHTS; k++) {
            mean[k] = MEAN_DECAY * mean[k] + (1 - MEAN_DECAY) * gradient[k];
            square[k] = SQUARE_DECAY * square[k] + (1 - SQUARE_DECAY) * gradient[k] * gradient[k];
            weights[k] -= RATE * mean[k] / mean_share / (sqrt(square[k] / square_share) + EPSILON);
        }
    }
}

static double decide(const BlClassifier *classifier, BlVec at)
{
    return output_at(((const Network *)classifier)->weights, at);
}

static void describe_surface(G_GNUC_UNUSED const BlClassifier *classifier,
                             G_GNUC_UNUSED const BlGrid *grid, BlSurface *surface)
{
    surface->smooth = TRUE;
}

static BlFit *train(const BlTraining *training)
{
    static const BlClassifierType type = {.decide = decide, .describe_surface = describe_surface};
    Network *network = bl_classifier_alloc(&type, sizeof *network);
    set_first_weights(network->weights);
    descend(training, network->weights);
    double steepest = FIRST_SLOPE;
    for (int j = 0; j < UNITS; j++)
        steepest = MAX(steepest, hypot(network->weights[A_X + j], network->weights[A_Y + j]));
    network->base.feature_size = 1 / steepest;
    BlFit *fit = bl_fit_new();
    fit->classifier = &network->base;
    return fit;
}

static BlCurves *curves(const BlFit *fit)
{
    const double *weights = ((const Network *)fit->classifier)->weights;
    BlCurves *hidden = bl_curves_new(g_strdup_printf(_("the %d lines that it blends"), UNITS));
    for (int j = 0; j < UNITS; j++) {
        const BlVec slope = {weights[A_X + j], weights[A_Y + j]};
        const double length = bl_vec_length(slope);
        const BlLine line = {bl_vec_scale(slope, 1 / length), -weights[B + j] / length};
        g_array_append_val(hidden->lines, line);
    }
    return hidden;
}

const BlLearner bl_learner_network = {
    .id = "network",
    .leading_bound = "disagreement",
    .name = N_("Neural network"),
    .summary = N_(
        "Blends 16 soft-edged lines into one boundary. Every point has a say, so it keeps none."),
    .max_points = 20000,
    .train = train,
    .has_score = TRUE,
    .anchor = &bl_learner_svm,
    .display = {.curves = curves},
};

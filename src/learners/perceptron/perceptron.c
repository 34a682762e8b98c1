#include "learners/perceptron/perceptron-rule.h"

#include "core/meter.h"

#include <glib/gi18n.h>

/* The fit's state is the classifier with the largest margin, once the perceptron has converged. */
static BlFit *train(const BlTraining *training)
{
    BlFit *fit = bl_perceptron_rule(training, 0);
    double limit = INFINITY;
    if (fit->outcome == BL_CONVERGED) {
        bl_meter_begin(training->cancellable, N_("Finding the widest margin"));
        fit->state = bl_perceptron_widest(training->sample, fit->expansion->kernel, &limit,
                                          training->cancellable);
    }
    fit->free_state = (GDestroyNotify)bl_expansion_unref;
    fit->own.perceptron.ran = TRUE;
    fit->own.perceptron.mistake_limit = limit;
    fit->own.perceptron.longest_point =
        bl_perceptron_longest_point(training->sample, fit->expansion->kernel);
    return fit;
}

static BlFit *replay(const BlTraining *training, const BlFit *whole, int steps)
{
    BlFit *fit = bl_perceptron_replay(training, whole, steps);
    fit->state = whole->state ? bl_classifier_ref(whole->state) : NULL;
    fit->free_state = whole->free_state;
    fit->own = whole->own;
    return fit;
}

const BlExpansion *bl_perceptron_known_widest(const BlFit *fit)
{
    return fit->learner == &bl_learner_perceptron ? fit->state : NULL;
}

static char *describe_counts(const BlFit *fit)
{
    const double limit = fit->own.perceptron.mistake_limit;
    return fit->own.perceptron.ran && isfinite(limit)
               ? g_strdup_printf(_("limit from the margin: %.0f mistakes"), floor(limit))
               : NULL;
}

const BlLearner bl_learner_perceptron = {
    .id = "perceptron",
    .name = N_("Perceptron"),
    .summary =
        N_("Sweeps the points in order, and adds each one that it gets wrong to the classifier."),
    .settings = {BL_KERNEL_SETTINGS, &bl_setting_epochs},
    .max_points = 10000,
    .train = train,
    .stepping = {.replay = replay},
    .display = {.label_point = bl_perceptron_count_updates,
                .label_meaning = N_("numbers: mistakes on that point"),
                .describe_counts = describe_counts},
};

#include "learners/perceptron-rule.h"

#include <glib/gi18n.h>

static BlFit *train(const BlTraining *training)
{
    BlFit *fit = bl_perceptron_rule(training, 0);
    if (fit->outcome == BL_CONVERGED || training->step != BL_NO_STEP || training->wants_widest)
        bl_perceptron_find_widest(training, fit);
    return fit;
}

const BlLearner bl_learner_perceptron = {
    .id = "perceptron",
    .name = N_("Perceptron"),
    .summary =
        N_("Sweeps the points in order, and adds each one that it gets wrong to the classifier."),
    .settings = BL_KERNEL_SETTINGS | BL_SETTING_BIT(BL_SETTING_EPOCHS),
    .max_points = 10000,
    .mistake_driven = TRUE,
    .counts_updates = TRUE,
    .bounds_mistakes = TRUE,
    .train = train,
};

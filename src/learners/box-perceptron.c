/* Example 3 of Graepel, Herbrich and Shawe-Taylor (2005). */
#include "learners/perceptron-rule.h"

#include <glib/gi18n.h>

static BlFit *train(const BlTraining *training)
{
    BlFit *fit = bl_perceptron_rule(training, bl_settings_int(training->settings, BL_SETTING_BOX));
    if (training->wants_widest)
        bl_perceptron_find_widest(training, fit);
    return fit;
}

const BlLearner bl_learner_box_perceptron = {
    .id = "box-perceptron",
    .name = N_("Box perceptron"),
    .summary = N_("A perceptron that gives up on a point after a set number of updates."),
    .settings =
        BL_KERNEL_SETTINGS | BL_SETTING_BIT(BL_SETTING_BOX) | BL_SETTING_BIT(BL_SETTING_EPOCHS),
    .max_points = 10000,
    .mistake_driven = TRUE,
    .counts_updates = TRUE,
    .train = train,
};

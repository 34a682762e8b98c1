/* Example 3 of Graepel, Herbrich and Shawe-Taylor (2005). */
#include "learners/perceptron/perceptron-rule.h"

#include <glib/gi18n.h>

static BlFit *train(const BlTraining *training)
{
    return bl_perceptron_rule(training,
                              bl_settings_int(&training->config->settings, &bl_setting_box));
}

const BlLearner bl_learner_box_perceptron = {
    .id = "box-perceptron",
    .name = N_("Box perceptron"),
    .summary = N_("A perceptron that gives up on a point after a set number of updates."),
    .settings = {BL_KERNEL_SETTINGS, &bl_setting_epochs, &bl_setting_box},
    .is_specialist = TRUE,
    .max_points = 10000,
    .train = train,
    .stepping = {.replay = bl_perceptron_replay},
    .display = {.label_point = bl_perceptron_count_updates,
                .label_meaning = N_("numbers: mistakes on that point")},
};

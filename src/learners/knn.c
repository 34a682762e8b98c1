#include "learners/knn-compression.h"
#include "learners/learner.h"
#include "learners/neighbour-vote.h"

#include <glib/gi18n.h>

static BlFit *train(const BlTraining *training)
{
    const int k = bl_settings_int(training->settings, BL_SETTING_K);
    g_autofree gboolean *kept = bl_knn_compression(training->sample, k, training->cancellable);
    BlFit *fit = bl_fit_new();
    fit->classifier = bl_neighbour_vote_new(training->sample, k);
    fit->stable = k == 1;
    bl_fit_keep(fit, kept, training->sample->count);
    return fit;
}

const BlLearner bl_learner_knn = {
    .id = "knn",
    .name = N_("Nearest neighbours"),
    .summary = N_("The k nearest points vote. Only those near the other class matter."),
    .settings = BL_SETTING_BIT(BL_SETTING_K),
    .max_points = BL_MAX_POINTS,
    .nearest_neighbour = TRUE,
    .train = train,
};

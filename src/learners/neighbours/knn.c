#include "core/meter.h"
#include "core/plane/kdtree.h"
#include "learners/learner.h"
#include "learners/neighbours/knn-compression.h"
#include "learners/neighbours/neighbour-vote.h"

#include <glib/gi18n.h>

static const BlSetting neighbours = {
    .key = "k",
    .name = "k",
    .help = N_("Neighbours that vote, an odd number"),
    .kind = BL_VALUE_ODD,
    .initial = 1,
    .min = 1,
    .max = BL_MAX_NEIGHBOURS,
    .slider_min = 1,
    .slider_max = BL_MAX_NEIGHBOURS,
};

static BlSites *find_sites(const BlTraining *training)
{
    g_auto(BlMeterPart) part G_GNUC_UNUSED = bl_meter_part(training->cancellable, 0, 0.3);
    return bl_sites_new(training->sample, training->cancellable);
}

static BlFit *train(const BlTraining *training)
{
    const int k = bl_settings_int(&training->config->settings, &neighbours);
    g_autoptr(BlSites) sites = find_sites(training);
    if (!sites)
        return NULL;
    g_auto(BlMeterPart) part G_GNUC_UNUSED = bl_meter_part(training->cancellable, 0.3, 1);
    g_autofree gboolean *kept = bl_knn_compression(sites, k, training->cancellable);
    BlFit *fit = bl_fit_new();
    fit->classifier = bl_neighbour_vote_new(sites, k);
    fit->stable = k == 1;
    bl_fit_keep(fit, kept, training->sample->count);
    return fit;
}

const BlLearner bl_learner_knn = {
    .id = "knn",
    .name = N_("Nearest neighbours"),
    .summary = N_("The k nearest points vote. Only those near the other class matter."),
    .settings = {&neighbours},
    .max_points = BL_MAX_POINTS,
    .train = train,
};

#include "learners/learner.h"

#include "core/error.h"
#include "core/frame.h"

#include <glib/gi18n.h>

#define LEARNER_ADDRESS(name) &bl_learner_##name,
static const BlLearner *const learners[] = {BL_LEARNERS(LEARNER_ADDRESS) NULL};

const BlLearner *bl_learner_at(int index)
{
    return learners[index];
}

char *bl_learner_ids(void)
{
    GString *ids = g_string_new(NULL);
    for (int i = 0; learners[i]; i++)
        g_string_append_printf(ids, "%s%s", i ? ", " : "", learners[i]->id);
    return g_string_free(ids, FALSE);
}

const BlLearner *bl_learner_find(const char *id, GError **error)
{
    for (int i = 0; learners[i]; i++)
        if (g_str_equal(id, learners[i]->id))
            return learners[i];
    g_autofree char *known = bl_learner_ids();
    g_set_error(error, BL_ERROR, BL_ERROR_USAGE, _("There is no learner “%s”. The learners are %s"),
                id, known);
    return NULL;
}

BlSettingSet bl_learner_active_settings(const BlLearner *learner, const BlSettings *settings)
{
    BlSettingSet active = learner->settings;
    if (active & BL_SETTING_BIT(BL_SETTING_KERNEL)) {
        const BlKernelKind kind = bl_settings_kernel(settings).kind;
        if (kind != BL_KERNEL_RBF)
            active &= ~BL_SETTING_BIT(BL_SETTING_SIGMA);
        if (kind != BL_KERNEL_POLY)
            active &= ~BL_SETTING_BIT(BL_SETTING_DEGREE);
    }
    return active;
}

static gboolean check_limits(const BlLearner *learner, const BlSample *sample, GError **error)
{
    if (sample->count > learner->max_points) {
        g_set_error(error, BL_ERROR, BL_ERROR_DATA,
                    _("%s takes at most %d points, and this sample has %d"), _(learner->name),
                    learner->max_points, sample->count);
        return FALSE;
    }
    for (int i = 0; i < sample->count; i++) {
        const BlVec at = sample->points[i].at;
        if (!(fabs(at.x) <= BL_MAX_COORDINATE && fabs(at.y) <= BL_MAX_COORDINATE)) {
            g_set_error(error, BL_ERROR, BL_ERROR_DATA,
                        _("Learners take coordinates up to ±%g, and point %d lies further out. "
                          "Scale the data to fit"),
                        BL_MAX_COORDINATE, i + 1);
            return FALSE;
        }
    }
    return TRUE;
}

BlFit *bl_learner_train(const BlLearner *learner, const BlTraining *training, GError **error)
{
    if (!check_limits(learner, training->sample, error))
        return NULL;
    g_autoptr(BlFit) fit = learner->train(training);
    if (g_cancellable_set_error_if_cancelled(training->cancellable, error))
        return NULL;
    return g_steal_pointer(&fit);
}

gboolean bl_training_pauses(const BlTraining *training, const GArray *mistakes, BlFit *fit)
{
    if ((int)mistakes->len != training->step)
        return FALSE;
    fit->outcome = BL_CUT_OFF;
    fit->note = N_("Learning is paused, so bounds that need convergence are waiting.");
    return TRUE;
}

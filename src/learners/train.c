#include "learners/train.h"

#include "core/call-count.h"
#include "core/error.h"

#include <glib/gi18n.h>

const char *bl_learner_limit_name(const BlLearner *learner)
{
    const BlLearner *inner = learner->inner;
    return _(inner && inner->max_points == learner->max_points ? inner->name : learner->name);
}

static gboolean check_limits(const BlLearner *learner, const BlSample *sample, GError **error)
{
    if (sample->count > learner->max_points)
        return bl_data_error(error, _("%s takes at most %d points, and this sample has %d"),
                             bl_learner_limit_name(learner), learner->max_points, sample->count);
    for (int i = 0; i < sample->count; i++) {
        const BlVec at = sample->points[i].at;
        if (!(fabs(at.x) <= BL_MAX_COORDINATE && fabs(at.y) <= BL_MAX_COORDINATE))
            return bl_data_error(
                error,
                _("Learners take coordinates up to ±%g, and point %d lies further out. "
                  "Scale the data to fit"),
                BL_MAX_COORDINATE, i + 1);
    }
    return TRUE;
}

BlFit *bl_train(const BlTraining *training, GError **error)
{
    const BlLearner *learner = training->config->learner;
    if (!check_limits(learner, training->sample, error))
        return NULL;
    bl_count_call(BL_CALL_TRAINING);
    g_autoptr(BlFit) fit = learner->train(training);
    if (g_cancellable_set_error_if_cancelled(training->cancellable, error))
        return NULL;
    fit->learner = learner;
    return g_steal_pointer(&fit);
}

BlFit *bl_train_inner(const BlTraining *training, const BlLearner *inner, const BlSample *sample)
{
    const BlConfig config = {.learner = inner, .settings = training->config->settings};
    return bl_train(
        &(BlTraining){.sample = sample, .config = &config, .cancellable = training->cancellable},
        NULL);
}

BlFit *bl_train_reframed(const BlTraining *training, const BlLearner *inner, const BlSample *sample,
                         BlFrame frame)
{
    g_autoptr(BlSample) framed = bl_frame_apply(frame, sample);
    const BlBox limit = bl_box_grown((BlBox){{0, 0}, {0, 0}}, BL_MAX_COORDINATE);
    for (int i = 0; i < framed->count; i++) /* an outlier may lie far from the first points */
        framed->points[i].at = bl_box_clamp(limit, framed->points[i].at);
    BlFit *fit = bl_train_inner(training, inner, framed);
    if (!fit)
        return NULL;
    g_autoptr(BlClassifier) own = fit->classifier;
    fit->classifier = bl_classifier_reframed(own, frame);
    return fit;
}

BlFit *bl_replay(const BlTraining *training, const BlFit *whole, int steps)
{
    g_return_val_if_fail(steps >= 0 && steps < whole->steps.count, NULL);
    BlFit *fit = whole->learner->stepping.replay(training, whole, steps);
    if (!fit)
        return NULL;
    fit->learner = whole->learner;
    fit->outcome = BL_CUT_OFF;
    fit->note = N_("Learning is paused, so bounds that need convergence do not apply yet.");
    return fit;
}

#include "study/analysis.h"

static BlTrained *train(const BlScene *scene, const BlData *data, const BlConfig *config,
                        const BlTrained *previous, BlPace pace, const BlWork *work)
{
    const BlConfig completed = bl_config_completed(config, data, &scene->bound_settings);
    return pace == BL_WITHOUT_TRAINING ? bl_trained_cancelled(data, &completed)
                                       : bl_trained_new(data, &completed, previous, work);
}

static BlAssessment *assess_pin(const BlScene *scene, const BlPin *pin,
                                const BlAssessment *previous, BlPace pace, const BlWork *work)
{
    /* A pin is still needed after the current gesture, so its results are not transient. */
    const BlWork lasting = {work->cache, work->cancellable, FALSE};
    g_autoptr(BlTrained) trained =
        train(scene, &pin->data, &pin->config, previous ? previous->trained : NULL, pace, &lasting);
    return trained ? bl_assess(trained, &pin->data, &scene->bound_settings, pace, &lasting) : NULL;
}

BlAnalysis *bl_analyse_at_pace(const BlScene *scene, BlDemo demo, const BlAnalysis *previous,
                               BlPace pace, const BlWork *work)
{
    g_autoptr(BlAnalysis) analysis = g_atomic_rc_box_new0(BlAnalysis);
    analysis->scene = bl_scene_ref(scene);
    analysis->whole =
        train(scene, &scene->data, &scene->config, previous ? previous->whole : NULL, pace, work);
    if (!analysis->whole)
        return NULL;

    const gboolean stepping = demo.step != BL_NO_STEP && scene->config.learner->stepping.replay;
    analysis->step = stepping ? MIN(demo.step, analysis->whole->fit->steps.count) : BL_NO_STEP;
    g_autoptr(BlTrained) trained = stepping
                                       ? bl_trained_at_step(analysis->whole, analysis->step, work)
                                       : bl_trained_ref(analysis->whole);
    if (!trained)
        return NULL;
    if (analysis->step > 0)
        analysis->before_step = bl_trained_at_step(analysis->whole, analysis->step - 1, work);
    analysis->assessment = bl_assess(trained, &scene->data, &scene->bound_settings, pace, work);
    analysis->trained = analysis->assessment->trained;
    analysis->facts = &analysis->assessment->facts;
    analysis->results = analysis->assessment->results;

    for (int i = 0; i < scene->pin_count; i++)
        analysis->pins[i] =
            assess_pin(scene, &scene->pins[i], previous ? previous->pins[i] : NULL, pace, work);
    if (demo.reconstruct && bl_can_reconstruct(trained))
        analysis->reconstruction = bl_reconstruct(trained, trained != analysis->whole, work);
    return bl_work_is_cancelled(work) ? NULL : g_steal_pointer(&analysis);
}

BlAnalysis *bl_analyse(const BlScene *scene, BlDemo demo, const BlAnalysis *previous,
                       const BlWork *work)
{
    return bl_analyse_at_pace(scene, demo, previous, BL_IN_FULL, work);
}

gboolean bl_analysis_is_pending(const BlAnalysis *analysis)
{
    for (int i = 0; i < analysis->scene->pin_count; i++)
        if (analysis->pins[i]->facts.anchor.state == BL_ANCHOR_PENDING)
            return TRUE;
    return analysis->facts->anchor.state == BL_ANCHOR_PENDING;
}

gboolean bl_analysis_is_cancelled(const BlAnalysis *analysis)
{
    for (int i = 0; i < analysis->scene->pin_count; i++)
        if (analysis->pins[i]->facts.anchor.state == BL_ANCHOR_CANCELLED)
            return TRUE;
    return analysis->facts->cancelled || analysis->facts->anchor.state == BL_ANCHOR_CANCELLED;
}

BlAnalysis *bl_analysis_ref(const BlAnalysis *analysis)
{
    return g_atomic_rc_box_acquire((BlAnalysis *)analysis);
}

static void clear(gpointer data)
{
    BlAnalysis *analysis = data;
    bl_scene_unref(analysis->scene);
    g_clear_pointer(&analysis->whole, bl_trained_unref);
    g_clear_pointer(&analysis->before_step, bl_trained_unref);
    g_clear_pointer(&analysis->assessment, bl_assessment_unref);
    g_clear_pointer(&analysis->reconstruction, bl_reconstruction_unref);
    for (int i = 0; i < BL_MAX_PINS; i++)
        g_clear_pointer(&analysis->pins[i], bl_assessment_unref);
}

void bl_analysis_unref(BlAnalysis *analysis)
{
    g_atomic_rc_box_release_full(analysis, clear);
}

#pragma once

#include "support.h"

#include "study/analysis.h"

/* Without a source, the scene has no points. */
static inline BlScene *scene_with(const char *source, const char *learner, const char *changes)
{
    BlScene *scene = bl_scene_new();
    scene->learner = bl_learner_find(learner, NULL);
    scene->settings = settings_with(changes);
    if (source)
        bl_scene_draw_points(scene, bl_source_find(source, NULL));
    return scene;
}

static inline BlAnalysis *analyse(const BlScene *scene)
{
    return bl_analyse(scene, (BlStage){BL_NO_STEP, TRUE}, NULL, NULL);
}

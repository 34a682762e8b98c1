#pragma once

#include "support.h"

#include "study/analysis.h"

/* Takes words such as "kernel=poly m=50". It does not draw the points again. */
static inline void change_settings(BlScene *scene, const char *changes)
{
    const BlSettings settings = parse_settings(changes, bl_setting_find);
    for (int i = 0; i < settings.count; i++)
        bl_scene_set(scene, settings.items[i].setting, settings.items[i].value);
}

/* Without a source, the scene has no points. */
static inline BlScene *scene_with(const char *source, const char *learner, const char *changes)
{
    BlScene *scene = bl_scene_new();
    bl_config_choose(&scene->config, bl_learner_find(learner, NULL));
    g_assert_nonnull(scene->config.learner);
    change_settings(scene, changes);
    if (source)
        bl_data_draw(&scene->data, bl_source_find(source, NULL));
    return scene;
}

/* As if the points had been read from a file. It takes ownership of them. */
static inline BlScene *scene_of_file(BlSample *points, const char *learner, const char *changes)
{
    BlScene *scene = scene_with(NULL, learner, changes);
    scene->data.scale = BL_SCALE_AUTO;
    bl_data_take_points(&scene->data, points);
    return scene;
}

/* NAN when it does not apply. */
static inline double bound_of(const BlAnalysis *analysis, const char *id)
{
    return bl_results_find(analysis->results, id)->value;
}

/* With the reconstruction, and without a cache. */
static inline BlAnalysis *analyse(const BlScene *scene)
{
    return bl_analyse(scene, (BlDemo){BL_NO_STEP, TRUE}, NULL, &(BlWork){0});
}

/* One setting, and the values to try it at. They depend on no point, so that the best of them can
 * be paid for. */
#pragma once

#include "study/scene.h"

#define BL_MAX_SWEPT 100

typedef struct {
    const BlSetting *setting;
    int count;
    double values[BL_MAX_SWEPT]; /* ascending */
} BlSweep;

gboolean bl_can_sweep(const BlSetting *setting, const BlScene *scene);
/* Over the useful range of `wanted`. If that is NULL or cannot be swept, it is over the learner's
 * main setting, or else the hold-out. */
BlSweep bl_sweep_new(const BlSetting *wanted, const BlScene *scene);
/* From a setting's key or flag, and optionally its values with commas between them. */
gboolean bl_sweep_parse(BlSweep *sweep, const BlScene *scene, const char *name, const char *values,
                        GError **error);

/* A copy of the scene at one of the values. */
BlScene *bl_sweep_scene(const BlSweep *sweep, const BlScene *scene, int index);
/* Whether the values are alternative ways to treat the same points, at the same confidence. */
gboolean bl_sweep_offers_choice(const BlSweep *sweep);
/* Whether the scene's J covers these values, and was not spent on another setting. */
gboolean bl_sweep_is_paid_for(const BlSweep *sweep, const BlScene *scene);
/* A copy of the scene at one of the values, which pays for having tried them all. */
BlScene *bl_sweep_choose(const BlSweep *sweep, const BlScene *scene, int index);
/* The J that covers what it was at first, and every sweep that has been chosen from since. */
double bl_scene_tries_owed(const BlScene *scene);
/* Whether the setting is at one of the values of a sweep that was chosen from. */
gboolean bl_scene_has_swept_value(const BlScene *scene, const BlSetting *setting);

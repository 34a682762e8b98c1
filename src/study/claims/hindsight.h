/* A bound holds for a learner and settings that were fixed before the points were seen. This keeps
 * track of those that were not. */
#pragma once

#include "study/scene.h"

/* Beside the keys of the settings, these name what can be chosen with hindsight. */
#define BL_TUNED_LEARNER "learner"
#define BL_TUNED_BOUND "bound"
#define BL_TUNED_WORLD "world"
#define BL_TUNED_POINTS "points" /* their order, scale or classes */

/* The static form of such a name; NULL for any other text. */
const char *bl_tuned_id(const char *text);

/* Whether the second scene has points that were not there to be seen in the first. */
gboolean bl_scene_has_new_points(const BlScene *before, const BlScene *scene);
gboolean bl_scene_has_record(const BlScene *scene);
/* Records how the user's edit differs from the scene that they saw. */
void bl_scene_note_changes(BlScene *edited, const BlScene *seen);

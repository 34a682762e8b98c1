/* Turns the user's points into a world: a disc round each, and a random sample from the discs. */
#pragma once

#include "study/scene.h"

/* Why the scene's points cannot become a world, translated; or NULL. */
const char *bl_world_obstacle(const BlScene *scene);
/* The outline of the discs with this label; or for 0, of where both classes have discs. */
BlPaths *bl_world_outline(const BlData *data, int label, const BlGrid *grid,
                          GCancellable *cancellable);
/* The discs are as large as they can be while the classes stay clearly apart. */
void bl_scene_make_world(BlScene *scene);

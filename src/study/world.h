/* A world that is made of the user's points: a disc round each, and a random sample from the discs.
 */
#pragma once

#include "study/scene.h"

/* Why the scene's points cannot become a world, translated; or NULL. */
const char *bl_world_obstacle(const BlScene *scene);
/* Edits by hand, which draw the points again. Each keeps its disc as far as it can, so that only
 * what was edited moves. The frame stays as it is from then on. An index past the last disc adds
 * one. */
void bl_world_put_disc(BlData *data, int index, BlPoint centre);
/* Some must be left. */
void bl_world_delete_discs(BlData *data, const gboolean *gone);

/* The outline of the discs with this label; or for 0, of where both classes have discs. */
BlPaths *bl_world_outline(const BlData *data, int label, const BlGrid *grid,
                          GCancellable *cancellable);
/* The discs are as large as they can be while the classes stay clearly apart. */
void bl_scene_make_world(BlScene *scene);

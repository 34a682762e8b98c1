/* The .boundlab format, which docs/scenes.md describes. */
#pragma once

#include "study/scene.h"

#define BL_SCENE_EXTENSION ".boundlab"
#define BL_SCENE_FORMAT "boundlab-scene"
#define BL_SCENE_VERSION 1

/* The members of "text", by BlTextId. */
extern const char *const bl_scene_text_keys[BL_N_TEXTS];

char *bl_scene_write(const BlScene *scene);
/* Checks the whole text before it returns anything. */
BlScene *bl_scene_read(const char *text, GError **error);

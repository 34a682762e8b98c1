/* The .boundlab format, which docs/scenes.md describes. */
#pragma once

#include "study/scene.h"
#include "views/view-state.h"

#define BL_SCENE_EXTENSION ".boundlab"
#define BL_SCENE_FORMAT "boundlab-scene"
#define BL_SCENE_VERSION 3

/* What a file holds: a scene, and how it is viewed. */
typedef struct {
    BlScene *scene;
    BlViewState view;
} BlPage;

/* Takes ownership of the scene, and gives it the default view. */
BlPage bl_page_of(BlScene *scene);
BlPage bl_page_copy(const BlPage *page);
void bl_page_clear(BlPage *page);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BlPage, bl_page_clear)

/* The members of "text", and the values of "scale". */
extern const char *const bl_name_keys[BL_N_NAMES];
extern const char *const bl_words_keys[BL_N_WORDS];
extern const char *const bl_scale_ids[BL_SCALE_AUTO + 1];

char *bl_scene_write(const BlScene *scene, const BlViewState *view);
/* Checks the whole text before it fills `page`. Adds a sentence to `notes` for all it ignores. */
gboolean bl_scene_read(const char *text, BlPage *page, GPtrArray *notes, GError **error);
/* As bl_scene_write, but it fails rather than give a file that is too large to be read again. */
GBytes *bl_page_to_file(const BlPage *page, GError **error);

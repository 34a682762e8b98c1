#pragma once

#include "learners/configuration.h"
#include "study/data.h"

#define BL_MAX_PINS 3

typedef enum {
    BL_WORDS_TITLE,
    BL_WORDS_CAPTION,
    BL_WORDS_TASK,
    BL_N_WORDS,
} BlWordsId;

/* A scene's title, caption and task. Each is plain text, never markup, and NULL when unset. */
typedef struct {
    GRefString *text[BL_N_WORDS];
} BlWords;

/* An earlier classifier, kept for comparison. */
typedef struct {
    BlData data;
    BlConfig config;
} BlPin;

/* What was decided only after the points had been seen. study/claims/hindsight.h keeps it up to
 * date. */
typedef struct {
    const char *first_learner; /* its static id; NULL unless it was another */
    BlSettings first_values;   /* of the settings that were changed */
    BlSettings swept;          /* the settings whose sweeps J pays for, with their lengths */
    const char *tuned;         /* a static id of something else that was chosen; or NULL */
} BlHindsight;

/* The user's work. A change to it is an Undo step, and marks the file as unsaved. The view state is
 * kept separately. It is reference-counted and never changes once shared: to edit one, change a
 * copy. */
typedef struct {
    BlData data;
    BlConfig config;
    BlSettings bound_settings;
    BlHindsight hindsight;
    BlWords words;
    int pin_count;
    BlPin pins[BL_MAX_PINS];
} BlScene;

/* No points, and the initial settings. */
BlScene *bl_scene_new(void);
/* What the window shows at first. */
BlScene *bl_scene_new_example(void);
BlScene *bl_scene_copy(const BlScene *scene);
BlScene *bl_scene_ref(const BlScene *scene);
void bl_scene_unref(BlScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlScene, bl_scene_unref)

gboolean bl_scene_equal(const BlScene *a, const BlScene *b);
/* Its own title, or else the name of its file or source, or "". */
const char *bl_scene_title(const BlScene *scene);

/* Every setting of every learner, of the bounds and of the data. NULL past the last one. */
const BlSetting *bl_setting_at(int index);
/* NULL for an unknown key. */
const BlSetting *bl_setting_find(const char *key);
/* Whether it changes anything in this scene. */
gboolean bl_setting_matters(const BlSetting *setting, const BlScene *scene);
/* These go to whichever part of the scene keeps the setting. */
double bl_scene_get(const BlScene *scene, const BlSetting *setting);
void bl_scene_set(BlScene *scene, const BlSetting *setting, double value);
/* It also draws the points again, if the setting shapes the draw. */
void bl_scene_change(BlScene *scene, const BlSetting *setting, double value);
/* Takes the next seed. No setting has been tried on a source's new points, so J is 1 again. */
void bl_scene_resample(BlScene *scene);

void bl_scene_clear_words(BlScene *scene);
/* Pins its data and learner, and returns the pin. The oldest is dropped when there are too many. */
BlPin *bl_scene_pin(BlScene *scene);
void bl_scene_unpin(BlScene *scene, int index);
void bl_scene_clear_pins(BlScene *scene);
/* Its learner, and the name of its data if that is not the scene's. */
char *bl_scene_describe_pin(const BlScene *scene, int index);

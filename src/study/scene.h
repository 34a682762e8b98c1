#pragma once

#include "core/frame.h"
#include "core/source.h"
#include "learners/learner.h"

#define BL_MAX_PINS 3

typedef enum {
    BL_TEXT_X,
    BL_TEXT_Y,
    BL_TEXT_NEGATIVE,
    BL_TEXT_POSITIVE,
    BL_TEXT_TITLE,
    BL_TEXT_CAPTION,
    BL_TEXT_TRY_THIS,
    BL_N_TEXTS,
} BlTextId;

typedef enum {
    BL_OVERLAY_TRUTH,  /* the source's true boundary */
    BL_OVERLAY_WIDEST, /* the largest-margin classifier that limits the perceptron's mistakes */
    BL_OVERLAY_VORONOI,
    BL_OVERLAY_POSTERIOR, /* classifiers drawn from the margin theorems' posterior */
    BL_N_OVERLAYS,
} BlOverlay;

typedef enum {
    BL_PANEL_PRIOR,
    BL_PANEL_MARGINS,
    BL_PANEL_GROWTH,
    BL_PANEL_EXPERIMENT,
    BL_N_PANELS,
} BlPanel;

extern const char *const bl_overlay_ids[BL_N_OVERLAYS + 1];
extern const char *const bl_panel_ids[BL_N_PANELS + 1];

/* Everything that a user sets up. It is reference-counted and never changes once shared: to edit
 * one, change a copy. */
typedef struct BlScene BlScene;
struct BlScene {
    BlSample *points; /* in the data's units */
    BlSample *test;   /* likewise; may be empty */
    BlFrame frame;
    GRefString *text[BL_N_TEXTS]; /* users' words, never markup; NULL when unset */
    const BlLearner *learner;
    BlSettings settings;
    const BlSource *source; /* where the points came from; NULL for a file or clicks */
    gboolean edited;        /* the points are no longer as drawn or read */
    gboolean overlay[BL_N_OVERLAYS];
    BlPanel panel;
    int pin_count;
    BlScene *pins[BL_MAX_PINS]; /* earlier scenes, in the same frame, kept for comparison */
};

/* No points, and the initial settings. */
BlScene *bl_scene_new(void);
/* What the window shows at first. */
BlScene *bl_scene_new_example(void);
BlScene *bl_scene_copy(const BlScene *scene);
BlScene *bl_scene_ref(const BlScene *scene);
void bl_scene_unref(BlScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlScene, bl_scene_unref)

/* Which panel is in front makes no difference. */
gboolean bl_scene_equal(const BlScene *a, const BlScene *b);
/* Whether the two train the same learner in the same way on the same points. */
gboolean bl_scene_trains_alike(const BlScene *a, const BlScene *b);
/* The text, or what stands for it when it is unset. */
const char *bl_scene_text(const BlScene *scene, BlTextId id);
const char *bl_scene_class_name(const BlScene *scene, int label);
/* "SVM · RBF · σ = 0.4 · C = 10" */
char *bl_scene_describe_learner(const BlScene *scene);
gboolean bl_scene_offers_overlay(const BlScene *scene, BlOverlay overlay);
gboolean bl_scene_shows_overlay(const BlScene *scene, BlOverlay overlay);
/* For each point, whether it is set aside for testing. */
gboolean *bl_scene_held_out(const BlScene *scene);
/* What a picture should show, in frame coordinates. */
BlBox bl_scene_home(const BlScene *scene);

/* These change a scene that is not shared yet. They take the samples that they are given. */
void bl_scene_set_text(BlScene *scene, BlTextId id, const char *text);
void bl_scene_take_points(BlScene *scene, BlSample *points);
void bl_scene_take_test(BlScene *scene, BlSample *test);
void bl_scene_splice(BlScene *scene, int index, int removed, const BlPoint *added, int added_count);
/* Forgets the data and all that describes it, and keeps the learner and its settings. */
void bl_scene_forget_data(BlScene *scene);
/* Keeps the points, as if they had come from nowhere in particular. */
void bl_scene_forget_source(BlScene *scene);
/* Replaces the points with a draw from the source, under the scene's settings. */
void bl_scene_draw_points(BlScene *scene, const BlSource *source);
/* Held-out points keep their places, so that the same points are trained on. */
void bl_scene_shuffle(BlScene *scene, GRand *random);
/* Takes the pin. The oldest gives way when there are too many. */
void bl_scene_take_pin(BlScene *scene, BlScene *pin);
void bl_scene_pin_self(BlScene *scene);
void bl_scene_clear_pins(BlScene *scene);

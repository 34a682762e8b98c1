#pragma once

#include "study/scene.h"

/* Scenes in order, and a cursor among them. */
typedef struct {
    GPtrArray *scenes;
    guint cursor;
    BlScene *gesture; /* the latest scene of a gesture that is still under way; else NULL */
} BlHistory;

BlHistory bl_history_new(const BlScene *first);
void bl_history_clear(BlHistory *history);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BlHistory, bl_history_clear)

const BlScene *bl_history_current(const BlHistory *history);
/* All the scenes of one gesture make one step. Redo is cleared only when the gesture ends. */
void bl_history_continue_gesture(BlHistory *history, const BlScene *scene);
void bl_history_end_gesture(BlHistory *history);
/* Takes the gesture back as if it had never begun. */
void bl_history_cancel_gesture(BlHistory *history);

gboolean bl_history_can_undo(const BlHistory *history);
gboolean bl_history_can_redo(const BlHistory *history);
void bl_history_undo(BlHistory *history);
void bl_history_redo(BlHistory *history);

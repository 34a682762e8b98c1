#pragma once

#include "study/scene.h"

/* Scenes in order, and a cursor among them. */
typedef struct {
    GPtrArray *scenes;
    guint cursor;
    gboolean in_gesture;
} BlHistory;

BlHistory bl_history_new(const BlScene *first);
void bl_history_clear(BlHistory *history);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BlHistory, bl_history_clear)

const BlScene *bl_history_current(const BlHistory *history);
/* All the scenes of one gesture make one step. */
void bl_history_continue_gesture(BlHistory *history, const BlScene *scene);
void bl_history_end_gesture(BlHistory *history);
/* Takes the gesture back as if it had never begun. */
void bl_history_cancel_gesture(BlHistory *history);

/* `direction` is −1 to undo and +1 to redo. */
gboolean bl_history_can_move(const BlHistory *history, int direction);
void bl_history_move(BlHistory *history, int direction);

#include "app/history.h"

#define MOST_STEPS 1000
#define MOST_POINTS 8000000 /* over all the steps, which keeps them within 200 MB */

BlHistory bl_history_new(const BlScene *first)
{
    const BlHistory history = {.scenes =
                                   g_ptr_array_new_with_free_func((GDestroyNotify)bl_scene_unref)};
    g_ptr_array_add(history.scenes, bl_scene_ref(first));
    return history;
}

void bl_history_clear(BlHistory *history)
{
    g_clear_pointer(&history->scenes, g_ptr_array_unref);
}

const BlScene *bl_history_current(const BlHistory *history)
{
    return history->scenes->pdata[history->cursor];
}

void bl_history_continue_gesture(BlHistory *history, const BlScene *scene)
{
    history->cursor += !history->in_gesture;
    history->in_gesture = TRUE;
    g_ptr_array_set_size(history->scenes, (int)history->cursor);
    g_ptr_array_add(history->scenes, bl_scene_ref(scene));
}

void bl_history_cancel_gesture(BlHistory *history)
{
    if (history->in_gesture)
        g_ptr_array_remove_index(history->scenes, history->cursor--);
    history->in_gesture = FALSE;
}

void bl_history_end_gesture(BlHistory *history)
{
    if (history->in_gesture &&
        bl_scene_equal(history->scenes->pdata[history->cursor - 1], bl_history_current(history)))
        bl_history_cancel_gesture(history);
    history->in_gesture = FALSE;

    guint oldest = history->cursor;
    for (int points = 0;
         oldest > 0 && history->cursor - oldest < MOST_STEPS && points < MOST_POINTS; oldest--)
        points += ((const BlScene *)history->scenes->pdata[oldest])->points->count;
    g_ptr_array_remove_range(history->scenes, 0, oldest);
    history->cursor -= oldest;
}

gboolean bl_history_can_move(const BlHistory *history, int direction)
{
    return direction < 0 ? history->cursor > 0 : history->cursor + 1 < history->scenes->len;
}

void bl_history_move(BlHistory *history, int direction)
{
    bl_history_end_gesture(history);
    if (bl_history_can_move(history, direction))
        history->cursor += direction;
}

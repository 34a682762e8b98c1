#include "editing/document/history.h"

#define MAX_STEPS 1000
#define MAX_STORED_POINTS 1200000 /* over all the steps, which keeps them within 30 MB */

BlHistory bl_history_new(const BlScene *first)
{
    const BlHistory history = {.scenes =
                                   g_ptr_array_new_with_free_func((GDestroyNotify)bl_scene_unref)};
    g_ptr_array_add(history.scenes, bl_scene_ref(first));
    return history;
}

void bl_history_clear(BlHistory *history)
{
    bl_history_cancel_gesture(history);
    g_clear_pointer(&history->scenes, g_ptr_array_unref);
}

const BlScene *bl_history_current(const BlHistory *history)
{
    return history->gesture ? history->gesture : history->scenes->pdata[history->cursor];
}

void bl_history_continue_gesture(BlHistory *history, const BlScene *scene)
{
    g_autoptr(BlScene) before G_GNUC_UNUSED = history->gesture;
    history->gesture = bl_scene_ref(scene);
}

void bl_history_cancel_gesture(BlHistory *history)
{
    g_clear_pointer(&history->gesture, bl_scene_unref);
}

static void drop_oldest(BlHistory *history)
{
    guint oldest = history->cursor;
    for (int points = 0;
         oldest > 0 && history->cursor - oldest < MAX_STEPS && points < MAX_STORED_POINTS;
         oldest--) {
        const BlScene *scene = history->scenes->pdata[oldest];
        const BlScene *before = history->scenes->pdata[oldest - 1];
        points += scene->data.points == before->data.points ? 0 : before->data.points->count;
    }
    g_ptr_array_remove_range(history->scenes, 0, oldest);
    history->cursor -= oldest;
}

void bl_history_end_gesture(BlHistory *history)
{
    g_autoptr(BlScene) result = g_steal_pointer(&history->gesture);
    if (!result || bl_scene_equal(result, bl_history_current(history)))
        return;
    g_ptr_array_set_size(history->scenes, (int)++history->cursor);
    g_ptr_array_add(history->scenes, g_steal_pointer(&result));
    drop_oldest(history);
}

gboolean bl_history_can_undo(const BlHistory *history)
{
    return history->gesture || history->cursor > 0;
}

gboolean bl_history_can_redo(const BlHistory *history)
{
    return !history->gesture && history->cursor + 1 < history->scenes->len;
}

void bl_history_undo(BlHistory *history)
{
    bl_history_end_gesture(history);
    history->cursor -= bl_history_can_undo(history);
}

void bl_history_redo(BlHistory *history)
{
    bl_history_end_gesture(history);
    history->cursor += bl_history_can_redo(history);
}

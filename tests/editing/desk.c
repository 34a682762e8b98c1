#include "desk.h"

#define DRAG_STEPS 5

static void note(GString *said, const char *sentence)
{
    g_string_append_printf(said, "%s\n", sentence);
}

static void show_message(gpointer parent, const char *heading, const char *body)
{
    note(g_object_get_data(parent, "said"), heading);
    note(g_object_get_data(parent, "said"), body);
}

Desk *desk_new(void)
{
    g_auto(BlPage) page = bl_page_of(bl_scene_new_example());
    g_autoptr(GMenu) menu = g_menu_new();
    Desk *desk = g_new(Desk, 1);
    *desk = (Desk){bl_document_new(&page), g_simple_action_group_new(), .said = g_string_new(NULL)};
    g_object_set_data(G_OBJECT(desk->actions), "said", desk->said);
    g_signal_connect_swapped(desk->document, "notice", G_CALLBACK(note), desk->said);
    desk->canvas = bl_canvas_new(desk->document);
    bl_canvas_set_area(desk->canvas, (BlRect){0, 0, 600, 600}, 0);
    desk->run =
        bl_lesson_run_new(desk->document, &(BlAsker){desk->actions, .show_message = show_message});

    GActionMap *map = G_ACTION_MAP(desk->actions);
    bl_add_edit_actions(map, desk->document);
    bl_add_view_actions(map, desk->document, menu);
    bl_add_layout_actions(map, desk->document, &(BlLayoutMenus){menu, menu, menu, menu});
    bl_add_sweep_actions(map, desk->document);
    bl_add_canvas_actions(map, desk->canvas);
    desk_settle(desk);
    return desk;
}

void desk_free(Desk *desk)
{
    g_object_unref(desk->run);
    desk_settle(desk);
    g_object_unref(desk->actions);
    g_object_unref(desk->canvas);
    g_object_unref(desk->document);
    bl_jobs_finish();
    g_string_free(desk->said, TRUE);
    g_free(desk);
}

const BlAnalysis *desk_settle(Desk *desk)
{
    iterate_until(!bl_jobs_are_running() && !bl_document_is_busy(desk->document) &&
                  !bl_document_is_pending(desk->document));
    return bl_document_analysis(desk->document);
}

void desk_act(Desk *desk, const char *action, const char *text)
{
    GActionGroup *group = G_ACTION_GROUP(desk->actions);
    g_assert_true(g_action_group_get_action_enabled(group, action));
    g_action_group_activate_action(group, action, text ? g_variant_new_string(text) : NULL);
    desk_settle(desk);
}

gboolean desk_is_on(Desk *desk, const char *action)
{
    g_autoptr(GVariant) state =
        g_action_group_get_action_state(G_ACTION_GROUP(desk->actions), action);
    return g_variant_get_boolean(state);
}

const BlScene *desk_scene(Desk *desk)
{
    return bl_document_scene(desk->document);
}

BlVec desk_place(Desk *desk, BlVec at)
{
    const BlPlot plot = bl_canvas_plot(desk->canvas);
    return bl_plot_to_page(&plot, at);
}

void desk_drag(Desk *desk, BlVec from, BlVec to, BlModifiers modifiers)
{
    const BlVec start = desk_place(desk, from);
    const BlVec end = desk_place(desk, to);
    bl_canvas_press(desk->canvas, start, modifiers);
    for (int step = 1; step <= DRAG_STEPS; step++)
        bl_canvas_drag_to(desk->canvas, bl_vec_mix(start, end, (double)step / DRAG_STEPS));
    bl_canvas_end_action(desk->canvas);
    desk_settle(desk);
}

void desk_click(Desk *desk, BlVec at)
{
    desk_drag(desk, at, at, (BlModifiers){0});
}


#include "editing/actions/actions.h"

#define ZOOM_STEP 1.3

static const char *const tool_actions[] = {
    [BL_TOOL_POINT] = "point-tool", [BL_TOOL_BRUSH] = "brush", [BL_TOOL_ERASER] = "eraser"};

static void on_delete_point(BL_ACTION_ONLY, gpointer canvas)
{
    if (bl_document_permits(BL_CANVAS(canvas)->document, BL_CONTROL_POINTS))
        bl_canvas_delete_point(canvas);
}

static void on_flip_point(BL_ACTION_ONLY, gpointer canvas)
{
    if (bl_document_permits(BL_CANVAS(canvas)->document, BL_CONTROL_POINTS))
        bl_canvas_flip_point(canvas);
}

static void on_zoom_in(BL_ACTION_ONLY, gpointer canvas)
{
    bl_canvas_zoom(canvas, ZOOM_STEP);
}

static void on_zoom_out(BL_ACTION_ONLY, gpointer canvas)
{
    bl_canvas_zoom(canvas, 1 / ZOOM_STEP);
}

static void on_zoom_reset(BL_ACTION_ONLY, gpointer canvas)
{
    bl_canvas_reset_view(canvas);
}

static void show_states(GActionMap *map, BlCanvas *canvas)
{
    for (BlTool tool = 0; tool < G_N_ELEMENTS(tool_actions); tool++)
        bl_action_show_state(map, tool_actions[tool], tool == canvas->tool);
    bl_action_show_state(map, "edit-discs", canvas->edits_discs);
    bl_action_show_state(map, "edit-sample", !canvas->edits_discs);
    bl_action_show_state(map, "positive-class", canvas->label > 0);
    bl_action_show_state(map, "negative-class", canvas->label < 0);
}

static void edit_sample(BlCanvas *canvas, gboolean edits_sample)
{
    BlViewState state = *bl_document_view(canvas->document);
    state.edits_sample = edits_sample;
    bl_document_set_view(canvas->document, &state);
}

static void on_switch_editing(BL_ACTION_ONLY, gpointer canvas)
{
    edit_sample(canvas, BL_CANVAS(canvas)->edits_discs);
}

/* Radio action: activating it always selects it. */
static void on_choice(GSimpleAction *action, G_GNUC_UNUSED GVariant *state, gpointer canvas)
{
    const char *name = g_action_get_name(G_ACTION(action));
    for (BlTool tool = 0; tool < G_N_ELEMENTS(tool_actions); tool++)
        if (g_str_equal(name, tool_actions[tool]))
            bl_canvas_set_tool(canvas, tool);
    if (g_str_has_prefix(name, "edit-"))
        edit_sample(canvas, g_str_equal(name, "edit-sample"));
    if (g_str_has_suffix(name, "-class"))
        bl_canvas_set_label(canvas, g_str_equal(name, "positive-class") ? +1 : -1);
}

void bl_add_canvas_actions(GActionMap *map, BlCanvas *canvas)
{
    static const GActionEntry actions[] = {
        {.name = "delete-point", .activate = on_delete_point},
        {.name = "flip-point", .activate = on_flip_point},
        {.name = "zoom-in", .activate = on_zoom_in},
        {.name = "zoom-out", .activate = on_zoom_out},
        {.name = "zoom-reset", .activate = on_zoom_reset},
        {.name = "switch-editing", .activate = on_switch_editing},
        {.name = "edit-discs", .state = "false", .change_state = on_choice},
        {.name = "edit-sample", .state = "false", .change_state = on_choice},
        {.name = "point-tool", .state = "false", .change_state = on_choice},
        {.name = "brush", .state = "false", .change_state = on_choice},
        {.name = "eraser", .state = "false", .change_state = on_choice},
        {.name = "positive-class", .state = "false", .change_state = on_choice},
        {.name = "negative-class", .state = "false", .change_state = on_choice},
    };
    g_action_map_add_action_entries(map, actions, G_N_ELEMENTS(actions), canvas);
    bl_watch(canvas, "changed", G_CALLBACK(show_states), map);
    show_states(map, canvas);
}

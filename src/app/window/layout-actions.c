/* The actions that arrange the stage, and that choose, star and hide things in it. */
#include "app/controls/choosers.h"
#include "app/controls/control-strip.h"
#include "app/window/actions.h"
#include "views/registry.h"
#include "views/set-names.h"

#include <glib/gi18n.h>

#define LAYER_PREFIX "layer-"
#define CONTROL_PREFIX "control-"

static void stage_view(BlDocument *document, int pane, GVariant *id)
{
    BlViewState state = *bl_document_view(document);
    const BlView *view = bl_view_find(g_variant_get_string(id, NULL));
    if (view ? view->placing.off_stage : pane == 0 || *g_variant_get_string(id, NULL))
        return;
    bl_view_state_stage(&state, pane, view);
    bl_document_set_view(document, &state);
}

static void on_stage(G_GNUC_UNUSED GSimpleAction *action, GVariant *id, gpointer document)
{
    stage_view(document, 0, id);
}

static void on_split(G_GNUC_UNUSED GSimpleAction *action, GVariant *id, gpointer document)
{
    stage_view(document, 1, id);
}

static void on_enlarge_panel(BL_ACTION_ONLY, gpointer document)
{
    BlViewState state = *bl_document_view(document);
    const gboolean is_staged = bl_view_state_is_staged(&state, state.panel);
    state.stage[0] = &bl_view_boundary;
    state.stage[1] = is_staged ? NULL : state.panel;
    bl_document_set_view(document, &state);
}

static void on_inspector(G_GNUC_UNUSED GSimpleAction *action, GVariant *open, gpointer document)
{
    BlViewState state = *bl_document_view(document);
    state.inspecting = g_variant_get_boolean(open);
    bl_document_set_view(document, &state);
}

static void on_results(G_GNUC_UNUSED GSimpleAction *action, GVariant *shown, gpointer document)
{
    BlViewState state = *bl_document_view(document);
    state.stage_only = !g_variant_get_boolean(shown);
    bl_document_set_view(document, &state);
}

static void on_starred_only(G_GNUC_UNUSED GSimpleAction *action, GVariant *on, gpointer document)
{
    BlViewState state = *bl_document_view(document);
    state.starred_only = g_variant_get_boolean(on);
    bl_document_set_view(document, &state);
}

static void on_log_axis(G_GNUC_UNUSED GSimpleAction *action, GVariant *on, gpointer document)
{
    BlViewState state = *bl_document_view(document);
    state.logarithmic = g_variant_get_boolean(on);
    bl_document_set_view(document, &state);
}

static void on_ideal(G_GNUC_UNUSED GSimpleAction *action, GVariant *shown, gpointer document)
{
    BlViewState state = *bl_document_view(document);
    state.shows_ideal = g_variant_get_boolean(shown);
    bl_document_set_view(document, &state);
}

/* The empty id selects the bound that leads by default. */
static void on_bound(G_GNUC_UNUSED GSimpleAction *action, GVariant *id, gpointer document)
{
    BlViewState state = *bl_document_view(document);
    state.selected = bl_bound_index(g_variant_get_string(id, NULL));
    if (state.selected >= 0 || !*g_variant_get_string(id, NULL))
        bl_document_set_view(document, &state);
}

static void on_star(G_GNUC_UNUSED GSimpleAction *action, GVariant *id, gpointer document)
{
    BlViewState state = *bl_document_view(document);
    const int index = bl_bound_index(g_variant_get_string(id, NULL));
    if (index >= 0)
        bl_set_put(&state.starred, index, !bl_set_has(state.starred, index));
    bl_document_set_view(document, &state);
}

static int selected_in(BlDocument *document)
{
    const BlAnalysis *analysis = bl_document_analysis(document);
    return analysis ? bl_view_state_selected(bl_document_view(document), analysis->results) : 0;
}

static BlSet all_bounds(void)
{
    return G_MAXUINT64 >> (BL_SET_CAPACITY - bl_bound_count());
}

static void on_selected_value(G_GNUC_UNUSED GSimpleAction *action, GVariant *shown,
                              gpointer document)
{
    BlViewState state = *bl_document_view(document);
    bl_set_put(&state.hidden_bounds, selected_in(document), !g_variant_get_boolean(shown));
    bl_document_set_view(document, &state);
}

static void on_all_values(G_GNUC_UNUSED GSimpleAction *action, GVariant *shown, gpointer document)
{
    BlViewState state = *bl_document_view(document);
    state.hidden_bounds = g_variant_get_boolean(shown) ? 0 : all_bounds();
    bl_document_set_view(document, &state);
}

static void on_reveal(BL_ACTION_ONLY, gpointer document)
{
    BlViewState state = *bl_document_view(document);
    state.hidden_bounds = state.hidden_layers = 0;
    bl_document_set_view(document, &state);
}

static void on_layer(GSimpleAction *action, GVariant *shown, gpointer document)
{
    BlViewState state = *bl_document_view(document);
    const int layer =
        bl_set_index(bl_layer_id_at, g_action_get_name(G_ACTION(action)) + strlen(LAYER_PREFIX));
    bl_set_put(&state.hidden_layers, layer, !g_variant_get_boolean(shown));
    bl_document_set_view(document, &state);
}

static void on_control(GSimpleAction *action, GVariant *shown, gpointer document)
{
    BlViewState state = *bl_document_view(document);
    const int control = bl_set_index(bl_control_id_at,
                                     g_action_get_name(G_ACTION(action)) + strlen(CONTROL_PREFIX));
    state.controls |= bl_controls_at_hand(document);
    bl_set_put(&state.controls, control, g_variant_get_boolean(shown));
    bl_document_set_view(document, &state);
}

static void show_id(GActionMap *map, const char *name, const char *id)
{
    g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(map, name)),
                              g_variant_new_string(id));
}

static void show_set(GActionMap *map, const char *prefix, BlSetNames names, BlSet set)
{
    for (int i = 0; i < BL_SET_CAPACITY; i++) {
        g_autofree char *name = names(i) ? g_strconcat(prefix, names(i), NULL) : NULL;
        if (name)
            bl_action_show_state(map, name, bl_set_has(set, i));
    }
}

static void on_analysed(GActionMap *map, G_GNUC_UNUSED GParamSpec *spec, BlDocument *document)
{
    bl_action_show_state(
        map, "selected-value",
        !bl_set_has(bl_document_view(document)->hidden_bounds, selected_in(document)));
}

static void on_scene_changed(GActionMap *map, G_GNUC_UNUSED GParamSpec *spec, BlDocument *document)
{
    if (bl_document_is_in_gesture(document))
        return;
    show_set(map, CONTROL_PREFIX, bl_control_id_at, bl_controls_at_hand(document));
    for (int i = 0; bl_setting_at(i); i++) {
        g_autofree char *name = g_strconcat(CONTROL_PREFIX, bl_setting_at(i)->key, NULL);
        bl_action_enable(map, name,
                         bl_setting_matters(bl_setting_at(i), bl_document_scene(document)));
    }
}

static void on_view_changed(GActionMap *map, GParamSpec *spec, BlDocument *document)
{
    const BlViewState *state = bl_document_view(document);
    show_id(map, "stage", state->stage[0]->id);
    show_id(map, "split", state->stage[1] ? state->stage[1]->id : "");
    show_id(map, "bound",
            state->selected == BL_LEADING_BOUND ? "" : bl_bound_id_at(state->selected));
    bl_action_show_state(map, "inspector", state->inspecting);
    bl_action_show_state(map, "results", !state->stage_only);
    bl_action_show_state(map, "starred-only", state->starred_only);
    bl_action_show_state(map, "log-axis", state->logarithmic);
    bl_action_show_state(map, "ideal", state->shows_ideal);
    bl_action_show_state(map, "all-values", state->hidden_bounds != all_bounds());
    bl_action_enable(map, "reveal", state->hidden_bounds || state->hidden_layers);
    show_set(map, LAYER_PREFIX, bl_layer_id_at, ~state->hidden_layers);
    on_analysed(map, spec, document);
    on_scene_changed(map, spec, document);
}

static void add_toggle(GActionMap *map, BlDocument *document, const GActionEntry *entry,
                       GMenu *menu, const char *label)
{
    g_autofree char *action = g_strconcat("win.", entry->name, NULL);
    g_autoptr(GMenuItem) item = g_menu_item_new(label, action);
    g_action_map_add_action_entries(map, entry, 1, document);
    g_menu_item_set_attribute(item, "hidden-when", "s", "action-disabled");
    g_menu_append_item(menu, item);
}

static void list_views(GMenu *menu, const char *action)
{
    for (int i = 0; bl_view_at(i); i++) {
        g_autofree char *detailed = g_strconcat(action, "::", bl_view_at(i)->id, NULL);
        if (!bl_view_at(i)->placing.off_stage)
            g_menu_append(menu, _(bl_view_at(i)->name), detailed);
    }
}

void bl_add_layout_actions(GActionMap *map, BlDocument *document, const BlLayoutMenus *menus)
{
    static const GActionEntry actions[] = {
        {.name = "stage", .parameter_type = "s", .state = "''", .change_state = on_stage},
        {.name = "split", .parameter_type = "s", .state = "''", .change_state = on_split},
        {.name = "enlarge-panel", .activate = on_enlarge_panel},
        {.name = "inspector", .state = "false", .change_state = on_inspector},
        {.name = "results", .state = "true", .change_state = on_results},
        {.name = "starred-only", .state = "false", .change_state = on_starred_only},
        {.name = "log-axis", .state = "false", .change_state = on_log_axis},
        {.name = "ideal", .state = "true", .change_state = on_ideal},
        {.name = "bound", .parameter_type = "s", .state = "''", .change_state = on_bound},
        {.name = "star", .parameter_type = "s", .activate = on_star},
        {.name = "selected-value", .state = "true", .change_state = on_selected_value},
        {.name = "all-values", .state = "true", .change_state = on_all_values},
        {.name = "reveal", .activate = on_reveal},
    };
    g_action_map_add_action_entries(map, actions, G_N_ELEMENTS(actions), document);
    list_views(menus->stage, "win.stage");
    list_views(menus->split, "win.split");
    for (BlLayer layer = 0; layer < BL_N_LAYERS; layer++) {
        g_autofree char *name = g_strconcat(LAYER_PREFIX, bl_layers[layer].id, NULL);
        add_toggle(map, document,
                   &(GActionEntry){.name = name, .state = "true", .change_state = on_layer},
                   menus->layers, _(bl_layers[layer].name));
    }
    for (int i = 0; i < BL_SET_CAPACITY; i++) {
        g_autofree char *name =
            bl_control_id_at(i) ? g_strconcat(CONTROL_PREFIX, bl_control_id_at(i), NULL) : NULL;
        if (name)
            add_toggle(map, document,
                       &(GActionEntry){.name = name, .state = "false", .change_state = on_control},
                       menus->controls, bl_control_name(i));
    }
    bl_document_watch(document, "view", G_CALLBACK(on_view_changed), map);
    bl_document_watch(document, "scene", G_CALLBACK(on_scene_changed), map);
    bl_document_watch(document, "analysis", G_CALLBACK(on_analysed), map);
    on_view_changed(map, NULL, document);
}

/* The actions that arrange the stage, and that choose, star and hide things in it. */
#include "editing/actions/actions.h"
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

static GVariant *as_in_action(const BlViewField *field, GVariant *value)
{
    g_autoptr(GVariant) held = g_variant_ref_sink(value);
    return field->is_inverted
               ? g_variant_ref_sink(g_variant_new_boolean(!g_variant_get_boolean(held)))
               : g_steal_pointer(&held);
}

static void on_field(GSimpleAction *action, GVariant *asked, gpointer document)
{
    const BlViewField *field = g_object_get_data(G_OBJECT(action), "field");
    g_autoptr(GVariant) value = as_in_action(field, asked);
    BlViewState state = *bl_document_view(document);
    if (bl_view_field_set(field, &state, value))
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

BlSet bl_controls_at_hand(BlDocument *document)
{
    const BlScene *scene = bl_document_scene(document);
    BlSet controls = bl_document_view(document)->controls;
    gboolean wants_slider = controls == 0 && !bl_document_is_in_lesson(document);
    if (wants_slider) {
        bl_set_put(&controls, bl_set_index(bl_control_id_at, bl_setting_points.key), TRUE);
        bl_set_put(&controls, bl_set_index(bl_control_id_at, bl_setting_spread.key), TRUE);
    }
    for (int i = 0; bl_setting_at(i); i++) {
        const BlSetting *setting = bl_setting_at(i);
        if (!bl_setting_matters(setting, scene)) {
            bl_set_put(&controls, i, FALSE);
        } else if (wants_slider && setting->scope == BL_SCOPE_LEARNER && setting->slider_max > 0 &&
                   !setting->minor) {
            bl_set_put(&controls, i, TRUE);
            wants_slider = FALSE;
        }
    }
    return controls;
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
    for (int i = 0; bl_view_field_at(i); i++) {
        const BlViewField *field = bl_view_field_at(i);
        g_autoptr(GVariant) value =
            field->action ? as_in_action(field, bl_view_field_get(field, state)) : NULL;
        if (value)
            bl_action_show_value(map, field->action, value);
    }
    bl_action_show_value(map, "stage", g_variant_new_string(state->stage[0]->id));
    bl_action_show_value(map, "split",
                         g_variant_new_string(state->stage[1] ? state->stage[1]->id : ""));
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

static void add_field(GActionMap *map, BlDocument *document, const BlViewField *field, GMenu *menu)
{
    const gboolean is_switch = g_str_equal(field->type->signature, "b");
    const GActionEntry entry = {field->action, .parameter_type = is_switch ? NULL : "s",
                                .state = is_switch ? "false" : "''", .change_state = on_field};
    if (field->label)
        add_toggle(map, document, &entry, menu, _(field->label));
    else
        g_action_map_add_action_entries(map, &entry, 1, document);
    g_object_set_data(G_OBJECT(g_action_map_lookup_action(map, field->action)), "field",
                      (gpointer)field);
}

static void list_answers(GMenu *menu, const char *action, BlQuestion question)
{
    for (int i = 0; bl_view_at(i); i++) {
        g_autofree char *detailed = g_strconcat(action, "::", bl_view_at(i)->id, NULL);
        if (!bl_view_at(i)->placing.off_stage && bl_view_at(i)->placing.question == question)
            g_menu_append(menu, _(bl_view_at(i)->name), detailed);
    }
}

static void list_views(GMenu *menu, const char *action)
{
    static const char *const questions[BL_N_QUESTIONS] = {
        NULL, N_("How good is the classifier?"), N_("Where does the bound come from?"),
        N_("What is a margin?"), N_("What if the sample or a setting changed?")};
    list_answers(menu, action, BL_ASKS_NOTHING);
    for (BlQuestion question = BL_ASKS_HOW_GOOD; question < BL_N_QUESTIONS; question++) {
        g_autoptr(GMenu) answers = g_menu_new();
        list_answers(answers, action, question);
        g_menu_insert_submenu(menu, (int)question, _(questions[question]), G_MENU_MODEL(answers));
    }
}

void bl_add_layout_actions(GActionMap *map, BlDocument *document, const BlLayoutMenus *menus)
{
    static const GActionEntry actions[] = {
        {.name = "stage", .parameter_type = "s", .state = "''", .change_state = on_stage},
        {.name = "split", .parameter_type = "s", .state = "''", .change_state = on_split},
        {.name = "enlarge-panel", .activate = on_enlarge_panel},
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
    for (int i = 0; bl_view_field_at(i); i++)
        if (bl_view_field_at(i)->action)
            add_field(map, document, bl_view_field_at(i), menus->layers);
    bl_document_watch(document, "view", G_CALLBACK(on_view_changed), map);
    bl_document_watch(document, "scene", G_CALLBACK(on_scene_changed), map);
    bl_document_watch(document, "analysis", G_CALLBACK(on_analysed), map);
    on_view_changed(map, NULL, document);
}

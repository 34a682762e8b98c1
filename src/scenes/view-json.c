#include "scenes/view-json.h"

#include "scenes/scene-json.h"
#include "views/registry.h"
#include "views/set-names.h"

static const struct {
    const char *key;
    BlSetNames names;
    glong offset;
} sets[] = {
    {"overlays", bl_overlay_id_at, G_STRUCT_OFFSET(BlViewState, overlays)},
    {"stars", bl_bound_id_at, G_STRUCT_OFFSET(BlViewState, starred)},
    {"hidden", bl_layer_id_at, G_STRUCT_OFFSET(BlViewState, hidden_layers)},
    {"hidden-bounds", bl_bound_id_at, G_STRUCT_OFFSET(BlViewState, hidden_bounds)},
    {"controls", bl_control_id_at, G_STRUCT_OFFSET(BlViewState, controls)},
};

static void write_dials(const BlSettings *dials, json_t *object)
{
    json_t *turned = json_object();
    for (int i = 0; i < dials->count; i++)
        if (dials->items[i].value != dials->items[i].setting->initial)
            json_object_set_new(turned, dials->items[i].setting->key,
                                bl_json_setting(dials->items[i].setting, dials->items[i].value));
    if (json_object_size(turned) > 0)
        json_object_set(object, "dials", turned);
    json_decref(turned);
}

void bl_view_state_write(const BlViewState *view, json_t *object)
{
    write_dials(&view->dials, object);
    json_t *stage = json_array();
    for (int pane = 0; pane < BL_STAGE_PANES && view->stage[pane]; pane++)
        json_array_append_new(stage, json_string(view->stage[pane]->id));
    json_object_set_new(object, "stage", stage);
    json_object_set_new(object, "panel", json_string(view->panel->id));
    json_object_set_new(object, "inspector", json_boolean(view->inspecting));
    json_object_set_new(object, "log-axis", json_boolean(view->logarithmic));
    json_object_set_new(object, "ideal", json_boolean(view->shows_ideal));
    if (view->swept)
        json_object_set_new(object, "swept", json_string(view->swept->key));
    if (view->selected_late && view->selected != BL_LEADING_BOUND)
        json_object_set_new(object, "bound-picked-late", json_true());
    json_object_set_new(object, "stage-only", json_boolean(view->stage_only));
    json_object_set_new(object, "starred-only", json_boolean(view->starred_only));
    json_object_set_new(
        object, "bound",
        json_string(view->selected == BL_LEADING_BOUND ? "" : bl_bound_id_at(view->selected)));
    for (gsize i = 0; i < G_N_ELEMENTS(sets); i++)
        json_object_set_new(object, sets[i].key,
                            bl_json_strings(bl_set_ids(
                                sets[i].names, G_STRUCT_MEMBER(BlSet, view, sets[i].offset))));
}

static const json_t *member_of(const json_t *object, const char *key)
{
    const json_t *member = json_object_get(object, key);
    return json_is_null(member) ? NULL : member;
}

gboolean bl_set_from_json(const json_t *ids, BlSetNames names, BlSet *set)
{
    *set = 0;
    for (gsize i = 0; i < json_array_size(ids); i++) {
        const int index = bl_set_index(names, json_string_value(json_array_get(ids, i)));
        if (index < 0)
            return FALSE;
        bl_set_put(set, index, TRUE);
    }
    return json_is_array(ids);
}

static gboolean read_stage(const json_t *ids, BlViewState *view)
{
    const gsize count = json_array_size(ids);
    for (gsize pane = 0; pane < BL_STAGE_PANES; pane++) {
        view->stage[pane] = bl_view_find(json_string_value(json_array_get(ids, pane)));
        if (pane < count && (!view->stage[pane] || view->stage[pane]->placing.off_stage))
            return FALSE;
    }
    return count > 0 && count <= BL_STAGE_PANES && view->stage[0] != view->stage[1];
}

static gboolean read_bound(const json_t *id, BlViewState *view)
{
    view->selected = bl_set_index(bl_bound_id_at, json_string_value(id));
    return view->selected >= 0 || g_strcmp0(json_string_value(id), "") == 0;
}

static gboolean read_dials(const json_t *object, BlSettings *dials, GError **error)
{
    const char *key = NULL;
    const json_t *member = NULL;
    json_object_foreach((json_t *)object, key, member)
    {
        const BlDial *dial = bl_dial_find(key);
        double value = json_is_number(member) ? json_number_value(member) : NAN;
        if (!dial)
            return bl_scene_damaged(key, error);
        if (json_is_string(member)
                ? !bl_setting_parse(&dial->setting, json_string_value(member), &value, error)
                : !bl_setting_check(&dial->setting, value, error))
            return FALSE;
        bl_dial_set(dials, dial, value);
    }
    return !object || json_is_object(object) || bl_scene_damaged("dials", error);
}

gboolean bl_view_state_read(BlViewState *view, const json_t *object, GError **error)
{
    view->is_default = FALSE;
    if (member_of(object, "panel"))
        view->panel = bl_view_find(json_string_value(member_of(object, "panel")));
    if (!view->panel || !view->panel->placing.fits_panel)
        return bl_scene_damaged("panel", error);
    if (member_of(object, "stage") && !read_stage(member_of(object, "stage"), view))
        return bl_scene_damaged("stage", error);
    if (member_of(object, "bound") && !read_bound(member_of(object, "bound"), view))
        return bl_scene_damaged("bound", error);
    if (member_of(object, "swept")) {
        view->swept = bl_setting_find(json_string_value(member_of(object, "swept")));
        if (!view->swept)
            return bl_scene_damaged("swept", error);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(sets); i++) {
        const json_t *ids = member_of(object, sets[i].key);
        if (ids && !bl_set_from_json(ids, sets[i].names, G_STRUCT_MEMBER_P(view, sets[i].offset)))
            return bl_scene_damaged(sets[i].key, error);
    }
    return read_dials(member_of(object, "dials"), &view->dials, error) &&
           bl_scene_read_flag(object, "inspector", &view->inspecting, error) &&
           bl_scene_read_flag(object, "bound-picked-late", &view->selected_late, error) &&
           bl_scene_read_flag(object, "log-axis", &view->logarithmic, error) &&
           bl_scene_read_flag(object, "ideal", &view->shows_ideal, error) &&
           bl_scene_read_flag(object, "stage-only", &view->stage_only, error) &&
           bl_scene_read_flag(object, "starred-only", &view->starred_only, error);
}

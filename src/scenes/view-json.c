#include "scenes/view-json.h"

#include "scenes/scene-json.h"
#include "views/registry.h"
#include "views/set-names.h"
#include "views/view-fields.h"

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
    for (int i = 0; bl_view_field_at(i); i++)
        if (bl_view_field_at(i)->key)
            json_object_set_new(object, bl_view_field_at(i)->key,
                                bl_json_from_variant(bl_view_field_get(bl_view_field_at(i), view)));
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

/* NULL unless it is a boolean, a string or an array of strings. */
static GVariant *variant_of(const json_t *value)
{
    if (json_is_boolean(value))
        return g_variant_new_boolean(json_is_true(value));
    if (!json_is_array(value))
        return json_is_string(value) ? g_variant_new_string(json_string_value(value)) : NULL;
    g_autofree const char **strings = g_new0(const char *, json_array_size(value) + 1);
    for (gsize i = 0; i < json_array_size(value); i++)
        if (!(strings[i] = json_string_value(json_array_get(value, i))))
            return NULL;
    return g_variant_new_strv(strings, -1);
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
    for (int i = 0; bl_view_field_at(i); i++) {
        const BlViewField *field = bl_view_field_at(i);
        const json_t *value = field->key ? bl_json_member(object, field->key) : NULL;
        if (value && !bl_view_field_set(field, view, variant_of(value)))
            return bl_scene_damaged(field->key, error);
    }
    return read_dials(bl_json_member(object, "dials"), &view->dials, error);
}

#include "io/json.h"

#include <math.h>

json_t *bl_json_string(const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}

json_t *bl_json_strings(GStrv strings)
{
    json_t *array = json_array();
    for (int i = 0; strings[i]; i++)
        json_array_append_new(array, bl_json_string(strings[i]));
    g_strfreev(strings);
    return array;
}

json_t *bl_json_number(double value)
{
    if (value == floor(value) && fabs(value) < 0x1p53)
        return json_integer((json_int_t)value);
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *bl_json_setting(const BlSetting *setting, double value)
{
    if (setting->kind == BL_VALUE_CHOICE)
        return json_string(setting->choices[(int)value].id);
    return isinf(value) ? json_string("inf") : bl_json_number(value);
}

static json_t *convert(GVariant *variant)
{
    if (g_variant_is_of_type(variant, G_VARIANT_TYPE_BOOLEAN))
        return json_boolean(g_variant_get_boolean(variant));
    if (g_variant_is_of_type(variant, G_VARIANT_TYPE_STRING))
        return json_string(g_variant_get_string(variant, NULL));
    if (g_variant_is_of_type(variant, G_VARIANT_TYPE_INT32))
        return json_integer(g_variant_get_int32(variant));
    if (g_variant_is_of_type(variant, G_VARIANT_TYPE_DOUBLE))
        return bl_json_number(g_variant_get_double(variant));
    if (g_variant_is_of_type(variant, G_VARIANT_TYPE_VARIANT)) {
        g_autoptr(GVariant) inner = g_variant_get_variant(variant);
        return convert(inner);
    }
    const gboolean has_keys = g_variant_is_of_type(variant, G_VARIANT_TYPE_DICTIONARY);
    json_t *container = has_keys ? json_object() : json_array();
    for (gsize i = 0; i < g_variant_n_children(variant); i++) {
        const char *key = NULL;
        g_autoptr(GVariant) child = NULL;
        if (has_keys) {
            g_variant_get_child(variant, i, "{&s*}", &key, &child);
            json_object_set_new(container, key, convert(child));
        } else {
            child = g_variant_get_child_value(variant, i);
            json_array_append_new(container, convert(child));
        }
    }
    return container;
}

json_t *bl_json_from_variant(GVariant *variant)
{
    g_autoptr(GVariant) owned = g_variant_ref_sink(variant);
    return convert(owned);
}

char *bl_json_print(json_t *value)
{
    g_autoptr(json_t) owned = value;
    char *dumped = json_dumps(owned, JSON_INDENT(2));
    char *text = g_strconcat(dumped, "\n", NULL);
    free(dumped);
    return text;
}

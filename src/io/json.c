#include "io/json.h"

static JsonBuilder *named(JsonBuilder *json, const char *name)
{
    return name ? json_builder_set_member_name(json, name) : json;
}

void bl_json_begin_object(JsonBuilder *json, const char *name)
{
    json_builder_begin_object(named(json, name));
}

void bl_json_begin_array(JsonBuilder *json, const char *name)
{
    json_builder_begin_array(named(json, name));
}

void bl_json_null(JsonBuilder *json, const char *name)
{
    json_builder_add_null_value(named(json, name));
}

void bl_json_boolean(JsonBuilder *json, const char *name, gboolean value)
{
    json_builder_add_boolean_value(named(json, name), value);
}

void bl_json_string(JsonBuilder *json, const char *name, const char *value)
{
    if (!value) {
        bl_json_null(json, name);
        return;
    }
    /* JSON-GLib 1.6 escapes every control character but this one. */
    g_autofree char *writable = g_strdelimit(g_strdup(value), "\x1f", ' ');
    json_builder_add_string_value(named(json, name), writable);
}

void bl_json_number(JsonBuilder *json, const char *name, double value)
{
    if (!isfinite(value))
        bl_json_null(json, name);
    else if (value == floor(value) && fabs(value) < 1e17)
        json_builder_add_int_value(named(json, name), (gint64)value);
    else
        json_builder_add_double_value(named(json, name), value);
}

void bl_json_setting(JsonBuilder *json, const char *name, BlSettingId id, double value)
{
    if (bl_setting(id)->kind == BL_VALUE_CHOICE)
        bl_json_string(json, name, bl_setting(id)->choices[(int)value].id);
    else if (isinf(value))
        bl_json_string(json, name, "inf");
    else
        bl_json_number(json, name, value);
}

char *bl_json_finish(JsonBuilder *json)
{
    g_autoptr(JsonNode) root = json_builder_get_root(json);
    g_autofree char *pretty = json_to_string(root, TRUE);
    /* Only an array's number starts a line with a digit or a minus, and no string spans lines. */
    GString *text = g_string_new(NULL);
    gboolean after_number = FALSE;
    for (const char *line = pretty; *line;) {
        const gsize indent = strspn(line, " ");
        const gsize length = strcspn(line, "\n");
        const gboolean is_number = g_ascii_isdigit(line[indent]) || line[indent] == '-';
        const gboolean joins = is_number || (after_number && line[indent] == ']');
        g_string_append(text, is_number && after_number ? " "
                              : joins || line == pretty ? ""
                                                        : "\n");
        g_string_append_len(text, line + (joins ? indent : 0),
                            (gssize)(length - (joins ? indent : 0)));
        after_number = is_number;
        line += length + (line[length] == '\n');
    }
    g_string_append_c(text, '\n');
    return g_string_free(text, FALSE);
}

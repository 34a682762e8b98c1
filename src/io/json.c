#include "io/json.h"

#include "io/number.h"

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

/* JSON-GLib 1.6 writes 0.4 as 0.40000000000000002, and 1e-08 as the invalid 1e-08.0. */
static void append_line(GString *text, const char *line)
{
    const char *space = strrchr(line, ' ');
    const char *last_word = space ? space + 1 : line;
    if (!(g_ascii_isdigit(*last_word) || *last_word == '-') || strchr(last_word, '"') ||
        !strchr(last_word, '.')) {
        g_string_append(text, line);
        return;
    }
    g_string_append_len(text, line, last_word - line);
    bl_number_append(text, g_ascii_strtod(last_word, NULL));
    g_string_append(text, strchr(last_word, ',') ? "," : "");
}

char *bl_json_finish(JsonBuilder *json)
{
    g_autoptr(JsonNode) root = json_builder_get_root(json);
    g_autofree char *pretty = json_to_string(root, TRUE);
    GString *text = g_string_new(NULL);
    gboolean after_number = FALSE;
    char *rest = NULL;
    /* Only an array's number starts a line with a digit or a minus, and no string spans lines. */
    for (const char *line = strtok_r(pretty, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest)) {
        const char *start = line + strspn(line, " ");
        const gboolean is_number = g_ascii_isdigit(*start) || *start == '-';
        const gboolean joins = is_number || (after_number && *start == ']');
        g_string_append(text, is_number && after_number ? " "
                              : joins || text->len == 0 ? ""
                                                        : "\n");
        append_line(text, joins ? start : line);
        after_number = is_number;
    }
    g_string_append_c(text, '\n');
    return g_string_free(text, FALSE);
}

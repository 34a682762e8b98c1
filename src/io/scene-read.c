#include "core/error.h"
#include "io/file.h"
#include "io/scene-file.h"

#include <glib/gi18n.h>
#include <json-glib/json-glib.h>

#define MAX_DEPTH 16
/* Enough for full training and test sets in the scene and in every pin. */
#define MAX_VALUES (3 * 2 * (BL_MAX_PINS + 1) * BL_MAX_POINTS + 1000)

/* JSON-GLib recurses without limit, and holds the whole document in memory. */
static gboolean check_size(const char *text, GError **error)
{
    int depth = 0;
    int values = 0;
    gboolean in_string = FALSE;
    for (; *text && depth <= MAX_DEPTH && values <= MAX_VALUES; text++) {
        if (in_string) {
            in_string = *text != '"';
            text += *text == '\\' && text[1];
        } else if (*text == '\'' || *text == '/') {
            /* JSON-GLib would take these for a string or a comment, which could hide brackets. */
            g_set_error(error, BL_ERROR, BL_ERROR_DATA,
                        _("The scene is damaged: “%c” stands outside a string"), *text);
            return FALSE;
        } else {
            in_string = *text == '"';
            depth += (*text == '[' || *text == '{') - (depth > 0 && (*text == ']' || *text == '}'));
            values += *text == ',';
        }
    }
    if (depth > MAX_DEPTH)
        g_set_error(error, BL_ERROR, BL_ERROR_DATA,
                    _("The scene is nested deeper than the limit of %d levels"), MAX_DEPTH);
    else if (values > MAX_VALUES)
        g_set_error(error, BL_ERROR, BL_ERROR_DATA,
                    _("The scene holds more than the limit of %d points allows"), BL_MAX_POINTS);
    return depth <= MAX_DEPTH && values <= MAX_VALUES;
}

static gboolean damaged(const char *member, GError **error)
{
    g_autofree char *name = bl_text_excerpt(member);
    g_set_error(error, BL_ERROR, BL_ERROR_DATA,
                _("The scene is damaged: “%s” is missing, unknown or of the wrong kind"), name);
    return FALSE;
}

/* NULL when the member is absent or null. */
static JsonNode *member_of(JsonObject *object, const char *name)
{
    JsonNode *node = json_object_get_member(object, name);
    return node && !JSON_NODE_HOLDS_NULL(node) ? node : NULL;
}

static gboolean holds(JsonNode *node, GType type)
{
    return node && json_node_get_value_type(node) == type;
}

static const char *string_of(JsonNode *node)
{
    const char *text = holds(node, G_TYPE_STRING) ? json_node_get_string(node) : NULL;
    return text && g_utf8_validate(text, -1, NULL) ? text : NULL;
}

static double number_of(JsonNode *node)
{
    return holds(node, G_TYPE_DOUBLE) || holds(node, G_TYPE_INT64) ? json_node_get_double(node)
                                                                   : NAN;
}

static int index_in(const char *const *ids, int count, const char *id)
{
    while (count > 0 && g_strcmp0(ids[count - 1], id) != 0)
        count--;
    return count - 1;
}

static gboolean read_numbers(JsonNode *node, double *numbers, guint count)
{
    if (!holds(node, JSON_TYPE_ARRAY) || json_array_get_length(json_node_get_array(node)) != count)
        return FALSE;
    for (guint i = 0; i < count; i++) {
        numbers[i] = number_of(json_array_get_element(json_node_get_array(node), i));
        if (!isfinite(numbers[i]))
            return FALSE;
    }
    return TRUE;
}

static gboolean read_sample(JsonObject *object, const char *name, BlSample **sample, GError **error)
{
    JsonNode *node = member_of(object, name);
    if (!holds(node, JSON_TYPE_ARRAY))
        return !node || damaged(name, error);
    JsonArray *array = json_node_get_array(node);
    const int count = (int)json_array_get_length(array);
    if (count > BL_MAX_POINTS) {
        g_set_error(error, BL_ERROR, BL_ERROR_DATA, _("There are %d points, and the limit is %d"),
                    count, BL_MAX_POINTS);
        return FALSE;
    }
    bl_sample_unref(*sample);
    *sample = bl_sample_new(count);
    for (int i = 0; i < count; i++) {
        double numbers[3];
        if (!read_numbers(json_array_get_element(array, i), numbers, 3) || fabs(numbers[2]) != 1) {
            g_set_error(error, BL_ERROR, BL_ERROR_DATA,
                        _("The scene is damaged: entry %d of “%s” is not [x, y, ±1]"), i + 1, name);
            return FALSE;
        }
        (*sample)->points[i] = (BlPoint){{numbers[0], numbers[1]}, (int)numbers[2]};
    }
    return TRUE;
}

typedef gboolean (*MemberReader)(BlScene *scene, const char *name, JsonNode *node, GError **error);

/* Reads each member of an object, or each element of an array, if there is one of that name. */
static gboolean read_each(JsonObject *object, const char *name, GType type, MemberReader reader,
                          BlScene *scene, GError **error)
{
    JsonNode *node = member_of(object, name);
    if (!holds(node, type))
        return !node || damaged(name, error);
    g_autoptr(GList) items = type == JSON_TYPE_OBJECT
                                 ? json_object_get_members(json_node_get_object(node))
                                 : json_array_get_elements(json_node_get_array(node));
    for (const GList *item = items; item; item = item->next) {
        const gboolean read =
            type == JSON_TYPE_OBJECT
                ? reader(scene, item->data,
                         json_object_get_member(json_node_get_object(node), item->data), error)
                : reader(scene, name, item->data, error);
        if (!read)
            return FALSE;
    }
    return TRUE;
}

static gboolean read_setting(BlScene *scene, const char *name, JsonNode *node, GError **error)
{
    for (BlSettingId id = 0; id < BL_N_SETTINGS; id++) {
        double *value = &scene->settings.value[id];
        if (!g_str_equal(name, bl_setting(id)->key))
            continue;
        *value = number_of(node);
        return string_of(node) ? bl_setting_parse(id, string_of(node), value, error)
                               : bl_setting_check(id, *value, error);
    }
    return damaged(name, error);
}

static gboolean read_text(BlScene *scene, const char *name, JsonNode *node, GError **error)
{
    const int id = index_in(bl_scene_text_keys, BL_N_TEXTS, name);
    if (id < 0 || !string_of(node))
        return damaged(name, error);
    bl_scene_set_text(scene, id, string_of(node));
    return TRUE;
}

static gboolean read_frame_part(BlScene *scene, const char *name, JsonNode *node, GError **error)
{
    const gboolean is_radius = g_str_equal(name, "radius");
    double pair[2];
    if (!(is_radius || g_str_equal(name, "centre")) || !read_numbers(node, pair, 2) ||
        (is_radius && MIN(pair[0], pair[1]) <= 0))
        return damaged(name, error);
    *(is_radius ? &scene->frame.radius : &scene->frame.centre) = (BlVec){pair[0], pair[1]};
    return TRUE;
}

static gboolean read_overlay(BlScene *scene, const char *name, JsonNode *node, GError **error)
{
    const int overlay = index_in(bl_overlay_ids, BL_N_OVERLAYS, string_of(node));
    if (overlay < 0)
        return damaged(name, error);
    scene->overlay[overlay] = TRUE;
    return TRUE;
}

static gboolean read_training(JsonObject *object, BlScene *scene, GError **error)
{
    const char *learner = string_of(member_of(object, "learner"));
    if (!learner)
        return damaged("learner", error);
    scene->learner = bl_learner_find(learner, error);
    return scene->learner &&
           read_each(object, "settings", JSON_TYPE_OBJECT, read_setting, scene, error) &&
           (!scene->source ||
            bl_distribution_check(bl_distribution(scene->source, &scene->settings), error)) &&
           read_sample(object, "points", &scene->points, error) &&
           read_sample(object, "test", &scene->test, error);
}

static gboolean read_pin(BlScene *scene, const char *name, JsonNode *node, GError **error)
{
    if (!holds(node, JSON_TYPE_OBJECT) || scene->pin_count == BL_MAX_PINS)
        return damaged(name, error);
    bl_scene_pin_self(scene);
    return read_training(json_node_get_object(node), scene->pins[scene->pin_count - 1], error);
}

static gboolean read_state(JsonObject *root, BlScene *scene, GError **error)
{
    JsonNode *source = member_of(root, "source");
    JsonNode *edited = member_of(root, "edited");
    JsonNode *panel = member_of(root, "panel");
    const int panel_index = panel ? index_in(bl_panel_ids, BL_N_PANELS, string_of(panel)) : 0;
    if (edited && !holds(edited, G_TYPE_BOOLEAN))
        return damaged("edited", error);
    if (panel_index < 0)
        return damaged("panel", error);
    if (!source && !member_of(root, "points"))
        return damaged("points", error);
    if (source && (!string_of(source) || !bl_frame_is_identity(scene->frame)))
        return damaged("source", error);
    scene->edited = edited && json_node_get_boolean(edited);
    scene->panel = panel_index;
    scene->source = source ? bl_source_find(string_of(source), error) : NULL;
    return !source || scene->source;
}

static gboolean read_root(JsonObject *root, BlScene *scene, GError **error)
{
    if (g_strcmp0(string_of(member_of(root, "format")), BL_SCENE_FORMAT) != 0) {
        g_set_error(error, BL_ERROR, BL_ERROR_DATA,
                    _("This is JSON, but not a Boundlab scene. Save data as CSV"));
        return FALSE;
    }
    const double version = number_of(member_of(root, "version"));
    if (version > BL_SCENE_VERSION) {
        g_set_error(error, BL_ERROR, BL_ERROR_DATA,
                    _("This scene is of version %g, from a newer Boundlab. This one reads up to "
                      "version %d"),
                    version, BL_SCENE_VERSION);
        return FALSE;
    }
    if (version != BL_SCENE_VERSION)
        return damaged("version", error);
    if (!read_each(root, "frame", JSON_TYPE_OBJECT, read_frame_part, scene, error) ||
        !read_state(root, scene, error) || !read_training(root, scene, error))
        return FALSE;
    if (!member_of(root, "points"))
        bl_scene_draw_points(scene, scene->source);
    return read_each(root, "text", JSON_TYPE_OBJECT, read_text, scene, error) &&
           read_each(root, "overlays", JSON_TYPE_ARRAY, read_overlay, scene, error) &&
           read_each(root, "pins", JSON_TYPE_ARRAY, read_pin, scene, error);
}

BlScene *bl_scene_read(const char *text, GError **error)
{
    if (!check_size(text, error))
        return NULL;
    g_autoptr(JsonParser) parser = json_parser_new();
    g_autoptr(GError) failure = NULL;
    if (!json_parser_load_from_data(parser, text, -1, &failure)) {
        g_autofree char *cause = g_utf8_make_valid(
            failure->message +
                (g_str_has_prefix(failure->message, "<data>:") ? strlen("<data>:") : 0),
            -1);
        /* Translators: the parser's message follows. It starts with the line's number. */
        g_set_error(error, BL_ERROR, BL_ERROR_DATA, _("The scene is damaged at line %s"), cause);
        return NULL;
    }
    g_autoptr(BlScene) scene = bl_scene_new();
    JsonNode *root = json_parser_get_root(parser);
    if (holds(root, JSON_TYPE_OBJECT) ? read_root(json_node_get_object(root), scene, &failure)
                                      : damaged("format", &failure))
        return g_steal_pointer(&scene);
    /* A setting that is out of range is bad data here, not bad usage. */
    g_set_error_literal(error, BL_ERROR, BL_ERROR_DATA, failure->message);
    return NULL;
}

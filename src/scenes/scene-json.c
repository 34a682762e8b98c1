#include "scenes/scene-json.h"

#include "core/error.h"
#include "core/text.h"
#include "io/file.h"
#include "scenes/scene-file.h"
#include "scenes/table-json.h"
#include "scenes/view-json.h"
#include "views/view-fields.h"

#include <glib/gi18n.h>

#define MAX_DEPTH 16
#define MAX_OTHER_VALUES 100000
/* All four lists of points at their longest, in the scene and in every pin. */
#define MAX_POINTS (4 * (BL_MAX_PINS + 1) * BL_MAX_POINTS)

#define VERSION_1_PIN "learner", "settings", "points", "test"
#define VERSION_1_SCENE                                                                            \
    VERSION_1_PIN, "format", "version", "text", "source", "edited", "frame", "panel", "overlays",  \
        "pins"

#define VERSION_2_PIN                                                                              \
    VERSION_1_PIN, "text", "source", "edited", "frame", "scale", "unlabelled", "population",       \
        BL_MAPPING_MEMBERS
#define VERSION_2_SCENE VERSION_1_SCENE, VERSION_2_PIN, BL_TABLE_MEMBERS, BL_VIEW_MEMBERS

static const char *const *const scene_members[BL_SCENE_VERSION] = {
    (const char *const[]){VERSION_1_SCENE, NULL},
    (const char *const[]){VERSION_2_SCENE, NULL},
    (const char *const[]){VERSION_2_SCENE, "keeps-repeats", "hindsight", "picks", NULL},
};
static const char *const *const pin_members[BL_SCENE_VERSION] = {
    (const char *const[]){VERSION_1_PIN, NULL},
    (const char *const[]){VERSION_2_PIN, NULL},
    (const char *const[]){VERSION_2_PIN, "keeps-repeats", NULL},
};

gboolean bl_scene_damaged(const char *member, GError **error)
{
    g_autofree char *name = bl_text_excerpt(member);
    return bl_data_error(
        error, _("The scene is damaged: “%s” is missing, unknown or of the wrong kind"), name);
}

gboolean bl_scene_read_flag(const json_t *object, const char *key, gboolean *flag, GError **error)
{
    const json_t *member = json_object_get(object, key);
    if (json_is_boolean(member))
        *flag = json_is_true(member);
    return !member || json_is_null(member) || json_is_boolean(member) ||
           bl_scene_damaged(key, error);
}

/* The parser holds the whole document in memory, at a hundred bytes or more for each `[]`. */
static gboolean check_size(const char *text, GError **error)
{
    int depth = 0;
    int arrays = 0;
    int commas = 0;
    int others = 0; /* strings and objects */
    for (gboolean in_string = FALSE; *text && depth <= MAX_DEPTH; text++) {
        if (in_string) {
            in_string = *text != '"';
            text += *text == '\\' && text[1];
            continue;
        }
        in_string = *text == '"';
        depth += (*text == '[' || *text == '{') - (depth > 0 && (*text == ']' || *text == '}'));
        arrays += *text == '[';
        commas += *text == ',';
        others += *text == '{' || *text == '"';
    }
    if (depth > MAX_DEPTH)
        g_set_error(error, BL_ERROR, BL_ERROR_DATA,
                    _("The scene is nested deeper than the limit of %d levels"), MAX_DEPTH);
    else if (others > MAX_OTHER_VALUES || arrays > MAX_POINTS + MAX_OTHER_VALUES ||
             commas > 4 * MAX_POINTS + MAX_OTHER_VALUES)
        g_set_error(error, BL_ERROR, BL_ERROR_DATA,
                    _("The scene holds more than the limit of %d points allows"), BL_MAX_POINTS);
    else
        return TRUE;
    return FALSE;
}

static json_t *parse(const char *text, GPtrArray *notes, GError **error)
{
    /* Read as an integer, a coordinate of 2⁶³ or more would be an error. */
    const size_t flags = JSON_DECODE_INT_AS_REAL;
    json_error_t failure;
    json_t *root = json_loads(text, flags | JSON_REJECT_DUPLICATES, &failure);
    if (!root && json_error_code(&failure) == json_error_duplicate_key) {
        g_ptr_array_add(
            notes,
            g_strdup_printf(
                _("Line %d of the scene sets a member for the second time. The last value counts."),
                failure.line));
        root = json_loads(text, flags, &failure);
    }
    if (!root) {
        g_autofree char *cause = g_utf8_make_valid(failure.text, -1);
        /* Translators: the parser's message follows the colon. */
        g_set_error(error, BL_ERROR, BL_ERROR_DATA, _("The file is damaged at line %d: %s"),
                    failure.line, cause);
    }
    return root;
}

static gboolean is_known(const char *const *known, const char *key)
{
    for (int i = 0; bl_view_field_at(i); i++)
        if (g_strcmp0(bl_view_field_at(i)->key, key) == 0 &&
            g_strv_contains(known, BL_VIEW_MEMBERS))
            return TRUE;
    return g_strv_contains(known, key);
}

void bl_json_drop_unknown(json_t *object, const char *const *known, GPtrArray *notes)
{
    enum {
        MAX_NOTES = 8
    };
    for (void *member = json_object_iter(object); member;) {
        const char *key = json_object_iter_key(member);
        member = json_object_iter_next(object, member);
        if (is_known(known, key))
            continue;
        g_autofree char *name = bl_text_excerpt(key);
        if (notes->len < MAX_NOTES)
            g_ptr_array_add(
                notes, g_strdup_printf(
                           _("Ignored “%s”, which is not a known member. Is it misspelt?"), name));
        json_object_del(object, key);
    }
}

/* Version 1 did not record whether its frame was fitted, or on which points. */
static void migrate_from_version_1(json_t *root)
{
    json_object_set_new(root, "scale", json_string(bl_scale_ids[BL_SCALE_GIVEN]));
}

json_t *bl_json_load(const char *text, GPtrArray *notes, GError **error)
{
    return check_size(text, error) ? parse(text, notes, error) : NULL;
}

GBytes *bl_json_to_file(json_t *root, GError **error)
{
    g_autofree char *text = bl_json_print(root);
    return bl_file_check_size(strlen(text), error) && check_size(text, error)
               ? bl_text_to_bytes(g_steal_pointer(&text))
               : NULL;
}

static void drop_unknown_of(json_t *scene, int version, GPtrArray *notes)
{
    json_t *pins = json_object_get(scene, "pins");
    bl_json_drop_unknown(scene, scene_members[version - 1], notes);
    for (gsize i = 0; i < json_array_size(pins); i++)
        bl_json_drop_unknown(json_array_get(pins, i), pin_members[version - 1], notes);
}

void bl_scene_json_tidy(json_t *scene, GPtrArray *notes)
{
    drop_unknown_of(scene, BL_SCENE_VERSION, notes);
}

gboolean bl_scene_json_upgrade(json_t *root, GPtrArray *notes, GError **error)
{
    if (g_strcmp0(json_string_value(json_object_get(root, "format")), BL_SCENE_FORMAT) != 0)
        return bl_data_error(error, _("This is JSON, but not a Boundlab scene. Save data as CSV"));
    const double version = json_number_value(json_object_get(root, "version"));
    if (version > BL_SCENE_VERSION)
        return bl_data_error(
            error,
            _("This scene is of version %g, from a newer Boundlab. This one reads up to "
              "version %d"),
            version, BL_SCENE_VERSION);
    if (version < 1 || version != floor(version)) {
        bl_scene_damaged("version", error);
        return FALSE;
    }

    drop_unknown_of(root, (int)version, notes);
    if (version == 1)
        migrate_from_version_1(root);
    return TRUE;
}

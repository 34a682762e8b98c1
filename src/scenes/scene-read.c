#include "core/error.h"
#include "core/text.h"
#include "scenes/hindsight-json.h"
#include "scenes/sample-json.h"
#include "scenes/scene-file.h"
#include "scenes/scene-json.h"
#include "scenes/table-json.h"
#include "scenes/view-json.h"

#include <glib/gi18n.h>

/* Where the members of a scene or of a pin go. A pin has no words and no settings of the bounds. */
typedef struct {
    BlData *data;
    BlConfig *config;
    BlSettings *bound_settings;
    BlWords *words;
    const BlData *base; /* whose lists of points may all be NULL */
} Parts;

static double number_of(const json_t *value)
{
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static int index_in(const char *const *ids, int count, const char *id)
{
    while (count > 0 && g_strcmp0(ids[count - 1], id) != 0)
        count--;
    return count - 1;
}

static gboolean read_numbers(const json_t *array, double *numbers, gsize count)
{
    for (gsize i = 0; i < count; i++) {
        numbers[i] = number_of(json_array_get(array, i));
        if (!isfinite(numbers[i]))
            return FALSE;
    }
    return json_array_size(array) == count;
}

static gboolean read_sample(const json_t *object, const char *name, const BlSample *base,
                            BlSample **sample, GError **error)
{
    const json_t *array = bl_json_member(object, name);
    if (!json_is_array(array))
        return !array || bl_scene_damaged(name, error);
    BlSample *read = bl_sample_from_json(array, name, base, error);
    if (!read)
        return FALSE;
    bl_sample_unref(*sample);
    *sample = read;
    return TRUE;
}

typedef gboolean (*MemberReader)(const Parts *parts, const char *key, const json_t *value,
                                 GError **error);

/* Reads each member of the object of that name, if there is one. */
static gboolean read_members(const json_t *parent, const char *name, MemberReader reader,
                             const Parts *parts, GError **error)
{
    json_t *object = bl_json_member(parent, name);
    if (!json_is_object(object))
        return !object || bl_scene_damaged(name, error);
    for (void *member = json_object_iter(object); member;
         member = json_object_iter_next(object, member))
        if (!reader(parts, json_object_iter_key(member), json_object_iter_value(member), error))
            return FALSE;
    return TRUE;
}

static gboolean read_setting(const Parts *parts, const char *key, const json_t *value,
                             GError **error)
{
    const BlSetting *setting = bl_setting_find(key);
    if (!setting)
        return bl_scene_damaged(key, error);
    double number = number_of(value);
    if (json_is_string(value) ? !bl_setting_parse(setting, json_string_value(value), &number, error)
                              : !bl_setting_check(setting, number, error))
        return FALSE;
    BlSettings *owner =
        setting->scope == BL_SCOPE_DATA ? &parts->data->settings : parts->bound_settings;
    if (setting->scope == BL_SCOPE_LEARNER)
        bl_config_set(parts->config, setting, number);
    else if (owner)
        bl_settings_set(owner, setting, number);
    return TRUE;
}

static gboolean read_text(const Parts *parts, const char *key, const json_t *value, GError **error)
{
    const int name = index_in(bl_name_keys, BL_N_NAMES, key);
    const int words = parts->words ? index_in(bl_words_keys, BL_N_WORDS, key) : -1;
    if (MAX(name, words) < 0 || !json_is_string(value))
        return bl_scene_damaged(key, error);
    bl_text_assign(name >= 0 ? &parts->data->names[name] : &parts->words->text[words],
                   json_string_value(value));
    return TRUE;
}

static gboolean read_frame_part(const Parts *parts, const char *key, const json_t *value,
                                GError **error)
{
    BlFrame *frame = &parts->data->frame;
    const gboolean is_radius = g_str_equal(key, "radius");
    double pair[2];
    if (!(is_radius || g_str_equal(key, "centre")) || !read_numbers(value, pair, 2) ||
        (is_radius && MIN(pair[0], pair[1]) <= 0))
        return bl_scene_damaged(key, error);
    *(is_radius ? &frame->radius : &frame->centre) = (BlVec){pair[0], pair[1]};
    return TRUE;
}

static gboolean read_origin(const json_t *object, BlData *data, GError **error)
{
    const json_t *source = json_object_get(object, "source");
    const json_t *scale = bl_json_member(object, "scale");
    const int scale_index =
        scale ? index_in(bl_scale_ids, G_N_ELEMENTS(bl_scale_ids), json_string_value(scale))
              : (int)data->scale;
    if (!bl_scene_read_flag(object, "edited", &data->edited, error) ||
        !bl_scene_read_flag(object, "keeps-repeats", &data->keeps_repeats, error))
        return FALSE;
    if (scale_index < 0)
        return bl_scene_damaged("scale", error);
    if (source && !json_is_null(source) && !json_is_string(source))
        return bl_scene_damaged("source", error);
    data->scale = scale_index;
    if (g_strcmp0(json_string_value(source), bl_source_population.id) == 0)
        data->source = &bl_source_population;
    else if (source)
        data->source =
            json_is_string(source) ? bl_source_find(json_string_value(source), error) : NULL;
    return data->source || !json_is_string(source);
}

/* What is absent stays as it is in `parts`. */
static gboolean read_parts(const json_t *object, const Parts *parts, GError **error)
{
    BlData *data = parts->data;
    const char *learner = json_string_value(bl_json_member(object, "learner"));
    if (!learner)
        return bl_scene_damaged("learner", error);
    const BlLearner *chosen = bl_learner_find(learner, error);
    if (!chosen)
        return FALSE;
    bl_config_choose(parts->config, chosen);
    for (BlNameId id = 0; id < BL_N_NAMES && bl_json_member(object, "text"); id++)
        bl_text_assign(&data->names[id], NULL);
    if (!read_origin(object, data, error) ||
        !read_members(object, "frame", read_frame_part, parts, error) ||
        !read_members(object, "settings", read_setting, parts, error) ||
        !read_members(object, "text", read_text, parts, error) ||
        !read_sample(object, "points", parts->base->points, &data->points, error) ||
        !read_sample(object, "test", parts->base->test, &data->test, error) ||
        !read_sample(object, "unlabelled", parts->base->unlabelled, &data->unlabelled, error) ||
        !read_sample(object, "population", parts->base->population, &data->population, error))
        return FALSE;
    if (data->source == &bl_source_population && data->population->count == 0)
        return bl_data_error(
            error, _("This scene’s world has no points to draw from: “population” is empty"));
    if (data->source != &bl_source_population && data->population->count > 0)
        return bl_scene_damaged("population", error);
    const char *damaged = bl_mapping_read(object, data);
    if (damaged)
        return bl_scene_damaged(damaged, error);
    if (data->scale != BL_SCALE_GIVEN)
        bl_data_set_scale(data, data->scale);
    if (data->source && bl_data_frame_origin(data) != BL_FRAME_FIXED)
        return bl_scene_damaged("source", error);
    return !data->source || bl_distribution_check(bl_data_distribution(data), error);
}

static gboolean read_pins(const json_t *root, const BlData *base, BlScene *scene, GError **error)
{
    const json_t *pins = bl_json_member(root, "pins");
    if (pins && (!json_is_array(pins) || json_array_size(pins) > BL_MAX_PINS))
        return bl_scene_damaged("pins", error);
    for (gsize i = 0; i < json_array_size(pins); i++) {
        if (!json_is_object(json_array_get(pins, i)))
            return bl_scene_damaged("pins", error);
        BlPin *pin = bl_scene_pin(scene);
        if (!read_parts(json_array_get(pins, i),
                        &(Parts){&pin->data, &pin->config, NULL, NULL, base}, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean read_picks(const json_t *array, BlData *data)
{
    const gsize count = json_array_size(array);
    g_autofree int *picks = g_new(int, count + 1);
    for (gsize i = 0; i < count; i++) {
        const double pick = json_number_value(json_array_get(array, i));
        if (!json_is_number(json_array_get(array, i)) || pick != floor(pick) || pick < 0 ||
            pick >= data->population->count)
            return FALSE;
        picks[i] = (int)pick;
    }
    /* If m was changed in the file, they belong to another sample. */
    if (count > 0 && (int)count == bl_settings_int(&data->settings, &bl_setting_points))
        data->picks = g_bytes_new(picks, count * sizeof *picks);
    return json_is_array(array);
}

static gboolean read_page(const json_t *root, const BlData *base, BlPage *page, GError **error)
{
    BlScene *scene = page->scene;
    if (!read_parts(
            root,
            &(Parts){&scene->data, &scene->config, &scene->bound_settings, &scene->words, base},
            error))
        return FALSE;
    if (bl_json_member(root, "hindsight") &&
        !bl_hindsight_from_json(bl_json_member(root, "hindsight"), &scene->hindsight))
        return bl_scene_damaged("hindsight", error);
    if (bl_json_member(root, "picks") && !read_picks(bl_json_member(root, "picks"), &scene->data))
        return bl_scene_damaged("picks", error);
    if (!bl_json_member(root, "points")) {
        if (!scene->data.source)
            return bl_scene_damaged("points", error);
        bl_data_draw(&scene->data, scene->data.source);
    }
    return read_pins(root, base, scene, error) && bl_view_state_read(&page->view, root, error);
}

static gboolean read_checked(const json_t *root, const BlData *base, BlPage *page, GError **error)
{
    g_auto(BlPage) read = bl_page_of(bl_scene_new());
    g_autoptr(GError) failure = NULL;
    if (!read_page(root, base ? base : &(BlData){0}, &read, &failure)) {
        /* A setting that is out of range is bad data here, not bad usage. */
        g_set_error_literal(error, BL_ERROR, BL_ERROR_DATA, failure->message);
        return FALSE;
    }
    *page = bl_page_copy(&read);
    return TRUE;
}

gboolean bl_page_from_json(json_t *root, BlPage *page, GPtrArray *notes, GError **error)
{
    return bl_scene_json_upgrade(root, notes, error) && read_checked(root, NULL, page, error);
}

BlScene *bl_scene_from_json(json_t *object, const BlData *base, GPtrArray *notes, GError **error)
{
    BlPage page = {0};
    bl_scene_json_tidy(object, notes);
    if (json_is_object(object))
        read_checked(object, base, &page, error);
    else
        bl_scene_damaged("scene", error);
    return page.scene;
}

gboolean bl_scene_read(const char *text, BlPage *page, GPtrArray *notes, GError **error)
{
    g_autoptr(json_t) root = bl_json_load(text, notes, error);
    return root && bl_page_from_json(root, page, notes, error);
}

#include "io/json.h"
#include "scenes/hindsight-json.h"
#include "scenes/sample-json.h"
#include "scenes/scene-json.h"
#include "scenes/table-json.h"
#include "scenes/view-json.h"
#include "study/claims/hindsight.h"

static void add_texts(json_t *object, const char *const *keys, GRefString *const *texts, int count)
{
    for (int i = 0; i < count; i++)
        if (texts[i])
            json_object_set_new(object, keys[i], bl_json_string(texts[i]));
}

/* A pin passes NULL for `bound_settings`, which are then left out. */
static json_t *settings_json(const BlData *data, const BlConfig *config,
                             const BlSettings *bound_settings)
{
    const BlSettings *const owners[] = {[BL_SCOPE_LEARNER] = &config->settings,
                                        [BL_SCOPE_DATA] = &data->settings,
                                        [BL_SCOPE_BOUNDS] = bound_settings};
    json_t *settings = json_object();
    for (int i = 0; bl_setting_at(i); i++) {
        const BlSetting *setting = bl_setting_at(i);
        if (owners[setting->scope])
            json_object_set_new(
                settings, setting->key,
                bl_json_setting(setting, bl_settings_get(owners[setting->scope], setting)));
    }
    return settings;
}

/* The members that a scene and a pin both have, except the points. */
static void add_setup(json_t *object, const BlData *data, const BlConfig *config,
                      const BlSettings *bound_settings)
{
    const BlFrame frame = data->frame;
    json_t *text = json_object();
    add_texts(text, bl_name_keys, data->names, BL_N_NAMES);
    json_object_set_new(object, "text", text);
    json_object_set_new(object, "source", bl_json_string(data->source ? data->source->id : NULL));
    json_object_set_new(object, "edited", json_boolean(data->edited));
    json_object_set_new(object, "keeps-repeats", json_boolean(data->keeps_repeats));
    json_object_set_new(object, "scale", json_string(bl_scale_ids[data->scale]));
    json_object_set_new(object, "frame",
                        json_pack("{s[ff] s[ff]}", "centre", frame.centre.x, frame.centre.y,
                                  "radius", frame.radius.x, frame.radius.y));
    json_object_set_new(object, "learner", json_string(config->learner->id));
    json_object_set_new(object, "settings", settings_json(data, config, bound_settings));
}

/* A pin leaves out the points that it shares with its scene. */
static void add_points(json_t *object, const BlData *data, const BlData *shared, const BlData *base)
{
    bl_mapping_write(data, shared, object);
    if (!shared || !bl_sample_equal(data->points, shared->points))
        json_object_set_new(object, "points", bl_sample_to_json(data->points, base->points));
    if (!shared || !bl_sample_equal(data->test, shared->test))
        json_object_set_new(object, "test", bl_sample_to_json(data->test, base->test));
    if (shared ? !bl_sample_equal(data->unlabelled, shared->unlabelled)
               : data->unlabelled->count > 0)
        json_object_set_new(object, "unlabelled",
                            bl_sample_to_json(data->unlabelled, base->unlabelled));
    if (shared ? !bl_sample_equal(data->population, shared->population)
               : data->population->count > 0)
        json_object_set_new(object, "population",
                            bl_sample_to_json(data->population, base->population));
}

static json_t *picks_json(GBytes *bytes)
{
    const int *picks = g_bytes_get_data(bytes, NULL);
    json_t *array = json_array();
    for (gsize i = 0; i < g_bytes_get_size(bytes) / sizeof *picks; i++)
        json_array_append_new(array, json_integer(picks[i]));
    return array;
}

static void add_scene(json_t *root, const BlScene *scene, const BlData *base)
{
    add_setup(root, &scene->data, &scene->config, &scene->bound_settings);
    add_texts(json_object_get(root, "text"), bl_words_keys, scene->words.text, BL_N_WORDS);
    if (bl_scene_has_record(scene))
        json_object_set_new(root, "hindsight", bl_hindsight_to_json(&scene->hindsight));
    add_points(root, &scene->data, NULL, base);
    if (scene->data.picks)
        json_object_set_new(root, "picks", picks_json(scene->data.picks));

    json_t *pins = json_array();
    for (const BlPin *pin = scene->pins; pin < scene->pins + scene->pin_count; pin++) {
        json_t *object = json_object();
        add_setup(object, &pin->data, &pin->config, NULL);
        add_points(object, &pin->data, &scene->data, base);
        json_array_append_new(pins, object);
    }
    json_object_set_new(root, "pins", pins);
}

static json_t *file_json(const BlScene *scene, const BlViewState *view)
{
    json_t *root = json_pack("{ss si}", "format", BL_SCENE_FORMAT, "version", BL_SCENE_VERSION);
    bl_view_state_write(view, root);
    add_scene(root, scene, &(BlData){0});
    bl_tables_write(&scene->data, root);
    return root;
}

char *bl_scene_write(const BlScene *scene, const BlViewState *view)
{
    return bl_json_print(file_json(scene, view));
}

GBytes *bl_page_to_file(const BlPage *page, GError **error)
{
    return bl_json_to_file(file_json(page->scene, &page->view), error);
}

json_t *bl_scene_to_json(const BlScene *scene, const BlData *base)
{
    json_t *object = json_object();
    add_scene(object, scene, base ? base : &(BlData){0});
    if (bl_data_is_as_drawn(&scene->data))
        json_object_del(object, "points");
    return object;
}

#include "io/json.h"
#include "io/scene-file.h"

const char *const bl_scene_text_keys[] = {"x",     "y",       "negative", "positive",
                                          "title", "caption", "try-this"};

static void write_sample(JsonBuilder *json, const char *name, const BlSample *sample)
{
    bl_json_begin_array(json, name);
    for (const BlPoint *point = sample->points; point < sample->points + sample->count; point++) {
        bl_json_begin_array(json, NULL);
        bl_json_number(json, NULL, point->at.x);
        bl_json_number(json, NULL, point->at.y);
        bl_json_number(json, NULL, point->label);
        json_builder_end_array(json);
    }
    json_builder_end_array(json);
}

static void write_pair(JsonBuilder *json, const char *name, BlVec pair)
{
    bl_json_begin_array(json, name);
    bl_json_number(json, NULL, pair.x);
    bl_json_number(json, NULL, pair.y);
    json_builder_end_array(json);
}

/* What a scene and its pins both have. A pin leaves out the points that it shares. */
static void write_training(JsonBuilder *json, const BlScene *scene, const BlScene *parent)
{
    bl_json_string(json, "learner", scene->learner->id);
    bl_json_begin_object(json, "settings");
    for (BlSettingId id = 0; id < BL_N_SETTINGS; id++)
        bl_json_setting(json, bl_setting(id)->key, id, scene->settings.value[id]);
    json_builder_end_object(json);
    if (!parent || !bl_sample_equal(scene->points, parent->points))
        write_sample(json, "points", scene->points);
    if (!parent || !bl_sample_equal(scene->test, parent->test))
        write_sample(json, "test", scene->test);
}

char *bl_scene_write(const BlScene *scene)
{
    g_autoptr(JsonBuilder) json = json_builder_new();
    bl_json_begin_object(json, NULL);
    bl_json_string(json, "format", BL_SCENE_FORMAT);
    bl_json_number(json, "version", BL_SCENE_VERSION);
    bl_json_begin_object(json, "text");
    for (BlTextId id = 0; id < BL_N_TEXTS; id++)
        if (scene->text[id])
            bl_json_string(json, bl_scene_text_keys[id], scene->text[id]);
    json_builder_end_object(json);

    bl_json_string(json, "source", scene->source ? scene->source->id : NULL);
    bl_json_boolean(json, "edited", scene->edited);
    bl_json_begin_object(json, "frame");
    write_pair(json, "centre", scene->frame.centre);
    write_pair(json, "radius", scene->frame.radius);
    json_builder_end_object(json);
    bl_json_string(json, "panel", bl_panel_ids[scene->panel]);
    bl_json_begin_array(json, "overlays");
    for (BlOverlay overlay = 0; overlay < BL_N_OVERLAYS; overlay++)
        if (scene->overlay[overlay])
            bl_json_string(json, NULL, bl_overlay_ids[overlay]);
    json_builder_end_array(json);

    write_training(json, scene, NULL);
    bl_json_begin_array(json, "pins");
    for (int i = 0; i < scene->pin_count; i++) {
        bl_json_begin_object(json, NULL);
        write_training(json, scene->pins[i], scene);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
    json_builder_end_object(json);
    return bl_json_finish(json);
}

#include "scenes/hindsight-json.h"

#include "study/claims/hindsight.h"
#include "study/sweep.h"

json_t *bl_hindsight_to_json(const BlHindsight *hindsight)
{
    const BlSettings *values = &hindsight->first_values;
    json_t *first = json_object();
    json_t *swept = json_object();
    if (hindsight->first_learner)
        json_object_set_new(first, "learner", json_string(hindsight->first_learner));
    for (int i = 0; i < values->count; i++)
        json_object_set_new(first, values->items[i].setting->key,
                            bl_json_setting(values->items[i].setting, values->items[i].value));
    for (int i = 0; i < hindsight->swept.count; i++)
        json_object_set_new(swept, hindsight->swept.items[i].setting->key,
                            json_integer((int)hindsight->swept.items[i].value));
    return json_pack("{so so ss*}", "first", first, "swept", swept, "tuned", hindsight->tuned);
}

static gboolean read_first(const char *key, const json_t *value, BlHindsight *hindsight)
{
    const BlSetting *setting = bl_setting_find(key);
    double number = json_is_number(value) ? json_number_value(value) : NAN;
    if (g_str_equal(key, "learner") && json_is_string(value)) {
        const BlLearner *learner = bl_learner_find(json_string_value(value), NULL);
        hindsight->first_learner = learner ? learner->id : NULL;
        return hindsight->first_learner != NULL;
    }
    if (!setting ||
        (json_is_string(value) ? !bl_setting_parse(setting, json_string_value(value), &number, NULL)
                               : !bl_setting_check(setting, number, NULL)))
        return FALSE;
    bl_settings_set(&hindsight->first_values, setting, number);
    return TRUE;
}

gboolean bl_hindsight_from_json(const json_t *object, BlHindsight *hindsight)
{
    json_t *first = NULL;
    json_t *swept = NULL;
    const char *tuned = NULL;
    if (json_unpack((json_t *)object, "{s?o s?o s?s !}", "first", &first, "swept", &swept, "tuned",
                    &tuned) != 0 ||
        (first && !json_is_object(first)) || (swept && !json_is_object(swept)))
        return FALSE;
    const char *key = NULL;
    const json_t *value = NULL;
    json_object_foreach(first, key, value)
    {
        if (!read_first(key, value, hindsight))
            return FALSE;
    }
    json_object_foreach(swept, key, value)
    {
        if (!bl_setting_find(key) || json_number_value(value) < 1 ||
            json_number_value(value) > BL_MAX_SWEPT)
            return FALSE;
        bl_settings_set(&hindsight->swept, bl_setting_find(key), json_number_value(value));
    }
    hindsight->tuned = bl_tuned_id(tuned);
    return !tuned || hindsight->tuned;
}

#include "study/compared.h"

#include <glib/gi18n.h>

BlCompared bl_compare_pins(const BlAnalysis *analysis, BlPace pace, const BlWork *work)
{
    const BlScene *scene = analysis->scene;
    BlCompared compared = {0};
    for (int pin = -1; pin < scene->pin_count; pin++) {
        g_autoptr(BlScene) own = bl_scene_copy(scene);
        bl_scene_clear_pins(own);
        if (pin >= 0) {
            own->config = scene->pins[pin].config;
            bl_scene_set(own, &bl_setting_hold_out,
                         bl_settings_get(&scene->pins[pin].data.settings, &bl_setting_hold_out));
        }
        BlAnalysis *entry = bl_analyse_at_pace(own, BL_NO_DEMO, analysis, pace, work);
        if (!entry) {
            bl_compared_clear(&compared);
            break;
        }
        compared.items[compared.count++] = entry;
    }
    return compared;
}

void bl_compared_clear(BlCompared *compared)
{
    while (compared->count > 0)
        bl_analysis_unref(compared->items[--compared->count]);
}

char *bl_compared_describe(const BlAnalysis *entry)
{
    const double share = bl_scene_get(entry->scene, &bl_setting_hold_out);
    g_autofree char *learner = bl_config_describe(&entry->scene->config);
    return share > 0 ? g_strdup_printf("%s · %s = %g", learner, _(bl_setting_hold_out.name), share)
                     : g_steal_pointer(&learner);
}

#include "learners/configuration.h"

#include <glib/gi18n.h>

gboolean bl_learner_has_setting(const BlLearner *learner, const BlSetting *setting)
{
    for (int i = 0; learner->settings[i]; i++)
        if (learner->settings[i] == setting)
            return TRUE;
    return FALSE;
}

static const BlLearner *chosen_in_menu(const BlLearner *learner)
{
    return learner->inner ? learner->inner : learner;
}

void bl_config_choose(BlConfig *config, const BlLearner *learner)
{
    config->learner = bl_settings_int(&config->settings, &bl_setting_pick)
                          ? bl_learner_with_pick(chosen_in_menu(learner))
                          : chosen_in_menu(learner);
}

void bl_config_set(BlConfig *config, const BlSetting *setting, double value)
{
    bl_settings_set(&config->settings, setting, value);
    bl_config_choose(config, config->learner);
}

BlSettings bl_config_used_settings(const BlConfig *config)
{
    const gboolean chooses_kernel = bl_learner_has_setting(config->learner, &bl_setting_kernel);
    const BlKernelKind kernel = bl_settings_kernel(&config->settings).kind;
    BlSettings used = {0};
    for (const BlSetting *const *setting = config->learner->settings; *setting; setting++) {
        const gboolean is_of_other_kernel =
            (*setting == &bl_setting_sigma && kernel != BL_KERNEL_RBF) ||
            (*setting == &bl_setting_degree && kernel != BL_KERNEL_POLY);
        if (!(chooses_kernel && is_of_other_kernel))
            bl_settings_set(&used, *setting, bl_settings_get(&config->settings, *setting));
    }
    return used;
}

gboolean bl_config_uses_lines(const BlConfig *config)
{
    return config->learner->uses_lines ||
           (bl_learner_has_setting(config->learner, &bl_setting_kernel) &&
            bl_settings_kernel(&config->settings).kind == BL_KERNEL_LINEAR);
}

gboolean bl_config_equal(const BlConfig *a, const BlConfig *b)
{
    return a->learner == b->learner && bl_settings_equal(&a->settings, &b->settings);
}

void bl_key_add_config(BlKey *key, const BlConfig *config)
{
    const BlSettings used = bl_config_used_settings(config);
    bl_key_add_text(key, config->learner->id);
    bl_key_add_settings(key, &used);
}

char *bl_config_describe(const BlConfig *config)
{
    const BlSettings used = bl_config_used_settings(config);
    GString *text = g_string_new(_(chosen_in_menu(config->learner)->name));
    for (int i = 0; i < used.count; i++) {
        const BlSetting *setting = used.items[i].setting;
        if (setting->scope == BL_SCOPE_BOUNDS ||
            (setting->minor && used.items[i].value == setting->initial))
            continue;
        g_autofree char *value = bl_setting_format(setting, used.items[i].value);
        if (setting == &bl_setting_kernel)
            g_string_append_printf(text, " · %s", value);
        else if (setting->choices == bl_switch_choices)
            g_string_append_printf(text, " · %s", _(setting->name));
        else
            g_string_append_printf(text, " · %s = %s", _(setting->name), value);
    }
    return g_string_free(text, FALSE);
}

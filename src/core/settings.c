#include "core/settings.h"

#include "core/error.h"
#include "core/sample.h"

#include <glib/gi18n.h>

static const BlChoice kernels[] = {
    [BL_KERNEL_LINEAR] = {"linear", N_("Linear")},
    [BL_KERNEL_POLY] = {"poly", N_("Polynomial")},
    /* Translators: the radial basis function kernel. */
    [BL_KERNEL_RBF] = {"rbf", N_("RBF")},
};

static const BlSetting table[BL_N_SETTINGS] = {
    [BL_SETTING_KERNEL] = {.key = "kernel",
                           .name = N_("Kernel"),
                           .help = N_("Kernel: linear, poly or rbf"),
                           .kind = BL_VALUE_CHOICE,
                           .initial = BL_KERNEL_RBF,
                           .max = BL_KERNEL_RBF,
                           .choices = kernels},
    [BL_SETTING_SIGMA] = {.key = "sigma",
                          .name = "σ",
                          .help = N_("Width σ of the RBF kernel"),
                          .logarithmic = TRUE,
                          .initial = 0.4,
                          .min = 1e-6,
                          .max = 1e6,
                          .slider_min = 0.01,
                          .slider_max = 5},
    [BL_SETTING_DEGREE] = {.key = "degree",
                           .name = N_("Degree"),
                           .help = N_("Degree of the polynomial kernel"),
                           .kind = BL_VALUE_WHOLE,
                           .initial = 3,
                           .min = 1,
                           .max = BL_MAX_DEGREE,
                           .slider_min = 1,
                           .slider_max = BL_MAX_DEGREE},
    [BL_SETTING_COST] = {.key = "cost",
                         .name = "C",
                         .help = N_("Cost C of a margin violation; inf is the hard margin"),
                         .kind = BL_VALUE_REAL_OR_INFINITE,
                         .logarithmic = TRUE,
                         .initial = 10,
                         .min = 1e-9,
                         .max = 1e12,
                         .slider_min = 0.01,
                         .slider_max = 1e4},
    [BL_SETTING_EPOCHS] = {.key = "epochs",
                           .name = N_("Epochs"),
                           .help = N_("Most sweeps through the sample"),
                           .kind = BL_VALUE_WHOLE,
                           .logarithmic = TRUE,
                           .initial = 1000,
                           .min = 1,
                           .max = 100000,
                           .slider_min = 1,
                           .slider_max = 10000},
    [BL_SETTING_BOX] = {.key = "box",
                        .name = N_("Box"),
                        .help = N_("Largest size of an integer coefficient"),
                        .kind = BL_VALUE_WHOLE,
                        .logarithmic = TRUE,
                        .initial = 5,
                        .min = 1,
                        .max = 1e9,
                        .slider_min = 1,
                        .slider_max = 100},
    [BL_SETTING_RVM_BOX] = {.key = "rvm-box",
                            .flag = "box",
                            .name = N_("Box"),
                            .help = N_("Largest size of an integer coefficient"),
                            .kind = BL_VALUE_WHOLE,
                            .logarithmic = TRUE,
                            .initial = 1023,
                            .min = 1,
                            .max = 1e9,
                            .slider_min = 1,
                            .slider_max = 65535},
    [BL_SETTING_MEMBERS] = {.key = "members",
                            .name = N_("Members"),
                            .help = N_("Permutations that the ensemble trains on"),
                            .kind = BL_VALUE_WHOLE,
                            .initial = 25,
                            .min = 1,
                            .max = 1000,
                            .slider_min = 1,
                            .slider_max = 100},
    [BL_SETTING_K] = {.key = "k",
                      .name = "k",
                      .help = N_("Neighbours that vote, an odd number"),
                      .kind = BL_VALUE_ODD,
                      .initial = 1,
                      .min = 1,
                      .max = BL_MAX_NEIGHBOURS,
                      .slider_min = 1,
                      .slider_max = BL_MAX_NEIGHBOURS},
    [BL_SETTING_DELTA] = {.key = "delta",
                          .name = "δ",
                          .help = N_("Probability δ that a bound may fail"),
                          .logarithmic = TRUE,
                          .initial = 0.05,
                          .min = 1e-300,
                          .max = 1,
                          .slider_min = 1e-4,
                          .slider_max = 1},
    [BL_SETTING_PRIOR] = {.key = "prior",
                          .name = "p",
                          .help = N_("Compression ratio p that the prior of bound (7) expects"),
                          .initial = 0.1,
                          .min = 1e-9,
                          .max = 1 - 1e-9,
                          .slider_min = 0.001,
                          .slider_max = 0.999},
    [BL_SETTING_POINTS] = {.key = "m",
                           .name = N_("Points"),
                           .help = N_("Number m of points to draw"),
                           .kind = BL_VALUE_WHOLE,
                           .logarithmic = TRUE,
                           .initial = 200,
                           .min = 0,
                           .max = BL_MAX_POINTS,
                           .slider_min = 5,
                           .slider_max = 5000},
    [BL_SETTING_NOISE] = {.key = "noise",
                          .name = N_("Noise"),
                          .help = N_("Probability that a drawn label is flipped"),
                          .max = 1,
                          .slider_max = 0.5},
    [BL_SETTING_GAP] = {.key = "gap",
                        .name = N_("Gap"),
                        .help = N_("Half-width of an empty band about the true boundary"),
                        .max = 0.9,
                        .slider_max = 0.5},
    [BL_SETTING_SEED] = {.key = "seed",
                         .name = N_("Seed"),
                         .help = N_("Seed of everything random"),
                         .kind = BL_VALUE_WHOLE,
                         .initial = 1,
                         .max = G_MAXINT32},
    [BL_SETTING_HOLD_OUT] = {.key = "hold-out",
                             .name = N_("Hold out"),
                             .help = N_("Share of the points set aside at random as a test set"),
                             .max = 0.9,
                             .slider_max = 0.9},
    [BL_SETTING_RUNS] = {.key = "runs",
                         .name = N_("Runs"),
                         .help = N_("Fresh samples that an experiment draws"),
                         .kind = BL_VALUE_WHOLE,
                         .logarithmic = TRUE,
                         .initial = 1000,
                         .min = 1,
                         .max = 100000,
                         .slider_min = 10,
                         .slider_max = 10000},
};

const BlSetting *bl_setting(BlSettingId id)
{
    return &table[id];
}

const char *bl_setting_flag(BlSettingId id)
{
    return table[id].flag ? table[id].flag : table[id].key;
}

static gboolean accepts(const BlSetting *setting, double value)
{
    const gboolean in_range = value >= setting->min && value <= setting->max;
    switch (setting->kind) {
    case BL_VALUE_REAL:
        return in_range;
    case BL_VALUE_REAL_OR_INFINITE:
        return in_range || value == INFINITY;
    case BL_VALUE_ODD:
        return in_range && fmod(value, 2) == 1;
    default:
        return in_range && value == floor(value);
    }
}

static char *describe_range(const BlSetting *setting)
{
    switch (setting->kind) {
    case BL_VALUE_REAL:
        return g_strdup_printf(_("a number from %.10g to %.10g"), setting->min, setting->max);
    case BL_VALUE_REAL_OR_INFINITE:
        return g_strdup_printf(_("inf or a number from %g to %g"), setting->min, setting->max);
    case BL_VALUE_WHOLE:
        return g_strdup_printf(_("a whole number from %.0f to %.0f"), setting->min, setting->max);
    case BL_VALUE_ODD:
        return g_strdup_printf(_("an odd number from %.0f to %.0f"), setting->min, setting->max);
    default: {
        g_autoptr(GString) ids = g_string_new(setting->choices[0].id);
        for (int i = 1; i <= setting->max; i++)
            g_string_append_printf(ids, ", %s", setting->choices[i].id);
        return g_strdup_printf(_("one of %s"), ids->str);
    }
    }
}

gboolean bl_setting_check(BlSettingId id, double value, GError **error)
{
    if (accepts(&table[id], value))
        return TRUE;
    g_autofree char *range = describe_range(&table[id]);
    /* Translators: a setting's name, then a phrase such as "a number from 0 to 1". */
    g_set_error(error, BL_ERROR, BL_ERROR_USAGE, _("%s must be %s"), bl_setting_flag(id), range);
    return FALSE;
}

static double read_value(const BlSetting *setting, const char *text)
{
    if (setting->kind == BL_VALUE_CHOICE) {
        for (int i = 0; i <= setting->max; i++)
            if (g_str_equal(text, setting->choices[i].id))
                return i;
        return NAN;
    }
    char *end = NULL;
    const double value = g_ascii_strtod(text, &end);
    return end == text || *end ? NAN : value;
}

gboolean bl_setting_parse(BlSettingId id, const char *text, double *value, GError **error)
{
    const double parsed = read_value(&table[id], text);
    if (!bl_setting_check(id, parsed, error))
        return FALSE;
    *value = parsed;
    return TRUE;
}

char *bl_setting_format(BlSettingId id, double value)
{
    if (table[id].kind == BL_VALUE_CHOICE)
        return g_strdup(_(table[id].choices[(int)value].name));
    return isinf(value) ? g_strdup("∞") : g_strdup_printf("%.10g", value);
}

BlSettings bl_settings_initial(void)
{
    BlSettings settings;
    for (int id = 0; id < BL_N_SETTINGS; id++)
        settings.value[id] = table[id].initial;
    return settings;
}

int bl_settings_int(const BlSettings *settings, BlSettingId id)
{
    return (int)settings->value[id];
}

BlKernel bl_settings_kernel(const BlSettings *settings)
{
    return (BlKernel){
        .kind = (BlKernelKind)bl_settings_int(settings, BL_SETTING_KERNEL),
        .sigma = settings->value[BL_SETTING_SIGMA],
        .degree = bl_settings_int(settings, BL_SETTING_DEGREE),
    };
}

gboolean bl_settings_agree(const BlSettings *a, const BlSettings *b, BlSettingSet which)
{
    for (int id = 0; id < BL_N_SETTINGS; id++)
        if ((which & BL_SETTING_BIT(id)) && a->value[id] != b->value[id])
            return FALSE;
    return TRUE;
}

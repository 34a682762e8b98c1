#pragma once

#include "core/kernel.h"

#define BL_MAX_NEIGHBOURS 15

typedef enum {
    /* The learners' come first. */
    BL_SETTING_KERNEL,
    BL_SETTING_SIGMA,
    BL_SETTING_DEGREE,
    BL_SETTING_COST,
    BL_SETTING_EPOCHS,
    BL_SETTING_BOX,
    BL_SETTING_RVM_BOX,
    BL_SETTING_MEMBERS,
    BL_SETTING_K,

    BL_SETTING_DELTA,
    BL_SETTING_PRIOR,
    BL_SETTING_POINTS,
    BL_SETTING_NOISE,
    BL_SETTING_GAP,
    BL_SETTING_SEED,
    BL_SETTING_HOLD_OUT,
    BL_SETTING_RUNS,
    BL_N_SETTINGS,
} BlSettingId;

/* A set of settings, one bit each. */
typedef guint32 BlSettingSet;
#define BL_SETTING_BIT(id) ((BlSettingSet)1 << (id))
#define BL_LEARNER_SETTINGS (BL_SETTING_BIT(BL_SETTING_DELTA) - 1)
#define BL_SOURCE_SETTINGS                                                                         \
    (BL_SETTING_BIT(BL_SETTING_POINTS) | BL_SETTING_BIT(BL_SETTING_NOISE) |                        \
     BL_SETTING_BIT(BL_SETTING_GAP))
#define BL_KERNEL_SETTINGS                                                                         \
    (BL_SETTING_BIT(BL_SETTING_KERNEL) | BL_SETTING_BIT(BL_SETTING_SIGMA) |                        \
     BL_SETTING_BIT(BL_SETTING_DEGREE))

typedef enum {
    BL_VALUE_REAL,
    BL_VALUE_REAL_OR_INFINITE,
    BL_VALUE_WHOLE,
    BL_VALUE_ODD,
    BL_VALUE_CHOICE,
} BlValueKind;

typedef struct {
    const char *id, *name;
} BlChoice;

/* One row drives a control, a flag, validation and a member of the scene file. */
typedef struct {
    const char *key;  /* in scene files; unique */
    const char *flag; /* on the command line and in reports; the same as `key` when NULL */
    const char *name, *help;
    BlValueKind kind;
    gboolean logarithmic;
    double initial, min, max;
    double slider_min, slider_max; /* the useful part of the range */
    const BlChoice *choices;
} BlSetting;

typedef struct {
    double value[BL_N_SETTINGS];
} BlSettings;

const BlSetting *bl_setting(BlSettingId id);
const char *bl_setting_flag(BlSettingId id);
gboolean bl_setting_check(BlSettingId id, double value, GError **error);
/* Reads a choice's id or a number with a decimal point, and checks it. */
gboolean bl_setting_parse(BlSettingId id, const char *text, double *value, GError **error);
/* The value as a user reads it, in their locale. */
char *bl_setting_format(BlSettingId id, double value);

BlSettings bl_settings_initial(void);
int bl_settings_int(const BlSettings *settings, BlSettingId id);
BlKernel bl_settings_kernel(const BlSettings *settings);
gboolean bl_settings_agree(const BlSettings *a, const BlSettings *b, BlSettingSet which);

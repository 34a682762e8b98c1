/* The INPUT and SETTINGS that the window and the subcommands share. */
#pragma once

#include "input/input.h"

typedef struct {
    char *path;
    char *settings[BL_MAX_SETTINGS]; /* by bl_setting_at's index */
    char *learner, *source, *lesson, *page, *scale, *test, *unlabelled;
    char *draw_from; /* once parsed, it is the path too */
    gboolean picks, picks_not;
    char *columns[BL_N_ROLES];
    char *positive, *negative;
    char *encoding, *sheet, *test_sheet, *project;
    char *repeats, *tuned;
} BlArguments;

void bl_arguments_clear(BlArguments *arguments);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BlArguments, bl_arguments_clear)

void bl_arguments_add_setting(BlArguments *arguments, GOptionGroup *group,
                              const BlSetting *setting);
/* Adds all the shared flags. */
void bl_arguments_add_all(BlArguments *arguments, GOptionContext *context);
/* Parses, and takes the one word that may be left over as the input's path. */
gboolean bl_arguments_parse(BlArguments *arguments, GOptionContext *context, char **words,
                            GError **error);
gboolean bl_arguments_name_input(const BlArguments *arguments);
/* The flag's value, or the setting's initial one. */
gboolean bl_arguments_read_setting(const BlArguments *arguments, const BlSetting *setting,
                                   double *value, GError **error);

/* The learner and all the settings that were given. */
gboolean bl_arguments_apply_learner(const BlArguments *arguments, BlScene *scene, GError **error);

/* Its value is taken as bytes, so that UTF-8 works in any locale. */
void bl_add_flag(GOptionGroup *group, const char *name, char **value, const char *help,
                 const char *placeholder);

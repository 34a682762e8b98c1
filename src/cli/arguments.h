/* The INPUT and SETTINGS that the window and the subcommands share. */
#pragma once

#include "io/input.h"

typedef struct {
    char *path;
    char *settings[BL_N_SETTINGS];
    char *learner, *source, *lesson, *scale, *test;
    char *columns[BL_N_ROLES];
    char *positive, *negative;
} BlArguments;

void bl_arguments_clear(BlArguments *arguments);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BlArguments, bl_arguments_clear)

/* Adds the flags of the settings in `which`. */
void bl_arguments_add_settings(BlArguments *arguments, GOptionGroup *group, BlSettingSet which);
/* Adds all the shared flags. */
void bl_arguments_add_all(BlArguments *arguments, GOptionContext *context);
/* Parses, and takes the one word that may be left over as the input's path. */
gboolean bl_arguments_parse(BlArguments *arguments, GOptionContext *context, char **words,
                            GError **error);
gboolean bl_arguments_name_input(const BlArguments *arguments);
/* Sets the settings that were given, and leaves the rest. */
gboolean bl_arguments_apply_settings(const BlArguments *arguments, const BlLearner *learner,
                                     BlSettings *settings, GError **error);

typedef struct {
    BlScene *scene;
    gboolean from_scene_file;
    GPtrArray *notes;   /* what was skipped, guessed or ignored */
    BlTable *undecided; /* the input's table, when only a choice of columns or classes is lacking */
} BlOpened;

void bl_opened_clear(BlOpened *opened);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BlOpened, bl_opened_clear)

/* Makes the scene that the arguments describe: without an input, the example. Even on failure,
 * `opened` holds a scene with the learner and settings, if those were sound. */
gboolean bl_arguments_open(const BlArguments *arguments, BlOpened *opened, GError **error);

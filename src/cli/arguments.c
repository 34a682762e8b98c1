#include "cli/arguments.h"

#include "core/error.h"
#include "io/lessons.h"

#include <glib/gi18n.h>

void bl_arguments_clear(BlArguments *arguments)
{
    char *const strings[] = {arguments->path,     arguments->learner, arguments->source,
                             arguments->lesson,   arguments->scale,   arguments->test,
                             arguments->positive, arguments->negative};
    for (gsize i = 0; i < G_N_ELEMENTS(strings); i++)
        g_free(strings[i]);
    for (BlSettingId id = 0; id < BL_N_SETTINGS; id++)
        g_free(arguments->settings[id]);
    for (BlRole role = 0; role < BL_N_ROLES; role++)
        g_free(arguments->columns[role]);
}

void bl_opened_clear(BlOpened *opened)
{
    g_clear_pointer(&opened->scene, bl_scene_unref);
    g_clear_pointer(&opened->notes, g_ptr_array_unref);
    g_clear_pointer(&opened->undecided, bl_table_free);
}

/* Values are taken as bytes, so that UTF-8 names work in any locale. */
static void add_flag(GOptionGroup *group, const char *name, char **value, const char *help,
                     const char *placeholder)
{
    const GOptionEntry entries[] = {{name, 0, 0, G_OPTION_ARG_FILENAME, value, help, placeholder},
                                    G_OPTION_ENTRY_NULL};
    g_option_group_add_entries(group, entries);
}

void bl_arguments_add_settings(BlArguments *arguments, GOptionGroup *group, BlSettingSet which)
{
    for (BlSettingId id = 0; id < BL_N_SETTINGS; id++) {
        const BlSetting *setting = bl_setting(id);
        const char *placeholder = setting->kind == BL_VALUE_CHOICE  ? "NAME"
                                  : setting->kind >= BL_VALUE_WHOLE ? "N"
                                                                    : "X";
        if ((which & BL_SETTING_BIT(id)) && !setting->flag)
            add_flag(group, setting->key, &arguments->settings[id], _(setting->help), placeholder);
    }
}

void bl_arguments_add_all(BlArguments *arguments, GOptionContext *context)
{
    GOptionGroup *group = g_option_context_get_main_group(context);
    add_flag(group, "x", &arguments->columns[BL_ROLE_X],
             _("Column of the first coordinate, by name or number"), "COL");
    add_flag(group, "y", &arguments->columns[BL_ROLE_Y], _("Column of the second coordinate"),
             "COL");
    add_flag(group, "label", &arguments->columns[BL_ROLE_LABEL], _("Column of the label"), "COL");
    add_flag(group, "positive", &arguments->positive,
             _("Label of the positive class; alone, it stands against the rest"), "LABEL");
    add_flag(group, "negative", &arguments->negative, _("Label of the negative class"), "LABEL");
    add_flag(group, "scale", &arguments->scale,
             _("Map each axis onto [−1, 1], or leave it as it is"), "fit|none");
    add_flag(group, "test", &arguments->test, _("File of points to test on"), "FILE");
    add_flag(group, "source", &arguments->source,
             _("Draw the points: line, blobs, moons, circles, xor, spirals or checkerboard"),
             "NAME");
    add_flag(group, "lesson", &arguments->lesson, _("Start from one of the lessons"), "ID");
    g_autofree char *ids = bl_learner_ids();
    g_autofree char *learner_help = g_strconcat(_("Learner"), ": ", ids, NULL);
    add_flag(group, "learner", &arguments->learner, g_intern_string(learner_help), "ID");
    bl_arguments_add_settings(arguments, group, G_MAXUINT32);
}

static gboolean misused(GError **error, const char *message)
{
    g_set_error_literal(error, BL_ERROR, BL_ERROR_USAGE, message);
    return FALSE;
}

gboolean bl_arguments_parse(BlArguments *arguments, GOptionContext *context, char **words,
                            GError **error)
{
    g_auto(GStrv) rest = g_strdupv(words);
    g_autoptr(GError) failure = NULL;
    if (!g_option_context_parse_strv(context, &rest, &failure))
        return misused(error, failure->message);
    const int first = g_strcmp0(rest[1], "--") == 0 ? 2 : 1;
    if (rest[first] && rest[first + 1])
        return misused(error, _("Give one input at most"));
    arguments->path = g_strdup(rest[first]);

    const char *const texts[] = {
        arguments->columns[0], arguments->columns[1], arguments->columns[2], arguments->positive,
        arguments->negative,   arguments->learner,    arguments->source,     arguments->lesson};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        if (texts[i] && !g_utf8_validate(texts[i], -1, NULL))
            return misused(error, _("Names on the command line must be UTF-8"));
    if ((arguments->path != NULL) + (arguments->source != NULL) + (arguments->lesson != NULL) > 1)
        return misused(error, _("Give only one of a file, --source and --lesson"));
    if (arguments->scale && !g_str_equal(arguments->scale, "fit") &&
        !g_str_equal(arguments->scale, "none"))
        return misused(error, _("--scale must be fit or none"));
    return TRUE;
}

gboolean bl_arguments_name_input(const BlArguments *arguments)
{
    return arguments->path || arguments->source || arguments->lesson;
}

/* A flag that several settings share, such as --box, goes to the one that the learner has. */
static BlSettingId setting_for(const BlLearner *learner, BlSettingId flagged)
{
    for (BlSettingId id = 0; learner && id < BL_N_SETTINGS; id++)
        if ((learner->settings & BL_SETTING_BIT(id)) &&
            g_str_equal(bl_setting_flag(id), bl_setting_flag(flagged)))
            return id;
    return flagged;
}

gboolean bl_arguments_apply_settings(const BlArguments *arguments, const BlLearner *learner,
                                     BlSettings *settings, GError **error)
{
    for (BlSettingId flagged = 0; flagged < BL_N_SETTINGS; flagged++) {
        const BlSettingId id = setting_for(learner, flagged);
        if (arguments->settings[flagged] &&
            !bl_setting_parse(id, arguments->settings[flagged], &settings->value[id], error)) {
            g_prefix_error_literal(error, "--");
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean apply_learner(const BlArguments *arguments, BlScene *scene, GError **error)
{
    const BlLearner *learner =
        arguments->learner ? bl_learner_find(arguments->learner, error) : scene->learner;
    if (!learner)
        return FALSE;
    scene->learner = learner;
    return bl_arguments_apply_settings(arguments, learner, &scene->settings, error);
}

static void note_idle_flags(const BlArguments *arguments, BlOpened *opened)
{
    const BlScene *scene = opened->scene;
    const BlSettingSet idle =
        (BL_LEARNER_SETTINGS & ~bl_learner_active_settings(scene->learner, &scene->settings)) |
        (scene->source ? 0 : BL_SOURCE_SETTINGS);
    for (BlSettingId id = 0; id < BL_N_SETTINGS; id++)
        if (arguments->settings[id] && (idle & BL_SETTING_BIT(setting_for(scene->learner, id))))
            g_ptr_array_add(opened->notes,
                            g_strdup_printf(_("--%s has no effect here."), bl_setting_flag(id)));
}

static BlScale scale_of(const BlArguments *arguments)
{
    return !arguments->scale                      ? BL_SCALE_AUTO
           : g_str_equal(arguments->scale, "fit") ? BL_SCALE_FIT
                                                  : BL_SCALE_NONE;
}

static gboolean blame(const char *path, GError **error)
{
    g_autofree char *name =
        g_str_equal(path, "-") ? g_strdup(_("Standard input")) : g_filename_display_name(path);
    g_prefix_error(error, "%s: ", name);
    return FALSE;
}

static BlChoices choices_of(const BlArguments *arguments)
{
    return (BlChoices){{arguments->columns[0], arguments->columns[1], arguments->columns[2]},
                       arguments->positive,
                       arguments->negative,
                       FALSE};
}

static gboolean add_test(const BlArguments *arguments, const BlDataset *training, BlOpened *opened,
                         GError **error)
{
    if (!arguments->test)
        return TRUE;
    g_autoptr(BlInput) input = bl_input_from_file(arguments->test, error);
    if (!input)
        return blame(arguments->test, error);
    if (input->scene) {
        bl_scene_take_test(opened->scene, bl_scene_as_test_for(input->scene, opened->scene));
        return TRUE;
    }
    const BlChoices choices = choices_of(arguments);
    const gboolean chosen = choices.columns[0] || choices.columns[1] || choices.columns[2] ||
                            choices.positive || choices.negative;
    g_autoptr(BlDataset) test =
        training ? bl_dataset_new_like(input->table, training, &choices, error)
        : chosen ? bl_dataset_new(input->table, &choices, error)
                 : bl_dataset_new_for_scene(input->table, opened->scene, error);
    if (!test)
        return blame(arguments->test, error);
    for (guint i = 0; i < test->notes->len; i++)
        g_ptr_array_add(opened->notes,
                        g_strdup_printf(_("Test set: %s"), (const char *)test->notes->pdata[i]));
    bl_scene_take_test(opened->scene, bl_sample_ref(test->points));
    return TRUE;
}

static gboolean open_table(const BlArguments *arguments, BlInput *input, BlOpened *opened,
                           GError **error)
{
    const BlChoices choices = choices_of(arguments);
    g_autoptr(BlDataset) dataset = bl_dataset_new(input->table, &choices, error);
    if (!dataset) {
        if (g_error_matches(*error, BL_ERROR, BL_ERROR_CHOICE))
            opened->undecided = g_steal_pointer(&input->table);
        return blame(arguments->path, error);
    }
    g_autofree char *title =
        g_str_equal(arguments->path, "-") ? NULL : g_filename_display_basename(arguments->path);
    bl_dataset_fill_scene(dataset, scale_of(arguments), title, opened->scene);
    for (guint i = 0; i < dataset->notes->len; i++)
        g_ptr_array_add(opened->notes, g_strdup(dataset->notes->pdata[i]));
    return add_test(arguments, dataset, opened, error);
}

static gboolean open_source(const BlArguments *arguments, const BlSource *source, BlScene *scene,
                            GError **error)
{
    if (!source || !bl_distribution_check(bl_distribution(source, &scene->settings), error))
        return FALSE;
    if (scale_of(arguments) == BL_SCALE_FIT)
        return misused(error, _("A source is already on [−1, 1]², so it cannot be scaled"));
    gboolean redraw =
        source != scene->source || (arguments->settings[BL_SETTING_SEED] && !scene->edited);
    for (BlSettingId id = 0; id < BL_N_SETTINGS; id++)
        redraw |= arguments->settings[id] && (BL_SOURCE_SETTINGS & BL_SETTING_BIT(id));
    if (redraw)
        bl_scene_draw_points(scene, source);
    return TRUE;
}

/* Takes the scene, and lets the flags override it. */
static gboolean open_scene(const BlArguments *arguments, BlScene *scene, BlOpened *opened,
                           GError **error)
{
    if (!scene)
        return FALSE;
    bl_scene_unref(opened->scene);
    opened->scene = scene;
    if (!apply_learner(arguments, scene, error) ||
        (scene->source && !open_source(arguments, scene->source, scene, error)))
        return FALSE;
    if (arguments->scale && !scene->source) {
        scene->frame = bl_frame_for(scene->points, scale_of(arguments));
        for (int i = 0; i < scene->pin_count; i++)
            scene->pins[i]->frame = scene->frame;
    }
    return add_test(arguments, NULL, opened, error);
}

static gboolean open_input(const BlArguments *arguments, BlOpened *opened, GError **error)
{
    if (arguments->source)
        return open_source(arguments, bl_source_find(arguments->source, error), opened->scene,
                           error) &&
               add_test(arguments, NULL, opened, error);
    if (!arguments->path)
        return open_scene(arguments,
                          arguments->lesson ? bl_lesson_load(arguments->lesson, error)
                                            : bl_scene_new_example(),
                          opened, error);
    g_autoptr(BlInput) input = bl_input_from_file(arguments->path, error);
    if (!input)
        return blame(arguments->path, error);
    opened->from_scene_file = input->scene != NULL;
    return input->scene ? open_scene(arguments, g_steal_pointer(&input->scene), opened, error)
                        : open_table(arguments, input, opened, error);
}

gboolean bl_arguments_open(const BlArguments *arguments, BlOpened *opened, GError **error)
{
    g_return_val_if_fail(error, FALSE);
    opened->notes = g_ptr_array_new_with_free_func(g_free);
    opened->scene = bl_scene_new();
    /* Checked first, so that a slip in a flag is not reported only after a long read. */
    if (!apply_learner(arguments, opened->scene, error) || !open_input(arguments, opened, error))
        return FALSE;
    note_idle_flags(arguments, opened);
    return TRUE;
}

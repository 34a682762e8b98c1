#include "cli/opening.h"

#include "core/error.h"
#include "io/file.h"
#include "lessons/course.h"
#include "readers/remap.h"
#include "readers/test-set.h"
#include "study/claims/copied-rows.h"
#include "study/claims/hindsight.h"
#include "views/registry.h"

#include <glib/gi18n.h>

void bl_opened_clear(BlOpened *opened)
{
    bl_page_clear(&opened->page);
    g_clear_pointer(&opened->lesson, bl_lesson_unref);
    g_clear_object(&opened->file);
    g_clear_pointer(&opened->etag, g_free);
    g_clear_object(&opened->data_file);
    g_clear_pointer(&opened->inputs, g_ptr_array_unref);
    g_clear_pointer(&opened->notes, g_ptr_array_unref);
    g_clear_pointer(&opened->undecided, bl_input_free);
}

static void note_unused_flags(const BlArguments *arguments, BlOpened *opened)
{
    const BlScene *scene = opened->page.scene;
    const BlSettings used = bl_config_used_settings(&scene->config);
    for (int i = 0; bl_setting_at(i); i++) {
        const BlSetting *setting = bl_setting_at(i);
        const gboolean needs_source =
            bl_setting_shapes_draw(setting) && setting != &bl_setting_seed;
        const gboolean unused = setting->scope == BL_SCOPE_LEARNER
                                    ? !bl_settings_has(&used, setting)
                                    : needs_source && !bl_setting_matters(setting, scene);
        if (arguments->settings[i] && unused)
            g_ptr_array_add(opened->notes,
                            g_strdup_printf(_("--%s has no effect here."), setting->key));
    }
}

static BlScale scale_of(const BlArguments *arguments)
{
    return !arguments->scale                      ? BL_SCALE_AUTO
           : g_str_equal(arguments->scale, "fit") ? BL_SCALE_FIT
                                                  : BL_SCALE_GIVEN;
}

static gboolean prefix_path(const char *path, GError **error)
{
    g_autofree char *name =
        g_str_equal(path, "-") ? g_strdup(_("Standard input")) : g_filename_display_name(path);
    g_prefix_error(error, "%s: ", name);
    return FALSE;
}

static BlChoices choices_of(const BlArguments *arguments)
{
    return (BlChoices){
        .columns = {arguments->columns[0], arguments->columns[1], arguments->columns[2]},
        .positive = arguments->positive,
        .negative = arguments->negative,
        .projects = arguments->project != NULL};
}

static gboolean makes_a_choice(const BlChoices *choices)
{
    return choices->columns[0] || choices->columns[1] || choices->columns[2] || choices->positive ||
           choices->negative || choices->projects;
}

static void add_notes(BlOpened *opened, const GPtrArray *notes)
{
    for (guint i = 0; i < notes->len; i++)
        g_ptr_array_add(opened->notes, g_strdup(notes->pdata[i]));
}

/* A second workbook need not have the first one's sheet. */
static BlInput *read_other_file(const BlArguments *arguments, const char *path, const char *sheet,
                                GError **error)
{
    return bl_input_from_path(
        path,
        &(BlReading){arguments->encoding,
                     {.name = sheet ? sheet : arguments->sheet, .is_optional = !sheet},
                     NULL},
        error);
}

/* Unless the flags were `spent` on the training file, they say how to read the test file. */
static gboolean add_test(const BlArguments *arguments, gboolean spent, BlOpened *opened,
                         GError **error)
{
    if (!arguments->test)
        return TRUE;
    BlData *data = &opened->page.scene->data;
    g_autoptr(BlInput) input =
        read_other_file(arguments, arguments->test, arguments->test_sheet, error);
    if (!input)
        return prefix_path(arguments->test, error);
    if (input->lesson || (input->page.scene && data->projection)) {
        g_set_error(error, BL_ERROR, BL_ERROR_USAGE,
                    input->lesson ? _("A lesson cannot be a test set")
                                  : _("Principal components need a test file with the same "
                                      "columns, and not a scene"));
        return prefix_path(arguments->test, error);
    }
    if (input->page.scene) {
        bl_data_take_test(data, bl_data_as_test_for(&input->page.scene->data, data));
        return TRUE;
    }

    const BlChoices choices = choices_of(arguments);
    g_autoptr(BlDataset) test = !spent && !data->projection && makes_a_choice(&choices)
                                    ? bl_dataset_new(input->table, &choices, error)
                                    : bl_dataset_new_test_for(input->table, data, &choices, error);
    if (!test)
        return prefix_path(arguments->test, error);
    for (guint i = 0; i < test->notes->len; i++)
        g_ptr_array_add(opened->notes,
                        g_strdup_printf(_("Test set: %s"), (const char *)test->notes->pdata[i]));
    bl_dataset_fill_test(test, data);
    return TRUE;
}

static gboolean add_unlabelled(const BlArguments *arguments, BlOpened *opened, GError **error)
{
    BlData *data = &opened->page.scene->data;
    g_ptr_array_add(opened->inputs, bl_file_for_path(arguments->unlabelled));
    if (data->source) {
        g_ptr_array_add(
            opened->notes,
            g_strdup(_("--unlabelled has no effect here, as the source gives unlabelled points.")));
        return TRUE;
    }
    const BlChoices choices = choices_of(arguments);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(BlInput) input = read_other_file(arguments, arguments->unlabelled, NULL, error);
    BlSample *points = input ? bl_input_as_unlabelled(input, data, &choices, notes, error) : NULL;
    if (!points)
        return prefix_path(arguments->unlabelled, error);
    for (guint i = 0; i < notes->len; i++)
        g_ptr_array_add(opened->notes,
                        g_strdup_printf(_("Unlabelled points: %s"), (const char *)notes->pdata[i]));
    bl_data_take_unlabelled(data, points);
    return TRUE;
}

/* What results is other work than the file's, so it may not be saved over that. */
static gboolean draw_from_input(const BlArguments *arguments, BlOpened *opened, GError **error)
{
    BlData *data = &opened->page.scene->data;
    g_ptr_array_add(opened->inputs, bl_file_for_path(arguments->path));
    g_clear_object(&opened->file);
    g_clear_pointer(&opened->etag, g_free);
    if (opened->lesson) {
        g_set_error(error, BL_ERROR, BL_ERROR_USAGE,
                    _("This is a lesson, and not a file of points"));
        return prefix_path(arguments->path, error);
    }
    const double gap = bl_settings_get(&data->settings, &bl_setting_gap);
    if (!data->source && !bl_distribution_check(
                             (BlDistribution){.source = &bl_source_population, .gap = gap}, error))
        return FALSE;
    const double noise = bl_settings_get(&data->settings, &bl_setting_noise);
    if (!bl_data_choose_source(data, bl_source_population.id, error))
        return prefix_path(arguments->path, error);
    /* A new world drops any noise that a scene had, but not the noise that a flag asks for. */
    for (int i = 0; bl_setting_at(i); i++)
        if (bl_setting_at(i) == &bl_setting_noise && arguments->settings[i])
            bl_scene_change(opened->page.scene, &bl_setting_noise, noise);
    return TRUE;
}

/* The chooser would drop what these flags say. */
static gboolean says_more_about_data(const BlArguments *arguments, const BlChoices *choices)
{
    return makes_a_choice(choices) || arguments->test || arguments->unlabelled ||
           arguments->draw_from || arguments->scale || arguments->repeats || arguments->tuned;
}

static gboolean open_table(const BlArguments *arguments, const BlInput *input, BlOpened *opened,
                           GError **error)
{
    const BlChoices choices = choices_of(arguments);
    g_autoptr(BlDataset) dataset = bl_dataset_new(input->table, &choices, error);
    opened->needs_chooser =
        dataset ? bl_table_was_guessed(input->table) && !says_more_about_data(arguments, &choices)
                : g_error_matches(*error, BL_ERROR, BL_ERROR_CHOICE);
    if (!dataset)
        return prefix_path(arguments->path, error);
    g_autofree char *name =
        g_str_equal(arguments->path, "-") ? NULL : g_filename_display_basename(arguments->path);
    bl_dataset_fill(dataset, scale_of(arguments), name, &opened->page.scene->data);
    add_notes(opened, dataset->notes);
    return add_test(arguments, TRUE, opened, error);
}

/* With a second file, the flags for columns and classes are that file's. */
static gboolean remap(const BlArguments *arguments, BlPage *page, BlOpened *opened, GError **error)
{
    const BlData *data = &page->scene->data;
    BlChoices choices = choices_of(arguments);
    if (choices.projects && !data->backing.table)
        return bl_usage_error(error,
                              _("--project needs a data file, or a scene that has kept its table"));
    if (!data->backing.table ||
        !(arguments->test || arguments->unlabelled ? choices.projects : makes_a_choice(&choices)))
        return TRUE;
    g_autoptr(BlOwnedChoices) old = bl_owned_choices_of(data);
    choices.projects |=
        old->choices.projects && !choices.columns[BL_ROLE_X] && !choices.columns[BL_ROLE_Y];
    choices.axis_choices = old->choices.axis_choices;
    if (!choices.positive && !choices.negative && !choices.columns[BL_ROLE_LABEL]) {
        choices.positive = old->positive;
        choices.negative = old->negative;
    }
    for (BlRole role = 0; role < BL_N_ROLES; role++)
        choices.columns[role] =
            choices.columns[role] ? choices.columns[role] : old->choices.columns[role];
    g_autoptr(BlDataset) dataset = bl_dataset_new(data->backing.table, &choices, error);
    if (!dataset)
        return prefix_path(arguments->path, error);
    g_autoptr(BlScene) before = page->scene;
    page->scene = bl_scene_remapped(before, dataset);
    add_notes(opened, dataset->notes);
    return TRUE;
}

static gboolean open_source(const BlArguments *arguments, const BlSource *source, BlScene *scene,
                            GError **error)
{
    if (!source || !bl_distribution_check(bl_distribution(source, &scene->data.settings), error))
        return FALSE;
    if (scale_of(arguments) == BL_SCALE_FIT && source != &bl_source_population)
        return bl_usage_error(error, _("A source is already on [−1, 1]², so it cannot be scaled"));
    /* A new seed alone does not replace edited points, as it may be meant for the hold-out. */
    gboolean redraw = source != scene->data.source;
    for (int i = 0; bl_setting_at(i); i++)
        redraw |= arguments->settings[i] && bl_setting_shapes_draw(bl_setting_at(i)) &&
                  !(bl_setting_at(i) == &bl_setting_seed && scene->data.edited);
    if (redraw)
        bl_data_draw(&scene->data, source);
    return TRUE;
}

/* Lets the flags override the page, which must not be shared yet. */
static gboolean open_page(const BlArguments *arguments, const BlPage *page, BlOpened *opened,
                          GError **error)
{
    BlScene *scene = page->scene;
    g_autoptr(BlScene) seen = bl_scene_copy(scene);
    bl_page_clear(&opened->page);
    opened->page = bl_page_copy(page);
    if (!bl_arguments_apply_learner(arguments, scene, error) ||
        (scene->data.source && !open_source(arguments, scene->data.source, scene, error)))
        return FALSE;
    if (arguments->scale && !(scene->data.source && scene->data.source->side)) {
        bl_data_rescale(&scene->data, scale_of(arguments));
        for (int i = 0; i < scene->pin_count; i++)
            if (!scene->pins[i].data.source)
                bl_data_set_scale(&scene->pins[i].data, scale_of(arguments));
    }
    /* Flags count as chosen beforehand, unless the scene has a record of what was tried on it. */
    if (bl_scene_has_record(seen))
        bl_scene_note_changes(scene, seen);
    return add_test(arguments, FALSE, opened, error);
}

/* Without --page it is the first page's scene, with nothing hidden or left out. */
static gboolean open_lesson(const BlArguments *arguments, const BlLesson *lesson, BlOpened *opened,
                            GError **error)
{
    gint64 number = 1;
    if (arguments->page && !g_ascii_string_to_signed(arguments->page, 10, 1,
                                                     bl_lesson_page_count(lesson), &number, NULL))
        return bl_usage_error(error, _("%s needs a whole number from %d to %d"), "--page", 1,
                              bl_lesson_page_count(lesson));
    g_auto(BlPage) page = bl_lesson_model_page(lesson, (int)number - 1, NULL);
    page.view.awaits_answer &= lesson->is_homework; /* otherwise the answers are in the file */
    opened->lesson = bl_lesson_ref(lesson);
    opened->page_index = arguments->page ? (int)number - 1 : -1;
    if (!arguments->page) {
        const BlViewState own = page.view;
        page.view = bl_view_state_initial();
        page.view.overlays = own.overlays;
        page.view.panel = own.panel;
    }
    return open_page(arguments, &page, opened, error);
}

static gboolean open_path(const BlArguments *arguments, BlOpened *opened, GError **error)
{
    g_autoptr(BlInput) input = bl_input_from_path(
        arguments->path, &(BlReading){arguments->encoding, {.name = arguments->sheet}, NULL},
        error);
    g_autoptr(GFile) file = bl_file_for_path(arguments->path);
    const gboolean is_named = !g_str_equal(arguments->path, "-");
    if (!input && is_named && g_error_matches(*error, BL_ERROR, BL_ERROR_ENCODING)) {
        opened->needs_chooser = TRUE;
        opened->data_file = g_object_ref(file);
        g_ptr_array_add(opened->inputs, g_object_ref(file));
    }
    if (!input)
        return prefix_path(arguments->path, error);
    if (arguments->sheet && !input->sheets && !arguments->test)
        g_ptr_array_add(opened->notes, g_strdup_printf(_("--%s has no effect here."), "sheet"));
    if (input->table) {
        g_ptr_array_add(opened->inputs, g_object_ref(file));
        opened->data_file = is_named ? g_object_ref(file) : NULL;
        const gboolean is_open = open_table(arguments, input, opened, error);
        opened->undecided = opened->needs_chooser ? g_steal_pointer(&input) : NULL;
        return is_open;
    }
    add_notes(opened, input->notes);

    if (input->lesson) {
        g_ptr_array_add(opened->inputs, g_object_ref(file));
        opened->data_file = is_named ? g_object_ref(file) : NULL;
        return open_lesson(arguments, input->lesson, opened, error);
    }
    opened->file = is_named ? g_object_ref(file) : NULL;
    opened->etag = g_steal_pointer(&input->etag);
    return remap(arguments, &input->page, opened, error) &&
           open_page(arguments, &input->page, opened, error);
}

static gboolean open_input(const BlArguments *arguments, BlOpened *opened, GError **error)
{
    if (arguments->path)
        return open_path(arguments, opened, error);
    if (arguments->source)
        return open_source(arguments, bl_source_find(arguments->source, error), opened->page.scene,
                           error) &&
               add_test(arguments, FALSE, opened, error);
    if (arguments->lesson) {
        g_autoptr(BlLesson) lesson = bl_course_load(arguments->lesson, error);
        return lesson && open_lesson(arguments, lesson, opened, error);
    }
    g_auto(BlPage) page = bl_page_of(bl_scene_new_example());
    return open_page(arguments, &page, opened, error);
}

static void settle_repeats(const char *choice, BlOpened *opened)
{
    BlData *data = &opened->page.scene->data;
    if (g_strcmp0(choice, "keep") == 0) {
        data->keeps_repeats = TRUE;
    } else if (choice) {
        const int dropped = bl_data_drop_copies(data);
        g_ptr_array_add(
            opened->notes,
            dropped > 0 ? g_strdup_printf(_("Dropped %d rows that are copies of others."), dropped)
                        : g_strdup(_("No rows look like copies, so none was dropped.")));
    }
}

static void declare_tuned(const char *name, BlPage *page)
{
    if (g_strcmp0(name, BL_TUNED_BOUND) == 0)
        page->view.selected_late = TRUE;
    else if (name)
        page->scene->hindsight.tuned = bl_tuned_id(name);
}

gboolean bl_arguments_open(const BlArguments *arguments, BlOpened *opened, GError **error)
{
    g_return_val_if_fail(error, FALSE);
    opened->notes = g_ptr_array_new_with_free_func(g_free);
    opened->inputs = g_ptr_array_new_with_free_func(g_object_unref);
    opened->page = bl_page_of(bl_scene_new());
    if (arguments->test)
        g_ptr_array_add(opened->inputs, bl_file_for_path(arguments->test));
    /* Checked first, so that a mistake in a flag is not reported only after a long read. */
    if (!bl_arguments_apply_learner(arguments, opened->page.scene, error) ||
        !open_input(arguments, opened, error) ||
        (arguments->draw_from && !draw_from_input(arguments, opened, error)) ||
        (arguments->unlabelled && !add_unlabelled(arguments, opened, error)))
        return FALSE;
    if (arguments->page && !opened->lesson)
        return bl_usage_error(error, _("--page needs a lesson"));
    settle_repeats(arguments->repeats, opened);
    declare_tuned(arguments->tuned, &opened->page);
    note_unused_flags(arguments, opened);
    return TRUE;
}

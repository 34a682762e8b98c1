#include "readers/test-set.h"

#include "core/error.h"
#include "core/text.h"
#include "readers/classes.h"

#include <glib/gi18n.h>

/* A LIBSVM file shows neither whether it counts from 0, nor features that are 0 throughout. */
static BlTable *with_features_of(const BlTable *table, const BlMapping *mapping)
{
    BlTable *aligned = bl_table_new();
    aligned->width = mapping->width;
    aligned->label_column = mapping->width - 1;
    aligned->first_feature = mapping->first_feature;
    aligned->usual_mark = table->usual_mark;
    for (int row = 0; row < bl_table_height(table); row++) {
        for (int column = 0; column < mapping->width; column++) {
            const int own = column + mapping->first_feature - table->first_feature;
            const char *cell = column == aligned->label_column
                                   ? bl_table_cell(table, row, table->width - 1)
                               : own >= 0 && own < table->width - 1 ? bl_table_cell(table, row, own)
                                                                    : "0";
            bl_table_add_cell(aligned, cell, strlen(cell));
        }
        bl_table_end_row(aligned, bl_table_row(table, row)->line, NULL);
    }
    return aligned;
}

/* Another quantity in an axis's place would give a wrong test, and only its name can show that. */
static gboolean check_names(const BlDataset *test, const BlData *data, GError **error)
{
    for (BlRole role = 0; role < BL_N_ROLES; role++) {
        const char *own = test->mapping.names[role];
        if (!own || !data->mapping.names[role] || g_str_equal(own, data->mapping.names[role]) ||
            bl_column_find(test->backing.table, data->mapping.names[role]) ==
                test->mapping.columns.column[role])
            continue;
        g_autofree char *found = bl_text_excerpt(own);
        g_autofree char *wanted = bl_text_excerpt(data->mapping.names[role]);
        if (data->backing.table && bl_column_if_named(data->backing.table, own))
            return bl_data_error(error, _("There is no column “%s”"), wanted);
        g_ptr_array_add(test->notes,
                        g_strdup_printf(_("Took the column “%s” for “%s”."), found, wanted));
    }
    return TRUE;
}

static gboolean shares_a_label(const BlDataset *test, const BlData *data)
{
    const BlTable *table = data->backing.table;
    g_autoptr(BlLabels) known = bl_labels_new(table, data->mapping.columns.column[BL_ROLE_LABEL],
                                              bl_table_height(table), G_MAXINT);
    for (int row = 0; row < bl_table_height(test->backing.table); row++) {
        const BlLabel *label =
            bl_labels_find(known, bl_table_cell(test->backing.table, row,
                                                test->mapping.columns.column[BL_ROLE_LABEL]));
        if (label && !label->looks_missing)
            return TRUE;
    }
    return FALSE;
}

/* Labels that are spelt another way would all pass for the rest. */
static gboolean check_labels(const BlDataset *test, const BlData *data, GError **error)
{
    const char *named = data->mapping.positive ? data->mapping.positive : data->mapping.negative;
    if (!data->mapping.has_rest || !named ||
        (data->mapping.positive ? test->mapping.positive : test->mapping.negative))
        return TRUE;
    g_autofree char *name = bl_text_excerpt(named);
    if (data->backing.table && !shares_a_label(test, data)) {
        g_set_error(error, BL_ERROR, BL_ERROR_CHOICE,
                    _("No row has the label “%s”, or any other of the training file"), name);
        return FALSE;
    }
    g_ptr_array_add(
        test->notes,
        g_strdup_printf(_("No row has the label “%s”, so every point is of the other class."),
                        name));
    return TRUE;
}

static BlDataset *read_by_mapping(const BlTable *given, const BlData *data, const BlChoices *flags,
                                  GError **error)
{
    const BlMapping *mapping = &data->mapping;
    g_autoptr(BlTable) table = given->first_feature >= 0 && mapping->first_feature >= 0
                                   ? with_features_of(given, mapping)
                                   : bl_table_ref(given);
    BlChoices choices = {.positive = mapping->positive,
                         .negative = mapping->negative,
                         .is_test = TRUE,
                         .projects = data->projection != NULL,
                         .projection = data->projection,
                         .mark = mapping->mark};
    char numbers[BL_N_ROLES][12];
    for (BlRole role = 0; role < BL_N_ROLES; role++) {
        const int column = mapping->columns.column[role];
        const char *name = mapping->names[role];
        g_snprintf(numbers[role], sizeof numbers[role], "%d", column + 1);
        const gboolean has_names = table->names->len > 0;
        const gboolean is_in_place =
            column >= 0 && (has_names && name ? g_str_equal(bl_table_name(table, column), name)
                                              : table->width == mapping->width ||
                                                    (!has_names && flags->columns[role]));
        choices.columns[role] = is_in_place                       ? numbers[role]
                                : bl_column_if_named(table, name) ? name
                                                                  : flags->columns[role];
    }
    /* With one class against the rest, any column would pass as the labels, so a column that is
     * only guessed must have that class. */
    choices.is_test = choices.columns[BL_ROLE_LABEL] || !mapping->has_rest;
    g_autoptr(BlDataset) test = bl_dataset_new(table, &choices, error);
    return test && check_names(test, data, error) && check_labels(test, data, error)
               ? g_steal_pointer(&test)
               : NULL;
}

static int label_column_for(const BlTable *table, const char *positive, const char *negative)
{
    return bl_classes_find_column(table, (BlClassChoice){positive, negative, FALSE},
                                  &(BlColumns){{-1, -1, -1}});
}

static BlDataset *read_by_names(const BlTable *table, const BlData *data, GError **error)
{
    BlChoices choices = {.columns = {bl_column_if_named(table, data->names[BL_NAME_X]),
                                     bl_column_if_named(table, data->names[BL_NAME_Y])},
                         .positive = data->names[BL_NAME_POSITIVE],
                         .negative = data->names[BL_NAME_NEGATIVE]};
    /* A scene of version 1 names the class of all the other labels after the one, in whichever
     * language it was saved. */
    const char **names[] = {&choices.positive, &choices.negative};
    for (int i = 0; i < 2 && choices.positive && choices.negative; i++) {
        g_autofree char *ending = g_strconcat(" ", *names[i], NULL);
        if (g_str_has_suffix(*names[1 - i], ending) &&
            label_column_for(table, *names[1 - i], NULL) < 0)
            *names[1 - i] = NULL;
    }
    choices.is_test = !choices.positive == !choices.negative;
    const int column = label_column_for(table, choices.positive, choices.negative);
    g_autofree char *number = column >= 0 ? g_strdup_printf("%d", column + 1) : NULL;
    choices.columns[BL_ROLE_LABEL] = number;
    return bl_dataset_new(table, &choices, error);
}

BlDataset *bl_dataset_new_test_for(const BlTable *table, const BlData *data, const BlChoices *flags,
                                   GError **error)
{
    return data->mapping.width > 0
               ? read_by_mapping(table, data, flags ? flags : &(BlChoices){0}, error)
               : read_by_names(table, data, error);
}

static void note_if_other(const BlDataset *test, const char *own, const char *trained,
                          gboolean is_class)
{
    if (!own || !trained || g_str_equal(own, trained))
        return;
    g_autofree char *found = bl_text_excerpt(own);
    g_autofree char *wanted = bl_text_excerpt(trained);
    g_ptr_array_add(test->notes,
                    g_strdup_printf(is_class ? _("Took the label “%s” for the class “%s”.")
                                             : _("Took the column “%s” for “%s”."),
                                    found, wanted));
}

void bl_dataset_note_other_names(const BlDataset *test, const BlData *data)
{
    for (BlRole role = 0; role < BL_N_ROLES; role++)
        note_if_other(test, test->mapping.names[role], data->mapping.names[role], FALSE);
    note_if_other(test, test->mapping.positive, data->mapping.positive, TRUE);
    note_if_other(test, test->mapping.negative, data->mapping.negative, TRUE);
}

static const char *label_of(const BlData *data, int sign, gboolean as_in_file)
{
    const char *label = sign > 0 ? data->mapping.positive : data->mapping.negative;
    return as_in_file ? label : bl_data_class_name(data, sign);
}

BlSample *bl_data_as_test_for(const BlData *test, const BlData *data)
{
    const gboolean have_labels = test->mapping.width > 0 && data->mapping.width > 0;
    gboolean swapped = FALSE;
    for (int sign = -1; sign <= +1; sign += 2)
        swapped |=
            label_of(test, sign, have_labels) &&
            g_strcmp0(label_of(test, sign, have_labels), label_of(data, -sign, have_labels)) == 0;
    BlSample *points = bl_sample_from_points(test->points->points, test->points->count);
    for (int i = 0; i < points->count && swapped; i++)
        points->points[i].label *= -1;
    return points;
}

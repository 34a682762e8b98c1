#include "readers/dataset.h"

#include "core/error.h"
#include "core/meter.h"
#include "core/text.h"
#include "readers/classes.h"
#include "readers/components.h"
#include "readers/coordinates.h"

#include <glib/gi18n.h>

#define LISTED_AT_EACH_END 3

typedef struct {
    const BlTable *table;
    const BlLabels *labels;
    BlClasses classes;
} Rows;

/* It also moves the row of features up to its point's place. NAN if one of them is missing. */
static BlVec gather_features(BlFeatures *features, int row, int point)
{
    BlVec at = {0, 0};
    for (int i = 0; i < features->width; i++) {
        bl_features_row(features, point)[i] = bl_features_row(features, row)[i];
        at.x = isnan(bl_features_row(features, row)[i]) ? NAN : at.x;
    }
    return at;
}

static void note_skipped(const BlDataset *dataset, const Rows *rows, int others)
{
    if (others > 0)
        g_ptr_array_add(dataset->notes,
                        g_strdup_printf(ngettext("Skipped %d row of another class.",
                                                 "Skipped %d rows of other classes.", others),
                                        others));
    for (guint i = 0; i < rows->labels->missing->len; i++) {
        const BlLabel *label = rows->labels->missing->pdata[i];
        if (bl_class_of(&rows->classes, label) == 0 && !g_str_equal(label->name, "?"))
            g_ptr_array_add(
                dataset->notes,
                g_strdup_printf(_("Took the label “%s” for a missing value. If it is a class, "
                                  "choose it as the positive or the negative one."),
                                label->name));
    }
}

static gboolean read_points(BlDataset *dataset, const Rows *rows, BlDecimalMark usual,
                            GError **error)
{
    const BlTable *table = rows->table;
    BlFeatures *features = dataset->backing.features;
    BlCoordinates coordinates =
        features ? (BlCoordinates){.notes = dataset->notes}
                 : bl_coordinates_new(table, &dataset->mapping.columns, usual, dataset->notes);
    BlSample *sample = dataset->points = bl_sample_new(bl_table_height(table));
    sample->count = 0;
    int incomplete = 0;
    GCancellable *meter = g_cancellable_get_current();
    g_auto(BlMeterPart) part G_GNUC_UNUSED =
        bl_meter_part(meter, 0.6, 1); /* the rest of reading a file */
    for (int row = 0; row < bl_table_height(table); row++) {
        bl_meter_report(meter, (double)row / bl_table_height(table));
        const BlLabel *label = bl_labels_find(
            rows->labels,
            bl_table_cell(table, row, dataset->mapping.columns.column[BL_ROLE_LABEL]));
        BlPoint point = {.label = label ? bl_class_of(&rows->classes, label) : 0};
        if (features)
            point.at = gather_features(features, row, sample->count);
        else if (!bl_coordinates_read(&coordinates, row, &point.at, error))
            return FALSE;
        if (isnan(point.at.x) || isnan(point.at.y) || !label ||
            (label->looks_missing && point.label == 0))
            incomplete++;
        else if (point.label != 0)
            sample->points[sample->count++] = point;
    }
    if (features)
        features->count = sample->count;
    dataset->mapping.mark =
        coordinates.x.mark == coordinates.y.mark ? coordinates.x.mark : BL_MARK_UNKNOWN;
    if (!bl_coordinates_finish(&coordinates, sample->count, incomplete, error))
        return FALSE;
    note_skipped(dataset, rows, bl_table_height(table) - incomplete - sample->count);
    return TRUE;
}

static void record(BlMapping *mapping, const BlTable *table, const BlClasses *classes)
{
    mapping->width = table->width;
    mapping->first_feature = table->first_feature;
    for (BlRole role = 0; role < BL_N_ROLES; role++)
        if (mapping->columns.column[role] >= 0)
            bl_text_assign(&mapping->names[role],
                           bl_table_name(table, mapping->columns.column[role]));
    bl_text_assign(&mapping->positive, classes->positive ? classes->positive->name : NULL);
    bl_text_assign(&mapping->negative, classes->negative ? classes->negative->name : NULL);
    mapping->has_rest = classes->positive_is_rest || classes->negative_is_rest;
}

static gboolean read_features(BlDataset *dataset, const BlTable *table, const BlChoices *choices,
                              GError **error)
{
    dataset->projection =
        choices->projection
            ? bl_projection_ref(choices->projection)
            : bl_projection_plan(table, dataset->mapping.columns.column[BL_ROLE_LABEL], error);
    if (dataset->projection)
        dataset->backing.features =
            bl_features_read(table, dataset->projection, choices->mark, dataset->notes, error);
    return dataset->backing.features != NULL;
}

/* A column that gives the label away is noticed only if it is named. */
static void note_projected_columns(const BlDataset *dataset)
{
    const BlProjection *projection = dataset->projection;
    g_autoptr(GString) list = g_string_new(NULL);
    for (int i = 0; i < projection->width; i++) {
        const BlLoading *loading = &projection->loadings[i];
        g_autofree char *name = loading->name ? bl_text_excerpt(loading->name)
                                              : g_strdup_printf("%d", loading->column + 1);
        if (i < LISTED_AT_EACH_END || i >= projection->width - LISTED_AT_EACH_END)
            g_string_append_printf(list, "%s%s", i > 0 ? ", " : "", name);
        else if (i == LISTED_AT_EACH_END)
            g_string_append(list, ", …");
    }
    g_ptr_array_add(dataset->notes,
                    g_strdup_printf(_("The principal components are of %d columns: %s."),
                                    projection->width, list->str));
}

static void project(BlDataset *dataset, const BlChoices *choices)
{
    if (!choices->projection)
        note_projected_columns(dataset);
    g_autoptr(BlProjection) planned = dataset->projection;
    g_autoptr(BlSample) labelled = dataset->points;
    dataset->projection = choices->projection
                              ? bl_projection_ref(planned)
                              : bl_projection_fit(planned, dataset->backing.features, NULL);
    dataset->points = bl_projection_apply(dataset->projection, dataset->backing.features, labelled);
}

static BlDataset *read_as_chosen(const BlTable *table, const BlChoices *choices, GError **error)
{
    g_autoptr(BlDataset) dataset = g_new0(BlDataset, 1);
    BlColumns *columns = &dataset->mapping.columns;
    dataset->notes = g_ptr_array_copy(table->notes, (GCopyFunc)(void (*)(void))g_strdup, NULL);
    dataset->backing.table = bl_table_ref(table);
    dataset->mapping.axis_choices = choices->axis_choices;
    if (!(choices->projects
              ? bl_columns_choose_label(table, choices->columns[BL_ROLE_LABEL], columns, error)
              : bl_columns_choose(table, choices->columns, columns, dataset->notes, error)))
        return NULL;

    g_autoptr(BlLabels) labels =
        bl_labels_new(table, columns->column[BL_ROLE_LABEL], bl_table_height(table), G_MAXINT);
    Rows rows = {.table = table, .labels = labels};
    if (!bl_classes_choose(table, columns->column[BL_ROLE_LABEL], labels,
                           (BlClassChoice){choices->positive, choices->negative, choices->is_test},
                           &rows.classes, error) ||
        (choices->projects && !read_features(dataset, table, choices, error)) ||
        !read_points(dataset, &rows, choices->mark, error))
        return NULL;
    if (choices->projects)
        project(dataset, choices);
    record(&dataset->mapping, table, &rows.classes);
    return g_steal_pointer(&dataset);
}

BlDataset *bl_dataset_new(const BlTable *table, const BlChoices *choices, GError **error)
{
    g_autoptr(GError) failure = NULL;
    BlDataset *dataset = read_as_chosen(table, choices, &failure);
    if (dataset)
        return dataset;

    /* Naming a class says which column has the labels. */
    BlColumns taken = {{-1, -1, -1}};
    for (BlRole role = BL_ROLE_X; role <= BL_ROLE_Y; role++)
        taken.column[role] =
            choices->columns[role] ? bl_column_find(table, choices->columns[role]) : -1;
    const int column =
        choices->columns[BL_ROLE_LABEL] || failure->code != BL_ERROR_CHOICE
            ? -1
            : bl_classes_find_column(
                  table, (BlClassChoice){choices->positive, choices->negative, FALSE}, &taken);
    if (column < 0) {
        if (failure->code == BL_ERROR_DATA)
            bl_table_blame_formulas(table, &failure);
        g_propagate_error(error, g_steal_pointer(&failure));
        return NULL;
    }
    g_autofree char *number = g_strdup_printf("%d", column + 1);
    BlChoices fuller = *choices;
    fuller.columns[BL_ROLE_LABEL] = number;
    return read_as_chosen(table, &fuller, error);
}

void bl_dataset_free(BlDataset *dataset)
{
    g_clear_pointer(&dataset->points, bl_sample_unref);
    bl_mapping_clear(&dataset->mapping);
    bl_projection_unref(dataset->projection);
    bl_backing_clear(&dataset->backing);
    g_ptr_array_unref(dataset->notes);
    g_free(dataset);
}

static void name_parts(BlData *data)
{
    const BlMapping *mapping = &data->mapping;
    const char *named = mapping->positive ? mapping->positive : mapping->negative;
    /* Translators: the name of the class of all the labels but one. */
    g_autofree char *rest = named && mapping->has_rest ? g_strdup_printf(_("not %s"), named) : NULL;
    bl_text_assign(&data->names[BL_NAME_X],
                   data->projection ? _("first principal component") : mapping->names[BL_ROLE_X]);
    bl_text_assign(&data->names[BL_NAME_Y],
                   data->projection ? _("second principal component") : mapping->names[BL_ROLE_Y]);
    bl_text_assign(&data->names[BL_NAME_POSITIVE], mapping->positive ? mapping->positive : rest);
    bl_text_assign(&data->names[BL_NAME_NEGATIVE], mapping->negative ? mapping->negative : rest);
}

void bl_dataset_fill(const BlDataset *dataset, BlScale scale, const char *file_name, BlData *data)
{
    bl_data_forget(data);
    data->scale = scale;
    data->mapping = bl_mapping_copy(&dataset->mapping);
    data->projection = bl_projection_ref(dataset->projection);
    data->backing = bl_backing_copy(&dataset->backing);
    bl_data_take_points(data, bl_sample_ref(dataset->points));
    if (bl_held_out_count(&data->settings, data->points->count) > 0)
        bl_data_fit_projection(data);
    bl_text_assign(&data->names[BL_NAME_FILE], file_name);
    name_parts(data);
    if (scale == BL_SCALE_AUTO && bl_data_needs_scaling(data))
        g_ptr_array_add(
            dataset->notes,
            g_strdup(_("These values lie very close together, which suits few learners. To spread "
                       "them out, turn on Scale to Fit, or give --scale fit.")));
}

void bl_dataset_fill_test(const BlDataset *dataset, BlData *data)
{
    bl_data_take_backed_test(data, bl_sample_ref(dataset->points), &dataset->backing);
}

#include "readers/remap.h"

#include "core/text.h"
#include "readers/test-set.h"

#include <glib/gi18n.h>

BlOwnedChoices *bl_owned_choices_new(const BlColumns *columns, const BlChoices *choices)
{
    BlOwnedChoices *owned = g_new0(BlOwnedChoices, 1);
    owned->choices = *choices;
    owned->choices.positive = owned->positive = g_strdup(choices->positive);
    owned->choices.negative = owned->negative = g_strdup(choices->negative);
    for (BlRole role = 0; role < BL_N_ROLES; role++) {
        g_snprintf(owned->numbers[role], sizeof owned->numbers[role], "%d",
                   columns->column[role] + 1);
        owned->choices.columns[role] =
            choices->projects && role != BL_ROLE_LABEL ? NULL : owned->numbers[role];
    }
    return owned;
}

BlOwnedChoices *bl_owned_choices_of(const BlData *data)
{
    const BlMapping *mapping = &data->mapping;
    return bl_owned_choices_new(&mapping->columns,
                                &(BlChoices){.positive = mapping->positive,
                                             .negative = mapping->negative,
                                             .projects = data->projection != NULL,
                                             .axis_choices = mapping->axis_choices});
}

void bl_owned_choices_free(BlOwnedChoices *owned)
{
    g_free(owned->positive);
    g_free(owned->negative);
    g_free(owned);
}

static gboolean has_same_axes(const BlData *a, const BlData *b)
{
    return !a->projection && !b->projection &&
           a->mapping.columns.column[BL_ROLE_X] == b->mapping.columns.column[BL_ROLE_X] &&
           a->mapping.columns.column[BL_ROLE_Y] == b->mapping.columns.column[BL_ROLE_Y];
}

static void keep_own_names(BlData *data, const BlData *old)
{
    for (BlRole role = BL_ROLE_X; role <= BL_ROLE_Y; role++)
        if (data->mapping.columns.column[role] == old->mapping.columns.column[role])
            bl_text_assign(&data->names[BL_NAME_X + role], old->names[BL_NAME_X + role]);
    for (BlNameId id = BL_NAME_NEGATIVE; id <= BL_NAME_POSITIVE; id++)
        if (bl_mapping_same_classes(&data->mapping, &old->mapping))
            bl_text_assign(&data->names[id], old->names[id]);
}

static void bring_other_points(BlData *data, const BlData *old, GPtrArray *notes)
{
    g_autoptr(BlDataset) test =
        old->test_backing.table ? bl_dataset_new_test_for(old->test_backing.table, data, NULL, NULL)
                                : NULL;
    for (guint i = 0; test && i < test->notes->len; i++)
        g_ptr_array_add(notes,
                        g_strdup_printf(_("Test set: %s"), (const char *)test->notes->pdata[i]));
    if (test)
        bl_dataset_fill_test(test, data);
    else if (old->test->count > 0)
        g_ptr_array_add(
            notes, g_strdup(_("The test set could not be read in this way, and was removed.")));
    if (has_same_axes(data, old))
        bl_data_take_unlabelled(data, bl_sample_ref(old->unlabelled));
    else if (old->unlabelled->count > 0)
        g_ptr_array_add(
            notes, g_strdup(_("The unlabelled points were for other axes, and were removed.")));
    if (old->edited)
        g_ptr_array_add(notes,
                        g_strdup(_("The points are the table’s again, without your edits.")));
}

BlScene *bl_scene_remapped(const BlScene *scene, const BlDataset *dataset)
{
    const BlData *old = &scene->data;
    BlScene *changed = bl_scene_copy(scene);
    /* A frame that edits have fixed would not suit the new points. */
    const BlScale scale =
        old->scale == BL_SCALE_GIVEN && (old->edited || !bl_frame_is_identity(old->frame))
            ? BL_SCALE_AUTO
            : old->scale;
    bl_dataset_fill(dataset, scale, old->names[BL_NAME_FILE], &changed->data);
    changed->data.keeps_repeats = old->keeps_repeats;
    keep_own_names(&changed->data, old);
    bring_other_points(&changed->data, old, dataset->notes);
    for (int i = 0; i < changed->pin_count; i++) {
        bl_data_clear(&changed->pins[i].data);
        changed->pins[i].data = bl_data_copy(&changed->data);
    }
    return changed;
}

/* NULL unless the table's rows give just these points, in this order. */
static BlFeatures *features_behind(const BlSample *points, const BlTable *table, const BlData *data)
{
    g_autoptr(BlDataset) again = table ? bl_dataset_new_test_for(table, data, NULL, NULL) : NULL;
    return again && bl_sample_equal(again->points, points)
               ? bl_features_ref(again->backing.features)
               : NULL;
}

void bl_data_find_features(BlData *data)
{
    if (!data->projection || data->backing.features)
        return;
    data->backing.features =
        features_behind(data->source ? data->population : data->points, data->backing.table, data);
    data->test_backing.features = features_behind(data->test, data->test_backing.table, data);
}

#include "study/data.h"

#include "core/error.h"
#include "core/random.h"
#include "core/text.h"

#include <glib/gi18n.h>

/* A range below this is small beside the square that the usual settings and view are made for. */
#define SMALL_RANGE 0.25

BlBacking bl_backing_copy(const BlBacking *backing)
{
    return (BlBacking){backing->table ? bl_table_ref(backing->table) : NULL,
                       bl_features_ref(backing->features)};
}

void bl_backing_clear(BlBacking *backing)
{
    g_clear_pointer(&backing->table, bl_table_unref);
    g_clear_pointer(&backing->features, bl_features_unref);
}

BlData bl_data_empty(void)
{
    return (BlData){.points = bl_sample_new(0),
                    .test = bl_sample_new(0),
                    .unlabelled = bl_sample_new(0),
                    .population = bl_sample_new(0),
                    .frame = BL_IDENTITY_FRAME};
}

BlData bl_data_copy(const BlData *data)
{
    bl_sample_ref(data->points);
    bl_sample_ref(data->test);
    bl_sample_ref(data->unlabelled);
    bl_sample_ref(data->population);
    for (BlNameId id = 0; id < BL_N_NAMES; id++)
        bl_text_ref(data->names[id]);
    BlData copy = *data;
    copy.deleted = data->deleted ? g_bytes_ref(data->deleted) : NULL;
    copy.picks = data->picks ? g_bytes_ref(data->picks) : NULL;
    copy.mapping = bl_mapping_copy(&data->mapping);
    copy.projection = bl_projection_ref(data->projection);
    copy.backing = bl_backing_copy(&data->backing);
    copy.test_backing = bl_backing_copy(&data->test_backing);
    return copy;
}

void bl_data_clear(BlData *data)
{
    g_clear_pointer(&data->points, bl_sample_unref);
    g_clear_pointer(&data->test, bl_sample_unref);
    g_clear_pointer(&data->unlabelled, bl_sample_unref);
    g_clear_pointer(&data->population, bl_sample_unref);
    for (BlNameId id = 0; id < BL_N_NAMES; id++)
        bl_text_assign(&data->names[id], NULL);
    g_clear_pointer(&data->deleted, g_bytes_unref);
    g_clear_pointer(&data->picks, g_bytes_unref);
    bl_mapping_clear(&data->mapping);
    g_clear_pointer(&data->projection, bl_projection_unref);
    bl_backing_clear(&data->backing);
    bl_backing_clear(&data->test_backing);
}

static const int *deleted_places(const BlData *data, int *count)
{
    *count = data->deleted ? (int)(g_bytes_get_size(data->deleted) / sizeof(int)) : 0;
    return data->deleted ? g_bytes_get_data(data->deleted, NULL) : NULL;
}

gboolean bl_data_same_deletions(const BlData *a, const BlData *b)
{
    return a->deleted && b->deleted ? g_bytes_equal(a->deleted, b->deleted)
                                    : a->deleted == b->deleted;
}

gboolean bl_data_equal(const BlData *a, const BlData *b)
{
    for (BlNameId id = 0; id < BL_N_NAMES; id++)
        if (a->names[id] != b->names[id] && g_strcmp0(a->names[id], b->names[id]) != 0)
            return FALSE;
    return bl_data_same_deletions(a, b) && bl_mapping_equal(&a->mapping, &b->mapping) &&
           bl_projection_equal(a->projection, b->projection) && a->source == b->source &&
           a->edited == b->edited && a->keeps_repeats == b->keeps_repeats && a->scale == b->scale &&
           bl_frame_equal(a->frame, b->frame) && bl_settings_equal(&a->settings, &b->settings) &&
           bl_sample_equal(a->points, b->points) && bl_sample_equal(a->test, b->test) &&
           bl_sample_equal(a->unlabelled, b->unlabelled) &&
           bl_sample_equal(a->population, b->population);
}

void bl_key_add_source(BlKey *key, const BlData *data)
{
    bl_key_add_text(key, data->source ? data->source->id : "");
    bl_key_add_sample(key, data->population);
    bl_key_add_number(key, bl_data_spread(data));
    bl_key_add_box(key, (BlBox){data->frame.centre, data->frame.radius});
}

void bl_key_add_data(BlKey *key, const BlData *data)
{
    int gone = 0;
    const int *deleted = deleted_places(data, &gone);
    const int held_out = bl_held_out_count(&data->settings, data->points->count + gone);
    bl_key_add_number(key, held_out);
    if (held_out > 0)
        bl_key_add_number(key, bl_settings_get(&data->settings, &bl_setting_seed));
    bl_key_add_number(key, gone);
    for (int i = 0; i < gone; i++)
        bl_key_add_number(key, deleted[i]);
    bl_key_add_source(key, data);
    if (data->source) {
        bl_key_add_number(key, bl_data_distribution(data).noise);
        bl_key_add_number(key, bl_data_distribution(data).gap);
    }
    bl_key_add_number(key, bl_data_frame_origin(data));
    bl_key_add_number(key, data->scale == BL_SCALE_FIT);
    bl_key_add_sample(key, data->points);
    bl_key_add_sample(key, data->test);
}

const char *bl_data_name(const BlData *data, BlNameId id)
{
    static const char *const unset[BL_N_NAMES] = {"", "x₁", "x₂", "-1", "+1"};
    if (data->names[id])
        return data->names[id];
    return id == BL_NAME_FILE && data->source ? _(data->source->name) : unset[id];
}

const char *bl_data_class_name(const BlData *data, int label)
{
    return bl_data_name(data, label > 0 ? BL_NAME_POSITIVE : BL_NAME_NEGATIVE);
}

char *bl_data_class_label(const BlData *data, int label)
{
    return label < 0 && !data->names[BL_NAME_NEGATIVE]
               ? g_strdup("−1")
               : bl_text_excerpt(bl_data_class_name(data, label));
}

BlDistribution bl_data_distribution(const BlData *data)
{
    BlDistribution distribution = bl_distribution(data->source, &data->settings);
    distribution.population = data->source == &bl_source_population ? data->population : NULL;
    distribution.frame = data->frame;
    return distribution;
}

double bl_data_spread(const BlData *data)
{
    return bl_distribution(data->source, &data->settings).spread;
}

BlProvenance bl_data_provenance(const BlData *data)
{
    BlProvenance provenance = {.may_be_sorted = !data->source,
                               .seed = bl_settings_int(&data->settings, &bl_setting_seed),
                               .frame = data->frame};
    if (bl_data_frame_origin(data) == BL_FRAME_FITTED)
        provenance.fit_frame = data->scale == BL_SCALE_FIT ? bl_frame_fit : bl_frame_fit_if_outside;
    return provenance;
}

gboolean bl_data_has_fitted_axes(const BlData *data)
{
    return data->projection && !data->source;
}

int bl_data_axis_choices(const BlData *data)
{
    /* A population is fixed before any sample is drawn from it, however it was chosen. */
    return data->source ? 1 : MAX(data->mapping.axis_choices, 1);
}

BlFrameOrigin bl_data_frame_origin(const BlData *data)
{
    if (bl_data_has_fitted_axes(data) && !data->backing.features)
        return BL_FRAME_GIVEN;
    if (data->source == &bl_source_population ||
        (data->scale != BL_SCALE_FIT && bl_frame_is_identity(data->frame)))
        return BL_FRAME_FIXED;
    return data->scale == BL_SCALE_GIVEN ? BL_FRAME_GIVEN : BL_FRAME_FITTED;
}

int bl_held_out_count(const BlSettings *settings, int count)
{
    return (int)lround(bl_settings_get(settings, &bl_setting_hold_out) * count);
}

gboolean *bl_data_held_out(const BlData *data)
{
    int gone = 0;
    const int *deleted = deleted_places(data, &gone);
    const int places = data->points->count + gone;
    const int wanted = bl_held_out_count(&data->settings, places);
    gboolean *held_out = g_new0(gboolean, places + 1);
    if (wanted == 0)
        return held_out;

    /* A ranking, so that a larger share or one more point changes little. */
    g_autoptr(GRand) random =
        bl_random_new(bl_settings_int(&data->settings, &bl_setting_seed), BL_STREAM_HOLD_OUT, 0);
    g_autofree int *order = bl_random_ranking(random, places);
    for (int i = 0; i < wanted; i++)
        held_out[order[i]] = TRUE;
    for (int place = 0, passed = 0; place < places; place++) {
        held_out[place - passed] = held_out[place];
        passed += passed < gone && deleted[passed] == place;
    }
    return held_out;
}

gboolean bl_data_is_from_a_file(const BlData *data)
{
    return data->mapping.width > 0 || data->names[BL_NAME_FILE];
}

gboolean bl_data_needs_scaling(const BlData *data)
{
    const BlVec size = bl_box_size(bl_sample_extent(data->points));
    return bl_data_is_from_a_file(data) && bl_frame_is_identity(data->frame) &&
           data->points->count > 1 && MAX(size.x, size.y) > 0 &&
           (MAX(size.x, size.y) < SMALL_RANGE ||
            (MIN(size.x, size.y) > 0 && MIN(size.x, size.y) < SMALL_RANGE / 4));
}

BlBox bl_data_extent(const BlData *data)
{
    if (data->points->count + data->population->count == 0)
        return BL_UNIT_BOX;
    BlBox points = bl_sample_extent(data->points);
    if (data->population->count > 0) { /* so that the picture stays put from draw to draw */
        const BlBox all = bl_sample_extent(data->population);
        const BlVec reach = bl_vec_scale(data->frame.radius, bl_data_spread(data));
        points = bl_box_including(bl_box_including(points, bl_vec_sub(all.min, reach)),
                                  bl_vec_add(all.max, reach));
    }
    const BlBox limit = bl_box_grown((BlBox){{0, 0}, {0, 0}}, BL_MAX_COORDINATE);
    const BlBox framed = {bl_box_clamp(limit, bl_frame_from_data(data->frame, points.min)),
                          bl_box_clamp(limit, bl_frame_from_data(data->frame, points.max))};
    const double side = MAX(bl_box_size(framed).x, bl_box_size(framed).y);
    /* Points that are being placed by hand need the whole square, however close the first ones are.
     */
    if (!bl_data_is_from_a_file(data) || side == 0 || side >= 4 * SMALL_RANGE)
        return bl_frame_surroundings(framed);
    /* Closer than this, numbers of that size have too few digits left to be drawn. */
    const double finest =
        MAX(1e-11 * MAX(bl_vec_length(framed.min), bl_vec_length(framed.max)), 1e-100);
    return bl_box_grown(framed, MAX(0.1 * side, finest));
}

static BlSample *training_points(const BlData *data)
{
    g_autofree gboolean *held_out = bl_data_held_out(data);
    BlSample *training = bl_sample_new(data->points->count);
    training->count = 0;
    for (int i = 0; i < data->points->count; i++)
        if (!held_out[i])
            training->points[training->count++] = data->points->points[i];
    return training;
}

/* Held-out points must not move the frame, or they would no longer be unseen. */
static void fit_frame(BlData *data)
{
    if (data->scale == BL_SCALE_GIVEN)
        return;
    g_autoptr(BlSample) fitted =
        data->population->count > 0 ? bl_sample_ref(data->population) : training_points(data);
    data->frame =
        data->scale == BL_SCALE_AUTO ? bl_frame_fit_if_outside(fitted) : bl_frame_fit(fitted);
}

void bl_data_take_points(BlData *data, BlSample *points)
{
    bl_sample_unref(data->points);
    data->points = points;
    fit_frame(data);
}

void bl_data_take_backed_test(BlData *data, BlSample *test, const BlBacking *backing)
{
    const BlBacking copy = bl_backing_copy(backing);
    bl_sample_unref(data->test);
    bl_backing_clear(&data->test_backing);
    data->test = test;
    data->test_backing = copy;
}

void bl_data_take_test(BlData *data, BlSample *test)
{
    bl_data_take_backed_test(data, test, &(BlBacking){0});
}

void bl_data_fit_projection(BlData *data)
{
    /* Test points without their rows could not follow, so the axes then stay, as given ones. */
    if (data->test->count > 0 && !data->test_backing.features)
        g_clear_pointer(&data->backing.features, bl_features_unref);
    if (!bl_data_has_fitted_axes(data) || !data->backing.features)
        return;
    g_autofree gboolean *held_out = bl_data_held_out(data);
    BlProjection *fitted = bl_projection_fit(data->projection, data->backing.features, held_out);
    bl_projection_unref(data->projection);
    data->projection = fitted;
    bl_data_take_backed_test(data,
                             bl_projection_apply(fitted, data->test_backing.features, data->test),
                             &data->test_backing);
    bl_data_take_points(data, bl_projection_apply(fitted, data->backing.features, data->points));
}

void bl_data_take_unlabelled(BlData *data, BlSample *unlabelled)
{
    bl_sample_unref(data->unlabelled);
    data->unlabelled = unlabelled;
}

void bl_data_set_scale(BlData *data, BlScale scale)
{
    data->scale = scale;
    data->frame = BL_IDENTITY_FRAME;
    fit_frame(data);
}

gboolean bl_setting_shapes_draw(const BlSetting *setting)
{
    return setting->scope == BL_SCOPE_DATA && setting != &bl_setting_hold_out;
}

void bl_data_set(BlData *data, const BlSetting *setting, double value)
{
    const gboolean is_new = bl_settings_get(&data->settings, setting) != value;
    bl_settings_set(&data->settings, setting, value);
    if (is_new && setting == &bl_setting_points)
        g_clear_pointer(&data->picks, g_bytes_unref);
    if (setting != &bl_setting_hold_out && setting != &bl_setting_seed)
        return;
    if (is_new) {
        g_clear_pointer(&data->deleted, g_bytes_unref);
        bl_data_fit_projection(data);
    }
    fit_frame(data);
}

/* Takes the points. */
static void edit(BlData *data, BlSample *points)
{
    data->scale = BL_SCALE_GIVEN;
    data->edited = TRUE;
    if (!data->source)
        g_clear_pointer(&data->backing.features, bl_features_unref);
    bl_data_take_points(data, points);
}

void bl_data_splice(BlData *data, int index, int removed, const BlPoint *added, int added_count)
{
    edit(data, bl_sample_splice(data->points, index, removed, added, added_count));
}

void bl_data_delete(BlData *data, const gboolean *gone)
{
    int earlier = 0;
    const int *deleted = deleted_places(data, &earlier);
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(int));
    BlSample *left = bl_sample_new(data->points->count);
    left->count = 0;
    for (int place = 0, passed = 0; place < data->points->count + earlier; place++) {
        const gboolean was_deleted = passed < earlier && deleted[passed] == place;
        if (was_deleted || gone[place - passed])
            g_array_append_val(places, place);
        else
            left->points[left->count++] = data->points->points[place - passed];
        passed += was_deleted;
    }
    g_clear_pointer(&data->deleted, g_bytes_unref);
    if (bl_settings_get(&data->settings, &bl_setting_hold_out) > 0 && places->len > 0 &&
        places->len <= BL_MAX_POINTS && left->count > 0)
        data->deleted = g_bytes_new(places->data, places->len * sizeof(int));
    edit(data, left);
}

void bl_data_forget(BlData *data)
{
    BlData empty = bl_data_empty();
    empty.settings = data->settings;
    for (BlNameId id = 0; id < BL_N_NAMES && !data->names[BL_NAME_FILE]; id++)
        empty.names[id] = bl_text_ref(data->names[id]);
    bl_data_clear(data);
    *data = empty;
}

void bl_data_draw(BlData *data, const BlSource *source)
{
    if (source != data->source && source == &bl_source_population) {
        bl_sample_unref(data->population);
        data->population = bl_sample_ref(data->points);
        fit_frame(data);
    } else if (source != data->source) {
        bl_data_forget(data);
    }
    BlSettings *settings = &data->settings;
    bl_settings_set(settings, &bl_setting_gap,
                    MIN(bl_settings_get(settings, &bl_setting_gap), source->max_gap));
    data->source = source;
    data->edited = FALSE;
    g_clear_pointer(&data->picks, g_bytes_unref);
    g_clear_pointer(&data->deleted, g_bytes_unref);
    bl_data_take_points(data, bl_distribution_draw(bl_data_distribution(data),
                                                   bl_settings_int(settings, &bl_setting_points),
                                                   bl_settings_int(settings, &bl_setting_seed), 0));
}

void bl_data_rescale(BlData *data, BlScale scale)
{
    const BlFrame before = data->frame;
    bl_data_set_scale(data, scale);
    if (bl_data_spread(data) > 0 && !bl_frame_equal(before, data->frame))
        bl_data_draw(data, data->source);
}

void bl_data_leave_source(BlData *data)
{
    data->source = NULL;
    g_clear_pointer(&data->picks, g_bytes_unref);
    if (data->population->count == 0)
        return;
    BlSample *population = data->population;
    data->population = bl_sample_new(0);
    data->edited = data->scale == BL_SCALE_GIVEN; /* as it is after any edit by hand */
    g_clear_pointer(&data->deleted, g_bytes_unref);
    bl_data_take_points(data, population);
    bl_data_fit_projection(data);
}

gboolean bl_data_choose_source(BlData *data, const char *id, GError **error)
{
    if (!*id) {
        bl_data_leave_source(data);
        return TRUE;
    }
    const gboolean is_population = g_str_equal(id, bl_source_population.id);
    const BlSource *source = is_population ? &bl_source_population : bl_source_find(id, error);
    if (is_population && data->points->count + data->population->count == 0)
        return bl_usage_error(
            error, _("There are no points to draw from. Add some first, or open a file"));
    /* Noise left over from another source would flip the user's own labels. */
    if (is_population && data->source != source)
        bl_settings_set(&data->settings, &bl_setting_noise, 0);
    if (source)
        bl_data_draw(data, source);
    return source != NULL;
}

gboolean bl_data_is_as_drawn(const BlData *data)
{
    if (!data->source || data->edited)
        return FALSE;
    g_auto(BlData) drawn = bl_data_copy(data);
    bl_data_draw(&drawn, data->source);
    return bl_sample_equal(drawn.points, data->points);
}

void bl_data_shuffle(BlData *data, GRand *random)
{
    g_autofree gboolean *held_out = bl_data_held_out(data);
    g_autofree int *positions = g_new(int, data->points->count);
    int count = 0;
    for (int i = 0; i < data->points->count; i++)
        if (!held_out[i])
            positions[count++] = i;
    g_autofree int *order = bl_random_permutation(random, count);
    BlSample *shuffled = bl_sample_from_points(data->points->points, data->points->count);
    for (int i = 0; i < count; i++)
        shuffled->points[positions[i]] = data->points->points[positions[order[i]]];
    BlFeatures *rows = data->source ? NULL : data->backing.features;
    if (rows) {
        data->backing.features = g_atomic_rc_box_dup(g_atomic_rc_box_get_size(rows), rows);
        for (int i = 0; i < count; i++)
            memcpy(bl_features_row(data->backing.features, positions[i]),
                   bl_features_row(rows, positions[order[i]]), rows->width * sizeof(double));
        bl_features_unref(rows);
    }
    bl_data_take_points(data, shuffled);
}

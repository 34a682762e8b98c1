#include "study/scene.h"

#include "core/random.h"

#include <glib/gi18n.h>
#include <gsl/gsl_sort_double.h>

const char *const bl_overlay_ids[] = {"truth", "widest", "voronoi", "posterior", NULL};
const char *const bl_panel_ids[] = {"prior", "margins", "learning-curve", "experiment", NULL};

BlScene *bl_scene_new(void)
{
    BlScene *scene = g_atomic_rc_box_new0(BlScene);
    scene->points = bl_sample_new(0);
    scene->test = bl_sample_new(0);
    scene->frame = BL_IDENTITY_FRAME;
    scene->learner = &bl_learner_svm;
    scene->settings = bl_settings_initial();
    return scene;
}

BlScene *bl_scene_new_example(void)
{
    BlScene *scene = bl_scene_new();
    bl_scene_draw_points(scene, bl_source_find("moons", NULL));
    return scene;
}

BlScene *bl_scene_copy(const BlScene *scene)
{
    BlScene *copy = g_atomic_rc_box_dup(sizeof *scene, (BlScene *)scene);
    bl_sample_ref(copy->points);
    bl_sample_ref(copy->test);
    for (int id = 0; id < BL_N_TEXTS; id++)
        if (copy->text[id])
            g_ref_string_acquire(copy->text[id]);
    for (int i = 0; i < copy->pin_count; i++)
        bl_scene_ref(copy->pins[i]);
    return copy;
}

BlScene *bl_scene_ref(const BlScene *scene)
{
    return g_atomic_rc_box_acquire((BlScene *)scene);
}

static void clear_texts(BlScene *scene)
{
    for (int id = 0; id < BL_N_TEXTS; id++)
        bl_scene_set_text(scene, id, NULL);
}

static void clear(gpointer data)
{
    BlScene *scene = data;
    bl_sample_unref(scene->points);
    bl_sample_unref(scene->test);
    clear_texts(scene);
    bl_scene_clear_pins(scene);
}

void bl_scene_unref(BlScene *scene)
{
    g_atomic_rc_box_release_full(scene, clear);
}

gboolean bl_scene_trains_alike(const BlScene *a, const BlScene *b)
{
    BlSettingSet relevant = a->learner->settings | BL_SETTING_BIT(BL_SETTING_HOLD_OUT);
    if (a->settings.value[BL_SETTING_HOLD_OUT] > 0)
        relevant |= BL_SETTING_BIT(BL_SETTING_SEED);
    if (a->source)
        relevant |= BL_SETTING_BIT(BL_SETTING_NOISE) | BL_SETTING_BIT(BL_SETTING_GAP);
    return a->learner == b->learner && a->source == b->source &&
           bl_frame_equal(a->frame, b->frame) &&
           bl_settings_agree(&a->settings, &b->settings, relevant) &&
           bl_sample_equal(a->points, b->points) && bl_sample_equal(a->test, b->test);
}

gboolean bl_scene_equal(const BlScene *a, const BlScene *b)
{
    if (a == b)
        return TRUE;
    gboolean equal = a->edited == b->edited && a->pin_count == b->pin_count &&
                     memcmp(a->overlay, b->overlay, sizeof a->overlay) == 0 &&
                     bl_settings_agree(&a->settings, &b->settings, G_MAXUINT32);
    for (int id = 0; equal && id < BL_N_TEXTS; id++)
        equal = g_strcmp0(a->text[id], b->text[id]) == 0;
    for (int i = 0; equal && i < a->pin_count; i++)
        equal = bl_scene_trains_alike(a->pins[i], b->pins[i]);
    return equal && bl_scene_trains_alike(a, b);
}

const char *bl_scene_text(const BlScene *scene, BlTextId id)
{
    static const char *const unset[BL_N_TEXTS] = {"x₁", "x₂", "-1", "+1", "", "", ""};
    if (scene->text[id])
        return scene->text[id];
    return id == BL_TEXT_TITLE && scene->source ? _(scene->source->name) : unset[id];
}

const char *bl_scene_class_name(const BlScene *scene, int label)
{
    return bl_scene_text(scene, label > 0 ? BL_TEXT_POSITIVE : BL_TEXT_NEGATIVE);
}

char *bl_scene_describe_learner(const BlScene *scene)
{
    const BlSettingSet active = bl_learner_active_settings(scene->learner, &scene->settings);
    GString *text = g_string_new(_(scene->learner->name));
    for (BlSettingId id = 0; id < BL_N_SETTINGS; id++) {
        const BlSetting *setting = bl_setting(id);
        const double value = scene->settings.value[id];
        const gboolean is_routine =
            (id == BL_SETTING_EPOCHS || id == BL_SETTING_SEED) && value == setting->initial;
        if (!(active & BL_SETTING_BIT(id)) || is_routine)
            continue;
        g_autofree char *formatted = bl_setting_format(id, value);
        if (setting->kind == BL_VALUE_CHOICE)
            g_string_append_printf(text, " · %s", formatted);
        else
            g_string_append_printf(text, " · %s = %s", _(setting->name), formatted);
    }
    return g_string_free(text, FALSE);
}

gboolean bl_scene_offers_overlay(const BlScene *scene, BlOverlay overlay)
{
    const BlLearner *learner = scene->learner;
    switch (overlay) {
    case BL_OVERLAY_TRUTH:
        return scene->source != NULL;
    case BL_OVERLAY_WIDEST:
        return learner->counts_updates;
    case BL_OVERLAY_VORONOI:
        return learner->nearest_neighbour && scene->settings.value[BL_SETTING_K] == 1;
    default:
        return (learner->settings & BL_SETTING_BIT(BL_SETTING_KERNEL)) &&
               !(learner->settings & BL_SETTING_BIT(BL_SETTING_MEMBERS)) &&
               bl_settings_kernel(&scene->settings).kind == BL_KERNEL_LINEAR;
    }
}

gboolean bl_scene_shows_overlay(const BlScene *scene, BlOverlay overlay)
{
    return scene->overlay[overlay] && bl_scene_offers_overlay(scene, overlay);
}

gboolean *bl_scene_held_out(const BlScene *scene)
{
    const int count = scene->points->count;
    const int wanted = (int)lround(scene->settings.value[BL_SETTING_HOLD_OUT] * count);
    gboolean *held_out = g_new0(gboolean, count + 1);
    if (wanted == 0)
        return held_out;
    /* Each point draws a lot, so a larger share or one more point changes little. */
    g_autoptr(GRand) random =
        bl_random_new(bl_settings_int(&scene->settings, BL_SETTING_SEED), BL_STREAM_HOLD_OUT, 0);
    g_autofree double *lots = g_new(double, count);
    g_autofree size_t *order = g_new(size_t, count);
    for (int i = 0; i < count; i++)
        lots[i] = g_rand_double(random);
    gsl_sort_index(order, lots, 1, count);
    for (int i = 0; i < wanted; i++)
        held_out[order[i]] = TRUE;
    return held_out;
}

BlBox bl_scene_home(const BlScene *scene)
{
    if (scene->points->count == 0)
        return BL_UNIT_BOX;
    const BlBox data = bl_sample_extent(scene->points);
    const BlBox limit = bl_box_grown((BlBox){{0, 0}, {0, 0}}, BL_MAX_COORDINATE);
    const BlBox extent = {bl_box_clamp(limit, bl_frame_from_data(scene->frame, data.min)),
                          bl_box_clamp(limit, bl_frame_from_data(scene->frame, data.max))};
    /* Unscaled data can lie far from the unit square, which is then of no interest. */
    if (!bl_box_contains(BL_UNIT_BOX, bl_box_clamp(extent, (BlVec){0, 0})))
        return bl_box_grown(extent, 0.5);
    return bl_box_including(bl_box_including(BL_UNIT_BOX, extent.min), extent.max);
}

void bl_scene_set_text(BlScene *scene, BlTextId id, const char *text)
{
    GRefString *old = scene->text[id];
    scene->text[id] = text && *text ? g_ref_string_new(text) : NULL;
    if (old)
        g_ref_string_release(old);
}

void bl_scene_take_points(BlScene *scene, BlSample *points)
{
    bl_sample_unref(scene->points);
    scene->points = points;
}

void bl_scene_take_test(BlScene *scene, BlSample *test)
{
    bl_sample_unref(scene->test);
    scene->test = test;
}

void bl_scene_splice(BlScene *scene, int index, int removed, const BlPoint *added, int added_count)
{
    bl_scene_take_points(scene,
                         bl_sample_splice(scene->points, index, removed, added, added_count));
    scene->edited = TRUE;
}

void bl_scene_forget_data(BlScene *scene)
{
    bl_scene_take_points(scene, bl_sample_new(0));
    bl_scene_take_test(scene, bl_sample_new(0));
    clear_texts(scene);
    bl_scene_clear_pins(scene);
    scene->frame = BL_IDENTITY_FRAME;
    scene->source = NULL;
    scene->edited = FALSE;
}

void bl_scene_forget_source(BlScene *scene)
{
    scene->source = NULL;
    for (int i = 0; i < scene->pin_count; i++) {
        g_autoptr(BlScene) shared = scene->pins[i];
        scene->pins[i] = bl_scene_copy(shared);
        scene->pins[i]->source = NULL;
    }
}

void bl_scene_draw_points(BlScene *scene, const BlSource *source)
{
    if (source != scene->source)
        bl_scene_forget_data(scene);
    BlSettings *settings = &scene->settings;
    settings->value[BL_SETTING_GAP] = MIN(settings->value[BL_SETTING_GAP], source->max_gap);
    scene->source = source;
    scene->edited = FALSE;
    bl_scene_take_points(scene,
                         bl_distribution_draw(bl_distribution(source, settings),
                                              bl_settings_int(settings, BL_SETTING_POINTS),
                                              bl_settings_int(settings, BL_SETTING_SEED), 0));
}

void bl_scene_shuffle(BlScene *scene, GRand *random)
{
    g_autofree gboolean *held_out = bl_scene_held_out(scene);
    g_autofree int *places = g_new(int, scene->points->count);
    int count = 0;
    for (int i = 0; i < scene->points->count; i++)
        if (!held_out[i])
            places[count++] = i;
    g_autofree int *order = bl_random_permutation(random, count);
    BlSample *shuffled = bl_sample_from_points(scene->points->points, scene->points->count);
    for (int i = 0; i < count; i++)
        shuffled->points[places[i]] = scene->points->points[places[order[i]]];
    bl_scene_take_points(scene, shuffled);
}

void bl_scene_take_pin(BlScene *scene, BlScene *pin)
{
    if (scene->pin_count == BL_MAX_PINS) {
        bl_scene_unref(scene->pins[0]);
        for (int i = 1; i < BL_MAX_PINS; i++)
            scene->pins[i - 1] = scene->pins[i];
        scene->pin_count--;
    }
    scene->pins[scene->pin_count++] = pin;
}

void bl_scene_pin_self(BlScene *scene)
{
    BlScene *pin = bl_scene_copy(scene);
    bl_scene_clear_pins(pin);
    bl_scene_take_pin(scene, pin);
}

void bl_scene_clear_pins(BlScene *scene)
{
    while (scene->pin_count > 0)
        bl_scene_unref(scene->pins[--scene->pin_count]);
}

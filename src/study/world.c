#include "study/world.h"

#include "core/common-settings.h"
#include "core/plane/kdtree.h"
#include "core/random.h"

#include <glib/gi18n.h>

#define SAMPLE_SIZE 300
#define SHARE_OF_DISTANCE 0.45
#define LEAST_SPREAD 0.02
#define MOST_SPREAD 0.3

const char *bl_world_obstacle(const BlScene *scene)
{
    if (scene->data.source == &bl_source_population)
        return _("These points already come from a world. R draws a fresh sample");
    return scene->data.points->count == 0
               ? _("There are no points to draw from. Add some first, or open a file")
               : NULL;
}

static double distance_between_classes(const BlSample *sample)
{
    if (!bl_sample_has_both_labels(sample))
        return INFINITY;
    g_autoptr(BlKdTree) positives = bl_kdtree_of_class(sample, +1);
    double least = INFINITY;
    for (int i = 0; i < sample->count; i++)
        if (sample->points[i].label < 0)
            least =
                fmin(least, bl_kdtree_nearest(positives, sample->points[i].at, 1).distance_squared);
    return sqrt(least);
}

void bl_scene_make_world(BlScene *scene)
{
    bl_scene_set(scene, &bl_setting_hold_out, 0); /* it stood in for the true risk */
    bl_scene_set(scene, &bl_setting_points, SAMPLE_SIZE);
    bl_data_choose_source(&scene->data, bl_source_population.id, NULL);
    g_autoptr(BlSample) centres = bl_frame_apply(scene->data.frame, scene->data.population);
    const double spread = SHARE_OF_DISTANCE * distance_between_classes(centres);
    bl_scene_set(scene, &bl_setting_spread,
                 round(1000 * CLAMP(spread, LEAST_SPREAD, MOST_SPREAD)) / 1000);
    bl_scene_resample(scene);
}

static int count_draws(const BlData *data)
{
    return bl_settings_int(&data->settings, &bl_setting_points);
}

static int *picks_of(const BlData *data)
{
    return data->picks
               ? g_memdup2(g_bytes_get_data(data->picks, NULL), g_bytes_get_size(data->picks))
               : bl_distribution_picks(bl_data_distribution(data), count_draws(data),
                                       bl_settings_int(&data->settings, &bl_setting_seed));
}

/* Each edit needs other random numbers than the last, and the ghost needs the same as the edit. */
static GRand *random_for_edit(const BlData *data)
{
    const guint history = data->picks ? g_bytes_hash(data->picks) : 0;
    return bl_random_new(bl_settings_int(&data->settings, &bl_setting_seed), BL_STREAM_DISC_EDITS,
                         (int)((history + data->population->count) & G_MAXINT));
}

/* Takes the centres. */
static void draw_again(BlData *data, BlSample *centres, const int *picks)
{
    const int count = count_draws(data);
    if (centres->count != data->population->count && count > 0) {
        g_clear_pointer(&data->picks, g_bytes_unref);
        data->picks = g_bytes_new(picks, count * sizeof *picks);
    }
    bl_sample_unref(data->population);
    data->population = centres;
    data->scale = BL_SCALE_GIVEN;
    data->edited = FALSE;
    g_clear_pointer(&data->deleted, g_bytes_unref);
    g_clear_pointer(&data->backing.features, bl_features_unref);
    BlDistribution world = bl_data_distribution(data);
    world.picks = picks;
    bl_data_take_points(
        data,
        bl_distribution_draw(world, count, bl_settings_int(&data->settings, &bl_setting_seed), 0));
}

void bl_world_put_disc(BlData *data, int index, BlPoint centre)
{
    const int discs = data->population->count;
    g_autofree int *picks = picks_of(data);
    g_autoptr(GRand) random = random_for_edit(data);
    /* A new disc takes its fair share of the draws from the others. */
    for (int i = 0; index == discs && i < count_draws(data); i++)
        if (g_rand_int_range(random, 0, discs + 1) == discs)
            picks[i] = discs;
    draw_again(data, bl_sample_splice(data->population, index, index < discs, &centre, 1), picks);
}

void bl_world_delete_discs(BlData *data, const gboolean *gone)
{
    g_autofree int *picks = picks_of(data);
    g_autoptr(GRand) random = random_for_edit(data);
    g_autofree int *new_index = g_new(int, data->population->count);
    BlSample *left = bl_sample_new(data->population->count);
    left->count = 0;
    for (int i = 0; i < data->population->count; i++) {
        new_index[i] = left->count;
        if (!gone[i])
            left->points[left->count++] = data->population->points[i];
    }
    for (int i = 0; i < count_draws(data); i++)
        picks[i] = gone[picks[i]] ? g_rand_int_range(random, 0, left->count) : new_index[picks[i]];
    draw_again(data, left, picks);
}

typedef struct {
    const BlKdTree *classes[2]; /* either may be NULL */
    double radius;
} Cover;

static double depth_at(gconstpointer data, BlVec at)
{
    const Cover *cover = data;
    double farthest = 0;
    for (int i = 0; i < 2; i++)
        if (cover->classes[i])
            farthest = fmax(farthest, bl_kdtree_nearest(cover->classes[i], at, 1).distance_squared);
    return cover->radius - sqrt(farthest);
}

BlPaths *bl_world_outline(const BlData *data, int label, const BlGrid *grid,
                          GCancellable *cancellable)
{
    g_autoptr(BlSample) centres = bl_frame_apply(data->frame, data->population);
    g_autoptr(BlKdTree) negative = label <= 0 ? bl_kdtree_of_class(centres, -1) : NULL;
    g_autoptr(BlKdTree) positive = label >= 0 ? bl_kdtree_of_class(centres, +1) : NULL;
    if ((label <= 0 && !negative) || (label >= 0 && !positive))
        return bl_paths_new();
    const Cover cover = {{negative, positive}, bl_data_spread(data)};
    g_autoptr(BlField) field = bl_field_new(
        grid, (BlSurface){.at = depth_at, .function = &cover, .feature_size = cover.radius / 2},
        cancellable);
    return bl_field_trace(field, +1, 0);
}

#include "study/world.h"

#include "core/common-settings.h"
#include "core/plane/kdtree.h"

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

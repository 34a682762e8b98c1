#include "study/ghost.h"

#define CELL 2.5 /* pixels, as is the next */
#define LEAST_SHIFT 0.1

static int label_at(const BlClassifier *classifier, BlVec at)
{
    const double decision = bl_classifier_decide(classifier, at);
    return (decision > 0) - (decision < 0);
}

/* Probes just to either side of each edge. */
static gboolean differ_along(const BlPaths *boundary, const BlClassifier *a, const BlClassifier *b,
                             BlBox box, double reach)
{
    for (int i = 0; i < bl_paths_count(boundary); i++) {
        const BlPath path = bl_paths_get(boundary, i);
        for (int vertex = 1; vertex < path.count; vertex++) {
            const BlVec along = bl_vec_sub(path.vertices[vertex], path.vertices[vertex - 1]);
            const BlVec middle = bl_vec_mix(path.vertices[vertex - 1], path.vertices[vertex], 0.5);
            for (int side = -1; side <= 1 && bl_vec_length(along) > 0; side += 2) {
                const BlVec at =
                    bl_vec_add(middle, bl_vec_scale((BlVec){-along.y, along.x},
                                                    side * reach / bl_vec_length(along)));
                if (bl_box_contains(box, at) && label_at(a, at) != label_at(b, at))
                    return TRUE;
            }
        }
    }
    return FALSE;
}

BlGhost bl_ghost_new(const BlAnalysis *analysis, const BlData *edited, BlBox box, double pixel,
                     GCancellable *cancellable)
{
    const BlScene *scene = analysis->scene;
    const BlConfig config = bl_config_completed(&scene->config, edited, &scene->bound_settings);
    g_autoptr(BlClassifier) after =
        bl_train_classifier(edited, &config, analysis->whole, cancellable);
    if (!after)
        return (BlGhost){BL_GHOST_UNKNOWN, NULL};
    const BlClassifier *before = analysis->whole->fit->classifier;
    const BlGrid grid = bl_grid_covering(box, CELL * pixel);
    g_autoptr(BlPaths) boundary = bl_classifier_boundary(after, &grid, cancellable);
    if (differ_along(boundary, before, after, box, LEAST_SHIFT * pixel))
        return (BlGhost){BL_GHOST_MOVED, g_steal_pointer(&boundary)};
    /* A part of the old boundary may be gone. */
    g_autoptr(BlPaths) old = bl_classifier_boundary(before, &grid, cancellable);
    return differ_along(old, before, after, box, LEAST_SHIFT * pixel)
               ? (BlGhost){BL_GHOST_MOVED, g_steal_pointer(&boundary)}
               : (BlGhost){BL_GHOST_SAME, NULL};
}

void bl_ghost_clear(BlGhost *ghost)
{
    g_clear_pointer(&ghost->boundary, bl_paths_free);
    ghost->outcome = BL_GHOST_UNKNOWN;
}

#include "study/rebuild.h"

#define PROBES_ACROSS 64
#define SOLVER_AGREEMENT 1e-4 /* relative to the margin level, for a learner that has one */

gboolean bl_can_rebuild(const BlLearned *learned)
{
    return learned->fit->compression ||
           (learned->scene->learner->sparse && learned->fit->coefficients);
}

static BlSample *probes_for(const BlLearned *learned)
{
    const BlBox home = bl_scene_home(learned->scene);
    const BlVec spacing = bl_vec_scale(bl_box_size(home), 1.0 / PROBES_ACROSS);
    g_autoptr(BlSample) grid = bl_sample_new(PROBES_ACROSS * PROBES_ACROSS);
    for (int row = 0; row < PROBES_ACROSS; row++)
        for (int column = 0; column < PROBES_ACROSS; column++)
            grid->points[row * PROBES_ACROSS + column].at = (BlVec){
                home.min.x + (column + 0.382) * spacing.x, home.min.y + (row + 0.707) * spacing.y};
    return bl_sample_splice(grid, 0, 0, learned->sample->points, learned->sample->count);
}

static int sign_of(double value)
{
    return (value > 0) - (value < 0);
}

/* A numerical solver is held to the values of f, as their signs are noise where f is nearly 0. */
static gboolean agree(double original, double rebuilt, double margin_level)
{
    if (margin_level > 0)
        return fabs(original - rebuilt) <= SOLVER_AGREEMENT * (margin_level + fabs(original));
    return sign_of(original) == sign_of(rebuilt);
}

BlRebuild *bl_rebuild(const BlLearned *learned, GCancellable *cancellable)
{
    g_autoptr(BlSample) marked = bl_sample_new(learned->sample->count);
    marked->count = 0;
    for (int i = 0; i < learned->sample->count; i++)
        if (bl_learned_marks(learned, i))
            marked->points[marked->count++] = learned->sample->points[i];

    g_autoptr(BlRebuild) rebuild = g_new0(BlRebuild, 1);
    const BlTraining training = {marked, &learned->scene->settings, learned->step, NULL,
                                 .cancellable = cancellable};
    rebuild->points = marked->count;
    rebuild->fit = bl_learner_train(learned->scene->learner, &training, NULL);
    if (!rebuild->fit)
        return NULL;

    g_autoptr(BlSample) probes = probes_for(learned);
    g_autofree double *original =
        bl_classifier_decide_all(learned->fit->classifier, probes, cancellable);
    g_autofree double *rebuilt =
        bl_classifier_decide_all(rebuild->fit->classifier, probes, cancellable);
    if (!original || !rebuilt)
        return NULL;
    rebuild->probes = probes->count;
    for (int i = 0; i < probes->count; i++)
        rebuild->disagreements += !agree(original[i], rebuilt[i], learned->fit->margin_level);
    rebuild->same = rebuild->disagreements == 0;
    return g_steal_pointer(&rebuild);
}

void bl_rebuild_free(BlRebuild *rebuild)
{
    g_clear_pointer(&rebuild->fit, bl_fit_free);
    g_free(rebuild);
}

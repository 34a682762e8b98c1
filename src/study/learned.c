#include "study/learned.h"

#include "study/risk.h"

#include <stdlib.h>

#define MAX_WARM_EDIT                                                                              \
    32 /* points; after a larger edit the old solution is more hindrance than help */

/* Fills in the training points, and returns the test points. */
static BlSample *split(BlLearned *learned)
{
    const BlScene *scene = learned->scene;
    g_autofree gboolean *held_out = bl_scene_held_out(scene);
    BlSample *training = bl_frame_apply(scene->frame, scene->points);
    g_autoptr(BlSample) given = bl_frame_apply(scene->frame, scene->test);
    BlSample *test = bl_sample_splice(given, given->count, 0, training->points, training->count);
    learned->scene_index = g_new(int, training->count + 1);
    test->count = given->count;
    training->count = 0;
    for (int i = 0; i < scene->points->count; i++) {
        if (held_out[i]) {
            test->points[test->count++] = training->points[i];
        } else {
            learned->scene_index[training->count] = i;
            training->points[training->count++] = training->points[i];
        }
    }
    learned->sample = training;
    return test;
}

/* The previous coefficients, lined up with a sample that differs in one short stretch; or NULL. */
static double *carry_over(const BlLearned *previous, const BlLearned *learned)
{
    const BlScene *scene = learned->scene;
    if (!previous || previous->scene->learner != scene->learner || !previous->fit->coefficients ||
        previous->fit->outcome != BL_CONVERGED ||
        !bl_settings_agree(&previous->scene->settings, &scene->settings, scene->learner->settings))
        return NULL;
    const BlSample *old = previous->sample;
    const BlSample *new = learned->sample;
    const int shorter = MIN(old->count, new->count);
    int head = 0;
    while (head < shorter && bl_point_equal(old->points[head], new->points[head]))
        head++;
    int tail = 0;
    while (head + tail < shorter &&
           bl_point_equal(old->points[old->count - 1 - tail], new->points[new->count - 1 - tail]))
        tail++;
    if (MAX(old->count, new->count) - head - tail > MAX_WARM_EDIT)
        return NULL;

    double *guess = g_new0(double, new->count + 1);
    for (int i = 0; i < new->count; i++) {
        if (i < head || old->count == new->count)
            guess[i] = previous->fit->coefficients[i];
        else if (i >= new->count - tail)
            guess[i] = previous->fit->coefficients[i + old->count - new->count];
    }
    return guess;
}

static gboolean is_contradictory(const BlSample *sample)
{
    g_autofree int *order = bl_sample_sorted_indices(sample);
    for (int i = 1; i < sample->count; i++) {
        const BlPoint a = sample->points[order[i - 1]];
        const BlPoint b = sample->points[order[i]];
        if (a.label != b.label && bl_vec_equal(a.at, b.at))
            return TRUE;
    }
    return FALSE;
}

static void count_errors(BlLearned *learned)
{
    const GArray *compression = learned->fit->compression;
    learned->kept = g_new0(gboolean, learned->sample->count + 1);
    for (guint i = 0; compression && i < compression->len; i++)
        learned->kept[g_array_index(compression, int, i)] = TRUE;
    for (int i = 0; i < learned->sample->count; i++) {
        if (bl_learned_errs_at(learned, i)) {
            learned->training_errors++;
            learned->errors_outside += !learned->kept[i];
        }
    }
    learned->contradictory = learned->training_errors > 0 && is_contradictory(learned->sample);
}

static gboolean measure_margins(BlLearned *learned, GCancellable *cancellable)
{
    const BlSample *sample = learned->sample;
    const BlExpansion *expansion = learned->fit->expansion;
    const gboolean is_same = learned->fit->classifier == &expansion->base;
    g_autofree double *own =
        is_same ? NULL : bl_classifier_decide_all(&expansion->base, sample, cancellable);
    const double *values = is_same ? learned->decisions : own;
    if (!values)
        return FALSE;

    learned->weight_norm = bl_expansion_weight_norm(expansion, cancellable);
    learned->margins = g_new(double, sample->count + 1);
    double least = INFINITY;
    for (int i = 0; i < sample->count; i++) {
        const double margin = sample->points[i].label * values[i] + 0.0; /* never −0 */
        learned->margins[i] =
            bl_expansion_normalise(expansion, learned->weight_norm, sample->points[i].at, margin);
        least = MIN(least, margin);
    }
    if (learned->weight_norm > 0) {
        learned->geometric_margin = least / learned->weight_norm;
        learned->margin_level =
            learned->fit->margin_level > 0 ? learned->fit->margin_level : MAX(least, 0);
    }
    return TRUE;
}

static gboolean measure(BlLearned *learned, const BlSample *test, GCancellable *cancellable)
{
    const BlScene *scene = learned->scene;
    const BlClassifier *classifier = learned->fit->classifier;
    learned->decisions = bl_classifier_decide_all(classifier, learned->sample, cancellable);
    g_autofree double *answers = bl_classifier_decide_all(classifier, test, cancellable);
    if (!learned->decisions || !answers ||
        (learned->fit->expansion && !measure_margins(learned, cancellable)))
        return FALSE;
    count_errors(learned);
    learned->test_size = learned->refusal ? 0 : test->count;
    for (int i = 0; i < learned->test_size; i++)
        learned->test_errors += !(test->points[i].label * answers[i] > 0);
    if (scene->source && learned->sample->count > 0 && !learned->refusal)
        learned->true_risk =
            bl_true_risk(bl_distribution(scene->source, &scene->settings), classifier, cancellable);
    return !g_cancellable_is_cancelled(cancellable);
}

BlLearned *bl_learn(const BlScene *scene, int step, const BlLearned *previous,
                    GCancellable *cancellable)
{
    const gboolean wants_widest = bl_scene_shows_overlay(scene, BL_OVERLAY_WIDEST);
    if (previous && previous->step == step &&
        (!wants_widest || previous->scene->overlay[BL_OVERLAY_WIDEST]) &&
        bl_scene_trains_alike(previous->scene, scene))
        return bl_learned_ref(previous);

    g_autoptr(BlLearned) learned = g_atomic_rc_box_new0(BlLearned);
    learned->scene = bl_scene_ref(scene);
    learned->step = step;
    learned->geometric_margin = NAN;
    learned->true_risk = NAN;
    g_autoptr(BlSample) test = split(learned);
    g_autofree double *guess = carry_over(previous, learned);
    const BlTraining training = {learned->sample, &scene->settings, step,
                                 guess,           cancellable,      wants_widest};
    learned->fit = bl_learner_train(scene->learner, &training, &learned->refusal);
    if (!learned->fit) {
        learned->fit = bl_fit_new();
        learned->fit->classifier = bl_classifier_constant(0);
        learned->fit->outcome = BL_GAVE_UP;
    }
    return measure(learned, test, cancellable) ? g_steal_pointer(&learned) : NULL;
}

BlLearned *bl_learned_ref(const BlLearned *learned)
{
    return g_atomic_rc_box_acquire((BlLearned *)learned);
}

static void clear(gpointer data)
{
    BlLearned *learned = data;
    bl_scene_unref(learned->scene);
    g_clear_error(&learned->refusal);
    bl_sample_unref(learned->sample);
    bl_fit_free(learned->fit);
    g_free(learned->scene_index);
    g_free(learned->decisions);
    g_free(learned->kept);
    g_free(learned->margins);
}

void bl_learned_unref(BlLearned *learned)
{
    g_atomic_rc_box_release_full(learned, clear);
}

gboolean bl_learned_errs_at(const BlLearned *learned, int index)
{
    return !learned->refusal &&
           !(learned->sample->points[index].label * learned->decisions[index] > 0);
}

gboolean bl_learned_marks(const BlLearned *learned, int index)
{
    const double *coefficients = learned->fit->coefficients;
    return learned->kept[index] ||
           (learned->scene->learner->sparse && coefficients && coefficients[index] != 0);
}

static int compare_ints(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

int bl_learned_index_of(const BlLearned *learned, int scene_index)
{
    const int *found = bsearch(&scene_index, learned->scene_index, learned->sample->count,
                               sizeof(int), compare_ints);
    return found ? (int)(found - learned->scene_index) : -1;
}

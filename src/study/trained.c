#include "study/trained.h"

#include "core/meter.h"
#include "study/claims/test-copies.h"
#include "study/risk/risk.h"

#include <glib/gi18n.h>
#include <stdlib.h>

/* After an edit of more points than this, training starts from zero. */
#define MAX_WARM_EDIT 32
/* For the cache's budget: a generous guess at the arrays that a fit and its measures hold. */
#define BYTES_PER_POINT 200

static void split(BlTrained *trained, const BlData *data)
{
    g_autofree gboolean *held_out = bl_data_held_out(data);
    const int given = data->test->count;
    g_autoptr(BlSample) training = bl_sample_new(data->points->count);
    g_autoptr(BlSample) test =
        bl_sample_splice(data->test, given, 0, data->points->points, data->points->count);
    trained->data_index = g_new(int, data->points->count + 1);
    training->count = 0;
    test->count = given;
    for (int i = 0; i < data->points->count; i++) {
        if (held_out[i]) {
            test->points[test->count++] = data->points->points[i];
        } else {
            trained->data_index[training->count] = i;
            training->points[training->count++] = data->points->points[i];
        }
    }
    bl_frame_points(training, trained->frame_points);
    trained->test_copies = bl_count_test_copies(training, data->test);
    trained->sample = bl_frame_apply(data->frame, training);
    trained->test = bl_frame_apply(data->frame, test);
}

/* The previous coefficients, lined up with a sample that differs in one short stretch; or NULL. */
static double *warm_start_guess(const BlTrained *previous, const BlTrained *trained)
{
    if (!previous || !previous->fit->coefficients || previous->fit->outcome != BL_CONVERGED ||
        !bl_config_equal(&previous->config, &trained->config))
        return NULL;
    const BlSample *old = previous->sample;
    const BlSample *new = trained->sample;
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

static int count_contradictions(const BlSample *sample)
{
    g_autoptr(GHashTable) negatives = bl_point_table_new();
    for (int i = 0; i < sample->count; i++)
        if (sample->points[i].label < 0)
            g_hash_table_add(negatives, (gpointer)&sample->points[i]);
    int count = 0;
    for (int i = 0; i < sample->count; i++)
        count += sample->points[i].label > 0 &&
                 g_hash_table_remove(negatives, &(BlPoint){sample->points[i].at, -1});
    return count;
}

static void add_to_compression_set(BlTrained *trained, int index)
{
    trained->kept_count += !trained->kept[index];
    trained->kept[index] = TRUE;
}

/* The learner's compression set reconstructs the classifier only in the same frame, so the points
 * that fix a fitted frame join the set. */
static void find_compression_set(BlTrained *trained)
{
    const BlFit *fit = trained->fit;
    trained->kept = g_new0(gboolean, trained->sample->count + 1);
    trained->kept_for_frame = g_new0(gboolean, trained->sample->count + 1);
    if (!fit->compression || trained->sample->count == 0)
        return;
    for (guint i = 0; i < fit->compression->len; i++)
        add_to_compression_set(trained, g_array_index(fit->compression, int, i));
    for (int i = 0; i < BL_FRAME_POINTS && trained->frame_origin == BL_FRAME_FITTED &&
                    fit->own.pick.start_size == 0;
         i++) {
        const int index = trained->frame_points[i];
        if (trained->kept[index])
            continue;
        add_to_compression_set(trained, index);
        trained->kept_for_frame[index] = TRUE;
        /* Retraining would learn from this frame point, which the stopped run got wrong. Keeping
         * the point that it stopped at makes retraining stop there too. */
        if (fit->stopped_at >= 0 && bl_trained_errs_at(trained, index))
            add_to_compression_set(trained, fit->stopped_at);
    }
}

static void count_errors(BlTrained *trained)
{
    for (int i = 0; i < trained->sample->count; i++) {
        if (bl_trained_errs_at(trained, i)) {
            trained->training_errors++;
            trained->errors_outside += !trained->kept[i];
        }
    }
    trained->contradictions =
        trained->training_errors > 0 ? count_contradictions(trained->sample) : 0;
}

static gboolean measure_margins(BlTrained *trained, GCancellable *cancellable)
{
    const BlSample *sample = trained->sample;
    const BlExpansion *expansion = trained->fit->expansion;
    const gboolean is_same = trained->fit->classifier == &expansion->base;
    g_autofree double *own =
        is_same ? NULL : bl_classifier_decide_all(&expansion->base, sample, cancellable);
    const double *values = is_same ? trained->decisions : own;
    if (!values)
        return FALSE;

    trained->weight_norm = bl_expansion_weight_norm(expansion, cancellable);
    trained->margins = g_new(double, sample->count + 1);
    double least = INFINITY;
    for (int i = 0; i < sample->count; i++) {
        const double margin = sample->points[i].label * values[i] + 0.0; /* never −0 */
        trained->margins[i] =
            bl_expansion_normalise(expansion, trained->weight_norm, sample->points[i].at, margin);
        least = MIN(least, margin);
    }
    if (trained->weight_norm > 0) {
        trained->geometric_margin = least / trained->weight_norm;
        trained->margin_level =
            trained->fit->margin_level > 0 ? trained->fit->margin_level : MAX(least, 0);
    }
    return TRUE;
}

/* Each voter is a feature that is +1 or −1, so a point's length is the root of their number. */
static void measure_vote(BlTrained *trained)
{
    const double length = bl_vote_length(&trained->fit->own);
    trained->weight_norm = trained->fit->own.vote.weight_norm;
    trained->margins = g_new0(double, trained->sample->count + 1);
    for (int i = 0; i < trained->sample->count && length > 0; i++)
        trained->margins[i] =
            trained->sample->points[i].label * trained->decisions[i] / length + 0.0;
}

static void measure_lines(BlTrained *trained)
{
    const BlFit *fit = trained->fit;
    trained->line = fit->expansion ? bl_expansion_line(fit->expansion) : fit->line;
    if (fit->expansion && trained->weight_norm == 0) /* what is left of w is rounding error */
        trained->line = bl_vec3_unit((BlVec3){0, 0, fit->expansion->bias});
    trained->version_space = bl_version_space_new(trained->sample);
}

static gboolean measure(BlTrained *trained, GCancellable *cancellable)
{
    const BlClassifier *classifier = trained->fit->classifier;
    const BlSample *test = trained->test;
    trained->geometric_margin = NAN;
    trained->true_risk = NAN;
    bl_meter_begin(cancellable, N_("Counting errors"));
    trained->decisions = bl_classifier_decide_all(classifier, trained->sample, cancellable);
    g_autofree double *test_decisions = bl_classifier_decide_all(classifier, test, cancellable);
    if (!trained->decisions || !test_decisions ||
        (trained->fit->expansion && !measure_margins(trained, cancellable)))
        return FALSE;
    if (trained->fit->own.vote.voters > 0)
        measure_vote(trained);
    if (bl_config_uses_lines(&trained->config) && !trained->refusal)
        measure_lines(trained);
    find_compression_set(trained);
    count_errors(trained);
    trained->test_size = trained->refusal ? 0 : test->count;
    for (int i = 0; i < trained->test_size; i++)
        trained->test_errors += !(test->points[i].label * test_decisions[i] > 0);
    if (trained->fit->ignores_rest) {
        trained->test_size += trained->sample->count - trained->kept_count;
        trained->test_errors += trained->errors_outside;
    }
    if (trained->distribution.source && trained->sample->count > 0 && !trained->refusal)
        trained->true_risk = bl_true_risk(trained->distribution, classifier, cancellable);
    return !g_cancellable_is_cancelled(cancellable);
}

/* Takes ownership of `trained`, and returns it unless cancelled. */
static BlTrained *measure_and_cache(BlTrained *trained, const BlKey *key, const BlWork *work)
{
    if (!measure(trained, work->cancellable)) {
        bl_trained_unref(trained);
        return NULL;
    }
    bl_work_keep(work, key, trained, (GDestroyNotify)bl_trained_unref, bl_trained_size(trained));
    return trained;
}

static BlDistribution share(BlDistribution distribution)
{
    if (distribution.population)
        bl_sample_ref(distribution.population);
    return distribution;
}

BlTraining bl_trained_training(const BlTrained *trained, GCancellable *cancellable)
{
    return (BlTraining){trained->sample, &trained->config, NULL, cancellable, trained->provenance};
}

static BlTrained *before_training(const BlData *data, const BlConfig *config)
{
    BlTrained *trained = g_atomic_rc_box_new0(BlTrained);
    trained->config = (BlConfig){config->learner, bl_config_used_settings(config)};
    trained->frame = data->frame;
    trained->frame_origin = bl_data_frame_origin(data);
    trained->provenance = bl_data_provenance(data);
    trained->distribution = share(bl_data_distribution(data));
    split(trained, data);
    return trained;
}

static BlFit *fit_without_answers(void)
{
    BlFit *fit = bl_fit_new();
    fit->classifier = bl_classifier_constant(0);
    fit->outcome = BL_GAVE_UP;
    return fit;
}

/* NULL when refused or cancelled. */
static BlFit *train(BlTrained *trained, const BlTrained *previous, GCancellable *cancellable)
{
    g_autofree double *guess = warm_start_guess(previous, trained);
    BlTraining training = bl_trained_training(trained, cancellable);
    training.guess = guess;
    return bl_train(&training, &trained->refusal);
}

BlClassifier *bl_train_classifier(const BlData *data, const BlConfig *config,
                                  const BlTrained *previous, GCancellable *cancellable)
{
    g_autoptr(BlTrained) trained = before_training(data, config);
    trained->fit = train(trained, previous, cancellable);
    return trained->fit && !g_cancellable_is_cancelled(cancellable)
               ? bl_classifier_ref(trained->fit->classifier)
               : NULL;
}

BlTrained *bl_trained_new(const BlData *data, const BlConfig *config, const BlTrained *previous,
                          const BlWork *work)
{
    g_autoptr(BlKey) key = bl_key_new("trained");
    bl_key_add_config(key, config);
    bl_key_add_data(key, data);
    BlTrained *trained = bl_work_find(work, key);
    if (trained)
        return trained;
    /* The cache may have lost it. */
    if (previous && previous->key && bl_key_equal(previous->key, key)) {
        bl_work_keep(work, key, previous, (GDestroyNotify)bl_trained_unref,
                     bl_trained_size(previous));
        return bl_trained_ref(previous);
    }

    bl_meter_begin(work->cancellable, N_("Training"));
    trained = before_training(data, config);
    trained->key = g_byte_array_ref(key);
    trained->fit = train(trained, previous, work->cancellable);
    if (!trained->fit)
        trained->fit = fit_without_answers();
    return measure_and_cache(trained, key, work);
}

BlTrained *bl_trained_cancelled(const BlData *data, const BlConfig *config)
{
    BlTrained *trained = before_training(data, config);
    trained->refusal = g_error_new_literal(G_IO_ERROR, G_IO_ERROR_CANCELLED,
                                           _("Training was cancelled, so there is no classifier"));
    trained->fit = fit_without_answers();
    measure(trained, NULL);
    return trained;
}

gboolean bl_trained_was_cancelled(const BlTrained *trained)
{
    return g_error_matches(trained->refusal, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

BlTrained *bl_trained_at_step(const BlTrained *whole, int step, const BlWork *work)
{
    if (step >= whole->fit->steps.count)
        return bl_trained_ref(whole);
    g_autoptr(BlKey) key = bl_trained_key(whole, "step");
    bl_key_add_number(key, step);
    BlTrained *trained = bl_work_find(work, key);
    if (trained)
        return trained;

    trained = g_atomic_rc_box_new0(BlTrained);
    *trained = (BlTrained){
        .config = whole->config,
        .frame = whole->frame,
        .frame_origin = whole->frame_origin,
        .provenance = whole->provenance,
        .distribution = share(whole->distribution),
        .sample = bl_sample_ref(whole->sample),
        .test = bl_sample_ref(whole->test),
        .data_index = g_memdup2(whole->data_index, whole->sample->count * sizeof(int)),
        .test_copies = whole->test_copies,
    };
    memcpy(trained->frame_points, whole->frame_points, sizeof whole->frame_points);
    const BlTraining training = bl_trained_training(whole, work->cancellable);
    bl_meter_begin(work->cancellable, N_("Training"));
    trained->fit = bl_replay(&training, whole->fit, step);
    if (!trained->fit) {
        bl_trained_unref(trained);
        return NULL;
    }
    return measure_and_cache(trained, key, work);
}

BlTrained *bl_trained_ref(const BlTrained *trained)
{
    return g_atomic_rc_box_acquire((BlTrained *)trained);
}

static void clear(gpointer data)
{
    BlTrained *trained = data;
    bl_sample_unref(trained->test);
    if (trained->distribution.population)
        bl_sample_unref((BlSample *)trained->distribution.population);
    g_clear_pointer(&trained->key, g_byte_array_unref);
    g_clear_error(&trained->refusal);
    bl_sample_unref(trained->sample);
    g_clear_pointer(&trained->fit, bl_fit_free);
    g_free(trained->data_index);
    g_free(trained->decisions);
    g_free(trained->kept);
    g_free(trained->kept_for_frame);
    g_free(trained->margins);
    g_clear_pointer(&trained->version_space, bl_version_space_free);
}

void bl_trained_unref(BlTrained *trained)
{
    g_atomic_rc_box_release_full(trained, clear);
}

BlKey *bl_trained_key(const BlTrained *trained, const char *kind)
{
    BlKey *key = bl_key_new(kind);
    bl_key_add_number(key, trained->fit->classifier->serial);
    return key;
}

gsize bl_trained_size(const BlTrained *trained)
{
    const BlFit *fit = trained->fit;
    gsize size = sizeof *trained + (fit->expansion ? bl_expansion_size(fit->expansion) : 0) +
                 (gsize)trained->sample->count * BYTES_PER_POINT +
                 trained->test->count * sizeof(BlPoint) +
                 (fit->steps.mistakes ? fit->steps.mistakes->len * sizeof(int) : 0);
    for (guint i = 0; fit->members && i < fit->members->len; i++) {
        const BlMember *member = &g_array_index(fit->members, BlMember, i);
        size += trained->sample->count * sizeof *member->alpha +
                (member->expansion ? bl_expansion_size(member->expansion) : 0);
    }
    return size;
}

gboolean bl_trained_errs_at(const BlTrained *trained, int index)
{
    return !trained->refusal &&
           !(trained->sample->points[index].label * trained->decisions[index] > 0);
}

gboolean bl_trained_marks(const BlTrained *trained, int index)
{
    const BlLearner *learner = trained->fit->learner;
    return trained->kept[index] ||
           (learner && learner->display.marks && learner->display.marks(trained->fit, index));
}

static int compare_ints(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

int bl_trained_index_of(const BlTrained *trained, int data_index)
{
    const int *found = bsearch(&data_index, trained->data_index, trained->sample->count,
                               sizeof(int), compare_ints);
    return found ? (int)(found - trained->data_index) : -1;
}

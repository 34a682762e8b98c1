#include "study/anchor.h"

#include "core/meter.h"
#include "learners/train.h"
#include "study/claims/test-copies.h"

#include <glib/gi18n.h>

#define FIRST_TENTHS 3
#define UNLABELLED_POINTS 10000
#define DRAWS_BUDGET (2 << 20) /* bytes: a few draws */

/* Drawing them takes longer than all the rest, so they are kept even where nothing else is. */
static BlSample *unlabelled_from_source(const BlData *data)
{
    static gsize cache;
    if (g_once_init_enter(&cache))
        g_once_init_leave(&cache, (gsize)bl_cache_new(DRAWS_BUDGET));
    const BlWork work = {.cache = GSIZE_TO_POINTER(cache)};
    const BlDistribution distribution = bl_data_distribution(data);
    const int seed = bl_settings_int(&data->settings, &bl_setting_seed);
    g_autoptr(BlKey) key = bl_key_new("unlabelled");
    bl_key_add_source(key, data);
    bl_key_add_number(key, distribution.gap);
    bl_key_add_number(key, seed);
    BlSample *points = bl_work_find(&work, key);
    if (!points) {
        points = bl_distribution_draw_unlabelled(distribution, UNLABELLED_POINTS, seed);
        bl_work_keep(&work, key, points, (GDestroyNotify)bl_sample_unref,
                     points->count * sizeof(BlPoint));
    }
    return points;
}

static gboolean share_places(const BlSample *a, const BlSample *b)
{
    g_autoptr(BlSample) one = bl_sample_without_labels(a);
    g_autoptr(BlSample) other = bl_sample_without_labels(b);
    /* A file that holds the whole sample and much else would pass a test of the rate of copies. */
    return bl_count_test_copies(one, other) > 0 || bl_count_test_copies(other, one) > 0;
}

/* On a coarse grid only an exact match shows, and that may be with the held-out points too. */
static gboolean repeats_sample(const BlTrained *trained, const BlData *data)
{
    g_autoptr(BlSample) training =
        bl_sample_select(data->points, trained->data_index, trained->sample->count);
    return share_places(training, data->unlabelled) ||
           (training->count < data->points->count && share_places(data->points, data->unlabelled));
}

/* What depends on the first points alone. Most edits leave those as they were. */
typedef struct {
    BlClassifier *classifier;
    double *decisions; /* at the unlabelled points */
} Learnt;

static void clear_learnt(gpointer data)
{
    const Learnt *learnt = data;
    bl_classifier_unref(learnt->classifier);
    g_free(learnt->decisions);
}

static void learnt_unref(Learnt *learnt)
{
    g_atomic_rc_box_release_full(learnt, clear_learnt);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Learnt, learnt_unref)

static BlClassifier *train(const BlTrained *trained, const BlSample *first,
                           GCancellable *cancellable)
{
    if (first->count == 0)
        return bl_classifier_constant(0);
    const BlTraining training = bl_trained_training(trained, cancellable);
    const BlLearner *learner = trained->config.learner;
    g_autoptr(BlFit) fit =
        bl_train_reframed(&training, learner->anchor ? learner->anchor : learner, first,
                          bl_first_points_frame(&trained->provenance, first));
    return fit ? bl_classifier_ref(fit->classifier) : NULL;
}

/* NULL when cancelled. */
static Learnt *learn(const BlTrained *trained, const BlSample *first, const BlSample *unlabelled,
                     const BlWork *work)
{
    g_auto(BlMeterPart) part G_GNUC_UNUSED = bl_meter_part(work->cancellable, 0, 0.9);
    const BlFrame frame = bl_first_points_frame(&trained->provenance, first);
    g_autoptr(BlKey) key = bl_key_new("first points");
    bl_key_add_config(key, &trained->config);
    bl_key_add_box(key, (BlBox){frame.centre, frame.radius});
    bl_key_add_number(key, trained->provenance.may_be_sorted ? trained->provenance.seed : -1);
    bl_key_add_sample(key, first);
    bl_key_add_sample(key, unlabelled);
    Learnt *learnt = bl_work_find(work, key);
    if (learnt)
        return learnt;
    g_autoptr(BlClassifier) classifier = train(trained, first, work->cancellable);
    double *decisions =
        classifier ? bl_classifier_decide_all(classifier, unlabelled, work->cancellable) : NULL;
    if (!decisions)
        return NULL;
    learnt = g_atomic_rc_box_new(Learnt);
    *learnt = (Learnt){g_steal_pointer(&classifier), decisions};
    bl_work_keep(work, key, learnt, (GDestroyNotify)learnt_unref,
                 bl_trained_size(trained) / 3 + unlabelled->count * sizeof(double));
    return learnt;
}

static void compare(BlAnchor *anchor, const BlTrained *trained, const BlData *data,
                    const BlWork *work)
{
    GCancellable *cancellable = work->cancellable;
    const BlSample *sample = trained->sample;
    const BlProvenance provenance = bl_data_provenance(data);
    const int first_count = FIRST_TENTHS * sample->count / 10;
    g_autofree int *order = bl_first_points_order(&provenance, sample->count);
    g_autoptr(BlSample) first = bl_sample_select(sample, order, first_count);
    g_autoptr(BlSample) rest =
        bl_sample_select(sample, order + first_count, sample->count - first_count);
    g_autoptr(BlSample) unlabelled =
        data->source ? unlabelled_from_source(data) : bl_frame_apply(data->frame, data->unlabelled);
    bl_meter_begin(cancellable, N_("Working out the bound “Disagreement”"));
    g_autoptr(Learnt) learnt = learn(trained, first, unlabelled, work);
    if (!learnt)
        return;
    g_auto(BlMeterPart) part G_GNUC_UNUSED = bl_meter_part(cancellable, 0.9, 1);
    const double *own = learnt->decisions;
    g_autofree double *tested = bl_classifier_decide_all(learnt->classifier, rest, cancellable);
    g_autofree double *drawn =
        bl_classifier_decide_all(trained->fit->classifier, unlabelled, cancellable);
    if (!tested || !drawn)
        return;
    anchor->classifier = bl_classifier_ref(learnt->classifier);
    anchor->facts = (BlAnchorFacts){
        .state = BL_ANCHOR_COMPARED, .tested = rest->count, .unlabelled = unlabelled->count};
    for (int i = 0; i < rest->count; i++)
        anchor->facts.errors += !(rest->points[i].label * tested[i] > 0);
    for (int i = 0; i < unlabelled->count; i++)
        anchor->facts.differing += !((own[i] > 0 && drawn[i] > 0) || (own[i] < 0 && drawn[i] < 0));
}

static BlAnchorState state_before_work(const BlTrained *trained, const BlData *data)
{
    if (!data->source && data->unlabelled->count == 0)
        return BL_ANCHOR_NO_POINTS;
    if (trained->refusal)
        return bl_trained_was_cancelled(trained) ? BL_ANCHOR_CANCELLED : BL_ANCHOR_NO_POINTS;
    return trained->key ? BL_ANCHOR_PENDING : BL_ANCHOR_PAUSED;
}

BlAnchor *bl_anchor_new(const BlTrained *trained, const BlData *data, BlPace pace,
                        const BlWork *work)
{
    g_autoptr(BlKey) key = bl_trained_key(trained, "anchor");
    bl_key_add_number(key, bl_settings_get(&data->settings, &bl_setting_seed));
    bl_key_add_sample(key, data->unlabelled);
    BlAnchor *anchor = bl_work_find(work, key);
    if (anchor)
        return anchor;
    anchor = g_atomic_rc_box_new0(BlAnchor);
    anchor->facts.state = state_before_work(trained, data);
    if (anchor->facts.state == BL_ANCHOR_PENDING && pace == BL_WITHOUT_ANCHOR)
        anchor->facts.state = BL_ANCHOR_CANCELLED;
    if (anchor->facts.state != BL_ANCHOR_PENDING || pace == BL_QUICKLY)
        return anchor;
    if (!data->source && repeats_sample(trained, data))
        anchor->facts.state = BL_ANCHOR_COPIES;
    else
        compare(anchor, trained, data, work);
    bl_work_keep(work, key, anchor, (GDestroyNotify)bl_anchor_unref, bl_trained_size(trained) / 3);
    return anchor;
}

static void clear(gpointer anchor)
{
    g_clear_pointer(&((BlAnchor *)anchor)->classifier, bl_classifier_unref);
}

void bl_anchor_unref(BlAnchor *anchor)
{
    g_atomic_rc_box_release_full(anchor, clear);
}

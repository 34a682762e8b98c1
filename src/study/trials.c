#include "study/trials.h"

#include "core/error.h"
#include "study/risk.h"

#include <glib/gi18n.h>
#include <gsl/gsl_statistics_double.h>

#define GROWTH_FROM 10
#define GROWTH_TO 2000
#define GROWTH_STEPS_A_DECADE 10

struct BlTrials {
    BlScene *scene;
    gboolean is_experiment;
    int count;
    BlTrial *trials;
    BlTrialBound *bounds;
    int *done; /* atomic, for each trial */
    int next;  /* atomic */
};

typedef struct {
    BlTrials *trials;
    GCancellable *cancellable;
} Work;

static gboolean check_scene(const BlScene *scene, gboolean is_experiment, GError **error)
{
    const int size = bl_settings_int(&scene->settings, BL_SETTING_POINTS);
    if (!scene->source)
        g_set_error(error, BL_ERROR, BL_ERROR_USAGE,
                    _("This needs a source to draw fresh samples from"));
    else if (is_experiment && (size == 0 || size > scene->learner->max_points))
        g_set_error(error, BL_ERROR, BL_ERROR_USAGE,
                    _("An experiment with this learner takes from 1 to %d points"),
                    scene->learner->max_points);
    else
        return TRUE;
    return FALSE;
}

static BlTrials *trials_new(const BlScene *scene, int capacity)
{
    BlTrials *trials = g_atomic_rc_box_new0(BlTrials);
    trials->scene = bl_scene_ref(scene);
    trials->trials = g_new0(BlTrial, capacity);
    trials->bounds = g_new0(BlTrialBound, (gsize)capacity * bl_bound_count());
    trials->done = g_new0(int, capacity);
    return trials;
}

static void plan(BlTrials *trials, int sample_size, int draw)
{
    BlTrialBound *bounds = trials->bounds + (gsize)trials->count * bl_bound_count();
    trials->trials[trials->count++] =
        (BlTrial){.sample_size = sample_size, .draw = draw, .bounds = bounds};
}

BlTrials *bl_experiment_new(const BlScene *scene, GError **error)
{
    if (!check_scene(scene, TRUE, error))
        return NULL;
    const int runs = bl_settings_int(&scene->settings, BL_SETTING_RUNS);
    BlTrials *trials = trials_new(scene, runs);
    trials->is_experiment = TRUE;
    for (int run = 1; run <= runs; run++)
        plan(trials, bl_settings_int(&scene->settings, BL_SETTING_POINTS), run);
    return trials;
}

/* Draw 0 is the scene's own sample, so the curves pass through the values on show. */
BlTrials *bl_growth_new(const BlScene *scene, GError **error)
{
    if (!check_scene(scene, FALSE, error))
        return NULL;
    const int own =
        MIN(bl_settings_int(&scene->settings, BL_SETTING_POINTS), scene->learner->max_points);
    const int largest = MAX(own, GROWTH_TO);
    const int steps = (int)ceil(GROWTH_STEPS_A_DECADE * log10((double)largest / GROWTH_FROM));
    BlTrials *trials = trials_new(scene, steps + 2);
    for (int step = 0, previous = 0; step <= steps; step++) {
        const int size =
            (int)lround(GROWTH_FROM * pow((double)largest / GROWTH_FROM, (double)step / steps));
        if (own > previous && own < size)
            plan(trials, own, 0);
        plan(trials, size, 0);
        previous = size;
    }
    return trials;
}

BlTrials *bl_trials_ref(const BlTrials *trials)
{
    return g_atomic_rc_box_acquire((BlTrials *)trials);
}

static void clear(gpointer data)
{
    BlTrials *trials = data;
    bl_scene_unref(trials->scene);
    g_free(trials->trials);
    g_free(trials->bounds);
    g_free(trials->done);
}

void bl_trials_unref(BlTrials *trials)
{
    g_atomic_rc_box_release_full(trials, clear);
}

static double average_member_risk(const BlFit *fit, BlDistribution distribution,
                                  gboolean consistent_only, GCancellable *cancellable)
{
    double sum = 0;
    int count = 0;
    for (guint i = 0; i < fit->members->len; i++) {
        const BlMember *member = &g_array_index(fit->members, BlMember, i);
        if (consistent_only && member->training_errors > 0)
            continue;
        sum += bl_true_risk(distribution, &member->expansion->base, cancellable);
        count++;
    }
    return sum / count;
}

static double bounded_risk(const BlLearned *learned, const BlResult *result,
                           GCancellable *cancellable)
{
    const BlDistribution distribution =
        bl_distribution(learned->scene->source, &learned->scene->settings);
    if (result->bound->subject == BL_OF_CLASSIFIER)
        return learned->true_risk;
    if (!(result->value < 1))
        return NAN;
    if (result->bound->subject == BL_OF_STOCHASTIC)
        return bl_stochastic_risk(distribution, learned->fit->expansion, learned->weight_norm,
                                  result->posterior_mu);
    return average_member_risk(learned->fit, distribution,
                               (result->bound->conditions & BL_NEEDS(CONSISTENT_MEMBER)) != 0,
                               cancellable);
}

static gboolean run_trial(const BlTrials *trials, BlTrial *trial, GCancellable *cancellable)
{
    g_autoptr(BlScene) scene = bl_scene_new();
    scene->learner = trials->scene->learner;
    scene->source = trials->scene->source;
    scene->settings = trials->scene->settings;
    scene->settings.value[BL_SETTING_HOLD_OUT] = 0;
    bl_scene_take_points(
        scene,
        bl_distribution_draw(bl_distribution(scene->source, &scene->settings), trial->sample_size,
                             bl_settings_int(&scene->settings, BL_SETTING_SEED), trial->draw));
    g_autoptr(BlAnalysis) analysis = bl_analyse(scene, BL_PLAIN_STAGE, NULL, cancellable);
    if (!analysis)
        return FALSE;
    trial->true_risk = analysis->learned->true_risk;
    trial->training_error = (double)analysis->facts.training_errors / trial->sample_size;
    for (int i = 0; i < analysis->results->count; i++) {
        const BlResult *result = &analysis->results->items[i];
        trial->bounds[i] = (BlTrialBound){
            result->value,
            trials->is_experiment ? bounded_risk(analysis->learned, result, cancellable) : NAN};
    }
    return !g_cancellable_is_cancelled(cancellable);
}

static gpointer work_through(gpointer data)
{
    const Work *work = data;
    BlTrials *trials = work->trials;
    for (;;) {
        const int index = g_atomic_int_add(&trials->next, 1);
        if (index >= trials->count || !run_trial(trials, &trials->trials[index], work->cancellable))
            return NULL;
        g_atomic_int_set(&trials->done[index], TRUE);
    }
}

void bl_trials_run(BlTrials *trials, int threads, GCancellable *cancellable)
{
    Work work = {trials, cancellable};
    g_autoptr(GPtrArray) helpers = g_ptr_array_new();
    for (int i = 1; i < threads; i++)
        g_ptr_array_add(helpers, g_thread_new("trials", work_through, &work));
    work_through(&work);
    for (guint i = 0; i < helpers->len; i++)
        g_thread_join(helpers->pdata[i]);
}

const BlScene *bl_trials_scene(const BlTrials *trials)
{
    return trials->scene;
}

gboolean bl_trials_suit(const BlTrials *trials, const BlScene *scene)
{
    BlSettingSet relevant = scene->learner->settings | BL_SOURCE_SETTINGS |
                            BL_SETTING_BIT(BL_SETTING_SEED) | BL_SETTING_BIT(BL_SETTING_DELTA) |
                            BL_SETTING_BIT(BL_SETTING_PRIOR);
    if (trials->is_experiment)
        relevant |= BL_SETTING_BIT(BL_SETTING_RUNS);
    return scene->source == trials->scene->source && scene->learner == trials->scene->learner &&
           bl_settings_agree(&scene->settings, &trials->scene->settings, relevant);
}

int bl_trials_planned(const BlTrials *trials)
{
    return trials->count;
}

int bl_trials_finished(const BlTrials *trials)
{
    int finished = 0;
    while (finished < trials->count && g_atomic_int_get(&trials->done[finished]))
        finished++;
    return finished;
}

const BlTrial *bl_trials_at(const BlTrials *trials, int index)
{
    return &trials->trials[index];
}

static BlSpread spread_of(double *values, int count)
{
    BlSpread spread = {NAN, NAN, NAN};
    if (count > 0) {
        gsl_stats_minmax(&spread.least, &spread.most, values, 1, count);
        spread.median = gsl_stats_median(values, 1, count);
    }
    return spread;
}

BlTally bl_trials_tally(const BlTrials *trials, int count, int bound)
{
    g_autofree double *values = g_new(double, count);
    g_autofree double *risks = g_new(double, count);
    BlTally tally = {0};
    int known = 0;
    for (int i = 0; i < count; i++) {
        const BlTrialBound outcome = trials->trials[i].bounds[bound];
        if (isnan(outcome.value))
            continue;
        values[tally.applicable++] = outcome.value;
        tally.violations += outcome.risk > outcome.value;
        if (!isnan(outcome.risk))
            risks[known++] = outcome.risk;
    }
    tally.value = spread_of(values, tally.applicable);
    tally.risk = spread_of(risks, known);
    return tally;
}

double bl_trials_mean_risk(const BlTrials *trials, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += trials->trials[i].true_risk;
    return sum / count;
}

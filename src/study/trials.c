#include "study/trials.h"

#include "core/error.h"
#include "core/meter.h"
#include "study/risk/risk.h"

#include <glib/gi18n.h>
#include <gsl/gsl_statistics_double.h>

#define THREADS_BYTES 125e6 /* for all the runs that are under way together */
#define CURVE_FROM 10
#define CURVE_TO 2000
#define CURVE_STEPS_PER_DECADE 10

struct BlTrials {
    BlTrialsKind kind;
    BlScene *scene;
    BlSweep sweep;
    BlKey *key;
    int count;
    BlTrial *trials;
    BlTrialBound *bounds;
    int *done; /* atomic, for each trial */
    int next;  /* atomic */
};

typedef struct {
    BlTrials *trials;
    BlWork work;
} Runner;

static int training_size(const BlScene *scene, int drawn)
{
    return drawn - bl_held_out_count(&scene->data.settings, drawn);
}

static int scene_sample_size(const BlScene *scene)
{
    return bl_settings_int(&scene->data.settings, &bl_setting_points);
}

static gboolean check_scene(BlTrialsKind kind, const BlScene *scene, GError **error)
{
    const int size = training_size(scene, scene_sample_size(scene));
    const int most = scene->config.learner->max_points;
    if (kind == BL_SWEEP && scene->data.points->count == 0)
        g_set_error(error, BL_ERROR, BL_ERROR_USAGE, _("A sweep needs some points"));
    else if (kind != BL_SWEEP && !scene->data.source)
        g_set_error(error, BL_ERROR, BL_ERROR_USAGE,
                    _("This needs a source to draw fresh samples from"));
    else if (kind == BL_EXPERIMENT && (size == 0 || size > most))
        g_set_error(error, BL_ERROR, BL_ERROR_USAGE,
                    _("An experiment with this learner takes from 1 to %d points"), most);
    else
        return TRUE;
    return FALSE;
}

/* It leaves out the scene's own value of the swept setting. */
static BlKey *key_of_sweep(const BlScene *scene, const BlSweep *sweep)
{
    g_autoptr(BlScene) first = bl_sweep_scene(sweep, scene, 0);
    BlKey *key = bl_key_new("sweep");
    bl_key_add_text(key, sweep->setting->key);
    bl_key_add_number(key, sweep->count);
    for (int i = 0; i < sweep->count; i++)
        bl_key_add_number(key, sweep->values[i]);
    bl_key_add_text(key, first->config.learner->id);
    for (int i = 0; bl_setting_at(i); i++)
        bl_key_add_number(key, bl_scene_get(first, bl_setting_at(i)));
    bl_key_add_data(key, &first->data);
    bl_key_add_sample(key, first->data.unlabelled);
    return key;
}

static BlKey *key_of(BlTrialsKind kind, const BlScene *scene, const BlSweep *sweep)
{
    if (kind == BL_SWEEP)
        return key_of_sweep(scene, sweep);
    BlKey *key = bl_key_new("trials");
    bl_key_add_number(key, kind);
    bl_key_add_source(key, &scene->data);
    bl_key_add_config(key, &scene->config);
    for (int i = 0; bl_setting_at(i); i++) {
        const BlSetting *setting = bl_setting_at(i);
        if (setting->scope != BL_SCOPE_LEARNER &&
            (setting != &bl_setting_runs || kind == BL_EXPERIMENT))
            bl_key_add_number(key, bl_scene_get(scene, setting));
    }
    return key;
}

static void plan(GArray *planned, const BlScene *scene, int drawn, int draw)
{
    const BlTrial trial = {
        .drawn = drawn, .sample_size = training_size(scene, drawn), .draw = draw};
    if (trial.sample_size > 0)
        g_array_append_val(planned, trial);
}

/* Draw 0 is the scene's own sample, so the curves pass through the displayed values. */
static void plan_learning_curve(GArray *planned, const BlScene *scene)
{
    const int most = scene->config.learner->max_points;
    const int own = MIN(scene_sample_size(scene), most);
    const int largest = CLAMP(CURVE_TO, own, most);
    const int steps = (int)ceil(CURVE_STEPS_PER_DECADE * log10((double)largest / CURVE_FROM));
    for (int step = 0, previous = 0; step <= steps; step++) {
        const int size =
            (int)lround(CURVE_FROM * pow((double)largest / CURVE_FROM, (double)step / steps));
        if (own > previous && own < size)
            plan(planned, scene, own, 0);
        plan(planned, scene, size, 0);
        previous = size;
    }
}

BlTrials *bl_trials_find(BlTrialsKind kind, const BlScene *scene, const BlSweep *sweep,
                         const BlWork *work)
{
    g_autoptr(BlKey) key = key_of(kind, scene, sweep);
    return bl_work_find(work, key);
}

BlTrials *bl_trials_new(BlTrialsKind kind, const BlScene *scene, const BlSweep *sweep,
                        GError **error)
{
    if (!check_scene(kind, scene, error))
        return NULL;
    GArray *planned = g_array_new(FALSE, TRUE, sizeof(BlTrial));
    if (kind == BL_SWEEP)
        g_array_set_size(planned, sweep->count);
    else if (kind == BL_LEARNING_CURVE)
        plan_learning_curve(planned, scene);
    else
        for (int run = 1; run <= bl_settings_int(&scene->bound_settings, &bl_setting_runs); run++)
            plan(planned, scene, scene_sample_size(scene), run);

    BlTrials *trials = g_atomic_rc_box_new0(BlTrials);
    trials->kind = kind;
    trials->scene = bl_scene_ref(scene);
    if (kind == BL_SWEEP)
        trials->sweep = *sweep;
    trials->key = key_of(kind, scene, sweep);
    trials->count = (int)planned->len;
    trials->trials = (BlTrial *)g_array_free(planned, FALSE);
    trials->bounds = g_new0(BlTrialBound, (gsize)trials->count * bl_bound_count());
    trials->done = g_new0(int, trials->count);
    for (int i = 0; i < trials->count; i++)
        trials->trials[i].bounds = trials->bounds + (gsize)i * bl_bound_count();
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
    g_byte_array_unref(trials->key);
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

static double bounded_risk(const BlTrained *trained, const BlResult *result,
                           GCancellable *cancellable)
{
    const BlDistribution distribution = trained->distribution;
    if (result->bound->subject == BL_OF_CLASSIFIER)
        return trained->true_risk;
    if (!(result->value < 1))
        return NAN;
    if (result->bound->subject == BL_OF_STOCHASTIC)
        return bl_stochastic_risk(distribution, trained->fit->expansion, trained->weight_norm,
                                  result->posterior_mu);
    if (result->bound->subject == BL_OF_VERSION_SPACE)
        return bl_version_space_risk(distribution, trained->version_space);
    return average_member_risk(trained->fit, distribution,
                               result->bound->subject == BL_OF_CONSISTENT_MEMBERS, cancellable);
}

static BlScene *scene_of_trial(const BlTrials *trials, int index)
{
    if (trials->kind == BL_SWEEP)
        return bl_sweep_scene(&trials->sweep, trials->scene, index);
    BlScene *scene = bl_scene_copy(trials->scene);
    BlData *data = &scene->data;
    data->edited = FALSE;
    g_clear_pointer(&data->deleted, g_bytes_unref);
    bl_data_take_test(data, bl_sample_new(0));
    bl_data_take_points(
        data, bl_distribution_draw(bl_data_distribution(data), trials->trials[index].drawn,
                                   bl_settings_int(&data->settings, &bl_setting_seed),
                                   trials->trials[index].draw));
    return scene;
}

static gboolean run_trial(const BlTrials *trials, int index, const BlWork *work)
{
    BlTrial *trial = &trials->trials[index];
    g_autoptr(BlScene) scene = scene_of_trial(trials, index);
    BlConfig config = bl_config_completed(&scene->config, &scene->data, &scene->bound_settings);
    if (config.learner->is_a_draw) /* every run needs a fresh draw, as it does a fresh sample */
        bl_settings_set(&config.settings, &bl_setting_seed,
                        fmod(bl_settings_get(&config.settings, &bl_setting_seed) + trial->draw,
                             G_MAXINT32 + 1.0));
    g_autoptr(BlTrained) trained = bl_trained_new(&scene->data, &config, NULL, work);
    if (!trained)
        return FALSE;
    g_autoptr(BlAssessment) assessment =
        bl_assess(trained, &scene->data, &scene->bound_settings, BL_IN_FULL, work);

    const BlAnalysis analysis = {.scene = scene,
                                 .whole = trained,
                                 .assessment = assessment,
                                 .trained = trained,
                                 .facts = &assessment->facts};
    for (int i = 0; i < BL_N_CHARTED_QUANTITIES; i++)
        trial->quantities[i] = bl_quantity_measure(bl_quantity_at(i), &analysis);
    for (int i = 0; i < assessment->results->count; i++) {
        const BlResult *result = &assessment->results->items[i];
        trial->bounds[i] = (BlTrialBound){
            result->value,
            trials->kind == BL_EXPERIMENT ? bounded_risk(trained, result, work->cancellable) : NAN};
    }
    return !bl_work_is_cancelled(work);
}

/* The share of the work that comes before this run. A learning curve's runs take time in proportion
 * to their sizes. */
static double share_before(const BlTrials *trials, int index)
{
    if (trials->kind != BL_LEARNING_CURVE)
        return (double)index / trials->count;
    double before = 0;
    double total = 0;
    for (int i = 0; i < trials->count; i++) {
        before += i < index ? trials->trials[i].drawn : 0;
        total += trials->trials[i].drawn;
    }
    return before / total;
}

static gpointer run_remaining(gpointer data)
{
    const Runner *runner = data;
    BlTrials *trials = runner->trials;
    for (;;) {
        const int index = g_atomic_int_add(&trials->next, 1);
        if (index >= trials->count)
            return NULL;
        g_auto(BlMeterPart) part G_GNUC_UNUSED = bl_meter_part(
            runner->work.cancellable, share_before(trials, index), share_before(trials, index + 1));
        if (!run_trial(trials, index, &runner->work))
            return NULL;
        g_atomic_int_set(&trials->done[index], TRUE);
    }
}

/* A run's kernel rows grow with the square of the sample, up to a limit, and the rest in
 * proportion. */
static int most_threads(const BlTrials *trials)
{
    const double size = trials->scene->data.points->count;
    const double bytes = MAX(MIN(4 * size * size, 50e6), 600 * size) + 1e6;
    return (int)(THREADS_BYTES / bytes);
}

void bl_trials_run(BlTrials *trials, int threads, const BlWork *work)
{
    static const char *const stages[] = {
        [BL_EXPERIMENT] = N_("Running the experiment"),
        [BL_LEARNING_CURVE] = N_("Training on more and more points"),
        [BL_SWEEP] = N_("Trying each value of the setting"),
    };
    bl_meter_begin(work->cancellable, stages[trials->kind]);
    Runner runner = {trials, *work};
    runner.work.transient |= trials->kind == BL_EXPERIMENT;
    g_autoptr(GPtrArray) extra_threads = g_ptr_array_new();
    for (int i = 1; i < MIN(threads, most_threads(trials)); i++)
        g_ptr_array_add(extra_threads, g_thread_new("trials", run_remaining, &runner));
    run_remaining(&runner);
    for (guint i = 0; i < extra_threads->len; i++)
        g_thread_join(extra_threads->pdata[i]);

    const gsize size = trials->count * (sizeof(BlTrial) + bl_bound_count() * sizeof(BlTrialBound)) +
                       trials->scene->data.points->count * sizeof(BlPoint);
    bl_work_keep(work, trials->key, trials, (GDestroyNotify)bl_trials_unref, size);
}

BlTrialsKind bl_trials_kind(const BlTrials *trials)
{
    return trials->kind;
}

const BlScene *bl_trials_scene(const BlTrials *trials)
{
    return trials->scene;
}

gboolean bl_trials_suit(const BlTrials *trials, const BlScene *scene, const BlSweep *sweep)
{
    g_autoptr(BlKey) wanted = key_of(trials->kind, scene, sweep);
    return bl_key_equal(trials->key, wanted);
}

const BlSweep *bl_trials_sweep(const BlTrials *trials)
{
    return &trials->sweep;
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
    const BlDistribution distribution = bl_data_distribution(&trials->scene->data);
    BlTally tally = {0};
    int known = 0;
    for (int i = 0; i < count; i++) {
        const BlTrialBound outcome = trials->trials[i].bounds[bound];
        if (isnan(outcome.value))
            continue;
        values[tally.applicable++] = outcome.value;
        const double error = bl_true_risk_error(distribution, outcome.risk);
        tally.violations += outcome.risk - error > outcome.value;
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
        sum += trials->trials[i].quantities[BL_QUANTITY_TRUE_RISK];
    return sum / count;
}

int bl_trials_lowest(const BlTrials *trials, int bound)
{
    int best = -1;
    double lowest = 1;
    for (int i = 0, finished = bl_trials_finished(trials); i < finished; i++) {
        if (trials->trials[i].bounds[bound].value < lowest) {
            lowest = trials->trials[i].bounds[bound].value;
            best = i;
        }
    }
    return best;
}

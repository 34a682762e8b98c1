/* The trials that analyse a scene in full each time: experiments, learning curves and sweeps. */
#include "core/error.h"
#include "learners/perceptron/member-vote.h"
#include "study/risk/risk.h"
#include "study/trials/cross-validation.h"
#include "study/trials/plan.h"

#include <glib/gi18n.h>

#define CURVE_FROM 10
#define CURVE_TO 2000
#define CURVE_STEPS_PER_DECADE 10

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
static BlKey *key_of_sweep(G_GNUC_UNUSED BlTrialsKind kind, const BlScene *scene,
                           const BlSweep *sweep)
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

static BlKey *key_of_draws(BlTrialsKind kind, const BlScene *scene,
                           G_GNUC_UNUSED const BlSweep *sweep)
{
    BlKey *key = bl_key_new("trials");
    bl_key_add_number(key, kind);
    bl_key_add_source(key, &scene->data);
    bl_key_add_config(key, &scene->config);
    for (int i = 0; bl_setting_at(i); i++) {
        const BlSetting *setting = bl_setting_at(i);
        if (setting->scope != BL_SCOPE_LEARNER &&
            (!bl_setting_only_measures(setting) || kind == BL_EXPERIMENT))
            bl_key_add_number(key, bl_scene_get(scene, setting));
    }
    return key;
}

static void allocate(BlPlan *plan, int count)
{
    bl_plan_allocate(plan, count, sizeof(BlTrial) + bl_bound_count() * sizeof(BlTrialBound));
}

static void add_draw(BlPlan *plan, int drawn, int draw)
{
    BlTrial *trial = bl_plan_result(plan, plan->count);
    trial->drawn = drawn;
    trial->sample_size = training_size(plan->scene, drawn);
    trial->draw = draw;
    plan->count += trial->sample_size > 0;
}

static void plan_sweep(BlPlan *plan, G_GNUC_UNUSED const BlWork *work)
{
    allocate(plan, plan->sweep.count);
}

static void plan_experiment(BlPlan *plan, G_GNUC_UNUSED const BlWork *work)
{
    const int runs = bl_settings_int(&plan->scene->bound_settings, &bl_setting_runs);
    allocate(plan, runs);
    plan->count = 0;
    for (int run = 1; run <= runs; run++)
        add_draw(plan, scene_sample_size(plan->scene), run);
}

/* Draw 0 is the scene's own sample, so the curves pass through the displayed values. */
static void plan_learning_curve(BlPlan *plan, G_GNUC_UNUSED const BlWork *work)
{
    const int most = plan->scene->config.learner->max_points;
    const int own = MIN(scene_sample_size(plan->scene), most);
    const int largest = CLAMP(CURVE_TO, own, most);
    const int steps = (int)ceil(CURVE_STEPS_PER_DECADE * log10((double)largest / CURVE_FROM));
    allocate(plan, steps + 2);
    plan->count = 0;
    for (int step = 0, previous = 0; step <= steps; step++) {
        const int size =
            (int)lround(CURVE_FROM * pow((double)largest / CURVE_FROM, (double)step / steps));
        if (own > previous && own < size)
            add_draw(plan, own, 0);
        add_draw(plan, size, 0);
        previous = size;
    }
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
        g_autoptr(BlExpansion) expansion = bl_member_expansion(fit, i);
        sum += bl_true_risk(distribution, &expansion->base, cancellable);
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
    if (result->bound->subject == BL_OF_STOCHASTIC && !trained->fit->expansion)
        return bl_stochastic_vote_risk(distribution, trained->fit->classifier,
                                       bl_vote_length(&trained->fit->own), result->posterior_mu);
    if (result->bound->subject == BL_OF_STOCHASTIC)
        return bl_stochastic_risk(distribution, trained->fit->expansion, trained->weight_norm,
                                  result->posterior_mu);
    if (result->bound->subject == BL_OF_VERSION_SPACE)
        return bl_version_space_risk(distribution, trained->version_space);
    return average_member_risk(trained->fit, distribution,
                               result->bound->subject == BL_OF_CONSISTENT_MEMBERS, cancellable);
}

static BlScene *scene_of_trial(const BlPlan *plan, int index)
{
    if (plan->kind == BL_SWEEP)
        return bl_sweep_scene(&plan->sweep, plan->scene, index);
    const BlTrial *trial = bl_plan_result(plan, index);
    BlScene *scene = bl_scene_copy(plan->scene);
    BlData *data = &scene->data;
    data->edited = FALSE;
    g_clear_pointer(&data->deleted, g_bytes_unref);
    bl_data_take_test(data, bl_sample_new(0));
    bl_data_take_points(data, bl_distribution_draw(
                                  bl_data_distribution(data), trial->drawn,
                                  bl_settings_int(&data->settings, &bl_setting_seed), trial->draw));
    return scene;
}

static void cross_validate(const BlPlan *plan, const BlTrained *trained, BlTrial *trial,
                           GCancellable *cancellable)
{
    const int folds = bl_settings_int(&plan->scene->bound_settings, &bl_setting_folds);
    trial->cross_validation = trial->risk_without_a_fold = NAN;
    if (folds > 0 && plan->kind != BL_LEARNING_CURVE)
        trial->cross_validation = bl_cross_validate(
            trained, folds, plan->kind == BL_EXPERIMENT ? &trial->risk_without_a_fold : NULL,
            cancellable);
}

static void run(const BlPlan *plan, int index, const BlWork *work)
{
    BlTrial *trial = bl_plan_result(plan, index);
    g_autoptr(BlScene) scene = scene_of_trial(plan, index);
    BlConfig config = bl_config_completed(&scene->config, &scene->data, &scene->bound_settings);
    if (config.learner->is_a_draw) /* every run needs a fresh draw, as it does a fresh sample */
        bl_settings_set(&config.settings, &bl_setting_seed,
                        fmod(bl_settings_get(&config.settings, &bl_setting_seed) + trial->draw,
                             G_MAXINT32 + 1.0));
    g_autoptr(BlTrained) trained = bl_trained_new(&scene->data, &config, NULL, work);
    if (!trained)
        return;
    g_autoptr(BlAssessment) assessment =
        bl_assess(trained, &scene->data, &scene->bound_settings, BL_IN_FULL, work);

    const BlAnalysis analysis = {.scene = scene,
                                 .whole = trained,
                                 .assessment = assessment,
                                 .trained = trained,
                                 .facts = &assessment->facts};
    for (int i = 0; i < BL_N_CHARTED_QUANTITIES; i++)
        trial->quantities[i] = bl_quantity_measure(bl_quantity_at(i), &analysis);
    trial->assumptions = bl_results_assumptions(assessment->results);
    for (int i = 0; i < assessment->results->count; i++) {
        const BlResult *result = &assessment->results->items[i];
        trial->bounds[i] = (BlTrialBound){
            result->value,
            plan->kind == BL_EXPERIMENT ? bounded_risk(trained, result, work->cancellable) : NAN};
    }
    cross_validate(plan, trained, trial, work->cancellable);
}

/* The runs take time in proportion to their sizes. */
static double share_of_smaller(const BlPlan *plan, int index)
{
    double before = 0;
    double total = 0;
    for (int i = 0; i < plan->count; i++) {
        const BlTrial *trial = bl_plan_result(plan, i);
        before += i < index ? trial->drawn : 0;
        total += trial->drawn;
    }
    return before / total;
}

const BlTrialsType bl_trials_of_experiment = {N_("Running the experiment"), plan_experiment, run,
                                              check_scene, .key = key_of_draws};
const BlTrialsType bl_trials_of_learning_curve = {N_("Training on more and more points"),
                                                  plan_learning_curve,
                                                  run,
                                                  check_scene,
                                                  key_of_draws,
                                                  share_of_smaller};
const BlTrialsType bl_trials_of_sweep = {N_("Trying each value of the setting"), plan_sweep, run,
                                         check_scene, .key = key_of_sweep};

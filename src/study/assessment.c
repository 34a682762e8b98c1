#include "study/assessment.h"

#include "core/tails.h"
#include "study/claims/copied-rows.h"
#include "study/scene.h"

#define MOST_CACHED_BYTES (6 << 20)

BlConfig bl_config_completed(const BlConfig *config, const BlData *data,
                             const BlSettings *bound_settings)
{
    BlConfig completed = *config;
    for (const BlSetting *const *own = config->learner->settings; *own; own++)
        if ((*own)->scope != BL_SCOPE_LEARNER)
            bl_config_set(
                &completed, *own,
                bl_settings_get((*own)->scope == BL_SCOPE_DATA ? &data->settings : bound_settings,
                                *own));
    /* A learner that minimises its bound must minimise the one that is reported. */
    if (bl_learner_has_setting(config->learner, &bl_setting_delta))
        bl_settings_set(&completed.settings, &bl_setting_delta,
                        bl_settings_get(bound_settings, &bl_setting_delta) /
                            bl_settings_get(bound_settings, &bl_setting_tries) /
                            bl_data_axis_choices(data));
    return completed;
}

static BlMemberFacts *member_facts(const GArray *members)
{
    BlMemberFacts *facts = g_new(BlMemberFacts, members->len);
    for (guint i = 0; i < members->len; i++) {
        const BlMember *member = &g_array_index(members, BlMember, i);
        facts[i] =
            (BlMemberFacts){member->sparsity, member->training_errors, member->errors_outside};
    }
    return facts;
}

static BlFacts facts_of(const BlTrained *trained, double delta, double prior)
{
    const BlFit *fit = trained->fit;
    BlFacts facts = {
        .sample_size = trained->sample->count,
        .training_errors = trained->training_errors,
        .delta = delta,
        .prior = prior,
        .learners_bound = trained->config.learner->leading_bound,
        .frame = trained->frame_origin,
        .converged = fit->outcome == BL_CONVERGED,
        .refusal = trained->refusal ? trained->refusal->message : NULL,
        .unsolved = fit->outcome == BL_GAVE_UP,
        .mistake_driven = fit->steps.mistakes != NULL,
        .uses_lines = bl_config_uses_lines(&trained->config),
        .is_a_draw = trained->config.learner->is_a_draw,
        .version_share = trained->version_space ? trained->version_space->share : 0,
        .line_margin =
            bl_vec3_is_zero(trained->line) ? 0 : bl_line_margin(trained->line, trained->sample),
        .own = fit->own,
        .box = fit->box,
        .vc_dimension = trained->config.learner->vc_dimension,
        .test_size = trained->test_size,
        .test_errors = trained->test_errors,
        .ignores_rest = fit->ignores_rest,
        .test_copies = trained->test_copies,
    };
    if (fit->compression) {
        const int repeats = fit->steps.mistakes ? fit->steps.count - (int)fit->compression->len : 0;
        facts.compresses = TRUE;
        facts.lost_stability = fit->stopped_at >= 0;
        facts.stable_learner = fit->stable || facts.lost_stability;
        facts.compression_size = trained->kept_count;
        facts.sequence_length = trained->kept_count + repeats;
        facts.errors_outside = trained->errors_outside;
    }
    if (trained->margins)
        facts.margins = bl_margins_new(trained->margins, facts.sample_size, facts.delta);
    if (fit->expansion) {
        facts.sparsity = fit->expansion->support.count;
        facts.vc_dimension = bl_kernel_vc_dimension(fit->expansion->kernel);
    }
    if (fit->members) {
        facts.members = member_facts(fit->members);
        facts.member_count = (int)fit->members->len;
    }
    return facts;
}

/* Training on no points shows what kind of learner it is, and so which bounds it rules out. */
static BlFacts facts_when_cancelled(const BlTrained *trained, double delta, double prior)
{
    g_autoptr(BlScene) empty = bl_scene_new();
    g_autoptr(BlTrained) blank = bl_trained_new(&empty->data, &trained->config, NULL, &(BlWork){0});
    BlFacts facts = facts_of(blank, delta, prior);
    facts.sample_size = trained->sample->count;
    facts.test_size = trained->test->count;
    facts.cancelled = TRUE;
    facts.refusal = trained->refusal->message;
    return facts;
}

static double ideal_of(const BlData *data, double delta)
{
    const BlSample *points = data->points;
    if (!data->source || !data->source->side || data->edited || points->count == 0 ||
        bl_data_distribution(data).noise >= 0.5)
        return NAN;
    int flips = 0;
    for (int i = 0; i < points->count; i++)
        flips += (data->source->side(points->points[i].at) > 0) != (points->points[i].label > 0);
    return bl_binomial_inverse(points->count, flips, log(delta));
}

BlAssessment *bl_assess(const BlTrained *trained, const BlData *data,
                        const BlSettings *bound_settings, BlPace pace, const BlWork *work)
{
    const double delta = bl_settings_get(bound_settings, &bl_setting_delta);
    const double prior = bl_settings_get(bound_settings, &bl_setting_prior);
    const int tries = bl_settings_int(bound_settings, &bl_setting_tries);
    g_autoptr(BlAnchor) anchor = bl_anchor_new(trained, data, pace, work);
    g_autoptr(BlKey) key = bl_trained_key(trained, "assessment");
    bl_key_add_number(key, delta);
    bl_key_add_number(key, prior);
    bl_key_add_number(key, tries);
    bl_key_add_number(key, bl_data_axis_choices(data));
    bl_key_add_number(key, bl_data_has_fitted_axes(data));
    bl_key_add_number(key, data->edited);
    int copies[BL_N_COPIED];
    for (BlCopied list = 0; list < BL_N_COPIED; list++) {
        copies[list] = bl_data_count_copies(data, list, work);
        bl_key_add_number(key, copies[list]);
    }
    bl_key_add_number(key, anchor->facts.state);
    bl_key_add_number(key, anchor->classifier ? anchor->classifier->serial : -1);
    BlAssessment *assessment = bl_work_find(work, key);
    if (assessment)
        return assessment;

    assessment = g_atomic_rc_box_new0(BlAssessment);
    assessment->trained = bl_trained_ref(trained);
    assessment->facts = (bl_trained_was_cancelled(trained) ? facts_when_cancelled : facts_of)(
        trained, delta / tries / bl_data_axis_choices(data), prior);
    memcpy(assessment->facts.copies, copies, sizeof copies);
    assessment->facts.given_points = !data->source || data->edited;
    assessment->facts.given_tests = data->test->count > 0;
    assessment->facts.tries = tries;
    assessment->facts.axis_choices = bl_data_axis_choices(data);
    assessment->facts.fitted_axes = bl_data_has_fitted_axes(data);
    assessment->facts.anchor = anchor->facts;
    assessment->anchor = g_steal_pointer(&anchor);
    assessment->ideal = ideal_of(data, delta);
    assessment->results = bl_bounds_evaluate(&assessment->facts);
    /* A slider makes many of these, and each is cheap, so they are cached as transient. One that
     * holds a large sample would crowd out the training itself. */
    if (bl_trained_size(trained) <= MOST_CACHED_BYTES)
        bl_work_keep(&(BlWork){work->cache, work->cancellable, TRUE}, key, assessment,
                     (GDestroyNotify)bl_assessment_unref,
                     bl_trained_size(trained) + bl_bound_count() * sizeof(BlResult));
    return assessment;
}

static void clear(gpointer data)
{
    BlAssessment *assessment = data;
    bl_trained_unref(assessment->trained);
    bl_anchor_unref(assessment->anchor);
    if (assessment->facts.margins)
        bl_margins_free((BlMargins *)assessment->facts.margins);
    g_free((BlMemberFacts *)assessment->facts.members);
    g_free(assessment->results);
}

void bl_assessment_unref(BlAssessment *assessment)
{
    g_atomic_rc_box_release_full(assessment, clear);
}

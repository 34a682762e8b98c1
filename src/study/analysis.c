#include "study/analysis.h"

#include "bounds/tails.h"
#include "core/random.h"

static BlMemberFacts *member_facts(const GArray *members)
{
    BlMemberFacts *facts = g_new(BlMemberFacts, members->len);
    for (guint i = 0; i < members->len; i++) {
        const BlMember *member = &g_array_index(members, BlMember, i);
        facts[i] = (BlMemberFacts){member->expansion->support.count, member->training_errors,
                                   member->errors_outside};
    }
    return facts;
}

static BlFacts facts_of(const BlLearned *learned, const BlSettings *settings)
{
    const BlFit *fit = learned->fit;
    const BlLearner *learner = learned->scene->learner;
    BlFacts facts = {
        .sample_size = learned->sample->count,
        .training_errors = learned->training_errors,
        .delta = settings->value[BL_SETTING_DELTA],
        .prior = settings->value[BL_SETTING_PRIOR],
        .converged = fit->outcome == BL_CONVERGED,
        .unsolved = fit->outcome == BL_GAVE_UP,
        .mistake_driven = learner->mistake_driven,
        .hypotheses = fit->hypotheses,
        .bounds_mistakes = learner->bounds_mistakes,
        .novikoff_limit = fit->novikoff_limit,
        .box = fit->box,
        .test_size = learned->test_size,
        .test_errors = learned->test_errors,
    };
    if (fit->compression) {
        facts.compresses = TRUE;
        facts.stable = fit->stable;
        facts.compression_size = (int)fit->compression->len;
        facts.sequence_length = fit->mistakes ? (int)fit->mistakes->len : facts.compression_size;
        facts.errors_outside = learned->errors_outside;
    }
    if (fit->expansion) {
        facts.margins = bl_margins_new(learned->margins, facts.sample_size, facts.delta);
        facts.sparsity = fit->expansion->support.count;
        facts.vc_dimension = bl_kernel_vc_dimension(fit->expansion->kernel);
    }
    if (fit->members) {
        facts.members = member_facts(fit->members);
        facts.member_count = (int)fit->members->len;
    }
    return facts;
}

/* Takes `learned`, and passes NULL on. */
static BlAnalysis *analysis_new(const BlScene *scene, BlLearned *learned,
                                const BlSettings *settings)
{
    if (!learned)
        return NULL;
    BlAnalysis *analysis = g_atomic_rc_box_new0(BlAnalysis);
    analysis->scene = bl_scene_ref(scene);
    analysis->learned = learned;
    analysis->facts = facts_of(learned, settings);
    analysis->results = bl_bounds_evaluate(&analysis->facts);
    return analysis;
}

static BlAnalysis *analyse_pin(const BlScene *pin, const BlSettings *settings,
                               const BlAnalysis *previous, GCancellable *cancellable)
{
    const BlLearned *known = previous ? previous->learned : NULL;
    for (int i = 0; previous && i < previous->scene->pin_count; i++) {
        const BlAnalysis *old = previous->pins[i];
        if (old->scene != pin)
            continue;
        if (old->facts.delta == settings->value[BL_SETTING_DELTA] &&
            old->facts.prior == settings->value[BL_SETTING_PRIOR])
            return bl_analysis_ref(old);
        known = old->learned;
    }
    return analysis_new(pin, bl_learn(pin, BL_NO_STEP, known, cancellable), settings);
}

BlAnalysis *bl_analyse(const BlScene *scene, BlStage stage, const BlAnalysis *previous,
                       GCancellable *cancellable)
{
    const int step = scene->learner->mistake_driven ? stage.step : BL_NO_STEP;
    BlLearned *learned = bl_learn(scene, step, previous ? previous->learned : NULL, cancellable);
    g_autoptr(BlAnalysis) analysis = analysis_new(scene, learned, &scene->settings);
    if (!analysis)
        return NULL;
    if (step != BL_NO_STEP) {
        const BlLearned *known = previous && previous->whole ? previous->whole : NULL;
        analysis->whole = bl_learn(scene, BL_NO_STEP, known, cancellable);
    }
    for (int i = 0; i < scene->pin_count; i++)
        analysis->pins[i] = analyse_pin(scene->pins[i], &scene->settings, previous, cancellable);
    if (stage.rebuild && bl_can_rebuild(learned))
        analysis->rebuild = bl_rebuild(learned, cancellable);
    return g_cancellable_is_cancelled(cancellable) ? NULL : g_steal_pointer(&analysis);
}

BlAnalysis *bl_analysis_ref(const BlAnalysis *analysis)
{
    return g_atomic_rc_box_acquire((BlAnalysis *)analysis);
}

static void clear(gpointer data)
{
    BlAnalysis *analysis = data;
    bl_scene_unref(analysis->scene);
    bl_learned_unref(analysis->learned);
    g_clear_pointer(&analysis->whole, bl_learned_unref);
    if (analysis->facts.margins)
        bl_margins_free((BlMargins *)analysis->facts.margins);
    g_free((BlMemberFacts *)analysis->facts.members);
    g_free(analysis->results);
    g_clear_pointer(&analysis->rebuild, bl_rebuild_free);
    for (int i = 0; i < BL_MAX_PINS; i++)
        g_clear_pointer(&analysis->pins[i], bl_analysis_unref);
}

void bl_analysis_unref(BlAnalysis *analysis)
{
    g_atomic_rc_box_release_full(analysis, clear);
}

static double tail_above(double z, const void *log_probability)
{
    return bl_log_normal_tail(z) - *(const double *)log_probability;
}

static double open_unit_random(GRand *random)
{
    return g_rand_double_range(random, 1e-12, 1 - 1e-12);
}

GArray *bl_analysis_posterior_lines(const BlAnalysis *analysis, int count)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(BlLine));
    const BlMargins *margins = analysis->facts.margins;
    const BlExpansion *expansion = analysis->learned->fit->expansion;
    if (!margins || margins->first_positive == margins->count ||
        expansion->kernel.kind != BL_KERNEL_LINEAR)
        return lines;

    const double mu = margins->stochastic.value < margins->distribution.value
                          ? margins->stochastic.mu
                          : margins->distribution.mu;
    const double length = hypot(analysis->learned->weight_norm, expansion->bias);
    const BlVec weight = {expansion->polynomial.weight[1][0] / length,
                          expansion->polynomial.weight[0][1] / length};
    const double bias = expansion->bias / length;
    g_autoptr(GRand) random = bl_random_new(
        bl_settings_int(&analysis->scene->settings, BL_SETTING_SEED), BL_STREAM_POSTERIOR, 0);
    for (int i = 0; i < count; i++) {
        double noise[3];
        for (int axis = 0; axis < 3; axis++)
            noise[axis] = bl_normal_tail_inverse(open_unit_random(random));
        /* The noise's component along (w, b) gives way to a draw from the tail beyond μ. */
        const double log_probability = bl_log_normal_tail(mu) + log(open_unit_random(random));
        const double along = bl_bisect(tail_above, &log_probability, mu, mu + 8) -
                             (noise[0] * weight.x + noise[1] * weight.y + noise[2] * bias);
        const BlVec normal = {noise[0] + along * weight.x, noise[1] + along * weight.y};
        const double scale = 1 / bl_vec_length(normal);
        const BlLine line = {bl_vec_scale(normal, scale), -(noise[2] + along * bias) * scale};
        g_array_append_val(lines, line);
    }
    return lines;
}

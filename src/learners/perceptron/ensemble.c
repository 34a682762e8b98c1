/* Example 4 of Graepel, Herbrich and Shawe-Taylor (2005): box perceptrons trained on permutations
 * of one box perceptron's compression set. */
#include "core/meter.h"
#include "core/random.h"
#include "learners/perceptron/member-vote.h"
#include "learners/perceptron/perceptron-rule.h"
#include "learners/train.h"

#include <glib/gi18n.h>

#define NARROW_KERNEL 0.05

static const BlSetting member_count = {
    .key = "members",
    .name = N_("Members"),
    .help = N_("Permutations that the ensemble trains on"),
    .kind = BL_VALUE_WHOLE,
    .initial = 25,
    .min = 1,
    .max = 1000,
    .slider_min = 1,
    .slider_max = 100,
};

static void add_member(BlMemberVote *vote, const BlTraining *on_support, int number, BlFit *fit)
{
    const int count = on_support->sample->count;
    g_autoptr(GRand) random =
        bl_random_new(bl_settings_int(&on_support->config->settings, &bl_setting_seed),
                      BL_STREAM_ENSEMBLE, number);
    g_autofree int *order = bl_random_permutation(random, count);
    g_autoptr(BlSample) permuted = bl_sample_select(on_support->sample, order, count);
    g_autoptr(BlFit) member = bl_train_inner(on_support, &bl_learner_box_perceptron, permuted);
    if (!member)
        return;
    if (member->outcome != BL_CONVERGED) {
        fit->outcome = member->outcome;
        fit->note = member->note;
    }

    gint32 *alpha = g_new0(gint32, count + 1);
    for (int i = 0; i < count; i++)
        alpha[order[i]] = (gint32)member->coefficients[i];
    bl_member_vote_add(vote, g_steal_pointer(&member->expansion), alpha);
}

static void count_member_errors(const BlMemberVote *vote, const BlTraining *training,
                                const GArray *support)
{
    g_autofree int *labels = g_new(int, vote->members->len);
    guint slot = 0; /* of point i in the support, if it is there */
    g_auto(BlMeterPart) part G_GNUC_UNUSED = bl_meter_part(training->cancellable, 0.9, 1);
    for (int i = 0; i < training->sample->count &&
                    bl_meter_continue(training->cancellable, i, training->sample->count);
         i++) {
        const gboolean shared = slot < support->len && g_array_index(support, int, slot) == i;
        bl_member_vote_predict(vote, training->sample->points[i].at, labels);
        for (guint j = 0; j < vote->members->len; j++) {
            if (labels[j] == training->sample->points[i].label)
                continue;
            BlMember *member = &g_array_index(vote->members, BlMember, j);
            member->training_errors++;
            member->errors_outside += !shared || member->alpha[slot] == 0;
        }
        slot += shared;
    }
}

static BlFit *train_first(const BlTraining *training)
{
    g_auto(BlMeterPart) part G_GNUC_UNUSED = bl_meter_part(training->cancellable, 0, 0);
    return bl_train_inner(training, &bl_learner_box_perceptron, training->sample);
}

static BlFit *train(const BlTraining *training)
{
    g_autoptr(BlFit) first = train_first(training);
    if (!first)
        return NULL;
    BlFit *fit = bl_fit_new();
    fit->box = first->box;
    fit->outcome = first->outcome;
    fit->note = first->note;
    g_autoptr(BlSample) support = bl_sample_select(
        training->sample, (const int *)first->compression->data, (int)first->compression->len);

    BlMemberVote *vote = bl_member_vote_new(support);
    /* The vote can have finer detail than its members, so only a narrow σ is a safe hint. */
    if (first->classifier->feature_size < NARROW_KERNEL)
        vote->base.feature_size = first->classifier->feature_size;
    fit->classifier = &vote->base;
    fit->members = g_array_ref(vote->members);

    BlTraining on_support = *training;
    on_support.sample = support;
    const int wanted = bl_settings_int(&training->config->settings, &member_count);
    for (int number = 0; number < wanted && !g_cancellable_is_cancelled(training->cancellable);
         number++) {
        g_auto(BlMeterPart) part G_GNUC_UNUSED =
            bl_meter_step(training->cancellable, number, wanted / 0.9);
        add_member(vote, &on_support, number, fit);
    }
    count_member_errors(vote, training, first->compression);
    return fit;
}

static BlCurves *member_boundaries(const BlFit *fit)
{
    const guint count = fit->members->len;
    BlCurves *curves = bl_curves_new(
        count > BL_MOST_DRAWN_MEMBERS
            ? g_strdup_printf(_("%d of %d distinct members"), BL_MOST_DRAWN_MEMBERS, (int)count)
            : g_strdup_printf(ngettext("%d distinct member", "%d distinct members", count),
                              (int)count));
    for (guint i = 0; i < MIN(count, BL_MOST_DRAWN_MEMBERS); i++)
        g_ptr_array_add(
            curves->classifiers,
            bl_classifier_ref(&g_array_index(fit->members, BlMember, i).expansion->base));
    return curves;
}

static GVariant *report(const BlFit *fit, G_GNUC_UNUSED const int *data_index)
{
    GVariantBuilder members = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("aa{si}"));
    for (guint i = 0; i < fit->members->len; i++) {
        const BlMember *member = &g_array_index(fit->members, BlMember, i);
        g_variant_builder_add_parsed(
            &members, "{'sparsity': %i, 'training_errors': %i, 'errors_outside': %i}",
            member->sparsity, member->training_errors, member->errors_outside);
    }
    return g_variant_builder_end(&members);
}

const BlLearner bl_learner_ensemble = {
    .id = "ensemble",
    .leading_bound = "ensemble-vote",
    .name = N_("Ensemble"),
    .summary = N_(
        "The majority vote of box perceptrons that saw the same few points in different orders."),
    .settings = {BL_KERNEL_SETTINGS, &bl_setting_epochs, &bl_setting_box, &member_count,
                 &bl_setting_seed},
    .is_specialist = TRUE,
    .max_points = 5000,
    .train = train,
    .display = {.curves = member_boundaries},
    .report = {.key = "members", .write = report},
};

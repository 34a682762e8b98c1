/* Section 5 of Graepel, Herbrich and Shawe-Taylor (2005). */
#include "bounds/theorems/coefficients.h"

#include "core/tails.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct {
    double cost;  /* mean c(s) − ln N */
    double error; /* the mean error rate outside a member's own support */
    int unseen;   /* m − max s */
} Ensemble;

static const BlTerm values = {
    "values", N_("their coefficients"),
    N_("Each coefficient could have had other values, and each is another try."),
    BL_TOPIC_COEFFICIENTS};

static const BlTerm description = {
    "description", N_("descriptions"),
    N_("The average length of a member’s description, less what the members save by being many."),
    BL_TOPIC_COEFFICIENTS};

static const BlTerm averaging = {"averaging", N_("averaging"),
                                 N_("The price of bounding an average, and not one classifier."),
                                 BL_TOPIC_SIZE};

static const BlGlossaryEntry coefficient_symbols[] = {
    {"s", "<i>s</i>", N_("points used"), N_("The number of points whose coefficient is not 0."),
     BL_TOPIC_COEFFICIENTS},
    {"box", "<i>B</i>", N_("box"),
     N_("The largest size that a coefficient may have, set before training."),
     BL_TOPIC_COEFFICIENTS},
    {"L", "<i>L</i>", N_("length of the description"),
     N_("The logarithm of the number of descriptions that are as short as this classifier’s."),
     BL_TOPIC_COEFFICIENTS},
    {0},
};

static const BlGlossaryEntry ensemble_symbols[] = {
    {"N", "<i>N</i>", N_("members"), N_("The number of different members that the bound covers."),
     BL_TOPIC_NONE},
    {"c̄", "<i>c̄</i>", N_("average description"),
     N_("The members’ average of L + ln m, where L is the length of a member’s description."),
     BL_TOPIC_COEFFICIENTS},
    {"s-max", "<i>s</i><sub>max</sub>", N_("most points used"),
     N_("The most points that any one member uses."), BL_TOPIC_COEFFICIENTS},
    {"r̄", "<i>r̄</i>", N_("average error rate"),
     N_("The members’ average error rate, each on the points that it does not use."),
     BL_TOPIC_ERRORS},
    {0},
};

static double values_cost(const BlFacts *facts, int sparsity)
{
    return sparsity * log(2.0 * facts->box + 1);
}

/* c(s), what the prior (12) charges for s integer coefficients. */
static double cost_of(const BlFacts *facts, int sparsity)
{
    return log(facts->sample_size) + bl_log_choose(facts->sample_size, sparsity) +
           values_cost(facts, sparsity);
}

static double single(const BlFacts *facts, BlResult *result)
{
    const int m = facts->sample_size;
    const int s = facts->sparsity;
    return bl_result_ratio(result,
                           BL_COSTS({&bl_term_choice, bl_log_choose(m, s)},
                                    {&values, values_cost(facts, s)}, {&bl_term_size, log(m)},
                                    {&bl_term_confidence, -log(facts->delta)}),
                           m - s);
}

static double single_lossy(const BlFacts *facts, BlResult *result)
{
    const int m = facts->sample_size;
    const int s = facts->sparsity;
    return bl_result_hoeffding(
        result, facts->training_errors,
        BL_COSTS({&bl_term_choice, bl_log_choose(m, s)}, {&values, values_cost(facts, s)},
                 {&bl_term_size, 2 * log(m)}, {&bl_term_confidence, -log(facts->delta)}),
        m - s);
}

static Ensemble gather(const BlFacts *facts, BlResult *result, gboolean consistent_only)
{
    int count = 0;
    int densest = 0;
    double cost = 0;
    double error = 0;
    for (const BlMemberFacts *member = facts->members;
         member < facts->members + facts->member_count; member++) {
        if (consistent_only && member->training_errors > 0)
            continue;
        count++;
        densest = MAX(densest, member->sparsity);
        cost += cost_of(facts, member->sparsity);
        error += (double)member->errors_outside / MAX(facts->sample_size - member->sparsity, 1);
    }
    bl_result_note(result, "N", "members", count);
    bl_result_note(result, "c̄", "mean_cost", cost / count);
    bl_result_note(result, "s-max", "max_sparsity", densest);
    return (Ensemble){cost / count - log(count), error / count, facts->sample_size - densest};
}

static double ensemble(const BlFacts *facts, BlResult *result)
{
    const Ensemble members = gather(facts, result, TRUE);
    return bl_result_ratio(result,
                           BL_COSTS({&description, members.cost},
                                    {&averaging, 2 * log(facts->sample_size) + 1},
                                    {&bl_term_confidence, -log(facts->delta)}),
                           members.unseen);
}

double bl_ensemble_average_risk(const BlFacts *facts, BlResult *result)
{
    const Ensemble members = gather(facts, result, FALSE);
    const double confidence = log(2 * sqrt(facts->sample_size)) - log(facts->delta);

    bl_result_note(result, "r̄", "mean_error", members.error);
    bl_result_reach(result, &bl_term_errors, members.error);
    return bl_result_kl(result, members.error,
                        BL_COSTS({&description, members.cost}, {&bl_term_confidence, confidence}),
                        members.unseen);
}

static gboolean is_ensemble(const BlFacts *facts)
{
    return facts->member_count > 0;
}

const BlCondition bl_needs_ensemble = {
    .requirement = N_("The learner returns an ensemble"),
    .holds = is_ensemble,
    .failure = N_("Only for an ensemble"),
    .remedy = N_("Choose Ensemble as the learner."),
};

static gboolean has_box(const BlFacts *facts)
{
    return facts->box > 0;
}

const BlCondition bl_needs_box = {
    .requirement = N_("The coefficients are whole numbers within a limit set beforehand"),
    .holds = has_box,
    .failure = N_("Coefficients are not limited"),
    .remedy = N_("Choose Box perceptron or RVM as the learner."),
};

static gboolean has_consistent_member(const BlFacts *facts)
{
    for (int i = 0; i < facts->member_count; i++)
        if (facts->members[i].training_errors == 0)
            return TRUE;
    return FALSE;
}

static const BlCondition needs_consistent_member = {
    .requirement = N_("Some member makes no training error"),
    .holds = has_consistent_member,
    .failure = N_("Every member makes errors"),
    .remedy = N_("Raise the box, or lower the noise."),
    .depends_on_points = TRUE,
};

const BlBound bl_bounds_coefficients[] = {
    {
        .id = "coefficients",
        .family = BL_FAMILY_COEFFICIENTS,
        .name = N_("Few coefficients"),
        .idea = N_("A classifier with a short description rarely fits the sample by luck."),
        .argument =
            N_("The classifier can be written down briefly: which {#s} points it uses, and a whole "
               "number from −{#box} to {#box} as the [coefficient|coefficient] of each.\n"
               "Once the description is fixed, the points that it does not use are like a test, "
               "and it got them all right.\n"
               "Every possible description is a try at passing by luck. It does not matter how the "
               "learner found this one.\n"
               "The bound is set so that, except with chance {δ}, no try with a higher [risk|risk] "
               "passes."),
        .source = BL_GHS "Theorem 5",
        .formula = "[«choice:{ln} ⟨{m}|{s}⟩» + «values:{s} {ln}(2 {box} + 1)» + «size:{ln} {m}» + "
                   "«confidence:{ln} [1/{δ}]»/{m} − {s}]",
        .defines = coefficient_symbols,
        .conditions = {&bl_needs_box, &bl_needs_kernel_classifier, &bl_needs_no_errors},
        .evaluate = single,
    },
    {
        .id = "coefficients-lossy",
        .family = BL_FAMILY_COEFFICIENTS,
        .name = N_("Coefficients and errors"),
        .idea = N_("“Few coefficients” for a classifier that gets some points wrong."),
        .argument = N_(
            "The classifier can be written down briefly: which {#s} points it uses, and a whole "
            "number from −{#box} to {#box} as the [coefficient|coefficient] of each.\n"
            "The points that it does not use are like a test, and at most {#q} of them are wrong.\n"
            "An error rate measured on a test is uncertain, and the uncertainty shrinks only with "
            "the square root of the test’s length.\n"
            "The bound adds enough to that rate to cover every possible description, "
            "except with chance {δ}."),
        .source = BL_GHS "Example 3",
        .formula =
            "«errors:[{q}/{m} − {s}]» + √[[{L} + «size:2 {ln} {m}» + «confidence:{ln} [1/{δ}]»/2 "
            "({m} − {s})]]\n{L} = «choice:{ln} ⟨{m}|{s}⟩» + «values:{s} {ln}(2 {box} + 1)»",
        .conditions = {&bl_needs_box, &bl_needs_kernel_classifier},
        .evaluate = single_lossy,
    },
    {
        .id = "ensemble",
        .family = BL_FAMILY_COEFFICIENTS,
        .name = N_("Error-free members"),
        .idea = N_("Many good classifiers share the cost of their descriptions."),
        .argument = N_("Each member of the [ensemble|ensemble] has a short description: a few "
                       "points, and a small whole number for each. The other points test it.\n"
                       "{N} = {#N} different members get every training point right.\n"
                       "Together they make up {N} times the share of all descriptions that one "
                       "does, which saves {ln} {N}. Averaging has a cost of its own, which is "
                       "larger than that saving unless there are millions of members.\nThis bounds "
                       "the average [risk|risk] of those members only. It does not "
                       "bound the vote that is drawn."),
        .source = BL_GHS "Theorem 6",
        .formula = "[«description:{c̄} − {ln} {N}» + «averaging:2 {ln} {m} + 1» + «confidence:{ln} "
                   "[1/{δ}]»/{m} − {s-max}]",
        .defines = ensemble_symbols,
        .conditions = {&bl_needs_ensemble, &bl_needs_box, &needs_consistent_member},
        .subject = BL_OF_CONSISTENT_MEMBERS,
        .evaluate = ensemble,
    },
    {
        .id = "ensemble-lossy",
        .family = BL_FAMILY_COEFFICIENTS,
        .name = N_("Average member"),
        .idea = N_("The members’ average error on the sample limits their average risk."),
        .argument =
            N_("Each member of the [ensemble|ensemble] has a short description: a few points, and "
               "a small whole number for each. The other points test it.\n"
               "On those points the {N} = {#N} members have an average error rate of {r̄} = {#r̄}.\n"
               "Together they make up {N} times the share of all descriptions that one does, which "
               "saves {ln} {N}. Averaging has a cost of its own.\n"
               "This bounds the average [risk|risk] of all the members. It does not bound the vote "
               "that is drawn."),
        .source = BL_GHS "Theorem 6; Maurer (2004)",
        .formula = "{kl}(«errors:{r̄}», [«description:{c̄} − {ln} {N}» + «confidence:{ln} "
                   "[2√[{m}]/{δ}]»/{m} − {s-max}])",
        .conditions = {&bl_needs_ensemble, &bl_needs_box},
        .subject = BL_OF_AVERAGE_MEMBER,
        .evaluate = bl_ensemble_average_risk,
    },
    {0},
};

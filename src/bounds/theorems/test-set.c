/* Langford (2005): the bound from points that the learner never saw. */
#include "bounds/bound.h"

#include <glib/gi18n.h>
#include <math.h>

static const BlGlossaryEntry symbols[] = {
    {"n", "<i>n</i>", N_("test points"), N_("The number of points in the test set."),
     BL_TOPIC_TEST},
    {"k", "<i>k</i>", N_("test errors"),
     N_("The number of test points that the classifier gets wrong."), BL_TOPIC_TEST},
    {0},
};

static gboolean has_test_set(const BlFacts *facts)
{
    return facts->test_size > 0;
}

static const BlCondition needs_test_set = {
    .requirement = N_("There is a test set"),
    .holds = has_test_set,
    .failure = N_("No test set"),
    .remedy = N_("Raise “Hold out”, or open a test set."),
};

static gboolean has_unseen_points(const BlFacts *facts)
{
    return facts->test_copies == 0;
}

static char *count_copies(const BlFacts *facts)
{
    return g_strdup_printf(ngettext("%d test point is a training point",
                                    "%d test points are training points", facts->test_copies),
                           facts->test_copies);
}

static const BlCondition needs_unseen_points = {
    .requirement = N_("The learner never saw the test points"),
    .holds = has_unseen_points,
    .describe_failure = count_copies,
    .remedy = N_("Test on other points than the training points."),
    .depends_on_points = TRUE,
};

static double test_set(const BlFacts *facts, BlResult *result)
{
    bl_result_note(result, "n", "test_size", facts->test_size);
    bl_result_note(result, "k", "test_errors", facts->test_errors);
    return bl_result_binomial(result, facts->test_errors,
                              BL_COSTS({&bl_term_confidence, -log(facts->delta)}),
                              facts->test_size);
}

const BlBound bl_bounds_test_set[] = {
    {
        .id = "test-set",
        .family = BL_FAMILY_TEST,
        .tests_any_classifier = TRUE,
        .allows_fitted_axes = TRUE,
        .name = N_("Test set"),
        .idea = N_("Points that the learner never saw measure the [risk|risk] directly."),
        .argument = N_(
            "The classifier was fixed before it met the {#n} points of the [test set|test-set], "
            "and it got {#k} of them wrong.\n"
            "Each test point is like a toss of a coin that shows “wrong” with a chance equal to "
            "the risk.\n"
            "The bound is the highest risk at which so few errors still happen with chance {δ}.\n"
            "Nothing that the learner chose needs paying for, as it never saw these points. The "
            "price is that it could not learn from them."),
        .source = "Langford (2005)",
        .formula = "{Bin}({n}, «errors:{k}», «confidence:{δ}»)",
        .defines = symbols,
        .conditions = {&needs_test_set, &needs_unseen_points, &bl_needs_no_copied_tests},
        .evaluate = test_set,
    },
    {0},
};

#include "bounds/conditions.h"

#include <glib/gi18n.h>

static const struct {
    const char *requirement, *failure;
} texts[BL_N_CONDITIONS] = {
    [BL_NEEDS_COMPRESSION] = {N_("A few of the points rebuild the classifier"),
                              N_("Not a compression scheme")},
    [BL_NEEDS_STABILITY] = {N_("Removing other points leaves the compression set as it is"),
                            N_("Not known to be stable")},
    [BL_NEEDS_MISTAKE_DRIVEN] = {N_("The learner changes only when it makes a mistake"),
                                 N_("Not mistake-driven")},
    [BL_NEEDS_HALVING] = {N_("The learner is the halving algorithm"), N_("Only for halving")},
    [BL_NEEDS_PERCEPTRON] = {N_("The learner is the plain perceptron"),
                             N_("Only for the plain perceptron")},
    [BL_NEEDS_ENSEMBLE] = {N_("The learner returns an ensemble"), N_("Only for an ensemble")},
    [BL_NEEDS_KERNEL_CLASSIFIER] = {N_("The classifier is one kernel classifier"),
                                    N_("Not one kernel classifier")},
    [BL_NEEDS_BOX] = {N_("The coefficients are integers within a preset box"),
                      N_("No integer box on the coefficients")},
    [BL_NEEDS_FINITE_VC] = {N_("The kernel is linear or polynomial"),
                            N_("RBF has infinite VC dimension")},
    [BL_NEEDS_TEST_SET] = {N_("There are test points that the learner never saw"),
                           N_("No test set")},
    [BL_NEEDS_POINTS] = {N_("There is at least one training point"), N_("No points yet")},
    [BL_NEEDS_SOLUTION] = {N_("The learner’s problem was solved"),
                           N_("The learner found no solution")},
    [BL_NEEDS_CONVERGENCE] = {N_("The learner ran until it converged"),
                              N_("The learner has not converged")},
    [BL_NEEDS_NO_ERRORS] = {N_("There are no training errors"), NULL},
    [BL_NEEDS_NO_ERRORS_OUTSIDE] = {N_("Every training error is in the compression set"), NULL},
    [BL_NEEDS_WIDEST_MARGIN] = {N_("The largest margin through the origin is known"),
                                N_("The margin is too thin to measure")},
    [BL_NEEDS_CONSISTENT_MEMBER] = {N_("Some member makes no training error"),
                                    N_("Every member makes errors")},
    [BL_NEEDS_POSITIVE_MARGIN] = {N_("Every point has a positive margin"),
                                  N_("Not every margin is positive")},
};

static gboolean has_consistent_member(const BlFacts *facts)
{
    for (int i = 0; i < facts->member_count; i++)
        if (facts->members[i].training_errors == 0)
            return TRUE;
    return FALSE;
}

gboolean bl_condition_holds(BlConditionId id, const BlFacts *facts)
{
    switch (id) {
    case BL_NEEDS_COMPRESSION:
        return facts->compresses;
    case BL_NEEDS_STABILITY:
        return facts->stable;
    case BL_NEEDS_MISTAKE_DRIVEN:
        return facts->mistake_driven;
    case BL_NEEDS_HALVING:
        return facts->hypotheses > 0;
    case BL_NEEDS_PERCEPTRON:
        return facts->bounds_mistakes;
    case BL_NEEDS_ENSEMBLE:
        return facts->member_count > 0;
    case BL_NEEDS_KERNEL_CLASSIFIER:
        return facts->margins != NULL;
    case BL_NEEDS_BOX:
        return facts->box > 0;
    case BL_NEEDS_FINITE_VC:
        return facts->vc_dimension > 0;
    case BL_NEEDS_TEST_SET:
        return facts->test_size > 0;
    case BL_NEEDS_POINTS:
        return facts->sample_size > 0;
    case BL_NEEDS_SOLUTION:
        return !facts->unsolved;
    case BL_NEEDS_CONVERGENCE:
        return facts->converged;
    case BL_NEEDS_NO_ERRORS:
        return facts->training_errors == 0;
    case BL_NEEDS_NO_ERRORS_OUTSIDE:
        return facts->errors_outside == 0;
    case BL_NEEDS_WIDEST_MARGIN:
        return facts->novikoff_limit > 0;
    case BL_NEEDS_CONSISTENT_MEMBER:
        return has_consistent_member(facts);
    case BL_NEEDS_POSITIVE_MARGIN:
        return facts->margins && facts->margins->first_positive == 0;
    case BL_N_CONDITIONS:
        break;
    }
    g_return_val_if_reached(FALSE);
}

const char *bl_condition_requirement(BlConditionId id)
{
    return _(texts[id].requirement);
}

char *bl_condition_failure(BlConditionId id, const BlFacts *facts)
{
    if (id == BL_NEEDS_NO_ERRORS)
        return g_strdup_printf(
            ngettext("%d training error", "%d training errors", facts->training_errors),
            facts->training_errors);
    if (id == BL_NEEDS_NO_ERRORS_OUTSIDE)
        /* Translators: "the set" is the compression set. Keep it short. */
        return g_strdup_printf(ngettext("%d error outside the set", "%d errors outside the set",
                                        facts->errors_outside),
                               facts->errors_outside);
    return g_strdup(_(texts[id].failure));
}

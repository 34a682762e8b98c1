/* Langford (2005): the set bound with the exact binomial tail. */
#include "bounds/bound.h"
#include "core/tails.h"

#include <glib/gi18n.h>
#include <math.h>

static double exact_tail(const BlFacts *facts, BlResult *result)
{
    const int m = facts->sample_size;
    const int d = facts->compression_size;
    if (d == m)
        return bl_result_vacuous(result, BL_ALL_KEPT);
    return bl_result_binomial(result, facts->errors_outside,
                              BL_COSTS({&bl_term_choice, bl_log_choose(m, d)},
                                       {&bl_term_size, log(m)},
                                       {&bl_term_confidence, -log(facts->delta)}),
                              m - d);
}

const BlBound bl_bounds_exact_tail[] = {
    {
        .id = "exact-tail",
        .family = BL_FAMILY_KEPT,
        .counts_kept_points = TRUE,
        .name = N_("Kept points, exact odds"),
        .idea = N_("“Which points were kept”, with the chance of a lucky test worked out exactly."),
        .argument = N_(
            "The {#d} ringed points alone [reconstruct|reconstruct] the classifier. The other "
            "{#rest} points are like a test, with {#q-out} wrong.\n"
            "Each test point is like a toss of a coin that shows “wrong” with a chance equal to "
            "the [risk|risk]. The binomial distribution gives the exact chance of so few errors.\n"
            "{δ} is shared equally among all the sizes of set, and then among the {#choose} sets "
            "of this size.\n"
            "The bound is the highest risk at which so few errors are still as likely as that "
            "share."),
        .source = "Langford (2005)",
        .formula =
            "{Bin}({m} − {d}, «errors:{q-out}», [«confidence:{δ}»/«size:{m}» «choice:⟨{m}|{d}⟩»])",
        .conditions = {&bl_needs_compression},
        .evaluate = exact_tail,
    },
    {0},
};

/* Section 4 of Graepel, Herbrich and Shawe-Taylor (2005). Theorem 4 needs the learner run until it
 * is consistent: stopped after one example, it has M = 1 whatever its risk. */
#include "bounds/bound.h"

#include <glib/gi18n.h>
#include <math.h>

static double with_mistakes(const BlFacts *facts, BlResult *result, double mistakes)
{
    bl_result_note(result, "M", "mistakes", mistakes);
    return 2 * ((mistakes + 1) * log(facts->sample_size) - log(facts->delta)) / facts->sample_size;
}

static double made(const BlFacts *facts, BlResult *result)
{
    return with_mistakes(facts, result, facts->sequence_length);
}

static double halving(const BlFacts *facts, BlResult *result)
{
    return with_mistakes(
        facts, result, ceil(log2(bl_result_note(result, "|H|", "hypotheses", facts->hypotheses))));
}

static double margin(const BlFacts *facts, BlResult *result)
{
    return with_mistakes(facts, result, facts->novikoff_limit);
}

#define CONSISTENT (BL_NEEDS(MISTAKE_DRIVEN) | BL_NEEDS(CONVERGENCE) | BL_NEEDS(NO_ERRORS))
#define FORMULA "(2/{m}) · (({M} + 1) ln {m} + ln(1/{δ}))"

static const BlBound bounds[] = {
    {
        .id = "mistakes",
        .name = N_("Mistakes made"),
        .sentence = N_("A learner that changes only on mistakes compresses the sample to the M "
                       "mistakes that it made."),
        .source = BL_GHS "Theorem 4, (10)",
        .formula = FORMULA,
        .conditions = CONSISTENT,
        .evaluate = made,
    },
    {
        .id = "mistakes-halving",
        .name = N_("Halving limit"),
        .sentence = N_("Each mistake rules out at least half of the hypotheses, so there are at "
                       "most M = ⌈log₂|H|⌉ mistakes."),
        .source = BL_GHS "Example 1",
        .formula = FORMULA,
        .conditions = CONSISTENT | BL_NEEDS(HALVING),
        .evaluate = halving,
    },
    {
        .id = "mistakes-margin",
        .name = N_("Margin limit"),
        .sentence = N_("If some classifier through the origin has margin γ* on points of length at "
                       "most ς, the perceptron makes at most M = (ς/γ*)² mistakes."),
        .source = BL_GHS "Example 2",
        .formula = FORMULA,
        .conditions = CONSISTENT | BL_NEEDS(PERCEPTRON) | BL_NEEDS(WIDEST_MARGIN),
        .evaluate = margin,
    },
};

const BlFamily bl_family_mistakes = {"mistakes", N_("Mistakes"), bounds, G_N_ELEMENTS(bounds)};

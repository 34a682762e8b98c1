/* Langford (2005), with the constant of Maurer (2004). */
#include "bounds/theorems/margins.h"

#include <glib/gi18n.h>
#include <math.h>

static double gaussian(const BlFacts *facts, BlResult *result)
{
    const BlMarginOptimum optimum = bl_margins_gaussian(facts->margins);
    const double of_stochastic =
        bl_result_from_optimum(result, facts->margins, optimum, optimum.mu * optimum.mu / 2,
                               log(2 * sqrt(facts->sample_size)) - log(facts->delta));
    return bl_result_reach(result, &bl_term_doubling, 2 * of_stochastic);
}

const BlBound bl_bounds_margin_gaussian[] = {
    {
        .id = "margin-gaussian",
        .family = BL_FAMILY_MARGINS,
        .name = N_("Margin, Gaussian"),
        .idea = N_("A later and simpler form of “Margin, by majority”."),
        .argument =
            N_("Add normally distributed noise to the drawn classifier’s weights, to get a [random "
               "classifier|stochastic]. The larger {μ} is, the less the noise matters.\n"
               "Points with a wide [margin|normalised-margin] survive the noise. On the sample, "
               "the random classifier’s error rate is {ē} = {#ē}.\n"
               "More noise covers a larger share of all classifiers, which are rarely all lucky, "
               "so it costs less. The best {μ} is used.\n"
               "The drawn classifier is the majority of the random ones, so its [risk|risk] is at "
               "most twice theirs."),
        .source = "Langford (2005); Maurer (2004)",
        .formula = "«doubling:2» {kl}(«errors:{ē}», [«margin:[{μ}<sup>2</sup>/2]» + "
                   "«confidence:{ln} [2√[{m}]/{δ}]»/{m}])",
        .reads_margins = TRUE,
        .conditions = {&bl_needs_kernel_classifier},
        .evaluate = gaussian,
    },
    {0},
};

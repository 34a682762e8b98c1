/* The bound that the learner `balls` minimises. docs/noise.md proves it. */
#include "bounds/bound.h"

#include <glib/gi18n.h>
#include <math.h>

static const BlGlossaryEntry symbols[] = {
    {"balls", "<i>t</i>", N_("balls"),
     N_("The number of discs. Each has one training point at its centre and one on its rim."),
     BL_TOPIC_SIZE},
    {"candidates", "<i>P</i>", N_("points to choose from"),
     N_("The number of points that may be a centre or a rim: the first 128, or all if there are "
        "fewer."),
     BL_TOPIC_KEPT},
    {0},
};

static gboolean has_balls(const BlFacts *facts)
{
    return facts->own.balls.ran;
}

static const BlCondition needs_balls = {
    .requirement = N_("The classifier is a list of balls"),
    .holds = has_balls,
    .failure = N_("Not a list of balls"),
    .remedy = N_("Choose the learner “Balls”, without Pick-to-Learn."),
};

static double balls(const BlFacts *facts, BlResult *result)
{
    const double t = bl_result_note(result, "balls", "balls", facts->own.balls.count);
    const double candidates =
        bl_result_note(result, "candidates", "candidates", facts->own.balls.candidates);
    const int named = (int)bl_result_note(result, "d", "points", bl_facts_kept(facts));
    const int errors = MAX(facts->training_errors - facts->own.balls.points_wrong, 0);
    bl_result_note(result, "q-out", "errors_outside", errors);
    return bl_result_binomial(result, errors,
                              BL_COSTS({&bl_term_choice, 2 * t * log(candidates)},
                                       {&bl_term_size, log(2 * (t + 1) * (t + 2))},
                                       {&bl_term_confidence, -log(facts->delta)}),
                              facts->sample_size - named);
}

const BlBound bl_bounds_balls[] = {
    {
        .id = "balls",
        .family = BL_FAMILY_KEPT,
        .name = N_("List of balls"),
        .idea = N_("A short list of centres and rims fixes the classifier, so all the other points "
                   "test it."),
        .argument =
            N_("The classifier is a background class and {#balls} balls, drawn from {#d} points. "
               "The other {#rest} points test it, and it gets {#q-out} of them wrong.\n"
               "But it had many tries. Each centre and each rim could have been any of "
               "{#candidates} points, and the background either class.\n"
               "The chance of failure {δ} is shared out among all the lists that could have been "
               "made. Longer lists are more numerous, so each gets less.\n"
               "The bound then holds for all the lists at once. So the learner may search for the "
               "list with the lowest bound, and pay nothing more."),
        .source = "Marchand and Sokolova (2005), adapted",
        .formula = "{Bin}({m} − {d}, «errors:{q-out}», [«confidence:{δ}»/«size:2({balls} + "
                   "1)({balls} + 2)» «choice:{candidates}\u200a^[2 {balls}]»])",
        .defines = symbols,
        .conditions = {&needs_balls},
        .evaluate = balls,
    },
    {0},
};

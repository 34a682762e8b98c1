/* Bounds from the uniform prior on the sphere of lines. docs/bounds.md proves them. */
#include "bounds/bound.h"
#include "core/space/version-space.h"

#include <glib/gi18n.h>

static const BlTerm best_errors = {"errors", N_("errors of the best line"),
                                   N_("What the fewest errors that any line makes add to the "
                                      "bound. It is somewhat more than their rate."),
                                   BL_TOPIC_ERRORS};

static const BlTerm rarity = {"rarity", N_("few good lines"),
                              N_("The smaller the share of all lines that do well on the sample, "
                                 "the likelier it is that they were only lucky."),
                              BL_TOPIC_COEFFICIENTS};

static const BlTerm narrowness = {
    "margin", N_("narrow margin"),
    N_("A narrow margin leaves room for only a small cap of lines, which could be lucky."),
    BL_TOPIC_MARGIN};

static const BlGlossaryEntry symbols[] = {
    {"version-space", NULL, N_("version space"),
     N_("All the lines that get every training point right."), BL_TOPIC_NONE},
    {"weight-space", NULL, N_("weight space"),
     N_("A line is given by three weights, and only their direction matters. So each line is one "
        "place on a sphere."),
     BL_TOPIC_NONE},
    {"feature-space", NULL, N_("feature space"),
     N_("A kernel gives each point many coordinates, its features. In their space, a curved "
        "boundary is a flat plane."),
     BL_TOPIC_NONE},
    {"cap", NULL, N_("cap"),
     N_("A round patch of the sphere of lines. A line’s margin says how large a cap round it stays "
        "inside the version space."),
     BL_TOPIC_MARGIN},
    {"bayes-point", NULL, N_("Bayes point"),
     N_("The centre of mass of the version space. It is one line that imitates the vote of all the "
        "lines that fit."),
     BL_TOPIC_NONE},
    {"posterior", NULL, N_("posterior"),
     N_("How likely each classifier is to be picked, once the sample has been seen. It favours "
        "those that do well on it."),
     BL_TOPIC_NONE},
    {"V", "<i>V</i>", N_("share of lines that fit"),
     N_("The share of the sphere of lines that the version space covers."), BL_TOPIC_COEFFICIENTS},
    {"γ-least", "<i>γ</i>", N_("smallest margin"),
     N_("The smallest normalised margin of any training point."), BL_TOPIC_MARGIN},
    {"V-cap", "<i>V</i><sub>cap</sub>", N_("share of the cap"),
     N_("The share of the sphere of lines that the cap round the drawn line covers."),
     BL_TOPIC_MARGIN},
    {"λ", "<i>λ</i>", N_("strictness"),
     N_("Each training error divides a line’s chance of being drawn by e to the power λ. It is "
        "read “lambda”."),
     BL_TOPIC_NONE},
    {"evidence-cost", "<i>L</i>", N_("cost of the evidence"),
     N_("The logarithm of one over the evidence, which is the average score of all lines. A line "
        "with no errors scores 1."),
     BL_TOPIC_COEFFICIENTS},
    {"λ-tries", "<i>J</i>", N_("values of λ tried"),
     N_("The learner picks the best of this many values of λ, so each gets that part of δ."),
     BL_TOPIC_CONFIDENCE},
    {0},
};

/* (1 − e^(−Σ cost / m)) / scale, letting the costs in one at a time. */
static double let_in(BlResult *result, const BlTermValue *costs, int m, double scale)
{
    double total = 0;
    double value = 0;
    for (const BlTermValue *cost = costs; cost->term; cost++) {
        total += cost->value;
        value = bl_result_reach(result, cost->term, -expm1(-total / m) / scale);
    }
    return value;
}

static double evidence(const BlFacts *facts, BlResult *result)
{
    const double lambda = bl_result_note(result, "λ", "lambda", facts->own.gibbs.lambda);
    const double tries = bl_result_note(result, "λ-tries", "tries", facts->own.gibbs.lambdas_tried);
    const double errors = lambda * facts->sample_size * facts->own.gibbs.least_error_rate;
    const double rest = facts->own.gibbs.rarity;
    bl_result_note(result, "evidence-cost", "cost", errors + rest);
    return let_in(result,
                  BL_COSTS({&best_errors, errors}, {&rarity, rest},
                           {&bl_term_confidence, log(tries) - log(facts->delta)}),
                  facts->sample_size, -expm1(-lambda));
}

static double volume(const BlFacts *facts, BlResult *result)
{
    const double share = bl_result_note(result, "V", "share", facts->version_share);
    return let_in(result,
                  BL_COSTS({&rarity, -log(share)}, {&bl_term_confidence, -log(facts->delta)}),
                  facts->sample_size, 1);
}

static double margin_cap(const BlFacts *facts, BlResult *result)
{
    const double margin = bl_result_note(result, "γ-least", "gamma", facts->line_margin);
    const double share = bl_result_note(result, "V-cap", "share", bl_cap_share(margin));
    const double of_cap = let_in(
        result, BL_COSTS({&narrowness, -log(share)}, {&bl_term_confidence, -log(facts->delta)}),
        facts->sample_size, 1);
    return bl_result_reach(result, &bl_term_doubling, 2 * of_cap);
}

static gboolean is_gibbs(const BlFacts *facts)
{
    return facts->is_a_draw;
}

static const BlCondition needs_gibbs = {
    .requirement = N_("The classifier is one draw of the Gibbs learner"),
    .holds = is_gibbs,
    .failure = N_("Only for Gibbs"),
    .remedy = N_("Choose Gibbs as the learner."),
};

static gboolean uses_lines(const BlFacts *facts)
{
    return facts->uses_lines;
}

static const BlCondition needs_lines = {
    .requirement = N_("The learner works with straight lines"),
    .holds = uses_lines,
    .failure = N_("Only for straight lines"),
    .remedy = N_("Choose the linear kernel, or Gibbs as the learner."),
};

static gboolean is_one_line(const BlFacts *facts)
{
    return facts->uses_lines && (facts->margins || facts->is_a_draw);
}

static const BlCondition needs_one_line = {
    .requirement = N_("The classifier is one straight line"),
    .holds = is_one_line,
    .failure = N_("Not one straight line"),
    .remedy = N_("Choose the SVM or a perceptron with the linear kernel."),
};

static gboolean has_version_space(const BlFacts *facts)
{
    return facts->version_share > 0;
}

static const BlCondition needs_version_space = {
    .requirement = N_("Some line gets every point right"),
    .holds = has_version_space,
    .failure = N_("No line fits the points"),
    .remedy = N_("Remove the noise, and choose a source that a line can separate."),
    .depends_on_points = TRUE,
};

static gboolean has_room(const BlFacts *facts)
{
    return facts->line_margin > 0 && bl_cap_share(facts->line_margin) > 0;
}

static const BlCondition needs_room = {
    .requirement = N_("Every point has a positive margin"),
    .holds = has_room,
    .failure = N_("A margin is not positive"),
    .remedy = N_("Remove the training errors: lower the noise, or ask for a hard margin."),
    .depends_on_points = TRUE,
};

const BlBound bl_bounds_lines[] = {
    {
        .id = "evidence",
        .family = BL_FAMILY_PRIOR,
        .name = N_("Evidence"),
        .idea = N_("If many lines do well on the sample, one drawn from among them is unlikely to "
                   "be a lucky one."),
        .argument = N_("Every line starts with a score of 1, and each training error divides that "
                       "by e to the power {λ} = {#λ}. The learner draws one line, with a chance in "
                       "proportion to its score.\n"
                       "Before the sample is seen, a line’s expected score follows from its "
                       "[risk|risk]. The higher the risk, the lower the score.\n"
                       "A line may score far above that by luck, but the chance of drawing such a "
                       "line is small. Except with chance {δ}, the drawn line’s expected score is "
                       "at least {δ} times the average score of all lines.\n"
                       "That average is the evidence, and {evidence-cost} = {#evidence-cost} is "
                       "the logarithm of one over it. Solve for the risk. Drawing again until you "
                       "like the line voids the bound."),
        .source = "Catoni (2007), adapted",
        .formula =
            "[1 − exp(−[«rarity:{evidence-cost}» + «confidence:{ln} [{λ-tries}/{δ}]»/{m}])/1 "
            "− exp(−{λ})]",
        .defines = symbols,
        .conditions = {&needs_gibbs},
        .evaluate = evidence,
    },
    {
        .id = "volume",
        .family = BL_FAMILY_PRIOR,
        .name = N_("Size of the version space"),
        .idea = N_("If a large share of all lines fits the sample, they cannot all be lucky."),
        .argument =
            N_("In [weight space|weight-space], the lines that get every point right cover a share "
               "{V} = {#V} of the sphere. They are the [version space|version-space].\n"
               "A line with a high [risk|risk] rarely passes {m} = {#m} points. So such lines, "
               "taken together, rarely keep more than a tiny share of the sphere.\n"
               "Except with chance {δ}, that share is too small to fill much of the version space. "
               "So the lines in it have a low risk on average.\n"
               "This bounds the risk of a line picked at random from the version space, not of the "
               "drawn one."),
        .source = "Herbrich and Graepel (2002), adapted",
        .formula = "1 − exp(−[«rarity:{ln} [1/{V}]» + «confidence:{ln} [1/{δ}]»/{m}])",
        .conditions = {&needs_lines, &needs_version_space},
        .subject = BL_OF_VERSION_SPACE,
        .evaluate = volume,
    },
    {
        .id = "margin-cap",
        .family = BL_FAMILY_MARGINS,
        .name = N_("Margin, as a cap"),
        .idea = N_("A line with a wide [margin|margin] is the middle of a whole [cap|cap] of lines "
                   "that fit."),
        .argument = N_("Every point has a [normalised margin|normalised-margin] of at least "
                       "{γ-least} = {#γ-least}. So in [weight space|weight-space] there is a "
                       "[cap|cap] round the drawn line in which every line fits the sample.\n"
                       "It covers a share {V-cap} = {#V-cap} of the sphere. Lucky lines with a "
                       "high [risk|risk] rarely fill so much, so except with chance {δ} the cap’s "
                       "lines have a low risk on average.\n"
                       "The drawn line is at the cap’s centre. Wherever it is wrong, at least half "
                       "of the cap is wrong too, so its risk is at most twice theirs."),
        .source = "Herbrich and Graepel (2002), adapted",
        .formula =
            "«doubling:2» (1 − exp(−[«margin:{ln} [1/{V-cap}]» + «confidence:{ln} [1/{δ}]»/{m}]))\n"
            "{V-cap} = [1 − √[1 − {γ-least}<sup>2</sup>]/2]",
        .conditions = {&needs_one_line, &needs_room},
        .evaluate = margin_cap,
    },
    {0},
};

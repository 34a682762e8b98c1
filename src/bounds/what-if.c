#include "bounds/what-if.h"

#include <glib/gi18n.h>
#include <math.h>

#define WIDENING 1.5
#define MOST_POINTS_NEEDED 100000000
#define LEAST_GAIN 1e-3 /* relative */

/* The facts, and how the margins are to be changed with them. */
typedef struct {
    BlFacts facts;
    int copies;
    double widening;
} Variant;

static void keep_one_fewer(Variant *variant)
{
    BlFacts *facts = &variant->facts;
    if (facts->compression_size > 0) {
        facts->compression_size--;
        facts->sequence_length--;
    }
}

static void use_one_fewer(Variant *variant)
{
    variant->facts.sparsity = MAX(variant->facts.sparsity - 1, 0);
}

static void halve_errors(Variant *variant)
{
    variant->facts.training_errors /= 2;
    variant->facts.errors_outside /= 2;
    variant->facts.test_errors /= 2;
    variant->facts.anchor.errors /= 2;
}

static void widen_margins(Variant *variant)
{
    variant->widening = WIDENING;
    variant->facts.line_margin = MIN(WIDENING * variant->facts.line_margin, 1);
}

static void guess_right(Variant *variant)
{
    BlFacts *facts = &variant->facts;
    if (facts->compression_size > 0 && facts->compression_size < facts->sample_size)
        facts->prior = (double)facts->compression_size / facts->sample_size;
}

static void double_sample(Variant *variant)
{
    variant->facts.sample_size *= 2;
    variant->facts.training_errors *= 2;
    variant->facts.errors_outside *= 2;
    variant->facts.anchor.tested *= 2;
    variant->facts.anchor.errors *= 2;
    variant->copies = 2;
}

static void double_test(Variant *variant)
{
    variant->facts.test_size *= 2;
    variant->facts.test_errors *= 2;
}

static void double_delta(Variant *variant)
{
    if (bl_facts_whole_delta(&variant->facts) < 0.5)
        variant->facts.delta *= 2;
}

static const struct {
    BlWhatIf words;
    void (*apply)(Variant *variant);
} changes[BL_MAX_WHAT_IFS] = {
    {{"more-points", N_("Twice the points"),
      N_("This supposes the same error rate and no more kept points. With noise, more are usually "
         "kept."),
      BL_TOPIC_SAMPLE, 0},
     double_sample},
    {{"more-tests", N_("Twice the test points"), N_("This supposes the same test error."),
      BL_TOPIC_TEST, 0},
     double_test},
    {{"fewer-kept", N_("One kept point fewer"),
      N_("A wider gap between the classes or a simpler boundary usually needs fewer."),
      BL_TOPIC_KEPT, 0},
     keep_one_fewer},
    {{"fewer-used", N_("One point fewer in use"), N_("A simpler boundary usually needs fewer."),
      BL_TOPIC_COEFFICIENTS, 0},
     use_one_fewer},
    {{"fewer-errors", N_("Half the errors, rounded down"),
      N_("Less noise gives fewer, and so does a learner that fits better."), BL_TOPIC_ERRORS, 0},
     halve_errors},
    {{"wider-margins", N_("Margins 1.5 times as wide"),
      N_("Classes that lie further apart have wider margins."), BL_TOPIC_MARGIN, 0},
     widen_margins},
    {{"right-guess", N_("A perfect guess p"),
      N_("It counts only if you guess before the sample is drawn."), BL_TOPIC_SIZE, 0},
     guess_right},
    {{"less-confidence", N_("Twice the chance of failure δ"),
      N_("This gives up confidence, and gains little."), BL_TOPIC_CONFIDENCE, 0},
     double_delta},
};

static BlMargins *vary_margins(const BlMargins *margins, const Variant *variant)
{
    const int count = variant->copies * margins->count;
    g_autofree double *varied = g_new(double, count);
    for (int i = 0; i < count; i++) {
        const double margin = margins->sorted[i / variant->copies];
        varied[i] = margin > 0 ? MIN(variant->widening * margin, 1) : margin;
    }
    return bl_margins_new(varied, count, variant->facts.delta);
}

static double evaluate(const BlBound *bound, const BlFacts *facts, Variant variant)
{
    const gboolean moves_margins =
        variant.copies > 1 || variant.widening > 1 || variant.facts.delta != facts->delta;
    if (bound->reads_margins && !moves_margins)
        return INFINITY;
    g_autoptr(BlMargins) margins =
        bound->reads_margins ? vary_margins(facts->margins, &variant) : NULL;
    if (margins)
        variant.facts.margins = margins;
    g_autofree BlMemberFacts *members =
        g_memdup2(facts->members, facts->member_count * sizeof(BlMemberFacts));
    for (int i = 0; i < facts->member_count; i++)
        members[i].errors_outside *= variant.copies;
    variant.facts.members = members;
    const BlResult result = bl_bound_evaluate(bound, &variant.facts);
    return result.vacuity ? INFINITY : result.value;
}

int bl_result_what_ifs(const BlResult *result, const BlFacts *facts,
                       BlWhatIf found[BL_MAX_WHAT_IFS])
{
    int count = 0;
    for (int i = 0; i < BL_MAX_WHAT_IFS && result->status != BL_NOT_APPLICABLE; i++) {
        Variant variant = {*facts, 1, 1};
        changes[i].apply(&variant);
        const double value = evaluate(result->bound, facts, variant);
        if (value < (1 - LEAST_GAIN) * result->value) {
            found[count] = changes[i].words;
            found[count++].value = value;
        }
    }
    return count;
}

static gboolean reaches_aim(const BlBound *bound, const BlFacts *facts, int sample_size)
{
    BlFacts larger = *facts;
    larger.sample_size = sample_size;
    return bl_bound_evaluate(bound, &larger).value <= BL_USEFUL_BOUND;
}

int bl_result_points_needed(const BlResult *result, const BlFacts *facts)
{
    const BlBound *bound = result->bound;
    if (!(result->value >= BL_COIN_RISK) ||
        !(bound->counts_kept_points || bl_bound_uses(bound, "{d}")))
        return 0;
    int too_few = facts->sample_size;
    int enough = 2 * too_few;
    for (; !reaches_aim(bound, facts, enough); enough *= 2) {
        if (enough > MOST_POINTS_NEEDED)
            return 0;
        too_few = enough;
    }
    while (enough - too_few > 1) {
        const int middle = too_few + (enough - too_few) / 2;
        *(reaches_aim(bound, facts, middle) ? &enough : &too_few) = middle;
    }
    return enough;
}

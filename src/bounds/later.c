/* Tighter results from after the two papers. */
#include "bounds/margins.h"
#include "bounds/tails.h"

#include <glib/gi18n.h>
#include <math.h>

#define ALL_KEPT N_("Every point is kept")

static double exact_tail(const BlFacts *facts, BlResult *result)
{
    const int m = facts->sample_size;
    const int d = facts->compression_size;
    if (d == m)
        return bl_result_vacuous(result, ALL_KEPT);
    return bl_binomial_inverse(m - d, facts->errors_outside,
                               log(facts->delta) - log(m) - bl_log_choose(m, d));
}

static double stable(const BlFacts *facts, BlResult *result)
{
    const double d = facts->compression_size;
    const double cost = d * log(4) + log((d + 1) * (d + 2)) - log(facts->delta);
    return bl_result_ratio(result, 2 * cost, facts->sample_size - 2 * facts->compression_size);
}

/* ln(εm · P(B = d)) − ln(δ · P(B > d)), which falls as ε grows. */
static double change_balance(double epsilon, const void *data)
{
    const BlFacts *facts = data;
    const int m = facts->sample_size;
    const int d = facts->compression_size;
    return log(epsilon * m) + bl_log_binomial_mass(m, d, epsilon) - log(facts->delta) -
           bl_log_binomial_cdf(m, m - d - 1, 1 - epsilon);
}

static double change(const BlFacts *facts, BlResult *result)
{
    if (facts->compression_size == facts->sample_size)
        return bl_result_vacuous(result, ALL_KEPT);
    return bl_bisect(change_balance, facts, (double)facts->compression_size / facts->sample_size,
                     1);
}

static double gaussian(const BlFacts *facts, BlResult *result)
{
    return 2 * bl_result_from_optimum(result, facts->margins, bl_margins_gaussian(facts->margins));
}

static double test_set(const BlFacts *facts, BlResult *result)
{
    bl_result_note(result, "n", "test_size", facts->test_size);
    bl_result_note(result, "k", "test_errors", facts->test_errors);
    return bl_binomial_inverse(facts->test_size, facts->test_errors, log(facts->delta));
}

#define STABLE_SCHEME (BL_NEEDS(COMPRESSION) | BL_NEEDS(STABILITY))

static const BlBound bounds[] = {
    {
        .id = "exact-tail",
        .name = N_("Exact tail"),
        .sentence =
            N_("The set bound with the binomial tail itself in place of an estimate of it."),
        .source = "Langford (2005)",
        .formula = "Bin<sup>−1</sup>({m} − {d}, {q<sub>out</sub>}, {δ}/({m} · C({m}, {d})))",
        .conditions = BL_NEEDS(COMPRESSION),
        .evaluate = exact_tail,
    },
    {
        .id = "stable",
        .name = N_("Stable scheme"),
        .sentence = N_("If removing other points never changes the compression set, the factor ln "
                       "m disappears."),
        .source = "Hanneke and Kontorovich (2021), Theorem 10",
        .formula = "2 · ({d} ln 4 + ln(({d} + 1)({d} + 2)/{δ})) / ({m} − 2·{d})",
        .conditions = STABLE_SCHEME | BL_NEEDS(NO_ERRORS),
        .evaluate = stable,
    },
    {
        .id = "change",
        .name = N_("Change of set"),
        .sentence = N_("A new point that is misclassified would change the compression set, and "
                       "the chance of such a change is close to d/m."),
        .source = "Campi and Garatti (2023)",
        .formula = "<i>ε</i> :  {δ} · P(B &gt; {d}) = <i>ε</i> · {m} · P(B = {d}),  B ~ Bin({m}, "
                   "<i>ε</i>)",
        .conditions = STABLE_SCHEME | BL_NEEDS(CONVERGENCE) | BL_NEEDS(NO_ERRORS_OUTSIDE),
        .evaluate = change,
    },
    {
        .id = "margin-gaussian",
        .name = N_("Gaussian margin"),
        .sentence = N_("The margin bound with a plain Gaussian posterior, doubled to reach the "
                       "drawn classifier. ē is the mean of F(μg) over the margins g."),
        .source = "Langford (2005); Maurer (2004)",
        .formula = "2 · kl<sup>−1</sup>({ē}, ({μ}<sup>2</sup>/2 + ln(2√{m}/{δ})) / {m})",
        .conditions = BL_NEEDS(KERNEL_CLASSIFIER),
        .evaluate = gaussian,
    },
    {
        .id = "test-set",
        .name = N_("Test set"),
        .sentence = N_(
            "The largest risk at which as few as k errors on n unseen points are still plausible."),
        .source = "Langford (2005)",
        .formula = "Bin<sup>−1</sup>({n}, {k}, {δ})",
        .conditions = BL_NEEDS(TEST_SET),
        .evaluate = test_set,
    },
};

const BlFamily bl_family_later = {"later", N_("Later results"), bounds, G_N_ELEMENTS(bounds)};

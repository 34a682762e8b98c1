#include "reference-values.h"
#include "support.h"

#include "bounds/explain.h"
#include "bounds/theorems/compression.h"
#include "core/tails.h"

/* The formula's value, whatever its conditions. */
static double formula(const char *id, const BlFacts *facts)
{
    BlResult result = {0};
    return bl_bound_at(bl_bound_index(id))->evaluate(facts, &result);
}

static BlResult result_of(const char *id, const BlFacts *facts)
{
    g_autofree BlResults *results = bl_bounds_evaluate(facts);
    return *bl_results_find(results, id);
}

static BlFacts scheme(int m, int d)
{
    return (BlFacts){.sample_size = m,
                     .delta = 0.05,
                     .prior = 0.1,
                     .converged = TRUE,
                     .compresses = TRUE,
                     .stable_learner = TRUE,
                     .compression_size = d,
                     .sequence_length = d};
}

static BlMargins *spaced_margins(int m, double low, double high)
{
    g_autofree double *margins = g_new(double, m);
    for (int i = 0; i < m; i++)
        margins[i] = low + (high - low) * i / (m - 1);
    return bl_margins_new(margins, m, 0.05);
}

static BlFacts with_margins(const BlMargins *margins)
{
    return (BlFacts){.sample_size = margins->count, .delta = margins->delta, .margins = margins};
}

static void test_counting_reference(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(counting_cases); i++) {
        BlFacts facts = scheme(counting_cases[i].m, counting_cases[i].d);
        facts.sequence_length = counting_cases[i].u;
        facts.training_errors = counting_cases[i].q;
        facts.errors_outside = counting_cases[i].q_out;
        facts.delta = counting_cases[i].delta;
        facts.prior = counting_cases[i].p;
        facts.sparsity = counting_cases[i].d;
        facts.box = 5;
        for (gsize j = 0; j < G_N_ELEMENTS(counting_ids); j++) {
            const double expected = counting_cases[i].values[j];
            if (expected != UNSTATED)
                g_assert_cmpfloat_with_epsilon(formula(counting_ids[j], &facts),
                                               isnan(expected) ? 1 : expected, 1e-8);
        }
    }
}

static void test_margin_reference(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(margin_cases); i++) {
        g_autoptr(BlMargins) margins =
            spaced_margins(margin_cases[i].m, margin_cases[i].low, margin_cases[i].high);
        const BlFacts facts = with_margins(margins);
        for (gsize j = 0; j < G_N_ELEMENTS(margin_ids); j++) {
            const double expected = margin_cases[i].values[j];
            const BlResult result = result_of(margin_ids[j], &facts);
            if (isnan(expected)) {
                g_assert_cmpint(result.status, ==, BL_NOT_APPLICABLE);
            } else {
                /* A search may miss the optimum a little, but can never beat it. */
                g_assert_cmpfloat(result.value, >, expected - 2e-5);
                g_assert_cmpfloat(result.value, <, expected + 1e-3);
            }
        }
    }
}

static void test_other_reference(void)
{
    BlFacts facts = {.delta = 0.025, .test_size = 600, .test_errors = 192};
    g_assert_cmpfloat_with_epsilon(formula("test-set", &facts), 0.3589768281, 1e-9);
    facts = (BlFacts){.delta = 0.05, .test_size = 1000};
    g_assert_cmpfloat_with_epsilon(formula("test-set", &facts), 0.002991249545, 1e-11);
    facts = (BlFacts){.sample_size = 1000, .delta = 0.05, .vc_dimension = 3};
    g_assert_cmpfloat_with_epsilon(formula("vc", &facts), 0.07558495714, 1e-10);

    const BlMemberFacts consistent[] = {{8, 0, 0}, {9, 0, 0}, {9, 0, 0}, {11, 0, 0}, {40, 1, 1}};
    facts = (BlFacts){
        .sample_size = 300, .delta = 0.05, .box = 5, .members = consistent, .member_count = 5};
    g_assert_cmpfloat_with_epsilon(result_of("ensemble", &facts).value, 0.2806338424, 1e-9);
    facts.members = (const BlMemberFacts[]){{8, 0, 0}, {9, 2, 2}, {9, 0, 0}, {11, 5, 5}};
    facts.member_count = 4;
    g_assert_cmpfloat_with_epsilon(result_of("ensemble-lossy", &facts).value, 0.2442474635, 1e-9);
    g_assert_cmpfloat_with_epsilon(result_of("ensemble-vote", &facts).value, 0.488494927, 2e-9);
}

static void test_worked_example(void)
{
    for (int m = 100; m <= 200; m += 100) {
        g_autoptr(BlMargins) margins = spaced_margins(m, 0.25, 0.25);
        const BlFacts facts = with_margins(margins);
        const BlResult result = result_of("margin-approximate", &facts);
        g_assert_cmpint(result.status, ==, BL_APPROXIMATION);
        g_assert_cmpfloat_with_epsilon(result.value, m == 100 ? 0.830 : 0.419, 5e-4);
    }
}

/* Against every γ and a fine scan of ε and μ, on margins with clusters and outliers. */
static void test_search_finds_the_optimum(void)
{
    enum {
        COUNT = 300
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 12; trial++) {
        double values[COUNT];
        const double scale = pow(10, -g_rand_double(random) * 1.5);
        for (int i = 0; i < COUNT; i++)
            values[i] = i % (3 + 9 * trial) ? scale * g_rand_double_range(random, 0.7, 1)
                                            : scale * g_rand_double_range(random, -0.1, 0.2);
        g_autoptr(BlMargins) margins = bl_margins_new(values, COUNT, 0.05);
        double threshold = 1;
        double spread = 1;
        for (int step = 0; step < 250; step++) {
            const double mu = 0.01 * pow(1.04, step);
            const double divergence =
                (bl_margins_confidence(margins) - bl_log_normal_tail(mu)) / COUNT;
            double least = 1;
            double mean = 0;
            for (int i = 0; i < COUNT; i++) {
                const double g = margins->sorted[i];
                least = g > 0 ? fmin(least, (double)i / COUNT + bl_normal_tail(mu * g)) : least;
                mean += (g < 0 ? 1 : bl_normal_tail(mu * g / sqrt(1 - g * g))) / COUNT;
            }
            threshold = fmin(threshold, bl_kl_inverse(least, divergence));
            spread = fmin(spread, bl_kl_inverse(mean, divergence));
        }
        g_assert_cmpfloat_with_epsilon(margins->stochastic.value, threshold, 1e-3);
        g_assert_cmpfloat_with_epsilon(margins->distribution.value, spread, 1e-3);
    }
}

static void test_tails(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int i = 0; i < 2000; i++) {
        const double rate = pow(g_rand_double(random), 4) * 0.9;
        const double divergence = pow(10, g_rand_double_range(random, -7, 0));
        const double p = bl_kl_inverse(rate, divergence);
        const double kl = rate * log(rate / p) + (1 - rate) * log((1 - rate) / (1 - p));
        g_assert_cmpfloat(p, >, rate);
        g_assert_cmpfloat_with_epsilon(kl / divergence, 1, 1e-6);
    }
    g_assert_cmpfloat(bl_kl_inverse(1.2, 0.1), ==, 1);
    g_assert_cmpfloat(bl_kl_inverse(0.3, 1e200), ==, 1);
    g_assert_cmpfloat_with_epsilon(bl_binomial_inverse(10000, 0, -5000), -expm1(-0.5), 1e-12);
    g_assert_cmpfloat_with_epsilon(bl_log_normal_tail(40), -804.608442, 1e-5);
    g_assert_cmpfloat_with_epsilon(
        bl_log_normal_tail(1e4) / bl_log_normal_tail(nextafter(1e4, 2e4)), 1, 1e-12);
}

/* Each erratum: the printed form would claim less than a known true risk, and ours does not. */

static void test_erratum_prior_needs_half(void)
{
    BlFacts memoriser = scheme(1000, 1000); /* of random labels, so its true risk is ½ */
    memoriser.prior = 0.99;
    g_assert_cmpfloat_with_epsilon(bl_prior_formula(1000, 1, 0.99, 0.05), 0.026, 5e-4);
    g_assert_cmpint(result_of("compression-prior", &memoriser).status, ==, BL_VACUOUS);
    g_assert_cmpfloat(result_of("compression-prior", &memoriser).value, ==, 1);
}

static void test_erratum_mistakes_need_consistency(void)
{
    BlFacts stopped = scheme(1000, 1); /* after one example of random labels */
    stopped.mistake_driven = TRUE;
    stopped.converged = FALSE;
    stopped.training_errors = 500;
    g_assert_cmpfloat(formula("mistakes", &stopped), <, 0.5);
    g_assert_true(result_of("mistakes", &stopped).unmet == &bl_needs_convergence);
    stopped.converged = TRUE;
    g_assert_true(result_of("mistakes", &stopped).unmet == &bl_needs_no_errors);
}

static void test_erratum_mistakes_need_half(void)
{
    BlFacts single = scheme(1, 1); /* on `xor`, where its true risk is about ½ */
    single.mistake_driven = TRUE;
    single.delta = 0.8;
    single.own.halving.lines = 16384;
    single.own.perceptron.ran = TRUE;
    single.own.perceptron.mistake_limit = 1;
    static const char *const ids[] = {"mistakes", "mistakes-halving", "mistakes-margin"};
    for (gsize i = 0; i < G_N_ELEMENTS(ids); i++) {
        g_assert_cmpint(result_of(ids[i], &single).status, ==, BL_VACUOUS);
        g_assert_cmpfloat(result_of(ids[i], &single).value, ==, 1);
    }
}

static void test_erratum_coefficients_need_no_errors(void)
{
    g_autoptr(BlMargins) margins = spaced_margins(1000, -0.5, 0.5);
    BlFacts sparse = with_margins(margins); /* wrong half of the time */
    sparse.sparsity = 1;
    sparse.box = 5;
    sparse.training_errors = 500;
    g_assert_cmpfloat(formula("coefficients", &sparse), <, 0.5);
    g_assert_true(result_of("coefficients", &sparse).unmet == &bl_needs_no_errors);
    g_assert_cmpfloat(result_of("coefficients-lossy", &sparse).value, >, 0.5);
}

static void test_erratum_misclassified_points_cost_one(void)
{
    enum {
        COUNT = 5000
    };
    static double values[COUNT];
    for (int i = 0; i < COUNT; i++)
        values[i] = i % 5 ? 1 : -M_SQRT1_2;
    g_autoptr(BlMargins) margins = bl_margins_new(values, COUNT, 0.05);
    const double mu = 0.1;
    const double printed =
        bl_kl_inverse(0.2 * bl_normal_tail(-mu),
                      (bl_margins_confidence(margins) - bl_log_normal_tail(mu)) / COUNT);
    /* At 135° the stochastic classifier errs when t > z, for normal z and normal t beyond μ. */
    const double truth = 0.2 * (1 - bl_normal_tail(mu) / 2);
    g_assert_cmpfloat_with_epsilon(printed, 0.131, 5e-4);
    g_assert_cmpfloat_with_epsilon(truth, 0.154, 5e-4);
    g_assert_cmpfloat(margins->distribution.value, >, 0.2);
}

static void test_prior_is_least_at_the_observed_ratio(void)
{
    for (int tenths = 1; tenths <= 5; tenths++)
        for (int side = -1; side <= 1; side += 2)
            g_assert_cmpfloat(
                bl_prior_formula(1000, tenths / 10.0, tenths / 10.0, 0.05), <,
                bl_prior_formula(1000, tenths / 10.0, tenths / 10.0 + side * 1e-4, 0.05));
}

static void test_exact_prior_beats_the_set_bound(void)
{
    BlFacts facts = scheme(1000, 81);
    const double set = result_of("compression-set", &facts).value;
    g_assert_cmpfloat_with_epsilon(set, 0.313421, 5e-7);
    for (int thousandths = 1; thousandths < 1000; thousandths++) {
        facts.prior = thousandths / 1000.0;
        g_assert_cmpint(
            result_of("compression-prior-exact", &facts).value<set, ==, thousandths> 59 &&
            thousandths <= 107);
        g_assert_cmpfloat(result_of("compression-prior", &facts).value, >, set);
    }
    facts = scheme(1000, 1000);
    g_assert_cmpint(result_of("compression-prior-exact", &facts).status, ==, BL_VACUOUS);
}

static void test_monotonic(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    int compared = 0;
    for (int trial = 0; trial < 300; trial++) {
        const int m = g_rand_int_range(random, 20, 3000);
        BlFacts facts[4];
        facts[0] = facts[3] = scheme(m, g_rand_int_range(random, 1, m / 10));
        facts[1] = scheme(m - 1, facts[0].compression_size);
        facts[2] = scheme(m, facts[0].compression_size + 1);
        facts[3].delta /= 2;
        g_autofree BlResults *base = bl_bounds_evaluate(&facts[0]);
        for (int worse = 1; worse < 4; worse++) {
            g_autofree BlResults *results = bl_bounds_evaluate(&facts[worse]);
            for (int i = 0; i < base->count; i++) {
                if (base->items[i].status == BL_HOLDS) {
                    g_assert_cmpfloat(results->items[i].value, >, base->items[i].value);
                    compared++;
                }
            }
        }
    }
    g_assert_cmpint(compared, >, 5000);
}

static void test_explanations(void)
{
    g_autofree char *sets = bl_format_power(bl_log_choose(200, 3));
    assert_contains(sets, "1.3\u00a0×\u00a010<sup>6</sup>"); /* C(200, 3) = 1,313,400 */
    g_autofree char *rounded = bl_format_bound(0.1131);
    g_assert_cmpstr(rounded, ==, "0.114");

    const BlFacts empty = scheme(0, 0);
    g_autofree BlResults *results = bl_bounds_evaluate(&empty);
    for (int i = 0; i < results->count; i++) {
        g_autofree char *reason = bl_result_reason(&results->items[i], &empty);
        g_assert_cmpint(results->items[i].status, ==, BL_NOT_APPLICABLE);
        g_assert_nonnull(reason);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/reference/counting", test_counting_reference);
    g_test_add_func("/reference/margins", test_margin_reference);
    g_test_add_func("/reference/other", test_other_reference);
    g_test_add_func("/reference/worked-example", test_worked_example);
    g_test_add_func("/search", test_search_finds_the_optimum);
    g_test_add_func("/tails", test_tails);
    g_test_add_func("/errata/prior", test_erratum_prior_needs_half);
    g_test_add_func("/errata/mistakes", test_erratum_mistakes_need_consistency);
    g_test_add_func("/errata/one-point", test_erratum_mistakes_need_half);
    g_test_add_func("/errata/coefficients", test_erratum_coefficients_need_no_errors);
    g_test_add_func("/errata/distribution", test_erratum_misclassified_points_cost_one);
    g_test_add_func("/prior-minimum", test_prior_is_least_at_the_observed_ratio);
    g_test_add_func("/exact-prior", test_exact_prior_beats_the_set_bound);
    g_test_add_func("/monotonic", test_monotonic);
    g_test_add_func("/explanations", test_explanations);
    return g_test_run();
}

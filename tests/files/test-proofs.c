/* The numbers behind the pictures of proofs, against their definitions. */
#include "scenes.h"

#include "study/posterior.h"
#include "views/registry.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>

static BlViewInput input_of(const BlAnalysis *analysis)
{
    return (BlViewInput){
        .scene = analysis->scene, .analysis = analysis, .state = bl_view_state_initial()};
}

/* The rows of a view's table, without its heading, which must be this. */
static GStrv rows_of(const BlView *view, const BlViewInput *input, const char *heading)
{
    g_autofree char *csv = view->exports.write[BL_FORMAT_CSV](input);
    g_assert_true(g_str_has_prefix(csv, heading));
    return g_strsplit(g_strstrip(csv + strlen(heading)), "\n", -1);
}

static double cell(const char *row, int column)
{
    g_auto(GStrv) cells = g_strsplit(row, ",", -1);
    return g_ascii_strtod(cells[column], NULL);
}

static void test_shares(void)
{
    g_autoptr(BlScene) scene = scene_with("moons", "svm", "prior=0.07");
    g_autoptr(BlAnalysis) analysis = analyse(scene);
    const BlViewInput input = input_of(analysis);
    g_auto(GStrv) rows = rows_of(&bl_view_shares, &input, "d,uniform,prior\n");
    g_assert_cmpint(g_strv_length(rows), ==, 200);
    for (int size = 0; size < 100; size++) {
        g_assert_cmpfloat_with_epsilon(cell(rows[size], 1), -log(200), 1e-12);
        g_assert_cmpfloat_with_epsilon(cell(rows[size], 2),
                                       log(gsl_ran_binomial_pdf(size, 0.07, 200)), 1e-8);
    }
    /* What the picture calls saved is the difference between the two bounds' numerators. */
    const int d = analysis->facts->compression_size;
    const double saved =
        (bound_of(analysis, "compression-set") - bound_of(analysis, "compression-prior-exact")) *
        (200 - d);
    g_assert_cmpfloat_with_epsilon(cell(rows[d], 2) - cell(rows[d], 1), saved, 1e-8);
    g_autofree char *reading = bl_view_shares.describe(&input);
    g_autofree char *number = g_strdup_printf("saves %.1f", saved);
    assert_contains(reading, number);
}

static void test_the_wedge_lies_in_the_strip(void)
{
    const BlPosterior posterior = {BL_POSTERIOR_CUT, 2};
    g_assert_cmpfloat_with_epsilon(bl_posterior_cost(posterior), 3.783184, 1e-6);
    g_assert_cmpfloat_with_epsilon(bl_posterior_error(posterior, 0.5), 0.124107, 1e-6);
    g_assert_cmpfloat_with_epsilon(bl_posterior_wedge(2, 0.5), 0.089075, 1e-6);
    for (int step = -10; step <= 10; step++) {
        for (int power = -2; power <= 9; power++) {
            const double mu = ldexp(1, power);
            const double wedge = bl_posterior_wedge(mu, step / 10.0);
            g_assert_cmpfloat(wedge, <=,
                              bl_posterior_error((BlPosterior){BL_POSTERIOR_CUT, mu}, step / 10.0) +
                                  1e-12);
            g_assert_true(step > 0 || wedge >= 0.5 - 1e-12);
        }
    }
}

static void test_the_trade(void)
{
    g_autoptr(BlScene) scene = scene_with("moons", "svm", "noise=0.05");
    g_autoptr(BlAnalysis) analysis = analyse(scene);
    BlViewInput input = input_of(analysis);
    g_auto(GStrv) rows = rows_of(&bl_view_crowd, &input, "mu,errors,cost,bound\n");
    double lowest = 1;
    for (int i = 0; rows[i]; i++) {
        const double mu = cell(rows[i], 0);
        double errors = 0;
        for (int j = 0; j < 200; j++) {
            const double g = analysis->trained->margins[j];
            errors += (g < 0 ? 1 : gsl_cdf_ugaussian_Q(mu * g / sqrt(1 - g * g))) / 200;
        }
        const double bound = cell(rows[i], 3);
        g_assert_cmpfloat_with_epsilon(cell(rows[i], 1), errors, 1e-9);
        lowest = MIN(lowest, bound);
        if (bound > 0.95)
            continue;
        g_assert_cmpfloat_with_epsilon(cell(rows[i], 2), -log(gsl_cdf_ugaussian_Q(mu)), 1e-7);
        g_assert_cmpfloat_with_epsilon(errors * log(errors / bound) +
                                           (1 - errors) * log((1 - errors) / (1 - bound)),
                                       (cell(rows[i], 2) + log(201 / 0.05)) / 200, 1e-6);
    }
    g_assert_cmpfloat_with_epsilon(lowest, bound_of(analysis, "margin-distribution"), 0.002);
    input.state.hidden_bounds = G_MAXUINT64;
    g_auto(GStrv) hidden = rows_of(&bl_view_crowd, &input, "mu,errors,cost,bound\n");
    g_assert_true(g_str_has_suffix(hidden[0], ","));
}

static void test_rain(void)
{
    g_autoptr(BlScene) scene = scene_with("moons", "svm", "noise=0.1");
    g_autoptr(BlAnalysis) analysis = analyse(scene);
    BlViewInput input = input_of(analysis);
    g_auto(GStrv) rows = rows_of(&bl_view_rain, &input, "x,y,label,wrong\n");
    g_assert_cmpint(g_strv_length(rows), ==, 1000);
    int errors = 0;
    for (int i = 0; rows[i]; i++) {
        const BlVec at = {cell(rows[i], 0), cell(rows[i], 1)};
        const gboolean is_wrong =
            cell(rows[i], 2) * bl_classifier_decide(analysis->trained->fit->classifier, at) <= 0;
        g_assert_cmpfloat(cell(rows[i], 3), ==, is_wrong);
        g_assert_false(bl_vec_equal(at, scene->data.points->points[i % 200].at));
        errors += is_wrong;
    }
    g_assert_cmpfloat_with_epsilon(errors / 1000.0, analysis->trained->true_risk, 0.03);
    g_assert_true(bl_dials_assign(&input.state.dials, "drops=1000", NULL));
    g_assert_true(bl_dials_assign(&input.state.dials, "supposed-risk=0.13", NULL));
    g_autofree char *reading = bl_view_rain.describe(&input);
    g_autofree char *tally = g_strdup_printf("%d of 1000", errors);
    g_autofree char *tail =
        g_strdup_printf("the chance %.2g.", gsl_cdf_binomial_P(errors, 0.13, 1000));
    assert_contains(reading, tally);
    assert_contains(reading, tail);
}

static void test_each_remedy_makes_its_view_apply(void)
{
    const BlView *const views[] = {&bl_view_rain, &bl_view_shares, &bl_view_crowd};
    for (gsize i = 0; i < G_N_ELEMENTS(views); i++) {
        g_autoptr(BlScene) scene = scene_of_file(draw_sample("moons", 30, 0, 1), "network", "");
        for (int is_mended = 0; is_mended <= 1; is_mended++) {
            g_autoptr(BlScene) copy = bl_scene_copy(scene);
            if (is_mended)
                views[i]->needs.remedy(copy);
            g_autoptr(BlAnalysis) analysis =
                bl_analyse_at_pace(copy, BL_NO_DEMO, NULL, BL_QUICKLY, &(BlWork){0});
            const BlViewInput input = input_of(analysis);
            g_autofree char *reason = views[i]->needs.why_empty(&input);
            g_assert_cmpint(reason == NULL, ==, is_mended);
        }
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/shares", test_shares);
    g_test_add_func("/crowd/wedge", test_the_wedge_lies_in_the_strip);
    g_test_add_func("/crowd/trade", test_the_trade);
    g_test_add_func("/rain", test_rain);
    g_test_add_func("/remedies", test_each_remedy_makes_its_view_apply);
    return g_test_run();
}

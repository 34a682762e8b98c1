/* The numbers behind the pictures of proofs, against their definitions. */
#include "scenes.h"

#include "export/export.h"
#include "study/crowd-members.h"
#include "study/posterior.h"
#include "study/proofs/proof.h"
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
    g_autofree char *number = g_strdup_printf("%.1f times as wide", exp(saved));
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

static const struct {
    const char *bound, *source, *learner, *settings;
} proved[] = {
    {"test-set", "moons", "svm", "hold-out=0.4 noise=0.1"},
    {"vc", "line", "svm", "kernel=linear cost=inf"},
    {"occam", "blobs", "best-line", "noise=0.1"},
    {"compression-set", "moons", "svm", ""},
    {"compression-set", "box", "rectangle", "m=2000 tries=30"},
    {"compression-prior", "moons", "svm", "prior=0.07"},
    {"compression-prior-exact", "circles", "hull", ""},
    {"lossy-set", "moons", "box-perceptron", "m=2000 noise=0.002 epochs=2"},
    {"mistakes", "blobs", "perceptron", "m=1000 gap=0.1"},
    {"mistakes-margin", "line", "perceptron", "m=2000 gap=0.25 kernel=linear"},
    {"mistakes-margin", "blobs", "perceptron", "m=2000 gap=0.3 sigma=0.6"},
    {"coefficients", "blobs", "box-perceptron", "gap=0.1"},
    {"ensemble", "blobs", "ensemble", "m=500 gap=0.1"},
    {"margin-distribution", "moons", "svm", "noise=0.03"},
    {"margin-averaged", "blobs", "svm", "kernel=linear gap=0.2"},
    {"margin-averaged", "circles", "boost", "m=20000"},
};

static void test_each_line_holds(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(proved); i++) {
        g_test_message("%s for %s", proved[i].bound, proved[i].learner);
        g_autoptr(BlScene) scene =
            scene_with(proved[i].source, proved[i].learner, proved[i].settings);
        g_autoptr(BlAnalysis) analysis =
            bl_analyse_at_pace(scene, BL_NO_DEMO, NULL, BL_QUICKLY, &(BlWork){0});
        const BlResult *result = bl_results_find(analysis->results, proved[i].bound);
        g_assert_cmpint(result->status, ==, BL_HOLDS);
        g_auto(BlProof) proof = bl_prove(analysis, result);
        int compared = 0;
        for (guint index = 0; index < proof.steps->len; index++) {
            const BlProofStep *step = &g_array_index(proof.steps, BlProofStep, index);
            const double excess = step->left.log_value - step->right.log_value;
            g_assert_true(step->left.formula && step->right.formula && *step->reason);
            g_assert_false((step->is_equation ? fabs(excess) : excess) > 1e-6);
            compared += !isnan(excess) && !step->may_fail;
        }
        g_assert_cmpint(compared, >=, 2);
    }
}

static void test_the_arrows(void)
{
    g_autoptr(BlScene) scene = scene_with("moons", "perceptron", "");
    g_autoptr(BlAnalysis) analysis = analyse(scene);
    g_autoptr(GArray) walk = bl_perceptron_walk(analysis->trained, NULL);
    const double longest = analysis->facts->own.perceptron.longest_point;
    const double margin = longest / sqrt(bl_facts_mistake_limit(analysis->facts));
    g_assert_cmpuint(walk->len, ==, analysis->trained->fit->steps.count + 1);
    for (guint step = 1; step < walk->len; step++) {
        const BlVec before = g_array_index(walk, BlVec, step - 1);
        const BlVec after = g_array_index(walk, BlVec, step);
        g_assert_cmpfloat(after.x - before.x, >, margin - 1e-6);
        g_assert_cmpfloat(bl_vec_dot(after, after) - bl_vec_dot(before, before), <,
                          longest * longest + 1e-6);
    }
}

/* The file, and then its streams unpacked, as Cairo 1.18 puts the list of pages in one. */
static GString *with_streams_unpacked(GBytes *pdf)
{
    const gsize size = g_bytes_get_size(pdf);
    const char *data = g_bytes_get_data(pdf, NULL);
    const gsize keyword = strlen("\nstream\n");
    GString *all = g_string_new_len(data, (gssize)size);
    for (gsize at = keyword; at < size; at++) {
        if (memcmp(data + at - keyword, "\nstream\n", keyword) != 0)
            continue;
        g_autoptr(GZlibDecompressor) zlib = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
        char unpacked[1 << 16];
        gsize taken = 0;
        gsize given = 0;
        g_converter_convert(G_CONVERTER(zlib), data + at, size - at, unpacked, sizeof unpacked, 0,
                            &taken, &given, NULL);
        g_string_append_len(all, unpacked, (gssize)given);
    }
    return all;
}

static void test_a_pdf_has_a_page_a_step(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(proved); i++) {
        g_autoptr(BlScene) scene =
            scene_with(proved[i].source, proved[i].learner, proved[i].settings);
        BlExportRequest request = {
            &bl_view_proof, BL_FORMAT_PDF,           bl_exportable_image(&bl_view_proof),
            scene,          bl_view_state_initial(), .demo = BL_NO_DEMO};
        request.state.selected = bl_bound_index(proved[i].bound);
        g_autoptr(BlCache) cache = bl_cache_new(40 << 20);
        g_autoptr(GBytes) pdf = bl_export(&request, &(BlWork){.cache = cache}, NULL);
        g_auto(BlExportInput) input = {0};
        g_assert_true(bl_export_prepare(&request, NULL, &(BlWork){.cache = cache}, &input, NULL));
        g_autofree char *count = g_strdup_printf("/Count %d\\b", bl_view_proof.pages.count(&input));
        g_autoptr(GRegex) pattern = g_regex_new(count, G_REGEX_RAW, 0, NULL);
        g_assert_cmpint(bl_view_proof.pages.count(&input), >=, 5);
        g_autoptr(GString) text = with_streams_unpacked(pdf);
        g_assert_true(g_regex_match_full(pattern, text->str, (gssize)text->len, 0, 0, NULL, NULL));
    }
}

static void test_a_tight_crowd_keeps_to_the_boundary(void)
{
    static const char *const kernels[] = {"kernel=rbf", "kernel=poly"};
    for (gsize i = 0; i < G_N_ELEMENTS(kernels); i++) {
        g_autoptr(BlScene) scene = scene_with("moons", "svm", kernels[i]);
        g_autoptr(BlAnalysis) analysis = analyse(scene);
        const BlTrained *trained = analysis->trained;
        for (int mu = 10; mu <= 100; mu *= 10) {
            g_autoptr(BlPaths) paths = bl_crowd_members(analysis, mu, BL_UNIT_BOX, &(BlWork){0});
            double squares = 0;
            int count = 0;
            for (guint vertex = 0; vertex < paths->vertices->len; vertex++) {
                const BlVec at = g_array_index(paths->vertices, BlVec, vertex);
                const double margin =
                    bl_expansion_normalise(trained->fit->expansion, trained->weight_norm, at,
                                           bl_expansion_at(trained->fit->expansion, at));
                squares += bl_box_contains(BL_UNIT_BOX, at) ? pow(mu * margin, 2) : 0;
                count += bl_box_contains(BL_UNIT_BOX, at);
            }
            /* On a member's boundary, μ·g is about a standard normal number. */
            g_assert_cmpfloat_with_epsilon(sqrt(squares / count), 1, 0.5);
        }
    }
}

static char *table_of(const BlView *view, const BlScene *scene, GError **error)
{
    g_autoptr(GBytes) table =
        bl_export(&(BlExportRequest){view, BL_FORMAT_CSV, .scene = scene,
                                     .state = bl_view_state_initial(), .demo = BL_NO_DEMO},
                  &(BlWork){0}, error);
    return table ? g_strndup(g_bytes_get_data(table, NULL), g_bytes_get_size(table)) : NULL;
}

static void test_tables(void)
{
    g_autoptr(BlScene) scene =
        scene_of_file(SAMPLE({{0, 0}, +1}, {{0.5, 0.5}, +1}, {{0.25, 0.25}, +1}), "rectangle", "");
    g_autofree char *left_out = table_of(&bl_view_leave_one_out, scene, NULL);
    g_assert_cmpstr(left_out, ==, "index,kept,wrong\n0,1,1\n1,1,1\n2,0,0\n");
    g_autofree char *candidates = table_of(&bl_view_candidates, scene, NULL);
    g_assert_cmpstr(
        candidates, ==,
        "indices,passed,tests,true_risk,estimated\n0 1,1,1,0,1\n0 2,0,1,1,1\n1 2,0,1,1,1\n");
    g_autofree char *shattering = table_of(&bl_view_shattering, scene, NULL);
    g_assert_cmpstr(shattering, ==,
                    "labels,fits\n---,1\n--+,1\n-+-,1\n-++,1\n+--,1\n+-+,1\n++-,0\n+++,1\n");

    g_autoptr(BlScene) large = scene_with("line", "best-line", "m=11 folds=3");
    g_autoptr(GError) error = NULL;
    g_assert_null(table_of(&bl_view_shattering, large, &error));
    assert_contains(error->message, "at most 10 points");
    g_autofree char *sweep = table_of(&bl_view_sweep, large, NULL);
    assert_contains(
        sweep,
        ",cross_validation,assumes_fixed_settings,assumes_random_sample,assumes_fixed_frame\n");
    g_assert_true(g_str_has_suffix(sweep, ",1,0,0\n"));
}

static void test_each_remedy_makes_its_view_apply(void)
{
    const BlView *const views[] = {&bl_view_rain, &bl_view_shares, &bl_view_crowd,
                                   &bl_view_candidates};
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
    g_test_add_func("/crowd/members", test_a_tight_crowd_keeps_to_the_boundary);
    g_test_add_func("/steps/lines", test_each_line_holds);
    g_test_add_func("/steps/arrows", test_the_arrows);
    g_test_add_func("/steps/pdf", test_a_pdf_has_a_page_a_step);
    g_test_add_func("/tables", test_tables);
    g_test_add_func("/remedies", test_each_remedy_makes_its_view_apply);
    return g_test_run();
}

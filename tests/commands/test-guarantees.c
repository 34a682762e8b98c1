/* A number that the command line calls a bound is one, and comes with what it rests on. */
#include "command.h"
#include "support.h"

#include <stdarg.h>

static json_t *json_from(const char *format, ...) G_GNUC_PRINTF(1, 2);

static json_t *json_from(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *arguments = g_strdup_vprintf(format, values);
    va_end(values);
    return run_for_json(arguments);
}

static const char *status_of(const json_t *report, const char *id)
{
    return string_at(bound_in(report, id), "status");
}

static void write_sample(const char *name, const BlSample *sample)
{
    g_autoptr(GString) text = g_string_new("x,y,label\n");
    for (const BlPoint *point = sample->points; point < sample->points + sample->count; point++)
        g_string_append_printf(text, "%.17g,%.17g,%d\n", point->at.x, point->at.y, point->label);
    g_free(write_scratch(name, text->str));
}

/* Far from the unit square, so that a frame is fitted. */
static BlSample *draw_in_units(const char *source, int count)
{
    BlSample *sample = draw_sample(source, count, 0, 1);
    for (BlPoint *point = sample->points; point < sample->points + count; point++)
        point->at = (BlVec){40 + 20 * point->at.x, 8000 + 6000 * point->at.y};
    return sample;
}

static void test_copies_are_no_test_set(void)
{
    g_autoptr(BlSample) flips = draw_sample("line", 500, 0.5, 1);
    g_autoptr(BlSample) fresh = draw_sample("line", 200, 0.5, 2);
    g_autoptr(BlSample) mixed = bl_sample_splice(fresh, 0, 0, flips->points, 60);
    write_sample("flips.csv", flips);
    write_sample("fresh.csv", fresh);
    write_sample("mixed.csv", mixed);
    static const char *const cases[][2] = {{"flips.csv", "500 test"}, {"mixed.csv", "60 test"}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(json_t) report =
            json_from("report flips.csv --test %s --learner knn --json", cases[i][0]);
        g_assert_cmpstr(status_of(report, "test-set"), ==, "not-applicable");
        assert_contains(string_at(bound_in(report, "test-set"), "reason"), cases[i][1]);
    }
    g_autoptr(json_t) fair = run_for_json("report flips.csv --test fresh.csv --learner knn --json");
    g_assert_cmpfloat(number_at(bound_in(fair, "test-set"), "value"), >, 0.5);
}

static void assert_headline(const char *arguments, const char *id, const char *kind)
{
    g_autoptr(json_t) report = json_from("report %s --json", arguments);
    g_assert_cmpstr(string_at(report, "headline.id"), ==, id);
    g_assert_cmpstr(string_at(report, "headline.kind"), ==, kind);
}

static void test_headline(void)
{
    g_autoptr(BlSample) once = draw_sample("line", 150, 0, 4);
    g_autoptr(BlSample) twice = bl_sample_splice(once, 0, 0, once->points, once->count);
    write_sample("twice.csv", twice);
    assert_headline("twice.csv --learner knn --hold-out 0.3", "test-set", "none");
    assert_headline("twice.csv --learner knn --hold-out 0.3 --repeats keep", "test-set",
                    "guarantee");
    assert_headline("twice.csv --learner knn --hold-out 0.3 --repeats drop", "test-set",
                    "guarantee");
    assert_headline("--source line --m 300 --tuned cost", "compression-set", "conditional");
    g_autoptr(json_t) dropped = run_for_json("report twice.csv --repeats drop --json");
    g_assert_cmpint(int_at(dropped, "m"), ==, 150);
}

static void test_gridded_data_may_coincide(void)
{
    for (int cells = 2; cells <= 32; cells *= 4) {
        for (int seed = 0; seed < 2; seed++) {
            g_autoptr(BlSample) sample = draw_sample("moons", seed ? 150 : 300, 0.1, seed);
            for (BlPoint *point = sample->points; point < sample->points + sample->count; point++)
                point->at = (BlVec){round(cells * point->at.x), round(cells * point->at.y)};
            write_sample(seed ? "grid-test.csv" : "grid.csv", sample);
        }
        g_autoptr(json_t) report = run_for_json("report grid.csv --test grid-test.csv --json");
        g_assert_cmpstr(status_of(report, "test-set"), ==, "holds");
        g_assert_cmpint(int_at(report, "test.m"), ==, 150);
    }
}

static void test_true_theorems_survive_large_samples(void)
{
    g_autoptr(json_t) runs = run_for_json(
        "simulate --source line --kernel linear --cost inf --m 20000 --runs 20 --json");
    g_assert_cmpint(int_at(bound_in(runs, "change"), "applicable"), ==, 20);
    const json_t *bounds = member_at(runs, "bounds");
    for (size_t i = 0; i < json_array_size(bounds); i++)
        g_assert_cmpint(int_at(json_array_get(bounds, i), "violations"), ==, 0);
    /* With three support vectors, the expected risk is at most 3 / (m + 1). */
    g_assert_cmpfloat(number_at(runs, "mean_true_risk"), <, 2e-4);
}

static void test_experiments_hold_points_out(void)
{
    g_autoptr(json_t) runs = run_for_json("simulate --source line --noise 0.2 --learner knn --m "
                                          "200 --hold-out 0.8 --delta 0.3 --runs 200 --json");
    g_assert_cmpint(int_at(bound_in(runs, "test-set"), "applicable"), ==, 200);
    g_assert_cmpfloat_with_epsilon(int_at(bound_in(runs, "test-set"), "violations"), 0.3 * 200, 25);
}

static BlSample *points_at(const BlSample *sample, const json_t *indices)
{
    BlSample *chosen = bl_sample_new((int)json_array_size(indices));
    for (int i = 0; i < chosen->count; i++)
        chosen->points[i] = sample->points[json_integer_value(json_array_get(indices, i))];
    return chosen;
}

/* Two classifiers that differ are unlikely to make equally many errors on unrelated labels. */
static void test_rings_alone_give_the_same_classifier(void)
{
    static const char *const learners[] = {"svm --sigma 2", "perceptron", "knn", "condensed-nn",
                                           "halving"};
    g_autoptr(BlSample) sample = draw_in_units("blobs", 150);
    g_autoptr(BlSample) probes = draw_in_units("checkerboard", 5000);
    write_sample("all.csv", sample);
    write_sample("probes.csv", probes);
    for (gsize i = 0; i < G_N_ELEMENTS(learners); i++) {
        g_autoptr(json_t) all =
            json_from("report all.csv --test probes.csv --learner %s --json", learners[i]);
        g_autoptr(BlSample) rings = points_at(sample, member_at(all, "compression.indices"));
        write_sample("rings.csv", rings);
        g_autoptr(json_t) alone =
            json_from("report rings.csv --test probes.csv --learner %s --json", learners[i]);
        g_assert_cmpint(int_at(alone, "test.errors"), ==, int_at(all, "test.errors"));
        g_assert_cmpint(int_at(all, "compression.size"), ==, rings->count);
        g_assert_cmpint(int_at(all, "compression.sequence_length"), >=, rings->count);
        g_assert_cmpint(rings->count, <, 50);

        const BlBox extent = bl_sample_extent(sample);
        g_autoptr(BlSample) corners = points_at(sample, member_at(all, "compression.frame_points"));
        g_assert_cmpint(corners->count, >, 0);
        for (const BlPoint *point = corners->points; point < corners->points + corners->count;
             point++)
            g_assert_true(point->at.x == extent.min.x || point->at.x == extent.max.x ||
                          point->at.y == extent.min.y || point->at.y == extent.max.y);
    }
}

static void test_held_out_points_do_not_move_the_frame(void)
{
    /* So narrow a kernel keeps every point, and so shows which were trained on. */
    g_autoptr(BlSample) sample = draw_in_units("moons", 20);
    write_sample("near.csv", sample);
    g_autoptr(json_t) split = run_for_json("report near.csv --hold-out 0.5 --sigma 0.001 --json");
    g_autoptr(BlSample) training = points_at(sample, member_at(split, "compression.indices"));
    g_assert_cmpint(training->count, ==, 10);
    for (BlPoint *point = sample->points; point < sample->points + sample->count; point++) {
        gboolean trains = FALSE;
        for (int i = 0; i < training->count; i++)
            trains |= bl_point_equal(*point, training->points[i]);
        point->at.x += trains ? 0 : 1000;
    }
    write_sample("far.csv", sample);
    g_autoptr(json_t) near = run_for_json("report near.csv --hold-out 0.5 --json");
    g_autoptr(json_t) far = run_for_json("report far.csv --hold-out 0.5 --json");
    g_assert_true(json_equal(member_at(near, "model"), member_at(far, "model")));
}

static void test_the_vote_has_a_bound(void)
{
    g_autoptr(json_t) report =
        run_for_json("report --source blobs --m 600 --learner ensemble --members 5 --json");
    const json_t *vote = bound_in(report, "ensemble-vote");
    g_assert_cmpstr(string_at(vote, "status"), ==, "holds");
    g_assert_cmpstr(string_at(vote, "of"), ==, "classifier");
    g_assert_cmpfloat(number_at(vote, "value"), ==,
                      2 * number_at(bound_in(report, "ensemble-lossy"), "value"));
}

static void test_ensemble_says_which_members(void)
{
    g_auto(Outcome) outcome =
        run_boundlab(NULL, "report --source blobs --m 600 --learner ensemble --members 5");
    assert_contains(outcome.output, "error-free");
}

static void test_mistake_bounds_on_one_point(void)
{
    g_autoptr(json_t) runs = run_for_json(
        "simulate --source xor --m 1 --delta 0.8 --learner perceptron --runs 20 --json");
    static const char *const ids[] = {"mistakes", "mistakes-margin"};
    for (gsize i = 0; i < G_N_ELEMENTS(ids); i++) {
        g_assert_cmpint(int_at(bound_in(runs, ids[i]), "applicable"), ==, 20);
        g_assert_cmpint(int_at(bound_in(runs, ids[i]), "violations"), ==, 0);
    }
    g_autoptr(json_t) halving =
        run_for_json("report --source xor --m 1 --delta 0.8 --learner halving --json");
    g_assert_cmpstr(status_of(halving, "mistakes-halving"), ==, "vacuous");
}

static void test_stopped_halving_is_not_stable(void)
{
    g_autoptr(json_t) report = run_for_json("report --source xor --m 50 --learner halving --json");
    g_assert_false(boolean_at(report, "converged"));
    assert_contains(string_at(bound_in(report, "stable"), "reason"), "not stable");
    assert_contains(string_at(bound_in(report, "change"), "reason"), "not stable");
}

static void test_exact_prior(void)
{
    g_autoptr(json_t) bounds = run_for_json("bounds --m 1000 --d 81 --prior 0.1 --json");
    g_assert_cmpfloat_with_epsilon(number_at(bound_in(bounds, "compression-prior-exact"), "value"),
                                   0.311568, 5e-7);
}

static void assert_assumes(const char *input, const char *id, const char *expected)
{
    g_autoptr(json_t) report = json_from("report %s --json", input);
    const json_t *assumes = member_at(bound_in(report, id), "assumes");
    g_auto(GStrv) ids = g_strsplit(expected, " ", -1);
    g_assert_cmpuint(json_array_size(assumes), ==, g_strv_length(ids));
    for (int i = 0; ids[i]; i++)
        g_assert_cmpstr(json_string_value(json_array_get(assumes, i)), ==, ids[i]);

    g_autofree char *script =
        g_strdup_printf("boundlab export %s --what bounds -o b.csv; grep '^%s,' b.csv", input, id);
    g_autofree char *row = shell_output(script);
    g_assert_cmpstr(g_strchomp(strrchr(row, ',') + 1), ==, expected);
}

#define EDITED                                                                                     \
    "{\"format\": \"boundlab-scene\", \"version\": 1, \"learner\": \"svm\", \"edited\": true, "    \
    "\"frame\": {\"radius\": [9, 9]}, \"points\": [[0, 0, 1], [5, 5, -1]]}"

static void test_assumptions_for_scripts(void)
{
    g_autoptr(BlSample) sample = draw_in_units("blobs", 40);
    write_sample("units.csv", sample);
    g_free(write_scratch("edited.boundlab", EDITED));
    assert_assumes("--source blobs --m 40", "margin-direct", "fixed-settings");
    assert_assumes("units.csv", "compression-set", "random-sample fixed-settings");
    assert_assumes("units.csv", "margin-direct", "random-sample fixed-settings fixed-frame");
    assert_assumes("units.csv --scale none", "margin-direct", "random-sample fixed-settings");
    assert_assumes("edited.boundlab", "compression-set",
                   "random-sample fixed-settings fixed-frame");
}

static void test_assumptions_for_people(void)
{
    static const char *const scripts[] = {
        "boundlab export edited.boundlab --what bounds -o b.tex; cat b.tex",
        "boundlab report edited.boundlab"};
    static const char *const phrases[] = {"at random", "before the data", "axes", "no guarantee"};
    g_free(write_scratch("edited.boundlab", EDITED));
    for (gsize i = 0; i < G_N_ELEMENTS(scripts); i++) {
        g_autofree char *text = g_strdelimit(shell_output(scripts[i]), "\n", ' ');
        for (gsize j = 0; j < G_N_ELEMENTS(phrases); j++)
            assert_contains(text, phrases[j]);
        g_assert_null(strcasestr(text, "tightest"));
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/test-set/copies", test_copies_are_no_test_set);
    g_test_add_func("/headline", test_headline);
    g_test_add_func("/test-set/grid", test_gridded_data_may_coincide);
    g_test_add_func("/experiment/large-samples", test_true_theorems_survive_large_samples);
    g_test_add_func("/experiment/hold-out", test_experiments_hold_points_out);
    g_test_add_func("/frame/rings", test_rings_alone_give_the_same_classifier);
    g_test_add_func("/frame/hold-out", test_held_out_points_do_not_move_the_frame);
    g_test_add_func("/ensemble/vote", test_the_vote_has_a_bound);
    g_test_add_func("/ensemble/members", test_ensemble_says_which_members);
    g_test_add_func("/mistakes/one-point", test_mistake_bounds_on_one_point);
    g_test_add_func("/halving/stopped", test_stopped_halving_is_not_stable);
    g_test_add_func("/exact-prior", test_exact_prior);
    g_test_add_func("/assumptions/scripts", test_assumptions_for_scripts);
    g_test_add_func("/assumptions/people", test_assumptions_for_people);
    return g_test_run();
}

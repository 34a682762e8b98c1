/* The ideal, the disagreement bound, the network, the balls, and a population as a source. */
#include "polls.h"
#include "scenes.h"
#include "training.h"

#include "core/call-count.h"
#include "study/risk/risk.h"

static double value_of(const char *id, BlFacts facts)
{
    facts.delta = 0.05;
    facts.converged = TRUE;
    return bl_bound_evaluate(bl_bound_at(bl_bound_index(id)), &facts).value;
}

static double disagreement_of(int tested, int errors, int differing)
{
    return value_of("disagreement",
                    (BlFacts){.sample_size = tested,
                              .anchor = {BL_ANCHOR_COMPARED, tested, errors, 10000, differing}});
}

static double pick_of(int size, int start, int picks, int left)
{
    BlFacts facts = {
        .sample_size = size, .compression_size = start + picks, .errors_outside = left};
    facts.own.pick.ran = TRUE;
    facts.own.pick.start_size = start;
    return value_of("pick", facts);
}

static double balls_of(int size, int balls, int points, int errors)
{
    BlFacts facts = {.sample_size = size, .training_errors = errors};
    facts.own.balls.ran = TRUE;
    facts.own.balls.count = balls;
    facts.own.balls.points = points;
    facts.own.balls.points_wrong = 0;
    facts.own.balls.candidates = 128;
    return value_of("balls", facts);
}

static void test_known_bounds(void)
{
    g_assert_cmpfloat_with_epsilon(disagreement_of(140, 0, 0), 0.022437, 1e-6);
    g_assert_cmpfloat_with_epsilon(disagreement_of(140, 15, 120), 0.176919, 1e-6);
    g_assert_cmpfloat_with_epsilon(disagreement_of(700, 72, 40), 0.130297, 1e-6);
    g_assert_cmpfloat_with_epsilon(pick_of(200, 0, 10, 0), 0.105736, 1e-6);
    g_assert_cmpfloat_with_epsilon(pick_of(1000, 300, 8, 65), 0.142705, 1e-6);
    g_assert_cmpfloat(pick_of(10, 3, 4, 3), ==, 1);
    g_assert_cmpfloat_with_epsilon(balls_of(200, 1, 2, 0), 0.073823, 1e-6);
    g_assert_cmpfloat_with_epsilon(balls_of(200, 3, 6, 22), 0.374066, 1e-6);
    g_assert_cmpfloat_with_epsilon(balls_of(1000, 4, 8, 105), 0.218375, 1e-6);
}

static double ideal_of(const BlScene *scene)
{
    g_autoptr(BlAnalysis) analysis = bl_analyse(scene, BL_NO_DEMO, NULL, &(BlWork){0});
    return analysis->assessment->ideal;
}

static void test_ideal(void)
{
    static const struct {
        int size, flips;
        double ideal;
    } known[] = {{200, 0, 0.014867}, {200, 20, 0.141989}, {1000, 100, 0.116992}};
    for (gsize i = 0; i < G_N_ELEMENTS(known); i++) {
        /* It is the same however the points are split, and whatever was tried. */
        g_autoptr(BlScene) scene = scene_with("moons", "knn", "hold-out=0.9 tries=7");
        BlSample *points = draw_sample("moons", known[i].size, 0, 1);
        for (int flip = 0; flip < known[i].flips; flip++)
            points->points[flip].label *= -1;
        bl_data_take_points(&scene->data, points);
        g_assert_cmpfloat_with_epsilon(ideal_of(scene), known[i].ideal, 1e-6);
    }
    g_autoptr(BlScene) random = scene_with("moons", "knn", "m=20 noise=0.5");
    g_autoptr(BlScene) file = scene_of_file(draw_sample("moons", 20, 0, 1), "knn", "m=20");
    g_assert_true(isnan(ideal_of(random)) && isnan(ideal_of(file)));
    bl_data_draw(&file->data, &bl_source_population);
    g_assert_true(isnan(ideal_of(file)));
}

static void test_network(void)
{
    static const struct {
        int steps;
        double value, error;
    } known[] = {{1, -0.022196, 1e-6}, {10, 1.729114, 1e-6}, {300, 0.05464, 1e-5}};
    g_autoptr(BlSample) sample = draw_sample("moons", 200, 0.1, 1);
    const BlConfig config = {.learner = &bl_learner_network};
    for (gsize i = 0; i < G_N_ELEMENTS(known); i++) {
        /* It polls before each step, and returns the weights that it has when cancelled. */
        g_autoptr(GCancellable) cancellable = g_cancellable_new();
        polls_start(known[i].steps + 1);
        g_autoptr(BlFit) fit = bl_learner_network.train(
            &(BlTraining){.sample = sample, .config = &config, .cancellable = cancellable});
        g_assert_cmpfloat_with_epsilon(bl_classifier_decide(fit->classifier, (BlVec){0.5, 0.5}),
                                       known[i].value, known[i].error);
    }
    g_autoptr(BlFit) fit = train(&bl_learner_network, sample, "k=1");
    g_assert_cmpint(count_errors(fit, sample), ==, 20);
}

static void test_anchor_of_a_source(void)
{
    static const char *const learners[][2] = {{"knn", "knn"}, {"network", "svm"}};
    for (gsize i = 0; i < G_N_ELEMENTS(learners); i++) {
        g_autoptr(BlScene) scene = scene_with("moons", learners[i][0], "m=109 noise=0.1");
        g_autoptr(BlAnalysis) analysis = analyse(scene);
        g_autoptr(BlSample) first = bl_sample_from_points(scene->data.points->points, 32);
        g_autoptr(BlSample) rest = bl_sample_from_points(scene->data.points->points + 32, 77);
        g_autoptr(BlFit) anchor = train(bl_learner_find(learners[i][1], NULL), first, "k=1");
        g_autoptr(BlSample) further =
            bl_distribution_draw_unlabelled(bl_data_distribution(&scene->data), 10000, 1);
        g_assert_false(bl_vec_equal(further->points[0].at, first->points[0].at));
        int differing = 0;
        for (int j = 0; j < further->count; j++)
            differing += label_at(anchor, further->points[j].at) !=
                         label_at(analysis->trained->fit, further->points[j].at);
        g_assert_cmpfloat(bound_of(analysis, "disagreement"), ==,
                          disagreement_of(77, count_errors(anchor, rest), differing));
    }
}

static void test_no_answer_is_a_disagreement(void)
{
    g_autoptr(BlScene) scene = scene_with("moons", "svm", "m=3");
    g_autoptr(BlAnalysis) analysis = analyse(scene);
    g_assert_cmpint(analysis->facts->anchor.errors, ==, 3);
    g_assert_cmpint(analysis->facts->anchor.differing, ==, 10000);
    g_assert_cmpint(bl_results_find(analysis->results, "disagreement")->status, ==, BL_VACUOUS);
}

static void test_anchor_may_come_later(void)
{
    g_autoptr(BlCache) cache = bl_cache_new(1 << 24);
    const BlWork work = {.cache = cache};
    g_autoptr(BlScene) scene = scene_with("moons", "perceptron", "m=60");
    const int before = bl_call_count(BL_CALL_TRAINING);
    g_autoptr(BlAnalysis) quick = bl_analyse_at_pace(scene, BL_NO_DEMO, NULL, BL_QUICKLY, &work);
    g_assert_cmpint(bl_call_count(BL_CALL_TRAINING) - before, ==, 1);
    g_assert_true(bl_analysis_is_pending(quick) && isnan(bound_of(quick, "disagreement")));

    g_autoptr(BlAnalysis) full = bl_analyse(scene, BL_NO_DEMO, NULL, &work);
    g_autoptr(BlAnalysis) again = bl_analyse_at_pace(scene, BL_NO_DEMO, NULL, BL_QUICKLY, &work);
    g_assert_cmpint(bl_call_count(BL_CALL_TRAINING) - before, ==, 2);
    g_assert_cmpfloat(bound_of(again, "disagreement"), ==, bound_of(full, "disagreement"));

    g_autoptr(BlAnalysis) paused = bl_analyse(scene, (BlDemo){1, FALSE}, NULL, &work);
    g_assert_true(!bl_analysis_is_pending(paused) && isnan(bound_of(paused, "disagreement")));
}

static BlAnalysis *with_unlabelled(const BlScene *scene, const BlSample *points, BlCache *cache)
{
    g_autoptr(BlScene) copy = bl_scene_copy(scene);
    bl_data_take_unlabelled(&copy->data, bl_sample_ref(points));
    return bl_analyse(copy, BL_NO_DEMO, NULL, &(BlWork){.cache = cache});
}

static void assert_refused(const BlScene *scene, const BlSample *points, BlAnchorState state,
                           BlCache *cache)
{
    g_autoptr(BlAnalysis) analysis = with_unlabelled(scene, points, cache);
    g_assert_cmpint(analysis->facts->anchor.state, ==, state);
    g_assert_true(isnan(bound_of(analysis, "disagreement")));
}

static void test_anchor_of_a_file(void)
{
    g_autoptr(BlCache) cache = bl_cache_new(1 << 24);
    g_autoptr(BlScene) scene = scene_of_file(draw_sorted_file("blobs", 200, 0, 1), "svm", "k=1");
    const BlSample *own = scene->data.points;
    g_autoptr(BlSample) further = draw_sorted_file("blobs", 2000, 0, 2);
    g_autoptr(BlAnalysis) analysis = with_unlabelled(scene, further, cache);
    g_assert_cmpint(analysis->facts->anchor.tested, ==, 140);
    g_assert_cmpint(analysis->facts->anchor.unlabelled, ==, 2000);
    /* An anchor that saw only the first class would be wrong about half of the time. */
    g_assert_cmpfloat(bound_of(analysis, "disagreement"), <, 0.08);
    g_assert_cmpint(bl_results_find(analysis->results, "disagreement")->assumes, ==,
                    BL_ASSUMES_RANDOM_SAMPLE | BL_ASSUMES_FIXED_SETTINGS);

    g_autoptr(BlSample) some = bl_sample_from_points(own->points, 20);
    g_autoptr(BlSample) mixed = bl_sample_splice(further, 0, 0, own->points, own->count);
    assert_refused(scene, scene->data.unlabelled, BL_ANCHOR_NO_POINTS, cache);
    assert_refused(scene, own, BL_ANCHOR_COPIES, cache);
    assert_refused(scene, some, BL_ANCHOR_COPIES, cache);
    assert_refused(scene, mixed, BL_ANCHOR_COPIES, cache);
}

static BlSample *draw_on_grid(int seed)
{
    BlSample *sample = draw_sample("line", 200, 0, seed);
    for (int i = 0; i < sample->count; i++)
        sample->points[i].at =
            (BlVec){round(2 * sample->points[i].at.x), round(2 * sample->points[i].at.y)};
    return sample;
}

static void test_points_on_a_grid_repeat_by_chance(void)
{
    g_autoptr(BlScene) scene = scene_of_file(draw_on_grid(1), "svm", "hold-out=0.2");
    g_autoptr(BlSample) further = draw_on_grid(2);
    g_autoptr(BlAnalysis) analysis = with_unlabelled(scene, further, NULL);
    g_assert_cmpfloat(bound_of(analysis, "disagreement"), <, 1);
    assert_refused(scene, scene->data.points, BL_ANCHOR_COPIES, NULL);
}

static void test_only_its_points_fix_the_anchors_frame(void)
{
    g_autoptr(BlScene) scene = scene_of_file(draw_sorted_file("moons", 100, 0.1, 1), "svm", "k=1");
    g_autoptr(BlSample) further = draw_sorted_file("moons", 50, 0, 2);
    const BlProvenance provenance = bl_data_provenance(&scene->data);
    g_autofree int *order = bl_first_points_order(&provenance, 100);
    g_autoptr(BlScene) moved = bl_scene_copy(scene);
    bl_data_take_points(&moved->data, bl_sample_splice(scene->data.points, order[30], 1,
                                                       &(BlPoint){{900, -70000}, +1}, 1));
    g_autoptr(BlAnalysis) before = with_unlabelled(scene, further, NULL);
    g_autoptr(BlAnalysis) after = with_unlabelled(moved, further, NULL);
    g_assert_false(bl_frame_equal(moved->data.frame, scene->data.frame));
    for (int i = 0; i < further->count; i++) {
        const BlVec at = further->points[i].at;
        g_assert_cmpfloat_with_epsilon(
            bl_classifier_decide(after->assessment->anchor->classifier,
                                 bl_frame_from_data(moved->data.frame, at)),
            bl_classifier_decide(before->assessment->anchor->classifier,
                                 bl_frame_from_data(scene->data.frame, at)),
            1e-5);
    }
}

static void test_known_balls(void)
{
    g_autoptr(BlScene) scene = scene_with("circles", "balls", "noise=0.1");
    g_autoptr(BlAnalysis) analysis = analyse(scene);
    const BlTrained *trained = analysis->trained;
    g_autoptr(GVariant) report =
        g_variant_ref_sink(bl_learner_balls.report.write(trained->fit, trained->data_index));
    g_autofree char *text = g_variant_print(report, FALSE);
    g_assert_cmpstr(text, ==, "{'default': <-1>, 'pairs': <[[116, 42]]>}");
    g_assert_cmpint(trained->training_errors, ==, 12);
    g_assert_cmpfloat_with_epsilon(bound_of(analysis, "balls"), 0.187033, 1e-6);

    g_assert_true(analysis->reconstruction->same && analysis->reconstruction->needs_message);
    g_assert_cmpint(analysis->reconstruction->points, ==, 2);
    g_assert_true(isnan(bound_of(analysis, "exact-tail")));
}

static int errors_with_ball(const BlFit *fit, const BlSample *sample, BlPoint centre, BlVec rim)
{
    int errors = 0;
    for (int i = 0; i < sample->count; i++) {
        const BlPoint point = sample->points[i];
        const gboolean inside =
            bl_vec_distance_squared(centre.at, point.at) <= bl_vec_distance_squared(centre.at, rim);
        errors += (inside ? centre.label : label_at(fit, point.at)) != point.label;
    }
    return errors;
}

/* Beside the plain search over every pair. */
static void test_each_ball_is_the_best(void)
{
    g_autoptr(BlScene) scene = scene_with("xor", "balls", "m=150 delta=1");
    g_autoptr(BlAnalysis) analysis = analyse(scene);
    const BlSample *sample = scene->data.points;
    const BlFit *run = analysis->trained->fit;
    g_assert_cmpint(run->steps.count, >=, 2);
    for (int step = 0; step < run->steps.count; step++) {
        g_autoptr(BlAnalysis) paused =
            bl_analyse(scene, (BlDemo){step, FALSE}, analysis, &(BlWork){0});
        int least = G_MAXINT;
        int best_centre = -1;
        for (int pair = 0; pair < 128 * 128; pair++) {
            const int errors =
                errors_with_ball(paused->trained->fit, sample, sample->points[pair / 128],
                                 sample->points[pair % 128].at);
            best_centre = errors < least ? pair / 128 : best_centre;
            least = MIN(least, errors);
        }
        g_assert_cmpint(g_array_index(run->steps.picks, int, step), ==, best_centre);
        g_assert_cmpfloat(g_array_index(run->steps.rounds, BlRound, step + 1).values[1], ==,
                          least / 150.0);
        /* Every shorter list has its bound too, and it is higher. */
        g_assert_cmpfloat(bound_of(paused, "balls"), >, bound_of(analysis, "balls"));
    }
}

static void test_balls_minimise_the_bound_shown(void)
{
    static const char *const settings[] = {"delta=0.5", "delta=1e-30", "delta=1e-23 tries=1e7"};
    g_autoptr(BlCache) cache = bl_cache_new(1 << 24);
    int counts[G_N_ELEMENTS(settings)];
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++) {
        g_autoptr(BlScene) scene = scene_with("spirals", "balls", "m=200");
        change_settings(scene, settings[i]);
        g_autoptr(BlAnalysis) analysis =
            bl_analyse(scene, BL_NO_DEMO, NULL, &(BlWork){.cache = cache});
        const BlFit *fit = analysis->trained->fit;
        double least = INFINITY;
        for (guint round = 0; round < fit->steps.rounds->len; round++)
            least = MIN(least, g_array_index(fit->steps.rounds, BlRound, round).values[2]);
        g_assert_cmpfloat_with_epsilon(bound_of(analysis, "balls"), least, 1e-9);
        counts[i] = fit->steps.count;
    }
    g_assert_cmpint(counts[0], !=, counts[1]);
    g_assert_cmpint(counts[1], ==, counts[2]);
}

static void test_balls_on_a_sorted_file(void)
{
    /* The first 128 rows are all of one class. */
    g_autoptr(BlScene) scene =
        scene_of_file(draw_sorted_file("circles", 600, 0, 1), "balls", "k=1");
    g_autoptr(BlAnalysis) analysis = analyse(scene);
    g_assert_cmpfloat(bound_of(analysis, "balls"), <, 0.12);
    g_assert_true(bl_results_find(analysis->results, "balls")->assumes & BL_ASSUMES_FIXED_FRAME);
}

static void test_population(void)
{
    g_autoptr(BlSample) all = draw_sorted_file("moons", 300, 0.1, 1);
    g_autoptr(BlScene) scene = scene_of_file(bl_sample_ref(all), "svm", "m=40");
    const BlFrame frame = scene->data.frame;
    g_autoptr(BlSample) framed = bl_frame_apply(frame, all);
    bl_data_draw(&scene->data, &bl_source_population);
    for (int tenths = 0; tenths <= 2; tenths += 2) {
        const double noise = tenths / 10.0;
        bl_scene_change(scene, &bl_setting_noise, noise);
        g_autoptr(BlAnalysis) analysis = analyse(scene);
        const double error = count_errors(analysis->trained->fit, framed) / 300.0;
        g_assert_cmpint(analysis->facts->sample_size, ==, 40);
        g_assert_cmpfloat_with_epsilon(analysis->trained->true_risk,
                                       error * (1 - noise) + (1 - error) * noise, 1e-12);
        /* So far out, the stochastic classifier is the drawn one. */
        const BlTrained *trained = analysis->trained;
        g_assert_cmpfloat_with_epsilon(bl_stochastic_risk(trained->distribution,
                                                          trained->fit->expansion,
                                                          trained->weight_norm, 1e5),
                                       trained->true_risk, 1e-3);
        /* The frame is the population's, so no draw moves it. */
        g_assert_true(bl_frame_equal(scene->data.frame, frame));
        g_assert_cmpint(bl_results_assumptions(analysis->results), ==, BL_ASSUMES_FIXED_SETTINGS);
    }
    bl_data_leave_source(&scene->data);
    g_assert_true(bl_sample_equal(scene->data.points, all));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/known-bounds", test_known_bounds);
    g_test_add_func("/ideal", test_ideal);
    g_test_add_func("/network", test_network);
    g_test_add_func("/anchor/source", test_anchor_of_a_source);
    g_test_add_func("/anchor/no-answer", test_no_answer_is_a_disagreement);
    g_test_add_func("/anchor/later", test_anchor_may_come_later);
    g_test_add_func("/anchor/file", test_anchor_of_a_file);
    g_test_add_func("/anchor/grid", test_points_on_a_grid_repeat_by_chance);
    g_test_add_func("/anchor/frame", test_only_its_points_fix_the_anchors_frame);
    g_test_add_func("/balls/known", test_known_balls);
    g_test_add_func("/balls/search", test_each_ball_is_the_best);
    g_test_add_func("/balls/delta", test_balls_minimise_the_bound_shown);
    g_test_add_func("/balls/sorted", test_balls_on_a_sorted_file);
    g_test_add_func("/population", test_population);
    return g_test_run();
}

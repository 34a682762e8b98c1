/* Work says how far it is, and an analysis says when it was cancelled. */
#include "scenes.h"

#include "core/meter.h"

static void assert_says(GCancellable *meter, const char *expected)
{
    g_autofree char *text = bl_meter_describe(meter, &(double){0});
    g_assert_cmpstr(text, ==, expected);
}

static gpointer report_half(gpointer meter)
{
    bl_meter_report(meter, 0.5);
    return NULL;
}

static void test_parts(void)
{
    g_autoptr(GCancellable) meter = bl_meter_new();
    bl_meter_start(meter);
    assert_says(meter, NULL);
    bl_meter_begin(meter, "Outer");
    g_thread_join(g_thread_new("other", report_half, meter));
    assert_says(meter, "Outer: 0%");
    {
        g_auto(BlMeterPart) half G_GNUC_UNUSED = bl_meter_part(meter, 0.5, 1);
        g_auto(BlMeterPart) step G_GNUC_UNUSED = bl_meter_step(meter, 1, 4);
        bl_meter_begin(meter, "Inner");
        bl_meter_report(meter, 1);
        assert_says(meter, "Outer: 75%");
    }
    bl_meter_report(meter, 0.25);
    assert_says(meter, "Outer: 75%");
    bl_meter_begin(meter, "Next");
    g_assert_true(bl_meter_continue(meter, 1, 4));
    assert_says(meter, "Next: 25%");
    g_cancellable_cancel(meter);
    g_assert_false(bl_meter_continue(meter, 2, 4));
    bl_meter_stop(meter);
    assert_says(meter, NULL);
}

static void test_slow_learners_report(void)
{
    static const char *const cases[][2] = {
        {"svm", ""},      {"svm", "pick=on"}, {"perceptron", "epochs=20"},
        {"ensemble", ""}, {"knn", "k=3"},     {"condensed-nn", ""},
        {"rvm", ""},      {"gibbs", ""},      {"network", ""},
        {"balls", ""},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s %s", cases[i][0], cases[i][1]);
        g_autofree char *settings = g_strconcat("m=400 noise=0.1 ", cases[i][1], NULL);
        g_autoptr(BlScene) scene = scene_with("moons", cases[i][0], g_strstrip(settings));
        g_autoptr(GCancellable) meter = bl_meter_new();
        bl_meter_start(meter);
        bl_meter_begin(meter, "Training");
        bl_fit_free(bl_train(&(BlTraining){.sample = scene->data.points,
                                           .config = &scene->config,
                                           .cancellable = meter},
                             NULL));
        double share = 0;
        g_free(bl_meter_describe(meter, &share));
        g_assert_true(share > 0.2 && share <= 1);
        bl_meter_stop(meter);
    }
}

static void test_cancelled_training(void)
{
    g_autoptr(BlCache) cache = bl_cache_new(1 << 24);
    const BlWork work = {.cache = cache};
    for (int i = 0; bl_learner_at(i); i++) {
        g_autoptr(BlScene) scene = scene_with("moons", bl_learner_at(i)->id, "m=40 hold-out=0.2");
        g_autoptr(BlAnalysis) cancelled =
            bl_analyse_at_pace(scene, (BlDemo){3, TRUE}, NULL, BL_WITHOUT_TRAINING, &work);
        g_assert_true(bl_analysis_is_cancelled(cancelled));
        for (int bound = 0; bound < bl_bound_count(); bound++)
            g_assert_cmpint(cancelled->results->items[bound].status, ==, BL_NOT_APPLICABLE);
        g_autoptr(BlAnalysis) again = bl_analyse(scene, BL_NO_DEMO, cancelled, &work);
        g_assert_false(bl_analysis_is_cancelled(again));
        for (int bound = 0; bound < bl_bound_count(); bound++) {
            const BlResult *finished = &again->results->items[bound];
            g_test_message("%s, %s", bl_learner_at(i)->id, finished->bound->id);
            g_assert_cmpstr(cancelled->results->items[bound].unmet->requirement, ==,
                            bl_result_is_ruled_out(finished) ? finished->unmet->requirement
                                                             : "The work was not cancelled");
        }
        g_assert_cmpfloat(bound_of(again, "test-set"), >, 0);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/parts", test_parts);
    g_test_add_func("/slow-learners-report", test_slow_learners_report);
    g_test_add_func("/cancelled-training", test_cancelled_training);
    return g_test_run();
}

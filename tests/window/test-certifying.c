/* Bounds that arrive late, sweeps, compared learners and the user's own population. */
#include "command.h"
#include "gate.h"
#include "lesson-driver.h"
#include "scenes.h"

#include "views/registry.h"

static void open_noisy(const char *learner, const char *changes)
{
    g_autoptr(BlScene) scene = scene_with("moons", learner, changes);
    bl_scene_change(scene, &bl_setting_noise, 0.1);
    driver_close();
    driver_open(scene);
}

static BlStatus status_of(const char *id)
{
    return bl_results_find(driver_shown()->results, id)->status;
}

static BlTrialRunner *sweeper(void)
{
    return bl_document_trials(driver_document(), BL_SWEEP);
}

static const BlTrials *finished_sweep(void)
{
    driver_wait_until(bl_trial_runner_trials(sweeper()) && !bl_trial_runner_is_running(sweeper()));
    driver_settle();
    const BlTrials *trials = bl_trial_runner_trials(sweeper());
    g_assert_cmpint(bl_trials_finished(trials), ==, bl_trials_planned(trials));
    return trials;
}

static void click_item(const char *view, BlItem item)
{
    driver_click_on(bl_view_widget_button(find_view(driver_window(), view), item));
}

static void test_a_late_bound_does_not_hold_up_the_picture(void)
{
    open_noisy("network", "m=60 seed=3");
    gate_close(GATE_PART_TRAINING);
    for (int seed = 4; seed <= 5; seed++) {
        driver_start("resample", NULL);
        driver_wait_until(bl_scene_get(driver_painted()->scene, &bl_setting_seed) == seed);
        g_assert_true(bl_analysis_is_pending(driver_painted()));
        g_assert_cmpint(status_of("disagreement"), ==, BL_NOT_APPLICABLE);
        driver_wait_until(gate_held(GATE_PART_TRAINING) > 0);
    }
    gate_open(GATE_PART_TRAINING);
    driver_settle();
    g_autoptr(BlAnalysis) afresh = analyse(driver_scene());
    g_assert_cmpfloat(bl_results_find(driver_shown()->results, "disagreement")->value, ==,
                      bl_results_find(afresh->results, "disagreement")->value);
}

static void test_closing_while_a_bound_is_late(void)
{
    gate_close(GATE_PART_TRAINING);
    driver_start("set", "seed=77");
    driver_wait_until(gate_held(GATE_PART_TRAINING) > 0);
    driver_close();
    gate_open(GATE_PART_TRAINING);
    driver_wait_until(gate_cancelled(GATE_PART_TRAINING) > 0);
}

static void test_clicking_a_sweep_and_choosing_from_it(void)
{
    open_noisy("svm", "m=80");
    driver_act("split", "sweep");
    const BlSweep sweep = *bl_trials_sweep(finished_sweep());
    click_item("sweep", (BlItem){BL_ITEM_VALUE, 3});
    g_assert_cmpfloat(driver_setting("sigma"), ==, sweep.values[3]);

    driver_act("bound", "disagreement");
    const int lowest = bl_trials_lowest(finished_sweep(), bl_bound_index("disagreement"));
    const double unpaid =
        bl_trials_at(finished_sweep(), lowest)->bounds[bl_bound_index("disagreement")].value;
    driver_click_on(find_for_action(driver_window(), "win.choose"));
    g_assert_cmpfloat(driver_setting("sigma"), ==, sweep.values[lowest]);
    g_assert_cmpfloat(driver_setting("tries"), ==, sweep.count);
    g_assert_cmpfloat(bl_results_find(driver_shown()->results, "disagreement")->value, >, unpaid);
    g_assert_nonnull(find_for_setting(driver_window(), "tries", GTK_TYPE_EDITABLE));

    driver_act("undo", NULL);
    g_assert_cmpfloat(driver_setting("tries"), ==, 1);
    driver_act("redo", NULL);
    driver_act("swept", "hold-out");
    finished_sweep();
    assert_contains(bl_view_widget_painting(find_view(driver_window(), "sweep"))->description,
                    "no guarantee");
    driver_act("source", "moons");
    g_assert_cmpfloat(driver_setting("tries"), ==, sweep.count);
    driver_act("resample", NULL);
    g_assert_cmpfloat(driver_setting("tries"), ==, 1);
}

static void test_stopping_a_sweep(void)
{
    open_noisy("svm", "m=70 seed=9");
    gate_close(GATE_TRAINING);
    driver_start("split", "sweep");
    driver_wait_until(gate_held(GATE_TRAINING) > 0);
    g_assert_false(g_action_group_get_action_enabled(G_ACTION_GROUP(driver_window()), "choose"));
    driver_start("sweep", NULL);
    g_assert_false(bl_trial_runner_is_running(sweeper()));
    gate_open(GATE_TRAINING);
    driver_wait_until(gate_cancelled(GATE_TRAINING) > 0);
    driver_settle();
    const BlTrials *stopped = bl_trial_runner_trials(sweeper());
    g_assert_cmpint(bl_trials_finished(stopped), <, bl_trials_planned(stopped));
    press("Run");
    finished_sweep();
}

static void test_compared_learners_follow_the_points(void)
{
    open_noisy("svm", "m=60");
    driver_act("split", "compare");
    click_item("compare", (BlItem){BL_ITEM_REMEDY, 0});
    driver_act("learner", "knn");
    BlViewWidget *view = find_view(driver_window(), "compare");
    assert_contains(bl_view_widget_painting(view)->description, "B: SVM");
    driver_click((BlVec){0.9, 0.9}, 1);

    const GArray *targets = bl_view_widget_painting(view)->hits->targets;
    int rows = 0;
    for (guint i = 0; i < targets->len; i++) {
        const char *label = g_array_index(targets, BlTarget, i).label;
        rows += label && strstr(label, "A: 61") && strstr(label, "B: 61");
    }
    g_assert_cmpint(rows, ==, 1);
    click_item("compare", (BlItem){BL_ITEM_UNPIN, 0});
    g_assert_cmpint(driver_scene()->pin_count, ==, 0);
}

static void test_stepping_through_the_picks(void)
{
    open_noisy("svm", "m=80");
    g_assert_null(find_for_setting(driver_window(), "pick", GTK_TYPE_SWITCH));
    driver_act("pick", NULL);
    g_assert_nonnull(find_for_setting(driver_window(), "pick", GTK_TYPE_SWITCH));
    g_assert_cmpint(status_of("pick"), ==, BL_HOLDS);
    const int rounds = driver_shown()->trained->fit->steps.count;
    driver_act("step-through", NULL);
    g_assert_nonnull(find_view(driver_window(), "rounds"));
    for (int round = 0; round < rounds; round++) {
        g_assert_cmpint(driver_shown()->trained->fit->steps.picks->len, ==, round);
        g_assert_cmpint(status_of("pick"), ==, BL_NOT_APPLICABLE);
        driver_act("step-forward", NULL);
    }
    g_assert_cmpint(status_of("pick"), ==, BL_HOLDS);
}

static void test_own_points_as_the_population(void)
{
    driver_act("set", "noise=0.3");
    driver_act("clear", NULL);
    for (int i = 0; i < 6; i++)
        driver_click((BlVec){0.3 * i - 0.8, i % 2 ? 0.5 : -0.5}, i % 2 ? 1 : 3);
    g_assert_true(isnan(driver_shown()->trained->true_risk));
    g_autoptr(BlSample) own = bl_sample_ref(driver_scene()->data.points);
    driver_act("source", "population");
    g_assert_cmpfloat(driver_scene()->data.points->count, ==, driver_setting("m"));
    g_assert_cmpfloat(driver_shown()->trained->true_risk, ==, 0);
    driver_act("undo", NULL);
    g_assert_true(bl_sample_equal(own, driver_scene()->data.points));
}

static void test_unlabelled_file(void)
{
    driver_act("clear", NULL);
    for (int i = 0; i < 6; i++)
        driver_click((BlVec){0.3 * i - 0.8, i % 2 ? 0.5 : -0.5}, i % 2 ? 1 : 3);
    g_assert_cmpint(status_of("disagreement"), ==, BL_NOT_APPLICABLE);
    driver_start("open-unlabelled", NULL);
    driver_cancel_dialog(GTK_TYPE_FILE_CHOOSER_DIALOG);
    g_autofree char *path = write_scratch("more.csv", "0.1,0.2\n0.3,-0.4\n-0.5,0.6\n");
    driver_start("open-unlabelled", NULL);
    driver_choose_file(path);
    driver_wait_until(driver_scene()->data.unlabelled->count == 3);
    driver_settle();
    g_assert_cmpint(driver_shown()->facts->anchor.unlabelled, ==, 3);
    driver_act("remove-unlabelled", NULL);
    g_assert_cmpint(status_of("disagreement"), ==, BL_NOT_APPLICABLE);
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    driver_add_test("/late", test_a_late_bound_does_not_hold_up_the_picture);
    driver_add_test("/closing", test_closing_while_a_bound_is_late);
    driver_add_test("/choose", test_clicking_a_sweep_and_choosing_from_it);
    driver_add_test("/stop", test_stopping_a_sweep);
    driver_add_test("/compare", test_compared_learners_follow_the_points);
    driver_add_test("/pick", test_stepping_through_the_picks);
    driver_add_test("/population", test_own_points_as_the_population);
    driver_add_test("/chooser/unlabelled", test_unlabelled_file);
    return driver_run();
}

/* What is claimed for a bound follows from what is known about how its scene came to be. */
#include "scenes.h"

#include "study/claims/copied-rows.h"
#include "study/claims/hindsight.h"
#include "study/claims/next-step.h"

#define LEADING ((BlSelection){BL_LEADING_BOUND, FALSE})

static void assert_claims(const BlScene *scene, BlSelection selection, BlClaimKind kind,
                          const char *words)
{
    g_autoptr(BlAnalysis) analysis = analyse(scene);
    const BlHeadline headline = bl_headline(analysis, selection);
    g_autofree char *text = bl_headline_text(&headline, FALSE);
    assert_contains(text, words);
    g_assert_cmpstr(bl_claim_kind_id(headline.kind), ==, bl_claim_kind_id(kind));
    g_assert_cmpint(strstr(text, "confidence") != NULL, ==, kind == BL_GUARANTEE);
}

/* As the user would, having seen the scene. */
static void change(BlScene **scene, const char *changes)
{
    g_autoptr(BlScene) seen = *scene;
    *scene = bl_scene_copy(seen);
    change_settings(*scene, changes);
    bl_scene_note_changes(*scene, seen);
}

static void take_step(BlScene **scene, BlNextStep step)
{
    g_autoptr(BlScene) seen = *scene;
    g_autoptr(BlAnalysis) analysis = analyse(seen);
    const BlHeadline headline = bl_headline(analysis, LEADING);
    g_autofree char *label = bl_next_step_label(step, &headline);
    g_assert_nonnull(label);
    *scene = bl_next_step_take(step, &headline);
    bl_scene_note_changes(*scene, seen);
}

static void test_leading_bound(void)
{
    static const char *const cases[][3] = {
        {"svm", "cost=inf", "compression-set"},    {"svm", "noise=0.1 hold-out=0.5", "test-set"},
        {"perceptron", "noise=0.2", "exact-tail"}, {"parzen", "", "margin-averaged"},
        {"ensemble", "", "ensemble-vote"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(BlScene) scene = scene_with("line", cases[i][0], cases[i][1]);
        g_autoptr(BlAnalysis) analysis = analyse(scene);
        g_assert_cmpstr(bl_headline(analysis, LEADING).result->bound->id, ==, cases[i][2]);
    }
}

static void test_a_setting_changed_in_hindsight(void)
{
    g_autoptr(BlScene) scene = scene_with("circles", "svm", "kernel=rbf sigma=0.5 m=400 gap=0.1");
    assert_claims(scene, LEADING, BL_GUARANTEE, "95% confidence");
    change(&scene, "k=5"); /* which an SVM does not use */
    assert_claims(scene, LEADING, BL_GUARANTEE, "95% confidence");
    change(&scene, "sigma=0.7");
    assert_claims(scene, LEADING, BL_CONDITIONAL, "was changed after these points were seen");
    change(&scene, "sigma=0.5");
    assert_claims(scene, LEADING, BL_GUARANTEE, "95% confidence");
    change(&scene, "sigma=0.7");
    take_step(&scene, BL_DRAW_AFRESH);
    assert_claims(scene, LEADING, BL_GUARANTEE, "95% confidence");
}

static void test_tries_share_one_confidence(void)
{
    g_autoptr(BlScene) scene = scene_with("line", "svm", "m=400 hold-out=0.5 tries=20");
    assert_claims(scene, LEADING, BL_GUARANTEE, "95% confidence");
    bl_settings_set(&scene->hindsight.swept, bl_setting_find("cost"), 25);
    change(&scene, "cost=3.217");
    assert_claims(scene, LEADING, BL_CONDITIONAL, "no sweep has paid");
}

static void test_a_bound_picked_in_hindsight(void)
{
    g_autoptr(BlScene) scene = scene_with("line", "svm", "cost=inf m=300");
    const int other = bl_bound_index("stable");
    assert_claims(scene, (BlSelection){other, FALSE}, BL_GUARANTEE, "95% confidence");
    assert_claims(scene, (BlSelection){other, TRUE}, BL_CONDITIONAL, "This bound was picked");
    assert_claims(scene, (BlSelection){bl_bound_index("compression-set"), TRUE}, BL_GUARANTEE,
                  "95% confidence");
}

static void test_erased_errors(void)
{
    g_autoptr(BlScene) scene = scene_with("line", "svm", "m=900 noise=0.25");
    g_autoptr(BlSample) clean = draw_sample("line", 900, 0, 1);
    bl_data_splice(&scene->data, 0, 900, clean->points, clean->count);
    change_settings(scene, "cost=inf");
    assert_claims(scene, LEADING, BL_BROKEN, "changed by hand");
    take_step(&scene, BL_DRAW_AFRESH);
    g_assert_false(scene->data.edited);
}

static void test_clicked_points(void)
{
    g_autoptr(BlScene) scene = scene_with(NULL, "svm", "kernel=linear cost=inf");
    g_autoptr(BlSample) clicks = SAMPLE({{-0.5, -0.4}, -1}, {{-0.5, 0.4}, -1}, {{-0.8, 0}, -1},
                                        {{0.5, 0}, 1}, {{0.9, 0.3}, 1});
    bl_data_splice(&scene->data, 0, 0, clicks->points, clicks->count);
    assert_claims(scene, LEADING, BL_NO_CLAIM, "0.25 with 78 points");
    assert_claims(scene, LEADING, BL_NO_CLAIM, "coin");
}

static void test_more_points_reach_the_promise(void)
{
    g_autoptr(BlScene) scene = scene_with("line", "svm", "cost=inf m=12");
    take_step(&scene, BL_DRAW_MORE);
    g_assert_cmpint(scene->data.points->count, >, 50);
    assert_claims(scene, LEADING, BL_GUARANTEE, "95% confidence");
}

static BlScene *file_of_copies(int places, int times, const char *changes)
{
    g_autoptr(BlSample) flips = draw_sample("line", places, 0.5, 3);
    g_autofree BlPoint *rows = g_new(BlPoint, (gsize)places * times);
    for (int i = 0; i < places * times; i++)
        rows[i] = flips->points[i % places];
    return scene_of_file(bl_sample_from_points(rows, places * times), "knn", changes);
}

static void test_copied_rows(void)
{
    g_autoptr(BlScene) scene = file_of_copies(800, 4, "hold-out=0.25");
    g_autoptr(BlAnalysis) analysis = analyse(scene);
    for (int i = 0; i < bl_bound_count(); i++)
        g_assert_cmpint(analysis->results->items[i].status, ==, BL_NOT_APPLICABLE);
    assert_claims(scene, LEADING, BL_NO_CLAIM, "2400 rows look like copies");

    g_autoptr(BlScene) kept = bl_scene_ref(scene);
    take_step(&kept, BL_KEEP_COPIES);
    assert_claims(kept, LEADING, BL_GUARANTEE, "95% confidence");
    take_step(&scene, BL_DROP_COPIES);
    g_assert_cmpint(scene->data.points->count, ==, 800);
    assert_claims(scene, LEADING, BL_GUARANTEE, "coin");
}

static void test_what_does_not_look_like_copies(void)
{
    BlPoint grid[200];
    for (int i = 0; i < 200; i++)
        grid[i] = (BlPoint){{i % 7, i % 9}, i % 7 > 3 ? 1 : -1};
    g_autoptr(BlScene) gridded = scene_of_file(bl_sample_from_points(grid, 200), "knn", "");
    g_autoptr(BlScene) few = file_of_copies(4, 10, "");
    g_autoptr(BlScene) enough = file_of_copies(5, 10, "");
    g_assert_cmpint(bl_data_drop_copies(&gridded->data), ==, 0);
    g_assert_cmpint(bl_data_drop_copies(&few->data), ==, 0);
    g_assert_cmpint(bl_data_drop_copies(&enough->data), ==, 45);
}

static void test_noise_is_not_mended_by_more_points(void)
{
    g_autoptr(BlScene) scene = scene_with("line", "svm", "noise=0.1 kernel=linear");
    g_autoptr(BlAnalysis) analysis = analyse(scene);
    const BlHeadline headline = bl_headline(analysis, LEADING);
    assert_claims(scene, LEADING, BL_NO_CLAIM, "more kept points");
    g_assert_null(bl_next_step_label(BL_DRAW_MORE, &headline));
    take_step(&scene, BL_HOLD_OUT_AFRESH);
    assert_claims(scene, LEADING, BL_GUARANTEE, "Test set");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/leading", test_leading_bound);
    g_test_add_func("/hindsight/setting", test_a_setting_changed_in_hindsight);
    g_test_add_func("/hindsight/tries", test_tries_share_one_confidence);
    g_test_add_func("/hindsight/bound", test_a_bound_picked_in_hindsight);
    g_test_add_func("/broken", test_erased_errors);
    g_test_add_func("/few-points/clicked", test_clicked_points);
    g_test_add_func("/few-points/drawn", test_more_points_reach_the_promise);
    g_test_add_func("/copies/found", test_copied_rows);
    g_test_add_func("/copies/not-found", test_what_does_not_look_like_copies);
    g_test_add_func("/noise", test_noise_is_not_mended_by_more_points);
    return g_test_run();
}

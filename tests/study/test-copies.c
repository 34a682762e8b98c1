/* Identical points do not inflate the compression set. */
#include "scenes.h"

static BlScene *drawn_from(const char *source, const char *learner, const char *settings)
{
    BlScene *scene = scene_with(NULL, learner, settings);
    bl_data_take_points(&scene->data, draw_sample(source, 20, 0, 1));
    bl_data_draw(&scene->data, &bl_source_population);
    return scene;
}

static int rank_of(const BlSample *sample, int index)
{
    int rank = 0;
    for (int i = 0; i < index; i++)
        rank += bl_point_equal(sample->points[i], sample->points[index]);
    return rank;
}

static void test_only_the_first_is_kept(void)
{
    static const char *const cases[][2] = {
        {"svm", "m=5000 cost=inf"}, {"knn", "m=5000"}, {"knn", "m=500 noise=0.2"}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(BlScene) scene = drawn_from("moons", cases[i][0], cases[i][1]);
        g_autoptr(BlAnalysis) analysis = analyse(scene);
        const BlTrained *trained = analysis->trained;
        int errors_outside = 0;
        for (int j = 0; j < trained->sample->count; j++) {
            g_assert_true(!trained->kept[j] || rank_of(trained->sample, j) == 0);
            errors_outside += !trained->kept[j] && bl_trained_errs_at(trained, j);
        }
        g_assert_cmpint(analysis->facts->errors_outside, ==, errors_outside);
        g_assert_cmpint(errors_outside > 0, ==, bl_scene_get(scene, &bl_setting_noise) > 0);
        g_assert_true(analysis->reconstruction->same);
    }
}

/* At ±0.5 on a line, each class needs a weight of 2 in all. */
static void test_a_soft_margin_keeps_enough(void)
{
    static const struct {
        double cost;
        int each;
    } cases[] = {{10, 1}, {1.5, 2}, {0.7, 4}, {0.3, 8}, {0.11, 20}, {0.05, 20}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        BlSample *points = bl_sample_new(40);
        for (int j = 0; j < points->count; j++)
            points->points[j] = (BlPoint){{j % 2 - 0.5, 0}, 2 * (j % 2) - 1};
        g_autoptr(BlScene) scene = scene_of_file(points, "svm", "kernel=linear");
        bl_scene_set(scene, bl_setting_find("cost"), cases[i].cost);
        g_autoptr(BlAnalysis) analysis = analyse(scene);
        for (int j = 0; j < points->count; j++)
            g_assert_cmpint(analysis->trained->kept[j], ==, j < 2 * cases[i].each);
        g_assert_true(analysis->reconstruction->same);
    }
}

static void test_the_rule_is_stable(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int round = 0; round < 60; round++) {
        g_autoptr(BlScene) scene = drawn_from(round % 2 ? "line" : "moons", "svm",
                                              round % 2 ? "kernel=linear m=200" : "m=200");
        bl_scene_set(scene, bl_setting_find("cost"), pow(10, g_rand_double_range(random, -1.5, 1)));
        bl_scene_set(scene, &bl_setting_noise, round % 3 ? 0 : 0.05);
        bl_scene_change(scene, &bl_setting_seed, round);
        g_autoptr(BlTrained) whole =
            bl_trained_new(&scene->data, &scene->config, NULL, &(BlWork){0});
        g_autofree gboolean *gone = g_new(gboolean, whole->sample->count);
        for (int i = 0; i < whole->sample->count; i++)
            gone[i] = !whole->kept[i] && (round % 4 == 0 || g_rand_boolean(random));
        bl_data_delete(&scene->data, gone);
        g_autoptr(BlTrained) fewer =
            bl_trained_new(&scene->data, &scene->config, NULL, &(BlWork){0});
        for (int i = 0, j = 0; i < whole->sample->count; i++) {
            if (gone[i])
                continue;
            g_assert_cmpint(fewer->kept[j], ==, whole->kept[i]);
            g_assert_cmpfloat_with_epsilon(fewer->decisions[j], whole->decisions[i], 2e-5);
            j++;
        }
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/first", test_only_the_first_is_kept);
    g_test_add_func("/soft-margin", test_a_soft_margin_keeps_enough);
    g_test_add_func("/stable", test_the_rule_is_stable);
    return g_test_run();
}

/* The table that a scene keeps: other columns, principal components, and what they cost. */
#include "scenes.h"

#include "bounds/conditions.h"
#include "core/text.h"
#include "readers/formats.h"
#include "readers/pairs.h"
#include "readers/remap.h"
#include "readers/test-set.h"
#include "scenes/scene-file.h"
#include "views/registry.h"

#define ROWS 120

/* Only "u" and "v" together tell the classes apart, as a disc inside a ring. */
static BlTable *wide_table(guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = g_string_new("noise,u,more,v,kind\n");
    for (int i = 0; i < ROWS; i++) {
        const double angle = g_rand_double_range(random, 0, 2 * G_PI);
        const double radius = i % 2 ? 3 : g_rand_double(random);
        const double noise = g_rand_double(random);
        g_string_append_printf(text, "%f,%f,%f,%f,%s\n", noise, radius * cos(angle),
                               50 * noise + 9 * g_rand_double(random), radius * sin(angle),
                               i % 2 ? "out" : "in");
    }
    return bl_table_read(text->str, NULL, NULL);
}

static BlScene *scene_from(const BlTable *table, BlChoices choices, const char *settings)
{
    BlScene *scene = scene_with(NULL, "svm", settings);
    g_autoptr(BlDataset) dataset = bl_dataset_new(table, &choices, NULL);
    bl_dataset_fill(dataset, BL_SCALE_AUTO, "wide.csv", &scene->data);
    return scene;
}

static void add_test_set(BlScene *scene, const BlTable *table)
{
    g_autoptr(BlDataset) test = bl_dataset_new_test_for(table, &scene->data, NULL, NULL);
    bl_dataset_fill_test(test, &scene->data);
}

static BlScene *saved_and_opened(const BlScene *scene)
{
    const BlViewState view = bl_view_state_initial();
    g_autofree char *text = bl_scene_write(scene, &view);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    BlPage page = {0};
    g_assert_true(bl_scene_read(text, &page, notes, NULL));
    g_assert_cmpuint(notes->len, ==, 0);
    g_assert_true(bl_scene_equal(page.scene, scene));
    return page.scene;
}

static void test_other_columns_after_saving(void)
{
    g_autoptr(BlTable) table = wide_table(1);
    g_autoptr(BlTable) test = wide_table(2);
    g_autoptr(BlScene) first = scene_from(table, (BlChoices){.columns = {"noise", "u"}}, "");
    add_test_set(first, test);
    bl_text_assign(&first->data.names[BL_NAME_Y], "my name");
    bl_scene_pin(first);
    g_autoptr(BlScene) opened = saved_and_opened(first);

    const BlChoices other = {.columns = {"v", "u"}, .positive = "in"};
    g_autoptr(BlDataset) dataset = bl_dataset_new(opened->data.backing.table, &other, NULL);
    g_autoptr(BlScene) changed = bl_scene_remapped(opened, dataset);
    g_autoptr(BlScene) direct = scene_from(table, other, "");
    add_test_set(direct, test);
    g_assert_true(bl_sample_equal(changed->data.points, direct->data.points));
    g_assert_true(bl_sample_equal(changed->data.test, direct->data.test));
    g_assert_true(bl_data_equal(&changed->pins[0].data, &changed->data));
    g_assert_cmpstr(changed->data.names[BL_NAME_X], ==, "v");
    g_assert_cmpstr(changed->data.names[BL_NAME_Y], ==, "my name");
}

static void test_pairs(void)
{
    g_autoptr(BlTable) table = wide_table(1);
    g_autoptr(GArray) pairs = bl_pairs_rank(table, 4, (BlClassChoice){0}, 10, NULL);
    g_assert_cmpuint(pairs->len, ==, 6);
    g_assert_cmpint(g_array_index(pairs, BlPair, 0).x, ==, 1);
    g_assert_cmpint(g_array_index(pairs, BlPair, 0).y, ==, 3);
    g_assert_cmpint(g_array_index(pairs, BlPair, 5).x, ==, 0);
    g_assert_cmpint(g_array_index(pairs, BlPair, 5).y, ==, 2);
    g_assert_cmpint(bl_count_axis_choices(table, 4), ==, 7);
}

static void test_a_pair_is_paid_for(void)
{
    g_autoptr(BlTable) table = wide_table(1);
    g_autoptr(BlScene) picked =
        scene_from(table, (BlChoices){.columns = {"u", "v"}, .axis_choices = 7},
                   "delta=0.07 tries=2 hold-out=0.2");
    g_autoptr(BlScene) known =
        scene_from(table, (BlChoices){.columns = {"u", "v"}}, "delta=0.005 hold-out=0.2");
    g_autoptr(BlScene) opened = saved_and_opened(picked);
    g_autoptr(BlAnalysis) paying = analyse(opened);
    g_autoptr(BlAnalysis) strict = analyse(known);
    g_assert_cmpint(bl_results_find(paying->results, "test-set")->status, ==, BL_HOLDS);
    for (int i = 0; i < bl_bound_count(); i++)
        if (strict->results->items[i].status != BL_NOT_APPLICABLE)
            g_assert_cmpfloat_with_epsilon(paying->results->items[i].value,
                                           strict->results->items[i].value, 1e-9);
    g_autofree char *sentences = bl_assumption_sentences(BL_ASSUMES_FIXED_SETTINGS, paying->facts);
    assert_contains(sentences, "the axes from 7 choices");
}

static void test_components(void)
{
    /* The correlation of a and b is 0.8, and c is constant. So the variances are 1.8 and 0.2. */
    g_autoptr(BlTable) table =
        bl_table_read("a,b,c,label\n2,20,7,p\n1,10,7,p\n-2,-10,7,q\n-1,-20,7,q\n", NULL, NULL);
    g_autoptr(BlScene) scene = scene_from(table, (BlChoices){.projects = TRUE}, "");
    const double unit = 1 / sqrt(5);
    const BlVec expected[] = {{4 * unit, 0}, {2 * unit, 0}, {-3 * unit, -unit}, {-3 * unit, unit}};
    for (int i = 0; i < 4; i++)
        g_assert_cmpfloat(bl_vec_length(bl_vec_sub(scene->data.points->points[i].at, expected[i])),
                          <, 1e-12);
}

static void assert_fitted_to_training(const BlData *data)
{
    g_autofree gboolean *held_out = bl_data_held_out(data);
    BlVec sum = {0, 0};
    double products = 0;
    for (int i = 0; i < data->points->count; i++) {
        const BlVec at = held_out[i] ? (BlVec){0, 0} : data->points->points[i].at;
        sum = bl_vec_add(sum, at);
        products += at.x * at.y;
    }
    g_assert_cmpfloat(bl_vec_length(sum) + fabs(products), <, 1e-9);
}

static void test_components_never_see_test_points(void)
{
    g_autoptr(BlTable) table = wide_table(1);
    g_autoptr(BlScene) first = scene_from(table, (BlChoices){.projects = TRUE}, "hold-out=0.3");
    assert_fitted_to_training(&first->data);
    add_test_set(first, table);
    g_autoptr(BlScene) scene = saved_and_opened(first);
    change_settings(scene, "hold-out=0.5 seed=3");
    assert_fitted_to_training(&scene->data);
    g_assert_true(bl_sample_equal(scene->data.test, scene->data.points));

    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    bl_data_take_test(&scene->data, bl_sample_new(0));
    bl_data_shuffle(&scene->data, random);
    g_autoptr(BlSample) moved = bl_projection_apply(
        scene->data.projection, scene->data.backing.features, scene->data.points);
    g_assert_true(bl_sample_equal(moved, scene->data.points));
}

static void test_only_a_test_set_bounds_components(void)
{
    g_autoptr(BlTable) table = wide_table(1);
    g_autoptr(BlScene) scene = scene_from(table, (BlChoices){.projects = TRUE}, "hold-out=0.3");
    g_autoptr(BlAnalysis) analysis = analyse(scene);
    for (int i = 0; i < bl_bound_count(); i++)
        g_assert_cmpint(analysis->results->items[i].unmet == &bl_needs_given_axes, ==,
                        i != bl_bound_index("test-set"));
    g_assert_cmpint(bl_results_find(analysis->results, "test-set")->assumes, ==,
                    BL_ASSUMES_RANDOM_SAMPLE | BL_ASSUMES_FIXED_SETTINGS);

    /* These test points are training points, which had a part in the axes. */
    g_autoptr(BlScene) picking =
        scene_from(table, (BlChoices){.projects = TRUE}, "pick=on pick-cap=0");
    g_autoptr(BlAnalysis) picked = analyse(picking);
    g_assert_cmpint(bl_results_find(picked->results, "test-set")->status, ==, BL_NOT_APPLICABLE);

    /* After an edit the axes cannot be fitted again, and the bound says what it then assumes. */
    g_autoptr(BlScene) edited = bl_scene_copy(scene);
    bl_data_splice(&edited->data, 0, 0, &(BlPoint){{0, 0}, 1}, 1);
    change_settings(edited, "seed=2");
    g_autoptr(BlAnalysis) after = analyse(edited);
    g_assert_true(bl_results_find(after->results, "test-set")->assumes & BL_ASSUMES_FIXED_FRAME);
}

static void test_deleting_keeps_the_split(void)
{
    g_autoptr(BlScene) scene = scene_with("moons", "svm", "m=60 hold-out=0.3");
    g_autofree gboolean *expected = bl_data_held_out(&scene->data);
    for (int count = 60; count > 30; count--) {
        gboolean gone[60] = {0};
        const int index = count * 7 % (count - 1);
        gone[index] = TRUE;
        bl_data_delete(&scene->data, gone);
        memmove(expected + index, expected + index + 1, (count - index - 1) * sizeof *expected);
        g_autoptr(BlScene) opened = saved_and_opened(scene);
        g_autofree gboolean *held_out = bl_data_held_out(&opened->data);
        g_assert_cmpmem(held_out, (int)((count - 1) * sizeof *held_out), expected,
                        (int)((count - 1) * sizeof *expected));
    }
}

static void test_the_view_fits_small_ranges(void)
{
    static const char *const texts[] = {"0.011,0.002,a\n0.019,0.008,b\n",
                                        "0.5,0.5,a\n0.500000001,0.500000002,b\n",
                                        "1e-30,0,a\n3e-30,1e-30,b\n"};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(BlTable) table = bl_table_read(texts[i], NULL, NULL);
        g_autoptr(BlScene) scene = scene_from(table, (BlChoices){0}, "");
        const BlBox points = bl_sample_extent(scene->data.points);
        const BlBox view = bl_data_extent(&scene->data);
        g_assert_true(bl_frame_is_identity(scene->data.frame));
        g_assert_true(bl_box_contains(view, points.min) && bl_box_contains(view, points.max));
        g_assert_cmpfloat(bl_vec_length(bl_box_size(view)), <,
                          1.5 * bl_vec_length(bl_box_size(points)));
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/other-columns", test_other_columns_after_saving);
    g_test_add_func("/pairs", test_pairs);
    g_test_add_func("/paid", test_a_pair_is_paid_for);
    g_test_add_func("/components/values", test_components);
    g_test_add_func("/components/unseen", test_components_never_see_test_points);
    g_test_add_func("/components/bounds", test_only_a_test_set_bounds_components);
    g_test_add_func("/deleting", test_deleting_keeps_the_split);
    g_test_add_func("/small-ranges", test_the_view_fits_small_ranges);
    return g_test_run();
}

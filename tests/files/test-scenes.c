/* Scene files, and the numbers that are exported. */
#include "scenes.h"

#include "core/error.h"
#include "core/text.h"
#include "export/export.h"
#include "input/input.h"
#include "readers/formats.h"
#include "reports/report.h"
#include "views/registry.h"
#include "views/view-fields.h"

static BlPage read_page(const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    BlPage page = {0};
    bl_scene_read(text, &page, notes, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(notes->len, ==, 0);
    return page;
}

static char *report_on(const BlScene *scene)
{
    g_autoptr(BlAnalysis) analysis = analyse(scene);
    const BlHeadline headline = bl_headline(analysis, (BlSelection){BL_LEADING_BOUND, FALSE});
    return bl_report_json(&headline, NULL);
}

static void assert_round_trip(const BlScene *scene, BlViewState view)
{
    g_autofree char *text = bl_scene_write(scene, &view);
    g_auto(BlPage) again = read_page(text);
    assert_contains(text, "\"version\": 3,");
    g_assert_true(bl_scene_equal(scene, again.scene));
    g_assert_true(bl_view_state_equal(&view, &again.view));
    g_autofree char *before = report_on(scene);
    g_autofree char *after = report_on(again.scene);
    g_assert_cmpstr(before, ==, after);
}

/* Checks what the permanent files of all versions have in common. */
static BlPage open_permanent_file(const char *name)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, "data", name, NULL), &text,
                                      NULL, NULL));
    const BlPage page = read_page(text);
    const BlScene *scene = page.scene;
    const BlSettings expected = parse_settings(
        "kernel=linear sigma=0.25 degree=2 cost=inf epochs=50 box=3 rvm-box=255 members=7 k=5 "
        "delta=0.01 prior=0.3 m=120 noise=0.1 gap=0.05 seed=9 hold-out=0.01 runs=40",
        bl_setting_find);
    for (int i = 0; i < expected.count; i++)
        g_assert_cmpfloat(bl_scene_get(scene, expected.items[i].setting), ==,
                          expected.items[i].value);
    g_assert_cmpstr(bl_data_name(&scene->data, BL_NAME_X), ==, "age");
    g_assert_cmpstr(bl_data_class_name(&scene->data, +1), ==, "<b>&");
    g_assert_cmpstr(scene->words.text[BL_WORDS_CAPTION], ==, "This file never changes.");
    g_assert_cmpstr(scene->words.text[BL_WORDS_TASK], ==, "Größe");
    g_assert_true(bl_frame_equal(scene->data.frame, (BlFrame){{40, 80000}, {20, 60000}}));
    g_assert_true(bl_view_state_has_overlay(&page.view, bl_overlay_index("posterior")));
    g_assert_cmpstr(page.view.panel->id, ==, "margins");
    g_assert_cmpint(scene->pin_count, ==, 2);
    g_assert_true(scene->pins[0].config.learner == &bl_learner_knn);
    g_assert_true(bl_data_equal(&scene->pins[0].data, &scene->data));
    g_assert_cmpint(scene->pins[1].data.points->count, ==, 1);
    g_assert_cmpint(scene->pins[1].data.test->count, ==, 0);
    assert_round_trip(scene, page.view);
    return page;
}

static void test_version_1_opens_whole(void)
{
    /* As the program that wrote version 1 reported them. */
    static const struct {
        const char *id;
        double value;
    } bounds[] = {
        {"compression-set", 3.8916120081680186},
        {"compression-prior", 3.863232841258714},
        {"margin-stochastic", 0.9740446405587516},
        {"exact-tail", 0.979587585476807},
        {"change", 0.9789530193990235},
        {"test-set", 0.994987437106623},
    };
    g_auto(BlPage) page = open_permanent_file("version-1.boundlab");
    g_autoptr(BlSample) points = SAMPLE({{20, 20000}, -1}, {{30, 80000}, -1}, {{50, 80000}, +1},
                                        {{nextafter(60, 61), 140000}, +1});
    g_assert_true(bl_sample_equal(page.scene->data.points, points));
    g_assert_true(page.scene->data.edited);

    g_autoptr(BlAnalysis) analysis = analyse(page.scene);
    g_assert_cmpint(analysis->facts->compression_size, ==, 2);
    g_assert_cmpfloat_with_epsilon(analysis->trained->geometric_margin, 0.5, 1e-9);
    g_assert_cmpint(analysis->facts->test_errors, ==, 1);
    for (gsize i = 0; i < G_N_ELEMENTS(bounds); i++) {
        const BlResult *result = bl_results_find(analysis->results, bounds[i].id);
        g_assert_cmpfloat_with_epsilon(result->value, bounds[i].value, 1e-9);
        g_assert_true(result->assumes & BL_ASSUMES_FIXED_FRAME);
    }
}

static void test_version_2_opens_whole(void)
{
    g_auto(BlPage) page = open_permanent_file("version-2.boundlab");
    g_assert_cmpstr(bl_data_name(&page.scene->data, BL_NAME_FILE), ==, "staff.csv");
    const BlViewState *view = &page.view;
    g_assert_true(view->stage[0] == &bl_view_terms && view->stage[1] == &bl_view_boundary);
    g_assert_true(view->inspecting && view->logarithmic);
    g_assert_cmpint(view->selected, ==, bl_bound_index("lossy-set"));
    g_assert_cmphex(view->starred, ==, (BlSet)1 << bl_bound_index("stable"));
    g_assert_cmphex(view->hidden_bounds, ==, (BlSet)1 << bl_bound_index("change"));
    g_assert_cmphex(view->hidden_layers, ==, 1 << BL_LAYER_REGIONS);
    g_assert_true(bl_set_has(view->controls, BL_CONTROL_LEARNER));
    assert_round_trip(page.scene, page.view);
    const BlData *pinned = &page.scene->pins[1].data;
    g_assert_cmpstr(pinned->source->id, ==, "line");
    g_assert_cmpstr(bl_data_name(pinned, BL_NAME_X), ==, "across");
    g_assert_cmpfloat(bl_data_distribution(pinned).noise, ==, 0.2);
    g_assert_true(pinned->edited && bl_frame_is_identity(pinned->frame));

    /* Two support vectors, and the two corners that fix the frame. */
    g_autoptr(BlAnalysis) analysis = analyse(page.scene);
    g_assert_cmpint(analysis->facts->sample_size, ==, 5);
    g_assert_cmpint(analysis->facts->compression_size, ==, 4);
    g_assert_cmpfloat_with_epsilon(analysis->trained->geometric_margin, 0.5, 1e-9);
    g_assert_cmpint(bl_results_find(analysis->results, "compression-set")->assumes, ==,
                    BL_ASSUMES_RANDOM_SAMPLE | BL_ASSUMES_FIXED_SETTINGS);
}

static void test_version_3_opens_whole(void)
{
    g_auto(BlPage) page = open_permanent_file("version-3.boundlab");
    const BlHindsight *hindsight = &page.scene->hindsight;
    g_assert_cmpstr(hindsight->first_learner, ==, "knn");
    g_assert_cmpfloat(bl_settings_get(&hindsight->first_values, bl_setting_find("sigma")), ==, 0.3);
    g_assert_true(isinf(bl_settings_get(&hindsight->first_values, bl_setting_find("cost"))));
    g_assert_cmpfloat(bl_settings_get(&hindsight->swept, bl_setting_find("cost")), ==, 9);
    g_assert_cmpstr(hindsight->tuned, ==, "points");
    g_assert_true(page.scene->data.keeps_repeats && page.view.selected_late);
    assert_round_trip(page.scene, page.view);
}

static void test_reopening_gives_the_same_numbers(void)
{
    for (int i = 0; bl_learner_at(i); i++) {
        g_autoptr(BlScene) scene =
            scene_with("spirals", bl_learner_at(i)->id,
                       "m=60 noise=0.05 sigma=0.123456789012345 hold-out=0.2");
        bl_scene_pin(scene);
        bl_text_assign(&scene->words.text[BL_WORDS_CAPTION],
                       "two\nlines, \"quoted\" \\ [1,\n 2] 😀");
        bl_data_splice(&scene->data, 3, 1, &(BlPoint){{1e-300, 5e-324}, +1}, 1);
        assert_round_trip(scene, bl_view_state_initial());
    }
    g_autoptr(BlScene) extreme = bl_scene_new();
    bl_data_take_points(&extreme->data, SAMPLE({{1e17, -1.7e308}, +1}, {{1e-8, -3e-9}, +1},
                                               {{-123456789012345680.0, 1e22}, -1}));
    assert_round_trip(extreme, bl_view_state_initial());
}

static void test_further_points_are_saved(void)
{
    g_autoptr(BlScene) scene = scene_of_file(draw_sorted_file("moons", 60, 0.1, 1), "svm",
                                             "pick=on pick-start=0.25 pick-cap=none tries=25 m=40");
    g_autoptr(BlSample) further = draw_sorted_file("moons", 80, 0, 2);
    bl_scene_pin(scene);
    bl_data_take_unlabelled(&scene->data, bl_sample_without_labels(further));
    BlViewState view = bl_view_state_initial();
    view.swept = bl_setting_find("pick-cap");
    view.shows_ideal = !view.shows_ideal;
    assert_round_trip(scene, view);

    /* Each pin differs from the scene in the lists that it has. */
    bl_scene_pin(scene);
    bl_data_draw(&scene->data, &bl_source_population);
    assert_round_trip(scene, view);
    bl_scene_pin(scene);
    bl_data_draw(&scene->data, bl_source_find("xor", NULL));
    assert_round_trip(scene, view);
}

static void test_population_is_checked(void)
{
#define WITH(members)                                                                              \
    "{\"format\": \"boundlab-scene\", \"version\": 2, \"learner\": \"svm\", " members "}"
    g_auto(BlPage) page = read_page(WITH("\"source\": \"population\", \"scale\": \"auto\", "
                                         "\"population\": [[0, 0, -1], [8, 6, 1]]"));
    g_assert_cmpint(page.scene->data.points->count, ==, 200);
    g_assert_true(bl_frame_equal(page.scene->data.frame, (BlFrame){{4, 3}, {4, 3}}));

    static const char *const damaged[] = {
        WITH("\"source\": \"population\""),
        WITH("\"source\": \"moons\", \"population\": [[0, 0, 1]]"),
        WITH("\"points\": [], \"population\": [[0, 0, 1]]")};
    for (gsize i = 0; i < G_N_ELEMENTS(damaged); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
        g_auto(BlPage) refused = {0};
        g_assert_false(bl_scene_read(damaged[i], &refused, notes, &error));
        assert_contains(error->message, "population");
    }
}

#define HEAD "{\"format\": \"boundlab-scene\", \"version\": 1, \"learner\": \"svm\", "

static void test_damaged_scenes(void)
{
    g_autofree char *deep = g_strnfill(100000, '[');
    const char *const cases[][2] = {
        {"{\"format\": \"boundlab-scene\", \"version\": 4}", "newer Boundlab"},
        {"{\"a\": 1}", "not a Boundlab scene"},
        {HEAD "\n\"points\": [[1, 2, 1], [3,", "damaged at line 2"},
        {HEAD "\"points\": [[1, 2, 1], [3, 4, 0]]}", "entry 2 of “points”"},
        {HEAD "\"points\": [[1, 1e999, 1]]}", "1e999"},
        {"{\"format\": \"boundlab-scene\", \"version\": 2, \"learner\": \"svm\", \"scale\": 1}",
         "“scale”"},
        {HEAD "\"points\": 7}", "“points”"},
        {HEAD "\"edited\": false}", "“points”"},
        {HEAD "\"points\": [], \"settings\": {\"k\": 4}}", "odd number"},
        {HEAD "\"points\": [], \"settings\": {\"sigam\": 4}}", "“sigam”"},
        {HEAD "\"points\": [], \"frame\": {\"radius\": [0, 1]}}", "“radius”"},
        {HEAD "\"points\": [], \"pins\": [null]}", "“pins”"},
        {HEAD "\"source\": \"moons\", \"settings\": {\"gap\": 0.9}}", "at most 0.25"},
        {deep, "limit of 16 levels"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
        BlPage page = {0};
        g_assert_false(bl_scene_read(cases[i][0], &page, notes, &error));
        g_assert_null(page.scene);
        g_assert_error(error, BL_ERROR, BL_ERROR_DATA);
        assert_contains(error->message, cases[i][1]);
    }
}

static void test_new_points_keep_words_and_pins(void)
{
    g_auto(BlPage) page = open_permanent_file("version-2.boundlab");
    for (int cleared = 0; cleared <= 1; cleared++) {
        g_autoptr(BlScene) scene = bl_scene_copy(page.scene);
        if (cleared)
            bl_data_forget(&scene->data);
        else
            bl_data_draw(&scene->data, bl_source_find("xor", NULL));
        g_assert_cmpint(scene->data.points->count, ==, cleared ? 0 : 120);
        g_assert_cmpstr(bl_data_name(&scene->data, BL_NAME_X), !=, "age");
        g_assert_cmpstr(bl_scene_title(scene), ==, "Every member of version 2");
        g_assert_cmpstr(scene->words.text[BL_WORDS_TASK], ==, "Größe");
        g_assert_cmpint(scene->pin_count, ==, 2);
        g_assert_true(bl_data_equal(&scene->pins[0].data, &page.scene->data));
        assert_round_trip(scene, page.view);
    }
}

static char *export_text(const BlScene *scene, const char *what, BlFormatId format)
{
    const BlExportRequest request = {.what = bl_exportable_find(what, NULL),
                                     .format = format,
                                     .scene = scene,
                                     .demo = BL_NO_DEMO};
    g_autoptr(GBytes) bytes = bl_export(&request, &(BlWork){0}, NULL);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static void test_users_text_is_inert(void)
{
    g_autoptr(BlScene) scene = scene_with("blobs", "svm", "m=12");
    bl_text_assign(&scene->data.names[BL_NAME_POSITIVE], "=1+1");
    bl_text_assign(&scene->data.names[BL_NAME_NEGATIVE], "50%_a, \"\\input{x}\"");
    g_autofree char *csv = export_text(scene, "points", BL_FORMAT_CSV);
    assert_contains(csv, ",'=1+1\n");
    assert_contains(csv, ",\"50%_a, \"\"\\input{x}\"\"\"\n");
    g_autofree char *latex = export_text(scene, "bounds", BL_FORMAT_LATEX);
    assert_contains(latex,
                    "50\\%\\_a, \\UseTextSymbol{T1}{\\textquotedbl}\\textbackslash{}input\\{x\\}");

    g_autoptr(BlTable) table = bl_table_read(csv, NULL, NULL);
    g_autoptr(BlDataset) again = bl_dataset_new(table, &(BlChoices){0}, NULL);
    g_assert_true(bl_sample_equal(again->points, scene->data.points));
    g_assert_cmpstr(again->mapping.positive, ==, "=1+1");
}

static void test_a_table_opens_whole(void)
{
    g_autofree char *path =
        g_test_build_filename(G_TEST_DIST, "data", "version-2-table.boundlab", NULL);
    g_autoptr(BlInput) input = bl_input_from_path(path, NULL, NULL);
    g_assert_cmpuint(input->notes->len, ==, 0);
    const BlPage page = input->page;
    const BlData *data = &page.scene->data;
    g_assert_cmpstr(data->mapping.names[BL_ROLE_LABEL], ==, "kind");
    g_assert_cmpint(data->mapping.axis_choices, ==, 4);
    g_assert_cmpstr(data->projection->loadings[2].name, ==, "tail");
    g_assert_cmpstr(bl_table_cell(data->backing.table, 1, 3), ==, "wren");
    g_assert_cmpint(bl_table_height(data->test_backing.table), ==, data->test->count);
    g_assert_cmpuint(g_bytes_get_size(data->deleted), ==, sizeof(int));
    g_assert_cmpint(page.scene->pins[0].data.mapping.columns.column[BL_ROLE_Y], ==, 2);
    g_assert_null(page.scene->pins[0].data.projection);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/scene/version-1", test_version_1_opens_whole);
    g_test_add_func("/scene/version-2", test_version_2_opens_whole);
    g_test_add_func("/scene/version-3", test_version_3_opens_whole);
    g_test_add_func("/scene/table", test_a_table_opens_whole);
    g_test_add_func("/scene/new-points", test_new_points_keep_words_and_pins);
    g_test_add_func("/scene/same-numbers", test_reopening_gives_the_same_numbers);
    g_test_add_func("/scene/further-points", test_further_points_are_saved);
    g_test_add_func("/scene/population", test_population_is_checked);
    g_test_add_func("/scene/damaged", test_damaged_scenes);
    g_test_add_func("/users-text", test_users_text_is_inert);
    return g_test_run();
}

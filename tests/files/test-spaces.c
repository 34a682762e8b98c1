/* The pictures of feature space and weight space. */
#include "scenes.h"

#include "core/error.h"
#include "drawing/depth-list.h"
#include "export/export.h"
#include "scenes/scene-file.h"
#include "views/registry.h"
#include "views/space/sphere-bands.h"

#define SIDE 200

typedef struct {
    cairo_surface_t *surface;
    BlTheme theme;
    BlPen pen;
} Sheet;

static void open_sheet(Sheet *sheet)
{
    sheet->surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, SIDE, SIDE);
    sheet->theme = bl_theme(FALSE, FALSE);
    sheet->pen = bl_pen_new(cairo_create(sheet->surface), &sheet->theme);
}

static void close_sheet(const Sheet *sheet)
{
    cairo_destroy(sheet->pen.cr);
    cairo_surface_destroy(sheet->surface);
}

static guint32 pixel_at(const Sheet *sheet, BlVec at)
{
    cairo_surface_flush(sheet->surface);
    return ((const guint32 *)cairo_image_surface_get_data(
               sheet->surface))[(int)at.y * SIDE + (int)at.x] &
           0xffffff;
}

static void test_shading_counts_errors(void)
{
    g_autoptr(BlSample) sample = draw_sample("moons", 30, 0.1, 1);
    Sheet sheet;
    open_sheet(&sheet);
    for (int number = 0; number < 8; number++) {
        const BlSphereChart chart = {
            {0, 0, SIDE, SIDE}, SIDE / 2.0, bl_basis_from(number, 0.4 * number - 1.5), number % 2};
        g_auto(BlSphereValues) grid = bl_sphere_errors(&sheet.pen, &chart, sample, NULL);
        for (int i = 0; i < SIDE * SIDE; i++) {
            const int row = i / SIDE;
            const BlVec at = {i % SIDE + 0.5, row + 0.5};
            if (bl_sphere_chart_contains(&chart, at))
                g_assert_cmpfloat(-grid.values[row * grid.columns + i % SIDE], ==,
                                  bl_line_errors(bl_sphere_from_page(&chart, at), sample));
        }
    }
    close_sheet(&sheet);
}

/* An upright wall through an opaque plane shows only its half on the viewer's side. */
static void test_depth_order(void)
{
    const BlColour red = {1, 0, 0, 1};
    const BlLevelPlane plane = {.radius = 1, .fill = {0, 0, 1, 1}};
    for (int side = -1; side <= 1; side += 2) {
        Sheet sheet;
        open_sheet(&sheet);
        const BlCamera camera = {bl_basis_from(0, 0.7 * side), {SIDE / 2.0, SIDE / 2.0}, 90};
        g_autoptr(BlDepthList) list = bl_depth_list_new(&camera, &plane, 1, 0);
        for (int wall = 0; wall < 2; wall++) /* the second is behind the first */
            bl_depth_list_add_face(list,
                                   (BlVec3[]){{-0.05 * wall, -0.3, -0.4},
                                              {-0.05 * wall, 0.3, -0.4},
                                              {-0.05 * wall, 0.3, 0.4},
                                              {-0.05 * wall, -0.3, 0.4}},
                                   wall ? (BlColour[]){{0, 1, 0, 1}, {0, 1, 0, 1}}
                                        : (BlColour[]){red, red});
        bl_depth_list_draw(list, &sheet.pen, NULL, NULL);
        g_assert_cmphex(pixel_at(&sheet, bl_camera_project(&camera, (BlVec3){0, 0, 0.2 * side})),
                        ==, 0xff0000);
        g_assert_cmphex(pixel_at(&sheet, bl_camera_project(&camera, (BlVec3){0, 0, -0.2 * side})),
                        ==, 0x0000ff);
        close_sheet(&sheet);
    }
}

static char *export_text(const BlScene *scene, const BlView *view, BlFormatId format,
                         const char *dials, GError **error)
{
    BlExportRequest request = {
        .what = view,
        .format = format,
        .image = {.width = 500, .height = 400, .resolution = 1, .background = BL_BACKGROUND_LIGHT},
        .scene = scene,
        .state = bl_view_state_initial(),
        .demo = BL_NO_DEMO};
    g_auto(GStrv) assignments = g_strsplit(dials, " ", -1);
    for (int i = 0; assignments[i]; i++)
        g_assert_true(bl_dials_assign(&request.state.dials, assignments[i], NULL));
    g_autoptr(GBytes) bytes = bl_export(&request, &(BlWork){0}, error);
    return bytes ? g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) : NULL;
}

static void test_exports_are_vectors(void)
{
    g_autoptr(BlScene) scene = scene_with("blobs", "svm", "kernel=linear m=60");
    const BlView *const views[] = {&bl_view_weight_space, &bl_view_feature_space};
    for (int i = 0; i < 2; i++) {
        g_autofree char *usual = export_text(scene, views[i], BL_FORMAT_SVG, "", NULL);
        g_autofree char *other =
            export_text(scene, views[i], BL_FORMAT_SVG, "shading=gaussian planes=gaussian", NULL);
        g_assert_null(strstr(usual, "<image"));
        g_assert_null(strstr(other, "<image"));
        g_assert_cmpuint(strlen(usual), !=, strlen(other));
    }
    g_autofree char *csv = export_text(scene, &bl_view_feature_space, BL_FORMAT_CSV, "", NULL);
    g_auto(GStrv) rows = g_strsplit(g_strchomp(csv), "\n", -1);
    g_assert_cmpstr(rows[0], ==, "p1,p2,height,label");
    g_assert_cmpuint(g_strv_length(rows), ==, 61);
}

static void test_remedies(void)
{
    const BlView *const views[] = {&bl_view_weight_space, &bl_view_feature_space};
    int remedied = 0;
    for (int number = 0; bl_learner_at(number / 2); number++) {
        const BlView *view = views[number % 2];
        g_autoptr(BlScene) scene =
            scene_with("moons", bl_learner_at(number / 2)->id, "m=20 members=3");
        g_autoptr(GError) error = NULL;
        g_autofree char *before = export_text(scene, view, BL_FORMAT_PNG, "", &error);
        if (before)
            continue;
        assert_contains(error->message, view->name);
        view->needs.remedy(scene);
        g_autofree char *after = export_text(scene, view, BL_FORMAT_PNG, "", NULL);
        g_assert_nonnull(after);
        remedied++;
    }
    g_assert_cmpint(remedied, >, 10);
}

static void test_awkward_samples_draw(void)
{
    static const char *const dials[] = {
        "", "shading=gibbs lambda=100 bend=0 line-b=1",
        "shading=margin planes=margin lift-tilt=0 globe-tilt=90",
        "shading=gaussian planes=gaussian lift-tilt=-90 lift-mu=1000 globe-mu=1e-9"};
    static const char *const learners[] = {"svm", "perceptron", "gibbs", "halving", "ensemble"};
    int drawn = 0;
    for (int number = 0; number < 20 * AWKWARD_KINDS; number++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(number);
        g_autoptr(BlScene) scene =
            scene_with(NULL, learners[number % 5],
                       number % 7 ? "kernel=linear epochs=9 members=3" : "epochs=9 members=3");
        bl_data_take_points(&scene->data, number < 5
                                              ? bl_sample_new(0)
                                              : awkward_sample(number % AWKWARD_KINDS, random));
        for (int view = 0; view < 2; view++) {
            g_autoptr(GError) error = NULL;
            g_autofree char *picture =
                export_text(scene, view ? &bl_view_weight_space : &bl_view_feature_space,
                            BL_FORMAT_PNG, dials[number % 4], &error);
            g_assert_true(picture || g_error_matches(error, BL_ERROR, BL_ERROR_USAGE));
            drawn += picture != NULL;
        }
    }
    g_assert_cmpint(drawn, >, 20L * AWKWARD_KINDS);
}

static void test_dials_in_files(void)
{
    g_autoptr(BlScene) scene = scene_with("blobs", "svm", "m=5");
    g_autofree char *text = export_text(scene, bl_exportable_find("scene", NULL), BL_FORMAT_SCENE,
                                        "planes=gaussian lift-tilt=-3.5", NULL);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_auto(BlPage) page = {0};
    g_assert_true(bl_scene_read(text, &page, notes, NULL));
    g_assert_cmpuint(notes->len, ==, 0);
    g_assert_cmpfloat(bl_dial_get(&page.view.dials, bl_dial_find("lift-tilt")), ==, -3.5);
    g_assert_cmpfloat(bl_dial_get(&page.view.dials, bl_dial_find("planes")), ==, 2);

    static const char *const faults[][3] = {{"-3.5", "400", "lift-tilt"},
                                            {"lift-tilt", "tilt", "tilt"},
                                            {"\"gaussian\"", "\"round\"", "planes"},
                                            {"\"gaussian\"", "1.5", "planes"}};
    for (gsize i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autoptr(GString) damaged = g_string_new(text);
        g_autoptr(GError) error = NULL;
        g_auto(BlPage) refused = {0};
        g_string_replace(damaged, faults[i][0], faults[i][1], 1);
        g_assert_false(bl_scene_read(damaged->str, &refused, notes, &error));
        assert_contains(error->message, faults[i][2]);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/shading", test_shading_counts_errors);
    g_test_add_func("/depth", test_depth_order);
    g_test_add_func("/vectors", test_exports_are_vectors);
    g_test_add_func("/remedies", test_remedies);
    g_test_add_func("/awkward", test_awkward_samples_draw);
    g_test_add_func("/dials", test_dials_in_files);
    return g_test_run();
}

/* Figures that are laid out for a page. */
#include "command.h"
#include "scenes.h"
#include "tidy-text.h"

#include "core/error.h"
#include "export/caption.h"
#include "export/command-line.h"
#include "views/registry.h"
#include "views/set-names.h"

#define CENTIMETRE (96 / 2.54)

static BlExportRequest request_for(const BlView *view, const BlScene *scene, BlImageOptions image)
{
    return (BlExportRequest){.what = view,
                             .image = image,
                             .scene = scene,
                             .state = bl_view_state_initial(),
                             .demo = BL_NO_DEMO};
}

static void check_page(const BlFigure *figure, BlImageOptions image, const char *where)
{
    g_autoptr(GError) error = NULL;
    BlFigureFit fit;
    if (!bl_figure_fit(figure, &image, &fit, NULL, &error))
        g_error("%s: %s", where, error->message);
    const double font_size = fit.magnification * BL_TEXT_NORMAL * BL_POINTS_PER_PIXEL;
    if (image.font_size > 0)
        g_assert_cmpfloat_with_epsilon(font_size, image.font_size, 1e-9);
    g_assert_cmpfloat(font_size, >, 6 - 1e-9);

    image.height = fit.height;
    const BlTheme theme = bl_image_theme(&image);
    const BlRect page = bl_image_area(&image, fit.magnification);
    const BlRect area = {0, 0, page.width, page.height};
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 1, 1);
    g_autoptr(BlHitMap) hits = bl_hit_map_new();
    const BlPen pen = {cairo_create(surface), &theme, hits, FALSE};
    bl_hit_map_record_texts(hits);
    bl_figure_draw(&pen, area, 0, figure);
    cairo_destroy(pen.cr);
    cairo_surface_destroy(surface);

    g_assert_true(hits->texts->len > 0 || image.legend == BL_LEGEND_NONE);
    for (guint i = 0; i < hits->texts->len; i++)
        g_assert_cmpfloat(g_array_index(hits->texts, BlDrawnText, i).size, >=,
                          0.85 * BL_TEXT_NORMAL);
    if (count_untidy_text(hits, bl_rect_inset(area, -1, -1, -1, -1), where) > 0)
        g_test_fail();
}

static void test_every_view_on_every_preset(void)
{
    g_autoptr(BlScene) scene = scene_with("line", "svm", "kernel=linear m=40 gap=0.1 runs=5");
    bl_scene_pin(scene);
    g_autoptr(BlScene) picking = scene_with("moons", "svm", "m=60 pick=on");
    for (int i = 0; bl_view_at(i); i++) {
        const BlView *view = bl_view_at(i);
        const BlExportRequest request =
            request_for(view, view == &bl_view_rounds ? picking : scene, (BlImageOptions){0});
        g_auto(BlExportInput) input = {0};
        g_assert_true(bl_export_prepare(&request, NULL, &(BlWork){0}, &input, NULL));
        input.trace_cell = 8;
        for (int preset = 0; bl_image_presets[preset].id; preset++) {
            BlImageOptions image = bl_image_preset(preset);
            const gboolean is_long = view == &bl_view_inspector || view == &bl_view_glossary;
            if ((is_long && image.height > 0) || (view == &bl_view_sheet && image.font_size < 24))
                continue;
            image.font_size = view == &bl_view_sheet ? 16 : image.font_size;
            for (image.legend = BL_LEGEND_USUAL;
                 image.legend <= (image.height > 0 ? BL_LEGEND_USUAL : BL_LEGEND_NONE);
                 image.legend++) {
                g_autofree char *where =
                    g_strdup_printf("%s, %s, legend %s", view->id, bl_image_presets[preset].id,
                                    bl_legend_places[image.legend].id);
                const BlFigure figure = bl_figure_new(view, &input, &image);
                check_page(&figure, image, where);
            }
        }
    }
}

static void test_a_small_page_is_refused_with_its_need(void)
{
    g_autoptr(BlScene) scene = bl_scene_new_example();
    BlExportRequest request = request_for(&bl_view_terms, scene, bl_image_preset(1));
    request.image.height = 3 * CENTIMETRE;
    g_autoptr(GError) error = NULL;
    g_assert_null(bl_export(&request, &(BlWork){0}, &error));
    g_assert_error(error, BL_ERROR, BL_ERROR_USAGE);

    const char *need = strstr(error->message, "a height of ");
    g_assert_nonnull(need);
    request.image.height = g_ascii_strtod(need + strlen("a height of "), NULL) * CENTIMETRE;
    g_autoptr(GBytes) picture = bl_export(&request, &(BlWork){0}, NULL);
    g_assert_nonnull(picture);
}

static void test_sizes(void)
{
    static const struct {
        const char *text;
        double width, height;
    } sizes[] = {{"1440x1080", 1440, 1080}, {"800X600", 800, 600}, {"2.54cmx25.4mm", 96, 96},
                 {"3x2in", 288, 192},       {"72pt", 96, 0},       {"2,54 cm × 5,08 cm", 96, 192},
                 {"800px", 800, 0}};
    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
        BlImageOptions image = {0};
        BlImageOptions again = {0};
        g_assert_true(bl_image_options_read_size(&image, sizes[i].text, NULL));
        g_autofree char *written = bl_image_options_write_size(&image);
        g_assert_true(bl_image_options_read_size(&again, written, NULL));
        g_assert_cmpfloat_with_epsilon(again.width, sizes[i].width, 1e-9);
        g_assert_cmpfloat_with_epsilon(again.height, sizes[i].height, 1e-9);
    }
    static const char *const refused[] = {"",        "800",  "8.5x6", "8cmx", "0cm",
                                          "8cmx0cm", "-8cm", "8ft",   "\xff"};
    for (gsize i = 0; i < G_N_ELEMENTS(refused); i++)
        g_assert_false(bl_image_options_read_size(&(BlImageOptions){0}, refused[i], NULL));
}

static void assert_command_makes(const BlExportRequest *request, const char *scene_file)
{
    g_autoptr(GBytes) direct = bl_export(request, &(BlWork){0}, NULL);
    g_assert_nonnull(direct);
    g_autofree char *command = bl_export_command(request, scene_file, "again.png");
    g_free(shell_output(command));
    g_autofree char *path = scratch_path("again.png");
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    g_autoptr(GBytes) again = g_mapped_file_get_bytes(file);
    if (!g_bytes_equal(direct, again))
        g_error("This makes another picture: %s", command);
}

static void test_quoting(void)
{
    g_autofree char *command = bl_command_join(
        (const char *[]){"-o", "Zoë's 1.png", "", "$a", "`a`", "a\\", "a!", "\"a", "“a", NULL});
    g_assert_cmpstr(command, ==, "-o \"Zoë's 1.png\" \"\" '$a' '`a`' 'a\\' 'a!' '\"a' '“a'");
}

static void test_the_command_makes_the_figure_again(void)
{
    if (G_DIR_SEPARATOR != '/') {
        g_test_skip("The command is for a POSIX shell");
        return;
    }
    g_autoptr(BlScene) scene =
        scene_with("line", "perceptron", "kernel=linear m=30 seed=4 gap=0.05 delta=0.01");
    g_assert_true(bl_scene_fits_flags(scene));
    BlExportRequest request = request_for(&bl_view_boundary, scene, bl_image_preset(1));
    request.image.resolution = 1;
    request.image.grey = TRUE;
    request.image.legend = BL_LEGEND_NONE;
    bl_image_options_set_title(&request.image, "It’s $(a) 'title'", NULL);
    request.demo.step = 3;
    request.zoomed = TRUE;
    request.zoom = (BlBox){{-0.5, -0.25}, {0.75, 0.5}};
    bl_view_state_set_drawn(&request.state, bl_set_index(bl_drawable_id_at, "regions"), FALSE);
    bl_view_state_set_drawn(&request.state, bl_set_index(bl_drawable_id_at, "truth"), TRUE);
    assert_command_makes(&request, NULL);

    request = request_for(&bl_view_bounds, scene,
                          (BlImageOptions){.width = 500,
                                           .resolution = 1,
                                           .background = BL_BACKGROUND_DARK,
                                           .font_size = 11,
                                           .serif = TRUE});
    request.state.selected = bl_bound_index("mistakes");
    request.state.starred_only = request.state.logarithmic = TRUE;
    bl_set_put(&request.state.starred, request.state.selected, TRUE);
    bl_set_put(&request.state.starred, bl_bound_index("vc"), TRUE);
    bl_set_put(&request.state.hidden_bounds, bl_bound_index("vc"), TRUE);
    assert_command_makes(&request, NULL);

    request = request_for(&bl_view_feature_space, scene,
                          (BlImageOptions){.width = 400, .height = 300, .resolution = 1});
    g_assert_true(bl_dials_assign(&request.state.dials, "lift-tilt=7", NULL));
    assert_command_makes(&request, NULL);

    bl_data_splice(&scene->data, 0, 1, NULL, 0);
    g_assert_false(bl_scene_fits_flags(scene));
}

static void test_captions(void)
{
    g_autoptr(BlScene) scene = bl_scene_new_example();
    BlExportRequest request = request_for(&bl_view_boundary, scene, bl_image_preset(0));
    g_autofree char *caption = bl_caption_text(&request, &(BlWork){0}, NULL);
    static const char *const parts[] = {
        "Points: 200", "“Two moons” with seed 1", "SVM, RBF, σ = 0.4, C = 10", "at most 0.259",
        "δ = 0.05",    "chosen before the data"};
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
        assert_contains(caption, parts[i]);

    /* A figure without remarks must not lose this warning. */
    request.what = &bl_view_sweep;
    g_autofree char *of_sweep = bl_caption_text(&request, &(BlWork){0}, NULL);
    assert_contains(of_sweep, "Picked afterwards");

    bl_set_put(&request.state.hidden_bounds, bl_bound_index("compression-set"), TRUE);
    request.what = &bl_view_boundary;
    g_autofree char *hidden = bl_caption_text(&request, &(BlWork){0}, NULL);
    g_assert_null(strstr(hidden, "0.259"));

    request.animation =
        (BlAnimation){.kind = BL_ANIMATE_SETTING, .sweep = {bl_setting_find("sigma"), 2, {0.1, 2}}};
    g_autofree char *of_animation = bl_caption_text(&request, &(BlWork){0}, NULL);
    assert_contains(of_animation, "σ = 2, C = 10");
    assert_contains(of_animation, "σ goes from 0.1 to 2");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/presets", test_every_view_on_every_preset);
    g_test_add_func("/small-page", test_a_small_page_is_refused_with_its_need);
    g_test_add_func("/sizes", test_sizes);
    g_test_add_func("/quoting", test_quoting);
    g_test_add_func("/command", test_the_command_makes_the_figure_again);
    g_test_add_func("/captions", test_captions);
    return g_test_run();
}

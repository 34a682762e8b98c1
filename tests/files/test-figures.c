#include "scenes.h"
#include "tidy-text.h"

#include "bounds/explain.h"
#include "core/text.h"
#include "drawing/markers.h"
#include "export/export.h"
#include "views/boundary/boundary.h"
#include "views/registry.h"

#define WIDTH 900
#define HEIGHT 800

static void assert_no_nan(const char *text)
{
    if (g_regex_match_simple("\\bnan\\b", text, G_REGEX_CASELESS, 0))
        g_error("A figure says “%s”", text);
}

/* Text reaches an SVG as outlines, so it is checked as it is drawn. */
static BlHitMap *draw_recording(const BlView *view, const BlViewInput *input, BlRect area)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 1, 1);
    cairo_t *cr = cairo_create(surface);
    const BlTheme theme = bl_theme(FALSE, FALSE);
    BlPen pen = bl_pen_new(cr, &theme);
    pen.hits = bl_hit_map_new();
    bl_hit_map_record_texts(pen.hits);
    bl_view_draw(view, &pen, input, area);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    return pen.hits;
}

static gboolean says(const BlView *view, const BlViewInput *input, const char *words)
{
    g_autoptr(BlHitMap) hits = draw_recording(view, input, (BlRect){0, 0, WIDTH, HEIGHT});
    for (guint i = 0; i < hits->texts->len; i++)
        if (strstr(g_array_index(hits->texts, BlDrawnText, i).text, words))
            return TRUE;
    return FALSE;
}

static GBytes *render(const BlView *view, const BlViewInput *input, BlImageOptions options,
                      BlFormatId format)
{
    g_autoptr(GError) error = NULL;
    const BlFigure figure = bl_figure_new(view, input, &options);
    GBytes *bytes = bl_figure_render(&figure, options, format, &error);
    g_assert_no_error(error);
    return bytes;
}

static gboolean bytes_contain(GBytes *bytes, const char *text)
{
    const char *data = g_bytes_get_data(bytes, NULL);
    const gsize length = strlen(text);
    for (gsize start = 0; start + length <= g_bytes_get_size(bytes); start++)
        if (memcmp(data + start, text, length) == 0)
            return TRUE;
    return FALSE;
}

static void test_every_view_of_every_learner(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int number = 0; bl_learner_at(number / 3); number++) {
        g_autoptr(BlScene) scene = scene_with("moons", bl_learner_at(number / 3)->id,
                                              number % 2 ? "m=30 runs=2 kernel=linear members=3"
                                                         : "m=30 runs=2 members=3");
        g_autoptr(BlScene) drawn = bl_scene_copy(scene);
        g_autoptr(BlTrials) trials = bl_trials_new(BL_EXPERIMENT, drawn, NULL, NULL);
        bl_trials_run(trials, 1, &(BlWork){0});
        bl_scene_pin(scene);
        if (number % 3 > 0)
            bl_data_take_points(&scene->data, number % 3 == 1 ? bl_sample_new(0)
                                                              : awkward_sample(number / 3, random));
        /* As markup, this would make Pango warn. */
        bl_text_assign(&scene->data.names[BL_NAME_POSITIVE], "<b>&");
        g_autoptr(BlAnalysis) analysis =
            bl_analyse(scene, (BlDemo){2, number % 2}, NULL, &(BlWork){0});
        BlViewInput input = {
            .scene = scene, .analysis = analysis, .state = bl_view_state_initial()};
        for (int overlay = 0; bl_overlay_at(overlay); overlay++)
            bl_view_state_set_overlay(&input.state, overlay, TRUE);
        for (int i = 0; bl_view_at(i); i++) {
            const BlView *view = bl_view_at(i);
            const BlImageOptions options = {.width = number % 4 ? 800 : 64,
                                            .height = 600,
                                            .resolution = 1,
                                            .background = BL_BACKGROUND_LIGHT};
            input.trials = view->needs.trials == BL_EXPERIMENT ? trials : NULL;

            g_bytes_unref(render(view, &input, options, BL_FORMAT_SVG));
            g_autoptr(BlHitMap) hits = draw_recording(view, &input, (BlRect){0, 0, WIDTH, HEIGHT});
            g_assert_cmpuint(hits->texts->len, >, 0);
            for (guint j = 0; j < hits->texts->len; j++)
                assert_no_nan(g_array_index(hits->texts, BlDrawnText, j).text);
            g_autofree char *words = view->describe(&input);
            assert_no_nan(words);
        }
    }
}

static void test_vectors_are_true_and_small(void)
{
    g_autoptr(BlScene) scene = bl_scene_new_example();
    g_autoptr(BlAnalysis) analysis = bl_analyse(scene, BL_NO_DEMO, NULL, &(BlWork){0});
    const BlViewInput input = {.scene = scene, .analysis = analysis};
    g_autoptr(GBytes) svg = render(
        &bl_view_boundary, &input,
        (BlImageOptions){
            .width = 1440, .height = 1080, .resolution = 1, .background = BL_BACKGROUND_LIGHT},
        BL_FORMAT_SVG);
    g_assert_false(bytes_contain(svg, "<image"));
    g_assert_cmpuint(g_bytes_get_size(svg), <, 300000);
    g_autoptr(GBytes) pdf = render(&bl_view_boundary, &input,
                                   (BlImageOptions){.width = 1440,
                                                    .height = 1080,
                                                    .resolution = 1,
                                                    .background = BL_BACKGROUND_TRANSPARENT},
                                   BL_FORMAT_PDF);
    g_assert_false(bytes_contain(pdf, "/Subtype /Image"));
    g_assert_cmpuint(g_bytes_get_size(pdf), <, 80000);
}

static guint32 pixel_at(cairo_surface_t *surface, BlVec at)
{
    const guchar *row = cairo_image_surface_get_data(surface) +
                        (gsize)at.y * cairo_image_surface_get_stride(surface);
    return ((const guint32 *)row)[(int)at.x];
}

static gboolean is_ringed(cairo_surface_t *surface, BlVec centre, double radius)
{
    int dark = 0;
    for (int step = 0; step < 16; step++) {
        const guint32 pixel =
            pixel_at(surface, bl_vec_add(centre, (BlVec){radius * cos(step * G_PI / 8),
                                                         radius * sin(step * G_PI / 8)}));
        dark += (pixel >> 8 & 0xff) < 150 && (pixel & 0xff) > 170; /* violet */
    }
    return dark >= 12;
}

/* Read off the pixels: rings drawn = d reported = d in the bound. And the regions' colours. */
static void test_rings_are_the_compression_set(void)
{
    for (int i = 0; bl_learner_at(i); i++) {
        g_autoptr(BlScene) scene = scene_with(NULL, bl_learner_at(i)->id, "sigma=0.6");
        g_autoptr(BlSample) grid = bl_sample_new(49);
        for (int j = 0; j < grid->count; j++) {
            const int cell = j * 17 % 49;
            const BlVec at = {0.3 * (cell % 7 - 3), 0.3 * (floor(cell / 7.0) - 3)};
            grid->points[j] = (BlPoint){at, at.y > 0.4 * at.x + 0.05 ? +1 : -1};
        }
        bl_data_splice(&scene->data, 0, 0, grid->points, grid->count);
        g_autoptr(BlAnalysis) analysis = bl_analyse(scene, BL_NO_DEMO, NULL, &(BlWork){0});

        cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
        cairo_t *cr = cairo_create(surface);
        const BlTheme theme = bl_theme(FALSE, FALSE);
        g_autoptr(BlHitMap) hits = bl_hit_map_new();
        BlPen pen = bl_pen_new(cr, &theme);
        pen.hits = hits;
        const BlRect area = {0, 0, WIDTH, HEIGHT};
        bl_pen_box(&pen, area, 0, theme.background);
        bl_view_boundary.draw(&pen, &(BlViewInput){.scene = scene, .analysis = analysis}, area);
        cairo_surface_flush(surface);
        const BlPlot plot = bl_boundary_plot(area, hits->footer, bl_data_extent(&scene->data));
        int rings = 0;
        for (int j = 0; j < grid->count; j++) {
            const gboolean ringed = is_ringed(surface, bl_plot_to_page(&plot, grid->points[j].at),
                                              1.9 * bl_mark_radius(grid->count, plot.rect));
            g_assert_cmpint(ringed, ==, analysis->trained->kept[j]);
            rings += ringed;
        }
        g_assert_cmpint(rings, ==, analysis->facts->compression_size);
        for (int label = -1; label <= +1; label += 2) {
            const guint32 pixel =
                pixel_at(surface, bl_plot_to_page(&plot, (BlVec){-0.45 * label, 0.75 * label}));
            g_assert_cmpint((pixel & 0xff) > (pixel >> 16 & 0xff), ==, label > 0);
        }
        cairo_destroy(cr);
        cairo_surface_destroy(surface);
    }
}

/* Each Voronoi cell is thinner than a pixel, and each point nearly covers the one before. */
static void test_points_along_a_line(void)
{
    enum {
        COUNT = 3000
    };
    BlSample *line = bl_sample_new(COUNT);
    for (int i = 0; i < COUNT; i++)
        line->points[i] =
            (BlPoint){{2.0 * i / COUNT - 1, 1.4 * i / COUNT - 0.7}, 2 * i < COUNT ? +1 : -1};
    g_autoptr(BlScene) scene = scene_of_file(line, "knn", "k=1");
    g_autoptr(BlAnalysis) analysis = analyse(scene);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
    cairo_t *cr = cairo_create(surface);
    const BlTheme theme = bl_theme(FALSE, FALSE);
    BlPen pen = bl_pen_new(cr, &theme);
    const BlRect area = {0, 0, WIDTH, HEIGHT};
    bl_pen_box(&pen, area, 0, theme.background);
    bl_view_boundary.draw(&pen, &(BlViewInput){.scene = scene, .analysis = analysis, .footer = 30},
                          area);
    cairo_surface_flush(surface);

    const BlPlot plot = bl_boundary_plot(area, 30, bl_data_extent(&scene->data));
    const guint32 region = pixel_at(surface, bl_plot_to_page(&plot, (BlVec){-0.6, 0.3}));
    g_assert_cmpint(region & 0xff, >, (region >> 16 & 0xff) + 10);
    int blue = 0;
    for (int i = 0; i < COUNT / 2; i++)
        blue += (pixel_at(surface, bl_plot_to_page(&plot, scene->data.points->points[i].at)) >> 16 &
                 0xff) < 128;
    g_assert_cmpint(blue, >, COUNT / 8);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
}

static BlHitMap *rows_of(const char *settings)
{
    g_autoptr(BlScene) scene = scene_with("line", "perceptron", settings);
    g_autoptr(BlAnalysis) analysis = analyse(scene);
    return draw_recording(
        &bl_view_bounds,
        &(BlViewInput){.scene = scene, .analysis = analysis, .state = bl_view_state_initial()},
        (BlRect){0, 0, 380, 380});
}

static void test_rows_do_not_jump(void)
{
    g_autoptr(BlHitMap) consistent = rows_of("kernel=linear gap=0.1 noise=1e-9");
    g_autoptr(BlHitMap) erring = rows_of("kernel=linear noise=0.2");
    g_assert_cmpuint(consistent->targets->len, >, 3);
    /* The notes below the fold may differ. */
    for (guint i = 0; g_array_index(erring->targets, BlTarget, i).item.kind != BL_ITEM_FOLD; i++) {
        const BlTarget *before = &g_array_index(consistent->targets, BlTarget, i);
        const BlTarget *after = &g_array_index(erring->targets, BlTarget, i);
        g_assert_cmpint(before->item.kind, ==, after->item.kind);
        g_assert_cmpfloat(before->rect.y, ==, after->rect.y);
    }
}

static BlViewInput input_of(const BlAnalysis *analysis)
{
    return (BlViewInput){.scene = analysis->scene,
                         .analysis = analysis,
                         .state = bl_view_state_initial(),
                         .trace_cell = 8};
}

static void test_exports_are_tidy(void)
{
    g_autoptr(BlScene) scene = scene_with("moons", "svm", "runs=5 m=60");
    g_autoptr(BlAnalysis) analysis = bl_analyse(scene, BL_NO_DEMO, NULL, &(BlWork){0});
    for (int i = 0; bl_view_at(i); i++) {
        const BlView *view = bl_view_at(i);
        const BlSweep sweep = bl_sweep_new(NULL, scene);
        g_autoptr(BlTrials) trials =
            view->needs.trials ? bl_trials_new(view->needs.trials, scene, &sweep, NULL) : NULL;
        if (trials)
            bl_trials_run(trials, 2, &(BlWork){0});
        BlViewInput input = input_of(analysis);
        input.standalone = TRUE;
        input.trials = trials;
        BlRect area = {0, 0, view->natural_size.x, view->natural_size.y};
        g_autoptr(BlHitMap) hits = draw_recording(view, &input, area);
        area.height = MAX(area.height, hits->height);
        g_assert_cmpint(count_untidy_text(hits, area, view->id), ==, 0);
    }
}

static void test_hidden_numbers_show_nowhere(void)
{
    g_autoptr(BlScene) scene = bl_scene_new_example();
    g_autoptr(BlAnalysis) analysis = bl_analyse(scene, BL_NO_DEMO, NULL, &(BlWork){0});
    const BlViewInput shown = input_of(analysis);
    BlViewInput hidden = shown;
    bl_set_put(&hidden.state.hidden_bounds, bl_bound_index("compression-set"), TRUE);
    bl_set_put(&hidden.state.hidden_layers, BL_LAYER_TRUE_RISK, TRUE);
    const char *const secrets[] = {"0.259", "25.9", "0.214", "0.0017"};
    for (gsize secret = 0; secret < G_N_ELEMENTS(secrets); secret++) {
        g_assert_true(says(&bl_view_result, &shown, secrets[secret]));
        for (int i = 0; bl_view_at(i); i++) {
            g_autofree char *spoken = bl_view_at(i)->describe(&hidden);
            g_assert_null(strstr(spoken, secrets[secret]));
            g_assert_false(says(bl_view_at(i), &hidden, secrets[secret]));
        }
    }
    hidden.state = shown.state;
    bl_set_put(&hidden.state.hidden_layers, BL_LAYER_KEPT, TRUE);
    g_assert_true(says(&bl_view_prior, &shown, "0.055"));
    for (int i = 0; bl_view_at(i); i++)
        g_assert_false(says(bl_view_at(i), &hidden, "0.055") ||
                       says(bl_view_at(i), &hidden, "d = 11"));
}

static void test_stars_choose_what_is_exported(void)
{
    g_autoptr(BlScene) scene = bl_scene_new_example();
    g_autoptr(BlAnalysis) analysis = bl_analyse(scene, BL_NO_DEMO, NULL, &(BlWork){0});
    const char *other = bl_bound_at(bl_bound_index("exact-tail"))->name;
    BlViewInput input = input_of(analysis);
    input.standalone = TRUE;
    /* A star on a bound that this learner rules out chooses nothing. */
    bl_set_put(&input.state.starred, bl_bound_index("mistakes"), TRUE);
    g_assert_true(says(&bl_view_bounds, &input, other));
    bl_set_put(&input.state.starred, bl_bound_index("compression-set"), TRUE);
    g_assert_true(says(&bl_view_bounds, &input, "0.259"));
    g_assert_false(says(&bl_view_bounds, &input, other));
}

/* How many pixels of a picture of the points alone have much of the positive class's colour. */
static int blue_pixels(const BlViewInput *input)
{
    enum {
        SIDE = 400
    };
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, SIDE, SIDE);
    cairo_t *cr = cairo_create(surface);
    const BlTheme theme = bl_theme(FALSE, FALSE);
    const BlPen pen = bl_pen_new(cr, &theme);
    BlViewInput bare = *input;
    bare.state.hidden_layers = G_MAXUINT64;
    bl_pen_box(&pen, (BlRect){0, 0, SIDE, SIDE}, 0, theme.background);
    bl_boundary_draw_bare(&pen, &bare, (BlRect){0, 0, SIDE, SIDE});
    cairo_surface_flush(surface);
    int count = 0;
    for (int y = 2; y < SIDE - 2; y++)
        for (int x = 2; x < SIDE - 2; x++)
            count += (pixel_at(surface, (BlVec){x, y}) >> 16 & 0xff) < 128;
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    return count;
}

static void test_coincident_points_are_counted(void)
{
    int areas[2];
    for (int i = 0; i < 2; i++) {
        g_autoptr(BlScene) scene = scene_with(NULL, "svm", "");
        bl_data_take_points(&scene->data, i == 0 ? SAMPLE({{0, 0}, 1})
                                                 : SAMPLE({{0, 0}, 1}, {{0, 0}, 1}, {{0, 0}, 1}));
        g_autoptr(BlAnalysis) analysis = bl_analyse(scene, BL_NO_DEMO, NULL, &(BlWork){0});
        const BlViewInput input = input_of(analysis);
        g_assert_cmpint(says(&bl_view_boundary, &input, "1 to 3 points at one place"), ==, i);
        areas[i] = blue_pixels(&input);
    }
    g_assert_cmpfloat_with_epsilon((double)areas[1] / areas[0], 3, 0.4);
}

static void test_many_points_are_a_density(void)
{
    g_autoptr(BlScene) scene = scene_with("line", "svm", "m=7000 noise=0.2 kernel=linear");
    g_autoptr(BlAnalysis) analysis = bl_analyse(scene, BL_NO_DEMO, NULL, &(BlWork){0});
    BlViewInput input = input_of(analysis);
    g_autofree char *thinning =
        g_strdup_printf("1 in %d shown", (analysis->facts->compression_size + 119) / 120);
    g_assert_true(says(&bl_view_boundary, &input, thinning));
    g_assert_true(says(&bl_view_boundary, &input, "stronger colour"));
    input.zoomed = TRUE;
    input.zoom = (BlBox){{0, 0}, {0.5, 0.5}};
    g_assert_false(says(&bl_view_boundary, &input, "stronger colour"));
}

static void test_the_legend_can_carry_the_result(void)
{
    g_autoptr(BlScene) scene = bl_scene_new_example();
    g_autoptr(BlAnalysis) analysis = analyse(scene);
    BlViewInput input = input_of(analysis);
    g_assert_false(says(&bl_view_boundary, &input, "25.9%"));
    input.state.shows_result = TRUE;
    g_assert_true(says(&bl_view_boundary, &input, "At most 25.9% wrong"));
    g_assert_true(says(&bl_view_boundary, &input, "true risk 0.0017"));
    input.state.hidden_bounds = input.state.hidden_layers = G_MAXUINT64;
    g_assert_false(says(&bl_view_boundary, &input, "25.9%") ||
                   says(&bl_view_boundary, &input, "0.0017"));
}

static void test_a_vacuous_sample_has_a_curve(void)
{
    g_autoptr(BlScene) scene = scene_with("xor", "svm", "m=12");
    g_autoptr(BlAnalysis) analysis = analyse(scene);
    const BlViewInput input = input_of(analysis);
    g_assert_cmpint(analysis->facts->compression_size, >, 6);
    g_assert_true(says(&bl_view_prior, &input, "lowest at p = p̂"));
}

/* The soft margin that stands in for the hard one gets three of the first five points wrong. */
static void test_a_harmful_fit_says_so(void)
{
    BlSample *samples[] = {
        SAMPLE({{0.2, 0.8}, +1}, {{-0.2, 0}, +1}, {{0.5, -0.8}, +1}, {{-0.1, 0.6}, -1},
               {{0.3, 0}, -1}),
        draw_sample("blobs", 100, 0.1, 1),
    };
    for (int i = 0; i < 2; i++) {
        g_autoptr(BlScene) scene = scene_of_file(samples[i], "svm", "kernel=linear cost=inf");
        g_autoptr(BlAnalysis) analysis = analyse(scene);
        g_assert_true(analysis->facts->unsolved);
        const BlViewInput input = input_of(analysis);
        g_assert_cmpint(says(&bl_view_boundary, &input, "The solver gave up"), ==, i == 0);
    }
}

static void test_stepping_shows_the_update(void)
{
    g_autoptr(BlScene) scene = scene_with(NULL, "perceptron", "kernel=linear");
    bl_data_take_points(&scene->data, SAMPLE({{0.5, 0.25}, 1}, {{-0.25, 0.5}, -1}));
    g_autoptr(BlAnalysis) analysis = bl_analyse(scene, (BlDemo){2, FALSE}, NULL, &(BlWork){0});
    const BlViewInput input = input_of(analysis);
    g_assert_true(says(&bl_view_boundary, &input, "(0.75; -0.25), bias 0"));
    g_assert_true(says(&bl_view_boundary, &input, "boundary before"));
}

static void test_curves_give_their_values(void)
{
    g_autoptr(BlScene) scene = bl_scene_new_example();
    g_autoptr(BlAnalysis) analysis = bl_analyse(scene, BL_NO_DEMO, NULL, &(BlWork){0});
    BlViewInput input = input_of(analysis);
    const BlRect plot = bl_plot_area((BlRect){0, 0, WIDTH, HEIGHT});
    input.has_cursor = TRUE;
    input.state.selected = bl_bound_index("compression-prior-exact");
    input.cursor = (BlVec){plot.x + 0.3 * plot.width, plot.y + plot.height - 2};
    /* The lowest curve is the exact one: (11 ln(1/0.3) + 189 ln(1/0.7) + ln 20)/189 = 0.44260. */
    g_assert_true(says(&bl_view_prior, &input, "At p = 0.3 and p̂ = 0.055: exact 0.443"));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/every-view", test_every_view_of_every_learner);
    g_test_add_func("/vectors", test_vectors_are_true_and_small);
    g_test_add_func("/rings", test_rings_are_the_compression_set);
    g_test_add_func("/rows", test_rows_do_not_jump);
    g_test_add_func("/exports-are-tidy", test_exports_are_tidy);
    g_test_add_func("/hidden", test_hidden_numbers_show_nowhere);
    g_test_add_func("/stars", test_stars_choose_what_is_exported);
    g_test_add_func("/coincident", test_coincident_points_are_counted);
    g_test_add_func("/density", test_many_points_are_a_density);
    g_test_add_func("/result-in-legend", test_the_legend_can_carry_the_result);
    g_test_add_func("/vacuous-prior", test_a_vacuous_sample_has_a_curve);
    g_test_add_func("/points-along-a-line", test_points_along_a_line);
    g_test_add_func("/a-harmful-fit-says-so", test_a_harmful_fit_says_so);
    g_test_add_func("/stepping", test_stepping_shows_the_update);
    g_test_add_func("/cursor", test_curves_give_their_values);
    return g_test_run();
}

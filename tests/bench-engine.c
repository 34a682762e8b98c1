/* Boundlab beside LIBSVM, as Markdown. Name parts on the command line to run only those. */
#include "bench-certificates.h"
#include "bench-corners.h"
#include "bench-limits.h"
#include "bench-proofs.h"
#include "bench-reading.h"
#include "bench.h"
#include "command.h"
#include "lesson-text.h"
#include "peer.h"

#include "core/plane/kdtree.h"
#include "lessons/change.h"
#include "lessons/marking/tables.h"
#include "study/trials/trials.h"
#include "views/boundary/boundary.h"
#include "views/boundary/curves.h"
#include "views/set-names.h"

#define WIDTH 900
#define HEIGHT 700
#define PIXEL (2.1 / HEIGHT)

static const BlBox view = {{-WIDTH * PIXEL / 2, -HEIGHT *PIXEL / 2},
                           {WIDTH * PIXEL / 2, HEIGHT *PIXEL / 2}};

static void print_row(const char *work, int size, double ours, double theirs, const char *remark)
{
    printf("| %s, m = %d | %.3g ms | %.5g ms | %.4g× | %s |\n", work, size, ours, theirs,
           theirs / ours, remark);
    fflush(stdout);
}

static Peer *timed_peer(const BlScene *scene, double *milliseconds)
{
    g_autoptr(GArray) times = times_new();
    Peer *peer = NULL;
    for (int repeat = 0; repeat < (scene->data.points->count > 2000 ? 3 : 21); repeat++) {
        g_clear_pointer(&peer, peer_free);
        const double start = now_ms();
        peer =
            peer_train(scene->data.points, bl_settings_kernel(&scene->config.settings), 10, 1e-3);
        times_add(times, start);
    }
    *milliseconds = quantile(times, 0.5);
    return peer;
}

static guint8 *peer_signs(const Peer *peer, double *milliseconds)
{
    guint8 *signs = g_new(guint8, (gsize)WIDTH * HEIGHT);
    const double start = now_ms();
    for (int row = 0; row < HEIGHT; row++)
        for (int column = 0; column < WIDTH; column++)
            signs[row * WIDTH + column] =
                peer_decide(peer, (BlVec){view.min.x + (column + 0.5) * PIXEL,
                                          view.min.y + (row + 0.5) * PIXEL}) > 0;
    *milliseconds = now_ms() - start;
    return signs;
}

/* A wrong pixel whose eight neighbours all share its true sign would mean a lost island. */
static char *compare_signs(const BlPaths *positive, const guint8 *signs)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, WIDTH, HEIGHT);
    cairo_t *cr = cairo_create(surface);
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
    for (int i = 0; i < bl_paths_count(positive); i++) {
        const BlPath path = bl_paths_get(positive, i);
        cairo_new_sub_path(cr);
        for (int vertex = 0; vertex < path.count; vertex++)
            cairo_line_to(cr, (path.vertices[vertex].x - view.min.x) / PIXEL,
                          (path.vertices[vertex].y - view.min.y) / PIXEL);
    }
    cairo_fill(cr);
    cairo_surface_flush(surface);
    int wrong = 0;
    int lost = 0;
    for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
        const int row = pixel / WIDTH;
        const int column = pixel % WIDTH;
        if ((cairo_image_surface_get_data(
                 surface)[row * cairo_image_surface_get_stride(surface) + column] > 0) ==
            signs[pixel])
            continue;
        int alike = 0;
        for (int near = 0; near < 9; near++)
            alike += signs[CLAMP(row + near / 3 - 1, 0, HEIGHT - 1) * WIDTH +
                           CLAMP(column + near % 3 - 1, 0, WIDTH - 1)] == signs[pixel];
        wrong++;
        lost += alike == 9;
    }
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    return g_strdup_printf("same sign on %.4f%%; %d pixels lost inside islands",
                           100 - 100.0 * wrong / (WIDTH * HEIGHT), lost);
}

static void bench_field(int size)
{
    g_autoptr(BlScene) scene = workload("svm", size);
    g_autoptr(Peer) peer =
        peer_train(scene->data.points, bl_settings_kernel(&scene->config.settings), 10, 1e-3);
    double theirs = 0;
    g_autofree guint8 *signs = peer_signs(peer, &theirs);
    /* LIBSVM's own model, so that both sides evaluate one function. Far away, only b is left. */
    g_autofree double *alpha = peer_coefficients(peer);
    g_autoptr(BlExpansion) model =
        bl_expansion_new(bl_settings_kernel(&scene->config.settings), scene->data.points, alpha,
                         peer_decide(peer, (BlVec){1e3, 1e3}));
    const BlGrid grid = bl_grid_covering(view, BL_SCREEN_CELL * PIXEL);
    g_autoptr(GArray) times = times_new();
    g_auto(BlRegions) regions = {0};
    for (int repeat = 0; repeat < 31; repeat++) {
        bl_regions_clear(&regions);
        const double start = now_ms();
        regions = bl_classifier_regions(&model->base, &grid, NULL, NULL);
        times_add(times, start);
    }
    g_autofree char *remark = compare_signs(regions.positive, signs);
    print_row("decision field", size, quantile(times, 0.5), theirs, remark);
}

static BlFit *timed_fit(const BlScene *scene, const double *guess, GArray *times)
{
    const double start = now_ms();
    BlFit *fit = bl_train(
        &(BlTraining){.sample = scene->data.points, .config = &scene->config, .guess = guess},
        NULL);
    times_add(times, start);
    return fit;
}

static void bench_cold(int size)
{
    g_autoptr(BlScene) scene = workload("svm", size);
    double theirs = 0;
    g_autoptr(Peer) peer = timed_peer(scene, &theirs);
    g_autoptr(GArray) times = times_new();
    g_autoptr(BlFit) fit = NULL;
    for (int repeat = 0; repeat < (size > 2000 ? 5 : 21); repeat++) {
        g_clear_pointer(&fit, bl_fit_free);
        fit = timed_fit(scene, NULL, times);
    }
    const BlKernel kernel = bl_settings_kernel(&scene->config.settings);
    g_autofree double *alpha = peer_coefficients(peer);
    g_autofree char *remark =
        g_strdup_printf("objective %.4f against %.4f",
                        dual_objective(scene->data.points, kernel, fit->coefficients),
                        dual_objective(scene->data.points, kernel, alpha));
    print_row("SVM from cold", size, quantile(times, 0.5), theirs, remark);
}

static BlScene *with_support_vector_moved(const BlAnalysis *analysis, int number)
{
    const GArray *kept = analysis->trained->fit->compression;
    const int index = g_array_index(kept, int, number * 37 % kept->len);
    const BlPoint point = analysis->scene->data.points->points[index];
    BlScene *moved = bl_scene_copy(analysis->scene);
    bl_data_splice(&moved->data, index, 1,
                   &(BlPoint){bl_vec_add(point.at, (BlVec){3 * PIXEL, 2 * PIXEL}), point.label}, 1);
    return moved;
}

static void bench_warm(int size)
{
    g_autoptr(BlScene) scene = workload("svm", size);
    g_autoptr(BlAnalysis) before = bl_analyse(scene, BL_NO_DEMO, NULL, &(BlWork){0});
    double theirs = 0;
    peer_free(timed_peer(scene, &theirs));
    g_autoptr(GArray) times = times_new();
    for (int number = 0; number < 101; number++) {
        g_autoptr(BlScene) moved = with_support_vector_moved(before, number);
        bl_fit_free(timed_fit(moved, before->trained->fit->coefficients, times));
    }
    print_row("SVM after a support vector moves", size, quantile(times, 0.5), theirs, "");
}

static void draw_everything(const BlAnalysis *analysis)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH + 360, HEIGHT);
    cairo_t *cr = cairo_create(surface);
    const BlTheme theme = bl_theme(FALSE, FALSE);
    BlPen pen = bl_pen_new(cr, &theme);
    const BlViewInput input = {
        .scene = analysis->scene, .analysis = analysis, .trace_cell = BL_SCREEN_CELL};
    const BlRect area = {0, 0, WIDTH, HEIGHT};
    bl_pen_box(&pen, area, 0, theme.background);
    bl_view_boundary.draw(&pen, &input, area);
    bl_view_bounds.draw(&pen, &input, (BlRect){WIDTH, 0, 360, 400});
    bl_view_prior.draw(&pen, &input, (BlRect){WIDTH, 400, 360, 200});
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
}

static void bench_edit(int size)
{
    g_autoptr(BlScene) scene = workload("svm", size);
    g_autoptr(BlAnalysis) before = bl_analyse(scene, BL_NO_DEMO, NULL, &(BlWork){0});
    double training = 0;
    double field = 0;
    g_autoptr(Peer) peer = timed_peer(scene, &training);
    g_free(peer_signs(peer, &field));
    g_autoptr(GArray) times = times_new();
    for (int number = 0; number < 101; number++) {
        const double start = now_ms();
        g_autoptr(BlScene) moved = with_support_vector_moved(before, number);
        g_autoptr(BlAnalysis) after =
            bl_analyse(moved, BL_NO_DEMO, before, &(BlWork){.cache = bl_cache_shared()});
        draw_everything(after);
        times_add(times, start);
    }
    print_row("one edit to picture, bounds and true risk", size, quantile(times, 0.5),
              training + field, "on one thread, with the window's cache");
}

static void bench_experiment(void)
{
    g_autoptr(BlScene) scene = workload("svm", 200);
    double taken[2];
    for (int threads = 1; threads <= 2; threads++) {
        g_autoptr(BlTrials) trials = bl_trials_new(BL_EXPERIMENT, scene, NULL, NULL);
        const double start = now_ms();
        bl_trials_run(trials, threads, &(BlWork){0});
        taken[threads - 1] = (now_ms() - start) / 1000;
    }
    printf("\n1,000-run experiment, m = 200: %.2f s on one thread and %.2f s on two, %.2f×.\n",
           taken[0], taken[1], taken[0] / taken[1]);
}

static void time_edits(const BlScene *scene, const BlSweep *sweep, gboolean drawing, GArray *times)
{
    g_autoptr(BlAnalysis) before = bl_analyse(scene, BL_NO_DEMO, NULL, &(BlWork){0});
    const double start = now_ms();
    for (int i = 0; i < sweep->count; i++) {
        g_autoptr(BlScene) edited = bl_sweep_scene(sweep, scene, i);
        g_autoptr(BlAnalysis) after = bl_analyse(edited, BL_NO_DEMO, before, &(BlWork){0});
        if (drawing)
            draw_everything(after);
    }
    times_add(times, start);
}

static void time_sweep(const BlScene *scene, const BlSweep *sweep, int threads, GArray *times)
{
    const double start = now_ms();
    g_autoptr(BlTrials) trials = bl_trials_new(BL_SWEEP, scene, sweep, NULL);
    bl_trials_run(trials, threads, &(BlWork){0});
    times_add(times, start);
}

static void bench_sweep(void)
{
    g_autoptr(BlScene) scene = workload("svm", 500);
    const BlSweep sweep = bl_sweep_new(&bl_setting_sigma, scene);
    g_autoptr(GArray) alone = times_new();
    g_autoptr(GArray) shared = times_new();
    g_autoptr(GArray) analysed = times_new();
    g_autoptr(GArray) drawn = times_new();
    for (int repeat = 0; repeat < 7; repeat++) {
        time_sweep(scene, &sweep, 1, alone);
        time_sweep(scene, &sweep, 2, shared);
        time_edits(scene, &sweep, FALSE, analysed);
        time_edits(scene, &sweep, TRUE, drawn);
    }
    printf("\nSweep of σ at %d values, m = 500: %.0f ms on one thread and %.0f ms on two. As many "
           "single edits: %.0f ms, or %.0f ms with their pictures.\n",
           sweep.count, quantile(alone, 0.5), quantile(shared, 0.5), quantile(analysed, 0.5),
           quantile(drawn, 0.5));
}

/* Five goals, each on a sample of its own and reached by drawing more points. */
static BlLesson *homework(void)
{
    BlLesson *lesson = bl_lesson_new();
    for (int i = 0; i < 5; i++) {
        BlLessonPage *page = bl_lesson_add_page(lesson);
        page->scene = workload("svm", 200);
        bl_scene_set(page->scene, &bl_setting_seed, i);
        bl_data_draw(&page->scene->data, page->scene->data.source);
        bl_set_put(&page->view.controls, bl_set_index(bl_control_id_at, "m"), TRUE);
        page->task.kind = BL_TASK_GOAL;
        g_ptr_array_add(page->task.conditions, g_strdup("bound.lossy-set < 1"));
        g_ptr_array_add(page->task.solution.steps, g_strdup("m=1000"));
    }
    return lesson;
}

static GFile *write_hand_in(const BlLesson *lesson, int number)
{
    g_autoptr(BlCoursework) progress = bl_coursework_new(lesson);
    progress->student = g_strdup_printf("Student %d", number);
    for (int page = 0; page < bl_lesson_page_count(lesson); page++) {
        g_autoptr(BlScene) start = bl_coursework_scene(progress, page);
        BlResponse *response = &progress->responses[page];
        response->scene = bl_change_apply(&bl_lesson_page(lesson, page)->task.solution, start);
        response->answered = bl_scene_ref(response->scene);
    }
    g_autofree char *text = hand_in_text(progress);
    g_autofree char *path = write_scratch(progress->student, text);
    return g_file_new_for_path(path);
}

static void bench_marking(int students)
{
    g_autoptr(BlLesson) lesson = homework();
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_object_unref);
    for (int i = 0; i < students; i++)
        g_ptr_array_add(files, write_hand_in(lesson, i));
    const double start = now_ms();
    g_autoptr(BlMarking) marking = bl_mark(lesson, files, NULL, &(BlWork){0}, NULL);
    const double taken = (now_ms() - start) / 1000;
    g_autofree char *summary = bl_marks_summary((BlMarks){marking, NULL});
    printf("\nMarking %d hand-ins of five pages, SVM, m = 1,000: %.1f s. %s\n", students, taken,
           summary);
}

typedef struct {
    const BlScene *scene;
    GCancellable *cancellable;
} Job;

static gpointer analyse_in_thread(gpointer data)
{
    const Job *job = data;
    const BlWork work = {.cancellable = job->cancellable};
    g_autoptr(BlAnalysis) analysis = bl_analyse(job->scene, BL_NO_DEMO, NULL, &work);
    const BlTheme theme = bl_theme(FALSE, FALSE);
    const BlViewInput input = {.scene = job->scene, .analysis = analysis, .work = work};
    if (analysis)
        bl_boundary_curves_free(
            bl_boundary_curves_new(&input, &theme, view, BL_SCREEN_CELL * PIXEL));
    return NULL;
}

/* The longest wait, over several moments in the work on the largest sample. */
static double time_to_cancel(const BlScene *scene, double whole)
{
    double longest = 0;
    for (int tenth = 1; tenth < 10; tenth += 2) {
        g_autoptr(GCancellable) cancellable = g_cancellable_new();
        Job job = {scene, cancellable};
        GThread *thread = g_thread_new("cancelled", analyse_in_thread, &job);
        g_usleep((gulong)(MIN(whole, 2000) * tenth * 100));
        const double start = now_ms();
        g_cancellable_cancel(cancellable);
        g_thread_join(thread);
        longest = MAX(longest, now_ms() - start);
    }
    return longest;
}

static void bench_growth(const BlLearner *learner, int k)
{
    printf("| %s%s |", learner->id, k > 1 ? ", k = 15" : "");
    const int sizes[] = {500, 5000, learner->max_points};
    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(BlScene) scene = workload(learner->id, sizes[i]);
        bl_scene_set(scene, bl_setting_find("k"), k);
        const double start = now_ms();
        analyse_in_thread(&(Job){scene, NULL});
        const double taken = now_ms() - start;
        printf(" %.0f |", taken);
        if (i == 2)
            printf(" %d | %.0f |\n", sizes[i], time_to_cancel(scene, taken));
    }
    fflush(stdout);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    if (is_wanted(argv, "world"))
        bench_discs();
    if (is_wanted(argv, "proofs"))
        bench_retraining();
    if (is_wanted(argv, "linear"))
        bench_linear();
    if (is_wanted(argv, "scaling"))
        bench_rbf_scaling();
    if (is_wanted(argv, "corners"))
        bench_corners();
    if (is_wanted(argv, "neighbours"))
        bench_neighbours();
    puts("\n| work | Boundlab | LIBSVM | ratio | |\n|---|--:|--:|--:|---|");
    for (int size = 200; size <= 20000 && is_wanted(argv, "field"); size *= 10)
        bench_field(size);
    for (int size = 2000; size <= 20000 && is_wanted(argv, "cold"); size *= 10)
        bench_cold(size);
    if (is_wanted(argv, "warm"))
        bench_warm(2000);
    if (is_wanted(argv, "edit"))
        bench_edit(2000);
    if (is_wanted(argv, "experiment"))
        bench_experiment();
    if (is_wanted(argv, "sweep"))
        bench_sweep();
    if (is_wanted(argv, "certificates"))
        bench_certificates();
    if (is_wanted(argv, "reading"))
        bench_reading();
    if (is_wanted(argv, "marking"))
        for (int students = 100; students <= 1000; students *= 10)
            bench_marking(students);
    if (is_wanted(argv, "growth")) {
        puts("\n| cold analysis and outlines, ms | m = 500 | 5,000 | limit | which is | to cancel "
             "there |\n|---|--:|--:|--:|--:|--:|");
        for (int i = 0; bl_learner_at(i); i++)
            bench_growth(bl_learner_at(i), 1);
        bench_growth(&bl_learner_knn, BL_MAX_NEIGHBOURS);
    }
    return 0;
}

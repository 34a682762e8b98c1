#include "bench-limits.h"

#include "bench.h"
#include "command.h"
#include "linear-peer.h"
#include "study/risk/risk.h"

#include <malloc.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#define COST 10
#define REPEATS 5

static BlFit *timed_training(const BlScene *scene, GArray *times)
{
    const double start = now_ms();
    BlFit *fit =
        bl_train(&(BlTraining){.sample = scene->data.points, .config = &scene->config}, NULL);
    times_add(times, start);
    g_assert_cmpint(fit->outcome, ==, BL_CONVERGED);
    return fit;
}

static double primal_objective(const BlSample *sample, BlVec3 line)
{
    double objective = (line.x * line.x + line.y * line.y) / 2;
    for (int i = 0; i < sample->count; i++)
        objective +=
            COST * MAX(1 - sample->points[i].label * bl_line_at(line, sample->points[i].at), 0);
    return objective;
}

void bench_linear(void)
{
    g_autoptr(BlScene) scene =
        scene_with("line", "svm", "kernel=linear cost=10 noise=0.1 m=100000");
    const BlSample *sample = scene->data.points;
    g_autoptr(GArray) ours = times_new();
    g_autoptr(GArray) theirs = times_new();
    g_autoptr(GArray) reports = times_new();
    g_autoptr(BlFit) fit = NULL;
    BlVec3 their_line = {0};
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        g_clear_pointer(&fit, bl_fit_free);
        fit = timed_training(scene, ours);
        double start = now_ms();
        their_line = linear_peer_train(sample, COST);
        times_add(theirs, start);
        start = now_ms();
        json_decref(run_for_json(
            "report --source line --noise 0.1 --m 100000 --kernel linear --cost 10 --json"));
        times_add(reports, start);
    }
    const BlPolynomial *sum = &fit->expansion->polynomial;
    const BlVec3 line = {sum->weight[1][0], sum->weight[0][1], fit->expansion->bias};
    /* No line can do better than the dual's value. */
    double dual = -(line.x * line.x + line.y * line.y) / 2;
    for (int i = 0; i < sample->count; i++)
        dual += fabs(fit->coefficients[i]);
    const double peer = quantile(theirs, 0.5);
    printf("\n| linear SVM, m = 100,000 | ms | of LIBLINEAR's time | objective above the dual's "
           "%.4f |\n|---|--:|--:|--:|\n",
           dual);
    printf("| LIBLINEAR | %.0f | 1 | %.3g |\n", peer, primal_objective(sample, their_line) - dual);
    printf("| training | %.0f | %.2f | %.3g |\n", quantile(ours, 0.5), quantile(ours, 0.5) / peer,
           primal_objective(sample, line) - dual);
    printf("| the whole report | %.0f | %.2f | |\n", quantile(reports, 0.5),
           quantile(reports, 0.5) / peer);
}

void bench_rbf_scaling(void)
{
    double training[2];
    double whole[2];
    for (int large = 0; large <= 1; large++) {
        g_autoptr(BlScene) scene = workload("svm", large ? 100000 : 10000);
        g_autoptr(GArray) trainings = times_new();
        g_autoptr(GArray) analyses = times_new();
        for (int repeat = 0; repeat < REPEATS; repeat++) {
            bl_fit_free(timed_training(scene, trainings));
            const double start = now_ms();
            bl_analysis_unref(analyse(scene));
            times_add(analyses, start);
        }
        training[large] = quantile(trainings, 0.5);
        whole[large] = quantile(analyses, 0.5);
    }
    puts("\n| RBF SVM, ms | m = 10,000 | 100,000 | ratio |\n|---|--:|--:|--:|");
    printf("| training | %.0f | %.0f | %.1f |\n", training[0], training[1],
           training[1] / training[0]);
    printf("| all that a report needs | %.0f | %.0f | %.1f |\n", whole[0], whole[1],
           whole[1] / whole[0]);
}

static BlVec on_line(double t)
{
    return (BlVec){2 * t - 1, 1.4 * t - 0.6};
}

static BlVec on_circle(double t)
{
    return (BlVec){cos(2 * G_PI * t), sin(2 * G_PI * t)};
}

/* Evenly along the curve, with one class on each half. */
static BlSample *sample_along(BlVec (*curve)(double t), int count)
{
    BlSample *sample = bl_sample_new(count);
    for (int i = 0; i < count; i++)
        sample->points[i] = (BlPoint){curve((double)i / count), 2 * i < count ? +1 : -1};
    return sample;
}

static void bench_curve(const char *name, BlVec (*curve)(double t), const char *settings)
{
    static const int sizes[] = {2000, 8000, 32000, 100000};
    printf("| %s, %s |", name, settings);
    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(BlScene) scene = scene_of_file(curve ? sample_along(curve, sizes[i])
                                                       : draw_sample("moons", sizes[i], 0.05, 1),
                                                 "knn", settings);
        g_autoptr(GArray) times = times_new();
        for (int repeat = 0; repeat < 3; repeat++)
            bl_fit_free(timed_training(scene, times));
        printf(" %.1f |", quantile(times, 0.5));
    }
    putchar('\n');
}

void bench_neighbours(void)
{
    static const char *const settings[] = {"k=1", "k=15"};
    puts("\n| training knn, ms | m = 2,000 | 8,000 | 32,000 | 100,000 |\n|---|--:|--:|--:|--:|");
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++) {
        bench_curve("a line", on_line, settings[i]);
        bench_curve("a circle", on_circle, settings[i]);
        bench_curve("moons", NULL, settings[i]);
    }
}

/* In a process of its own, so that the peak is this world's. */
static void measure_world(const char *learner, int discs, int size, double spread)
{
    malloc_trim(0);
    const double before = peak_megabytes();
    const double start = now_ms();
    BlScene *scene = workload(learner, discs);
    bl_scene_set(scene, &bl_setting_points, size);
    bl_scene_set(scene, &bl_setting_noise, 0);
    bl_scene_set(scene, &bl_setting_spread, spread);
    bl_data_draw(&scene->data, &bl_source_population);
    const BlTrained *trained = bl_trained_new(&scene->data, &scene->config, NULL, &(BlWork){0});
    g_assert_cmpfloat(trained->true_risk, >, bl_least_risk(trained->distribution));
    printf(" %.0f ms, %.0f MB |", now_ms() - start, peak_megabytes() - before);
    fflush(stdout);
    _exit(0);
}

void bench_discs(void)
{
    static const struct {
        const char *learner;
        double spread;
        int size; /* 0 for as many as there are discs */
    } cases[] = {{"svm", 0.02, 1000}, {"svm", 0.3, 1000}, {"svm", 0.02, 0},
                 {"svm", 0.3, 0},     {"knn", 0.02, 0},   {"knn", 0.3, 0}};
    puts("\n| drawing, training, true and least risk | spread | m | 10,000 discs | 100,000 discs "
         "|\n|---|--:|--:|--:|--:|");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        printf("| %s | %g | %s |", cases[i].learner, cases[i].spread,
               cases[i].size ? "1,000" : "one a disc");
        for (int discs = 10000; discs <= BL_MAX_POINTS; discs *= 10) {
            fflush(stdout);
            if (fork() == 0)
                measure_world(cases[i].learner, discs, cases[i].size ? cases[i].size : discs,
                              cases[i].spread);
            wait(NULL);
        }
        puts("");
    }
}

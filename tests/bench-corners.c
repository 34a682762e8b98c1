#include "bench-corners.h"

#include "bench.h"
#include "peer.h"

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#define PEER_PATIENCE 15 /* times Boundlab's own time */

static double seconds_to_analyse(const BlScene *scene)
{
    const double start = now_ms();
    g_autoptr(BlAnalysis) analysis = analyse(scene);
    g_assert_cmpint(analysis->trained->fit->outcome, ==, BL_CONVERGED);
    return (now_ms() - start) / 1000;
}

static double seconds_for(const char *source, const char *learner, const char *settings)
{
    g_autoptr(BlScene) scene = scene_with(source, learner, settings);
    return seconds_to_analyse(scene);
}

static void print_ratio(const char *work, const char *baseline, double seconds, double usual)
{
    printf("| %s | %.2f s | %s | %.2f s | %.1f |\n", work, seconds, baseline, usual,
           seconds / usual);
    fflush(stdout);
}

static double seconds_to_train(const BlScene *scene)
{
    const double start = now_ms();
    g_autoptr(BlFit) fit =
        bl_train(&(BlTraining){.sample = scene->data.points, .config = &scene->config}, NULL);
    g_assert_cmpint(fit->outcome, ==, BL_CONVERGED);
    return (now_ms() - start) / 1000;
}

static void bench_hard_svms(const char *source, const char *stage,
                            double (*seconds)(const BlScene *scene))
{
    static const char *const changes[] = {"sigma=0.05", "cost=1000"};
    g_autoptr(BlScene) plain = scene_with(source, "svm", "m=100000 noise=0.1");
    const double usual = seconds(plain);
    for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autofree char *settings = g_strconcat("m=100000 noise=0.1 ", changes[i], NULL);
        g_autoptr(BlScene) scene = scene_with(source, "svm", settings);
        g_autofree char *work = g_strdup_printf("%s, svm on %s, %s", stage, source, changes[i]);
        print_ratio(work, "the defaults", seconds(scene), usual);
    }
}

/* LIBSVM runs in a process of its own, which is stopped if it takes too long. */
static void bench_beside_libsvm(const char *change, double cost)
{
    g_autofree char *settings = g_strconcat("m=20000 noise=0.1 ", change, NULL);
    g_autoptr(BlScene) scene = scene_with("moons", "svm", settings);
    const double ours = seconds_to_train(scene);
    const double start = now_ms();
    if (fork() == 0) {
        alarm((unsigned)ceil(PEER_PATIENCE * ours));
        peer_train(scene->data.points, bl_settings_kernel(&scene->config.settings), cost, 1e-3);
        _exit(0);
    }
    int status = 0;
    wait(&status);
    g_autofree char *work = g_strdup_printf("LIBSVM at m = 20,000, %s%s", change,
                                            WIFSIGNALED(status) ? ", stopped unfinished" : "");
    print_ratio(work, "Boundlab's training", (now_ms() - start) / 1000, ours);
}

/* One class on each half of the ring, and one more point at its centre. */
static double seconds_for_ring(int count, const char *settings)
{
    BlSample *sample = bl_sample_new(count);
    for (int i = 1; i < count; i++) {
        const double angle = 2 * G_PI * i / (count - 1);
        sample->points[i] =
            (BlPoint){{0.9 * cos(angle), 0.9 * sin(angle)}, 2 * i < count ? +1 : -1};
    }
    sample->points[0] = (BlPoint){{0, 0}, -1};
    g_autoptr(BlScene) scene = scene_of_file(sample, "knn", settings);
    const double start = now_ms();
    g_autoptr(BlAnalysis) analysis = analyse(scene);
    const BlGrid grid = bl_grid_covering(BL_UNIT_BOX, 0.005);
    bl_paths_free(bl_classifier_boundary(analysis->trained->fit->classifier, &grid, NULL));
    return (now_ms() - start) / 1000;
}

void bench_corners(void)
{
    puts("\n| work | time | baseline | its time | ratio |\n|---|--:|---|--:|--:|");
    bench_hard_svms("moons", "training", seconds_to_train);
    bench_hard_svms("line", "training", seconds_to_train);
    bench_hard_svms("moons", "a report", seconds_to_analyse);
    bench_beside_libsvm("sigma=0.05", 10);
    bench_beside_libsvm("cost=1000", 1000);
    print_ratio("15-NN, noise 0.4", "noise 0.05",
                seconds_for("moons", "knn", "k=15 m=100000 noise=0.4"),
                seconds_for("moons", "knn", "k=15 m=100000 noise=0.05"));
    print_ratio("1-NN on a ring", "10,000 points", seconds_for_ring(100000, "k=1"),
                seconds_for_ring(10000, "k=1"));
    print_ratio("15-NN on a ring", "10,000 points", seconds_for_ring(100000, "k=15"),
                seconds_for_ring(10000, "k=15"));
}

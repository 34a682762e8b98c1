#include "bench-footprint.h"

#include "bench.h"
#include "driver.h"

#include <X11/Xutil.h>
#include <stdio.h>

#define STARTS 15
#define FILLING_EDITS 60 /* enough to fill both the cache and the history */

/* Whether a row across the middle of the picture has anything on it, or anything in colour. */
static gboolean is_painted(Display *display, gboolean in_colour)
{
    XImage *row =
        XGetImage(display, DefaultRootWindow(display), 400, 300, 300, 1, AllPlanes, ZPixmap);
    gboolean found = FALSE;
    for (int x = 0; x < row->width; x++) {
        const unsigned long pixel = XGetPixel(row, x, 0);
        found |= in_colour ? (pixel & 0xff) != (pixel >> 16 & 0xff) : (pixel & 0xffffff) != 0;
    }
    XDestroyImage(row);
    return found;
}

static void time_start(Display *display, const char *program, gboolean in_colour, GArray *times)
{
    while (is_painted(display, FALSE))
        g_usleep(1000);
    const double start = now_ms();
    g_autoptr(GSubprocess) process = g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, NULL, program, NULL);
    while (!is_painted(display, in_colour))
        g_usleep(1000);
    times_add(times, start);
    g_subprocess_force_exit(process);
    g_subprocess_wait(process, NULL, NULL);
}

void bench_start(const char *program)
{
    g_autofree char *folder = g_path_get_dirname(program);
    g_autofree char *empty = g_build_filename(folder, "empty-window", NULL);
    g_autoptr(GArray) ours = times_new();
    g_autoptr(GArray) theirs = times_new();
    Display *display = XOpenDisplay(NULL);
    for (int repeat = 0; repeat < STARTS; repeat++) {
        time_start(display, g_getenv("BOUNDLAB"), TRUE, ours);
        time_start(display, empty, FALSE, theirs);
    }
    XCloseDisplay(display);
    printf("\nStart to the first picture: %.0f ms. An empty window: %.0f ms. Ratio: %.2f.\n",
           quantile(ours, 0.5), quantile(theirs, 0.5), quantile(ours, 0.5) / quantile(theirs, 0.5));
}

/* In megabytes, since the last call. */
static double take_peak_memory(void)
{
    g_autofree char *status = NULL;
    g_assert_true(g_file_get_contents("/proc/self/status", &status, NULL, NULL));
    FILE *reset = fopen("/proc/self/clear_refs", "we");
    g_assert_nonnull(reset);
    fputs("5", reset);
    fclose(reset);
    return g_ascii_strtod(strstr(status, "VmHWM:") + strlen("VmHWM:"), NULL) * 1024 / 1e6;
}

static void show_workload(const BlLearner *learner, const char *settings, int seed)
{
    BlScene *scene = workload(learner->id, learner->max_points);
    change_settings(scene, settings);
    bl_scene_change(scene, &bl_setting_seed, seed);
    bl_document_commit(driver_document(), scene);
    while (bl_document_is_busy(driver_document()) || bl_document_is_pending(driver_document()))
        g_main_context_iteration(NULL, TRUE);
    driver_settle();
}

/* Twice, so that the second is worked out while the first is still on show. */
static void print_peak(const BlLearner *learner, const char *settings)
{
    take_peak_memory();
    show_workload(learner, settings, 2);
    show_workload(learner, settings, 3);
    printf("| %s %s | %d | %.0f |\n", learner->id, settings, learner->max_points,
           take_peak_memory());
    fflush(stdout);
}

/* One window meets every learner at its limit, after a long history of large samples. */
void bench_memory(void)
{
    g_autoptr(BlScene) scene = workload("svm", 200);
    take_peak_memory();
    driver_open(scene);
    printf("\n| peak memory of the window | m | MB |\n|---|--:|--:|\n| svm | 200 | %.0f |\n",
           take_peak_memory());
    for (int edit = 0; edit < FILLING_EDITS; edit++)
        show_workload(&bl_learner_halving, "", edit);
    for (int i = 0; bl_learner_at(i); i++)
        print_peak(bl_learner_at(i), "");
    print_peak(&bl_learner_ensemble, "members=1000");
    print_peak(&bl_learner_svm, "sigma=0.05 noise=0.1");
    print_peak(&bl_learner_svm, "noise=0.4");
    print_peak(&bl_learner_knn, "noise=0.4");
    print_peak(&bl_learner_knn, "noise=0.4 k=15");
    driver_close();
}

#pragma once

#include "scenes.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <sys/resource.h>

static inline BlScene *workload(const char *learner, int size)
{
    g_autofree char *settings = g_strdup_printf("noise=0.05 sigma=0.25 cost=10 m=%d", size);
    return scene_with("moons", learner, settings);
}

static inline double now_ms(void)
{
    return (double)g_get_monotonic_time() / 1000;
}

static inline double peak_megabytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

/* Times in milliseconds. */
static inline GArray *times_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(double));
}

static inline void times_add(GArray *times, double since)
{
    const double taken = now_ms() - since;
    g_array_append_val(times, taken);
}

static inline double quantile(GArray *times, double share)
{
    gsl_sort((double *)times->data, 1, times->len);
    return gsl_stats_quantile_from_sorted_data((double *)times->data, 1, times->len, share);
}

/* Whether the part with this name was asked for, or no part was. */
static inline gboolean is_wanted(char **argv, const char *part)
{
    return !argv[1] || g_strv_contains((const char *const *)argv + 1, part);
}

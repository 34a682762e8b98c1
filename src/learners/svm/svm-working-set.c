#include "learners/svm/svm-working-set.h"

#include <gsl/gsl_statistics_double.h>

#define LEAST_QUOTA 128
#define QUOTA_PER_VIOLATOR 1.5

static int count_violators(const BlDual *dual, int free_count, double tolerance)
{
    double bias = 0;
    for (int i = 0; i < dual->count; i++)
        bias += bl_dual_is_free(dual, i) ? dual->targets[i] / free_count : 0;
    int count = 0;
    for (int i = 0; i < dual->count; i++) {
        const double pull = dual->targets[i] - bias;
        count += (pull > tolerance && dual->beta[i] < dual->high[i]) +
                 (pull < -tolerance && dual->beta[i] > dual->low[i]);
    }
    return count;
}

/* Chooses up to `quota` of the points that can move towards `sign`, most violating first. */
static void choose_most_violating(const BlDual *dual, double sign, int quota, gboolean *is_chosen)
{
    g_autofree double *keys = g_new(double, dual->count);
    g_autofree double *scratch = g_new(double, dual->count);
    int candidates = 0;
    for (int i = 0; i < dual->count; i++) {
        const gboolean eligible = !is_chosen[i] && bl_dual_room(dual, i, sign) > 0;
        keys[i] = eligible ? -sign * dual->targets[i] : INFINITY;
        if (eligible)
            scratch[candidates++] = keys[i];
    }
    const double threshold =
        candidates > quota ? gsl_stats_select(scratch, 1, candidates, quota) : G_MAXDOUBLE;
    int ties = 0;
    for (int i = 0; i < dual->count; i++) {
        is_chosen[i] |= keys[i] < threshold;
        quota -= keys[i] < threshold;
        ties += keys[i] == threshold;
    }
    /* At the start everything ties. Spread the choice evenly, in case the file is sorted. */
    for (int i = 0, credit = 0; i < dual->count && ties > 0; i++) {
        credit += keys[i] == threshold ? quota : 0;
        if (credit >= ties && keys[i] == threshold) {
            is_chosen[i] = TRUE;
            credit -= ties;
        }
    }
}

BlWorkingSet bl_working_set_choose(const BlDual *dual, double tolerance)
{
    const int free_count = bl_dual_count_free(dual);
    BlWorkingSet set = {
        .points = g_new(int, dual->count),
        .violators = count_violators(dual, free_count, tolerance),
    };
    g_autofree gboolean *is_chosen = g_new0(gboolean, dual->count);
    int quota = BL_MOST_SHARED / 2;
    if (free_count <= BL_MOST_SHARED) {
        quota = MAX(MAX(LEAST_QUOTA, free_count / 4), (int)(QUOTA_PER_VIOLATOR * set.violators));
        for (int i = 0; i < dual->count; i++)
            if (bl_dual_is_free(dual, i))
                is_chosen[set.points[set.shared++] = i] = TRUE;
    }
    choose_most_violating(dual, +1, quota, is_chosen);
    choose_most_violating(dual, -1, quota, is_chosen);
    set.count = set.shared;
    for (int i = 0; i < dual->count; i++)
        if (is_chosen[i] && !(set.shared > 0 && bl_dual_is_free(dual, i)))
            set.points[set.count++] = i;
    if (free_count > BL_MOST_SHARED)
        set.shared = set.count;
    return set;
}

void bl_working_set_clear(BlWorkingSet *set)
{
    g_clear_pointer(&set->points, g_free);
}

#include "learners/svm/svm-copies.h"

#include <math.h>

/* For each point on the margin, how many identical ones come before it. Returns the most at one
 * place. */
static int rank_copies(const BlSample *sample, const double *margins, int *ranks)
{
    g_autoptr(GHashTable) seen = bl_point_table_new();
    int most = 1;
    for (int i = 0; i < sample->count; i++) {
        if (fabs(margins[i] - 1) > BL_SVM_ON_MARGIN)
            continue;
        const int *before = g_hash_table_lookup(seen, &sample->points[i]);
        ranks[i] = before ? *before + 1 : 0;
        most = MAX(most, ranks[i] + 1);
        g_hash_table_insert(seen, (gpointer)&sample->points[i], &ranks[i]);
    }
    return most;
}

/* Solves the problem on these points from the start, as Reconstruct will. If that gives the same
 * classifier, takes its coefficients. */
static gboolean adopt(BlSvmProblem problem, BlSvmSolution *solution, const int *indices, int count)
{
    const int whole = problem.sample->count;
    g_autoptr(BlSample) fewer = bl_sample_select(problem.sample, indices, count);
    problem.sample = fewer;
    problem.guess = NULL;
    g_auto(BlSvmSolution) other = bl_svm_solve(&problem);
    gboolean is_same = other.status == BL_SVM_SOLVED;
    for (int i = 0; i < count; i++)
        is_same &= fabs(other.margins[i] - solution->margins[indices[i]]) <= BL_SVM_ON_MARGIN;
    if (!is_same)
        return FALSE;
    memset(solution->coefficients, 0, whole * sizeof(double));
    for (int i = 0; i < count; i++)
        solution->coefficients[indices[i]] = other.coefficients[i];
    solution->bias = other.bias;
    return TRUE;
}

void bl_svm_drop_copies(const BlSvmProblem *problem, BlSvmSolution *solution, gboolean *kept)
{
    const BlSample *sample = problem->sample;
    g_autofree int *ranks = g_new0(int, (guint)sample->count);
    const int most = rank_copies(sample, solution->margins, ranks);
    g_autofree int *indices = g_new(int, (guint)sample->count);
    for (int k = 1; k < most && !g_cancellable_is_cancelled(problem->cancellable); k *= 2) {
        int count = 0;
        for (int i = 0; i < sample->count; i++)
            if (kept[i] && ranks[i] < k)
                indices[count++] = i;
        if (adopt(*problem, solution, indices, count)) {
            for (int i = 0; i < sample->count; i++)
                kept[i] &= ranks[i] < k;
            return;
        }
    }
}

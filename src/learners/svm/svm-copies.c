#include "learners/svm/svm-copies.h"

#include <math.h>

/* For each point on the margin, how many identical ones come before it. Returns the most at one
 * place, and gives the largest sum of coefficients at one. */
static int rank_copies(const BlSample *sample, const BlSvmSolution *solution, int *ranks,
                       double *heaviest)
{
    g_autoptr(GHashTable) latest = bl_point_table_new();
    g_autofree double *weights = g_new0(double, (guint)sample->count);
    int most = 1;
    for (int i = 0; i < sample->count; i++) {
        if (fabs(solution->margins[i] - 1) > BL_SVM_ON_MARGIN)
            continue;
        const BlPoint *before = g_hash_table_lookup(latest, &sample->points[i]);
        ranks[i] = before ? ranks[before - sample->points] + 1 : 0;
        weights[i] =
            fabs(solution->coefficients[i]) + (before ? weights[before - sample->points] : 0);
        most = MAX(most, ranks[i] + 1);
        *heaviest = MAX(*heaviest, weights[i]);
        g_hash_table_add(latest, (gpointer)&sample->points[i]);
    }
    return most;
}

/* Solves the problem on the kept points of rank below k, from the start, as Reconstruct will. If
 * that gives the same classifier, takes its coefficients. */
static gboolean adopt(BlSvmProblem problem, BlSvmSolution *solution, const gboolean *kept,
                      const int *ranks, int k)
{
    const int whole = problem.sample->count;
    g_autofree int *indices = g_new(int, (guint)whole);
    int count = 0;
    for (int i = 0; i < whole; i++)
        if (kept[i] && ranks[i] < k)
            indices[count++] = i;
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

/* If some k is enough, so is any larger one. So the search starts where k copies can carry the
 * heaviest place's coefficients, which is usually the answer. */
void bl_svm_drop_copies(const BlSvmProblem *problem, BlSvmSolution *solution, gboolean *kept)
{
    const BlSample *sample = problem->sample;
    g_autofree int *ranks = g_new0(int, (guint)sample->count);
    double heaviest = 0;
    const int most = rank_copies(sample, solution, ranks, &heaviest);
    int start = 1;
    while (start < most && start * problem->cost < heaviest)
        start *= 2;
    int k = start;
    while (k < most && !adopt(*problem, solution, kept, ranks, k))
        k *= 2;
    for (const gboolean may_be_less = k == start;
         may_be_less && k > 1 && adopt(*problem, solution, kept, ranks, k / 2);)
        k /= 2;
    for (int i = 0; i < sample->count; i++)
        kept[i] &= ranks[i] < k;
}

#include "learners/svm/svm-copies.h"

#include <math.h>

/* For each point on the margin, how many identical ones come before it, and the first of them. */
typedef struct {
    int rank, first;
} Copy;

/* Returns the most copies at one place. */
static int rank_copies(const BlSample *sample, const double *margins, Copy *copies)
{
    g_autofree int *indices = g_new(int, sample->count);
    int count = 0;
    for (int i = 0; i < sample->count; i++) {
        copies[i] = (Copy){0, i};
        if (fabs(margins[i] - 1) <= BL_SVM_ON_MARGIN)
            indices[count++] = i;
    }
    g_autoptr(BlSample) on_margin = bl_sample_select(sample, indices, count);
    g_autofree int *order = bl_sample_sorted_indices(on_margin);
    int most = 1;
    for (int i = 1; i < count; i++) {
        if (!bl_point_equal(on_margin->points[order[i]], on_margin->points[order[i - 1]]))
            continue;
        const Copy before = copies[indices[order[i - 1]]];
        copies[indices[order[i]]] = (Copy){before.rank + 1, before.first};
        most = MAX(most, before.rank + 2);
    }
    return most;
}

/* Solves the problem on these points. If that gives the same classifier, takes its coefficients. */
static gboolean adopt(BlSvmProblem problem, BlSvmSolution *solution, const int *indices, int count,
                      const double *guess)
{
    const int whole = problem.sample->count;
    g_autoptr(BlSample) fewer = bl_sample_select(problem.sample, indices, count);
    problem.sample = fewer;
    problem.guess = guess;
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
    g_autofree Copy *copies = g_new(Copy, sample->count);
    const int most = rank_copies(sample, solution->margins, copies);
    g_autofree int *indices = g_new(int, sample->count);
    g_autofree double *guess = g_new(double, sample->count);
    for (int k = 1; k < most && !g_cancellable_is_cancelled(problem->cancellable); k *= 2) {
        /* Each place's weight fills its first copies in turn. */
        g_autofree double *weights = g_new0(double, sample->count);
        for (int i = 0; i < sample->count; i++)
            weights[copies[i].first] += solution->coefficients[i];
        int count = 0;
        for (int i = 0; i < sample->count; i++) {
            if (!kept[i] || copies[i].rank >= k)
                continue;
            guess[count] = CLAMP(weights[copies[i].first], -problem->cost, problem->cost);
            weights[copies[i].first] -= guess[count];
            indices[count++] = i;
        }
        if (adopt(*problem, solution, indices, count, guess)) {
            for (int i = 0; i < sample->count; i++)
                kept[i] &= copies[i].rank < k;
            return;
        }
    }
}

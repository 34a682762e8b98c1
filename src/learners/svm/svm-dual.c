#include "learners/svm/svm-dual.h"

#include "core/kernels/vector.h"

BlDual bl_dual_new(int count)
{
    return (BlDual){count,
                    bl_vector_new(double, count),
                    bl_vector_new(double, count),
                    bl_vector_new(double, count),
                    bl_vector_new(double, count),
                    bl_vector_new(double, count)};
}

void bl_dual_clear(BlDual *dual)
{
    g_aligned_free(dual->beta);
    g_aligned_free(dual->targets);
    g_aligned_free(dual->low);
    g_aligned_free(dual->high);
    g_aligned_free(dual->diagonal);
}

BL_VECTORISED(BlWants, bl_dual_wants, (const BlDual *dual), (dual))
{
    const double *beta = dual->beta;
    const double *targets = dual->targets;
    const double *low = dual->low;
    const double *high = dual->high;
    const int count = dual->count;
    double most = -INFINITY;
    double least = INFINITY;
#pragma omp simd reduction(max : most) reduction(min : least)
    for (int i = 0; i < count; i++) {
        const double target = targets[i];
        const double rising = beta[i] < high[i] ? target : -INFINITY;
        const double falling = beta[i] > low[i] ? target : INFINITY;
        most = MAX(most, rising);
        least = MIN(least, falling);
    }
    return (BlWants){most, least};
}

int bl_dual_count_free(const BlDual *dual)
{
    int count = 0;
    for (int i = 0; i < dual->count; i++)
        count += bl_dual_is_free(dual, i);
    return count;
}

void bl_dual_move(BlDual *dual, int i, double change)
{
    if (fabs(change) >= bl_dual_room(dual, i, change) * (1 - 1e-13))
        dual->beta[i] = change > 0 ? dual->high[i] : dual->low[i];
    else
        dual->beta[i] += change;
}

gboolean bl_budget_spend(BlBudget *budget, double effort)
{
    budget->effort_left -= effort;
    return budget->effort_left > 0 && !g_cancellable_is_cancelled(budget->cancellable);
}

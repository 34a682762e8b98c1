/* Sequential minimal optimisation with the second-order choice of pair (Fan, Chen and Lin, 2005).
 */
#include "learners/svm/svm-dual.h"

#include "core/kernels/vector.h"

#define INDEX_MASK ((guint64)0xfff)
#define MIN_CURVATURE 1e-12
#define NO_SCORE (-G_MAXDOUBLE)

G_STATIC_ASSERT(BL_DUAL_MAX_SIZE <= INDEX_MASK);

/* Stores an index in a score's lowest bits, so that a vectorised maximum also gives the argmax. */
static inline double with_index(double score, guint64 index)
{
    BlDoubleBits value = {score};
    value.bits = (value.bits & ~INDEX_MASK) | index;
    return value.real;
}

static int index_in(double score)
{
    return (int)((BlDoubleBits){score}.bits & INDEX_MASK);
}

/* Applies a step to the targets, and returns the βᵢ with the largest target that can increase. */
static BL_VECTORISED(int, step_and_choose_up,
                     (BlDual * dual, double step, const double *up_row, const double *down_row),
                     (dual, step, up_row, down_row))
{
    double *targets = dual->targets;
    const double *beta = dual->beta;
    const double *high = dual->high;
    const guint64 count = dual->count;
    double best = NO_SCORE;
#pragma omp simd reduction(max : best)
    for (guint64 i = 0; i < count; i++) {
        const double target = targets[i] - step * (up_row[i] - down_row[i]);
        targets[i] = target;
        const double score = with_index(beta[i] < high[i] ? target : NO_SCORE, i);
        best = MAX(best, score);
    }
    return index_in(best);
}

/* The βᵢ whose decrease would lower the objective most. `gap` receives most − least. */
static BL_VECTORISED(int, choose_down, (const BlDual *dual, int up, const double *row, double *gap),
                     (dual, up, row, gap))
{
    const double *targets = dual->targets;
    const double *beta = dual->beta;
    const double *low = dual->low;
    const double *diagonal = dual->diagonal;
    const double most = targets[up];
    const double up_diagonal = diagonal[up];
    const guint64 count = dual->count;
    double best = NO_SCORE;
    double widest = 0;
#pragma omp simd reduction(max : best, widest)
    for (guint64 i = 0; i < count; i++) {
        const double difference = most - targets[i];
        const double slope = beta[i] > low[i] ? difference : -1;
        const double curvature = up_diagonal + diagonal[i] - 2 * row[i];
        const double score = with_index(slope * fabs(slope) / MAX(curvature, MIN_CURVATURE), i);
        best = MAX(best, score);
        widest = MAX(widest, slope);
    }
    *gap = widest;
    return index_in(best);
}

gboolean bl_dual_smo(BlDual *dual, BlRowCache *rows, double tolerance, int max_steps,
                     BlBudget *budget)
{
    int up = step_and_choose_up(dual, 0, dual->diagonal, dual->diagonal);
    for (int steps = 0; steps < max_steps && bl_budget_spend(budget, 8.0 * dual->count); steps++) {
        const double *up_row = bl_row_cache_get(rows, up);
        double gap = 0;
        const int down = choose_down(dual, up, up_row, &gap);
        if (gap <= tolerance || bl_dual_room(dual, up, +1) == 0)
            return TRUE;

        const double curvature = dual->diagonal[up] + dual->diagonal[down] - 2 * up_row[down];
        const double ideal =
            (dual->targets[up] - dual->targets[down]) / MAX(curvature, MIN_CURVATURE);
        const double room = MIN(bl_dual_room(dual, up, +1), bl_dual_room(dual, down, -1));
        const double step = MIN(ideal, room);
        bl_dual_move(dual, up, step);
        bl_dual_move(dual, down, -step);
        up = step_and_choose_up(dual, step, up_row, bl_row_cache_get(rows, down));
    }
    return FALSE;
}

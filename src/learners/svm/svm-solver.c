/* Decomposition: each round optimises a working set with the other points fixed, and then updates
 * the gradient at every point.
 *
 * A large working set is optimised in random blocks. The worst violators alone would all pull the
 * same way, so that few of them could move. A random block is a small copy of the whole problem, in
 * which the pulls cancel.
 *
 * With very many points on the margin, that gets nowhere, and an interior-point method takes over.
 */
#include "learners/svm/svm-solver.h"

#include "core/kernels/kernel-sum.h"
#include "core/meter.h"
#include "core/random.h"
#include "learners/svm/svm-interior.h"
#include "learners/svm/svm-working-set.h"

#include <float.h>
#include <glib/gi18n.h>

#define TARGET_ACCURACY 1e-8
#define MAX_IDLE_ROUNDS 200
#define LEAST_BLOCK 256 /* new points in a block, besides the free ones */

/* These choose between the two methods, and were found by timing. The active-set method's steps
 * cost the square of the number of free points, so the more there are, the longer it is put off. */
#define SMO_STEPS_PER_POINT 6
#define NEAR_GAP 0.1
#define FINAL_GAP 5e-4
#define FEW_FREE 250
#define MANY_FREE 700
#define MOST_FREE 1400

typedef struct {
    BlKernel kernel;
    double offset;
    BlPlaces places;
    BlVec centre;
    /* Without a bias, one more variable at the origin of feature space absorbs Σβ. Else −1. */
    int origin;
    BlDual dual;
    BlKernelSum *change; /* to f, since the targets were last updated */
    BlBudget budget;
    double interior_effort; /* INFINITY once that method has run, or if it cannot */
    gboolean is_warm;
    int rounds, most_violators; /* so far */
} Solver;

static void solver_clear(Solver *solver)
{
    bl_places_clear(&solver->places);
    bl_dual_clear(&solver->dual);
    bl_kernel_sum_free(solver->change);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Solver, solver_clear)

static double effort_for(int count)
{
    return 1e10 + 2e6 * count;
}

static Solver solver_new(const BlSvmProblem *problem)
{
    const BlSample *sample = problem->sample;
    const int count = sample->count + problem->homogeneous;
    Solver solver = {
        .kernel = problem->kernel,
        .offset = problem->homogeneous ? 1 : 0,
        .places = bl_places_new(count),
        .origin = problem->homogeneous ? sample->count : -1,
        .dual = bl_dual_new(count),
        .budget = {effort_for(count), problem->cancellable},
        .is_warm = problem->guess != NULL,
    };
    /* A linear machine does not depend on where the origin is, but its rounding error does. */
    if (problem->kernel.kind == BL_KERNEL_LINEAR && !problem->homogeneous)
        solver.centre = bl_box_centre(bl_sample_extent(sample));
    for (int i = 0; i < sample->count; i++) {
        const int label = sample->points[i].label;
        const BlVec at = bl_vec_sub(sample->points[i].at, solver.centre);
        bl_places_append(&solver.places, at);
        solver.dual.targets[i] = label;
        solver.dual.low[i] = label > 0 ? 0 : -problem->cost;
        solver.dual.high[i] = label > 0 ? problem->cost : 0;
        solver.dual.diagonal[i] = bl_kernel_at(problem->kernel, at, at) + solver.offset;
    }
    solver.change = bl_kernel_sum_new(solver.kernel, solver.offset, &solver.places);
    solver.interior_effort =
        problem->kernel.kind == BL_KERNEL_RBF && !problem->homogeneous && isfinite(problem->cost)
            ? bl_dual_interior_effort(problem->kernel.sigma, &solver.places)
            : INFINITY;
    if (problem->homogeneous) {
        bl_places_append(&solver.places, (BlVec){0, 0});
        solver.dual.low[solver.origin] = -INFINITY;
        solver.dual.high[solver.origin] = INFINITY;
    }
    return solver;
}

/* Sets the chosen points' coefficients, or all of them. The targets stay as they were. */
static void assign(Solver *solver, const int *chosen, const double *beta, int chosen_count)
{
    BlDual *dual = &solver->dual;
    for (int i = 0; i < chosen_count; i++) {
        const int point = chosen ? chosen[i] : i;
        if (beta[i] != dual->beta[point] && point != solver->origin)
            bl_kernel_sum_add(solver->change, bl_places_at(&solver->places, point),
                              beta[i] - dual->beta[point]);
        dual->beta[point] = beta[i];
    }
}

static void subtract_change(Solver *solver, const BlPlaces *places, double *wants)
{
    solver->budget.effort_left -= bl_kernel_sum_cost(solver->change) * places->count;
    bl_kernel_sum_subtract(solver->change, places, wants, solver->budget.cancellable);
}

static void update_wants(Solver *solver)
{
    BlDual *dual = &solver->dual;
    subtract_change(solver, &solver->places, dual->targets);
    bl_kernel_sum_empty(solver->change);
    if (solver->origin >= 0)
        dual->targets[solver->origin] = 0;
}

static void warm_start(Solver *solver, const double *guess)
{
    const BlDual *dual = &solver->dual;
    g_autofree double *beta = g_new(double, dual->count);
    double surplus = 0;
    for (int i = 0; i < dual->count; i++) {
        beta[i] = i == solver->origin ? 0 : CLAMP(guess[i], dual->low[i], dual->high[i]);
        surplus += beta[i];
    }
    /* Shrinking coefficients towards 0 restores Σβ = 0. Free ones go first, as they cost least. */
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < dual->count; i++) {
            if (beta[i] * surplus <= 0 ||
                (pass == 0 && fabs(beta[i]) == dual->high[i] - dual->low[i]))
                continue;
            const double cut = fabs(surplus) < fabs(beta[i]) ? surplus : beta[i];
            beta[i] -= cut;
            surplus -= cut;
        }
    }
    assign(solver, NULL, beta, dual->count);
    update_wants(solver);
}

/* Rounding can leave a coefficient just off its limit, where it would count as free. */
static void snap_to_limits(BlDual *dual)
{
    double largest = 0;
    for (int i = 0; i < dual->count; i++)
        largest = MAX(largest, fabs(dual->beta[i]));
    for (int i = 0; i < dual->count; i++) {
        if (bl_dual_room(dual, i, +1) < 1e-12 * largest)
            dual->beta[i] = dual->high[i];
        else if (bl_dual_room(dual, i, -1) < 1e-12 * largest)
            dual->beta[i] = dual->low[i];
    }
}

static double gap_of(const BlDual *dual)
{
    const BlWants wants = bl_dual_wants(dual);
    return wants.most - wants.least;
}

typedef struct {
    double gap; /* of the whole problem, when the round began */
    double tolerance;
} Round;

/* FALSE when the block alone shows that there is no hard margin. */
static gboolean solve_block(Solver *solver, BlDual *block, BlRowCache *rows, Round round)
{
    const double gap = gap_of(block);
    const int affordable = solver->is_warm || round.gap < FINAL_GAP ? MANY_FREE : FEW_FREE;
    gboolean exact = (solver->is_warm || gap < NEAR_GAP) && bl_dual_count_free(block) <= affordable;
    if (!exact && !bl_dual_smo(block, rows, MAX(gap / 10, round.tolerance / 2),
                               SMO_STEPS_PER_POINT * block->count, &solver->budget))
        exact = bl_dual_count_free(block) <= (gap_of(block) > gap / 2 ? MOST_FREE : affordable);
    if (exact && !bl_dual_pivot(block, rows, round.tolerance / 2, &solver->budget))
        return FALSE;
    snap_to_limits(block);
    return TRUE;
}

static gboolean optimise_block(Solver *solver, const int *chosen, int count, Round round)
{
    const BlDual *whole = &solver->dual;
    g_auto(BlDual) block = bl_dual_new(count);
    g_auto(BlPlaces) places = bl_places_new(count);
    for (int i = 0; i < count; i++) {
        bl_places_append(&places, bl_places_at(&solver->places, chosen[i]));
        block.beta[i] = whole->beta[chosen[i]];
        block.targets[i] = whole->targets[chosen[i]];
        block.low[i] = whole->low[chosen[i]];
        block.high[i] = whole->high[chosen[i]];
        block.diagonal[i] = whole->diagonal[chosen[i]];
    }
    subtract_change(solver, &places, block.targets);
    g_autoptr(BlRowCache) rows =
        bl_row_cache_new(solver->kernel, solver->offset, &places, G_MAXSIZE);
    for (int i = 0; i < count; i++) {
        if (chosen[i] == solver->origin) {
            bl_row_cache_set_origin(rows, i);
            block.targets[i] = 0;
        }
    }
    if (!solve_block(solver, &block, rows, round))
        return FALSE;
    assign(solver, chosen, block.beta, count);
    return TRUE;
}

/* Moves the free ones to the front, and counts them. */
static int keep_free(const BlDual *dual, int *points, int count)
{
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (bl_dual_is_free(dual, points[i]))
            points[kept++] = points[i];
    return kept;
}

/* The rounds take about equally long to halve the number of violators. If the effort that is
 * allowed would run out sooner, that is the measure. */
static void report_progress(Solver *solver, double violators)
{
    solver->most_violators = MAX(solver->most_violators, (int)violators);
    GCancellable *meter = solver->budget.cancellable;
    bl_meter_report(meter, 1 - log(2 + violators) / log(2.0 + solver->most_violators));
    bl_meter_report(meter, 1 - solver->budget.effort_left / effort_for(solver->dual.count));
}

/* Each block is the points that the one before left free, and some new ones. */
static gboolean run_round(Solver *solver, Round round)
{
    g_auto(BlWorkingSet) set = bl_working_set_choose(&solver->dual, round.tolerance);
    const int waiting = set.count - set.shared;
    g_autoptr(GRand) random = bl_random_new(0, BL_STREAM_SOLVER, solver->rounds++);
    g_autofree int *order = bl_random_permutation(random, waiting);
    int block[BL_DUAL_MAX_SIZE];
    int count = set.shared;
    memcpy(block, set.points, count * sizeof(int));
    int next = 0;
    do {
        report_progress(solver, set.violators * (1 - 0.5 * next / MAX(waiting, 1)));
        const int end = MIN(next + MAX(LEAST_BLOCK, count / 2), waiting);
        while (next < end)
            block[count++] = set.points[set.shared + order[next++]];
        if (!optimise_block(solver, block, count, round))
            return FALSE;
        count = keep_free(&solver->dual, block, count);
    } while (next < waiting && count <= BL_MOST_SHARED && bl_budget_spend(&solver->budget, 0));
    update_wants(solver);
    return TRUE;
}

/* The error that double precision leaves in f, given the size of the terms that cancel in it. */
static double rounding_error(const BlDual *dual)
{
    double weight = 0;
    double longest = 0;
    for (int i = 0; i < dual->count; i++) {
        if (dual->beta[i] != 0) {
            weight += fabs(dual->beta[i]) * sqrt(dual->diagonal[i]);
            longest = MAX(longest, dual->diagonal[i]);
        }
    }
    return DBL_EPSILON * weight * sqrt(longest);
}

/* Neither method's time can be told beforehand. Changing once the first has taken as long as the
 * second will at most doubles the better time. Too many free points for a block are a bad sign. */
static gboolean should_start_afresh(const Solver *solver)
{
    const double allowed = effort_for(solver->dual.count);
    const double patience = bl_dual_count_free(&solver->dual) > BL_MOST_SHARED ? 0.05 : 1;
    return isfinite(solver->interior_effort) &&
           allowed - solver->budget.effort_left >
               MIN(patience * solver->interior_effort, allowed / 2);
}

static void start_afresh(Solver *solver, double tolerance)
{
    bl_meter_begin(solver->budget.cancellable, N_("Training by a method for hard cases"));
    g_autofree double *beta = bl_dual_interior(&solver->dual, solver->kernel.sigma, &solver->places,
                                               tolerance / 2, solver->budget.cancellable);
    solver->interior_effort = INFINITY;
    if (!beta)
        return;
    assign(solver, NULL, beta, solver->dual.count);
    update_wants(solver);
    solver->is_warm = TRUE;
}

static BlSvmStatus optimise(Solver *solver, gboolean hard)
{
    for (int idle_rounds = 0; idle_rounds < MAX_IDLE_ROUNDS;) {
        const double noise = rounding_error(&solver->dual);
        if (hard && noise > BL_SVM_ACCURACY)
            return BL_SVM_INSEPARABLE;
        const double gap = gap_of(&solver->dual);
        const double tolerance = MAX(TARGET_ACCURACY, noise);
        if (gap <= tolerance)
            return noise <= BL_SVM_ACCURACY ? BL_SVM_SOLVED : BL_SVM_UNFINISHED;
        if (!bl_budget_spend(&solver->budget, 200.0 * solver->dual.count + 1e5))
            break;
        if (should_start_afresh(solver) && noise <= BL_SVM_ACCURACY)
            start_afresh(solver, tolerance);
        else if (!run_round(solver, (Round){gap, tolerance}))
            return BL_SVM_INSEPARABLE;
        idle_rounds += gap < 100 * noise;
    }
    return BL_SVM_UNFINISHED;
}

static int first_with_gradient(const BlDual *dual, double gradient, double sign)
{
    for (int i = 0; i < dual->count; i++)
        if (bl_dual_room(dual, i, sign) > 0 && fabs(dual->targets[i] - gradient) <= TARGET_ACCURACY)
            return i;
    return 0;
}

BlSvmSolution bl_svm_solve(const BlSvmProblem *problem)
{
    const BlSample *sample = problem->sample;
    g_auto(Solver) solver = solver_new(problem);
    const BlDual *dual = &solver.dual;
    if (problem->guess)
        warm_start(&solver, problem->guess);
    const BlSvmStatus status = optimise(&solver, isinf(problem->cost));

    const BlWants wants = bl_dual_wants(dual);
    const double bias = problem->homogeneous ? 0 : (wants.most + wants.least) / 2;
    BlSvmSolution solution = {
        .status = status,
        .coefficients = g_memdup2(dual->beta, sample->count * sizeof(double)),
        .bias = bias,
        .margins = g_new(double, sample->count),
        .interval_ends = {first_with_gradient(dual, wants.most, +1),
                          first_with_gradient(dual, wants.least, -1)},
    };
    for (int i = 0; i < sample->count; i++) {
        solution.margins[i] = 1 + sample->points[i].label * (bias - dual->targets[i]);
        solution.bias -= dual->beta[i] * bl_vec_dot(sample->points[i].at, solver.centre);
    }
    return solution;
}

void bl_svm_solution_clear(BlSvmSolution *solution)
{
    g_clear_pointer(&solution->coefficients, g_free);
    g_clear_pointer(&solution->margins, g_free);
}

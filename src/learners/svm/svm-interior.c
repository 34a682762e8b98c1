#include "learners/svm/svm-interior.h"

#include "core/kernels/rbf-cells.h"
#include "core/kernels/rbf-lattice.h"
#include "core/meter.h"
#include "learners/svm/svm-newton.h"

#define MOST_STEPS 120
#define MOST_CORRECTORS 2
#define STEP_SHARE 0.99 /* of the way to the nearest limit */
#define NEAR 1e-4       /* a result that is further from its limits is no use as a start */
#define LEAST_PRODUCT 1e-22

enum {
    LOW,
    HIGH,
    SIDES
};

/* Each coefficient has some room to each of its limits, and each limit has a multiplier. At the
 * optimum one of each such pair is 0. The method keeps their products equal, and lowers them
 * together. */
typedef struct {
    double room[SIDES], multiplier[SIDES];
} Variable;

typedef struct {
    double *beta;
    double (*aims)[SIDES]; /* the change in each product that it is solved for */
    double bias;
    double longest; /* how far it can be followed, up to a full step */
} Direction;

typedef struct {
    const BlDual *dual;
    int count;
    Variable *variables;
    double bias;
    double *beta, *residuals, *weights;
    BlRbfCells *kernel;
    BlNewtonSystem *system;
    double *response; /* of the system, to a unit of bias */
    Direction best, trial;
} Method;

static Direction direction_new(int count)
{
    return (Direction){g_new0(double, count), g_malloc0_n(count, sizeof(double[SIDES])), 0, 0};
}

static void method_clear(Method *method)
{
    const gpointer arrays[] = {method->variables, method->beta,       method->residuals,
                               method->weights,   method->response,   method->best.beta,
                               method->best.aims, method->trial.beta, method->trial.aims};
    for (gsize i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_free(arrays[i]);
    bl_rbf_cells_free(method->kernel);
    g_clear_pointer(&method->system, bl_newton_system_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Method, method_clear)

static double sum_of(const double *values, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += values[i];
    return sum;
}

/* Leaves the targets of the method's β in the residuals. */
static void find_targets(Method *method)
{
    bl_rbf_cells_spread(method->kernel, method->beta);
    bl_rbf_cells_gather(method->kernel, method->residuals);
    for (int i = 0; i < method->count; i++)
        method->residuals[i] = (method->dual->high[i] > 0 ? 1 : -1) - method->residuals[i];
}

static void measure(Method *method)
{
    for (int i = 0; i < method->count; i++)
        method->beta[i] = method->dual->high[i] > 0 ? method->variables[i].room[LOW]
                                                    : -method->variables[i].room[HIGH];
    find_targets(method);
    for (int i = 0; i < method->count; i++) {
        const Variable *at = &method->variables[i];
        method->residuals[i] += at->multiplier[LOW] - at->multiplier[HIGH] - method->bias;
        method->weights[i] =
            1 / (at->multiplier[LOW] / at->room[LOW] + at->multiplier[HIGH] / at->room[HIGH] +
                 1 / BL_NEWTON_MOST_WEIGHT);
    }
}

/* The multipliers start so large that the residuals are small beside them. */
static void start(Method *method)
{
    for (int i = 0; i < method->count; i++) {
        const double half = (method->dual->high[i] - method->dual->low[i]) / 2;
        method->variables[i] = (Variable){{half, half}, {1, 1}};
    }
    measure(method);
    double mean = 1;
    for (int i = 0; i < method->count; i++)
        mean += fabs(method->residuals[i]) / method->count;
    for (int i = 0; i < method->count; i++) {
        method->variables[i].multiplier[LOW] = mean + MAX(-method->residuals[i], 0);
        method->variables[i].multiplier[HIGH] = mean + MAX(method->residuals[i], 0);
    }
}

static inline Variable change_of(const Variable *at, const Direction *direction, int i)
{
    const double beta = direction->beta[i];
    return (Variable){{beta, -beta},
                      {(direction->aims[i][LOW] - at->multiplier[LOW] * beta) / at->room[LOW],
                       (direction->aims[i][HIGH] + at->multiplier[HIGH] * beta) / at->room[HIGH]}};
}

static inline double product_after(const Variable *at, const Variable *change, double step,
                                   int side)
{
    return (at->room[side] + step * change->room[side]) *
           (at->multiplier[side] + step * change->multiplier[side]);
}

/* Newton's step towards the direction's aims. */
static void solve(const Method *method, Direction *direction)
{
    for (int i = 0; i < method->count; i++)
        direction->beta[i] = method->residuals[i] +
                             direction->aims[i][LOW] / method->variables[i].room[LOW] -
                             direction->aims[i][HIGH] / method->variables[i].room[HIGH];
    bl_newton_system_solve(method->system, direction->beta);
    direction->bias =
        (sum_of(direction->beta, method->count) + sum_of(method->beta, method->count)) /
        sum_of(method->response, method->count);
    double longest = 1 / STEP_SHARE;
    for (int i = 0; i < method->count; i++) {
        direction->beta[i] -= direction->bias * method->response[i];
        const Variable *at = &method->variables[i];
        const Variable change = change_of(at, direction, i);
        for (int side = 0; side < SIDES; side++) {
            if (at->room[side] + longest * change.room[side] < 0)
                longest = -at->room[side] / change.room[side];
            if (at->multiplier[side] + longest * change.multiplier[side] < 0)
                longest = -at->multiplier[side] / change.multiplier[side];
        }
    }
    direction->longest = longest * STEP_SHARE;
}

static double mean_product(const Method *method, double step)
{
    double sum = 0;
    for (int i = 0; i < method->count; i++) {
        const Variable change = change_of(&method->variables[i], &method->best, i);
        for (int side = 0; side < SIDES; side++)
            sum += product_after(&method->variables[i], &change, step, side);
    }
    return sum / (SIDES * method->count);
}

/* Tries for a longer step, by turning those products that it would leave far from the goal. */
static gboolean lengthen(Method *method, double goal)
{
    const double step = MIN(1.5 * method->best.longest + 0.2, 1);
    for (int i = 0; i < method->count; i++) {
        const Variable change = change_of(&method->variables[i], &method->best, i);
        for (int side = 0; side < SIDES; side++) {
            const double product = product_after(&method->variables[i], &change, step, side);
            method->trial.aims[i][side] =
                method->best.aims[i][side] +
                MAX(CLAMP(product, goal / 10, 10 * goal) - product, -10 * goal);
        }
    }
    solve(method, &method->trial);
    if (method->trial.longest < 1.01 * method->best.longest)
        return FALSE;
    const Direction worse = method->best;
    method->best = method->trial;
    method->trial = worse;
    return TRUE;
}

static void find_direction(Method *method, double product)
{
    Direction *best = &method->best;
    for (int i = 0; i < method->count; i++) {
        method->response[i] = 1;
        for (int side = 0; side < SIDES; side++)
            best->aims[i][side] =
                -method->variables[i].room[side] * method->variables[i].multiplier[side];
    }
    bl_newton_system_solve(method->system, method->response);
    solve(method, best);
    const double goal = product * pow(mean_product(method, best->longest) / product, 3);
    for (int i = 0; i < method->count; i++) {
        const Variable change = change_of(&method->variables[i], best, i);
        for (int side = 0; side < SIDES; side++)
            best->aims[i][side] += goal - change.room[side] * change.multiplier[side];
    }
    solve(method, best);
    for (int i = 0; i < MOST_CORRECTORS && best->longest < 0.9; i++)
        if (!lengthen(method, goal))
            break;
}

static void take_step(Method *method)
{
    const double step = method->best.longest;
    for (int i = 0; i < method->count; i++) {
        Variable *at = &method->variables[i];
        const Variable change = change_of(at, &method->best, i);
        for (int side = 0; side < SIDES; side++) {
            at->room[side] += step * change.room[side];
            at->multiplier[side] += step * change.multiplier[side];
        }
    }
    method->bias += step * method->best.bias;
}

/* Puts each β that is nearer to a limit than that limit's multiplier is to 0 on it. Returns how far
 * the result is from optimal. */
static double round_to_limits(Method *method)
{
    const BlDual *dual = method->dual;
    const BlDual rounded = {dual->count, method->beta, method->residuals,
                            dual->low,   dual->high,   NULL};
    int freest = 0;
    double most_room = 0;
    for (int i = 0; i < method->count; i++) {
        const Variable *at = &method->variables[i];
        const int side = at->room[LOW] < at->room[HIGH] ? LOW : HIGH;
        const double room = at->room[side] < at->multiplier[side] ? 0 : at->room[side];
        method->beta[i] = side == LOW ? dual->low[i] + room : dual->high[i] - room;
        freest = room > most_room ? i : freest;
        most_room = MAX(most_room, room);
    }
    const double surplus = sum_of(method->beta, method->count);
    /* With all on their limits, the sum is a multiple of C, but for rounding. */
    if (!(fabs(surplus) <= (most_room > 0 ? most_room : (dual->high[0] - dual->low[0]) / 2)))
        return INFINITY;
    method->beta[freest] -= most_room > 0 ? surplus : 0;
    find_targets(method);
    const BlWants wants = bl_dual_wants(&rounded);
    return wants.most - wants.least;
}

double bl_dual_interior_effort(double sigma, const BlPlaces *places)
{
    /* Found by timing: a factorisation's multiplications are far quicker than other ones. */
    return 5 * bl_newton_system_effort(sigma, places) + 1e5 * places->count;
}

double *bl_dual_interior(const BlDual *dual, double sigma, const BlPlaces *places, double tolerance,
                         GCancellable *cancellable)
{
    const int count = dual->count;
    g_auto(Method) method = {
        .dual = dual,
        .count = count,
        .variables = g_new0(Variable, count),
        .beta = g_new0(double, count),
        .residuals = g_new0(double, count),
        .weights = g_new0(double, count),
        .kernel = bl_rbf_cells_new(sigma, (float)(BL_LATTICE_SPACING * sigma), places),
        .response = g_new0(double, count),
        .best = direction_new(count),
        .trial = direction_new(count)};
    start(&method);
    const double first_product = mean_product(&method, 0);
    for (int steps = 0; steps < MOST_STEPS; steps++) {
        const double product = mean_product(&method, 0);
        if (!(product > LEAST_PRODUCT) ||
            (product < tolerance && round_to_limits(&method) <= tolerance))
            break;
        bl_meter_report(cancellable,
                        log(product / first_product) / log(LEAST_PRODUCT / first_product));
        measure(&method);
        g_clear_pointer(&method.system, bl_newton_system_free);
        method.system = bl_newton_system_new(sigma, places, method.weights, cancellable);
        if (g_cancellable_is_cancelled(cancellable))
            return NULL;
        find_direction(&method, product);
        take_step(&method);
    }
    return round_to_limits(&method) <= NEAR ? g_steal_pointer(&method.beta) : NULL;
}

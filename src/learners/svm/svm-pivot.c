/* An active-set method for the dual, in the manner of Cauwenberghs and Poggio (2000).
 *
 * The basis is a set of points that all have the same gradient. Each step changes the coefficient
 * of one point with a different gradient, and adjusts the basis's coefficients to keep theirs
 * equal. The step ends when that point's gradient matches and it joins the basis, or when its
 * coefficient reaches a limit. A basis point whose coefficient reaches a limit leaves the basis. */
#include "learners/svm/svm-dual.h"

#include "core/kernels/vector.h"

#define MAX_BASIS 1024
/* The share of a point's squared length that must lie outside the span of the basis. */
#define INDEPENDENT 1e-14

typedef struct {
    BlDual *dual;
    BlRowCache *rows;
    /* K + lift has the same optimum when Σβ = 0, and is definite on affinely independent points. */
    double lift;
    int size, capacity;
    int *points;
    double *factor; /* the lower Cholesky factor L of K + lift on the basis */

    /* The point that is being moved: */
    double *projection; /* L⁻¹ times its column */
    double *direction;  /* the change in the basis's β per unit change in its own */
    double *response;   /* K times that whole move */
    double *ones;       /* L⁻¹ 1 */
    const double **basis_rows;
} Basis;

static double *factor_row(const Basis *basis, int row)
{
    return basis->factor + (gsize)row * basis->capacity;
}

static void solve_lower(const Basis *basis, double *vector)
{
    for (int i = 0; i < basis->size; i++) {
        const double *row = factor_row(basis, i);
        vector[i] = (vector[i] - bl_dot(row, vector, i)) / row[i];
    }
}

static void solve_upper(const Basis *basis, double *vector)
{
    for (int i = basis->size - 1; i >= 0; i--) {
        const double *row = factor_row(basis, i);
        vector[i] /= row[i];
        bl_add_scaled(vector, -vector[i], row, i);
    }
}

/* Uses the projection that plan_move left. A point that depends on the basis stays out. */
static void add_to_basis(Basis *basis, int point)
{
    const double length = basis->dual->diagonal[point] + basis->lift;
    const double outside = length - bl_dot(basis->projection, basis->projection, basis->size);
    if (basis->size == basis->capacity || outside <= INDEPENDENT * length)
        return;
    double *row = factor_row(basis, basis->size);
    for (int i = 0; i < basis->size; i++)
        row[i] = basis->projection[i];
    row[basis->size] = sqrt(outside);
    basis->points[basis->size++] = point;
}

static void remove_from_basis(Basis *basis, int slot)
{
    basis->size--;
    for (int i = slot; i < basis->size; i++) {
        basis->points[i] = basis->points[i + 1];
        memcpy(factor_row(basis, i), factor_row(basis, i + 1), (i + 2) * sizeof(double));
    }
    /* Givens rotations clear the entries that now stand above the diagonal. */
    for (int i = slot; i < basis->size; i++) {
        const double *pivot = factor_row(basis, i) + i;
        const BlVec turn = bl_vec_scale((BlVec){pivot[0], pivot[1]},
                                        1 / bl_vec_length((BlVec){pivot[0], pivot[1]}));
        for (int below = i; below < basis->size; below++) {
            double *pair = factor_row(basis, below) + i;
            const BlVec old = {pair[0], pair[1]};
            pair[0] = bl_vec_dot(turn, old);
            pair[1] = bl_vec_cross(turn, old);
        }
    }
}

/* Fills in the direction and the response, and returns the objective's curvature along them. */
static double plan_move(Basis *basis, int point)
{
    const int size = basis->size;
    const int count = basis->dual->count;
    const double *row = bl_row_cache_get(basis->rows, point);
    for (int i = 0; i < size; i++) {
        basis->projection[i] = row[basis->points[i]] + basis->lift;
        basis->ones[i] = 1;
    }
    solve_lower(basis, basis->projection);
    solve_lower(basis, basis->ones);
    const double multiplier =
        (1 - bl_dot(basis->ones, basis->projection, size)) / bl_dot(basis->ones, basis->ones, size);
    for (int i = 0; i < size; i++)
        basis->direction[i] = -(basis->projection[i] + multiplier * basis->ones[i]);
    solve_upper(basis, basis->direction);

    /* Corrects rounding, so that Σβ stays 0. */
    double imbalance = 1;
    int largest = 0;
    for (int i = 0; i < size; i++) {
        imbalance += basis->direction[i];
        if (fabs(basis->direction[i]) > fabs(basis->direction[largest]))
            largest = i;
    }
    basis->direction[largest] -= imbalance;

    memcpy(basis->response, row, count * sizeof(double));
    for (int i = 0; i < size; i++)
        basis->basis_rows[i] = bl_row_cache_get(basis->rows, basis->points[i]);
    bl_add_combination(basis->response, basis->direction, basis->basis_rows, size, count);
    double curvature = basis->response[point];
    for (int i = 0; i < size; i++)
        curvature += basis->direction[i] * basis->response[basis->points[i]];
    return curvature;
}

static double slope_of_move(const Basis *basis, int point)
{
    double slope = basis->dual->targets[point];
    for (int i = 0; i < basis->size; i++)
        slope += basis->direction[i] * basis->dual->targets[basis->points[i]];
    return slope;
}

/* Lowers `distance` to where a basis point reaches its limit, and returns that slot, or −1. */
static int find_blocker(const Basis *basis, double sign, double *distance)
{
    int blocker = -1;
    for (int i = 0; i < basis->size; i++) {
        const double rate = sign * basis->direction[i];
        const double reach = bl_dual_room(basis->dual, basis->points[i], rate) / fabs(rate);
        if (rate != 0 && reach < *distance) {
            *distance = reach;
            blocker = i;
        }
    }
    return blocker;
}

static void make_move(Basis *basis, int point, double change)
{
    if (change == 0)
        return;
    bl_dual_move(basis->dual, point, change);
    for (int i = 0; i < basis->size; i++)
        if (basis->direction[i] != 0)
            bl_dual_move(basis->dual, basis->points[i], change * basis->direction[i]);
    bl_add_scaled(basis->dual->targets, -change, basis->response, basis->dual->count);
}

typedef enum {
    MOVED,
    STUCK, /* rounding error outweighs what is left to gain */
    UNBOUNDED,
} Progress;

static Progress optimise_point(Basis *basis, int point, double sign, BlBudget *budget)
{
    while (basis->size > 0) {
        if (!bl_budget_spend(budget, (basis->size + 4.0) * (basis->dual->count + 3 * basis->size)))
            return STUCK;
        const double curvature = plan_move(basis, point);
        const double slope = sign * slope_of_move(basis, point);
        if (slope <= 0)
            return STUCK;
        const double ideal = curvature > 0 ? slope / curvature : INFINITY;
        const double room = bl_dual_room(basis->dual, point, sign);
        double distance = MIN(ideal, room);
        const int blocker = find_blocker(basis, sign, &distance);
        if (isinf(distance))
            return UNBOUNDED;
        make_move(basis, point, sign * distance);
        if (blocker < 0) {
            if (ideal < room)
                add_to_basis(basis, point);
            return MOVED;
        }
        remove_from_basis(basis, blocker);
    }
    add_to_basis(basis, point);
    return MOVED;
}

static int find_with_gradient(const BlDual *dual, double gradient, double sign)
{
    int point = 0;
    while (point + 1 < dual->count &&
           (dual->targets[point] != gradient || bl_dual_room(dual, point, sign) == 0))
        point++;
    return point;
}

static void basis_clear(Basis *basis)
{
    g_free(basis->points);
    g_free(basis->factor);
    g_free(basis->projection);
    g_free(basis->direction);
    g_aligned_free(basis->response);
    g_free(basis->ones);
    g_free(basis->basis_rows);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Basis, basis_clear)

static Basis basis_new(BlDual *dual, BlRowCache *rows)
{
    const int capacity = MIN(dual->count, MAX_BASIS);
    double lift = 0;
    for (int i = 0; i < dual->count; i++)
        lift += dual->diagonal[i] / dual->count;
    return (Basis){
        .dual = dual,
        .rows = rows,
        .lift = lift > 0 ? lift : 1,
        .capacity = capacity,
        .points = g_new0(int, capacity),
        .factor = g_new(double, (gsize)capacity *capacity),
        .projection = g_new0(double, capacity),
        .direction = g_new0(double, capacity),
        .response = bl_vector_new(double, dual->count),
        .ones = g_new0(double, capacity),
        .basis_rows = g_new(const double *, capacity),
    };
}

gboolean bl_dual_pivot(BlDual *dual, BlRowCache *rows, double tolerance, BlBudget *budget)
{
    g_auto(Basis) basis = basis_new(dual, rows);
    /* After this many pivots the caller restarts, which resets the factor's rounding error. */
    for (int pivots = 0; pivots < 20 * dual->count + 100; pivots++) {
        const BlWants wants = bl_dual_wants(dual);
        if (!(wants.most - wants.least > tolerance))
            break;
        if (basis.size == 0)
            add_to_basis(&basis, find_with_gradient(dual, wants.least, -1));
        const double bias = dual->targets[basis.points[0]];
        const double sign = wants.most - bias > bias - wants.least ? +1 : -1;
        const int point = find_with_gradient(dual, sign > 0 ? wants.most : wants.least, sign);
        const Progress progress = optimise_point(&basis, point, sign, budget);
        if (progress != MOVED)
            return progress != UNBOUNDED;
    }
    return TRUE;
}

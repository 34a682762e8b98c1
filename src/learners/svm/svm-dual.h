/* The dual problem of the support vector machine, in signed coefficients βᵢ = yᵢαᵢ:
 *
 *     minimise ½ βᵀKβ − yᵀβ   subject to   Σβ = 0   and   lowᵢ ≤ βᵢ ≤ highᵢ.
 *
 * targetᵢ = yᵢ − (Kβ)ᵢ is the negative gradient. It is also the bias that would put point i exactly
 * on its margin. β is optimal when no βᵢ that can increase has a larger target than a βⱼ that can
 * decrease. This header is private to the solver; learners use svm-solver.h. */
#pragma once

#include "core/kernels/row-cache.h"

#include <gio/gio.h>

/* The most variables that the two methods below take. They need every row to be cached. */
#define BL_DUAL_MAX_SIZE 3072

typedef struct {
    int count;
    double *beta, *targets, *low, *high;
    double *diagonal; /* of K */
} BlDual;

BlDual bl_dual_new(int count);
void bl_dual_clear(BlDual *dual);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BlDual, bl_dual_clear)

typedef struct {
    double most;  /* the largest target among the βᵢ that can increase, or −∞ */
    double least; /* the smallest target among the βᵢ that can decrease, or +∞ */
} BlWants;

BlWants bl_dual_wants(const BlDual *dual);
/* How many coefficients lie strictly between their limits. */
int bl_dual_count_free(const BlDual *dual);

static inline gboolean bl_dual_is_free(const BlDual *dual, int i)
{
    return dual->beta[i] > dual->low[i] && dual->beta[i] < dual->high[i];
}

/* How far βᵢ can move in the direction of `sign`. */
static inline double bl_dual_room(const BlDual *dual, int i, double sign)
{
    return sign > 0 ? dual->high[i] - dual->beta[i] : dual->beta[i] - dual->low[i];
}

/* Lands exactly on a limit when the change uses up the room. Does not update the targets. */
void bl_dual_move(BlDual *dual, int i, double change);

/* Effort counts multiplications, roughly. Unlike a time limit, it runs out repeatably. */
typedef struct {
    double effort_left;
    GCancellable *cancellable;
} BlBudget;

/* FALSE once the budget is used up or the work is cancelled. */
gboolean bl_budget_spend(BlBudget *budget, double effort);

/* Sequential minimal optimisation: cheap steps that get near the optimum quickly. Returns whether
 * most − least came within the tolerance in at most `max_steps`. */
gboolean bl_dual_smo(BlDual *dual, BlRowCache *rows, double tolerance, int max_steps,
                     BlBudget *budget);
/* An active-set method: expensive steps that end on the optimum itself, however ill-conditioned K
 * is. Returns FALSE when the objective falls without limit, which means no hard margin exists. */
gboolean bl_dual_pivot(BlDual *dual, BlRowCache *rows, double tolerance, BlBudget *budget);

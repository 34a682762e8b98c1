#pragma once

#include "bounds/conditions.h"

#define BL_MAX_TERMS 6

typedef enum {
    BL_HOLDS,
    BL_VACUOUS,
    BL_NOT_APPLICABLE,
    BL_APPROXIMATION,
} BlStatus;

/* Whose true risk a bound is on. */
typedef enum {
    BL_OF_CLASSIFIER,
    BL_OF_STOCHASTIC,
    BL_OF_AVERAGE_MEMBER,
} BlSubject;

typedef struct BlBound BlBound;
typedef struct BlFamily BlFamily;

/* A quantity that a bound worked out on its way, for its formula to show. */
typedef struct {
    const char *symbol; /* Pango markup */
    const char *key;    /* its name for scripts */
    double value;
} BlTerm;

typedef struct {
    const BlFamily *family;
    const BlBound *bound;
    BlStatus status;
    double value;        /* NAN when not applicable */
    BlConditionId unmet; /* the first, when not applicable */
    const char *vacuity; /* untranslated: why the value is taken as 1, if it is */
    double posterior_mu; /* which stochastic classifier is bounded; 0 for none */
    int term_count;
    BlTerm terms[BL_MAX_TERMS];
} BlResult;

struct BlBound {
    const char *id, *name;
    const char *sentence;
    const char *source; /* the citation, which is not translated */
    /* Pango markup. {m} and the like name a fact or one of the result's terms. */
    const char *formula;
    BlConditionSet conditions;
    BlSubject subject;
    gboolean approximate;
    double (*evaluate)(const BlFacts *facts, BlResult *result);
};

struct BlFamily {
    const char *id, *name;
    const BlBound *bounds;
    int count;
};

/* Every family, in the order of the panel. */
#define BL_FAMILIES(X)                                                                             \
    X(compression)                                                                                 \
    X(mistakes)                                                                                    \
    X(coefficients)                                                                                \
    X(margins)                                                                                     \
    X(later)

#define BL_DECLARE_FAMILY(name) extern const BlFamily bl_family_##name;
BL_FAMILIES(BL_DECLARE_FAMILY)

/* One result for every bound, in a fixed order. */
typedef struct {
    int count;
    BlResult items[];
} BlResults;

int bl_bound_count(void);
const BlBound *bl_bound_at(int index);
/* −1 for an unknown id. */
int bl_bound_index(const char *id);
/* Its own conditions and those that all bounds on a training run share. */
BlConditionSet bl_bound_conditions(const BlBound *bound);

/* Free the results with g_free. */
BlResults *bl_bounds_evaluate(const BlFacts *facts);
const BlResult *bl_results_find(const BlResults *results, const char *id);
/* The smallest bound that holds on the drawn classifier, or NULL. */
const BlResult *bl_results_tightest(const BlResults *results);
/* Whether the bound is ruled out by the learner and its settings, wherever the points may be. */
gboolean bl_result_is_ruled_out(const BlResult *result);

/* For the formulas: */
double bl_result_note(BlResult *result, const char *symbol, const char *key, double value);
/* Returns 1, and records why. */
double bl_result_vacuous(BlResult *result, const char *why);
/* numerator / denominator, or vacuous when no points are left to divide by. */
double bl_result_ratio(BlResult *result, double numerator, int denominator);
/* errors / n + √(complexity / 2n), Hoeffding's bound on n points; or vacuous without any. */
double bl_result_hoeffding(BlResult *result, int errors, double complexity, int n);

#define BL_GHS "Graepel, Herbrich and Shawe-Taylor (2005), "
#define BL_LST "Langford and Shawe-Taylor (2002), "

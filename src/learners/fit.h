#pragma once

#include "core/expansion.h"

typedef enum {
    BL_CONVERGED,
    BL_CUT_OFF, /* stopped early by its own rule, which still defines a classifier */
    BL_GAVE_UP, /* the problem that defines the learner was not solved */
} BlOutcome;

typedef struct {
    BlExpansion *expansion;
    int training_errors;
    int errors_outside; /* its own support */
} BlMember;

/* The line direction · x = offset, positive on the side that `direction` points to. */
typedef struct {
    BlVec direction;
    double offset;
} BlLine;

/* What a learner returns. A part that it does not have is NULL or 0. */
typedef struct {
    BlClassifier *classifier;
    BlOutcome outcome;
    const char *note; /* an untranslated sentence on the outcome */

    BlExpansion *expansion; /* when the classifier is one kernel classifier */
    double *coefficients;   /* its α, one for each point */
    double margin_level;    /* the |f| that the learner itself takes for its margin */
    int box;                /* the preset limit on |α|, when α is an integer */

    GArray *compression; /* int: indices, ascending */
    gboolean stable;     /* removing other points leaves the compression set as it is */

    GArray *mistakes; /* int: the point of each update, in order */

    BlExpansion *widest;   /* the largest-margin classifier through the origin, under k + 1 */
    double novikoff_limit; /* (ς/γ*)², the most mistakes that a perceptron can make */

    GArray *members; /* BlMember */

    GArray *surviving; /* BlLine: the version space V */
    int hypotheses;    /* |H| */
} BlFit;

BlFit *bl_fit_new(void);
void bl_fit_free(BlFit *fit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlFit, bl_fit_free)

/* Takes both arguments, and makes the expansion the classifier unless there is one already. */
void bl_fit_take_expansion(BlFit *fit, BlExpansion *expansion, double *coefficients);
void bl_fit_keep(BlFit *fit, const gboolean *kept, int count);
/* Takes the mistakes, and keeps their points as a stable compression set. */
void bl_fit_take_mistakes(BlFit *fit, GArray *mistakes, int count);

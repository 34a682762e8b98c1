#pragma once

#include "core/kernels/expansion.h"
#include "core/learner-facts.h"
#include "core/space/vec3.h"

typedef enum {
    BL_CONVERGED,
    BL_CUT_OFF, /* stopped early by its own rule, which still defines a classifier */
    BL_GAVE_UP, /* the problem that defines the learner was not solved */
} BlOutcome;

typedef struct {
    BlExpansion *expansion; /* NULL in all but the first, to save memory: see bl_member_expansion */
    gint32 *alpha;          /* over the support that the members share */
    int sparsity;
    int training_errors;
    int errors_outside; /* errors at points outside its own support */
} BlMember;

#define BL_ROUND_VALUES 3
#define BL_MOST_RECORDED_MISTAKES (1 << 21)

/* What a learner counted after one of its rounds. */
typedef struct {
    double values[BL_ROUND_VALUES];
} BlRound;

/* The record of a run, for a learner that can replay it. */
typedef struct {
    int count;
    GArray *mistakes; /* int: the point of each update, in order; of a long run, the latest */
    GArray *picks;    /* int: for a run without mistakes, the point that each step turned to */
    GArray *rounds;   /* BlRound, from round 0. They may go on past the last step */
} BlSteps;

typedef struct BlLearner BlLearner;

/* What a learner returns. Only the classifier is required: a part that it does not have is NULL
 * or 0. */
typedef struct {
    const BlLearner *learner; /* set by bl_train; NULL if the sample was refused */
    BlClassifier *classifier;
    BlOutcome outcome;
    const char *note; /* an untranslated sentence on the outcome */

    BlExpansion *expansion; /* when the classifier is one kernel classifier */
    double *coefficients;   /* its α, one for each point */
    double margin_level;    /* the |f| on the learner's own margin, if it has one */
    int box;                /* the preset limit on |α|, when α is an integer */
    BlVec3 line; /* when it is one line and no kernel classifier: (w₁, w₂, b), of length 1 */
    GArray *members; /* BlMember, when the classifier is their vote */

    GArray *compression;   /* int: indices, ascending */
    gboolean stable;       /* removing other points leaves the compression set as it is */
    int stopped_at;        /* a point that ended the run without being kept; else −1 */
    gboolean ignores_rest; /* it never looked at the other points, so they are a test set */

    BlSteps steps;
    BlLearnerFacts own;
    gpointer state; /* private to the learner */
    GDestroyNotify free_state;
} BlFit;

typedef struct {
    BlVec centre, rim;
} BlDisc;

/* Thin curves to draw with the boundary, under one entry in the legend. */
typedef struct {
    char *label;
    GPtrArray *classifiers; /* BlClassifier, whose boundaries are drawn */
    GArray *lines;          /* BlLine */
    GArray *discs;          /* BlDisc, each drawn with that radius */
} BlCurves;

/* Takes ownership of the label. */
BlCurves *bl_curves_new(char *label);
void bl_curves_free(BlCurves *curves);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlCurves, bl_curves_free)

BlFit *bl_fit_new(void);
void bl_fit_free(BlFit *fit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlFit, bl_fit_free)

/* Takes ownership of both. The expansion becomes the classifier, unless there is one already. */
void bl_fit_take_expansion(BlFit *fit, BlExpansion *expansion, double *coefficients);
/* Sets the compression set to the points for which `kept` is true. */
void bl_fit_keep(BlFit *fit, const gboolean *kept, int count);
/* Takes ownership of the mistakes, and keeps their points as a stable compression set. */
void bl_fit_take_mistakes(BlFit *fit, GArray *mistakes, int count);
GArray *bl_fit_first_mistakes(const BlFit *fit, int count);

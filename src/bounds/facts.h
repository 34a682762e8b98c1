#pragma once

#include "bounds/margin-search.h"
#include "core/learner-facts.h"

#include <math.h>

typedef struct {
    int sparsity, training_errors, errors_outside;
} BlMemberFacts;

/* How the scaling of the axes came about. */
typedef enum {
    BL_FRAME_FIXED,  /* without using the points */
    BL_FRAME_FITTED, /* on the training points; those that fix it count in d and u */
    BL_FRAME_GIVEN,  /* on points that can no longer be identified */
} BlFrameOrigin;

typedef enum {
    BL_ANCHOR_NO_POINTS, /* there are no unlabelled points */
    BL_ANCHOR_COPIES,    /* they are the sample's own */
    BL_ANCHOR_PAUSED,    /* the learner is being stepped through */
    BL_ANCHOR_CANCELLED,
    BL_ANCHOR_PENDING,
    BL_ANCHOR_COMPARED,
} BlAnchorState;

/* The anchor is a second classifier, trained on the first points alone. */
typedef struct {
    BlAnchorState state;
    int tested, errors;        /* the other training points, and its errors on them */
    int unlabelled, differing; /* further points, and those where the two disagree */
} BlAnchorFacts;

typedef enum {
    BL_COPIED_POINTS,
    BL_COPIED_TESTS,
    BL_COPIED_UNLABELLED,
    BL_N_COPIED,
} BlCopied;

/* All that a bound may know. What a learner does not have is NULL, 0 or FALSE. */
typedef struct {
    int sample_size;     /* m */
    int training_errors; /* q */
    double delta;     /* for this one setting: the chosen δ, divided by J and by `axis_choices` */
    int tries;        /* J; 0 counts as 1 */
    int axis_choices; /* the choices of axes that δ is also shared by; 0 counts as 1 */
    double prior;     /* p, the share of kept points that the prior expects */
    gboolean given_points, given_tests; /* they did not come straight from a source */
    int copies[BL_N_COPIED];            /* rows that look like copies of others */
    const char *learners_bound;         /* the id of the one that leads for it */
    BlFrameOrigin frame;
    gboolean fitted_axes; /* they are principal components of the training points */

    gboolean converged;
    gboolean cancelled;  /* the user stopped the training, so there is no classifier */
    const char *refusal; /* otherwise, why the learner refused the sample; translated, or NULL */
    gboolean unsolved;   /* the learner gave up, so its result is not the one that it defines */

    gboolean compresses;
    gboolean stable_learner; /* in general; one run can still lose stability */
    gboolean lost_stability; /* this run stopped at a point that it did not keep */
    int compression_size;    /* d */
    int sequence_length;     /* u */
    int errors_outside;      /* q_out */

    gboolean mistake_driven;

    const BlMargins *margins; /* for one kernel classifier */
    int sparsity;             /* s */
    int vc_dimension;         /* h; 0 when infinite */
    int box;

    gboolean uses_lines;
    gboolean is_a_draw;   /* from the Gibbs posterior */
    double version_share; /* V */
    double line_margin;   /* the least normalised margin, if the classifier is one line */

    const BlMemberFacts *members;
    int member_count;

    BlLearnerFacts own;

    BlAnchorFacts anchor;

    int test_size, test_errors;
    gboolean ignores_rest; /* the points that the learner did not keep are among the test points */
    int test_copies; /* test points that repeat training points, if too many for chance; else 0 */
} BlFacts;

/* How many tries share δ. */
static inline double bl_facts_shares(const BlFacts *facts)
{
    return (double)MAX(facts->tries, 1) * MAX(facts->axis_choices, 1);
}

/* The δ that was chosen, which covers all the settings tried. */
static inline double bl_facts_whole_delta(const BlFacts *facts)
{
    return facts->delta * bl_facts_shares(facts);
}

/* d, the number of points that fix the classifier, perhaps with a message; else NAN. */
static inline double bl_facts_kept(const BlFacts *facts)
{
    if (facts->compresses)
        return facts->compression_size;
    return facts->own.balls.ran ? (double)facts->own.balls.points : NAN;
}

/* The most mistakes that the perceptron's margin allows; else NAN. */
static inline double bl_facts_mistake_limit(const BlFacts *facts)
{
    const double limit = facts->own.perceptron.mistake_limit;
    return facts->own.perceptron.ran && isfinite(limit) ? limit : NAN;
}

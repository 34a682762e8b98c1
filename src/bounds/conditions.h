#pragma once

#include "bounds/facts.h"

/* In the order in which they are checked: what the learner is, then how it fared. */
typedef enum {
    BL_NEEDS_COMPRESSION,
    BL_NEEDS_STABILITY,
    BL_NEEDS_MISTAKE_DRIVEN,
    BL_NEEDS_HALVING,
    BL_NEEDS_PERCEPTRON,
    BL_NEEDS_ENSEMBLE,
    BL_NEEDS_KERNEL_CLASSIFIER,
    BL_NEEDS_BOX,
    BL_NEEDS_FINITE_VC,
    BL_NEEDS_TEST_SET,
    BL_NEEDS_POINTS,
    BL_NEEDS_SOLUTION,
    BL_NEEDS_CONVERGENCE,
    BL_NEEDS_NO_ERRORS,
    BL_NEEDS_NO_ERRORS_OUTSIDE,
    BL_NEEDS_WIDEST_MARGIN,
    BL_NEEDS_CONSISTENT_MEMBER,
    BL_NEEDS_POSITIVE_MARGIN,
    BL_N_CONDITIONS,
} BlConditionId;

/* From here on, moving a point can change the answer. */
#define BL_FIRST_DATA_CONDITION BL_NEEDS_POINTS

typedef guint32 BlConditionSet;
#define BL_NEEDS(name) ((BlConditionSet)1 << BL_NEEDS_##name)

gboolean bl_condition_holds(BlConditionId id, const BlFacts *facts);
/* What it asks for, translated. */
const char *bl_condition_requirement(BlConditionId id);
/* Why it fails, translated and short enough for a row of the bounds panel. */
char *bl_condition_failure(BlConditionId id, const BlFacts *facts);

#pragma once

#include "bounds/margin-search.h"

typedef struct {
    int sparsity, training_errors, errors_outside;
} BlMemberFacts;

/* All that a bound may know. What a learner does not have is NULL, 0 or FALSE. */
typedef struct {
    int sample_size;     /* m */
    int training_errors; /* q */
    double delta;
    double prior; /* p of (7) */
    gboolean converged;
    gboolean unsolved; /* the learner gave up, so its result is not the one that it defines */

    gboolean compresses, stable;
    int compression_size; /* d */
    int sequence_length;  /* u */
    int errors_outside;   /* q_out */

    gboolean mistake_driven;
    int hypotheses;           /* |H|, for halving */
    gboolean bounds_mistakes; /* Novikoff's theorem holds */
    double novikoff_limit;    /* (ς/γ*)²; 0 when no margin was found */

    const BlMargins *margins; /* for one kernel classifier */
    int sparsity;             /* s */
    int vc_dimension;         /* h; 0 when infinite */
    int box;

    const BlMemberFacts *members;
    int member_count;

    int test_size, test_errors;
} BlFacts;

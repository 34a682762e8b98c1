/* The majority vote of kernel classifiers that share their kernel and their support. */
#pragma once

#include "learners/fit.h"

typedef struct {
    BlClassifier base;
    GArray *members;  /* BlMember */
    GArray *sums;     /* BlPolynomial: each member's, unless the kernel is RBF */
    GArray *biases;   /* double */
    BlSample *points; /* the shared support */
    BlPlaces support;
    gsize member_bytes;
} BlMemberVote;

#define BL_MOST_DRAWN_MEMBERS 100

BlMemberVote *bl_member_vote_new(const BlSample *support);
/* Takes ownership of both. A member that is there already is dropped. */
void bl_member_vote_add(BlMemberVote *vote, BlExpansion *member, gint32 *alpha);
/* Each member's label: +1, −1, or 0 for no answer. */
void bl_member_vote_predict(const BlMemberVote *vote, BlVec at, int *labels);

/* A new reference to one member of an ensemble's fit. */
BlExpansion *bl_member_expansion(const BlFit *fit, guint index);

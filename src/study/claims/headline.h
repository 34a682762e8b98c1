/* What Boundlab may claim for one bound, given all that it knows. The card, the exports and the
 * reports say it in the same words. */
#pragma once

#include "study/analysis.h"

#define BL_LEADING_BOUND (-1)

typedef enum {
    BL_GUARANTEE,   /* nothing is known against the assumptions */
    BL_CONDITIONAL, /* one of them is known to be false */
    BL_BROKEN,      /* the true risk is above the bound */
    BL_NO_CLAIM,    /* the bound does not apply, or is vacuous */
} BlClaimKind;

/* What is known against the assumptions. */
typedef enum {
    BL_NO_DOUBT,
    BL_DOUBT_EDITED,
    BL_DOUBT_TUNED,
    BL_DOUBT_PAUSED,
    BL_DOUBT_FRAME,
} BlDoubt;

/* The bound that the user has selected. */
typedef struct {
    int bound;        /* its index, or BL_LEADING_BOUND */
    gboolean is_late; /* they had seen the points by then */
} BlSelection;

typedef struct {
    const BlAnalysis *analysis;
    const BlResult *result;
    BlClaimKind kind;
    BlDoubt doubt;
    const char *tuned; /* for that doubt, as in study/claims/hindsight.h */
    int points_needed; /* as in bounds/what-if.h */
} BlHeadline;

BlHeadline bl_headline(const BlAnalysis *analysis, BlSelection selection);
/* What was chosen with hindsight and not paid for, as far as this bound is concerned; or NULL. */
const char *bl_scene_tuned(const BlScene *scene, const BlBound *bound);
/* Whether more points would make the bound useful. Where the classes mix, more are kept too. */
gboolean bl_headline_lacks_points(const BlHeadline *headline);
/* Whether its points are clicks of both classes, which only a world can make random. */
gboolean bl_headline_needs_world(const BlHeadline *headline);
/* The name that scripts see. */
const char *bl_claim_kind_id(BlClaimKind kind);

/* These are translated. In them, [any words|risk] refer to that entry of the glossary. */

char *bl_headline_title(const BlHeadline *headline, gboolean hides_value);
/* What the number means, or why there is none. */
char *bl_headline_sentences(const BlHeadline *headline, gboolean hides_value, gboolean hides_risk);
/* For a bound that is no better than a coin; else NULL. */
char *bl_headline_advice(const BlHeadline *headline);

/* These are plain text. */

/* The bound's name, the sentences and the advice. */
char *bl_headline_text(const BlHeadline *headline, gboolean hides_risk);
/* What the bound assumes, apart from what the sentences say is false. It may be "". */
char *bl_headline_assumptions(const BlHeadline *headline);
/* For a list or a chart of bounds: why none of them is a guarantee, or that this one has failed; or
 * "". */
char *bl_headline_warning(const BlHeadline *headline);
/* Why a bound that holds is no guarantee; NULL if it is one, or does not hold. */
char *bl_headline_caveat(const BlHeadline *headline);

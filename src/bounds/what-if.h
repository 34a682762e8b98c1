/* What would make a bound smaller: its value with one fact changed and the others as they are. */
#pragma once

#include "bounds/bound.h"

#define BL_MAX_WHAT_IFS 8

typedef struct {
    const char *id;
    const char *change, *advice; /* untranslated: what is different, and how to bring that about */
    BlTopic topic;
    double value;
} BlWhatIf;

/* Only the changes that lower it. Returns how many there are. */
int bl_result_what_ifs(const BlResult *result, const BlFacts *facts,
                       BlWhatIf found[BL_MAX_WHAT_IFS]);

#define BL_COIN_RISK 0.5
#define BL_USEFUL_BOUND 0.25

/* The least m at which a bound that is no better than a coin becomes useful, with the kept points
 * and the errors as they are. 0 for a better bound, for one without d, and if no m will do. */
int bl_result_points_needed(const BlResult *result, const BlFacts *facts);

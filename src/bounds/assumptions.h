/* An assumption is something that a guarantee rests on and that cannot be checked. It is stated
 * wherever the number is. */
#pragma once

#include "bounds/facts.h"

typedef enum {
    BL_ASSUMES_RANDOM_SAMPLE = 1 << 0,
    BL_ASSUMES_FIXED_SETTINGS = 1 << 1,
    BL_ASSUMES_FIXED_FRAME = 1 << 2,
} BlAssumptions;

/* The names that scripts see. */
GStrv bl_assumption_ids(BlAssumptions assumptions);
/* The same in translated words. They also say what is paid for. */
char *bl_assumption_sentences(BlAssumptions assumptions, const BlFacts *facts);
/* Those sentences, after one that warns against picking the lowest bound. */
char *bl_assumptions_paragraph(BlAssumptions assumptions, const BlFacts *facts);

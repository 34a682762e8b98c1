/* What the card offers, to make its claim real or better. */
#pragma once

#include "study/claims/headline.h"

typedef enum {
    BL_DROP_COPIES,
    BL_KEEP_COPIES,
    BL_DRAW_AFRESH,
    BL_DRAW_MORE,
    BL_HOLD_OUT_AFRESH,
    BL_MAKE_WORLD,
    BL_N_NEXT_STEPS,
} BlNextStep;

/* The words on its button; NULL unless the step exists in this scene, and would help. */
char *bl_next_step_label(BlNextStep step, const BlHeadline *headline);
/* A copy of the headline's scene after a step that has a label. */
BlScene *bl_next_step_take(BlNextStep step, const BlHeadline *headline);

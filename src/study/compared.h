/* The scene's learner and those of its pins, all on the scene's own points. */
#pragma once

#include "study/analysis.h"

#define BL_MAX_COMPARED (BL_MAX_PINS + 1)

typedef struct {
    int count;
    BlAnalysis *items[BL_MAX_COMPARED]; /* the scene's own first. Their scenes have no pins */
} BlCompared;

/* There are none once it is cancelled. */
BlCompared bl_compare_pins(const BlAnalysis *analysis, BlPace pace, const BlWork *work);
void bl_compared_clear(BlCompared *compared);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BlCompared, bl_compared_clear)

/* Its learner, and its hold-out if it has one. */
char *bl_compared_describe(const BlAnalysis *entry);

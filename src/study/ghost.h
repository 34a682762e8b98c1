/* What an edit would do to the boundary. It looks at no bound, so it is no try. */
#pragma once

#include "study/analysis.h"

typedef enum {
    BL_GHOST_UNKNOWN, /* the learner refuses the edit, or the work was cancelled */
    BL_GHOST_SAME,
    BL_GHOST_MOVED,
} BlGhostOutcome;

typedef struct {
    BlGhostOutcome outcome;
    BlPaths *boundary; /* if it has moved; in frame coordinates */
} BlGhost;

/* Trains the analysis's learner on the edited data. It compares the two classifiers within the
 * box, to a tenth of a pixel. */
BlGhost bl_ghost_new(const BlAnalysis *analysis, const BlData *edited, BlBox box, double pixel,
                     GCancellable *cancellable);
void bl_ghost_clear(BlGhost *ghost);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BlGhost, bl_ghost_clear)

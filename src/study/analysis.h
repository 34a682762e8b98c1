#pragma once

#include "bounds/bound.h"
#include "study/rebuild.h"

/* How a scene is being demonstrated. It is not part of the scene, and is never saved. */
typedef struct {
    int step;         /* updates so far, for a mistake-driven learner; or BL_NO_STEP */
    gboolean rebuild; /* also train on the marked points alone */
} BlStage;

#define BL_PLAIN_STAGE ((BlStage){BL_NO_STEP, FALSE})

/* All that follows from a scene. It is reference-counted and immutable. */
typedef struct BlAnalysis BlAnalysis;
struct BlAnalysis {
    BlScene *scene;
    BlLearned *learned;
    BlLearned *whole; /* while stepping, the run to its end; else NULL */
    BlFacts facts;
    BlResults *results;
    BlRebuild *rebuild; /* when the stage asked for it and the learner has marked points */
    BlAnalysis *pins[BL_MAX_PINS]; /* of the scene's pins, at this scene's δ and p */
};

/* `previous`, if any, only speeds the work up. NULL when cancelled. */
BlAnalysis *bl_analyse(const BlScene *scene, BlStage stage, const BlAnalysis *previous,
                       GCancellable *cancellable);
BlAnalysis *bl_analysis_ref(const BlAnalysis *analysis);
void bl_analysis_unref(BlAnalysis *analysis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlAnalysis, bl_analysis_unref)

/* Lines drawn from the posterior of the better of Theorems 2.1 and 3.1, for a linear classifier.
 * Returns an array of BlLine, which is empty when there is no posterior. */
GArray *bl_analysis_posterior_lines(const BlAnalysis *analysis, int count);

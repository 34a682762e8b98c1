#pragma once

#include "study/scene.h"

/* A scene's learner, trained and measured. Nothing in it depends on δ or p. It is
 * reference-counted and immutable. */
typedef struct {
    BlScene *scene;
    int step;
    GError *refusal; /* the sample is past the learner's limits, so the fit gives no answers */

    BlSample *sample; /* the training points, in frame coordinates */
    int *scene_index; /* where each stands among the scene's points */
    BlFit *fit;
    double *decisions;
    gboolean *kept; /* in the compression set */
    int training_errors, errors_outside;
    gboolean contradictory; /* some place has both labels */

    /* For one kernel classifier: */
    double weight_norm;
    double *margins;         /* normalised; else NULL */
    double geometric_margin; /* NAN when w = 0 or there is no kernel classifier */
    double margin_level;     /* the |f| at which the margin band ends; 0 for no band */

    int test_size, test_errors;
    double true_risk; /* NAN without a source */
} BlLearned;

/* `previous`, if any, only speeds the work up. NULL when cancelled. */
BlLearned *bl_learn(const BlScene *scene, int step, const BlLearned *previous,
                    GCancellable *cancellable);
BlLearned *bl_learned_ref(const BlLearned *learned);
void bl_learned_unref(BlLearned *learned);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlLearned, bl_learned_unref)

gboolean bl_learned_errs_at(const BlLearned *learned, int index);
/* Whether a point is marked: in the compression set, or in the support of a sparse learner. */
gboolean bl_learned_marks(const BlLearned *learned, int index);
/* The training index of one of the scene's points; −1 when it is held out or does not exist. */
int bl_learned_index_of(const BlLearned *learned, int scene_index);

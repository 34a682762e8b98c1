#pragma once

#include "core/space/version-space.h"
#include "learners/train.h"
#include "study/data.h"

/* A learner, trained on some data and measured. Nothing in it depends on δ, p or any name. It is
 * reference-counted and immutable. */
typedef struct {
    BlKey *key; /* its cache key; NULL for a step of a run, or if cancelled */
    BlConfig config;
    GError *refusal; /* why the fit gives no answers: the learner's limits, or cancelling */

    BlFrame frame;
    BlFrameOrigin frame_origin;
    BlProvenance provenance;
    BlDistribution
        distribution; /* its source is NULL for a file or clicks; it owns its population */
    BlSample *sample; /* the training points, in frame coordinates */
    BlSample *test;   /* likewise; the given ones, and then the held-out ones */
    int *data_index;  /* where each training point stands among the data's points */
    int frame_points[BL_FRAME_POINTS]; /* the training points that fix a fitted frame */

    BlFit *fit;
    double *decisions;
    gboolean *kept;           /* in the compression set: the learner's own, or for the frame */
    gboolean *kept_for_frame; /* only because it fixes the frame */
    int kept_count;
    int training_errors, errors_outside;
    int contradictions; /* places that have both labels */

    /* For one kernel classifier, or a vote of stumps: */
    double weight_norm;
    double *margins;         /* normalised; else NULL */
    double geometric_margin; /* NAN when w = 0 or there is no kernel classifier */
    double margin_level;     /* the |f| at which the margin band ends; 0 for no band */

    /* For a learner of lines: */
    BlVec3 line;                   /* the classifier, if it is one line; else 0 */
    BlVersionSpace *version_space; /* NULL when no line fits */

    int test_size, test_errors;
    int test_copies;  /* as in BlFacts */
    double true_risk; /* NAN without a source */
} BlTrained;

/* `previous`, if any, only speeds the work up. NULL when cancelled. */
BlTrained *bl_trained_new(const BlData *data, const BlConfig *config, const BlTrained *previous,
                          const BlWork *work);
/* Its classifier alone, with nothing measured or cached. NULL when refused or cancelled. */
BlClassifier *bl_train_classifier(const BlData *data, const BlConfig *config,
                                  const BlTrained *previous, GCancellable *cancellable);
/* What stands in for it once the user has cancelled the training. */
BlTrained *bl_trained_cancelled(const BlData *data, const BlConfig *config);
gboolean bl_trained_was_cancelled(const BlTrained *trained);
/* The same run after this many of its steps; `whole` itself past the last. NULL when cancelled. */
BlTrained *bl_trained_at_step(const BlTrained *whole, int step, const BlWork *work);
BlTrained *bl_trained_ref(const BlTrained *trained);
void bl_trained_unref(BlTrained *trained);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlTrained, bl_trained_unref)

/* What it was trained with. */
BlTraining bl_trained_training(const BlTrained *trained, GCancellable *cancellable);

/* For caching results derived from it: a key that identifies it, and its size in bytes. */
BlKey *bl_trained_key(const BlTrained *trained, const char *kind);
gsize bl_trained_size(const BlTrained *trained);

gboolean bl_trained_errs_at(const BlTrained *trained, int index);
/* Whether a point is in the compression set, or is one that the learner marks in its own way. */
gboolean bl_trained_marks(const BlTrained *trained, int index);
/* The training index of one of the data's points; −1 when it is held out or does not exist. */
int bl_trained_index_of(const BlTrained *trained, int data_index);

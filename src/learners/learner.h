#pragma once

#include "core/settings.h"
#include "learners/fit.h"
#include "learners/learner-list.h"

#define BL_NO_STEP (-1)

typedef struct {
    const BlSample *sample; /* in frame coordinates; it may be empty */
    const BlSettings *settings;
    int step; /* a mistake-driven learner pauses after this many updates; or BL_NO_STEP */
    const double *guess; /* optional coefficients to start from. They never change the result */
    GCancellable *cancellable;
    gboolean wants_widest; /* a perceptron finds the largest margin even if no bound needs it */
} BlTraining;

typedef struct {
    const char *id, *name;
    const char *summary; /* one sentence */
    BlSettingSet settings;
    int max_points;
    gboolean mistake_driven;
    gboolean counts_updates;  /* |α| is the number of updates at a point */
    gboolean bounds_mistakes; /* Novikoff's theorem holds for it */
    gboolean nearest_neighbour;
    gboolean sparse; /* its support is worth marking, though it is no compression set */
    /* May return anything that can be freed, or NULL, once cancelled. */
    BlFit *(*train)(const BlTraining *training);
} BlLearner;

#define BL_DECLARE_LEARNER(name) extern const BlLearner bl_learner_##name;
BL_LEARNERS(BL_DECLARE_LEARNER)

/* NULL past the last one. */
const BlLearner *bl_learner_at(int index);
/* "svm, perceptron, …" */
char *bl_learner_ids(void);
const BlLearner *bl_learner_find(const char *id, GError **error);
/* The settings that matter now: σ only with the RBF kernel, and so on. */
BlSettingSet bl_learner_active_settings(const BlLearner *learner, const BlSettings *settings);

/* Fails at once on a sample past the learner's limits, and with G_IO_ERROR_CANCELLED. */
BlFit *bl_learner_train(const BlLearner *learner, const BlTraining *training, GError **error);

/* For mistake-driven learners: whether the next update must wait. If so, marks the fit as paused.
 */
gboolean bl_training_pauses(const BlTraining *training, const GArray *mistakes, BlFit *fit);

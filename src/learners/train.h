#pragma once

#include "learners/configuration.h"

/* Translated: its own name, or its inner learner's if that one sets the limit on points. */
const char *bl_learner_limit_name(const BlLearner *learner);
/* Fails if the sample exceeds the learner's limits, or with G_IO_ERROR_CANCELLED. */
BlFit *bl_train(const BlTraining *training, GError **error);
/* The fit after the first `steps` steps, which must be fewer than all. The run is not repeated,
 * though a wrapper may train its inner learner once. It may return NULL when cancelled. */
BlFit *bl_replay(const BlTraining *training, const BlFit *whole, int steps);

/* For a learner that wraps another: trains `inner` with the same settings. NULL when cancelled. */
BlFit *bl_train_inner(const BlTraining *training, const BlLearner *inner, const BlSample *sample);
/* The same in another frame, relative to the sample's. Only the classifier is mapped back. */
BlFit *bl_train_reframed(const BlTraining *training, const BlLearner *inner, const BlSample *sample,
                         BlFrame frame);

#pragma once

#include "support.h"

#include "learners/learner.h"

static inline BlFit *train(const BlLearner *learner, const BlSample *sample, const char *changes)
{
    const BlSettings settings = settings_with(changes);
    g_autoptr(GError) error = NULL;
    BlFit *fit = bl_learner_train(
        learner, &(BlTraining){sample, &settings, BL_NO_STEP, NULL, .cancellable = NULL}, &error);
    g_assert_no_error(error);
    return fit;
}

static inline BlSample *kept_points(const BlFit *fit, const BlSample *sample)
{
    return bl_sample_select(sample, (const int *)fit->compression->data,
                            (int)fit->compression->len);
}

static inline int label_at(const BlFit *fit, BlVec at)
{
    const double decision = bl_classifier_decide(fit->classifier, at);
    g_assert_false(isnan(decision));
    return (decision > 0) - (decision < 0);
}

static inline int count_errors(const BlFit *fit, const BlSample *sample)
{
    int errors = 0;
    for (int i = 0; i < sample->count; i++)
        errors += label_at(fit, sample->points[i].at) != sample->points[i].label;
    return errors;
}

static inline void assert_keeps(const BlFit *fit, const int *indices, int count)
{
    g_assert_cmpint(fit->compression->len, ==, count);
    for (int i = 0; i < count; i++)
        g_assert_cmpint(g_array_index(fit->compression, int, i), ==, indices[i]);
}

static inline void assert_same_kept(const BlFit *a, const BlFit *b)
{
    assert_keeps(a, (const int *)b->compression->data, (int)b->compression->len);
}

#pragma once

#include "core/cache.h"
#include "learners/learner.h"

gboolean bl_learner_has_setting(const BlLearner *learner, const BlSetting *setting);

/* These two wrap the learner in Pick-to-Learn, or unwrap it, as the switch says. */
void bl_config_choose(BlConfig *config, const BlLearner *learner);
void bl_config_set(BlConfig *config, const BlSetting *setting, double value);

/* The settings that affect training, in the learner's order. So σ needs the RBF kernel. */
BlSettings bl_config_used_settings(const BlConfig *config);
gboolean bl_config_equal(const BlConfig *a, const BlConfig *b);
void bl_key_add_config(BlKey *key, const BlConfig *config);
/* "SVM · RBF · σ = 0.4 · C = 10" */
char *bl_config_describe(const BlConfig *config);
/* Whether its classifier is a straight line, or a vote of them. */
gboolean bl_config_uses_lines(const BlConfig *config);

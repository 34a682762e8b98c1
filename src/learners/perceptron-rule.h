#pragma once

#include "learners/learner.h"

/* The kernel perceptron under k + 1. It sweeps the sample in order and adds yᵢ to αᵢ wherever
 * yᵢ f(xᵢ) ≤ 0, skipping points whose |αᵢ| has reached `box`. A box of 0 is no limit. */
BlFit *bl_perceptron_rule(const BlTraining *training, int box);
/* Adds the largest-margin classifier and the limit on mistakes, if the sample is separable. */
void bl_perceptron_find_widest(const BlTraining *training, BlFit *fit);

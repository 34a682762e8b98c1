/* True risk under a known distribution, by integration. Label noise is included. */
#pragma once

#include "core/expansion.h"
#include "core/source.h"

/* Within 0.001. Giving no answer counts as an error. */
double bl_true_risk(BlDistribution distribution, const BlClassifier *classifier,
                    GCancellable *cancellable);

/* The risk of the margin theorems' stochastic classifier: a standard normal (w, b) in feature
 * space, given that it reaches further than μ in the direction of the expansion's. */
double bl_stochastic_risk(BlDistribution distribution, const BlExpansion *expansion,
                          double weight_norm, double mu);

/* True risk under a known distribution, by integration, or by counting in a population. Label noise
 * is included. */
#pragma once

#include "core/kernels/expansion.h"
#include "core/source.h"
#include "core/space/version-space.h"
#include "study/risk/accuracy.h"

/* Smaller discs count as their centres. */
#define BL_LEAST_RADIUS 1e-7

/* As bl_risk_error, but 0 for a population without discs, whose risk is counted. */
double bl_true_risk_error(BlDistribution distribution, double risk);

/* The least risk that any classifier can have. */
double bl_least_risk(BlDistribution distribution);

/* Giving no answer counts as an error. Meaningless once cancelled. */
double bl_true_risk(BlDistribution distribution, const BlClassifier *classifier,
                    GCancellable *cancellable);

/* The risk of the margin theorems' stochastic classifier: a standard normal (w, b) in feature
 * space, conditioned on its component along the expansion's (w, b) exceeding μ. */
double bl_stochastic_risk(BlDistribution distribution, const BlExpansion *expansion,
                          double weight_norm, double mu);

/* The same for a vote of stumps, whose decision divided by `length` is its normalised margin. */
double bl_stochastic_vote_risk(BlDistribution distribution, const BlClassifier *vote, double length,
                               double mu);

/* The average risk of its lines. */
double bl_version_space_risk(BlDistribution distribution, const BlVersionSpace *space);

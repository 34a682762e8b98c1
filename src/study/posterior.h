/* The random classifiers that the margin bounds are about. The prior on the weights is a standard
 * normal, and μ moves it along the drawn classifier's weights. */
#pragma once

#include "study/analysis.h"

typedef enum {
    BL_POSTERIOR_CUT,     /* the part of the prior beyond μ: Langford and Shawe-Taylor (2002) */
    BL_POSTERIOR_SHIFTED, /* the whole prior, moved by μ: Langford (2005) */
} BlPosteriorKind;

typedef struct {
    BlPosteriorKind kind;
    double mu;
} BlPosterior;

/* With the μ that its bound chose; 0 when it chose none. */
BlPosterior bl_posterior_best(const BlAnalysis *analysis, BlPosteriorKind kind);
/* The index of the bound that averages over every point's margin under it. */
int bl_posterior_bound(BlPosteriorKind kind);
/* −ln F(μ), or μ²/2. */
double bl_posterior_cost(BlPosterior posterior);
/* The bound's term for a point with this normalised margin. */
double bl_posterior_error(BlPosterior posterior, double margin);
/* The share of the cut posterior that really gets such a point wrong, which that term bounds. */
double bl_posterior_wedge(double mu, double margin);
/* The mean of those terms, and the bound on the random classifier that follows. */
BlMarginOptimum bl_posterior_trade(BlPosterior posterior, const BlMargins *margins);
/* On the sphere of lines, relative to the prior, at an angle with this cosine from the drawn line.
 */
double bl_posterior_density(BlPosterior posterior, double cosine);
/* Random weights in three dimensions, round the unit vector `axis`. They are the same draws for
 * every μ. */
void bl_posterior_draw(BlPosterior posterior, const BlAnalysis *analysis, BlVec3 axis,
                       BlVec3 *weights, int count);

/* Lines drawn from the posterior of the better of Theorems 2.1 and 3.1, for a linear classifier.
 * Returns an array of BlLine, which is empty when there is no posterior. */
GArray *bl_posterior_lines(const BlAnalysis *analysis, int count);

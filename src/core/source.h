/* Distributions that samples are drawn from, so that true risk is known. */
#pragma once

#include "core/common-settings.h"
#include "core/frame.h"

typedef struct {
    const char *id, *name;
    /* The signed distance from the true boundary. Its sign is the label before noise. */
    double (*side)(BlVec at);
    /* Proportional to the density of the points, and at most 1. */
    double (*density)(BlVec at);
    double max_gap; /* a wider gap would leave almost no mass */
} BlSource;

typedef struct {
    const BlSource *source;
    double noise, gap;
    const BlSample *population; /* for bl_source_population, in the data's units */
    BlFrame frame;              /* of that population */
    double spread;              /* the radius of the disc round each of its points, in that frame */
    const int *picks;           /* optional: which of them each draw takes, in place of chance */
} BlDistribution;

/* Picks from a list of points, with replacement, and adds an offset that is uniform on a disc. It
 * has no `side` or `density`. */
extern const BlSource bl_source_population;

/* The sources with a formula, on [−1, 1]². NULL past the last one. */
const BlSource *bl_source_at(int index);
const BlSource *bl_source_find(const char *id, GError **error);

BlDistribution bl_distribution(const BlSource *source, const BlSettings *settings);
gboolean bl_distribution_check(BlDistribution distribution, GError **error);
/* Proportional to the density, with the gap emptied. */
double bl_distribution_density(BlDistribution distribution, BlVec at);
/* Independent points and labels. A larger count with the same seed and draw extends the sample. */
BlSample *bl_distribution_draw(BlDistribution distribution, int count, int seed, int draw);
/* The index in the population of each point of draw 0. */
int *bl_distribution_picks(BlDistribution distribution, int count, int seed);
/* Further points in frame coordinates, independent of every such draw. Their labels are all +1. */
BlSample *bl_distribution_draw_unlabelled(BlDistribution distribution, int count, int seed);

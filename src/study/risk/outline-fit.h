/* Measures how closely a traced outline follows a classifier's boundary where there is mass, and
 * refines the outline. */
#pragma once

#include "core/classifier.h"
#include "study/risk/mass.h"

/* The region where side · f exceeds the dead zone, as traced on a grid. */
typedef struct {
    double (*density_near)(gconstpointer distribution,
                           BlVec at); /* normalised; a rough one will do */
    gconstpointer distribution;
    const BlClassifier *classifier;
    int side;
    double cell;      /* of that grid */
    double tolerance; /* the probability that may lie between the outlines and the boundary */
    GCancellable *cancellable;
} BlOutlineFit;

typedef struct {
    double weight; /* the integral of the density along the outlines */
    double offset; /* their mean distance from the boundary, under that density */
} BlMisfit;

/* Whether the grid found so many tiny islands that it must have missed others. */
gboolean bl_outline_misses_islands(const BlOutlineFit *fit, const BlPaths *outlines);
/* An estimate from probes along the outlines. weight · offset is the misplaced probability. */
BlMisfit bl_outline_misfit(const BlOutlineFit *fit, const BlPaths *outlines);
/* The outlines with a vertex on the boundary added to each edge that matters. */
BlPaths *bl_outline_subdivide(const BlOutlineFit *fit, const BlPaths *outlines, BlMisfit misfit);

/* The mass of a world: discs of one radius, each with an equal share spread evenly over it. */
#pragma once

#include "core/classifier.h"
#include "core/source.h"
#include "study/risk/mass.h"

typedef struct BlDiscs BlDiscs;

/* The centres are in frame coordinates. With `steps` above 0, centres of one class that share a
 * square of side radius / steps are merged at their mean. That limits how many discs can cover one
 * place. */
BlDiscs *bl_discs_new(const BlSample *centres, double radius, int steps);
void bl_discs_free(BlDiscs *discs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlDiscs, bl_discs_free)

/* The normalised density. */
double bl_discs_density(const BlDiscs *discs, BlVec at);
/* The normalised mass where the classifier gives this label, which the closed outlines enclose. */
BlMass bl_discs_mass_within(const BlDiscs *discs, const BlPaths *outlines,
                            const BlClassifier *classifier, int label, GCancellable *cancellable);

/* Equally weighted places that stand for a population and its discs, in frame coordinates. They
 * suit functions without steps. */
BlSample *bl_population_nodes(BlDistribution distribution);

#pragma once

#include "learners/neighbours/sites.h"

#include <gio/gio.h>

/* Marks the points that the k-nearest-neighbour rule depends on, anywhere in the plane.
 *
 * For k = 1 they are the points whose closed Voronoi cell touches a cell of the other class, and of
 * identical points only the first. For larger k they are the points in some k-nearest set of mixed
 * labels, with coincident points treated as slightly apart. Otherwise k copies of each of two
 * points would have no mixed set, and nothing would be kept. */
gboolean *bl_knn_compression(const BlSites *sites, int k, GCancellable *cancellable);

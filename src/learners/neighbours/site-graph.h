/* Links between sites, with one property. Grow a disc from a site on its edge: each site that
 * enters it is linked from that site, or from one that entered before. The Delaunay graph has that
 * property. */
#pragma once

#include "learners/neighbours/sites.h"

typedef struct {
    int *first; /* of each site's links in `to`, and the end of the last */
    int *to;
} BlLinks;

typedef struct {
    BlLinks delaunay;
    /* A hub has very many Delaunay neighbours, as has the centre of a ring. These links lead to
     * hubs but not on from them, and have the property for every site that is no hub. */
    BlLinks round_hubs;
    gboolean *is_hub;
} BlSiteGraph;

/* It is meaningless once cancelled. */
BlSiteGraph bl_site_graph_new(const BlSites *sites, GCancellable *cancellable);
void bl_site_graph_clear(BlSiteGraph *graph);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BlSiteGraph, bl_site_graph_clear)

/* Those that have the property for this site, and are quickest to follow. */
static inline const BlLinks *bl_links_for(const BlSiteGraph *graph, int site)
{
    return graph->is_hub[site] || !graph->round_hubs.first ? &graph->delaunay : &graph->round_hubs;
}

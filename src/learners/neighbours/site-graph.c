/* Hubs are taken out in rounds, and the other sites triangulated again. A hub keeps only the links
 * that lead to it in its last triangulation. */
#include "learners/neighbours/site-graph.h"

#include "learners/neighbours/touching-cells.h"

#define HUB_DEGREE 200
#define MOST_ROUNDS 16

typedef struct {
    int from, to;
} Link;

/* `names` are the numbers by which the links know these sites. */
static GArray *list_links(const BlSites *sites, const int *names)
{
    const BlDelaunay *delaunay = sites->delaunay;
    GArray *links = g_array_new(FALSE, FALSE, sizeof(Link));
    /* Sites that share a stand-in are linked in a ring, and share its edges too. */
    g_autofree int *ring = g_new(int, sites->places.count);
    for (int site = 0; site < sites->places.count; site++)
        ring[site] = site;
    for (int site = 0; site < sites->places.count; site++) {
        ring[site] = ring[delaunay->stand_in[site]];
        ring[delaunay->stand_in[site]] = site;
    }
    for (int site = 0; site < sites->places.count; site++) {
        if (ring[site] != site)
            g_array_append_vals(links, &(Link){names[site], names[ring[site]]}, 1);
        for (int edge = delaunay->first_edge[delaunay->stand_in[site]]; edge >= 0;
             edge = bl_edge_after(delaunay, edge))
            if (!bl_edge_is_blocked(sites, edge))
                g_array_append_vals(links, &(Link){names[site], names[bl_edge_to(delaunay, edge)]},
                                    1);
    }
    return links;
}

static BlLinks index_links(const GArray *list, int count)
{
    const Link *all = (const Link *)list->data;
    const BlLinks links = {g_new0(int, count + 1), g_new(int, list->len + 1)};
    for (guint i = 0; i < list->len; i++)
        links.first[all[i].from]++;
    for (int site = 0; site < count; site++)
        links.first[site + 1] += links.first[site];
    for (guint i = list->len; i-- > 0;)
        links.to[--links.first[all[i].from]] = all[i].to;
    return links;
}

/* Returns whether there are any. Each site's links stand together in the list. */
static gboolean mark_hubs(const GArray *list, gboolean *is_hub)
{
    const Link *all = (const Link *)list->data;
    gboolean has_hubs = FALSE;
    for (guint i = HUB_DEGREE; i < list->len; i++)
        if (all[i].from == all[i - HUB_DEGREE].from)
            has_hubs = is_hub[all[i].from] = TRUE;
    return has_hubs;
}

static GArray *link_the_others(const BlSites *sites, const gboolean *is_hub,
                               GCancellable *cancellable)
{
    g_autofree int *names = g_new(int, sites->places.count);
    g_auto(BlPlaces) places = bl_places_new(sites->places.count);
    for (int site = 0; site < sites->places.count; site++) {
        names[places.count] = site;
        if (!is_hub[site])
            bl_places_append(&places, bl_places_at(&sites->places, site));
    }
    g_autoptr(BlDelaunay) delaunay = bl_delaunay_new(&places, cancellable);
    const BlSites others = {.places = places, .delaunay = delaunay, .diameter = sites->diameter};
    return delaunay ? list_links(&others, names) : g_array_new(FALSE, FALSE, sizeof(Link));
}

BlSiteGraph bl_site_graph_new(const BlSites *sites, GCancellable *cancellable)
{
    const int count = sites->places.count;
    g_autofree int *names = g_new(int, count + 1);
    for (int site = 0; site < count; site++)
        names[site] = site;
    g_autoptr(GArray) links = list_links(sites, names);
    g_autoptr(GArray) to_hubs = g_array_new(FALSE, FALSE, sizeof(Link));
    BlSiteGraph graph = {.delaunay = index_links(links, count),
                         .is_hub = g_new0(gboolean, count + 1)};
    for (int round = 0; round < MOST_ROUNDS && mark_hubs(links, graph.is_hub); round++) {
        for (guint i = 0; i < links->len; i++)
            if (graph.is_hub[g_array_index(links, Link, i).to])
                g_array_append_val(to_hubs, g_array_index(links, Link, i));
        g_array_unref(links);
        links = link_the_others(sites, graph.is_hub, cancellable);
    }
    if (to_hubs->len > 0)
        graph.round_hubs =
            index_links(g_array_append_vals(links, to_hubs->data, to_hubs->len), count);
    return graph;
}

void bl_site_graph_clear(BlSiteGraph *graph)
{
    g_free(graph->delaunay.first);
    g_free(graph->delaunay.to);
    g_free(graph->round_hubs.first);
    g_free(graph->round_hubs.to);
    g_free(graph->is_hub);
}

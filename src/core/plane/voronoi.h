/* Voronoi cells, each cut out of a box by the bisectors between its site and its neighbours. */
#pragma once

#include "core/plane/delaunay.h"
#include "core/plane/paths.h"

typedef struct {
    BlVec at;      /* relative to the site */
    int neighbour; /* the site across the edge that starts here; −1 on the box */
    BlVec normal;  /* that edge lies on normal · x = offset */
    double offset;
} BlCorner;

/* A convex polygon, anticlockwise. It starts as {0}, and can be reused from site to site. */
typedef struct {
    BlVec site;
    int capacity;
    int count;         /* 0 when the cell misses the box */
    BlCorner *corners; /* within `storage` */
    BlCorner *storage;
} BlCell;

void bl_cell_clear(BlCell *cell);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BlCell, bl_cell_clear)

/* A site that has a stand-in has no cell. */
void bl_cell_cut(BlCell *cell, const BlPlaces *sites, const BlDelaunay *delaunay, int site,
                 BlBox box);
/* Adds the edge that starts at a corner, or the whole outline. */
void bl_cell_add_edge(const BlCell *cell, int corner, BlPaths *paths);
void bl_cell_add_outline(const BlCell *cell, BlPaths *paths);

/* The edges of the sample's Voronoi diagram within the box. */
BlPaths *bl_voronoi_edges(const BlSample *sample, BlBox box, GCancellable *cancellable);

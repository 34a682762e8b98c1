/* The curves of the boundary figure, in frame coordinates. They are the dear part of drawing it,
 * so the window keeps them while only points move. */
#pragma once

#include "study/analysis.h"

typedef struct {
    BlAnalysis *analysis;
    BlBox box;
    double cell;

    BlRegions regions;         /* of the rebuilt classifier, when there is one */
    BlPaths *beyond_margin[2]; /* outlines of f < −level and f > level; NULL without a band */
    /* Each of these is NULL when it is not on show: */
    BlPaths *original; /* the boundary that a rebuilt one is compared with */
    BlPaths *members, *surviving;
    BlPaths *overlays[BL_N_OVERLAYS];
    BlPaths *pins[BL_MAX_PINS];
} BlOutlines;

/* Meaningless, but safe to free, once cancelled. */
BlOutlines *bl_outlines_new(const BlAnalysis *analysis, BlBox box, double cell,
                            GCancellable *cancellable);
void bl_outlines_free(BlOutlines *outlines);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlOutlines, bl_outlines_free)

gboolean bl_outlines_suit(const BlOutlines *outlines, const BlAnalysis *analysis, BlBox box,
                          double cell);

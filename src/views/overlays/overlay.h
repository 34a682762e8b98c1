/* An overlay is a set of curves that the user can add to the picture of the points. */
#pragma once

#include "drawing/pen.h"
#include "study/analysis.h"

typedef enum {
    BL_DEPENDS_ON_SOURCE,
    BL_DEPENDS_ON_RUN,    /* the learner's whole run, and so its training points */
    BL_DEPENDS_ON_BOUNDS, /* also δ, the seed or the step. These curves must be cheap */
} BlOverlayDependence;

typedef struct {
    const char *id;
    const char *menu_name, *legend; /* untranslated */
    const char *legend_in_world;    /* optional: for a world with discs */
    const char *shortcut;           /* optional, as GTK spells it */
    BlOverlayDependence dependence;
    gboolean (*is_offered)(const BlScene *scene);
    BlStroke (*stroke)(const BlTheme *theme);
    /* In frame coordinates. NULL when there is nothing to draw. */
    BlPaths *(*trace)(const BlAnalysis *analysis, const BlGrid *grid, GCancellable *cancellable);
} BlOverlay;

/* NULL past the last one. */
const BlOverlay *bl_overlay_at(int index);
/* −1 for an unknown id. */
int bl_overlay_index(const char *id);

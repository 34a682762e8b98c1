/* The boundary figure's legend, and the strokes that it and the picture share. */
#pragma once

#include "figures/markers.h"
#include "figures/outlines.h"

#define BL_KEY_HEIGHT 40

typedef enum {
    BL_CURVE_BOUNDARY,
    BL_CURVE_MARGIN,
    BL_CURVE_ORIGINAL,
    BL_CURVE_MEMBERS,
    BL_CURVE_SURVIVING,
} BlCurve;

BlStroke bl_curve_stroke(const BlTheme *theme, BlCurve curve);
BlStroke bl_overlay_stroke(const BlTheme *theme, BlOverlay overlay);
BlStroke bl_pin_stroke(const BlTheme *theme, int pin);

/* The classes, the marks and the counts, on two lines. */
void bl_boundary_key_draw(const BlPen *pen, BlRect area, const BlOutlines *outlines,
                          const BlScene *scene);
/* The extra curves that are on show, in a corner of the plot. */
void bl_boundary_key_draw_curves(const BlPen *pen, BlRect plot, const BlOutlines *outlines);

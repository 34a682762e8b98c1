/* The boundary view's legend, and the strokes that it and the picture share. */
#pragma once

#include "views/boundary/curves.h"
#include "views/boundary/overplot.h"
#include "views/legend.h"

BlStroke bl_boundary_stroke(const BlTheme *theme);
BlStroke bl_margin_stroke(const BlTheme *theme);
/* The classes, the marks with their counts, and the extra curves. */
GArray *bl_boundary_legend_new(const BlViewInput *input, const BlTheme *theme,
                               const BlBoundaryCurves *curves, const BlOverplot *overplot);
/* The classes and the marks without counts, for pictures of several learners. */
GArray *bl_boundary_legend_new_shared(const BlViewInput *input, const BlTheme *theme);

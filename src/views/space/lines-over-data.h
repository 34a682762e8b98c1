/* While weight space is on the stage, its places are shown as lines over the data: the user's own
 * line with its errors, a landmark that is pointed at, and draws from a normal posterior. The crowd
 * shows such draws too. */
#pragma once

#include "drawing/plot.h"
#include "views/proofs/crowd.h"
#include "views/space/landmarks.h"
#include "views/space/shadings.h"

#define BL_LINES_OVER_DATA_DIALS                                                                   \
    BL_OWN_LINE_DIALS, &bl_dial_shading, &bl_dial_globe_mu, &bl_dial_crowd_mu

void bl_lines_over_data_draw(const BlPen *pen, const BlPlot *plot, const BlViewInput *input);
void bl_lines_over_data_add_to_legend(GArray *legend, const BlViewInput *input,
                                      const BlTheme *theme);

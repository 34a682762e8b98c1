/* The rows of a list of bounds, from the top down. A bound that only today's points rule out keeps
 * its row, so that none jumps in a drag. */
#pragma once

#include "views/legend.h"
#include "views/risk-axis.h"

typedef struct {
    const BlPen *pen;
    const BlViewInput *input;
    const BlResults *results;
    BlRiskAxis axis;
    BlMeasuredRisks risks;
    double y;
    gboolean has_diamonds;
    gboolean is_terse; /* a reason that needs a second line is left to the card and the tooltip */
} BlList;

/* `bar_share` is the part of a row that its bar may take, or 0 for the usual. */
BlList bl_list_new(const BlPen *pen, const BlViewInput *input, BlRect area, double bar_share);
/* FALSE for a bound that the learner rules out, or that the stars leave out. */
gboolean bl_list_has_row(const BlList *list, int bound);

void bl_list_add_bound(BlList *list, int bound);
/* The bounds that the learner rules out, behind a fold. */
void bl_list_add_set_aside(BlList *list);
void bl_list_add_legend(BlList *list);

/* For a bound under another name: the place of the next row, and what stands in it. */
BlRect bl_list_row(const BlList *list, int bound, const char *name);
void bl_list_fill_row(BlList *list, BlRect row, int bound, const char *name);
void bl_list_draw_fold(const BlList *list, BlRect rect, BlItem item, gboolean is_open,
                       const char *name);

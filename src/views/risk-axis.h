/* Rows of named things on one shared axis of risk, as in the list of bounds and the experiment. */
#pragma once

#include "views/topics.h"

#define BL_RISK_AXIS_HEIGHT 24
#define BL_RISK_ROW_HEIGHT 23

typedef struct {
    BlRect area;
    double names, start, end; /* where the names begin, and where the axis begins and ends */
    gboolean logarithmic;
    double low, high; /* the risks at its ends */
} BlRiskAxis;

/* `left` is the room before the names, and `right` that for each row's number. It spans nothing
 * until risks are included and it is rounded. */
BlRiskAxis bl_risk_axis(BlRect area, double left, double right, gboolean logarithmic);
void bl_risk_axis_include(BlRiskAxis *axis, double risk);
void bl_risk_axis_round(BlRiskAxis *axis, const BlViewInput *input);
/* Risks past either end stand at that end. */
double bl_risk_axis_x(const BlRiskAxis *axis, double risk);

void bl_risk_axis_draw_ticks(const BlPen *pen, const BlRiskAxis *axis, double top);
/* Its title, which switches between the two scales, and its numbers. */
void bl_risk_axis_draw_head(const BlPen *pen, const BlViewInput *input, const BlRiskAxis *axis,
                            double top);
void bl_risk_axis_draw_grid(const BlPen *pen, const BlRiskAxis *axis, BlRect row);

/* A row that starts at `top`, tall enough for its name and for words in place of its bar. */
BlRect bl_risk_axis_row(const BlPen *pen, const BlRiskAxis *axis, double top, const char *name,
                        const char *words, double words_end);
/* Lights the row if its bound is selected or pointed at, and makes it a target. */
void bl_risk_axis_target(const BlPen *pen, const BlViewInput *input, BlRect row, int bound,
                         const char *label);
void bl_risk_axis_name(const BlPen *pen, const BlRiskAxis *axis, BlRect row, const char *name,
                       BlColour colour);
void bl_risk_axis_words(const BlPen *pen, const BlRiskAxis *axis, BlRect row, const char *words,
                        double words_end);
void bl_risk_axis_number(const BlPen *pen, const BlRiskAxis *axis, BlRect row, const char *number,
                         BlText style);

/* Adds the bound's mark to the path: a dot for the drawn classifier, a diamond for another, and an
 * arrow for a value past the end. */
void bl_risk_axis_mark(const BlPen *pen, const BlRiskAxis *axis, double y, const BlBound *bound,
                       double value);

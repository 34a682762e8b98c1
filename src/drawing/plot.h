#pragma once

#include "drawing/text.h"

/* A rectangle of the page that shows a box of values, with y upwards. */
typedef struct {
    BlRect rect;
    BlBox range;
    gboolean log_x;
    const char *const *x_names; /* optional: what stands at x = 0, 1, …; it ends in NULL */
} BlPlot;

/* What is left of an area once room is made for the axes' numbers and titles. */
BlRect bl_plot_area(BlRect area);

BlVec bl_plot_to_page(const BlPlot *plot, BlVec value);
BlVec bl_plot_from_page(const BlPlot *plot, BlVec at);
/* Adds a vertex to the current path. */
void bl_plot_line_to(const BlPen *pen, const BlPlot *plot, BlVec value);
void bl_plot_vertical(const BlPen *pen, const BlPlot *plot, double x, BlStroke stroke);

/* The frame, ticks, numbers and titles; and grid lines if asked for. */
void bl_plot_axes(const BlPen *pen, const BlPlot *plot, const char *x_title, const char *y_title,
                  gboolean grid);
/* A tick's number in the user's locale, with a true minus sign and no more digits than the step. */
char *bl_format_tick(double value, double step);

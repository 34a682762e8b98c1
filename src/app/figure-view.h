/* Shows one figure of the document's analysis. */
#pragma once

#include "app/document.h"
#include "figures/figure.h"

#include <gtk/gtk.h>

#define BL_TYPE_FIGURE_VIEW (bl_figure_view_get_type())
G_DECLARE_FINAL_TYPE(BlFigureView, bl_figure_view, BL, FIGURE_VIEW, GtkWidget)

void bl_figure_view_bind(BlFigureView *self, BlDocument *document, const BlFigure *figure);
/* Redraws with these trials, or with none. */
void bl_figure_view_set_trials(BlFigureView *self, const BlTrials *trials);

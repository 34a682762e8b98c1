/* Lays a view out on a page. */
#pragma once

#include "export/pictures/printer.h"

typedef struct {
    const BlView *view;
    BlViewInput input;
    const char *label; /* optional: above it, to say which frame of an animation it is */
} BlFigure;

typedef struct {
    double magnification; /* from the view's units to pixels */
    double height;        /* of the page, in pixels */
} BlFigureFit;

/* Its input gets what the options say of the title, the legend and the notes, and borrows from
 * them. */
BlFigure bl_figure_new(const BlView *view, const BlViewInput *input, const BlImageOptions *options);
/* Fails if the page is too small for the font size. `layout`, unless NULL, receives the view's own.
 */
gboolean bl_figure_fit(const BlFigure *figure, const BlImageOptions *options, BlFigureFit *fit,
                       GBytes **layout, GError **error);
/* A BlPageDrawer for a BlFigure. */
void bl_figure_draw(const BlPen *pen, BlRect area, int page, gconstpointer data);
/* All of those, into memory. Cancelling gives an error. */
GBytes *bl_figure_render(const BlFigure *figure, BlImageOptions options, BlFormatId format,
                         GError **error);
/* The same as a PNG that suits a screen, whatever the resolution. */
GBytes *bl_figure_preview(const BlFigure *figure, BlImageOptions options, GError **error);
/* Where nobody has chosen the bounds, and the page has no room for all, this stars the selected one
 * and the first of each family. */
void bl_figure_shorten(const BlView *view, const BlImageOptions *options, const BlResults *results,
                       BlViewState *state);
/* The sentence that the view has above its picture; or NULL. */
char *bl_figure_remark(const BlView *view, const BlViewInput *input);
/* What the bounds in a view assume. */
char *bl_figure_assumptions(const BlView *view, const BlViewInput *input);

/* A PDF with a page for each of the numbers from 0 to `count` − 1; or a PNG, if there is one. */
GBytes *bl_booklet_render(BlPageDrawer draw, gconstpointer data, int count, BlImageOptions options,
                          BlFormatId format, GError **error);
/* Shrinks a view until it fits the area. */
void bl_draw_fitted(const BlPen *pen, const BlView *view, const BlViewInput *input, BlRect area);

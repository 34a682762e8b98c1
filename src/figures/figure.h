#pragma once

#include "figures/pen.h"
#include "study/trials.h"

/* What a figure shows. */
typedef struct {
    const BlAnalysis *analysis;
    const BlTrials *trials; /* for the learning curve and the experiment; may be NULL */
    const BlBox *zoom;      /* the part of the plane to show; NULL for the scene's home */
    gboolean standalone;    /* away from the window, so it needs a title and all its keys */
} BlExhibit;

/* The screen and every export call the same `draw`. */
typedef struct {
    BlVec natural_size;
    void (*draw)(const BlPen *pen, const BlExhibit *exhibit, BlRect area);
    /* What it shows, in words, for those who cannot see it. */
    char *(*describe)(const BlExhibit *exhibit);
} BlFigure;

extern const BlFigure bl_figure_boundary, bl_figure_bounds, bl_figure_prior, bl_figure_margins,
    bl_figure_growth, bl_figure_experiment, bl_figure_sheet;

/* For a standalone figure, draws a heading with the data and the learner. Returns what is left. */
BlRect bl_figure_heading(const BlPen *pen, const BlExhibit *exhibit, BlRect area,
                         const char *title);

typedef enum {
    BL_PNG,
    BL_SVG,
    BL_PDF,
} BlImageFormat;

typedef enum {
    BL_GROUND_LIGHT,
    BL_GROUND_DARK,
    BL_GROUND_TRANSPARENT,
} BlGround;

#define BL_MIN_IMAGE_SIDE 64
#define BL_MAX_IMAGE_SIDE 8192

typedef struct {
    int width, height; /* pixels, at 96 to the inch in SVG and PDF */
    double resolution; /* PNG pixels for each of those */
    BlGround ground;
} BlPage;

gboolean bl_page_check(BlPage page, GError **error);
/* The figure is magnified to fill the page, text and all. */
GBytes *bl_figure_render(const BlFigure *figure, const BlExhibit *exhibit, BlPage page,
                         BlImageFormat format, GError **error);

/* The flags that say what an export shows, and how it is laid out. */
#pragma once

#include "export/export.h"
#include "views/view-fields.h"

typedef enum {
    BL_FLAG_PRESET,
    BL_FLAG_SIZE,
    BL_FLAG_DPI,
    BL_FLAG_FONT_SIZE,
    BL_FLAG_FACE,
    BL_FLAG_BACKGROUND,
    BL_FLAG_TITLE,
    BL_FLAG_LEGEND,
    BL_FLAG_NOTES,
    BL_FLAG_BOUNDS,
    BL_FLAG_LAYERS,
    BL_FLAG_RANGE,
    BL_FLAG_STEP,
    BL_FLAG_OVER,
    BL_FLAG_VALUES,
    BL_FLAG_ANIMATE,
    BL_FLAG_FRAMES,
    BL_FLAG_FRAME_RATE,
    BL_N_FIGURE_FLAGS,
} BlFigureFlag;

typedef struct {
    char *texts[BL_N_FIGURE_FLAGS];
    char *fields[BL_MAX_VIEW_FIELDS];
    /* by the index of a BlViewField */ /* NULL where the flag is not given */
    GStrv dials;
    gboolean greyscale, reconstruct;
} BlFigureFlags;

void bl_figure_flags_clear(BlFigureFlags *flags);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BlFigureFlags, bl_figure_flags_clear)

void bl_figure_flags_add(BlFigureFlags *flags, GOptionContext *context);
/* The view that --animate implies; or NULL. */
const char *bl_figure_flags_usual_view(const BlFigureFlags *flags);
/* Fills in the request's page, given its view and its format. It needs no scene, so a mistake is
 * told before a long read. */
gboolean bl_figure_flags_read_page(const BlFigureFlags *flags, BlExportRequest *request,
                                   GError **error);
/* Fills in the rest, given its scene too. The request borrows `sweep`. */
gboolean bl_figure_flags_read_content(const BlFigureFlags *flags, BlExportRequest *request,
                                      BlSweep *sweep, GError **error);

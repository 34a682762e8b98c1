/* Everything that can be exported, for the window and the command line alike. */
#pragma once

#include "figures/figure.h"

typedef enum {
    BL_FORMAT_PNG = BL_PNG,
    BL_FORMAT_SVG = BL_SVG,
    BL_FORMAT_PDF = BL_PDF,
    BL_FORMAT_CSV,
    BL_FORMAT_LATEX,
    BL_FORMAT_LIBSVM,
    BL_FORMAT_SCENE,
    BL_N_FORMATS,
} BlFormatId;

typedef struct {
    const char *extension, *name;
} BlFormat;

typedef struct {
    const char *id, *name;
    const BlFigure *figure;
    char *(*write[BL_N_FORMATS])(const BlAnalysis *analysis);
    /* For what rests on many trials. It also has a CSV form. */
    BlTrials *(*plan_trials)(const BlScene *scene, GError **error);
} BlExportable;

extern const char *const bl_ground_ids[];

const BlFormat *bl_format(BlFormatId id);
gboolean bl_format_is_picture(BlFormatId id);

/* NULL past the last one. */
const BlExportable *bl_exportable_at(int index);
const BlExportable *bl_exportable_find(const char *id, GError **error);
gboolean bl_exportable_offers(const BlExportable *what, BlFormatId format);
/* As tall as a slide, and of the shape that suits the figure. */
BlPage bl_exportable_page(const BlExportable *what);
/* The format that a file's extension asks for. */
gboolean bl_exportable_format_for(const BlExportable *what, const char *path, BlFormatId *format,
                                  GError **error);

GBytes *bl_export(const BlExportable *what, BlFormatId format, const BlExhibit *exhibit,
                  BlPage page, GError **error);

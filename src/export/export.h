/* Makes every export, for both the window and the command line. */
#pragma once

#include "export/pictures/image.h"

typedef struct {
    const char *extension, *name;
} BlFormat;

const BlFormat *bl_format(BlFormatId id);
gboolean bl_format_is_picture(BlFormatId id);

/* Every view, and then the points and the scene, which are BlViews without `draw`. NULL past the
 * last one. */
const BlView *bl_exportable_at(int index);
const BlView *bl_exportable_find(const char *id, GError **error);
/* "boundary, bounds, …" */
char *bl_exportable_ids(void);
gboolean bl_exportable_offers(const BlView *what, BlFormatId format);
/* The default options: as tall as a slide, with the view's natural aspect ratio. */
BlImageOptions bl_exportable_image(const BlView *what);
/* The format that a file's extension asks for. */
gboolean bl_exportable_format_for(const BlView *what, const char *name, BlFormatId *format,
                                  GError **error);

typedef enum {
    BL_STILL,
    BL_ANIMATE_STEPS,
    BL_ANIMATE_RECONSTRUCT,
    BL_ANIMATE_VIEW, /* the view's own */
    BL_ANIMATE_SETTING,
} BlAnimationKind;

typedef struct {
    BlAnimationKind kind;
    BlSweep sweep; /* the setting; without values, it goes through its useful range */
    int frames;    /* 0 for as many as suit it */
    double rate;   /* frames a second in a GIF; likewise */
} BlAnimation;

typedef struct {
    const BlView *what;
    BlFormatId format;
    BlImageOptions image;
    const BlScene *scene;
    BlViewState state;
    BlDemo demo;
    const BlSweep *sweep; /* optional: in place of the state's setting at its usual values */
    gboolean zoomed;
    BlBox zoom;
    gboolean is_preview;   /* a picture is then a small PNG, whatever its format */
    BlAnimation animation; /* only export/animation.h reads it */
} BlExportRequest;

/* Trains and runs trials for a request. The input owns its analysis and its trials, even after a
 * failure, so clear it. `previous`, if any, only speeds the work up. */
gboolean bl_export_prepare(const BlExportRequest *request, const BlAnalysis *previous,
                           const BlWork *work, BlViewInput *input, GError **error);
void bl_export_input_clear(BlViewInput *input);
typedef BlViewInput BlExportInput;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BlExportInput, bl_export_input_clear)
/* Fails if the view has nothing to show. */
gboolean bl_export_check_content(const BlView *what, const BlViewInput *input, GError **error);

/* Trains, runs trials and draws as needed. It blocks. Cancelling gives G_IO_ERROR_CANCELLED. */
GBytes *bl_export(const BlExportRequest *request, const BlWork *work, GError **error);

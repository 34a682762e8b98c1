/* A view's picture over the steps of a run, Reconstruct or the values of a setting; or its own
 * animation. */
#pragma once

#include "export/export.h"
#include "io/file.h"

#define BL_MAX_FRAMES 1000
#define BL_MIN_FRAME_RATE 0.1
#define BL_MAX_FRAME_RATE 50
#define BL_MAX_ANIMATION_MEGAPIXELS 1000 /* in all its frames */

/* By BlAnimationKind, up to those of settings. */
BlChoice bl_animation_choice(BlAnimationKind kind, const BlView *what);
/* The view whose own animation has this id; or NULL. */
const BlView *bl_view_with_animation(const char *id);

/* Whether this view of this scene can have that kind of animation. It trains nothing. */
gboolean bl_animation_check_kind(BlAnimationKind kind, const BlView *what, const BlScene *scene,
                                 GError **error);
/* "frame-%03d.png" is the name of numbered files, which count from 1. */
gboolean bl_name_is_numbered(const char *name);
/* The first has index 0. A name that is not numbered stays as it is. */
char *bl_name_of_frame(const char *name, int index);

/* To a GIF, a PDF or numbered files, in constant memory. It blocks, and writes all or nothing. */
gboolean bl_animation_write(const BlExportRequest *request, const BlDestination *destination,
                            const BlWork *work, GError **error);
/* A preview of the frame that is this share of the way through. `frames` receives their number. */
GBytes *bl_animation_preview(const BlExportRequest *request, double share, const BlWork *work,
                             int *frames, GError **error);

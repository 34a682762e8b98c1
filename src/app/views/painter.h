/* Draws a view into a texture, off the main thread. */
#pragma once

#include "app/views/appearance.h"
#include "editing/jobs/worker.h"
#include "views/view.h"

typedef struct {
    const BlView *view;
    BlViewInput input;
    int trials_finished;
    int width, height, scale_factor; /* of the widget */
    BlAppearance appearance;
    int first_row, last_row; /* the pixels that are worth painting */
} BlPaintRequest;

/* Cairo and graphics cards limit a picture's size, so a tall view is painted in several. */
typedef struct {
    int top, height; /* in the widget */
    GdkTexture *texture;
    cairo_surface_t *surface; /* the same pixels; the texture owns it */
} BlStrip;

typedef struct {
    BlPaintRequest *request;
    GArray *strips; /* BlStrip, from the top; at least one */
    BlHitMap *hits;
    char *description;
} BlPainting;

/* A copy that holds references, for the painter to take. */
BlPaintRequest *bl_paint_request_copy(const BlPaintRequest *request);
void bl_paint_request_free(BlPaintRequest *request);
/* Whether the two would give the same picture. */
gboolean bl_paint_request_equal(const BlPaintRequest *a, const BlPaintRequest *b);
void bl_painting_free(BlPainting *painting);

/* Its data is a BlPainting with only a request. */
BlJobType bl_painting_job(void);
/* Moves the finished painting out of its job. */
BlPainting *bl_painting_take(BlPainting *finished);

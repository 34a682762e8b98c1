/* Draws the boundary figure into a texture, off the main thread. */
#pragma once

#include "app/look.h"
#include "app/worker.h"
#include "figures/boundary.h"

typedef struct {
    BlAnalysis *analysis;
    BlScene *scene;
    int lifted; /* the point that is left out, as it is being dragged; or −1 */
    BlBox view;
    int width, height, scale_factor; /* of the widget */
    BlLook look;
} BlBrief;

typedef struct {
    BlBrief brief;
    GdkTexture *texture;
    cairo_surface_t *surface; /* the same pixels; the texture owns it */
} BlPainting;

/* A copy that holds references, for the painter to take. */
BlBrief *bl_brief_copy(const BlBrief *brief);
void bl_brief_free(BlBrief *brief);
/* Whether the two would give the same picture. */
gboolean bl_brief_equal(const BlBrief *a, const BlBrief *b);
void bl_painting_free(BlPainting *painting);

/* A worker that turns a BlBrief into a BlPainting. */
BlWorker *bl_painter_new(BlDeliver deliver, gpointer owner);

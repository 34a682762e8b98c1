#include "app/painter.h"

BlBrief *bl_brief_copy(const BlBrief *brief)
{
    bl_analysis_ref(brief->analysis);
    bl_scene_ref(brief->scene);
    return g_memdup2(brief, sizeof *brief);
}

static void brief_clear(BlBrief *brief)
{
    bl_analysis_unref(brief->analysis);
    bl_scene_unref(brief->scene);
}

void bl_brief_free(BlBrief *brief)
{
    brief_clear(brief);
    g_free(brief);
}

gboolean bl_brief_equal(const BlBrief *a, const BlBrief *b)
{
    /* While a point is lifted, it is all that changes from scene to scene. */
    return a->analysis == b->analysis && a->lifted == b->lifted &&
           (a->lifted >= 0 || a->scene->points == b->scene->points) &&
           bl_vec_equal(a->view.min, b->view.min) && bl_vec_equal(a->view.max, b->view.max) &&
           a->width == b->width && a->height == b->height && a->scale_factor == b->scale_factor &&
           a->look.dark == b->look.dark && a->look.high_contrast == b->look.high_contrast &&
           a->look.magnification == b->look.magnification;
}

void bl_painting_free(BlPainting *painting)
{
    brief_clear(&painting->brief);
    g_object_unref(painting->texture);
    g_free(painting);
}

static GdkTexture *texture_taking(cairo_surface_t *surface)
{
    cairo_surface_flush(surface);
    const int height = cairo_image_surface_get_height(surface);
    const gsize stride = cairo_image_surface_get_stride(surface);
    g_autoptr(GBytes) pixels =
        g_bytes_new_with_free_func(cairo_image_surface_get_data(surface), height * stride,
                                   (GDestroyNotify)cairo_surface_destroy, surface);
    return gdk_memory_texture_new(cairo_image_surface_get_width(surface), height,
                                  GDK_MEMORY_DEFAULT, pixels, stride);
}

static gpointer paint(gconstpointer request, gpointer *outlines, GCancellable *cancellable)
{
    const BlBrief *brief = request;
    const double magnification = brief->look.magnification;
    const BlRect area = {0, 0, brief->width / magnification, brief->height / magnification};
    const BlPlot plot = bl_boundary_plot(area, brief->view);
    const double cell = bl_boundary_cell(&plot, BL_SCREEN_CELL / magnification);
    if (!*outlines || !bl_outlines_suit(*outlines, brief->analysis, plot.range, cell)) {
        g_clear_pointer(outlines, bl_outlines_free);
        g_autoptr(BlOutlines) traced =
            bl_outlines_new(brief->analysis, plot.range, cell, cancellable);
        if (g_cancellable_is_cancelled(cancellable))
            return NULL;
        *outlines = g_steal_pointer(&traced);
    }

    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, brief->width * brief->scale_factor,
                                   brief->height * brief->scale_factor);
    cairo_t *cr = cairo_create(surface);
    cairo_scale(cr, magnification * brief->scale_factor, magnification * brief->scale_factor);
    const BlTheme theme = bl_look_theme(brief->look);
    g_auto(BlPen) pen = bl_pen_new(cr, &theme);
    bl_pen_colour(&pen, theme.ground);
    cairo_paint(cr);
    bl_boundary_draw(&pen, area, &plot, *outlines, brief->scene, brief->lifted);
    cairo_destroy(cr);

    g_autofree BlBrief *copy = bl_brief_copy(brief);
    BlPainting *painting = g_new(BlPainting, 1);
    *painting = (BlPainting){*copy, texture_taking(surface), surface};
    return painting;
}

BlWorker *bl_painter_new(BlDeliver deliver, gpointer owner)
{
    static const BlWorkerType type = {paint, (GDestroyNotify)bl_brief_free,
                                      (GDestroyNotify)bl_painting_free,
                                      (GDestroyNotify)bl_outlines_free};
    return bl_worker_new(&type, deliver, owner);
}

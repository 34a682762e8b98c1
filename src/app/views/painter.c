#include "app/views/painter.h"

#include "views/boundary/boundary.h"
#include "views/view-fields.h"

#include <glib/gi18n.h>

#define TALLEST_STRIP 8192 /* pixels of the screen */

BlPaintRequest *bl_paint_request_copy(const BlPaintRequest *request)
{
    bl_scene_ref(request->input.scene);
    bl_analysis_ref(request->input.analysis);
    if (request->input.trials)
        bl_trials_ref(request->input.trials);
    if (request->input.text)
        g_ref_string_acquire(request->input.text);
    if (request->input.held_layout)
        g_bytes_ref(request->input.held_layout);
    return g_memdup2(request, sizeof *request);
}

void bl_paint_request_free(BlPaintRequest *request)
{
    bl_scene_unref((BlScene *)request->input.scene);
    bl_analysis_unref((BlAnalysis *)request->input.analysis);
    if (request->input.trials)
        bl_trials_unref((BlTrials *)request->input.trials);
    g_clear_pointer(&request->input.text, g_ref_string_release);
    g_bytes_unref(request->input.held_layout);
    g_free(request);
}

static gboolean inputs_equal(const BlViewInput *a, const BlViewInput *b)
{
    /* While a point is dragged, it is all that changes from scene to scene. */
    const gboolean same_points =
        a->dragged.kind != BL_ITEM_NONE || a->scene->data.points == b->scene->data.points;
    return a->analysis == b->analysis && same_points && a->trials == b->trials &&
           bl_view_state_equal(&a->state, &b->state) && bl_item_equal(a->pointed, b->pointed) &&
           bl_item_equal(a->dragged, b->dragged) && a->outdated == b->outdated &&
           a->text == b->text && a->footer == b->footer && a->work.transient == b->work.transient &&
           a->has_cursor == b->has_cursor && bl_vec_equal(a->cursor, b->cursor) &&
           bl_vec_equal(a->zoom.min, b->zoom.min) && bl_vec_equal(a->zoom.max, b->zoom.max);
}

gboolean bl_paint_request_equal(const BlPaintRequest *a, const BlPaintRequest *b)
{
    return a->view == b->view && inputs_equal(&a->input, &b->input) &&
           a->trials_finished == b->trials_finished && a->width == b->width &&
           a->height == b->height && a->first_row == b->first_row && a->last_row == b->last_row &&
           a->scale_factor == b->scale_factor && a->appearance.dark == b->appearance.dark &&
           a->appearance.high_contrast == b->appearance.high_contrast &&
           a->appearance.magnification == b->appearance.magnification;
}

static void clear_painting(gpointer data)
{
    BlPainting *painting = data;
    g_clear_pointer(&painting->request, bl_paint_request_free);
    g_clear_pointer(&painting->strips, g_array_unref);
    g_clear_pointer(&painting->hits, bl_hit_map_free);
    g_free(painting->description);
}

void bl_painting_free(BlPainting *painting)
{
    clear_painting(painting);
    g_free(painting);
}

BlPainting *bl_painting_take(BlPainting *finished)
{
    BlPainting *painting = g_memdup2(finished, sizeof *finished);
    *finished = (BlPainting){0};
    return painting;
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

static void clear_strip(gpointer strip)
{
    g_object_unref(((BlStrip *)strip)->texture);
}

static BlStrip paint_strip(const BlPaintRequest *request, const BlViewInput *input, int top,
                           int height, BlHitMap *hits)
{
    const double magnification = request->appearance.magnification;
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, request->width * request->scale_factor,
                                   height * request->scale_factor);
    cairo_t *cr = cairo_create(surface);
    cairo_scale(cr, request->scale_factor, request->scale_factor);
    cairo_translate(cr, 0, -top);
    cairo_rectangle(cr, 0, request->first_row, request->width,
                    request->last_row - request->first_row);
    cairo_clip(cr);
    cairo_scale(cr, magnification, magnification);
    /* CAIRO_ANTIALIAS_FAST would suit what moves, but in Cairo 1.16 it overruns its memory. */
    const BlTheme theme = bl_appearance_theme(request->appearance);
    BlPen pen = bl_pen_new(cr, &theme);
    pen.hits = hits;
    bl_pen_colour(&pen, theme.background);
    cairo_paint(cr);
    bl_view_draw(request->view, &pen, input,
                 (BlRect){0, 0, request->width / magnification, request->height / magnification});
    cairo_destroy(cr);
    return (BlStrip){top, height, texture_taking(surface), surface};
}

static void paint(gpointer data, const BlWork *work)
{
    BlPainting *painting = data;
    const BlPaintRequest *request = painting->request;
    BlViewInput input = request->input;
    input.work.cancellable = work->cancellable;
    input.trace_cell = BL_SCREEN_CELL / request->appearance.magnification;

    BlHitMap *hits = painting->hits = bl_hit_map_new();
    painting->strips = g_array_new(FALSE, FALSE, sizeof(BlStrip));
    g_array_set_clear_func(painting->strips, clear_strip);
    const int tallest = TALLEST_STRIP / request->scale_factor;
    for (int top = 0; top < request->height; top += tallest) {
        const BlStrip strip = paint_strip(request, &input, top, MIN(tallest, request->height - top),
                                          top == 0 ? hits : NULL);
        g_array_append_val(painting->strips, strip);
    }
    if (bl_work_is_cancelled(work))
        return;
    g_autofree char *summary = request->view->describe(&input);
    painting->description =
        g_strjoin(" ", summary, g_strcmp0(summary, hits->reading) ? hits->reading : NULL, NULL);
}

BlJobType bl_painting_job(void)
{
    return (BlJobType){sizeof(BlPainting), paint, clear_painting, .title = N_("Drawing")};
}

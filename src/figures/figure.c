#include "figures/figure.h"

#include "core/error.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>

#define POINTS_A_PIXEL (72.0 / 96)
#define PAGE_MARGIN 10
#define HEADING_HEIGHT 28

BlRect bl_figure_heading(const BlPen *pen, const BlExhibit *exhibit, BlRect area, const char *title)
{
    if (!exhibit->standalone)
        return area;
    const BlScene *scene = exhibit->analysis->scene;
    const char *data = bl_scene_text(scene, BL_TEXT_TITLE);
    g_autofree char *learner = bl_scene_describe_learner(scene);
    g_autofree char *detail =
        title && *data ? g_strconcat(data, " · ", learner, NULL) : g_strdup(learner);
    const double middle = area.y + HEADING_HEIGHT / 2.0 - 2;
    const BlVec taken = bl_pen_text(pen, (BlVec){area.x + 6, middle}, title ? title : data,
                                    (BlText){.size = BL_TEXT_LARGE,
                                             .bold = TRUE,
                                             .max_width = area.width / 2,
                                             .overflow = BL_SHRINK});
    bl_pen_text(pen, (BlVec){area.x + area.width - 14, middle + 1}, detail,
                (BlText){.colour = pen->theme->muted,
                         .align = 1,
                         .max_width = area.width - taken.x - 36,
                         .overflow = BL_SHRINK});
    return bl_rect_inset(area, 0, HEADING_HEIGHT, 0, 0);
}

gboolean bl_page_check(BlPage page, GError **error)
{
    if (MIN(page.width, page.height) * MIN(page.resolution, 1) >= BL_MIN_IMAGE_SIDE &&
        MAX(page.width, page.height) * MAX(page.resolution, 1) <= BL_MAX_IMAGE_SIDE)
        return TRUE;
    g_set_error(error, BL_ERROR, BL_ERROR_USAGE,
                _("Each side of a picture must be from %d to %d pixels"), BL_MIN_IMAGE_SIDE,
                BL_MAX_IMAGE_SIDE);
    return FALSE;
}

static cairo_status_t append_bytes(void *array, const unsigned char *data, unsigned int length)
{
    g_byte_array_append(array, data, length);
    return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *surface_for(BlImageFormat format, BlVec size, GByteArray *output)
{
    switch (format) {
    case BL_PDF:
        return cairo_pdf_surface_create_for_stream(append_bytes, output, size.x, size.y);
    case BL_SVG: {
        cairo_surface_t *surface =
            cairo_svg_surface_create_for_stream(append_bytes, output, size.x, size.y);
        cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
        return surface;
    }
    default:
        return cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)lround(size.x),
                                          (int)lround(size.y));
    }
}

static void draw_page(cairo_t *cr, const BlFigure *figure, const BlExhibit *exhibit, BlVec size,
                      BlGround ground)
{
    const BlTheme theme = bl_theme(ground == BL_GROUND_DARK, FALSE);
    /* A tall page may be a little narrower than natural, so that its text is not tiny. */
    const double magnification =
        MIN(size.y / figure->natural_size.y, size.x / (0.7 * figure->natural_size.x));
    cairo_scale(cr, magnification, magnification);
    g_auto(BlPen) pen = bl_pen_new(cr, &theme);
    if (ground != BL_GROUND_TRANSPARENT) {
        bl_pen_colour(&pen, theme.ground);
        cairo_paint(cr);
    }
    BlExhibit alone = *exhibit;
    alone.standalone = TRUE;
    const BlRect page = {0, 0, size.x / magnification, size.y / magnification};
    figure->draw(&pen, &alone,
                 bl_rect_inset(page, PAGE_MARGIN, PAGE_MARGIN, PAGE_MARGIN, PAGE_MARGIN));
}

GBytes *bl_figure_render(const BlFigure *figure, const BlExhibit *exhibit, BlPage page,
                         BlImageFormat format, GError **error)
{
    if (!bl_page_check(page, error))
        return NULL;
    const double units[] = {[BL_PNG] = page.resolution, [BL_SVG] = 1, [BL_PDF] = POINTS_A_PIXEL};
    const BlVec size = bl_vec_scale((BlVec){page.width, page.height}, units[format]);
    g_autoptr(GByteArray) output = g_byte_array_new();
    cairo_surface_t *surface = surface_for(format, size, output);
    cairo_t *cr = cairo_create(surface);
    draw_page(cr, figure, exhibit, size, page.ground);
    cairo_status_t status = cairo_status(cr);
    cairo_destroy(cr);
    if (status == CAIRO_STATUS_SUCCESS && format == BL_PNG)
        status = cairo_surface_write_to_png_stream(surface, append_bytes, output);
    cairo_surface_destroy(surface);
    if (status != CAIRO_STATUS_SUCCESS) {
        g_set_error(error, BL_ERROR, BL_ERROR_DATA, _("The picture could not be drawn: %s"),
                    cairo_status_to_string(status));
        return NULL;
    }
    return g_byte_array_free_to_bytes(g_steal_pointer(&output));
}

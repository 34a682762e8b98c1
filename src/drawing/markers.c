#include "drawing/markers.h"
#include "core/kernels/vector.h"

#define PHASES 4  /* positions within a pixel, each way, that a stamp is drawn at */
#define REACH 2.7 /* no mark extends further than this many radii */

struct BlStamper {
    const BlPen *pen;
    double radius;
    /* On pixels, marks are blended straight into the surface, as Cairo's cost for each is many
     * times that of its few pixels. */
    cairo_surface_t *pixels; /* NULL for vectors */
    cairo_matrix_t to_pixels;
    BlBox clip;
    int half_size;
    cairo_surface_t *stamps[BL_N_MARKS][PHASES][PHASES];
};

BlMark bl_mark_of_point(int label, gboolean held_out)
{
    if (held_out)
        return label > 0 ? BL_MARK_TEST_POSITIVE : BL_MARK_TEST_NEGATIVE;
    return label > 0 ? BL_MARK_POSITIVE : BL_MARK_NEGATIVE;
}

double bl_mark_radius(int point_count, BlRect plot)
{
    const double room = CLAMP(sqrt(MIN(plot.width, plot.height) / 420), 0.6, 1);
    return CLAMP(4.2 * room * pow(200.0 / MAX(point_count, 1), 0.22), 1.3, 5.2);
}

static void trace_point(const BlPen *pen, int label, BlVec at, double radius)
{
    if (label > 0)
        bl_pen_circle(pen, at, radius);
    else
        bl_pen_polygon(pen, at, 1.42 * radius, 3, G_PI_2);
}

static void draw_point(const BlPen *pen, int label, BlVec at, double radius)
{
    trace_point(pen, label, at, radius);
    bl_pen_colour(pen, bl_theme_class(pen->theme, label));
    cairo_fill_preserve(pen->cr);
    bl_pen_stroke(pen, (BlStroke){pen->theme->rim, radius / 5, BL_SOLID});
}

void bl_mark_draw(const BlPen *pen, BlMark mark, BlVec at, double radius)
{
    const int label = mark == BL_MARK_POSITIVE || mark == BL_MARK_TEST_POSITIVE ? +1 : -1;
    const BlStroke outline = {pen->theme->kept, radius * 0.38, BL_SOLID};
    switch (mark) {
    case BL_MARK_POSITIVE:
    case BL_MARK_NEGATIVE:
        draw_point(pen, label, at, radius);
        break;
    case BL_MARK_KEPT:
        bl_pen_circle(pen, at, 1.9 * radius);
        bl_pen_stroke(pen, outline);
        break;
    case BL_MARK_SQUARE:
        bl_pen_polygon(pen, at, 2.6 * radius, 4, G_PI_4);
        bl_pen_stroke(pen, (BlStroke){pen->theme->weights, radius * 0.45, BL_SOLID});
        break;
    case BL_MARK_START:
        bl_pen_polygon(pen, at, 2.2 * radius, 4, G_PI_4);
        bl_pen_stroke(
            pen, (BlStroke){bl_colour_faded(pen->theme->muted, 0.75), radius * 0.22, BL_SOLID});
        break;
    case BL_MARK_ERROR:
        /* A cross without its middle, so that the point's class still shows. */
        for (int arm = 0; arm < 4; arm++) {
            const BlVec outwards = {arm & 1 ? radius : -radius, arm & 2 ? radius : -radius};
            cairo_move_to(pen->cr, at.x + 0.95 * outwards.x, at.y + 0.95 * outwards.y);
            cairo_line_to(pen->cr, at.x + 1.9 * outwards.x, at.y + 1.9 * outwards.y);
        }
        bl_pen_stroke(pen, (BlStroke){pen->theme->error, radius * 0.42, BL_SOLID});
        break;
    case BL_MARK_HALO:
        bl_pen_dot(pen, at, 2.6 * radius, bl_colour_faded(pen->theme->accent, 0.3));
        break;
    default:
        trace_point(pen, label, at, 0.7 * radius);
        bl_pen_stroke(pen, (BlStroke){bl_colour_faded(bl_theme_class(pen->theme, label), 0.7),
                                      radius / 4, BL_SOLID});
    }
}

void bl_shape_draw(const BlPen *pen, int shape, BlVec at, BlColour colour)
{
    static const struct {
        int corners;
        double radius, first_angle;
    } outlines[BL_N_SHAPES / 2] = {{0, 2.9, 0},       {4, 3.7, G_PI_4}, {3, 3.9, G_PI_2},
                                   {3, 3.9, -G_PI_2}, {3, 3.9, 0},      {3, 3.9, G_PI}};
    if (shape == BL_DIAMOND) {
        bl_pen_polygon(pen, at, 5.5, 4, 0);
        bl_pen_fill(pen, colour);
        return;
    }
    const int outline = (shape - 1) % (BL_N_SHAPES / 2);
    if (outlines[outline].corners == 0)
        bl_pen_circle(pen, at, outlines[outline].radius);
    else
        bl_pen_polygon(pen, at, outlines[outline].radius, outlines[outline].corners,
                       outlines[outline].first_angle);
    colour.alpha = 1;
    bl_pen_colour(pen, shape >= BL_FIRST_HOLLOW_SHAPE ? pen->theme->background : colour);
    cairo_fill_preserve(pen->cr);
    bl_pen_stroke(pen, (BlStroke){colour, 1.1, BL_SOLID});
}

BlStamper *bl_stamper_new(const BlPen *pen, double radius)
{
    BlStamper *stamper = g_new0(BlStamper, 1);
    stamper->pen = pen;
    stamper->radius = radius;
    cairo_surface_t *target = cairo_get_target(pen->cr);
    if (cairo_surface_get_type(target) != CAIRO_SURFACE_TYPE_IMAGE ||
        cairo_image_surface_get_format(target) != CAIRO_FORMAT_ARGB32)
        return stamper;
    stamper->pixels = target;
    cairo_get_matrix(pen->cr, &stamper->to_pixels);
    stamper->half_size = (int)ceil(REACH * radius * stamper->to_pixels.xx) + 1;
    BlBox *clip = &stamper->clip;
    cairo_save(pen->cr);
    cairo_identity_matrix(pen->cr);
    cairo_clip_extents(pen->cr, &clip->min.x, &clip->min.y, &clip->max.x, &clip->max.y);
    cairo_restore(pen->cr);
    return stamper;
}

void bl_stamper_free(BlStamper *stamper)
{
    for (int mark = 0; mark < BL_N_MARKS; mark++)
        for (int phase = 0; phase < PHASES * PHASES; phase++)
            cairo_surface_destroy(stamper->stamps[mark][phase / PHASES][phase % PHASES]);
    g_free(stamper);
}

static cairo_surface_t *cut_stamp(const BlStamper *stamper, BlMark mark, int phase_x, int phase_y)
{
    cairo_surface_t *stamp = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 2 * stamper->half_size,
                                                        2 * stamper->half_size);
    const BlPen pen = {.cr = cairo_create(stamp), .theme = stamper->pen->theme};
    cairo_set_line_join(pen.cr, CAIRO_LINE_JOIN_ROUND);
    cairo_translate(pen.cr, stamper->half_size + (phase_x + 0.5) / PHASES,
                    stamper->half_size + (phase_y + 0.5) / PHASES);
    cairo_scale(pen.cr, stamper->to_pixels.xx, stamper->to_pixels.yy);
    bl_mark_draw(&pen, mark, (BlVec){0, 0}, stamper->radius);
    cairo_destroy(pen.cr);
    cairo_surface_flush(stamp);
    return stamp;
}

static guint32 *pixel_row(cairo_surface_t *surface, int row)
{
    return (guint32 *)(cairo_image_surface_get_data(surface) +
                       (gsize)row * cairo_image_surface_get_stride(surface));
}

/* Premultiplied "over", two channels at a time. */
static inline guint32 blend(guint32 above, guint32 below)
{
    const guint32 through = 256 - (above >> 24);
    return above + (((below & 0xff00ff) * through >> 8) & 0xff00ff) +
           (((below >> 8 & 0xff00ff) * through) & 0xff00ff00);
}

static BL_VECTORISED(void, blend_rows,
                     (const guint32 *above, int above_stride, guint32 *below, int below_stride,
                      int width, int height),
                     (above, above_stride, below, below_stride, width, height))
{
    for (int row = 0; row < height; row++, above += above_stride, below += below_stride) {
#pragma omp simd
        for (int i = 0; i < width; i++)
            below[i] = blend(above[i], below[i]);
    }
}

void bl_stamper_put(BlStamper *stamper, BlMark mark, BlVec at)
{
    if (!stamper->pixels) {
        bl_mark_draw(stamper->pen, mark, at, stamper->radius);
        return;
    }
    cairo_matrix_transform_point(&stamper->to_pixels, &at.x, &at.y);
    const BlVec pixel = {floor(at.x), floor(at.y)};
    const int phase_x = MIN((int)((at.x - pixel.x) * PHASES), PHASES - 1);
    const int phase_y = MIN((int)((at.y - pixel.y) * PHASES), PHASES - 1);
    cairo_surface_t **stamp = &stamper->stamps[mark][phase_x][phase_y];
    if (!*stamp)
        *stamp = cut_stamp(stamper, mark, phase_x, phase_y);

    const BlBox whole = bl_box_grown((BlBox){pixel, pixel}, stamper->half_size);
    const BlVec from = bl_box_clamp(stamper->clip, whole.min);
    const BlVec to = bl_box_clamp(stamper->clip, whole.max);
    const int width = (int)to.x - (int)from.x;
    const int height = (int)to.y - (int)from.y;
    if (width <= 0 || height <= 0)
        return;
    cairo_surface_flush(stamper->pixels);
    blend_rows(pixel_row(*stamp, (int)from.y - (int)whole.min.y) + ((int)from.x - (int)whole.min.x),
               cairo_image_surface_get_stride(*stamp) / 4,
               pixel_row(stamper->pixels, (int)from.y) + (int)from.x,
               cairo_image_surface_get_stride(stamper->pixels) / 4, width, height);
    cairo_surface_mark_dirty(stamper->pixels);
}

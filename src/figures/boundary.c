#include "figures/boundary.h"

#include "figures/boundary-key.h"
#include "figures/boundary-points.h"
#include "figures/figure.h"
#include "study/remarks.h"

#include <glib/gi18n.h>

#define PADDING 14 /* round the view, so that rings at its edge stay whole */
#define EXPORT_CELL 0.6
#define BAND_ALPHA 0.45 /* of a region's colour, inside the margin band */

BlPlot bl_boundary_plot(BlRect area, BlBox view)
{
    const BlRect rect = bl_plot_area(bl_rect_inset(area, 0, 0, 0, BL_KEY_HEIGHT));
    const BlVec wanted = bl_box_size(view);
    const BlRect inner = bl_rect_inset(rect, PADDING, PADDING, PADDING, PADDING);
    const double half_unit = MAX(wanted.x / inner.width, wanted.y / inner.height) / 2;
    const BlVec half = {half_unit * rect.width, half_unit * rect.height};
    const BlVec centre = bl_box_centre(view);
    return (BlPlot){.rect = rect, .range = {bl_vec_sub(centre, half), bl_vec_add(centre, half)}};
}

double bl_boundary_cell(const BlPlot *plot, double figure_units)
{
    return figure_units * bl_box_size(plot->range).x / plot->rect.width;
}

static void add_path(const BlPen *pen, const BlPlot *plot, BlPath path)
{
    cairo_new_sub_path(pen->cr);
    for (int vertex = 0; vertex < path.count; vertex++)
        bl_plot_line_to(pen, plot, path.vertices[vertex]);
}

static void add_paths(const BlPen *pen, const BlPlot *plot, const BlPaths *paths)
{
    for (int i = 0; paths && i < bl_paths_count(paths); i++)
        add_path(pen, plot, bl_paths_get(paths, i));
}

/* One by one, so that translucent curves darken where they crowd. It is faster, too. */
static void stroke_paths(const BlPen *pen, const BlPlot *plot, const BlPaths *paths,
                         BlStroke stroke)
{
    for (int i = 0; paths && i < bl_paths_count(paths); i++) {
        add_path(pen, plot, bl_paths_get(paths, i));
        bl_pen_stroke(pen, stroke);
    }
}

static void draw_regions(const BlPen *pen, const BlPlot *plot, const BlOutlines *outlines)
{
    const BlTheme *theme = pen->theme;
    const BlRegions *regions = &outlines->regions;
    /* These pale edges all run under a line, and smoothing them is the dearest part of a frame. */
    if (cairo_surface_get_type(cairo_get_target(pen->cr)) == CAIRO_SURFACE_TYPE_IMAGE)
        cairo_set_antialias(pen->cr, CAIRO_ANTIALIAS_NONE);
    const double share = outlines->beyond_margin[0] ? BAND_ALPHA : 1;
    for (int positive = 0; positive <= 1; positive++) {
        const BlColour colour =
            bl_colour_faded(bl_theme_class(theme, positive ? +1 : -1), theme->region_alpha);
        if (positive || regions->negative) {
            add_paths(pen, plot, positive ? regions->positive : regions->negative);
        } else {
            /* Wound against the positive outlines, the whole plot leaves just the rest. */
            cairo_rectangle(pen->cr, plot->rect.x - 1e3, plot->rect.y - 1e3, plot->rect.width + 2e3,
                            plot->rect.height + 2e3);
            add_paths(pen, plot, regions->positive);
        }
        bl_pen_fill(pen, bl_colour_faded(colour, share));
        add_paths(pen, plot, outlines->beyond_margin[positive]);
        bl_pen_fill(pen, bl_colour_faded(colour, 1.15 - share));
    }
    cairo_set_antialias(pen->cr, CAIRO_ANTIALIAS_DEFAULT);
}

static void draw_curves(const BlPen *pen, const BlPlot *plot, const BlOutlines *outlines)
{
    const BlTheme *theme = pen->theme;
    stroke_paths(pen, plot, outlines->original, bl_curve_stroke(theme, BL_CURVE_ORIGINAL));
    stroke_paths(pen, plot, outlines->members, bl_curve_stroke(theme, BL_CURVE_MEMBERS));
    if (outlines->surviving) {
        BlStroke stroke = bl_curve_stroke(theme, BL_CURVE_SURVIVING);
        stroke.colour.alpha *= MIN(1, sqrt(40.0 / MAX(bl_paths_count(outlines->surviving), 1)));
        stroke_paths(pen, plot, outlines->surviving, stroke);
    }
    for (BlOverlay overlay = 0; overlay < BL_N_OVERLAYS; overlay++)
        stroke_paths(pen, plot, outlines->overlays[overlay], bl_overlay_stroke(theme, overlay));
    for (int positive = 0; positive <= 1; positive++)
        stroke_paths(pen, plot, outlines->beyond_margin[positive],
                     bl_curve_stroke(theme, BL_CURVE_MARGIN));
    for (int i = 0; i < BL_MAX_PINS; i++)
        stroke_paths(pen, plot, outlines->pins[i], bl_pin_stroke(theme, i));
    BlStroke boundary = bl_curve_stroke(theme, BL_CURVE_BOUNDARY);
    if (outlines->analysis->facts.sample_size > 1000 &&
        !outlines->analysis->learned->fit->expansion)
        boundary.width /= 2; /* such a boundary winds between the points */
    stroke_paths(pen, plot, outlines->regions.boundary, boundary);
}

/* Only a linear classifier's margin is a distance in the picture, so only there is it measured. */
static void draw_margin_ruler(const BlPen *pen, const BlPlot *plot, const BlOutlines *outlines)
{
    const BlLearned *learned = outlines->analysis->learned;
    const BlExpansion *line = learned->fit->expansion;
    if (!outlines->beyond_margin[0] || line->kernel.kind != BL_KERNEL_LINEAR)
        return;
    const double half_width = learned->margin_level / learned->weight_norm;
    const BlVec normal = {line->polynomial.weight[1][0] / learned->weight_norm,
                          line->polynomial.weight[0][1] / learned->weight_norm};
    const BlVec centre = bl_box_centre(plot->range);
    const BlVec foot = bl_vec_sub(
        centre, bl_vec_scale(normal, bl_expansion_at(line, centre) / learned->weight_norm));
    const BlRect room = bl_rect_inset(plot->rect, 50, 75, 50, 25);
    /* As far along the line as fits, where the points are usually fewest. */
    for (int step = 20; step >= -20; step--) {
        const double along =
            step / 40.0 * bl_vec_length(bl_box_size(plot->range)) * (normal.x > 0 ? 1 : -1);
        const BlVec middle = bl_vec_add(foot, (BlVec){-normal.y * along, normal.x * along});
        const BlVec from =
            bl_plot_to_page(plot, bl_vec_sub(middle, bl_vec_scale(normal, half_width)));
        const BlVec to =
            bl_plot_to_page(plot, bl_vec_add(middle, bl_vec_scale(normal, half_width)));
        if (!bl_rect_contains(room, from) || !bl_rect_contains(room, to))
            continue;
        bl_pen_line(pen, from, to, (BlStroke){pen->theme->ink, 1.2, BL_SOLID});
        bl_pen_dot(pen, from, 2.2, pen->theme->ink);
        bl_pen_dot(pen, to, 2.2, pen->theme->ink);
        g_autofree char *label =
            g_strdup_printf(bl_frame_is_identity(learned->scene->frame) ? _("width %.3g")
                                                                        : _("width %.3g (scaled)"),
                            2 * half_width);
        const BlVec upper = from.y < to.y ? from : to;
        bl_pen_text(pen, (BlVec){upper.x, upper.y - 12}, label,
                    (BlText){.size = 11, .align = 0.5, .on_plate = TRUE});
        return;
    }
}

static char *remark_on(const BlAnalysis *analysis)
{
    return analysis->rebuild && analysis->facts.sample_size > 0
               ? bl_remark_on_rebuild(analysis->rebuild)
               : bl_remark_on_outcome(analysis);
}

void bl_boundary_draw(const BlPen *pen, BlRect area, const BlPlot *plot, const BlOutlines *outlines,
                      const BlScene *scene, int lifted)
{
    const BlAnalysis *analysis = outlines->analysis;
    bl_pen_clip(pen, plot->rect);
    draw_regions(pen, plot, outlines);
    draw_curves(pen, plot, outlines);
    bl_boundary_draw_points(pen, plot, analysis, scene, lifted);
    draw_margin_ruler(pen, plot, outlines);
    cairo_restore(pen->cr);

    const BlPlot in_data_units = {.rect = plot->rect,
                                  .range = {bl_frame_to_data(scene->frame, plot->range.min),
                                            bl_frame_to_data(scene->frame, plot->range.max)}};
    const BlVec span = bl_box_size(in_data_units.range);
    /* Data at the very limits of floating point has no drawable units; the frame's must do. */
    bl_plot_axes(pen, isnormal(span.x / 100) && isnormal(span.y / 100) ? &in_data_units : plot,
                 bl_scene_text(scene, BL_TEXT_X), bl_scene_text(scene, BL_TEXT_Y), FALSE);
    bl_boundary_key_draw(
        pen,
        (BlRect){area.x + 14, area.y + area.height - BL_KEY_HEIGHT, area.width - 22, BL_KEY_HEIGHT},
        outlines, scene);
    bl_boundary_key_draw_curves(pen, plot->rect, outlines);

    g_autofree char *remark = remark_on(analysis);
    if (remark)
        bl_pen_notice(pen, plot->rect, remark, BL_TEXT_NORMAL);
}

static void draw(const BlPen *pen, const BlExhibit *exhibit, BlRect area)
{
    const BlScene *scene = exhibit->analysis->scene;
    const BlRect body = bl_figure_heading(pen, exhibit, area, NULL);
    const BlPlot plot =
        bl_boundary_plot(body, exhibit->zoom ? *exhibit->zoom : bl_scene_home(scene));
    /* A very oblong page gets coarser cells, so that their number stays bounded. */
    const double cell = MAX(EXPORT_CELL, sqrt(plot.rect.width * plot.rect.height / 2e6));
    g_autoptr(BlOutlines) outlines =
        bl_outlines_new(exhibit->analysis, plot.range, bl_boundary_cell(&plot, cell), NULL);
    bl_boundary_draw(pen, body, &plot, outlines, scene, -1);
}

static char *describe(const BlExhibit *exhibit)
{
    g_autofree char *learner = bl_scene_describe_learner(exhibit->analysis->scene);
    g_autofree char *counts = bl_remark_on_counts(exhibit->analysis);
    g_autofree char *remark = remark_on(exhibit->analysis);
    return g_strjoin(". ", learner, counts, remark, NULL);
}

const BlFigure bl_figure_boundary = {{680, 510}, draw, describe};

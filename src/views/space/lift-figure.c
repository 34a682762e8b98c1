#include "views/space/lift-figure.h"

#include "views/boundary/boundary-legend.h"
#include "views/space/space-parts.h"

#include <glib/gi18n.h>

#define NODES BL_LIFT_NODES
#define MESH_STRIDE 4
#define MOST_POINTS 2000
#define PLANES 30
#define RING_ARCS 8
#define ARC_STEPS 5
#define SHADES 5        /* of a point, by its chance of an error */
#define LEAST_BEND 1e-3 /* so that a flat sheet still has two sides */
#define ARROW_TAG (-1)
#define NORMAL_TAG (-2)

typedef struct {
    const BlLiftFigure *figure;
    const BlPen *pen;
    const BlTrained *trained;
    BlCamera camera;
    BlVec across, along; /* where the two level axes are drawn */
    double flat_scale;
    double mark_radius;
    BlTheme themes[SHADES];
    BlPen pens[SHADES];
    BlStamper *stampers[SHADES];
} Scene;

static BlVec3 node_or_point(const BlLift *lift, int index)
{
    return index < NODES * NODES ? lift->nodes[index / NODES][index % NODES]
                                 : lift->points[index - NODES * NODES];
}

BlLiftExtent bl_lift_extent(const BlLift *lift, const BlTrained *trained)
{
    const int count = NODES * NODES + trained->sample->count;
    BlLiftExtent extent = {.radius = 1e-6};
    for (int i = 0; i < count; i++) {
        const BlVec3 at = node_or_point(lift, i);
        extent.radius = MAX(extent.radius, MAX(1.06 * hypot(at.x, at.y), 0.5 * fabs(at.z)));
    }
    extent.highest[BL_LIFT_RINGS - 1] = bl_lift_slab(trained);
    extent.lowest[BL_LIFT_RINGS - 1] = -extent.highest[BL_LIFT_RINGS - 1];
    extent.arrow = 0.45 * extent.radius;
    for (int i = 0; i < count; i++) {
        const BlVec3 at = node_or_point(lift, i);
        const int ring = (int)(BL_LIFT_RINGS * hypot(at.x, at.y) / extent.radius);
        extent.lowest[ring] = MIN(extent.lowest[ring], at.z);
        extent.highest[ring] = MAX(extent.highest[ring], at.z);
        extent.arrow = MAX(extent.arrow, at.z + 0.25 * extent.radius);
    }
    return extent;
}

double bl_lift_slab(const BlTrained *trained)
{
    double least = INFINITY;
    for (int i = 0; i < trained->sample->count && trained->margin_level > 0; i++)
        if (trained->sample->points[i].label *
                bl_expansion_at(trained->fit->expansion, trained->sample->points[i].at) >=
            0.999 * trained->margin_level)
            least = MIN(least, trained->margins[i]);
    return isfinite(least) ? least : 0;
}

/* The level axes' order and signs are arbitrary. This turns or mirrors them to lie most like the
 * data's, so that the sheet bends without twisting, and does not flip while a point is dragged. */
static void align_axes(Scene *scene)
{
    const BlLift *lift = scene->figure->lift;
    const BlVec centre = bl_box_centre(lift->box);
    BlVec first = {0, 0};
    BlVec second = {0, 0};
    for (int i = 0; i < NODES * NODES; i++) {
        const BlVec place = bl_vec_sub(bl_lift_node_place(lift, i % NODES, i / NODES), centre);
        first = bl_vec_add(first, bl_vec_scale(place, lift->nodes[i / NODES][i % NODES].x));
        second = bl_vec_add(second, bl_vec_scale(place, lift->nodes[i / NODES][i % NODES].y));
    }
    const double hand = bl_vec_cross(first, second) < 0 ? -1 : 1;
    const double angle = atan2(first.y - hand * second.x, first.x + hand * second.y);
    scene->across = (BlVec){cos(angle), sin(angle)};
    scene->along = (BlVec){-hand * sin(angle), hand * cos(angle)};
    scene->flat_scale = 1.9 * scene->figure->extent.radius / bl_vec_length(bl_box_size(lift->box));
}

static double bend_of(const Scene *scene)
{
    return MAX(scene->figure->bend, LEAST_BEND);
}

static BlVec3 bent(const Scene *scene, BlVec place, BlVec3 lifted)
{
    const BlVec flat =
        bl_vec_scale(bl_vec_sub(place, bl_box_centre(scene->figure->lift->box)), scene->flat_scale);
    const BlVec level =
        bl_vec_add(bl_vec_scale(scene->across, lifted.x), bl_vec_scale(scene->along, lifted.y));
    return bl_vec3_mix((BlVec3){flat.x, flat.y, 0}, (BlVec3){level.x, level.y, lifted.z},
                       bend_of(scene));
}

static BlVec3 point_at(const Scene *scene, int index)
{
    return bent(scene, scene->trained->sample->points[index].at,
                scene->figure->lift->points[index]);
}

/* It fits from every side, so that turning does not resize it. */
static BlCamera camera_for(BlLiftExtent extent, const BlBasis *basis, BlRect area)
{
    double top = basis->up.z * extent.arrow;
    double bottom = 0;
    for (int ring = 0; ring < BL_LIFT_RINGS; ring++) {
        const double spread = fabs(basis->out.z) * extent.radius * (ring + 1) / BL_LIFT_RINGS;
        top = MAX(top, basis->up.z * extent.highest[ring] + spread);
        bottom = MIN(bottom, basis->up.z * extent.lowest[ring] - spread);
    }
    top = MAX(top, 1e-3 * extent.radius);
    const double scale = MIN(area.width / (2 * extent.radius), area.height / (top - bottom));
    return (BlCamera){
        *basis, bl_vec_add(bl_rect_centre(area), (BlVec){0, scale * (top + bottom) / 2}), scale};
}

static double slab_shown(const BlLiftFigure *figure)
{
    return bl_view_state_shows(&figure->input->state, BL_LAYER_MARGIN)
               ? bl_lift_slab(figure->input->analysis->trained)
               : 0;
}

static BlDepthList *list_with_planes(const Scene *scene, double slab)
{
    const BlTheme *theme = scene->pen->theme;
    const BlViewInput *input = scene->figure->input;
    const double radius = scene->figure->extent.radius;
    const gboolean shows_boundary = bl_view_state_shows(&input->state, BL_LAYER_BOUNDARY);
    const double fade = MIN(4 * scene->figure->bend, 1);
    const BlLevelPlane boundary = {
        0,
        shows_boundary ? radius : 0,
        bl_colour_faded(bl_colour_mix(theme->background, theme->confidence, 0.27), 0.3 * fade),
        {bl_colour_faded(theme->ink, fade), 1.3, BL_SOLID},
        {theme->ink, shows_boundary ? 2 : 0, BL_SOLID}};
    BlLevelPlane planes[] = {{-slab * bend_of(scene),
                              radius,
                              bl_colour_faded(theme->other, 0.04 * fade),
                              bl_margin_stroke(theme),
                              {theme->other, 1, BL_SOLID}},
                             boundary,
                             boundary};
    planes[0].rim.colour.alpha *= fade;
    planes[0].rim.width *= bl_pointed_topic(input) == BL_TOPIC_MARGIN ? 2.5 : 1;
    planes[2] = planes[0];
    planes[2].height *= -1;
    return bl_depth_list_new(&scene->camera, slab > 0 ? planes : &boundary, slab > 0 ? 3 : 1,
                             2.5 * radius / NODES + 2 * scene->mark_radius / scene->camera.scale);
}

static void add_cell(const Scene *scene, BlDepthList *list, const BlVec3 corners[4],
                     gboolean has_slab)
{
    const BlTheme *theme = scene->pen->theme;
    const BlVec3 light =
        bl_basis_out_of(&scene->camera.basis, bl_vec3_unit((BlVec3){-0.45, 0.7, 0.55}));
    const BlVec3 normal = bl_vec3_unit(
        bl_vec3_cross(bl_vec3_sub(corners[2], corners[0]), bl_vec3_sub(corners[3], corners[1])));
    const double shadow = 1 - fabs(bl_vec3_dot(normal, light));
    const gboolean coloured = bl_view_state_shows(&scene->figure->input->state, BL_LAYER_REGIONS);
    BlColour colours[BL_MAX_PLANES + 1];
    for (int layer = 0, layers = has_slab ? 4 : 2; layer < layers; layer++) {
        const BlColour hue =
            coloured ? bl_theme_class(theme, 2 * layer < layers ? -1 : +1) : theme->muted;
        const double strength = (layer == 0 || layer == layers - 1 ? 0.2 : 0.07) + 0.34 * shadow;
        colours[layer] = bl_colour_faded(bl_colour_mix(theme->background, hue, strength), 0.74);
    }
    bl_depth_list_add_face(list, corners, colours);
}

static void add_sheet(const Scene *scene, BlDepthList *list, gboolean has_slab)
{
    const BlLift *lift = scene->figure->lift;
    BlVec3 nodes[NODES][NODES];
    for (int i = 0; i < NODES * NODES; i++)
        nodes[i / NODES][i % NODES] = bent(scene, bl_lift_node_place(lift, i % NODES, i / NODES),
                                           lift->nodes[i / NODES][i % NODES]);
    for (int row = 0; row + 1 < NODES; row++)
        for (int column = 0; column + 1 < NODES; column++)
            add_cell(scene, list,
                     (BlVec3[]){nodes[row][column], nodes[row][column + 1],
                                nodes[row + 1][column + 1], nodes[row + 1][column]},
                     has_slab);
    /* The random planes are lines enough. */
    const int stride = scene->figure->posterior.mu > 0 ? NODES - 1 : MESH_STRIDE;
    for (int line = 0; line < NODES; line += stride) {
        const gboolean is_edge = line % (NODES - 1) == 0;
        const BlStroke stroke = {bl_colour_faded(scene->pen->theme->muted, is_edge ? 0.9 : 0.4),
                                 is_edge ? 1 : 0.6, BL_SOLID};
        for (int i = 0; i + 2 < NODES; i += 2) {
            bl_depth_list_add_curve(list, &nodes[line][i], 3, stroke);
            bl_depth_list_add_curve(
                list, (BlVec3[]){nodes[i][line], nodes[i + 1][line], nodes[i + 2][line]}, 3,
                stroke);
        }
    }
}

static BlStroke plane_stroke(const BlTheme *theme)
{
    return (BlStroke){bl_colour_faded(theme->slack, 0.45), 0.8, BL_SOLID};
}

/* Splits the line into short pieces, so that each is sorted by its own depth. */
static void add_stalk(BlDepthList *list, BlVec3 tip, int pieces, BlStroke stroke)
{
    for (int i = 0; i < pieces; i++)
        bl_depth_list_add_curve(list,
                                (BlVec3[]){bl_vec3_scale(tip, (double)i / pieces),
                                           bl_vec3_scale(tip, (i + 1.0) / pieces)},
                                2, stroke);
}

static void add_random_planes(const Scene *scene, BlDepthList *list)
{
    const BlLiftFigure *figure = scene->figure;
    const BlStroke stroke = plane_stroke(scene->pen->theme);
    BlVec3 weights[PLANES];
    bl_posterior_draw(figure->posterior, figure->input->analysis, (BlVec3){0, 0, 1}, weights,
                      PLANES);
    for (int i = 0; i < PLANES; i++) {
        const BlVec3 normal =
            bl_vec3_unit(bl_vec3_mix((BlVec3){0, 0, 1}, bl_vec3_unit(weights[i]), figure->bend));
        const BlBasis axes = bl_basis_facing(normal);
        for (int arc = 0; arc < RING_ARCS; arc++) {
            BlVec3 vertices[ARC_STEPS + 1];
            for (int step = 0; step <= ARC_STEPS; step++) {
                const double angle = 2 * G_PI * (arc * ARC_STEPS + step) / (RING_ARCS * ARC_STEPS);
                vertices[step] =
                    bl_vec3_scale(bl_vec3_combine(axes.right, cos(angle), axes.up, sin(angle)),
                                  figure->extent.radius);
            }
            bl_depth_list_add_curve(list, vertices, ARC_STEPS + 1, stroke);
        }
        const BlVec3 tip = bl_vec3_scale(normal, 0.85 * figure->extent.arrow * figure->bend);
        add_stalk(list, tip, 2, stroke);
        bl_depth_list_add_mark(list, tip, NORMAL_TAG);
    }
}

static BlColour shade_colour(const BlTheme *theme, int shade)
{
    return bl_colour_mix(bl_colour_mix(theme->background, theme->muted, 0.55), theme->error,
                         (double)shade / (SHADES - 1));
}

/* The last shade is for a chance of about one half or more, and each one before it for a third as
 * much.
 */
static int shade_of(const Scene *scene, int index)
{
    const BlPosterior posterior = scene->figure->posterior;
    const double chance =
        posterior.mu > 0 ? bl_posterior_error(posterior, scene->trained->margins[index]) : 0;
    return (int)CLAMP(round(SHADES - 1 + log(2 * chance) / log(3)), 0, SHADES - 1);
}

static void draw_mark(BlVec at, int index, gpointer data)
{
    const Scene *scene = data;
    const BlPen *pen = scene->pen;
    const BlViewState *state = &scene->figure->input->state;
    if (index == NORMAL_TAG) {
        bl_pen_dot(pen, at, 2, pen->theme->slack);
        return;
    }
    if (index == ARROW_TAG) {
        bl_pen_polygon(pen, at, 5.5, 3, G_PI_2);
        bl_pen_fill(pen, pen->theme->ink);
        return;
    }
    if (scene->figure->input->work.transient) /* each part of a pixel needs stamps of its own */
        at = (BlVec){round(2 * at.x) / 2, round(2 * at.y) / 2};
    bl_stamper_put(scene->stampers[shade_of(scene, index)],
                   bl_mark_of_point(scene->trained->sample->points[index].label, FALSE), at);
    if (bl_trained_marks(scene->trained, index) && bl_view_state_shows(state, BL_LAYER_KEPT))
        bl_stamper_put(scene->stampers[0],
                       scene->trained->kept[index] ? BL_MARK_KEPT : BL_MARK_SQUARE, at);
    if (bl_trained_errs_at(scene->trained, index) && bl_view_state_shows(state, BL_LAYER_ERRORS))
        bl_stamper_put(scene->stampers[0], BL_MARK_ERROR, at);
    bl_hit_map_add(pen->hits, (BlItem){BL_ITEM_POINT, scene->trained->data_index[index]},
                   bl_rect_around(at, scene->mark_radius + 2), NULL);
}

static void draw_in_depth(Scene *scene, BlDepthList *list)
{
    for (int shade = 0; shade < SHADES; shade++) {
        BlTheme *theme = &scene->themes[shade];
        *theme = *scene->pen->theme;
        if (scene->figure->posterior.mu > 0)
            theme->positive = theme->negative = shade_colour(theme, shade);
        scene->pens[shade] = (BlPen){.cr = scene->pen->cr, .theme = theme};
        scene->stampers[shade] = bl_stamper_new(&scene->pens[shade], scene->mark_radius);
    }
    bl_depth_list_draw(list, scene->pen, draw_mark, scene);
    for (int shade = 0; shade < SHADES; shade++)
        bl_stamper_free(scene->stampers[shade]);
}

/* Draws the pointed point on top, with a vertical line as long as its margin. */
static void draw_pointed(const Scene *scene)
{
    const BlItem pointed = scene->figure->input->pointed;
    const int index =
        pointed.kind == BL_ITEM_POINT ? bl_trained_index_of(scene->trained, pointed.index) : -1;
    if (index < 0)
        return;
    const BlVec3 place = point_at(scene, index);
    const BlVec at = bl_camera_project(&scene->camera, place);
    const BlVec foot = bl_camera_project(&scene->camera, (BlVec3){place.x, place.y, 0});
    bl_pen_line(scene->pen, foot, at, (BlStroke){scene->pen->theme->ink, 1.5, BL_SOLID});
    bl_pen_dot(scene->pen, foot, 2, scene->pen->theme->ink);
    bl_mark_draw(scene->pen, BL_MARK_HALO, at, 4.5);
    bl_mark_draw(scene->pen, bl_mark_of_point(scene->trained->sample->points[index].label, FALSE),
                 at, 5.5);
}

/* Measures the slab at the planes' right-hand edge, where nothing covers the ruler. */
static void draw_ruler(const Scene *scene, double slab)
{
    const BlVec3 edge = bl_vec3_scale(scene->camera.basis.right, scene->figure->extent.radius);
    const BlStroke stroke = {scene->pen->theme->other, 1.4, BL_SOLID};
    for (int side = -1; side <= 1; side += 2) {
        const BlVec middle = bl_vec_add(bl_camera_project(&scene->camera, edge), (BlVec){7, 0});
        const BlVec end =
            bl_vec_add(bl_camera_project(&scene->camera,
                                         (BlVec3){edge.x, edge.y, side * slab * bend_of(scene)}),
                       (BlVec){7, 0});
        bl_pen_line(scene->pen, middle, end, stroke);
        bl_pen_line(scene->pen, (BlVec){end.x - 3, end.y}, (BlVec){end.x + 3, end.y}, stroke);
    }
}

void bl_lift_figure_draw(const BlLiftFigure *figure, const BlPen *pen, const BlBasis *seen_from,
                         BlRect area)
{
    const BlTrained *trained = figure->input->analysis->trained;
    const int count = MIN(trained->sample->count, MOST_POINTS);
    const double slab = slab_shown(figure);
    Scene scene = {.figure = figure,
                   .pen = pen,
                   .trained = trained,
                   .camera =
                       camera_for(figure->extent, seen_from, bl_rect_inset(area, 16, 10, 16, 8)),
                   .mark_radius = 0.85 * bl_mark_radius(count, area)};
    align_axes(&scene);
    g_autoptr(BlDepthList) list = list_with_planes(&scene, slab);
    add_sheet(&scene, list, slab > 0);
    for (int i = 0; i < count; i++)
        bl_depth_list_add_mark(list, point_at(&scene, i), i);
    if (figure->posterior.mu > 0)
        add_random_planes(&scene, list);
    if (figure->bend > 0.25 && bl_view_state_shows(&figure->input->state, BL_LAYER_BOUNDARY)) {
        const BlVec3 tip = {0, 0, figure->bend * figure->extent.arrow};
        add_stalk(list, tip, 8, (BlStroke){pen->theme->ink, 1.8, BL_SOLID});
        bl_depth_list_add_mark(list, tip, ARROW_TAG);
    }
    bl_pen_clip(pen, area);
    draw_in_depth(&scene, list);
    if (slab > 0 && figure->bend > 0.25)
        draw_ruler(&scene, slab);
    draw_pointed(&scene);
    cairo_restore(pen->cr);
}

void bl_lift_figure_add_to_legend(const BlLiftFigure *figure, const BlTheme *theme, GArray *legend)
{
    const BlAnalysis *analysis = figure->input->analysis;
    for (int label = +1; label >= -1 && figure->posterior.mu == 0; label -= 2)
        bl_legend_add(legend,
                      (BlLegendEntry){.sign = BL_SIGN_MARK,
                                      .mark = bl_mark_of_point(label, FALSE),
                                      .label = bl_data_class_label(&analysis->scene->data, label)});
    if (figure->input->standalone && analysis->facts->compresses &&
        bl_view_state_shows(&figure->input->state, BL_LAYER_KEPT))
        bl_legend_add(legend, (BlLegendEntry){.sign = BL_SIGN_MARK,
                                              .mark = BL_MARK_KEPT,
                                              .label = g_strdup(_("kept point"))});
    if (bl_view_state_shows(&figure->input->state, BL_LAYER_BOUNDARY)) {
        bl_legend_add_stroke(legend, BL_SIGN_CURVE, bl_boundary_stroke(theme), BL_NO_ITEM,
                             g_strdup(_("boundary")));
        bl_legend_add_stroke(legend, BL_SIGN_ARROW, (BlStroke){theme->ink, 1.8, BL_SOLID},
                             BL_NO_ITEM, g_strdup(_("weights")));
    }
    if (slab_shown(figure) > 0)
        bl_legend_add_stroke(legend, BL_SIGN_CURVE, bl_margin_stroke(theme),
                             bl_word_item("normalised-margin"),
                             g_strdup_printf(_("normalised margin ±%.3g"), slab_shown(figure)));
    if (figure->posterior.mu > 0) {
        bl_legend_add_stroke(legend, BL_SIGN_CURVE, (BlStroke){theme->slack, 1, BL_SOLID},
                             bl_word_item("stochastic"),
                             g_strdup(_("rims and weights of random planes")));
        bl_legend_add_stroke(legend, BL_SIGN_SWATCH,
                             (BlStroke){.colour = shade_colour(theme, SHADES - 1)}, BL_NO_ITEM,
                             g_strdup(_("points that they often get wrong")));
    }
    if (analysis->facts->sample_size > MOST_POINTS)
        bl_legend_add(legend, (BlLegendEntry){.label = g_strdup_printf(_("(the first %d points)"),
                                                                       MOST_POINTS)});
}

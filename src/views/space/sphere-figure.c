#include "views/space/sphere-figure.h"

#include "drawing/labels.h"
#include "learners/perceptron/member-vote.h"
#include "views/space/landmarks.h"
#include "views/space/space-parts.h"

#include <glib/gi18n.h>

#define LONGEST_PATH 40
#define MOST_VOTERS 1200
#define WALL_REACH 5

static void find_path(GArray *path, const BlTrained *trained)
{
    const GArray *mistakes = trained->fit->expansion ? trained->fit->steps.mistakes : NULL;
    if (!mistakes)
        return;
    /* A long run records only its latest mistakes, so the path starts from what they leave. */
    const BlSample *sample = trained->sample;
    const guint first = mistakes->len - MIN(mistakes->len, LONGEST_PATH);
    g_autofree double *alpha =
        g_memdup2(trained->fit->coefficients, sample->count * sizeof(double));
    for (guint i = first; i < mistakes->len; i++)
        alpha[g_array_index(mistakes, int, i)] -=
            sample->points[g_array_index(mistakes, int, i)].label;
    BlVec3 weights = {0, 0, 0};
    for (int i = 0; i < sample->count; i++)
        weights = bl_vec3_combine(
            weights, 1, (BlVec3){sample->points[i].at.x, sample->points[i].at.y, 1}, alpha[i]);
    for (guint i = first; i < mistakes->len; i++) {
        const BlPoint point = sample->points[g_array_index(mistakes, int, i)];
        weights = bl_vec3_combine(weights, 1, (BlVec3){point.at.x, point.at.y, 1}, point.label);
        const BlVec3 unit = bl_vec3_unit(weights);
        if (!bl_vec3_is_zero(unit))
            g_array_append_val(path, unit);
    }
}

static void find_voters(GArray *voters, const BlFit *fit)
{
    for (guint i = 0; fit->members && i < fit->members->len; i++) {
        g_autoptr(BlExpansion) member = bl_member_expansion(fit, i);
        const BlVec3 line = bl_expansion_line(member);
        g_array_append_val(voters, line);
    }
    g_autoptr(BlCurves) curves =
        fit->learner && fit->learner->display.curves ? fit->learner->display.curves(fit) : NULL;
    for (guint i = 0; curves && i < curves->lines->len; i++) {
        const BlLine in_plane = g_array_index(curves->lines, BlLine, i);
        const BlVec3 line =
            bl_vec3_unit((BlVec3){in_plane.direction.x, in_plane.direction.y, -in_plane.offset});
        g_array_append_val(voters, line);
    }
}

BlSphereFigure bl_sphere_figure_new(const BlViewInput *input, BlSphereMarks marks)
{
    const BlSphereFigure figure = {input, marks, g_array_new(FALSE, FALSE, sizeof(BlVec3)),
                                   g_array_new(FALSE, FALSE, sizeof(BlVec3))};
    if (bl_view_state_shows(&input->state, BL_LAYER_BOUNDARY)) {
        find_path(figure.path, input->analysis->trained);
        find_voters(figure.voters, input->analysis->trained->fit);
    }
    return figure;
}

void bl_sphere_figure_clear(BlSphereFigure *figure)
{
    g_array_unref(figure->path);
    g_array_unref(figure->voters);
}

static BlStroke wall_stroke(const BlTheme *theme, int label, double width, double alpha)
{
    return (BlStroke){bl_colour_faded(bl_theme_class(theme, label), alpha), width,
                      label > 0 || width < 1 ? BL_SOLID : BL_DASHED};
}

static BlStroke equator_stroke(const BlTheme *theme)
{
    return (BlStroke){theme->ink, 1.2, BL_DOTTED};
}

static BlStroke cap_stroke(const BlTheme *theme)
{
    return (BlStroke){theme->other, 1.7, BL_SOLID};
}

static BlStroke path_stroke(const BlTheme *theme)
{
    return (BlStroke){bl_colour_faded(theme->kept, 0.85), 1.5, BL_SOLID};
}

static void draw_wall(const BlPen *pen, const BlSphereChart *chart, BlPoint point, double width,
                      double alpha)
{
    bl_sphere_trace_circle(pen, chart, bl_wall_normal(point));
    bl_pen_stroke(pen, wall_stroke(pen->theme, point.label, width, alpha));
}

/* The point that is pointed at, or else the one that a run has just got wrong; or −1. */
static int lit_wall(const BlViewInput *input)
{
    const BlTrained *trained = input->analysis->trained;
    const GArray *mistakes = trained->fit->steps.mistakes;
    if (input->pointed.kind == BL_ITEM_POINT)
        return bl_trained_index_of(trained, input->pointed.index);
    return input->analysis->step > 0 && mistakes && mistakes->len > 0
               ? g_array_index(mistakes, int, mistakes->len - 1)
               : -1;
}

static void draw_walls(const BlViewInput *input, const BlPen *pen, const BlSphereChart *chart)
{
    const BlSample *sample = input->analysis->trained->sample;
    const BlVersionSpace *space = input->analysis->trained->version_space;
    for (int i = 0; i < MIN(sample->count, BL_MOST_FAINT_WALLS); i++)
        draw_wall(pen, chart, sample->points[i], 0.7, sample->count > 12 ? 0.4 : 0.8);
    if (space) {
        bl_sphere_trace_arcs(pen, chart, (const BlVec3 *)space->outline->data,
                             (int)space->outline->len, TRUE);
        bl_pen_stroke(pen, (BlStroke){bl_colour_faded(pen->theme->truth, 0.65),
                                      chart->is_close_up ? 4.4 : 2.6, BL_SOLID});
    }
    for (guint i = 0; space && i < MIN(space->walls->len, BL_MOST_FAINT_WALLS); i++)
        draw_wall(pen, chart, sample->points[g_array_index(space->walls, int, i)], 1.5, 1);
    if (lit_wall(input) >= 0) {
        const BlPoint point = sample->points[lit_wall(input)];
        bl_sphere_trace_circle(pen, chart, bl_wall_normal(point));
        bl_pen_stroke(pen, (BlStroke){pen->theme->background, 6.5, BL_SOLID});
        draw_wall(pen, chart, point, 3.5, 1);
    }
}

/* An even spread of those in sight. */
static void draw_voters(const GArray *voters, const BlPen *pen, const BlSphereChart *chart)
{
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(BlVec));
    BlVec at;
    for (guint i = 0; i < voters->len; i++)
        if (bl_sphere_to_page(chart, g_array_index(voters, BlVec3, i), &at))
            g_array_append_val(places, at);
    const double size = chart->is_close_up && places->len < 300 ? 3.4 : 1.6;
    const guint count = MIN(places->len, MOST_VOTERS);
    for (guint i = 0; i < count; i++) {
        at = g_array_index(places, BlVec, (gsize)i * places->len / count);
        cairo_rectangle(pen->cr, at.x - size / 2, at.y - size / 2, size, size);
    }
    bl_pen_fill(pen, pen->theme->weights);
}

static void draw_path(const GArray *path, const BlPen *pen, const BlSphereChart *chart)
{
    bl_sphere_trace_arcs(pen, chart, (const BlVec3 *)path->data, (int)path->len, FALSE);
    bl_pen_stroke(pen, path_stroke(pen->theme));
    BlVec at;
    for (guint i = 0; i < path->len; i++)
        if (bl_sphere_to_page(chart, g_array_index(path, BlVec3, i), &at))
            bl_pen_dot(pen, at, 2.4, pen->theme->kept);
    for (guint i = 1; i < path->len; i++) { /* an arrowhead half way along each step */
        const BlVec3 *step = &g_array_index(path, BlVec3, i - 1);
        BlVec ahead;
        if (!bl_sphere_to_page(chart, bl_vec3_unit(bl_vec3_mix(step[0], step[1], 0.5)), &at) ||
            !bl_sphere_to_page(chart, bl_vec3_unit(bl_vec3_mix(step[0], step[1], 0.51)), &ahead))
            continue;
        bl_pen_polygon(pen, at, 4.5, 3, atan2(at.y - ahead.y, ahead.x - at.x));
        bl_pen_fill(pen, pen->theme->kept);
    }
}

static gboolean shows_cap(const BlSphereFigure *figure)
{
    return figure->marks >= BL_MARKS_CAP && figure->input->analysis->trained->version_space &&
           bl_view_state_shows(&figure->input->state, BL_LAYER_MARGIN);
}

static gboolean shows_landmark(const BlSphereFigure *figure, BlLandmark landmark)
{
    if (landmark == BL_LANDMARK_CLASSIFIER)
        return bl_view_state_shows(&figure->input->state, BL_LAYER_BOUNDARY);
    return landmark == BL_LANDMARK_CAP_CENTRE
               ? shows_cap(figure)
               : landmark == BL_LANDMARK_OWN || figure->marks == BL_MARKS_ALL;
}

/* Landmarks crowd together, so each name stands off at the end of a leader. */
static void name_landmark(const BlViewInput *input, const BlPen *pen, BlLabels *labels,
                          BlLandmark landmark, BlVec at, BlVec crowd)
{
    const BlVec preferred = {at.x > crowd.x ? 1 : -1, landmark <= BL_LANDMARK_BAYES_POINT ? 1 : -1};
    const BlColour colour = bl_landmark_colour(pen->theme, landmark);
    const BlText style = {
        .size = BL_TEXT_SMALL, .colour = colour, .bold = TRUE, .align = 0.5, .on_plate = TRUE};
    const double half_width = bl_pen_measure(pen, bl_landmark_name(input, landmark), style).x / 2;
    BlVec places[12];
    for (int i = 0; i < 12; i++) {
        const double rise = i < 4 ? 46 : i < 8 ? 26 : 66;
        places[i] = (BlVec){at.x + preferred.x * (i & 1 ? -1 : 1) * (half_width + 14),
                            at.y + preferred.y * (i & 2 ? -1 : 1) * rise};
    }
    const BlRect rect = bl_labels_place(labels, pen, bl_landmark_name(input, landmark), style,
                                        places, G_N_ELEMENTS(places));
    if (rect.width == 0)
        return;
    bl_pen_line(
        pen, at,
        bl_box_clamp((BlBox){{rect.x, rect.y}, {rect.x + rect.width, rect.y + rect.height}}, at),
        (BlStroke){colour, 0.8, BL_SOLID});
    bl_hit_map_add(pen->hits, (BlItem){BL_ITEM_LANDMARK, (int)landmark}, rect, NULL);
}

static void draw_landmarks(const BlSphereFigure *figure, const BlPen *pen,
                           const BlSphereChart *chart)
{
    BlLabels labels = {.within = chart->rect};
    BlVec crowd = bl_rect_centre(chart->rect);
    BlVec places[BL_N_LANDMARKS];
    gboolean shown[BL_N_LANDMARKS];
    for (BlLandmark landmark = 0; landmark < BL_N_LANDMARKS; landmark++) {
        /* On the globe the centres would cover the version space. */
        shown[landmark] =
            shows_landmark(figure, landmark) &&
            (chart->is_close_up || landmark >= BL_LANDMARK_CLASSIFIER) &&
            bl_sphere_to_page(chart, bl_landmark_line(figure->input, landmark), &places[landmark]);
        if (shown[landmark])
            bl_labels_avoid(&labels, bl_rect_around(places[landmark], 7));
    }
    if (shown[BL_LANDMARK_CAP_CENTRE] && shown[BL_LANDMARK_BAYES_POINT])
        crowd = bl_vec_mix(places[BL_LANDMARK_CAP_CENTRE], places[BL_LANDMARK_BAYES_POINT], 0.5);
    /* On a page their names are in the legend, where they cover no wall. */
    for (BlLandmark landmark = 0; landmark < BL_N_LANDMARKS && chart->is_close_up; landmark++)
        if (shown[landmark] && !figure->input->standalone)
            name_landmark(figure->input, pen, &labels, landmark, places[landmark], crowd);
    for (BlLandmark landmark = 0; landmark < BL_N_LANDMARKS; landmark++) {
        const BlItem item = {BL_ITEM_LANDMARK, (int)landmark};
        if (!shown[landmark])
            continue;
        bl_landmark_draw(pen, landmark, places[landmark],
                         bl_item_equal(item, figure->input->pointed) ? 6
                         : chart->is_close_up                        ? 4.2
                                                                     : 3.8);
        bl_hit_map_add(pen->hits, item, bl_rect_around(places[landmark], 6), NULL);
    }
}

void bl_sphere_figure_draw(const BlSphereFigure *figure, const BlPen *pen,
                           const BlSphereChart *chart)
{
    const BlVersionSpace *space = figure->input->analysis->trained->version_space;
    bl_sphere_trace_circle(pen, chart, (BlVec3){0, 0, 1});
    bl_pen_stroke(pen, equator_stroke(pen->theme));
    draw_walls(figure->input, pen, chart);
    draw_voters(figure->voters, pen, chart);
    if (shows_cap(figure)) {
        BlStroke stroke = cap_stroke(pen->theme);
        stroke.width *= bl_pointed_topic(figure->input) == BL_TOPIC_MARGIN ? 2
                        : chart->is_close_up                               ? 1
                                                                           : 0.7;
        bl_sphere_trace_cap(pen, chart, space->cap_centre, space->cap_angle);
        bl_pen_stroke(pen, stroke);
    }
    draw_path(figure->path, pen, chart);
    draw_landmarks(figure, pen, chart);
}

static void draw_landmark_sign(const BlPen *pen, int landmark, BlVec at)
{
    bl_landmark_draw(pen, landmark, at, 3.8);
}

static void add_landmarks(const BlSphereFigure *figure, GArray *legend)
{
    for (BlLandmark landmark = 0; landmark < BL_N_LANDMARKS; landmark++)
        if (shows_landmark(figure, landmark) &&
            !bl_vec3_is_zero(bl_landmark_line(figure->input, landmark)))
            bl_legend_add(legend, (BlLegendEntry){.sign = BL_SIGN_SHAPE,
                                                  .shape = (int)landmark,
                                                  .draw_shape = draw_landmark_sign,
                                                  .label = g_strdup(
                                                      bl_landmark_name(figure->input, landmark))});
}

void bl_sphere_figure_add_to_legend(const BlSphereFigure *figure, const BlTheme *theme,
                                    GArray *legend)
{
    const BlTrained *trained = figure->input->analysis->trained;
    for (int label = +1; label >= -1; label -= 2) {
        g_autofree char *name = bl_data_class_label(&figure->input->analysis->scene->data, label);
        bl_legend_add_stroke(legend, BL_SIGN_CURVE, wall_stroke(theme, label, 1.5, 1), BL_NO_ITEM,
                             g_strdup_printf(_("walls of %s"), name));
    }
    if (trained->sample->count > BL_MOST_FAINT_WALLS)
        bl_legend_add(legend,
                      (BlLegendEntry){.label = g_strdup_printf(_("(thin: the first %d points)"),
                                                               BL_MOST_FAINT_WALLS)});
    if (shows_cap(figure))
        bl_legend_add_stroke(legend, BL_SIGN_CURVE, cap_stroke(theme), bl_word_item("cap"),
                             g_strdup(_("largest cap")));
    if (figure->input->standalone)
        add_landmarks(figure, legend);
    if (figure->path->len > 0)
        bl_legend_add_stroke(legend, BL_SIGN_CURVE, path_stroke(theme), bl_word_item("mistake"),
                             trained->fit->steps.mistakes->len > LONGEST_PATH
                                 ? g_strdup_printf(_("path of the last %d mistakes"), LONGEST_PATH)
                                 : g_strdup(_("path, a step for each mistake")));
    if (figure->voters->len > 0)
        bl_legend_add_stroke(legend, BL_SIGN_SWATCH, (BlStroke){.colour = theme->weights},
                             BL_NO_ITEM,
                             g_strdup_printf(_("lines that vote: %d"), (int)figure->voters->len));
    bl_legend_add_stroke(legend, BL_SIGN_CURVE, equator_stroke(theme), BL_NO_ITEM,
                         g_strdup(_("lines through the origin")));
}

static double distance_from_wall(const BlSphereChart *chart, BlPoint point, BlVec3 place)
{
    return chart->scale * fabs(bl_vec3_dot(bl_wall_normal(point), place));
}

BlItem bl_sphere_wall_at(const BlTrained *trained, const BlSphereChart *chart, BlVec at)
{
    const BlVec3 place = bl_sphere_from_page(chart, at);
    const GArray *bounding = trained->version_space ? trained->version_space->walls : NULL;
    const int faint = MIN(trained->sample->count, BL_MOST_FAINT_WALLS);
    BlItem nearest = BL_NO_ITEM;
    double least = WALL_REACH;
    for (int i = 0; i < faint + (bounding ? (int)bounding->len : 0); i++) {
        const int index = i < faint ? i : g_array_index(bounding, int, i - faint);
        const double distance =
            distance_from_wall(chart, trained->sample->points[index], place) - (i >= faint);
        if (distance < least)
            nearest = (BlItem){BL_ITEM_POINT, trained->data_index[index]};
        least = MIN(least, distance);
    }
    return nearest;
}

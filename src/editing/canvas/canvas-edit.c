/* What the canvas does to the points, whichever device asks for it. */
#include "editing/canvas/canvas-private.h"
#include "learners/train.h"

#include <glib/gi18n.h>

#define GRAB_RADIUS 9
#define SPRAY_BURST 2

static BlVec position_in(const BlPlot *plot, const BlScene *scene, int index)
{
    return bl_plot_to_page(
        plot, bl_frame_from_data(scene->data.frame, scene->data.points->points[index].at));
}

BlVec bl_canvas_point_position(BlCanvas *self, int index)
{
    const BlPlot plot = bl_canvas_plot(self);
    return position_in(&plot, bl_document_scene(self->document), index);
}

/* Converts a position to the data's units, after clamping it to the plot. */
static BlVec data_at(BlCanvas *self, BlVec position)
{
    const BlPlot plot = bl_canvas_plot(self);
    const BlVec at = bl_frame_to_data(bl_document_scene(self->document)->data.frame,
                                      bl_box_clamp(plot.range, bl_plot_from_page(&plot, position)));
    return bl_box_clamp(bl_box_grown((BlBox){{0, 0}, {0, 0}}, G_MAXDOUBLE), at);
}

int bl_canvas_target(BlCanvas *self)
{
    const BlPlot plot = bl_canvas_plot(self);
    if (self->held >= 0 || !self->has_cursor || self->action != BL_IDLE ||
        !bl_rect_contains(plot.rect, self->cursor))
        return self->held;
    const BlScene *scene = bl_document_scene(self->document);
    int nearest = -1;
    double least = GRAB_RADIUS * GRAB_RADIUS;
    for (int i = 0; i < scene->data.points->count; i++) {
        const double distance = bl_vec_distance_squared(position_in(&plot, scene, i), self->cursor);
        if (distance <= least) { /* of coincident points, the one drawn on top */
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

BlViewInput bl_canvas_live_input(BlCanvas *self, const BlAnalysis *analysis)
{
    return (BlViewInput){.scene = bl_document_scene(self->document),
                         .analysis = analysis,
                         .state = *bl_document_view(self->document)};
}

/* Takes the draft. */
static void apply(BlCanvas *self, BlScene *draft)
{
    if (bl_scene_equal(draft, bl_document_scene(self->document))) {
        bl_scene_unref(draft);
        return;
    }
    g_clear_pointer(&self->own_points, bl_sample_unref);
    self->own_points = bl_sample_ref(draft->data.points);
    bl_document_continue_gesture(self->document, draft);
}

static void splice(BlCanvas *self, int index, int removed, const BlPoint *added, int added_count)
{
    BlScene *draft = bl_document_draft(self->document);
    bl_data_splice(&draft->data, index, removed, added, added_count);
    apply(self, draft);
}

static void delete_points(BlCanvas *self, const gboolean *gone)
{
    BlScene *draft = bl_document_draft(self->document);
    bl_data_delete(&draft->data, gone);
    apply(self, draft);
}

static gboolean append(BlCanvas *self, const BlPoint *points, int count)
{
    const BlScene *scene = bl_document_scene(self->document);
    const int room = scene->config.learner->max_points - scene->data.points->count;
    if (room > 0) {
        splice(self, scene->data.points->count, 0, points, MIN(count, room));
        return TRUE;
    }
    g_autofree char *sentence = g_strdup_printf(_("%s takes at most %d points"),
                                                bl_learner_limit_name(scene->config.learner),
                                                scene->config.learner->max_points);
    bl_canvas_end_action(self);
    bl_document_notify(self->document, sentence);
    return FALSE;
}

gboolean bl_canvas_add_point(BlCanvas *self, int label)
{
    return append(self, &(BlPoint){data_at(self, self->cursor), label}, 1);
}

void bl_canvas_put_point(BlCanvas *self, int index, BlPoint point)
{
    const BlSample *points = bl_document_scene(self->document)->data.points;
    if (index >= points->count)
        append(self, &point, 1);
    else if (!bl_point_equal(points->points[index], point))
        splice(self, index, 1, &point, 1);
    bl_canvas_end_action(self);
}

void bl_canvas_pick_up(BlCanvas *self, int index, BlCanvasAction action)
{
    self->action = action;
    self->held = index;
    self->grip = bl_vec_sub(bl_canvas_point_position(self, index), self->cursor);
    g_clear_pointer(&self->own_points, bl_sample_unref);
    self->own_points = bl_sample_ref(bl_document_scene(self->document)->data.points);
    bl_canvas_emit_changed(self);
}

void bl_canvas_move_held(BlCanvas *self)
{
    const int label = bl_document_scene(self->document)->data.points->points[self->held].label;
    splice(self, self->held, 1,
           &(BlPoint){data_at(self, bl_vec_add(self->cursor, self->grip)), label}, 1);
}

void bl_canvas_spray(BlCanvas *self)
{
    const BlRect plot = bl_canvas_plot(self).rect;
    BlPoint burst[SPRAY_BURST];
    int count = 0;
    for (int i = 0; i < SPRAY_BURST; i++) {
        const double angle = g_rand_double_range(self->random, 0, 2 * G_PI);
        const double radius = BL_BRUSH_RADIUS * pow(g_rand_double(self->random), 0.6);
        const BlVec at =
            bl_vec_add(self->cursor, (BlVec){radius * cos(angle), radius * sin(angle)});
        if (bl_rect_contains(plot, at))
            burst[count++] = (BlPoint){data_at(self, at), self->spray_label};
    }
    if (count > 0)
        append(self, burst, count);
}

/* Erases along the line from the last position, so that a quick stroke leaves no gaps. */
void bl_canvas_erase(BlCanvas *self, BlVec from)
{
    const BlScene *scene = bl_document_scene(self->document);
    const BlPlot plot = bl_canvas_plot(self);
    const BlVec stroke = bl_vec_sub(self->cursor, from);
    g_autofree gboolean *gone = g_new0(gboolean, scene->data.points->count + 1);
    gboolean erases = FALSE;
    for (int i = 0; i < scene->data.points->count; i++) {
        const BlVec offset = bl_vec_sub(position_in(&plot, scene, i), from);
        const double along = bl_vec_dot(offset, stroke) / MAX(bl_vec_dot(stroke, stroke), 1e-9);
        gone[i] = bl_vec_distance_squared(offset, bl_vec_scale(stroke, CLAMP(along, 0, 1))) <=
                  BL_BRUSH_RADIUS * BL_BRUSH_RADIUS;
        erases |= gone[i];
    }
    if (erases)
        delete_points(self, gone);
}

void bl_canvas_end_action(BlCanvas *self)
{
    self->action = BL_IDLE;
    self->held = -1;
    g_clear_pointer(&self->own_points, bl_sample_unref);
    g_clear_handle_id(&self->spray_timer, g_source_remove);
    bl_document_end_gesture(self->document);
    bl_canvas_emit_changed(self);
}

void bl_canvas_delete_point(BlCanvas *self)
{
    const int target = bl_canvas_target(self);
    if (target < 0)
        return;
    bl_canvas_end_action(self);
    g_autofree gboolean *gone =
        g_new0(gboolean, bl_document_scene(self->document)->data.points->count);
    gone[target] = TRUE;
    delete_points(self, gone);
    bl_canvas_end_action(self);
}

void bl_canvas_flip_point(BlCanvas *self)
{
    const int target = bl_canvas_target(self);
    if (target < 0)
        return;
    BlPoint point = bl_document_scene(self->document)->data.points->points[target];
    point.label = -point.label;
    splice(self, target, 1, &point, 1);
    if (self->action == BL_IDLE)
        bl_canvas_end_action(self);
}

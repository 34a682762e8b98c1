#include "editing/canvas/canvas-private.h"

G_DEFINE_FINAL_TYPE(BlCanvas, bl_canvas, G_TYPE_OBJECT)

static void follow_mode(BlCanvas *self)
{
    const gboolean edits_discs = bl_document_scene(self->document)->data.population->count > 0 &&
                                 !bl_document_view(self->document)->edits_sample;
    if (edits_discs == self->edits_discs)
        return;
    self->edits_discs = edits_discs;
    if (self->action != BL_IDLE)
        bl_canvas_end_action(self);
    bl_canvas_emit_changed(self);
}

static void on_scene_changed(BlCanvas *self)
{
    const BlScene *scene = bl_document_scene(self->document);

    /* An undo or a new sample in mid-gesture leaves nothing sound to go on with. */
    if (self->own_points && self->own_points != scene->data.points)
        bl_canvas_end_action(self);
    follow_mode(self);
    const BlBox whole = bl_data_extent(&scene->data);
    const BlBox shown = bl_canvas_plot(self).range;
    /* So that new or swollen discs are whole. */
    const gboolean cuts_discs =
        !self->zoomed && bl_data_spread(&scene->data) != self->spread &&
        !(bl_box_contains(shown, whole.min) && bl_box_contains(shown, whole.max));
    self->spread = bl_data_spread(&scene->data);
    const gboolean elsewhere = !self->zoomed &&
                               !bl_box_contains(self->view, bl_box_centre(whole)) &&
                               self->action == BL_IDLE;
    const gboolean has_new_axes =
        memcmp(&self->columns, &scene->data.mapping.columns, sizeof self->columns) != 0;
    self->columns = scene->data.mapping.columns;
    if (elsewhere || cuts_discs || has_new_axes ||
        !bl_frame_equal(self->frame, scene->data.frame) ||
        (!self->zoomed && scene->data.points->count == 0 && self->action == BL_IDLE))
        bl_canvas_reset_view(self);
    self->frame = scene->data.frame;
    bl_canvas_emit_changed(self);
}

BlCanvas *bl_canvas_new(BlDocument *document)
{
    BlCanvas *self = g_object_new(BL_TYPE_CANVAS, NULL);
    self->document = g_object_ref(document);
    self->frame = bl_document_scene(document)->data.frame;
    bl_document_watch(document, "scene", G_CALLBACK(on_scene_changed), self);
    bl_watch(document, "opened", G_CALLBACK(bl_canvas_reset_view), self);
    bl_document_watch(document, "view", G_CALLBACK(follow_mode), self);
    follow_mode(self);
    bl_canvas_start_ghost(self);
    bl_canvas_reset_view(self);
    return self;
}

void bl_canvas_set_area(BlCanvas *self, BlRect area, double footer)
{
    self->area = area;
    self->footer = footer;
}

void bl_canvas_set_tool(BlCanvas *self, BlTool tool)
{
    self->tool = tool;
    bl_canvas_end_action(self);
}

void bl_canvas_set_label(BlCanvas *self, int label)
{
    self->label = label;
    bl_canvas_emit_changed(self);
}

static void bl_canvas_finalize(GObject *object)
{
    BlCanvas *self = BL_CANVAS(object);
    g_clear_handle_id(&self->spray_timer, g_source_remove);
    g_clear_pointer(&self->own_points, bl_sample_unref);
    bl_canvas_stop_ghost(self);
    g_rand_free(self->random);
    g_object_unref(self->document);
    G_OBJECT_CLASS(bl_canvas_parent_class)->finalize(object);
}

static void bl_canvas_class_init(BlCanvasClass *class)
{
    G_OBJECT_CLASS(class)->finalize = bl_canvas_finalize;
    bl_signal_new(BL_TYPE_CANVAS, "changed");
    bl_signal_new(BL_TYPE_CANVAS, "ghost-changed");
}

static void bl_canvas_init(BlCanvas *self)
{
    self->label = +1;
    self->held = -1;
    self->random = g_rand_new();
}

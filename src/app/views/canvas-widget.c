#include "app/views/canvas-widget.h"

#include "app/views/canvas-overlay.h"
#include "app/widgets.h"

#include <glib/gi18n.h>

#define PIXELS_A_NOTCH 25

struct _BlCanvasWidget {
    BlViewWidget parent;
    BlCanvas *canvas;
    BlVec last_pointer;
};

G_DEFINE_FINAL_TYPE(BlCanvasWidget, bl_canvas_widget, BL_TYPE_VIEW_WIDGET)

static void show_pointer_shape(BlCanvasWidget *self)
{
    const char *shape = bl_canvas_pointer_shape(self->canvas);
    GdkCursor *current = gtk_widget_get_cursor(GTK_WIDGET(self));
    if (!current || !g_str_equal(gdk_cursor_get_name(current), shape))
        gtk_widget_set_cursor_from_name(GTK_WIDGET(self), shape);
}

/* Tells the other views which point, or which entry of the legend, the cursor is on. */
static void share_target(BlCanvasWidget *self)
{
    BlCanvas *canvas = self->canvas;
    const BlItem target = bl_canvas_target_item(canvas);
    const BlPainting *painting = bl_view_widget_painting(&self->parent);
    const BlItem in_legend =
        painting && canvas->has_cursor ? bl_hit_map_at(painting->hits, canvas->cursor) : BL_NO_ITEM;
    bl_document_point_at(canvas->document, target.kind == BL_ITEM_NONE ? in_legend : target);
}

static void on_motion(BlCanvasWidget *self, double x, double y)
{
    /* GTK repeats the last position after a layout, which must not take the keyboard's cursor. */
    const gboolean moved = !bl_vec_equal((BlVec){x, y}, self->last_pointer);
    self->last_pointer = (BlVec){x, y};
    if (self->canvas->action != BL_IDLE || (!moved && self->canvas->has_cursor))
        return;
    bl_canvas_hover(self->canvas, bl_widget_place(GTK_WIDGET(self), x, y));
    show_pointer_shape(self);
    share_target(self);
}

static void on_leave(BlCanvasWidget *self)
{
    bl_canvas_leave(self->canvas);
    share_target(self);
}

static BlModifiers modifiers_of(GdkModifierType state)
{
    return (BlModifiers){(state & GDK_SHIFT_MASK) != 0, (state & GDK_CONTROL_MASK) != 0};
}

static void on_drag_begin(BlCanvasWidget *self, double x, double y, GtkGestureDrag *drag)
{
    const guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(drag));
    BlModifiers modifiers =
        modifiers_of(gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(drag)));
    modifiers.shift |= button == GDK_BUTTON_SECONDARY;
    modifiers.control |= button == GDK_BUTTON_MIDDLE;
    gtk_widget_grab_focus(GTK_WIDGET(self));
    if (button <= GDK_BUTTON_SECONDARY)
        bl_canvas_press(self->canvas, bl_widget_place(GTK_WIDGET(self), x, y), modifiers);
    show_pointer_shape(self);
}

static void on_drag_update(BlCanvasWidget *self, double dx, double dy, GtkGestureDrag *drag)
{
    BlVec start;
    gtk_gesture_drag_get_start_point(drag, &start.x, &start.y);
    bl_canvas_drag_to(self->canvas, bl_widget_place(GTK_WIDGET(self), start.x + dx, start.y + dy));
}

static void on_drag_end(BlCanvasWidget *self)
{
    bl_canvas_end_action(self->canvas);
    show_pointer_shape(self);
    share_target(self);
}

static gboolean on_scroll(BlCanvasWidget *self, G_GNUC_UNUSED double dx, double dy,
                          GtkEventControllerScroll *scroll)
{
    const gboolean in_pixels =
        gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_SURFACE;
    bl_canvas_scroll(self->canvas, in_pixels ? -dy / PIXELS_A_NOTCH : -dy);
    return TRUE;
}

static BlVec pinch_centre(BlCanvasWidget *self, GtkGesture *pinch)
{
    BlVec centre = {0, 0};
    gtk_gesture_get_bounding_box_center(pinch, &centre.x, &centre.y);
    return bl_widget_place(GTK_WIDGET(self), centre.x, centre.y);
}

static void on_pinch_begin(BlCanvasWidget *self, G_GNUC_UNUSED GdkEventSequence *sequence,
                           GtkGesture *pinch)
{
    bl_canvas_begin_pinch(self->canvas, pinch_centre(self, pinch));
}

static void on_pinch(BlCanvasWidget *self, double scale, GtkGesture *pinch)
{
    bl_canvas_pinch(self->canvas, pinch_centre(self, pinch), scale);
}

/* A screen reader speaks the new name of the widget that has the focus. */
static void speak_cursor(BlCanvasWidget *self)
{
    g_autofree char *place = bl_canvas_describe_cursor(self->canvas);
    bl_set_accessible_label(self, place);
}

static void on_ghost_changed(BlCanvasWidget *self)
{
    gtk_widget_queue_draw(GTK_WIDGET(self));
    if (self->canvas->cursor_is_keyboard && self->canvas->ghost.outcome != BL_GHOST_UNKNOWN)
        speak_cursor(self);
}

static gboolean on_key(BlCanvasWidget *self, guint pressed, G_GNUC_UNUSED guint code,
                       GdkModifierType state)
{
    static const guint keys[] = {
        [BL_KEY_LEFT] = GDK_KEY_Left,       [BL_KEY_RIGHT] = GDK_KEY_Right,
        [BL_KEY_UP] = GDK_KEY_Up,           [BL_KEY_DOWN] = GDK_KEY_Down,
        [BL_KEY_PAGE_UP] = GDK_KEY_Page_Up, [BL_KEY_PAGE_DOWN] = GDK_KEY_Page_Down,
        [BL_KEY_ENTER] = GDK_KEY_Return,    [BL_KEY_SPACE] = GDK_KEY_space,
        [BL_KEY_ESCAPE] = GDK_KEY_Escape};
    BlCanvasKey key = 0;
    while (key < G_N_ELEMENTS(keys) &&
           keys[key] != (pressed == GDK_KEY_KP_Enter ? GDK_KEY_Return : pressed))
        key++;
    if (key == G_N_ELEMENTS(keys) || (state & GDK_ALT_MASK) ||
        !bl_canvas_press_key(self->canvas, key, modifiers_of(state)))
        return FALSE;
    speak_cursor(self);
    share_target(self);
    return TRUE;
}

static void on_focus_leave(BlCanvasWidget *self)
{
    bl_canvas_lose_focus(self->canvas);
    bl_set_accessible_label(self, _("Points and decision boundary"));
}

static void connect_events(BlCanvasWidget *self)
{
    bl_add_controller(self, gtk_event_controller_motion_new(), self, "enter", on_motion, "motion",
                      on_motion, "leave", on_leave, NULL);
    GtkGesture *drag = gtk_gesture_drag_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    bl_add_controller(self, drag, self, "drag-begin", on_drag_begin, "drag-update", on_drag_update,
                      "drag-end", on_drag_end, NULL);
    bl_add_controller(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL),
                      self, "scroll", on_scroll, NULL);
    /* It must see the second finger before the drag does, which ends on it. */
    GtkGesture *pinch = gtk_gesture_zoom_new();
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(pinch), GTK_PHASE_CAPTURE);
    bl_add_controller(self, pinch, self, "begin", on_pinch_begin, "scale-changed", on_pinch, NULL);
    bl_add_controller(self, gtk_event_controller_key_new(), self, "key-pressed", on_key, NULL);
    bl_add_controller(self, gtk_event_controller_focus_new(), self, "leave", on_focus_leave, NULL);
}

static void on_changed(BlCanvasWidget *self)
{
    gtk_widget_queue_draw(GTK_WIDGET(self));
    bl_view_widget_refresh(&self->parent);
}

void bl_canvas_widget_bind(BlCanvasWidget *self, BlDocument *document)
{
    /* First, so that a gesture has ended before its picture is asked for. */
    self->canvas = bl_canvas_new(document);
    bl_watch(self->canvas, "changed", G_CALLBACK(on_changed), self);
    bl_watch(self->canvas, "ghost-changed", G_CALLBACK(on_ghost_changed), self);
    bl_document_watch(document, "pointed", G_CALLBACK(gtk_widget_queue_draw), self);
    bl_view_widget_bind(&self->parent, document, &bl_view_boundary);
    bl_set_accessible_label(self, _("Points and decision boundary"));
    connect_events(self);
}

BlCanvas *bl_canvas_widget_canvas(BlCanvasWidget *self)
{
    return self->canvas;
}

static void bl_canvas_widget_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    const BlPainting *painting = bl_view_widget_painting(BL_VIEW_WIDGET(widget));
    GTK_WIDGET_CLASS(bl_canvas_widget_parent_class)->snapshot(widget, snapshot);
    if (painting)
        bl_canvas_draw_overlay(BL_CANVAS_WIDGET(widget)->canvas, widget, snapshot,
                               &painting->request->input);
}

static void bl_canvas_widget_complete_input(BlViewWidget *widget, BlViewInput *input)
{
    BlCanvas *canvas = BL_CANVAS_WIDGET(widget)->canvas;
    const BlPainting *painting = bl_view_widget_painting(widget);
    bl_canvas_set_area(canvas, bl_widget_area(GTK_WIDGET(widget)),
                       painting ? painting->hits->footer : 0);
    if (canvas->action != BL_IDLE || input->outdated)
        input->footer = canvas->footer;
    input->zoomed = TRUE;
    input->zoom = canvas->view;
    if (canvas->held >= 0 && !canvas->edits_discs)
        input->dragged = (BlItem){BL_ITEM_POINT, canvas->held};
    /* A disc carries many points, which would run ahead of their rings. */
    if (canvas->held >= 0 && canvas->edits_discs && input->analysis && !input->outdated)
        input->scene = input->analysis->scene;
}

static void bl_canvas_widget_finalize(GObject *object)
{
    g_clear_object(&BL_CANVAS_WIDGET(object)->canvas);
    G_OBJECT_CLASS(bl_canvas_widget_parent_class)->finalize(object);
}

static void bl_canvas_widget_class_init(BlCanvasWidgetClass *class)
{
    G_OBJECT_CLASS(class)->finalize = bl_canvas_widget_finalize;
    GTK_WIDGET_CLASS(class)->snapshot = bl_canvas_widget_snapshot;
    BL_VIEW_WIDGET_CLASS(class)->complete_input = bl_canvas_widget_complete_input;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void bl_canvas_widget_init(BlCanvasWidget *self)
{
    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
}

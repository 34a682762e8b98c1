#include "app/views/view-input.h"

#include "app/widgets.h"
#include "editing/actions/actions.h"
#include "editing/document/setting-edits.h"
#include "views/set-names.h"
#include "views/topics.h"

#define KEY_STEP 0.005 /* of a dragged setting */
#define CURSOR_STEP 8

typedef BlViewWidgetPrivate Private;

static GtkWidget *widget_of(const Private *priv)
{
    return priv->buttons.parent;
}

static gboolean is_ready(const Private *priv)
{
    return priv->document && priv->painting && priv->painting->request->view == priv->view;
}

/* The canvas does its own pointing. */
static gboolean is_plain(const Private *priv)
{
    return priv->document && !priv->view->placing.is_canvas;
}

static void point_at(gpointer data, BlItem item)
{
    const Private *priv = data;
    if (is_plain(priv))
        bl_document_point_at(priv->document, item);
}

static void activate(gpointer data, BlItem item)
{
    const Private *priv = data;
    if (is_ready(priv))
        bl_activate_item(priv->document, priv->view, &priv->painting->request->input, item);
}

/* NULL unless the view on show has left one. */
static gconstpointer layout_of(const Private *priv)
{
    return is_ready(priv) && priv->painting->hits->layout
               ? g_bytes_get_data(priv->painting->hits->layout, NULL)
               : NULL;
}

static BlItem item_at(const Private *priv, double x, double y)
{
    const BlVec at = bl_widget_place(widget_of(priv), x, y);
    const BlItem item = is_ready(priv) ? bl_hit_map_at(priv->painting->hits, at) : BL_NO_ITEM;
    return item.kind == BL_ITEM_NONE && layout_of(priv) && priv->view->pointer.item_at
               ? priv->view->pointer.item_at(&priv->painting->request->input, layout_of(priv), at)
               : item;
}

static void apply_move(const Private *priv, const BlMove *move)
{
    BlSettings dials = bl_document_view(priv->document)->dials;
    priv->view->pointer.move(layout_of(priv), move, &dials);
    bl_document_set_dials(priv->document, &dials);
}

static void on_moved(Private *priv, double x, double y)
{
    if (!priv->is_moving || !layout_of(priv))
        return;
    priv->move.from = priv->move.to;
    priv->move.to = bl_vec_add(priv->move.start, bl_widget_place(widget_of(priv), x, y));
    apply_move(priv, &priv->move);
}

static void on_move_begun(Private *priv, double x, double y, GtkGesture *drag)
{
    const BlVec at = bl_widget_place(widget_of(priv), x, y);
    priv->is_moving = layout_of(priv) && priv->view->pointer.move;
    if (!priv->is_moving)
        return;
    priv->move = (BlMove){
        at, at, at, FALSE,
        gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(drag)) > GDK_BUTTON_PRIMARY ||
            gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(drag)) &
                GDK_SHIFT_MASK};
    gtk_widget_grab_focus(widget_of(priv));
    point_at(priv, BL_NO_ITEM);
    apply_move(priv, &priv->move);
}

static void on_move_ended(Private *priv)
{
    if (priv->is_moving)
        gtk_widget_queue_allocate(widget_of(priv)); /* which asks for a finer painting */
    priv->is_moving = FALSE;
}

static void place_cursor(Private *priv, gboolean shown, BlVec at)
{
    if (!priv->view || !priv->view->pointer.follows_cursor)
        return;
    priv->has_cursor = shown;
    priv->cursor = at;
    gtk_widget_queue_allocate(widget_of(priv)); /* which asks for a new painting */
}

static void on_motion(Private *priv, double x, double y)
{
    if (!priv->is_moving)
        point_at(priv, item_at(priv, x, y));
    place_cursor(priv, is_plain(priv) && !bl_document_is_in_gesture(priv->document),
                 bl_widget_place(widget_of(priv), x, y));
}

static void on_leave(Private *priv)
{
    point_at(priv, BL_NO_ITEM);
    place_cursor(priv, FALSE, priv->cursor);
}

/* Targets with a label have buttons, which take their own clicks. */
static void on_clicked(Private *priv, G_GNUC_UNUSED int count, double x, double y)
{
    if (is_ready(priv) && !priv->view->pointer.dragged_setting)
        activate(priv, item_at(priv, x, y));
}

static gboolean may_drag(Private *priv)
{
    return bl_document_permits(
        priv->document, bl_set_index(bl_control_id_at, priv->view->pointer.dragged_setting->key));
}

static gboolean on_tooltip(Private *priv, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
    if (by_keyboard || !is_ready(priv) || bl_document_is_in_gesture(priv->document))
        return FALSE;
    const BlTarget *target =
        bl_hit_map_target_at(priv->painting->hits, bl_widget_place(widget_of(priv), x, y));
    if (!target)
        return FALSE;
    /* A word or a term with a label has its definition on show already. */
    const gboolean is_defined =
        target->item.kind == BL_ITEM_WORD || target->item.kind == BL_ITEM_TERM;
    const gboolean is_terse = target->item.kind == BL_ITEM_BOUND ||
                              target->item.kind == BL_ITEM_STAR ||
                              target->item.kind == BL_ITEM_SCALE;
    g_autofree char *text = is_defined && !target->label
                                ? bl_item_definition(&priv->painting->request->input, target->item)
                                : g_strdup(is_terse ? target->label : NULL);
    gtk_tooltip_set_text(tooltip, text);
    return text != NULL;
}

static void on_dragged(Private *priv, G_GNUC_UNUSED double x, G_GNUC_UNUSED double y,
                       GtkGesture *drag)
{
    GtkWidget *widget = widget_of(priv);
    BlVec at = {0, 0};
    if (!is_ready(priv) || !priv->view->pointer.dragged_setting || !may_drag(priv) ||
        !gtk_gesture_get_point(
            drag, gtk_gesture_single_get_current_sequence(GTK_GESTURE_SINGLE(drag)), &at.x, &at.y))
        return;
    gtk_widget_grab_focus(widget);
    priv->has_cursor = FALSE;
    bl_adjust_setting(priv->document, priv->view->pointer.dragged_setting,
                      priv->view->pointer.value_at(&priv->painting->request->input,
                                                   bl_widget_area(widget),
                                                   bl_widget_place(widget, at.x, at.y)));
}

static void step_setting(Private *priv, int direction)
{
    if (!may_drag(priv))
        return;
    const BlSetting *setting = priv->view->pointer.dragged_setting;
    const double value =
        bl_scene_get(bl_document_scene(priv->document), setting) + direction * KEY_STEP;
    priv->has_cursor = FALSE;
    bl_adjust_setting(priv->document, setting,
                      CLAMP(round(1000 * value) / 1000, setting->slider_min, setting->slider_max));
}

static gboolean on_key(Private *priv, guint key, G_GNUC_UNUSED guint code,
                       GdkModifierType modifiers)
{
    const BlVec direction = {(key == GDK_KEY_Right) - (key == GDK_KEY_Left),
                             (key == GDK_KEY_Down) - (key == GDK_KEY_Up)};
    if (!is_ready(priv) || !gtk_widget_is_focus(widget_of(priv)) || modifiers & GDK_ALT_MASK ||
        (direction.x == 0 && direction.y == 0))
        return FALSE;
    if (layout_of(priv) && priv->view->pointer.move) {
        apply_move(priv, &(BlMove){.to = bl_vec_scale(direction, CURSOR_STEP),
                                   .by_key = TRUE,
                                   .alternate = (modifiers & GDK_SHIFT_MASK) != 0});
        return TRUE;
    }
    if (!priv->view->pointer.follows_cursor)
        return FALSE;
    if (priv->view->pointer.dragged_setting && direction.x != 0 && !(modifiers & GDK_SHIFT_MASK)) {
        step_setting(priv, (int)direction.x);
        return TRUE;
    }
    const BlRect area = bl_widget_area(widget_of(priv));
    const BlVec moved = priv->has_cursor
                            ? bl_vec_add(priv->cursor, bl_vec_scale(direction, CURSOR_STEP))
                            : bl_rect_centre(area);
    place_cursor(priv, TRUE, bl_box_clamp((BlBox){{0, 0}, {area.width, area.height}}, moved));
    return TRUE;
}

static void on_let_go(Private *priv)
{
    if (priv->document && priv->view->pointer.dragged_setting)
        bl_document_end_gesture(priv->document);
}

void bl_view_input_connect(BlViewWidget *widget, BlViewWidgetPrivate *priv)
{
    GtkWidget *self = GTK_WIDGET(widget);
    bl_target_buttons_init(&priv->buttons, self, activate, point_at, priv);
    gtk_widget_set_has_tooltip(self, TRUE);
    g_signal_connect_swapped(self, "query-tooltip", G_CALLBACK(on_tooltip), priv);

    bl_add_controller(self, gtk_event_controller_motion_new(), priv, "motion", on_motion, "leave",
                      on_leave, NULL);
    bl_add_controller(self, gtk_gesture_click_new(), priv, "released", on_clicked, NULL);
    bl_add_controller(self, gtk_gesture_drag_new(), priv, "drag-begin", on_dragged, "drag-update",
                      on_dragged, "drag-end", on_let_go, NULL);
    GtkGesture *move = gtk_gesture_drag_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(move), 0);
    bl_add_controller(self, move, priv, "drag-begin", on_move_begun, "drag-update", on_moved,
                      "drag-end", on_move_ended, NULL);
    bl_add_controller(self, gtk_event_controller_key_new(), priv, "key-pressed", on_key,
                      "key-released", on_let_go, NULL);
    bl_add_controller(self, gtk_event_controller_focus_new(), priv, "leave", on_leave, NULL);
}

#include "app/views/view-input.h"

#include "app/document/setting-edits.h"
#include "study/next-step.h"
#include "views/set-names.h"
#include "views/topics.h"

#include <glib/gi18n.h>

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

static void apply_remedy(const Private *priv)
{
    if (!bl_document_permits(priv->document, BL_CONTROL_LEARNER))
        return;
    BlScene *draft = bl_document_draft(priv->document);
    priv->view->needs.remedy(draft);
    bl_document_commit(priv->document, draft);
}

static void take_next_step(const Private *priv, BlNextStep step)
{
    const BlHeadline headline = bl_view_headline(&priv->painting->request->input);
    const BlData *before = &headline.analysis->scene->data;
    if (headline.analysis->scene != bl_document_scene(priv->document)) /* as on a second click */
        return;
    const gboolean loses_edits = before->source && before->edited;
    bl_document_commit(priv->document, bl_next_step_take(step, &headline));
    if (step == BL_DRAW_FROM_POINTS)
        bl_document_notify_undoable(
            priv->document, _("Your points are now the population, and this is a sample from it"));
    else if (loses_edits && step > BL_KEEP_COPIES)
        bl_document_notify_undoable(priv->document, _("A new sample replaced your points"));
}

static void take_swept_value(const Private *priv, int index)
{
    const BlViewInput *shown = &priv->painting->request->input;
    const BlSweep sweep = bl_sweep_new(shown->state.swept, shown->analysis->scene);
    if (index < sweep.count && bl_can_sweep(sweep.setting, bl_document_scene(priv->document)) &&
        bl_document_permits(priv->document, bl_set_index(bl_control_id_at, sweep.setting->key)))
        bl_set_setting(priv->document, sweep.setting, sweep.values[index]);
}

static void unpin(const Private *priv, int index)
{
    if (index >= bl_document_scene(priv->document)->pin_count ||
        !bl_document_permits(priv->document, BL_CONTROL_LEARNER))
        return;
    BlScene *draft = bl_document_draft(priv->document);
    bl_scene_unpin(draft, index);
    bl_document_commit(priv->document, draft);
}

static void activate(gpointer data, BlItem item)
{
    const Private *priv = data;
    if (!is_ready(priv))
        return;
    switch (item.kind) {
    case BL_ITEM_REMEDY:
        apply_remedy(priv);
        return;
    case BL_ITEM_NEXT_STEP:
        take_next_step(priv, (BlNextStep)item.index);
        return;
    case BL_ITEM_VALUE:
        take_swept_value(priv, item.index);
        return;
    case BL_ITEM_UNPIN:
        unpin(priv, item.index);
        return;
    default:
        break;
    }
    const BlViewInput *shown = &priv->painting->request->input;
    g_autofree char *definition = bl_item_definition(shown, item);
    if (definition)
        bl_document_notify(priv->document, definition);
    BlViewState state = *bl_document_view(priv->document);
    bl_view_state_activate(&state, shown->analysis->results, item);
    bl_document_set_view(priv->document, &state);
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

static void on_moved(GtkGesture *drag, double x, double y, Private *priv)
{
    if (!priv->is_moving || !layout_of(priv))
        return;
    priv->move.from = priv->move.to;
    priv->move.to = bl_vec_add(
        priv->move.start,
        bl_widget_place(gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(drag)), x, y));
    apply_move(priv, &priv->move);
}

static void on_move_begun(GtkGesture *drag, double x, double y, Private *priv)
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

static void on_dragged(GtkGesture *drag, G_GNUC_UNUSED double x, G_GNUC_UNUSED double y,
                       Private *priv)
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

    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), priv);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), priv);
    gtk_widget_add_controller(self, motion);

    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect_swapped(click, "released", G_CALLBACK(on_clicked), priv);
    gtk_widget_add_controller(self, GTK_EVENT_CONTROLLER(click));

    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_dragged), priv);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_dragged), priv);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_let_go), priv);
    gtk_widget_add_controller(self, GTK_EVENT_CONTROLLER(drag));

    GtkGesture *move = gtk_gesture_drag_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(move), 0);
    g_signal_connect(move, "drag-begin", G_CALLBACK(on_move_begun), priv);
    g_signal_connect(move, "drag-update", G_CALLBACK(on_moved), priv);
    g_signal_connect_swapped(move, "drag-end", G_CALLBACK(on_move_ended), priv);
    gtk_widget_add_controller(self, GTK_EVENT_CONTROLLER(move));

    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), priv);
    g_signal_connect_swapped(keys, "key-released", G_CALLBACK(on_let_go), priv);
    gtk_widget_add_controller(self, keys);

    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_leave), priv);
    gtk_widget_add_controller(self, focus);
}

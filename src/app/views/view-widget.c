#include "app/views/view-widget.h"

#include "app/views/view-input.h"

#include <glib/gi18n.h>

#define FADE_TIME 700 /* milliseconds */
/* Quicker work would only make the picture flicker. In a gesture one change follows another. */
#define OUTDATED_AFTER 120
#define OUTDATED_IN_GESTURE_AFTER 500
#define OUTDATED_OPACITY 0.35
#define LEAST_HEIGHT 140

G_DEFINE_TYPE_WITH_PRIVATE(BlViewWidget, bl_view_widget, GTK_TYPE_WIDGET)

static GParamSpec *outdated_property;

static BlViewWidgetPrivate *private_of(gpointer self)
{
    return bl_view_widget_get_instance_private(self);
}

static gboolean is_in_motion(const BlViewWidgetPrivate *priv)
{
    return priv->is_moving || bl_document_is_in_gesture(priv->document);
}

/* On the canvas, the view beside it may draw too. */
static const BlView *guest_of(const BlViewWidgetPrivate *priv)
{
    const BlView *companion = priv->view->placing.is_canvas
                                  ? bl_view_state_companion(bl_document_view(priv->document))
                                  : NULL;
    return companion ? companion : priv->view;
}

static BlViewInput input_of(BlViewWidget *self)
{
    const BlViewWidgetPrivate *priv = private_of(self);
    BlDocument *document = priv->document;
    const BlView *view = priv->view;
    const BlItem pointed = bl_document_pointed(document);
    const guint highlights =
        view->pointer.highlights |
        (guest_of(priv)->over_data.replaces ? guest_of(priv)->pointer.highlights : 0);
    BlViewInput input = {
        .analysis = bl_document_analysis(document),
        .trials = priv->watched ? bl_trial_runner_trials(priv->watched) : NULL,
        .state = *bl_document_view(document),
        .paced = priv->watched != NULL,
        .trials_shown = priv->watched ? bl_trial_runner_shown(priv->watched) : 0,
        .text = priv->text,
        .staged = priv->staged,
        .on_slide = priv->staged && bl_document_is_in_lesson(priv->document) &&
                    bl_is_presented(GTK_WIDGET(self)),
        .has_cursor = priv->has_cursor,
        .cursor = priv->has_cursor ? priv->cursor : (BlVec){0, 0},
        .pointed = highlights & BL_ITEM_BIT(pointed.kind) ? pointed : BL_NO_ITEM,
        .outdated = view->placing.is_canvas && priv->outdated && bl_document_is_busy(document),
        .work = {bl_cache_shared(), NULL, is_in_motion(priv)},
    };
    if (!input.analysis && input.outdated)
        input.analysis = bl_document_stand_in(document);
    /* Turning one view must not repaint the others. */
    input.state.dials.count = 0;
    g_autoptr(GPtrArray) dials = bl_view_dials(view, &input.state);
    for (guint i = 0; i < dials->len; i++)
        bl_dial_set(&input.state.dials, dials->pdata[i],
                    bl_dial_get(&bl_document_view(document)->dials, dials->pdata[i]));
    if (priv->painting && priv->painting->request->view == view &&
        bl_document_is_in_gesture(document) &&
        (pointed.kind == BL_ITEM_POINT || pointed.kind == BL_ITEM_DISC))
        input.held_layout = priv->painting->hits->layout;
    input.scene = view->placing.is_canvas || !input.analysis ? bl_document_scene(document)
                                                             : input.analysis->scene;
    if (BL_VIEW_WIDGET_GET_CLASS(self)->complete_input)
        BL_VIEW_WIDGET_GET_CLASS(self)->complete_input(self, &input);
    return input;
}

static void set_outdated(BlViewWidget *self, gboolean outdated)
{
    BlViewWidgetPrivate *priv = private_of(self);
    g_clear_handle_id(&priv->outdated_timer, g_source_remove);
    if (priv->outdated == outdated)
        return;
    priv->outdated = outdated;
    gtk_widget_queue_draw(GTK_WIDGET(self));
    g_object_notify_by_pspec(G_OBJECT(self), outdated_property);
}

static gboolean lags(const BlViewWidgetPrivate *priv)
{
    return bl_document_is_busy(priv->document) || !priv->painting ||
           priv->painting->request->input.analysis != bl_document_analysis(priv->document);
}

/* In a gesture there is no time for what is scrolled out of sight. */
static void find_visible_rows(BlViewWidget *self, BlPaintRequest *request)
{
    GtkWidget *parent = gtk_widget_get_parent(GTK_WIDGET(self));
    request->last_row = request->height;
    if (!GTK_IS_VIEWPORT(parent) || !bl_document_is_in_gesture(private_of(self)->document))
        return;
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(parent));
    request->first_row = (int)gtk_adjustment_get_value(scroll);
    request->last_row =
        MIN(request->first_row + (int)gtk_adjustment_get_page_size(scroll) + 1, request->height);
}

static void request_painting(BlViewWidget *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    BlViewWidgetPrivate *priv = private_of(self);
    BlPaintRequest request = {
        .view = priv->view,
        .input = input_of(self),
        .width = gtk_widget_get_width(widget),
        .height = gtk_widget_get_height(widget),
        .scale_factor = gtk_widget_get_scale_factor(widget),
        .appearance = bl_appearance_of(widget),
    };
    find_visible_rows(self, &request);
    request.trials_finished = bl_view_input_finished_trials(&request.input);
    if (!request.input.analysis || request.width == 0 || request.height == 0 ||
        (priv->requested && bl_paint_request_equal(&request, priv->requested)))
        return;
    g_clear_pointer(&priv->requested, bl_paint_request_free);
    priv->requested = bl_paint_request_copy(&request);
    bl_worker_submit(priv->painter, &(BlPainting){.request = bl_paint_request_copy(&request)});
}

static void on_long_wait(gpointer self)
{
    private_of(self)->outdated_timer = 0;
    set_outdated(self, TRUE);
    request_painting(self);
}

static void watch_trials(BlViewWidget *self)
{
    BlViewWidgetPrivate *priv = private_of(self);
    const BlTrialsKind kind = priv->document && gtk_widget_get_mapped(GTK_WIDGET(self))
                                  ? bl_view_trials(guest_of(priv), bl_document_view(priv->document))
                                  : BL_NO_TRIALS;
    BlTrialRunner *old = priv->watched;
    BlTrialRunner *wanted = priv->watched = kind ? bl_document_trials(priv->document, kind) : NULL;
    if (old == wanted)
        return;
    if (old) {
        g_signal_handlers_disconnect_by_data(old, self);
        bl_trial_runner_count_watcher(old, -1);
    }
    if (wanted) {
        g_signal_connect_swapped(wanted, "changed", G_CALLBACK(bl_view_widget_refresh), self);
        bl_trial_runner_count_watcher(wanted, +1);
    }
}

void bl_view_widget_refresh(BlViewWidget *self)
{
    BlViewWidgetPrivate *priv = private_of(self);
    watch_trials(self);
    if (!priv->document || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    if (!lags(priv))
        set_outdated(self, FALSE);
    else if (!priv->outdated && !priv->outdated_timer)
        priv->outdated_timer = g_timeout_add_once(
            bl_document_is_in_gesture(priv->document) ? OUTDATED_IN_GESTURE_AFTER : OUTDATED_AFTER,
            on_long_wait, self);
    request_painting(self);
}

/* It does not shrink in a gesture, where its neighbours would jump to and fro. */
static void update_height(BlViewWidget *self)
{
    BlViewWidgetPrivate *priv = private_of(self);
    const BlPaintRequest *request = priv->painting->request;
    const double needed = request->view->placing.scrolls ? priv->painting->hits->height
                          : GTK_IS_VIEWPORT(gtk_widget_get_parent(GTK_WIDGET(self))) ? LEAST_HEIGHT
                                                                                     : 0;
    const int height = (int)ceil(needed * request->appearance.magnification);
    if (height > priv->height ||
        (height < priv->height && !bl_document_is_in_gesture(priv->document))) {
        priv->height = height;
        gtk_widget_queue_resize(GTK_WIDGET(self));
    }
}

static void show_painting(gpointer self, BlPainting *result)
{
    BlViewWidgetPrivate *priv = private_of(self);
    BlPainting *old = priv->painting;
    BlPainting *painting = priv->painting = result;
    priv->unseen = TRUE;
    const BlAnalysis *before = old ? old->request->input.analysis : NULL;
    const BlAnalysis *after = painting->request->input.analysis;
    if (before && priv->view->placing.is_canvas &&
        (!before->reconstruction != !after->reconstruction ||
         (!before->scene->data.source && bl_data_spread(&after->scene->data) > 0))) {
        g_set_object(&priv->fading, g_array_index(old->strips, BlStrip, 0).texture);
        adw_animation_play(priv->fade);
    }
    update_height(self);
    if (!old || !g_str_equal(old->description, painting->description))
        bl_set_accessible_description(self, painting->description);
    if (painting->hits->reading && gtk_widget_has_focus(self)) /* a new name is spoken at once */
        bl_set_accessible_label(self, painting->hits->reading);
    bl_target_buttons_update(&priv->buttons, painting->hits,
                             painting->request->appearance.magnification);
    /* Results that keep coming, as in a drag or a playing run, are as good as up to date. */
    if (before != after && (!priv->outdated || bl_document_is_in_gesture(priv->document)))
        set_outdated(self, FALSE);
    g_clear_pointer(&old, bl_painting_free);
    gtk_widget_queue_draw(self);
    bl_view_widget_refresh(self);
}

static gboolean show_next(GtkWidget *self, G_GNUC_UNUSED GdkFrameClock *clock,
                          G_GNUC_UNUSED gpointer data)
{
    BlViewWidgetPrivate *priv = private_of(self);
    if (priv->next && priv->unseen && is_in_motion(priv))
        return G_SOURCE_CONTINUE;
    if (priv->next)
        show_painting(self, g_steal_pointer(&priv->next));
    return G_SOURCE_REMOVE;
}

/* In a drag, paintings arrive about once a frame, but unevenly. Holding one back when two fall in
 * the same frame fills the next frame that would have had none, so the motion is smooth. */
static void on_painted(gpointer self, gpointer finished)
{
    BlPainting *painting = bl_painting_take(finished);
    BlViewWidgetPrivate *priv = private_of(self);
    if (priv->next)
        show_painting(self, g_steal_pointer(&priv->next));
    if (!priv->unseen || !is_in_motion(priv)) {
        show_painting(self, painting);
        return;
    }
    priv->next = painting;
    gtk_widget_add_tick_callback(self, show_next, NULL, NULL);
}

/* It is the classifier that is slow to draw, so the picture goes without. */
static void on_cancelled(gpointer self)
{
    g_clear_pointer(&private_of(self)->requested, bl_paint_request_free);
    bl_document_cancel_analysis(private_of(self)->document);
}

static void on_fade(double remaining, gpointer self)
{
    if (remaining == 0)
        g_clear_object(&private_of(self)->fading);
    gtk_widget_queue_draw(self);
}

/* The software renderer converts a texture pixel by pixel in every frame, which takes longer than
 * all the rest of the frame. */
static void append_strip(GtkWidget *widget, GtkSnapshot *snapshot, const BlPaintRequest *request,
                         const BlStrip *strip)
{
    const graphene_rect_t bounds =
        GRAPHENE_RECT_INIT(0, (float)strip->top, (float)request->width, (float)strip->height);
    if (!GSK_IS_CAIRO_RENDERER(gtk_native_get_renderer(gtk_widget_get_native(widget)))) {
        gtk_snapshot_append_texture(snapshot, strip->texture, &bounds);
        return;
    }
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &bounds);
    cairo_translate(cr, 0, strip->top);
    cairo_scale(cr, 1.0 / request->scale_factor, 1.0 / request->scale_factor);
    cairo_set_source_surface(cr, strip->surface, 0, 0);
    cairo_paint(cr);
    cairo_destroy(cr);
}

static void bl_view_widget_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    BlViewWidgetPrivate *priv = private_of(widget);
    const BlPainting *painting = priv->painting;
    if (!painting)
        return;
    priv->unseen = FALSE;
    const graphene_rect_t bounds =
        GRAPHENE_RECT_INIT(0, 0, (float)painting->request->width, (float)painting->request->height);
    /* A painting that was made for an outdated view has dimmed its old parts itself. */
    gtk_snapshot_push_opacity(
        snapshot, priv->outdated && !painting->request->input.outdated ? OUTDATED_OPACITY : 1);
    for (guint i = 0; i < painting->strips->len; i++)
        append_strip(widget, snapshot, painting->request,
                     &g_array_index(painting->strips, BlStrip, i));
    gtk_snapshot_pop(snapshot);
    if (priv->fading) {
        gtk_snapshot_push_opacity(snapshot, adw_animation_get_value(priv->fade));
        gtk_snapshot_append_texture(snapshot, priv->fading, &bounds);
        gtk_snapshot_pop(snapshot);
    }
    GTK_WIDGET_CLASS(bl_view_widget_parent_class)->snapshot(widget, snapshot);
}

static void bl_view_widget_measure(GtkWidget *widget, GtkOrientation orientation,
                                   G_GNUC_UNUSED int for_size, int *minimum, int *natural,
                                   G_GNUC_UNUSED int *minimum_baseline,
                                   G_GNUC_UNUSED int *natural_baseline)
{
    if (orientation == GTK_ORIENTATION_VERTICAL) /* it learns its height by being painted */
        *minimum = *natural = MAX(private_of(widget)->height, 1);
}

static void bl_view_widget_size_allocate(GtkWidget *widget, G_GNUC_UNUSED int width,
                                         G_GNUC_UNUSED int height, G_GNUC_UNUSED int baseline)
{
    bl_target_buttons_allocate(&private_of(widget)->buttons);
    bl_view_widget_refresh(BL_VIEW_WIDGET(widget));
}

/* Tab passes over the whole view, and the arrow keys move within it. */
static gboolean bl_view_widget_focus(GtkWidget *widget, GtkDirectionType direction)
{
    const gboolean is_inside = gtk_widget_get_focus_child(widget) != NULL;
    if (is_inside && (direction == GTK_DIR_UP || direction == GTK_DIR_DOWN))
        return bl_target_buttons_move_focus(&private_of(widget)->buttons,
                                            direction == GTK_DIR_UP ? -1 : +1);
    if (is_inside && (direction == GTK_DIR_TAB_FORWARD || direction == GTK_DIR_TAB_BACKWARD))
        return FALSE;
    return GTK_WIDGET_CLASS(bl_view_widget_parent_class)
        ->focus(widget, direction == GTK_DIR_TAB_BACKWARD && !gtk_widget_has_focus(widget)
                            ? GTK_DIR_TAB_FORWARD
                            : direction);
}

static void on_mapping_changed(BlViewWidget *self)
{
    set_outdated(self, FALSE);
    bl_view_widget_refresh(self);
}

void bl_view_widget_set_view(BlViewWidget *self, const BlView *view)
{
    BlViewWidgetPrivate *priv = private_of(self);
    if (priv->view == view)
        return;
    priv->view = view;
    priv->has_cursor = FALSE;
    bl_set_accessible_label(self, _(view->name));
    if (!BL_VIEW_WIDGET_GET_CLASS(self)->complete_input) {
        gtk_widget_set_focusable(GTK_WIDGET(self),
                                 view->pointer.follows_cursor || view->pointer.move);
        gtk_widget_set_cursor_from_name(GTK_WIDGET(self),
                                        view->pointer.dragged_setting             ? "ew-resize"
                                        : view->pointer.move && !view->pages.dial ? "grab"
                                                                                  : NULL);
    }
    bl_view_widget_refresh(self);
}

void bl_view_widget_bind(BlViewWidget *self, BlDocument *document, const BlView *view)
{
    BlJobType job = bl_painting_job();
    job.done = on_painted;
    job.cancelled = on_cancelled;
    private_of(self)->painter = bl_worker_new(&job, bl_document_jobs(document), self);
    private_of(self)->document = g_object_ref(document);
    bl_document_watch(document, "scene view dials demo analysis pointed in-gesture",
                      G_CALLBACK(bl_view_widget_refresh), self);
    bl_view_widget_set_view(self, view);
}

void bl_view_widget_set_text(BlViewWidget *self, const char *text)
{
    g_autoptr(GRefString) old G_GNUC_UNUSED = private_of(self)->text;
    private_of(self)->text = g_ref_string_new_intern(text);
    bl_view_widget_refresh(self);
}

void bl_view_widget_set_staged(BlViewWidget *self)
{
    private_of(self)->staged = TRUE;
}

const BlView *bl_view_widget_view(BlViewWidget *self)
{
    return private_of(self)->view;
}

const BlPainting *bl_view_widget_painting(BlViewWidget *self)
{
    return private_of(self)->painting;
}

gboolean bl_view_widget_is_busy(BlViewWidget *self)
{
    return bl_worker_is_busy(private_of(self)->painter) || private_of(self)->next;
}

gboolean bl_view_widget_is_outdated(BlViewWidget *self)
{
    return private_of(self)->outdated;
}

GtkWidget *bl_view_widget_button(BlViewWidget *self, BlItem item)
{
    return bl_target_buttons_find(&private_of(self)->buttons, item);
}

static void bl_view_widget_get_property(GObject *object, G_GNUC_UNUSED guint id, GValue *value,
                                        G_GNUC_UNUSED GParamSpec *spec)
{
    g_value_set_boolean(value, private_of(object)->outdated);
}

static void bl_view_widget_dispose(GObject *object)
{
    BlViewWidgetPrivate *priv = private_of(object);
    g_autoptr(BlDocument) document G_GNUC_UNUSED = g_steal_pointer(&priv->document);
    watch_trials(BL_VIEW_WIDGET(object));
    g_clear_handle_id(&priv->outdated_timer, g_source_remove);
    bl_target_buttons_clear(&priv->buttons);
    g_clear_pointer(&priv->painter, bl_worker_free);
    g_clear_object(&priv->fade);
    g_clear_pointer(&priv->text, g_ref_string_release);
    g_clear_object(&priv->fading);
    g_clear_pointer(&priv->requested, bl_paint_request_free);
    g_clear_pointer(&priv->painting, bl_painting_free);
    g_clear_pointer(&priv->next, bl_painting_free);
    G_OBJECT_CLASS(bl_view_widget_parent_class)->dispose(object);
}

static void bl_view_widget_class_init(BlViewWidgetClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->get_property = bl_view_widget_get_property;
    G_OBJECT_CLASS(class)->dispose = bl_view_widget_dispose;
    widget_class->measure = bl_view_widget_measure;
    widget_class->size_allocate = bl_view_widget_size_allocate;
    widget_class->focus = bl_view_widget_focus;
    widget_class->snapshot = bl_view_widget_snapshot;
    gtk_widget_class_set_css_name(widget_class, "figure");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
    outdated_property = g_param_spec_boolean("outdated", NULL, NULL, FALSE,
                                             G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
    g_object_class_install_property(G_OBJECT_CLASS(class), 1, outdated_property);
}

static void bl_view_widget_init(BlViewWidget *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    BlViewWidgetPrivate *priv = private_of(self);
    priv->fade = adw_timed_animation_new(widget, 1, 0, FADE_TIME,
                                         adw_callback_animation_target_new(on_fade, self, NULL));

    gtk_widget_set_overflow(widget, GTK_OVERFLOW_HIDDEN);
    bl_appearance_watch(widget);
    g_signal_connect_after(self, "map", G_CALLBACK(on_mapping_changed), NULL);
    g_signal_connect_after(self, "unmap", G_CALLBACK(on_mapping_changed), NULL);

    bl_view_input_connect(self, priv);
}

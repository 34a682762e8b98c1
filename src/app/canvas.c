#include "app/canvas-private.h"

#include "figures/figure.h"
#include "figures/markers.h"

#include <glib/gi18n.h>

#define FADE_TIME 700 /* milliseconds */
#define MOST_ZOOM 200.0
#define CARD_REACH 330.0

G_DEFINE_FINAL_TYPE(BlCanvas, bl_canvas, GTK_TYPE_WIDGET)

static guint painted_signal;

BlPlot bl_canvas_plot(BlCanvas *self)
{
    return bl_boundary_plot(bl_look_area(GTK_WIDGET(self)), self->view);
}

void bl_canvas_refresh(BlCanvas *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    const BlBrief brief = {
        (BlAnalysis *)bl_document_analysis(self->document),
        (BlScene *)bl_document_scene(self->document),
        self->held,
        self->view,
        gtk_widget_get_width(widget),
        gtk_widget_get_height(widget),
        gtk_widget_get_scale_factor(widget),
        bl_look_of(widget),
    };
    gtk_widget_queue_draw(widget);
    if (!brief.analysis || brief.width == 0 || brief.height == 0 ||
        (self->commissioned && bl_brief_equal(&brief, self->commissioned)))
        return;
    g_clear_pointer(&self->commissioned, bl_brief_free);
    self->commissioned = bl_brief_copy(&brief);
    bl_worker_submit(self->painter, bl_brief_copy(&brief));
}

static void on_painted(gpointer owner, gpointer result)
{
    BlCanvas *self = owner;
    BlPainting *painting = result;
    if (self->painting &&
        !self->painting->brief.analysis->rebuild != !painting->brief.analysis->rebuild) {
        g_set_object(&self->fading, self->painting->texture);
        adw_animation_play(self->fade);
    }
    g_clear_pointer(&self->painting, bl_painting_free);
    self->painting = painting;
    gtk_widget_queue_draw(GTK_WIDGET(self));
    g_signal_emit(self, painted_signal, 0);
}

static void on_fade(double remaining, gpointer data)
{
    BlCanvas *self = data;
    if (remaining == 0)
        g_clear_object(&self->fading);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void draw_card(const BlPen *pen, BlRect within, BlVec point, const char *text)
{
    const BlText style = {.size = 11.5,
                          .from_top = TRUE,
                          .max_width = MIN(CARD_REACH - 40, MAX(within.width - 30, 30)),
                          .overflow = BL_WRAP};
    const BlVec size = bl_vec_add(bl_pen_measure(pen, text, style), (BlVec){16, 10});
    const double left = point.x + 16 + size.x < within.x + within.width
                            ? point.x + 16
                            : MAX(point.x - 16 - size.x, within.x);
    const double top = point.y - 14 - size.y > within.y ? point.y - 14 - size.y : point.y + 20;
    const BlRect card = {round(left), round(top), ceil(size.x), ceil(size.y)};
    bl_pen_box(pen, bl_rect_inset(card, -1, -1, -1, -1), 8,
               bl_colour_faded(pen->theme->muted, 0.5));
    bl_pen_box(pen, card, 7, pen->theme->ground);
    bl_pen_text(pen, (BlVec){card.x + 8, card.y + 5}, text, style);
}

/* What follows the pointer is drawn here, so that it never waits for the painter. */
static void draw_cursor(BlCanvas *self, const BlPen *pen, const BlPlot *plot)
{
    const BlAnalysis *analysis = self->painting->brief.analysis;
    const BlScene *scene = bl_document_scene(self->document);
    const BlStroke accent = {pen->theme->accent, 1.6, BL_SOLID};
    for (int arm = 0; arm < 4 && self->cursor_is_keyboard; arm++) {
        const BlVec direction = {cos(arm * G_PI_2), sin(arm * G_PI_2)};
        bl_pen_line(pen, bl_vec_add(self->cursor, bl_vec_scale(direction, 6)),
                    bl_vec_add(self->cursor, bl_vec_scale(direction, 17)),
                    (BlStroke){pen->theme->ink, 2, BL_SOLID});
    }
    if (self->tool != BL_TOOL_POINT) {
        bl_pen_circle(pen, self->cursor, BL_BRUSH_RADIUS);
        bl_pen_stroke(pen, (BlStroke){self->tool == BL_TOOL_BRUSH
                                          ? bl_theme_class(pen->theme, self->label)
                                          : pen->theme->error,
                                      1.4, BL_DASHED});
    }
    const int target = self->tool == BL_TOOL_POINT || self->held >= 0 ? bl_canvas_target(self) : -1;
    if (target < 0)
        return;
    const BlVec at = bl_canvas_point_position(self, target);
    bl_pen_circle(pen, at, 1.9 * bl_mark_radius(scene->points->count) + 4);
    bl_pen_stroke(pen, accent);
    if (self->held >= 0) {
        bl_boundary_draw_point(pen, plot, analysis, scene, target);
    } else {
        g_autofree char *details = bl_boundary_describe_point(analysis, scene, target);
        draw_card(pen, plot->rect, at, details);
    }
}

static void draw_overlay(BlCanvas *self, GtkSnapshot *snapshot)
{
    GtkWidget *widget = GTK_WIDGET(self);
    const BlPlot plot = bl_canvas_plot(self);
    const BlScene *scene = bl_document_scene(self->document);
    const BlBrief *shown = &self->painting->brief;
    /* A dropped point is missing from the picture until the next one arrives. */
    const gboolean dropped =
        shown->lifted >= 0 && shown->lifted != self->held && shown->lifted < scene->points->count;
    const gboolean near_cursor =
        self->has_cursor &&
        (self->cursor_is_keyboard || self->tool != BL_TOOL_POINT || bl_canvas_target(self) >= 0);
    if (!dropped && !near_cursor && scene->points->count > 0)
        return;
    const BlRect round_cursor = {self->cursor.x - 50, self->cursor.y - 50, 100, 100};
    g_auto(BlSketch) sketch = {0};
    bl_sketch_begin(&sketch, widget, snapshot,
                    self->held >= 0 && !dropped ? round_cursor : bl_look_area(widget));
    if (scene->points->count == 0)
        bl_pen_placeholder(
            &sketch.pen, plot.rect,
            _("Click to add a point.\nRight-click or Shift+click adds the other class."));
    if (dropped)
        bl_boundary_draw_point(&sketch.pen, &plot, shown->analysis, scene, shown->lifted);
    if (near_cursor)
        draw_cursor(self, &sketch.pen, &plot);
}

/* The software renderer converts a texture pixel by pixel in every frame, which takes longer than
 * all the rest of the frame. */
static void append_painting(BlCanvas *self, GtkSnapshot *snapshot, const graphene_rect_t *bounds)
{
    GskRenderer *renderer = gtk_native_get_renderer(gtk_widget_get_native(GTK_WIDGET(self)));
    if (!GSK_IS_CAIRO_RENDERER(renderer)) {
        gtk_snapshot_append_texture(snapshot, self->painting->texture, bounds);
        return;
    }
    cairo_surface_t *surface = self->painting->surface;
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, bounds);
    cairo_scale(cr, (double)bounds->size.width / cairo_image_surface_get_width(surface),
                (double)bounds->size.height / cairo_image_surface_get_height(surface));
    cairo_set_source_surface(cr, surface, 0, 0);
    cairo_paint(cr);
    cairo_destroy(cr);
}

static void bl_canvas_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    BlCanvas *self = BL_CANVAS(widget);
    if (!self->painting)
        return;
    const graphene_rect_t bounds = GRAPHENE_RECT_INIT(0, 0, (float)gtk_widget_get_width(widget),
                                                      (float)gtk_widget_get_height(widget));
    append_painting(self, snapshot, &bounds);
    if (self->fading) {
        gtk_snapshot_push_opacity(snapshot, adw_animation_get_value(self->fade));
        gtk_snapshot_append_texture(snapshot, self->fading, &bounds);
        gtk_snapshot_pop(snapshot);
    }
    draw_overlay(self, snapshot);
}

static void bl_canvas_size_allocate(GtkWidget *widget, G_GNUC_UNUSED int width,
                                    G_GNUC_UNUSED int height, G_GNUC_UNUSED int baseline)
{
    bl_canvas_refresh(BL_CANVAS(widget));
}

void bl_canvas_reset_view(BlCanvas *self)
{
    self->view = bl_scene_home(bl_document_scene(self->document));
    self->zoomed = FALSE;
    bl_canvas_refresh(self);
}

void bl_canvas_move_view(BlCanvas *self, double factor, BlVec anchor, BlVec shift)
{
    const BlPlot plot = bl_canvas_plot(self);
    const BlBox home = bl_scene_home(bl_document_scene(self->document));
    const double zoom = bl_vec_length(bl_box_size(home)) / bl_vec_length(bl_box_size(self->view));
    const double ratio = zoom / CLAMP(zoom * factor, 1 / 20.0, MOST_ZOOM);
    const BlVec fixed = bl_plot_from_page(&plot, anchor);
    const BlVec moved =
        bl_vec_scale(bl_vec_sub(fixed, bl_plot_from_page(&plot, bl_vec_add(anchor, shift))), ratio);
    self->view = (BlBox){bl_vec_add(bl_vec_mix(fixed, self->view.min, ratio), moved),
                         bl_vec_add(bl_vec_mix(fixed, self->view.max, ratio), moved)};
    self->zoomed = TRUE;
    bl_canvas_refresh(self);
}

void bl_canvas_zoom(BlCanvas *self, double factor)
{
    const BlRect rect = bl_canvas_plot(self).rect;
    const BlVec centre = {rect.x + rect.width / 2, rect.y + rect.height / 2};
    bl_canvas_move_view(self, factor, self->cursor_is_keyboard ? self->cursor : centre,
                        (BlVec){0, 0});
}

static void on_changed(BlCanvas *self)
{
    const BlScene *scene = bl_document_scene(self->document);
    const BlScene *before = self->commissioned ? self->commissioned->scene : scene;
    /* An undo or a new sample in mid-gesture leaves nothing sound to go on with. */
    if (self->own_points && self->own_points != scene->points)
        bl_canvas_end_action(self);
    const BlBox home = bl_scene_home(scene);
    const gboolean elsewhere = !self->zoomed && !bl_box_contains(self->view, bl_box_centre(home)) &&
                               self->action == BL_IDLE;
    if (elsewhere || !bl_frame_equal(before->frame, scene->frame) ||
        (!self->zoomed && scene->points->count == 0 && self->action == BL_IDLE))
        bl_canvas_reset_view(self);
    bl_canvas_refresh(self);
}

static void on_analysed(BlCanvas *self)
{
    g_autofree char *summary =
        bl_figure_boundary.describe(&(BlExhibit){.analysis = bl_document_analysis(self->document)});
    bl_set_accessible_description(self, summary);
    bl_canvas_refresh(self);
}

void bl_canvas_bind(BlCanvas *self, BlDocument *document)
{
    self->document = g_object_ref(document);
    g_signal_connect_object(document, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "analysed", G_CALLBACK(on_analysed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "opened", G_CALLBACK(bl_canvas_reset_view), self,
                            G_CONNECT_SWAPPED);
    bl_canvas_reset_view(self);
}

void bl_canvas_set_tool(BlCanvas *self, BlTool tool)
{
    self->tool = tool;
    bl_canvas_end_action(self);
}

void bl_canvas_set_label(BlCanvas *self, int label)
{
    self->label = label;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

BlTool bl_canvas_tool(BlCanvas *self)
{
    return self->tool;
}

int bl_canvas_label(BlCanvas *self)
{
    return self->label;
}

const BlBox *bl_canvas_zoomed_view(BlCanvas *self)
{
    return self->zoomed ? &self->view : NULL;
}

gboolean bl_canvas_is_busy(BlCanvas *self)
{
    return bl_worker_is_busy(self->painter);
}

const BlAnalysis *bl_canvas_shown_analysis(BlCanvas *self)
{
    return self->painting ? self->painting->brief.analysis : NULL;
}

static void bl_canvas_dispose(GObject *object)
{
    BlCanvas *self = BL_CANVAS(object);
    g_clear_handle_id(&self->spray_timer, g_source_remove);
    g_clear_pointer(&self->painter, bl_worker_free);
    g_clear_object(&self->fade);
    g_clear_object(&self->fading);
    g_clear_pointer(&self->commissioned, bl_brief_free);
    g_clear_pointer(&self->painting, bl_painting_free);
    g_clear_pointer(&self->own_points, bl_sample_unref);
    g_clear_pointer(&self->random, g_rand_free);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(bl_canvas_parent_class)->dispose(object);
}

static void bl_canvas_class_init(BlCanvasClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = bl_canvas_dispose;
    widget_class->snapshot = bl_canvas_snapshot;
    widget_class->size_allocate = bl_canvas_size_allocate;
    gtk_widget_class_set_css_name(widget_class, "figure");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
    painted_signal = g_signal_new("painted", BL_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 0);
}

static void bl_canvas_init(BlCanvas *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    self->label = +1;
    self->held = -1;
    self->random = g_rand_new();
    self->painter = bl_painter_new(on_painted, self);
    self->fade = adw_timed_animation_new(widget, 1, 0, FADE_TIME,
                                         adw_callback_animation_target_new(on_fade, self, NULL));
    gtk_widget_set_focusable(widget, TRUE);
    gtk_widget_set_overflow(widget, GTK_OVERFLOW_HIDDEN);
    bl_set_accessible_label(self, _("Points and decision boundary"));
    bl_look_watch(widget);
    bl_canvas_connect_pointer(self);
    bl_canvas_connect_keyboard(self);
}

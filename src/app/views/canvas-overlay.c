#include "app/views/canvas-overlay.h"

#include "app/views/appearance.h"
#include "drawing/markers.h"
#include "views/boundary/points.h"

#include <glib/gi18n.h>

#define CARD_REACH 330.0

static void draw_card(const BlPen *pen, BlRect within, BlVec point, const char *text)
{
    const BlText style = {.size = BL_TEXT_SMALL,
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
    bl_pen_box(pen, card, 7, pen->theme->background);
    bl_pen_text(pen, (BlVec){card.x + 8, card.y + 5}, text, style);
}

static void draw_cursor(BlCanvas *self, const BlPen *pen, const BlPlot *plot,
                        const BlAnalysis *analysis)
{
    const BlScene *scene = bl_document_scene(self->document);
    const BlViewInput live = bl_canvas_live_input(self, analysis);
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
    bl_pen_circle(pen, at, 1.9 * bl_mark_radius(scene->data.points->count, plot->rect) + 4);
    bl_pen_stroke(pen, accent);
    if (self->held >= 0) {
        bl_boundary_draw_point(pen, plot, &live, target);
    } else {
        g_autofree char *details = bl_boundary_describe_point(&live, target);
        draw_card(pen, plot->rect, at, details);
    }
}

/* Rings the point that is pointed at in another view. */
static void draw_pointed(BlCanvas *self, const BlPen *pen, const BlViewInput *live, int index)
{
    const int count = bl_document_scene(self->document)->data.points->count;
    bl_pen_circle(pen, bl_canvas_point_position(self, index),
                  1.9 * bl_mark_radius(count, bl_canvas_plot(self).rect) + 6);
    bl_pen_stroke(pen, (BlStroke){pen->theme->accent, 3, BL_SOLID});
    g_autofree char *details = bl_boundary_describe_point(live, index);
    draw_card(pen, bl_canvas_plot(self).rect, bl_canvas_point_position(self, index), details);
}

void bl_canvas_draw_overlay(BlCanvas *self, GtkWidget *widget, GtkSnapshot *snapshot,
                            const BlViewInput *shown)
{
    const BlPlot plot = bl_canvas_plot(self);
    const BlScene *scene = bl_document_scene(self->document);
    const BlItem pointed = bl_document_pointed(self->document);
    const gboolean pointed_elsewhere = !self->has_cursor && pointed.kind == BL_ITEM_POINT &&
                                       pointed.index < scene->data.points->count;
    /* A dropped point is missing from the picture until the next one arrives. */
    const gboolean dropped = shown->dragged.kind == BL_ITEM_POINT &&
                             shown->dragged.index != self->held &&
                             shown->dragged.index < scene->data.points->count;
    const gboolean near_cursor =
        self->has_cursor &&
        (self->cursor_is_keyboard || self->tool != BL_TOOL_POINT || bl_canvas_target(self) >= 0);
    if (!dropped && !near_cursor && !pointed_elsewhere && scene->data.points->count > 0)
        return;
    const BlRect round_cursor = {self->cursor.x - 50, self->cursor.y - 50, 100, 100};
    g_auto(BlWidgetPen) sketch = {0};
    bl_widget_pen_begin(&sketch, widget, snapshot,
                        self->held >= 0 && !dropped ? round_cursor : bl_widget_area(widget));
    if (scene->data.points->count == 0)
        bl_pen_placeholder(
            &sketch.pen, plot.rect,
            _("Click to add a point.\nRight-click or Shift+click adds the other class."));
    const BlViewInput live = bl_canvas_live_input(self, shown->analysis);
    if (dropped)
        bl_boundary_draw_point(&sketch.pen, &plot, &live, shown->dragged.index);
    if (pointed_elsewhere)
        draw_pointed(self, &sketch.pen, &live, pointed.index);
    if (near_cursor)
        draw_cursor(self, &sketch.pen, &plot, shown->analysis);
}

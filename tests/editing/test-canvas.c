/* Editing points with the pointer and the keys. */
#include "desk.h"

#define SHIFT ((BlModifiers){.shift = TRUE})
#define PLAIN ((BlModifiers){0})

static void assert_point(Desk *desk, int index, BlVec at, int label)
{
    const BlPoint point = desk_scene(desk)->data.points->points[index];
    g_assert_cmpint(point.label, ==, label);
    g_assert_cmpfloat(bl_vec_distance_squared(point.at, at), <, 1e-18);
}

static void test_tools_and_classes(void)
{
    g_autoptr(Desk) desk = desk_new();
    static const char *const tools[] = {
        [BL_TOOL_POINT] = "point-tool", [BL_TOOL_BRUSH] = "brush", [BL_TOOL_ERASER] = "eraser"};
    BlCanvas *canvas = desk->canvas;
    for (int tool = G_N_ELEMENTS(tools) - 1; tool >= 0; tool--) {
        desk_act(desk, tools[tool], NULL);
        g_assert_cmpint(canvas->tool, ==, tool);
        for (int other = 0; other < (int)G_N_ELEMENTS(tools); other++)
            g_assert_cmpint(desk_is_on(desk, tools[other]), ==, other == tool);
    }
    desk_act(desk, "negative-class", NULL);
    g_assert_true(desk_is_on(desk, "negative-class") && !desk_is_on(desk, "positive-class"));
    desk_click(desk, (BlVec){0.9, 0.9});
    g_assert_cmpint(desk_scene(desk)->data.points->points[200].label, ==, -1);
    desk_act(desk, "flip-point", NULL);
    g_assert_cmpint(desk_scene(desk)->data.points->points[200].label, ==, +1);
    desk_act(desk, "delete-point", NULL);
    g_assert_cmpint(desk_scene(desk)->data.points->count, ==, 200);
    desk_act(desk, "positive-class", NULL);
    g_assert_cmpint(canvas->label, ==, +1);

    const double whole = bl_box_size(bl_canvas_plot(canvas).range).x;
    desk_act(desk, "zoom-in", NULL);
    g_assert_cmpfloat(bl_box_size(bl_canvas_plot(canvas).range).x, <, whole);
    desk_act(desk, "zoom-reset", NULL);
    g_assert_cmpfloat(bl_box_size(bl_canvas_plot(canvas).range).x, ==, whole);
    desk_act(desk, "zoom-out", NULL);
    g_assert_cmpfloat(bl_box_size(bl_canvas_plot(canvas).range).x, >, whole);
}

static void test_a_click_does_not_nudge(void)
{
    g_autoptr(Desk) desk = desk_new();
    const BlVec place = desk_place(desk, desk_scene(desk)->data.points->points[0].at);
    bl_canvas_press(desk->canvas, place, PLAIN);
    bl_canvas_drag_to(desk->canvas, bl_vec_add(place, (BlVec){1, 1}));
    bl_canvas_end_action(desk->canvas);
    g_assert_false(bl_document_is_modified(desk->document));
}

static void test_a_drag_is_one_step(void)
{
    g_autoptr(Desk) desk = desk_new();
    desk_act(desk, "clear", NULL);
    desk_click(desk, (BlVec){-0.5, 0.5});
    desk_drag(desk, (BlVec){0.4, 0}, (BlVec){0.5, -0.5}, SHIFT);
    assert_point(desk, 1, (BlVec){0.5, -0.5}, -1);
    const double margin = desk_settle(desk)->trained->geometric_margin;
    desk_drag(desk, (BlVec){-0.5, 0.5}, (BlVec){0.3, -0.3}, PLAIN);
    assert_point(desk, 0, (BlVec){0.3, -0.3}, +1);
    g_assert_cmpfloat(desk_settle(desk)->trained->geometric_margin, <, margin);
    desk_act(desk, "undo", NULL);
    assert_point(desk, 0, (BlVec){-0.5, 0.5}, +1);
}

static void assert_escape_keeps_redo(Desk *desk)
{
    g_assert_true(bl_document_is_in_gesture(desk->document));
    g_assert_true(bl_canvas_press_key(desk->canvas, BL_KEY_ESCAPE, PLAIN));
    bl_canvas_drag_to(desk->canvas, desk_place(desk, (BlVec){0, 0}));
    bl_canvas_end_action(desk->canvas);
    g_assert_cmpint(desk_settle(desk)->facts->sample_size, ==, 200);
    g_assert_false(bl_document_is_modified(desk->document));
    desk_act(desk, "redo", NULL);
    assert_point(desk, 200, (BlVec){0.9, 0.9}, +1);
    desk_act(desk, "undo", NULL);
}

static void test_escape_keeps_redo(void)
{
    static const char *const tools[] = {"brush", "eraser", "point-tool"};
    g_autoptr(Desk) desk = desk_new();
    desk_click(desk, (BlVec){0.9, 0.9});
    desk_act(desk, "undo", NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(tools); i++) {
        desk_act(desk, tools[i], NULL);
        bl_canvas_press(desk->canvas, desk_place(desk, desk_scene(desk)->data.points->points[0].at),
                        PLAIN);
        bl_canvas_drag_to(desk->canvas, desk_place(desk, (BlVec){-0.8, -0.8}));
        assert_escape_keeps_redo(desk);
    }
    bl_canvas_press_key(desk->canvas, BL_KEY_PAGE_DOWN, PLAIN);
    bl_canvas_press_key(desk->canvas, BL_KEY_SPACE, PLAIN);
    bl_canvas_press_key(desk->canvas, BL_KEY_LEFT, PLAIN);
    assert_escape_keeps_redo(desk);
    g_assert_false(bl_canvas_press_key(desk->canvas, BL_KEY_ESCAPE, PLAIN));
}

static void test_a_pinch_takes_back_its_first_finger(void)
{
    g_autoptr(Desk) desk = desk_new();
    const BlVec centre = desk_place(desk, (BlVec){0.9, 0.9});
    const double whole = bl_box_size(desk->canvas->view).x;
    bl_canvas_press(desk->canvas, centre, PLAIN);
    bl_canvas_begin_pinch(desk->canvas, centre);
    bl_canvas_pinch(desk->canvas, centre, 2);
    g_assert_false(bl_document_is_modified(desk->document));
    g_assert_cmpfloat_with_epsilon(bl_box_size(desk->canvas->view).x, whole / 2, 1e-9);
    g_assert_cmpfloat(bl_vec_distance_squared(desk_place(desk, (BlVec){0.9, 0.9}), centre), <,
                      1e-12);
}

static void test_undo_ends_a_drag(void)
{
    g_autoptr(Desk) desk = desk_new();
    bl_canvas_press(desk->canvas, desk_place(desk, (BlVec){0.9, 0.9}), PLAIN);
    desk_act(desk, "undo", NULL);
    bl_canvas_drag_to(desk->canvas, desk_place(desk, (BlVec){0, 0}));
    g_assert_cmpint(desk->canvas->action, ==, BL_IDLE);
    g_assert_false(bl_document_is_modified(desk->document));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/tools-and-classes", test_tools_and_classes);
    g_test_add_func("/a-click-does-not-nudge", test_a_click_does_not_nudge);
    g_test_add_func("/a-drag-is-one-step", test_a_drag_is_one_step);
    g_test_add_func("/escape-keeps-redo", test_escape_keeps_redo);
    g_test_add_func("/a-pinch-takes-back-its-first-finger",
                    test_a_pinch_takes_back_its_first_finger);
    g_test_add_func("/undo-ends-a-drag", test_undo_ends_a_drag);
    return g_test_run();
}

/* Editing points with the pointer and the keys. */
#include "driver.h"

#define PIXEL 0.006 /* in frame coordinates, and a little more */
#define REPEATS 25
#define QUICK_CLICKS 6

static void assert_point(int index, BlVec at, int label)
{
    g_assert_cmpint(driver_scene()->data.points->points[index].label, ==, label);
    g_assert_cmpfloat(
        sqrt(bl_vec_distance_squared(driver_scene()->data.points->points[index].at, at)), <, PIXEL);
}

static void test_editing(void)
{
    g_assert_cmpint(driver_shown()->facts->compression_size, >, 0);
    driver_key(XK_Control_L, XK_Delete);
    driver_click((BlVec){-0.5, 0.5}, 1);
    driver_click((BlVec){0.5, -0.5}, 3);
    driver_key(0, XK_2);
    driver_click((BlVec){0.8, -0.7}, 1);
    assert_point(0, (BlVec){-0.5, 0.5}, +1);
    assert_point(1, (BlVec){0.5, -0.5}, -1);
    assert_point(2, (BlVec){0.8, -0.7}, -1);
    g_assert_cmpint(driver_shown()->facts->sample_size, ==, 3);

    const double margin = driver_shown()->trained->geometric_margin;
    driver_drag((BlVec){-0.5, 0.5}, (BlVec){0.3, -0.3}, 1);
    assert_point(0, (BlVec){0.3, -0.3}, +1);
    g_assert_cmpfloat(driver_shown()->trained->geometric_margin, <, margin);
    driver_key(XK_Control_L, XK_z); /* the whole drag is one step */
    assert_point(0, (BlVec){-0.5, 0.5}, +1);
    driver_key(XK_Control_L, XK_y);
    driver_key(0, XK_f);
    assert_point(0, (BlVec){0.3, -0.3}, -1);
    driver_key(0, XK_Delete);
    g_assert_cmpint(driver_shown()->facts->sample_size, ==, 2);
    for (int step = 0; step < 7; step++)
        driver_key(XK_Control_L, XK_z);
    g_assert_cmpint(driver_shown()->facts->sample_size, ==, 200);
    g_assert_false(g_action_group_get_action_enabled(G_ACTION_GROUP(driver_window()), "undo"));
}

static void test_keyboard_alone(void)
{
    driver_move_over(driver_window(), 0.01, 0.99);
    driver_key(XK_Control_L, XK_Delete);
    driver_key(0, XK_Return);
    for (int step = 0; step < 5; step++)
        driver_key(0, XK_Right);
    driver_key(XK_Shift_L, XK_Return);
    assert_point(0, (BlVec){0, 0}, +1);
    g_assert_cmpfloat(driver_scene()->data.points->points[1].at.x, >, 0.1);
    driver_key(0, XK_Page_Up);
    driver_key(0, XK_space);
    driver_key(0, XK_Up);
    driver_key(0, XK_Up);
    driver_key(0, XK_space);
    g_assert_cmpfloat(driver_scene()->data.points->points[0].at.y, >, 0.05);
    driver_key(0, XK_space);
    driver_key(0, XK_Left);
    driver_key(0, XK_Escape);
    g_assert_cmpfloat(fabs(driver_scene()->data.points->points[0].at.x), <, PIXEL);
    driver_key(0, XK_Page_Down);
    driver_key(0, XK_Delete);
    g_assert_cmpint(driver_shown()->facts->sample_size, ==, 1);
}

static void test_brush_stops_on_release(void)
{
    driver_act("set", "m=4990");
    driver_key(0, XK_b);
    driver_move_to((BlVec){0.8, 0.8});
    driver_button(1, TRUE);
    driver_wait_until(driver_scene()->data.points->count >= 5020);
    driver_button(1, FALSE);
    driver_pump();
    const int count = driver_scene()->data.points->count;
    for (int frame = 0; frame < 20; frame++)
        driver_pump();
    driver_settle();
    g_assert_cmpint(driver_shown()->facts->sample_size, ==, count);
    driver_key(0, XK_e);
    driver_drag((BlVec){0.6, 0.8}, (BlVec){1, 0.8}, 1);
    g_assert_cmpint(driver_scene()->data.points->count, <=, 4992);
    driver_act("undo", NULL);
    driver_act("undo", NULL);
    g_assert_cmpint(driver_scene()->data.points->count, ==, 4990);
}

static void test_zoom_and_pan(void)
{
    driver_move_to((BlVec){0.5, 0.5});
    for (int notch = 0; notch < 3; notch++) {
        driver_button(4, TRUE);
        driver_button(4, FALSE);
    }
    driver_settle();
    driver_drag((BlVec){0.5, 0.5}, (BlVec){0.3, 0.5}, 2);
    g_assert_cmpfloat(bl_box_size(*bl_canvas_zoomed_view(bl_window_canvas(driver_window()))).x, <,
                      1.6);
    driver_click((BlVec){0.7, 0.7}, 1);
    assert_point(200, (BlVec){0.7, 0.7}, +1);
    driver_key(0, XK_0);
    g_assert_null(bl_canvas_zoomed_view(bl_window_canvas(driver_window())));
    driver_key(0, XK_F5);
    driver_click((BlVec){-0.9, -0.9}, 1);
    assert_point(201, (BlVec){-0.9, -0.9}, +1);
}

static int notices;

static void on_notice(void)
{
    notices++;
}

static void count_notices(void)
{
    notices = 0;
    g_signal_connect(driver_document(), "notice", on_notice, NULL);
}

/* Each shuffle puts up a notice while the last one is still fading in. */
static void test_holding_a_key(void)
{
    count_notices();
    driver_hold_key(XK_s, TRUE);
    driver_wait_until(notices >= REPEATS);
    driver_hold_key(XK_s, FALSE);
    driver_settle();
    g_assert_cmpint(driver_shown()->facts->sample_size, ==, 200);

    driver_hold_key(XK_Control_L, TRUE);
    driver_hold_key(XK_z, TRUE);
    driver_wait_until(!bl_document_is_modified(driver_document()));
    driver_hold_key(XK_z, FALSE);
    driver_hold_key(XK_Control_L, FALSE);
    driver_settle();
    g_assert_cmpint(driver_shown()->facts->compression_size, ==, 11);
}

static void test_quick_clicks(void)
{
    count_notices();
    driver_move_over(find_for_action(driver_window(), "win.shuffle"), 0.5, 0.5);
    /* On a busy machine GTK cancels a click now and then. */
    for (int clicks = 0; notices < QUICK_CLICKS; clicks++) {
        g_assert_cmpint(clicks, <, 100);
        driver_button(1, TRUE);
        driver_pump();
        driver_button(1, FALSE);
        driver_pump();
    }
    driver_settle();
    for (int shuffles = notices; shuffles > 0; shuffles--) {
        g_assert_true(bl_document_is_modified(driver_document()));
        driver_act("undo", NULL);
    }
    g_assert_false(bl_document_is_modified(driver_document()));
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    driver_add_test("/pointer", test_editing);
    driver_add_test("/keyboard-alone", test_keyboard_alone);
    driver_add_test("/brush", test_brush_stops_on_release);
    driver_add_test("/zoom-and-pan", test_zoom_and_pan);
    driver_add_test("/holding-a-key", test_holding_a_key);
    driver_add_test("/quick-clicks", test_quick_clicks);
    return driver_run();
}

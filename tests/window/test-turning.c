/* Feature space and weight space under the pointer and the keyboard. */
#include "lesson-driver.h"
#include "scenes.h"

#include "core/call-count.h"
#include "views/registry.h"
#include "views/space/landmarks.h"

static double dial(const char *key)
{
    return bl_dial_get(&bl_document_view(driver_document())->dials, bl_dial_find(key));
}

static BlVec3 own_line(void)
{
    return bl_own_line(&bl_document_view(driver_document())->dials);
}

static BlViewWidget *stage_weight_space(void)
{
    g_autoptr(BlScene) scene = scene_with("blobs", "svm", "kernel=linear cost=inf m=30");
    driver_close();
    driver_open(scene);
    driver_act("results", NULL);
    driver_act("split", "weight-space");
    return find_view(driver_window(), "weight-space");
}

static void move_onto(BlViewWidget *view, BlItem item)
{
    const GArray *targets = bl_view_widget_painting(view)->hits->targets;
    const BlTarget *target = NULL;
    for (guint i = 0; i < targets->len; i++)
        if (bl_item_equal(g_array_index(targets, BlTarget, i).item, item))
            target = &g_array_index(targets, BlTarget, i);
    g_assert_nonnull(target);
    const BlRect area = bl_widget_area(GTK_WIDGET(view));
    driver_move_over(view, bl_rect_centre(target->rect).x / area.width,
                     bl_rect_centre(target->rect).y / area.height);
    driver_settle();
}

static void test_feature_space(void)
{
    driver_start("split", "feature-space");
    g_assert_cmpfloat(dial("bend"), <, 1);
    driver_wait_until(dial("bend") == 1);
    driver_settle();
    BlViewWidget *view = find_view(driver_window(), "feature-space");
    const int trainings = bl_call_count(BL_CALL_TRAINING);
    const BlPainting *canvas =
        bl_view_widget_painting(BL_VIEW_WIDGET(bl_window_canvas_widget(driver_window())));
    const guint picture = driver_checksum(view);
    const double turn = dial("lift-turn");

    driver_drag_across(view, 0.3, 0.6);
    g_assert_cmpfloat(dial("lift-turn"), <, turn - 20);
    g_assert_cmpuint(driver_checksum(view), !=, picture);
    driver_hold_key(XK_Down, TRUE);
    driver_wait_until(dial("lift-tilt") == 90);
    driver_hold_key(XK_Down, FALSE);
    g_assert_true(canvas == bl_view_widget_painting(
                                BL_VIEW_WIDGET(bl_window_canvas_widget(driver_window()))));
    press("Edge-on");
    driver_wait_until(dial("lift-tilt") == 0);
    g_assert_cmpint(bl_call_count(BL_CALL_TRAINING), ==, trainings);
    g_assert_false(bl_document_is_modified(driver_document()));

    driver_settle();
    move_onto(view, (BlItem){BL_ITEM_POINT, 3});
    g_assert_cmpint(bl_document_pointed(driver_document()).kind, ==, BL_ITEM_POINT);
}

static void test_closing_while_it_bends(void)
{
    driver_start("split", "feature-space");
    driver_pump();
    driver_start("split", "weight-space");
    driver_start("split", "feature-space");
    g_assert_cmpfloat(dial("bend"), <, 1);
    driver_wait_until(dial("bend") == 1);
    press("Lift");
    reopen_window();
    g_assert_cmpfloat(dial("bend"), ==, 1);
}

static void test_own_line(void)
{
    BlViewWidget *view = stage_weight_space();
    GtkWidget *canvas = GTK_WIDGET(bl_window_canvas_widget(driver_window()));
    const guint plain = driver_checksum(canvas);
    const BlTrained *trained = driver_shown()->trained;
    move_onto(view, (BlItem){BL_ITEM_LANDMARK, BL_LANDMARK_BAYES_POINT});
    g_assert_cmpuint(driver_checksum(canvas), !=, plain);
    driver_button(1, TRUE);
    driver_button(1, FALSE);
    driver_settle();
    g_assert_cmpfloat(bl_vec3_angle(own_line(), trained->version_space->bayes_point), <, 0.01);
    assert_contains(bl_view_widget_painting(view)->description, "Your line fits");

    for (int i = 0; i < 12; i++)
        driver_key(XK_Shift_L, XK_Up);
    assert_contains(bl_view_widget_painting(view)->description, "Errors of your line");
    const double turn = dial("globe-turn");
    driver_key(0, XK_Left);
    g_assert_cmpfloat(dial("globe-turn"), >, turn);
    press("Reset");
    g_assert_true(bl_vec3_is_zero(own_line()));
    driver_wait_until(dial("globe-turn") == turn);
}

static void test_dragged_point_moves_its_wall(void)
{
    BlViewWidget *view = stage_weight_space();
    const BlTrained *trained = driver_shown()->trained;
    const int index = g_array_index(trained->version_space->walls, int, 0);
    const BlVec at = trained->sample->points[index].at;
    g_autoptr(GBytes) layout = g_bytes_ref(bl_view_widget_painting(view)->hits->layout);
    driver_move_to(at);
    driver_button(1, TRUE);
    driver_settle();
    const guint picture = driver_checksum(view);
    driver_move_to(bl_vec_scale(at, 0.8));
    driver_settle();
    g_assert_cmpint(bl_view_widget_painting(view)->request->input.pointed.index, ==, index);
    g_assert_cmpuint(driver_checksum(view), !=, picture);
    /* The layout starts with the place that the charts look at. */
    g_assert_cmpmem(g_bytes_get_data(bl_view_widget_painting(view)->hits->layout, NULL),
                    sizeof(BlVec3), g_bytes_get_data(layout, NULL), sizeof(BlVec3));
    driver_button(1, FALSE);
    driver_settle();
}

static void test_remedy(void)
{
    driver_act("split", "weight-space");
    driver_click_on(bl_view_widget_button(find_view(driver_window(), "weight-space"),
                                          (BlItem){BL_ITEM_REMEDY, 0}));
    g_assert_cmpfloat(driver_setting("kernel"), ==, BL_KERNEL_LINEAR);
    driver_act("undo", NULL);
    g_assert_cmpfloat(driver_setting("kernel"), ==, BL_KERNEL_RBF);
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    driver_add_test("/feature-space", test_feature_space);
    driver_add_test("/closing", test_closing_while_it_bends);
    driver_add_test("/own-line", test_own_line);
    driver_add_test("/dragged-point", test_dragged_point_moves_its_wall);
    driver_add_test("/remedy", test_remedy);
    return driver_run();
}

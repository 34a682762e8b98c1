/* The result card, the list, the inspector, the stage and Present, as a person uses them. */
#include "driver.h"
#include "scenes.h"

#include "views/topics.h"

static const BlViewState *view(void)
{
    return bl_document_view(driver_document());
}

static BlItem bound_item(BlItemKind kind, const char *id)
{
    return (BlItem){kind, bl_bound_index(id)};
}

static void click_item(const char *view_id, BlItem item)
{
    GtkWidget *button = bl_view_widget_button(find_view(driver_window(), view_id), item);
    g_assert_nonnull(button);
    driver_click_on(button);
}

static void point_at(const char *view_id, BlItem item)
{
    BlViewWidget *widget = find_view(driver_window(), view_id);
    const GArray *targets = bl_view_widget_painting(widget)->hits->targets;
    const BlTarget *target = (const BlTarget *)targets->data;
    while (!bl_item_equal(target->item, item))
        g_assert_true(++target < (const BlTarget *)targets->data + targets->len);
    const BlRect area = bl_widget_area(GTK_WIDGET(widget));
    const BlVec at = bl_rect_centre(target->rect);
    driver_move_over(widget, at.x / area.width, at.y / area.height);
    driver_settle();
}

static const BlPainting *painting_of(const char *view_id)
{
    return bl_view_widget_painting(find_view(driver_window(), view_id));
}

static void test_first_launch(void)
{
    assert_contains(painting_of("result")->description, "0.259");
    g_assert_nonnull(find_view(driver_window(), "bounds"));
    g_assert_nonnull(find_view(driver_window(), "prior"));
    g_assert_null(find_view(driver_window(), "inspector"));
    click_item("result", (BlItem){BL_ITEM_WHY, 0});
    assert_contains(painting_of("inspector")->description, "0.259");
    click_item("bounds", bound_item(BL_ITEM_BOUND, "compression-prior"));
    assert_contains(painting_of("result")->description, "0.483");
    assert_contains(painting_of("inspector")->description, "0.483");
    g_assert_false(bl_document_is_modified(driver_document()));
}

static void test_everything_follows_a_drag(void)
{
    driver_act("inspector", NULL);
    driver_act("split", "margins");
    const BlAnalysis *before = driver_shown();
    const BlVec from =
        driver_scene()
            ->data.points->points[g_array_index(before->trained->fit->compression, int, 0)]
            .at;
    driver_move_to(from);
    driver_button(1, TRUE);
    driver_settle();
    driver_move_to(bl_vec_add(from, (BlVec){0.2, 0.2}));
    driver_settle();
    g_assert_true(bl_document_is_in_gesture(driver_document()));
    g_assert_true(driver_scene()->data.edited);
    const char *const ids[] = {"result", "bounds", "prior", "inspector", "margins", "boundary"};
    for (gsize i = 0; i < G_N_ELEMENTS(ids); i++)
        g_assert_true(painting_of(ids[i])->request->input.analysis->scene == driver_scene());
    driver_button(1, FALSE);
    driver_settle();
}

static void test_symbols_light_their_marks(void)
{
    driver_act("inspector", NULL);
    GtkWidget *canvas = GTK_WIDGET(bl_window_canvas_widget(driver_window()));
    point_at("inspector", bl_word_item("δ"));
    const guint unlit = driver_checksum(canvas);
    point_at("inspector", bl_word_item("d"));
    g_assert_cmpint(bl_pointed_topic(&painting_of("boundary")->request->input), ==, BL_TOPIC_KEPT);
    g_assert_cmpuint(driver_checksum(canvas), !=, unlit);
    point_at("inspector", bl_word_item("δ"));
    g_assert_cmpuint(driver_checksum(canvas), ==, unlit);

    driver_button(1, TRUE);
    driver_button(1, FALSE);
    driver_settle();
    g_assert_nonnull(find_words(driver_window(), "chance of failure: The share"));
}

static void test_layout_and_stars_are_remembered(void)
{
    const int starred = bl_bound_index("compression-simple");
    click_item("bounds", (BlItem){BL_ITEM_FAMILY, BL_FAMILY_KEPT});
    gtk_widget_grab_focus(bl_view_widget_button(find_view(driver_window(), "bounds"),
                                                (BlItem){BL_ITEM_STAR, starred}));
    driver_key(0, XK_Return);
    driver_act("split", "margins");
    driver_act("inspector", NULL);
    /* A lesson has its own, which are not the user's. */
    driver_act("lesson", "prior");
    g_assert_false(bl_set_has(view()->starred, starred));
    driver_close();

    g_autoptr(BlScene) scene = bl_scene_new_example();
    driver_open(scene);
    g_assert_true(bl_set_has(view()->starred, starred));
    g_assert_true(view()->stage[1] == &bl_view_margins);
    g_assert_nonnull(find_view(driver_window(), "inspector"));
}

static void test_list_by_keyboard(void)
{
    BlViewWidget *list = find_view(driver_window(), "bounds");
    const int second = bl_bound_index("compression-prior");
    const int member = bl_bound_index("compression-prior-exact");
    gtk_widget_grab_focus(
        bl_view_widget_button(list, bound_item(BL_ITEM_BOUND, "compression-set")));
    driver_key(0, XK_Down);
    driver_key(0, XK_Return);
    driver_wait_until(view()->selected == second);
    driver_key(0, XK_Left);
    driver_key(0, XK_Return);
    driver_wait_until(bl_set_has(view()->opened, BL_FAMILY_PRIOR));
    driver_settle();
    driver_key(0, XK_Down);
    driver_key(0, XK_Down);
    driver_key(0, XK_Left);
    driver_key(0, XK_Return);
    driver_wait_until(bl_set_has(view()->starred, member));
    driver_settle();
    g_assert_true(gtk_widget_is_focus(bl_view_widget_button(list, (BlItem){BL_ITEM_STAR, member})));
    driver_key(0, XK_Tab);
    g_assert_false(
        gtk_widget_is_ancestor(gtk_root_get_focus(GTK_ROOT(driver_window())), GTK_WIDGET(list)));
}

static void test_predict_then_reveal(void)
{
    const int dark = driver_dark_pixels(bl_window_canvas_widget(driver_window()));
    driver_act("layer-boundary", NULL);
    g_assert_cmpint(driver_dark_pixels(bl_window_canvas_widget(driver_window())), <, dark / 2);
    driver_key(0, XK_h);
    assert_contains(painting_of("result")->description, "hidden");
    click_item("result", bound_item(BL_ITEM_REVEAL, "compression-set"));
    assert_contains(painting_of("result")->description, "0.259");
    driver_act("reveal", NULL);
    g_assert_cmpuint(view()->hidden_layers, ==, 0);
}

static void test_typed_point(void)
{
    driver_move_to(driver_scene()->data.points->points[0].at);
    driver_settle();
    const int index = bl_canvas_target(bl_window_canvas(driver_window()));
    driver_key(0, XK_i);
    driver_wait_for_dialog(ADW_TYPE_MESSAGE_DIALOG);
    driver_type("0.25");
    driver_key(0, XK_Tab);
    driver_type("x");
    g_assert_nonnull(find_words(driver_dialog(ADW_TYPE_MESSAGE_DIALOG), "must be a number"));
    driver_key(0, XK_BackSpace);
    driver_type("-0.5");
    driver_press_key(0, XK_Return);
    driver_wait_for_no_dialog(ADW_TYPE_MESSAGE_DIALOG);
    g_assert_true(bl_vec_equal(driver_scene()->data.points->points[index].at, (BlVec){0.25, -0.5}));
    g_assert_cmpint(driver_scene()->data.points->count, ==, 200);
}

static void test_clicker(void)
{
    driver_act("control-gap", NULL);
    driver_key(0, XK_F5);
    g_assert_nonnull(find_for_setting(driver_window(), "gap", GTK_TYPE_SCALE));
    g_assert_null(find_for_setting(driver_window(), "noise", GTK_TYPE_SCALE));
    g_assert_nonnull(find_words(driver_window(), "1 of "));
    driver_key(0, XK_Page_Down);
    g_assert_nonnull(find_words(driver_window(), "2 of "));
    driver_key(0, XK_Page_Up);
    g_assert_nonnull(find_words(driver_window(), "1 of "));
    for (int press = 0; press < 30; press++)
        driver_key(0, XK_Page_Down);
    g_assert_null(find_view(driver_window(), "boundary"));
    driver_key(0, XK_Escape);
    g_assert_nonnull(find_view(driver_window(), "boundary"));
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    driver_add_test("/first-launch", test_first_launch);
    driver_add_test("/drag", test_everything_follows_a_drag);
    driver_add_test("/symbols", test_symbols_light_their_marks);
    driver_add_test("/remembered", test_layout_and_stars_are_remembered);
    driver_add_test("/keyboard", test_list_by_keyboard);
    driver_add_test("/reveal", test_predict_then_reveal);
    driver_add_test("/typed-point", test_typed_point);
    driver_add_test("/clicker", test_clicker);
    return driver_run();
}

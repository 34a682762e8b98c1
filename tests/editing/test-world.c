/* Making a world from clicks, and editing its discs. */
#include "desk.h"

#include "input/input.h"
#include "lessons/change.h"
#include "scenes/scene-json.h"

#define PLAIN ((BlModifiers){0})
#define LEFT ((BlVec){-0.4, 0})

static Desk *desk_with_world(void)
{
    Desk *desk = desk_new();
    desk_act(desk, "clear", NULL);
    desk_click(desk, LEFT);
    desk_click(desk, (BlVec){-0.5, 0.7});
    desk_act(desk, "negative-class", NULL);
    desk_click(desk, (BlVec){0.2, 0});
    desk_act(desk, "make-world", NULL);
    return desk;
}

static const BlData *data_of(Desk *desk)
{
    return &desk_scene(desk)->data;
}

static BlClaimKind claim_of(Desk *desk)
{
    return bl_headline(desk_settle(desk), (BlSelection){BL_LEADING_BOUND, FALSE}).kind;
}

static void test_one_step_gives_a_guarantee(void)
{
    g_autoptr(Desk) desk = desk_with_world();
    g_assert_cmpint(claim_of(desk), ==, BL_GUARANTEE);
    g_assert_cmpfloat(bl_data_spread(data_of(desk)), ==, 0.27);
    desk_act(desk, "undo", NULL);
    g_assert_null(data_of(desk)->source);
    g_assert_cmpint(data_of(desk)->points->count, ==, 3);
    g_assert_false(desk->canvas->edits_discs);
}

static void test_a_disc_carries_its_draws(void)
{
    g_autoptr(Desk) desk = desk_with_world();
    g_autoptr(BlScene) before = bl_scene_ref(desk_scene(desk));
    desk_drag(desk, (BlVec){-0.5, -0.1}, (BlVec){-0.4, -0.1}, PLAIN);
    int carried = 0;
    for (int i = 0; i < 300; i++) {
        const BlPoint old = before->data.points->points[i];
        const gboolean is_its_own = bl_vec_length(bl_vec_sub(old.at, LEFT)) <= 0.27;
        g_assert_cmpfloat_with_epsilon(data_of(desk)->points->points[i].at.x - old.at.x,
                                       is_its_own ? 0.1 : 0, 1e-9);
        carried += is_its_own;
    }
    g_assert_cmpint(carried, >, 50);
    g_assert_cmpint(claim_of(desk), ==, BL_CONDITIONAL);
    desk_act(desk, "resample", NULL);
    g_assert_cmpint(claim_of(desk), ==, BL_GUARANTEE);
    desk_act(desk, "set", "spread=0.2");
    g_assert_cmpint(claim_of(desk), ==, BL_CONDITIONAL);
    for (int step = 0; step < 3; step++)
        desk_act(desk, "undo", NULL);
    g_assert_true(bl_scene_equal(desk_scene(desk), before));
}

static void test_adding_flipping_brushing_and_erasing(void)
{
    g_autoptr(Desk) desk = desk_with_world();
    desk_click(desk, (BlVec){0.8, 0.8});
    g_assert_cmpint(data_of(desk)->population->points[3].label, ==, -1);
    desk_act(desk, "flip-point", NULL);
    g_assert_cmpint(data_of(desk)->population->points[3].label, ==, +1);
    desk_act(desk, "delete-point", NULL);
    g_assert_cmpint(data_of(desk)->population->count, ==, 3);

    desk_act(desk, "brush", NULL);
    bl_canvas_press(desk->canvas, desk_place(desk, (BlVec){-0.5, -0.8}), PLAIN);
    for (int step = 1; step <= 20; step++)
        bl_canvas_drag_to(desk->canvas, desk_place(desk, (BlVec){-0.5 + 0.05 * step, -0.8}));
    bl_canvas_end_action(desk->canvas);
    g_assert_cmpint(data_of(desk)->population->count, ==, 7);
    desk_act(desk, "eraser", NULL);
    desk_drag(desk, (BlVec){-0.5, -0.8}, (BlVec){0.5, -0.8}, PLAIN);
    g_assert_cmpint(data_of(desk)->population->count, ==, 3);
    g_assert_cmpint(data_of(desk)->points->count, ==, 300);
    g_assert_false(data_of(desk)->edited);
}

static int count_moved(const BlSample *a, const BlSample *b)
{
    int moved = 0;
    for (int i = 0; i < a->count; i++)
        moved += !bl_point_equal(a->points[i], b->points[i]);
    return moved;
}

static int count_near(const BlSample *sample, BlVec centre)
{
    int count = 0;
    for (int i = 0; i < sample->count; i++)
        count += bl_vec_length(bl_vec_sub(sample->points[i].at, centre)) <= 0.27;
    return count;
}

static void test_only_a_share_of_the_draws_moves(void)
{
    const BlVec corners[] = {{0.8, 0.8}, {0.8, -0.8}};
    g_autoptr(Desk) desk = desk_with_world();
    for (int round = 0; round < 2; round++) {
        g_autoptr(BlSample) before = bl_sample_ref(data_of(desk)->points);
        desk_click(desk, corners[round]);
        g_assert_cmpint(count_moved(before, data_of(desk)->points), ==,
                        count_near(data_of(desk)->points, corners[round]));
        g_autoptr(BlSample) fuller = bl_sample_ref(data_of(desk)->points);
        for (int disc = 0; disc < 4; disc++)
            g_assert_cmpfloat_with_epsilon(
                count_near(fuller, data_of(desk)->population->points[disc].at), 75, 26);
        const BlVec first = data_of(desk)->population->points[0].at;
        bl_canvas_hover(desk->canvas, desk_place(desk, first));
        desk_act(desk, "delete-point", NULL);
        g_assert_cmpint(count_moved(fuller, data_of(desk)->points), ==, count_near(fuller, first));
    }
    g_autofree char *text = bl_scene_write(desk_scene(desk), bl_document_view(desk->document));
    g_autoptr(BlInput) input = bl_input_from_text(text, NULL);
    g_assert_true(g_bytes_equal(input->page.scene->data.picks, data_of(desk)->picks));
}

static void test_the_keyboard_moves_a_disc(void)
{
    g_autoptr(Desk) desk = desk_with_world();
    bl_canvas_leave(desk->canvas);
    static const BlCanvasKey keys[] = {BL_KEY_PAGE_DOWN, BL_KEY_SPACE, BL_KEY_UP, BL_KEY_SPACE};
    g_autoptr(BlSample) before = bl_sample_ref(data_of(desk)->population);
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
        g_assert_true(bl_canvas_press_key(desk->canvas, keys[i], PLAIN));
    const int moved = bl_canvas_target(desk->canvas);
    g_assert_cmpfloat(data_of(desk)->population->points[moved].at.y, >, before->points[moved].at.y);
    desk_settle(desk);
    g_autofree char *spoken = bl_canvas_describe_cursor(desk->canvas);
    g_assert_true(g_str_has_prefix(spoken, "Disc "));
}

static void test_the_drawn_points_are_another_mode(void)
{
    g_autoptr(Desk) desk = desk_with_world();
    desk_act(desk, "switch-editing", NULL);
    g_assert_true(desk_is_on(desk, "edit-sample"));
    desk_click(desk, (BlVec){0.9, 0.9});
    g_assert_cmpint(data_of(desk)->points->count, ==, 301);
    g_assert_cmpint(data_of(desk)->population->count, ==, 3);

    /* Switching in a drag lets the point go, as no disc has its index. */
    bl_canvas_press(desk->canvas, desk_place(desk, (BlVec){0.9, 0.9}), PLAIN);
    desk_act(desk, "edit-discs", NULL);
    g_assert_cmpint(desk->canvas->held, ==, -1);
    desk_drag(desk, LEFT, (BlVec){-0.6, 0}, PLAIN);
    assert_contains(desk->said->str, "Undo brings them back");
}

static void test_mistakes_lose_nothing(void)
{
    g_autoptr(Desk) desk = desk_with_world();
    desk_act(desk, "set", "spread=1.5");
    assert_contains(desk->said->str, "spread");
    g_assert_cmpfloat(bl_data_spread(data_of(desk)), ==, 0.27);
    for (int i = 0; i < 3; i++) {
        bl_canvas_hover(desk->canvas, bl_canvas_point_position(desk->canvas, 0));
        desk_act(desk, "delete-point", NULL);
    }
    assert_contains(desk->said->str, "at least one disc");
    g_assert_cmpint(data_of(desk)->population->count, ==, 1);
    desk_act(desk, "clear", NULL);
    desk_act(desk, "make-world", NULL);
    assert_contains(desk->said->str, "no points to draw from");
}

static void test_saving_and_lessons(void)
{
    g_autoptr(Desk) desk = desk_with_world();
    g_autoptr(BlScene) start = bl_scene_ref(desk_scene(desk));
    desk_drag(desk, LEFT, (BlVec){-0.3, 0.1}, PLAIN);
    g_autofree char *text = bl_scene_write(desk_scene(desk), bl_document_view(desk->document));
    g_autoptr(BlInput) input = bl_input_from_text(text, NULL);
    g_assert_true(bl_scene_equal(input->page.scene, desk_scene(desk)));

    BlSet allowed = 0;
    g_assert_cmpint(bl_forbidden_control(start, desk_scene(desk), allowed), ==, BL_CONTROL_POINTS);
    bl_set_put(&allowed, BL_CONTROL_POINTS, TRUE);
    g_assert_cmpint(bl_forbidden_control(start, desk_scene(desk), allowed), ==, -1);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/one-step", test_one_step_gives_a_guarantee);
    g_test_add_func("/drag", test_a_disc_carries_its_draws);
    g_test_add_func("/tools", test_adding_flipping_brushing_and_erasing);
    g_test_add_func("/share", test_only_a_share_of_the_draws_moves);
    g_test_add_func("/keyboard", test_the_keyboard_moves_a_disc);
    g_test_add_func("/modes", test_the_drawn_points_are_another_mode);
    g_test_add_func("/mistakes", test_mistakes_lose_nothing);
    g_test_add_func("/saving", test_saving_and_lessons);
    return g_test_run();
}

/* The ghost boundary shows what the real edit then does. */
#include "desk.h"

static BlGhostOutcome ghost_at(Desk *desk, BlVec at)
{
    desk_settle(desk);
    bl_canvas_leave(desk->canvas);
    bl_canvas_hover(desk->canvas, desk_place(desk, at));
    iterate_until(!bl_worker_is_busy(desk->canvas->ghost_worker));
    return desk->canvas->ghost.outcome;
}

static void assert_is_boundary_of(const BlPaths *ghost, const BlClassifier *classifier)
{
    int probes = 0;
    int crossed = 0;
    for (guint i = 0; i < ghost->vertices->len; i++) {
        const BlVec at = g_array_index(ghost->vertices, BlVec, i);
        guint answers = 0; /* a bit each for negative, none and positive */
        for (int arm = 0; arm < 8; arm++) {
            const double decision = bl_classifier_decide(
                classifier,
                bl_vec_add(at, (BlVec){0.012 * cos(arm * G_PI_4), 0.012 * sin(arm * G_PI_4)}));
            answers |= 1U << ((decision >= 0) + (decision > 0));
        }
        probes += bl_box_contains(BL_UNIT_BOX, at);
        crossed += bl_box_contains(BL_UNIT_BOX, at) && (answers & (answers - 1)) != 0;
    }
    g_assert_cmpfloat(crossed, >=, 0.98 * probes);
}

static void test_a_click_makes_the_ghost_real(void)
{
    const BlVec among_negatives = {0.3, -0.85};
    const BlGrid grid = bl_grid_covering(BL_UNIT_BOX, 0.01);
    for (int i = 0; bl_learner_at(i); i++) {
        g_autoptr(Desk) desk = desk_new();
        g_test_message("%s", bl_learner_at(i)->id);
        desk_act(desk, "set", "m=30");
        desk_act(desk, "learner", bl_learner_at(i)->id);
        g_autoptr(BlAnalysis) before = bl_analysis_ref(desk_settle(desk));
        const BlGhostOutcome outcome = ghost_at(desk, among_negatives);
        g_assert_true(desk_scene(desk) == before->scene);
        g_autoptr(BlPaths) ghost =
            outcome == BL_GHOST_MOVED
                ? bl_paths_new()
                : bl_classifier_boundary(before->trained->fit->classifier, &grid, NULL);
        g_assert_cmpint(outcome, !=, BL_GHOST_UNKNOWN);
        if (outcome == BL_GHOST_MOVED)
            bl_paths_add_all(ghost, desk->canvas->ghost.boundary);
        desk_click(desk, among_negatives);
        g_assert_null(bl_canvas_describe_ghost(desk->canvas));
        assert_is_boundary_of(ghost, desk_settle(desk)->trained->fit->classifier);
    }
}

static void test_only_ringed_points_matter(void)
{
    g_autoptr(Desk) desk = desk_new();
    desk_act(desk, "set", "m=40");
    g_autoptr(BlAnalysis) analysis = bl_analysis_ref(desk_settle(desk));
    for (int i = 0; i < 40; i++) {
        const BlGhostOutcome outcome = ghost_at(desk, analysis->scene->data.points->points[i].at);
        g_assert_cmpint(outcome, ==, analysis->trained->kept[i] ? BL_GHOST_MOVED : BL_GHOST_SAME);
    }
    g_assert_cmpint(ghost_at(desk, (BlVec){-0.45, 0.75}), ==, BL_GHOST_SAME);
    g_assert_cmpstr(bl_canvas_describe_ghost(desk->canvas), ==,
                    "a point here would change nothing");
}

static void test_it_gives_nothing_away(void)
{
    static const char *const switches[] = {"ghost", "layer-boundary", "layer-kept"};
    g_autoptr(Desk) desk = desk_new();
    for (gsize i = 0; i < G_N_ELEMENTS(switches); i++) {
        g_assert_cmpint(ghost_at(desk, (BlVec){0.3, -0.85}), ==, BL_GHOST_MOVED);
        desk_act(desk, switches[i], NULL);
        g_assert_cmpint(desk->canvas->ghost.outcome, ==, BL_GHOST_UNKNOWN);
        desk_act(desk, switches[i], NULL);
    }
}

static void test_the_keyboard_has_one_too(void)
{
    g_autoptr(Desk) desk = desk_new();
    desk_settle(desk);
    bl_canvas_press_key(desk->canvas, BL_KEY_PAGE_DOWN, (BlModifiers){0});
    iterate_until(bl_canvas_describe_ghost(desk->canvas));
    g_autofree char *spoken = bl_canvas_describe_cursor(desk->canvas);
    assert_contains(spoken, "this point");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/click", test_a_click_makes_the_ghost_real);
    g_test_add_func("/removal", test_only_ringed_points_matter);
    g_test_add_func("/hidden", test_it_gives_nothing_away);
    g_test_add_func("/keyboard", test_the_keyboard_has_one_too);
    return g_test_run();
}

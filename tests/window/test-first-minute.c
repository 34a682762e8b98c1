/* What a newcomer does first, and what is in sight meanwhile. */
#include "driver.h"
#include "scenes.h"

#include "study/claims/next-step.h"
#include "views/topics.h"

static const BlPainting *painting_of(const char *view)
{
    return bl_view_widget_painting(find_view(driver_window(), view));
}

static void test_from_clicks_to_a_guarantee(void)
{
    static const BlVec positives[] = {{-0.7, -0.3}, {-0.7, 0.1}, {-0.55, 0.5},
                                      {-0.15, 0.7}, {0.3, 0.7},  {0.7, 0.45}};
    static const BlVec negatives[] = {{-0.1, 0},   {0, -0.4},    {-0.2, -0.75},
                                      {0.4, -0.5}, {0.75, -0.3}, {0.3, -0.8}};
    driver_click_on(find_for_action(driver_window(), "win.clear"));
    for (gsize i = 0; i < G_N_ELEMENTS(positives); i++) {
        driver_click(positives[i], 1);
        driver_click(negatives[i], 3);
    }
    driver_click_on(bl_view_widget_button(find_view(driver_window(), "result"),
                                          (BlItem){BL_ITEM_NEXT_STEP, BL_MAKE_WORLD}));
    g_autoptr(BlAnalysis) before = bl_analysis_ref(driver_shown());
    const BlHeadline headline = bl_view_headline(&painting_of("result")->request->input);
    g_assert_cmpint(headline.kind, ==, BL_GUARANTEE);
    g_assert_cmpfloat(headline.result->value, <, 0.3);
    g_assert_cmpfloat(before->trained->true_risk, <, headline.result->value);

    driver_drag(negatives[0], (BlVec){-0.25, 0.2}, 1);
    const BlAnalysis *after = driver_shown();
    g_assert_cmpfloat(after->trained->weight_norm, >, before->trained->weight_norm);
    g_assert_cmpfloat(after->results->items[after->results->leading].value, >,
                      headline.result->value);
    g_assert_nonnull(find_words(driver_window(), "Disc 2, class"));
    driver_key(0, XK_r);
    g_assert_cmpint(bl_view_headline(&painting_of("result")->request->input).kind, ==,
                    BL_GUARANTEE);
}

static void test_the_ghost_is_drawn(void)
{
    BlCanvasWidget *canvas = bl_window_canvas_widget(driver_window());
    driver_move_to((BlVec){0.3, -0.9});
    driver_wait_until(bl_window_canvas(driver_window())->ghost.outcome == BL_GHOST_MOVED);
    driver_settle();
    const guint with_ghost = driver_checksum(canvas);
    driver_key(0, XK_g);
    g_assert_cmpuint(driver_checksum(canvas), !=, with_ghost);
}

static void test_every_idea_is_in_sight(void)
{
    driver_act("source", "line");
    driver_act("set", "gap=0.1");
    driver_act("set", "kernel=linear");
    for (int i = 0; bl_learner_at(i); i++) {
        driver_act("learner", bl_learner_at(i)->id);
        driver_act("resample", NULL);
        const GArray *targets = painting_of("bounds")->hits->targets;
        const int room = gtk_widget_get_height(
            gtk_widget_get_parent(GTK_WIDGET(find_view(driver_window(), "bounds"))));
        int ideas = 0;
        for (guint j = 0; j < targets->len; j++) {
            const BlTarget *target = &g_array_index(targets, BlTarget, j);
            ideas += target->item.kind == BL_ITEM_FAMILY;
            if (target->item.kind == BL_ITEM_BOUND)
                g_assert_cmpfloat(target->rect.y + target->rect.height, <=, room);
        }
        g_assert_cmpint(ideas, >, 0);
    }
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    driver_add_test("/guarantee", test_from_clicks_to_a_guarantee);
    driver_add_test("/ghost", test_the_ghost_is_drawn);
    driver_add_test("/ideas", test_every_idea_is_in_sight);
    return driver_run();
}

/* What the window has worked out once, it does not work out again. */
#include "driver.h"

#include "core/call-count.h"

static int counted[BL_N_CALL_KINDS];

/* Since this was last asked. */
static int new_calls(BlCallKind kind)
{
    const int before = counted[kind];
    counted[kind] = bl_call_count(kind);
    return counted[kind] - before;
}

/* Each test starts with this, which shows that the counts can move. */
#define assert_worked()                                                                            \
    G_STMT_START                                                                                   \
    {                                                                                              \
        g_assert_cmpint(new_calls(BL_CALL_TRAINING), >, 0);                                        \
        g_assert_cmpint(new_calls(BL_CALL_TRACING), >, 0);                                         \
    }                                                                                              \
    G_STMT_END

#define assert_rested()                                                                            \
    G_STMT_START                                                                                   \
    {                                                                                              \
        g_assert_cmpint(new_calls(BL_CALL_TRAINING), ==, 0);                                       \
        g_assert_cmpint(new_calls(BL_CALL_TRACING), ==, 0);                                        \
    }                                                                                              \
    G_STMT_END

static void test_viewing_is_no_edit(void)
{
    static const char *const actions[][2] = {{"panel", "margins"}, {"panel", "experiment"},
                                             {"panel", "prior"},   {"show-truth", NULL},
                                             {"zoom-in", NULL},    {"zoom-reset", NULL},
                                             {"present", NULL},    {"stop-presenting", NULL}};
    driver_act("set", "m=101");
    g_free(driver_save_as("viewed.boundlab"));
    assert_worked();
    const BlAnalysis *analysis = driver_shown();
    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++) {
        driver_act(actions[i][0], actions[i][1]);
        g_assert_false(bl_document_is_modified(driver_document()));
        g_assert_true(bl_document_analysis(driver_document()) == analysis);
    }
    g_assert_cmpint(new_calls(BL_CALL_TRAINING), ==, 0);

    /* Nor is it a step, or taken back by one. */
    const BlViewState view = *bl_document_view(driver_document());
    driver_act("undo", NULL);
    g_assert_cmpint(driver_shown()->facts->sample_size, ==, 200);
    g_assert_true(bl_view_state_equal(bl_document_view(driver_document()), &view));
}

static void test_delta_and_prior(void)
{
    driver_act("panel", "prior");
    driver_act("set", "m=102");
    driver_act("pin", NULL);
    driver_act("show-truth", NULL);
    for (int i = 0; bl_learner_at(i); i++) {
        driver_act("learner", bl_learner_at(i)->id);
        assert_worked();
        const BlSettings used = bl_config_used_settings(&driver_scene()->config);
        /* A learner may take δ or p as a setting of its own. */
        if (!bl_settings_has(&used, &bl_setting_delta)) {
            driver_drag_across(find_for_setting(driver_window(), "delta", GTK_TYPE_SCALE), 0.2,
                               0.4);
            g_assert_cmpfloat(driver_shown()->facts->delta, <, 0.05);
            driver_act("undo", NULL);
        }
        if (!bl_settings_has(&used, &bl_setting_prior)) {
            driver_drag_across(find_view(driver_window(), "prior"), 0.5, 0.7);
            g_assert_cmpfloat(driver_shown()->facts->prior, >, 0.5);
            driver_act("undo", NULL);
        }
        assert_rested();
    }
}

static void test_overlays(void)
{
    static const char *const scenes[][3] = {{"svm", "kernel=rbf", "show-truth"},
                                            {"perceptron", "kernel=rbf", "show-widest"},
                                            {"knn", "k=1", "show-voronoi"},
                                            {"svm", "kernel=linear", "show-posterior"}};
    driver_act("set", "m=103");
    for (gsize i = 0; i < G_N_ELEMENTS(scenes); i++) {
        BlCanvasWidget *canvas = bl_window_canvas_widget(driver_window());
        driver_act("set", scenes[i][1]);
        driver_act("learner", scenes[i][0]);
        const guint plain = driver_checksum(canvas);
        driver_act(scenes[i][2], NULL); /* its own curves are traced this once */
        assert_worked();
        for (int toggle = 0; toggle < 3; toggle++) {
            driver_wait_until((driver_checksum(canvas) == plain) == (toggle % 2 == 1));
            driver_act(scenes[i][2], NULL);
        }
        assert_rested();
    }
}

static void test_undo_and_redo(void)
{
    const int steps = 6;
    driver_act("set", "m=104");
    driver_click((BlVec){0.9, 0.9}, 1);
    driver_drag((BlVec){0.9, 0.9}, (BlVec){0, 0.1}, 1);
    driver_drag_across(find_for_setting(driver_window(), "sigma", GTK_TYPE_SCALE), 0.2, 0.4);
    driver_act("learner", "perceptron");
    driver_act("shuffle", NULL);
    assert_worked();
    for (int step = 0; step < steps; step++)
        driver_act("undo", NULL);
    g_assert_cmpint(driver_shown()->facts->sample_size, ==, 200);
    for (int step = 0; step < steps; step++)
        driver_act("redo", NULL);
    g_assert_cmpint(driver_shown()->facts->sample_size, ==, 105);
    assert_rested();
}

static void test_stepping(void)
{
    driver_act("set", "m=106");
    for (int i = 0; bl_learner_at(i); i++) {
        if (!bl_learner_at(i)->stepping.replay)
            continue;
        driver_act("learner", bl_learner_at(i)->id);
        assert_worked();
        driver_act("step-through", NULL);
        const int first = driver_shown()->step;
        const int steps = MIN(3, driver_shown()->whole->fit->steps.count - first);
        g_assert_cmpint(steps, >=, 2);
        for (int step = 0; step < steps; step++)
            driver_act("step-forward", NULL);
        g_assert_cmpint(driver_shown()->step, ==, first + steps);
        g_assert_cmpint(new_calls(BL_CALL_TRAINING), ==, 0);
        g_assert_cmpint(new_calls(BL_CALL_TRACING), >, 0);

        for (int step = 0; step < steps; step++)
            driver_act("step-back", NULL);
        g_assert_cmpint(driver_shown()->step, ==, first);
        assert_rested();
        driver_act("step-through", NULL);
    }
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    driver_add_test("/viewing-is-no-edit", test_viewing_is_no_edit);
    driver_add_test("/delta-and-prior", test_delta_and_prior);
    driver_add_test("/overlays", test_overlays);
    driver_add_test("/undo-and-redo", test_undo_and_redo);
    driver_add_test("/stepping", test_stepping);
    return driver_run();
}

/* What the cache saves and what cancelling stops, by counting calls. */
#include "scenes.h"

#include "core/call-count.h"
#include "core/text.h"
#include "export/export.h"
#include "views/registry.h"

#define BUDGET (64 << 20)
#define WITH_ANCHOR 2 /* trainings: the learner, and the anchor of the disagreement bound */

typedef struct {
    int trainings, tracings;
} Cost;

#define assert_free(cost)                                                                          \
    G_STMT_START                                                                                   \
    {                                                                                              \
        const Cost paid = (cost);                                                                  \
        g_assert_cmpint(paid.trainings, ==, 0);                                                    \
        g_assert_cmpint(paid.tracings, ==, 0);                                                     \
    }                                                                                              \
    G_STMT_END

static Cost cost_since(Cost start)
{
    return (Cost){bl_call_count(BL_CALL_TRAINING) - start.trainings,
                  bl_call_count(BL_CALL_TRACING) - start.tracings};
}

/* On a page the legend's size decides which part of the plane is traced. In the window it must not.
 */
static void draw_as_in_window(const BlPen *pen, const BlViewInput *input, BlRect area)
{
    BlViewInput in_window = *input;
    in_window.standalone = FALSE;
    bl_view_boundary.draw(pen, &in_window, area);
}

static BlExportRequest picture_of(const BlScene *scene)
{
    static const BlView canvas = {.natural_size = {960, 720}, .draw = draw_as_in_window};
    return (BlExportRequest){
        .what = &canvas,
        .format = BL_FORMAT_PNG,
        .image = {.width = 240, .height = 180, .resolution = 1, .background = BL_BACKGROUND_LIGHT},
        .scene = scene,
        .state = bl_view_state_initial(),
        .demo = BL_NO_DEMO};
}

static Cost cost_of(BlExportRequest request, BlCache *cache)
{
    const Cost start = cost_since((Cost){0});
    g_autoptr(GError) error = NULL;
    g_bytes_unref(bl_export(&request, &(BlWork){.cache = cache}, &error));
    g_assert_no_error(error);
    return cost_since(start);
}

static BlScene *changed(const BlScene *scene, const char *changes)
{
    BlScene *copy = bl_scene_copy(scene);
    change_settings(copy, changes);
    return copy;
}

static void test_bounds_and_words_are_free(void)
{
    for (int i = 0; bl_learner_at(i); i++) {
        g_autoptr(BlCache) cache = bl_cache_new(BUDGET);
        g_autoptr(BlScene) scene = scene_with("moons", bl_learner_at(i)->id, "m=40 members=2 k=3");
        const Cost first = cost_of(picture_of(scene), cache);
        g_assert_cmpint(first.trainings, >, 0);
        g_assert_cmpint(first.tracings, >, 0);

        /* The degree is of no use to the RBF kernel. */
        g_autoptr(BlScene) next = changed(scene, "prior=0.3 runs=7 degree=5");
        if (!bl_learner_has_setting(bl_learner_at(i), &bl_setting_delta))
            change_settings(next, "delta=0.2");
        bl_text_assign(&next->words.text[BL_WORDS_CAPTION], "A caption");
        bl_text_assign(&next->data.names[BL_NAME_POSITIVE], "cats");
        bl_scene_pin(next);
        assert_free(cost_of(picture_of(next), cache));
    }
}

static void test_overlays_are_traced_once(void)
{
    int traced = 0;
    for (int overlay = 0; bl_overlay_at(overlay); overlay++) {
        for (int is_knn = 0; is_knn <= 1; is_knn++) {
            g_autoptr(BlCache) cache = bl_cache_new(BUDGET);
            g_autoptr(BlScene) scene =
                scene_with("line", is_knn ? "knn" : "perceptron", "m=40 kernel=linear gap=0.1");
            g_autoptr(BlScene) surer = changed(scene, "delta=0.001");
            BlExportRequest shown = picture_of(scene);
            bl_view_state_set_overlay(&shown.state, overlay, TRUE);
            cost_of(picture_of(scene), cache);
            const Cost first = cost_of(shown, cache);
            g_assert_cmpint(first.trainings, ==, 0);
            traced += first.tracings;
            assert_free(cost_of(picture_of(scene), cache));
            assert_free(cost_of(shown, cache));
            shown.scene = surer;
            assert_free(cost_of(shown, cache));
        }
    }
    g_assert_cmpint(traced, >, 0);
}

/* Each edit changes one thing that training or measuring depends on. */
static void test_recent_scenes_are_free(void)
{
    static const char *const edits[] = {"sigma=0.2",    "cost=3", "kernel=poly", "degree=2",
                                        "hold-out=0.2", "seed=2", "noise=0.1",   "gap=0.1"};
    g_autoptr(BlCache) cache = bl_cache_new(BUDGET);
    g_autoptr(GPtrArray) history = g_ptr_array_new_with_free_func((GDestroyNotify)bl_scene_unref);
    g_ptr_array_add(history, scene_with("moons", "svm", "m=40"));
    for (gsize i = 0; i < G_N_ELEMENTS(edits); i++)
        g_ptr_array_add(history, changed(history->pdata[i], edits[i]));
    BlScene *clicked = bl_scene_copy(history->pdata[0]);
    bl_data_splice(&clicked->data, 0, 1, &(BlPoint){{0, 0}, +1}, 1);
    g_ptr_array_add(history, clicked);
    BlScene *tested = bl_scene_copy(clicked);
    bl_data_take_test(&tested->data, SAMPLE({{0.5, 0.5}, +1}));
    g_ptr_array_add(history, tested);

    /* The new noise and the test set change neither the anchor's points nor the unlabelled ones. */
    const guint with_noise = 7;
    for (guint i = 0; i < history->len; i++)
        g_assert_cmpint(cost_of(picture_of(history->pdata[i]), cache).trainings, ==,
                        i == with_noise || history->pdata[i] == tested ? 1 : WITH_ANCHOR);
    /* The anchor learns from the first points, so a change in the last leaves it as it was. */
    g_autoptr(BlScene) late = bl_scene_copy(clicked);
    bl_data_splice(&late->data, 39, 1, &(BlPoint){{0.1, 0}, +1}, 1);
    g_assert_cmpint(cost_of(picture_of(late), cache).trainings, ==, 1);
    g_autoptr(BlScene) early = bl_scene_copy(clicked);
    bl_data_splice(&early->data, 1, 1, &(BlPoint){{0.1, 0}, +1}, 1);
    g_assert_cmpint(cost_of(picture_of(early), cache).trainings, ==, WITH_ANCHOR);
    for (guint i = history->len; i > 0; i--)
        assert_free(cost_of(picture_of(history->pdata[i - 1]), cache));
    /* An equal scene is as good as the same one. */
    g_autoptr(BlScene) remade = scene_with("moons", "svm", "m=40");
    assert_free(cost_of(picture_of(remade), cache));
}

static void test_steps_never_train(void)
{
    int stepped = 0;
    for (int i = 0; bl_learner_at(i); i++) {
        if (!bl_learner_at(i)->stepping.replay)
            continue;
        g_autoptr(BlCache) cache = bl_cache_new(BUDGET);
        g_autoptr(BlScene) scene = bl_learner_at(i) == &bl_learner_balls /* a line needs too few */
                                       ? scene_with("spirals", "balls", "m=600")
                                       : scene_with("line", bl_learner_at(i)->id, "m=60");
        BlExportRequest request = picture_of(scene);
        cost_of(request, cache);
        for (request.demo.step = 1; request.demo.step <= 3; request.demo.step++) {
            const Cost forwards = cost_of(request, cache);
            g_assert_cmpint(forwards.trainings, ==, 0);
            g_assert_cmpint(forwards.tracings, >, 0);
        }
        for (request.demo.step = 3; request.demo.step >= 1; request.demo.step--)
            assert_free(cost_of(request, cache));
        stepped++;
    }
    g_assert_cmpint(stepped, >=, 5);
}

static void test_reconstruction_trains_once(void)
{
    g_autoptr(BlCache) cache = bl_cache_new(BUDGET);
    g_autoptr(BlScene) scene = scene_with("moons", "svm", "m=40");
    BlExportRequest request = picture_of(scene);
    request.demo.reconstruct = TRUE;
    g_assert_cmpint(cost_of(request, cache).trainings, ==, WITH_ANCHOR + 1);
    assert_free(cost_of(picture_of(scene), cache));
    assert_free(cost_of(request, cache));
}

static void test_trials_share_the_cache(void)
{
    g_autoptr(BlCache) cache = bl_cache_new(BUDGET);
    g_autoptr(BlScene) scene = scene_with("line", "halving", "m=40 runs=5");
    g_autoptr(BlScene) surer = changed(scene, "delta=0.001");
    const BlView *const views[] = {&bl_view_experiment, &bl_view_learning_curve};
    for (gsize i = 0; i < G_N_ELEMENTS(views); i++) {
        BlExportRequest request = picture_of(scene);
        request.what = views[i];
        g_assert_cmpint(cost_of(request, cache).trainings, >=, 5);
        assert_free(cost_of(request, cache));
        request.scene = surer;
        assert_free(cost_of(request, cache));
    }
}

static void test_full_cache_forgets(void)
{
    const gsize budget = 200000;
    g_autoptr(BlCache) cache = bl_cache_new(budget);
    g_autoptr(BlScene) first = scene_with("moons", "svm", "m=40");
    cost_of(picture_of(first), cache);
    assert_free(cost_of(picture_of(first), cache));
    for (int cost = 11; cost < 31; cost++) {
        g_autoptr(BlScene) other = bl_scene_copy(first);
        bl_scene_set(other, bl_setting_find("cost"), cost);
        cost_of(picture_of(other), cache);
    }
    g_assert_cmpuint(bl_cache_size(cache), <=, budget);
    g_assert_cmpint(cost_of(picture_of(first), cache).trainings, ==, WITH_ANCHOR);
}

/* An SVM that cancels its own work when the countdown runs out, as a user might at that moment. */
static int countdown; /* atomic */

static BlFit *train_then_cancel(const BlTraining *training)
{
    BlFit *fit = bl_learner_svm.train(training);
    if (g_atomic_int_add(&countdown, -1) <= 1)
        g_cancellable_cancel(training->cancellable);
    return fit;
}

static void assert_export_is_cancelled(const BlExportRequest *request, BlCache *cache)
{
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    g_assert_null(bl_export(request, &(BlWork){cache, cancellable, FALSE}, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void test_every_export_can_be_cancelled(void)
{
    BlLearner impatient = bl_learner_svm;
    impatient.train = train_then_cancel;
    g_autoptr(BlScene) scene = scene_with("moons", "svm", "m=40 runs=1000");
    bl_config_choose(&scene->config, &impatient);
    BlExportRequest request = picture_of(scene);
    const BlSweep sweep = bl_sweep_new(NULL, scene);
    for (int i = 0; bl_view_at(i); i++) {
        request.what = bl_view_at(i);
        for (request.format = 0; request.format < BL_N_FORMATS; request.format++) {
            if (!bl_exportable_offers(request.what, request.format))
                continue;
            g_autoptr(BlCache) cache = bl_cache_new(BUDGET);
            const BlTrialsKind kind = bl_view_trials(request.what, &request.state);
            const int before_cancelling = countdown = kind ? 3 : 1;
            const Cost start = cost_since((Cost){0});
            assert_export_is_cancelled(&request, cache);
            /* Each thread may have begun one more. */
            g_assert_cmpint(cost_since(start).trainings, <=,
                            before_cancelling + (int)g_get_num_processors() + 1);
            g_assert_true(!kind || !bl_trials_find(kind, scene, &sweep, &(BlWork){.cache = cache}));
        }
    }
}

static void cancel_then_draw(const BlPen *pen, const BlViewInput *input, BlRect area)
{
    g_cancellable_cancel(input->work.cancellable);
    bl_view_boundary.draw(pen, input, area);
}

static void test_cancelled_drawing_leaves_no_trace(void)
{
    BlView impatient = bl_view_boundary;
    impatient.draw = cancel_then_draw;
    g_autoptr(BlCache) cache = bl_cache_new(BUDGET);
    g_autoptr(BlScene) scene = scene_with("moons", "svm", "m=40");
    BlExportRequest request = picture_of(scene);
    request.what = &impatient;
    for (request.format = 0; bl_format_is_picture(request.format); request.format++)
        assert_export_is_cancelled(&request, cache);

    request = picture_of(scene);
    g_autoptr(GBytes) afterwards = bl_export(&request, &(BlWork){.cache = cache}, NULL);
    g_autoptr(GBytes) fresh = bl_export(&request, &(BlWork){0}, NULL);
    g_assert_true(g_bytes_equal(afterwards, fresh));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/bounds-and-words", test_bounds_and_words_are_free);
    g_test_add_func("/overlays", test_overlays_are_traced_once);
    g_test_add_func("/recent-scenes", test_recent_scenes_are_free);
    g_test_add_func("/steps", test_steps_never_train);
    g_test_add_func("/reconstruction", test_reconstruction_trains_once);
    g_test_add_func("/trials", test_trials_share_the_cache);
    g_test_add_func("/full-cache", test_full_cache_forgets);
    g_test_add_func("/cancel/training", test_every_export_can_be_cancelled);
    g_test_add_func("/cancel/drawing", test_cancelled_drawing_leaves_no_trace);
    return g_test_run();
}

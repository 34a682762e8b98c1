/* Jobs, and the worker that runs only the newest. */
#include "desk.h"

#include "core/meter.h"

typedef enum {
    QUICK = 1,
    ALSO_QUICK,
    HELD,        /* until it is released, whether cancelled or not */
    CANCELLABLE, /* until it is cancelled */
} Kind;

static GAsyncQueue *started, *released;
static GString *log_of_results;
static int uncleared;

static void run(gpointer data, const BlWork *work)
{
    const Kind kind = *(const Kind *)data;
    bl_meter_report(work->cancellable, (int)kind / 10.0);
    g_async_queue_push(started, GINT_TO_POINTER(kind));
    if (kind == HELD)
        g_async_queue_pop(released);
    while (kind == CANCELLABLE && !bl_work_is_cancelled(work))
        g_usleep(1000);
}

static void clear(G_GNUC_UNUSED gpointer data)
{
    uncleared--;
}

static void done(G_GNUC_UNUSED gpointer owner, gpointer data)
{
    g_assert_true(g_main_context_is_owner(g_main_context_default()));
    g_string_append_printf(log_of_results, "%d ", *(const Kind *)data);
}

static void cancelled(G_GNUC_UNUSED gpointer owner)
{
    g_string_append(log_of_results, "cancelled ");
}

static const BlJobType type = {sizeof(Kind), run, clear, "Testing", done, cancelled, FALSE};

static void submit(BlWorker *worker, Kind kind)
{
    uncleared++;
    bl_worker_submit(worker, &kind);
}

static BlJob *start(Kind kind, GListStore *shown, gpointer owner)
{
    uncleared++;
    BlJob *job = bl_job_start(&type, &kind, shown, owner);
    g_async_queue_pop(started);
    return job;
}

static void assert_ends_with(const char *results)
{
    bl_jobs_finish();
    g_assert_cmpint(uncleared, ==, 0);
    g_assert_cmpstr(log_of_results->str, ==, results);
    g_string_truncate(log_of_results, 0);
    while (g_async_queue_try_pop(started))
        continue;
}

static void test_newest_wins(void)
{
    BlWorker *worker = bl_worker_new(&type, NULL, log_of_results);
    g_assert_false(bl_worker_is_busy(worker));
    submit(worker, CANCELLABLE);
    submit(worker, QUICK);
    submit(worker, ALSO_QUICK);
    g_assert_true(bl_worker_is_busy(worker));
    iterate_until(!bl_worker_is_busy(worker));
    bl_worker_free(worker);
    assert_ends_with("2 ");
}

static void test_freeing_does_not_wait(void)
{
    for (Kind kind = HELD; kind <= CANCELLABLE; kind++) {
        BlWorker *worker = bl_worker_new(&type, NULL, log_of_results);
        submit(worker, kind);
        submit(worker, QUICK);
        g_assert_cmpint(GPOINTER_TO_INT(g_async_queue_pop(started)), ==, kind);
        bl_worker_free(worker);
        if (kind == HELD)
            g_async_queue_push(released, released);
        bl_jobs_finish();
        g_assert_null(g_async_queue_try_pop(started));
        assert_ends_with("");
    }
}

static void free_worker(gpointer owner, G_GNUC_UNUSED gpointer data)
{
    g_clear_pointer((BlWorker **)owner, bl_worker_free);
}

static void test_done_may_free_the_worker(void)
{
    BlWorker *worker = NULL;
    worker =
        bl_worker_new(&(BlJobType){sizeof(Kind), run, clear, .done = free_worker}, NULL, &worker);
    submit(worker, QUICK);
    iterate_until(!worker);
    assert_ends_with("");
}

static void assert_describes(BlJob *job, const char *expected)
{
    g_autofree char *text = NULL;
    while (!(text = bl_job_describe(job, &(double){0})))
        g_usleep(1000);
    g_assert_cmpstr(text, ==, expected);
}

static void test_overlapping_jobs_are_apart(void)
{
    g_autoptr(GListStore) shown = g_list_store_new(BL_TYPE_JOB);
    BlJob *held = start(HELD, shown, shown);
    BlJob *other = start(CANCELLABLE, shown, shown);
    assert_describes(held, "Testing: 30%");
    assert_describes(other, "Testing: 40%");
    bl_job_cancel_for_user(other);
    g_assert_cmpuint(g_list_model_get_n_items(G_LIST_MODEL(shown)), ==, 1);
    g_assert_true(bl_jobs_are_running());
    g_async_queue_push(released, released);
    assert_ends_with("cancelled 3 ");
    g_assert_cmpuint(g_list_model_get_n_items(G_LIST_MODEL(shown)), ==, 0);
    g_assert_false(bl_jobs_are_running());
}

static void test_a_job_outlasts_its_owner(void)
{
    GObject *owner = g_object_new(G_TYPE_OBJECT, NULL);
    start(HELD, NULL, owner);
    g_object_unref(owner);
    g_assert_true(bl_jobs_are_running());
    g_async_queue_push(released, released);
    assert_ends_with("");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    started = g_async_queue_new();
    released = g_async_queue_new();
    log_of_results = g_string_new(NULL);
    g_test_add_func("/newest-wins", test_newest_wins);
    g_test_add_func("/freeing-does-not-wait", test_freeing_does_not_wait);
    g_test_add_func("/done-may-free-the-worker", test_done_may_free_the_worker);
    g_test_add_func("/overlapping-jobs-are-apart", test_overlapping_jobs_are_apart);
    g_test_add_func("/a-job-outlasts-its-owner", test_a_job_outlasts_its_owner);
    return g_test_run();
}

#include "editing/jobs/worker.h"

/* How many milliseconds a job may run before a newer one cancels it. Without this grace, nothing
 * would finish during a drag. For the same reason it doubles after each cancellation. */
#define SHORTEST_GRACE 80
#define LONGEST_GRACE 640

struct BlWorker {
    BlJobType type;
    GListStore *shown;
    gpointer owner;
    GThreadPool *thread;
    BlJob *running, *waiting;
    gint64 started;
    int grace;
    guint overdue_timer;
};

static void on_ended(BlWorker *worker);

static void start_waiting(BlWorker *worker)
{
    worker->running = g_steal_pointer(&worker->waiting);
    worker->started = g_get_monotonic_time();
    g_signal_connect_swapped(worker->running, "ended", G_CALLBACK(on_ended), worker);
    bl_job_run(worker->running, worker->thread, worker->shown);
}

static void on_ended(BlWorker *worker)
{
    g_clear_handle_id(&worker->overdue_timer, g_source_remove);
    g_clear_object(&worker->running);
    if (worker->waiting)
        start_waiting(worker);
    else
        worker->grace = SHORTEST_GRACE;
}

BlWorker *bl_worker_new(const BlJobType *type, GListStore *shown, gpointer owner)
{
    /* Always the same thread, because Pango loads its fonts again in every new thread. */
    const BlWorker worker = {*type, shown ? g_object_ref(shown) : NULL, owner,
                             bl_job_pool_new(1, TRUE), .grace = SHORTEST_GRACE};
    return g_memdup2(&worker, sizeof worker);
}

void bl_worker_free(BlWorker *worker)
{
    bl_worker_cancel(worker);
    if (worker->running)
        g_signal_handlers_disconnect_by_data(worker->running, worker);
    g_clear_object(&worker->running);
    g_clear_object(&worker->shown);
    g_thread_pool_free(worker->thread, FALSE, FALSE);
    g_free(worker);
}

static void cancel_overdue(gpointer data)
{
    BlWorker *worker = data;
    worker->overdue_timer = 0;
    worker->grace = MIN(2 * worker->grace, LONGEST_GRACE);
    bl_job_cancel(worker->running);
}

void bl_worker_submit(BlWorker *worker, gconstpointer data)
{
    g_autoptr(BlJob) replaced = worker->waiting;
    worker->waiting = bl_job_new(&worker->type, data, worker->owner);
    if (!worker->running) {
        start_waiting(worker);
    } else if (!replaced) {
        const gint64 left = worker->grace - (g_get_monotonic_time() - worker->started) / 1000;
        worker->overdue_timer = g_timeout_add_once((guint)MAX(left, 0), cancel_overdue, worker);
    }
}

void bl_worker_cancel(BlWorker *worker)
{
    g_clear_handle_id(&worker->overdue_timer, g_source_remove);
    g_clear_object(&worker->waiting);
    bl_job_cancel(worker->running);
}

gboolean bl_worker_is_busy(const BlWorker *worker)
{
    return worker->running != NULL;
}

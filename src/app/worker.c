#include "app/worker.h"

/* Milliseconds that overtaken work may go on. If it were cancelled at once, nothing would ever
 * finish during a drag; for the same reason the wait doubles each time that it runs out. */
#define LEAST_PATIENCE 80
#define MOST_PATIENCE 640

struct BlWorker {
    const BlWorkerType *type;
    BlDeliver deliver;
    gpointer owner;
    GThreadPool *thread;
    GSource *finished; /* made ready by the thread */
    gpointer waiting;
    gint64 started;
    int patience;
    guint impatience;

    /* The thread's, from when a request starts until `finished` is dispatched: */
    gpointer running, result, memory;
    GCancellable *cancellable;
};

static void run(gpointer request, gpointer data)
{
    BlWorker *worker = data;
    worker->result = worker->type->work(request, &worker->memory, worker->cancellable);
    g_source_set_ready_time(worker->finished, 0);
}

static void start(BlWorker *worker)
{
    worker->running = g_steal_pointer(&worker->waiting);
    worker->started = g_get_monotonic_time();
    g_cancellable_reset(worker->cancellable);
    g_thread_pool_push(worker->thread, worker->running, NULL);
}

static gboolean on_finished(gpointer data)
{
    BlWorker *worker = data;
    g_source_set_ready_time(worker->finished, -1);
    g_clear_handle_id(&worker->impatience, g_source_remove);
    g_clear_pointer(&worker->running, worker->type->free_request);
    gpointer result = g_steal_pointer(&worker->result);
    if (worker->waiting)
        start(worker);
    else
        worker->patience = LEAST_PATIENCE;
    if (result)
        worker->deliver(worker->owner, result); /* which may free the worker */
    return G_SOURCE_CONTINUE;
}

static gboolean dispatch(G_GNUC_UNUSED GSource *source, GSourceFunc callback, gpointer data)
{
    return callback(data);
}

BlWorker *bl_worker_new(const BlWorkerType *type, BlDeliver deliver, gpointer owner)
{
    static GSourceFuncs functions = {.dispatch = dispatch};
    BlWorker *worker = g_new0(BlWorker, 1);
    worker->type = type;
    worker->deliver = deliver;
    worker->owner = owner;
    worker->patience = LEAST_PATIENCE;
    worker->cancellable = g_cancellable_new();
    /* One lasting thread, as Pango loads its fonts anew in each. */
    worker->thread = g_thread_pool_new(run, worker, 1, TRUE, NULL);
    worker->finished = g_source_new(&functions, sizeof(GSource));
    g_source_set_callback(worker->finished, on_finished, worker, NULL);
    g_source_attach(worker->finished, NULL);
    return worker;
}

void bl_worker_free(BlWorker *worker)
{
    g_cancellable_cancel(worker->cancellable);
    g_thread_pool_free(worker->thread, FALSE, TRUE);
    g_clear_handle_id(&worker->impatience, g_source_remove);
    g_source_destroy(worker->finished);
    g_source_unref(worker->finished);
    g_clear_pointer(&worker->waiting, worker->type->free_request);
    g_clear_pointer(&worker->running, worker->type->free_request);
    g_clear_pointer(&worker->result, worker->type->free_result);
    g_clear_pointer(&worker->memory, worker->type->free_memory);
    g_object_unref(worker->cancellable);
    g_free(worker);
}

static void lose_patience(gpointer data)
{
    BlWorker *worker = data;
    worker->impatience = 0;
    worker->patience = MIN(2 * worker->patience, MOST_PATIENCE);
    g_cancellable_cancel(worker->cancellable);
}

void bl_worker_submit(BlWorker *worker, gpointer request)
{
    const gboolean already_overtaken = worker->waiting != NULL;
    g_clear_pointer(&worker->waiting, worker->type->free_request);
    worker->waiting = request;
    if (!worker->running) {
        start(worker);
    } else if (!already_overtaken) {
        const gint64 left = worker->patience - (g_get_monotonic_time() - worker->started) / 1000;
        worker->impatience = g_timeout_add_once((guint)MAX(left, 0), lose_patience, worker);
    }
}

gboolean bl_worker_is_busy(const BlWorker *worker)
{
    return worker->running != NULL;
}

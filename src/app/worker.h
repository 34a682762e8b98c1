/* A thread that works on the newest request only. Those that arrive while it is busy replace each
 * other, and a request that is taking long is cancelled in favour of the next. */
#pragma once

#include <gio/gio.h>

typedef struct {
    /* On the thread. `memory` lasts from one call to the next. NULL delivers nothing. */
    gpointer (*work)(gconstpointer request, gpointer *memory, GCancellable *cancellable);
    GDestroyNotify free_request, free_result, free_memory;
} BlWorkerType;

typedef struct BlWorker BlWorker;
/* On the main thread. It takes the result. */
typedef void (*BlDeliver)(gpointer owner, gpointer result);

BlWorker *bl_worker_new(const BlWorkerType *type, BlDeliver deliver, gpointer owner);
/* Cancels the work and waits for it to stop. Nothing is delivered afterwards. */
void bl_worker_free(BlWorker *worker);

/* Takes the request. */
void bl_worker_submit(BlWorker *worker, gpointer request);
gboolean bl_worker_is_busy(const BlWorker *worker);

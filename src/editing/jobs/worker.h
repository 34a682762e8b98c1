/* A thread that runs only the newest job of one type. Those that arrive while it is busy replace
 * each other, and one that is taking long is cancelled in favour of the next. */
#pragma once

#include "editing/jobs/job.h"

typedef struct BlWorker BlWorker;

/* As for bl_job_start, but the owner can be anything that frees the worker before it goes. */
BlWorker *bl_worker_new(const BlJobType *type, GListStore *shown, gpointer owner);
/* Cancels the work and returns at once. */
void bl_worker_free(BlWorker *worker);

/* Copies the data, and takes over what it holds. */
void bl_worker_submit(BlWorker *worker, gconstpointer data);
/* Drops the waiting job, and cancels the running one. */
void bl_worker_cancel(BlWorker *worker);
gboolean bl_worker_is_busy(const BlWorker *worker);

/* One piece of background work. Each has its own meter, which says how far it is and cancels it. */
#pragma once

#include "core/cache.h"

#define BL_TYPE_JOB (bl_job_get_type())
G_DECLARE_FINAL_TYPE(BlJob, bl_job, BL, JOB, GObject)

/* A job's data is a struct that holds its inputs, and then its results too. */
typedef struct {
    gsize size;
    void (*run)(gpointer data, const BlWork *work); /* in another thread */
    GDestroyNotify clear;

    /* The rest is optional, and is called on the main thread while the owner lives. */
    const char *title; /* untranslated; shown until the work names a stage of its own */
    void (*done)(gpointer owner, gpointer data); /* unless it was cancelled */
    void (*cancelled)(gpointer owner);           /* when the user presses Cancel */
    gboolean in_order; /* it runs after all earlier jobs that have this set */
} BlJobType;

/* Copies the type and the data, and takes over what the data holds. The owner is a GObject, or
 * NULL. The job is in `shown`, a list of BlJob that may be NULL, until it ends or is cancelled, and
 * the program does not quit before that. Keep the result only as a weak pointer. */
BlJob *bl_job_start(const BlJobType *type, gconstpointer data, GListStore *shown, gpointer owner);

/* As "Training: 42%", with that share. NULL until it has taken long enough to be shown. */
char *bl_job_describe(BlJob *self, double *share);
/* It does not wait for the thread. NULL is ignored. */
void bl_job_cancel(BlJob *self);
/* The same, and it tells the owner. */
void bl_job_cancel_for_user(BlJob *self);

/* Whether any job of bl_job_start has neither ended nor been cancelled. */
gboolean bl_jobs_are_running(void);
/* Call this at exit. It waits up to ten seconds for cancelled jobs to clean up. */
void bl_jobs_finish(void);

/* For BlWorker: a job that does not hold up the program's end. Its owner need not be a GObject. */
BlJob *bl_job_new(const BlJobType *type, gconstpointer data, gpointer owner);
GThreadPool *bl_job_pool_new(int threads, gboolean exclusive);
/* The job emits "ended" when its thread has finished, cancelled or not, and before `done`. */
void bl_job_run(BlJob *self, GThreadPool *pool, GListStore *shown);

#include "editing/jobs/job.h"

#include "core/meter.h"
#include "editing/signals.h"

#define EXIT_TIMEOUT (10 * G_TIME_SPAN_SECOND)

struct _BlJob {
    GObject parent;
    BlJobType type;
    gpointer data, owner;
    gboolean has_weak_owner, holds_program;
    GCancellable *meter;
    gint64 started;
    GListStore *shown;
};

G_DEFINE_FINAL_TYPE(BlJob, bl_job, G_TYPE_OBJECT)

static guint ended_signal;
static int unfinished, holding;

static void hold_program(BlJob *self, gboolean holds)
{
    if (self->holds_program == holds)
        return;
    self->holds_program = holds;
    holding += holds ? 1 : -1;
    if (g_application_get_default())
        (holds ? g_application_hold : g_application_release)(g_application_get_default());
}

static void leave_list(BlJob *self)
{
    g_autoptr(GListStore) shown = g_steal_pointer(&self->shown);
    guint position = 0;
    if (shown && g_list_store_find(shown, self, &position))
        g_list_store_remove(shown, position);
}

static gboolean finish(gpointer data)
{
    g_autoptr(BlJob) self = data;
    leave_list(self);
    g_signal_emit(self, ended_signal, 0);
    if (self->owner && self->type.done && !g_cancellable_is_cancelled(self->meter))
        self->type.done(self->owner, self->data);
    hold_program(self, FALSE);
    unfinished--;
    return G_SOURCE_REMOVE;
}

static void run(gpointer data, G_GNUC_UNUSED gpointer pool)
{
    BlJob *self = data;
    bl_meter_start(self->meter);
    bl_meter_begin(self->meter, self->type.title);
    self->type.run(self->data, &(BlWork){bl_cache_shared(), self->meter, FALSE});
    bl_meter_stop(self->meter);
    g_idle_add_full(G_PRIORITY_DEFAULT, finish, self, NULL);
}

GThreadPool *bl_job_pool_new(int threads, gboolean exclusive)
{
    return g_thread_pool_new(run, NULL, threads, exclusive, NULL);
}

BlJob *bl_job_new(const BlJobType *type, gconstpointer data, gpointer owner)
{
    BlJob *self = g_object_new(BL_TYPE_JOB, NULL);
    self->type = *type;
    self->data = g_memdup2(data, type->size);
    self->owner = owner;
    return self;
}

void bl_job_run(BlJob *self, GThreadPool *pool, GListStore *shown)
{
    self->started = g_get_monotonic_time();
    /* What the user asked for is shown before what follows from the scene. */
    if (g_set_object(&self->shown, shown))
        g_list_store_insert(
            shown, self->holds_program ? 0 : g_list_model_get_n_items(G_LIST_MODEL(shown)), self);
    unfinished++;
    g_thread_pool_push(pool, g_object_ref(self), NULL);
}

BlJob *bl_job_start(const BlJobType *type, gconstpointer data, GListStore *shown, gpointer owner)
{
    static GThreadPool *pools[2];
    if (!pools[type->in_order])
        pools[type->in_order] = bl_job_pool_new(type->in_order ? 1 : -1, FALSE);
    BlJob *self = bl_job_new(type, data, NULL);
    g_set_weak_pointer(&self->owner, owner);
    self->has_weak_owner = TRUE;
    hold_program(self, TRUE);
    bl_job_run(self, pools[type->in_order], shown);
    g_object_unref(self); /* its run holds it */
    return self;
}

char *bl_job_describe(BlJob *self, double *share)
{
    return bl_meter_is_due(self->started) ? bl_meter_describe(self->meter, share) : NULL;
}

void bl_job_cancel(BlJob *self)
{
    if (!self)
        return;
    g_cancellable_cancel(self->meter);
    hold_program(self, FALSE);
    leave_list(self);
}

void bl_job_cancel_for_user(BlJob *self)
{
    if (g_cancellable_is_cancelled(self->meter) || !self->shown) /* it has ended meanwhile */
        return;
    bl_job_cancel(self);
    if (self->owner && self->type.cancelled)
        self->type.cancelled(self->owner);
}

gboolean bl_jobs_are_running(void)
{
    return holding > 0;
}

void bl_jobs_finish(void)
{
    const gint64 deadline = g_get_real_time() + EXIT_TIMEOUT;
    while (unfinished > 0 && g_get_real_time() < deadline)
        if (!g_main_context_iteration(NULL, FALSE))
            g_usleep(G_TIME_SPAN_MILLISECOND);
}

static void bl_job_finalize(GObject *object)
{
    BlJob *self = BL_JOB(object);
    if (self->has_weak_owner)
        g_clear_weak_pointer(&self->owner);
    self->type.clear(self->data);
    g_free(self->data);
    g_object_unref(self->meter);
    G_OBJECT_CLASS(bl_job_parent_class)->finalize(object);
}

static void bl_job_class_init(BlJobClass *class)
{
    G_OBJECT_CLASS(class)->finalize = bl_job_finalize;
    ended_signal = bl_signal_new(BL_TYPE_JOB, "ended");
}

static void bl_job_init(BlJob *self)
{
    self->meter = bl_meter_new();
}

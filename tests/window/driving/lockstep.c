#include "lockstep.h"

#include "wrap.h"

#define NEVER G_MAXINT /* milliseconds */

DECLARE_WRAPPED(g_get_monotonic_time);
DECLARE_WRAPPED(g_timeout_add);
DECLARE_WRAPPED(g_timeout_add_once);
DECLARE_WRAPPED(g_thread_pool_new);
DECLARE_WRAPPED(g_thread_pool_push);
DECLARE_WRAPPED(g_rand_new);

typedef struct {
    GSource *source;
    gint64 due;
    guint interval;
} Timer;

typedef struct {
    GFunc run;
    gpointer data, pool_data;
    int turn; /* or 0, if it need not wait */
} Job;

static gboolean is_on;
static gint64 now;
static guint32 next_seed;
static GArray *timers;
static GHashTable *pool_functions;

static GMutex lock;
static GCond changed;
static int pushed, released, finished;

gint64 wrapped_g_get_monotonic_time(void)
{
    return is_on ? now : real_g_get_monotonic_time();
}

GRand *wrapped_g_rand_new(void)
{
    return is_on ? g_rand_new_with_seed(next_seed++) : real_g_rand_new();
}

static guint keep_timer(guint id, guint interval)
{
    const Timer timer = {g_source_ref(g_main_context_find_source_by_id(NULL, id)),
                         now + interval * G_TIME_SPAN_MILLISECOND, interval};
    g_array_append_val(timers, timer);
    return id;
}

guint wrapped_g_timeout_add(guint interval, GSourceFunc function, gpointer data)
{
    return is_on ? keep_timer(real_g_timeout_add(NEVER, function, data), interval)
                 : real_g_timeout_add(interval, function, data);
}

guint wrapped_g_timeout_add_once(guint interval, GSourceOnceFunc function, gpointer data)
{
    return is_on ? keep_timer(real_g_timeout_add_once(NEVER, function, data), interval)
                 : real_g_timeout_add_once(interval, function, data);
}

void lockstep_advance(int milliseconds)
{
    now += milliseconds * G_TIME_SPAN_MILLISECOND;
    for (guint i = timers->len; i-- > 0;) {
        Timer *timer = &g_array_index(timers, Timer, i);
        if (g_source_is_destroyed(timer->source)) {
            g_array_remove_index(timers, i);
        } else if (timer->due <= now) {
            g_source_set_ready_time(timer->source, 0);
            timer->due = now + timer->interval * G_TIME_SPAN_MILLISECOND;
        }
    }
}

static void run_in_turn(gpointer data, G_GNUC_UNUSED gpointer pool_data)
{
    g_autofree Job *job = data;
    g_mutex_lock(&lock);
    while (released < job->turn)
        g_cond_wait(&changed, &lock);
    g_mutex_unlock(&lock);

    job->run(job->data, job->pool_data);

    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    finished += job->turn > 0;
    g_cond_broadcast(&changed);
}

GThreadPool *wrapped_g_thread_pool_new(GFunc run, gpointer data, int threads, gboolean exclusive,
                                       GError **error)
{
    GThreadPool *pool = real_g_thread_pool_new(run_in_turn, data, threads, exclusive, error);
    if (!pool_functions)
        pool_functions = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(pool_functions, pool, (gpointer)run);
    return pool;
}

gboolean wrapped_g_thread_pool_push(GThreadPool *pool, gpointer data, GError **error)
{
    Job *job = g_new(Job, 1);
    *job = (Job){(GFunc)g_hash_table_lookup(pool_functions, pool), data, pool->user_data,
                 is_on ? ++pushed : 0};
    return real_g_thread_pool_push(pool, job, error);
}

gboolean lockstep_work(void)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    const gboolean has_work = released < pushed;
    while (released < pushed) {
        released++;
        g_cond_broadcast(&changed);
        while (finished < released)
            g_cond_wait(&changed, &lock);
    }
    return has_work;
}

static void clear_timer(gpointer timer)
{
    g_source_unref(((Timer *)timer)->source);
}

void lockstep_begin(void)
{
    now = real_g_get_monotonic_time();
    timers = g_array_new(FALSE, FALSE, sizeof(Timer));
    g_array_set_clear_func(timers, clear_timer);
    is_on = TRUE;
}

void lockstep_end(void)
{
    lockstep_advance(NEVER);
    lockstep_work();
    is_on = FALSE;
    g_clear_pointer(&timers, g_array_unref);
}

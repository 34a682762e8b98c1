#include "app/trial-runner.h"

#define POLL_INTERVAL 100 /* milliseconds */

struct BlTrialRunner {
    void (*on_progress)(gpointer owner);
    gpointer owner;
    BlTrials *trials;
    GCancellable *cancellable;
    guint poll;
};

BlTrialRunner *bl_trial_runner_new(void (*on_progress)(gpointer owner), gpointer owner)
{
    BlTrialRunner *runner = g_new0(BlTrialRunner, 1);
    runner->on_progress = on_progress;
    runner->owner = owner;
    return runner;
}

/* The threads hold their own reference to the trials, so nothing has to wait for them. */
static void halt(BlTrialRunner *runner)
{
    g_cancellable_cancel(runner->cancellable);
    g_clear_object(&runner->cancellable);
    g_clear_handle_id(&runner->poll, g_source_remove);
}

void bl_trial_runner_free(BlTrialRunner *runner)
{
    halt(runner);
    g_clear_pointer(&runner->trials, bl_trials_unref);
    g_free(runner);
}

static gboolean on_poll(gpointer data)
{
    BlTrialRunner *runner = data;
    if (bl_trials_finished(runner->trials) == bl_trials_planned(runner->trials))
        halt(runner);
    runner->on_progress(runner->owner);
    return G_SOURCE_CONTINUE;
}

static void run(GTask *task, G_GNUC_UNUSED gpointer source, gpointer trials,
                GCancellable *cancellable)
{
    bl_trials_run(trials, (int)g_get_num_processors(), cancellable);
    g_task_return_boolean(task, TRUE);
}

void bl_trial_runner_start(BlTrialRunner *runner, BlTrials *trials)
{
    halt(runner);
    g_clear_pointer(&runner->trials, bl_trials_unref);
    runner->trials = trials;
    if (trials) {
        runner->cancellable = g_cancellable_new();
        runner->poll = g_timeout_add(POLL_INTERVAL, on_poll, runner);
        g_autoptr(GTask) task = g_task_new(NULL, runner->cancellable, NULL, NULL);
        g_task_set_task_data(task, bl_trials_ref(trials), (GDestroyNotify)bl_trials_unref);
        g_task_run_in_thread(task, run);
    }
    runner->on_progress(runner->owner);
}

void bl_trial_runner_stop(BlTrialRunner *runner)
{
    halt(runner);
    runner->on_progress(runner->owner);
}

gboolean bl_trial_runner_is_running(const BlTrialRunner *runner)
{
    return runner->poll != 0;
}

const BlTrials *bl_trial_runner_trials(const BlTrialRunner *runner)
{
    return runner->trials;
}

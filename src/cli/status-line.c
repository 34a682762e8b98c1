#include "cli/status-line.h"

#include "core/meter.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#define INTERVAL (G_USEC_PER_SEC / 20)
#define ERASE_LINE "\r\033[K"

static atomic_int received_signal;

struct BlStatusLine {
    BlWork work;
    gboolean catches_signals;
    GThread *watcher;
    GAsyncQueue *end; /* gets one item, when the work is over */
};

/* A handler may do little more than this, so the watcher does the cancelling. */
static void note_signal(int number)
{
    received_signal = number;
}

static gpointer watch_meter(gpointer data)
{
    const BlStatusLine *line = data;
    const gint64 started = g_get_monotonic_time();
    gboolean has_written = FALSE;
    while (!g_async_queue_timeout_pop(line->end, INTERVAL)) {
        if (received_signal)
            g_cancellable_cancel(line->work.cancellable);
        g_autofree char *text = isatty(STDERR_FILENO) && bl_meter_is_due(started)
                                    ? bl_meter_describe(line->work.cancellable, &(double){0})
                                    : NULL;
        if (text)
            fprintf(stderr, ERASE_LINE "%s", text);
        has_written |= text != NULL;
    }
    if (has_written)
        fputs(ERASE_LINE, stderr);
    return NULL;
}

BlStatusLine *bl_status_line_new(void)
{
    BlStatusLine *line = g_new(BlStatusLine, 1);
    *line = (BlStatusLine){{.cancellable = bl_meter_new()}, .end = g_async_queue_new()};
    bl_meter_start(line->work.cancellable);
    line->watcher = g_thread_new("status", watch_meter, line);
    return line;
}

void bl_status_line_catch_signals(BlStatusLine *line)
{
    line->catches_signals = TRUE;
    signal(SIGINT, note_signal);
    signal(SIGTERM, note_signal);
}

void bl_status_line_free(BlStatusLine *line)
{
    g_async_queue_push(line->end, line);
    g_thread_join(line->watcher);
    if (line->catches_signals) {
        signal(SIGINT, SIG_DFL);
        signal(SIGTERM, SIG_DFL);
    }
    if (received_signal) /* so that a shell's loop stops too */
        raise(received_signal);
    bl_meter_stop(line->work.cancellable);
    g_object_unref(line->work.cancellable);
    g_async_queue_unref(line->end);
    g_free(line);
}

const BlWork *bl_status_line_work(BlStatusLine *line, BlCache *cache)
{
    line->work.cache = cache;
    return &line->work;
}

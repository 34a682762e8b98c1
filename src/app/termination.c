#include "app/termination.h"

#include "app/window/window.h"
#include "editing/jobs/job.h"

#ifdef G_OS_UNIX
#include <glib-unix.h>

#define POLL_INTERVAL 20 /* milliseconds */
#define MOST_POLLS 250   /* so that a stuck disk does not keep the program alive */

static gboolean end_when_written(gpointer signal_number)
{
    static int polls;
    gboolean is_written = TRUE;
    for (const GList *window =
             gtk_application_get_windows(GTK_APPLICATION(g_application_get_default()));
         window; window = window->next)
        is_written &= !BL_IS_WINDOW(window->data) || bl_window_flush(window->data);
    if ((is_written && !bl_jobs_are_running()) || ++polls > MOST_POLLS) {
        signal(GPOINTER_TO_INT(signal_number), SIG_DFL);
        raise(GPOINTER_TO_INT(signal_number));
    }
    return G_SOURCE_CONTINUE;
}

static gboolean on_signal(gpointer signal_number)
{
    g_timeout_add(POLL_INTERVAL, end_when_written, signal_number);
    return G_SOURCE_REMOVE; /* so a second signal ends the program at once */
}

void bl_flush_before_termination(void)
{
    static const int numbers[] = {SIGTERM, SIGINT, SIGHUP};
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++) {
        struct sigaction present;
        if (sigaction(numbers[i], NULL, &present) == 0 &&
            present.sa_handler != SIG_IGN) /* as under nohup */
            g_unix_signal_add(numbers[i], on_signal, GINT_TO_POINTER(numbers[i]));
    }
}
#else
void bl_flush_before_termination(void)
{
}
#endif

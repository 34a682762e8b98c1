/* Takes the program's clock, timers, threads and chance into the test's hands, so that what happens
 * follows from the test's actions alone, on a busy machine as on an idle one. The linker puts these
 * in front of GLib's functions. GTK keeps its own time, so animations still run. */
#pragma once

#include <glib.h>

void lockstep_begin(void);
/* Lets everything that is still held go on by itself. */
void lockstep_end(void);

/* Moves the clock on. The timers that fall due are handled with the next events. */
void lockstep_advance(int milliseconds);
/* Runs the jobs that are waiting now, one at a time, oldest first. FALSE if there were none. */
gboolean lockstep_work(void);

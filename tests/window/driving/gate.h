/* Makes work as slow as a test needs, with no clock. At a closed gate a thread waits until the gate
 * is opened, even if its work is cancelled, so whatever waits for that thread hangs. The linker
 * puts the gates in front of the real functions. */
#pragma once

#include <glib.h>

typedef enum {
    GATE_TRAINING,      /* what is in the cache does not pass here */
    GATE_PART_TRAINING, /* on some of the points, as for an anchor */
    GATE_EXPORTING,
    GATE_WRITING,
    GATE_READING,
    GATE_LESSON_WORK, /* a check, a handout or a marking */
    N_GATES,
} Gate;

void gate_close(Gate gate);
void gate_open(Gate gate);
/* How many threads are held there now. */
int gate_held(Gate gate);
/* How many threads have left it to find their work cancelled. Writing is never cancelled. */
int gate_cancelled(Gate gate);

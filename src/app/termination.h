#pragma once

/* When the system or a terminal ends the program, it first writes what it would have written soon.
 * Unsaved scenes then come back at the next launch, as after a crash. */
void bl_flush_before_termination(void);

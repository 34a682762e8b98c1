#pragma once

#include <glib.h>

/* Random use of the window, as the lines that test-monkey.c performs. They follow from the seed
 * alone, and a longer script starts with the shorter one. */
GStrv monkey_script(guint32 seed, int actions);

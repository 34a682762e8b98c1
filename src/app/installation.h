/* Finds the program's own files next to its executable, so that it runs from any prefix and from
 * the build folder. */
#pragma once

#include <gio/gio.h>

void bl_bind_translations(void);
GSettings *bl_preferences_new(void);

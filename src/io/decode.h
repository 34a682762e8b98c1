#pragma once

#include <glib.h>

/* The bytes as UTF-8, with "\n" for every line end and no byte order mark. Without an `encoding`,
 * valid UTF-8 is taken as it is, and for anything else the encoding is detected. `guessed`, unless
 * NULL, then receives its name, if no byte order mark left it beyond doubt. */
char *bl_text_decode(GBytes *bytes, const char *encoding, char **guessed, GError **error);

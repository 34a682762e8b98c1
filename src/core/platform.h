/* What differs between Windows and other systems, and GLib does not hide. */
#pragma once

#include <glib.h>

/* Sets up the locale and the standard streams. Returns the program's arguments, which on Windows
 * are in UTF-8. */
GStrv bl_platform_start(char **argv);

/* The path without symbolic links. NULL if there is no such file, and always on Windows, which
 * itself reads "folder/.." as text. */
char *bl_path_resolve(const char *path);
/* A name for whatever standard input reads from. */
char *bl_standard_input_path(void);

/* Opens or creates a file, and locks it until it is closed or the process ends. Returns its
 * descriptor, or −1 if another descriptor holds the lock. Others can still read the file. */
int bl_open_locked(const char *path);

/* Calls the function untranslated and with a decimal point. Other threads keep their language. */
char *bl_call_in_c_locale(char *(*function)(gconstpointer data), gconstpointer data);
/* Makes large blocks go back to the system once freed. Otherwise each thread keeps its own. */
void bl_platform_trim_heap(void);
/* Asks for large pages under a large block that is about to be filled, as they fault far less. */
void bl_platform_expect_filling(void *block, gsize bytes);

#ifdef G_OS_WIN32
/* Whether the user has chosen the dark mode for programs. */
gboolean bl_windows_prefers_dark(void);
#endif

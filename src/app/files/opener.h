/* Brings data and scenes into a window: from files, drops and the clipboard. It reads in
 * the background. For a lesson it emits
 * "lesson-read", with the BlLesson and its GFile, which may be NULL. */
#pragma once

#include "cli/opening.h"
#include "editing/files/saver.h"

#include <gtk/gtk.h>

#define BL_TYPE_OPENER (bl_opener_get_type())
G_DECLARE_FINAL_TYPE(BlOpener, bl_opener, BL, OPENER, GObject)

/* It adds its actions and a drop target to the window, which must outlive it. */
BlOpener *bl_opener_new(GtkWindow *window, BlDocument *document, BlSaver *saver,
                        GSettings *preferences);
/* Only the newest reading counts, so this cancels the one before. May be NULL. */
void bl_opener_replace_reading(BlOpener *self, BlJob *reading);
/* Shows what the command line opened: the page and its notes, the import dialog, or an error. */
void bl_opener_follow_launch(BlOpener *self, BlOpened *opened, const GError *error);

/* A bar that says how far a window's jobs are, with a button to cancel the one on show. It is
 * hidden while there is none. It gives its window the actions "work.cancel" and "work.start-again".
 */
#pragma once

#include "editing/document/document.h"

#include <adwaita.h>

#define BL_TYPE_WORK_BAR (bl_work_bar_get_type())
G_DECLARE_FINAL_TYPE(BlWorkBar, bl_work_bar, BL, WORK_BAR, AdwBin)

/* Makes it show the document's jobs, and offer to resume those that were cancelled. */
void bl_work_bar_bind(BlWorkBar *self, BlDocument *document);
/* The list of jobs that is shown in the window that holds the widget. */
GListStore *bl_window_jobs(gpointer widget);
/* For a dialog that closes when its job is cancelled. */
void bl_destroy_window(gpointer window);

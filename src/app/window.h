#pragma once

#include "app/canvas.h"
#include "app/document.h"
#include "app/recovery.h"
#include "cli/arguments.h"

#include <adwaita.h>

#define BL_TYPE_WINDOW (bl_window_get_type())
G_DECLARE_FINAL_TYPE(BlWindow, bl_window, BL, WINDOW, AdwApplicationWindow)

BlWindow *bl_window_new(GtkApplication *application, const BlScene *scene);
BlDocument *bl_window_document(BlWindow *self);
BlCanvas *bl_window_canvas(BlWindow *self);
BlRecovery *bl_window_recovery(BlWindow *self);
/* Whether it is loading, training or painting. */
gboolean bl_window_is_busy(BlWindow *self);

/* The text is shown as it is, never as markup. */
void bl_window_toast(BlWindow *self, const char *text, gboolean offer_undo);
/* Reads the file in the background, and asks before unsaved work gives way to it. */
void bl_window_open_path(BlWindow *self, const char *path);
/* Follows up what the command line opened: its notes, a choice to make, or why it failed. */
void bl_window_adopt(BlWindow *self, const BlArguments *arguments, BlOpened *opened,
                     const GError *error);

#pragma once

#include "editing/files/saver.h"

#include <gtk/gtk.h>

/* The saver of a window's own scene. It adds the actions "save" and "save-as" to the window. */
BlSaver *bl_scene_saver_new(GtkWindow *window, BlDocument *document);

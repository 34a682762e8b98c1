#pragma once

#include "app/files/saver.h"

/* The saver of a window's own scene. It adds the actions "save" and "save-as" to the window. */
BlSaver *bl_scene_saver_new(GtkWindow *window, BlDocument *document);

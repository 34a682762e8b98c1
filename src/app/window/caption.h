/* The scene's caption and task. It takes a few lines at most, and scrolls through the rest. */
#pragma once

#include "editing/document/document.h"

#include <gtk/gtk.h>

#define BL_TYPE_CAPTION (bl_caption_get_type())
G_DECLARE_FINAL_TYPE(BlCaption, bl_caption, BL, CAPTION, GtkWidget)

void bl_caption_bind(BlCaption *self, BlDocument *document);

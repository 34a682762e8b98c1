#pragma once

#include "editing/document/document.h"

#include <gtk/gtk.h>

/* Lets the user edit the scene's title, caption and names. */
void bl_words_dialog_present(GtkWindow *parent, BlDocument *document);

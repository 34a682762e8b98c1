/* Remembers how the user arranged the window, and which bounds they starred. */
#pragma once

#include "editing/document/document.h"

#include <gtk/gtk.h>

/* A page with no layout or no stars of its own gets the remembered ones. */
void bl_remember_layout(GtkWidget *window, BlDocument *document, GSettings *preferences);

/* The drop-down lists of sources and of learners. They act through the window's actions. */
#pragma once

#include "editing/document/document.h"

#include <gtk/gtk.h>

GtkWidget *bl_source_chooser_new(BlDocument *document);
GtkWidget *bl_learner_chooser_new(BlDocument *document);

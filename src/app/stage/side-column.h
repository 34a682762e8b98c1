/* The column beside the stage: the result card, the list of every bound, and a small view. */
#pragma once

#include "editing/document/document.h"

#include <adwaita.h>

#define BL_TYPE_SIDE_COLUMN (bl_side_column_get_type())
G_DECLARE_FINAL_TYPE(BlSideColumn, bl_side_column, BL, SIDE_COLUMN, GtkBox)

void bl_side_column_bind(BlSideColumn *self, BlDocument *document, GSettings *preferences);
/* There is then no room for the small view. */
void bl_side_column_set_presenting(BlSideColumn *self, gboolean presenting);

/* The sidebar's choice of columns, classes and scaling. It shows only for points from a file. */
#pragma once

#include "editing/document/document.h"

#include <adwaita.h>

#define BL_TYPE_TABLE_PANEL (bl_table_panel_get_type())
G_DECLARE_FINAL_TYPE(BlTablePanel, bl_table_panel, BL, TABLE_PANEL, AdwBin)

void bl_table_panel_bind(BlTablePanel *self, BlDocument *document);

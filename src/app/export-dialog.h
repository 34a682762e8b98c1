#pragma once

#include "app/window.h"

#define BL_TYPE_EXPORT_DIALOG (bl_export_dialog_get_type())
G_DECLARE_FINAL_TYPE(BlExportDialog, bl_export_dialog, BL, EXPORT_DIALOG, AdwWindow)

void bl_export_dialog_present(BlWindow *window);

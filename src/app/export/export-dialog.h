#pragma once

#include "editing/document/document.h"

#include <adwaita.h>

#define BL_TYPE_EXPORT_DIALOG (bl_export_dialog_get_type())
G_DECLARE_FINAL_TYPE(BlExportDialog, bl_export_dialog, BL, EXPORT_DIALOG, AdwWindow)

/* `zoom`, unless NULL, is the part of the plane that the picture shows. */
void bl_export_dialog_present(GtkWindow *parent, BlDocument *document, const BlBox *zoom);

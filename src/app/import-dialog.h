/* Lets the user choose a table's columns and classes, with a live preview. */
#pragma once

#include "app/window.h"
#include "io/table.h"

#define BL_TYPE_IMPORT_DIALOG (bl_import_dialog_get_type())
G_DECLARE_FINAL_TYPE(BlImportDialog, bl_import_dialog, BL, IMPORT_DIALOG, AdwWindow)

/* Takes the table. `path` is NULL for pasted cells. */
void bl_import_dialog_present(BlWindow *window, BlTable *table, const char *path, gboolean as_test);

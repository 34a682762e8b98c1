/* Lets the user choose a table's sheet, columns and classes, with a live preview. */
#pragma once

#include "editing/files/importer.h"

#include <adwaita.h>

#define BL_TYPE_IMPORT_DIALOG (bl_import_dialog_get_type())
G_DECLARE_FINAL_TYPE(BlImportDialog, bl_import_dialog, BL, IMPORT_DIALOG, AdwWindow)

typedef struct {
    BlImportKind kind;
    BlTable *const *tables; /* several are the sheets of a workbook */
    guint table_count;
    GFile *file; /* NULL for pasted cells */
    const BlScene *scene;
} BlImport;

typedef void (*BlImported)(gpointer owner, const BlScene *scene, GFile *file, BlImportKind kind);

/* `imported` is not called if the user cancels. The owner must live as long as the parent. */
void bl_import_dialog_present(GtkWindow *parent, const BlImport *import, BlImported imported,
                              gpointer owner);

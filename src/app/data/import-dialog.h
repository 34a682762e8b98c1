/* Lets the user choose a table's sheet, columns and classes, and correct what its reader guessed,
 * with a live preview. */
#pragma once

#include "editing/files/importer.h"

#include <adwaita.h>

#define BL_TYPE_IMPORT_DIALOG (bl_import_dialog_get_type())
G_DECLARE_FINAL_TYPE(BlImportDialog, bl_import_dialog, BL, IMPORT_DIALOG, AdwWindow)

typedef struct {
    BlImportKind kind;
    BlTable *const *tables; /* several are the sheets of a workbook */
    guint table_count;      /* 0 if the file cannot be read until its encoding is chosen */
    GFile *file;            /* where the tables can be read again; or else: */
    const char *pasted;     /* NULL if they cannot */
    const BlScene *scene;
} BlImport;

typedef void (*BlImported)(gpointer owner, const BlScene *scene, GFile *file, BlImportKind kind);

/* `imported` is not called if the user cancels. The owner must live as long as the parent. */
void bl_import_dialog_present(GtkWindow *parent, const BlImport *import, BlImported imported,
                              gpointer owner);

/* What the readers of workbooks share: a sheet's cells on their way into a table. */
#pragma once

#include "table/table.h"

#define BL_MAX_SHEET_ROWS (1 << 24)

typedef enum {
    BL_STORED_TEXT,
    BL_STORED_NUMBER,
    BL_STORED_ERROR,   /* such as #DIV/0! */
    BL_STORED_NOTHING, /* a formula that was saved without its value */
} BlStored;

typedef struct {
    BlTable *table;  /* its rows are not yet of one width */
    GArray *merges;  /* of cells, down a column */
    int line, width; /* of the row that is open */
    GError *failure; /* once it is set, cells are ignored */
} BlSheet;

BlSheet bl_sheet_new(void);
void bl_sheet_clear(BlSheet *sheet);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BlSheet, bl_sheet_clear)
/* Rows and columns count from 0, and cells must come in order. Empty text is ignored. */
void bl_sheet_put(BlSheet *sheet, gint64 row, gint64 column, BlStored stored, const char *text);
/* The cell's value also stands in the rows below it, down to the last. */
void bl_sheet_merge(BlSheet *sheet, gint64 row, gint64 column, gint64 last_row);
/* Call it once. `rulings` is as in BlLayout. */
BlTable *bl_sheet_finish(BlSheet *sheet, const GArray *rulings, GError **error);

/* An open workbook of either kind. */
typedef struct {
    GBytes *zip;
    gsize room; /* for what is unpacked */
    /* Gets each sheet's name, and says whether to read it. */
    gboolean (*wants)(gpointer reader, const char *name, gboolean is_hidden);
    /* Gets each sheet that was wanted. */
    void (*take)(gpointer reader, const char *name, BlSheet *sheet);
    gpointer reader;
} BlWorkbook;

gboolean bl_xlsx_read(BlWorkbook *workbook, GError **error);
gboolean bl_ods_read(BlWorkbook *workbook, GError **error);

/* What the readers of workbooks share. A sheet is read by way of its CSV, so both give one result.
 */
#pragma once

#include "table/table.h"

#define BL_MAX_SHEET_ROWS (1 << 24)

typedef struct {
    GString *csv;   /* its rows are not yet of one width */
    GArray *widths; /* int: the cells that each line of it has */
    GArray *merges; /* of cells, down a column */
    int width;
    gboolean has_number_cells;
} BlSheet;

BlSheet bl_sheet_new(void);
void bl_sheet_clear(BlSheet *sheet);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BlSheet, bl_sheet_clear)
/* Rows and columns count from 0, and cells must come in order. An empty one is ignored. */
gboolean bl_sheet_put(BlSheet *sheet, gint64 row, gint64 column, const char *text, GError **error);
/* The text of a cell that the workbook stores as a number, which no decimal mark can change. */
char *bl_sheet_number(BlSheet *sheet, const char *stored);
/* The cell's value also stands in the rows below it, down to the last. */
void bl_sheet_merge(BlSheet *sheet, gint64 row, gint64 column, gint64 last_row);
BlTable *bl_sheet_to_table(const BlSheet *sheet, GError **error);

/* An open workbook of either kind. */
typedef struct {
    GBytes *zip;
    gsize room; /* for what is unpacked */
    /* Gets each sheet's name, and says whether to read it. */
    gboolean (*wants)(gpointer reader, const char *name, gboolean is_hidden);
    /* Gets each sheet that was wanted: its cells, or else why they could not be read. */
    void (*take)(gpointer reader, const char *name, const BlSheet *sheet, const GError *failure);
    gpointer reader;
} BlWorkbook;

/* Each gets the part of the archive by which it was recognised. */
gboolean bl_xlsx_read(BlWorkbook *workbook, GBytes *workbook_xml, GError **error);
gboolean bl_ods_read(BlWorkbook *workbook, GBytes *content_xml, GError **error);

gboolean bl_xml_parse(GBytes *xml, const GMarkupParser *parser, gpointer data, GError **error);
/* These two ignore the prefix of a namespace. The second returns "" for none. */
gboolean bl_xml_is(const char *name, const char *wanted);
const char *bl_xml_attribute(const char **names, const char **values, const char *wanted);

/* The cells of a data file, in whichever format it came. It is reference-counted, and never changed
 * once it is shared. */
#pragma once

#include "core/sample.h"
#include "io/number.h"

#define BL_MAX_COLUMNS 1000
/* Reading stops here. It leaves room for rows that will be skipped. */
#define BL_MAX_ROWS (2 * BL_MAX_POINTS)

typedef struct {
    int line;
    int first_cell, width;
} BlRow;

typedef struct {
    GString *text; /* the cells, each ended by a NUL */
    GArray *cells; /* guint32: where each starts */
    GArray *rows;  /* BlRow */

    int width;
    GPtrArray *names; /* for the first columns, or all or none; "" for no name */
    int label_column; /* as the file itself declares it; else −1 */
    gboolean is_aside[BL_MAX_COLUMNS + 1]; /* the file marks the column as not being data */
    gboolean exact_labels;                 /* labels that are written differently are different */
    const char
        *stated_labels[2];    /* the negative and the positive one, if the file says; in `text` */
    int first_feature;        /* in LIBSVM data, the index of the first column, 0 or 1; else −1 */
    char *sheet;              /* its name in a workbook; else NULL */
    BlDecimalMark usual_mark; /* what the format suggests when the numbers do not tell */
    gboolean has_number_cells; /* a workbook stores them with a point, whatever its language */
    GPtrArray *notes;          /* sentences on what was skipped */
} BlTable;

BlTable *bl_table_new(void);
BlTable *bl_table_ref(const BlTable *table);
void bl_table_unref(BlTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlTable, bl_table_unref)

int bl_table_height(const BlTable *table);
const BlRow *bl_table_row(const BlTable *table, int row);
/* "" beyond the end of the row. */
const char *bl_table_cell(const BlTable *table, int row, int column);
/* "" when the column has none. */
const char *bl_table_name(const BlTable *table, int column);
int bl_table_count_numbers(const BlTable *table, int row);

/* Empty, NA, ? and the like. A lone dash or dot is missing only where a number belongs. */
gboolean bl_cell_is_missing(const char *cell, gboolean as_number);

/* For the readers. Cells are trimmed, and control characters in them become spaces. */
void bl_table_add_cell(BlTable *table, const char *text, gsize length);
/* Ends a row of the cells added since the last. A row of empty cells is dropped. */
gboolean bl_table_end_row(BlTable *table, int line, GError **error);
/* Gives a cell the text of the one above it. Both must exist. */
void bl_table_repeat_above(BlTable *table, int row, int column);
/* Keeps the rows for which `kept` is set. */
void bl_table_keep_rows(BlTable *table, const gboolean *kept);
void bl_table_note(BlTable *table, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Sets an error that starts "Line N: ", and returns FALSE. */
gboolean bl_fail_at_line(GError **error, int line, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Steps through a text's lines. Start with {.next = text}. */
typedef struct {
    const char *next;
    const char *start; /* not ended by a NUL */
    gsize length;
    int number;
} BlLines;

gboolean bl_lines_next(BlLines *lines);
/* The current line without the space round it. */
char *bl_lines_stripped(const BlLines *lines);

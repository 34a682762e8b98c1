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

/* A row with numbers in it that could be a point, or else a header or a total. */
typedef struct {
    int line;
    gboolean is_point;
    char *cells; /* the first of them, to show. NULL in a ruling of the user's */
} BlRuling;

typedef struct {
    GString *text; /* the cells, each ended by a NUL */
    GArray *cells; /* where each starts, and whether it is a stored number */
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
    int unsaved_formula_line; /* the first that has a formula without a value; else 0 */
    char *encoding;           /* that it was read in, unless that was beyond doubt */
    gboolean is_encoding_guessed; /* then the first note says so */
    GArray *rulings;              /* BlRuling: what the reader took its doubtful rows for */
    GPtrArray *notes;             /* sentences on what was skipped */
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
/* A number that a workbook stored is taken as it is. Only text depends on the decimal mark. */
BlNumber bl_table_number(const BlTable *table, int row, int column, BlDecimalMark assumed);
gboolean bl_table_is_stored_number(const BlTable *table, int row, int column);
int bl_table_count_numbers(const BlTable *table, int row);
/* About as many bytes as it would have as CSV. */
gsize bl_table_size(const BlTable *table);
/* Whether reading it took a guess that the user should see: at its encoding, or that a row of
 * numbers is no point. */
gboolean bl_table_was_guessed(const BlTable *table);

/* Empty, NA, ? and the like. A lone dash or dot is missing only where a number belongs. */
gboolean bl_cell_is_missing(const char *cell, gboolean as_number);

/* For the readers. Cells are trimmed, and control characters in them become spaces. */
void bl_table_add_cell(BlTable *table, const char *text, gsize length);
/* The digits are as in XML Schema's double. */
void bl_table_add_number(BlTable *table, const char *digits, gsize length);
/* Ends a row of the cells added since the last. A row of empty cells is dropped. */
gboolean bl_table_end_row(BlTable *table, int line, GError **error);
/* Fills every row up to this width with empty cells. */
void bl_table_pad_rows(BlTable *table, int width);
/* Gives a cell the text of the one above it. Both must exist. */
void bl_table_repeat_above(BlTable *table, int row, int column);
/* Keeps the rows for which `kept` is set. */
void bl_table_keep_rows(BlTable *table, const gboolean *kept);
void bl_table_note(BlTable *table, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* If the table has formulas without values, it makes them the cause of this failure. */
void bl_table_blame_formulas(const BlTable *table, GError **error);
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


#pragma once

#include "table/table.h"

/* Detects the format from the content, and reads it. `rulings` is as in BlLayout. The rest of this
 * file is for the readers. */
BlTable *bl_table_read(const char *text, const GArray *rulings, GError **error);

gboolean bl_arff_detect(const char *text);
BlTable *bl_arff_read(const char *text, GError **error);

gboolean bl_libsvm_detect(const char *text);
BlTable *bl_libsvm_read(const char *text, GError **error);

BlTable *bl_delimited_read(const char *text, const GArray *rulings, GError **error);

typedef struct {
    const GArray *rulings;    /* BlRuling: the user's, which overrule the guesses; or NULL */
    const BlTable *commented; /* the cells of a comment that may be the header; or NULL */
    gboolean is_aligned;      /* spaces part the cells */
} BlLayout;

/* Separates the header and the data from titles and footers, and leaves only the data as rows. */
gboolean bl_layout_find(BlTable *table, const BlLayout *layout, GError **error);
/* The commonest width among the rows that have numbers; 0 when none has. */
int bl_layout_usual_width(const BlTable *table);

/* First rows that have numbers in them, but are no points. */
gboolean bl_row_names_columns(const BlTable *table, int row);
gboolean bl_row_counts_rows(const BlTable *table, int row, int usual_width);

/* Leaves out the rows of totals, means and the like, with a note. The table has no header row. */
void bl_table_drop_summaries(BlTable *table, const GArray *rulings);

/* Whether a doubtful row is a point: as the user has ruled, or else as guessed. The table keeps the
 * answer, for the user to see. */
gboolean bl_row_settle(BlTable *table, int row, gboolean guess, const GArray *rulings);

#pragma once

#include "lessons/lesson.h"
#include "readers/dataset.h"
#include "readers/workbooks/workbook.h"

/* What a file or a paste turned out to hold: a page, a lesson or a table. */
typedef struct {
    BlPage page; /* its scene is NULL for a table */
    BlLesson *lesson;
    GPtrArray *notes; /* sentences on what reading the page ignored */
    BlTable *table;
    GPtrArray *sheets; /* BlTable: of a workbook, those that were read. `table` is the first */
    char *etag;        /* the version of the file that was read */
} BlInput;

/* What the user has said about how to read a file. Zeros leave it all to be found out. */
typedef struct {
    const char *encoding;
    BlSheetChoice sheet;
    const GArray *rulings; /* BlRuling: which doubtful rows are points */
} BlReading;

/* `reading` may be NULL in each of these. */
BlInput *bl_input_from_bytes(GBytes *bytes, const BlReading *reading, GError **error);
BlInput *bl_input_from_text(const char *text, GError **error);
BlInput *bl_input_from_file(GFile *file, const BlReading *reading, GCancellable *cancellable,
                            GError **error);
/* The path "-" is standard input. */
BlInput *bl_input_from_path(const char *path, const BlReading *reading, GError **error);
/* Its points, as unlabelled ones for the data. */
BlSample *bl_input_as_unlabelled(const BlInput *input, const BlData *data, const BlChoices *choices,
                                 GPtrArray *notes, GError **error);
void bl_input_free(BlInput *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlInput, bl_input_free)

/* The numbers of a comparison: a column for each learner, and a row for each count, risk or bound.
 */
#pragma once

#include "study/compared.h"
#include "views/view.h"

typedef struct {
    const char *name;
    BlItem item;
    char *cells[BL_MAX_COMPARED];
    int notes[BL_MAX_COMPARED]; /* why a cell has no guarantee, counting from 1; else 0 */
} BlCompareRow;

typedef struct {
    GArray *rows;
    GPtrArray *notes;
} BlCompareTable;

BlCompareTable bl_compare_table_new(const BlCompared *compared, const BlViewState *state);
void bl_compare_table_clear(BlCompareTable *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BlCompareTable, bl_compare_table_clear)

static inline char bl_compared_letter(int index)
{
    return (char)('A' + index);
}

char *bl_compare_csv(const BlViewInput *input);
char *bl_compare_latex(const BlViewInput *input);

/* Notes go by letters, since a raised digit after a number reads as part of it. */
static inline char bl_note_letter(guint note)
{
    return (char)('a' + (note - 1) % 26);
}

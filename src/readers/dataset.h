/* Labelled points, taken from a table. */
#pragma once

#include "readers/columns.h"
#include "study/data.h"

/* What the user has said about a file. NULL leaves a choice to be inferred. */
typedef struct {
    const char *columns[BL_N_ROLES]; /* each a name or a 1-based number */
    const char *positive, *negative; /* with only one, all other labels are the other class */
    gboolean is_test;                /* a test set need not have both classes */
    gboolean projects;               /* the coordinates are principal components */
    int axis_choices;                /* as in BlMapping */
    /* For a test set, from its training set: */
    const BlProjection *projection;
    BlDecimalMark mark;
} BlChoices;

typedef struct {
    BlSample *points;
    BlMapping mapping;
    BlProjection *projection; /* or NULL; fitted to all the points, unless it was given */
    BlBacking backing;
    GPtrArray *notes; /* sentences on all that was skipped or guessed */
} BlDataset;

/* Fails with BL_ERROR_CHOICE when the user has to say more. */
BlDataset *bl_dataset_new(const BlTable *table, const BlChoices *choices, GError **error);
void bl_dataset_free(BlDataset *dataset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlDataset, bl_dataset_free)

/* Replaces all of the data but its settings. It may add to the dataset's notes. */
void bl_dataset_fill(const BlDataset *dataset, BlScale scale, const char *file_name, BlData *data);
/* Makes it the data's test set. */
void bl_dataset_fill_test(const BlDataset *dataset, BlData *data);

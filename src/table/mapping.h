/* How a table's rows became points. Other files are read by the same rules. */
#pragma once

#include "io/number.h"

typedef enum {
    BL_ROLE_X,
    BL_ROLE_Y,
    BL_ROLE_LABEL,
    BL_N_ROLES,
} BlRole;

typedef struct {
    int column[BL_N_ROLES]; /* from 0 */
} BlColumns;

/* A value that owns references to its parts. All its words are the file's own. */
typedef struct {
    int width;                     /* of the table; 0 if the points came from none */
    BlColumns columns;             /* with a projection, only the label's counts */
    GRefString *names[BL_N_ROLES]; /* of those columns; NULL for none */
    /* The labels of the classes. If just one is NULL and `has_rest`, it takes all the other labels.
     */
    GRefString *positive, *negative;
    gboolean has_rest;
    int first_feature;  /* as in the table */
    BlDecimalMark mark; /* that the coordinates were written with, if they showed it */
    int axis_choices; /* how many choices of axes these were picked from by eye; 0 if they were not
                       */
} BlMapping;

BlMapping bl_mapping_copy(const BlMapping *mapping);
void bl_mapping_clear(BlMapping *mapping);
gboolean bl_mapping_equal(const BlMapping *a, const BlMapping *b);
gboolean bl_mapping_same_classes(const BlMapping *a, const BlMapping *b);

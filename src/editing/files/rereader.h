/* Reads a table again with the user's corrections, off the main thread. */
#pragma once

#include "editing/jobs/worker.h"
#include "table/table.h"

typedef struct {
    GFile *file;            /* NULL for pasted cells */
    char *pasted;           /* or NULL */
    char *encoding, *sheet; /* each may be NULL */
    GArray *rulings;        /* BlRuling */

    /* The result is one of these. */
    BlTable *table;
    char *problem;
} BlRereadJob;

/* It takes over all that a submitted BlRereadJob holds, and `done` gets that job. */
BlWorker *bl_rereader_new(void (*done)(gpointer owner, gpointer job),
                          void (*cancelled)(gpointer owner), GListStore *shown, gpointer owner);

/* A job that makes a file's contents and writes them. */
#pragma once

#include "editing/jobs/job.h"

/* `name` is the file's. */
typedef GBytes *(*BlMake)(gconstpointer subject, const char *name, const BlWork *work,
                          GError **error);

typedef struct {
    BlMake make;
    gpointer subject; /* which the job then owns */
    GDestroyNotify free_subject;
    GFile *file;
    GFile *source; /* optional: a file that must not be replaced */
    /* `sentence` says what was written, or why nothing was. */
    void (*done)(gpointer owner, gboolean written, const char *sentence);
    void (*cancelled)(gpointer owner); /* optional */
} BlProduction;

/* `shown` and `owner` are as for bl_job_start. */
void bl_produce(const BlProduction *production, GListStore *shown, gpointer owner);

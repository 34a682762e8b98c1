/* Makes a file's contents and writes them, off the main thread. */
#pragma once

#include "io/file.h"

/* `name` is the file's. It may leave a few sentences for the user in `remark`. */
typedef GBytes *(*BlMake)(gconstpointer subject, const char *name, char **remark, GError **error);

typedef struct {
    BlMake make;
    gpointer subject; /* which the job then owns */
    GDestroyNotify free_subject;
    GFile *file;
    GFile *source; /* optional: a file that must not be replaced */
    gboolean must_be_new;
    /* Optional. `sentence` says what was written, or why nothing was. Not called if cancelled. */
    void (*done)(gpointer owner, gboolean written, const char *sentence, const char *remark);
    GCancellable *meter; /* optional: `make` finds it as the current cancellable */
} BlProduction;

void bl_produce(const BlProduction *production, gpointer owner);

/* Turns a table and the user's choices into a scene, off the main thread. */
#pragma once

#include "editing/jobs/worker.h"
#include "readers/remap.h"

typedef enum {
    BL_IMPORT_NEW, /* it also clears the title, caption, task and pins */
    BL_IMPORT_TEST,
    BL_IMPORT_AGAIN, /* from the scene's own table */
} BlImportKind;

typedef struct {
    BlImportKind kind;
    const BlTable *table;
    const BlScene *scene;
    GFile *file; /* NULL for pasted cells */
    BlOwnedChoices *choices;
    gboolean pays; /* the axes were picked by eye from all those that the table offers */
    gboolean wants_pairs;

    /* The results. One of the first two is set. */
    BlScene *imported;
    char *problem;
    char *notes;   /* with a scene */
    GArray *pairs; /* BlPair, if they were wanted and there is more than one */
} BlImportJob;

/* `done` gets a BlImportJob. */
BlWorker *bl_importer_new(void (*done)(gpointer owner, gpointer job),
                          void (*cancelled)(gpointer owner), GListStore *shown, gpointer owner);
/* It takes the job's choices, and copies the rest. */
void bl_importer_submit(BlWorker *importer, const BlImportJob *job);

/* A copy of the scene with the dataset in it. It may add to the dataset's notes. */
BlScene *bl_scene_with_dataset(const BlScene *scene, const BlDataset *dataset, GFile *file,
                               BlImportKind kind);
/* What the choice of axes costs the bounds, in words; or NULL. */
char *bl_describe_price_of_axes(const BlData *data);

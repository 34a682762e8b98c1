/* Makes an export off the main thread, with whatever training and trials it needs. */
#pragma once

#include "app/worker.h"
#include "export/export.h"

#include <gtk/gtk.h>

typedef enum {
    BL_FOR_PREVIEW, /* a picture is a small PNG, whatever its format */
    BL_FOR_CLIPBOARD,
    BL_FOR_FILE,
} BlPurpose;

typedef struct {
    BlScene *scene;
    BlStage stage;
    BlAnalysis *known; /* optional: saves training again */
    BlTrials *trials;  /* optional: used if they are the right ones, and have all finished */
    gboolean zoomed;
    BlBox zoom;
    const BlExportable *what;
    BlFormatId format;
    BlPage page;
    BlPurpose purpose;
    char *path; /* for a file */
} BlExportJob;

typedef struct {
    BlPurpose purpose;
    char *path;
    gboolean is_png;
    GBytes *contents; /* NULL on error */
    GError *error;
} BlExported;

/* A copy that owns its parts, for a worker to take. */
BlExportJob *bl_export_job_copy(const BlExportJob *job);
void bl_export_job_free(BlExportJob *job);
void bl_exported_free(BlExported *exported);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlExported, bl_exported_free)

/* A worker that turns a BlExportJob into a BlExported. */
BlWorker *bl_exporter_new(BlDeliver deliver, gpointer owner);
void bl_exported_show(const BlExported *exported, GtkPicture *picture);
void bl_exported_copy(const BlExported *exported, GtkWidget *widget);

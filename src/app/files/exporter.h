/* Makes exports off the main thread, and writes them there too. */
#pragma once

#include "editing/document/document.h"
#include "editing/jobs/worker.h"
#include "export/animation.h"

#include <gtk/gtk.h>

typedef enum {
    BL_FOR_PREVIEW, /* a picture is a small PNG, whatever its format */
    BL_FOR_CLIPBOARD,
    BL_FOR_FILE,
} BlPurpose;

typedef struct {
    BlExportRequest request;
    BlPurpose purpose;
    /* For a preview: */
    double position; /* in an animation, from 0 to 1 */
    gboolean wants_caption;
    /* For a file: */
    BlOrigin target;
    gboolean must_be_new;

    /* The results. Unless it went to a file, one of these three is set: */
    GdkTexture *picture;
    char *text;
    GError *error;
    /* With a preview: */
    char *caption;
    int frames;
} BlExportJob;

/* A request for what the document shows now, as a PNG of the usual size. It borrows the scene. */
BlExportRequest bl_document_export_request(BlDocument *document, const BlView *what,
                                           const BlBox *zoom);

/* `done` gets a BlExportJob. */
BlWorker *bl_exporter_new(void (*done)(gpointer owner, gpointer job),
                          void (*cancelled)(gpointer owner), GListStore *shown, gpointer owner);
/* The job is copied. */
void bl_exporter_submit(BlWorker *exporter, const BlExportJob *job);
/* Fills the clipboard, if that is what the finished job was for, and tells the user. */
void bl_export_announce(gpointer document, gpointer finished);

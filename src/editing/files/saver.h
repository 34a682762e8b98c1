/* Saves a scene, a lesson or a student's work in the background. It never replaces a file that has
 * changed on disk, and asks before work that is not saved is lost. */
#pragma once

#include "editing/document/document.h"
#include "editing/files/asker.h"

#define BL_TYPE_SAVER (bl_saver_get_type())
G_DECLARE_FINAL_TYPE(BlSaver, bl_saver, BL, SAVER, GObject)

/* What is saved. Each function gets the saver's owner. */
typedef struct {
    const char *unsaved;       /* a sentence that says what would be lost; untranslated */
    const char *chooser_title; /* likewise */
    const BlOrigin *(*origin)(gpointer owner);
    gboolean (*is_modified)(gpointer owner);
    char *(*suggest_name)(gpointer owner);
    gpointer (*take_snapshot)(gpointer owner);
    GBytes *(*serialise)(gconstpointer snapshot, GError **error); /* in another thread */
    GDestroyNotify free_snapshot;
    void (*saved)(gpointer owner, gconstpointer snapshot, GFile *file, const char *etag);

    /* The rest is optional. */

    /* Called before anything is protected. */
    void (*prepare)(gpointer owner);
    /* Tells the user, without interrupting, that bl_saver_save_soon has failed. */
    void (*report_failure)(gpointer owner, const char *cause);
    /* Starts to take in what another program has written, if it can. It then holds the saver. */
    gboolean (*merge)(gpointer owner);
} BlSaverType;

/* The owner is a GObject. It must call bl_saver_close before it lets go of the saver. */
BlSaver *bl_saver_new(const BlSaverType *type, gpointer owner, const BlAsker *asker);
void bl_saver_close(BlSaver *self);

gboolean bl_saver_is_busy(BlSaver *self);
/* It asks for a name if the work has no file yet. */
void bl_saver_save(BlSaver *self);
void bl_saver_save_as(BlSaver *self);
void bl_saver_save_to(BlSaver *self, GFile *file);

/* For work that saves itself, and so always has a file. Without an etag, that file must be new. */
void bl_saver_save_soon(BlSaver *self);
/* Starts now what would be written soon. The owner is kept alive until that is done. */
void bl_saver_flush(BlSaver *self);
/* Nothing is written while it is held, as when the file is being read. */
void bl_saver_set_held(BlSaver *self, gboolean is_held);

/* Calls `then(data)` once the work is saved or discarded. It is not called if the user cancels, or
 * if a later call replaces this one. Takes ownership of the data. */
void bl_saver_protect(BlSaver *self, void (*then)(gpointer data), gpointer data,
                      GDestroyNotify free_data);
/* Makes bl_saver_protect see to that saver's work first, for as long as it lives. May be NULL. */
void bl_saver_protect_too(BlSaver *self, BlSaver *other);

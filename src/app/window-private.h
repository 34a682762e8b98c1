#pragma once

#include "app/export-job.h"
#include "app/panels.h"
#include "app/sidebar.h"
#include "app/stepper.h"
#include "app/window.h"

/* What waits for unsaved work to be saved or given up. */
typedef struct {
    gboolean closing;
    BlScene *scene; /* to open */
    char *scene_path, *data_path;
    char *notes;
} BlPending;

struct _BlWindow {
    AdwApplicationWindow parent;
    BlDocument *document;
    BlRecovery *recovery;
    GSettings *preferences;
    BlWorker *loader, *copier;
    BlPending pending;
    gboolean may_close;
    guint busy_timer;

    AdwWindowTitle *title;
    AdwToastOverlay *toasts;
    AdwToast *last_toast;
    gconstpointer toast_scene; /* only compared: the scene that the toast's Undo is for */
    GtkWidget *header, *side, *caption_bar, *spinner, *leave_presentation;
    GtkPaned *paned;
    BlSidebar *sidebar;
    BlCanvas *canvas;
    BlStepper *stepper;
    BlPanels *panels;
    GtkLabel *caption, *try_this, *positive_name, *negative_name;
    GMenu *recent_menu, *lesson_menu;
};

/* window.c */
void bl_window_set_presenting(BlWindow *self, gboolean presenting);
/* The spinner shows once work has gone on for a moment without a result. */
void bl_window_watch_work(BlWindow *self);
void bl_window_work_arrived(BlWindow *self);

/* window-actions.c */
void bl_window_add_actions(BlWindow *self);
void bl_window_update_actions(BlWindow *self);

/* window-open.c */
void bl_window_init_opening(BlWindow *self);
void bl_window_choose_and_open(BlWindow *self, gboolean as_test);
void bl_window_open_test_path(BlWindow *self, const char *path);
void bl_window_paste(BlWindow *self);
void bl_window_show_notes(BlWindow *self, const char *notes);
void bl_window_open_lesson(BlWindow *self, const char *id);
/* The scene that the dataset would make of the window's. */
BlScene *bl_window_scene_for(BlWindow *self, const BlDataset *dataset, const char *path,
                             gboolean as_test);
void bl_window_take_dataset(BlWindow *self, const BlDataset *dataset, const char *path,
                            gboolean as_test);
char *bl_join_notes(const GPtrArray *notes);

/* window-save.c */
void bl_window_save(BlWindow *self, gboolean choose_name);
/* Takes what `pending` holds, and carries it out once nothing unsaved stands in its way. */
void bl_window_when_saved(BlWindow *self, BlPending pending, gboolean ask);
void bl_pending_clear(BlPending *pending);
void bl_window_list_recent_files(BlWindow *self);
/* A job for what the window shows now, with the default page. */
BlExportJob *bl_window_export_job(BlWindow *self, const BlExportable *what);
/* Writes the file or fills the clipboard. A failure is reported over `parent`. */
gboolean bl_window_deliver_export(BlWindow *self, const BlExported *exported, GtkWindow *parent);
void bl_window_copy_picture(BlWindow *self);

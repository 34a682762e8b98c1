/* One window's scene, with its history and its analysis.
 *
 * Signals: "changed" when the scene, the stage, the panel or the file has; "analysed" when a new
 * analysis has arrived; "opened" when other data has replaced the scene's; and "complaint", with a
 * sentence, when an edit was refused. */
#pragma once

#include "study/analysis.h"

#define BL_TYPE_DOCUMENT (bl_document_get_type())
G_DECLARE_FINAL_TYPE(BlDocument, bl_document, BL, DOCUMENT, GObject)

BlDocument *bl_document_new(const BlScene *scene);

const BlScene *bl_document_scene(BlDocument *self);
/* The newest, which may lag behind the scene. NULL until the first arrives. */
const BlAnalysis *bl_document_analysis(BlDocument *self);
gboolean bl_document_is_busy(BlDocument *self);

/* A copy of the scene to change, and then to hand to one of the next two, which take it. */
BlScene *bl_document_draft(BlDocument *self);
void bl_document_commit(BlDocument *self, BlScene *draft);
void bl_document_continue_gesture(BlDocument *self, BlScene *draft);
void bl_document_end_gesture(BlDocument *self);
void bl_document_cancel_gesture(BlDocument *self);
/* Part of a gesture. It draws the points again if they depend on the setting. */
void bl_document_adjust(BlDocument *self, BlSettingId id, double value);
/* One step, from what a user typed. */
void bl_document_type_setting(BlDocument *self, BlSettingId id, const char *text);
void bl_document_complain(BlDocument *self, const char *sentence);

/* `direction` is −1 to undo and +1 to redo. */
gboolean bl_document_can_travel(BlDocument *self, int direction);
void bl_document_travel(BlDocument *self, int direction);

BlStage bl_document_stage(BlDocument *self);
void bl_document_set_stage(BlDocument *self, BlStage stage);
BlPanel bl_document_panel(BlDocument *self);
void bl_document_set_panel(BlDocument *self, BlPanel panel);

/* `path` is the scene file that it came from, if any. */
void bl_document_open(BlDocument *self, const BlScene *scene, const char *path);
const char *bl_document_path(BlDocument *self);
gboolean bl_document_is_modified(BlDocument *self);
/* Whether there is more to it than a drawn sample and the positions of its controls. */
gboolean bl_document_has_handiwork(BlDocument *self);
/* Whether something else has written the file since it was opened or saved here. */
gboolean bl_document_file_changed(BlDocument *self);
void bl_document_mark_unsaved(BlDocument *self);
gboolean bl_document_save(BlDocument *self, const char *path, GError **error);
/* Neither saving nor exporting will overwrite a file named here. */
void bl_document_protect(BlDocument *self, const char *path);
const GPtrArray *bl_document_protected_paths(BlDocument *self);
gboolean bl_document_write_file(BlDocument *self, const char *path, GBytes *contents,
                                GError **error);

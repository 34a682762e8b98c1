/* Keeps a student's progress in a lesson's own file, which other windows may write too. It emits
 * "merged" when it has taken in what the file holds, and "notice" with a sentence. */
#pragma once

#include "editing/files/saver.h"
#include "lessons/progress.h"

#define BL_TYPE_PROGRESS_KEEPER (bl_progress_keeper_get_type())
G_DECLARE_FINAL_TYPE(BlProgressKeeper, bl_progress_keeper, BL, PROGRESS_KEEPER, GObject)

BlProgressKeeper *bl_progress_keeper_new(const BlLesson *lesson, const BlAsker *asker);
/* The keeper owns it. After changing it, tell the saver to save soon. */
BlProgress *bl_progress_keeper_progress(BlProgressKeeper *self);
BlSaver *bl_progress_keeper_saver(BlProgressKeeper *self);
/* The page that was on show when the file was last written. */
int bl_progress_keeper_stored_page(BlProgressKeeper *self);

/* Reads the file, for the first time or again. Nothing is written until it has been read. */
void bl_progress_keeper_refresh(BlProgressKeeper *self);
/* Takes in the work that was saved in another place, or handed in. */
void bl_progress_keeper_restore(BlProgressKeeper *self, GFile *file);

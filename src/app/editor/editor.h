/* The window in which a lesson is written. It saves by itself. It emits "try" with a BlLesson, its
 * GFile and a page when its author wants to take it as a student, and "closing" with the first two
 * if it was changed. */
#pragma once

#include "editing/files/saver.h"
#include "lessons/lesson.h"

#include <adwaita.h>

#define BL_TYPE_EDITOR (bl_editor_get_type())
G_DECLARE_FINAL_TYPE(BlEditor, bl_editor, BL, EDITOR, AdwWindow)

/* Without a lesson it starts one from the document. Without a file it makes one among the user's
 * data, for a lesson that then has a new id. A lesson from a file gets one when its title is
 * changed, as it is then likely to be a copy. */
BlEditor *bl_editor_new(GtkWindow *parent, BlDocument *document, GSettings *preferences,
                        const BlLesson *lesson, GFile *file);
/* Whether it is editing that file, which may be NULL. */
gboolean bl_editor_has(BlEditor *self, GFile *file);
BlSaver *bl_editor_saver(BlEditor *self);
void bl_editor_show_page(BlEditor *self, int page);

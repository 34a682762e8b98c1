/* What can be done with a whole lesson, from the window and from the editor alike. */
#pragma once

#include "lessons/lesson.h"

#include <gtk/gtk.h>

#define BL_TYPE_LESSON_COMMANDS (bl_lesson_commands_get_type())
G_DECLARE_FINAL_TYPE(BlLessonCommands, bl_lesson_commands, BL, LESSON_COMMANDS, GObject)

/* Gives the window the actions "lesson.handout", "student-copy", "save-copy", "check" and "mark".
 * It emits "notice" with a sentence for the user. While the lesson is being edited, it may be newer
 * than its file. */
BlLessonCommands *bl_lesson_commands_new(GtkWindow *window, gboolean is_editing);
/* Both may be NULL. */
void bl_lesson_commands_set_lesson(BlLessonCommands *self, const BlLesson *lesson, GFile *file);

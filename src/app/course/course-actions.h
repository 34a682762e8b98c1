/* The window's actions that start, turn, hand in and edit lessons. */
#pragma once

#include "app/files/opener.h"
#include "editing/course/lesson-run.h"

#define BL_TYPE_COURSE (bl_course_get_type())
G_DECLARE_FINAL_TYPE(BlCourse, bl_course, BL, COURSE, GObject)

typedef struct {
    GtkWindow *window; /* which must outlive the course */
    BlDocument *document;
    BlLessonRun *run;
    BlSaver *saver;
    BlOpener *opener;
    GSettings *preferences;
} BlCourseParts;

BlCourse *bl_course_new(const BlCourseParts *parts);
/* Asks first if the window has unsaved work of its own. */
void bl_course_start(BlCourse *self, const BlLesson *lesson, const BlLessonStart *start);
/* Calls `then` once the lesson in the editor, if that is open, is saved or discarded. */
void bl_course_protect_editor(BlCourse *self, void (*then)(gpointer data), gpointer data);
/* Starts to write the lesson and the progress, if they would be written soon. */
void bl_course_flush(BlCourse *self);

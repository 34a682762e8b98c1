/* The column with a lesson's page: its text, its task, its controls, and Back and Next. */
#pragma once

#include "editing/course/lesson-run.h"

#include <adwaita.h>

#define BL_TYPE_LESSON_PANEL (bl_lesson_panel_get_type())
G_DECLARE_FINAL_TYPE(BlLessonPanel, bl_lesson_panel, BL, LESSON_PANEL, GtkBox)

void bl_lesson_panel_bind(BlLessonPanel *self, BlDocument *document, BlLessonRun *run);
/* The presentation's strip then has the controls, and Back and Next. */
void bl_lesson_panel_set_presenting(BlLessonPanel *self, gboolean presenting);
GtkAdjustment *bl_lesson_panel_scroll(BlLessonPanel *self);

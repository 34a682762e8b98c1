#pragma once

#include "app/course/course-actions.h"
#include "app/files/opener.h"
#include "app/views/canvas-widget.h"
#include "editing/document/recovery.h"

#include <adwaita.h>

#define BL_TYPE_WINDOW (bl_window_get_type())
G_DECLARE_FINAL_TYPE(BlWindow, bl_window, BL, WINDOW, AdwApplicationWindow)

/* With `recovered`, it goes on with that work, which is then also the page. */
BlWindow *bl_window_new(GtkApplication *application, const BlPage *page, BlRecovered *recovered);
BlDocument *bl_window_document(BlWindow *self);
BlCanvasWidget *bl_window_canvas_widget(BlWindow *self);
BlCanvas *bl_window_canvas(BlWindow *self);
BlOpener *bl_window_opener(BlWindow *self);
BlCourse *bl_window_course(BlWindow *self);
BlLessonRun *bl_window_lesson_run(BlWindow *self);
BlSaver *bl_window_saver(BlWindow *self);
/* Starts now all that the window would write soon. TRUE once its recovery copy is up to date. */
gboolean bl_window_flush(BlWindow *self);

/* The exports that are of a whole lesson. */
#pragma once

#include "lessons/lesson.h"

typedef struct {
    const char *id, *extension;
    /* `name` is that of the file to be written. */
    GBytes *(*write)(gconstpointer lesson, const char *name, const BlWork *work, GError **error);
} BlLessonExport;

#define BL_LESSON_EXPORT_IDS "handout, lesson, student-copy"

/* NULL for any other id. */
const BlLessonExport *bl_lesson_export_find(const char *id);

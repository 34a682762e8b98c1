/* The lesson format, which docs/lessons.md describes. */
#pragma once

#include "io/json.h"
#include "lessons/lesson.h"

#define BL_LESSON_FORMAT "boundlab-lesson"
#define BL_LESSON_VERSION 2

/* An error names the page. Adds a sentence to `notes` for all that it ignores. */
BlLesson *bl_lesson_from_json(json_t *root, GPtrArray *notes, GError **error);
/* These fail rather than give a file that could not be read again. */
GBytes *bl_lesson_write(const BlLesson *lesson, GError **error);
/* With an id of its own, which follows from the name of the copy's file. */
GBytes *bl_lesson_write_copy(const BlLesson *lesson, const char *name, GError **error);
/* Without the answer key, and with a sample of each student's own. */
GBytes *bl_lesson_write_student_copy(const BlLesson *lesson, GError **error);
/* "Week 3 (suffix).boundlab", for a file chooser. */
char *bl_lesson_file_name(const BlLesson *lesson, const char *suffix, const char *extension);

/* Checks that a file of this format is not from a later Boundlab. */
gboolean bl_json_check_version(const json_t *root, int newest, GError **error);

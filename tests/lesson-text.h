/* Lessons and hand-ins as the text of their files. */
#pragma once

#include "lessons/hand-in.h"
#include "lessons/lesson-file.h"

/* Takes the bytes. */
static inline char *text_of_file(GBytes *taken)
{
    g_autoptr(GBytes) bytes = taken;
    g_assert(bytes);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static inline char *lesson_text(const BlLesson *lesson)
{
    return text_of_file(bl_lesson_write(lesson, NULL));
}

static inline char *student_copy_text(const BlLesson *lesson)
{
    return text_of_file(bl_lesson_write_student_copy(lesson, NULL));
}

static inline char *hand_in_text(const BlCoursework *progress)
{
    return text_of_file(bl_hand_in_write(progress, NULL));
}

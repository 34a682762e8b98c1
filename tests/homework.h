/* The lesson in data/lesson-1.boundlab, and students who answer it. */
#pragma once

#include "scenes.h"

#include "input/input.h"
#include "lessons/change.h"
#include "lessons/coursework.h"

enum {
    PREDICTION_PAGE,
    GOAL_PAGE,
    NUMBER_PAGE,
    WORDS_PAGE
};

static inline char *data_text(const char *name)
{
    char *text = NULL;
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "data", name, NULL);
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

/* `from` must be in the text. Its first occurrence is replaced. */
static inline char *replaced(const char *text, const char *from, const char *to)
{
    GString *changed = g_string_new(text);
    assert_contains(text, from);
    g_string_replace(changed, from, to, 1);
    return g_string_free(changed, FALSE);
}

static inline char *example_with(const char *from, const char *to)
{
    g_autofree char *text = data_text("lesson-1.boundlab");
    return replaced(text, from, to);
}

/* It must load without notes. */
static inline BlLesson *read_lesson(const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(BlInput) input = bl_input_from_text(text, &error);
    g_assert_no_error(error);
    g_assert_cmpstr(input->notes->len > 0 ? input->notes->pdata[0] : NULL, ==, NULL);
    g_assert_nonnull(input->lesson);
    return bl_lesson_ref(input->lesson);
}

static inline BlLesson *example_lesson(void)
{
    g_autofree char *text = data_text("lesson-1.boundlab");
    return read_lesson(text);
}

/* Takes one step on the page, whether or not the page offers it, and answers there. */
static inline void answer_after(BlCoursework *coursework, int page, const char *step)
{
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    g_autoptr(BlScene) start = bl_coursework_scene(coursework, page);
    BlResponse *response = &coursework->responses[page];
    if (step)
        g_ptr_array_add(steps, (char *)step);
    g_clear_pointer(&response->scene, bl_scene_unref);
    g_clear_pointer(&response->answered, bl_scene_unref);
    response->scene = bl_change_apply(&(BlChange){steps, NULL}, start);
    response->answered = bl_scene_ref(response->scene);
}

/* Gives the number that the student's own screen shows. */
static inline void answer_number(BlCoursework *coursework)
{
    g_autoptr(BlScene) scene = bl_coursework_scene(coursework, NUMBER_PAGE);
    g_autoptr(BlAnalysis) analysis = bl_analyse(scene, BL_NO_DEMO, NULL, &(BlWork){0});
    g_autofree char *share =
        g_strdup_printf("%d/%d", analysis->facts->compression_size, analysis->facts->sample_size);
    bl_lesson_set_text(&coursework->responses[NUMBER_PAGE].text, share);
}

static inline BlCoursework *honest_work(const BlLesson *lesson, const char *student)
{
    BlCoursework *coursework = bl_coursework_new(lesson);
    coursework->student = g_strdup(student);
    coursework->responses[PREDICTION_PAGE].choice = 1;
    answer_after(coursework, PREDICTION_PAGE, NULL);
    answer_after(coursework, GOAL_PAGE, "m=400");
    answer_after(coursework, NUMBER_PAGE, NULL);
    answer_number(coursework);
    bl_lesson_set_text(&coursework->responses[WORDS_PAGE].text, "It is loose");
    return coursework;
}

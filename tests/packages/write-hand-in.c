/* Writes the example lesson, and a student's right answers to it, for another build to mark. */
#include "homework.h"
#include "lesson-text.h"

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_assert_cmpint(argc, ==, 3);
    g_autoptr(BlLesson) lesson = example_lesson();
    g_autoptr(BlCoursework) coursework = honest_work(lesson, "Zoë");
    g_autofree char *lesson_file = lesson_text(lesson);
    g_autofree char *hand_in = hand_in_text(coursework);
    g_assert_true(g_file_set_contents(argv[1], lesson_file, -1, NULL));
    g_assert_true(g_file_set_contents(argv[2], hand_in, -1, NULL));
    return 0;
}

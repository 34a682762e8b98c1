/* Reading and writing lessons, and the student's copy. */
#include "homework.h"
#include "lesson-text.h"

#include "core/error.h"
#include "views/view-fields.h"

static void assert_refused(const char *text, const char *place, const char *cause)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(BlInput) input = bl_input_from_text(text, &error);
    g_assert_null(input);
    g_assert_error(error, BL_ERROR, BL_ERROR_DATA);
    assert_contains(error->message, place);
    assert_contains(error->message, cause);
}

static void test_bad_files(void)
{
    static const char *const cases[][4] = {
        {"\"version\": 1", "\"version\": 3", "", "newer Boundlab"},
        {"\"version\": 1", "\"version\": \"one\"", "", "“version”"},
        {"\"id\": \"week-3\",", "", "", "“id”"},
        {"\"pages\": [", "\"pages\": [3, ", "", "“pages”"},
        {"\"pages\": [", "\"pages\": [], \"rest\": [", "", "“pages”"},
        {"\"pages\": [", "\"pages\": [{}, ", "Page 1: ", "needs a scene"},
        {"\"right\": true", "\"right\": 1", "Page 1: ", "“right”"},
        {"[\"margin\"]", "[\"edge\"]", "Page 1: ", "“stay-hidden”"},
        {"d <= 3", "d == 3", "Page 1: ", "“d == 3” is not a comparison"},
        {"d <= 3", "d <=", "Page 1: ", "not a comparison"},
        {"d <= 3", "d <= m * 2", "Page 1: ", "not a comparison"},
        {"d <= 3", "e <= 3", "Page 1: ", "no quantity “e”"},
        {"\"id\": \"reach\"", "\"id\": \"guess\"", "Page 2: ", "same id"},
        {"\"More points\"", "7", "Page 2: ", "“title”"},
        {"\"goal\"", "\"quiz\"", "Page 2: ", "“kind”"},
        {"\"marks\": 2", "\"marks\": -2", "Page 2: ", "“marks”"},
        {"\"marks\": 2", "\"marks\": 1001", "Page 2: ", "“marks”"},
        {"[\"m\"]", "[\"volume\"]", "Page 2: ", "“controls”"},
        {"set < 0.1", "set < before.d", "Page 2: ", "Only a claim can use “before.d”"},
        {"m=400", "open notes.txt", "Page 2: ", "is not a step"},
        {"m=400", "", "Page 2: ", "is not a step"},
        {"m=400", "points=3", "Page 2: ", "is not a step"},
        {"m=400", "learner=oracle", "Page 2: ", "oracle"},
        {"\"moons\"", "\"suns\"", "Page 3: ", "suns"},
        {"\"p-hat\"", "\"runs\"", "Page 3: ", "no quantity “runs”"},
        {"[\"experiment\"]", "[\"cinema\"]", "Page 4: ", "“stage”"},
        {"[{\"holds\": [\"runs", "[{}, {\"holds\": [\"runs", "Page 4: ", "“holds”"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = example_with(cases[i][0], cases[i][1]);
        assert_refused(text, cases[i][2], cases[i][3]);
    }
}

static void test_unknown_members_are_noted(void)
{
    g_autofree char *text = example_with("\"hint\"", "\"hunt\"");
    g_autoptr(BlInput) input = bl_input_from_text(text, NULL);
    g_assert_cmpuint(input->notes->len, ==, 1);
    assert_contains(input->notes->pdata[0], "hunt");
}

/* The example, with `count` copies of `part` put after `anchor`. */
static char *example_repeating(const char *anchor, const char *part, int count)
{
    g_autoptr(GString) longer = g_string_new(anchor);
    for (int i = 0; i < count; i++)
        g_string_append(longer, part);
    return example_with(anchor, longer->str);
}

static void test_limits(void)
{
    static const struct {
        const char *anchor, *part;
        int room;
        const char *place, *cause;
    } cases[] = {
        {"Count the rings.", "ä", BL_MAX_LESSON_TEXT - 16, "Page 3: ", "20000 characters"},
        {"\"conditions\": [", "\"d > 0\", ", BL_MAX_LESSON_LIST - 1, "Page 2: ", "20 entries"},
        {"\"options\": [", "{}, ", BL_MAX_LESSON_LIST - 2, "Page 1: ", "20 entries"},
        {"<= 1\"]}]\n    }", ", {}", BL_MAX_PAGES - 4, "“pages”", "200 entries"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *full = example_repeating(cases[i].anchor, cases[i].part, cases[i].room);
        g_autofree char *over =
            example_repeating(cases[i].anchor, cases[i].part, cases[i].room + 1);
        bl_lesson_unref(read_lesson(full));
        assert_refused(over, cases[i].place, cases[i].cause);
    }
    g_autofree char *large = g_strdup_printf(
        "{\"scene\": {\"source\": \"line\", \"learner\": \"svm\", \"settings\": {\"m\": %d}}}, ",
        BL_MAX_POINTS);
    g_autofree char *text = example_repeating("\"pages\": [", large, 10);
    assert_refused(text, "Page 11: ", "points in all");
}

static void assert_is_example(const BlLesson *lesson)
{
    const BlLessonPage *first = bl_lesson_page(lesson, PREDICTION_PAGE);
    const BlLessonPage *second = bl_lesson_page(lesson, GOAL_PAGE);
    const BlTask *number = &bl_lesson_page(lesson, NUMBER_PAGE)->task;
    const BlOption *wrong = first->task.options->pdata[0];
    const BlOption *right = first->task.options->pdata[1];
    const BlClaim *claim = second->claims->pdata[0];
    g_assert_cmpstr(lesson->id, ==, "week-3");
    g_assert_cmpint(bl_lesson_page_count(lesson), ==, 4);
    g_assert_cmpstr(first->task.hint, ==, "Think of a ruler.");
    g_assert_cmpstr(first->task.feedback, ==, "SECRET: a line has three numbers.");
    g_assert_cmphex(first->task.stay_hidden, ==, 1 << BL_LAYER_MARGIN);
    g_assert_true(right->right && !wrong->right && *wrong->feedback);
    g_assert_true(first->view.starred_only && bl_lesson_page(lesson, WORDS_PAGE)->view.stage_only);
    g_assert_null(second->scene);
    g_assert_cmpstr(second->task.solution.steps->pdata[0], ==, "m=400");
    g_assert_cmpstr(second->task.conditions->pdata[0], ==, "bound.compression-set < 0.1");
    g_assert_cmpstr(claim->change.steps->pdata[0], ==, "m=400");
    g_assert_cmpstr(number->quantity, ==, "p-hat");
    g_assert_true(number->marks == 4 && number->tolerance == 0.001);
}

static void test_round_trip(void)
{
    g_autoptr(BlLesson) lesson = example_lesson();
    g_autoptr(BlLesson) copy = bl_lesson_copy(lesson);
    g_autofree char *text = lesson_text(copy);
    g_autoptr(BlLesson) again = read_lesson(text);
    g_autofree char *second_text = lesson_text(again);
    assert_is_example(lesson);
    assert_is_example(again);
    g_assert_cmpstr(text, ==, second_text);
    for (int i = 0; i < bl_lesson_page_count(lesson); i++) {
        g_auto(BlPage) before = bl_lesson_model_page(lesson, i, "Ada");
        g_auto(BlPage) after = bl_lesson_model_page(again, i, "Ada");
        g_assert_cmpstr(bl_lesson_page(again, i)->text, ==, bl_lesson_page(lesson, i)->text);
        g_assert_true(bl_scene_equal(before.scene, after.scene));
        g_assert_true(bl_view_state_equal(&before.view, &after.view));
    }
}

static void test_students_copy_has_no_key(void)
{
    static const char *const key[] = {"SECRET",   "\"right\"", "solution", "m=400",
                                      "quantity", "p-hat",     "holds",    "tolerance"};
    g_autoptr(BlLesson) lesson = example_lesson();
    g_autofree char *whole = lesson_text(lesson);
    g_autofree char *text = student_copy_text(lesson);
    for (gsize i = 0; i < G_N_ELEMENTS(key); i++) {
        assert_contains(whole, key[i]);
        g_assert_null(strstr(text, key[i]));
    }
    g_autoptr(BlLesson) copy = read_lesson(text);
    g_assert_true(copy->is_homework);
    g_assert_cmpuint(bl_lesson_page(copy, PREDICTION_PAGE)->task.options->len, ==, 2);
    g_assert_cmpuint(bl_lesson_page(copy, GOAL_PAGE)->task.conditions->len, ==, 1);
}

static gboolean share_a_sample(const BlLesson *a, const char *first, const BlLesson *b,
                               const char *second)
{
    g_autoptr(BlScene) one = bl_lesson_starting_scene(a, GOAL_PAGE, first);
    g_autoptr(BlScene) other = bl_lesson_starting_scene(b, GOAL_PAGE, second);
    g_assert_true(bl_data_is_as_drawn(&one->data) && one->data.points->count == 40);
    return bl_sample_equal(one->data.points, other->data.points);
}

static void test_samples_of_students(void)
{
    g_autoptr(BlLesson) lesson = example_lesson();
    g_autofree char *text = student_copy_text(lesson);
    g_autoptr(BlLesson) copy = read_lesson(text);
    g_autofree char *other_text = example_with("week-3", "week-4");
    g_autoptr(BlLesson) other = read_lesson(other_text);
    g_assert_true(share_a_sample(lesson, "Zoë Roth", copy, " zoe\u0308 \u00a0ROTH "));
    g_assert_false(share_a_sample(lesson, "Ada", lesson, "Bo"));
    g_assert_false(share_a_sample(lesson, "Ada", lesson, NULL));
    g_assert_false(share_a_sample(lesson, "Ada", other, "Ada"));

    /* A later version must draw the same sample, or it could not mark this one's hand-ins. */
    g_autoptr(BlScene) scene = bl_lesson_starting_scene(lesson, 0, "Ada");
    g_assert_cmpfloat(bl_scene_get(scene, &bl_setting_seed), ==, 1173179493);
}

static void test_edited_points_are_everyones(void)
{
    g_autoptr(BlLesson) lesson = example_lesson();
    BlData *data = &bl_lesson_page(lesson, 0)->scene->data;
    bl_data_splice(data, 0, 1, NULL, 0);
    g_autoptr(BlScene) scene = bl_lesson_starting_scene(lesson, 0, "Ada");
    g_assert_true(bl_sample_equal(scene->data.points, data->points));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/bad-files", test_bad_files);
    g_test_add_func("/unknown-members", test_unknown_members_are_noted);
    g_test_add_func("/limits", test_limits);
    g_test_add_func("/round-trip", test_round_trip);
    g_test_add_func("/students/no-key", test_students_copy_has_no_key);
    g_test_add_func("/students/own-samples", test_samples_of_students);
    g_test_add_func("/students/edited-points", test_edited_points_are_everyones);
    return g_test_run();
}

#include "lessons/judge.h"

#include "io/number.h"
#include "lessons/change.h"
#include "lessons/comparison.h"

BlSet bl_page_allowed_controls(const BlLesson *lesson, int page)
{
    BlSet allowed = 0;
    for (int i = bl_lesson_scene_page(lesson, page); i <= page; i++)
        allowed |= bl_lesson_page(lesson, i)->view.controls;
    return allowed;
}

int bl_page_forbidden_control(const BlLesson *lesson, int page, const char *student,
                              const BlScene *scene)
{
    g_autoptr(BlScene) start = bl_lesson_starting_scene(lesson, page, student);
    return bl_forbidden_control(start, scene, bl_page_allowed_controls(lesson, page));
}

gboolean bl_goal_is_met(const BlTask *task, const BlAnalysis *analysis)
{
    for (guint i = 0; i < task->conditions->len; i++)
        if (!bl_comparison_holds(task->conditions->pdata[i],
                                 &(BlMeasurements){.analysis = analysis}, NULL))
            return FALSE;
    return task->conditions->len > 0;
}

static double read_plain(char *text, BlDecimalMark assumed)
{
    /* Some languages put a space that does not break before a percent sign. */
    while (*text && g_unichar_isspace(g_utf8_get_char(g_utf8_prev_char(text + strlen(text)))))
        *g_utf8_prev_char(text + strlen(text)) = '\0';
    const BlNumber number = bl_number_read(g_strstrip(text), assumed);
    return number.valid ? number.value : NAN;
}

static double read_as(const char *text, BlDecimalMark assumed)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    char *slash = strchr(trimmed, '/');
    if (slash) {
        *slash = '\0';
        return read_plain(trimmed, assumed) / read_plain(slash + 1, assumed);
    }
    const gboolean is_percentage = g_str_has_suffix(trimmed, "%");
    if (is_percentage)
        trimmed[strlen(trimmed) - 1] = '\0';
    return read_plain(trimmed, assumed) / (is_percentage ? 100 : 1);
}

double bl_read_answer(const char *text)
{
    const double value = read_as(text, BL_DECIMAL_POINT);
    return isfinite(value) ? value : NAN;
}

/* The marker's language may not be the student's, so "1,024" is right if either reading is. */
gboolean bl_number_is_right(const BlTask *task, const char *text, const BlAnalysis *analysis)
{
    const double right =
        bl_reference_value(task->quantity, &(BlMeasurements){.analysis = analysis});
    const double tolerance = task->tolerance + 1e-9 * fabs(right);
    return isfinite(right) && (fabs(read_as(text, BL_DECIMAL_POINT) - right) <= tolerance ||
                               fabs(read_as(text, BL_DECIMAL_COMMA) - right) <= tolerance);
}

#include "lessons/progress.h"

#include "lessons/judge.h"

BlProgress *bl_progress_new(const BlLesson *lesson)
{
    BlProgress *progress = g_malloc0(sizeof(BlProgress) + lesson->pages->len * sizeof(BlResponse));
    progress->lesson = bl_lesson_ref(lesson);
    for (int i = 0; i < bl_lesson_page_count(lesson); i++)
        bl_response_reset(&progress->responses[i]);
    return progress;
}

BlProgress *bl_progress_copy(const BlProgress *progress)
{
    BlProgress *copy = bl_progress_new(progress->lesson);
    copy->student = g_strdup(progress->student);
    copy->page = progress->page;
    for (int i = 0; i < bl_lesson_page_count(progress->lesson); i++) {
        const BlResponse *from = &progress->responses[i];
        g_free(copy->responses[i].text);
        copy->responses[i] = (BlResponse){from->scene ? bl_scene_ref(from->scene) : NULL,
                                          from->answered ? bl_scene_ref(from->answered) : NULL,
                                          from->choice, g_strdup(from->text), from->is_void};
    }
    return copy;
}

void bl_response_reset(BlResponse *response)
{
    g_clear_pointer(&response->scene, bl_scene_unref);
    g_clear_pointer(&response->answered, bl_scene_unref);
    response->choice = -1;
    bl_lesson_set_text(&response->text, "");
}

void bl_progress_free(BlProgress *progress)
{
    for (int i = 0; i < bl_lesson_page_count(progress->lesson); i++) {
        bl_response_reset(&progress->responses[i]);
        g_free(progress->responses[i].text);
    }
    bl_lesson_unref(progress->lesson);
    g_free(progress->student);
    g_free(progress);
}

BlScene *bl_progress_scene(const BlProgress *progress, int page)
{
    for (int i = page; i >= bl_lesson_scene_page(progress->lesson, page); i--)
        if (progress->responses[i].scene)
            return bl_scene_ref(progress->responses[i].scene);
    return bl_lesson_starting_scene(progress->lesson, page, progress->student);
}

/* In homework, whatever is typed or ticked is the answer. */
static gboolean has_answer(const BlProgress *progress, int page)
{
    const BlTaskKind kind = bl_lesson_page(progress->lesson, page)->task.kind;
    const BlResponse *response = &progress->responses[page];
    if (progress->lesson->is_homework && kind == BL_TASK_NUMBER)
        return !isnan(bl_read_answer(response->text));
    if (progress->lesson->is_homework && kind == BL_TASK_PREDICTION)
        return response->choice >= 0;
    if (bl_task_is_judged_later(&bl_lesson_page(progress->lesson, page)->task))
        return response->scene != NULL;
    return kind == BL_TASK_NONE || (kind == BL_TASK_WORDS && *response->text) || response->answered;
}

char *bl_progress_open_pages(const BlProgress *progress)
{
    GString *pages = g_string_new(NULL);
    for (int i = 0; i < bl_lesson_page_count(progress->lesson); i++)
        if (!has_answer(progress, i))
            g_string_append_printf(pages, "%s%d", pages->len ? ", " : "", i + 1);
    return g_string_free(pages, FALSE);
}

static gboolean same_scene(const BlScene *a, const BlScene *b)
{
    return a && b ? bl_scene_equal(a, b) : a == b;
}

static gboolean same_answer(const BlResponse *a, const BlResponse *b)
{
    return a->choice == b->choice && g_str_equal(a->text, b->text) &&
           same_scene(a->answered, b->answered);
}

gboolean bl_progress_equal(const BlProgress *a, const BlProgress *b)
{
    for (int i = 0; i < bl_lesson_page_count(a->lesson); i++)
        if (!same_answer(&a->responses[i], &b->responses[i]) ||
            !same_scene(a->responses[i].scene, b->responses[i].scene))
            return FALSE;
    return g_strcmp0(a->student, b->student) == 0;
}

static void set_scene(BlScene **owned, const BlScene *scene)
{
    g_autoptr(BlScene) old G_GNUC_UNUSED = *owned;
    *owned = scene ? bl_scene_ref(scene) : NULL;
}

static gboolean merge_response(BlResponse *ours, const BlResponse *common, const BlResponse *theirs)
{
    if (same_scene(ours->scene, common->scene) && !same_scene(ours->scene, theirs->scene))
        set_scene(&ours->scene, theirs->scene);
    if (same_answer(theirs, common) || same_answer(theirs, ours))
        return TRUE;
    if (!same_answer(ours, common))
        return FALSE;
    set_scene(&ours->answered, theirs->answered);
    ours->choice = theirs->choice;
    bl_lesson_set_text(&ours->text, theirs->text);
    return TRUE;
}

static gboolean same_student(const BlProgress *a, const BlProgress *b)
{
    g_autofree char *first = bl_student_key(a->student ? a->student : "");
    g_autofree char *second = bl_student_key(b->student ? b->student : "");
    return g_str_equal(first, second);
}

gboolean bl_progress_merge(BlProgress *ours, const BlProgress *common, const BlProgress *theirs)
{
    /* The name gives the samples, so work under two names cannot be mixed. */
    if (bl_progress_equal(ours, common))
        bl_lesson_set_text(&ours->student, theirs->student);
    else if (!same_student(ours, theirs))
        return !theirs->student || bl_progress_equal(theirs, common);
    gboolean has_all = TRUE;
    for (int i = 0; i < bl_lesson_page_count(ours->lesson); i++)
        has_all &=
            merge_response(&ours->responses[i], &common->responses[i], &theirs->responses[i]);
    return has_all;
}

#include "export/lesson-export.h"

#include "export/booklet.h"
#include "lessons/lesson-file.h"

static GBytes *write_handout(gconstpointer lesson, G_GNUC_UNUSED const char *name,
                             const BlWork *work, GError **error)
{
    return bl_handout_pdf(lesson, work, error);
}

static GBytes *write_whole(gconstpointer lesson, const char *name, G_GNUC_UNUSED const BlWork *work,
                           GError **error)
{
    return bl_lesson_write_copy(lesson, name, error);
}

static GBytes *write_student_copy(gconstpointer lesson, G_GNUC_UNUSED const char *name,
                                  G_GNUC_UNUSED const BlWork *work, GError **error)
{
    return bl_lesson_write_student_copy(lesson, error);
}

const BlLessonExport *bl_lesson_export_find(const char *id)
{
    static const BlLessonExport exports[] = {
        {"handout", ".pdf", write_handout},
        {"lesson", BL_SCENE_EXTENSION, write_whole},
        {"student-copy", BL_SCENE_EXTENSION, write_student_copy},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(exports); i++)
        if (g_str_equal(id, exports[i].id))
            return &exports[i];
    return NULL;
}

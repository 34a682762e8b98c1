#include "gate.h"

#include "wrap.h"

#include "export/booklet.h"
#include "export/export.h"
#include "input/input.h"
#include "io/file.h"
#include "learners/train.h"
#include "lessons/check.h"
#include "lessons/marking/marking.h"

DECLARE_WRAPPED(bl_train);
DECLARE_WRAPPED(bl_train_reframed);
DECLARE_WRAPPED(bl_export);
DECLARE_WRAPPED(bl_file_write);
DECLARE_WRAPPED(bl_input_from_file);
DECLARE_WRAPPED(bl_lesson_check);
DECLARE_WRAPPED(bl_handout_pdf);
DECLARE_WRAPPED(bl_mark);

static GMutex lock;
static GCond opened;
static struct {
    gboolean closed;
    int held, cancelled;
} gates[N_GATES];

static void pass(Gate gate, GCancellable *cancellable)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    if (!gates[gate].closed)
        return;
    g_assert_false(g_main_context_is_owner(g_main_context_default()));
    gates[gate].held++;
    while (gates[gate].closed)
        g_cond_wait(&opened, &lock);
    gates[gate].held--;
    gates[gate].cancelled += g_cancellable_is_cancelled(cancellable);
}

BlFit *wrapped_bl_train(const BlTraining *training, GError **error)
{
    /* With no points there is no work, so any thread may ask what the learner is like. */
    if (training->sample->count > 0)
        pass(GATE_TRAINING, training->cancellable);
    return real_bl_train(training, error);
}

BlFit *wrapped_bl_train_reframed(const BlTraining *training, const BlLearner *inner,
                                 const BlSample *sample, BlFrame frame)
{
    pass(GATE_PART_TRAINING, training->cancellable);
    return real_bl_train_reframed(training, inner, sample, frame);
}

GBytes *wrapped_bl_export(const BlExportRequest *request, const BlWork *work, GError **error)
{
    pass(GATE_EXPORTING, work->cancellable);
    return real_bl_export(request, work, error);
}

gboolean wrapped_bl_file_write(const BlDestination *destination, GBytes *contents, char **new_etag,
                               GError **error)
{
    pass(GATE_WRITING, NULL);
    return real_bl_file_write(destination, contents, new_etag, error);
}

BlInput *wrapped_bl_input_from_file(GFile *file, const BlReading *reading,
                                    GCancellable *cancellable, GError **error)
{
    pass(GATE_READING, cancellable);
    return real_bl_input_from_file(file, reading, cancellable, error);
}

BlLessonCheck *wrapped_bl_lesson_check(const BlLesson *lesson, gboolean as_homework,
                                       const BlWork *work)
{
    pass(GATE_LESSON_WORK, work->cancellable);
    return real_bl_lesson_check(lesson, as_homework, work);
}

GBytes *wrapped_bl_handout_pdf(const BlLesson *lesson, const BlWork *work, GError **error)
{
    pass(GATE_LESSON_WORK, work->cancellable);
    return real_bl_handout_pdf(lesson, work, error);
}

BlMarking *wrapped_bl_mark(const BlLesson *lesson, const GPtrArray *files,
                           const char *const *chosen, const BlWork *work, GError **error)
{
    pass(GATE_LESSON_WORK, work->cancellable);
    return real_bl_mark(lesson, files, chosen, work, error);
}

void gate_close(Gate gate)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    gates[gate].closed = TRUE;
    gates[gate].cancelled = 0;
}

void gate_open(Gate gate)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    gates[gate].closed = FALSE;
    g_cond_broadcast(&opened);
}

int gate_held(Gate gate)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    return gates[gate].held;
}

int gate_cancelled(Gate gate)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    return gates[gate].cancelled;
}

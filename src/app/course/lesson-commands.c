#include "app/course/lesson-commands.h"

#include "app/controls/work-bar.h"
#include "app/course/marking-window.h"
#include "app/course/produce.h"
#include "app/document/background.h"
#include "app/files/dialogs.h"
#include "app/window/actions.h"
#include "core/meter.h"
#include "core/text.h"
#include "export/booklet.h"
#include "lessons/check.h"
#include "lessons/lesson-file.h"

#include <glib/gi18n.h>

struct _BlLessonCommands {
    GObject parent;
    GtkWindow *window;
    GSimpleActionGroup *actions;
    BlLesson *lesson;
    GFile *file;
    BlMake making;       /* while a file is being chosen */
    GCancellable *meter; /* of the latest job, until that is done */
    gint64 started;
};

G_DEFINE_FINAL_TYPE(BlLessonCommands, bl_lesson_commands, G_TYPE_OBJECT)

static guint notice_signal;

static GCancellable *start_job(BlLessonCommands *self)
{
    g_clear_object(&self->meter);
    self->meter = bl_meter_new();
    self->started = g_get_monotonic_time();
    bl_work_bar_wake(bl_work_bar_of(self->window));
    return self->meter;
}

static gboolean has_job(gpointer self)
{
    return BL_LESSON_COMMANDS(self)->meter != NULL;
}

static char *describe_job(gpointer data, double *share)
{
    const BlLessonCommands *self = data;
    return bl_meter_is_due(self->started) ? bl_meter_describe(self->meter, share) : NULL;
}

static void cancel_job(gpointer data)
{
    BlLessonCommands *self = data;
    g_cancellable_cancel(self->meter);
    g_clear_object(&self->meter);
    g_signal_emit(self, notice_signal, 0, _("Cancelled"));
}

/* NULL when all is well. */
static char *find_faults(const BlLesson *lesson)
{
    g_autoptr(BlLessonCheck) check = bl_lesson_check(
        lesson, TRUE, &(BlWork){bl_cache_shared(), g_cancellable_get_current(), FALSE});
    g_autofree char *failures = bl_text_join_lines(check->failures);
    g_autofree char *warnings = bl_text_join_lines(check->warnings);
    return *failures || *warnings ? g_strstrip(g_strjoin("\n", failures, warnings, NULL)) : NULL;
}

static GBytes *make_handout(gconstpointer lesson, G_GNUC_UNUSED const char *name,
                            G_GNUC_UNUSED char **remark, GError **error)
{
    return bl_handout_pdf(lesson, &(BlWork){bl_cache_shared(), g_cancellable_get_current(), FALSE},
                          error);
}

static GBytes *make_student_copy(gconstpointer lesson, G_GNUC_UNUSED const char *name,
                                 char **remark, GError **error)
{
    *remark = find_faults(lesson);
    return bl_lesson_write_student_copy(lesson, error);
}

static GBytes *make_copy(gconstpointer lesson, const char *name, G_GNUC_UNUSED char **remark,
                         GError **error)
{
    return bl_lesson_write_copy(lesson, name, error);
}

static void on_produced(gpointer owner, gboolean written, const char *sentence, const char *remark)
{
    BlLessonCommands *self = owner;
    g_clear_object(&self->meter);
    if (!written)
        bl_show_message(self->window, _("Nothing was saved"), sentence);
    else if (remark)
        bl_show_message(self->window, _("Saved, but look at these before you hand it out"), remark);
    g_signal_emit(self, notice_signal, 0, sentence);
}

static void on_file_chosen(gpointer owner, GFile *file, gboolean is_unconfirmed)
{
    BlLessonCommands *self = owner;
    if (!file || !self->lesson)
        return;
    g_signal_emit(self, notice_signal, 0, _("Saving…"));
    bl_produce(&(BlProduction){self->making, bl_lesson_ref(self->lesson),
                               (GDestroyNotify)bl_lesson_unref, file, self->file, is_unconfirmed,
                               on_produced, start_job(self)},
               self);
}

static void choose_file(BlLessonCommands *self, BlMake make, const char *title, const char *suffix,
                        const char *extension)
{
    g_autofree char *name = bl_lesson_file_name(self->lesson, suffix, extension);
    self->making = make;
    bl_choose_file_to_save(self->window, title, name, TRUE, on_file_chosen, self);
}

static void on_handout(BL_ACTION_ONLY, gpointer self)
{
    choose_file(self, make_handout, _("Save a Handout"), NULL, ".pdf");
}

static void on_student_copy(BL_ACTION_ONLY, gpointer self)
{
    choose_file(self, make_student_copy, _("Save the Student’s Copy"), _("homework"),
                BL_SCENE_EXTENSION);
}

static void on_save_copy(BL_ACTION_ONLY, gpointer self)
{
    choose_file(self, make_copy, _("Save a Copy with the Answers"), NULL, BL_SCENE_EXTENSION);
}

typedef struct {
    BlLesson *lesson;
    GCancellable *meter;
    char *faults;
} Checking;

static void free_checking(gpointer data)
{
    Checking *checking = data;
    bl_lesson_unref(checking->lesson);
    g_object_unref(checking->meter);
    g_free(checking->faults);
    g_free(checking);
}

static void run_check(gpointer data)
{
    Checking *checking = data;
    bl_meter_start(checking->meter);
    checking->faults = find_faults(checking->lesson);
    bl_meter_stop(checking->meter);
}

static void on_checked(gpointer owner, gpointer data)
{
    BlLessonCommands *self = owner;
    const Checking *checking = data;
    const char *faults = checking->faults;
    if (g_cancellable_is_cancelled(checking->meter))
        return;
    g_clear_object(&self->meter);
    g_signal_emit(self, notice_signal, 0,
                  faults ? _("The check found faults")
                         : _("Every claim holds, and every goal can be reached"));
    if (faults)
        bl_show_message(self->window, _("The check found faults"), faults);
}

static void on_check(BL_ACTION_ONLY, gpointer data)
{
    static const BlJobType type = {run_check, on_checked, free_checking, FALSE};
    BlLessonCommands *self = data;
    g_signal_emit(self, notice_signal, 0, _("Checking…"));
    const Checking checking = {bl_lesson_ref(self->lesson), g_object_ref(start_job(self)), NULL};
    bl_background_run(&type, g_memdup2(&checking, sizeof checking), self);
}

static void on_folder_chosen(gpointer owner, GFile *folder, G_GNUC_UNUSED gboolean is_unconfirmed)
{
    BlLessonCommands *self = owner;
    if (folder && self->lesson)
        bl_marking_window_present(self->window, self->lesson, folder);
}

static void on_mark(BL_ACTION_ONLY, gpointer self)
{
    bl_choose_folder(BL_LESSON_COMMANDS(self)->window, _("Choose the Folder of Hand-ins"),
                     on_folder_chosen, self);
}

static const GActionEntry entries[] = {
    {.name = "handout", .activate = on_handout},
    {.name = "student-copy", .activate = on_student_copy},
    {.name = "save-copy", .activate = on_save_copy},
    {.name = "check", .activate = on_check},
    {.name = "mark", .activate = on_mark},
};

void bl_lesson_commands_set_lesson(BlLessonCommands *self, const BlLesson *lesson, GFile *file)
{
    g_autoptr(BlLesson) old G_GNUC_UNUSED = self->lesson;
    self->lesson = lesson ? bl_lesson_ref(lesson) : NULL;
    g_set_object(&self->file, file);
    for (gsize i = 0; i < G_N_ELEMENTS(entries); i++)
        bl_action_enable(G_ACTION_MAP(self->actions), entries[i].name,
                         lesson && !lesson->is_homework);
}

BlLessonCommands *bl_lesson_commands_new(GtkWindow *window)
{
    BlLessonCommands *self = g_object_new(BL_TYPE_LESSON_COMMANDS, NULL);
    static const BlWorkSource source = {has_job, describe_job, cancel_job, NULL, NULL};
    self->window = window;
    bl_work_bar_add(bl_work_bar_of(window), &source, self);
    gtk_widget_insert_action_group(GTK_WIDGET(window), "lesson", G_ACTION_GROUP(self->actions));
    bl_lesson_commands_set_lesson(self, NULL, NULL);
    return self;
}

static void bl_lesson_commands_finalize(GObject *object)
{
    BlLessonCommands *self = BL_LESSON_COMMANDS(object);
    bl_lesson_commands_set_lesson(self, NULL, NULL);
    g_object_unref(self->actions);
    g_clear_object(&self->meter);
    G_OBJECT_CLASS(bl_lesson_commands_parent_class)->finalize(object);
}

static void bl_lesson_commands_class_init(BlLessonCommandsClass *class)
{
    G_OBJECT_CLASS(class)->finalize = bl_lesson_commands_finalize;
    notice_signal = g_signal_new("notice", BL_TYPE_LESSON_COMMANDS, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void bl_lesson_commands_init(BlLessonCommands *self)
{
    self->actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, G_N_ELEMENTS(entries),
                                    self);
}

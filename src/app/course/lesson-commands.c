#include "app/course/lesson-commands.h"

#include "app/controls/work-bar.h"
#include "app/course/marking-window.h"
#include "app/files/dialogs.h"
#include "core/text.h"
#include "editing/actions/actions.h"
#include "editing/files/produce.h"
#include "editing/jobs/job.h"
#include "export/lesson-export.h"
#include "input/input.h"
#include "lessons/check.h"
#include "lessons/lesson-file.h"

#include <glib/gi18n.h>

struct _BlLessonCommands {
    GObject parent;
    GtkWindow *window;
    GSimpleActionGroup *actions;
    BlLesson *lesson;
    GFile *file;
    gboolean is_editing;
    GListStore *jobs;
    const BlLessonExport *export; /* while a file is being chosen, and then written */
};

G_DEFINE_FINAL_TYPE(BlLessonCommands, bl_lesson_commands, G_TYPE_OBJECT)

static guint notice_signal;

static void on_cancelled(gpointer self)
{
    g_signal_emit(self, notice_signal, 0, _("Cancelled"));
}

typedef struct {
    BlLesson *lesson;
    gboolean is_asked_for; /* and not the check that follows a student's copy */
    char *faults;
} Check;

static void clear_check(gpointer data)
{
    Check *check = data;
    bl_lesson_unref(check->lesson);
    g_free(check->faults);
}

static void run_check(gpointer data, const BlWork *work)
{
    Check *check = data;
    g_autoptr(BlLessonCheck) found = bl_lesson_check(check->lesson, TRUE, work);
    g_autofree char *failures = bl_text_join_lines(found->failures);
    g_autofree char *warnings = bl_text_join_lines(found->warnings);
    check->faults = g_strstrip(g_strjoin("\n", failures, warnings, NULL));
}

static void on_checked(gpointer owner, gpointer data)
{
    BlLessonCommands *self = owner;
    const Check *check = data;
    if (check->is_asked_for)
        g_signal_emit(self, notice_signal, 0,
                      *check->faults ? _("The check found things to look at")
                                     : _("Every claim holds, and every goal can be reached"));
    if (*check->faults)
        bl_show_message(self->window,
                        check->is_asked_for ? _("The check found things to look at")
                                            : _("Saved, but look at these before you hand it out"),
                        check->faults);
}

static void start_check(BlLessonCommands *self, gboolean is_asked_for)
{
    static const BlJobType type = {sizeof(Check), run_check,    clear_check, N_("Checking"),
                                   on_checked,    on_cancelled, FALSE};
    bl_job_start(&type, &(Check){bl_lesson_ref(self->lesson), is_asked_for, NULL}, self->jobs,
                 self);
}

static void on_check(BL_ACTION_ONLY, gpointer self)
{
    g_signal_emit(self, notice_signal, 0, _("Checking…"));
    start_check(self, TRUE);
}

static void on_produced(gpointer owner, gboolean written, const char *sentence)
{
    BlLessonCommands *self = owner;
    if (!written)
        bl_show_message(self->window, _("Nothing was saved"), sentence);
    else if (self->lesson && self->export == bl_lesson_export_find("student-copy"))
        start_check(self, FALSE);
    g_signal_emit(self, notice_signal, 0, sentence);
}

static void on_file_chosen(gpointer owner, GFile *file)
{
    BlLessonCommands *self = owner;
    if (!file || !self->lesson)
        return;
    g_signal_emit(self, notice_signal, 0, _("Saving…"));
    bl_produce(&(BlProduction){self->export->write, bl_lesson_ref(self->lesson),
                               (GDestroyNotify)bl_lesson_unref, file, self->file, on_produced,
                               on_cancelled},
               self->jobs, self);
}

static void choose_file(BlLessonCommands *self, const char *export, const char *title,
                        const char *suffix)
{
    self->export = bl_lesson_export_find(export);
    g_autofree char *name = bl_lesson_file_name(self->lesson, suffix, self->export->extension);
    bl_choose_file_to_save(self->window, title, name, TRUE, on_file_chosen, self);
}

static void on_handout(BL_ACTION_ONLY, gpointer self)
{
    choose_file(self, "handout", _("Save a Handout"), NULL);
}

static void on_student_copy(BL_ACTION_ONLY, gpointer self)
{
    choose_file(self, "student-copy", _("Save the Student’s Copy"), _("homework"));
}

static void on_save_copy(BL_ACTION_ONLY, gpointer self)
{
    choose_file(self, "lesson", _("Save a Copy with the Answers"), NULL);
}

typedef struct {
    GFile *file, *folder;
    BlInput *input;
} Key;

static void clear_key(gpointer data)
{
    Key *key = data;
    g_clear_object(&key->file);
    g_object_unref(key->folder);
    g_clear_pointer(&key->input, bl_input_free);
}

static void read_key(gpointer data, const BlWork *work)
{
    Key *key = data;
    key->input = key->file ? bl_input_from_file(key->file, NULL, work->cancellable, NULL) : NULL;
}

static void on_key_read(gpointer owner, gpointer data)
{
    const BlLessonCommands *self = owner;
    const Key *key = data;
    const BlLesson *lesson = key->input && key->input->lesson ? key->input->lesson : self->lesson;
    if (lesson)
        bl_marking_window_present(self->window, lesson, key->folder);
}

/* The answers may have been corrected since the lesson was opened, so its file is read again. */
static void on_folder_chosen(gpointer owner, GFile *folder)
{
    static const BlJobType type = {sizeof(Key), read_key,     clear_key, N_("Opening"),
                                   on_key_read, on_cancelled, FALSE};
    BlLessonCommands *self = owner;
    GFile *file = self->is_editing ? NULL : self->file;
    if (folder)
        bl_job_start(&type, &(Key){file ? g_object_ref(file) : NULL, g_object_ref(folder), NULL},
                     self->jobs, self);
}

static void on_mark(BL_ACTION_ONLY, gpointer self)
{
    bl_choose_folder(BL_LESSON_COMMANDS(self)->window, _("Choose the Folder of Hand-ins"),
                     on_folder_chosen, self);
}

static void on_mark_archive(BL_ACTION_ONLY, gpointer self)
{
    bl_choose_file_to_open(BL_LESSON_COMMANDS(self)->window, _("Choose the ZIP of Hand-ins"),
                           on_folder_chosen, self);
}

static const GActionEntry entries[] = {
    {.name = "handout", .activate = on_handout},
    {.name = "student-copy", .activate = on_student_copy},
    {.name = "save-copy", .activate = on_save_copy},
    {.name = "check", .activate = on_check},
    {.name = "mark", .activate = on_mark},
    {.name = "mark-archive", .activate = on_mark_archive},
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

BlLessonCommands *bl_lesson_commands_new(GtkWindow *window, gboolean is_editing)
{
    BlLessonCommands *self = g_object_new(BL_TYPE_LESSON_COMMANDS, NULL);
    self->window = window;
    self->is_editing = is_editing;
    self->jobs = g_object_ref(bl_window_jobs(window));
    gtk_widget_insert_action_group(GTK_WIDGET(window), "lesson", G_ACTION_GROUP(self->actions));
    bl_lesson_commands_set_lesson(self, NULL, NULL);
    return self;
}

static void bl_lesson_commands_finalize(GObject *object)
{
    BlLessonCommands *self = BL_LESSON_COMMANDS(object);
    bl_lesson_commands_set_lesson(self, NULL, NULL);
    g_object_unref(self->actions);
    g_object_unref(self->jobs);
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

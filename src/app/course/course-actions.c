#include "app/course/course-actions.h"

#include "app/course/course-menu.h"
#include "app/course/course-offer.h"
#include "app/course/lesson-commands.h"
#include "app/editor/editor.h"
#include "app/files/dialogs.h"
#include "editing/actions/actions.h"
#include "editing/files/produce.h"
#include "lessons/course.h"
#include "lessons/hand-in.h"
#include "lessons/lesson-file.h"

#include <glib/gi18n.h>

struct _BlCourse {
    GObject parent;
    BlCourseParts parts;
    BlLessonCommands *commands;
    BlEditor *editor; /* while it is open */
};

G_DEFINE_FINAL_TYPE(BlCourse, bl_course, G_TYPE_OBJECT)

typedef struct {
    BlCourse *course; /* weak, as a student's work can still be saving when the window has gone */
    BlLesson *lesson;
    BlLessonStart start;
} Starting;

static void free_starting(gpointer data)
{
    Starting *starting = data;
    g_clear_weak_pointer(&starting->course);
    bl_lesson_unref(starting->lesson);
    g_clear_object(&starting->start.file);
    if (starting->start.scene)
        bl_scene_unref((BlScene *)starting->start.scene);
    g_free(starting);
}

static void start_now(gpointer data)
{
    const Starting *starting = data;
    if (!starting->course)
        return;
    const BlCourseParts *parts = &starting->course->parts;
    if (starting->start.file && !starting->start.is_trial)
        bl_course_menu_add(parts->preferences, starting->lesson, starting->start.file);
    bl_lesson_run_start(parts->run, starting->lesson, &starting->start);
    g_autofree char *id = bl_lesson_run_course_id(parts->run, 0);
    bl_course_offer_remember(parts->preferences, id);
}

/* Calls `then` once the student's work, if there is any, is saved or discarded. */
static void protect_coursework(BlCourse *self, void (*then)(gpointer data), gpointer data,
                               GDestroyNotify free_data)
{
    BlCourseworkKeeper *keeper = bl_lesson_run_keeper(self->parts.run);
    bl_document_commit_typing(self->parts.document);
    if (keeper) {
        bl_saver_protect(bl_coursework_keeper_saver(keeper), then, data, free_data);
        return;
    }
    then(data);
    if (free_data)
        free_data(data);
}

void bl_course_start(BlCourse *self, const BlLesson *lesson, const BlLessonStart *start)
{
    Starting *starting = g_new(Starting, 1);
    *starting = (Starting){NULL, bl_lesson_ref(lesson), *start};
    g_set_weak_pointer(&starting->course, self);
    starting->start.file = start->file ? g_object_ref(start->file) : NULL;
    starting->start.scene = start->scene ? bl_scene_ref(start->scene) : NULL;
    if (!start->is_trial)
        bl_document_take_back(self->parts.document);
    /* A drawn sample with moved sliders is not work, and a trial only sets work aside. */
    if ((bl_document_has_user_edits(self->parts.document) &&
         bl_document_is_modified(self->parts.document) && !start->is_trial) ||
        bl_saver_is_busy(self->parts.saver))
        bl_saver_protect(self->parts.saver, start_now, starting, free_starting);
    else
        protect_coursework(self, start_now, starting, free_starting);
}

static void start_built_in(BlCourse *self, const char *id, int page)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(BlLesson) lesson = bl_course_load(id, &error);
    if (lesson)
        bl_course_start(self, lesson, &(BlLessonStart){.page = page});
    else
        bl_document_notify(self->parts.document, error->message);
}

/* Starts at the first page, as scripts need the same scene every time. */
static void on_lesson(G_GNUC_UNUSED GSimpleAction *action, GVariant *id, gpointer self)
{
    start_built_in(self, g_variant_get_string(id, NULL), 0);
}

static void on_course(G_GNUC_UNUSED GSimpleAction *action, GVariant *id, gpointer self)
{
    start_built_in(self, g_variant_get_string(id, NULL), -1);
}

static void on_lesson_read(BlCourse *self, const BlLesson *lesson, GFile *file)
{
    bl_course_start(self, lesson, &(BlLessonStart){.file = file, .page = -1});
}

static gboolean on_hand_in_read(BlCourse *self, GFile *file)
{
    BlCourseworkKeeper *keeper = bl_lesson_run_keeper(self->parts.run);
    if (keeper)
        bl_coursework_keeper_restore(keeper, file);
    return keeper != NULL;
}

static GBytes *make_hand_in(gconstpointer coursework, G_GNUC_UNUSED const char *name,
                            G_GNUC_UNUSED const BlWork *work, GError **error)
{
    return bl_hand_in_write(coursework, error);
}

static void on_handed_in(gpointer owner, gboolean written, const char *sentence)
{
    BlCourse *self = owner;
    const BlCoursework *coursework = bl_lesson_run_coursework(self->parts.run);
    g_autofree char *open = coursework ? bl_coursework_open_pages(coursework) : g_strdup("");
    g_autofree char *advice = *open
                                  ? g_strdup_printf(_("There is no answer that can be marked on "
                                                      "page %s. You can answer and hand in again."),
                                                    open)
                                  : g_strdup(_("Send this one file to your lecturer."));
    bl_show_message(self->parts.window, written ? sentence : _("Nothing was saved"),
                    written ? advice : sentence);
}

static void on_hand_in_chosen(gpointer owner, GFile *file)
{
    BlCourse *self = owner;
    const BlCoursework *coursework = bl_lesson_run_coursework(self->parts.run);
    if (file && coursework)
        bl_produce(&(BlProduction){make_hand_in, bl_coursework_copy(coursework),
                                   (GDestroyNotify)bl_coursework_free, file,
                                   bl_lesson_run_file(self->parts.run), on_handed_in, NULL},
                   NULL, self);
}

static void on_hand_in(BL_ACTION_ONLY, gpointer data)
{
    BlCourse *self = data;
    const BlCoursework *coursework = bl_lesson_run_coursework(self->parts.run);
    g_autofree char *name =
        bl_lesson_file_name(coursework->lesson, coursework->student, BL_SCENE_EXTENSION);
    if (!bl_is_student_id(coursework->lesson->asks_for, coursework->student_id)) {
        bl_lesson_run_turn(self->parts.run, bl_lesson_page_count(coursework->lesson) - 1);
        bl_document_notify(self->parts.document,
                           _("First type the ID or the e-mail address that this page asks for"));
        return;
    }
    bl_document_commit_typing(self->parts.document);
    if (bl_lesson_run_keeper(self->parts.run)) /* for what was answered in another window */
        bl_coursework_keeper_refresh(bl_lesson_run_keeper(self->parts.run));
    bl_choose_file_to_save(self->parts.window, _("Save Your Hand-in"), name, TRUE,
                           on_hand_in_chosen, self);
}

static void leave(gpointer self)
{
    bl_course_offer_remember(BL_COURSE(self)->parts.preferences, NULL);
    bl_lesson_run_stop(BL_COURSE(self)->parts.run);
}

static void on_leave(BL_ACTION_ONLY, gpointer self)
{
    protect_coursework(self, leave, self, NULL);
}

static void on_back(BL_ACTION_ONLY, gpointer self)
{
    BlLessonRun *run = BL_COURSE(self)->parts.run;
    g_autofree char *previous = bl_lesson_run_course_id(run, -1);
    if (previous && bl_lesson_run_coursework(run)->page == 0)
        start_built_in(self, previous, BL_MAX_PAGES);
    else
        bl_lesson_run_turn(run, bl_lesson_run_coursework(run)->page - 1);
}

/* After a lesson of the course comes the next one. */
static void finish(gpointer data)
{
    BlCourse *self = data;
    g_autofree char *id = bl_lesson_run_course_id(self->parts.run, 0);
    g_autofree char *next = bl_lesson_run_course_id(self->parts.run, +1);
    g_autofree char *open = bl_coursework_open_pages(bl_lesson_run_coursework(self->parts.run));
    g_autofree char *unticked =
        g_strdup_printf(_("That lesson gets its tick once these pages have an answer: %s"), open);
    if (id && !*open)
        bl_course_menu_tick(self->parts.preferences, id);
    g_autoptr(BlLesson) following = next ? bl_course_load(next, NULL) : NULL;
    if (following)
        start_now(&(Starting){self, following, {0}});
    else
        leave(self);
    if (id && *open)
        bl_document_notify(self->parts.document, unticked);
    else if (!next)
        bl_document_notify(self->parts.document,
                           id ? _("That ends this part of the course. The Course menu has the "
                                  "others, and now every control is yours to try.")
                              : _("That was the last page. Now every control is yours to try."));
}

static void on_next(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    BlCourse *self = data;
    const BlCoursework *coursework = bl_lesson_run_coursework(self->parts.run);
    if (coursework->page + 1 < bl_lesson_page_count(coursework->lesson))
        bl_lesson_run_turn(self->parts.run, coursework->page + 1);
    else if (coursework->lesson->is_homework)
        on_hand_in(action, parameter, self);
    else
        protect_coursework(self, finish, self, NULL);
}

static void on_restart_page(BL_ACTION_ONLY, gpointer self)
{
    bl_lesson_run_restart_page(BL_COURSE(self)->parts.run);
}

static void on_restart_answered(gpointer self, BlAnswer answer)
{
    if (answer == BL_ANSWER_DISCARD)
        bl_lesson_run_restart(BL_COURSE(self)->parts.run);
}

static void on_restart_lesson(BL_ACTION_ONLY, gpointer self)
{
    bl_ask_to_discard(BL_COURSE(self)->parts.window, _("Start the lesson again?"),
                      _("Your answers and changes on all its pages will be deleted."),
                      _("_Start Again"), on_restart_answered, self);
}

static void on_try(BlCourse *self, const BlLesson *lesson, GFile *file, int page)
{
    g_auto(BlPage) model = bl_lesson_model_page(lesson, page, NULL);
    bl_course_start(
        self, lesson,
        &(BlLessonStart){.file = file, .page = page, .scene = model.scene, .is_trial = TRUE});
    gtk_window_present(self->parts.window);
}

/* Otherwise the window would keep an older copy, which Edit the Lesson would save over the file. */
static void on_editor_closing(BlCourse *self, const BlLesson *lesson, GFile *file)
{
    BlLessonRun *run = self->parts.run;
    if (bl_lesson_run_file(run) && g_file_equal(bl_lesson_run_file(run), file))
        bl_lesson_run_start(run, lesson,
                            &(BlLessonStart){.file = file,
                                             .page = bl_lesson_run_coursework(run)->page,
                                             .is_trial = bl_lesson_run_is_trial(run)});
}

/* Without a lesson it starts one from the window. There is one editor at a time. */
static void open_editor(BlCourse *self, const BlLesson *lesson, GFile *file)
{
    if (self->editor)
        gtk_window_destroy(GTK_WINDOW(self->editor));
    g_set_weak_pointer(&self->editor, bl_editor_new(self->parts.window, self->parts.document,
                                                    self->parts.preferences, lesson, file));
    bl_watch(self->editor, "try", G_CALLBACK(on_try), self);
    bl_watch(self->editor, "closing", G_CALLBACK(on_editor_closing), self);
    gtk_window_present(GTK_WINDOW(self->editor));
}

void bl_course_protect_editor(BlCourse *self, void (*then)(gpointer data), gpointer data)
{
    if (self->editor)
        bl_saver_protect(bl_editor_saver(self->editor), then, data, NULL);
    else
        then(data);
}

static void start_new_lesson(gpointer self)
{
    bl_lesson_run_stop(BL_COURSE(self)->parts.run);
    open_editor(self, NULL, NULL);
}

static void edit_lesson(gpointer data)
{
    BlCourse *self = data;
    const BlCoursework *coursework = bl_lesson_run_coursework(self->parts.run);
    if (!coursework)
        return;
    g_autoptr(BlLesson) lesson = bl_lesson_ref(coursework->lesson);
    const int page = coursework->page;
    g_autoptr(GFile) file = NULL;
    g_set_object(&file, bl_lesson_run_file(self->parts.run));
    bl_lesson_run_stop(self->parts.run);
    if (self->editor && bl_editor_has(self->editor, file))
        gtk_window_present(GTK_WINDOW(self->editor));
    else
        open_editor(self, lesson, file);
    bl_editor_show_page(self->editor, page);
}

static void replace_editor_with_new(gpointer self)
{
    bl_course_protect_editor(self, start_new_lesson, self);
}

static void replace_editor_with_this(gpointer data)
{
    BlCourse *self = data;
    if (self->editor && bl_editor_has(self->editor, bl_lesson_run_file(self->parts.run)))
        edit_lesson(self);
    else
        bl_course_protect_editor(self, edit_lesson, self);
}

static void on_new_lesson(BL_ACTION_ONLY, gpointer self)
{
    protect_coursework(self, replace_editor_with_new, self, NULL);
}

static void on_edit_lesson(BL_ACTION_ONLY, gpointer self)
{
    protect_coursework(self, replace_editor_with_this, self, NULL);
}

void bl_course_flush(BlCourse *self)
{
    if (self->editor)
        bl_saver_flush(bl_editor_saver(self->editor));
    if (bl_lesson_run_keeper(self->parts.run))
        bl_saver_flush(bl_coursework_keeper_saver(bl_lesson_run_keeper(self->parts.run)));
}

static void on_forget_lesson(BL_ACTION_ONLY, gpointer data)
{
    BlCourse *self = data;
    GFile *file = bl_lesson_run_file(self->parts.run);
    g_autofree char *path = g_file_get_parse_name(file);
    g_autofree char *sentence =
        g_strdup_printf(_("Removed from the menu. The lesson is still in “%s”"), path);
    bl_course_menu_remove(self->parts.preferences, file);
    bl_document_notify(self->parts.document, sentence);
}

static void on_turned(BlCourse *self)
{
    GActionMap *map = G_ACTION_MAP(self->parts.window);
    const BlCoursework *coursework = bl_lesson_run_coursework(self->parts.run);
    const gboolean has_pages = coursework && !bl_lesson_run_needs_name(self->parts.run);
    g_autofree char *previous = bl_lesson_run_course_id(self->parts.run, -1);
    BlCourseworkKeeper *keeper = bl_lesson_run_keeper(self->parts.run);
    bl_saver_protect_too(self->parts.saver, keeper ? bl_coursework_keeper_saver(keeper) : NULL);
    bl_action_enable(map, "lesson-back", has_pages && (coursework->page > 0 || previous));
    bl_action_enable(map, "lesson-next", has_pages);
    bl_action_enable(map, "restart-page", has_pages);
    bl_action_enable(map, "restart-lesson", has_pages);
    bl_action_enable(map, "hand-in", has_pages && coursework->lesson->is_homework);
    bl_action_enable(map, "edit-lesson", coursework && !coursework->lesson->is_homework);
    bl_action_enable(map, "forget-lesson",
                     bl_lesson_run_file(self->parts.run) &&
                         !bl_lesson_run_is_trial(self->parts.run));
    bl_action_enable(map, "leave-lesson", coursework != NULL);
    bl_lesson_commands_set_lesson(self->commands, coursework ? coursework->lesson : NULL,
                                  bl_lesson_run_file(self->parts.run));
}

BlCourse *bl_course_new(const BlCourseParts *parts)
{
    static const GActionEntry actions[] = {
        {.name = "lesson", .activate = on_lesson, .parameter_type = "s"},
        {.name = "course", .activate = on_course, .parameter_type = "s"},
        {.name = "lesson-back", .activate = on_back},
        {.name = "lesson-next", .activate = on_next},
        {.name = "leave-lesson", .activate = on_leave},
        {.name = "restart-page", .activate = on_restart_page},
        {.name = "restart-lesson", .activate = on_restart_lesson},
        {.name = "hand-in", .activate = on_hand_in},
        {.name = "new-lesson", .activate = on_new_lesson},
        {.name = "edit-lesson", .activate = on_edit_lesson},
        {.name = "forget-lesson", .activate = on_forget_lesson},
    };
    BlCourse *self = g_object_new(BL_TYPE_COURSE, NULL);
    self->parts = *parts;
    self->commands = bl_lesson_commands_new(parts->window, FALSE);
    g_action_map_add_action_entries(G_ACTION_MAP(parts->window), actions, G_N_ELEMENTS(actions),
                                    self);
    bl_watch(self->commands, "notice", G_CALLBACK(bl_document_notify), parts->document);
    bl_watch(parts->opener, "lesson-read", G_CALLBACK(on_lesson_read), self);
    bl_watch(parts->opener, "hand-in-read", G_CALLBACK(on_hand_in_read), self);
    bl_watch(parts->run, "turned", G_CALLBACK(on_turned), self);
    on_turned(self);
    return self;
}

static void bl_course_finalize(GObject *object)
{
    BlCourse *self = BL_COURSE(object);
    bl_course_flush(self);
    if (self->editor)
        gtk_window_destroy(GTK_WINDOW(self->editor));
    g_clear_weak_pointer(&self->editor);
    g_object_unref(self->commands);
    G_OBJECT_CLASS(bl_course_parent_class)->finalize(object);
}

static void bl_course_class_init(BlCourseClass *class)
{
    G_OBJECT_CLASS(class)->finalize = bl_course_finalize;
}

static void bl_course_init(G_GNUC_UNUSED BlCourse *self)
{
}

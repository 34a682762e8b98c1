#include "app/course/marking-window.h"

#include "app/controls/work-bar.h"
#include "app/course/answer-reader.h"
#include "app/files/dialogs.h"
#include "app/views/appearance.h"
#include "app/widgets.h"
#include "config.h"
#include "core/text.h"
#include "editing/files/produce.h"
#include "editing/jobs/worker.h"
#include "export/booklet.h"
#include "io/file.h"
#include "lessons/marking/tables.h"
#include "lessons/tex.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#define LONGEST_FILE_NAME 50
#define REPORT_DELAY 400   /* milliseconds, so that typing does not wait for a long list */
#define LONGEST_ANSWER 600 /* characters; the CSV has all of it */

#define BL_TYPE_MARKING_WINDOW (bl_marking_window_get_type())
G_DECLARE_FINAL_TYPE(BlMarkingWindow, bl_marking_window, BL, MARKING_WINDOW, AdwWindow)

struct _BlMarkingWindow {
    AdwWindow parent;
    BlWorker *worker;
    BlLesson *lesson;
    GFile *folder;
    GPtrArray *chosen;     /* the names of the files that count for students who have several */
    GPtrArray *duplicates; /* the names of those that can still be chosen, which the marking owns */
    BlMarking *marking;
    BlReviewKeeper *keeper; /* once it has marked */
    guint report_timer;
    int saving; /* the index of the output whose file is being chosen */
    BlAnswerReader *reader;
    GtkWidget *buttons, *choice;
    GtkDropDown *pages, *duplicate_list;
    GtkPicture *picture;
    GtkTextBuffer *report;
};

G_DEFINE_FINAL_TYPE(BlMarkingWindow, bl_marking_window, ADW_TYPE_WINDOW)

/* A request and its result. Without a marking, the worker marks the folder first. */
typedef struct {
    BlLesson *lesson;
    GFile *folder;
    GStrv chosen;
    BlMarking *marking;
    BlReview *review;
    char *etag; /* of the review's file */
    int page;
    gboolean dark;
    GdkTexture *picture;
    GError *error;
} Job;

static void clear_job(gpointer data)
{
    Job *job = data;
    g_clear_pointer(&job->lesson, bl_lesson_unref);
    g_clear_object(&job->folder);
    g_strfreev(job->chosen);
    g_clear_pointer(&job->marking, bl_marking_unref);
    bl_review_unref(job->review);
    g_free(job->etag);
    g_clear_object(&job->picture);
    g_clear_error(&job->error);
}

static void mark_and_draw(gpointer data, const BlWork *work)
{
    Job *job = data;
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_ptr_array_add(files, job->folder);
    g_autoptr(GFile) review_file = job->marking ? NULL : bl_review_file(job->lesson);
    job->review = review_file ? bl_review_read(review_file, &job->etag, &job->error) : NULL;
    if (job->review)
        job->marking = bl_mark(job->lesson, files, (const char *const *)job->chosen,
                               &(BlWork){work->cache, work->cancellable, TRUE}, &job->error);
    const BlImageOptions options = {.width = 860,
                                    .height = 320,
                                    .resolution = 2,
                                    .background =
                                        job->dark ? BL_BACKGROUND_DARK : BL_BACKGROUND_LIGHT};
    g_autoptr(GBytes) png = job->marking && (!job->lesson || job->marking->lesson == job->lesson)
                                ? bl_class_png(job->marking, job->page, options, &job->error)
                                : NULL;
    job->picture = png ? gdk_texture_new_from_bytes(png, &job->error) : NULL;
}

static void submit(BlMarkingWindow *self, Job job)
{
    job.dark = bl_appearance_of(GTK_WIDGET(self)).dark;
    bl_worker_submit(self->worker, &job);
}

static BlMarks marks_of(BlMarkingWindow *self)
{
    return (BlMarks){self->marking, bl_review_keeper_review(self->keeper)};
}

static void add_student(GString *text, BlMarks marks, const BlMarkedHandIn *hand_in, int page)
{
    const BlMarkedPage *marked = &hand_in->pages[page];
    g_autofree char *name = bl_text_one_line(hand_in->student, BL_LONGEST_NAME);
    const BlTask *task = &bl_lesson_page(marks.marking->lesson, page)->task;
    g_autofree char *whole =
        task->kind == BL_TASK_NONE ? g_strdup("") : bl_marked_page_describe(marked, task);
    g_autofree char *answer = bl_text_one_line(whole, LONGEST_ANSWER);
    const double earned = bl_grade_total(marks, hand_in);
    g_autofree char *total = isnan(earned) ? g_strdup("–") : g_strdup_printf("%g", earned);
    g_string_append_printf(text, "\n%s\t%s\t%s%s", total, name, marked->right ? "✓ " : "", answer);
}

static void show_marks(gpointer data)
{
    BlMarkingWindow *self = data;
    self->report_timer = 0;
    if (!self->marking)
        return;
    const int page = (int)gtk_drop_down_get_selected(self->pages);
    g_autofree char *summary = bl_marks_summary(marks_of(self));
    g_autoptr(GString) text = g_string_new(summary);
    g_string_append_printf(text, "\n\n%s",
                           _("Each student’s total, name, and answer on this page:"));
    for (guint i = 0; i < self->marking->hand_ins->len; i++) {
        const BlMarkedHandIn *hand_in = &g_array_index(self->marking->hand_ins, BlMarkedHandIn, i);
        if (hand_in->pages)
            add_student(text, marks_of(self), hand_in, page);
    }
    gtk_text_buffer_set_text(self->report, text->str, -1);
}

static void on_reviewed(BlMarkingWindow *self)
{
    gtk_window_set_title(GTK_WINDOW(self), _("Marks"));
    g_clear_handle_id(&self->report_timer, g_source_remove);
    self->report_timer = g_timeout_add_once(REPORT_DELAY, show_marks, self);
}

static void show_page(BlMarkingWindow *self)
{
    g_clear_handle_id(&self->report_timer, g_source_remove);
    show_marks(self);
    bl_answer_reader_show(self->reader, self->keeper, self->marking,
                          (int)gtk_drop_down_get_selected(self->pages));
}

static void on_not_saved(BlMarkingWindow *self, const char *sentence)
{
    gtk_window_set_title(GTK_WINDOW(self), sentence);
}

static void keep_review(BlMarkingWindow *self, const Job *job)
{
    g_autoptr(GFile) file = bl_review_file(job->lesson);
    self->keeper = bl_review_keeper_for(file, job->review, job->etag, BL_ASKER(self));
    bl_watch(self->keeper, "changed", G_CALLBACK(on_reviewed), self);
    bl_watch(self->keeper, "notice", G_CALLBACK(on_not_saved), self);
}

static void list_duplicates(BlMarkingWindow *self)
{
    g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);
    g_ptr_array_set_size(self->duplicates, 0);
    for (guint i = 0; i < self->marking->hand_ins->len; i++) {
        const BlMarkedHandIn *hand_in = &g_array_index(self->marking->hand_ins, BlMarkedHandIn, i);
        if (!hand_in->has_duplicate)
            continue;
        g_autofree char *student = bl_text_excerpt(hand_in->student);
        g_autofree char *file = bl_text_one_line(hand_in->file, LONGEST_FILE_NAME);
        g_ptr_array_add(self->duplicates, hand_in->file);
        gtk_string_list_take(labels, g_strdup_printf("%s: %s (%g)", student, file, hand_in->total));
    }
    gtk_drop_down_set_model(self->duplicate_list, G_LIST_MODEL(labels));
    gtk_widget_set_visible(self->choice, self->duplicates->len > 0);
}

static void start_marking(BlMarkingWindow *self)
{
    g_clear_pointer(&self->marking, bl_marking_unref);
    gtk_widget_set_sensitive(self->buttons, FALSE);
    gtk_widget_hide(self->choice);
    show_page(self);
    submit(self, (Job){.lesson = bl_lesson_ref(self->lesson),
                       .folder = g_object_ref(self->folder),
                       .chosen = g_strdupv((GStrv)self->chosen->pdata),
                       .page = (int)gtk_drop_down_get_selected(self->pages)});
}

static void on_duplicate_chosen(BlMarkingWindow *self)
{
    if (!self->marking)
        return;
    g_ptr_array_add(
        self->chosen,
        g_strdup(self->duplicates->pdata[gtk_drop_down_get_selected(self->duplicate_list)]));
    start_marking(self);
}

static void list_pages(BlMarkingWindow *self, const BlLesson *lesson)
{
    g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
    int first_task = -1;
    for (int i = 0; i < bl_lesson_page_count(lesson); i++) {
        g_autofree char *plain = bl_words_plain(bl_lesson_page(lesson, i)->title);
        g_autofree char *title = bl_text_excerpt(plain);
        gtk_string_list_take(titles, g_strdup_printf(_("Page %d: %s"), i + 1, title));
        if (first_task < 0 && bl_lesson_page(lesson, i)->task.kind != BL_TASK_NONE)
            first_task = i;
    }
    gtk_drop_down_set_model(self->pages, G_LIST_MODEL(titles));
    gtk_drop_down_set_selected(self->pages, MAX(first_task, 0));
    g_clear_pointer(&self->lesson, bl_lesson_unref);
    self->lesson = bl_lesson_ref(lesson);
}

static void on_done(gpointer owner, gpointer result)
{
    BlMarkingWindow *self = owner;
    const Job *job = result;
    gtk_picture_set_paintable(self->picture, GDK_PAINTABLE(job->picture));
    if (job->marking && job->marking->lesson != self->lesson) { /* its first edition */
        list_pages(self, job->marking->lesson);
        start_marking(self);
    } else if (job->error) {
        gtk_text_buffer_set_text(self->report, job->error->message, -1);
    } else {
        if (!self->marking && job->folder) {
            self->marking = bl_marking_ref(job->marking);
            if (!self->keeper)
                keep_review(self, job);
            list_duplicates(self);
            show_page(self);
        }
        gtk_widget_set_sensitive(self->buttons, self->marking != NULL);
    }
}

static void on_page_chosen(BlMarkingWindow *self)
{
    if (!self->marking)
        return;
    show_page(self);
    submit(self, (Job){.marking = bl_marking_ref(self->marking),
                       .page = (int)gtk_drop_down_get_selected(self->pages)});
}

typedef enum {
    TABLE,
    MOODLE,
    CANVAS,
    SHEETS,
    PICTURE,
    N_OUTPUTS,
} Output;

static const struct {
    const char *id, *title, *file_name;
} outputs[] = {
    {"table", N_("Save the Marks"), N_("marks.csv")},
    {"moodle", N_("Save the Marks for Moodle"), N_("moodle.csv")},
    {"canvas", N_("Save the Marks for Canvas"), N_("canvas.csv")},
    {"sheets", N_("Save the Students’ Sheets"), N_("sheets.zip")},
    {"picture", N_("Save the Class’s Picture"), N_("class.pdf")},
};

typedef struct {
    Output output;
    BlMarking *marking;
    BlReview *review;
} Saving;

static void free_saving(gpointer data)
{
    Saving *saving = data;
    bl_marking_unref(saving->marking);
    bl_review_unref(saving->review);
    g_free(saving);
}

static GBytes *make(gconstpointer data, G_GNUC_UNUSED const char *name, const BlWork *work,
                    GError **error)
{
    const Saving *saving = data;
    const BlMarks marks = {saving->marking, saving->review};
    if (saving->output >= SHEETS)
        return saving->output == SHEETS ? bl_mark_sheets_zip(marks, work, error)
                                        : bl_class_pdf(marks.marking, error);
    char *csv = saving->output == TABLE
                    ? bl_marks_csv(marks)
                    : bl_marks_gradebook(marks,
                                         saving->output == MOODLE ? BL_GRADEBOOK_MOODLE
                                                                  : BL_GRADEBOOK_CANVAS,
                                         error);
    return csv ? bl_text_to_bytes(csv) : NULL;
}

/* Only the plain table has a row for everyone. */
static int count_left_out(BlMarkingWindow *self)
{
    int count = 0;
    for (guint i = 0; self->marking && self->saving != TABLE && self->saving != PICTURE &&
                      i < self->marking->hand_ins->len;
         i++) {
        const BlMarkedHandIn *hand_in = bl_marking_at(self->marking, i);
        count += hand_in->has_duplicate ||
                 (hand_in->counts &&
                  (isnan(bl_grade_total(marks_of(self), hand_in)) ||
                   (self->saving != SHEETS &&
                    !bl_is_student_id(self->marking->lesson->asks_for, hand_in->student_id))));
    }
    return count;
}

static void on_saved(gpointer self, gboolean written, const char *sentence)
{
    g_autofree char *left_out = g_strdup_printf(
        _("Hand-ins left out: %d. The list in this window says why."), count_left_out(self));
    if (written && count_left_out(self) == 0)
        gtk_window_set_title(self, sentence);
    else
        bl_show_message(self, written ? sentence : _("Nothing was saved"),
                        written ? left_out : sentence);
}

static void on_file_chosen(gpointer owner, GFile *file)
{
    BlMarkingWindow *self = owner;
    if (!file || !self->marking)
        return;
    const Saving saving = {self->saving, bl_marking_ref(self->marking),
                           bl_review_copy(marks_of(self).review)};
    bl_produce(&(BlProduction){make, g_memdup2(&saving, sizeof saving), free_saving, file,
                               self->folder, on_saved, NULL},
               bl_window_jobs(self), self);
}

static void on_save(GtkWidget *widget, G_GNUC_UNUSED const char *action, GVariant *id)
{
    BlMarkingWindow *self = BL_MARKING_WINDOW(widget);
    for (Output output = 0; output < N_OUTPUTS; output++)
        if (g_str_equal(outputs[output].id, g_variant_get_string(id, NULL)))
            self->saving = (int)output;
    bl_choose_file_to_save(self, _(outputs[self->saving].title), _(outputs[self->saving].file_name),
                           TRUE, on_file_chosen, self);
}

static void close_now(gpointer window)
{
    gtk_window_destroy(window);
}

static gboolean bl_marking_window_close_request(GtkWindow *window)
{
    BlReviewKeeper *keeper = BL_MARKING_WINDOW(window)->keeper;
    if (keeper)
        bl_saver_protect(bl_review_keeper_saver(keeper), close_now, g_object_ref(window),
                         g_object_unref);
    return keeper != NULL;
}

void bl_marking_window_present(GtkWindow *parent, const BlLesson *lesson, GFile *folder)
{
    BlMarkingWindow *self = g_object_new(BL_TYPE_MARKING_WINDOW, "transient-for", parent, NULL);
    list_pages(self, lesson);
    self->folder = g_object_ref(folder);
    start_marking(self);
    gtk_window_present(GTK_WINDOW(self));
}

static void bl_marking_window_dispose(GObject *object)
{
    BlMarkingWindow *self = BL_MARKING_WINDOW(object);
    if (self->keeper) /* as when its parent closes */
        bl_saver_flush(bl_review_keeper_saver(self->keeper));
    g_clear_object(&self->keeper);
    g_clear_handle_id(&self->report_timer, g_source_remove);
    g_clear_pointer(&self->worker, bl_worker_free);
    g_clear_pointer(&self->marking, bl_marking_unref);
    g_clear_pointer(&self->lesson, bl_lesson_unref);
    g_clear_object(&self->folder);
    g_clear_pointer(&self->chosen, g_ptr_array_unref);
    g_clear_pointer(&self->duplicates, g_ptr_array_unref);
    G_OBJECT_CLASS(bl_marking_window_parent_class)->dispose(object);
}

static void bl_marking_window_class_init(BlMarkingWindowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = bl_marking_window_dispose;
    GTK_WINDOW_CLASS(class)->close_request = bl_marking_window_close_request;
    g_type_ensure(BL_TYPE_ANSWER_READER);
    g_type_ensure(BL_TYPE_WORK_BAR);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCES "/marking-window.ui");
    BL_BIND_CHILDREN(widget_class, BlMarkingWindow, buttons, pages, picture, report, reader, choice,
                     duplicate_list);
    gtk_widget_class_bind_template_callback(widget_class, on_duplicate_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_page_chosen);
    gtk_widget_class_install_action(widget_class, "marks.save", "s", on_save);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close",
                                        NULL);
}

static void bl_marking_window_init(BlMarkingWindow *self)
{
    static const BlJobType type = {sizeof(Job), mark_and_draw,     clear_job, N_("Marking"),
                                   on_done,     bl_destroy_window, FALSE};
    gtk_widget_init_template(GTK_WIDGET(self));
    self->chosen = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    self->duplicates = g_ptr_array_new();
    self->worker = bl_worker_new(&type, bl_window_jobs(self), self);
}

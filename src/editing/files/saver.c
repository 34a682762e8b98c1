#include "editing/files/saver.h"

#include "editing/jobs/job.h"
#include "io/file.h"

#include <glib/gi18n.h>

#define SAVE_DELAY 400 /* milliseconds */

/* An action that waits until unsaved work is saved or discarded. */
typedef struct {
    void (*proceed)(gpointer data);
    gpointer data;
    GDestroyNotify free_data;
} Pending;

struct _BlSaver {
    GObject parent;
    const BlSaverType *type;
    gpointer owner; /* NULL once it is closed */
    BlAsker asker;
    BlSaver *other; /* weak */
    Pending pending;
    gboolean is_asking; /* a question or a file chooser is open */
    gboolean is_writing, is_held;
    gboolean save_again; /* once the write under way has given the file's new etag */
    GFile *next_file;    /* likewise, to another file */

    /* For work that saves itself: */
    gboolean is_due;
    guint timer;
    GError *failure; /* of the last try */
};

G_DEFINE_FINAL_TYPE(BlSaver, bl_saver, G_TYPE_OBJECT)

typedef struct {
    const BlSaverType *type;
    gpointer snapshot;
    BlOrigin target;
    gboolean must_be_new;
    gpointer kept_owner; /* if it saves itself */
    /* The outcome: */
    char *new_etag;
    GError *error;
} Save;

static void clear_save(gpointer data)
{
    Save *save = data;
    save->type->free_snapshot(save->snapshot);
    bl_origin_clear(&save->target);
    g_free(save->new_etag);
    g_clear_error(&save->error);
    g_clear_object(&save->kept_owner);
}

static void write_file(gpointer data, G_GNUC_UNUSED const BlWork *work)
{
    Save *save = data;
    const BlDestination destination = {save->target.file, save->target.etag, save->must_be_new,
                                       save->target.inputs};
    g_autoptr(GFile) folder = g_file_get_parent(save->target.file);
    if (save->kept_owner && save->must_be_new)
        g_file_make_directory_with_parents(folder, NULL, NULL);
    g_autoptr(GBytes) contents = save->type->serialise(save->snapshot, &save->error);
    if (contents)
        bl_file_write(&destination, contents, &save->new_etag, &save->error);
}

static void clear_pending(Pending *pending)
{
    if (pending->free_data)
        pending->free_data(pending->data);
    *pending = (Pending){0};
}

static void proceed(BlSaver *self)
{
    Pending pending = self->pending;
    self->pending = (Pending){0};
    if (pending.proceed)
        pending.proceed(pending.data); /* which may close the saver */
    clear_pending(&pending);
}

static void on_written(gpointer saver, gpointer data);

static void start_writing(BlSaver *self, GFile *file, const char *etag, gboolean must_be_new,
                          gboolean by_itself)
{
    static const BlJobType type = {sizeof(Save), write_file, clear_save, .done = on_written};
    const Save save = {.type = self->type,
                       .snapshot = self->type->take_snapshot(self->owner),
                       .target = bl_origin_copy(&(BlOrigin){
                           file, (char *)etag, self->type->origin(self->owner)->inputs}),
                       .must_be_new = must_be_new,
                       .kept_owner = by_itself ? g_object_ref(self->owner) : NULL};
    self->is_writing = TRUE;
    self->is_due = FALSE;
    bl_job_start(&type, &save, NULL, self);
}

gboolean bl_saver_is_busy(BlSaver *self)
{
    return self->is_writing || self->is_held;
}

void bl_saver_flush(BlSaver *self)
{
    g_clear_handle_id(&self->timer, g_source_remove);
    if (!self->is_due || self->is_asking || bl_saver_is_busy(self))
        return;
    const BlOrigin *origin = self->type->origin(self->owner);
    start_writing(self, origin->file, origin->etag, !origin->etag, TRUE);
}

static void on_timer(gpointer data)
{
    BlSaver *self = data;
    self->timer = 0;
    bl_saver_flush(self);
}

void bl_saver_save_soon(BlSaver *self)
{
    self->is_due = TRUE;
    if (!self->timer)
        self->timer = g_timeout_add_once(SAVE_DELAY, on_timer, self);
}

void bl_saver_save_to(BlSaver *self, GFile *file)
{
    if (self->is_writing)
        g_set_object(&self->next_file, file);
    else
        start_writing(self, file, NULL, FALSE, FALSE);
}

static void on_name_chosen(gpointer owner, GFile *file)
{
    BlSaver *self = owner;
    self->is_asking = FALSE;
    if (!file || !self->owner)
        clear_pending(&self->pending);
    else
        bl_saver_save_to(self, file);
}

static void choose_name(BlSaver *self, const char *title)
{
    if (self->is_asking || !self->asker.parent)
        return;
    g_autofree char *name = self->type->suggest_name(self->owner);
    self->is_asking = TRUE;
    self->asker.choose_file_to_save(self->asker.parent, title, name, TRUE, on_name_chosen, self);
}

void bl_saver_save_as(BlSaver *self)
{
    choose_name(self, _(self->type->chooser_title));
}

void bl_saver_save(BlSaver *self)
{
    const BlOrigin *origin = self->type->origin(self->owner);
    if (bl_saver_is_busy(self))
        self->save_again = TRUE;
    else if (origin->file && !self->failure)
        start_writing(self, origin->file, origin->etag, FALSE, FALSE);
    else
        bl_saver_save_as(self);
}

static void on_answer(gpointer owner, BlAnswer answer)
{
    BlSaver *self = owner;
    self->is_asking = FALSE;
    if (answer == BL_ANSWER_CANCEL || !self->owner)
        clear_pending(&self->pending);
    else if (answer == BL_ANSWER_SAVE)
        bl_saver_save(self);
    else
        proceed(self);
}

static gboolean is_conflict(const GError *error)
{
    return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG) ||
           g_error_matches(error, G_IO_ERROR, G_IO_ERROR_EXISTS);
}

static const char *cause_of(const GError *failure)
{
    return is_conflict(failure) ? _("The file was changed by another program, and is left as it is")
                                : failure->message;
}

static void ask(BlSaver *self)
{
    g_autofree char *body = self->failure ? g_strdup_printf("%s.\n\n%s", cause_of(self->failure),
                                                            _(self->type->unsaved))
                                          : g_strdup(_(self->type->unsaved));
    const BlSaveQuestion question = {
        self->failure ? _("Save in another place?") : _("Save changes?"), body,
        self->failure ? _("_Save As…") : _("_Save"), self->pending.proceed != NULL};
    self->is_asking = self->asker.parent != NULL;
    if (self->asker.parent)
        self->asker.ask_to_save(self->asker.parent, &question, on_answer, self);
}

static void resolve_pending(BlSaver *self)
{
    if (!self->pending.proceed || self->is_asking)
        return;
    const gboolean is_modified = self->type->is_modified(self->owner);
    /* What saves itself need not be waited for, unless it holds work. */
    if (bl_saver_is_busy(self) && (is_modified || !self->type->report_failure))
        return;
    if (is_modified)
        ask(self);
    else
        proceed(self);
}

void bl_saver_set_held(BlSaver *self, gboolean is_held)
{
    self->is_held = is_held;
    if (is_held)
        return;
    bl_saver_flush(self);
    resolve_pending(self);
}

static void on_own_write_failed(BlSaver *self, const GError *error)
{
    if (is_conflict(error) && self->type->merge && self->type->merge(self->owner)) {
        self->is_due = TRUE;
        return;
    }
    const gboolean is_new_conflict = is_conflict(error) && !is_conflict(self->failure);
    g_clear_error(&self->failure);
    self->failure = g_error_copy(error);
    self->type->report_failure(self->owner, cause_of(error));
    if (is_new_conflict && !self->pending.proceed && !self->is_asking)
        ask(self);
    resolve_pending(self);
}

static void on_write_failed(BlSaver *self, const GError *error)
{
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG)) {
        choose_name(self, _("The File Has Changed on Disk: Save As"));
        return;
    }
    clear_pending(&self->pending);
    if (self->asker.parent)
        self->asker.show_message(self->asker.parent, _("Could not save"), error->message);
}

static void on_written(gpointer saver, gpointer data)
{
    g_autoptr(BlSaver) self = g_object_ref(saver);
    const Save *save = data;
    const gboolean again = self->save_again;
    g_autoptr(GFile) next_file = g_steal_pointer(&self->next_file);
    self->is_writing = self->save_again = FALSE;
    if (!self->owner)
        return;
    if (!save->error) {
        g_clear_error(&self->failure);
        self->type->saved(self->owner, save->snapshot, save->target.file, save->new_etag);
    }
    if (next_file) {
        bl_saver_save_to(self, next_file);
    } else if (save->error) {
        (save->kept_owner ? on_own_write_failed : on_write_failed)(self, save->error);
    } else {
        if (again)
            bl_saver_save(self);
        if (!self->timer || self->pending.proceed)
            bl_saver_flush(self);
        resolve_pending(self);
    }
}

/* What one saver is to do once the other has let it. */
typedef struct {
    BlSaver *saver;
    Pending pending;
} Turn;

static void free_turn(gpointer data)
{
    Turn *turn = data;
    clear_pending(&turn->pending);
    g_object_unref(turn->saver);
    g_free(turn);
}

static void take_turn(gpointer data)
{
    Turn *turn = data;
    BlSaver *self = turn->saver;
    if (!self->owner)
        return;
    clear_pending(&self->pending);
    self->pending = turn->pending;
    turn->pending = (Pending){0};
    self->is_due |= self->failure != NULL; /* it may work by now */
    bl_saver_flush(self);
    resolve_pending(self);
}

void bl_saver_protect(BlSaver *self, void (*then)(gpointer data), gpointer data,
                      GDestroyNotify free_data)
{
    if (self->type->prepare)
        self->type->prepare(self->owner);
    Turn *turn = g_new(Turn, 1);
    *turn = (Turn){g_object_ref(self), {then, data, free_data}};
    if (self->other && self->other->owner) {
        bl_saver_protect(self->other, take_turn, turn, free_turn);
        return;
    }
    take_turn(turn);
    free_turn(turn);
}

void bl_saver_protect_too(BlSaver *self, BlSaver *other)
{
    g_set_weak_pointer(&self->other, other);
}

BlSaver *bl_saver_new(const BlSaverType *type, gpointer owner, const BlAsker *asker)
{
    BlSaver *self = g_object_new(BL_TYPE_SAVER, NULL);
    self->type = type;
    self->owner = owner;
    bl_asker_keep(&self->asker, asker);
    return self;
}

void bl_saver_close(BlSaver *self)
{
    self->owner = NULL;
    g_clear_handle_id(&self->timer, g_source_remove);
    clear_pending(&self->pending);
}

static void bl_saver_finalize(GObject *object)
{
    BlSaver *self = BL_SAVER(object);
    g_clear_weak_pointer(&self->asker.parent);
    g_clear_weak_pointer(&self->other);
    g_clear_object(&self->next_file);
    g_clear_error(&self->failure);
    G_OBJECT_CLASS(bl_saver_parent_class)->finalize(object);
}

static void bl_saver_class_init(BlSaverClass *class)
{
    G_OBJECT_CLASS(class)->finalize = bl_saver_finalize;
}

static void bl_saver_init(G_GNUC_UNUSED BlSaver *self)
{
}

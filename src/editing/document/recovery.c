#include "editing/document/recovery.h"

#include "core/platform.h"
#include "editing/jobs/worker.h"
#include "input/input.h"
#include "io/file.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define DELAY 300 /* milliseconds */
/* Beside each copy is a lock file. It holds the origin, as records that each end in a NUL: the
 * paths of the inputs, and the file and its etag after these prefixes. */
#define LOCK_SUFFIX ".lock"
#define FILE_RECORD "file="
#define ETAG_RECORD "etag="

/* Reference-counted, so that a job can outlast its window. */
struct BlRecoveryFile {
    char *path, *lock_path;
    int lock; /* −1 until it is taken. The system releases it however the process ends */
};

struct BlRecovery {
    BlDocument *document;
    BlRecoveryFile *file;
    BlWorker *writer;
    guint timer;
    gboolean written, warned;
};

typedef struct {
    BlPage page; /* without a scene, the copy is deleted */
    BlOrigin origin;
    BlRecoveryFile *file;
    GError *error;
} Request;

static char *recovery_folder(void)
{
    return g_build_filename(g_get_user_state_dir(), "boundlab", "recovery", NULL);
}

static BlRecoveryFile *file_new(const char *name)
{
    g_autofree char *folder = recovery_folder();
    BlRecoveryFile *file = g_rc_box_new(BlRecoveryFile);
    file->path = g_build_filename(folder, name, NULL);
    file->lock_path = g_strconcat(file->path, LOCK_SUFFIX, NULL);
    file->lock = -1;
    return file;
}

/* FALSE when another process, or another window, holds it. */
static gboolean take_lock(BlRecoveryFile *file)
{
    file->lock = bl_open_locked(file->lock_path);
    return file->lock >= 0;
}

static void close_file(gpointer data)
{
    BlRecoveryFile *file = data;
    if (file->lock >= 0)
        g_close(file->lock, NULL);
    g_free(file->path);
    g_free(file->lock_path);
}

static void delete_file(gpointer data)
{
    BlRecoveryFile *file = data;
    g_unlink(file->path);
    if (file->lock >= 0) /* first, as Windows cannot delete an open file */
        g_close(file->lock, NULL);
    file->lock = -1;
    g_unlink(file->lock_path);
    close_file(file);
}

static void add_record(GString *records, const char *prefix, const char *value)
{
    if (value)
        g_string_append_printf(records, "%s%s%c", prefix, value, '\0');
}

static void write_origin(const BlRecoveryFile *file, const BlOrigin *origin)
{
    g_autoptr(GString) records = g_string_new(NULL);
    for (guint i = 0; i < origin->inputs->len; i++)
        add_record(records, "", g_file_peek_path(origin->inputs->pdata[i]));
    add_record(records, FILE_RECORD, origin->file ? g_file_peek_path(origin->file) : NULL);
    add_record(records, ETAG_RECORD, origin->etag);
    /* If this fails, so will the copy itself, which is reported. */
    if (ftruncate(file->lock, 0) != 0 || lseek(file->lock, 0, SEEK_SET) != 0 ||
        write(file->lock, records->str, (guint)records->len) < 0)
        g_debug("Could not write %s", file->lock_path);
}

static BlOrigin read_origin(const BlRecoveryFile *file)
{
    BlOrigin origin = {.inputs = g_ptr_array_new_with_free_func(g_object_unref)};
    g_autofree char *records = NULL;
    gsize size = 0;
    g_file_get_contents(file->lock_path, &records, &size, NULL);
    for (gsize start = 0; start < size; start += strlen(records + start) + 1) {
        const char *record = records + start;
        if (g_str_has_prefix(record, FILE_RECORD) && !origin.file)
            origin.file = g_file_new_for_path(record + strlen(FILE_RECORD));
        else if (g_str_has_prefix(record, ETAG_RECORD) && !origin.etag)
            origin.etag = g_strdup(record + strlen(ETAG_RECORD));
        else
            g_ptr_array_add(origin.inputs, g_file_new_for_path(record));
    }
    return origin;
}

static void clear_request(gpointer data)
{
    Request *request = data;
    bl_page_clear(&request->page);
    bl_origin_clear(&request->origin);
    g_rc_box_release_full(request->file, delete_file);
    g_clear_error(&request->error);
}

static void write_copy(gpointer data, G_GNUC_UNUSED const BlWork *work)
{
    Request *request = data;
    BlRecoveryFile *file = request->file;
    if (!request->page.scene) {
        g_unlink(file->path);
        return;
    }
    if (file->lock < 0) {
        g_autofree char *folder = recovery_folder();
        g_mkdir_with_parents(folder, 0700);
        take_lock(file);
    }
    write_origin(file, &request->origin);
    g_autoptr(GFile) copy = g_file_new_for_path(file->path);
    g_autoptr(GBytes) contents =
        bl_text_to_bytes(bl_scene_write(request->page.scene, &request->page.view));
    bl_file_write(&(BlDestination){.file = copy}, contents, NULL, &request->error);
}

static void on_written(gpointer owner, gpointer request)
{
    BlRecovery *recovery = owner;
    const GError *error = ((const Request *)request)->error;
    if (!error || recovery->warned)
        return;
    g_autofree char *sentence =
        g_strdup_printf(_("Unsaved work would not survive a crash. %s"), error->message);
    bl_document_notify(recovery->document, sentence);
    recovery->warned = TRUE;
}

static void refresh_copy(gpointer data)
{
    BlRecovery *recovery = data;
    const BlOrigin *origin = NULL;
    const BlPage page = bl_document_unsaved_work(recovery->document, &origin);
    recovery->timer = 0;
    if (!page.scene && !recovery->written)
        return;
    recovery->written = page.scene != NULL;
    bl_worker_submit(recovery->writer, &(Request){page, bl_origin_copy(origin),
                                                  g_rc_box_acquire(recovery->file), NULL});
}

static void on_changed(BlRecovery *recovery)
{
    /* A large scene takes long to write, and would slow training, so it waits longer. */
    if (!recovery->timer)
        recovery->timer = g_timeout_add_once(
            DELAY + bl_document_scene(recovery->document)->data.points->count / 20, refresh_copy,
            recovery);
}

BlRecovery *bl_recovery_new(BlDocument *document, BlRecovered *recovered)
{
    static const BlJobType type = {sizeof(Request), write_copy, clear_request, .done = on_written};
    g_autofree char *id = g_uuid_string_random();
    g_autofree char *name = g_strconcat(id, BL_SCENE_EXTENSION, NULL);
    BlRecovery *recovery = g_new0(BlRecovery, 1);
    recovery->document = g_object_ref(document);
    recovery->file = recovered ? g_steal_pointer(&recovered->file) : file_new(name);
    recovery->writer = bl_worker_new(&type, NULL, recovery);
    if (recovered) {
        bl_document_open(document, &recovered->page, &recovered->origin);
        bl_document_mark_unsaved(document);
        recovery->written = TRUE;
    }
    static const char *const signals[] = {"notify::scene", "notify::view", "notify::modified",
                                          "notify::file"};
    for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
        g_signal_connect_swapped(document, signals[i], G_CALLBACK(on_changed), recovery);
    return recovery;
}

gboolean bl_recovery_flush(BlRecovery *recovery)
{
    if (recovery->timer) {
        g_source_remove(recovery->timer);
        refresh_copy(recovery);
    }
    return !bl_worker_is_busy(recovery->writer);
}

void bl_recovery_free(BlRecovery *recovery)
{
    g_signal_handlers_disconnect_by_data(recovery->document, recovery);
    g_clear_handle_id(&recovery->timer, g_source_remove);
    bl_worker_free(recovery->writer);
    g_rc_box_release_full(recovery->file, delete_file);
    g_object_unref(recovery->document);
    g_free(recovery);
}

static void free_recovered(gpointer data)
{
    BlRecovered *recovered = data;
    bl_page_clear(&recovered->page);
    bl_origin_clear(&recovered->origin);
    if (recovered->file)
        g_rc_box_release_full(recovered->file, close_file);
    g_free(recovered);
}

/* Takes ownership of the file. */
static void claim(BlRecoveryFile *file, GPtrArray *orphans)
{
    const gboolean is_orphan = take_lock(file);
    g_autoptr(BlInput) input = is_orphan ? bl_input_from_path(file->path, NULL, NULL) : NULL;
    if (input && input->page.scene) {
        BlRecovered *recovered = g_new(BlRecovered, 1);
        *recovered = (BlRecovered){bl_page_copy(&input->page), read_origin(file), file};
        g_ptr_array_add(orphans, recovered);
        return;
    }
    /* A window that crashed with nothing unsaved leaves only its lock. */
    const gboolean is_bare = is_orphan && !g_file_test(file->path, G_FILE_TEST_EXISTS);
    g_rc_box_release_full(file, is_bare ? delete_file : close_file);
}

GPtrArray *bl_recovery_claim_orphans(void)
{
    GPtrArray *orphans = g_ptr_array_new_with_free_func(free_recovered);
    g_autofree char *folder = recovery_folder();
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name = dir ? g_dir_read_name(dir) : NULL; name; name = g_dir_read_name(dir)) {
        g_autofree char *copy = g_strndup(
            name, strlen(name) - (g_str_has_suffix(name, LOCK_SUFFIX) ? strlen(LOCK_SUFFIX) : 0));
        if (g_str_has_suffix(copy, BL_SCENE_EXTENSION))
            claim(file_new(copy), orphans);
    }
    return orphans;
}

#include "app/recovery.h"

#include "app/worker.h"
#include "io/file.h"
#include "io/input.h"
#include "io/scene-file.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#define DELAY 300 /* milliseconds */
#define LOCK_SUFFIX ".lock"

struct BlRecovery {
    BlDocument *document;
    char *path;
    int lock; /* the system lets go of it however the process ends */
    BlWorker *writer;
    guint timer;
    guint recorded; /* how many of the protected paths are in the lock file */
    gboolean written, complained;
};

typedef struct {
    const char *path;
    BlScene *scene; /* NULL deletes the copy */
} Request;

static char *recovery_folder(void)
{
    return g_build_filename(g_get_user_state_dir(), "boundlab", "recovery", NULL);
}

/* −1 when another process, or another window, holds it. */
static int take_lock(const char *path)
{
    g_autofree char *lock_path = g_strconcat(path, LOCK_SUFFIX, NULL);
    const int lock = g_open(lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (lock < 0 || flock(lock, LOCK_EX | LOCK_NB) == 0)
        return lock;
    g_close(lock, NULL);
    return -1;
}

static void drop_lock(const char *path, int lock)
{
    g_autofree char *lock_path = g_strconcat(path, LOCK_SUFFIX, NULL);
    g_unlink(lock_path);
    if (lock >= 0)
        g_close(lock, NULL);
}

static void free_request(gpointer data)
{
    g_clear_pointer(&((Request *)data)->scene, bl_scene_unref);
    g_free(data);
}

static gpointer write_copy(gconstpointer data, G_GNUC_UNUSED gpointer *memory,
                           G_GNUC_UNUSED GCancellable *cancellable)
{
    const Request *request = data;
    GError *error = NULL;
    if (request->scene) {
        g_autoptr(GBytes) contents = bl_text_to_bytes(bl_scene_write(request->scene));
        bl_file_write(request->path, contents, &error);
    } else {
        g_unlink(request->path);
    }
    return error;
}

static void on_failure(gpointer owner, gpointer result)
{
    BlRecovery *recovery = owner;
    g_autoptr(GError) error = result;
    g_autofree char *sentence =
        g_strdup_printf(_("Unsaved work would not survive a crash. %s"), error->message);
    if (!recovery->complained)
        bl_document_complain(recovery->document, sentence);
    recovery->complained = TRUE;
}

/* The lock file lists the data files that must stay safe, each ended by a NUL. */
static void record_protected_paths(BlRecovery *recovery)
{
    const GPtrArray *paths = bl_document_protected_paths(recovery->document);
    for (; recovery->recorded < paths->len; recovery->recorded++) {
        const char *path = paths->pdata[recovery->recorded];
        if (write(recovery->lock, path, strlen(path) + 1) < 0)
            return;
    }
}

static void inherit_protected_paths(BlRecovery *heir, const char *orphan)
{
    g_autofree char *lock_path = g_strconcat(orphan, LOCK_SUFFIX, NULL);
    g_autofree char *paths = NULL;
    gsize size = 0;
    g_file_get_contents(lock_path, &paths, &size, NULL);
    for (gsize start = 0; start < size; start += strlen(paths + start) + 1)
        bl_document_protect(heir->document, paths + start);
    record_protected_paths(heir);
}

static void refresh_copy(gpointer data)
{
    BlRecovery *recovery = data;
    const gboolean modified = bl_document_is_modified(recovery->document);
    recovery->timer = 0;
    if (!modified && !recovery->written)
        return;
    recovery->written = modified;
    record_protected_paths(recovery);
    Request *request = g_new(Request, 1);
    *request = (Request){recovery->path, modified ? bl_document_draft(recovery->document) : NULL};
    bl_worker_submit(recovery->writer, request);
}

static void on_changed(BlRecovery *recovery)
{
    /* A large scene takes long to write, and would keep a core from the learner. */
    if (!recovery->timer)
        recovery->timer =
            g_timeout_add_once(DELAY + bl_document_scene(recovery->document)->points->count / 20,
                               refresh_copy, recovery);
}

BlRecovery *bl_recovery_new(BlDocument *document)
{
    static const BlWorkerType type = {write_copy, free_request, (GDestroyNotify)g_error_free, NULL};
    g_autofree char *folder = recovery_folder();
    g_autofree char *name = g_uuid_string_random();
    g_mkdir_with_parents(folder, 0700);
    BlRecovery *recovery = g_new0(BlRecovery, 1);
    recovery->document = g_object_ref(document);
    recovery->path = g_strconcat(folder, G_DIR_SEPARATOR_S, name, BL_SCENE_EXTENSION, NULL);
    recovery->lock = take_lock(recovery->path);
    recovery->writer = bl_worker_new(&type, on_failure, recovery);
    g_signal_connect_swapped(document, "changed", G_CALLBACK(on_changed), recovery);
    return recovery;
}

void bl_recovery_free(BlRecovery *recovery)
{
    g_signal_handlers_disconnect_by_data(recovery->document, recovery);
    g_clear_handle_id(&recovery->timer, g_source_remove);
    bl_worker_free(recovery->writer);
    g_unlink(recovery->path);
    drop_lock(recovery->path, recovery->lock);
    g_object_unref(recovery->document);
    g_free(recovery->path);
    g_free(recovery);
}

void bl_recovery_offer_orphans(BlRecovery *(*adopt)(const BlScene *scene, gpointer data),
                               gpointer data)
{
    g_autofree char *folder = recovery_folder();
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name = dir ? g_dir_read_name(dir) : NULL; name; name = g_dir_read_name(dir)) {
        /* A window that crashed with nothing unsaved leaves only its lock, which goes too. */
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_str_has_suffix(path, LOCK_SUFFIX))
            path[strlen(path) - strlen(LOCK_SUFFIX)] = '\0';
        const int lock = g_str_has_suffix(path, BL_SCENE_EXTENSION) ? take_lock(path) : -1;
        if (lock < 0)
            continue;
        g_autoptr(BlInput) input = bl_input_from_file(path, NULL);
        if (input && input->scene) {
            BlRecovery *heir = adopt(input->scene, data);
            inherit_protected_paths(heir, path);
            heir->written = g_rename(path, heir->path) == 0;
        }
        drop_lock(path, lock);
    }
}

/* Data and scenes coming in: from files, drops and the clipboard. */
#include "app/window-private.h"

#include "app/dialogs.h"
#include "app/import-dialog.h"
#include "core/error.h"
#include "io/file.h"
#include "io/lessons.h"

#include <glib/gi18n.h>

typedef struct {
    char *path; /* NULL for pasted text */
    GBytes *pasted;
    BlScene *test_for; /* the scene that this is to be the test set of, if any */

    /* What it held: */
    BlInput *input;
    BlDataset *dataset;
    GError *error;
} Load;

static void free_load(Load *load)
{
    g_free(load->path);
    g_clear_pointer(&load->pasted, g_bytes_unref);
    g_clear_pointer(&load->test_for, bl_scene_unref);
    g_clear_pointer(&load->input, bl_input_free);
    g_clear_pointer(&load->dataset, bl_dataset_free);
    g_clear_error(&load->error);
    g_free(load);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Load, free_load)

static gpointer read_input(gconstpointer data, G_GNUC_UNUSED gpointer *memory,
                           G_GNUC_UNUSED GCancellable *cancellable)
{
    const Load *request = data;
    Load *load = g_new0(Load, 1);
    load->path = g_strdup(request->path);
    load->test_for = request->test_for ? bl_scene_ref(request->test_for) : NULL;
    load->input = request->pasted
                      ? bl_input_from_text(g_bytes_get_data(request->pasted, NULL), &load->error)
                      : bl_input_from_file(request->path, &load->error);
    const BlTable *table = load->input ? load->input->table : NULL;
    if (table)
        load->dataset = load->test_for
                            ? bl_dataset_new_for_scene(table, load->test_for, &load->error)
                            : bl_dataset_new(table, &(BlChoices){0}, &load->error);
    return load;
}

char *bl_join_notes(const GPtrArray *notes)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < notes->len; i++)
        g_string_append_printf(text, "%s%s", i ? "\n" : "", (const char *)notes->pdata[i]);
    return g_string_free(text, FALSE);
}

BlScene *bl_window_scene_for(BlWindow *self, const BlDataset *dataset, const char *path,
                             gboolean as_test)
{
    BlScene *scene = bl_document_draft(self->document);
    g_autofree char *title = path ? g_filename_display_basename(path) : g_strdup(_("Pasted cells"));
    if (as_test)
        bl_scene_take_test(scene, bl_sample_ref(dataset->points));
    else
        bl_dataset_fill_scene(dataset, BL_SCALE_AUTO, title, scene);
    return scene;
}

void bl_window_take_dataset(BlWindow *self, const BlDataset *dataset, const char *path,
                            gboolean as_test)
{
    BlScene *scene = bl_window_scene_for(self, dataset, path, as_test);
    g_autofree char *notes = bl_join_notes(dataset->notes);
    if (as_test) {
        bl_document_protect(self->document, path);
        bl_document_commit(self->document, scene);
        bl_window_show_notes(self, notes);
    } else {
        bl_window_when_saved(self,
                             (BlPending){.scene = scene,
                                         .data_path = g_strdup(path),
                                         .notes = g_steal_pointer(&notes)},
                             TRUE);
    }
}

void bl_window_show_notes(BlWindow *self, const char *notes)
{
    /* A toast has room for one short line, and none of this may be lost. */
    if (notes && (strchr(notes, '\n') || g_utf8_strlen(notes, -1) > 80))
        bl_show_message(GTK_WINDOW(self), _("About this data"), notes);
    else if (notes && *notes)
        bl_window_toast(self, notes, FALSE);
}

static void report_failure(BlWindow *self, const char *path, const GError *error)
{
    g_autofree char *name = path ? g_filename_display_basename(path) : NULL;
    g_autofree char *heading = name ? g_strdup_printf(_("Could not open “%s”"), name)
                                    : g_strdup(_("Could not read the pasted cells"));
    bl_show_message(GTK_WINDOW(self), heading, error->message);
}

static void on_loaded(gpointer owner, gpointer result)
{
    BlWindow *self = owner;
    g_autoptr(Load) load = result;
    const gboolean as_test = load->test_for != NULL;
    bl_window_work_arrived(self);
    if (load->dataset) {
        bl_window_take_dataset(self, load->dataset, load->path, as_test);
    } else if (g_error_matches(load->error, BL_ERROR, BL_ERROR_CHOICE)) {
        bl_import_dialog_present(self, g_steal_pointer(&load->input->table), load->path, as_test);
    } else if (load->error) {
        report_failure(self, load->path, load->error);
    } else if (as_test) {
        BlScene *draft = bl_document_draft(self->document);
        bl_scene_take_test(draft, bl_scene_as_test_for(load->input->scene, draft));
        bl_document_commit(self->document, draft);
    } else {
        bl_window_when_saved(self,
                             (BlPending){.scene = g_steal_pointer(&load->input->scene),
                                         .scene_path = g_strdup(load->path)},
                             TRUE);
    }
}

static void start_loading(BlWindow *self, Load load)
{
    bl_worker_submit(self->loader, g_memdup2(&load, sizeof load));
    bl_window_watch_work(self);
}

void bl_window_open_path(BlWindow *self, const char *path)
{
    start_loading(self, (Load){.path = g_canonicalize_filename(path, NULL)});
}

void bl_window_open_test_path(BlWindow *self, const char *path)
{
    start_loading(self, (Load){.path = g_canonicalize_filename(path, NULL),
                               .test_for = bl_document_draft(self->document)});
}

static void open_text(BlWindow *self, const char *text)
{
    start_loading(self, (Load){.pasted = g_bytes_new(text, strlen(text) + 1)});
}

void bl_window_choose_and_open(BlWindow *self, gboolean as_test)
{
    bl_choose_file_to_open(
        GTK_WINDOW(self), as_test ? _("Open a Test Set") : _("Open Data or a Scene"),
        (BlPathChosen)(as_test ? bl_window_open_test_path : bl_window_open_path));
}

static void on_pasted(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autoptr(BlWindow) self = data;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    if (gtk_widget_get_visible(GTK_WIDGET(self)))
        open_text(self, text ? text : "");
}

void bl_window_paste(BlWindow *self)
{
    GdkClipboard *clipboard = gtk_widget_get_clipboard(GTK_WIDGET(self));
    if (gdk_content_formats_contain_gtype(gdk_clipboard_get_formats(clipboard), G_TYPE_STRING))
        gdk_clipboard_read_text_async(clipboard, NULL, on_pasted, g_object_ref(self));
    else
        bl_window_toast(self, _("The clipboard holds no text. Copy cells from a spreadsheet first"),
                        FALSE);
}

static gboolean on_drop(BlWindow *self, const GValue *value)
{
    if (G_VALUE_HOLDS_STRING(value)) {
        open_text(self, g_value_get_string(value) ? g_value_get_string(value) : "");
        return TRUE;
    }
    const char *path = g_file_peek_path(g_value_get_object(value));
    if (path)
        bl_window_open_path(self, path);
    return path != NULL;
}

void bl_window_open_lesson(BlWindow *self, const char *id)
{
    g_autoptr(GError) error = NULL;
    BlScene *lesson = bl_lesson_load(id, &error);
    /* Playing with a drawn sample's sliders is no work to ask about, and Undo brings it back. */
    if (lesson)
        bl_window_when_saved(self, (BlPending){.scene = lesson},
                             bl_document_has_handiwork(self->document));
    else
        bl_window_toast(self, error->message, FALSE);
}

void bl_window_adopt(BlWindow *self, const BlArguments *arguments, BlOpened *opened,
                     const GError *error)
{
    const char *path = g_strcmp0(arguments->path, "-") == 0 ? NULL : arguments->path;
    bl_document_protect(self->document, arguments->test);
    if (opened->undecided) {
        bl_import_dialog_present(self, g_steal_pointer(&opened->undecided), path, FALSE);
    } else if (error) {
        bl_show_message(GTK_WINDOW(self), _("Could not open the input"), error->message);
    } else {
        BlPending pending = {.scene = bl_scene_ref(opened->scene),
                             .notes = bl_join_notes(opened->notes)};
        *(opened->from_scene_file ? &pending.scene_path : &pending.data_path) = g_strdup(path);
        bl_window_when_saved(self, pending, FALSE);
    }
}

void bl_window_init_opening(BlWindow *self)
{
    static const BlWorkerType type = {read_input, (GDestroyNotify)free_load,
                                      (GDestroyNotify)free_load, NULL};
    self->loader = bl_worker_new(&type, on_loaded, self);
    GtkDropTarget *target = gtk_drop_target_new(G_TYPE_INVALID, GDK_ACTION_COPY);
    gtk_drop_target_set_gtypes(target, (GType[]){G_TYPE_FILE, G_TYPE_STRING}, 2);
    g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(target));
}

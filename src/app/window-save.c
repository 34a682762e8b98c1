/* Work going out: saving, the question before unsaved work is lost, and exports. */
#include "app/window-private.h"

#include "app/dialogs.h"
#include "io/scene-file.h"

#include <glib/gi18n.h>

#define MOST_RECENT 8

void bl_pending_clear(BlPending *pending)
{
    g_clear_pointer(&pending->scene, bl_scene_unref);
    g_free(pending->scene_path);
    g_free(pending->data_path);
    g_free(pending->notes);
    *pending = (BlPending){0};
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BlPending, bl_pending_clear)

void bl_window_list_recent_files(BlWindow *self)
{
    g_auto(GStrv) uris = g_settings_get_strv(self->preferences, "recent-files");
    g_menu_remove_all(self->recent_menu);
    for (int i = 0; uris[i]; i++) {
        g_autofree char *path = g_filename_from_uri(uris[i], NULL, NULL);
        g_autofree char *name = g_filename_display_basename(path ? path : uris[i]);
        g_autoptr(GString) label = g_string_new(name);
        g_string_replace(label, "_", "__", 0); /* a single one would mark a mnemonic */
        g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
        g_menu_item_set_action_and_target(item, "win.open-file", "s", uris[i]);
        g_menu_append_item(self->recent_menu, item);
    }
}

static void remember_file(BlWindow *self, const char *path)
{
    if (!path)
        return;
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autofree char *uri = g_file_get_uri(file);
    g_auto(GStrv) before = g_settings_get_strv(self->preferences, "recent-files");
    const char *after[MOST_RECENT + 1] = {uri};
    for (int i = 0, count = 1; before[i] && count < MOST_RECENT; i++)
        if (!g_str_equal(before[i], uri))
            after[count++] = before[i];
    g_settings_set_strv(self->preferences, "recent-files", after);
}

static void proceed(BlWindow *self)
{
    g_auto(BlPending) pending = self->pending;
    self->pending = (BlPending){0};
    if (pending.closing) {
        self->may_close = TRUE;
        gtk_window_close(GTK_WINDOW(self));
    } else if (pending.scene) {
        bl_document_open(self->document, pending.scene, pending.scene_path);
        bl_document_protect(self->document, pending.data_path);
        remember_file(self, pending.scene_path ? pending.scene_path : pending.data_path);
        bl_window_show_notes(self, pending.notes);
    }
}

static void save_to(GtkWindow *window, const char *path)
{
    BlWindow *self = BL_WINDOW(window);
    g_autoptr(GError) error = NULL;
    if (!bl_document_save(self->document, path, &error)) {
        bl_show_message(window, _("Could not save"), error->message);
        return;
    }
    remember_file(self, bl_document_path(self->document));
    proceed(self);
}

static void save(BlWindow *self, gboolean choose_name)
{
    const char *path = bl_document_path(self->document);
    const gboolean in_conflict = bl_document_file_changed(self->document);
    if (path && !choose_name && !in_conflict) {
        save_to(GTK_WINDOW(self), path);
        return;
    }
    const char *title = bl_scene_text(bl_document_scene(self->document), BL_TEXT_TITLE);
    g_autofree char *stem =
        path ? g_filename_display_basename(path) : g_strdup(*title ? title : _("Untitled"));
    char *extension = strrchr(stem, '.');
    if (extension && extension != stem && g_ascii_isalpha(extension[1]))
        *extension = '\0';
    g_autofree char *name = g_strconcat(stem, BL_SCENE_EXTENSION, NULL);
    bl_choose_file_to_save(GTK_WINDOW(self),
                           in_conflict ? _("The File Has Changed on Disk: Save As")
                                       : _("Save Scene"),
                           name, TRUE, save_to);
}

void bl_window_save(BlWindow *self, gboolean choose_name)
{
    bl_pending_clear(&self->pending); /* whatever the user has since cancelled */
    save(self, choose_name);
}

static void on_answer(GtkWindow *window, gboolean wants_saving)
{
    if (wants_saving)
        save(BL_WINDOW(window), FALSE);
    else
        proceed(BL_WINDOW(window));
}

void bl_window_when_saved(BlWindow *self, BlPending pending, gboolean ask)
{
    bl_pending_clear(&self->pending);
    self->pending = pending;
    if (ask && bl_document_is_modified(self->document))
        bl_ask_to_save(GTK_WINDOW(self), on_answer);
    else
        proceed(self);
}

BlExportJob *bl_window_export_job(BlWindow *self, const BlExportable *what)
{
    const BlBox *zoom = bl_canvas_zoomed_view(self->canvas);
    const BlPanel panel = what->figure == &bl_figure_growth ? BL_PANEL_GROWTH : BL_PANEL_EXPERIMENT;
    g_autoptr(BlScene) scene = bl_document_draft(self->document);
    return bl_export_job_copy(&(BlExportJob){
        .scene = scene,
        .stage = bl_document_stage(self->document),
        .known = (BlAnalysis *)bl_document_analysis(self->document),
        .trials = what->plan_trials ? (BlTrials *)bl_panels_trials(self->panels, panel) : NULL,
        .zoomed = zoom != NULL,
        .zoom = zoom ? *zoom : BL_UNIT_BOX,
        .what = what,
        .page = bl_exportable_page(what),
    });
}

gboolean bl_window_deliver_export(BlWindow *self, const BlExported *exported, GtkWindow *parent)
{
    g_autoptr(GError) error = exported->error ? g_error_copy(exported->error) : NULL;
    if (error || (exported->path && !bl_document_write_file(self->document, exported->path,
                                                            exported->contents, &error))) {
        bl_show_message(parent, _("Could not export"), error->message);
        return FALSE;
    }
    if (!exported->path)
        bl_exported_copy(exported, GTK_WIDGET(self));
    g_autofree char *name = exported->path ? g_filename_display_basename(exported->path) : NULL;
    g_autofree char *done =
        name ? g_strdup_printf(_("Exported “%s”"), name) : g_strdup(_("Copied to the clipboard"));
    bl_window_toast(self, done, FALSE);
    return TRUE;
}

static void on_picture_made(gpointer window, gpointer result)
{
    g_autoptr(BlExported) exported = result;
    bl_window_deliver_export(window, exported, window);
}

void bl_window_copy_picture(BlWindow *self)
{
    if (!self->copier)
        self->copier = bl_exporter_new(on_picture_made, self);
    BlExportJob *job = bl_window_export_job(self, bl_exportable_find("boundary", NULL));
    job->purpose = BL_FOR_CLIPBOARD;
    bl_worker_submit(self->copier, job);
}

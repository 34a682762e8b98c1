#include "app/files/exporter.h"

#include "export/caption.h"
#include "io/file.h"

#include <glib/gi18n.h>

static void clear_job(gpointer data)
{
    BlExportJob *job = data;
    bl_scene_unref((BlScene *)job->request.scene);
    bl_origin_clear(&job->target);
    g_clear_object(&job->picture);
    g_free(job->text);
    g_free(job->caption);
    g_clear_error(&job->error);
}

BlExportRequest bl_document_export_request(BlDocument *document, const BlView *what,
                                           const BlBox *zoom)
{
    return (BlExportRequest){
        .what = what,
        .image = bl_exportable_image(what),
        .scene = bl_document_scene(document),
        .state = *bl_document_view(document),
        .demo = bl_document_demo(document),
        .zoomed = zoom != NULL,
        .zoom = zoom ? *zoom : BL_UNIT_BOX,
    };
}

static void export_to_file(BlExportJob *job, const BlWork *work)
{
    const BlDestination destination = {job->target.file, NULL, job->must_be_new,
                                       job->target.inputs};
    if (job->request.animation.kind != BL_STILL) {
        bl_animation_write(&job->request, &destination, work, &job->error);
        return;
    }
    if (!bl_destination_check(&destination, &job->error))
        return;
    g_autoptr(GBytes) contents = bl_export(&job->request, work, &job->error);
    if (contents)
        bl_file_write(&destination, contents, NULL, &job->error);
}

static void export_to_memory(BlExportJob *job, const BlWork *work)
{
    BlExportRequest request = job->request;
    const gboolean is_picture = bl_format_is_picture(request.format);
    request.is_preview = job->purpose == BL_FOR_PREVIEW;
    if (is_picture && !request.is_preview)
        request.format = BL_FORMAT_PNG;
    g_autoptr(GBytes) contents =
        request.animation.kind == BL_STILL
            ? bl_export(&request, work, &job->error)
            : bl_animation_preview(&request, job->position, work, &job->frames, &job->error);
    if (contents && job->wants_caption && request.what->draw)
        job->caption = bl_caption_text(&request, work, NULL);
    if (contents && is_picture)
        job->picture = gdk_texture_new_from_bytes(contents, &job->error);
    else if (contents)
        job->text = g_strndup(g_bytes_get_size(contents) ? g_bytes_get_data(contents, NULL) : "",
                              g_bytes_get_size(contents));
}

static void run_job(gpointer data, const BlWork *work)
{
    BlExportJob *job = data;
    (job->purpose == BL_FOR_FILE ? export_to_file : export_to_memory)(job, work);
}

BlWorker *bl_exporter_new(void (*done)(gpointer owner, gpointer job),
                          void (*cancelled)(gpointer owner), GListStore *shown, gpointer owner)
{
    const BlJobType type = {sizeof(BlExportJob), run_job, clear_job, .done = done,
                            .cancelled = cancelled};
    return bl_worker_new(&type, shown, owner);
}

void bl_exporter_submit(BlWorker *exporter, const BlExportJob *job)
{
    BlExportJob copy = *job;
    copy.request.scene = bl_scene_ref(job->request.scene);
    copy.target = bl_origin_copy(&job->target);
    bl_worker_submit(exporter, &copy);
}

void bl_export_announce(gpointer document, gpointer finished)
{
    const BlExportJob *job = finished;
    GdkClipboard *clipboard = gdk_display_get_clipboard(gdk_display_get_default());
    if (job->error) {
        bl_document_notify(document, job->error->message);
    } else if (job->target.file) {
        g_autofree char *name = bl_file_display_name(job->target.file);
        g_autofree char *first = bl_name_of_frame(name, 0);
        g_autofree char *done =
            job->request.animation.kind != BL_STILL && bl_name_is_numbered(name)
                ? g_strdup_printf(_("Exported “%s” and the frames after it"), first)
                : g_strdup_printf(_("Exported “%s”"), name);
        bl_document_notify(document, done);
    } else {
        if (job->picture)
            gdk_clipboard_set_texture(clipboard, job->picture);
        else
            gdk_clipboard_set_text(clipboard, job->text);
        bl_document_notify(document, _("Copied to the clipboard"));
    }
}

#include "app/export-job.h"

#define PREVIEW_SIDE 1100.0

/* What earlier jobs worked out. */
typedef struct {
    BlAnalysis *analysis;
    BlTrials *trials;
    const BlExportable *trials_for;
} Memory;

BlExportJob *bl_export_job_copy(const BlExportJob *job)
{
    BlExportJob *copy = g_memdup2(job, sizeof *job);
    copy->scene = bl_scene_ref(job->scene);
    copy->known = job->known ? bl_analysis_ref(job->known) : NULL;
    copy->trials = job->trials ? bl_trials_ref(job->trials) : NULL;
    copy->path = g_strdup(job->path);
    return copy;
}

void bl_export_job_free(BlExportJob *job)
{
    bl_scene_unref(job->scene);
    g_clear_pointer(&job->known, bl_analysis_unref);
    g_clear_pointer(&job->trials, bl_trials_unref);
    g_free(job->path);
    g_free(job);
}

void bl_exported_free(BlExported *exported)
{
    g_free(exported->path);
    g_clear_pointer(&exported->contents, g_bytes_unref);
    g_clear_error(&exported->error);
    g_free(exported);
}

static void free_memory(gpointer data)
{
    Memory *memory = data;
    g_clear_pointer(&memory->analysis, bl_analysis_unref);
    g_clear_pointer(&memory->trials, bl_trials_unref);
    g_free(memory);
}

static gboolean is_ready(const BlTrials *trials, const BlScene *scene)
{
    return trials && bl_trials_suit(trials, scene) &&
           bl_trials_finished(trials) == bl_trials_planned(trials);
}

static const BlTrials *trials_for(const BlExportJob *job, Memory *memory, GCancellable *cancellable,
                                  GError **error)
{
    if (!job->what->plan_trials || is_ready(job->trials, job->scene))
        return job->trials;
    if (memory->trials_for != job->what || !is_ready(memory->trials, job->scene)) {
        g_clear_pointer(&memory->trials, bl_trials_unref);
        memory->trials = job->what->plan_trials(job->scene, error);
        memory->trials_for = job->what;
        if (memory->trials)
            bl_trials_run(memory->trials, (int)g_get_num_processors(), cancellable);
    }
    return memory->trials;
}

static gpointer work(gconstpointer request, gpointer *remembered, GCancellable *cancellable)
{
    const BlExportJob *job = request;
    if (!*remembered)
        *remembered = g_new0(Memory, 1);
    Memory *memory = *remembered;
    BlAnalysis *analysis = bl_analyse(
        job->scene, job->stage, memory->analysis ? memory->analysis : job->known, cancellable);
    if (!analysis)
        return NULL;
    g_clear_pointer(&memory->analysis, bl_analysis_unref);
    memory->analysis = analysis;

    g_autoptr(BlExported) exported = g_new0(BlExported, 1);
    exported->purpose = job->purpose;
    exported->path = g_strdup(job->path);
    const BlExhibit exhibit = {analysis, trials_for(job, memory, cancellable, &exported->error),
                               job->zoomed ? &job->zoom : NULL, TRUE};
    if (g_cancellable_is_cancelled(cancellable))
        return NULL;

    BlPage page = job->page;
    const gboolean is_picture = bl_format_is_picture(job->format);
    exported->is_png = is_picture && (job->format == BL_FORMAT_PNG || job->purpose != BL_FOR_FILE);
    if (!exported->error && is_picture && bl_page_check(page, &exported->error) &&
        job->purpose == BL_FOR_PREVIEW)
        page.resolution = MAX(PREVIEW_SIDE / MAX(page.width, page.height),
                              (BL_MIN_IMAGE_SIDE + 1.0) / MIN(page.width, page.height));
    if (!exported->error)
        exported->contents = bl_export(job->what, exported->is_png ? BL_FORMAT_PNG : job->format,
                                       &exhibit, page, &exported->error);
    return g_steal_pointer(&exported);
}

BlWorker *bl_exporter_new(BlDeliver deliver, gpointer owner)
{
    static const BlWorkerType type = {work, (GDestroyNotify)bl_export_job_free,
                                      (GDestroyNotify)bl_exported_free, free_memory};
    return bl_worker_new(&type, deliver, owner);
}

static GdkTexture *texture_of(const BlExported *exported)
{
    return exported->contents && exported->is_png
               ? gdk_texture_new_from_bytes(exported->contents, NULL)
               : NULL;
}

void bl_exported_show(const BlExported *exported, GtkPicture *picture)
{
    g_autoptr(GdkTexture) texture = texture_of(exported);
    gtk_picture_set_paintable(picture, GDK_PAINTABLE(texture));
}

void bl_exported_copy(const BlExported *exported, GtkWidget *widget)
{
    g_autoptr(GdkTexture) texture = texture_of(exported);
    if (texture) {
        gdk_clipboard_set_texture(gtk_widget_get_clipboard(widget), texture);
    } else {
        g_autofree char *text = g_strndup(g_bytes_get_data(exported->contents, NULL),
                                          g_bytes_get_size(exported->contents));
        gdk_clipboard_set_text(gtk_widget_get_clipboard(widget), text);
    }
}

#include "editing/files/produce.h"

#include "io/file.h"

#include <glib/gi18n.h>

typedef struct {
    BlProduction production;
    GError *error;
} Job;

static void clear_job(gpointer data)
{
    Job *job = data;
    job->production.free_subject(job->production.subject);
    g_object_unref(job->production.file);
    g_clear_object(&job->production.source);
    g_clear_error(&job->error);
}

static void make_and_write(gpointer data, const BlWork *work)
{
    Job *job = data;
    const BlProduction *production = &job->production;
    g_autofree char *name = bl_file_display_name(production->file);
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    if (production->source)
        g_ptr_array_add(inputs, production->source);
    const BlDestination destination = {.file = production->file, .inputs = inputs};
    if (!bl_destination_check(&destination, &job->error))
        return;
    g_autoptr(GBytes) contents = production->make(production->subject, name, work, &job->error);
    if (contents && !bl_work_is_cancelled(work))
        bl_file_write(&destination, contents, NULL, &job->error);
}

static void on_done(gpointer owner, gpointer data)
{
    const Job *job = data;
    g_autofree char *name = bl_file_display_name(job->production.file);
    g_autofree char *saved = g_strdup_printf(_("Saved “%s”"), name);
    job->production.done(owner, !job->error, job->error ? job->error->message : saved);
}

void bl_produce(const BlProduction *production, GListStore *shown, gpointer owner)
{
    const BlJobType type = {sizeof(Job), make_and_write,        clear_job, N_("Saving"),
                            on_done,     production->cancelled, FALSE};
    g_object_ref(production->file);
    if (production->source)
        g_object_ref(production->source);
    bl_job_start(&type, &(Job){*production, NULL}, shown, owner);
}

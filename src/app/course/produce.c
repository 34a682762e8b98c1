#include "app/course/produce.h"

#include "app/document/background.h"
#include "core/meter.h"

#include <glib/gi18n.h>

typedef struct {
    BlProduction production;
    char *remark;
    GError *error;
} Job;

static void free_job(gpointer data)
{
    Job *job = data;
    job->production.free_subject(job->production.subject);
    g_object_unref(job->production.file);
    g_clear_object(&job->production.source);
    g_object_unref(job->production.meter);
    g_free(job->remark);
    g_clear_error(&job->error);
    g_free(job);
}

static void work(gpointer data)
{
    Job *job = data;
    const BlProduction *production = &job->production;
    g_autofree char *name = bl_file_display_name(production->file);
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    if (production->source)
        g_ptr_array_add(inputs, production->source);
    const BlDestination destination = {
        .file = production->file, .must_be_new = production->must_be_new, .inputs = inputs};
    bl_meter_start(production->meter);
    g_autoptr(GBytes) contents =
        bl_destination_check(&destination, &job->error)
            ? production->make(production->subject, name, &job->remark, &job->error)
            : NULL;
    bl_meter_stop(production->meter);
    if (contents && !g_cancellable_set_error_if_cancelled(production->meter, &job->error))
        bl_file_write(&destination, contents, NULL, &job->error);
}

static void done(gpointer owner, gpointer data)
{
    const Job *job = data;
    g_autofree char *name = bl_file_display_name(job->production.file);
    g_autofree char *saved = g_strdup_printf(_("Saved “%s”"), name);
    if (job->production.done && !g_error_matches(job->error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        job->production.done(owner, !job->error, job->error ? job->error->message : saved,
                             job->remark);
}

void bl_produce(const BlProduction *production, gpointer owner)
{
    static const BlJobType type = {work, done, free_job, FALSE};
    Job *job = g_new(Job, 1);
    *job = (Job){.production = *production};
    job->production.meter = production->meter ? g_object_ref(production->meter) : bl_meter_new();
    g_object_ref(production->file);
    if (production->source)
        g_object_ref(production->source);
    bl_background_run(&type, job, owner);
}

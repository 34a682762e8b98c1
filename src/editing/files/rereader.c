#include "editing/files/rereader.h"

#include "input/input.h"
#include "io/file.h"

#include <glib/gi18n.h>

static void clear_job(gpointer data)
{
    BlRereadJob *job = data;
    g_clear_object(&job->file);
    g_free(job->pasted);
    g_free(job->encoding);
    g_free(job->sheet);
    g_array_unref(job->rulings);
    g_clear_pointer(&job->table, bl_table_unref);
    g_free(job->problem);
}

static void run_job(gpointer data, const BlWork *work)
{
    BlRereadJob *job = data;
    const BlReading reading = {job->encoding, {.name = job->sheet}, job->rulings};
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = job->file ? bl_file_read(job->file, NULL, work->cancellable, &error)
                                        : g_bytes_new(job->pasted, strlen(job->pasted));
    g_autoptr(BlInput) input = bytes ? bl_input_from_bytes(bytes, &reading, &error) : NULL;
    if (input && input->table)
        job->table = bl_table_ref(input->table);
    else
        job->problem = g_strdup(error ? error->message : _("There are no rows of data"));
}

BlWorker *bl_rereader_new(void (*done)(gpointer owner, gpointer job),
                          void (*cancelled)(gpointer owner), GListStore *shown, gpointer owner)
{
    const BlJobType type = {sizeof(BlRereadJob), run_job, clear_job, N_("Reading the table"), done,
                            cancelled,           FALSE};
    return bl_worker_new(&type, shown, owner);
}

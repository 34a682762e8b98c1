#include "editing/files/importer.h"

#include "core/text.h"
#include "io/file.h"
#include "readers/pairs.h"
#include "readers/test-set.h"
#include "scenes/table-json.h"

#include <glib/gi18n.h>

#define MOST_PAIRS 28
#define USUAL_HOLD_OUT 0.3

BlScene *bl_scene_with_dataset(const BlScene *scene, const BlDataset *dataset, GFile *file,
                               BlImportKind kind)
{
    BlScene *changed =
        kind == BL_IMPORT_AGAIN ? bl_scene_remapped(scene, dataset) : bl_scene_copy(scene);
    if (kind == BL_IMPORT_TEST)
        bl_dataset_fill_test(dataset, &changed->data);
    if (kind == BL_IMPORT_NEW) {
        g_autofree char *name = file ? bl_file_display_name(file) : g_strdup(_("Pasted cells"));
        bl_dataset_fill(dataset, BL_SCALE_AUTO, name, &changed->data);
        changed->hindsight = (BlHindsight){0};
        bl_scene_clear_words(changed);
        bl_scene_clear_pins(changed);
    }
    if (kind == BL_IMPORT_NEW && !bl_table_fits_scene(dataset->backing.table))
        g_ptr_array_add(
            dataset->notes,
            g_strdup_printf(
                _("A saved scene will keep these points, but not the rest of a table over %d MB."),
                BL_MAX_SAVED_TABLE_MEGABYTES));
    if (changed->data.projection && changed->data.test->count == 0 &&
        bl_scene_get(changed, &bl_setting_hold_out) == 0) {
        bl_scene_set(changed, &bl_setting_hold_out, USUAL_HOLD_OUT);
        g_ptr_array_add(dataset->notes,
                        g_strdup(_("Only the bound “Test set” applies to principal components, so "
                                   "some points are now held out.")));
    }
    return changed;
}

char *bl_describe_price_of_axes(const BlData *data)
{
    const int axis_choices = bl_data_axis_choices(data);
    /* Translators: both numbers are the same. */
    return axis_choices == 1
               ? NULL
               : g_strdup_printf(_("The axes were picked from %d choices, and one of those "
                                   "may look good by luck. So every bound uses δ/%d."),
                                 axis_choices, axis_choices);
}

static void clear_job(gpointer data)
{
    BlImportJob *job = data;
    bl_table_unref((BlTable *)job->table);
    bl_scene_unref((BlScene *)job->scene);
    g_clear_object(&job->file);
    bl_owned_choices_free(job->choices);
    g_clear_pointer(&job->imported, bl_scene_unref);
    g_free(job->problem);
    g_free(job->notes);
    g_clear_pointer(&job->pairs, g_array_unref);
}

static void run_job(gpointer data, const BlWork *work)
{
    BlImportJob *job = data;
    BlChoices choices = job->choices->choices;
    const int label = bl_column_find(job->table, choices.columns[BL_ROLE_LABEL]);
    const int axis_choices =
        job->kind == BL_IMPORT_TEST || label < 0 ? 0 : bl_count_axis_choices(job->table, label);
    choices.axis_choices = job->pays ? axis_choices : choices.axis_choices;
    choices.is_test = job->kind == BL_IMPORT_TEST;
    choices.projection = choices.is_test ? job->scene->data.projection : NULL;

    g_autoptr(GError) error = NULL;
    g_autoptr(BlDataset) dataset = bl_dataset_new(job->table, &choices, &error);
    if (dataset) {
        job->imported = bl_scene_with_dataset(job->scene, dataset, job->file, job->kind);
        if (job->table->is_encoding_guessed && job->kind != BL_IMPORT_AGAIN) {
            g_free(dataset->notes->pdata[0]); /* which names a flag */
            dataset->notes->pdata[0] =
                g_strdup(_("The encoding is a guess. If letters look wrong, choose another."));
        }
        if (job->kind == BL_IMPORT_TEST)
            bl_dataset_note_other_names(dataset, &job->scene->data);
        job->notes = bl_text_join_lines(dataset->notes);
    } else {
        /* The lines after the first tell the command line's users which flags to give. */
        job->problem = g_strndup(error->message, strcspn(error->message, "\n"));
    }
    if (job->wants_pairs && axis_choices > 0)
        job->pairs = bl_pairs_rank(job->table, label,
                                   (BlClassChoice){choices.positive, choices.negative, FALSE},
                                   MOST_PAIRS, work->cancellable);
}

BlWorker *bl_importer_new(void (*done)(gpointer owner, gpointer job),
                          void (*cancelled)(gpointer owner), GListStore *shown, gpointer owner)
{
    const BlJobType type = {sizeof(BlImportJob), run_job, clear_job, N_("Reading the table"), done,
                            cancelled,           FALSE};
    return bl_worker_new(&type, shown, owner);
}

void bl_importer_submit(BlWorker *importer, const BlImportJob *job)
{
    bl_table_ref(job->table);
    bl_scene_ref(job->scene);
    if (job->file)
        g_object_ref(job->file);
    bl_worker_submit(importer, job);
}

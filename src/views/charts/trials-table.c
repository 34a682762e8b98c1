#include "views/charts/trials-table.h"

#include "io/csv-write.h"

static gboolean has_own_risk(const BlTrials *trials, int bound)
{
    return bl_trials_kind(trials) == BL_EXPERIMENT &&
           bl_bound_at(bound)->subject != BL_OF_CLASSIFIER;
}

void bl_csv_add_headings(GString *csv, const int *quantities, gsize count)
{
    for (gsize i = 0; i < count; i++) {
        g_autofree char *column = bl_quantity_column(bl_quantity_at(quantities[i]));
        bl_csv_add_text(csv, column);
    }
    for (int bound = 0; bound < bl_bound_count(); bound++)
        bl_csv_add_text(csv, bl_bound_at(bound)->id);
}

void bl_csv_add_trial(GString *csv, const BlTrial *trial, const int *quantities, gsize count)
{
    for (gsize i = 0; i < count; i++)
        bl_csv_add_number(csv, trial->quantities[quantities[i]]);
    for (int bound = 0; bound < bl_bound_count(); bound++)
        bl_csv_add_number(csv, trial->bounds[bound].value);
}

void bl_csv_add_assumption_headings(GString *csv)
{
    g_string_append(csv, "assumes_fixed_settings,assumes_random_sample,assumes_fixed_frame,");
}

void bl_csv_add_assumptions(GString *csv, BlAssumptions assumptions)
{
    bl_csv_add_number(csv, (assumptions & BL_ASSUMES_FIXED_SETTINGS) != 0);
    bl_csv_add_number(csv, (assumptions & BL_ASSUMES_RANDOM_SAMPLE) != 0);
    bl_csv_add_number(csv, (assumptions & BL_ASSUMES_FIXED_FRAME) != 0);
}

char *bl_trials_csv(const BlViewInput *input)
{
    const BlTrials *trials = input->trials;
    static const int columns[] = {BL_QUANTITY_M, BL_QUANTITY_TRUE_RISK, BL_QUANTITY_TRAINING_ERROR};
    GString *csv = g_string_new("run,");
    bl_csv_add_headings(csv, columns, G_N_ELEMENTS(columns));
    for (int bound = 0; bound < bl_bound_count(); bound++)
        if (has_own_risk(trials, bound))
            g_string_append_printf(csv, "risk_of_%s,", bl_bound_at(bound)->id);
    bl_csv_add_text(csv, "assumes_fixed_settings");
    const gboolean has_folds = bl_trials_kind(trials) == BL_EXPERIMENT &&
                               bl_scene_get(bl_trials_scene(trials), &bl_setting_folds) > 0;
    if (has_folds)
        g_string_append(csv, "cross_validation,risk_without_a_fold,d,");
    bl_csv_end_row(csv);

    for (int run = 0, finished = bl_trials_finished(trials); run < finished; run++) {
        const BlTrial *trial = bl_trials_at(trials, run);
        bl_csv_add_number(csv, trial->draw);
        bl_csv_add_trial(csv, trial, columns, G_N_ELEMENTS(columns));
        for (int bound = 0; bound < bl_bound_count(); bound++)
            if (has_own_risk(trials, bound))
                bl_csv_add_number(csv, trial->bounds[bound].risk);
        bl_csv_add_number(csv, 1); /* a number, so that the table still loads as one matrix */
        if (has_folds) {
            bl_csv_add_number(csv, trial->cross_validation);
            bl_csv_add_number(csv, trial->risk_without_a_fold);
            bl_csv_add_number(csv, trial->quantities[BL_QUANTITY_D]);
        }
        bl_csv_end_row(csv);
    }
    return g_string_free(csv, FALSE);
}

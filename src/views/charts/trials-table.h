#pragma once

#include "views/view.h"

/* One row a trial, for a learning curve or an experiment. */
char *bl_trials_csv(const BlViewInput *input);

/* A column for each of these quantities, and then for each bound: the headings, and one trial. */
void bl_csv_add_headings(GString *csv, const int *quantities, gsize count);
void bl_csv_add_trial(GString *csv, const BlTrial *trial, const int *quantities, gsize count);
/* A column for each assumption, with 1 or 0, so that the table still loads as one matrix. */
void bl_csv_add_assumption_headings(GString *csv);
void bl_csv_add_assumptions(GString *csv, BlAssumptions assumptions);

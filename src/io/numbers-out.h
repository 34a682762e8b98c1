/* The numbers behind the figures, as files. Call these under the C locale, so that no word in them
 * is translated; their numbers have decimal points under any. */
#pragma once

#include "study/trials.h"

char *bl_points_csv(const BlAnalysis *analysis);
char *bl_points_libsvm(const BlAnalysis *analysis);
char *bl_bounds_csv(const BlAnalysis *analysis);
char *bl_bounds_latex(const BlAnalysis *analysis);
char *bl_prior_csv(const BlAnalysis *analysis);
/* The analysis must be of one kernel classifier. */
char *bl_margins_csv(const BlAnalysis *analysis);
/* One row a trial, for a learning curve or an experiment. */
char *bl_trials_csv(const BlTrials *trials);

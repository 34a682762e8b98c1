/* Runs trials in the background, on every core, and reports as they come in. */
#pragma once

#include "study/trials.h"

typedef struct BlTrialRunner BlTrialRunner;

/* `on_progress` is called on the main thread whenever there is something new to show. */
BlTrialRunner *bl_trial_runner_new(void (*on_progress)(gpointer owner), gpointer owner);
void bl_trial_runner_free(BlTrialRunner *runner);

/* Takes the trials, in place of any before. NULL only forgets those. */
void bl_trial_runner_start(BlTrialRunner *runner, BlTrials *trials);
/* Keeps the trials that have finished. */
void bl_trial_runner_stop(BlTrialRunner *runner);
gboolean bl_trial_runner_is_running(const BlTrialRunner *runner);
const BlTrials *bl_trial_runner_trials(const BlTrialRunner *runner);

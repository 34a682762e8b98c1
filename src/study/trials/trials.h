/* The scene's learner many times over. Each kind of trials has a plan, and a result a trial. */
#pragma once

#include "study/analysis.h"
#include "study/quantity.h"
#include "study/sweep.h"

/* All but sweeps draw fresh, unscaled samples, so edits to the scene's points add no assumption. */
#define BL_TRIALS_ASSUME BL_ASSUMES_FIXED_SETTINGS

typedef enum {
    BL_NO_TRIALS,
    BL_EXPERIMENT,     /* fresh samples of the same size */
    BL_LEARNING_CURVE, /* the first 10, 12, 16, … points of the scene's own sample */
    BL_SWEEP,          /* the scene's own points, at each value of a setting */
    /* These train again on the scene's own training points. Each has a header of its own. */
    BL_CANDIDATES,
    BL_LEAVE_ONE_OUT,
    BL_RANDOM_LABELS,
    BL_N_TRIALS_KINDS,
} BlTrialsKind;

typedef struct {
    double value; /* NAN when the bound does not apply */
    /* The true risk that the bound is on. It is not computed, and is NAN, in learning curves and
     * for a vacuous bound on a classifier other than the drawn one. */
    double risk;
} BlTrialBound;

/* The result of a trial of the first three kinds. */
typedef struct {
    int drawn, sample_size; /* points in all, and those that are not held out */
    int draw;
    double quantities[BL_N_CHARTED_QUANTITIES];
    /* Both are NAN without folds, and the second is unless it is an experiment. */
    double cross_validation, risk_without_a_fold;
    BlAssumptions assumptions; /* of any of its bounds */
    BlTrialBound bounds[];     /* one for each bound */
} BlTrial;

/* Reference-counted. Any thread may read the finished trials while others are running. */
typedef struct BlTrials BlTrials;

/* Fails when the scene lacks a source that they need, or has no points or too many for its learner.
 * Only BL_SWEEP reads `sweep`. */
BlTrials *bl_trials_new(BlTrialsKind kind, const BlScene *scene, const BlSweep *sweep,
                        GError **error);
/* The same trials, if the cache has them finished; else NULL. */
BlTrials *bl_trials_find(BlTrialsKind kind, const BlScene *scene, const BlSweep *sweep,
                         const BlWork *work);
BlTrials *bl_trials_ref(const BlTrials *trials);
void bl_trials_unref(BlTrials *trials);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlTrials, bl_trials_unref)

/* Blocks until done or cancelled. The results do not depend on the number of threads, and large
 * samples get fewer than are asked for. */
void bl_trials_run(BlTrials *trials, int threads, const BlWork *work);

/* Whether they draw samples of their own, and so need a source. */
gboolean bl_trials_draw_samples(BlTrialsKind kind);
BlTrialsKind bl_trials_kind(const BlTrials *trials);
const BlScene *bl_trials_scene(const BlTrials *trials);
/* Whether starting afresh for this scene would give the same trials. */
gboolean bl_trials_suit(const BlTrials *trials, const BlScene *scene, const BlSweep *sweep);
const BlSweep *bl_trials_sweep(const BlTrials *trials);
/* Those that train again know this only once they run, and say 1 until then. */
int bl_trials_planned(const BlTrials *trials);
/* How many are finished, counting from the first without a gap. */
int bl_trials_finished(const BlTrials *trials);
/* Until a trial has finished, only its sample size and its draw may be read. */
const BlTrial *bl_trials_at(const BlTrials *trials, int index);

/* For trials that train again: an array of their results, if they are of this trained learner; else
 * NULL. The trials may be NULL. */
gconstpointer bl_trials_results(const BlTrials *trials, BlTrialsKind kind, const BlTrained *whole);

/* All NAN when there is nothing to summarise. */
typedef struct {
    double least, median, most;
} BlSpread;

typedef struct {
    int applicable;
    int violations; /* by more than the error of the computed risk */
    BlSpread value; /* of the bound, over the applicable trials */
    BlSpread risk;  /* that it bounds, where that is known */
} BlTally;

/* Both are over the first `count` trials. */
BlTally bl_trials_tally(const BlTrials *trials, int count, int bound);
double bl_trials_mean_risk(const BlTrials *trials, int count);
/* The true risk that is exceeded in a share δ of those trials. */
double bl_trials_exceeded_risk(const BlTrials *trials, int count);
/* The first finished trial at which the bound is lowest; −1 if it is never below 1. */
int bl_trials_lowest(const BlTrials *trials, int bound);

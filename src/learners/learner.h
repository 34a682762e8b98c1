#pragma once

#include "core/common-settings.h"
#include "learners/first-points.h"
#include "learners/fit.h"
#include "learners/learner-list.h"

#define BL_MAX_LEARNER_SETTINGS 8

/* A learner and the values of its settings. It is a plain value. */
typedef struct {
    const BlLearner *learner;
    BlSettings settings; /* may hold values that it does not use */
} BlConfig;

typedef struct {
    const BlSample *sample; /* in frame coordinates; it may be empty */
    const BlConfig *config;
    const double *guess; /* optional coefficients to start from. They never change the result */
    GCancellable *cancellable;
    BlProvenance provenance;
} BlTraining;

/* How to chart the rounds of a fit. All are untranslated. */
typedef struct {
    const char *round_title, *value_title;
    /* For what is kept, what is wrong, and what the bound follows; NULL for unused. */
    const char *names[BL_ROUND_VALUES];
    const char *keys[BL_ROUND_VALUES]; /* the same, for scripts */
    const char *picks_title;           /* over the list of the points that its steps turned to */
    const char *moral;                 /* what to see in the chart */
} BlRoundNames;

struct BlLearner {
    const char *id, *name;
    const char *summary; /* one sentence */
    const BlSetting *settings[BL_MAX_LEARNER_SETTINGS + 1];
    int max_points;
    /* Once cancelled, it may return NULL or an unfinished fit. */
    BlFit *(*train)(const BlTraining *training);

    /* The rest is optional. */

    /* The bound that the card shows at first, unless it is the one for every compression scheme. */
    const char *leading_bound;
    gboolean uses_lines; /* it has no kernel to choose, and works with straight lines */
    gboolean has_score;  /* like a kernel classifier, its decision value says how sure it is */
    gboolean is_a_draw;  /* its bound is over a random draw by the seed, as well as the sample */

    /* The fit after the first `steps` steps of a finished run, from what that run recorded. */
    BlFit *(*replay)(const BlTraining *training, const BlFit *whole, int steps);
    char *(*describe_step)(int step, int total); /* as "Round 2 of 8"; NULL if steps are mistakes */
    const BlRoundNames *round_names;

    /* Makes the classifier again from the marked points, if training on them is not the way. */
    BlFit *(*reconstruct)(const BlTraining *training, const BlFit *fit);
    const BlLearner *anchor; /* one that learns more than it does from few points */

    /* Additions to the picture: thin curves; a square on important points, in place of a
     * ring if they are kept; and a short label beside a point, or NULL for none. */
    BlCurves *(*curves)(const BlFit *fit);
    gboolean (*marks)(const BlFit *fit, int index);
    const char *mark_name;
    char *(*label_point)(const BlFit *fit, int index);
    const char *label_meaning; /* for a legend; untranslated */

    /* A phrase to add to the line of counts, or NULL; and a warning that always applies. */
    char *(*describe_counts)(const BlFit *fit);
    const char *caveat;

    /* Its member of the JSON report, made of dictionaries, arrays, integers and doubles.
     * `data_index` says where each training point stands among the data's points. */
    const char *report_key;
    GVariant *(*report)(const BlFit *fit, const int *data_index);
};

#define BL_DECLARE_LEARNER(name) extern const BlLearner bl_learner_##name;
BL_LEARNERS(BL_DECLARE_LEARNER)

/* Pick-to-Learn. It is in no menu: this switch wraps it round the chosen learner. */
extern const BlLearner bl_learner_pick;
extern const BlSetting bl_setting_pick;

/* NULL past the last one. */
const BlLearner *bl_learner_at(int index);
/* "svm, perceptron, …" */
char *bl_learner_ids(void);
const BlLearner *bl_learner_find(const char *id, GError **error);
/* Fails unless it can be stepped through. */
gboolean bl_learner_check_steps(const BlLearner *learner, GError **error);
/* "Mistake 3 of 20" */
char *bl_learner_describe_step(const BlLearner *learner, int step, int total);

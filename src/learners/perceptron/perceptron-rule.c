#include "learners/perceptron/perceptron-rule.h"

#include "core/meter.h"
#include "learners/perceptron/running-margins.h"
#include "learners/svm/svm-solver.h"

#include <glib/gi18n.h>

#define MAX_UPDATES 50000000 /* no further epoch begins after this many */
#define POLL_INTERVAL 16     /* updates */

const BlSetting bl_setting_epochs = {
    .key = "epochs",
    .name = N_("Epochs"),
    .help = N_("Maximum number of sweeps through the sample"),
    .kind = BL_VALUE_WHOLE,
    .logarithmic = TRUE,
    .initial = 1000,
    .min = 1,
    .max = 100000,
    .slider_min = 1,
    .slider_max = 10000,
    .minor = TRUE,
};

const BlSetting bl_setting_box = {
    .key = "box",
    .name = N_("Box"),
    .help = N_("Largest absolute value of an integer coefficient"),
    .kind = BL_VALUE_WHOLE,
    .logarithmic = TRUE,
    .initial = 5,
    .min = 1,
    .max = 1e9,
    .slider_min = 1,
    .slider_max = 100,
};

typedef struct {
    const BlTraining *training;
    int box;
    int last_step; /* it stops after this many updates */
    double *alpha;
    GArray *mistakes; /* as in BlFit */
    int steps;
} Run;

static Run run_new(const BlTraining *training, int box, int last_step)
{
    return (Run){training,
                 box,
                 last_step,
                 g_new0(double, training->sample->count + 1),
                 g_array_new(FALSE, FALSE, sizeof(int)),
                 0};
}

static void record(Run *run, int point)
{
    if (run->mistakes->len == BL_MOST_RECORDED_MISTAKES)
        g_array_remove_range(run->mistakes, 0, BL_MOST_RECORDED_MISTAKES / 2);
    g_array_append_val(run->mistakes, point);
    run->alpha[point] += run->training->sample->points[point].label;
    run->steps++;
}

/* FALSE if it was stopped or cancelled. */
static gboolean sweep_once(Run *run, BlRunningMargins *margins)
{
    for (int i = bl_running_margins_next_mistake(margins, 0); i < run->training->sample->count;
         i = bl_running_margins_next_mistake(margins, i + 1)) {
        if (run->box > 0 && fabs(run->alpha[i]) >= run->box)
            continue;
        if (run->steps == run->last_step ||
            (run->steps % POLL_INTERVAL == 0 &&
             g_cancellable_is_cancelled(run->training->cancellable)))
            return FALSE;
        record(run, i);
        bl_running_margins_update(margins, i);
    }
    return TRUE;
}

/* Returns whether it converged. */
static gboolean sweep(Run *run)
{
    const BlTraining *training = run->training;
    const BlSettings *settings = &training->config->settings;
    g_autoptr(BlRunningMargins) margins =
        bl_running_margins_new(training->sample, bl_settings_kernel(settings));
    const int epochs = bl_settings_int(settings, &bl_setting_epochs);
    for (int epoch = 0; epoch < epochs && run->steps < MAX_UPDATES; epoch++) {
        bl_meter_report(
            training->cancellable,
            MAX((double)epoch / epochs, (double)run->steps / MIN(run->last_step, MAX_UPDATES)));
        const int before = run->steps;
        if (!sweep_once(run, margins))
            return FALSE;
        if (run->steps == before)
            return TRUE;
    }
    return FALSE;
}

/* The fit takes over the run's arrays. */
static BlFit *finish(const Run *run)
{
    const BlSample *sample = run->training->sample;
    BlExpansion *expansion = bl_expansion_new_homogeneous(
        bl_settings_kernel(&run->training->config->settings), sample, run->alpha);
    expansion->base.dead_zone = BL_PERCEPTRON_DEAD_ZONE;
    g_autofree gboolean *kept = g_new(gboolean, sample->count);
    for (int i = 0; i < sample->count; i++)
        kept[i] = run->alpha[i] != 0;
    BlFit *fit = bl_fit_new();
    bl_fit_take_expansion(fit, expansion, run->alpha);
    bl_fit_keep(fit, kept, sample->count);
    fit->stable = TRUE;
    fit->steps.mistakes = run->mistakes;
    fit->steps.count = run->steps;
    fit->box = run->box;
    return fit;
}

BlFit *bl_perceptron_rule(const BlTraining *training, int box)
{
    Run run = run_new(training, box, G_MAXINT);
    const gboolean converged = sweep(&run);
    BlFit *fit = finish(&run);
    if (!converged) {
        fit->outcome = BL_CUT_OFF;
        fit->note =
            N_("The perceptron was still making mistakes in its last epoch. This kernel may "
               "not separate the classes.");
    }
    return fit;
}

BlFit *bl_perceptron_replay(const BlTraining *training, const BlFit *whole, int steps)
{
    Run run = run_new(training, whole->box, steps);
    if ((int)whole->steps.mistakes->len < whole->steps.count)
        sweep(&run);
    else
        while (run.steps < steps)
            record(&run, g_array_index(whole->steps.mistakes, int, run.steps));
    return finish(&run);
}

char *bl_perceptron_count_updates(const BlFit *fit, int index)
{
    const double updates = fabs(fit->coefficients[index]);
    return updates > 0 ? g_strdup_printf("%.0f", updates) : NULL;
}

double bl_perceptron_longest_point(const BlSample *sample, BlKernel kernel)
{
    double squared = 0;
    for (int i = 0; i < sample->count; i++)
        squared =
            MAX(squared, bl_kernel_at(kernel, sample->points[i].at, sample->points[i].at) + 1);
    return sqrt(squared);
}

/* Example 2 of Graepel, Herbrich and Shawe-Taylor (2005). The margin γ* must be that of a
 * classifier through the origin: with a free bias it is wider, and the limit is false. */
BlExpansion *bl_perceptron_widest(const BlSample *sample, BlKernel kernel, double *mistake_limit,
                                  GCancellable *cancellable)
{
    if (sample->count == 0)
        return NULL;
    const BlSvmProblem problem = {
        .sample = sample,
        .kernel = kernel,
        .cost = INFINITY,
        .homogeneous = TRUE,
        .cancellable = cancellable,
    };
    g_auto(BlSvmSolution) solution = bl_svm_solve(&problem);
    if (solution.status != BL_SVM_SOLVED)
        return NULL;

    const double radius_squared = pow(bl_perceptron_longest_point(sample, kernel), 2);
    double weight_squared = 0;
    double least_margin = INFINITY;
    for (int i = 0; i < sample->count; i++) {
        weight_squared += fabs(solution.coefficients[i]) * solution.margins[i];
        least_margin = MIN(least_margin, solution.margins[i]);
    }

    /* The margin actually attained is used, so the solver's tolerance errs on the safe side. */
    *mistake_limit = radius_squared * weight_squared / (least_margin * least_margin);
    return bl_expansion_new_homogeneous(kernel, sample, solution.coefficients);
}

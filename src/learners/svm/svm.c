#include "learners/learner.h"

#include "core/meter.h"
#include "learners/svm/svm-copies.h"
#include "learners/svm/svm-solver.h"

#include <glib/gi18n.h>

#define ROUNDING 1e-9     /* a smaller |b| or |f| is rounding error, and counts as 0 */
#define FALLBACK_COST 100 /* named in the note below */

static const BlSetting cost = {
    .key = "cost",
    .name = "C",
    .label = N_("Penalty C"),
    .help = N_("Cost C of a margin violation; inf is the hard margin"),
    .infinity_name = N_("Hard margin"),
    .logarithmic = TRUE,
    .initial = 10,
    .min = 1e-9,
    .max = 1e12,
    .slider_min = 0.01,
    .slider_max = 1e4,
};

static void fit_one_class(BlFit *fit, const BlSample *sample, BlKernel kernel)
{
    double *zeros = g_new0(double, sample->count + 1);
    const double label = sample->count > 0 ? sample->points[0].label : 0;
    bl_fit_take_expansion(fit, bl_expansion_new(kernel, sample, zeros, label), zeros);
    bl_fit_keep(fit, &(gboolean){TRUE}, MIN(sample->count, 1));
}

static BlSvmSolution solve(BlSvmProblem problem, BlFit *fit)
{
    BlSvmSolution solution = bl_svm_solve(&problem);
    if (solution.status != BL_SVM_SOLVED && problem.guess) {
        /* A failure must not depend on where the search happened to start. */
        bl_svm_solution_clear(&solution);
        problem.guess = NULL;
        bl_meter_begin(problem.cancellable, N_("Training again from the start"));
        solution = bl_svm_solve(&problem);
    }
    if (solution.status == BL_SVM_SOLVED)
        return solution;

    fit->outcome = BL_GAVE_UP;
    fit->note = N_("The solver did not converge, so only bounds that test its result on other "
                   "points apply. A smaller C or "
                   "scaled data may help.");
    if (solution.status == BL_SVM_INSEPARABLE) {
        fit->note = N_("No hard margin separates these classes, or none wide enough to compute. "
                       "This is the soft margin with C = 100, without bounds.");
        bl_svm_solution_clear(&solution);
        problem.cost = FALLBACK_COST;
        bl_meter_begin(problem.cancellable, N_("Training with a soft margin"));
        solution = bl_svm_solve(&problem);
    }
    return solution;
}

static BlFit *train(const BlTraining *training)
{
    const BlSample *sample = training->sample;
    const BlKernel kernel = bl_settings_kernel(&training->config->settings);
    BlFit *fit = bl_fit_new();
    fit->stable = TRUE;
    if (!bl_sample_has_both_labels(sample)) {
        fit_one_class(fit, sample, kernel);
        return fit;
    }

    const BlSvmProblem problem = {
        .sample = sample,
        .kernel = kernel,
        .cost = bl_settings_get(&training->config->settings, &cost),
        .guess = training->guess,
        .cancellable = training->cancellable,
    };
    g_auto(BlSvmSolution) solution = solve(problem, fit);

    g_autofree gboolean *kept = g_new(gboolean, sample->count);
    for (int i = 0; i < sample->count; i++)
        kept[i] = solution.margins[i] <= 1 + BL_SVM_ON_MARGIN || solution.coefficients[i] != 0;
    /* These lie on the margin too, unless no support vector is free. Then they alone fix b. */
    kept[solution.interval_ends[0]] = TRUE;
    kept[solution.interval_ends[1]] = TRUE;
    if (fit->outcome == BL_CONVERGED)
        bl_svm_drop_copies(&problem, &solution, kept);
    bl_fit_keep(fit, kept, sample->count);

    BlExpansion *expansion = bl_expansion_new(kernel, sample, solution.coefficients,
                                              fabs(solution.bias) > ROUNDING ? solution.bias : 0);
    /* Far from the points, RBF values are tiny but their sign is real, unless f is 0 everywhere. */
    gboolean is_zero = TRUE;
    for (int i = 0; i < sample->count; i++)
        is_zero &= fabs(solution.margins[i]) <= ROUNDING;
    expansion->base.dead_zone = is_zero || kernel.kind != BL_KERNEL_RBF ? ROUNDING : 0;
    bl_fit_take_expansion(fit, expansion, g_steal_pointer(&solution.coefficients));
    fit->margin_level = 1;
    return fit;
}

const BlLearner bl_learner_svm = {
    .id = "svm",
    .name = N_("SVM"),
    .summary =
        N_("The support vector machine finds the widest margin, paying C for each violation."),
    .settings = {BL_KERNEL_SETTINGS, &cost},
    .max_points = BL_MAX_POINTS,
    .train = train,
};

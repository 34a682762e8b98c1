/* No bound may fail more often than δ allows. `-m slow` runs the long version. */
#include "scenes.h"

#include "bounds/tails.h"
#include "study/trials.h"

/* Over about 3,000 comparisons, this leaves a chance of under 1% of a false alarm. */
#define SIGNIFICANCE 1e-6

/* Runs in which a bound does not apply are runs in which it does not fail. */
static gboolean fails_too_often(int violations, int runs, double delta)
{
    return violations > 0 &&
           bl_log_binomial_cdf(runs, runs - violations, 1 - delta) < log(SIGNIFICANCE);
}

static BlTrials *experiment(const char *source, const BlLearner *learner, double delta, int runs,
                            gboolean noisy)
{
    g_autoptr(BlScene) scene = scene_with(source, learner->id,
                                          noisy ? "m=80 noise=0.1 epochs=20 members=3 k=3"
                                                : "m=120 members=3 sigma=0.3 cost=1000");
    scene->settings.value[BL_SETTING_DELTA] = delta;
    scene->settings.value[BL_SETTING_RUNS] = runs;
    BlTrials *trials = bl_experiment_new(scene, NULL);
    bl_trials_run(trials, (int)g_get_num_processors(), NULL);
    return trials;
}

static void test_learner(gconstpointer learner)
{
    const int runs = g_test_slow() ? 200 : 6;
    int applicable = 0;
    int failed = 0;
    for (int tenfold = 0; tenfold <= 1; tenfold++) {
        const double delta = tenfold ? 0.5 : 0.05;
        g_autofree int *pooled = g_new0(int, bl_bound_count());
        int source = 0;
        for (; bl_source_at(source); source++) {
            g_autoptr(BlTrials) trials =
                experiment(bl_source_at(source)->id, learner, delta, runs, (source + tenfold) % 2);
            for (int i = 0; i < bl_bound_count(); i++) {
                const BlTally tally =
                    bl_bound_at(i)->approximate ? (BlTally){0} : bl_trials_tally(trials, runs, i);
                g_assert_false(fails_too_often(tally.violations, runs, delta));
                pooled[i] += tally.violations;
                applicable += tally.applicable;
                failed += tally.violations;
            }
        }
        for (int i = 0; i < bl_bound_count(); i++)
            g_assert_false(fails_too_often(pooled[i], source * runs, delta));
    }
    g_assert_cmpint(applicable, >=, 14L * runs);
    g_test_message("%d runs, %d applicable bounds, %d violations", 14 * runs, applicable, failed);
}

/* The real bounds are loose, so passing above would mean little if the test could not fail. */
static void test_planted_bound_is_caught(void)
{
    enum {
        RUNS = 42
    };
    const int planted = bl_bound_index("change");
    for (int tenfold = 0; tenfold <= 1; tenfold++) {
        const double delta = tenfold ? 0.5 : 0.05;
        g_autoptr(BlTrials) trials =
            experiment("checkerboard", &bl_learner_svm, delta, RUNS, FALSE);
        g_assert_false(
            fails_too_often(bl_trials_tally(trials, RUNS, planted).violations, RUNS, delta));
        /* The test-set bound, wrongly fed the training error. */
        for (int run = 0; run < RUNS; run++) {
            const BlTrial *trial = bl_trials_at(trials, run);
            trial->bounds[planted].value = bl_binomial_inverse(
                trial->sample_size, (int)lround(trial->training_error * trial->sample_size),
                log(delta));
        }
        g_assert_true(
            fails_too_often(bl_trials_tally(trials, RUNS, planted).violations, RUNS, delta));
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    for (int i = 0; bl_learner_at(i); i++) {
        g_autofree char *path = g_strconcat("/", bl_learner_at(i)->id, NULL);
        g_test_add_data_func(path, bl_learner_at(i), test_learner);
    }
    g_test_add_func("/planted", test_planted_bound_is_caught);
    return g_test_run();
}

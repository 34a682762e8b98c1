#include "peer.h"
#include "training.h"

#include "learners/svm/svm-interior.h"
#include "learners/svm/svm-solver.h"

static const char *const problems[] = {
    "sigma=0.4 cost=10",     "sigma=0.05 cost=3",        "sigma=2 cost=300",
    "kernel=linear cost=10", "kernel=linear cost=0.003", "kernel=poly degree=3 cost=5",
};

static void test_against_libsvm(void)
{
    for (int number = 0; number < 24; number++) {
        const char *changes = problems[number % G_N_ELEMENTS(problems)];
        const BlConfig config = config_with(&bl_learner_svm, changes);
        const BlKernel kernel = bl_settings_kernel(&config.settings);
        g_autoptr(BlSample) sample =
            draw_sample(number % 4 ? "moons" : "blobs", 30 + 45 * number, 0.08, number);
        g_autoptr(BlFit) fit = train(&bl_learner_svm, sample, changes);
        g_autoptr(Peer) peer = peer_train(sample, kernel, setting_in(changes, "cost"), 1e-6);
        g_autofree double *theirs = peer_coefficients(peer);
        g_assert_cmpint(fit->outcome, ==, BL_CONVERGED);
        g_assert_cmpfloat(dual_objective(sample, kernel, fit->coefficients), <=,
                          dual_objective(sample, kernel, theirs) + 1e-7);
        /* LIBSVM keeps its kernel in single precision, which limits the agreement. */
        for (int i = 0; i < sample->count; i++)
            g_assert_cmpfloat_with_epsilon(
                bl_classifier_decide(fit->classifier, sample->points[i].at),
                peer_decide(peer, sample->points[i].at), 5e-3);
    }
}

static void assert_optimal(const BlFit *fit, const BlSample *sample, double cost)
{
    double sum = 0;
    g_assert_cmpint(fit->outcome, ==, BL_CONVERGED);
    for (int i = 0; i < sample->count; i++) {
        const double alpha = sample->points[i].label * fit->coefficients[i];
        const double margin =
            sample->points[i].label * bl_classifier_decide(fit->classifier, sample->points[i].at);
        g_assert_true(alpha >= 0 && alpha <= cost);
        g_assert_true(alpha == 0 || margin < 1 + 2 * BL_SVM_ACCURACY);
        g_assert_true(alpha == cost || margin > 1 - 2 * BL_SVM_ACCURACY);
        sum += fit->coefficients[i];
    }
    g_assert_cmpfloat_with_epsilon(sum / MIN(cost, 1e3), 0, 1e-7);
}

static void test_optimal_when_ill_conditioned(void)
{
    static const char *const hard[] = {"kernel=linear cost=1e6", "kernel=poly degree=7 cost=1000",
                                       "sigma=1 cost=1e6", "sigma=0.02 cost=100",
                                       "sigma=5 cost=1e4"};
    g_autoptr(BlSample) sample = draw_sample("moons", 1200, 0.15, 1);
    for (gsize i = 0; i < G_N_ELEMENTS(hard); i++) {
        g_test_message("%s", hard[i]);
        g_autoptr(BlFit) fit = train(&bl_learner_svm, sample, hard[i]);
        assert_optimal(fit, sample, setting_in(hard[i], "cost"));
    }
}

static void test_many_points_on_the_margin(void)
{
    g_autoptr(BlSample) sample = draw_sample("moons", 30000, 0.1, 1);
    g_autoptr(BlFit) fit = train(&bl_learner_svm, sample, "sigma=0.3 cost=5000");
    assert_optimal(fit, sample, 5000);
}

/* By itself, as the solver turns to it only on large samples. */
static void test_interior_point_method(void)
{
    static const char *const cases[] = {"sigma=0.12 cost=10", "sigma=0.4 cost=1000",
                                        "sigma=2 cost=0.01"};
    for (gsize number = 0; number < G_N_ELEMENTS(cases); number++) {
        g_autoptr(BlSample) sample =
            draw_sample(number == 1 ? "xor" : "moons", 700, 0.15, (int)number);
        g_autoptr(BlFit) expected = train(&bl_learner_svm, sample, cases[number]);
        const double cost = setting_in(cases[number], "cost");
        g_auto(BlDual) dual = bl_dual_new(sample->count);
        for (int i = 0; i < sample->count; i++)
            (sample->points[i].label > 0 ? dual.high : dual.low)[i] =
                sample->points[i].label * cost;
        g_auto(BlPlaces) places = bl_places_of(sample);
        const BlKernel kernel = expected->expansion->kernel;
        g_autofree double *beta = bl_dual_interior(&dual, kernel.sigma, &places, 1e-8, NULL);
        g_autoptr(BlExpansion) found =
            bl_expansion_new(kernel, sample, beta, expected->expansion->bias);
        for (int i = 0; i < sample->count; i++) {
            g_assert_cmpint(beta[i] == 0, ==, expected->coefficients[i] == 0);
            g_assert_cmpfloat_with_epsilon(
                bl_expansion_at(found, sample->points[i].at),
                bl_expansion_at(expected->expansion, sample->points[i].at), BL_SVM_ACCURACY);
        }
    }
}

static void test_warm_start_changes_nothing(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int number = 0; number < 60; number++) {
        const char *changes = problems[number % G_N_ELEMENTS(problems)];
        const BlConfig config = config_with(&bl_learner_svm, changes);
        g_autoptr(BlSample) sample = draw_sample("moons", 20 + 9 * number, 0.05, number);
        g_autoptr(BlFit) before = train(&bl_learner_svm, sample, changes);
        BlPoint *edited = &sample->points[g_array_index(before->compression, int, 0)];
        edited->at = bl_vec_add(edited->at, random_place(random, number % 2 ? 0.01 : 0.5));
        edited->label *= number % 5 ? 1 : -1;
        g_autoptr(BlFit) cold = train(&bl_learner_svm, sample, changes);
        g_autoptr(BlFit) warm = bl_train(
            &(BlTraining){.sample = sample, .config = &config, .guess = before->coefficients},
            NULL);
        assert_optimal(warm, sample, setting_in(changes, "cost"));
        assert_same_kept(warm, cold);
        g_assert_cmpfloat_with_epsilon(warm->expansion->bias, cold->expansion->bias, 1e-5);
    }
}

static void test_two_points(void)
{
    g_autoptr(BlSample) sample = SAMPLE({{0, 0}, -1}, {{2, 2}, +1});
    g_autoptr(BlFit) fit = train(&bl_learner_svm, sample, "kernel=linear cost=inf");
    g_assert_cmpfloat_with_epsilon(1 / bl_expansion_weight_norm(fit->expansion, NULL), G_SQRT2,
                                   1e-12);
    for (int i = 0; i < 2; i++)
        g_assert_cmpfloat_with_epsilon(bl_classifier_decide(fit->classifier, sample->points[i].at),
                                       sample->points[i].label, 1e-12);
}

static void test_shift_and_reversal_keep_the_rings(void)
{
    g_autoptr(BlSample) sample = draw_sample("blobs", 150, 0.05, 3);
    g_autoptr(BlSample) shifted = bl_sample_new(sample->count);
    g_autoptr(BlSample) reversed = bl_sample_new(sample->count);
    for (int i = 0; i < sample->count; i++) {
        shifted->points[i] =
            (BlPoint){bl_vec_add(sample->points[i].at, (BlVec){10, 10}), sample->points[i].label};
        reversed->points[sample->count - 1 - i] = sample->points[i];
    }
    g_autoptr(BlFit) plain = train(&bl_learner_svm, sample, "kernel=linear");
    g_autoptr(BlFit) moved = train(&bl_learner_svm, shifted, "kernel=linear");
    g_autoptr(BlFit) backwards = train(&bl_learner_svm, reversed, "kernel=linear");
    assert_same_kept(plain, moved);
    const guint size = plain->compression->len;
    g_assert_cmpuint(backwards->compression->len, ==, size);
    for (guint i = 0; i < size; i++)
        g_assert_cmpint(g_array_index(backwards->compression, int, size - 1 - i), ==,
                        sample->count - 1 - g_array_index(plain->compression, int, i));
}

static void test_no_free_support_vector(void)
{
    /* The inner pair is at its limit. The far points carry no weight, yet they alone fix b. */
    g_autoptr(BlSample) sample =
        SAMPLE({{-0.1, 0}, -1}, {{0.1, 0}, +1}, {{-9, 0}, -1}, {{6, 0}, +1}, {{20, 0}, +1});
    g_autoptr(BlFit) fit = train(&bl_learner_svm, sample, "kernel=linear cost=1");
    assert_keeps(fit, (int[]){0, 1, 2, 3}, 4);
    g_assert_cmpfloat_with_epsilon(fit->expansion->bias, (-0.2 + 0.8) / 2, 1e-12);
}

static void test_inseparable(void)
{
    g_autoptr(BlSample) overlapping = draw_sample("moons", 400, 0.1, 1);
    g_autoptr(BlSample) one_spot = SAMPLE({{0.2, 0.2}, -1}, {{0.2, 0.2}, +1}, {{0.7, 0}, +1});
    const BlSample *samples[] = {overlapping, overlapping, one_spot};
    static const char *const kernels[] = {"kernel=linear cost=inf", "kernel=poly cost=inf",
                                          "cost=inf"};
    for (gsize i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autoptr(BlFit) fit = train(&bl_learner_svm, samples[i], kernels[i]);
        g_assert_cmpint(fit->outcome, ==, BL_GAVE_UP);
        assert_contains(fit->note, "No hard margin");
        g_assert_cmpint(count_errors(fit, samples[i]), <=, samples[i]->count * 2 / 3);
    }
}

/* Either outcome is honest, as long as a claimed solution is one. */
static void test_numerically_hopeless(void)
{
    g_autoptr(BlSample) far = SAMPLE({{1, 99999}, -1}, {{2, 99999}, +1});
    g_autoptr(BlSample) overlapping = draw_sample("blobs", 300, 0.3, 1);
    const BlSample *samples[] = {far, overlapping};
    static const char *const settings[] = {"kernel=poly degree=2", "kernel=poly degree=7 cost=1e6"};
    for (gsize i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autoptr(BlFit) fit = train(&bl_learner_svm, samples[i], settings[i]);
        if (fit->outcome == BL_CONVERGED)
            assert_optimal(fit, samples[i], setting_in(settings[i], "cost"));
        else
            assert_contains(fit->note, "did not converge");
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/against-libsvm", test_against_libsvm);
    g_test_add_func("/ill-conditioned", test_optimal_when_ill_conditioned);
    g_test_add_func("/many-on-the-margin", test_many_points_on_the_margin);
    g_test_add_func("/interior-point", test_interior_point_method);
    g_test_add_func("/warm-start", test_warm_start_changes_nothing);
    g_test_add_func("/two-points", test_two_points);
    g_test_add_func("/shift-and-reversal", test_shift_and_reversal_keep_the_rings);
    g_test_add_func("/no-free-support-vector", test_no_free_support_vector);
    g_test_add_func("/inseparable", test_inseparable);
    g_test_add_func("/hopeless", test_numerically_hopeless);
    return g_test_run();
}

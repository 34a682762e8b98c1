/* The short cuts that only large samples take, against the plain definitions. */
#include "training.h"

#include "core/kernels/vector.h"
#include "core/space/skyline.h"
#include "learners/svm/svm-solver.h"

static double plain_sum(const BlExpansion *expansion, BlVec at)
{
    return bl_rbf_sum(expansion->kernel.sigma, at, &expansion->support, expansion->coefficients) +
           expansion->bias;
}

static void test_lattice_is_the_kernel(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(BlSample) sample = draw_sample("xor", 3000, 0, 1);
    g_auto(BlPlaces) places = bl_places_of(sample);
    for (int step = 0; step < 12; step++) {
        const BlKernel kernel = {.kind = BL_KERNEL_RBF, .sigma = 0.01 * pow(3, step)};
        g_autoptr(BlRbfLattice) lattice = bl_rbf_lattice_new(kernel.sigma, &places);
        const BlVec centre = sample->points[step].at;
        bl_rbf_lattice_add(lattice, centre, 1);
        for (int probe = 0; probe < 500; probe++) {
            const BlVec at = bl_vec_add(centre, random_place(random, kernel.sigma * (probe % 20)));
            g_assert_cmpfloat_with_epsilon(bl_rbf_lattice_at(lattice, at),
                                           bl_kernel_at(kernel, at, centre), BL_LATTICE_ERROR);
        }
    }
    g_assert_null(bl_rbf_lattice_new(1e-5, &places));
}

static void test_tails_keep_their_sign(void)
{
    enum {
        COUNT = 400
    };
    g_autoptr(BlSample) sample = draw_sample("moons", COUNT, 0.1, 1);
    double alpha[COUNT];
    for (int i = 0; i < COUNT; i++)
        alpha[i] = sample->points[i].label;
    g_autoptr(BlExpansion) expansion =
        bl_expansion_new((BlKernel){.kind = BL_KERNEL_RBF, .sigma = 0.1}, sample, alpha, 0);
    g_assert_nonnull(expansion->lattice);
    const BlGrid grid = bl_grid_covering(BL_UNIT_BOX, 0.06);
    BlRbfGrid *nodes = bl_rbf_grid_new(expansion, &grid);
    int tiny = 0;
    for (int row = 0; row <= grid.rows; row++) {
        for (int column = 0; column <= grid.columns; column++) {
            const BlVec at = bl_grid_node(&grid, column, row);
            const double plain = plain_sum(expansion, at);
            const double error = MIN(1e-12, 2e-3 * fabs(plain)) + 1e-140;
            g_assert_cmpfloat_with_epsilon(bl_expansion_at(expansion, at), plain, error);
            g_assert_cmpfloat_with_epsilon(bl_rbf_grid_at(nodes, column, row), plain, error);
            tiny += fabs(plain) > 1e-100 && fabs(plain) < 1e-20;
        }
    }
    g_assert_cmpint(tiny, >, 100);
    bl_rbf_grid_free(nodes);
}

static void test_narrow_terms(void)
{
    enum {
        COUNT = 2000
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(BlSample) sample = draw_sample("xor", COUNT, 0, 1);
    double alpha[COUNT];
    for (int i = 0; i < COUNT; i++)
        alpha[i] = 1 + i % 3;
    g_autoptr(BlExpansion) expansion =
        bl_expansion_new((BlKernel){.kind = BL_KERNEL_RBF, .sigma = 0.001}, sample, alpha, 0);
    g_assert_true(expansion->strips && !expansion->lattice);
    for (int probe = 0; probe < 2000; probe++) {
        const BlVec at = random_place(random, 1.1);
        const double plain = plain_sum(expansion, at);
        g_assert_cmpfloat(fabs(bl_expansion_at(expansion, at) - plain), <=, 1e-12 * plain);
    }
}

static void assert_svm_optimal(const BlSample *sample, const char *settings)
{
    g_test_message("%s", settings);
    const double cost = setting_in(settings, "cost");
    g_autoptr(BlFit) fit = train(&bl_learner_svm, sample, settings);
    g_assert_cmpint(fit->outcome, ==, BL_CONVERGED);
    bl_expansion_drop_short_cuts(fit->expansion);
    double sum = 0;
    for (int i = 0; i < sample->count; i++) {
        const BlPoint point = sample->points[i];
        const double alpha = point.label * fit->coefficients[i];
        const double margin = point.label * bl_expansion_at(fit->expansion, point.at);
        g_assert_true(alpha >= 0 && alpha <= cost);
        g_assert_true(alpha == 0 || margin < 1 + BL_SVM_ACCURACY);
        g_assert_true(alpha == cost || margin > 1 - BL_SVM_ACCURACY);
        sum += fit->coefficients[i];
    }
    g_assert_cmpfloat_with_epsilon(sum, 0, 1e-7);
}

static void test_svm(void)
{
    g_autoptr(BlSample) line = draw_sample("line", BL_MAX_POINTS, 0.1, 1);
    assert_svm_optimal(line, "kernel=linear cost=10");
    /* No line helps here, so w = 0 and a whole class lies on the margin. */
    g_autoptr(BlSample) circles = draw_sample("circles", 20000, 0.1, 1);
    assert_svm_optimal(circles, "kernel=linear cost=10");
    g_autoptr(BlSample) moons = draw_sample("moons", 6000, 0.05, 1);
    assert_svm_optimal(moons, "kernel=poly degree=4 cost=10");
    assert_svm_optimal(moons, "sigma=0.25 cost=10");
    /* Too narrow for a lattice, and with free points that change in block after block. */
    g_autoptr(BlSample) few = draw_sample("moons", 900, 0.1, 1);
    assert_svm_optimal(few, "sigma=0.004 cost=10");
    /* More points are free than one block can hold. */
    g_autoptr(BlSample) spread = draw_sample("xor", 2600, 0.1, 1);
    assert_svm_optimal(spread, "sigma=0.008 cost=10");
}

/* Returns the number of updates. */
static int assert_plain_perceptron(const BlSample *sample, const char *settings)
{
    const BlConfig config = config_with(&bl_learner_perceptron, settings);
    g_auto(BlPlaces) places = bl_places_of(sample);
    g_autofree double *alpha = g_new0(double, sample->count);
    g_autofree double *decisions = g_new0(double, sample->count);
    g_autofree double *row = g_new(double, sample->count);
    int updates = 0;
    for (int visit = 0; visit < sample->count * (int)setting_in(settings, "epochs"); visit++) {
        const int i = visit % sample->count;
        const BlPoint point = sample->points[i];
        if (point.label * decisions[i] > 1e-9)
            continue;
        alpha[i] += point.label;
        updates++;
        bl_kernel_row(bl_settings_kernel(&config.settings), 1, point.at, &places, row);
        bl_add_scaled(decisions, point.label, row, sample->count);
    }
    g_autoptr(BlFit) fit = train(&bl_learner_perceptron, sample, settings);
    g_assert_cmpmem(fit->coefficients, sample->count * sizeof(double), alpha,
                    sample->count * sizeof(double));
    g_assert_cmpint(fit->steps.count, ==, updates);
    return updates;
}

static void test_perceptron(void)
{
    g_autoptr(BlSample) small = draw_sample("moons", 200, 0.3, 1);
    g_assert_cmpint(assert_plain_perceptron(small, "sigma=0.4 epochs=1500"), >, 70000);
    /* Its rows outgrow their memory in the first epoch. */
    g_autoptr(BlSample) large = draw_sample("moons", 7000, 0.3, 1);
    g_assert_cmpint(assert_plain_perceptron(large, "sigma=0.25 epochs=2"), >, 5000);
}

static void test_replay_of_a_long_run(void)
{
    g_autoptr(BlSample) sample = draw_sample("xor", 200, 0.3, 1);
    const BlConfig config = config_with(&bl_learner_perceptron, "kernel=linear epochs=25000");
    const BlTraining training = {.sample = sample, .config = &config};
    g_autoptr(BlFit) whole = bl_train(&training, NULL);
    g_assert_cmpint(whole->steps.count, >, BL_MOST_RECORDED_MISTAKES);
    g_assert_cmpint(whole->steps.mistakes->len, <=, BL_MOST_RECORDED_MISTAKES);

    g_autoptr(BlFit) first = train(&bl_learner_perceptron, sample, "kernel=linear epochs=3");
    g_autoptr(BlFit) early = bl_replay(&training, whole, first->steps.count);
    g_assert_cmpmem(early->coefficients, 200 * sizeof(double), first->coefficients,
                    200 * sizeof(double));
    g_autoptr(BlFit) late = bl_replay(&training, whole, whole->steps.count - 1);
    const int last = g_array_index(whole->steps.mistakes, int, whole->steps.mistakes->len - 1);
    late->coefficients[last] += sample->points[last].label;
    g_assert_cmpmem(late->coefficients, 200 * sizeof(double), whole->coefficients,
                    200 * sizeof(double));
}

static void test_condensed_nn(void)
{
    g_autoptr(BlSample) sample = draw_sample("xor", 4500, 0.4, 1);
    /* On a grid, many distances tie. */
    for (int i = 0; i < sample->count; i++)
        sample->points[i].at =
            (BlVec){round(64 * sample->points[i].at.x), round(64 * sample->points[i].at.y)};
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(int));
    g_autofree gboolean *is_kept = g_new0(gboolean, sample->count);
    for (int visit = 0, quiet = 0; quiet < sample->count; visit++, quiet++) {
        const int i = visit % sample->count;
        BlPoint nearest = {{0, 0}, 0};
        double least = INFINITY;
        for (guint j = 0; j < kept->len && !is_kept[i]; j++) {
            const BlPoint other = sample->points[g_array_index(kept, int, j)];
            const double distance = bl_vec_distance_squared(other.at, sample->points[i].at);
            if (distance < least || (distance == least && bl_point_compare(other, nearest) < 0)) {
                nearest = other;
                least = distance;
            }
        }
        if (!is_kept[i] && nearest.label != sample->points[i].label) {
            is_kept[i] = TRUE;
            g_array_append_val(kept, i);
            quiet = 0;
        }
    }
    g_assert_cmpint(kept->len, >, 2500);
    g_autoptr(BlFit) fit = train(&bl_learner_condensed_nn, sample, "");
    g_assert_cmpmem(fit->steps.mistakes->data, (int)(fit->steps.mistakes->len * sizeof(int)),
                    kept->data, (int)(kept->len * sizeof(int)));
}

static void test_neighbours_along_curves(void)
{
    enum {
        COUNT = 20000
    };
    g_autoptr(BlSample) line = bl_sample_new(COUNT);
    g_autoptr(BlSample) circle = bl_sample_new(COUNT);
    for (int i = 0; i < COUNT; i++) {
        const double t = (double)i / COUNT;
        line->points[i] = (BlPoint){{2 * t - 1, 1.4 * t - 0.6}, t < 0.5 ? +1 : -1};
        circle->points[i] = (BlPoint){{cos(2 * G_PI * t), sin(2 * G_PI * t)}, t < 0.5 ? +1 : -1};
    }
    g_autoptr(BlFit) one = train(&bl_learner_knn, line, "k=1");
    assert_keeps(one, (int[]){COUNT / 2 - 1, COUNT / 2}, 2);
    g_autoptr(BlFit) three = train(&bl_learner_knn, line, "k=3");
    assert_keeps(three, (int[]){COUNT / 2 - 2, COUNT / 2 - 1, COUNT / 2, COUNT / 2 + 1}, 4);
    /* All the cells meet at the centre. */
    g_autoptr(BlFit) ring = train(&bl_learner_knn, circle, "k=1");
    g_assert_cmpint(ring->compression->len, ==, COUNT);
}

/* The two differ by rounding alone, so the negative one wins every tie in both their cells. */
static void test_neighbours_of_tied_points(void)
{
    g_autoptr(BlSample) sample =
        SAMPLE({{0.3, 0}, -1}, {{0.1 + 0.2, 0}, +1}, {{1.3, 0}, +1}, {{1, 0.7}, +1},
               {{1, -0.8}, +1}, {{0.35, 1}, +1}, {{0.36, -1}, +1}, {{-0.7, 0}, +1}, {{9, 0}, +1});
    g_autoptr(BlFit) fit = train(&bl_learner_knn, sample, "k=1");
    g_assert_cmpint(label_at(fit, (BlVec){0.75, 0}), ==, -1);
    assert_keeps(fit, (int[]){0, 1, 2, 3, 4, 5, 6, 7}, 8);
}

static double ripples(G_GNUC_UNUSED gconstpointer function, BlVec at)
{
    return cos(5 * G_PI * bl_vec_length(at)) - 200 * MAX(bl_vec_length(at) - 0.8, 0);
}

/* Each ring spans more rows than the field can hold at once. */
static void test_outlines_on_a_huge_grid(void)
{
    const BlGrid grid = bl_grid_covering(BL_UNIT_BOX, 2.0 / 2400);
    g_autoptr(BlField) field =
        bl_field_new(&grid, (BlSurface){.at = ripples, .feature_size = 0.1, .smooth = TRUE}, NULL);
    g_autoptr(BlPaths) rings = bl_field_trace(field, +1, 0);
    g_assert_cmpint(bl_paths_count(rings), ==, 5);
    for (guint i = 0; i < rings->vertices->len; i++)
        g_assert_cmpfloat_with_epsilon(ripples(NULL, g_array_index(rings->vertices, BlVec, i)), 0,
                                       1e-3);
}

static void test_outline_of_a_vote(void)
{
    g_autoptr(BlSample) sample = draw_sample("moons", 700, 0.15, 1);
    g_autoptr(BlFit) fit = train(&bl_learner_ensemble, sample, "sigma=0.25 members=7");
    const BlGrid grid = bl_grid_covering(BL_UNIT_BOX, 0.01);
    g_autoptr(BlPaths) boundary = bl_classifier_boundary(fit->classifier, &grid, NULL);
    int probes = 0;
    int straddling = 0;
    for (guint i = 0; i < boundary->vertices->len; i++) {
        const BlVec at = g_array_index(boundary->vertices, BlVec, i);
        if (!bl_box_contains(BL_UNIT_BOX, at))
            continue;
        const double near = grid.cell / 10;
        probes++;
        straddling +=
            label_at(fit, (BlVec){at.x - near, at.y}) !=
                label_at(fit, (BlVec){at.x + near, at.y}) ||
            label_at(fit, (BlVec){at.x, at.y - near}) != label_at(fit, (BlVec){at.x, at.y + near});
    }
    g_assert_cmpint(probes, >, 100);
    g_assert_cmpint(straddling, >=, probes * 98 / 100);
}

static double banded_entry(int row, int column)
{
    return row == column ? 50 : sin(row + 3.0 * column) / (1 + row - column);
}

/* It is large enough for several threads, and its second half does not depend on the first. */
static void test_skyline(void)
{
    enum {
        SIZE = 1920,
        BAND = 500
    };
    int firsts[SIZE];
    double vector[SIZE] = {0};
    for (int row = 0; row < SIZE; row++)
        firsts[row] = MAX(row - BAND + row % 7, row < SIZE / 2 ? 0 : SIZE / 2);
    g_autoptr(BlSkyline) matrix = bl_skyline_new(firsts, SIZE);
    for (int row = 0; row < SIZE; row++)
        for (int column = firsts[row]; column <= row; column++) {
            const double entry = *bl_skyline_at(matrix, row, column) = banded_entry(row, column);
            vector[row] += entry * cos(column);
            vector[column] += column < row ? entry * cos(row) : 0;
        }
    bl_skyline_factorise(matrix, 1, NULL);
    bl_skyline_solve(matrix, vector);
    for (int row = 0; row < SIZE; row++)
        g_assert_cmpfloat_with_epsilon(vector[row], cos(row), 1e-12);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/lattice-is-the-kernel", test_lattice_is_the_kernel);
    g_test_add_func("/tails-keep-their-sign", test_tails_keep_their_sign);
    g_test_add_func("/narrow-terms", test_narrow_terms);
    g_test_add_func("/svm", test_svm);
    g_test_add_func("/perceptron", test_perceptron);
    g_test_add_func("/replay-of-a-long-run", test_replay_of_a_long_run);
    g_test_add_func("/condensed-nn", test_condensed_nn);
    g_test_add_func("/neighbours-along-curves", test_neighbours_along_curves);
    g_test_add_func("/neighbours-of-tied-points", test_neighbours_of_tied_points);
    g_test_add_func("/outlines-on-a-huge-grid", test_outlines_on_a_huge_grid);
    g_test_add_func("/outline-of-a-vote", test_outline_of_a_vote);
    g_test_add_func("/skyline", test_skyline);
    return g_test_run();
}

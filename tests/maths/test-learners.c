/* Each learner against its definition. The SVM has its own file. */
#include "contours.h"
#include "training.h"

#include "core/random.h"
#include "learners/perceptron/member-vote.h"

static int compare_nearness(gconstpointer a, gconstpointer b, gpointer at)
{
    const BlPoint *left = a;
    const BlPoint *right = b;
    const double difference = bl_vec_distance_squared(left->at, *(BlVec *)at) -
                              bl_vec_distance_squared(right->at, *(BlVec *)at);
    return difference != 0 ? (difference > 0) - (difference < 0) : bl_point_compare(*left, *right);
}

static BlSample *nearest_points(const BlSample *sample, BlVec at, int k)
{
    BlSample *sorted = bl_sample_from_points(sample->points, sample->count);
    g_qsort_with_data(sorted->points, sorted->count, sizeof(BlPoint), compare_nearness, &at);
    sorted->count = MIN(k, sorted->count);
    return sorted;
}

static int plain_vote(const BlSample *sample, BlVec at, int k)
{
    g_autoptr(BlSample) voters = nearest_points(sample, at, k);
    const int lead = 2 * bl_sample_count_label(voters, +1) - voters->count;
    return (lead > 0) - (lead < 0);
}

static void test_knn_kept_points_decide_alike(void)
{
    static const int exact_kinds[] = {0, 1, 3, 5};
    for (int number = 0; number < 160; number++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(number);
        g_autoptr(BlSample) sample = awkward_sample(exact_kinds[number % 4], random);
        const int k = 1 + 2 * (number / 4 % 8);
        g_autofree char *settings = g_strdup_printf("k=%d", k);
        g_autoptr(BlFit) fit = train(&bl_learner_knn, sample, settings);
        g_autoptr(BlSample) kept = kept_points(fit, sample);
        for (int i = 0; i < 300; i++) {
            BlVec at = random_place(random, i % 3 ? 1.2 : 1000);
            if (i % 3 == 1) /* where distances tie */
                at = (BlVec){round(8 * at.x) / 8, round(8 * at.y) / 8};
            const int expected = plain_vote(sample, at, k);
            g_assert_cmpint(label_at(fit, at), ==, expected);
            g_assert_cmpint(plain_vote(kept, at, k), ==, expected);
        }
    }
}

static void mark_if_mixed(const BlSample *sample, BlVec at, int k, gboolean *marked)
{
    g_autoptr(BlSample) voters = nearest_points(sample, at, k);
    for (int i = 0; i < sample->count && bl_sample_has_both_labels(voters); i++)
        for (int j = 0; j < voters->count; j++)
            marked[i] |= bl_point_equal(voters->points[j], sample->points[i]);
}

/* Those few points have hundreds of neighbours each. */
static void test_points_inside_a_ring(void)
{
    enum {
        COUNT = 1500
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(BlSample) sample = bl_sample_new(COUNT);
    for (int inside = 1; inside <= 4; inside++) {
        for (int i = 0; i < COUNT; i++) {
            const double angle = 2 * G_PI * i / COUNT;
            sample->points[i] = i < inside
                                    ? (BlPoint){random_place(random, 0.01 * i), i % 2 ? +1 : -1}
                                    : (BlPoint){{cos(angle), sin(angle)}, 3 * i < COUNT ? +1 : -1};
        }
        for (int k = 1; k <= 5; k += 2) {
            g_autofree char *settings = g_strdup_printf("k=%d", k);
            g_autoptr(BlFit) fit = train(&bl_learner_knn, sample, settings);
            g_autoptr(BlSample) kept = kept_points(fit, sample);
            gboolean marked[COUNT] = {0};
            for (int i = 0; i < 100; i++) {
                const BlVec at = random_place(random, 0.7);
                mark_if_mixed(sample, at, k, marked);
                g_assert_cmpint(plain_vote(kept, at, k), ==, plain_vote(sample, at, k));
            }
            for (guint i = 0; i < fit->compression->len; i++)
                marked[g_array_index(fit->compression, int, i)] = FALSE;
            for (int i = 0; i < COUNT; i++)
                g_assert_false(marked[i]);
            if (inside == 1)
                g_assert_cmpint(kept->count, <, COUNT / 3 + 4 * k);
        }
    }
}

/* Every cell of the order-k diagram has a corner at a circumcentre, so those are all looked round.
 */
static void mark_round_circumcentre(const BlSample *sample, const int corner[3], int k,
                                    gboolean *marked)
{
    const BlVec origin = sample->points[corner[0]].at;
    const BlVec b = bl_vec_sub(sample->points[corner[1]].at, origin);
    const BlVec c = bl_vec_sub(sample->points[corner[2]].at, origin);
    const double twice = 2 * bl_vec_cross(b, c);
    if (twice == 0)
        return;
    const BlVec centre = {origin.x + (c.y * bl_vec_dot(b, b) - b.y * bl_vec_dot(c, c)) / twice,
                          origin.y + (b.x * bl_vec_dot(c, c) - c.x * bl_vec_dot(b, b)) / twice};
    const BlVec sides[] = {b, c, bl_vec_sub(b, c)};
    for (int i = 0; i < 12; i++) {
        const BlVec side = sides[i / 4];
        const BlVec along = bl_vec_scale((BlVec){-side.y, side.x}, i % 2 ? 1e-4 : -1e-4);
        mark_if_mixed(
            sample,
            bl_vec_add(centre, bl_vec_add(along, bl_vec_scale(side, i / 2 % 2 ? 1e-8 : -1e-8))), k,
            marked);
    }
}

static void test_knn_keeps_exactly_the_mixed_sets(void)
{
    enum {
        COUNT = 22
    };
    int dropped = 0;
    for (int number = 0; number < 12; number++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(number);
        g_autoptr(BlSample) sample = draw_sample("line", COUNT, 0, number);
        g_autofree int *cells = bl_random_permutation(random, 36);
        for (int i = 0; i < COUNT && number % 2; i++) {
            const int row = cells[i] / 6;
            sample->points[i] =
                (BlPoint){{cells[i] % 6 / 4.0, row / 4.0}, cells[i] % 6 + row > 3 ? +1 : -1};
        }
        const int k = number % 4 < 2 ? 3 : 5;
        gboolean marked[COUNT] = {0};
        for (int a = 0; a < COUNT; a++)
            for (int b = 0; b < a; b++)
                for (int c = 0; c < b; c++)
                    mark_round_circumcentre(sample, (int[]){a, b, c}, k, marked);
        g_autoptr(BlFit) expected = bl_fit_new();
        bl_fit_keep(expected, marked, COUNT);
        g_autoptr(BlFit) fit = train(&bl_learner_knn, sample, k == 3 ? "k=3" : "k=5");
        assert_same_kept(fit, expected);
        dropped += COUNT - (int)fit->compression->len;
    }
    g_assert_cmpint(dropped, >, 20);
}

static void test_knn_special_cases(void)
{
    /* The first point meets the other class only at the square's centre. */
    g_autoptr(BlSample) square = SAMPLE({{0.1, 0.1}, +1}, {{0.3, 0.1}, +1}, {{0.1, 0.3}, +1},
                                        {{0.3, 0.3}, -1}, {{-0.5, -0.5}, +1});
    g_autoptr(BlFit) corner = train(&bl_learner_knn, square, "k=1");
    assert_keeps(corner, (int[]){0, 1, 2, 3}, 4);

    /* No 3-nearest set is mixed here, yet keeping nothing would rebuild nothing. */
    g_autoptr(BlSample) piles =
        SAMPLE({{0, 0}, -1}, {{0, 0}, -1}, {{0, 0}, -1}, {{1, 0}, +1}, {{1, 0}, +1}, {{1, 0}, +1});
    g_autoptr(BlFit) fit = train(&bl_learner_knn, piles, "k=3");
    g_autoptr(BlSample) kept = kept_points(fit, piles);
    g_assert_cmpint(plain_vote(kept, (BlVec){0.4, 0}, 3), ==, -1);
    g_assert_cmpint(plain_vote(kept, (BlVec){0.6, 0}, 3), ==, +1);
}

static void test_regions_of_every_learner(void)
{
    g_autoptr(BlSample) sample = draw_sample("moons", 120, 0.05, 2);
    const BlGrid grid = bl_grid_covering(BL_UNIT_BOX, 0.004);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int number = 0; bl_learner_at(number / 2); number++) {
        g_autoptr(BlFit) fit = train(bl_learner_at(number / 2), sample,
                                     number % 2 ? "k=5 sigma=0.03 members=4" : "members=5");
        g_auto(BlRegions) regions = bl_classifier_regions(fit->classifier, &grid, NULL, NULL);
        int wrong = 0;
        for (int i = 0; i < 3000; i++) {
            const BlVec at = random_place(random, 1);
            const int positive = winding_number(regions.positive, at);
            wrong += positive -
                         (regions.negative ? winding_number(regions.negative, at) : 1 - positive) !=
                     label_at(fit, at);
        }
        g_assert_cmpint(wrong, <=, 9);
    }
}

static void test_perceptron_by_definition(void)
{
    enum {
        COUNT = 40
    };
    static const char *const cases[] = {"sigma=0.3", "kernel=poly degree=2 epochs=7",
                                        "kernel=linear box=2"};
    g_autoptr(BlSample) sample = draw_sample("moons", COUNT, 0.05, 5);
    for (gsize number = 0; number < G_N_ELEMENTS(cases); number++) {
        const BlSettings settings = parse_settings(cases[number], find_learner_setting);
        const double box = number == 2 ? 2 : INFINITY;
        double alpha[COUNT] = {0};
        guint updates = 0;
        for (int visit = 0; visit < COUNT * setting_in(cases[number], "epochs"); visit++) {
            const BlPoint point = sample->points[visit % COUNT];
            double decision = 0;
            for (int j = 0; j < COUNT; j++)
                decision += alpha[j] * (bl_kernel_at(bl_settings_kernel(&settings),
                                                     sample->points[j].at, point.at) +
                                        1);
            if (point.label * decision <= 1e-9 && fabs(alpha[visit % COUNT]) < box) {
                alpha[visit % COUNT] += point.label;
                updates++;
            }
        }
        g_autoptr(BlFit) fit =
            train(number == 2 ? &bl_learner_box_perceptron : &bl_learner_perceptron, sample,
                  cases[number]);
        g_assert_cmpmem(fit->coefficients, sizeof alpha, alpha, sizeof alpha);
        g_assert_cmpuint(fit->steps.mistakes->len, ==, updates);
        g_assert_cmpint(fit->outcome, ==, number == 1 ? BL_CUT_OFF : BL_CONVERGED);
    }
}

static void test_widest_margin_has_no_free_bias(void)
{
    /* Under k + 1 the signed points are (−1, −1) and (2, 1). Their segment passes 1/√13 from the
     * origin, and ς² = 5. A free bias would give a margin of ½ and a limit of 20. */
    g_autoptr(BlSample) sample = SAMPLE({{1, 0}, -1}, {{2, 0}, +1});
    g_autoptr(BlFit) fit = train(&bl_learner_perceptron, sample, "kernel=linear");
    g_assert_cmpfloat_with_epsilon(fit->own.perceptron.mistake_limit, 65, 1e-6);
}

static void test_parzen_limits(void)
{
    g_autoptr(BlSample) sample = draw_sample("moons", 60, 0.1, 1);
    g_autoptr(BlFit) narrow = train(&bl_learner_parzen, sample, "sigma=0.0005");
    g_autoptr(BlFit) middling = train(&bl_learner_parzen, sample, "sigma=0.3");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 1000; i++) {
        const BlVec at = random_place(random, 1.5);
        g_assert_cmpint(label_at(narrow, at), ==, plain_vote(sample, at, 1));
        g_assert_cmpfloat(label_at(middling, at) * bl_expansion_at(middling->expansion, at), >, 0);
    }
}

static int line_label(BlLine line, BlVec at)
{
    return bl_vec_dot(line.direction, at) > line.offset ? +1 : -1;
}

/* The erratum on Example 1: the vote is consistent, while single survivors need not be. */
static void test_halving_returns_the_vote(void)
{
    g_autoptr(BlSample) sample = draw_sample("blobs", 200, 0, 1);
    g_autoptr(BlFit) fit = train(&bl_learner_halving, sample, "k=1");
    g_assert_cmpint(fit->outcome, ==, BL_CONVERGED);
    g_assert_cmpint(count_errors(fit, sample), ==, 0);
    g_autoptr(BlCurves) surviving = bl_learner_halving.display.curves(fit);
    g_assert_cmpfloat(fit->own.halving.lines, ==, 16384);
    g_assert_cmpfloat(fit->own.halving.lines_left, ==, surviving->lines->len);
    g_assert_cmpuint(surviving->lines->len, <=, 16384U >> fit->steps.mistakes->len);

    g_autoptr(BlSample) mistakes = kept_points(fit, sample);
    int worst = 0;
    for (guint i = 0; i < surviving->lines->len; i++) {
        const BlLine line = g_array_index(surviving->lines, BlLine, i);
        int errors = 0;
        for (int j = 0; j < sample->count; j++)
            errors += line_label(line, sample->points[j].at) != sample->points[j].label;
        for (int j = 0; j < mistakes->count; j++)
            g_assert_cmpint(line_label(line, mistakes->points[j].at), ==,
                            mistakes->points[j].label);
        worst = MAX(worst, errors);
    }
    g_assert_cmpint(worst, >, 0);

    g_autoptr(BlSample) crossed = draw_sample("xor", 50, 0, 1);
    g_autoptr(BlFit) stopped = train(&bl_learner_halving, crossed, "k=1");
    assert_contains(stopped->note, "No line in H fits");
    g_assert_cmpfloat(stopped->own.halving.lines_left, >, 0);
    g_assert_false(stopped->stable);
}

static void test_condensed_is_consistent(void)
{
    g_autoptr(BlSample) sample = draw_sample("circles", 400, 0.02, 1);
    g_autoptr(BlFit) fit = train(&bl_learner_condensed_nn, sample, "k=1");
    g_assert_cmpint(g_array_index(fit->steps.mistakes, int, 0), ==, 0);
    g_assert_cmpint(count_errors(fit, sample), ==, 0);
    g_assert_cmpuint(fit->compression->len, <, 100);
}

static void test_ensemble(void)
{
    g_autoptr(BlSample) sample = draw_sample("moons", 150, 0.03, 1);
    g_autoptr(BlFit) fit = train(&bl_learner_ensemble, sample, "members=111");
    g_assert_null(fit->compression);
    g_assert_cmpuint(fit->members->len, >, BL_MOST_DRAWN_MEMBERS);
    int votes[150] = {0};
    for (guint j = 0; j < fit->members->len; j++) {
        const BlMember *member = &g_array_index(fit->members, BlMember, j);
        g_autoptr(BlExpansion) expansion = bl_member_expansion(fit, j);
        const BlFit alone = {.classifier = &expansion->base};
        int outside = 0;
        for (int i = 0; i < sample->count; i++) {
            gboolean supports = FALSE;
            for (int s = 0; s < expansion->support.count; s++)
                supports |=
                    bl_vec_equal(bl_places_at(&expansion->support, s), sample->points[i].at);
            votes[i] += label_at(&alone, sample->points[i].at);
            outside +=
                !supports && label_at(&alone, sample->points[i].at) != sample->points[i].label;
        }
        g_assert_cmpint(member->training_errors, ==, count_errors(&alone, sample));
        g_assert_cmpint(member->errors_outside, ==, outside);
    }
    for (int i = 0; i < sample->count; i++)
        g_assert_cmpint(label_at(fit, sample->points[i].at), ==, (votes[i] > 0) - (votes[i] < 0));

    g_autoptr(BlSample) single = SAMPLE({{0, 0}, +1});
    g_autoptr(BlFit) repeats = train(&bl_learner_ensemble, single, "members=9");
    g_assert_cmpuint(repeats->members->len, ==, 1);
}

static void test_rvm_is_sparse_and_accurate(void)
{
    g_autoptr(BlSample) sample = draw_sample("moons", 300, 0.05, 1);
    g_autoptr(BlSample) fresh = draw_sample("moons", 2000, 0, 2);
    g_autoptr(BlFit) fit = train(&bl_learner_rvm, sample, "sigma=0.4");
    g_assert_cmpint(fit->outcome, ==, BL_CONVERGED);
    g_assert_null(fit->compression);
    g_assert_cmpint(fit->expansion->support.count, <=, 15);
    g_assert_cmpint(count_errors(fit, fresh), <, 60);
    double largest = 0;
    for (int i = 0; i < sample->count; i++) {
        g_assert_cmpfloat(fit->coefficients[i], ==, round(fit->coefficients[i]));
        largest = fmax(largest, fabs(fit->coefficients[i]));
    }
    g_assert_cmpfloat(largest, ==, 1023);
}

/* Each step must leave a classifier that errs on the point of the next. */
static void test_steps_replay_the_run(void)
{
    g_autoptr(BlSample) sample = draw_sample("blobs", 80, 0, 4);
    int replayed = 0;
    for (int i = 0; bl_learner_at(i); i++) {
        const BlConfig config = {.learner = bl_learner_at(i)};
        const BlTraining training = {.sample = sample, .config = &config};
        g_autoptr(BlFit) whole = bl_train(&training, NULL);
        if (!whole->steps.mistakes)
            continue;
        g_assert_cmpint(whole->steps.count, ==, whole->steps.mistakes->len);
        const int *mistakes = (const int *)whole->steps.mistakes->data;
        for (int step = 0; step < whole->steps.count; step++, replayed++) {
            g_autoptr(BlFit) fit = bl_replay(&training, whole, step);
            g_assert_cmpint(fit->steps.mistakes->len, ==, step);
            for (int earlier = 0; earlier < step; earlier++)
                g_assert_cmpint(g_array_index(fit->steps.mistakes, int, earlier), ==,
                                mistakes[earlier]);
            const BlPoint next = sample->points[mistakes[step]];
            g_assert_cmpint(label_at(fit, next.at), !=, next.label);
            g_assert_cmpint(fit->outcome, ==, BL_CUT_OFF);
        }
    }
    g_assert_cmpint(replayed, >, 12);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/knn/decides-alike", test_knn_kept_points_decide_alike);
    g_test_add_func("/knn/exact-set", test_knn_keeps_exactly_the_mixed_sets);
    g_test_add_func("/knn/special-cases", test_knn_special_cases);
    g_test_add_func("/regions", test_regions_of_every_learner);
    g_test_add_func("/perceptron/definition", test_perceptron_by_definition);
    g_test_add_func("/perceptron/widest-margin", test_widest_margin_has_no_free_bias);
    g_test_add_func("/parzen", test_parzen_limits);
    g_test_add_func("/halving", test_halving_returns_the_vote);
    g_test_add_func("/condensed-nn", test_condensed_is_consistent);
    g_test_add_func("/ensemble", test_ensemble);
    g_test_add_func("/rvm", test_rvm_is_sparse_and_accurate);
    g_test_add_func("/steps", test_steps_replay_the_run);
    g_test_add_func("/knn/inside-a-ring", test_points_inside_a_ring);
    return g_test_run();
}

/* True risk against closed forms and against counting. */
#include "training.h"

#include "study/risk/risk.h"
#include "study/risk/sampled-risk.h"

#define assert_risk(computed, expected, noise)                                                     \
    g_assert_cmpfloat_with_epsilon(computed, expected, MAX(2e-5, 0.02 * ((expected) - (noise))))

/* A classifier given by a formula. */
typedef struct {
    BlClassifier base;
    const BlSource *source;
    double level;
} Formula;

static BlDistribution distribution_of(const char *source, double noise, double gap)
{
    return (BlDistribution){.source = bl_source_find(source, NULL), .noise = noise, .gap = gap};
}

static double with_noise(double wrong, double noise)
{
    return noise + (1 - 2 * noise) * wrong;
}

static double decide_shifted(const BlClassifier *classifier, BlVec at)
{
    const Formula *formula = (const Formula *)classifier;
    return formula->source->side(at) - formula->level;
}

/* Its boundary runs alongside the true one, `level` into the positive class. */
static BlClassifier *shifted_truth(const BlSource *source, double level)
{
    static const BlClassifierType type = {.decide = decide_shifted};
    Formula *formula = bl_classifier_alloc(&type, sizeof *formula);
    formula->source = source;
    formula->level = level;
    return &formula->base;
}

static BlExpansion *linear_classifier(BlVec weights, double bias)
{
    g_autoptr(BlSample) support = SAMPLE({weights, +1});
    return bl_expansion_new((BlKernel){.kind = BL_KERNEL_LINEAR}, support, &(double){1}, bias);
}

static void test_stated_error(void)
{
    g_assert_cmpfloat(bl_risk_error(0, 0), ==, 2e-5);
    g_assert_cmpfloat(bl_risk_error(0.1005, 0.1), ==, 2e-5);
    g_assert_cmpfloat_with_epsilon(bl_risk_error(0.3, 0.1), 0.004, 1e-12);
    g_assert_cmpfloat_with_epsilon(bl_risk_error(0.7, 0.9), 0.004, 1e-12);
}

static void test_no_floor(void)
{
    for (int i = 0; bl_source_at(i); i++) {
        g_autoptr(BlClassifier) truth = shifted_truth(bl_source_at(i), 0);
        for (int gap = 0; gap <= 1; gap++) {
            const BlDistribution distribution =
                distribution_of(bl_source_at(i)->id, 0.1 * (i % 2), 1e-3 * gap);
            assert_risk(bl_true_risk(distribution, truth, NULL), distribution.noise,
                        distribution.noise);
        }
    }
}

static const double widths[] = {1e-5, 2e-4, 1e-3, 5e-3};

/* The true line crosses the square from side to side, and is √5 long. */
static void test_slivers_along_a_line(void)
{
    const double length = sqrt(5);
    for (int i = 0; i <= 1; i++) {
        const BlDistribution distribution = distribution_of("line", 0.2 * i, 0.1 * i);
        for (gsize j = 0; j < G_N_ELEMENTS(widths); j++) {
            g_autoptr(BlExpansion) line = linear_classifier(
                (BlVec){-0.5, 1}, -0.1 - (distribution.gap + widths[j]) * length / 2);
            const double wrong = length * widths[j] / (4 - 2 * distribution.gap * length);
            assert_risk(bl_true_risk(distribution, &line->base, NULL),
                        with_noise(wrong, distribution.noise), distribution.noise);
        }
    }
}

/* Two squares of the four lose a strip along both inner sides. */
static void test_slivers_round_corners(void)
{
    const BlDistribution distribution = distribution_of("xor", 0, 0.3);
    for (gsize i = 0; i < G_N_ELEMENTS(widths); i++) {
        g_autoptr(BlClassifier) shifted = shifted_truth(distribution.source, 0.3 + widths[i]);
        const double kept = 1 - widths[i] / 0.7;
        assert_risk(bl_true_risk(distribution, shifted, NULL), (1 - kept * kept) / 2, 0);
    }
}

/* The mass of `circles` between two radii. Beyond a radius of 1 the square holds part of a ring. */
static double ring_mass(BlDistribution distribution, double inner, double outer)
{
    const int steps = 20000;
    const double step = (outer - inner) / steps;
    double mass = 0;
    for (int i = 0; i < steps; i++) {
        const double radius = inner + (i + 0.5) * step;
        const double angle = 2 * G_PI - (radius > 1 ? 8 * acos(1 / radius) : 0);
        mass += angle * radius * step * distribution.source->density((BlVec){radius, 0});
    }
    return mass;
}

/* The density is steep here, and without a gap it jumps at the boundary. */
static void test_slivers_round_a_circle(void)
{
    for (int i = 0; i <= 2; i++) {
        const BlDistribution distribution = distribution_of("circles", 0, 0.1 * i);
        const double edge = 0.52 - distribution.gap;
        const double total = ring_mass(distribution, 0, edge) +
                             ring_mass(distribution, 0.52 + distribution.gap, G_SQRT2);
        for (gsize j = 0; j < G_N_ELEMENTS(widths); j++) {
            g_autoptr(BlClassifier) shifted =
                shifted_truth(distribution.source, distribution.gap + widths[j]);
            assert_risk(bl_true_risk(distribution, shifted, NULL),
                        ring_mass(distribution, edge - widths[j], edge) / total, 0);
        }
    }
}

/* A missing answer is an error whatever the noise did to the label. */
static void test_dead_zone(void)
{
    const BlDistribution distribution = distribution_of("line", 0.1, 0);
    for (int i = 1; i <= 2; i++) {
        g_autoptr(BlExpansion) line = linear_classifier((BlVec){-0.5, 1}, -0.1);
        line->base.dead_zone = widths[i];
        assert_risk(bl_true_risk(distribution, &line->base, NULL), 0.1 + 0.9 * widths[i], 0.1);
    }
}

/* The area between the true line and a boundary that crosses each vertical near it once. */
static double risk_by_bisection(const BlFit *fit)
{
    const int columns = 2000;
    double area = 0;
    for (int i = 0; i < columns; i++) {
        const double x = 2 * (i + 0.5) / columns - 1;
        double low = -0.1;
        double high = 0.1;
        while (high - low > 1e-8) {
            const double middle = (low + high) / 2;
            if (label_at(fit, (BlVec){x, x / 2 + 0.1 + middle}) > 0)
                high = middle;
            else
                low = middle;
        }
        area += fabs(low) * 2 / columns;
    }
    return area / 4;
}

static void test_large_samples(void)
{
    g_autoptr(BlSample) sample = draw_sample("line", 20000, 0, 1);
    static const char *const kernels[] = {"kernel=linear cost=inf", "kernel=poly degree=2 cost=inf",
                                          "sigma=1 cost=1e5"};
    for (gsize i = 0; i < G_N_ELEMENTS(kernels); i++) {
        g_autoptr(BlFit) fit = train(&bl_learner_svm, sample, kernels[i]);
        const double expected = risk_by_bisection(fit);
        assert_risk(bl_true_risk(distribution_of("line", 0, 0), fit->classifier, NULL), expected,
                    0);
    }
}

/* Counts the errors at scattered places within `reach` above and below the true line. */
static double risk_by_counting(const BlFit *fit, double reach)
{
    const int places = 150000;
    int errors = 0;
    for (int i = 0; i < places; i++) {
        const double x = 2 * (i + 0.5) / places - 1;
        const double above = reach * (2 * fmod(i * (sqrt(5) - 1) / 2, 1) - 1);
        errors += label_at(fit, (BlVec){x, x / 2 + 0.1 + above}) != (above > 0 ? +1 : -1);
    }
    return reach * errors / places;
}

/* The points of a sample of 100,000 that lie near the line, which are all that matter. */
static BlSample *dense_strip(double reach, double noise)
{
    g_autoptr(BlSample) sample = draw_sample("line", 100000, noise, 2);
    g_autofree int *near = g_new(int, sample->count);
    int count = 0;
    for (int i = 0; i < sample->count; i++)
        if (fabs(sample->points[i].at.y - sample->points[i].at.x / 2 - 0.1) < reach)
            near[count++] = i;
    return bl_sample_select(sample, near, count);
}

static void test_ragged_boundaries(void)
{
    g_autoptr(BlSample) sample = dense_strip(0.03, 0);
    static const char *const votes[] = {"k=1", "k=3"};
    for (gsize i = 0; i < G_N_ELEMENTS(votes); i++) {
        g_autoptr(BlFit) fit = train(&bl_learner_knn, sample, votes[i]);
        const double expected = risk_by_counting(fit, 0.02);
        assert_risk(bl_true_risk(distribution_of("line", 0, 0), fit->classifier, NULL), expected,
                    0);
    }
}

/* Wrong only in discs of radius `level`, one in each of 12 by 12 squares that tile the source.
 * Like a vote of neighbours, it gives no hint of a disc from afar. */
static double decide_specks(const BlClassifier *classifier, BlVec at)
{
    const Formula *formula = (const Formula *)classifier;
    const BlVec square = {floor(6 * at.x), floor(6 * at.y)};
    const BlVec centre = {(square.x + 0.5 + 0.2 * sin(7 * square.x + 3 * square.y)) / 6,
                          (square.y + 0.5 + 0.2 * sin(5 * square.x - 11 * square.y)) / 6};
    const double from_speck = bl_vec_length(bl_vec_sub(at, centre)) - formula->level;
    return formula->source->side(at) * MIN(from_speck, 0.02);
}

static void test_islands(void)
{
    static const BlClassifierType type = {.decide = decide_specks};
    const BlDistribution distribution = distribution_of("xor", 0, 0);
    Formula *formula = bl_classifier_alloc(&type, sizeof *formula);
    g_autoptr(BlClassifier) specks = &formula->base;
    formula->source = distribution.source;
    formula->level = 0.002;
    assert_risk(bl_true_risk(distribution, specks, NULL), 144 * G_PI * 0.002 * 0.002 / 4, 0);
}

/* For a large μ the stochastic classifier errs with the normal tail of μ times the normalised
 * margin. This integrates that on a fine grid along the true line. */
static double stochastic_risk_by_quadrature(BlVec weights, double bias, double gap, double mu)
{
    const int steps = 400;
    const double length = sqrt(bl_vec_dot(weights, weights) + bias * bias);
    const double half_gap = gap * sqrt(1.25);
    const double reach = 0.002 + 12 / mu;
    double sum = 0;
    for (int i = 0; i < steps; i++) {
        for (int j = 0; j < 2 * steps; j++) {
            const int label = j < steps ? -1 : +1;
            const double x = 2 * (i + 0.5) / steps - 1;
            const double away = half_gap + reach * (j % steps + 0.5) / steps;
            const BlVec at = {x, x / 2 + 0.1 + label * away};
            const double g =
                label * (bl_vec_dot(weights, at) + bias) / length / sqrt(bl_vec_dot(at, at) + 1);
            sum += erfc(mu * g / sqrt(2 - 2 * g * g)) / 2;
        }
    }
    return sum * (2.0 / steps) * (reach / steps) / (4 - 4 * half_gap);
}

static void test_stochastic_risk(void)
{
    static const struct {
        double mu, gap, noise;
    } cases[] = {{100, 0, 0}, {100, 0.02, 0}, {1000, 0, 0.1}, {1000, 0.001, 0}, {1e5, 0, 0}};
    const BlVec weights = {-0.5003, 1};
    g_autoptr(BlExpansion) line = linear_classifier(weights, -0.1001);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        const double noise = cases[i].noise;
        const double wrong =
            stochastic_risk_by_quadrature(weights, -0.1001, cases[i].gap, cases[i].mu);
        assert_risk(bl_stochastic_risk(distribution_of("line", noise, cases[i].gap), line,
                                       bl_vec_length(weights), cases[i].mu),
                    with_noise(wrong, noise), noise);
    }
}

/* As μ grows, the stochastic classifier becomes the classifier itself. */
static void test_stochastic_limit(void)
{
    g_autoptr(BlSample) sample = draw_sample("line", 3000, 0, 3);
    static const char *const kernels[] = {"sigma=0.4 cost=1e4", "sigma=0.15 cost=1e4"};
    for (gsize i = 0; i < G_N_ELEMENTS(kernels); i++) {
        g_autoptr(BlFit) fit = train(&bl_learner_svm, sample, kernels[i]);
        const double norm = bl_expansion_weight_norm(fit->expansion, NULL);
        const double expected = risk_by_bisection(fit);
        assert_risk(bl_stochastic_risk(distribution_of("line", 0, 0), fit->expansion, norm, 1e8),
                    expected, 0);
    }
}

/* Positive specks, far smaller than the table's cells, at the centre of each that is negative. */
static void test_stochastic_risk_of_a_narrow_kernel(void)
{
    const BlDistribution line = distribution_of("line", 0, 0);
    const double sigma = 0.002;
    g_autoptr(BlSample) specks = bl_sample_new(BL_MASS_CELLS * BL_MASS_CELLS / 4);
    g_autofree double *ones = g_new(double, specks->count);
    specks->count = 0;
    for (int row = 0; row < BL_MASS_CELLS; row += 2)
        for (int column = 0; column < BL_MASS_CELLS; column += 2)
            if (line.source->side(bl_mass_cell_centre(column, row)) < -0.01) {
                ones[specks->count] = 1;
                specks->points[specks->count++] = (BlPoint){bl_mass_cell_centre(column, row), +1};
            }
    g_autoptr(BlExpansion) expansion =
        bl_expansion_new((BlKernel){BL_KERNEL_RBF, 0, sigma}, specks, ones, -0.5);
    g_autoptr(BlMassTable) table = bl_mass_table_for(line);
    const double expected = table->total.positive / bl_mass_total(table) +
                            specks->count * 2 * G_PI * G_LN2 * sigma * sigma / 4;
    g_assert_cmpfloat_with_epsilon(bl_stochastic_risk(line, expansion, sqrt(specks->count), 1e8),
                                   expected, 2e-3);
}

static double is_beside_the_truth(gconstpointer classifier, BlPoint point)
{
    return !bl_classifier_is_right(classifier, point);
}

static void test_sampling_agrees_with_tracing(void)
{
    for (int i = 0; bl_source_at(i); i++) {
        const BlDistribution distribution = {.source = bl_source_at(i), .gap = 0.02};
        g_autoptr(BlMassTable) table = bl_mass_table_for(distribution);
        g_autoptr(BlClassifier) classifier = shifted_truth(bl_source_at(i), 0.15);
        double risk = 0;
        bl_sample_risk(table, 0, (BlErrorChance){is_beside_the_truth, classifier}, 1 << 20, NULL,
                       &risk);
        assert_risk(risk, bl_true_risk(distribution, classifier, NULL), 0);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/risk/stated-error", test_stated_error);
    g_test_add_func("/risk/no-floor", test_no_floor);
    g_test_add_func("/risk/slivers/line", test_slivers_along_a_line);
    g_test_add_func("/risk/slivers/corners", test_slivers_round_corners);
    g_test_add_func("/risk/slivers/circle", test_slivers_round_a_circle);
    g_test_add_func("/risk/dead-zone", test_dead_zone);
    g_test_add_func("/risk/large-samples", test_large_samples);
    g_test_add_func("/risk/ragged-boundaries", test_ragged_boundaries);
    g_test_add_func("/risk/islands", test_islands);
    g_test_add_func("/risk/stochastic/quadrature", test_stochastic_risk);
    g_test_add_func("/risk/stochastic/limit", test_stochastic_limit);
    g_test_add_func("/risk/stochastic/narrow", test_stochastic_risk_of_a_narrow_kernel);
    g_test_add_func("/risk/sampling", test_sampling_agrees_with_tracing);
    return g_test_run();
}

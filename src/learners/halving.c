/* The halving algorithm on a fixed grid of lines: Example 1 of Graepel, Herbrich and Shawe-Taylor
 * (2005). It returns the vote of the version space, as no single survivor is covered by the bound.
 */
#include "learners/learner.h"

#include <glib/gi18n.h>

#define DIRECTIONS 128
#define OFFSETS 128
#define OFFSET_STEP (2 * G_SQRT2 / (OFFSETS - 1))
#define MIDDLE_OFFSET ((OFFSETS - 1) / 2.0)

/* A range of offset numbers. A point rules out one end, so the survivors stay a range. */
typedef struct {
    int start, end;
} Range;

typedef struct {
    BlClassifier base;
    int count; /* of the directions that still have lines, which come first */
    BlVec directions[DIRECTIONS];
    Range surviving[DIRECTIONS];
} VersionSpace;

/* The surviving lines of one direction that give a point its label. A line through it gives none.
 */
static Range agreeing(const VersionSpace *space, int direction, BlPoint point)
{
    const Range range = space->surviving[direction];
    const double projection = bl_vec_dot(space->directions[direction], point.at) / OFFSET_STEP;
    /* Rounds off the last bits, so that a point on a line counts as on it in both directions. */
    const double rounded = (projection + 0x1.8p20) - 0x1.8p20 + MIDDLE_OFFSET;
    const double position = CLAMP(rounded, -0.5, OFFSETS - 0.5);
    const int next_above = (int)(position + 1);
    if (point.label < 0)
        return (Range){CLAMP(next_above, range.start, range.end), range.end};
    const int first_not_below = next_above - (next_above - 1 == position);
    return (Range){range.start, CLAMP(first_not_below, range.start, range.end)};
}

static int count_agreeing(const VersionSpace *space, BlPoint point)
{
    int count = 0;
    for (int direction = 0; direction < space->count; direction++) {
        const Range range = agreeing(space, direction, point);
        count += range.end - range.start;
    }
    return count;
}

static double decide(const BlClassifier *classifier, BlVec at)
{
    const VersionSpace *space = (const VersionSpace *)classifier;
    return count_agreeing(space, (BlPoint){at, +1}) - count_agreeing(space, (BlPoint){at, -1});
}

static VersionSpace *all_lines(void)
{
    static const BlClassifierType type = {.decide = decide};
    VersionSpace *space = bl_classifier_alloc(&type, sizeof *space);
    space->count = DIRECTIONS;
    for (int i = 0; i < DIRECTIONS; i++) {
        const double angle = 2 * G_PI * i / DIRECTIONS;
        /* Opposite directions are exact negatives, so that the first vote is a tie. */
        space->directions[i] = i < DIRECTIONS / 2
                                   ? (BlVec){cos(angle), sin(angle)}
                                   : bl_vec_scale(space->directions[i - DIRECTIONS / 2], -1);
        space->surviving[i] = (Range){0, OFFSETS};
    }
    return space;
}

static void prune(VersionSpace *space, BlPoint point)
{
    int kept = 0;
    for (int direction = 0; direction < space->count; direction++) {
        space->surviving[kept] = agreeing(space, direction, point);
        space->directions[kept] = space->directions[direction];
        kept += space->surviving[kept].start < space->surviving[kept].end;
    }
    space->count = kept;
}

static void halve(const BlTraining *training, VersionSpace *space, GArray *mistakes, BlFit *fit)
{
    const BlSample *sample = training->sample;
    guint before = 0;
    do {
        before = mistakes->len;
        for (int i = 0; i < sample->count && !g_cancellable_is_cancelled(training->cancellable);
             i++) {
            const BlPoint point = sample->points[i];
            if (point.label * decide(&space->base, point.at) > 0)
                continue;
            if (count_agreeing(space, point) == 0) {
                fit->outcome = BL_CUT_OFF;
                fit->stopped_at = i;
                fit->note = N_("No line in H fits these points, so halving stopped before its "
                               "version space emptied.");
                return;
            }

            prune(space, point);
            g_array_append_val(mistakes, i);
        }
    } while (mistakes->len > before);
}

/* Takes ownership of the version space and the mistakes. */
static BlFit *finish(BlFit *fit, VersionSpace *space, GArray *mistakes, int sample_size)
{
    int surviving = 0;
    for (int i = 0; i < space->count; i++)
        surviving += space->surviving[i].end - space->surviving[i].start;
    fit->classifier = &space->base;
    bl_fit_take_mistakes(fit, mistakes, sample_size);
    /* A run that stopped is not stable: without that point, it would go on and keep others. */
    fit->stable = fit->stopped_at < 0;
    fit->own.halving.lines = DIRECTIONS * OFFSETS;
    fit->own.halving.lines_left = surviving;
    return fit;
}

static BlFit *train(const BlTraining *training)
{
    BlFit *fit = bl_fit_new();
    VersionSpace *space = all_lines();
    GArray *mistakes = g_array_new(FALSE, FALSE, sizeof(int));
    halve(training, space, mistakes, fit);
    return finish(fit, space, mistakes, training->sample->count);
}

static BlFit *replay(const BlTraining *training, const BlFit *whole, int steps)
{
    VersionSpace *space = all_lines();
    GArray *mistakes = bl_fit_first_mistakes(whole, steps);
    for (int step = 0; step < steps; step++)
        prune(space, training->sample->points[g_array_index(mistakes, int, step)]);
    return finish(bl_fit_new(), space, mistakes, training->sample->count);
}

static BlCurves *surviving_lines(const BlFit *fit)
{
    const VersionSpace *space = (const VersionSpace *)fit->classifier;
    BlCurves *curves = bl_curves_new(g_strdup(_("surviving lines")));
    for (int i = 0; i < space->count; i++) {
        for (int offset = space->surviving[i].start; offset < space->surviving[i].end; offset++) {
            const BlLine line = {space->directions[i], (offset - MIDDLE_OFFSET) * OFFSET_STEP};
            g_array_append_val(curves->lines, line);
        }
    }
    return curves;
}

static int count_surviving(const BlFit *fit)
{
    return fit->own.halving.lines_left;
}

static char *describe_counts(const BlFit *fit)
{
    return g_strdup_printf(_("%d of %d lines left"), count_surviving(fit), DIRECTIONS * OFFSETS);
}

static GVariant *report(const BlFit *fit, G_GNUC_UNUSED const int *data_index)
{
    return g_variant_new_parsed("{'all': %i, 'surviving': %i}", DIRECTIONS * OFFSETS,
                                count_surviving(fit));
}

const BlLearner bl_learner_halving = {
    .id = "halving",
    .name = N_("Halving"),
    .summary = N_("A fixed set of lines votes. Each mistake rules out at least half of them."),
    .is_specialist = TRUE,
    .max_points = BL_MAX_POINTS,
    .train = train,
    .uses_lines = TRUE,
    .stepping = {.replay = replay},
    .display = {.curves = surviving_lines, .describe_counts = describe_counts},
    .report = {.key = "hypotheses", .write = report},
};

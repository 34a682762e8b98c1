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
    const double through = bl_vec_dot(space->directions[direction], point.at) / OFFSET_STEP;
    /* Dropping the last bits makes a point on a line lie on it from either side. */
    const double rounded = (through + 0x1.8p20) - 0x1.8p20 + MIDDLE_OFFSET;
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
        /* Exact opposites, so that the first vote is the tie that it should be. */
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
                fit->note = N_("No line in H fits these points, so halving stopped before its "
                               "version space emptied.");
                return;
            }
            if (bl_training_pauses(training, mistakes, fit))
                return;
            prune(space, point);
            g_array_append_val(mistakes, i);
        }
    } while (mistakes->len > before);
}

static BlFit *train(const BlTraining *training)
{
    BlFit *fit = bl_fit_new();
    VersionSpace *space = all_lines();
    GArray *mistakes = g_array_new(FALSE, FALSE, sizeof(int));
    halve(training, space, mistakes, fit);
    bl_fit_take_mistakes(fit, mistakes, training->sample->count);
    fit->classifier = &space->base;
    fit->hypotheses = DIRECTIONS * OFFSETS;
    fit->surviving = g_array_new(FALSE, FALSE, sizeof(BlLine));
    for (int i = 0; i < space->count; i++) {
        for (int offset = space->surviving[i].start; offset < space->surviving[i].end; offset++) {
            const BlLine line = {space->directions[i], (offset - MIDDLE_OFFSET) * OFFSET_STEP};
            g_array_append_val(fit->surviving, line);
        }
    }
    return fit;
}

const BlLearner bl_learner_halving = {
    .id = "halving",
    .name = N_("Halving"),
    .summary = N_("A fixed set of lines votes. Each mistake rules out at least half of them."),
    .max_points = BL_MAX_POINTS,
    .mistake_driven = TRUE,
    .train = train,
};

/* A decision list of balls, after Marchand and Sokolova (2005), cut where its bound is lowest. */
#include "core/tails.h"

#include "core/meter.h"
#include "learners/balls/ball-search.h"
#include "learners/learner.h"

#include <glib/gi18n.h>

#define MOST_BALLS 32
#define LEAST_DECISION 1e-12

/* The message that, with its points, fixes the classifier. */
typedef struct {
    int background; /* the label outside every ball */
    int count;
    BlBall balls[MOST_BALLS];
} List;

typedef struct {
    BlClassifier base;
    List list;
    BlDisc discs[MOST_BALLS];
    int labels[MOST_BALLS];
} Balls;

/* The value's size is the distance to an edge, which helps tracing. Its sign comes from squared
 * distances. */
static double decide(const BlClassifier *classifier, BlVec at)
{
    const Balls *balls = (const Balls *)classifier;
    int label = balls->list.background;
    double depth = label;
    for (int i = 0; i < balls->list.count; i++) {
        const double reach = bl_vec_distance_squared(balls->discs[i].centre, balls->discs[i].rim);
        const double distance = bl_vec_distance_squared(balls->discs[i].centre, at);
        const double inside = sqrt(reach) - sqrt(distance);
        depth = balls->labels[i] > 0 ? MAX(depth, inside) : MIN(depth, -inside);
        label = distance <= reach ? balls->labels[i] : label;
    }
    return label * MAX(fabs(depth), LEAST_DECISION);
}

/* It reads only the points that the list names. */
static BlClassifier *classifier_new(const BlSample *sample, const List *list)
{
    static const BlClassifierType type = {.decide = decide};
    Balls *balls = bl_classifier_alloc(&type, sizeof *balls);
    balls->list = *list;
    for (int i = 0; i < list->count; i++) {
        const BlPoint centre = sample->points[list->balls[i].centre];
        balls->discs[i] = (BlDisc){centre.at, sample->points[list->balls[i].rim].at};
        balls->labels[i] = centre.label;
    }
    return &balls->base;
}

static const List *list_of(const BlFit *fit)
{
    return &((const Balls *)fit->classifier)->list;
}

static gboolean names_point(const List *list, int index)
{
    for (int i = 0; i < list->count; i++)
        if (list->balls[i].centre == index || list->balls[i].rim == index)
            return TRUE;
    return FALSE;
}

typedef struct {
    int named, errors, errors_named;
} Counts;

static Counts count_errors(const BlSample *sample, const List *list, const int *labels)
{
    Counts counts = {0};
    for (int i = 0; i < sample->count; i++) {
        const gboolean is_named = names_point(list, i);
        const gboolean is_wrong = labels[i] != sample->points[i].label;
        counts.named += is_named;
        counts.errors += is_wrong;
        counts.errors_named += is_named && is_wrong;
    }
    return counts;
}

static BlFit *fit_of(const BlSample *sample, const List *list)
{
    BlFit *fit = bl_fit_new();
    fit->classifier = classifier_new(sample, list);
    fit->steps.count = list->count;
    fit->steps.picks = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 0; i < list->count; i++)
        g_array_append_val(fit->steps.picks, list->balls[i].centre);
    g_autofree int *labels = g_new0(int, sample->count + 1);
    for (int i = 0; i < sample->count; i++)
        labels[i] = decide(fit->classifier, sample->points[i].at) > 0 ? +1 : -1;
    const Counts counts = count_errors(sample, list, labels);
    fit->own.balls.ran = TRUE;
    fit->own.balls.count = list->count;
    fit->own.balls.points = counts.named;
    fit->own.balls.points_wrong = counts.errors_named;
    fit->own.balls.candidates = MIN(sample->count, BL_BALL_CANDIDATES);
    return fit;
}

typedef struct {
    List best;
    double bound;
    GArray *rounds;
} Run;

static Run grow(const BlTraining *training, const BlBallSearch *search, int background)
{
    const BlSample *sample = training->sample;
    const double delta = bl_settings_get(&training->config->settings, &bl_setting_delta);
    g_autofree int *labels = g_new0(int, sample->count + 1);
    for (int i = 0; i < sample->count; i++)
        labels[i] = background;
    /* The last two thirds of the work; the first was to prepare the search. */
    g_auto(BlMeterPart) part G_GNUC_UNUSED =
        bl_meter_step(training->cancellable, background > 0 ? 1 : 2, 3);
    List list = {.background = background};
    Run run = {list, INFINITY, g_array_new(FALSE, FALSE, sizeof(BlRound))};
    for (;; list.count++) {
        const Counts counts = count_errors(sample, &list, labels);
        const double t = list.count;
        const double cost =
            log(2 * (t + 1) * (t + 2)) + 2 * t * log(MIN(sample->count, BL_BALL_CANDIDATES));
        const double bound =
            counts.named == sample->count
                ? 1
                : bl_binomial_inverse(sample->count - counts.named,
                                      counts.errors - counts.errors_named, log(delta) - cost);
        const BlRound round = {{NAN, (double)counts.errors / sample->count, bound}};
        g_array_append_val(run.rounds, round);
        if (bound < run.bound) {
            run.bound = bound;
            run.best = list;
        }
        if (list.count == MOST_BALLS ||
            !bl_meter_continue(training->cancellable, list.count, MOST_BALLS) ||
            !bl_ball_search_paint(search, labels, &list.balls[list.count]))
            return run;
    }
}

static BlFit *train(const BlTraining *training)
{
    const BlSample *sample = training->sample;
    if (sample->count == 0)
        return fit_of(sample, &(List){0});
    g_autofree int *order = bl_first_points_order(&training->provenance, sample->count);
    g_autoptr(BlBallSearch) search = bl_ball_search_new(sample, order, training->cancellable);
    const Run runs[] = {grow(training, search, +1), grow(training, search, -1)};
    const int winner = runs[1].bound < runs[0].bound ||
                       (runs[1].bound == runs[0].bound && runs[1].best.count < runs[0].best.count);
    BlFit *fit = fit_of(sample, &runs[winner].best);
    fit->steps.rounds = runs[winner].rounds;
    g_array_unref(runs[1 - winner].rounds);
    return fit;
}

static BlFit *replay(const BlTraining *training, const BlFit *whole, int steps)
{
    List list = *list_of(whole);
    list.count = steps;
    return fit_of(training->sample, &list);
}

static BlFit *reconstruct(const BlTraining *training, const BlFit *original)
{
    BlFit *fit = bl_fit_new();
    fit->classifier = classifier_new(training->sample, list_of(original));
    return fit;
}

static BlCurves *curves(const BlFit *fit)
{
    BlCurves *discs = bl_curves_new(
        g_strdup_printf(ngettext("%d ball", "%d balls", fit->steps.count), fit->steps.count));
    g_array_append_vals(discs->discs, ((const Balls *)fit->classifier)->discs, fit->steps.count);
    return discs;
}

static gboolean marks(const BlFit *fit, int index)
{
    return names_point(list_of(fit), index);
}

static char *label_point(const BlFit *fit, int index)
{
    GString *numbers = g_string_new(NULL);
    for (int i = 0; i < fit->steps.count; i++)
        if (list_of(fit)->balls[i].centre == index)
            g_string_append_printf(numbers, "%s%d", numbers->len ? ", " : "", i + 1);
    return g_string_free(numbers, numbers->len == 0);
}

static GVariant *report(const BlFit *fit, const int *data_index)
{
    const List *list = list_of(fit);
    g_auto(GVariantBuilder) pairs = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("aai"));
    for (int i = 0; i < list->count; i++)
        g_variant_builder_add_parsed(&pairs, "[%i, %i]", data_index[list->balls[i].centre],
                                     data_index[list->balls[i].rim]);
    return g_variant_new_parsed("{'default': <%i>, 'pairs': <%@aai>}", list->background,
                                g_variant_builder_end(&pairs));
}

static const BlRoundNames round_names = {
    .round_title = N_("balls"),
    .value_title = N_("risk"),
    .names = {NULL, N_("training error"), N_("bound")},
    .keys = {NULL, "training_error", "bound"},
    .picks_title = N_("Points at the centres, in order:"),
    .caption = N_("Every ball lowers the training error, but has to be paid for. The learner stops "
                  "where the bound is lowest."),
};

static char *describe_step(int step, int total)
{
    return g_strdup_printf(_("Ball %d of %d"), step, total);
}

const BlLearner bl_learner_balls = {
    .id = "balls",
    .leading_bound = "balls",
    .name = N_("Balls"),
    .summary = N_("Paints discs over each other, and uses as many as give the lowest bound."),
    .settings = {&bl_setting_delta, &bl_setting_seed},
    .is_specialist = TRUE,
    .max_points = BL_MAX_POINTS,
    .train = train,
    .reconstruct = reconstruct,
    .stepping = {.replay = replay, .describe_step = describe_step, .round_names = &round_names},
    .display = {.curves = curves,
                .marks = marks,
                .mark_name = N_("centre or rim of a ball"),
                .label_point = label_point},
    .report = {.key = "balls", .write = report},
};

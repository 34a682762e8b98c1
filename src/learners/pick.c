/* Pick-to-Learn, of Paccagnan, Campi and Garatti (2023), with a start and a cap. */
#include "learners/train.h"

#include "core/meter.h"

#include <glib/gi18n.h>

#define MOST_POINTS 5000 /* without a cap, it trains about once for every four noisy points */

const BlSetting bl_setting_pick = {
    .key = "pick",
    .name = N_("Pick-to-Learn"),
    .help = N_("Train on a start, and then add the worst error, one point at a time"),
    .kind = BL_VALUE_CHOICE,
    .max = 1,
    .choices = bl_switch_choices,
};

static const BlSetting setting_start = {
    .key = "pick-start",
    .name = N_("Start"),
    .label = N_("Share to start with"),
    .help = N_("Share of the points that Pick-to-Learn starts with"),
    .initial = 0.3,
    .max = 0.95,
    .slider_max = 0.95,
};

static const BlSetting setting_cap = {
    .key = "pick-cap",
    .name = N_("Cap"),
    .label = N_("Most picks"),
    .help = N_("Most points that Pick-to-Learn may pick; none for no cap"),
    .kind = BL_VALUE_WHOLE,
    .infinity_name = N_("No cap"),
    .initial = 8,
    .max = MOST_POINTS,
    .slider_max = 64,
    .swept = (const double[]){1, 2, 4, 8, 16, 32, 64, INFINITY, NAN},
};

typedef enum {
    UNUSED,
    IN_START,
    PICKED,
    LEFT_WRONG
} Role;

typedef struct {
    int count;
    int *order;
    Role *roles;
    BlFrame frame; /* of the inner learner */
    BlFit *inner;
} Run;

static void free_run(gpointer data)
{
    Run *run = data;
    g_free(run->order);
    g_free(run->roles);
    g_clear_pointer(&run->inner, bl_fit_free);
    g_free(run);
}

static BlFit *fit_with_picks(const BlTraining *training, const GArray *picks, int pick_count)
{
    const BlSample *sample = training->sample;
    const BlSettings *settings = &training->config->settings;
    BlFit *fit = bl_fit_new();
    Run *run = fit->state = g_new0(Run, 1);
    fit->free_state = free_run;
    fit->own.pick.start_size =
        (int)floor(bl_settings_get(settings, &setting_start) * sample->count + 1e-9);
    fit->ignores_rest =
        bl_settings_get(settings, &setting_cap) == 0 && fit->own.pick.start_size > 0;
    fit->steps.picks = g_array_new(FALSE, FALSE, sizeof(int));
    run->count = sample->count;
    run->order = bl_first_points_order(&training->provenance, sample->count);
    run->roles = g_new0(Role, sample->count + 1);
    for (int i = 0; i < fit->own.pick.start_size; i++)
        run->roles[run->order[i]] = IN_START;
    for (int i = 0; i < pick_count; i++) {
        g_array_append_val(fit->steps.picks, g_array_index(picks, int, i));
        run->roles[g_array_index(picks, int, i)] = PICKED;
    }
    g_autoptr(BlSample) start = bl_sample_select(sample, run->order, fit->own.pick.start_size);
    run->frame = bl_first_points_frame(&training->provenance, start);
    return fit;
}

static gboolean is_kept(const Run *run, int index)
{
    return run->roles[index] == IN_START || run->roles[index] == PICKED;
}

/* Trains afresh on the start and the picks. FALSE when cancelled. */
static gboolean train_inner(const BlTraining *training, BlFit *fit)
{
    Run *run = fit->state;
    g_autoptr(BlSample) kept = bl_sample_new(run->count);
    kept->count = 0;
    for (int i = 0; i < run->count; i++)
        if (is_kept(run, run->order[i]))
            kept->points[kept->count++] = training->sample->points[run->order[i]];
    g_clear_pointer(&fit->classifier, bl_classifier_unref);
    g_clear_pointer(&run->inner, bl_fit_free);
    if (kept->count == 0) {
        fit->classifier = bl_classifier_constant(0);
        return TRUE;
    }
    run->inner = bl_train_reframed(training, training->config->learner->inner, kept, run->frame);
    fit->classifier = run->inner ? bl_classifier_ref(run->inner->classifier) : NULL;
    return run->inner != NULL;
}

/* Marks the other points that are classified wrongly, and counts them. Returns the worst, or −1
 * when there is none or the work is cancelled. */
static int find_errors(const BlTraining *training, BlFit *fit, int *count)
{
    const BlSample *sample = training->sample;
    Run *run = fit->state;
    g_autofree double *decisions =
        bl_classifier_decide_all(fit->classifier, sample, training->cancellable);
    /* The others' decision values only help to trace their boundaries. */
    const gboolean has_score = run->inner && (run->inner->learner->has_score ||
                                              (run->inner->expansion && !run->inner->members));
    int worst = -1;
    double lowest = INFINITY;
    *count = 0;
    for (int i = 0; decisions && i < run->count; i++) {
        const int index = run->order[i];
        if (is_kept(run, index))
            continue;
        const double margin = sample->points[index].label * decisions[index];
        const double score = has_score ? margin : -(double)(margin < 0);
        run->roles[index] = margin > 0 ? UNUSED : LEFT_WRONG;
        *count += !(margin > 0);
        if (!(margin > 0) && (worst < 0 || score < lowest)) {
            lowest = score;
            worst = index;
        }
    }
    return worst;
}

static BlFit *finish(BlFit *fit, int left_wrong)
{
    const Run *run = fit->state;
    g_autofree gboolean *kept = g_new0(gboolean, run->count + 1);
    for (int i = 0; i < run->count; i++)
        kept[i] = is_kept(run, i);
    bl_fit_keep(fit, kept, run->count);
    fit->steps.count = (int)fit->steps.picks->len;
    fit->own.pick.ran = TRUE;
    fit->own.pick.left_wrong = left_wrong;
    return fit;
}

static BlFit *train(const BlTraining *training)
{
    const double cap = bl_settings_get(&training->config->settings, &setting_cap);
    g_autoptr(BlFit) fit = fit_with_picks(training, NULL, 0);
    Run *run = fit->state;
    fit->steps.rounds = g_array_new(FALSE, FALSE, sizeof(BlRound));
    for (int left = G_MAXINT;;) {
        const double picked = fit->steps.picks->len;
        /* At worst, each point that is still wrong takes a round of its own. */
        g_auto(BlMeterPart) part G_GNUC_UNUSED =
            bl_meter_step(training->cancellable, (int)picked, MIN(cap, picked + left) + 1);
        if (!train_inner(training, fit))
            return NULL;
        const int worst = find_errors(training, fit, &left);
        const BlRound round = {{picked, left, picked + left}};
        g_array_append_val(fit->steps.rounds, round);
        if (worst < 0 || picked >= cap)
            return finish(g_steal_pointer(&fit), left);
        g_array_append_val(fit->steps.picks, worst);
        run->roles[worst] = PICKED;
    }
}

static BlFit *replay(const BlTraining *training, const BlFit *whole, int steps)
{
    g_autoptr(BlFit) fit = fit_with_picks(training, whole->steps.picks, steps);
    int left = 0;
    if (!train_inner(training, fit))
        return NULL;
    find_errors(training, fit, &left);
    return finish(g_steal_pointer(&fit), left);
}

static BlFit *reconstruct(const BlTraining *training, const BlFit *original)
{
    g_autoptr(BlFit) fit = fit_with_picks(training, original->steps.picks, original->steps.count);
    return train_inner(training, fit) ? g_steal_pointer(&fit) : NULL;
}

static BlCurves *curves(const BlFit *fit)
{
    const Run *run = fit->state;
    return run->inner && run->inner->learner->display.curves && bl_frame_is_identity(run->frame)
               ? run->inner->learner->display.curves(run->inner)
               : NULL;
}

static gboolean is_in_start(const BlFit *fit, int index)
{
    return ((const Run *)fit->state)->roles[index] == IN_START;
}

static char *label_point(const BlFit *fit, int index)
{
    for (int i = 0; i < fit->steps.count; i++)
        if (g_array_index(fit->steps.picks, int, i) == index)
            return g_strdup_printf("%d", i + 1);
    return NULL;
}

static char *describe_counts(const BlFit *fit)
{
    const int left = fit->own.pick.left_wrong;
    return g_strdup_printf(ngettext("%d still wrong, with no square or ring",
                                    "%d still wrong, with no square or ring", left),
                           left);
}

static GVariant *report(const BlFit *fit, const int *data_index)
{
    const Run *run = fit->state;
    g_auto(GVariantBuilder) picks = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("ai"));
    g_auto(GVariantBuilder) left = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("ai"));
    for (int i = 0; i < fit->steps.count; i++)
        g_variant_builder_add(&picks, "i", data_index[g_array_index(fit->steps.picks, int, i)]);
    for (int i = 0; i < run->count; i++)
        if (run->roles[i] == LEFT_WRONG)
            g_variant_builder_add(&left, "i", data_index[i]);
    return g_variant_new_parsed("{'start': <%i>, 'picks': <%@ai>, 'left': <%@ai>}",
                                fit->own.pick.start_size, g_variant_builder_end(&picks),
                                g_variant_builder_end(&left));
}

static const BlRoundNames round_names = {
    .round_title = N_("round"),
    .value_title = N_("points"),
    .names = {N_("picked"), N_("still wrong"), N_("both together")},
    .keys = {"picked", "left", "sum"},
    .picks_title = N_("Points picked, in order:"),
    .caption =
        N_("The bound counts both together. A pick pays off only if it mends more than one error."),
};

static char *describe_step(int step, int total)
{
    return g_strdup_printf(_("Round %d of %d"), step, total);
}

static const BlLearner wrapper = {
    .leading_bound = "pick",
    .name = N_("Pick-to-Learn"),
    .settings = {&bl_setting_pick, &setting_start, &setting_cap, &bl_setting_seed},
    .max_points = MOST_POINTS,
    .train = train,
    .reconstruct = reconstruct,
    .stepping = {.replay = replay, .describe_step = describe_step, .round_names = &round_names},
    .display = {.curves = curves,
                .marks = is_in_start,
                .mark_name = N_("in the start"),
                .label_point = label_point,
                .label_meaning = N_("numbers: the order of picking"),
                .describe_counts = describe_counts},
    .report = {.key = "pick", .write = report},
};

static BlLearner *wrap(const BlLearner *inner)
{
    BlLearner *learner = g_memdup2(&wrapper, sizeof wrapper);
    learner->id = inner->id;
    learner->summary = inner->summary;
    learner->inner = inner;
    learner->anchor = inner->anchor ? inner->anchor : inner;
    learner->uses_lines = inner->uses_lines;
    learner->max_points = MIN(wrapper.max_points, inner->max_points);
    const BlSetting **next = learner->settings;
    for (const BlSetting *const *own = inner->settings; *own; own++)
        *next++ = *own;
    for (const BlSetting *const *own = wrapper.settings; *own; own++)
        *next++ = *own;
    return learner;
}

const BlLearner *bl_learner_with_pick(const BlLearner *inner)
{
    static GMutex lock;
    static GHashTable *by_inner;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    if (!by_inner)
        by_inner = g_hash_table_new(NULL, NULL);
    if (!g_hash_table_contains(by_inner, inner))
        g_hash_table_insert(by_inner, (gpointer)inner, wrap(inner));
    return g_hash_table_lookup(by_inner, inner);
}

#include "lessons/quantities.h"

#include "bounds/explain.h"
#include "core/tails.h"
#include "study/remarks.h"

#include <glib/gi18n.h>

#define ALWAYS_SHOWN BL_N_LAYERS

typedef enum {
    M,
    D,
    REST,
    U,
    P_HAT,
    Q,
    TRAINING_ERROR,
    TRUE_RISK,
    IDEAL,
    TEST_POINTS,
    TEST_ERRORS,
    TEST_ERROR,
    S,
    MARGIN,
    NORMALISED_MARGIN,
    MISTAKES,
    MISTAKE_LIMIT,
    WIDEST_MARGIN,
    LONGEST_POINT,
    LINES_LEFT,
    MEMBERS,
    ROUNDS,
    LOG_SETS,
    SETS,
    N_FACTS,
} Fact;

static const struct {
    const char *name, *label, *entry;
    BlLayer layer;
} facts[N_FACTS] = {
    {"m", N_("training points"), "m", ALWAYS_SHOWN},
    {"d", N_("kept points"), "d", BL_LAYER_KEPT},
    {"rest", N_("points that are not kept"), "", BL_LAYER_KEPT},
    {"u", N_("kept points with repeats"), "u", BL_LAYER_KEPT},
    {"p-hat", N_("share kept"), "p̂", BL_LAYER_KEPT},
    {"q", N_("training errors"), "q", BL_LAYER_ERRORS},
    {"training-error", N_("training error"), "training-error", BL_LAYER_ERRORS},
    {"true-risk", N_("true risk"), "true-risk", BL_LAYER_TRUE_RISK},
    {"ideal", N_("ideal bound"), "ideal", BL_LAYER_TRUE_RISK},
    {"test-points", N_("test points"), "n", ALWAYS_SHOWN},
    {"test-errors", N_("test errors"), "k", ALWAYS_SHOWN},
    {"test-error", N_("test error"), "test-set", ALWAYS_SHOWN},
    {"s", N_("points used"), "s", BL_LAYER_KEPT},
    {"margin", N_("margin"), "margin", BL_LAYER_MARGIN},
    {"normalised-margin", N_("smallest normalised margin"), "normalised-margin", BL_LAYER_MARGIN},
    {"mistakes", N_("mistakes"), "mistake", BL_LAYER_KEPT},
    {"mistake-limit", N_("most mistakes that the margin allows"), "M", ALWAYS_SHOWN},
    {"widest-margin", N_("widest margin"), "γ*", ALWAYS_SHOWN},
    {"longest-point", N_("longest point"), "ς", ALWAYS_SHOWN},
    {"lines-left", N_("lines left"), "", ALWAYS_SHOWN},
    {"members", N_("members"), "N", ALWAYS_SHOWN},
    {"rounds", N_("rounds"), "", ALWAYS_SHOWN},
    {"log-sets", N_("logarithm of the ways to choose"), "choose", BL_LAYER_KEPT},
    {"sets", N_("ways to choose"), "choose", BL_LAYER_KEPT},
};

/* A name taken apart: a fact, or else a group such as "bound" with what follows its dot. */
typedef struct {
    int fact;
    const BlSetting *setting;
    int bound;
    const char *term;
    gboolean counts_violations;
    const char *round_key;
} Name;

static const char *after(const char *name, const char *prefix)
{
    return g_str_has_prefix(name, prefix) ? name + strlen(prefix) : NULL;
}

static Name parse(const char *name)
{
    Name parsed = {
        -1, NULL, -1, NULL, after(name, "violations.") != NULL, after(name, "last-round.")};
    for (int i = 0; i < N_FACTS; i++)
        parsed.fact = g_strcmp0(name, facts[i].name) == 0 ? i : parsed.fact;
    if (after(name, "setting."))
        parsed.setting = bl_setting_find(after(name, "setting."));
    if (after(name, "bound.") || parsed.counts_violations) {
        const char *id = strchr(name, '.') + 1;
        g_autofree char *bound = g_strndup(id, strcspn(id, "."));
        parsed.term = strchr(id, '.') ? strchr(id, '.') + 1 : NULL;
        parsed.bound = parsed.term && parsed.counts_violations ? -1 : bl_bound_index(bound);
    }
    return parsed;
}

BlQuantityKind bl_quantity_kind(const char *name)
{
    const Name parsed = parse(name);
    if (g_str_equal(name, "reconstructs"))
        return BL_QUANTITY_OF_RECONSTRUCTION;
    if (g_str_equal(name, "runs") || (parsed.counts_violations && parsed.bound >= 0))
        return BL_QUANTITY_OF_EXPERIMENT;
    return parsed.fact >= 0 || parsed.setting || parsed.bound >= 0 || parsed.round_key
               ? BL_QUANTITY_LIVE
               : BL_QUANTITY_UNKNOWN;
}

static double if_known(gboolean known, double value)
{
    return known ? value : NAN;
}

static double fact_of(Fact fact, const BlAnalysis *analysis)
{
    const BlFacts *known = analysis->facts;
    const BlTrained *trained = analysis->trained;
    const GArray *rounds = analysis->whole->fit->rounds;
    const double m = known->sample_size;
    const double d = bl_facts_kept(known);
    const double limit = bl_numbers_get(&known->numbers, "mistake-limit");
    const double longest = bl_numbers_get(&known->numbers, "longest-point");
    const double log_sets =
        known->compresses ? bl_log_choose(known->sample_size, known->compression_size) : NAN;
    const double values[N_FACTS] = {
        [M] = m,
        [D] = d,
        [REST] = m - d,
        [U] = if_known(known->compresses, known->sequence_length),
        [P_HAT] = d / m,
        [Q] = known->training_errors,
        [TRAINING_ERROR] = known->training_errors / m,
        [TRUE_RISK] = trained->true_risk,
        [IDEAL] = analysis->assessment->ideal,
        [TEST_POINTS] = known->test_size,
        [TEST_ERRORS] = known->test_errors,
        [TEST_ERROR] = (double)known->test_errors / known->test_size,
        [S] = if_known(known->margins != NULL, known->sparsity),
        [MARGIN] =
            if_known(trained->margin_level > 0, trained->margin_level / trained->weight_norm),
        [NORMALISED_MARGIN] = known->margins && m > 0 ? known->margins->sorted[0] : NAN,
        [MISTAKES] = trained->fit->mistakes ? (double)trained->fit->steps : NAN,
        [MISTAKE_LIMIT] = if_known(isfinite(limit), limit),
        [WIDEST_MARGIN] = if_known(isfinite(limit), longest / sqrt(limit)),
        [LONGEST_POINT] = longest,
        [LINES_LEFT] = bl_numbers_get(&known->numbers, "surviving"),
        [MEMBERS] = if_known(known->member_count > 0, known->member_count),
        [ROUNDS] = rounds ? rounds->len - 1.0 : NAN,
        [LOG_SETS] = log_sets,
        [SETS] = exp(log_sets),
    };
    return if_known(fact == M || !trained->refusal, values[fact]);
}

/* A term, or else a parameter. */
static double part_of(const BlResult *result, const char *id)
{
    for (int i = 0; i < result->term_count; i++)
        if (g_str_equal(result->terms[i].term->id, id))
            return result->terms[i].value;
    g_autofree char *key = g_strdelimit(g_strdup(id), "-", '_');
    for (int i = 0; i < result->parameter_count; i++)
        if (g_strcmp0(result->parameters[i].key, key) == 0)
            return result->parameters[i].value;
    return NAN;
}

static double last_round_of(const BlFit *fit, const char *id)
{
    if (!fit->rounds || fit->rounds->len == 0)
        return NAN;
    g_autofree char *key = g_strdelimit(g_strdup(id), "-", '_');
    for (int i = 0; i < BL_ROUND_VALUES; i++)
        if (g_strcmp0(fit->learner->round_names->keys[i], key) == 0)
            return g_array_index(fit->rounds, BlRound, fit->rounds->len - 1).values[i];
    return NAN;
}

double bl_quantity_value(const char *name, const BlMeasurements *measurements)
{
    const BlAnalysis *analysis = measurements->analysis;
    const Name parsed = parse(name);
    if (bl_quantity_kind(name) == BL_QUANTITY_OF_EXPERIMENT) {
        if (!parsed.counts_violations || measurements->trial_count == 0)
            return measurements->trial_count;
        return bl_trials_tally(measurements->trials, measurements->trial_count, parsed.bound)
            .violations;
    }
    if (parsed.fact >= 0)
        return fact_of((Fact)parsed.fact, analysis);
    if (parsed.round_key)
        return last_round_of(analysis->whole->fit, parsed.round_key);
    if (parsed.setting)
        return bl_scene_get(analysis->scene, parsed.setting);
    if (parsed.bound >= 0)
        return parsed.term ? part_of(&analysis->results->items[parsed.bound], parsed.term)
                           : analysis->results->items[parsed.bound].value;
    return g_str_equal(name, "reconstructs") && analysis->reconstruction
               ? (double)analysis->reconstruction->same
               : NAN;
}

char *bl_quantity_format(const char *name, double value)
{
    const Name parsed = parse(name);
    if (isnan(value))
        return g_strdup("–");
    if (parsed.setting)
        return bl_setting_format(parsed.setting, value);
    if (parsed.bound >= 0 && !parsed.counts_violations)
        return parsed.term ? bl_format_number(value) : bl_format_bound(value);
    if (parsed.fact == TRUE_RISK || parsed.fact == IDEAL || parsed.fact == TRAINING_ERROR ||
        parsed.fact == TEST_ERROR)
        return bl_format_risk(value);
    return isinf(value) ? g_strdup("&gt;\u00a010<sup>308</sup>")
                        : bl_format_number(parsed.fact == SETS ? round(value) : value);
}

static const char *term_name(const char *id)
{
    const BlTerm *const shared[] = {&bl_term_errors, &bl_term_choice, &bl_term_size,
                                    &bl_term_confidence, &bl_term_doubling};
    for (gsize i = 0; i < G_N_ELEMENTS(shared); i++)
        if (g_str_equal(shared[i]->id, id))
            return _(shared[i]->name);
    return id;
}

char *bl_quantity_label(const char *name)
{
    const Name parsed = parse(name);
    if (parsed.fact >= 0)
        return g_strdup(_(facts[parsed.fact].label));
    if (parsed.setting)
        return g_strdup(bl_setting_label(parsed.setting));
    if (parsed.bound >= 0 && !parsed.term && !parsed.counts_violations)
        return g_strdup_printf(_("the bound “%s”"), _(bl_bound_at(parsed.bound)->name));
    if (parsed.bound >= 0 && parsed.term)
        return g_strdup_printf(_("the term “%s” of “%s”"), term_name(parsed.term),
                               _(bl_bound_at(parsed.bound)->name));
    return g_strdup(name);
}

int bl_quantity_entry(const char *name)
{
    const Name parsed = parse(name);
    if (parsed.setting)
        return bl_glossary_index(parsed.setting->name);
    return parsed.fact >= 0 ? bl_glossary_index(facts[parsed.fact].entry) : -1;
}

gboolean bl_quantity_is_hidden(const char *name, const BlViewState *view)
{
    const Name parsed = parse(name);
    if (g_strcmp0(name, view->withheld_quantity) == 0)
        return TRUE;
    if (parsed.bound >= 0)
        return bl_set_has(view->hidden_bounds & ~view->withheld_bounds, parsed.bound);
    return parsed.fact >= 0 && !bl_view_state_marks(view, facts[parsed.fact].layer);
}

gboolean bl_quantity_hide(const char *name, BlSet *bounds, BlSet *layers)
{
    const Name parsed = parse(name);
    const gboolean has_layer = parsed.fact >= 0 && facts[parsed.fact].layer != ALWAYS_SHOWN;
    if (parsed.bound >= 0)
        bl_set_put(bounds, parsed.bound, TRUE);
    if (has_layer)
        bl_set_put(layers, (int)facts[parsed.fact].layer, TRUE);
    return parsed.bound >= 0 || has_layer;
}

static void add_name(GStrvBuilder *names, const char *group, const char *id)
{
    g_autofree char *name = g_strconcat(group, id, NULL);
    g_strv_builder_add(names, name);
}

GStrv bl_quantity_names(const BlResult *detailed)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (int i = 0; i < N_FACTS; i++)
        add_name(names, "", facts[i].name);
    for (int i = 0; i < bl_bound_count(); i++)
        add_name(names, "bound.", bl_bound_at(bl_bound_listed(i))->id);
    for (int i = 0; detailed && i < detailed->term_count; i++) {
        g_autofree char *group = g_strdup_printf("bound.%s.", detailed->bound->id);
        add_name(names, group, detailed->terms[i].term->id);
    }
    for (int i = 0; bl_setting_at(i); i++)
        if (bl_setting_at(i)->kind != BL_VALUE_CHOICE)
            add_name(names, "setting.", bl_setting_at(i)->key);
    return g_strv_builder_end(names);
}

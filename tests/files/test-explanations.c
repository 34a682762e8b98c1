/* The terms, formulas and words that explain the bounds. */
#include "scenes.h"
#include "study/quantity.h"

#include "bounds/explain.h"
#include "bounds/what-if.h"
#include "core/tails.h"
#include "drawing/formula.h"

#include <pango/pango.h>

static const BlFacts example = {.sample_size = 200,
                                .compression_size = 11,
                                .sequence_length = 11,
                                .delta = 0.05,
                                .prior = 0.1,
                                .compresses = TRUE,
                                .converged = TRUE,
                                .stable_learner = TRUE};

static BlResult evaluate(const char *id, const BlFacts *facts)
{
    return bl_bound_evaluate(bl_bound_at(bl_bound_index(id)), facts);
}

static void assert_term(const BlResult *result, int index, const char *id, double value)
{
    g_assert_cmpstr(result->terms[index].term->id, ==, id);
    g_assert_cmpfloat_with_epsilon(result->terms[index].value, value, 1e-6);
}

static void test_known_terms(void)
{
    const BlResult set = evaluate("compression-set", &example);
    g_assert_cmpint(set.term_count, ==, 3);
    assert_term(&set, 0, "choice", 0.214282);
    assert_term(&set, 1, "size", 0.028033);
    assert_term(&set, 2, "confidence", 0.015850);

    /* Where the formula is no sum, each term is the rise that its cost brings. */
    BlFacts noisy = example;
    noisy.training_errors = 9;
    const BlResult lossy = evaluate("lossy-set", &noisy);
    const double choice = bl_log_choose(200, 11);
    assert_term(&lossy, 0, "errors", 9 / 189.0);
    assert_term(&lossy, 1, "choice", sqrt(choice / 378));
    assert_term(&lossy, 2, "size", sqrt((choice + 2 * log(200)) / 378) - sqrt(choice / 378));
}

static void assert_symbols_have_values(const BlResult *result, const BlAnalysis *analysis)
{
    g_auto(GStrv) parts = g_strsplit(result->bound->argument, "{#", -1);
    for (int i = 1; parts[i]; i++) {
        *strchr(parts[i], '}') = '\0';
        g_autofree char *value = bl_symbol_format(analysis, result, parts[i]);
        if (!value)
            g_error("%s has no value for %s", result->bound->id, parts[i]);
    }
}

static void test_terms_add_up(void)
{
    static const char *const settings[] = {
        "m=150 gap=0.15 kernel=linear members=4 hold-out=0.2",
        "m=60 noise=0.15 members=4 hold-out=0.3", "m=40 noise=0.1 delta=1 members=4 hold-out=0.3",
        "m=2 members=2 delta=1e-200", "m=40 noise=0.1 members=2 pick=on pick-cap=2"};
    g_autofree int *split = g_new0(int, bl_bound_count());
    for (int learner = 0; bl_learner_at(learner); learner++) {
        for (gsize i = 0; i < G_N_ELEMENTS(settings); i++) {
            g_autoptr(BlScene) scene = scene_with("line", bl_learner_at(learner)->id, settings[i]);
            g_autoptr(BlAnalysis) analysis = bl_analyse(scene, BL_NO_DEMO, NULL, &(BlWork){0});
            for (int bound = 0; bound < bl_bound_count(); bound++) {
                const BlResult *result = &analysis->results->items[bound];
                const gboolean has_value = result->status != BL_NOT_APPLICABLE && !result->vacuity;
                g_assert_cmpint(result->term_count > 0, ==, has_value);
                if (!has_value)
                    continue;
                double sum = 0;
                for (int term = 0; term < result->term_count; term++) {
                    g_assert_cmpfloat(result->terms[term].value, >=, 0);
                    sum += result->terms[term].value;
                }
                g_assert_cmpfloat_with_epsilon(sum, result->value, 1e-12 * MAX(result->value, 1));
                assert_symbols_have_values(result, analysis);
                split[bound]++;
            }
        }
    }
    for (int bound = 0; bound < bl_bound_count(); bound++)
        g_assert_cmpint(split[bound], >, 0);
}

static char *symbol_markup(const char *id)
{
    const BlGlossaryEntry *entry = bl_glossary_at(bl_glossary_index(id));
    if (!entry || !entry->symbol)
        g_error("The glossary has no symbol “%s”", id);
    return g_strdup(entry->symbol);
}

static void assert_references_exist(const char *text)
{
    g_autoptr(GRegex) reference = g_regex_new("[{|]#?([^]}]+)[]}]", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(reference, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *id = g_match_info_fetch(match, 1);
        if (bl_glossary_index(id) < 0 && !g_str_equal(id, "rest"))
            g_error("The glossary has no “%s”, which is in: %s", id, text);
    }
}

static void test_everything_is_defined_once(void)
{
    for (int i = 0; bl_glossary_at(i); i++)
        g_assert_cmpint(bl_glossary_index(bl_glossary_at(i)->id), ==, i);
    for (int i = 0; i < bl_bound_count(); i++) {
        const BlBound *bound = bl_bound_at(i);
        g_autoptr(BlFormula) formula = bl_formula_parse(bound->formula);
        g_autofree char *markup = bl_formula_flatten(formula, symbol_markup);
        g_assert_true(pango_parse_markup(markup, -1, 0, NULL, NULL, NULL, NULL));
        assert_references_exist(bound->idea);
        assert_references_exist(bound->argument);
        for (int other = 0; other < i; other++)
            g_assert_cmpstr(bound->name, !=, bl_bound_at(other)->name);
    }
}

static char *as_is(const char *id)
{
    return g_strdup(id);
}

static void test_formula_is_spoken(void)
{
    g_autoptr(BlFormula) formula =
        bl_formula_parse("«a:2 ({x} + 1)» √[[⟨{m}|{d}⟩/{x}<sup>2</sup>]]\n{y} = 1");
    g_autofree char *spoken = bl_formula_flatten(formula, as_is);
    g_assert_cmpstr(spoken, ==,
                    "2 (x + 1) square root of (((m choose d)) over (x<sup>2</sup>)); y = 1");
    g_auto(GStrv) symbols = bl_formula_symbols(formula);
    g_assert_cmpstrv(symbols, ((const char *[]){"x", "m", "d", "choose", "y", NULL}));
}

static void test_what_ifs(void)
{
    const BlResult set = evaluate("compression-set", &example);
    BlWhatIf found[BL_MAX_WHAT_IFS];
    g_assert_cmpint(bl_result_what_ifs(&set, &example, found), ==, 3);
    g_assert_cmpstr(found[0].id, ==, "more-points");
    g_assert_cmpfloat_with_epsilon(found[0].value, (bl_log_choose(400, 11) + log(400 / 0.05)) / 389,
                                   1e-12);
    g_assert_cmpstr(found[1].id, ==, "fewer-kept");
    g_assert_cmpfloat_with_epsilon(found[1].value, 0.242, 5e-4);
    g_assert_cmpstr(found[2].id, ==, "less-confidence");
}

static void test_more_points_keep_the_members_error_rate(void)
{
    const BlMemberFacts members[] = {{2, 20, 20}};
    const BlFacts facts = {
        .sample_size = 100, .delta = 0.05, .box = 1, .members = members, .member_count = 1};
    const BlMemberFacts doubled_members[] = {{2, 40, 40}};
    const BlFacts doubled = {
        .sample_size = 200, .delta = 0.05, .box = 1, .members = doubled_members, .member_count = 1};
    const BlResult result = evaluate("ensemble-lossy", &facts);
    BlWhatIf found[BL_MAX_WHAT_IFS];
    g_assert_cmpint(bl_result_what_ifs(&result, &facts, found), >, 0);
    g_assert_cmpfloat(found[0].value, ==, evaluate("ensemble-lossy", &doubled).value);
}

static void assert_formats(char *owned, const char *expected)
{
    g_assert_cmpstr(owned, ==, expected);
    g_free(owned);
}

/* A bound rounds up and its confidence rounds down, so that neither claims too much. */
static void test_rounding(void)
{
    assert_formats(bl_format_bound_percent(0.2581), "25.9%");
    assert_formats(bl_format_bound_percent(0.00301), "0.31%");
    assert_formats(bl_format_confidence(0.05), "95%");
    assert_formats(bl_format_confidence(0.0125), "98.75%");
    assert_formats(bl_format_confidence(1e-30), "99.9999%");
    assert_formats(bl_format_confidence(1), "0%");
}

static void test_leading_bound(void)
{
    const char *const cases[][3] = {
        {"svm", "", "compression-set"},
        {"knn", "k=5 noise=0.2", "compression-set"},
        {"perceptron", "kernel=linear noise=0.1 epochs=1", "exact-tail"},
        {"svm", "noise=0.1 hold-out=0.5", "test-set"},
        {"balls", "hold-out=0.2", "test-set"},
        {"svm", "pick=on", "pick"},
        {"balls", "", "balls"},
        {"gibbs", "", "evidence"},
        {"rvm", "", "coefficients-lossy"},
        {"ensemble", "members=3", "ensemble-vote"},
        {"network", "m=40", "disagreement"},
        {"parzen", "", "margin-averaged"}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(BlScene) scene = scene_with("moons", cases[i][0], cases[i][1]);
        g_autoptr(BlAnalysis) analysis = bl_analyse(scene, BL_NO_DEMO, NULL, &(BlWork){0});
        g_assert_cmpstr(bl_bound_at(analysis->results->leading)->id, ==, cases[i][2]);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/known-terms", test_known_terms);
    g_test_add_func("/terms-add-up", test_terms_add_up);
    g_test_add_func("/defined", test_everything_is_defined_once);
    g_test_add_func("/spoken", test_formula_is_spoken);
    g_test_add_func("/what-ifs", test_what_ifs);
    g_test_add_func("/what-ifs/members", test_more_points_keep_the_members_error_rate);
    g_test_add_func("/rounding", test_rounding);
    g_test_add_func("/leading", test_leading_bound);
    return g_test_run();
}

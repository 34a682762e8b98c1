#include "study/claims/headline.h"

#include "bounds/explain.h"
#include "bounds/what-if.h"
#include "study/claims/hindsight.h"
#include "study/remarks.h"
#include "study/risk/risk.h"
#include "study/sweep.h"

#include <glib/gi18n.h>

/* With this many points, errors show that the learner cannot part the classes. */
#define TELLING_SAMPLE 100

static gboolean is_unpaid(const BlScene *scene, const BlSetting *setting, const BlBound *bound)
{
    if (setting == &bl_setting_tries)
        return bl_scene_get(scene, setting) < bl_scene_tries_owed(scene);
    const gboolean was_tried = bl_settings_has(&scene->hindsight.first_values, setting) ||
                               bl_settings_has(&scene->hindsight.swept, setting);
    return was_tried && bl_setting_matters(setting, scene) &&
           (setting != &bl_setting_prior || bl_bound_uses(bound, "{p}")) &&
           !bl_scene_has_swept_value(scene, setting);
}

const char *bl_scene_tuned(const BlScene *scene, const BlBound *bound)
{
    if (scene->hindsight.first_learner)
        return BL_TUNED_LEARNER;
    for (int i = 0; bl_setting_at(i); i++)
        if (is_unpaid(scene, bl_setting_at(i), bound))
            return bl_setting_at(i)->key;
    return scene->hindsight.tuned;
}

static BlDoubt doubt_about(const BlHeadline *headline)
{
    const BlAnalysis *analysis = headline->analysis;
    if (analysis->scene->data.edited)
        return BL_DOUBT_EDITED;
    if (headline->tuned)
        return BL_DOUBT_TUNED;
    if (analysis->trained != analysis->whole)
        return BL_DOUBT_PAUSED;
    return headline->result->assumes & BL_ASSUMES_FIXED_FRAME ? BL_DOUBT_FRAME : BL_NO_DOUBT;
}

static gboolean has_failed(const BlResult *result, const BlTrained *trained)
{
    const BlDistribution *source = &trained->distribution;
    const double error = bl_true_risk_error(*source, trained->true_risk);
    return result->bound->subject == BL_OF_CLASSIFIER && trained->true_risk - error > result->value;
}

BlHeadline bl_headline(const BlAnalysis *analysis, BlSelection selection)
{
    const int leading = analysis->results->leading;
    const int bound = selection.bound == BL_LEADING_BOUND ? leading : selection.bound;
    const BlResult *result = &analysis->results->items[bound];
    BlHeadline headline = {.analysis = analysis,
                           .result = result,
                           .tuned = bl_scene_tuned(analysis->scene, result->bound),
                           .points_needed = bl_result_points_needed(result, analysis->facts)};
    if (!headline.tuned && selection.is_late && bound != leading)
        headline.tuned = BL_TUNED_BOUND;
    headline.doubt = doubt_about(&headline);
    headline.kind = result->status != BL_HOLDS              ? BL_NO_CLAIM
                    : has_failed(result, analysis->trained) ? BL_BROKEN
                    : headline.doubt                        ? BL_CONDITIONAL
                                                            : BL_GUARANTEE;
    return headline;
}

gboolean bl_headline_lacks_points(const BlHeadline *headline)
{
    const BlScene *scene = headline->analysis->scene;
    const BlFacts *facts = headline->analysis->facts;
    const gboolean is_mixed = bl_scene_get(scene, &bl_setting_noise) > 0 ||
                              (facts->training_errors > 0 && facts->sample_size >= TELLING_SAMPLE);
    return headline->points_needed > 0 && !(scene->data.source && is_mixed);
}

gboolean bl_headline_needs_world(const BlHeadline *headline)
{
    const BlData *data = &headline->analysis->scene->data;
    return !data->source && !bl_data_is_from_a_file(data) &&
           bl_sample_has_both_labels(data->points);
}

const char *bl_claim_kind_id(BlClaimKind kind)
{
    static const char *const ids[] = {"guarantee", "conditional", "broken", "none"};
    return ids[kind];
}

/* A value that is hidden must not be given away by the kind of claim. */
static BlClaimKind kind_on_show(const BlHeadline *headline, gboolean hides_value)
{
    if (!hides_value || headline->result->bound->approximate)
        return headline->kind;
    return headline->doubt ? BL_CONDITIONAL : BL_GUARANTEE;
}

static const char *title_without_claim(const BlHeadline *headline)
{
    const BlResult *result = headline->result;
    if (result->status == BL_APPROXIMATION)
        return _("Only a rough guide");
    if (result->status == BL_VACUOUS)
        return bl_headline_lacks_points(headline) ? _("Too few points to tell")
                                                  : _("This bound cannot tell");
    if (result->unmet == &bl_needs_finished_work)
        return _("Not worked out");
    return bl_result_is_pending(result) ? _("Working it out…") : _("Does not apply");
}

char *bl_headline_title(const BlHeadline *headline, gboolean hides_value)
{
    const BlClaimKind kind = kind_on_show(headline, hides_value);
    if (kind == BL_NO_CLAIM || kind == BL_BROKEN)
        return g_strdup(kind == BL_BROKEN ? _("The bound has failed")
                                          : title_without_claim(headline));
    g_autofree char *percent =
        hides_value ? g_strdup("?") : bl_format_bound_percent(headline->result->value);
    return g_strdup_printf(
        kind == BL_GUARANTEE ? _("At most %s wrong") : _("Would be at most %s wrong"), percent);
}

static char *describe_tuned(const BlHeadline *headline)
{
    const BlSetting *setting = bl_setting_find(headline->tuned);
    if (setting == &bl_setting_tries)
        return g_strdup(_("More settings were tried on these points than J pays for."));
    if (setting)
        return g_strdup_printf(headline->analysis->facts->tries > 1
                                   ? _("“%s” was changed after these points were seen, to a value "
                                       "that no sweep has paid for.")
                                   : _("“%s” was changed after these points were seen."),
                               bl_setting_label(setting));
    if (g_str_equal(headline->tuned, BL_TUNED_WORLD))
        return g_strdup(_("The world was changed after these points were seen."));
    if (g_str_equal(headline->tuned, BL_TUNED_POINTS))
        return g_strdup(
            _("The order, scale or classes of these points were changed after they were seen."));
    return g_strdup(g_str_equal(headline->tuned, BL_TUNED_LEARNER)
                        ? _("The learner was changed after these points were seen.")
                        : _("This bound was picked after these points were seen."));
}

static char *describe_doubt(const BlHeadline *headline)
{
    switch (headline->doubt) {
    case BL_DOUBT_EDITED:
        return g_strdup(_("These points were placed or changed by hand, and not drawn at random."));
    case BL_DOUBT_TUNED:
        return describe_tuned(headline);
    case BL_DOUBT_PAUSED:
        return g_strdup(_("The step to stop at was picked after these points were seen."));
    case BL_DOUBT_FRAME:
        return g_strdup(_("The scale of the axes was taken from these points."));
    default:
        return NULL;
    }
}

static char *guarantee(BlSubject subject, const char *value, double delta)
{
    g_autofree char *confidence = bl_format_confidence(delta);
    switch (subject) {
    case BL_OF_CLASSIFIER:
        /* Translators: in [words|id], translate the words and keep the id, which names an entry
         * of the glossary. Keep whatever is in {braces}. */
        return g_strdup_printf(_("The [risk|risk], the chance that this classifier gets a new "
                                 "point wrong, is at most %s, with %s [confidence|confidence]."),
                               value, confidence);
    case BL_OF_STOCHASTIC:
        return g_strdup_printf(
            _("A [random classifier|stochastic] near this one gets a new point wrong with a chance "
              "of at most %s, with %s [confidence|confidence]."),
            value, confidence);
    case BL_OF_VERSION_SPACE:
        return g_strdup_printf(
            _("A line picked at random from the [version space|version-space] gets a new point "
              "wrong with a chance of at most %s, with %s [confidence|confidence]."),
            value, confidence);
    case BL_OF_AVERAGE_MEMBER:
        return g_strdup_printf(_("The average member of the [ensemble|ensemble], not the vote, has "
                                 "a [risk|risk] of at most %s, with %s [confidence|confidence]."),
                               value, confidence);
    default:
        return g_strdup_printf(
            _("The error-free members of the [ensemble|ensemble], not the vote, have an average "
              "[risk|risk] of at most %s, with %s [confidence|confidence]."),
            value, confidence);
    }
}

static char *conditional(const BlHeadline *headline, const char *value)
{
    const BlSubject subject = headline->result->bound->subject;
    g_autofree char *doubt = describe_doubt(headline);
    g_autofree char *otherwise =
        g_strdup_printf(headline->doubt == BL_DOUBT_EDITED
                            ? _("Had they been random, the [risk|risk] of getting a "
                                "new point wrong would be at most %s.")
                            : _("Had that been fixed first, the [risk|risk] would be at most %s."),
                        value);
    g_autofree char *whose =
        subject == BL_OF_CLASSIFIER
            ? NULL
            : g_strdup_printf(_("That is for the %s, and not for the classifier that is drawn."),
                              bl_subject_name(subject));
    return g_strjoin(" ", doubt, otherwise, whose, NULL);
}

static char *broken(const BlHeadline *headline, const char *value, gboolean hides_risk)
{
    g_autofree char *risk =
        hides_risk ? g_strdup("?") : bl_format_risk(headline->analysis->trained->true_risk);
    g_autofree char *failure = g_strdup_printf(
        _("The bound is %s, but the [true risk|true-risk] is higher: %s."), value, risk);
    g_autofree char *doubt = describe_doubt(headline);
    g_autofree char *luck = g_strdup_printf(
        _("The likely cause is bad luck: a bound may fail on a share δ = %g of all samples."),
        bl_facts_whole_delta(headline->analysis->facts));
    return g_strjoin(" ", failure, doubt ? doubt : luck,
                     doubt ? _("That is the likely cause.") : NULL, NULL);
}

static char *no_claim(const BlResult *result, const BlFacts *facts, const char *value)
{
    g_autofree char *reason = bl_result_reason(result, facts);
    if (result->status == BL_NOT_APPLICABLE)
        return g_strdup_printf("%s. %s", reason,
                               result->unmet->remedy ? _(result->unmet->remedy) : "");
    if (result->status == BL_APPROXIMATION)
        return g_strdup_printf(
            _("Its value is %s. But it drops a term, so it does not limit the [risk|risk]."),
            value);
    if (result->vacuity)
        return g_strdup_printf(
            _("%s, so the bound is [vacuous|vacuous]: it says nothing about the [risk|risk]."),
            reason);
    return g_strdup_printf(_("The bound is %s, and no [risk|risk] is above 1 anyway. It is true, "
                             "but [vacuous|vacuous]."),
                           value);
}

char *bl_headline_sentences(const BlHeadline *headline, gboolean hides_value, gboolean hides_risk)
{
    const BlResult *result = headline->result;
    const BlFacts *facts = headline->analysis->facts;
    g_autofree char *value = hides_value ? g_strdup("?") : bl_format_bound(result->value);
    switch (kind_on_show(headline, hides_value)) {
    case BL_GUARANTEE:
        return guarantee(result->bound->subject, value, bl_facts_whole_delta(facts));
    case BL_CONDITIONAL:
        return conditional(headline, value);
    case BL_BROKEN:
        return broken(headline, value, hides_risk);
    default:
        return no_claim(result, facts, value);
    }
}

char *bl_headline_advice(const BlHeadline *headline)
{
    if (!(headline->result->value >= BL_COIN_RISK) || headline->result->bound->approximate)
        return NULL;
    g_autofree char *needed = g_strdup_printf(
        _("If no more points were [kept|kept], the same formula would reach %g with %d points."),
        BL_USEFUL_BOUND, headline->points_needed);
    return g_strjoin(" ", _("Even a tossed coin is wrong only half the time."),
                     headline->points_needed ? needed : NULL,
                     bl_headline_lacks_points(headline)
                         ? NULL
                         : _("But where the classes mix, more points mean more kept points. Other "
                             "settings may keep fewer."),
                     NULL);
}

static char *without_references(const char *text)
{
    g_autoptr(GRegex) reference = g_regex_new("\\[([^][|]+)\\|[^][]+\\]", 0, 0, NULL);
    return g_strchomp(g_regex_replace(reference, text, -1, 0, "\\1", 0, NULL));
}

char *bl_headline_text(const BlHeadline *headline, gboolean hides_risk)
{
    g_autofree char *name = g_strdup_printf(_("Bound: %s"), _(headline->result->bound->name));
    g_autofree char *sentences = bl_headline_sentences(headline, FALSE, hides_risk);
    g_autofree char *advice = bl_headline_advice(headline);
    g_autofree char *all = g_strdup_printf("%s. %s %s", name, sentences, advice ? advice : "");
    return without_references(all);
}

char *bl_headline_caveat(const BlHeadline *headline)
{
    if (headline->kind != BL_BROKEN)
        return headline->kind == BL_CONDITIONAL ? describe_doubt(headline) : NULL;
    g_autofree char *doubt = describe_doubt(headline);
    g_autofree char *failure = g_strdup_printf(
        _("The bound “%s” has failed: the true risk is higher."), _(headline->result->bound->name));
    return g_strjoin(" ", failure, doubt, NULL);
}

char *bl_headline_warning(const BlHeadline *headline)
{
    if (headline->kind == BL_BROKEN)
        return bl_headline_caveat(headline);
    /* The usual assumptions already speak of the scale, and of picking among bounds. */
    if (!headline->doubt || headline->doubt == BL_DOUBT_FRAME ||
        (headline->doubt == BL_DOUBT_TUNED && g_str_equal(headline->tuned, BL_TUNED_BOUND)))
        return g_strdup("");
    g_autofree char *doubt = describe_doubt(headline);
    return g_strjoin(" ", doubt, _("So these numbers are no guarantee."), NULL);
}

char *bl_headline_assumptions(const BlHeadline *headline)
{
    static const BlAssumptions false_ones[] = {[BL_DOUBT_EDITED] = BL_ASSUMES_RANDOM_SAMPLE,
                                               [BL_DOUBT_TUNED] = BL_ASSUMES_FIXED_SETTINGS,
                                               [BL_DOUBT_PAUSED] = BL_ASSUMES_FIXED_SETTINGS,
                                               [BL_DOUBT_FRAME] = BL_ASSUMES_FIXED_FRAME};
    const BlAssumptions refuted = headline->kind == BL_NO_CLAIM ? 0 : false_ones[headline->doubt];
    return g_strchug(
        bl_assumption_sentences(headline->result->assumes & ~refuted, headline->analysis->facts));
}

#include "study/remarks.h"

#include <glib/gi18n.h>

static const char *sentence_on_failure(const BlAnalysis *analysis)
{
    const BlTrained *trained = analysis->trained;
    const BlSample *sample = trained->sample;
    if (sample->count == 0)
        return _("There are no points to learn from yet.");
    if (sample->count == 1)
        return _("There is only one point. Add one of the other class to see a boundary.");
    if (!bl_sample_has_both_labels(sample))
        return _("All the points are of one class. Add some of the other to see a boundary.");
    return trained->fit->outcome == BL_GAVE_UP || trained != analysis->whole ? _(trained->fit->note)
                                                                             : NULL;
}

static const char *sentence_on_fit(const BlTrained *trained)
{
    if (trained->fit->note)
        return _(trained->fit->note);
    if (trained->fit->learner->display.caveat)
        return _(trained->fit->learner->display.caveat);
    if (trained->fit->expansion && trained->weight_norm == 0)
        return _("The best that this kernel can do here is to give every point the same answer.");
    return NULL;
}

static char *outcome_sentence(const BlAnalysis *analysis)
{
    const int spots = analysis->trained->contradictions;
    if (sentence_on_failure(analysis))
        return g_strdup(sentence_on_failure(analysis));
    if (spots > 0)
        return spots == 1
                   ? g_strdup(
                         _("One spot has both labels, so no classifier can get every point right."))
                   : g_strdup_printf(_("%d spots have both labels, so no classifier can get every "
                                       "point right."),
                                     spots);
    return g_strdup(sentence_on_fit(analysis->trained));
}

const char *bl_remark_on_harm(const BlTrained *trained)
{
    const int positives = bl_sample_count_label(trained->sample, +1);
    return trained->fit->outcome == BL_GAVE_UP &&
                   trained->training_errors > MIN(positives, trained->sample->count - positives)
               ? _("The solver gave up. Giving every point the same label would make fewer errors "
                   "than this.")
               : NULL;
}

char *bl_remark_on_outcome(const BlAnalysis *analysis)
{
    const BlTrained *trained = analysis->trained;
    if (trained->refusal)
        return g_strconcat(trained->refusal->message, ".", NULL);
    g_autofree char *outcome = outcome_sentence(analysis);
    if (trained->test_copies == 0)
        return g_strdup(outcome);
    g_autofree char *copies =
        g_strdup_printf(ngettext("%d test point is a copy of a training point, so the test says "
                                 "nothing about new points.",
                                 "%d test points are copies of training points, so the test says "
                                 "nothing about new points.",
                                 trained->test_copies),
                        trained->test_copies);
    return g_strjoin(" ", copies, outcome, NULL);
}

char *bl_remark_on_reconstruction(const BlReconstruction *reconstruction)
{
    if (reconstruction->same && reconstruction->needs_message)
        return g_strdup_printf(ngettext("Made again from %d point and a message that says how to "
                                        "use it: the same classifier at all %d places compared.",
                                        "Made again from %d points and a message that says how to "
                                        "use them: the same classifier at all %d places compared.",
                                        reconstruction->points),
                               reconstruction->points, reconstruction->probes);
    if (reconstruction->same)
        return g_strdup_printf(
            ngettext("Retrained on %d point alone: the same classifier at all %d places compared.",
                     "Retrained on %d points alone: the same classifier at all %d places compared.",
                     reconstruction->points),
            reconstruction->points, reconstruction->probes);
    return g_strdup_printf(
        ngettext(
            "Retrained on %d point alone: a different classifier, at %d of %d places compared.",
            "Retrained on %d points alone: a different classifier, at %d of %d places compared.",
            reconstruction->points),
        reconstruction->points, reconstruction->disagreements, reconstruction->probes);
}

char *bl_remark_on(const BlAnalysis *analysis)
{
    return analysis->reconstruction && analysis->facts->sample_size > 0 &&
                   !analysis->facts->unsolved
               ? bl_remark_on_reconstruction(analysis->reconstruction)
               : bl_remark_on_outcome(analysis);
}

static void add_count(GString *text, char *owned)
{
    if (owned)
        g_string_append_printf(text, " · %s", owned);
    g_free(owned);
}

char *bl_remark_on_counts(const BlAnalysis *analysis)
{
    const BlFacts *facts = analysis->facts;
    const BlFit *fit = analysis->trained->fit;
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "m = %d", facts->sample_size);
    if (facts->sample_size == 0 || analysis->trained->refusal)
        return g_string_free(text, FALSE);

    if (facts->compresses)
        g_string_append_printf(text, " · d = %d · p̂ = %.3f", facts->compression_size,
                               (double)facts->compression_size / facts->sample_size);
    const int mistakes = fit->steps.mistakes ? fit->steps.count : 0;
    if (fit->steps.mistakes && mistakes == facts->sequence_length)
        add_count(text, g_strdup_printf(ngettext("u = %d mistake", "u = %d mistakes", mistakes),
                                        mistakes));
    else if (fit->steps.mistakes) /* the points that fix the frame make up the difference */
        add_count(text,
                  g_strdup_printf(ngettext("u = %d · %d mistake", "u = %d · %d mistakes", mistakes),
                                  facts->sequence_length, mistakes));
    if (fit->learner->display.describe_counts)
        add_count(text, fit->learner->display.describe_counts(fit));
    add_count(text, g_strdup_printf(
                        ngettext("%d training error", "%d training errors", facts->training_errors),
                        facts->training_errors));
    if (facts->test_size > 0)
        add_count(text, g_strdup_printf(_("test errors: %d of %d"), facts->test_errors,
                                        facts->test_size));
    return g_string_free(text, FALSE);
}

char *bl_format_risk(double risk)
{
    return g_strdup_printf("%.*f", risk >= 0.01 || risk == 0 ? 3 : 4, risk);
}

#include "study/remarks.h"

#include <glib/gi18n.h>

static const char *outcome_sentence(const BlLearned *learned)
{
    const BlSample *sample = learned->sample;
    const gboolean paused = learned->step != BL_NO_STEP && learned->fit->outcome == BL_CUT_OFF;
    if (sample->count == 0)
        return _("There are no points to learn from yet.");
    if (sample->count == 1)
        return _("There is only one point. Add one of the other class to see a boundary.");
    if (!bl_sample_has_both_labels(sample))
        return _("All the points are of one class. Add some of the other to see a boundary.");
    if (learned->fit->outcome == BL_GAVE_UP || paused)
        return _(learned->fit->note);
    if (learned->contradictory)
        return _("One spot has both labels, so no classifier can get every point right.");
    if (learned->fit->note)
        return _(learned->fit->note);
    if (learned->scene->learner->sparse)
        return _("Relevance vectors are no compression set: their weights depend on all the other "
                 "points.");
    if (learned->fit->expansion && learned->weight_norm == 0)
        return _("The best that this kernel can do here is to give every point the same answer.");
    return NULL;
}

char *bl_remark_on_outcome(const BlAnalysis *analysis)
{
    const BlLearned *learned = analysis->learned;
    return learned->refusal ? g_strconcat(learned->refusal->message, ".", NULL)
                            : g_strdup(outcome_sentence(learned));
}

char *bl_remark_on_rebuild(const BlRebuild *rebuild)
{
    if (rebuild->same)
        return g_strdup_printf(
            ngettext("Retrained on %d point alone: the same classifier at all %d places compared.",
                     "Retrained on %d points alone: the same classifier at all %d places compared.",
                     rebuild->points),
            rebuild->points, rebuild->probes);
    return g_strdup_printf(
        ngettext(
            "Retrained on %d point alone: a different classifier, at %d of %d places compared.",
            "Retrained on %d points alone: a different classifier, at %d of %d places compared.",
            rebuild->points),
        rebuild->points, rebuild->disagreements, rebuild->probes);
}

GStrv bl_remarks_on_assumptions(const BlAnalysis *analysis)
{
    g_autoptr(GStrvBuilder) remarks = g_strv_builder_new();
    if (analysis->scene->edited)
        g_strv_builder_add(
            remarks, _("Edited points are not i.i.d.: these would hold for a random sample."));
    if (!bl_frame_is_identity(analysis->scene->frame))
        g_strv_builder_add(
            remarks, _("Settings count as chosen before the data; the fitted axes bend that."));
    g_strv_builder_add(remarks,
                       _("Each holds with probability 1 − δ; the best of J needs δ/J each."));
    g_strv_builder_add(remarks,
                       _("The learner, its settings and p count as chosen before the data."));
    return g_strv_builder_end(remarks);
}

char *bl_remark_on_counts(const BlAnalysis *analysis)
{
    const BlFacts *facts = &analysis->facts;
    const BlFit *fit = analysis->learned->fit;
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "m = %d", facts->sample_size);
    if (facts->sample_size == 0 || analysis->learned->refusal)
        return g_string_free(text, FALSE);

    if (facts->compresses)
        g_string_append_printf(text, " · d = %d · p̂ = %.3f", facts->compression_size,
                               (double)facts->compression_size / facts->sample_size);
    else if (analysis->scene->learner->sparse)
        g_string_append_printf(text, " · s = %d", facts->sparsity);
    if (facts->mistake_driven) {
        g_string_append(text, " · ");
        g_string_append_printf(
            text, ngettext("u = %d mistake", "u = %d mistakes", facts->sequence_length),
            facts->sequence_length);
    }
    if (facts->bounds_mistakes && facts->novikoff_limit > 0)
        g_string_append_printf(text, " ≤ (ς/γ*)² = %.1f", facts->novikoff_limit);
    if (fit->surviving) {
        g_string_append(text, " · ");
        g_string_append_printf(text, _("|V| = %u of |H| = %d"), fit->surviving->len,
                               fit->hypotheses);
    }
    g_string_append(text, " · ");
    g_string_append_printf(
        text, ngettext("%d training error", "%d training errors", facts->training_errors),
        facts->training_errors);
    if (facts->test_size > 0) {
        g_string_append(text, " · ");
        g_string_append_printf(text, _("test errors: %d of %d"), facts->test_errors,
                               facts->test_size);
    }
    return g_string_free(text, FALSE);
}

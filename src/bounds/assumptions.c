#include "bounds/assumptions.h"

#include <glib/gi18n.h>

/* In the order of the bits. */
static const struct {
    const char *id, *sentence;
} table[] = {
    {"random-sample", N_("Assumes that the points are independent draws from one source.")},
    {"fixed-settings", N_("Assumes settings were chosen before the data.")},
    {"fixed-frame",
     N_("Treats the scale of the axes as chosen in advance, though it came from the data.")},
};

GStrv bl_assumption_ids(BlAssumptions assumptions)
{
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    for (gsize bit = 0; bit < G_N_ELEMENTS(table); bit++)
        if (assumptions >> bit & 1)
            g_strv_builder_add(ids, table[bit].id);
    return g_strv_builder_end(ids);
}

char *bl_assumption_sentences(BlAssumptions assumptions, const BlFacts *facts)
{
    g_autofree char *paid = g_strdup_printf(
        _("Pays for J = %d settings, and assumes that they were listed before the data."),
        facts->tries);
    GString *text = g_string_new(NULL);
    for (gsize bit = 0; bit < G_N_ELEMENTS(table); bit++)
        if (assumptions >> bit & 1)
            g_string_append_printf(text, "%s%s", text->len > 0 ? " " : "",
                                   1U << bit == BL_ASSUMES_FIXED_SETTINGS && facts->tries > 1
                                       ? paid
                                       : _(table[bit].sentence));
    if (facts->axis_choices > 1)
        g_string_append_printf(g_string_append_c(text, ' '),
                               _("Pays for picking the axes from %d choices."),
                               facts->axis_choices);
    if (bl_facts_shares(facts) > 1)
        g_string_append_printf(g_string_append_c(text, ' '),
                               _("The tries share δ = %g, so each gets δ′ = δ/%.0f."),
                               bl_facts_whole_delta(facts), bl_facts_shares(facts));
    return g_string_free(text, FALSE);
}

char *bl_assumptions_paragraph(BlAssumptions assumptions, const BlFacts *facts)
{
    g_autofree char *sentences = bl_assumption_sentences(assumptions, facts);
    const char *warning =
        facts->tries > 1
            ? _("You may pick the setting at which one bound is lowest, but not the lowest of "
                "several kinds of bound.")
            : _("Each bound holds by itself: the lowest, picked afterwards, is no guarantee.");
    return g_strchomp(g_strjoin(" ", warning, sentences, NULL));
}

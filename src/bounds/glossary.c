#include "bounds/glossary.h"

#include "bounds/bound.h"

#include <glib/gi18n.h>

static void add_entries(GPtrArray *all, const BlGlossaryEntry *entries)
{
    for (; entries && entries->id; entries++)
        g_ptr_array_add(all, (gpointer)entries);
}

static const GPtrArray *all_entries(void)
{
    static GPtrArray *all;
    if (g_once_init_enter(&all)) {
        GPtrArray *entries = g_ptr_array_new();
        add_entries(entries, bl_common_glossary);
        for (int i = 0; i < bl_bound_count(); i++)
            add_entries(entries, bl_bound_at(i)->defines);
        g_once_init_leave(&all, entries);
    }
    return all;
}

const BlGlossaryEntry *bl_glossary_at(int index)
{
    return (guint)index < all_entries()->len ? all_entries()->pdata[index] : NULL;
}

int bl_glossary_index(const char *id)
{
    for (int i = 0; bl_glossary_at(i); i++)
        if (g_str_equal(bl_glossary_at(i)->id, id))
            return i;
    return -1;
}

char *bl_glossary_plain_symbol(const BlGlossaryEntry *entry)
{
    if (!entry->symbol)
        return NULL;
    GString *plain = g_string_new(NULL);
    for (const char *at = entry->symbol; *at; at++) {
        if (*at == '<')
            at = strchr(at, '>');
        else
            g_string_append_c(plain, *at);
    }
    return g_string_free(plain, FALSE);
}

static char *textbook_name(const BlGlossaryEntry *entry)
{
    static const struct {
        const char *id, *name, *authors;
    } books[] = {
        {"classifier", N_("hypothesis"), "Valiant (1984)"},
        {"risk", N_("generalisation error"), "Vapnik and Chervonenkis (1971)"},
        {"training-error", N_("empirical risk"), "Vapnik and Chervonenkis (1971)"},
        {"bound", N_("PAC (probably approximately correct) bound"), "Valiant (1984)"},
        {"kept", N_("sample compression set"), "Littlestone and Warmuth (1986)"},
        {"stable", N_("stable sample compression"), "Bousquet et al. (2020)"},
        {"prior", N_("PAC-Bayes prior"), "McAllester (1999)"},
        {"mistake", N_("mistake-bound model"), "Littlestone (1988)"},
        {"stochastic", N_("Gibbs classifier"), "McAllester (1999)"},
        {"test-set", N_("hold-out set"), "Langford (2005)"},
        {"kl", N_("inverse of the KL divergence"), "Kullback and Leibler (1951)"},
        {"K", N_("KL divergence of the posterior from the prior"), "Kullback and Leibler (1951)"},
        {"Bin", N_("binomial tail inversion"), "Clopper and Pearson (1934)"},
        {"h", N_("VC dimension"), "Vapnik and Chervonenkis (1971)"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(books); i++)
        if (g_str_equal(books[i].id, entry->id))
            return g_strdup_printf(_("In textbooks: %s; %s."), _(books[i].name), books[i].authors);
    return NULL;
}

char *bl_glossary_define(const BlGlossaryEntry *entry)
{
    g_autofree char *textbook = textbook_name(entry);
    return g_strjoin(" ", _(entry->definition), textbook, NULL);
}

char *bl_glossary_describe(const BlGlossaryEntry *entry)
{
    g_autofree char *symbol = bl_glossary_plain_symbol(entry);
    g_autofree char *definition = bl_glossary_define(entry);
    return g_strdup_printf("%s%s%s: %s", symbol ? symbol : "", symbol ? ", " : "", _(entry->name),
                           definition);
}

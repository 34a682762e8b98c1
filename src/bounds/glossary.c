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

char *bl_glossary_describe(const BlGlossaryEntry *entry)
{
    g_autofree char *symbol = bl_glossary_plain_symbol(entry);
    return g_strdup_printf("%s%s%s: %s", symbol ? symbol : "", symbol ? ", " : "", _(entry->name),
                           _(entry->definition));
}

#include "lessons/markdown-source.h"

#include <md4c-html.h>

/* A code point that Unicode keeps for internal use, and that Markdown takes for a letter. It stands
 * round a number. */
#define TOKEN "\uFDD0"
#define INSIDE "(?:[^$`\\\\\\n]|\\\\.|\\n(?![ \\t]*\\n))++"
/* Code and escaped characters are passed over. No digit follows a formula, so "$5 or $6" is text.
 */
#define FORMULA                                                                                    \
    "(?:(`++)(?s:.*?)\\1|\\\\.)(*SKIP)(*FAIL)|\\$\\$" INSIDE "\\$\\$|\\$" INSIDE "\\$(?!\\d)"

static gboolean hide_formula(const GMatchInfo *match, GString *result, gpointer data)
{
    GPtrArray *formulas = data;
    g_string_append_printf(result, TOKEN "%u" TOKEN, formulas->len);
    g_ptr_array_add(formulas, g_match_info_fetch(match, 0));
    return FALSE;
}

char *bl_markdown_hide_formulas(const char *text, GPtrArray *formulas)
{
    g_autoptr(GRegex) formula = strchr(text, '$') ? g_regex_new(FORMULA, 0, 0, NULL) : NULL;
    char *hidden = formula
                       ? g_regex_replace_eval(formula, text, -1, 0, 0, hide_formula, formulas, NULL)
                       : NULL;
    return hidden ? hidden : g_strdup(text);
}

GStrv bl_markdown_restore_formulas(const char *text, const GPtrArray *formulas)
{
    GStrv parts = g_strsplit(text, TOKEN, formulas->len > 0 ? -1 : 1);
    for (guint i = 1, count = g_strv_length(parts); i < count; i += 2) {
        guint64 index = 0;
        if (!g_ascii_string_to_unsigned(parts[i], 10, 0, formulas->len - 1, &index, NULL))
            continue;
        g_free(parts[i]);
        parts[i] = g_strdup(formulas->pdata[index]);
    }
    return parts;
}

static void append_html(const MD_CHAR *text, MD_SIZE size, void *html)
{
    g_string_append_len(html, text, size);
}

/* md4c has the table of names only in its writer of HTML. */
char *bl_markdown_entity_text(const char *entity)
{
    static const char *const replacements[][2] = {{"<p>", ""},   {"</p>\n", ""},   {"&lt;", "<"},
                                                  {"&gt;", ">"}, {"&quot;", "\""}, {"&amp;", "&"}};
    g_autoptr(GString) html = g_string_new(NULL);
    md_html(entity, (MD_SIZE)strlen(entity), append_html, html, 0, 0);
    for (gsize i = 0; i < G_N_ELEMENTS(replacements); i++)
        g_string_replace(html, replacements[i][0], replacements[i][1], 0);
    return g_utf8_make_valid(html->str, -1);
}

#include "readers/workbooks/xml.h"

#include "core/error.h"

#include <expat.h>
#include <glib/gi18n.h>

#define PIECE_BYTES (1 << 20)
#define SEPARATOR '\n' /* between a namespace and a local name, in what Expat reports */

static const BlXmlNamespace compatibility = {
    "http://schemas.openxmlformats.org/markup-compatibility/2006", NULL};

typedef struct {
    const BlXmlWalk *walk;
    XML_Parser parser;
    GArray *open; /* BlXmlRule: of the elements that are open */
    int skipped;  /* how deep it is within an element that has no rule */
} Walker;

static const char *local_name(const char *name)
{
    const char *separator = strrchr(name, SEPARATOR);
    return separator ? separator + 1 : name;
}

static gboolean starts_with_uri(const char *name, const char *local, const char *uri)
{
    const gsize length = local - name - 1;
    return uri && local > name && strncmp(name, uri, length) == 0 && !uri[length];
}

static gboolean is_in(const char *name, const char *local, const BlXmlNamespace *space)
{
    return space ? starts_with_uri(name, local, space->uri) ||
                       starts_with_uri(name, local, space->strict_uri)
                 : local == name;
}

const char *bl_xml_find(BlXmlAttributes attributes, const BlXmlNamespace *space, const char *name)
{
    for (; *attributes; attributes += 2) {
        const char *local = local_name(attributes[0]);
        if (g_str_equal(local, name) && is_in(attributes[0], local, space))
            return attributes[1];
    }
    return NULL;
}

const char *bl_xml_get(BlXmlAttributes attributes, const BlXmlNamespace *space, const char *name)
{
    const char *value = bl_xml_find(attributes, space, name);
    return value ? value : "";
}

gboolean bl_xml_is_true(const char *value)
{
    return g_str_equal(value, "1") || g_str_equal(value, "true");
}

static const BlXmlRule *innermost(const Walker *walker)
{
    return &g_array_index(walker->open, BlXmlRule, walker->open->len - 1);
}

static void start_element(void *data, const char *name, const char **attributes)
{
    Walker *walker = data;
    const char *local = local_name(name);
    const int place = innermost(walker)->inside;
    for (gsize i = 0; i < walker->walk->rule_count && walker->skipped == 0; i++) {
        const BlXmlRule *rule = &walker->walk->rules[i];
        if (rule->outside != place || (rule->name && !g_str_equal(rule->name, local)) ||
            !is_in(name, local, rule->space))
            continue;
        g_array_append_vals(walker->open, rule, 1);
        if (rule->start)
            rule->start(walker->walk->reader, attributes);
        return;
    }
    /* ECMA-376, part 3: a reader that knows no extension takes the fallback, and no choice. */
    if (walker->skipped == 0 && is_in(name, local, &compatibility) && !g_str_equal(local, "Choice"))
        g_array_append_vals(walker->open, &(BlXmlRule){.inside = place}, 1);
    else
        walker->skipped++;
}

static void end_element(void *data, G_GNUC_UNUSED const char *name)
{
    Walker *walker = data;
    if (walker->skipped > 0) {
        walker->skipped--;
        return;
    }
    if (innermost(walker)->end)
        innermost(walker)->end(walker->walk->reader);
    g_array_set_size(walker->open, walker->open->len - 1);
}

static void add_text(void *data, const char *text, int length)
{
    const Walker *walker = data;
    if (walker->skipped == 0 && innermost(walker)->has_text)
        g_string_append_len(walker->walk->text, text, length);
}

/* Neither format has one, and its entities could make a small file huge. */
static void refuse_inner_dtd(void *data, G_GNUC_UNUSED const char *name,
                             G_GNUC_UNUSED const char *system, G_GNUC_UNUSED const char *public,
                             int has_inner_dtd)
{
    if (has_inner_dtd)
        XML_StopParser(((Walker *)data)->parser, XML_FALSE);
}

/* Expat copies whatever it is given. */
static gboolean parse_in_pieces(XML_Parser parser, GBytes *xml)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(xml, &size);
    for (gsize start = 0; start < size; start += PIECE_BYTES)
        if (XML_Parse(parser, text + start, (int)MIN(size - start, PIECE_BYTES), XML_FALSE) !=
            XML_STATUS_OK)
            return FALSE;
    return XML_Parse(parser, NULL, 0, XML_TRUE) == XML_STATUS_OK;
}

gboolean bl_xml_walk(GBytes *xml, const BlXmlWalk *walk, GError **error)
{
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(BlXmlRule));
    g_array_append_vals(open, &(BlXmlRule){.inside = BL_XML_ROOT}, 1);
    Walker walker = {walk, XML_ParserCreateNS(NULL, SEPARATOR), open, 0};
    XML_SetUserData(walker.parser, &walker);
    XML_SetElementHandler(walker.parser, start_element, end_element);
    XML_SetCharacterDataHandler(walker.parser, add_text);
    XML_SetStartDoctypeDeclHandler(walker.parser, refuse_inner_dtd);
    const gboolean is_read = parse_in_pieces(walker.parser, xml);
    XML_ParserFree(walker.parser);
    return is_read || bl_workbook_is_damaged(error);
}

gboolean bl_workbook_is_damaged(GError **error)
{
    return bl_data_error(error,
                         _("The workbook is damaged. Open it in a spreadsheet, and save it again"));
}

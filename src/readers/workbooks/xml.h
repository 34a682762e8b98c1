/* Walks an XML part by a table of the elements that matter. Any other is skipped with all that it
 * holds, so comments, drawings and extensions never reach a cell. */
#pragma once

#include <glib.h>

typedef struct {
    const char *uri;
    const char *strict_uri; /* its other name in strict Office Open XML; or NULL */
} BlXmlNamespace;

typedef const char *const *BlXmlAttributes;

#define BL_XML_ROOT 0

/* Places are the reader's own numbers for "inside such an element". */
typedef struct {
    int outside; /* the place where the rule applies */
    const BlXmlNamespace *space;
    const char *name; /* NULL for any element of the namespace */
    int inside;       /* the place of its children */
    gboolean has_text;
    void (*start)(gpointer reader, BlXmlAttributes attributes);
    void (*end)(gpointer reader);
} BlXmlRule;

typedef struct {
    const BlXmlRule *rules; /* the first that fits applies */
    gsize rule_count;
    gpointer reader;
    GString *text; /* receives that of the elements with `has_text` */
} BlXmlWalk;

gboolean bl_xml_walk(GBytes *xml, const BlXmlWalk *walk, GError **error);
/* `space` is NULL for an attribute without a prefix. Returns NULL if it is absent. */
const char *bl_xml_find(BlXmlAttributes attributes, const BlXmlNamespace *space, const char *name);
/* The same, with "" if it is absent. */
const char *bl_xml_get(BlXmlAttributes attributes, const BlXmlNamespace *space, const char *name);
gboolean bl_xml_is_true(const char *value);

/* Sets the error, and returns FALSE. */
gboolean bl_workbook_is_damaged(GError **error);

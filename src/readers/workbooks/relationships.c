#include "readers/workbooks/relationships.h"

#include "io/unpack.h"
#include "readers/workbooks/xml.h"

static const BlXmlNamespace package = {
    "http://schemas.openxmlformats.org/package/2006/relationships", NULL};

typedef struct {
    GUri *source;
    GArray *found;
} Reader;

static void clear_relationship(gpointer data)
{
    const BlRelationship *relationship = data;
    g_free(relationship->id);
    g_free(relationship->type);
    g_free(relationship->path);
}

static void add_relationship(gpointer data, BlXmlAttributes attributes)
{
    const Reader *reader = data;
    const char *type = strrchr(bl_xml_get(attributes, NULL, "Type"), '/');
    g_autoptr(GUri) target = g_uri_parse_relative(
        reader->source, bl_xml_get(attributes, NULL, "Target"), G_URI_FLAGS_PARSE_RELAXED, NULL);
    if (!type || !target || g_str_equal(bl_xml_get(attributes, NULL, "TargetMode"), "External"))
        return;
    const char *path = g_uri_get_path(target);
    const BlRelationship found = {g_strdup(bl_xml_get(attributes, NULL, "Id")), g_strdup(type + 1),
                                  g_strdup(path + (*path == '/'))};
    g_array_append_val(reader->found, found);
}

GArray *bl_relationships_read(BlWorkbook *workbook, const char *part, GError **error)
{
    enum {
        LIST = BL_XML_ROOT + 1,
        LEAF
    };
    static const BlXmlRule rules[] = {
        {BL_XML_ROOT, &package, "Relationships", .inside = LIST},
        {LIST, &package, "Relationship", LEAF, .start = add_relationship},
    };
    g_autofree char *absolute = g_strconcat("/", part, NULL);
    const int folder = (int)(strrchr(absolute, '/') - absolute);
    g_autofree char *path = g_strdup_printf("%.*s_rels/%s.rels", folder, part, part + folder);
    g_autoptr(GUri) source = g_uri_build(0, "pack", NULL, NULL, -1, absolute, NULL, NULL);
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(BlRelationship));
    g_array_set_clear_func(found, clear_relationship);
    g_autoptr(GBytes) xml = bl_unzip_member(workbook->zip, path, &workbook->room, error);
    const BlXmlWalk walk = {rules, G_N_ELEMENTS(rules), &(Reader){source, found}, NULL};
    return xml && bl_xml_walk(xml, &walk, error) ? g_steal_pointer(&found) : NULL;
}

const BlRelationship *bl_relationship_with_id(const GArray *relationships, const char *id)
{
    for (guint i = 0; i < relationships->len; i++)
        if (g_str_equal(g_array_index(relationships, BlRelationship, i).id, id))
            return &g_array_index(relationships, BlRelationship, i);
    return NULL;
}

const BlRelationship *bl_relationship_of_type(const GArray *relationships, const char *type)
{
    for (guint i = 0; i < relationships->len; i++)
        if (g_str_equal(g_array_index(relationships, BlRelationship, i).type, type))
            return &g_array_index(relationships, BlRelationship, i);
    return NULL;
}

/* Makes workbooks from their XML. */
#pragma once

#include <archive.h>
#include <archive_entry.h>
#include <glib.h>

static inline la_ssize_t append_to_zip(G_GNUC_UNUSED struct archive *archive, void *zip,
                                       const void *bytes, size_t size)
{
    g_byte_array_append(zip, bytes, (guint)size);
    return (la_ssize_t)size;
}

/* It stops at the first NULL in either list. Only the first member may hold a NUL. */
static inline GBytes *sized_zip_of(const char *const *names, const char *const *contents,
                                   gsize first_size)
{
    GByteArray *zip = g_byte_array_new();
    struct archive *archive = archive_write_new();
    archive_write_set_format_zip(archive);
    archive_write_set_bytes_per_block(archive, 0);
    archive_write_open(archive, zip, NULL, append_to_zip, NULL);
    for (int i = 0; names[i] && contents[i]; i++) {
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, names[i]);
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_write_header(archive, entry);
        archive_write_data(archive, contents[i], i == 0 ? first_size : strlen(contents[i]));
        archive_entry_free(entry);
    }
    archive_write_free(archive);
    return g_byte_array_free_to_bytes(zip);
}

static inline GBytes *zip_of(const char *const *names, const char *const *contents)
{
    return sized_zip_of(names, contents, strlen(contents[0]));
}

#define OASIS(prefix) " xmlns:" prefix "='urn:oasis:names:tc:opendocument:xmlns:" prefix ":1.0'"
#define OFFICE_URI "http://schemas.openxmlformats.org/"
#define LINKS_URI OFFICE_URI "officeDocument/2006/relationships"
#define RELATIONSHIPS(list)                                                                        \
    "<Relationships xmlns='" OFFICE_URI "package/2006/relationships'>" list "</Relationships>"
#define RELATIONSHIP(id, type, target)                                                             \
    "<Relationship Id='" id "' Type='" LINKS_URI "/" type "' Target='" target "'/>"
#define XLSX_SPACES                                                                                \
    " xmlns='" OFFICE_URI "spreadsheetml/2006/main' xmlns:r='" LINKS_URI "' xmlns:mc='" OFFICE_URI \
    "markup-compatibility/2006'"

/* Elements without a prefix are those of tables. `styles` may be NULL. */
static inline GBytes *styled_ods_of(const char *styles, const char *tables)
{
    g_autofree char *content = g_strconcat(
        "<office:document-content xmlns='urn:oasis:names:tc:opendocument:xmlns:table:1.0' "
        "xmlns:calcext='urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1."
        "0'" OASIS("office") OASIS("table") OASIS("text") OASIS("style")
            OASIS("drawing") "><office:automatic-styles>",
        styles ? styles : "", "</office:automatic-styles><office:body><office:spreadsheet>", tables,
        "</office:spreadsheet></office:body></office:document-content>", NULL);
    return zip_of((const char *[]){"content.xml", NULL}, (const char *[]){content});
}

static inline GBytes *ods_of(const char *tables)
{
    return styled_ods_of(NULL, tables);
}

/* The parts are what the roots of a sheet, the shared strings, the styles and the workbook hold.
 * The list ends in NULL, and may do so early. */
static inline GBytes *xlsx_of(const char *const *parts)
{
    static const char *const roots[] = {"worksheet", "sst", "styleSheet", "workbook"};
    g_autoptr(GPtrArray) contents = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < G_N_ELEMENTS(roots); i++)
        g_ptr_array_add(
            contents,
            g_strdup_printf("<%s" XLSX_SPACES ">%s%s</%s>", roots[i],
                            i == 3 ? "<sheets><sheet name='Data' r:id='a'/></sheets>" : "",
                            i < g_strv_length((GStrv)parts) ? parts[i] : "", roots[i]));
    g_ptr_array_add(contents,
                    g_strdup(RELATIONSHIPS(RELATIONSHIP("w", "officeDocument", "book/main.xml"))));
    g_ptr_array_add(
        contents, g_strdup(RELATIONSHIPS(RELATIONSHIP("a", "worksheet", "../my%20sheet.xml")
                                             RELATIONSHIP("b", "sharedStrings", "Strings.xml")
                                                 RELATIONSHIP("c", "styles", "/book/styles.xml"))));
    /* None is where Excel would put it, so they are found only by their relationships. */
    return zip_of((const char *[]){"my%20sheet.xml", "book/strings.xml", "book/styles.xml",
                                   "book/main.xml", "_rels/.rels", "book/_rels/main.xml.rels",
                                   NULL},
                  (const char *const *)contents->pdata);
}

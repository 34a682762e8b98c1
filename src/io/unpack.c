#include "io/unpack.h"

#include "core/error.h"
#include "core/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n.h>
#include <zlib.h>

#define BLOCK_BYTES (1 << 16)
#define GZIP_WINDOW (MAX_WBITS + 16) /* how zlib is told to expect gzip's wrapper */

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_read_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(z_stream, inflateEnd)

static GBytes *fail_with(const char *message, GError **error)
{
    g_autofree char *cause = g_utf8_make_valid(message ? message : "?", -1);
    g_set_error(error, BL_ERROR, BL_ERROR_DATA, _("It is damaged, and may be incomplete: %s"),
                cause);
    return NULL;
}

static GBytes *fail(Archive *archive, GError **error)
{
    return fail_with(archive_error_string(archive), error);
}

static gboolean append(GByteArray *contents, const guint8 *block, gsize size, gsize *room,
                       GError **error)
{
    if (size > *room) {
        *room = 0;
        return bl_data_error(error, _("Unpacked, it is larger than the limit of %d MB"),
                             BL_MAX_FILE_MEGABYTES);
    }
    *room -= size;
    g_byte_array_append(contents, block, (guint)size);
    return TRUE;
}

static GBytes *read_member(Archive *archive, gsize *room, GError **error)
{
    g_autoptr(GByteArray) contents = g_byte_array_new();
    g_autofree guint8 *block = g_malloc(BLOCK_BYTES);
    for (la_ssize_t size; (size = archive_read_data(archive, block, BLOCK_BYTES)) != 0;) {
        if (size < 0)
            return fail(archive, error);
        if (!append(contents, block, size, room, error))
            return NULL;
    }
    return g_byte_array_free_to_bytes(g_steal_pointer(&contents));
}

/* With zlib, because libarchive does not verify a gzip file's checksum. */
GBytes *bl_gunzip(GBytes *gzip, gsize *room, GError **error)
{
    g_autoptr(GByteArray) contents = g_byte_array_new();
    g_autofree guint8 *block = g_malloc(BLOCK_BYTES);
    g_auto(z_stream) stream = {.next_in = (Bytef *)g_bytes_get_data(gzip, NULL),
                               .avail_in = (uInt)g_bytes_get_size(gzip)};
    int status = inflateInit2(&stream, GZIP_WINDOW);
    while (status == Z_OK) {
        stream.next_out = block;
        stream.avail_out = BLOCK_BYTES;
        status = inflate(&stream, Z_NO_FLUSH);
        if (!append(contents, block, BLOCK_BYTES - stream.avail_out, room, error))
            return NULL;
        /* Files that were joined are one file, and zeros after the last are padding. */
        if (status == Z_STREAM_END && stream.avail_in > 0 && *stream.next_in != 0)
            status = inflateReset(&stream);
    }
    if (status != Z_STREAM_END)
        return fail_with(status == Z_BUF_ERROR ? _("its end is missing") : stream.msg, error);
    return g_byte_array_free_to_bytes(g_steal_pointer(&contents));
}

static Archive *open_zip(GBytes *zip, GError **error)
{
    g_autoptr(Archive) archive = archive_read_new();
    archive_read_support_format_zip_seekable(archive);
    if (archive_read_open_memory(archive, g_bytes_get_data(zip, NULL), g_bytes_get_size(zip)) ==
        ARCHIVE_OK)
        return g_steal_pointer(&archive);
    fail(archive, error);
    return NULL;
}

static char *path_of(struct archive_entry *entry)
{
    const char *path = archive_entry_pathname_utf8(entry);
    path = path ? path : archive_entry_pathname(entry);
    return g_utf8_make_valid(path ? path : "?", -1);
}

GStrv bl_zip_list(GBytes *zip, GError **error)
{
    g_autoptr(Archive) archive = open_zip(zip, error);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    struct archive_entry *entry = NULL;
    for (int status;
         archive && (status = archive_read_next_header(archive, &entry)) != ARCHIVE_EOF;) {
        if (status < ARCHIVE_WARN) {
            fail(archive, error);
            return NULL;
        }
        g_autofree char *path = path_of(entry);
        g_strv_builder_add(paths, path);
    }
    return archive ? g_strv_builder_end(paths) : NULL;
}

GBytes *bl_unzip_member(GBytes *zip, const char *name, gsize *room, GError **error)
{
    g_autoptr(Archive) archive = open_zip(zip, error);
    struct archive_entry *entry = NULL;
    if (!archive)
        return NULL;
    for (int status; (status = archive_read_next_header(archive, &entry)) != ARCHIVE_EOF;) {
        if (status < ARCHIVE_WARN)
            return fail(archive, error);
        g_autofree char *path = path_of(entry);
        g_autofree char *unescaped = g_uri_unescape_string(path, NULL);
        if (g_ascii_strcasecmp(unescaped ? unescaped : path, name) == 0)
            return read_member(archive, room, error);
    }
    g_autofree char *shown = bl_text_excerpt(name);
    g_autofree char *cause = g_strdup_printf(_("it lacks the part “%s”"), shown);
    return fail_with(cause, error);
}

gboolean bl_unzip_all(GBytes *zip, gsize *room, BlMemberTaker take, gpointer data, GError **error)
{
    g_autoptr(Archive) archive = open_zip(zip, error);
    struct archive_entry *entry = NULL;
    for (int status;
         archive && (status = archive_read_next_header(archive, &entry)) != ARCHIVE_EOF;) {
        if (status >= ARCHIVE_WARN && archive_entry_filetype(entry) != AE_IFREG)
            continue;
        g_autoptr(GBytes) contents =
            status < ARCHIVE_WARN ? fail(archive, error) : read_member(archive, room, error);
        if (!contents)
            return FALSE;
        g_autofree char *name = path_of(entry);
        if (!take(name, contents, data, error))
            return FALSE;
    }
    return archive != NULL;
}

#include "io/file.h"

#include "core/error.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <uchardet.h>

#define MAX_BYTES ((gsize)BL_MAX_FILE_MEGABYTES << 20)
#define EXCERPT_LENGTH 40
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static void set_from_errno(GError **error, int number)
{
    g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(number), g_strerror(number));
}

gboolean bl_file_check_size(gsize size, GError **error)
{
    if (size > MAX_BYTES)
        g_set_error(error, BL_ERROR, BL_ERROR_DATA, _("It is larger than the limit of %d MB"),
                    BL_MAX_FILE_MEGABYTES);
    return size <= MAX_BYTES;
}

GBytes *bl_file_read(const char *path, GError **error)
{
    FILE *file = g_str_equal(path, "-") ? stdin : g_fopen(path, "rb");
    if (!file) {
        set_from_errno(error, errno);
        return NULL;
    }
    g_autofree char *data =
        g_malloc(MAX_BYTES + 1); /* only the pages that are read into cost anything */
    const gsize size = fread(data, 1, MAX_BYTES + 1, file);
    const int failure = ferror(file) ? errno : 0;
    if (file != stdin)
        fclose(file);
    if (failure)
        set_from_errno(error, failure);
    else if (bl_file_check_size(size, error))
        return g_bytes_new_take(g_realloc(g_steal_pointer(&data), size + 1), size);
    return NULL;
}

static gboolean replace(const char *path, GBytes *contents, GError **error)
{
    /* The new file is renamed over the old, which must not swap out a link or a device. */
    g_autofree char *target = realpath(path, NULL);
    GStatBuf old = {.st_mode = 0666};
    if (target && g_stat(target, &old) == 0 && !S_ISREG(old.st_mode)) {
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, _("It is not a regular file"));
        return FALSE;
    }
    if (target && g_access(target, W_OK) != 0) {
        set_from_errno(error, errno);
        return FALSE;
    }
    gsize size = 0;
    const char *data = g_bytes_get_data(contents, &size);
    return g_file_set_contents_full(target ? target : path, data, (gssize)size,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    (int)(old.st_mode & 0777), error);
}

gboolean bl_file_write(const char *path, GBytes *contents, GError **error)
{
    if (replace(path, contents, error))
        return TRUE;
    g_autofree char *name = g_filename_display_name(path);
    g_prefix_error(error, _("Could not write “%s”: "), name);
    return FALSE;
}

gboolean bl_file_is_same(const char *a, const char *b)
{
    GStatBuf first;
    GStatBuf second;
    return a && b && g_stat(a, &first) == 0 && g_stat(b, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

char *bl_text_normalise_lines(char *text)
{
    char *out = text;
    for (const char *in = text + (g_str_has_prefix(text, BYTE_ORDER_MARK) ? 3 : 0); *in; in++)
        if (in[0] != '\r' || in[1] != '\n')
            *out++ = (char)(*in == '\r' ? '\n' : *in);
    *out = '\0';
    return text;
}

char *bl_text_decode(GBytes *bytes, GError **error)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    if (size == 0)
        return g_strdup("");
    uchardet_t detector = uchardet_new();
    uchardet_handle_data(detector, data, size);
    uchardet_data_end(detector);
    const char *charset = uchardet_get_charset(detector);
    gsize length = 0;
    g_autofree char *text =
        *charset ? g_convert(data, (gssize)size, "UTF-8", charset, NULL, &length, NULL) : NULL;
    uchardet_delete(detector);
    if (!text || !g_utf8_validate_len(text, length, NULL)) {
        g_set_error(error, BL_ERROR, BL_ERROR_DATA,
                    _("This is not text in a known encoding. If it is a workbook or other table, "
                      "save it as “CSV UTF-8”"));
        return NULL;
    }
    return bl_text_normalise_lines(g_steal_pointer(&text));
}

GBytes *bl_text_to_bytes(char *taken)
{
    return g_bytes_new_take(taken, strlen(taken));
}

char *bl_text_excerpt(const char *text)
{
    GString *excerpt = g_string_new(NULL);
    const char *next = text;
    for (int count = 0; *next && count < EXCERPT_LENGTH; count++, next = g_utf8_next_char(next))
        g_string_append_unichar(
            excerpt, g_unichar_iscntrl(g_utf8_get_char(next)) ? ' ' : g_utf8_get_char(next));
    g_string_append(excerpt, *next ? "…" : "");
    return g_string_free(excerpt, FALSE);
}

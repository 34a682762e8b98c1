#include "io/decode.h"

#include "core/error.h"

#include <glib/gi18n.h>
#include <uchardet.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static char *normalise_lines(char *text)
{
    char *out = text;
    for (const char *in = text + (g_str_has_prefix(text, BYTE_ORDER_MARK) ? 3 : 0); *in; in++)
        if (in[0] != '\r' || in[1] != '\n')
            *out++ = (char)(*in == '\r' ? '\n' : *in);
    *out = '\0';
    return text;
}

static char *detect_encoding(const char *data, gsize size)
{
    uchardet_t detector = uchardet_new();
    uchardet_handle_data(detector, data, size);
    uchardet_data_end(detector);
    char *encoding = g_strdup(uchardet_get_charset(detector));
    uchardet_delete(detector);
    return encoding;
}

char *bl_text_decode(GBytes *bytes, const char *encoding, char **guessed, GError **error)
{
    const gsize size = g_bytes_get_size(bytes);
    const char *data = size > 0 ? g_bytes_get_data(bytes, NULL) : "";
    g_autofree char *detected =
        encoding || g_utf8_validate_len(data, size, NULL) ? NULL : detect_encoding(data, size);
    const char *from = encoding ? encoding : detected ? detected : "UTF-8";
    gsize length = 0;
    g_autofree char *text =
        *from ? g_convert(data, (gssize)size, "UTF-8", from, NULL, &length, NULL) : NULL;
    if (text && g_utf8_validate_len(text, length, NULL)) {
        if (detected && guessed && !g_str_has_prefix(detected, "UTF"))
            *guessed = g_steal_pointer(&detected);
        return normalise_lines(g_steal_pointer(&text));
    }
    if (encoding)
        g_set_error(error, BL_ERROR, BL_ERROR_ENCODING, _("This is not text in the encoding %s"),
                    encoding);
    else
        g_set_error(error, BL_ERROR, BL_ERROR_ENCODING,
                    _("This is not text in an encoding that Boundlab can detect.\nIf it is a "
                      "table, save it as “CSV UTF-8”, or give --encoding"));
    return NULL;
}

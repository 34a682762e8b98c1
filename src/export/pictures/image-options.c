#include "export/pictures/image-options.h"

#include "core/error.h"
#include "io/number.h"

#include <glib/gi18n.h>

#define PRINT_DPI 300
#define CENTIMETRE (BL_SCREEN_DPI / 2.54)

const BlChoice bl_backgrounds[] = {
    {"light", N_("Light")}, {"dark", N_("Dark")}, {"transparent", N_("Transparent")}, {0}};
const BlChoice bl_legend_places[] = {{"auto", N_("Automatic")},
                                     {"below", N_("Below")},
                                     {"right", N_("On the right")},
                                     {"none", N_("None")},
                                     {0}};
const BlChoice bl_faces[] = {{"sans", N_("Sans serif")}, {"serif", N_("Serif")}, {0}};
const BlChoice bl_image_presets[] = {{"one-column", N_("One-column paper")},
                                     {"two-column", N_("Two-column paper")},
                                     {"slide", N_("Slide")},
                                     {"poster", N_("Poster")},
                                     {0}};

static const struct {
    const char *id;
    double pixels;
} units[BL_N_UNITS] = {{"px", 1},
                       {"cm", CENTIMETRE},
                       {"mm", CENTIMETRE / 10},
                       {"in", BL_SCREEN_DPI},
                       {"pt", 1 / BL_POINTS_PER_PIXEL}};

const char *bl_unit_id(BlUnit unit)
{
    return units[unit].id;
}

double bl_unit_in_pixels(BlUnit unit)
{
    return units[unit].pixels;
}

int bl_unit_usual_dpi(BlUnit unit)
{
    return unit == BL_UNIT_PIXEL ? (int)BL_SCREEN_DPI : PRINT_DPI;
}

/* The first three fit LaTeX's article, with one column or two, and a 16:9 Beamer frame, unscaled.
 */
BlImageOptions bl_image_preset(int index)
{
    static const struct {
        double width, height, font_size;
        gboolean for_paper, titled;
    } presets[] = {{12, 0, 9, TRUE, FALSE},
                   {8, 0, 8, TRUE, FALSE},
                   {14, 7.5, 0, FALSE, FALSE},
                   {36, 0, 24, FALSE, TRUE}};
    return (BlImageOptions){
        .width = presets[index].width * CENTIMETRE,
        .height = presets[index].height * CENTIMETRE,
        .resolution = PRINT_DPI / BL_SCREEN_DPI,
        .unit = BL_UNIT_CENTIMETRE,
        .font_size = presets[index].font_size,
        .serif = presets[index].for_paper,
        .has_title = !presets[index].titled,
        .noteless = presets[index].for_paper,
    };
}

static BlUnit unit_named(const char *id)
{
    BlUnit unit = BL_N_UNITS - 1;
    while (unit > BL_UNIT_PIXEL && g_ascii_strcasecmp(id, units[unit].id) != 0)
        unit--;
    return unit;
}

/* NAN for a fraction of a pixel, whose unit was surely forgotten. */
static double read_side(char *number, BlUnit unit)
{
    const double value = g_ascii_strtod(g_strdelimit(number, ",", '.'), NULL);
    return value == 0 || (unit == BL_UNIT_PIXEL && value != floor(value))
               ? NAN
               : value * units[unit].pixels;
}

#define SIDE "([0-9]*[.,]?[0-9]+) *(px|cm|mm|in|pt|)"

gboolean bl_image_options_read_size(BlImageOptions *options, const char *text, GError **error)
{
    g_autoptr(GRegex) pattern =
        g_regex_new("^" SIDE "(?: *[x×] *" SIDE ")?$", G_REGEX_CASELESS, 0, NULL);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GMatchInfo) match = NULL;
    g_auto(GStrv) parts =
        g_regex_match(pattern, valid, 0, &match) ? g_match_info_fetch_all(match) : NULL;
    const gboolean has_height = parts && g_strv_length(parts) == 5;
    if (has_height || (parts && *parts[2])) {
        options->unit = unit_named(*parts[2] ? parts[2] : parts[4]);
        options->width = read_side(parts[1], options->unit);
        options->height =
            has_height ? read_side(parts[3], *parts[4] ? unit_named(parts[4]) : options->unit) : 0;
        if (!isnan(options->width + options->height))
            return TRUE;
    }
    return bl_usage_error(
        error,
        _("--size WxH needs whole pixels, as in 1440x1080, or a unit of cm, mm, in or pt, as in "
          "8.5cmx6cm. With a width alone, such as 8.5cm, the height suits the figure"));
}

static void append_side(GString *text, double pixels, BlUnit unit)
{
    bl_number_append(text, round(1e6 * pixels / units[unit].pixels) / 1e6);
}

char *bl_image_options_write_size(const BlImageOptions *options)
{
    GString *text = g_string_new(NULL);
    const char *unit =
        options->unit == BL_UNIT_PIXEL && options->height > 0 ? "" : units[options->unit].id;
    append_side(text, options->width, options->unit);
    g_string_append(text, unit);
    if (options->height > 0) {
        g_string_append_c(text, 'x');
        append_side(text, options->height, options->unit);
        g_string_append(text, unit);
    }
    return g_string_free(text, FALSE);
}

gboolean bl_image_options_set_title(BlImageOptions *options, const char *title, GError **error)
{
    if (strlen(title) > BL_MAX_TITLE_BYTES)
        return bl_usage_error(error, _("The title is longer than the limit of %d bytes"),
                              BL_MAX_TITLE_BYTES);
    options->has_title = TRUE;
    g_strlcpy(options->title, title, sizeof options->title);
    return TRUE;
}

gboolean bl_image_options_check(const BlImageOptions *options, BlFormatId format, GError **error)
{
    const double height = options->height > 0 ? options->height : options->width;
    const double resolution = bl_format_has_pixels(format) ? options->resolution : 1;
    if (MIN(options->width, height) * MIN(resolution, 1) < BL_MIN_IMAGE_SIDE ||
        MAX(options->width, height) * MAX(resolution, 1) > BL_MAX_IMAGE_SIDE)
        g_set_error(error, BL_ERROR, BL_ERROR_USAGE,
                    _("Each side of a picture must be from %d to %d pixels"), BL_MIN_IMAGE_SIDE,
                    BL_MAX_IMAGE_SIDE);
    else if (format == BL_FORMAT_GIF && options->background == BL_BACKGROUND_TRANSPARENT)
        g_set_error(
            error, BL_ERROR, BL_ERROR_USAGE,
            _("A GIF cannot be partly transparent. Choose a light or a dark background, or PNG"));
    else
        return TRUE;
    return FALSE;
}

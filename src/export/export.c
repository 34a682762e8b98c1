#include "export/export.h"

#include "core/error.h"
#include "io/file.h"
#include "io/numbers-out.h"
#include "io/scene-file.h"

#include <glib/gi18n.h>
#include <locale.h>

#define SLIDE_HEIGHT 1080

const char *const bl_ground_ids[] = {"light", "dark", "transparent", NULL};

static const BlFormat formats[BL_N_FORMATS] = {
    [BL_FORMAT_PNG] = {".png", N_("PNG image")},
    [BL_FORMAT_SVG] = {".svg", N_("SVG drawing")},
    [BL_FORMAT_PDF] = {".pdf", N_("PDF drawing")},
    [BL_FORMAT_CSV] = {".csv", N_("CSV table")},
    [BL_FORMAT_LATEX] = {".tex", N_("LaTeX table")},
    [BL_FORMAT_LIBSVM] = {".libsvm", N_("LIBSVM data")},
    [BL_FORMAT_SCENE] = {BL_SCENE_EXTENSION, N_("Boundlab scene")},
};

static char *write_scene(const BlAnalysis *analysis)
{
    return bl_scene_write(analysis->scene);
}

static const BlExportable exportables[] = {
    {"boundary", N_("Boundary"), .figure = &bl_figure_boundary},
    {"bounds", N_("Bounds"), &bl_figure_bounds,
     .write = {[BL_FORMAT_CSV] = bl_bounds_csv, [BL_FORMAT_LATEX] = bl_bounds_latex}},
    {"prior", N_("Prior"), &bl_figure_prior, .write = {[BL_FORMAT_CSV] = bl_prior_csv}},
    {"margins", N_("Margins"), &bl_figure_margins, .write = {[BL_FORMAT_CSV] = bl_margins_csv}},
    {"learning-curve", N_("Learning curve"), &bl_figure_growth, .plan_trials = bl_growth_new},
    {"experiment", N_("Experiment"), &bl_figure_experiment, .plan_trials = bl_experiment_new},
    {"sheet", N_("All on one sheet"), .figure = &bl_figure_sheet},
    {"points", N_("Points"),
     .write = {[BL_FORMAT_CSV] = bl_points_csv, [BL_FORMAT_LIBSVM] = bl_points_libsvm}},
    {"scene", N_("Scene"), .write = {[BL_FORMAT_SCENE] = write_scene}},
};

const BlFormat *bl_format(BlFormatId id)
{
    return &formats[id];
}

gboolean bl_format_is_picture(BlFormatId id)
{
    return id <= BL_FORMAT_PDF;
}

const BlExportable *bl_exportable_at(int index)
{
    return index < (int)G_N_ELEMENTS(exportables) ? &exportables[index] : NULL;
}

const BlExportable *bl_exportable_find(const char *id, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(exportables); i++) {
        if (g_str_equal(id, exportables[i].id))
            return &exportables[i];
        g_string_append_printf(known, "%s%s", i ? ", " : "", exportables[i].id);
    }
    g_set_error(error, BL_ERROR, BL_ERROR_USAGE, _("There is no export “%s”. The exports are %s"),
                id, known->str);
    return NULL;
}

gboolean bl_exportable_offers(const BlExportable *what, BlFormatId format)
{
    if (bl_format_is_picture(format))
        return what->figure != NULL;
    return what->write[format] || (format == BL_FORMAT_CSV && what->plan_trials);
}

BlPage bl_exportable_page(const BlExportable *what)
{
    const BlVec shape = what->figure ? what->figure->natural_size : (BlVec){1, 1};
    return (BlPage){(int)lround(SLIDE_HEIGHT * shape.x / shape.y), SLIDE_HEIGHT, 1,
                    BL_GROUND_LIGHT};
}

gboolean bl_exportable_format_for(const BlExportable *what, const char *path, BlFormatId *format,
                                  GError **error)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    g_autoptr(GString) offered = g_string_new(NULL);
    for (BlFormatId id = 0; id < BL_N_FORMATS; id++) {
        if (!bl_exportable_offers(what, id))
            continue;
        if (g_str_has_suffix(lower, formats[id].extension)) {
            *format = id;
            return TRUE;
        }
        g_string_append_printf(offered, "%s%s", offered->len ? ", " : "", formats[id].extension);
    }
    g_set_error(error, BL_ERROR, BL_ERROR_USAGE,
                _("To export “%s”, the file’s name must end in one of %s"), what->id, offered->str);
    return FALSE;
}

GBytes *bl_export(const BlExportable *what, BlFormatId format, const BlExhibit *exhibit,
                  BlPage page, GError **error)
{
    if (what->plan_trials && (!exhibit->trials || bl_trials_finished(exhibit->trials) == 0)) {
        g_autofree char *advice = what->figure->describe(exhibit);
        g_set_error_literal(error, BL_ERROR, BL_ERROR_USAGE, advice);
        return NULL;
    }
    if (what->figure == &bl_figure_margins && !exhibit->analysis->facts.margins) {
        g_set_error(error, BL_ERROR, BL_ERROR_USAGE,
                    _("%s has no margins, as it is not one kernel classifier"),
                    _(exhibit->analysis->scene->learner->name));
        return NULL;
    }
    if (bl_format_is_picture(format))
        return bl_figure_render(what->figure, exhibit, page, (BlImageFormat)format, error);

    /* For this thread alone, so that the window keeps its language meanwhile. */
    const locale_t neutral = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    const locale_t users = uselocale(neutral);
    char *text =
        what->plan_trials ? bl_trials_csv(exhibit->trials) : what->write[format](exhibit->analysis);
    uselocale(users);
    freelocale(neutral);
    return bl_text_to_bytes(text);
}

#include "views/space/shadings.h"

#include "core/tails.h"
#include "views/space/space-parts.h"

#include <glib/gi18n.h>

#define FALLBACK_MU 10

typedef enum {
    BY_ERRORS,
    BY_GIBBS,
    BY_CUT_NORMAL,
    BY_SHIFTED_NORMAL,
} Shading;

const BlDial bl_dial_shading = {
    .setting = {
        .key = "shading",
        .name = N_("Shading"),
        .help = N_("What the sphere is shaded by"),
        .kind = BL_VALUE_CHOICE,
        .max = BY_SHIFTED_NORMAL,
        .choices = (const BlChoice[]){{"errors", N_("Errors")},
                                      {"gibbs", N_("Gibbs posterior")},
                                      {"margin", N_("Margin posterior")},
                                      {"gaussian", N_("Gaussian posterior")}},
    }};

static gboolean shades_by_gibbs(const BlSettings *dials)
{
    return bl_dial_get(dials, &bl_dial_shading) == BY_GIBBS;
}

static double learners_lambda(const BlAnalysis *analysis, G_GNUC_UNUSED const BlSettings *dials)
{
    return analysis->facts->own.gibbs.lambdas_tried > 0 ? analysis->facts->own.gibbs.lambda : 1;
}

const BlDial bl_dial_lambda = {
    .setting = {.key = "lambda",
                .name = "λ",
                .help = N_("Strictness λ of the posterior that is shaded"),
                .logarithmic = TRUE,
                .max = 100,
                .slider_min = 0.01,
                .slider_max = 10},
    .applies = shades_by_gibbs,
    .automatic = learners_lambda,
};

static gboolean shades_by_normal(const BlSettings *dials)
{
    return bl_dial_get(dials, &bl_dial_shading) >= BY_CUT_NORMAL;
}

static BlPosteriorKind posterior_kind(const BlSettings *dials)
{
    return bl_dial_get(dials, &bl_dial_shading) == BY_CUT_NORMAL ? BL_POSTERIOR_CUT
                                                                 : BL_POSTERIOR_SHIFTED;
}

static double best_mu(const BlAnalysis *analysis, const BlSettings *dials)
{
    const double mu = bl_posterior_best(analysis, posterior_kind(dials)).mu;
    return mu > 0 ? mu : FALLBACK_MU;
}

const BlDial bl_dial_globe_mu = BL_MU_DIAL("globe-mu", shades_by_normal, best_mu);

/* A normal posterior lies round one line, which a vote does not have. */
static Shading shading_of(const BlViewInput *input)
{
    return shades_by_normal(&input->state.dials) && bl_vec3_is_zero(input->analysis->trained->line)
               ? BY_ERRORS
               : (Shading)bl_dial_get(&input->state.dials, &bl_dial_shading);
}

BlPosterior bl_shaded_posterior(const BlViewInput *input)
{
    if (shading_of(input) < BY_CUT_NORMAL)
        return (BlPosterior){0};
    return (BlPosterior){posterior_kind(&input->state.dials),
                         bl_dial_shown(&input->state.dials, &bl_dial_globe_mu, input->analysis)};
}

static BlColour posterior_colour(const BlTheme *theme, double share)
{
    return bl_colour_mix(theme->background, theme->other, 0.03 + 0.72 * share);
}

static BlColour error_colour(const BlTheme *theme, double share)
{
    return bl_colour_mix(theme->background, bl_colour_mix(theme->confidence, theme->accent, 0.2),
                         (theme->grey ? 0.2 : 0.03) + 0.46 * share);
}

static BlColour fitting_colour(const BlTheme *theme)
{
    return bl_colour_mix(theme->background, theme->truth, theme->grey ? 0 : 0.3);
}

typedef struct {
    BlPosterior posterior;
    double density;
} Level;

static double falls_short(double cosine, const void *data)
{
    const Level *level = data;
    return level->density - bl_posterior_density(level->posterior, cosine);
}

/* Errors are shaded by their logarithm, so that one more shows where there are few. */
BlBands bl_shading_bands(const BlViewInput *input, const BlTheme *theme, double highest)
{
    const Shading shading = shading_of(input);
    const BlPosterior posterior = bl_shaded_posterior(input);
    BlBands bands;
    for (int band = 0; band < BL_BANDS; band++) {
        const double share = (double)band / (BL_BANDS - 1);
        bands.colours[band] =
            shading == BY_ERRORS ? error_colour(theme, 1 - share) : posterior_colour(theme, share);
        if (band == 0)
            continue;
        const double of_peak = pow((double)band / BL_BANDS, 2);
        if (shading == BY_ERRORS)
            bands.levels[band - 1] =
                highest + 0.5 -
                floor(pow(input->analysis->facts->sample_size + highest + 1, 1 - share));
        else if (shading == BY_GIBBS)
            bands.levels[band - 1] =
                highest +
                ceil(log(of_peak) /
                     bl_dial_shown(&input->state.dials, &bl_dial_lambda, input->analysis)) -
                0.5;
        else
            bands.levels[band - 1] =
                bl_bisect(falls_short,
                          &(Level){posterior, of_peak * bl_posterior_density(posterior, 1)}, -1, 1);
    }
    if (shading == BY_ERRORS && highest == 0)
        bands.colours[BL_BANDS - 1] = fitting_colour(theme);
    return bands;
}

BlSphereValues bl_shading_values(const BlPen *pen, const BlViewInput *input,
                                 const BlSphereChart *chart)
{
    const BlTrained *trained = input->analysis->trained;
    return shading_of(input) >= BY_CUT_NORMAL
               ? bl_sphere_cosines(pen, chart, trained->line)
               : bl_sphere_errors(pen, chart, trained->sample, input->work.cancellable);
}

void bl_shading_add_to_legend(GArray *legend, const BlViewInput *input, const BlTheme *theme)
{
    const Shading shading = shading_of(input);
    if (input->analysis->trained->version_space)
        bl_legend_add_stroke(
            legend, shading == BY_ERRORS ? BL_SIGN_SWATCH : BL_SIGN_CURVE,
            (BlStroke){shading == BY_ERRORS ? fitting_colour(theme) : theme->truth, 2.4, BL_SOLID},
            bl_word_item("version-space"), g_strdup(_("version space")));
    char *label =
        shading == BY_ERRORS ? g_strdup(_("more errors"))
        : shading == BY_GIBBS
            ? g_strdup_printf(_("likelier to be drawn, at λ = %.3g"),
                              bl_dial_shown(&input->state.dials, &bl_dial_lambda, input->analysis))
            : g_strdup_printf(_("likelier to be drawn, at μ = %.3g"),
                              bl_shaded_posterior(input).mu);
    bl_legend_add_stroke(legend, BL_SIGN_SWATCH,
                         (BlStroke){.colour = shading == BY_ERRORS ? error_colour(theme, 1)
                                                                   : posterior_colour(theme, 1)},
                         bl_word_item(shading == BY_ERRORS ? "q" : "posterior"), label);
}

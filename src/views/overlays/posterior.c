/* Lines drawn from the margin theorems' posterior. */
#include "study/posterior.h"
#include "views/overlays/overlay.h"

#include <glib/gi18n.h>

#define LINES 40

static gboolean is_offered(const BlScene *scene)
{
    const BlConfig *config = &scene->config;
    return bl_learner_has_setting(config->learner, &bl_setting_kernel) &&
           config->learner != &bl_learner_ensemble && !config->learner->inner &&
           bl_settings_kernel(&config->settings).kind == BL_KERNEL_LINEAR;
}

static BlStroke stroke(const BlTheme *theme)
{
    return (BlStroke){bl_colour_faded(theme->other, 0.5), 0.9, BL_SOLID};
}

static BlPaths *trace(const BlAnalysis *analysis, const BlGrid *grid,
                      G_GNUC_UNUSED GCancellable *cancellable)
{
    g_autoptr(GArray) lines = bl_posterior_lines(analysis, LINES);
    return bl_paths_of_lines(lines, LINES, bl_grid_box(grid));
}

const BlOverlay bl_overlay_posterior = {
    .id = "posterior",
    .menu_name = N_("Random _Classifiers"),
    .legend = N_("random classifiers near this one"),
    .dependence = BL_DEPENDS_ON_BOUNDS,
    .is_offered = is_offered,
    .stroke = stroke,
    .trace = trace,
};

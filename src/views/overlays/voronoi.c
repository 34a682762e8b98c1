/* The cells within which each point is the nearest. */
#include "core/plane/voronoi.h"
#include "views/overlays/overlay.h"

#include <glib/gi18n.h>

static gboolean is_offered(const BlScene *scene)
{
    return scene->config.learner == &bl_learner_knn &&
           bl_scene_get(scene, bl_setting_find("k")) == 1;
}

static BlStroke stroke(const BlTheme *theme)
{
    return (BlStroke){bl_colour_faded(theme->muted, 0.5), 0.7, BL_SOLID};
}

static BlPaths *trace(const BlAnalysis *analysis, const BlGrid *grid, GCancellable *cancellable)
{
    return bl_voronoi_edges(analysis->trained->sample, bl_grid_box(grid), cancellable);
}

const BlOverlay bl_overlay_voronoi = {
    .id = "voronoi",
    .menu_name = N_("_Voronoi Cells"),
    .legend = N_("Voronoi cells"),
    .dependence = BL_DEPENDS_ON_RUN,
    .is_offered = is_offered,
    .stroke = stroke,
    .trace = trace,
};

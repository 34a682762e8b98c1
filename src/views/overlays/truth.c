/* The source's true boundary. A world has none, and shows where its classes overlap. */
#include "study/world.h"
#include "views/overlays/overlay.h"

#include <glib/gi18n.h>

static double side_of(gconstpointer source, BlVec at)
{
    return ((const BlSource *)source)->side(at);
}

static gboolean is_offered(const BlScene *scene)
{
    return scene->data.source && (scene->data.source->side || bl_data_spread(&scene->data) > 0);
}

static BlStroke stroke(const BlTheme *theme)
{
    return (BlStroke){theme->truth, 2.2, BL_DOTTED};
}

static BlPaths *trace(const BlAnalysis *analysis, const BlGrid *grid, GCancellable *cancellable)
{
    if (!analysis->scene->data.source->side)
        return bl_world_outline(&analysis->scene->data, 0, grid, cancellable);
    const BlSurface surface = {.at = side_of, .function = analysis->scene->data.source};
    g_autoptr(BlField) field = bl_field_new(grid, surface, cancellable);
    return bl_field_trace(field, +1, 0);
}

const BlOverlay bl_overlay_truth = {
    .id = "truth",
    .menu_name = N_("_True Boundary"),
    .legend = N_("true boundary"),
    .legend_in_world = N_("where the classes overlap"),
    .shortcut = "t",
    .dependence = BL_DEPENDS_ON_SOURCE,
    .is_offered = is_offered,
    .stroke = stroke,
    .trace = trace,
};

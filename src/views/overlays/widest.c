/* The classifier with the largest margin, which limits a perceptron's mistakes. */
#include "learners/perceptron/perceptron-rule.h"
#include "views/overlays/overlay.h"

#include <glib/gi18n.h>

static gboolean is_offered(const BlScene *scene)
{
    const BlLearner *learner = scene->config.learner;
    return learner == &bl_learner_perceptron || learner == &bl_learner_box_perceptron;
}

static BlStroke stroke(const BlTheme *theme)
{
    return (BlStroke){bl_colour_faded(theme->muted, 0.6), 3.5, BL_SOLID};
}

static BlPaths *trace(const BlAnalysis *analysis, const BlGrid *grid, GCancellable *cancellable)
{
    const BlTrained *run = analysis->whole;
    const BlExpansion *known = bl_perceptron_known_widest(run->fit);
    if (known || run->refusal)
        return known ? bl_classifier_boundary(&known->base, grid, cancellable) : NULL;
    double limit = 0;
    g_autoptr(BlExpansion) widest =
        bl_perceptron_widest(run->sample, run->fit->expansion->kernel, &limit, cancellable);
    return widest ? bl_classifier_boundary(&widest->base, grid, cancellable) : NULL;
}

const BlOverlay bl_overlay_widest = {
    .id = "widest",
    .menu_name = N_("_Largest Margin"),
    .legend = N_("largest margin γ*"),
    .dependence = BL_DEPENDS_ON_RUN,
    .is_offered = is_offered,
    .stroke = stroke,
    .trace = trace,
};

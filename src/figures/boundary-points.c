#include "figures/boundary-points.h"

#include "figures/markers.h"

#include <glib/gi18n.h>

#define MOST_COUNTS 150 /* more update counts than this would hide the points */
#define FADED 0.12

typedef struct {
    const BlPen *pen;
    const BlPlot *plot;
    const BlAnalysis *analysis;
    const BlScene *scene;
    BlStamper *stamper;
    const gboolean *held_out;
    int lifted;
    double radius;
} Layer;

static BlVec page_position(const BlPlot *plot, const BlScene *scene, BlPoint point)
{
    return bl_plot_to_page(plot, bl_frame_from_data(scene->frame, point.at));
}

static gboolean is_visible(const BlPlot *plot, BlVec at)
{
    return bl_rect_contains(bl_rect_inset(plot->rect, -12, -12, -12, -12), at);
}

static void put(const Layer *layer, BlMark mark, BlVec at)
{
    if (is_visible(layer->plot, at))
        bl_stamper_put(layer->stamper, mark, at);
}

static BlMark marking_of(const BlAnalysis *analysis)
{
    return analysis->facts.compresses ? BL_MARK_KEPT : BL_MARK_RELEVANT;
}

/* A few rings among many small points stay large enough to find. */
static double marking_radius(const BlAnalysis *analysis, const BlScene *scene)
{
    const BlFacts *facts = &analysis->facts;
    const int marks = MAX(facts->compresses ? facts->compression_size
                                            : facts->sparsity * analysis->scene->learner->sparse,
                          facts->training_errors);
    return bl_mark_radius(MIN(scene->points->count, 200 + 5 * marks));
}

static gboolean is_marked(const BlLearned *learned, int scene_index)
{
    const int index = bl_learned_index_of(learned, scene_index);
    return index >= 0 && bl_learned_marks(learned, index);
}

static void draw_bodies(Layer layer, const BlTheme *theme, gboolean marked_only)
{
    const BlScene *scene = layer.scene;
    const BlPen pen = {layer.pen->cr, theme, NULL};
    g_autoptr(BlStamper) stamper = bl_stamper_new(&pen, layer.radius);
    layer.stamper = stamper;
    for (int i = 0; i < scene->test->count && !marked_only; i++)
        put(&layer, bl_mark_of_point(scene->test->points[i].label, TRUE),
            page_position(layer.plot, scene, scene->test->points[i]));
    for (int i = 0; i < scene->points->count; i++) {
        const BlPoint point = scene->points->points[i];
        if (i != layer.lifted && (!marked_only || is_marked(layer.analysis->learned, i)))
            put(&layer, bl_mark_of_point(point.label, layer.held_out[i]),
                page_position(layer.plot, scene, point));
    }
}

static void draw_count(const BlPen *pen, const BlAnalysis *analysis, int index, BlVec at,
                       double radius)
{
    if (!analysis->scene->learner->counts_updates || analysis->facts.compression_size > MOST_COUNTS)
        return;
    g_autofree char *count =
        g_strdup_printf("%.0f", fabs(analysis->learned->fit->coefficients[index]));
    bl_pen_text(pen, (BlVec){at.x + 1.8 * radius, at.y - 2.2 * radius}, count,
                (BlText){.size = BL_TEXT_SMALL, .bold = TRUE});
}

static void draw_marks(Layer layer)
{
    const BlLearned *learned = layer.analysis->learned;
    g_autoptr(BlStamper) stamper = bl_stamper_new(layer.pen, layer.radius);
    layer.stamper = stamper;
    for (int i = 0; i < learned->sample->count; i++) {
        const BlVec at = bl_plot_to_page(layer.plot, learned->sample->points[i].at);
        if (learned->scene_index[i] == layer.lifted)
            continue;
        if (bl_learned_marks(learned, i))
            put(&layer, marking_of(layer.analysis), at);
        if (bl_learned_errs_at(learned, i) && !layer.analysis->rebuild)
            put(&layer, BL_MARK_ERROR, at);
    }
}

static void draw_counts(const Layer *layer)
{
    const BlLearned *learned = layer->analysis->learned;
    for (guint i = 0; learned->fit->compression && i < learned->fit->compression->len; i++) {
        const int index = g_array_index(learned->fit->compression, int, i);
        const BlVec at = bl_plot_to_page(layer->plot, learned->sample->points[index].at);
        if (learned->scene_index[index] != layer->lifted && is_visible(layer->plot, at))
            draw_count(layer->pen, layer->analysis, index, at, layer->radius);
    }
}

static void highlight_last_mistake(const BlPen *pen, const BlPlot *plot, const BlLearned *learned,
                                   double radius)
{
    const GArray *mistakes = learned->fit->mistakes;
    if (learned->step == BL_NO_STEP || !mistakes || mistakes->len == 0)
        return;
    const BlVec at = bl_plot_to_page(
        plot, learned->sample->points[g_array_index(mistakes, int, mistakes->len - 1)].at);
    if (!is_visible(plot, at))
        return;
    bl_pen_dot(pen, at, 2 * radius + 9, bl_colour_faded(pen->theme->error, 0.25));
    bl_pen_circle(pen, at, 2 * radius + 9);
    bl_pen_stroke(pen, (BlStroke){pen->theme->error, 2, BL_SOLID});
}

void bl_boundary_draw_points(const BlPen *pen, const BlPlot *plot, const BlAnalysis *analysis,
                             const BlScene *scene, int lifted)
{
    const double radius = bl_mark_radius(scene->points->count);
    g_autofree gboolean *held_out = bl_scene_held_out(scene);
    Layer layer = {pen, plot, analysis, scene, NULL, held_out, lifted, radius};
    highlight_last_mistake(pen, plot, analysis->learned, radius);
    if (analysis->rebuild) {
        BlTheme faded = *pen->theme;
        faded.positive.alpha = faded.negative.alpha = FADED;
        faded.rim.alpha = 0;
        draw_bodies(layer, &faded, FALSE);
    }
    draw_bodies(layer, pen->theme, analysis->rebuild != NULL);
    layer.radius = marking_radius(analysis, scene);
    draw_marks(layer);
    draw_counts(&layer);
}

void bl_boundary_draw_point(const BlPen *pen, const BlPlot *plot, const BlAnalysis *analysis,
                            const BlScene *scene, int index)
{
    const BlLearned *learned = analysis->learned;
    const BlPoint point = scene->points->points[index];
    const BlVec at = page_position(plot, scene, point);
    const double radius = bl_mark_radius(scene->points->count);
    const double marking = marking_radius(analysis, scene);
    const int trained = bl_learned_index_of(learned, index);
    if (!is_visible(plot, at))
        return;
    bl_mark_draw(
        pen, bl_mark_of_point(point.label, trained < 0 && index < learned->scene->points->count),
        at, radius);
    if (trained >= 0 && bl_learned_marks(learned, trained)) {
        bl_mark_draw(pen, marking_of(analysis), at, marking);
        draw_count(pen, analysis, trained, at, marking);
    }
    if (trained >= 0 && bl_learned_errs_at(learned, trained))
        bl_mark_draw(pen, BL_MARK_ERROR, at, marking);
}

char *bl_boundary_describe_point(const BlAnalysis *analysis, const BlScene *scene, int index)
{
    const BlLearned *learned = analysis->learned;
    const BlPoint point = scene->points->points[index];
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, _("Point %d, class %s"), index + 1,
                           bl_scene_class_name(scene, point.label));
    g_string_append_printf(text, "\n%s = %.5g · %s = %.5g", bl_scene_text(scene, BL_TEXT_X),
                           point.at.x, bl_scene_text(scene, BL_TEXT_Y), point.at.y);
    /* While the analysis lags, its numbers may belong to another point. */
    if (learned->refusal || learned->scene->points->count != scene->points->count)
        return g_string_free(text, FALSE);

    const int trained = bl_learned_index_of(learned, index);
    if (trained < 0) {
        g_string_append_printf(text, "\n%s", _("Held out for testing"));
        return g_string_free(text, FALSE);
    }
    if (learned->margins) {
        const double margin = point.label * bl_expansion_at(learned->fit->expansion,
                                                            learned->sample->points[trained].at);
        g_string_append_printf(text, "\nα = %.4g · ", learned->fit->coefficients[trained] + 0.0);
        g_string_append_printf(text, _("margin y·f = %.4g · normalised %.3g"), margin,
                               learned->margins[trained]);
    }
    if (bl_learned_marks(learned, trained))
        g_string_append_printf(text, "\n%s",
                               learned->kept[trained] ? _("In the compression set")
                                                      : _("A relevance vector"));
    if (bl_learned_errs_at(learned, trained))
        g_string_append_printf(text, "\n%s", _("A training error"));
    return g_string_free(text, FALSE);
}

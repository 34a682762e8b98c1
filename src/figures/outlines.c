#include "figures/outlines.h"

#include "core/voronoi.h"

#define MOST_MEMBERS 100
#define MOST_SURVIVORS 600
#define POSTERIOR_LINES 40

static BlPaths *boundary_of(const BlClassifier *classifier, const BlGrid *grid,
                            GCancellable *cancellable)
{
    g_auto(BlRegions) regions = bl_classifier_regions(classifier, grid, NULL, cancellable);
    return g_steal_pointer(&regions.boundary);
}

/* More lines than `most` would be a solid fill, so an even selection stands for them. */
static BlPaths *lines_across(const GArray *lines, guint most, BlBox box)
{
    const BlVec centre = bl_box_centre(box);
    const double reach = bl_vec_length(bl_box_size(box)) / 2;
    const guint count = MIN(lines->len, most);
    BlPaths *paths = bl_paths_new();
    for (guint i = 0; i < count; i++) {
        const BlLine line = g_array_index(lines, BlLine, i * lines->len / count);
        const double away = line.offset - bl_vec_dot(line.direction, centre);
        const BlVec foot = bl_vec_add(centre, bl_vec_scale(line.direction, away));
        const BlVec along = {-line.direction.y * reach, line.direction.x * reach};
        if (fabs(away) < reach)
            bl_paths_add(paths,
                         (BlPath){(BlVec[]){bl_vec_sub(foot, along), bl_vec_add(foot, along)}, 2});
    }
    return paths;
}

static double side_of(gconstpointer source, BlVec at)
{
    return ((const BlSource *)source)->side(at);
}

static void trace_classifier(BlOutlines *outlines, const BlGrid *grid, GCancellable *cancellable)
{
    const BlAnalysis *analysis = outlines->analysis;
    const BlLearned *learned = analysis->learned;
    const BlFit *fit = analysis->rebuild ? analysis->rebuild->fit : learned->fit;
    g_autoptr(BlField) field = NULL;
    outlines->regions = bl_classifier_regions(fit->classifier, grid, &field, cancellable);
    if (analysis->rebuild)
        outlines->original = boundary_of(learned->fit->classifier, grid, cancellable);

    if (learned->margin_level == 0 || (analysis->rebuild && !analysis->rebuild->same))
        return;
    if (fit->classifier != &fit->expansion->base) {
        g_clear_pointer(&field, bl_field_free);
        field = bl_classifier_field(&fit->expansion->base, grid, cancellable);
    }
    for (int positive = 0; positive <= 1; positive++)
        outlines->beyond_margin[positive] =
            bl_field_trace(field, positive ? +1 : -1, learned->margin_level);
}

static void trace_companions(BlOutlines *outlines, const BlGrid *grid, GCancellable *cancellable)
{
    const BlAnalysis *analysis = outlines->analysis;
    const BlScene *scene = analysis->scene;
    const BlFit *fit = analysis->learned->fit;
    if (fit->members) {
        const BlGrid coarser = bl_grid_covering(outlines->box, 2 * outlines->cell);
        outlines->members = bl_paths_new();
        for (guint i = 0; i < MIN(fit->members->len, MOST_MEMBERS); i++) {
            g_autoptr(BlPaths) member = boundary_of(
                &g_array_index(fit->members, BlMember, i).expansion->base, &coarser, cancellable);
            bl_paths_add_all(outlines->members, member);
        }
    }
    if (fit->surviving && analysis->facts.sample_size > 0)
        outlines->surviving = lines_across(fit->surviving, MOST_SURVIVORS, outlines->box);
    for (int i = 0; i < scene->pin_count; i++)
        outlines->pins[i] =
            boundary_of(analysis->pins[i]->learned->fit->classifier, grid, cancellable);

    if (bl_scene_shows_overlay(scene, BL_OVERLAY_TRUTH)) {
        g_autoptr(BlField) field =
            bl_field_new(grid, (BlSurface){.at = side_of, .function = scene->source}, cancellable);
        outlines->overlays[BL_OVERLAY_TRUTH] = bl_field_trace(field, +1, 0);
    }
    if (bl_scene_shows_overlay(scene, BL_OVERLAY_WIDEST) && fit->widest)
        outlines->overlays[BL_OVERLAY_WIDEST] = boundary_of(&fit->widest->base, grid, cancellable);
    if (bl_scene_shows_overlay(scene, BL_OVERLAY_VORONOI))
        outlines->overlays[BL_OVERLAY_VORONOI] =
            bl_voronoi_edges(analysis->learned->sample, bl_grid_box(grid));
    if (bl_scene_shows_overlay(scene, BL_OVERLAY_POSTERIOR)) {
        g_autoptr(GArray) lines = bl_analysis_posterior_lines(analysis, POSTERIOR_LINES);
        outlines->overlays[BL_OVERLAY_POSTERIOR] =
            lines_across(lines, POSTERIOR_LINES, outlines->box);
    }
}

BlOutlines *bl_outlines_new(const BlAnalysis *analysis, BlBox box, double cell,
                            GCancellable *cancellable)
{
    BlOutlines *outlines = g_new0(BlOutlines, 1);
    outlines->analysis = bl_analysis_ref(analysis);
    outlines->box = box;
    outlines->cell = cell;
    const BlGrid grid = bl_grid_covering(box, cell);
    trace_classifier(outlines, &grid, cancellable);
    trace_companions(outlines, &grid, cancellable);
    return outlines;
}

static void free_all(BlPaths **paths, int count)
{
    for (int i = 0; i < count; i++)
        g_clear_pointer(&paths[i], bl_paths_free);
}

void bl_outlines_free(BlOutlines *outlines)
{
    bl_analysis_unref(outlines->analysis);
    bl_regions_clear(&outlines->regions);
    free_all(outlines->beyond_margin, 2);
    free_all(&outlines->original, 1);
    free_all(&outlines->members, 1);
    free_all(&outlines->surviving, 1);
    free_all(outlines->overlays, BL_N_OVERLAYS);
    free_all(outlines->pins, BL_MAX_PINS);
    g_free(outlines);
}

gboolean bl_outlines_suit(const BlOutlines *outlines, const BlAnalysis *analysis, BlBox box,
                          double cell)
{
    return outlines->analysis == analysis && outlines->cell == cell &&
           bl_vec_equal(outlines->box.min, box.min) && bl_vec_equal(outlines->box.max, box.max);
}

/* The proof of Langford and Shawe-Taylor (2002) in one plane of weights: u runs along the drawn
 * classifier, and v across it, towards one point. Beside it, the trade that μ makes. */
#include "views/proofs/crowd.h"

#include "bounds/explain.h"
#include "io/csv-write.h"
#include "study/crowd-members.h"
#include "study/posterior.h"
#include "views/proofs/panels.h"
#include "views/space/space-parts.h"

#include <glib/gi18n.h>

#define PRIOR_DOTS 900
#define CROWD_DOTS 250
#define TRADE_STEPS 60
#define LEAST_MU 0.25
#define REACH 3.6 /* of the cloud, in standard deviations */
#define KEY_STEP 0.02

static double best_mu(const BlAnalysis *analysis, G_GNUC_UNUSED const BlSettings *dials)
{
    const double mu = bl_posterior_best(analysis, BL_POSTERIOR_CUT).mu;
    return mu > 0 ? mu : 1;
}

static const BlDial dial_mu = {
    .setting = {.key = "crowd-mu",
                .name = "μ",
                .help = N_("Nearness μ: how closely the random classifiers keep to the drawn one"),
                .logarithmic = TRUE,
                .initial = 2,
                .max = 1000,
                .slider_min = LEAST_MU,
                .slider_max = 200},
    .automatic = best_mu,
};

static const BlDial dial_point = {
    .setting = {.key = "crowd-point",
                .name = N_("Point"),
                .help =
                    N_("Whose wall is shown: from 0 for the smallest margin to 1 for the largest"),
                .initial = 0.5,
                .max = 1,
                .slider_max = 1},
};

static BlPosterior posterior_of(const BlViewInput *input)
{
    return (BlPosterior){BL_POSTERIOR_CUT,
                         bl_dial_shown(&input->state.dials, &dial_mu, input->analysis)};
}

/* The normalised margin of the point that is pointed at, or else of the dial's. */
static double margin_of(const BlViewInput *input)
{
    const BlTrained *trained = input->analysis->trained;
    const BlMargins *margins = input->analysis->facts->margins;
    const int index = input->pointed.kind == BL_ITEM_POINT
                          ? bl_trained_index_of(trained, input->pointed.index)
                          : -1;
    return index >= 0 ? trained->margins[index]
                      : margins->sorted[lround(bl_dial_get(&input->state.dials, &dial_point) *
                                               (margins->count - 1))];
}

static BlItem bound_item(void)
{
    return (BlItem){BL_ITEM_BOUND, bl_posterior_bound(BL_POSTERIOR_CUT)};
}

static gboolean shows_bound(const BlViewInput *input)
{
    return input->analysis->results->items[bound_item().index].status != BL_NOT_APPLICABLE &&
           !bl_set_has(input->state.hidden_bounds, bound_item().index);
}

static char *why_empty(const BlViewInput *input)
{
    const BlFacts *facts = input->analysis->facts;
    if (facts->refusal)
        return g_strdup(facts->refusal);
    if (!facts->margins && facts->sample_size > 0)
        return g_strdup_printf(_("%s has no margins, as it is not one kernel classifier"),
                               _(input->scene->config.learner->name));
    if (!facts->margins || facts->margins->count == 0 || input->analysis->trained->weight_norm == 0)
        return g_strdup(_("There is no boundary for a crowd to gather round"));
    return bl_view_state_shows(&input->state, BL_LAYER_MARGIN)
               ? NULL
               : g_strdup(_("The margin is hidden"));
}

static char *describe(const BlViewInput *input)
{
    char *reason = why_empty(input);
    if (reason)
        return reason;
    const BlPosterior posterior = posterior_of(input);
    const double margin = margin_of(input);
    g_autofree char *crowd =
        g_strdup_printf(_("The crowd beyond μ = %.3g costs %.3g: minus the logarithm of its share "
                          "of the prior, which is its KL divergence."),
                        posterior.mu, bl_posterior_cost(posterior));
    g_autofree char *point = g_strdup_printf(
        margin > 0 ? _("%.1f%% of it lies beyond the wall of a point with the normalised margin "
                       "%.2g. The proof rounds that up to the strip under the dotted line, %.1f%%.")
                   : _("%.1f%% of it gets this point wrong, whose normalised margin is %.2g. Where "
                       "the drawn "
                       "classifier errs, at least half the crowd does. The proof counts %.0f%%."),
        100 * bl_posterior_wedge(posterior.mu, margin), margin,
        100 * bl_posterior_error(posterior, margin));
    return g_strjoin(" ", crowd, point, NULL);
}

/* The v below which a classifier gets the point wrong. */
static double wall_at(double margin, double u)
{
    return -margin * u / sqrt(MAX(1 - margin * margin, 1e-6));
}

static void draw_dots(const BlPen *pen, const BlPlot *plot, const BlViewInput *input,
                      BlPosterior posterior, double margin)
{
    const BlTheme *theme = pen->theme;
    g_autofree BlVec3 *weights = g_new(BlVec3, PRIOR_DOTS);
    bl_posterior_draw((BlPosterior){BL_POSTERIOR_SHIFTED, 0}, input->analysis, (BlVec3){1, 0, 0},
                      weights, PRIOR_DOTS);
    for (int i = 0; i < PRIOR_DOTS; i++)
        bl_pen_dot(pen, bl_plot_to_page(plot, (BlVec){weights[i].x, weights[i].z}), 1.2,
                   bl_colour_faded(theme->muted, 0.45));
    bl_posterior_draw(posterior, input->analysis, (BlVec3){1, 0, 0}, weights, CROWD_DOTS);
    for (int i = 0; i < CROWD_DOTS; i++) {
        const BlVec at = bl_plot_to_page(plot, (BlVec){weights[i].x, weights[i].y});
        if (isnan(margin) || weights[i].y > wall_at(margin, weights[i].x))
            bl_pen_dot(pen, at, 2, theme->kept);
        else
            bl_mark_draw(pen, BL_MARK_ERROR, at, 2);
    }
}

void bl_crowd_draw_plane(const BlPen *pen, const BlViewInput *input, BlRect area, double mu,
                         double own_margin)
{
    const BlTheme *theme = pen->theme;
    const BlPosterior posterior = {BL_POSTERIOR_CUT, mu};
    const gboolean has_wall = !isnan(own_margin);
    const double margin = has_wall ? own_margin : 0;
    const double end = MAX(5, 1.3 * posterior.mu + 1);
    const BlPlot plot = {.rect = bl_plot_area(area), .range = {{-REACH, -REACH}, {end, REACH}}};
    const BlRect rect = plot.rect;
    const double bottom = rect.y + rect.height;
    const BlVec corner = bl_plot_to_page(
        &plot, (BlVec){posterior.mu, CLAMP(wall_at(margin, posterior.mu), -REACH, REACH)});
    bl_pen_clip(pen, rect);
    bl_pen_box(pen, (BlRect){corner.x, rect.y, rect.width, rect.height}, 0,
               bl_colour_faded(theme->kept, 0.08));
    const BlVec wall[] = {{-REACH, wall_at(margin, -REACH)}, {end, wall_at(margin, end)}};
    const double lowest = MIN(MIN(wall[0].y, wall[1].y), -REACH);
    const BlVec wrong[] = {wall[0], wall[1], {end, lowest}, {-REACH, lowest}};
    for (gsize i = 0; i < G_N_ELEMENTS(wrong) && has_wall; i++)
        bl_plot_line_to(pen, &plot, wrong[i]);
    bl_pen_fill(pen, bl_colour_faded(theme->error, 0.08));
    draw_dots(pen, &plot, input, posterior, own_margin);
    bl_plot_vertical(pen, &plot, posterior.mu, (BlStroke){theme->kept, 1.6, BL_SOLID});
    if (has_wall)
        bl_pen_line(pen, bl_plot_to_page(&plot, wall[0]), bl_plot_to_page(&plot, wall[1]),
                    (BlStroke){theme->accent, 2, BL_SOLID});
    if (margin > 0)
        bl_pen_line(pen, corner, (BlVec){rect.x + rect.width, corner.y},
                    (BlStroke){theme->error, 1.6, BL_DOTTED});

    BlLabels labels = {.within = rect};
    const BlVec start =
        bl_plot_to_page(&plot, (BlVec){-REACH, CLAMP(wall[0].y, -REACH / 2, REACH / 2)});
    bl_proof_label(&labels, pen, _("the crowd"), theme->kept,
                   (BlVec[]){{corner.x + 6, rect.y + 11}}, 1);
    bl_proof_label(&labels, pen, _("the prior"), theme->muted,
                   (BlVec[]){{rect.x, rect.y + 11}, {rect.x, rect.y + 28}}, 2);
    if (has_wall) {
        bl_proof_label(&labels, pen, _("wrong on the point"), theme->error,
                       (BlVec[]){{rect.x, bottom - 11}}, 1);
        bl_proof_label(&labels, pen, _("its wall"), theme->accent,
                       (BlVec[]){{rect.x, start.y - 11}, {rect.x, start.y + 16}}, 2);
    }
    if (margin > 0)
        bl_proof_label(&labels, pen, _("strip"), theme->error,
                       (BlVec[]){{rect.x + rect.width, corner.y + 11}}, 1);
    cairo_restore(pen->cr);
    bl_plot_axes(pen, &plot, _("towards the classifier"),
                 rect.height > 130 && has_wall ? _("towards the point") : "", FALSE);
}

static double last_mu(const BlAnalysis *analysis)
{
    return MIN(MAX(4 * best_mu(analysis, NULL), 10), dial_mu.setting.max);
}

typedef struct {
    BlVec errors[TRADE_STEPS + 1], costs[TRADE_STEPS + 1], bounds[TRADE_STEPS + 1];
} Trade;

/* Free it with g_atomic_rc_box_release. */
static Trade *trade_of(const BlViewInput *input)
{
    const BlMargins *margins = input->analysis->facts->margins;
    g_autoptr(BlKey) key = bl_trained_key(input->analysis->trained, "trade");
    bl_key_add_number(key, margins->delta);
    Trade *trade = bl_work_find(&input->work, key);
    if (trade)
        return trade;
    trade = g_atomic_rc_box_new(Trade);
    for (int i = 0; i <= TRADE_STEPS; i++) {
        const BlPosterior posterior = {
            BL_POSTERIOR_CUT,
            LEAST_MU * pow(last_mu(input->analysis) / LEAST_MU, (double)i / TRADE_STEPS)};
        const BlMarginOptimum at = bl_posterior_trade(posterior, margins);
        trade->errors[i] = (BlVec){posterior.mu, at.empirical};
        trade->costs[i] = (BlVec){posterior.mu, bl_posterior_cost(posterior)};
        trade->bounds[i] = (BlVec){posterior.mu, at.value};
    }
    bl_work_keep(&input->work, key, trade, g_atomic_rc_box_release, sizeof *trade);
    return trade;
}

static void fill_under(const BlPen *pen, const BlPlot *plot, const BlVec *curve, BlColour colour)
{
    bl_plot_line_to(pen, plot, (BlVec){curve[0].x, 0});
    for (int i = 0; i <= TRADE_STEPS; i++)
        bl_plot_line_to(pen, plot, curve[i]);
    bl_plot_line_to(pen, plot, (BlVec){curve[TRADE_STEPS].x, 0});
    bl_pen_fill(pen, colour);
}

static void draw_bound(const BlPen *pen, const BlViewInput *input, const BlPlot *plot,
                       const Trade *trade, BlLabels *labels)
{
    const BlTheme *theme = pen->theme;
    const BlPosterior posterior = posterior_of(input);
    const BlMargins *margins = input->analysis->facts->margins;
    const double value = bl_posterior_trade(posterior, margins).value;
    const BlVec at = bl_plot_to_page(plot, (BlVec){posterior.mu, value});
    bl_chart_draw_curve(
        pen, input, plot,
        &(BlChartCurve){trade->bounds, TRADE_STEPS + 1, {theme->ink, 2, BL_SOLID}, bound_item()});
    if (margins->distribution.mu > 0) {
        const BlVec lowest =
            bl_plot_to_page(plot, (BlVec){margins->distribution.mu, margins->distribution.value});
        g_autofree char *least = bl_format_bound(margins->distribution.value);
        g_autofree char *words = g_strdup_printf(_("lowest %s"), least);
        bl_shape_draw(pen, BL_DIAMOND, lowest, theme->ink);
        bl_proof_label(labels, pen, words, theme->ink, &(BlVec){lowest.x - 12, lowest.y + 17}, 1);
    }
    bl_pen_dot(pen, at, 5.5, theme->kept);
    bl_pen_dot(pen, at, 3.2, theme->background);
    g_autofree char *number = bl_format_bound(value);
    g_autofree char *label = g_strdup_printf(_("bound on the crowd %s"), number);
    bl_proof_label(labels, pen, label, theme->ink,
                   (BlVec[]){{at.x - 40, at.y - 24}, {at.x + 9, at.y + 16}}, 2);
}

static void draw_trade(const BlPen *pen, const BlViewInput *input, const BlPlot *plot)
{
    const BlTheme *theme = pen->theme;
    const BlRect rect = plot->rect;
    Trade *trade = trade_of(input);
    BlVec costs[TRADE_STEPS + 1];
    for (int i = 0; i <= TRADE_STEPS; i++)
        costs[i] =
            (BlVec){trade->costs[i].x, trade->costs[i].y / input->analysis->facts->sample_size};
    bl_plot_axes(pen, plot, _("tightness μ"), _("risk"), TRUE);
    bl_pen_clip(pen, rect);
    if (shows_bound(input))
        fill_under(pen, plot, trade->bounds, bl_colour_faded(theme->kept, 0.13));
    fill_under(pen, plot, trade->errors, bl_colour_mix(theme->background, theme->error, 0.25));
    bl_chart_draw_curve(
        pen, input, plot,
        &(BlChartCurve){trade->errors, TRADE_STEPS + 1, {theme->error, 1.6, BL_SOLID}, BL_NO_ITEM});
    bl_chart_draw_curve(
        pen, input, plot,
        &(BlChartCurve){costs, TRADE_STEPS + 1, {theme->kept, 1.6, BL_DASHED}, BL_NO_ITEM});
    bl_plot_vertical(pen, plot, posterior_of(input).mu, (BlStroke){theme->kept, 1.6, BL_SOLID});
    BlLabels labels = {.within = rect};
    if (shows_bound(input))
        draw_bound(pen, input, plot, trade, &labels);
    const double bottom = rect.y + rect.height;
    bl_proof_label(&labels, pen, _("its errors"), theme->error, (BlVec[]){{rect.x, bottom - 16}},
                   1);
    bl_proof_label(
        &labels, pen, _("its cost / m"), theme->kept,
        (BlVec[]){{rect.x + rect.width, bottom - 16}, {rect.x + rect.width, bottom - 34}}, 2);
    cairo_restore(pen->cr);
    g_atomic_rc_box_release(trade);
}

static BlPlot plot_of_trade(const BlAnalysis *analysis, BlRect area)
{
    return (BlPlot){bl_plot_area(area), {{LEAST_MU, 0}, {last_mu(analysis), 1}}, .log_x = TRUE};
}

void bl_crowd_draw_trade(const BlPen *pen, const BlViewInput *input, BlRect area, double mu)
{
    const BlPlot plot = plot_of_trade(input->analysis, area);
    BlViewInput posed = *input;
    bl_dial_set(&posed.state.dials, &dial_mu, mu);
    draw_trade(pen, &posed, &plot);
}

typedef struct {
    BlPlot trade;
    double mu;
} Layout;

static void draw(const BlPen *pen, const BlViewInput *input, BlRect area)
{
    const BlFacts *facts = input->analysis->facts;
    const BlRect rest = bl_proof_begin(
        &bl_view_crowd, pen, input, area,
        facts->margins || facts->sample_size == 0 || facts->refusal ? NULL : _("Use the SVM"));
    if (rest.width == 0)
        return;
    BlRect panels[2];
    bl_split_panels(rest, panels);
    const Layout layout = {plot_of_trade(input->analysis, panels[1]), posterior_of(input).mu};
    bl_hit_map_keep_layout(pen->hits, &layout, sizeof layout);
    bl_crowd_draw_plane(pen, input, panels[0], layout.mu, margin_of(input));
    draw_trade(pen, input, &layout.trade);
}

/* On the chart μ goes to the pointer. Elsewhere it follows the move, at the chart's scale. */
static void on_move(gconstpointer data, const BlMove *move, BlSettings *dials)
{
    const Layout *layout = data;
    const BlPlot *plot = &layout->trade;
    const double own = bl_dial_get(dials, &dial_mu);
    if (move->by_key && move->to.y != 0) {
        bl_dial_set(dials, &dial_point,
                    bl_dial_get(dials, &dial_point) - copysign(KEY_STEP, move->to.y));
        return;
    }
    const double factor =
        pow(plot->range.max.x / LEAST_MU, (move->to.x - move->from.x) / plot->rect.width);
    const double mu = !move->by_key && bl_rect_contains(plot->rect, move->start)
                          ? bl_plot_from_page(plot, move->to).x
                          : (own > 0 ? own : layout->mu) * factor;
    bl_dial_set(dials, &dial_mu, CLAMP(mu, LEAST_MU, plot->range.max.x));
}

static BlStroke member_stroke(const BlTheme *theme)
{
    return (BlStroke){bl_colour_faded(theme->kept, 0.4), 0.9, BL_SOLID};
}

static void draw_members(const BlPen *pen, const BlPlot *plot, const BlViewInput *input)
{
    g_autoptr(BlPaths) paths =
        bl_crowd_members(input->analysis, posterior_of(input).mu, plot->range, &input->work);
    for (int i = 0; i < bl_paths_count(paths); i++) {
        const BlPath path = bl_paths_get(paths, i);
        for (int vertex = 0; vertex < path.count; vertex++)
            bl_plot_line_to(pen, plot, path.vertices[vertex]);
        bl_pen_stroke(pen, member_stroke(pen->theme));
    }
}

static void add_to_legend(GArray *legend, const BlViewInput *input, const BlTheme *theme)
{
    if (input->analysis->trained->fit->expansion)
        bl_legend_add_stroke(legend, BL_SIGN_CURVE, member_stroke(theme),
                             bl_word_item("stochastic"), g_strdup(_("members of the crowd")));
}

static char *write_csv(const BlViewInput *input)
{
    Trade *trade = trade_of(input);
    GString *csv = g_string_new("mu,errors,cost,bound\n");
    for (int i = 0; i <= TRADE_STEPS; i++) {
        bl_csv_add_number(csv, trade->errors[i].x);
        bl_csv_add_number(csv, trade->errors[i].y);
        bl_csv_add_number(csv, trade->costs[i].y);
        bl_csv_add_number(csv, shows_bound(input) ? trade->bounds[i].y : NAN);
        bl_csv_end_row(csv);
    }
    g_atomic_rc_box_release(trade);
    return g_string_free(csv, FALSE);
}

static void pose(double share, const BlAnalysis *still, G_GNUC_UNUSED BlScene *scene,
                 BlSettings *dials)
{
    bl_dial_set(dials, &dial_mu, LEAST_MU * pow(last_mu(still) / (2 * LEAST_MU), share));
}

const BlView bl_view_crowd = {
    .id = "crowd",
    .name = N_("The crowd"),
    .guide =
        N_("Each dot is a classifier. The prior is a normal cloud of them, and the crowd is its "
           "part near the learner’s own. Each point makes a wall, beyond which classifiers "
           "get it wrong. Drag to tighten the crowd."),
    .natural_size = {760, 420},
    .draw = draw,
    .describe = describe,
    .needs = {.why_empty = why_empty,
              .remedy = bl_use_the_svm,
              .dials = (const BlDial *const[]){&dial_mu, &dial_point, NULL},
              .presets = (const BlPreset[]){{N_("Best μ"), .values = {{&dial_mu, 0}}}, {0}}},
    .placing = {.question = BL_ASKS_MARGIN},
    .pointer = {.highlights = BL_ITEM_BIT(BL_ITEM_POINT) | BL_ITEM_BIT(BL_ITEM_BOUND) |
                              BL_ITEM_BIT(BL_ITEM_REMEDY),
                .move = on_move},
    .over_data = {draw_members, .add_to_legend = add_to_legend},
    .exports =
        {.caption =
             N_("The prior on classifiers, the crowd beyond μ, and the wall of one point. Beside "
                "them, the crowd’s errors, its cost and the bound on its risk, against μ."),
         .write = {[BL_FORMAT_CSV] = write_csv},
         .omits_hidden = TRUE,
         .states_bound = shows_bound,
         .animation = {"crowd", N_("The crowd tightens"), N_("μ rises from frame to frame."),
                       pose}},
};

/* The p-versus-p̂ curves. */
#include "bounds/explain.h"
#include "io/csv-write.h"
#include "study/prior-curves.h"
#include "views/charts/chart.h"
#include "views/charts/trials-table.h"

#include <glib/gi18n.h>

#define SAMPLES 72
#define CSV_STEPS 200
#define NEIGHBOURS 3 /* faint curves in the small chart */
#define LEAST_TOP 1.2
#define ROOMY_PLOT 65000 /* an area large enough to name every curve */

typedef double (*Formula)(const BlPriorCurves *curves, int curve, double expected);

typedef struct {
    BlChartCurve line;
    BlVec vertices[SAMPLES];
    Formula formula;
    int curve;
} Curve;

typedef struct {
    const BlPen *pen;
    const BlViewInput *input;
    BlPriorCurves values;
    BlPlot plot;
    int count, family; /* the paper's curves come first */
    Curve curves[BL_MAX_PRIOR_CURVES + 1];
} Chart;

static double p_at(G_GNUC_UNUSED const BlViewInput *input, BlRect area, BlVec at)
{
    const BlPlot plot = {.rect = bl_plot_area(area), .range = {{0, 0}, {1, 1}}};
    const BlSetting *setting = &bl_setting_prior;
    const double p = round(1000 * bl_plot_from_page(&plot, at).x) / 1000;
    return CLAMP(p, setting->slider_min, setting->slider_max);
}

static gboolean shows(const BlViewInput *input, const char *id)
{
    return !bl_set_has(input->state.hidden_bounds, bl_bound_index(id)) &&
           bl_view_state_shows(&input->state, BL_LAYER_KEPT);
}

static gboolean is_small(const BlViewInput *input)
{
    return !input->staged && !input->standalone;
}

static BlItem item_of(const char *id)
{
    return (BlItem){BL_ITEM_BOUND, bl_bound_index(id)};
}

static BlVec value_on(const Chart *chart, const Curve *curve, double p)
{
    return (BlVec){p, curve->formula(&chart->values, curve->curve, MAX(p, 1e-12))};
}

static void add_curve(Chart *chart, int index, Formula formula, BlStroke stroke, BlItem item)
{
    Curve *curve = &chart->curves[chart->count++];
    *curve = (Curve){
        .line = {curve->vertices, SAMPLES, stroke, item}, .formula = formula, .curve = index};
    /* Dense at both ends, where the curves are steep. */
    for (int i = 0; i < SAMPLES; i++)
        curve->vertices[i] = value_on(chart, curve, pow(sin(G_PI_2 * (i + 1) / (SAMPLES + 1)), 4));
}

static BlStroke family_stroke(const Chart *chart, int index)
{
    const BlTheme *theme = chart->pen->theme;
    if (!chart->input->standalone)
        return (BlStroke){bl_colour_faded(theme->muted, is_small(chart->input) ? 0.35 : 0.6), 1,
                          BL_SOLID};
    const BlColour hue =
        bl_colour_mix(theme->truth, theme->other, (double)index / (BL_MAX_PRIOR_CURVES - 2));
    return (BlStroke){bl_colour_mix(hue, theme->background, 0.2), 1,
                      bl_chart_dash(theme, index, BL_SOLID)};
}

/* The shape that marks this curve's minimum in an exported figure. */
static int shape_of(const Chart *chart, int index)
{
    return index < chart->family ? BL_FIRST_HOLLOW_SHAPE + index : 1 + index - chart->family;
}

static gboolean is_exact_selected(const BlViewInput *input)
{
    return input->state.selected == bl_bound_index("compression-prior-exact");
}

/* With more than half of the points kept, only the exact form has a value. */
static gboolean has_exact(const BlAnalysis *analysis)
{
    const BlResult *exact = bl_results_find(analysis->results, "compression-prior-exact");
    return exact->status != BL_NOT_APPLICABLE && !exact->vacuity;
}

/* The small chart has one curve for this sample, unless the user has asked for the other too. */
static gboolean draws_exact(const Chart *chart)
{
    const BlViewInput *input = chart->input;
    return has_exact(input->analysis) && shows(input, "compression-prior-exact") &&
           (!is_small(input) || !chart->values.last_is_current || is_exact_selected(input) ||
            bl_set_has(input->state.starred, bl_bound_index("compression-prior-exact")));
}

/* Of the paper's curves, the small chart keeps those next to this sample's, or else the lowest. */
static void choose_shares(Chart *chart)
{
    const BlFacts *facts = chart->input->analysis->facts;
    double *shares = chart->values.observed;
    const double own = (double)facts->compression_size / MAX(facts->sample_size, 1);
    chart->family = BL_MAX_PRIOR_CURVES - 1;
    if (is_small(chart->input)) {
        int first = 0;
        while (chart->values.last_is_current && shows(chart->input, "compression-prior") &&
               first + NEIGHBOURS < chart->family && shares[first + 1] < own)
            first++;
        memmove(shares, shares + first, NEIGHBOURS * sizeof *shares);
        chart->family = NEIGHBOURS;
    }
    shares[chart->family] = own;
}

static void add_curves(Chart *chart)
{
    const BlTheme *theme = chart->pen->theme;
    choose_shares(chart);
    for (int i = 0; i < chart->family; i++)
        add_curve(chart, i, bl_prior_curves_at, family_stroke(chart, i), BL_NO_ITEM);
    if (chart->values.last_is_current && shows(chart->input, "compression-prior"))
        add_curve(chart, chart->family, bl_prior_curves_at,
                  (BlStroke){theme->accent, 2.4, BL_SOLID}, item_of("compression-prior"));
    if (draws_exact(chart))
        add_curve(chart, chart->family, bl_prior_curves_exact_at,
                  (BlStroke){theme->weights, 2, theme->grey ? BL_DASH_DOT : BL_SOLID},
                  item_of("compression-prior-exact"));
}

static BlVec lowest_point(const Chart *chart, const Curve *curve)
{
    return bl_plot_to_page(&chart->plot,
                           value_on(chart, curve, chart->values.observed[curve->curve]));
}

/* The value of (2), if it is on show; else NAN. */
static double uniform_level(const Chart *chart)
{
    const double value = bl_results_find(chart->input->analysis->results, "compression-set")->value;
    return chart->values.last_is_current && (!is_small(chart->input) || draws_exact(chart)) &&
                   shows(chart->input, "compression-set") && value < chart->plot.range.max.y
               ? value
               : NAN;
}

static BlStroke level_stroke(const BlTheme *theme)
{
    return (BlStroke){theme->kept, 1.4, BL_DASHED};
}

/* The p at which the exact form beats (2), from x to y. It is convex, so they are one range, which
 * may be empty. */
static BlVec advantage(const Chart *chart)
{
    const double level =
        shows(chart->input, "compression-prior-exact") ? uniform_level(chart) : NAN;
    BlVec range = {INFINITY, -INFINITY};
    for (int step = 1; step < 1000 && !isnan(level); step++)
        if (bl_prior_curves_exact_at(&chart->values, chart->family, step / 1000.0) < MIN(level, 1))
            range = (BlVec){MIN(range.x, step / 1000.0), step / 1000.0};
    return range;
}

static BlColour advantage_colour(const BlTheme *theme)
{
    return bl_colour_faded(theme->weights, theme->grey ? 0.24 : 0.15);
}

static void shade_advantage(const Chart *chart)
{
    const BlRect rect = chart->plot.rect;
    const BlVec range = advantage(chart);
    if (range.x <= range.y)
        bl_pen_box(chart->pen,
                   (BlRect){rect.x + range.x * rect.width, rect.y,
                            MAX((range.y - range.x) * rect.width, 1), rect.height},
                   0, advantage_colour(chart->pen->theme));
}

static char *value_text(const BlViewInput *input, const char *id)
{
    return shows(input, id) ? bl_format_bound(bl_results_find(input->analysis->results, id)->value)
                            : g_strdup("?");
}

static char *usual_reading(const BlViewInput *input)
{
    const BlAnalysis *analysis = input->analysis;
    const gboolean has_own = bl_prior_curves(analysis).last_is_current;
    if (!has_own && !has_exact(analysis)) {
        g_autofree char *reason = bl_result_reason(
            bl_results_find(analysis->results, "compression-prior-exact"), analysis->facts);
        return g_strdup_printf(_("There is no curve to draw. The reason: %s."), reason);
    }
    g_autofree char *value =
        value_text(input, is_exact_selected(input) || !has_own ? "compression-prior-exact"
                                                               : "compression-prior");
    return g_strdup_printf(has_own ? _("Guess {p} = {#p}, share kept {p̂} = {#p̂}: bound %s")
                                   : _("Over half are kept: {p̂} = {#p̂}. The exact form gives %s"),
                           value);
}

static char *describe(const BlViewInput *input)
{
    const BlPriorCurves curves = bl_prior_curves(input->analysis);
    return g_strdup_printf(_("Each curve is lowest where the guess p equals the share kept. There "
                             "are %d curves, and p is %g."),
                           curves.count, input->analysis->facts->prior);
}

/* Marks the curve that is nearest the cursor, and returns its value there; or NULL. */
static char *read_at_cursor(const Chart *chart)
{
    BlVec cursor;
    if (chart->count <= 0 || !bl_chart_cursor(chart->input, &chart->plot, &cursor))
        return NULL;
    const double p = CLAMP(round(1000 * cursor.x) / 1000, 0.001, 0.999);
    const Curve *nearest = chart->curves;
    for (const Curve *curve = chart->curves; curve < chart->curves + chart->count; curve++)
        if (fabs(value_on(chart, curve, p).y - cursor.y) <
            fabs(value_on(chart, nearest, p).y - cursor.y))
            nearest = curve;
    const BlVec value = value_on(chart, nearest, p);
    bl_pen_circle(chart->pen, bl_plot_to_page(&chart->plot, value), 4.5);
    bl_pen_stroke(chart->pen, (BlStroke){chart->pen->theme->ink, 1.8, BL_SOLID});
    g_autofree char *bound = bl_format_bound(value.y);
    return g_strdup_printf(nearest->formula == bl_prior_curves_at
                               ? _("At {p} = %g and {p̂} = %.3g: bound %s")
                               : _("At {p} = %g and {p̂} = %.3g: exact %s"),
                           p, chart->values.observed[nearest->curve], bound);
}

static void label_own_curve(const Chart *chart, BlLabels *labels)
{
    const BlPen *pen = chart->pen;
    const BlRect rect = chart->plot.rect;
    const BlText style = {
        .size = BL_TEXT_SMALL, .colour = pen->theme->kept, .bold = TRUE, .on_plate = TRUE};
    if (chart->count > chart->family) {
        const BlVec at = lowest_point(chart, &chart->curves[chart->family]);
        const double width = bl_pen_measure(pen, _("lowest at p = p̂"), style).x;
        const double left = CLAMP(at.x - 8, rect.x + 3, rect.x + rect.width - width - 4);
        bl_labels_place(labels, pen, _("lowest at p = p̂"), style,
                        (BlVec[]){{left, at.y + 16}, {left, at.y + 22}, {left + 12, at.y - 18}}, 3);
    }
    const double x =
        bl_plot_to_page(&chart->plot, (BlVec){chart->input->analysis->facts->prior, 0}).x;
    const double width = bl_pen_measure(pen, _("guess p"), style).x;
    bl_labels_place(labels, pen, _("guess p"),
                    (BlText){.size = BL_TEXT_SMALL, .colour = pen->theme->accent, .on_plate = TRUE},
                    (BlVec[]){{x + 4, rect.y + rect.height - 9},
                              {x + 4, rect.y + 9},
                              {x - width - 4, rect.y + 9}},
                    3);
}

static void label_curves(const Chart *chart, BlLabels *labels)
{
    const BlPen *pen = chart->pen;
    if (is_small(chart->input))
        label_own_curve(chart, labels);
    for (int i = chart->family; i < chart->count && (!is_small(chart->input) || draws_exact(chart));
         i++) {
        const Curve *curve = &chart->curves[i];
        bl_chart_label_curve(pen, labels, &chart->plot, &curve->line, i == chart->family ? 33 : 44,
                             _(bl_bound_at(curve->line.item.index)->name));
    }
    const BlVec corner = bl_plot_to_page(&chart->plot, (BlVec){1, 1});
    bl_labels_place(labels, pen, bl_status_name(BL_VACUOUS),
                    (BlText){.size = BL_TEXT_SMALL, .colour = pen->theme->muted, .align = 1},
                    &(BlVec){corner.x - 5, corner.y - 9}, 1);
    for (int i = chart->family - 1;
         i >= 0 && (chart->plot.rect.width * chart->plot.rect.height > ROOMY_PLOT ||
                    chart->count == chart->family || !chart->values.last_is_current);
         i--) {
        const BlVec at = lowest_point(chart, &chart->curves[i]);
        const BlVec places[] = {
            {at.x, at.y - 12}, {at.x, at.y + 12}, {at.x + 30, at.y + 10}, {at.x + 30, at.y - 12}};
        g_autofree char *label = g_strdup_printf("p̂ = %g", chart->values.observed[i]);
        bl_labels_place(
            labels, pen, label,
            (BlText){
                .size = BL_TEXT_SMALL, .colour = pen->theme->muted, .align = 0.5, .on_plate = TRUE},
            places, G_N_ELEMENTS(places));
    }
}

static void draw_uniform_level(const Chart *chart, BlLabels *labels, GArray *obstacles)
{
    const BlResult *set = bl_results_find(chart->input->analysis->results, "compression-set");
    if (isnan(uniform_level(chart)))
        return;
    shade_advantage(chart);
    const BlVec ends[] = {{0, set->value}, {1, set->value}};
    const BlChartCurve level = {ends, 2, level_stroke(chart->pen->theme),
                                item_of("compression-set")};
    bl_chart_draw_curve(chart->pen, chart->input, &chart->plot, &level);
    if (chart->input->standalone)
        return;
    const BlVec end = bl_plot_to_page(&chart->plot, ends[1]);
    bl_labels_place(labels, chart->pen, _(set->bound->name),
                    (BlText){.size = BL_TEXT_SMALL, .colour = level.stroke.colour, .align = 1},
                    (BlVec[]){{end.x - 4, end.y + 9}, {end.x - 4, end.y - 9}}, 2);
    bl_chart_sample_curve(&chart->plot, &level, obstacles);
}

static BlRect place_key(const Chart *chart, BlRect area, BlRect body)
{
    const BlTheme *theme = chart->pen->theme;
    g_autoptr(GArray) key = bl_legend_new();
    for (int i = 0; i < chart->count; i++) {
        const Curve *curve = &chart->curves[i];
        const double share = chart->values.observed[curve->curve];
        bl_chart_add_to_key(key, BL_SIGN_CURVE, curve->line.stroke, shape_of(chart, i),
                            i < chart->family
                                ? g_strdup_printf("p̂ = %g", share)
                                : g_strdup_printf("%s, p̂ = %.3g",
                                                  _(bl_bound_at(curve->line.item.index)->name),
                                                  share));
    }
    if (!isnan(uniform_level(chart)))
        bl_chart_add_to_key(key, BL_SIGN_CURVE, level_stroke(theme), 0,
                            g_strdup(_(bl_bound_at(bl_bound_index("compression-set"))->name)));
    bl_chart_add_to_key(key, BL_SIGN_TICK,
                        (BlStroke){bl_colour_faded(theme->accent, 0.6), 1.2, BL_SOLID}, 0,
                        g_strdup_printf("p = %g", chart->input->analysis->facts->prior));
    if (advantage(chart).x <= advantage(chart).y)
        bl_chart_add_to_key(key, BL_SIGN_SWATCH, (BlStroke){.colour = advantage_colour(theme)}, 0,
                            g_strdup(_("the exact form is lowest")));
    bl_chart_add_to_key(key, BL_SIGN_SWATCH,
                        (BlStroke){.colour = bl_colour_faded(theme->faint, 0.5)}, 0,
                        g_strdup(bl_status_name(BL_VACUOUS)));
    return bl_chart_place_key(chart->pen, chart->input, area, body, key);
}

static void draw_handle(const Chart *chart, BlVec handle)
{
    const BlPen *pen = chart->pen;
    if (handle.y > chart->plot.rect.y) {
        bl_pen_dot(pen, handle, 6.5, pen->theme->accent);
        bl_pen_dot(pen, handle, 4.2, pen->theme->background);
    } else { /* its value is off the top */
        bl_pen_polygon(pen, (BlVec){handle.x, handle.y + 3}, 7, 3, G_PI_2);
        bl_pen_fill(pen, pen->theme->accent);
    }
}

static BlVec handle_of(const Chart *chart)
{
    const double p = chart->input->analysis->facts->prior;
    const int curve = is_exact_selected(chart->input) ? chart->count - 1 : chart->family;
    const BlVec at = bl_plot_to_page(&chart->plot, chart->count > chart->family
                                                       ? value_on(chart, &chart->curves[curve], p)
                                                       : (BlVec){p, 0});
    return (BlVec){at.x, MAX(at.y, chart->plot.rect.y)};
}

/* It rises in steps, so that it seldom moves in a drag. */
static double top_of(const Chart *chart)
{
    const BlPriorCurves *values = &chart->values;
    const Curve *own = &chart->curves[MIN(chart->family, chart->count - 1)];
    double top = is_small(chart->input)
                     ? LEAST_TOP
                     : MAX(2, 1.25 * bl_prior_curves_at(values, chart->family - 1, 0.5));
    const double lowest = value_on(chart, own, values->observed[own->curve]).y;
    while (top < LEAST_TOP * lowest && isfinite(lowest))
        top *= 2;
    return top;
}

static void draw(const BlPen *pen, const BlViewInput *input, BlRect area)
{
    const BlTheme *theme = pen->theme;
    Chart chart = {.pen = pen, .input = input, .values = bl_prior_curves(input->analysis)};
    g_autofree char *title = g_strdup_printf(_("“With a prior” at m = %d, δ = %g"),
                                             chart.values.sample_size, chart.values.delta);
    const BlRect body = bl_view_heading(pen, input, area, title);
    g_autofree char *usual = usual_reading(input);
    const BlRect strip = bl_chart_reading_area(pen, input, body, usual, 1);
    add_curves(&chart);
    const double top = bl_view_max_of_frames(input, "highest bound", top_of(&chart));
    const BlRect rest = bl_rect_inset(body, 0, strip.height + 2, 0, 0);
    chart.plot.range = (BlBox){{0, 0}, {1, top}};
    const BlRect rect = chart.plot.rect =
        input->standalone ? place_key(&chart, area, rest) : bl_plot_area(rest);
    bl_pen_box(pen, (BlRect){rect.x, rect.y, rect.width, rect.height * (1 - 1 / top)}, 0,
               bl_colour_faded(theme->faint, 0.35));
    bl_plot_axes(pen, &chart.plot, _("p, the share expected to be kept"), _("bound"), TRUE);
    const BlVec handle = handle_of(&chart);
    g_autoptr(GArray) obstacles = g_array_new(FALSE, FALSE, sizeof(BlVec));
    for (int i = chart.family; i < chart.count; i++)
        bl_chart_sample_curve(&chart.plot, &chart.curves[i].line, obstacles);
    BlLabels labels = {.within = rect, .obstacles = obstacles};
    bl_labels_avoid(&labels, bl_rect_around(handle, 7));
    for (int i = chart.family; i < chart.count; i++)
        bl_labels_avoid(&labels, bl_rect_around(lowest_point(&chart, &chart.curves[i]), 4));
    bl_pen_clip(pen, rect);
    draw_uniform_level(&chart, &labels, obstacles);
    bl_plot_vertical(pen, &chart.plot, input->analysis->facts->prior,
                     (BlStroke){bl_colour_faded(theme->accent, 0.6),
                                bl_is_lit(input, bl_word_item("p"), BL_TOPIC_NONE) ? 4 : 1.2,
                                BL_SOLID});
    for (const Curve *curve = chart.curves; curve < chart.curves + chart.count; curve++) {
        const gboolean lit =
            curve >= chart.curves + chart.family && bl_is_lit(input, BL_NO_ITEM, BL_TOPIC_KEPT);
        bl_chart_draw_curve(pen, input, &chart.plot, &curve->line);
        if (!input->standalone)
            bl_pen_dot(pen, lowest_point(&chart, curve), (lit ? 4 : 1.2) + curve->line.stroke.width,
                       is_small(input) && curve == chart.curves + chart.family
                           ? theme->kept
                           : curve->line.stroke.colour);
    }
    for (int i = 0; i < chart.count && input->standalone; i++)
        bl_shape_draw(pen, shape_of(&chart, i), lowest_point(&chart, &chart.curves[i]),
                      chart.curves[i].line.stroke.colour);
    if (!input->standalone)
        label_curves(&chart, &labels);
    g_autofree char *at_cursor = read_at_cursor(&chart);
    cairo_restore(pen->cr);
    if (!input->standalone)
        draw_handle(&chart, handle);
    bl_chart_write_reading(pen, input, strip, at_cursor ? at_cursor : usual);
}

static char *write_csv(const BlViewInput *input)
{
    const BlAnalysis *analysis = input->analysis;
    const BlPriorCurves curves = bl_prior_curves(analysis);
    const BlAssumptions assumes = bl_results_find(analysis->results, "compression-prior")->assumes;
    GString *csv = g_string_new("p_hat,p,bound,exact,");
    bl_csv_add_assumption_headings(csv);
    bl_csv_end_row(csv);
    for (int curve = 0; curve < curves.count; curve++) {
        const double observed = curves.observed[curve];
        gboolean repeats = FALSE;
        for (int earlier = 0; earlier < curve; earlier++)
            repeats |= curves.observed[earlier] == observed;
        /* An even grid of p, with the curve's own minimum put in where it falls between. */
        for (int half_step = 1; half_step < 2 * CSV_STEPS && !repeats; half_step++) {
            const double below = floor(half_step / 2.0) / CSV_STEPS;
            const double above = ceil(half_step / 2.0) / CSV_STEPS;
            if (below != above && !(below < observed && observed < above))
                continue;
            const double p = below == above ? below : observed;
            bl_csv_add_number(csv, observed);
            bl_csv_add_number(csv, p);
            bl_csv_add_number(csv, bl_prior_curves_at(&curves, curve, p));
            bl_csv_add_number(csv, bl_prior_curves_exact_at(&curves, curve, p));
            bl_csv_add_assumptions(csv, assumes);
            bl_csv_end_row(csv);
        }
    }
    return g_string_free(csv, FALSE);
}

const BlView bl_view_prior = {
    .id = "prior",
    .name = N_("Guess p against share kept p̂"),
    .guide = N_("You guess the share p of the points that will be kept, and the learner keeps a "
                "share p̂. Each curve is the bound for one p̂, and is lowest at its dot, where p = "
                "p̂. Drag to change p, unless a lesson has fixed it. In the upright band, the exact "
                "form beats “Which points were kept”."),
    .natural_size = {560, 400},
    .draw = draw,
    .describe = describe,
    .needs = {.bounds = BL_FEW_BOUNDS},
    .placing = {.question = BL_ASKS_WHY, .fits_panel = TRUE},
    .pointer = {.follows_cursor = TRUE,
                .highlights = BL_ITEM_BIT(BL_ITEM_BOUND) | BL_TOPIC_ITEMS,
                .dragged_setting = &bl_setting_prior,
                .value_at = p_at},
    .exports = {.caption =
                    N_("The compression bound with a prior, against the share p of points that was "
                       "expected to be kept. Each curve is for one share p̂ that is kept, and is "
                       "lowest at its marker, where p = p̂."),
                .write = {[BL_FORMAT_CSV] = write_csv}},
};

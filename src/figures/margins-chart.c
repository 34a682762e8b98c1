#include "bounds/explain.h"
#include "figures/figure.h"
#include "figures/plot.h"

#include <glib/gi18n.h>

#define BOUND_SAMPLES 80
#define MOST_STEPS 1000

static BlBox range_of(const BlMargins *margins)
{
    const double low = MIN(margins->sorted[0], 0);
    const double high = MAX(margins->sorted[margins->count - 1], 0);
    const double padding = high - low > 1e-100 ? (high - low) / 25 : 1;
    return (BlBox){{low - padding, 0}, {high + padding, 1}};
}

static void draw_distribution(const BlPen *pen, const BlPlot *plot, const BlMargins *margins)
{
    const int steps = MIN(margins->count, MOST_STEPS);
    for (int outline = 0; outline <= 1; outline++) {
        double share = 0;
        bl_plot_line_to(pen, plot, (BlVec){plot->range.min.x, 0});
        for (int step = 1; step <= steps; step++) {
            const int below = step * margins->count / steps;
            bl_plot_line_to(pen, plot, (BlVec){margins->sorted[below - 1], share});
            share = (double)below / margins->count;
            bl_plot_line_to(pen, plot, (BlVec){margins->sorted[below - 1], share});
        }
        bl_plot_line_to(pen, plot, (BlVec){plot->range.max.x, 1});
        if (outline) {
            bl_pen_stroke(pen, (BlStroke){pen->theme->accent, 1.8, BL_SOLID});
        } else {
            bl_plot_line_to(pen, plot, (BlVec){plot->range.max.x, 0});
            bl_pen_fill(pen, bl_colour_faded(pen->theme->accent, 0.1));
        }
    }
}

static void draw_bound(const BlPen *pen, const BlPlot *plot, const BlMargins *margins)
{
    const BlMarginOptimum best = margins->stochastic;
    double previous = 0;
    for (int i = 1; i <= BOUND_SAMPLES; i++) {
        const double gamma = plot->range.max.x * i / BOUND_SAMPLES;
        if (best.gamma > previous && best.gamma < gamma)
            bl_plot_line_to(pen, plot, (BlVec){best.gamma, best.value});
        bl_plot_line_to(pen, plot, (BlVec){gamma, bl_margins_stochastic_at(margins, gamma).value});
        previous = gamma;
    }
    bl_pen_stroke(pen, (BlStroke){pen->theme->other, 1.8, BL_SOLID});
    bl_plot_vertical(pen, plot, best.gamma, (BlStroke){pen->theme->other, 1.1, BL_DASHED});
    bl_pen_polygon(pen, bl_plot_to_page(plot, (BlVec){best.gamma, best.value}), 5.2, 4, 0);
    bl_pen_fill(pen, pen->theme->other);
}

static gboolean has_threshold(const BlResult *result)
{
    return result->status != BL_NOT_APPLICABLE && !result->vacuity;
}

static char *describe(const BlExhibit *exhibit)
{
    const BlAnalysis *analysis = exhibit->analysis;
    const BlResult *result = bl_results_find(analysis->results, "margin-stochastic");
    if (!has_threshold(result)) {
        g_autofree char *reason = bl_result_reason(result, &analysis->facts);
        return g_strdup_printf(_("Theorem 2.1 does not apply here. %s."), reason);
    }
    g_autofree char *value = bl_format_bound(result->value);
    return g_strdup_printf(_("Theorem 2.1: %s at γ = %.3g"), value,
                           analysis->facts.margins->stochastic.gamma);
}

static void draw(const BlPen *pen, const BlExhibit *exhibit, BlRect area)
{
    const BlAnalysis *analysis = exhibit->analysis;
    const BlMargins *margins = analysis->facts.margins;
    g_autofree char *title = g_strdup_printf(_("Margins at m = %d, δ = %g"),
                                             analysis->facts.sample_size, analysis->facts.delta);
    const BlRect body = bl_figure_heading(pen, exhibit, area, title);
    g_autofree char *reading = describe(exhibit);
    if (!margins || margins->count == 0) {
        bl_pen_placeholder(pen, body, reading);
        return;
    }

    const BlPlot plot = {.rect = bl_plot_area(bl_rect_inset(body, 0, 14, 0, 0)),
                         .range = range_of(margins)};
    bl_plot_axes(pen, &plot, _("normalised margin γ"), _("share, risk"), TRUE);
    bl_plot_vertical(pen, &plot, 0, (BlStroke){pen->theme->muted, 1, BL_SOLID});
    draw_distribution(pen, &plot, margins);
    BlText key = {.size = 11.5,
                  .colour = pen->theme->accent,
                  .bold = TRUE,
                  .max_width = 0.36 * body.width,
                  .overflow = BL_SHRINK};
    const double taken =
        bl_pen_text(pen, (BlVec){body.x + 12, plot.rect.y - 11}, _("share below γ"), key).x;
    if (has_threshold(bl_results_find(analysis->results, "margin-stochastic"))) {
        draw_bound(pen, &plot, margins);
        key.colour = pen->theme->other;
        key.align = 1;
        key.max_width = body.width - taken - 40;
        bl_pen_text(pen, (BlVec){plot.rect.x + plot.rect.width, plot.rect.y - 11}, reading, key);
    } else {
        bl_pen_notice(pen, plot.rect, reading, BL_TEXT_SMALL);
    }
}

const BlFigure bl_figure_margins = {{560, 400}, draw, describe};

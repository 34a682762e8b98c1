/* What a learner that works in rounds counted after each. */
#include "bounds/explain.h"
#include "io/csv-write.h"
#include "study/remarks.h"
#include "views/charts/series-chart.h"
#include "views/charts/trials-table.h"
#include "views/space/space-parts.h"

#include <glib/gi18n.h>

#define LAST_VALUE (BL_ROUND_VALUES - 1)
#define MOST_NAMED 12 /* rounds; an ordinary axis could put its ticks between so few */

static const BlFit *fit_of(const BlViewInput *input)
{
    return input->analysis->whole->fit;
}

static double value_of(const BlFit *fit, int round, int which)
{
    return g_array_index(fit->steps.rounds, BlRound, round).values[which];
}

static gboolean offers_remedy(const BlViewInput *input)
{
    return !input->analysis->scene->config.learner->stepping.round_names;
}

static char *why_empty(const BlViewInput *input)
{
    if (offers_remedy(input))
        return g_strdup(
            _("Only Pick-to-Learn and the learners Boosting and Balls work in rounds."));
    return fit_of(input)->steps.rounds && input->analysis->facts->sample_size > 0
               ? NULL
               : g_strdup(_("There are no rounds, as the learner has not run."));
}

static void remedy(BlScene *scene)
{
    bl_scene_set(scene, &bl_setting_pick, TRUE);
}

static int current_round(const BlViewInput *input)
{
    return input->analysis->step == BL_NO_STEP ? fit_of(input)->steps.count : input->analysis->step;
}

static gboolean shows(const BlViewInput *input, int which)
{
    const gboolean hidden[] = {!bl_view_state_shows(&input->state, BL_LAYER_KEPT),
                               !bl_view_state_shows(&input->state, BL_LAYER_ERRORS),
                               input->state.hidden_bounds != 0};
    return fit_of(input)->learner->stepping.round_names->names[which] && !hidden[which];
}

static char *read_round(const BlViewInput *input, int round)
{
    const BlRoundNames *names = fit_of(input)->learner->stepping.round_names;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s %d", _(names->round_title), round);
    for (int which = 0; which < BL_ROUND_VALUES; which++) {
        const double value = value_of(fit_of(input), round, which);
        g_autofree char *number = value == floor(value) ? g_strdup_printf("%.0f", value)
                                  : which == LAST_VALUE ? bl_format_bound(value)
                                                        : bl_format_risk(value);
        if (shows(input, which))
            g_string_append_printf(text, " · %s %s", _(names->names[which]), number);
    }
    return g_string_free(text, FALSE);
}

static char *describe(const BlViewInput *input)
{
    char *reason = why_empty(input);
    return reason ? reason : read_round(input, current_round(input));
}

static void add_series(BlSeriesChart *chart)
{
    const BlTheme *theme = chart->pen->theme;
    const BlFit *fit = fit_of(chart->input);
    const BlStroke strokes[] = {{theme->kept, 1.6, BL_DASH_DOT},
                                {theme->error, 1.6, BL_DASHED},
                                {theme->accent, 2.4, BL_SOLID}};
    for (int which = 0; which < BL_ROUND_VALUES; which++) {
        if (!shows(chart->input, which))
            continue;
        double *values = g_new0(double, chart->count);
        for (int round = 0; round < chart->count; round++)
            values[round] = value_of(fit, round, which);
        bl_series_chart_add(chart, (BlSeries){_(fit->learner->stepping.round_names->names[which]),
                                              strokes[which], BL_NO_ITEM, values, 1 + which});
    }
}

static void draw(const BlPen *pen, const BlViewInput *input, BlRect area)
{
    const BlRect body = bl_view_heading(pen, input, area, _("Rounds"));
    g_autofree char *reason = why_empty(input);
    if (reason) {
        bl_draw_refusal(pen, input, body, reason,
                        offers_remedy(input) ? _("Turn on Pick-to-Learn") : NULL);
        return;
    }
    const BlRoundNames *names = fit_of(input)->learner->stepping.round_names;
    const int count = (int)fit_of(input)->steps.rounds->len;
    const int shown = (int)bl_view_max_of_frames(input, "rounds", count);
    g_autofree double *rounds = g_new0(double, shown);
    g_auto(GStrv) numbers = g_new0(char *, shown + 1);
    for (int i = 0; i < shown; i++) {
        rounds[i] = i;
        numbers[i] = g_strdup_printf("%d", i);
    }
    g_auto(BlSeriesChart) chart =
        bl_series_chart_new(pen, input, area, body, _(names->caption), rounds, count);
    add_series(&chart);
    const BlStroke drawn = {pen->theme->ink, 1.3, BL_DOTTED};
    bl_chart_add_to_key(
        chart.marks, BL_SIGN_TICK, drawn, 0,
        g_strdup(input->analysis->step == BL_NO_STEP ? _("where it stops") : _("this step")));
    bl_series_chart_lay_out(&chart);
    const double highest = bl_series_chart_highest(&chart);
    double lowest = 0;
    for (int round = 0; round < count; round++)
        lowest = fmin(lowest, value_of(fit_of(input), round, 0));
    chart.plot.range =
        (BlBox){{-0.3, -bl_view_max_of_frames(input, "lowest count", -lowest)},
                {shown - 0.7,
                 bl_view_max_of_frames(input, "highest count", highest > 0 ? 1.08 * highest : 1)}};
    chart.plot.x_names = shown <= MOST_NAMED ? (const char *const *)numbers : NULL;
    bl_plot_axes(pen, &chart.plot, _(names->round_title), _(names->value_title), TRUE);
    bl_plot_vertical(pen, &chart.plot, current_round(input), drawn);
    bl_series_chart_draw(&chart);

    const int pointed = bl_series_chart_cursor_place(&chart);
    if (pointed >= 0)
        bl_plot_vertical(pen, &chart.plot, pointed, (BlStroke){pen->theme->muted, 1, BL_SOLID});
    g_autofree char *reading = pointed >= 0 ? read_round(input, pointed) : NULL;
    bl_chart_write_reading(pen, input, chart.strip, reading ? reading : _(names->caption));
}

static char *write_csv(const BlViewInput *input)
{
    const BlFit *fit = fit_of(input);
    const char *const *keys = fit->learner->stepping.round_names->keys;
    GString *csv = g_string_new("round,");
    for (int which = 0; which < BL_ROUND_VALUES; which++)
        if (keys[which])
            bl_csv_add_text(csv, keys[which]);
    bl_csv_add_assumption_headings(csv);
    bl_csv_end_row(csv);
    for (int round = 0; round < (int)fit->steps.rounds->len; round++) {
        bl_csv_add_number(csv, round);
        for (int which = 0; which < BL_ROUND_VALUES; which++)
            if (keys[which])
                bl_csv_add_number(csv, value_of(fit, round, which));
        bl_csv_add_assumptions(csv, bl_results_assumptions(input->analysis->results));
        bl_csv_end_row(csv);
    }
    return g_string_free(csv, FALSE);
}

static gboolean states_bound(const BlViewInput *input)
{
    return fit_of(input)->learner == &bl_learner_balls;
}

const BlView bl_view_rounds = {
    .id = "rounds",
    .name = N_("Rounds"),
    .guide = N_("What the learner counted after each round. The dotted line marks the round that "
                "is drawn."),
    .natural_size = {680, 440},
    .draw = draw,
    .describe = describe,
    .needs = {.why_empty = why_empty, .remedy = remedy},
    .placing = {.question = BL_ASKS_WHY, .fits_panel = TRUE},
    .pointer = {.follows_cursor = TRUE, .highlights = BL_ITEM_BIT(BL_ITEM_REMEDY)},
    .exports = {.caption = N_("What the learner counted after each round."),
                .write = {[BL_FORMAT_CSV] = write_csv},
                .states_bound = states_bound},
};

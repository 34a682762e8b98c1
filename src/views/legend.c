#include "views/legend.h"

#include "study/remarks.h"

#include <glib/gi18n.h>

#define ENTRY_GAP 13
#define LINE_HEIGHT 18
#define INDENT 14
#define WIDEST_SHARE 0.36 /* of the area, for a legend on the right */
#define PRINTED_CURVE 34  /* long enough to show its dashes on both sides of a shape */

static const double sign_widths[] = {
    [BL_SIGN_NONE] = 0,    [BL_SIGN_MARK] = 19,  [BL_SIGN_CURVE] = 25, [BL_SIGN_TICK] = 8,
    [BL_SIGN_SWATCH] = 13, [BL_SIGN_ARROW] = 25, [BL_SIGN_HATCH] = 21, [BL_SIGN_SHAPE] = 17};

static void clear_entry(gpointer entry)
{
    g_free(((BlLegendEntry *)entry)->label);
}

GArray *bl_legend_new(void)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(BlLegendEntry));
    g_array_set_clear_func(entries, clear_entry);
    return entries;
}

void bl_legend_add(GArray *entries, BlLegendEntry entry)
{
    g_array_append_val(entries, entry);
}

BlMeasuredRisk bl_measured_risk(int quantity, const BlTheme *theme)
{
    const BlStroke strokes[] = {
        [BL_QUANTITY_TRAINING_ERROR] = {theme->error, 1.4, BL_DASHED},
        [BL_QUANTITY_TRUE_RISK] = {theme->truth, 2.2, BL_SOLID},
        [BL_QUANTITY_IDEAL] = {theme->muted, theme->grey ? 0.8 : 1.2, BL_DASH_DOT},
        [BL_QUANTITY_TEST_ERROR] = {theme->slack, 2, BL_DOTTED},
    };
    return (BlMeasuredRisk){bl_quantity_at(quantity)->word, _(bl_quantity_at(quantity)->name),
                            strokes[quantity], NAN};
}

gboolean bl_risk_is_shown(int quantity, const BlViewState *state)
{
    return (quantity != BL_QUANTITY_IDEAL || state->shows_ideal) &&
           bl_view_state_shows(state, bl_topic_layer(bl_quantity_at(quantity)->topic));
}

BlMeasuredRisks bl_measured_risks(const BlViewInput *input, const BlTheme *theme)
{
    const BlAnalysis *analysis = input->analysis;
    BlMeasuredRisks risks = {0};
    for (int quantity = BL_QUANTITY_TRAINING_ERROR; quantity < BL_N_CHARTED_QUANTITIES;
         quantity++) {
        const double value = bl_quantity_measure(bl_quantity_at(quantity), analysis);
        if (analysis->facts->sample_size == 0 || isnan(value) ||
            !bl_risk_is_shown(quantity, &input->state))
            continue;
        risks.items[risks.count] = bl_measured_risk(quantity, theme);
        risks.items[risks.count++].risk = value;
    }
    return risks;
}

void bl_legend_add_risks(GArray *entries, const BlMeasuredRisks *risks)
{
    for (int i = 0; i < risks->count; i++) {
        g_autofree char *risk = bl_format_risk(risks->items[i].risk);
        const BlItem item = bl_word_item(risks->items[i].word);
        bl_legend_add(entries,
                      (BlLegendEntry){.sign = BL_SIGN_TICK,
                                      .stroke = risks->items[i].stroke,
                                      .item = item,
                                      .topic = bl_glossary_at(item.index)->topic,
                                      .label = g_strjoin(" ", risks->items[i].name, risk, NULL)});
    }
}

char *bl_legend_describe(const GArray *entries)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < entries->len; i++)
        g_string_append_printf(text, "%s%s", i ? "; " : "",
                               g_array_index(entries, BlLegendEntry, i).label);
    return g_string_free(text, FALSE);
}

static double sign_width(const GArray *entries, const BlLegendEntry *entry)
{
    for (guint i = 0; i < entries->len && entry->sign == BL_SIGN_CURVE; i++)
        if (g_array_index(entries, BlLegendEntry, i).sign == BL_SIGN_CURVE &&
            g_array_index(entries, BlLegendEntry, i).shape != 0)
            return PRINTED_CURVE;
    return sign_widths[entry->sign];
}

static double widest_sign(const GArray *entries)
{
    double widest = 0;
    for (guint i = 0; i < entries->len; i++)
        widest = MAX(widest, sign_width(entries, &g_array_index(entries, BlLegendEntry, i)));
    return widest;
}

static void draw_sign(const BlPen *pen, const BlLegendEntry *entry, BlVec at, double width)
{
    const BlVec end = {at.x + width - 6, at.y};
    switch (entry->sign) {
    case BL_SIGN_MARK:
        bl_mark_draw(pen, entry->mark, (BlVec){at.x + 7.5, at.y},
                     entry->mark >= BL_MARK_KEPT ? 3.3 : 4.4);
        break;
    case BL_SIGN_CURVE:
        bl_pen_line(pen, at, end, entry->stroke);
        break;
    case BL_SIGN_ARROW:
        bl_pen_arrow(pen, at, end, entry->stroke);
        break;
    case BL_SIGN_HATCH:
        for (int line = 0; line < 3; line++)
            bl_pen_line(pen, (BlVec){at.x + 4.0 * line, at.y + 4.5},
                        (BlVec){at.x + 4.0 * line + 8, at.y - 4.5}, entry->stroke);
        break;
    case BL_SIGN_TICK:
        bl_pen_line(pen, (BlVec){at.x + 2, at.y - 7}, (BlVec){at.x + 2, at.y + 7}, entry->stroke);
        break;
    case BL_SIGN_SWATCH:
        bl_pen_box(pen, (BlRect){at.x, at.y - 4.5, 9, 9}, 2, entry->stroke.colour);
        if (pen->theme->grey) { /* so that a white one shows */
            cairo_rectangle(pen->cr, at.x, at.y - 4.5, 9, 9);
            bl_pen_stroke(pen, (BlStroke){pen->theme->muted, 0.6, BL_SOLID});
        }
        break;
    default:
        break;
    }
    if (entry->draw_shape)
        entry->draw_shape(pen, entry->shape, bl_vec_mix(at, end, 0.5));
    else if (entry->shape != 0)
        bl_shape_draw(pen, entry->shape, bl_vec_mix(at, end, 0.5), entry->stroke.colour);
}

/* Without an input it only measures. Returns the size. */
static BlVec flow(const BlPen *pen, const BlViewInput *input, const GArray *entries, BlRect area,
                  gboolean stacked)
{
    BlVec at = {0, 0};
    double widest = 0;
    double line_height = 0;
    for (guint i = 0; i < entries->len; i++) {
        const BlLegendEntry *entry = &g_array_index(entries, BlLegendEntry, i);
        const double indent = stacked && entry->sign != BL_SIGN_NONE ? widest_sign(entries)
                                                                     : sign_width(entries, entry);
        const BlText style = {.size = BL_TEXT_SMALL,
                              .from_top = TRUE,
                              .max_width = MAX(area.width - indent, 20),
                              .overflow = BL_WRAP};
        const BlVec size = bl_pen_measure(pen, entry->label, style);
        if (at.x > 0 && (stacked || at.x + indent + size.x > area.width)) {
            at = (BlVec){0, at.y + line_height};
            line_height = 0;
        }
        const BlRect rect = {area.x + at.x, area.y + at.y, indent + size.x,
                             size.y > 1.5 * LINE_HEIGHT ? ceil(size.y) + 2 : LINE_HEIGHT};
        if (input) {
            const BlRect target = bl_rect_inset(rect, -3, 0, -3, 0);
            if (entry->item.kind != BL_ITEM_NONE)
                bl_hit_map_add(pen->hits, entry->item, target, NULL);
            if (bl_is_lit(input, entry->item, entry->topic))
                bl_pen_box(pen, target, 4,
                           bl_colour_faded(bl_topic_colour(pen->theme, entry->topic), 0.16));
            const double own = sign_width(entries, entry);
            draw_sign(pen, entry, (BlVec){rect.x + (indent - own) / 2, rect.y + LINE_HEIGHT / 2.0},
                      own);
            bl_pen_text(pen, (BlVec){rect.x + indent, rect.y + 1}, entry->label, style);
        }
        widest = MAX(widest, at.x + rect.width);
        at.x += rect.width + ENTRY_GAP;
        line_height = MAX(line_height, rect.height);
    }
    return (BlVec){widest, at.y + line_height};
}

double bl_legend_measure(const BlPen *pen, const GArray *entries, double width)
{
    return flow(pen, NULL, entries, (BlRect){.width = width}, FALSE).y;
}

double bl_legend_draw(const BlPen *pen, const BlViewInput *input, const GArray *entries,
                      BlRect area)
{
    return input->legend == BL_LEGEND_NONE ? 0 : flow(pen, input, entries, area, FALSE).y;
}

static BlRect place_right(const BlPen *pen, const BlViewInput *input, const GArray *entries,
                          BlRect area)
{
    BlRect side = {0, area.y + 7, WIDEST_SHARE * area.width, 0};
    const BlVec size = flow(pen, NULL, entries, side, TRUE);
    const double width = bl_view_max_of_frames(input, "legend's width", ceil(size.x) + 2);
    side.x = area.x + area.width - width;
    flow(pen, input, entries, side, TRUE);
    if (pen->hits) /* a page's views start at its top */
        pen->hits->height = MAX(pen->hits->height, side.y + size.y);
    return bl_rect_inset(area, 0, 0, width, 0);
}

BlRect bl_legend_place(const BlPen *pen, const BlViewInput *input, const GArray *entries,
                       BlRect area, double least_height)
{
    if (input->legend == BL_LEGEND_NONE)
        return area;
    if (input->legend == BL_LEGEND_RIGHT)
        return place_right(pen, input, entries, area);
    BlRect foot = bl_rect_inset(area, INDENT, 0, INDENT, 0);
    g_autofree char *name = g_strdup_printf("legend at %.0f", area.x); /* a sheet has several */
    foot.height = bl_view_max_of_frames(
        input, name, MAX(bl_legend_measure(pen, entries, foot.width) + 4, least_height));
    if (!input->standalone)
        foot.height = MIN(foot.height, area.height / 2);
    foot.y = area.y + area.height - foot.height;
    bl_legend_draw(pen, input, entries, bl_rect_inset(foot, 0, input->standalone ? 4 : 0, 0, 0));
    return bl_rect_inset(area, 0, 0, 0, foot.height);
}

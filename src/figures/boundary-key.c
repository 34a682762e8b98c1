#include "figures/boundary-key.h"

#include "study/remarks.h"

#include <glib/gi18n.h>

#define SYMBOL_WIDTH 20
#define ENTRY_GAP 14
#define LINE_HEIGHT 17
#define LONGEST_LABEL 230

typedef struct {
    char *label;
    BlMark mark; /* when the stroke has no width */
    BlStroke stroke;
} Entry;

BlStroke bl_curve_stroke(const BlTheme *theme, BlCurve curve)
{
    const BlStroke strokes[] = {
        [BL_CURVE_BOUNDARY] = {theme->ink, 1.9, BL_SOLID},
        [BL_CURVE_MARGIN] = {bl_colour_faded(theme->ink, 0.6), 1.1, BL_DASHED},
        [BL_CURVE_ORIGINAL] = {bl_colour_faded(theme->truth, 0.4), 7, BL_SOLID},
        [BL_CURVE_MEMBERS] = {bl_colour_faded(theme->other, 0.45), 0.8, BL_SOLID},
        [BL_CURVE_SURVIVING] = {bl_colour_faded(theme->other, 0.4), 0.7, BL_SOLID},
    };
    return strokes[curve];
}

BlStroke bl_overlay_stroke(const BlTheme *theme, BlOverlay overlay)
{
    const BlStroke strokes[] = {
        [BL_OVERLAY_TRUTH] = {theme->truth, 2.2, BL_DOTTED},
        [BL_OVERLAY_WIDEST] = {bl_colour_faded(theme->muted, 0.6), 3.5, BL_SOLID},
        [BL_OVERLAY_VORONOI] = {bl_colour_faded(theme->muted, 0.5), 0.7, BL_SOLID},
        [BL_OVERLAY_POSTERIOR] = {bl_colour_faded(theme->other, 0.5), 0.9, BL_SOLID},
    };
    return strokes[overlay];
}

BlStroke bl_pin_stroke(const BlTheme *theme, int pin)
{
    /* The last is a broad band, which shows even under the boundary. */
    if (pin == BL_MAX_PINS - 1)
        return (BlStroke){bl_colour_faded(theme->series[pin], 0.4), 6, BL_SOLID};
    return (BlStroke){theme->series[pin], 2, pin == 0 ? BL_DASH_DOT : BL_DASHED};
}

static void clear_entry(gpointer entry)
{
    g_free(((Entry *)entry)->label);
}

static GArray *entries_new(void)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(entries, clear_entry);
    return entries;
}

static void add_mark(GArray *entries, BlMark mark, const char *label)
{
    const Entry entry = {.label = g_strdup(label), .mark = mark};
    g_array_append_val(entries, entry);
}

static void add_curve(GArray *entries, BlStroke stroke, const char *label)
{
    const Entry entry = {.label = g_strdup(label), .stroke = stroke};
    g_array_append_val(entries, entry);
}

static double entry_width(const BlPen *pen, const Entry *entry, double longest)
{
    return SYMBOL_WIDTH + (entry->stroke.width > 0 ? 6 : 0) +
           bl_pen_measure(pen, entry->label, (BlText){.max_width = longest}).x;
}

static double draw_entry(const BlPen *pen, const Entry *entry, BlVec at, double longest)
{
    double indent = SYMBOL_WIDTH;
    if (entry->stroke.width > 0) {
        bl_pen_line(pen, (BlVec){at.x + 2, at.y}, (BlVec){at.x + SYMBOL_WIDTH, at.y},
                    entry->stroke);
        indent += 6;
    } else {
        bl_mark_draw(pen, entry->mark, (BlVec){at.x + SYMBOL_WIDTH / 2.0 - 1, at.y},
                     entry->mark >= BL_MARK_KEPT ? 3.4 : 4.4);
    }
    return indent + bl_pen_text(pen, (BlVec){at.x + indent, at.y}, entry->label,
                                (BlText){.max_width = longest})
                        .x;
}

void bl_boundary_key_draw(const BlPen *pen, BlRect area, const BlOutlines *outlines,
                          const BlScene *scene)
{
    const BlAnalysis *analysis = outlines->analysis;
    const BlLearned *learned = analysis->learned;
    g_autoptr(GArray) entries = entries_new();
    add_mark(entries, BL_MARK_POSITIVE, bl_scene_class_name(scene, +1));
    add_mark(entries, BL_MARK_NEGATIVE, bl_scene_class_name(scene, -1));
    if (analysis->facts.compresses)
        add_mark(entries, BL_MARK_KEPT, _("compression set"));
    else if (analysis->scene->learner->sparse)
        add_mark(entries, BL_MARK_RELEVANT, _("relevance vector"));
    add_mark(entries, BL_MARK_ERROR, _("training error"));
    if (analysis->facts.test_size > 0)
        add_mark(entries, BL_MARK_TEST_POSITIVE, _("test point"));
    if (outlines->beyond_margin[0]) {
        /* Translators: the half-width of the margin band follows. */
        g_autofree char *margin =
            g_strdup_printf(_("margin ±%.3g"), learned->margin_level / learned->weight_norm);
        add_curve(entries, bl_curve_stroke(pen->theme, BL_CURVE_MARGIN), margin);
    }

    double width = -ENTRY_GAP;
    for (guint i = 0; i < entries->len; i++)
        width +=
            entry_width(pen, &g_array_index(entries, Entry, i), LONGEST_LABEL / 1.5) + ENTRY_GAP;
    const double shrink = MIN(1, area.width / width);
    cairo_save(pen->cr);
    cairo_translate(pen->cr, area.x + (area.width - shrink * width) / 2, area.y + 11);
    cairo_scale(pen->cr, shrink, shrink);
    double x = 0;
    for (guint i = 0; i < entries->len; i++)
        x +=
            draw_entry(pen, &g_array_index(entries, Entry, i), (BlVec){x, 0}, LONGEST_LABEL / 1.5) +
            ENTRY_GAP;
    cairo_restore(pen->cr);

    g_autofree char *counts = bl_remark_on_counts(analysis);
    bl_pen_text(pen, (BlVec){area.x + area.width / 2, area.y + 30}, counts,
                (BlText){.size = 12.5,
                         .bold = TRUE,
                         .align = 0.5,
                         .max_width = area.width,
                         .overflow = BL_SHRINK});
}

static void list_curves(GArray *entries, const BlTheme *theme, const BlOutlines *outlines)
{
    static const char *const overlay_names[BL_N_OVERLAYS] = {
        [BL_OVERLAY_TRUTH] = N_("true boundary"),
        [BL_OVERLAY_WIDEST] = N_("largest margin γ*"),
        [BL_OVERLAY_VORONOI] = N_("Voronoi cells"),
        [BL_OVERLAY_POSTERIOR] = N_("draws of the stochastic classifier"),
    };
    const BlAnalysis *analysis = outlines->analysis;
    if (analysis->scene->pin_count > 0) {
        g_autofree char *current = bl_scene_describe_learner(analysis->scene);
        add_curve(entries, bl_curve_stroke(theme, BL_CURVE_BOUNDARY), current);
    }
    for (int i = 0; i < analysis->scene->pin_count; i++) {
        g_autofree char *learner = bl_scene_describe_learner(analysis->scene->pins[i]);
        g_autofree char *pinned = g_strdup_printf(_("pinned: %s"), learner);
        add_curve(entries, bl_pin_stroke(theme, i), pinned);
    }
    if (outlines->original)
        add_curve(entries, bl_curve_stroke(theme, BL_CURVE_ORIGINAL),
                  _("trained on all the points"));
    if (outlines->members) {
        const int count = analysis->facts.member_count;
        g_autofree char *members =
            g_strdup_printf(ngettext("%d distinct member", "%d distinct members", count), count);
        add_curve(entries, bl_curve_stroke(theme, BL_CURVE_MEMBERS), members);
    }
    if (outlines->surviving)
        add_curve(entries, bl_curve_stroke(theme, BL_CURVE_SURVIVING), _("surviving lines V"));
    for (BlOverlay overlay = 0; overlay < BL_N_OVERLAYS; overlay++)
        if (outlines->overlays[overlay])
            add_curve(entries, bl_overlay_stroke(theme, overlay), _(overlay_names[overlay]));
}

void bl_boundary_key_draw_curves(const BlPen *pen, BlRect plot, const BlOutlines *outlines)
{
    g_autoptr(GArray) entries = entries_new();
    list_curves(entries, pen->theme, outlines);
    if (entries->len == 0)
        return;
    const double longest = MIN(1.3 * LONGEST_LABEL, MAX(plot.width - 60, 20));
    double width = 0;
    for (guint i = 0; i < entries->len; i++)
        width = MAX(width, entry_width(pen, &g_array_index(entries, Entry, i), longest));
    const double height = entries->len * LINE_HEIGHT + 6.0;
    const BlRect plate = {plot.x + 6, plot.y + plot.height - height - 6, width + 14, height};
    bl_pen_box(pen, plate, 6, bl_colour_faded(pen->theme->ground, 0.85));
    for (guint i = 0; i < entries->len; i++)
        draw_entry(pen, &g_array_index(entries, Entry, i),
                   (BlVec){plate.x + 6, plate.y + 3 + (i + 0.5) * LINE_HEIGHT}, longest);
}

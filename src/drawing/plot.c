#include "drawing/plot.h"

#define MAX_TICKS 40
#define LEFT_MARGIN 56
#define TITLE_ROOM 19

typedef struct {
    int count;
    double step; /* 0 on a logarithmic axis */
    const char *const *names;
    double values[MAX_TICKS];
} Ticks;

BlRect bl_plot_area(BlRect area)
{
    const BlRect inner = bl_rect_inset(area, LEFT_MARGIN, 9, 16, 41);
    return (BlRect){round(inner.x), round(inner.y), ceil(inner.width), ceil(inner.height)};
}

BlVec bl_plot_to_page(const BlPlot *plot, BlVec value)
{
    const BlBox range = plot->range;
    const double across = plot->log_x ? log(value.x / range.min.x) / log(range.max.x / range.min.x)
                                      : (value.x - range.min.x) / (range.max.x - range.min.x);
    const double down = (range.max.y - value.y) / (range.max.y - range.min.y);
    return (BlVec){plot->rect.x + across * plot->rect.width,
                   plot->rect.y + down * plot->rect.height};
}

BlVec bl_plot_from_page(const BlPlot *plot, BlVec at)
{

    const BlVec size = bl_box_size(plot->range);
    const double across = (at.x - plot->rect.x) / plot->rect.width;
    return (BlVec){plot->log_x
                       ? plot->range.min.x * pow(plot->range.max.x / plot->range.min.x, across)
                       : plot->range.min.x + across * size.x,
                   plot->range.max.y - (at.y - plot->rect.y) / plot->rect.height * size.y};
}

void bl_plot_line_to(const BlPen *pen, const BlPlot *plot, BlVec value)
{
    /* Cairo's fixed-point coordinates wrap round not far beyond this. */
    const BlVec at = bl_box_clamp((BlBox){{-3e4, -3e4}, {3e4, 3e4}}, bl_plot_to_page(plot, value));
    cairo_line_to(pen->cr, at.x, at.y);
}

void bl_plot_vertical(const BlPen *pen, const BlPlot *plot, double x, BlStroke stroke)
{
    bl_plot_line_to(pen, plot, (BlVec){x, plot->range.min.y});
    bl_plot_line_to(pen, plot, (BlVec){x, plot->range.max.y});
    bl_pen_stroke(pen, stroke);
}

static Ticks even_ticks(double low, double high, double most)
{
    const double least_step = (high - low) / CLAMP(most, 2, 12);
    const double decade = pow(10, floor(log10(least_step)));
    const double ratio = least_step / decade;
    Ticks ticks = {.step = decade * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10)};
    const double first = ceil(low / ticks.step - 1e-9);
    while (ticks.count < MAX_TICKS &&
           (first + ticks.count) * ticks.step <= high + 1e-9 * ticks.step) {
        ticks.values[ticks.count] = (first + ticks.count) * ticks.step;
        ticks.count++;
    }
    /* One tick gives no scale. */
    return ticks.count < 2 && most < 4 ? even_ticks(low, high, 4) : ticks;
}

static Ticks logarithmic_ticks(double low, double high, double most)
{
    static const double within_decade[] = {1, 2, 5};
    const int per_decade = 3 * log10(high / low) <= most ? 3 : 1;
    Ticks ticks = {0};
    for (int i = 0; i < MAX_TICKS; i++) {
        const int decade = i / per_decade;
        const double value = pow(10, floor(log10(low)) + decade) * within_decade[i % per_decade];
        if (value >= low && value <= high)
            ticks.values[ticks.count++] = value;
    }
    return ticks;
}

static Ticks named_ticks(const char *const *names, double most)
{
    const int count = (int)g_strv_length((GStrv)names);
    const int stride = (int)ceil(count / CLAMP(most, 3, MAX_TICKS));
    Ticks ticks = {.names = names};
    for (int i = (count - 1) % MAX(stride, 1); i < count; i += stride)
        ticks.values[ticks.count++] = i;
    return ticks;
}

char *bl_format_tick(double value, double step)
{
    if (fabs(value) < step / 2)
        return g_strdup("0");
    const char *sign = value < 0 ? "−" : "";
    const int last_digit = (int)floor(log10(step) + 1e-9);
    if (last_digit >= 6 || last_digit < -5)
        return g_strdup_printf("%s%.*g", sign,
                               (int)floor(log10(fabs(value)) + 1e-9) - last_digit + 1, fabs(value));
    return g_strdup_printf("%s%.*f", sign, MAX(-last_digit, 0), fabs(value));
}

static void draw_ticks(const BlPen *pen, const BlPlot *plot, const Ticks *ticks, gboolean vertical,
                       gboolean grid)
{
    const BlStroke faint = {pen->theme->faint, 1, BL_SOLID};
    BlText style = {
        .size = BL_TEXT_SMALL, .colour = pen->theme->muted, .align = vertical ? 1 : 0.5};
    for (int i = 0; i < ticks->count; i++) {
        const double value = ticks->values[i];
        g_autofree char *label = ticks->names
                                     ? g_strdup(ticks->names[(int)value])
                                     : bl_format_tick(value, ticks->step > 0 ? ticks->step : value);
        const BlVec exact = bl_plot_to_page(plot, vertical ? (BlVec){plot->range.min.x, value}
                                                           : (BlVec){value, plot->range.min.y});
        const BlVec at = {floor(exact.x) + 0.5, floor(exact.y) + 0.5};
        const BlVec outwards = vertical ? (BlVec){-1, 0} : (BlVec){0, 1};
        if (grid)
            bl_pen_line(pen, at,
                        bl_vec_sub(at, bl_vec_scale(outwards, vertical ? plot->rect.width - 1
                                                                       : plot->rect.height)),
                        (BlStroke){bl_colour_faded(faint.colour, 0.55), 1, BL_SOLID});
        bl_pen_line(pen, at, bl_vec_add(at, bl_vec_scale(outwards, 3)),
                    (BlStroke){pen->theme->muted, 1, BL_SOLID});
        /* A long number stands upright, where it would otherwise run into the title. */
        style.upwards = vertical && g_utf8_strlen(label, -1) > 5;
        style.align = vertical && !style.upwards ? 1 : 0.5;
        BlVec place = bl_vec_add(at, bl_vec_scale(outwards, style.align == 1 ? 5 : 12));
        if (style.upwards) /* it stays below whatever is above the plot */
            place.y =
                MAX(place.y, plot->rect.y - 6 +
                                 bl_pen_measure(pen, label, (BlText){.size = style.size}).x / 2);
        bl_pen_text(pen, place, label, style);
    }
}

/* Long numbers need their ticks further apart. */
static Ticks ticks_for(double low, double high, double length, double least_spacing)
{
    const Ticks ticks = even_ticks(low, high, length / least_spacing);
    g_autofree char *label = bl_format_tick(MAX(fabs(low), fabs(high)), ticks.step);
    const double characters = (double)g_utf8_strlen(label, -1);
    return characters > 5
               ? even_ticks(low, high, length / MAX(least_spacing, 8.5 * characters + 16))
               : ticks;
}

void bl_plot_axes(const BlPen *pen, const BlPlot *plot, const char *x_title, const char *y_title,
                  gboolean grid)
{
    const BlRect rect = plot->rect;
    const BlBox range = plot->range;
    const Ticks x_ticks = plot->x_names ? named_ticks(plot->x_names, rect.width / 30)
                          : plot->log_x
                              ? logarithmic_ticks(range.min.x, range.max.x, rect.width / 42)
                              : ticks_for(range.min.x, range.max.x, rect.width, 58);
    const Ticks y_ticks =
        ticks_for(range.min.y, range.max.y, rect.height, MAX(30, rect.height / 9));
    draw_ticks(pen, plot, &x_ticks, FALSE, grid);
    draw_ticks(pen, plot, &y_ticks, TRUE, grid);
    cairo_rectangle(pen->cr, rect.x + 0.5, rect.y + 0.5, rect.width, rect.height);
    bl_pen_stroke(pen, (BlStroke){bl_colour_faded(pen->theme->muted, 0.55), 1, BL_SOLID});
    bl_pen_text(pen, (BlVec){rect.x + rect.width / 2, rect.y + rect.height + 30}, x_title,
                (BlText){.align = 0.5, .max_width = rect.width + 28, .overflow = BL_SHRINK});
    bl_pen_text(
        pen, (BlVec){rect.x - LEFT_MARGIN + TITLE_ROOM / 2.0 - 1, rect.y + rect.height / 2},
        y_title,
        (BlText){
            .align = 0.5, .upwards = TRUE, .max_width = rect.height + 16, .overflow = BL_SHRINK});
}

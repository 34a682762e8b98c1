#include "views/boundary/overplot.h"

#define MOST_MARKS 6000 /* places in sight */
#define MOST_RINGS 120  /* over a density */
#define LARGEST_RADIUS 11
#define DENSITY_CELL 4
#define DARKEST 0.72

/* Returns how many places are in sight. */
static int count_copies(BlOverplot *overplot, const BlViewInput *input, BlBox view)
{
    const BlData *data = &input->scene->data;
    const BlPoint *points = data->points->points;
    const int dragged = input->dragged.kind == BL_ITEM_POINT ? input->dragged.index : -1;
    g_autoptr(GHashTable) training = bl_point_table_new();
    g_autoptr(GHashTable) test = bl_point_table_new();
    int in_sight = 0;
    for (int i = 0; i < data->points->count && in_sight <= MOST_MARKS; i++) {
        GHashTable *seen = overplot->held_out[i] ? test : training;
        const BlPoint *first = g_hash_table_lookup(seen, &points[i]);
        overplot->first[i] = first ? (int)(first - points) : i;
        if (i == dragged)
            continue;
        overplot->counts[overplot->first[i]]++;
        overplot->largest_count =
            MAX(overplot->largest_count, overplot->counts[overplot->first[i]]);
        if (first)
            continue;
        g_hash_table_add(seen, (gpointer)&points[i]);
        in_sight += bl_box_contains(view, bl_frame_from_data(data->frame, points[i].at));
    }
    return in_sight;
}

BlOverplot bl_overplot_new(const BlViewInput *input)
{
    const BlData *data = &input->scene->data;
    const BlTrained *trained = input->analysis->trained;
    const BlBox view = input->zoomed ? input->zoom : BL_FINITE_BOX;
    BlOverplot overplot = {bl_data_held_out(data), g_new(int, data->points->count + 1),
                           g_new0(int, data->points->count + 1), .kept_stride = 1,
                           .error_stride = 1};
    overplot.is_dense = count_copies(&overplot, input, view) > MOST_MARKS;
    if (!overplot.is_dense)
        return overplot;
    int kept = 0;
    int errors = 0;
    for (int i = 0; i < trained->sample->count; i++) {
        if (bl_box_contains(view, trained->sample->points[i].at)) {
            kept += bl_trained_marks(trained, i);
            errors += bl_trained_errs_at(trained, i);
        }
    }
    overplot.largest_count = 1;
    overplot.kept_stride = MAX((kept + MOST_RINGS - 1) / MOST_RINGS, 1);
    overplot.error_stride = MAX((errors + MOST_RINGS - 1) / MOST_RINGS, 1);
    return overplot;
}

void bl_overplot_clear(BlOverplot *overplot)
{
    g_free(overplot->held_out);
    g_free(overplot->first);
    g_free(overplot->counts);
}

double bl_overplot_radius(const BlOverplot *overplot, int count, double single_radius)
{
    if (count <= 1)
        return single_radius;
    return single_radius *
           pow(count, MIN(0.5, log(LARGEST_RADIUS / single_radius) / log(overplot->largest_count)));
}

typedef struct {
    double all, positive;
} Cell;

/* Each point is shared among the nine cells round it, which takes the grain out. */
static void add_to_cells(Cell *cells, int columns, int rows, BlVec place, int label)
{
    for (int row = MAX((int)place.y - 1, 0); row <= MIN((int)place.y + 1, rows - 1); row++)
        for (int column = MAX((int)place.x - 1, 0); column <= MIN((int)place.x + 1, columns - 1);
             column++) {
            const double weight =
                (1.5 - fabs(column + 0.5 - place.x)) * (1.5 - fabs(row + 0.5 - place.y));
            cells[row * columns + column].all += weight;
            cells[row * columns + column].positive += label > 0 ? weight : 0;
        }
}

void bl_overplot_draw_density(const BlPen *pen, const BlPlot *plot, const BlData *data)
{
    const BlRect rect = plot->rect;
    const int columns = MAX((int)ceil(rect.width / DENSITY_CELL), 1);
    const int rows = MAX((int)ceil(rect.height / DENSITY_CELL), 1);
    g_autofree Cell *cells = g_new0(Cell, (gsize)columns * rows);
    for (int i = 0; i < data->points->count; i++) {
        const BlPoint point = data->points->points[i];
        const BlVec at = bl_plot_to_page(plot, bl_frame_from_data(data->frame, point.at));
        if (bl_rect_contains(rect, at))
            add_to_cells(cells, columns, rows,
                         (BlVec){(at.x - rect.x) / DENSITY_CELL, (at.y - rect.y) / DENSITY_CELL},
                         point.label);
    }
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < columns * rows; i++) {
        sum += cells[i].all;
        squares += cells[i].all * cells[i].all;
    }
    const double usual = squares / sum; /* what the average point has round it */
    cairo_save(pen->cr);
    cairo_set_antialias(pen->cr, CAIRO_ANTIALIAS_NONE);
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++) {
            const Cell cell = cells[row * columns + column];
            if (!(cell.all > 0))
                continue;
            const BlColour colour =
                bl_colour_mix(pen->theme->negative, pen->theme->positive, cell.positive / cell.all);
            cairo_rectangle(pen->cr, rect.x + column * DENSITY_CELL, rect.y + row * DENSITY_CELL,
                            DENSITY_CELL, DENSITY_CELL);
            bl_pen_fill(pen,
                        bl_colour_faded(colour, DARKEST * sqrt(cell.all / (cell.all + usual))));
        }
    cairo_restore(pen->cr);
}

#include "views/space/sphere-bands.h"

#include "core/meter.h"
#include "core/plane/field.h"
#include "core/space/version-space.h"

#define VECTOR_CELL 0.25
#define TRACED_CELL 1.0
#define MOST_CELLS 4e6

static gboolean draws_pixels(const BlPen *pen)
{
    return cairo_surface_get_type(cairo_get_target(pen->cr)) == CAIRO_SURFACE_TYPE_IMAGE;
}

/* In a bitmap, each cell of the grid is one pixel. */
static BlSphereValues grid_over(const BlPen *pen, BlRect rect)
{
    cairo_matrix_t matrix;
    cairo_get_matrix(pen->cr, &matrix);
    BlSphereValues grid = {.origin = {rect.x, rect.y}, .highest = -INFINITY};
    grid.cell = MAX(draws_pixels(pen) ? 1 / matrix.xx : VECTOR_CELL,
                    sqrt(rect.width * rect.height / MOST_CELLS));
    cairo_user_to_device(pen->cr, &grid.origin.x, &grid.origin.y);
    grid.origin = (BlVec){floor(grid.origin.x), floor(grid.origin.y)};
    cairo_device_to_user(pen->cr, &grid.origin.x, &grid.origin.y);
    grid.columns = (int)((rect.x + rect.width - grid.origin.x) / grid.cell) + 2;
    grid.rows = (int)((rect.y + rect.height - grid.origin.y) / grid.cell) + 2;
    grid.values = g_new0(double, (gsize)grid.columns *grid.rows);
    return grid;
}

/* A row of cells, in the chart's own coordinates. */
typedef struct {
    double *values;
    int columns;
    double left, step, up;
    double reach; /* of the globe, to either side */
} Row;

static Row row_of(const BlSphereValues *grid, const BlSphereChart *chart, int index)
{
    const BlVec centre = bl_rect_centre(chart->rect);
    double up = (centre.y - grid->origin.y - (index + 0.5) * grid->cell) / chart->scale;
    up = chart->is_close_up ? up : CLAMP(up, -0.99999, 0.99999);
    return (Row){grid->values + (gsize)index * grid->columns,
                 grid->columns,
                 (grid->origin.x + grid->cell / 2 - centre.x) / chart->scale,
                 grid->cell / chart->scale,
                 up,
                 sqrt(MAX(1 - up * up, 0))};
}

/* The row holds changes for now, and is summed afterwards. */
static void change_at(const Row *row, double across, double change)
{
    const double column = (across - row->left) / row->step + 1;
    if (column < row->columns)
        row->values[column > 0 ? (int)column : 0] += change;
}

static void cross_close_up(const Row *row, BlVec3 wall)
{
    const double rest = wall.y * row->up + wall.z;
    row->values[0] -= wall.x > 0 || (wall.x == 0 && rest <= 0);
    if (wall.x != 0)
        change_at(row, -rest / wall.x, wall.x > 0 ? 1 : -1);
}

/* The row is a half circle on the globe, which the wall's plane cuts at most twice. */
static void cross_globe(const Row *row, BlVec3 wall)
{
    const double squared = wall.x * wall.x + wall.z * wall.z;
    const double offset = -wall.y * row->up;
    const double room = row->reach * row->reach * squared - offset * offset;
    row->values[0] -= -wall.x * row->reach <= offset;
    for (int side = -1; side <= 1 && room > 0; side += 2) {
        const double along = side * sqrt(room);
        if (offset * wall.z + along * wall.x > 0)
            change_at(row, (offset * wall.x - along * wall.z) / squared, side);
    }
}

BlSphereValues bl_sphere_errors(const BlPen *pen, const BlSphereChart *chart,
                                const BlSample *sample, GCancellable *cancellable)
{
    BlSphereValues grid = grid_over(pen, chart->rect);
    g_autofree BlVec3 *walls = g_new(BlVec3, sample->count);
    for (int i = 0; i < sample->count; i++)
        walls[i] = bl_basis_into(&chart->basis, bl_wall_normal(sample->points[i]));
    for (int index = 0; index < grid.rows && bl_meter_continue(cancellable, index, grid.rows);
         index++) {
        const Row row = row_of(&grid, chart, index);
        for (int i = 0; i < sample->count; i++)
            (chart->is_close_up ? cross_close_up : cross_globe)(&row, walls[i]);
        double sum = 0;
        for (int column = 0; column < row.columns; column++) {
            sum += row.values[column];
            row.values[column] = sum;
            grid.highest = MAX(grid.highest, sum);
        }
    }
    return grid;
}

BlSphereValues bl_sphere_cosines(const BlPen *pen, const BlSphereChart *chart, BlVec3 line)
{
    BlSphereValues grid = grid_over(pen, chart->rect);
    const BlVec3 seen = bl_basis_into(&chart->basis, line);
    for (int index = 0; index < grid.rows; index++) {
        const Row row = row_of(&grid, chart, index);
        for (int column = 0; column < row.columns; column++) {
            const double across = row.left + column * row.step;
            const double out =
                chart->is_close_up ? 1 : sqrt(MAX(row.reach * row.reach - across * across, 0));
            const BlVec3 place = {across, row.up, out};
            row.values[column] = bl_vec3_dot(seen, place) / bl_vec3_length(place);
        }
    }
    grid.highest = 1;
    return grid;
}

void bl_sphere_values_clear(BlSphereValues *values)
{
    g_clear_pointer(&values->values, g_free);
}

static guint32 pixel_of(BlColour colour)
{
    return 0xffU << 24 | (guint32)lround(255 * colour.red) << 16 |
           (guint32)lround(255 * colour.green) << 8 | (guint32)lround(255 * colour.blue);
}

static void shade_pixels(const BlPen *pen, const BlSphereValues *grid, const BlBands *bands)
{
    guint32 palette[BL_BANDS];
    for (int band = 0; band < BL_BANDS; band++)
        palette[band] = pixel_of(bands->colours[band]);
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, grid->columns, grid->rows);
    guint32 *pixels = (guint32 *)cairo_image_surface_get_data(image);
    int band = 0;
    for (gsize i = 0; pixels && i < (gsize)grid->columns * grid->rows; i++) {
        while (band > 0 && grid->values[i] <= bands->levels[band - 1])
            band--;
        while (band < BL_BANDS - 1 && grid->values[i] > bands->levels[band])
            band++;
        pixels[i] = palette[band];
    }
    cairo_surface_mark_dirty(image);
    cairo_save(pen->cr);
    cairo_translate(pen->cr, grid->origin.x, grid->origin.y);
    cairo_scale(pen->cr, grid->cell, grid->cell);
    cairo_set_source_surface(pen->cr, image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(pen->cr), CAIRO_FILTER_NEAREST);
    cairo_paint(pen->cr);
    cairo_restore(pen->cr);
    cairo_surface_destroy(image);
}

static double value_at(gconstpointer data, BlVec at)
{
    const BlSphereValues *grid = data;
    const BlVec cells = bl_vec_scale(bl_vec_sub(at, grid->origin), 1 / grid->cell);
    const BlVec within = bl_box_clamp((BlBox){{0, 0}, {grid->columns - 1, grid->rows - 1}}, cells);
    return grid->values[(gsize)within.y * grid->columns + (gsize)within.x];
}

static void shade_outlines(const BlPen *pen, const BlSphereValues *grid, const BlBands *bands)
{
    const BlVec size = {grid->columns * grid->cell, grid->rows * grid->cell};
    const BlGrid nodes =
        bl_grid_covering((BlBox){grid->origin, bl_vec_add(grid->origin, size)}, TRACED_CELL);
    g_autoptr(BlField) field = bl_field_new(
        &nodes, (BlSurface){.at = value_at, .function = grid, .feature_size = TRACED_CELL}, NULL);
    bl_pen_box(pen, (BlRect){grid->origin.x, grid->origin.y, size.x, size.y}, 0, bands->colours[0]);
    for (int band = 1; band < BL_BANDS; band++) {
        g_autoptr(BlPaths) outlines = bl_field_trace(field, +1, bands->levels[band - 1]);
        for (int i = 0; i < bl_paths_count(outlines); i++) {
            const BlPath path = bl_paths_get(outlines, i);
            cairo_new_sub_path(pen->cr);
            for (int vertex = 0; vertex < path.count; vertex++)
                cairo_line_to(pen->cr, path.vertices[vertex].x, path.vertices[vertex].y);
        }
        bl_pen_fill(pen, bands->colours[band]);
    }
}

void bl_sphere_shade(const BlPen *pen, const BlSphereValues *values, const BlBands *bands)
{
    (draws_pixels(pen) ? shade_pixels : shade_outlines)(pen, values, bands);
}

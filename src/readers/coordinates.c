#include "readers/coordinates.h"

#include "core/error.h"
#include "core/text.h"

#include <glib/gi18n.h>

/* What the column's own numbers show, or failing that the other coordinate's. */
static BlDecimalMark decimal_mark(const BlTable *table, int column, int other)
{
    int shown[2] = {0};
    for (int row = 0; row < bl_table_height(table); row++) {
        shown[0] |= (int)bl_table_number(table, row, column, BL_MARK_UNKNOWN).shows;
        shown[1] |= shown[0] ? 0 : (int)bl_table_number(table, row, other, BL_MARK_UNKNOWN).shows;
    }
    const int marks = shown[0] ? shown[0] : shown[1];
    return marks == BL_DECIMAL_POINT || marks == BL_DECIMAL_COMMA ? (BlDecimalMark)marks
                                                                  : BL_MARK_UNKNOWN;
}

static gboolean read_coordinate(BlAxisReader *axis, int row, double *value, GPtrArray *notes,
                                GError **error)
{
    const char *cell = bl_table_cell(axis->table, row, axis->column);
    const int line = bl_table_row(axis->table, row)->line;
    const BlNumber number = bl_table_number(axis->table, row, axis->column, axis->mark);
    *value = number.value;
    const gboolean in_doubt = number.ambiguous && axis->mark == BL_MARK_UNKNOWN;
    const gboolean expects_decimal_comma = axis->table->usual_mark == BL_DECIMAL_COMMA;
    if (number.valid && (!in_doubt || (!expects_decimal_comma && strchr(cell, '.'))))
        return TRUE;

    g_autofree char *excerpt = bl_text_excerpt(cell);
    if (!number.valid)
        return bl_fail_at_line(error, line, _("“%s” in column %d is not a finite number"), excerpt,
                               axis->column + 1);
    if (!expects_decimal_comma)
        return bl_fail_at_line(error, line,
                               _("the comma in “%s” could mark decimals or thousands. Save the "
                                 "numbers with decimal points and no grouping"),
                               excerpt);
    if (!axis->warned)
        g_ptr_array_add(notes, g_strdup_printf(_("Read “%s” on line %d, and others like it, as a "
                                                 "decimal fraction and not as thousands."),
                                               excerpt, line));
    axis->warned = TRUE;
    return TRUE;
}

BlAxisReader bl_axis_reader_new(const BlTable *table, int column, int other, BlDecimalMark usual)
{
    const BlDecimalMark shown = decimal_mark(table, column, other);
    return (BlAxisReader){table, column, shown ? shown : usual, FALSE};
}

BlCoordinates bl_coordinates_new(const BlTable *table, const BlColumns *columns,
                                 BlDecimalMark usual, GPtrArray *notes)
{
    const int x = columns->column[BL_ROLE_X];
    const int y = columns->column[BL_ROLE_Y];
    return (BlCoordinates){bl_axis_reader_new(table, x, y, usual),
                           bl_axis_reader_new(table, y, x, usual),
                           1 + MAX(columns->column[BL_ROLE_LABEL], MAX(x, y)), notes};
}

gboolean bl_axis_read(BlAxisReader *axis, int row, double *value, GPtrArray *notes, GError **error)
{
    *value = NAN;
    return bl_cell_is_missing(bl_table_cell(axis->table, row, axis->column), TRUE) ||
           read_coordinate(axis, row, value, notes, error);
}

gboolean bl_coordinates_read(BlCoordinates *coordinates, int row, BlVec *at, GError **error)
{
    const BlRow *found = bl_table_row(coordinates->x.table, row);
    if (found->width < coordinates->width)
        return bl_fail_at_line(error, found->line,
                               ngettext("there is %d value, but column %d is needed",
                                        "there are %d values, but column %d is needed",
                                        found->width),
                               found->width, coordinates->width);
    return bl_axis_read(&coordinates->x, row, &at->x, coordinates->notes, error) &&
           bl_axis_read(&coordinates->y, row, &at->y, coordinates->notes, error);
}

gboolean bl_coordinates_finish(const BlCoordinates *coordinates, int points, int incomplete,
                               GError **error)
{
    if (incomplete > 0)
        g_ptr_array_add(
            coordinates->notes,
            g_strdup_printf(ngettext("Skipped %d row with a missing value.",
                                     "Skipped %d rows with a missing value.", incomplete),
                            incomplete));
    if (points > BL_MAX_POINTS)
        g_set_error(error, BL_ERROR, BL_ERROR_DATA, _("There are %d points, and the limit is %d"),
                    points, BL_MAX_POINTS);
    else if (points == 0)
        g_set_error(error, BL_ERROR, BL_ERROR_DATA, _("Every row has a missing value"));
    return points > 0 && points <= BL_MAX_POINTS;
}

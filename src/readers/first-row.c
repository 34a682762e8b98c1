/* Tells a first row that only looks like a point from one that is. */
#include "readers/formats.h"

#include <math.h>

#define FIRST_YEAR 1000
#define LAST_YEAR 2999
#define ENOUGH_ROWS 10

/* NAN unless it is written with digits alone. */
static double whole_number(const char *cell)
{
    return *cell && !cell[strspn(cell, "0123456789")] ? g_ascii_strtod(cell, NULL) : NAN;
}

static gboolean is_word(const char *cell)
{
    return !bl_cell_is_missing(cell, TRUE) && !bl_number_read(cell, BL_MARK_UNKNOWN).valid;
}

/* Whether the cell is unlike all those below it, which have two or more values that repeat. */
static gboolean heads_labels(const BlTable *table, int row, int column)
{
    g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal);
    for (int below = row + 1; below < bl_table_height(table); below++)
        g_hash_table_add(labels, (gpointer)bl_table_cell(table, below, column));
    return g_hash_table_size(labels) >= 2 &&
           !g_hash_table_contains(labels, bl_table_cell(table, row, column));
}

/* A program that writes 6.0 would not have written a coordinate as 0. */
static gboolean heads_fractions(const BlTable *table, int row, int column)
{
    gboolean has_needless_zero = FALSE;
    for (int below = row + 1; below < bl_table_height(table); below++) {
        const char *cell = bl_table_cell(table, below, column);
        if (*cell && !strpbrk(cell, ".,eE"))
            return FALSE;
        has_needless_zero |= g_str_has_suffix(cell, ".0") || g_str_has_suffix(cell, ",0");
    }
    return has_needless_zero || bl_table_height(table) - row > ENOUGH_ROWS;
}

/* Whether a whole number lies farther from all those below it than they lie from each other. */
static gboolean stands_apart(const BlTable *table, int row, int column)
{
    double least = INFINITY;
    double most = -INFINITY;
    for (int below = row + 1; below < bl_table_height(table); below++) {
        const BlNumber number = bl_table_number(table, below, column, BL_MARK_UNKNOWN);
        least = number.valid ? MIN(least, number.value) : least;
        most = number.valid ? MAX(most, number.value) : most;
    }
    const double own = whole_number(bl_table_cell(table, row, column));
    return least < most && MAX(own - most, least - own) > most - least;
}

/* Whether the cell is the only one of its kind, above labels that all come several times. */
static gboolean heads_repeated_labels(const BlTable *table, int row, int column)
{
    g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal);
    for (int below = row + 1; below < bl_table_height(table); below++)
        g_hash_table_add(labels, (gpointer)bl_table_cell(table, below, column));
    return 2 * (int)g_hash_table_size(labels) < bl_table_height(table) - row &&
           heads_labels(table, row, column);
}

/* As in "2019,2020,group" or "species,400,500": neither its label nor its numbers fit the rest. */
static gboolean is_unlike_every_row(const BlTable *table, int row)
{
    gboolean names_labels = FALSE;
    for (int column = 0; column < bl_table_row(table, row)->width; column++) {
        const char *cell = bl_table_cell(table, row, column);
        if (is_word(cell))
            names_labels = names_labels || heads_repeated_labels(table, row, column);
        else if (*cell && (isnan(whole_number(cell)) || !stands_apart(table, row, column)))
            return FALSE;
    }
    return names_labels;
}

static gboolean is_name_of_label(const char *cell)
{
    static const char *const names[] = {"label", "labels", "class", "target", NULL};
    g_autofree char *lower = g_ascii_strdown(cell, -1);
    return g_strv_contains(names, lower);
}

/* pandas names columns 0, 1, 2, and starts again at 0 where it joins two tables. Other files name
 * them by year. Such a row also needs something that no point of the file would have. */
gboolean bl_row_names_columns(const BlTable *table, int row)
{
    if (is_unlike_every_row(table, row))
        return TRUE;
    const int width = bl_table_row(table, row)->width;
    const gboolean has_index = !*bl_table_cell(table, row, 0);
    gboolean counts = TRUE;
    gboolean are_years = TRUE;
    gboolean is_unlike_points = has_index;
    double next = 0;
    double highest = 0;
    for (int column = has_index; column < width; column++) {
        const char *cell = bl_table_cell(table, row, column);
        const double number = whole_number(cell);
        if (is_word(cell) && is_name_of_label(cell) && heads_labels(table, row, column))
            return TRUE;
        if (is_word(cell) || column == width - 1)
            is_unlike_points |= heads_labels(table, row, column);
        if (is_word(cell))
            continue;
        is_unlike_points |= next < 2 && highest < 1 && heads_fractions(table, row, column);
        counts &= number == next || number == 0;
        are_years &= number >= FIRST_YEAR && number <= LAST_YEAR && number > highest &&
                     (highest == 0 || number - highest <= 10);
        next = number + 1;
        highest = MAX(highest, number);
    }
    const gboolean ends_in_word = is_word(bl_table_cell(table, row, width - 1));
    return width - has_index >= 3 && is_unlike_points &&
           ((counts && highest >= 1) ||
            (are_years && ends_in_word &&
             !is_word(bl_table_cell(table, MIN(row + 1, bl_table_height(table) - 1), width - 1))));
}

/* As in "150 4", or scikit-learn's "150,4,setosa,versicolor,virginica". A header may follow it. */
gboolean bl_row_counts_rows(const BlTable *table, int row, int usual_width)
{
    const int below = bl_table_height(table) - row - 1;
    const double stated = whole_number(bl_table_cell(table, row, 0));
    const char *second = bl_table_cell(table, row, 1);
    /* Two whole numbers are too few for a point, whatever they count. */
    if (below >= 2 && usual_width > 2 && bl_table_row(table, row)->width == 2 && !isnan(stated) &&
        !isnan(whole_number(second)))
        return TRUE;
    if (below < 2 || stated != below - (bl_table_count_numbers(table, row + 1) == 0))
        return FALSE;
    const gboolean counts_columns = whole_number(second) <= usual_width;
    const gboolean names_classes = is_word(bl_table_cell(table, row, 2)) &&
                                   bl_table_number(table, row + below, 2, BL_MARK_UNKNOWN).valid;
    return !*second
               ? bl_table_count_numbers(table, row) == 1
               : counts_columns && (!*bl_table_cell(table, row, usual_width - 1) || names_classes);
}

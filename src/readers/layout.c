/* Finds the header and the data among a delimited file's titles, comments and footers. */
#include "core/error.h"
#include "core/text.h"
#include "readers/formats.h"

#include <glib/gi18n.h>

#define SAMPLED_ROWS 1000

typedef struct {
    int filled, numbers, missing;
    int end; /* one past the last filled cell */
} RowCounts;

static RowCounts count_cells(const BlTable *table, int row)
{
    RowCounts counts = {0};
    for (int column = 0; column < bl_table_row(table, row)->width; column++) {
        const char *cell = bl_table_cell(table, row, column);
        if (!*cell)
            continue;
        counts.filled++;
        counts.end = column + 1;
        counts.numbers += bl_table_number(table, row, column, BL_MARK_UNKNOWN).valid;
        counts.missing += bl_cell_is_missing(cell, TRUE);
    }
    return counts;
}

int bl_layout_usual_width(const BlTable *table)
{
    int votes[BL_MAX_COLUMNS + 1] = {0};
    int usual = 0;
    for (int row = 0; row < MIN(bl_table_height(table), SAMPLED_ROWS); row++) {
        const int width = bl_table_row(table, row)->width;
        const int numbers = count_cells(table, row).numbers;
        votes[width] += MIN(numbers, 3);
        if (votes[width] > votes[usual])
            usual = width;
    }
    return usual;
}

/* Below a header of words, the first row of numbers is surely a point. */
static gboolean starts_the_points(BlTable *table, int row, const GArray *rulings)
{
    const gboolean guess = !bl_row_names_columns(table, row);
    const gboolean is_settled =
        row == 0 && table->rulings->len > 0 && g_array_index(table->rulings, BlRuling, 0).is_point;
    return is_settled || (guess && row > 0 && count_cells(table, row - 1).filled >= 2) ||
           bl_row_settle(table, row, guess, rulings);
}

static int find_first_data_row(BlTable *table, int width, const GArray *rulings)
{
    int first = 0;
    for (; first < bl_table_height(table); first++) {
        const RowCounts counts = count_cells(table, first);
        if (counts.numbers >= 2 &&
            (bl_table_row(table, first)->width == width || counts.numbers == counts.filled))
            break;
    }
    if (first == bl_table_height(table))
        return first;
    if (!starts_the_points(table, first, rulings))
        return first + 1;
    /* A damaged or incomplete first row must not be skipped as a title. */
    for (; first > 0; first--) {
        const RowCounts above = count_cells(table, first - 1);
        const gboolean fits = bl_table_row(table, first - 1)->width == width && above.filled > 1;
        if (above.numbers + above.missing == 0 ||
            !(fits || above.numbers + above.missing == above.filled))
            break;
    }
    return first;
}

/* A second header row: units in brackets, or Orange's column types. */
static gboolean is_annotation(const BlTable *table, int row)
{
    static const char *const types[] = {"continuous", "discrete", "c", "d", NULL};
    int typed = 0;
    int bracketed = 0;
    for (int column = 0; column < bl_table_row(table, row)->width; column++) {
        const char *cell = bl_table_cell(table, row, column);
        typed += g_strv_contains(types, cell);
        bracketed += *cell == '(' || *cell == '[';
    }
    return row > 0 && count_cells(table, row - 1).filled >= 3 && (typed >= 2 || bracketed >= 2);
}

static void apply_flag(BlTable *table, int column, const char *flag)
{
    if (g_str_equal(flag, "class"))
        table->label_column = column;
    table->is_aside[column] |= g_str_equal(flag, "meta") || g_str_equal(flag, "ignore");
}

static void take_names(BlTable *table, const BlTable *source, int row)
{
    /* R leaves out the name of its column of row names. */
    if (bl_table_row(source, row)->width == table->width - 1 && table->width > 3 &&
        *bl_table_cell(table, bl_table_height(table) - 1, table->width - 1))
        g_ptr_array_add(table->names, g_strdup(""));
    for (int column = 0; column < count_cells(source, row).end; column++) {
        /* Orange can write flags before a name, as in "cD#species". */
        const char *name = bl_table_cell(source, row, column);
        const gsize flags = strspn(name, "cmiCDST");
        const gboolean flagged = flags > 0 && flags <= 2 && name[flags] == '#' && name[flags + 1];
        if (flagged)
            apply_flag(table, column,
                       memchr(name, 'c', flags)                               ? "class"
                       : memchr(name, 'm', flags) || memchr(name, 'i', flags) ? "meta"
                                                                              : "");
        g_ptr_array_add(table->names, g_strdup(flagged ? name + flags + 1 : name));
    }
    table->width = MAX(table->width, (int)table->names->len);
}

static gboolean could_be_header(const BlTable *table, int row, int width, gboolean aligned)
{
    const RowCounts counts = count_cells(table, row);
    return counts.filled >= 2 && bl_table_row(table, row)->width >= width - 1 &&
           (!aligned || counts.filled <= width);
}

/* Returns the header's row, or −1. */
static int read_header(BlTable *table, const BlTable *commented, int first, gboolean aligned)
{
    int header = -1;
    for (int row = 0; row < first; row++)
        if (could_be_header(table, row, table->width, aligned) && !is_annotation(table, row) &&
            (header < 0 || count_cells(table, row).filled >= count_cells(table, header).filled))
            header = row;
    if (header >= 0)
        take_names(table, table, header);
    else if (commented && bl_table_height(commented) > 0 &&
             count_cells(commented, 0).filled == table->width &&
             count_cells(commented, 0).numbers == 0)
        take_names(table, commented, 0);

    for (int row = header + 1; header >= 0 && row < first; row++)
        for (int column = 0; column < table->width; column++)
            apply_flag(table, column, bl_table_cell(table, row, column));
    if (header >= 0 && count_cells(table, header).numbers > 0)
        bl_table_note(table, _("Took line %d for the names of the columns."),
                      bl_table_row(table, header)->line);
    return header;
}

static gboolean repeats_row(const BlTable *table, int row, int other)
{
    for (int column = 0; column < table->width; column++)
        if (!g_str_equal(bl_table_cell(table, row, column), bl_table_cell(table, other, column)))
            return FALSE;
    return TRUE;
}

static gboolean is_footer(const BlTable *table, int row, int width)
{
    const RowCounts counts = count_cells(table, row);
    return counts.numbers + counts.missing == 0 &&
           (counts.filled == 1 || bl_table_row(table, row)->width != width);
}

static gboolean has_stray_digits(const BlTable *table, int row, int column)
{
    return strpbrk(bl_table_cell(table, row, column), G_CSET_DIGITS) &&
           !bl_table_number(table, row, column, BL_MARK_UNKNOWN).valid;
}

/* The first row whose cell in this column is like that of the given one, and no name such as x1. */
static int first_row_like(const BlTable *table, int given, int column)
{
    for (int row = 0; row < given; row++) {
        const char start = *bl_table_cell(table, row, column);
        if (has_stray_digits(table, row, column) && count_cells(table, row).filled >= 3 &&
            (!g_ascii_isalpha(start) || start == *bl_table_cell(table, given, column)))
            return row;
    }
    return given;
}

/* The usual cause is a unit or a sign beside the numbers, as in 45% or $12. */
static gboolean refuse_for_no_points(const BlTable *table, GError **error)
{
    const int middle = bl_table_height(table) / 2;
    const int width = middle > 0 ? bl_table_row(table, middle)->width : 0;
    for (int column = 0; width >= 3 && column < width; column++) {
        if (!has_stray_digits(table, middle, column))
            continue;
        const int row = first_row_like(table, middle, column);
        g_autofree char *excerpt = bl_text_excerpt(bl_table_cell(table, row, column));
        return bl_fail_at_line(error, bl_table_row(table, row)->line,
                               _("“%s” is not a plain number. Each row needs two numbers, "
                                 "without units, and a label"),
                               excerpt);
    }
    return bl_data_error(
        error,
        _("There are no points here. Each row needs two numbers and a label, as in 0.3,0.7,1"));
}

static void drop_count_line(BlTable *table, const GArray *rulings)
{
    const int width = bl_layout_usual_width(table);
    if (bl_table_height(table) == 0 || !bl_row_counts_rows(table, 0, width) ||
        (count_cells(table, 0).filled == width && bl_row_settle(table, 0, FALSE, rulings)))
        return;
    bl_table_note(table, _("Line %d only counts rows or columns, and was left out."),
                  bl_table_row(table, 0)->line);
    g_array_remove_index(table->rows, 0);
}

/* Exported points have this last column where their labels alone would mislead. */
static void read_signs(BlTable *table)
{
    enum {
        LABEL = 2,
        SIGN
    };
    if (table->width != SIGN + 1 || !g_str_equal(bl_table_name(table, LABEL), "label") ||
        !g_str_equal(bl_table_name(table, SIGN), "sign"))
        return;
    const char *labels[2] = {0};
    gboolean agree = TRUE;
    for (int row = 0; row < bl_table_height(table); row++) {
        const double sign = bl_table_number(table, row, SIGN, BL_DECIMAL_POINT).value;
        const char *label = bl_table_cell(table, row, LABEL);
        if (fabs(sign) != 1)
            return;
        agree &= *label && (!labels[sign > 0] || g_str_equal(labels[sign > 0], label));
        labels[sign > 0] = label;
    }
    table->exact_labels = agree && g_strcmp0(labels[0], labels[1]) != 0;
    table->label_column = table->exact_labels ? LABEL : SIGN;
    table->is_aside[LABEL + SIGN - table->label_column] = TRUE;
    if (table->exact_labels)
        memcpy(table->stated_labels, labels, sizeof labels);
}

gboolean bl_layout_find(BlTable *table, const BlLayout *layout, GError **error)
{
    drop_count_line(table, layout->rulings);
    const int height = bl_table_height(table);
    const int usual_width = bl_layout_usual_width(table);
    const int first = find_first_data_row(table, usual_width, layout->rulings);
    if (first == height)
        return refuse_for_no_points(table, error);
    table->width = usual_width;
    const int header = read_header(table, layout->commented, first, layout->is_aligned);
    int end = height;
    while (is_footer(table, end - 1, usual_width))
        end--;

    g_autofree gboolean *kept = g_new0(gboolean, height);
    int skipped = height - (header >= 0);
    for (int row = first; row < end; row++) {
        const BlRow *found = bl_table_row(table, row);
        /* With aligned columns there is no telling which value a short row lacks. */
        if ((found->width > table->width && count_cells(table, row).end > table->width) ||
            (layout->is_aligned && found->width < usual_width &&
             !(header >= 0 && repeats_row(table, row, header))))
            return bl_fail_at_line(error, found->line,
                                   ngettext("there is %d value, but the other rows have %d",
                                            "there are %d values, but the other rows have %d",
                                            found->width),
                                   found->width, usual_width);
        kept[row] = header < 0 || !repeats_row(table, row, header);
        skipped -= kept[row];
    }
    if (skipped > 0)
        bl_table_note(table,
                      ngettext("Skipped %d line of text that is not part of the table.",
                               "Skipped %d lines of text that are not part of the table.", skipped),
                      skipped);
    bl_table_keep_rows(table, kept);
    read_signs(table);
    if (!table->exact_labels)
        bl_table_drop_summaries(table, layout->rulings);
    return TRUE;
}

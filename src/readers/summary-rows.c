/* Rows of totals and means look like points, with a label that no other row has. */
#include "core/text.h"
#include "readers/formats.h"

#include <glib/gi18n.h>
#include <math.h>

#define SAMPLED_ROWS 1000
#define LEAST_ROWS 4

static gboolean names_a_summary(const char *cell)
{
    static const char *const words[] = {"average",
                                        "avg",
                                        "count",
                                        "max",
                                        "maximum",
                                        "mean",
                                        "median",
                                        "min",
                                        "minimum",
                                        "sd",
                                        "std",
                                        "stdev",
                                        "subtotal",
                                        "sum",
                                        "total",
                                        "totals",
                                        "variance",
                                        "anzahl",
                                        "durchschnitt",
                                        "ergebnis",
                                        "gesamt",
                                        "gesamtergebnis",
                                        "mittelwert",
                                        "summe",
                                        "media",
                                        "mediana",
                                        "promedio",
                                        "suma",
                                        NULL};
    g_autofree char *lower = g_ascii_strdown(cell, -1);
    g_auto(GStrv) parts = g_strsplit_set(lower, " .:", -1);
    for (int i = 0; parts[i]; i++)
        if (g_strv_contains(words, parts[i]))
            return TRUE;
    return FALSE;
}

/* Half a unit in the last place that is written. */
static double rounding_of(const char *cell)
{
    const char *mark = strpbrk(cell, ".,");
    return 0.5 * pow(10, mark ? -(double)strspn(mark + 1, G_CSET_DIGITS) : 0);
}

/* Whether each of its numbers is the sum or the mean of those above it. */
static gboolean sums_up(const BlTable *table, int row)
{
    for (int column = 0; column < table->width; column++) {
        const char *cell = bl_table_cell(table, row, column);
        const BlNumber own = bl_table_number(table, row, column, table->usual_mark);
        double sum = 0;
        int count = 0;
        for (int above = 0; above < row && own.valid; above++) {
            const BlNumber number = bl_table_number(table, above, column, table->usual_mark);
            sum += number.value;
            count += number.valid;
        }
        /* A point that is written with few digits could be at the mean by chance. */
        const double slack = MIN(rounding_of(cell), 0.005) + 1e-9 * fabs(own.value);
        if (own.valid && fabs(own.value - sum) > slack && !(fabs(own.value - sum / count) <= slack))
            return FALSE;
    }
    return bl_table_count_numbers(table, row) >= 2;
}

/* How often each cell of the column comes. NULL unless most rows share their cell, as with labels.
 */
static GHashTable *count_labels(const BlTable *table, int column)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    int lone = 0;
    for (int row = 0; row < bl_table_height(table) && lone < SAMPLED_ROWS; row++) {
        const char *cell = bl_table_cell(table, row, column);
        const int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, cell)) + 1;
        g_hash_table_insert(counts, (gpointer)cell, GINT_TO_POINTER(count));
        lone += (count == 1) - (count == 2);
    }
    const int empty = GPOINTER_TO_INT(g_hash_table_lookup(counts, "")); /* as among remarks */
    return lone < SAMPLED_ROWS && 2 * (lone + empty) < bl_table_height(table)
               ? g_steal_pointer(&counts)
               : NULL;
}

/* For each row, the word that marks it as a summary, or NULL. `ends_oddly` tells whether
 * the last row has a label of its own. */
static const char **find_summaries(const BlTable *table, gboolean *ends_oddly)
{
    const int height = bl_table_height(table);
    const char **words = g_new0(const char *, height + 1);
    for (int column = 0; column < table->width && height > LEAST_ROWS; column++) {
        g_autoptr(GHashTable) counts = count_labels(table, column);
        gboolean is_last = TRUE;
        for (int row = height - 1; counts && row > 0; row--) {
            const char *cell = bl_table_cell(table, row, column);
            const gboolean is_lone =
                *cell && GPOINTER_TO_INT(g_hash_table_lookup(counts, cell)) == 1;
            *ends_oddly |= is_lone && row == height - 1;
            if (!words[row] && is_lone && !bl_number_read(cell, BL_MARK_UNKNOWN).valid &&
                (names_a_summary(cell) || (is_last && sums_up(table, row))))
                words[row] = cell;
            is_last &= words[row] != NULL;
        }
    }
    return words;
}

void bl_table_drop_summaries(BlTable *table, const GArray *rulings)
{
    const int height = bl_table_height(table);
    gboolean ends_oddly = FALSE;
    g_autofree const char **words = find_summaries(table, &ends_oddly);
    g_autofree gboolean *kept = g_new(gboolean, height + 1);
    for (int row = 0; row < height; row++) {
        const gboolean is_doubtful = words[row] || (row == height - 1 && ends_oddly);
        kept[row] = !is_doubtful || bl_row_settle(table, row, !words[row], rulings);
        g_autofree char *excerpt = words[row] ? bl_text_excerpt(words[row]) : NULL;
        if (excerpt && !kept[row])
            bl_table_note(table, _("Line %d, “%s”, sums up other rows, and was left out."),
                          bl_table_row(table, row)->line, excerpt);
    }
    bl_table_keep_rows(table, kept);
}

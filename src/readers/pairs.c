#include "readers/pairs.h"

#include "core/frame.h"
#include "readers/columns.h"
#include "table/projection.h"

#define MOST_ROWS 600
#define MOST_BINS 8
#define POINTS_A_CELL 6

/* An even spread of the table's rows. */
typedef struct {
    int count, bins;
    int labels[MOST_ROWS], rows[MOST_ROWS];
} Spread;

typedef struct {
    int column;
    double values[MOST_ROWS]; /* NAN where there is none */
    int bins[MOST_ROWS];      /* each holds about as many rows */
} Column;

int bl_count_axis_choices(const BlTable *table, int label_column)
{
    g_autoptr(GArray) columns = bl_columns_numeric(table, label_column);
    const int count = (int)columns->len;
    return count > 2 ? count * (count - 1) / 2 + 1 : 0;
}

static void spread_over(Spread *spread, const BlTable *table, int column, BlClassChoice choice)
{
    g_autoptr(BlLabels) labels = bl_labels_new(table, column, bl_table_height(table), G_MAXINT);
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(int[2]));
    BlClasses classes;
    const gboolean has_classes = bl_classes_choose(table, column, labels, choice, &classes, NULL);
    for (int row = 0; has_classes && row < bl_table_height(table); row++) {
        const BlLabel *label = bl_labels_find(labels, bl_table_cell(table, row, column));
        if (label && bl_class_of(&classes, label) != 0)
            g_array_append_vals(rows, (int[]){row, bl_class_of(&classes, label)}, 1);
    }
    spread->count = (int)MIN(rows->len, MOST_ROWS);
    spread->bins = CLAMP((int)lround(sqrt((double)spread->count / POINTS_A_CELL)), 2, MOST_BINS);
    for (int i = 0; i < spread->count; i++) {
        const int *taken = (const int *)rows->data + 2 * ((gsize)i * rows->len / spread->count);
        spread->rows[i] = taken[0];
        spread->labels[i] = taken[1];
    }
}

static void read_column(Column *column, const BlTable *table, const Spread *spread)
{
    for (int i = 0; i < spread->count; i++) {
        const BlNumber number =
            bl_table_number(table, spread->rows[i], column->column, table->usual_mark);
        column->values[i] = number.valid ? number.value : NAN;
    }
    for (int i = 0; i < spread->count; i++) {
        int lower = 0;
        for (int j = 0; j < spread->count; j++)
            lower += column->values[j] < column->values[i];
        column->bins[i] = lower * spread->bins / spread->count;
    }
}

/* The Gini index on a grid, so that a ring inside a ring does as well as two blobs. */
static double overlap_of(const Column *x, const Column *y, const Spread *spread)
{
    int counts[MOST_BINS * MOST_BINS][2] = {0};
    double overlap = 0;
    for (int i = 0; i < spread->count; i++) {
        if (isnan(x->values[i] + y->values[i]))
            overlap += 0.5;
        else
            counts[x->bins[i] * MOST_BINS + y->bins[i]][spread->labels[i] > 0]++;
    }
    for (gsize cell = 0; cell < G_N_ELEMENTS(counts); cell++)
        overlap +=
            2.0 * counts[cell][0] * counts[cell][1] / MAX(counts[cell][0] + counts[cell][1], 1);
    return overlap / MAX(spread->count, 1);
}

static BlSample *points_of(const Column *x, const Column *y, const Spread *spread)
{
    g_autoptr(BlSample) points = bl_sample_new(spread->count);
    points->count = 0;
    for (int i = 0; i < spread->count; i++)
        if (!isnan(x->values[i]) && !isnan(y->values[i]))
            points->points[points->count++] =
                (BlPoint){{x->values[i], y->values[i]}, spread->labels[i]};
    return bl_frame_apply(bl_frame_fit(points), points);
}

static int compare_pairs(gconstpointer a, gconstpointer b)
{
    const double difference = ((const BlPair *)a)->overlap - ((const BlPair *)b)->overlap;
    return (difference > 0) - (difference < 0);
}

static void clear_pair(gpointer pair)
{
    bl_sample_unref(((BlPair *)pair)->points);
}

GArray *bl_pairs_rank(const BlTable *table, int label_column, BlClassChoice classes, guint most,
                      GCancellable *cancellable)
{
    g_autoptr(GArray) numeric = bl_columns_numeric(table, label_column);
    const int count = (int)MIN(numeric->len, BL_MAX_FEATURES);
    g_autofree Column *columns = g_new0(Column, count + 1);
    g_autofree Spread *spread = g_new0(Spread, 1);
    spread_over(spread, table, label_column, classes);
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(BlPair));
    for (int y = 0; y < count && !g_cancellable_is_cancelled(cancellable); y++) {
        columns[y].column = g_array_index(numeric, int, y);
        read_column(&columns[y], table, spread);
        for (int x = 0; x < y; x++)
            g_array_append_vals(
                pairs, &(BlPair){x, y, overlap_of(&columns[x], &columns[y], spread), NULL}, 1);
    }
    g_array_sort(pairs, compare_pairs);
    g_array_set_size(pairs, MIN(pairs->len, most));
    for (BlPair *pair = (BlPair *)pairs->data; pair && pair < (BlPair *)pairs->data + pairs->len;
         pair++)
        *pair = (BlPair){columns[pair->x].column, columns[pair->y].column, pair->overlap,
                         points_of(&columns[pair->x], &columns[pair->y], spread)};
    g_array_set_clear_func(pairs, clear_pair);
    return pairs;
}

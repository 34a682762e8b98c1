#include "core/space/skyline.h"

#include "core/kernels/vector.h"
#include "core/platform.h"

#include <math.h>

/* So many rows are factorised together, so that each earlier row is read from memory once for all
 * of them. They start in one column, and all columns are counted in panels, which keeps them
 * aligned. */
#define PANEL 48
#define ENTRIES_A_THREAD 200000
#define MOST_THREADS 6

G_STATIC_ASSERT(PANEL % BL_DOT_BLOCK == 0);

struct BlSkyline {
    int size;
    int *starts;    /* each panel's first column */
    gsize *offsets; /* of each panel in `entries` */
    double *entries;
};

static int start_of(const BlSkyline *matrix, int row)
{
    return matrix->starts[row / PANEL];
}

BlSkyline *bl_skyline_new(const int *firsts, int size)
{
    const int panels = (size + PANEL - 1) / PANEL;
    BlSkyline *matrix = g_new(BlSkyline, 1);
    *matrix = (BlSkyline){size, g_new(int, panels + 1), g_new0(gsize, panels + 1), NULL};
    for (int panel = 0; panel < panels; panel++) {
        int start = panel * PANEL;
        for (int row = panel * PANEL; row < MIN((panel + 1) * PANEL, size); row++)
            start = MIN(start, firsts[row] / PANEL * PANEL);
        matrix->starts[panel] = start;
        matrix->offsets[panel + 1] =
            matrix->offsets[panel] + (gsize)PANEL * ((panel + 1) * PANEL - start);
    }
    const gsize count = MAX(matrix->offsets[panels], 1);
    matrix->entries = g_aligned_alloc(count, sizeof(double), BL_CACHE_LINE);
    bl_platform_expect_filling(matrix->entries, count * sizeof(double));
    memset(matrix->entries, 0, count * sizeof(double));
    return matrix;
}

void bl_skyline_free(BlSkyline *matrix)
{
    g_free(matrix->starts);
    g_free(matrix->offsets);
    g_aligned_free(matrix->entries);
    g_free(matrix);
}

double *bl_skyline_at(const BlSkyline *matrix, int row, int column)
{
    const int panel = row / PANEL;
    const int start = matrix->starts[panel];
    return matrix->entries + matrix->offsets[panel] +
           (gsize)(row % PANEL) * ((panel + 1) * PANEL - start) + (column - start);
}

/* Finishes a few columns, from `first` on, in the rows from `top` up to `end`. */
static void finish_columns(BlSkyline *matrix, int top, int end, int first, double least)
{
    const int count = MIN(BL_DOT_BLOCK, end - first);
    const int start = MAX(start_of(matrix, top), start_of(matrix, first));
    const double *columns[BL_DOT_BLOCK] = {0};
    const double *rows[PANEL] = {0};
    double products[BL_DOT_BLOCK * PANEL];
    for (int j = 0; j < count; j++)
        columns[j] = bl_skyline_at(matrix, first + j, start);
    for (int row = top; row < end; row++)
        rows[row - top] = bl_skyline_at(matrix, row, start);
    bl_dot_all(columns, count, rows, end - top, first - start, products);
    for (int j = 0; j < count; j++) {
        const double *pivots = columns[j] + (first - start);
        double inverse = first + j < top ? 1 / pivots[j] : 0;
        for (int row = MAX(top, first + j); row < end; row++) {
            double *entries = (double *)rows[row - top] + (first - start);
            double rest = entries[j] - products[j * (end - top) + row - top];
            for (int k = 0; k < j; k++)
                rest -= entries[k] * pivots[k];
            entries[j] = row == first + j ? sqrt(MAX(rest, least)) : rest * inverse;
            inverse = row == first + j ? 1 / entries[j] : inverse;
        }
    }
}

/* Threads take the panels in turn. Only a panel's last columns need the panel before it, so they
 * seldom wait, and the result is the same with any number of them. */
typedef struct {
    BlSkyline *matrix;
    double least;
    GCancellable *cancellable;
    int taken, finished; /* rows */
    GMutex lock;
    GCond has_advanced;
} Factorisation;

static void wait_for_rows(Factorisation *shared, int count)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&shared->lock);
    while (shared->finished < count)
        g_cond_wait(&shared->has_advanced, &shared->lock);
}

static gpointer finish_panels(gpointer data)
{
    Factorisation *shared = data;
    BlSkyline *matrix = shared->matrix;
    for (int top; !g_cancellable_is_cancelled(shared->cancellable) &&
                  (top = g_atomic_int_add(&shared->taken, PANEL)) < matrix->size;) {
        const int end = MIN(top + PANEL, matrix->size);
        for (int first = start_of(matrix, top); first < end; first += BL_DOT_BLOCK) {
            if (first % PANEL == 0)
                wait_for_rows(shared, MIN(first + PANEL, top));
            finish_columns(matrix, MAX(top, first), end, first, shared->least);
        }
        g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&shared->lock);
        shared->finished = end;
        g_cond_broadcast(&shared->has_advanced);
    }
    return NULL;
}

void bl_skyline_factorise(BlSkyline *matrix, double least, GCancellable *cancellable)
{
    const gsize entries = matrix->offsets[(matrix->size + PANEL - 1) / PANEL];
    const gsize threads =
        MIN(g_get_num_processors(), MIN(entries / ENTRIES_A_THREAD, MOST_THREADS));
    Factorisation shared = {.matrix = matrix, .least = least, .cancellable = cancellable};
    g_mutex_init(&shared.lock);
    g_cond_init(&shared.has_advanced);
    GThread *others[MOST_THREADS];
    for (gsize i = 1; i < threads; i++)
        others[i] = g_thread_new("factorise", finish_panels, &shared);
    finish_panels(&shared);
    for (gsize i = 1; i < threads; i++)
        g_thread_join(others[i]);
    g_mutex_clear(&shared.lock);
    g_cond_clear(&shared.has_advanced);
}

void bl_skyline_solve(const BlSkyline *factor, double *vector)
{
    for (int i = 0; i < factor->size; i++) {
        const int start = start_of(factor, i);
        const double *row = bl_skyline_at(factor, i, start);
        vector[i] = (vector[i] - bl_dot(row, vector + start, i - start)) / row[i - start];
    }
    for (int i = factor->size - 1; i >= 0; i--) {
        const int start = start_of(factor, i);
        const double *row = bl_skyline_at(factor, i, start);
        vector[i] /= row[i - start];
        bl_add_scaled(vector + start, -vector[i], row, i - start);
    }
}

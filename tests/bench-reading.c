#include "bench-reading.h"

#include "bench.h"
#include "zip.h"

#include "input/input.h"

#include <malloc.h>
#include <sys/wait.h>
#include <unistd.h>

#define COLUMNS 5

typedef struct {
    const char *name;
    const char *head, *row_start, *before, *after, *label, *foot;
    gboolean projects;
} Format;

static const Format formats[] = {
    {"CSV", "", "", "", ",", "#\n", "", FALSE},
    {"CSV, with principal components", "", "", "", ",", "#\n", "", TRUE},
    {"ARFF",
     "@relation r\n@attribute a real\n@attribute b real\n@attribute c real\n@attribute d "
     "real\n@attribute e real\n@attribute f {0,1}\n@data\n",
     "", "", ",", "#\n", "", FALSE},
    {"`.xlsx`", "<sheetData>", "<row>", "<c><v>", "</v></c>", "<c><v>#</v></c></row>",
     "</sheetData>", FALSE},
    {"`.ods`", "<table>", "<table-row>", "<table-cell office:value-type='float' office:value='",
     "'/>", "<table-cell office:value-type='float' office:value='#'/></table-row>", "</table>",
     FALSE},
};

static GBytes *file_of(const Format *format, int rows)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) text = g_string_new(format->head);
    for (int row = 0; row < rows; row++) {
        g_string_append(text, format->row_start);
        for (int column = 0; column < COLUMNS; column++)
            g_string_append_printf(text, "%s%f%s", format->before, g_rand_double(random),
                                   format->after);
        g_autofree char *label = g_strdelimit(g_strdup(format->label), "#", row % 2 ? '1' : '0');
        g_string_append(text, label);
    }
    g_string_append(text, format->foot);
    return strstr(format->name, "xlsx")  ? xlsx_of((const char *[]){text->str, NULL})
           : strstr(format->name, "ods") ? ods_of(text->str)
                                         : g_bytes_new(text->str, text->len);
}

/* In a process of its own, so that the peak is this reading's. */
static void measure(const Format *format, int rows)
{
    g_autoptr(GBytes) file = file_of(format, rows);
    malloc_trim(0);
    fflush(stdout);
    if (fork() > 0) {
        wait(NULL);
        return;
    }
    const double before = peak_megabytes();
    const double start = now_ms();
    const BlInput *input = bl_input_from_bytes(file, NULL, NULL);
    const BlDataset *dataset = bl_dataset_new(
        input->table, &(BlChoices){.columns = {"1", "2", "6"}, .projects = format->projects}, NULL);
    g_assert_cmpint(dataset->points->count, ==, rows);
    printf(" %.0f ms, %.0f MB |", now_ms() - start, peak_megabytes() - before);
    fflush(stdout);
    _exit(0);
}

void bench_reading(void)
{
    puts("\n| reading | 10,000 rows | 100,000 rows |\n|---|--:|--:|");
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
        printf("| %s |", formats[i].name);
        measure(&formats[i], BL_MAX_POINTS / 10);
        measure(&formats[i], BL_MAX_POINTS);
        putchar('\n');
    }
}

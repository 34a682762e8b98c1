#include "views/compare/compare-table.h"

#include "bounds/explain.h"
#include "io/csv-write.h"
#include "io/latex-write.h"
#include "views/charts/trials-table.h"
#include "views/topics.h"

#include <glib/gi18n.h>

static const int quantities[] = {BL_QUANTITY_M, BL_QUANTITY_D, BL_QUANTITY_Q,
                                 BL_QUANTITY_TEST_ERROR, BL_QUANTITY_TRUE_RISK};

static void clear_row(gpointer row)
{
    for (int i = 0; i < BL_MAX_COMPARED; i++)
        g_free(((BlCompareRow *)row)->cells[i]);
}

static void add_quantity(BlCompareTable *table, const BlCompared *compared,
                         const BlQuantity *quantity, const BlViewState *state)
{
    const gboolean hidden = !bl_view_state_shows(state, bl_topic_layer(quantity->topic));
    g_autofree char *name = g_strjoin(" ", _(quantity->name), quantity->symbol, NULL);
    BlCompareRow row = {.name = g_intern_string(name),
                        .item = bl_word_item(bl_quantity_entry(quantity))};
    gboolean is_known = FALSE;
    for (int i = 0; i < compared->count; i++) {
        const double value = bl_quantity_measure(quantity, compared->items[i]);
        is_known |= !isnan(value);
        row.cells[i] = isnan(value) ? g_strdup("–")
                       : hidden     ? g_strdup("?")
                                    : bl_quantity_format(quantity, value);
    }
    if (is_known && !(hidden && quantity->topic == BL_TOPIC_KEPT))
        g_array_append_val(table->rows, row);
    else
        clear_row(&row);
}

static int note_number(BlCompareTable *table, const char *reason)
{
    guint index = table->notes->len;
    if (!g_ptr_array_find_with_equal_func(table->notes, reason, g_str_equal, &index))
        g_ptr_array_add(table->notes, g_strdup(reason));
    return (int)index + 1;
}

static void add_bound(BlCompareTable *table, const BlCompared *compared, int bound, gboolean hidden)
{
    BlCompareRow row = {.name = _(bl_bound_at(bound)->name), .item = {BL_ITEM_BOUND, bound}};
    for (int i = 0; i < compared->count; i++) {
        const BlResult *result = &compared->items[i]->results->items[bound];
        const gboolean applies = result->status != BL_NOT_APPLICABLE;
        if (bl_result_is_pending(result) || (applies && hidden)) {
            row.cells[i] = g_strdup(applies ? "?" : _("pending"));
            continue;
        }
        g_autofree char *reason = bl_result_reason(result, compared->items[i]->facts);
        row.cells[i] = applies && !result->vacuity ? bl_format_bound(result->value) : g_strdup("–");
        if (!reason && result->bound->subject != BL_OF_CLASSIFIER)
            reason = g_strdup_printf(_("The risk of: %s"), bl_subject_name(result->bound->subject));
        row.notes[i] = reason ? note_number(table, reason) : 0;
    }
    g_array_append_val(table->rows, row);
}

/* Without stars, each learner also brings the bound that leads for it. */
static gboolean has_row(const BlCompared *compared, const BlViewState *state, int bound)
{
    gboolean is_wanted = FALSE;
    gboolean is_possible = bl_set_has(state->starred, bound) || bound == state->selected;
    for (int i = 0; i < compared->count; i++) {
        const BlResults *results = compared->items[i]->results;
        is_wanted |= bl_view_state_compares(state, results, bound) ||
                     (state->starred == 0 && !state->starred_only && bound == results->leading);
        is_possible |= !bl_result_is_ruled_out(&results->items[bound]);
    }
    return is_wanted && is_possible;
}

BlCompareTable bl_compare_table_new(const BlCompared *compared, const BlViewState *state)
{
    BlCompareTable table = {g_array_new(FALSE, FALSE, sizeof(BlCompareRow)),
                            g_ptr_array_new_with_free_func(g_free)};
    g_array_set_clear_func(table.rows, clear_row);
    for (gsize i = 0; i < G_N_ELEMENTS(quantities); i++)
        add_quantity(&table, compared, bl_quantity_at(quantities[i]), state);
    for (int bound = 0; bound < bl_bound_count(); bound++) {
        if (has_row(compared, state, bound))
            add_bound(&table, compared, bound, bl_set_has(state->hidden_bounds, bound));
    }
    return table;
}

void bl_compare_table_clear(BlCompareTable *table)
{
    g_array_unref(table->rows);
    g_ptr_array_unref(table->notes);
}

char *bl_compare_csv(const BlViewInput *input)
{
    g_auto(BlCompared) compared = bl_compare_pins(input->analysis, BL_IN_FULL, &input->work);
    GString *csv = g_string_new("learner,description,");
    bl_csv_add_headings(csv, quantities, G_N_ELEMENTS(quantities));
    bl_csv_add_text(csv, "assumes");
    bl_csv_end_row(csv);
    for (int i = 0; i < compared.count; i++) {
        const BlAnalysis *analysis = compared.items[i];
        g_autofree char *description = bl_compared_describe(analysis);
        bl_csv_add_text(csv, analysis->scene->config.learner->id);
        bl_csv_add_text(csv, description);
        for (gsize column = 0; column < G_N_ELEMENTS(quantities); column++)
            bl_csv_add_number(csv,
                              bl_quantity_measure(bl_quantity_at(quantities[column]), analysis));
        for (int bound = 0; bound < bl_bound_count(); bound++)
            bl_csv_add_number(csv, analysis->results->items[bound].value);
        bl_csv_add_words(csv, bl_assumption_ids(bl_results_assumptions(analysis->results)));
        bl_csv_end_row(csv);
    }
    return g_string_free(csv, FALSE);
}

static void add_latex_foot(GString *latex, int columns, const char *lead, const char *text)
{
    g_string_append_printf(latex, "\\multicolumn{%d}{@{}p{\\linewidth}@{}}{\\footnotesize %s",
                           columns, lead);
    bl_latex_add_text(latex, text);
    g_string_append(latex, "} \\\\\n");
}

static void add_latex_row(GString *latex, const BlCompareRow *row, int count)
{
    g_string_append(latex, "\\raggedright ");
    bl_latex_add_text(latex, row->name);
    for (int i = 0; i < count; i++) {
        g_string_append(latex, " & ");
        bl_latex_add_text(latex, row->cells[i]);
        if (row->notes[i])
            g_string_append_printf(latex, "\\rlap{$^{%c}$}", bl_note_letter(row->notes[i]));
    }
    g_string_append(latex, " \\\\\n");
}

char *bl_compare_latex(const BlViewInput *input)
{
    g_auto(BlCompared) compared = bl_compare_pins(input->analysis, BL_IN_FULL, &input->work);
    g_auto(BlCompareTable) table = bl_compare_table_new(&compared, &input->state);
    const int columns = compared.count + 1;
    BlAssumptions assumptions = 0;
    /* The columns share the width of the text, so the table fits one column or two. */
    g_autofree char *widths = g_strdup_printf(
        "@{}p{0.%d\\linewidth}@{\\hspace{0.02\\linewidth}}*{%d}{p{0.16\\linewidth}@{}}",
        98 - 16 * compared.count, compared.count);
    g_autoptr(GString) latex = g_string_new(NULL);
    g_string_printf(latex, "$\\delta$ = %g", bl_facts_whole_delta(input->analysis->facts));
    for (int i = 0; i < compared.count; i++)
        g_string_append_printf(latex, " & %c", bl_compared_letter(i));
    g_string_append(latex, " \\\\\n\\hline\n");
    for (guint i = 0; i < table.rows->len; i++)
        add_latex_row(latex, &g_array_index(table.rows, BlCompareRow, i), compared.count);
    g_string_append(latex, "\\hline\n");
    for (int i = 0; i < compared.count; i++) {
        g_autofree char *description = bl_compared_describe(compared.items[i]);
        add_latex_foot(latex, columns, (char[]){bl_compared_letter(i), ':', ' ', 0}, description);
        assumptions |= bl_results_assumptions(compared.items[i]->results);
    }
    for (guint i = 0; i < table.notes->len; i++) {
        g_autofree char *mark = g_strdup_printf("$^{%c}$", bl_note_letter(i + 1));
        add_latex_foot(latex, columns, mark, table.notes->pdata[i]);
    }
    g_autofree char *paragraph = bl_view_assumptions(input, assumptions);
    add_latex_foot(latex, columns, "", paragraph);
    return bl_latex_table(widths, latex->str);
}

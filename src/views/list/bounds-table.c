#include "views/list/bounds-table.h"

#include "bounds/explain.h"
#include "io/csv-write.h"
#include "io/latex-write.h"

/* The columns share the width of the text, so the table fits one column or two, with no package. */
#define WHOLE_WIDTH "@{}p{\\linewidth}@{}"
#define COLUMNS "@{}p{0.47\\linewidth}@{}p{0.15\\linewidth}@{}p{0.38\\linewidth}@{}"

static void append_heading(GString *latex, const BlAnalysis *analysis, const BlViewState *state)
{
    const BlScene *scene = analysis->scene;
    const char *title = bl_scene_title(scene);
    g_autofree char *learner = bl_config_describe(&scene->config);
    g_autofree char *data =
        g_strdup_printf("%s%s%s against %s", title, *title ? ": " : "",
                        bl_data_class_name(&scene->data, +1), bl_data_class_name(&scene->data, -1));
    g_string_append(latex, "\\multicolumn{3}{" WHOLE_WIDTH "}{\\raggedright ");
    bl_latex_add_text(latex, data);
    g_string_append(latex, "} \\\\\n\\multicolumn{3}{" WHOLE_WIDTH "}{\\raggedright ");
    bl_latex_add_text(latex, learner);
    g_string_append_printf(latex, "; $m = %d$, ", analysis->facts->sample_size);
    if (analysis->facts->compresses && bl_view_state_shows(state, BL_LAYER_KEPT))
        g_string_append_printf(latex, "$d = %d$, ", analysis->facts->compression_size);
    if (bl_view_state_shows(state, BL_LAYER_ERRORS))
        g_string_append_printf(latex, "$q = %d$, ", analysis->facts->training_errors);
    g_string_append_printf(latex, "$\\delta$ = %g} \\\\\n", bl_facts_whole_delta(analysis->facts));
}

static void append_row(GString *latex, const BlResult *result, const BlFacts *facts,
                       gboolean hidden)
{
    const gboolean applies = result->status != BL_NOT_APPLICABLE;
    g_autofree char *value = !applies ? g_strdup("--")
                             : hidden ? g_strdup("?")
                                      : bl_format_bound(result->value);
    g_autofree char *reason = bl_result_reason(result, facts);
    g_string_append(latex, "\\raggedright ");
    bl_latex_add_text(latex, result->bound->name);
    g_string_append_printf(latex, " & %s & \\raggedright ", value);
    if (result->status != BL_HOLDS && !(hidden && applies))
        g_string_append_printf(latex, "%s%s", bl_status_name(result->status), applies ? "" : ": ");
    if (result->status == BL_HOLDS || hidden || !applies)
        bl_latex_add_text(latex, applies ? bl_subject_name(result->bound->subject) : reason);
    g_string_append(latex, " \\tabularnewline\n");
}

char *bl_bounds_latex(const BlViewInput *input)
{
    const BlAnalysis *analysis = input->analysis;
    const BlViewState *state = &input->state;
    g_autoptr(GString) latex = g_string_new(NULL);
    append_heading(latex, analysis, state);
    g_string_append(latex, "\\hline\nBound & Value & Risk of, or status \\\\\n");
    const char *family = NULL;
    for (int bound = 0; bound < analysis->results->count; bound++) {
        const BlResult *result = &analysis->results->items[bound];
        /* With all of them, the table would be taller than a page. */
        if (!bl_view_state_charts(state, analysis->results, bound) ||
            (bl_result_is_ruled_out(result) && !bl_set_has(state->starred, bound)))
            continue;
        if (family != bl_families[result->bound->family].name) {
            family = bl_families[result->bound->family].name;
            g_string_append(latex, "\\hline\n\\multicolumn{3}{" WHOLE_WIDTH "}{\\itshape ");
            g_autofree char *citation = bl_family_cite(result->bound->family);
            g_autofree char *heading = g_strconcat(family, ". ", citation, NULL);
            bl_latex_add_text(latex, heading);
            g_string_append(latex, "} \\\\\n");
        }
        append_row(latex, result, analysis->facts, bl_set_has(state->hidden_bounds, bound));
    }
    g_autofree char *assumptions =
        bl_view_assumptions(input, bl_results_assumptions(analysis->results));
    g_string_append(latex, "\\hline\n\\multicolumn{3}{" WHOLE_WIDTH "}{\\footnotesize ");
    bl_latex_add_text(latex, assumptions);
    g_string_append(latex, "} \\\\\n");
    return bl_latex_table(COLUMNS, latex->str);
}

char *bl_bounds_csv(const BlViewInput *input)
{
    const BlAnalysis *analysis = input->analysis;
    GString *csv = g_string_new("id,status,value,of,reason,assumes\n");
    for (int i = 0; i < analysis->results->count; i++) {
        const BlResult *result = &analysis->results->items[i];
        const BlHeadline headline = bl_headline(analysis, (BlSelection){i, FALSE});
        const gboolean hidden = bl_set_has(input->state.hidden_bounds, i) && !result->unmet;
        g_autofree char *reason = hidden ? NULL
                                  : result->status == BL_HOLDS
                                      ? bl_headline_caveat(&headline)
                                      : bl_result_reason(result, analysis->facts);
        bl_csv_add_text(csv, result->bound->id);
        bl_csv_add_text(csv, hidden ? "hidden" : bl_status_id(result->status));
        bl_csv_add_number(csv, hidden ? NAN : result->value);
        bl_csv_add_text(csv, bl_subject_id(result->bound->subject));
        bl_csv_add_text(csv, reason ? reason : "");
        bl_csv_add_words(csv, bl_assumption_ids(result->assumes));
        bl_csv_end_row(csv);
    }
    return g_string_free(csv, FALSE);
}

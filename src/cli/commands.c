#include "cli/commands.h"

#include "cli/export-command.h"
#include "cli/lesson-commands.h"
#include "cli/status-line.h"
#include "config.h"
#include "core/error.h"
#include "reports/report.h"

#include <glib/gi18n.h>
#include <stdio.h>

typedef struct {
    const char *name, *usage, *summary, *example;
    gboolean (*run)(BlInvocation *invocation, GError **error);
} Command;

BlExit bl_print_error(const GError *error)
{
    fprintf(stderr, "boundlab: %s\n", error->message);
    return g_error_matches(error, BL_ERROR, BL_ERROR_USAGE) ? BL_EXIT_USAGE : BL_EXIT_FAILED;
}

static BlAnalysis *analyse(const BlScene *scene)
{
    g_autoptr(BlStatusLine) line = bl_status_line_new();
    return bl_analyse(scene, (BlDemo){BL_NO_STEP, TRUE}, NULL, bl_status_line_work(line, NULL));
}

static void run_trials(BlTrials *trials)
{
    g_autoptr(BlStatusLine) line = bl_status_line_new();
    bl_trials_run(trials, (int)g_get_num_processors(), bl_status_line_work(line, NULL));
}

static gboolean run_report(BlInvocation *invocation, GError **error)
{
    bl_arguments_add_all(&invocation->arguments, invocation->context);
    if (!bl_invocation_parse_with_json(invocation, error) || !bl_invocation_open(invocation, error))
        return FALSE;
    g_autoptr(BlAnalysis) analysis = analyse(invocation->opened.page.scene);
    if (analysis->trained->refusal) {
        g_propagate_error(error, g_error_copy(analysis->trained->refusal));
        return FALSE;
    }
    const int *copies = analysis->facts->copies;
    if (copies[BL_COPIED_POINTS] + copies[BL_COPIED_TESTS] + copies[BL_COPIED_UNLABELLED] > 0)
        fprintf(stderr, "boundlab: %s\n",
                _("Some rows look like copies of others. Give --repeats drop, or --repeats keep if "
                  "each was measured separately."));
    const BlHeadline headline =
        bl_headline(analysis, bl_view_state_selection(&invocation->opened.page.view));
    return bl_print(invocation->json ? bl_report_json(&headline, invocation->opened.notes)
                                     : bl_report_text(&headline),
                    error);
}

static gboolean run_simulate(BlInvocation *invocation, GError **error)
{
    bl_arguments_add_all(&invocation->arguments, invocation->context);
    if (!bl_invocation_parse_with_json(invocation, error) || !bl_invocation_open(invocation, error))
        return FALSE;
    g_autoptr(BlTrials) trials =
        bl_trials_new(BL_EXPERIMENT, invocation->opened.page.scene, NULL, error);
    if (!trials)
        return FALSE;
    run_trials(trials);
    return bl_print(invocation->json ? bl_experiment_json(trials) : bl_experiment_text(trials),
                    error);
}

static gboolean run_bounds(BlInvocation *invocation, GError **error)
{
    g_autofree char *size = NULL;
    g_autofree char *kept = NULL;
    g_autofree char *errors = NULL;
    const GOptionEntry counts[] = {
        {"m", 0, 0, G_OPTION_ARG_FILENAME, &size, N_("Size m of the sample"), "M"},
        {"d", 0, 0, G_OPTION_ARG_FILENAME, &kept, N_("Size d of the compression set"), "D"},
        {"errors", 0, 0, G_OPTION_ARG_FILENAME, &errors,
         N_("Training errors, all outside the compression set"), "Q"},
        G_OPTION_ENTRY_NULL,
    };
    g_option_context_add_main_entries(invocation->context, counts, GETTEXT_PACKAGE);
    GOptionGroup *group = g_option_context_get_main_group(invocation->context);
    bl_arguments_add_setting(&invocation->arguments, group, &bl_setting_delta);
    bl_arguments_add_setting(&invocation->arguments, group, &bl_setting_prior);

    BlFacts facts = {.converged = TRUE, .compresses = TRUE, .stable_learner = TRUE};
    if (!bl_invocation_parse_with_json(invocation, error) ||
        !bl_arguments_read_setting(&invocation->arguments, &bl_setting_delta, &facts.delta,
                                   error) ||
        !bl_arguments_read_setting(&invocation->arguments, &bl_setting_prior, &facts.prior,
                                   error) ||
        !bl_read_count("--m", size, 1, 1000000000, &facts.sample_size, error) ||
        !bl_read_count("--d", kept, 0, facts.sample_size, &facts.compression_size, error) ||
        !bl_read_count("--errors", errors ? errors : "0", 0,
                       facts.sample_size - facts.compression_size, &facts.training_errors, error))
        return FALSE;
    if (invocation->arguments.path)
        return bl_usage_error(
            error, _("The calculator reads no file. For the bounds on data, use report"));
    facts.sequence_length = facts.compression_size;
    facts.errors_outside = facts.training_errors;

    g_autofree BlResults *results = bl_bounds_evaluate(&facts);
    return bl_print(invocation->json ? bl_bounds_json(results, &facts)
                                     : bl_bounds_text(results, &facts),
                    error);
}

static const Command commands[] = {
    {"report", "INPUT", N_("Train, then print the facts and every bound"),
     "data.csv --learner perceptron --sigma 0.2", run_report},
    {"export", "INPUT --what WHAT -o FILE",
     N_("Write a figure, its numbers, the points or the scene"),
     "--source moons --m 200 --what boundary -o moons.pdf", bl_run_export},
    {"bounds", "--m M --d D", N_("Work out the compression bounds from counts alone"),
     "--m 1000 --d 50 --json", run_bounds},
    {"simulate", "--source NAME --m M --runs N",
     N_("Count how often each bound fails on fresh samples"),
     "--source line --m 100 --kernel linear --runs 1000", run_simulate},
    {"lessons", "", N_("List the lessons of the course"), "--json", bl_run_lessons},
    {"check", "FILE | --lesson ID", N_("Test a lesson’s claims and model solutions"),
     "week-3.boundlab", bl_run_check},
    {"mark", "LESSON HAND-IN… -o FILE", N_("Mark hand-ins, into a table or the class’s picture"),
     "week-3.boundlab hand-ins/ -o marks.csv", bl_run_mark},
};

static const Command *find_command(const char *word)
{
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        if (g_strcmp0(word, commands[i].name) == 0)
            return &commands[i];
    return NULL;
}

gboolean bl_is_command(const char *word)
{
    return find_command(word) != NULL;
}

static GOptionContext *context_new(const char *usage, const char *summary, const char *examples)
{
    GOptionContext *context = g_option_context_new(usage);
    g_autofree char *description = g_strdup_printf("%s\n%s", _("Examples:"), examples);
    g_option_context_set_summary(context, summary);
    g_option_context_set_description(context, description);
    g_option_context_add_main_entries(context, (const GOptionEntry[]){G_OPTION_ENTRY_NULL},
                                      GETTEXT_PACKAGE);
    return context;
}

BlExit bl_command_run(char **argv)
{
    const Command *command = find_command(argv[1]);
    g_autofree char *program = g_strconcat("boundlab ", command->name, NULL);
    g_autofree char *example = g_strdup_printf("  %s %s\n", program, command->example);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = context_new(command->usage, _(command->summary), example);
    BlInvocation invocation = {.context = context, .words = argv + 1};
    g_autoptr(GError) error = NULL;
    const gboolean done = command->run(&invocation, &error);
    bl_arguments_clear(&invocation.arguments);
    bl_opened_clear(&invocation.opened);
    return done ? BL_EXIT_DONE : bl_print_error(error);
}

static gboolean show_version(G_GNUC_UNUSED const char *name, G_GNUC_UNUSED const char *value,
                             G_GNUC_UNUSED gpointer data, G_GNUC_UNUSED GError **error)
{
    puts("boundlab " VERSION);
    exit(BL_EXIT_DONE);
}

gboolean bl_window_arguments_parse(BlArguments *arguments, char **argv, GError **error)
{
    g_autoptr(GString) summary =
        g_string_new(_("Opens the window, on a data file or a scene if one is given. These "
                       "subcommands need no display, and each has its own --help:"));
    g_autoptr(GString) examples = g_string_new("  boundlab data.csv --kernel linear\n");
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_string_append_printf(summary, "\n  %-10s %s", commands[i].name, _(commands[i].summary));
        g_string_append_printf(examples, "  boundlab %s %s\n", commands[i].name,
                               commands[i].example);
    }
    g_autoptr(GOptionContext) context = context_new("[INPUT]", summary->str, examples->str);
    const GOptionEntry own[] = {{"version", 0, G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK,
                                 show_version, N_("Print the version"), NULL},
                                G_OPTION_ENTRY_NULL};
    g_option_context_add_main_entries(context, own, GETTEXT_PACKAGE);
    bl_arguments_add_all(arguments, context);
    return bl_arguments_parse(arguments, context, argv, error);
}

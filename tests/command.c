#include "command.h"

#include <ftw.h>
#include <gio/gio.h>
#include <stdio.h>

static char *scratch_folder;

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *place)
{
    return remove(path);
}

static void remove_scratch(void)
{
    nftw(scratch_folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

char *scratch_path(const char *name)
{
    if (!scratch_folder) {
        scratch_folder = g_dir_make_tmp("boundlab-XXXXXX", NULL);
        atexit(remove_scratch);
    }
    return g_build_filename(scratch_folder, name, NULL);
}

char *write_scratch(const char *name, const char *contents)
{
    char *path = scratch_path(name);
    g_assert_true(g_file_set_contents(path, contents, -1, NULL));
    return path;
}

void outcome_clear(Outcome *outcome)
{
    g_free(outcome->output);
    g_free(outcome->errors);
}

Outcome run_boundlab(const char *input, const char *arguments)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *program = g_shell_quote(g_getenv("BOUNDLAB"));
    g_autofree char *line = g_strjoin(" ", program, arguments, NULL);
    g_auto(GStrv) words = NULL;
    g_assert_true(g_shell_parse_argv(line, NULL, &words, NULL));
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                  G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_autofree char *folder = scratch_path(".");
    g_subprocess_launcher_set_cwd(launcher, folder);
    g_subprocess_launcher_unsetenv(launcher, "DISPLAY");
    g_subprocess_launcher_unsetenv(launcher, "WAYLAND_DISPLAY");
    g_autoptr(GSubprocess) process =
        g_subprocess_launcher_spawnv(launcher, (const char *const *)words, &error);
    g_assert_no_error(error);
    Outcome outcome = {0};
    g_subprocess_communicate_utf8(process, input, NULL, &outcome.output, &outcome.errors, &error);
    g_assert_no_error(error);
    g_test_message("boundlab %s: %s", arguments, outcome.errors);
    g_assert_true(g_subprocess_get_if_exited(process));
    outcome.status = g_subprocess_get_exit_status(process);
    return outcome;
}

JsonObject *run_for_json(const char *arguments)
{
    g_auto(Outcome) outcome = run_boundlab(NULL, arguments);
    g_assert_cmpint(outcome.status, ==, 0);
    g_autoptr(JsonNode) root = json_from_string(outcome.output, NULL);
    g_assert_nonnull(root);
    return json_node_dup_object(root);
}

JsonObject *bound_in(JsonObject *report, const char *id)
{
    JsonArray *bounds = json_object_get_array_member(report, "bounds");
    guint index = 0;
    while (!g_str_equal(
        json_object_get_string_member(json_array_get_object_element(bounds, index), "id"), id))
        index++;
    return json_array_get_object_element(bounds, index);
}

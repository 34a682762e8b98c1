/* The command line, as scripts see it. */
#include "command.h"
#include "support.h"

#include "export/export.h"

#include <fcntl.h>
#include <unistd.h>

#define TWO_POINTS "0,0,no\n2,2,yes\n"

static void assert_members(const json_t *object, const char *names)
{
    g_auto(GStrv) split = g_strsplit(names, " ", -1);
    for (int i = 0; split[i]; i++)
        if (!json_object_get(object, split[i]))
            g_error("“%s” is missing", split[i]);
}

static void test_report(void)
{
    g_free(write_scratch("two.csv", TWO_POINTS));
    g_free(write_scratch("test.csv", "0,0.5,no\n3,3,no\n"));
    g_autoptr(json_t) report = run_for_json(
        "report two.csv --scale none --kernel linear --cost inf --test test.csv --json");
    assert_members(report, "m classes learner converged training_errors compression model members "
                           "hypotheses margin true_risk test bounds notes");
    assert_members(member_at(report, "compression"),
                   "indices size sequence_length errors_outside reconstructs");
    assert_members(bound_in(report, "vc"), "id status value of reason");
    g_assert_cmpstr(string_at(report, "classes.positive.name"), ==, "yes");
    g_assert_cmpstr(string_at(report, "learner.cost"), ==, "inf");
    g_assert_cmpfloat_with_epsilon(number_at(report, "margin.geometric"), G_SQRT2, 1e-12);
    g_assert_cmpfloat_with_epsilon(number_at(report, "model.bias"), -1, 1e-12);
    g_assert_cmpint(int_at(report, "test.errors"), ==, 1);
    g_assert_true(json_is_null(member_at(report, "true_risk")));
    g_assert_cmpint(json_array_size(member_at(report, "bounds")), ==, bl_bound_count());
    g_assert_cmpstr(string_at(report, "bounds.0.id"), ==, "compression-set");
    g_assert_cmpstr(string_at(bound_in(report, "compression-set"), "status"), ==, "vacuous");
    g_assert_cmpfloat(number_at(bound_in(report, "compression-set"), "value"), ==, 1);
    g_assert_true(json_is_null(member_at(bound_in(report, "mistakes"), "value")));

    g_auto(Outcome) piped = run_boundlab(TWO_POINTS "NA,1,no\n", "report -");
    assert_contains(piped.output, "m = 2 · d = 2");
    assert_contains(piped.errors, "Skipped 1 row");
}

static void test_parts_of_other_learners(void)
{
    g_autoptr(json_t) ensemble =
        run_for_json("report --source moons --m 60 --learner ensemble --members 4 --json");
    assert_members(member_at(ensemble, "members.0"), "sparsity training_errors errors_outside");
    g_assert_true(json_is_null(member_at(ensemble, "compression")) &&
                  json_is_null(member_at(ensemble, "model")));
    g_assert_cmpstr(string_at(bound_in(ensemble, "ensemble-lossy"), "of"), ==, "average-member");
    g_autoptr(json_t) halving =
        run_for_json("report --source line --m 60 --learner halving --json");
    g_assert_cmpint(int_at(halving, "hypotheses.all"), ==, 16384);
    g_autoptr(json_t) rvm =
        run_for_json("report --source line --m 60 --learner rvm --rvm-box 7 --json");
    g_assert_cmpint(int_at(rvm, "learner.rvm-box"), ==, 7);
    g_autoptr(json_t) inseparable =
        run_for_json("report --source xor --m 60 --kernel linear --cost inf --json");
    g_assert_false(boolean_at(inseparable, "converged"));
}

static void test_calculator_and_simulation(void)
{
    g_autoptr(json_t) clean = run_for_json("bounds --m 1000 --d 50 --prior 0.05 --json");
    g_assert_cmpfloat_with_epsilon(number_at(bound_in(clean, "compression-prior"), "value"),
                                   0.4030219512, 1e-9);
    g_autoptr(json_t) erring = run_for_json("bounds --m 1000 --d 50 --errors 3 --json");
    g_assert_cmpstr(string_at(bound_in(erring, "change"), "status"), ==, "not-applicable");

    g_autoptr(json_t) runs =
        run_for_json("simulate --source line --m 50 --noise 0.1 --kernel linear --runs 20 --json");
    g_assert_cmpint(int_at(runs, "runs"), ==, 20);
    g_assert_cmpfloat_with_epsilon(number_at(runs, "mean_true_risk"), 0.15, 0.05);
    g_assert_cmpint(int_at(bound_in(runs, "change"), "applicable"), ==, 20);
    g_assert_true(json_is_null(member_at(bound_in(runs, "mistakes"), "median")));
}

static void test_every_export(void)
{
    static const char *const starts[BL_N_FORMATS] = {
        "\x89PNG", "<?xml", "%PDF", "GIF89a", "", "{\\small\\setbox0\\hbox{\\begin{tabular}",
        "",        "{"};
    int count = 0;
    for (int i = 0; bl_exportable_at(i); i++) {
        for (BlFormatId format = 0; format < BL_N_FORMATS; format++) {
            if (!bl_exportable_offers(bl_exportable_at(i), format))
                continue;
            g_autofree char *name =
                g_strconcat(bl_exportable_at(i)->id, bl_format(format)->extension, NULL);
            g_autofree char *arguments =
                g_strdup_printf("export --source blobs --m 40 --kernel linear --runs 5 --size "
                                "400x300 --dial shattered=6 --what %s -o %s %s",
                                bl_exportable_at(i)->id, name,
                                g_str_equal(bl_exportable_at(i)->id, "rounds")
                                    ? "--pick --pick-start 0 --pick-cap none --noise 0.4"
                                    : "");
            g_auto(Outcome) outcome = run_boundlab(NULL, arguments);
            g_autofree char *path = scratch_path(name);
            g_autofree char *contents = NULL;
            gsize size = 0;
            g_assert_cmpint(outcome.status, ==, 0);
            g_assert_true(g_file_get_contents(path, &contents, &size, NULL));
            g_assert_true(size > 200 && g_str_has_prefix(contents, starts[format]));
            count++;
        }
    }
    g_assert_cmpint(count, >=, 30);

    g_autoptr(json_t) drawn = run_for_json("report --source blobs --m 40 --learner knn --json");
    static const char *const again[] = {"report scene.boundlab --learner knn --json",
                                        "report points.csv --learner knn --json",
                                        "report points.libsvm --learner knn --json"};
    for (gsize i = 0; i < G_N_ELEMENTS(again); i++) {
        g_autoptr(json_t) read = run_for_json(again[i]);
        g_assert_true(json_equal(member_at(read, "compression"), member_at(drawn, "compression")));
    }
}

static void test_exit_statuses(void)
{
    static const struct {
        int status;
        const char *arguments, *message;
    } cases[] = {
        {1, "report absent.csv", "absent.csv"},
        {1, "report bad.csv", "bad.csv: Line 2"},
        {1, "export two.csv --what points -o two.csv", "overwrite the data file"},
        {1, "export two.csv --what prior -o absent/p.png", "Could not write"},
        {1, "report --source line --m 6000 --learner rvm", "at most 5000 points"},
        {2, "report", "Give a data file"},
        {2, "report two.csv --sigma -1", "--sigma must be"},
        {2, "report two.csv --k 17", "odd number from 1 to 15"},
        {2, "report two.csv --learner oracle", "The learners are svm"},
        {2, "report two.csv --bogus", "--bogus"},
        {2, "report --source line --m 100001", "to 100000"},
        {2, "export two.csv --what boundary -o b.csv", ".png, .svg, .pdf"},
        {2, "export two.csv --what prior -o p.png --size 9x9", "from 64"},
        {2, "bounds --m 10 --d 11", "--d needs"},
        {2, "simulate two.csv", "needs a source"},
        {2, "--sigma 0", "--sigma must be"},
    };
    g_free(write_scratch("two.csv", TWO_POINTS));
    g_free(write_scratch("bad.csv", "1,2,0\n3,x,1\n4,5,1\n"));
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Outcome) outcome = run_boundlab(NULL, cases[i].arguments);
        g_assert_cmpint(outcome.status, ==, cases[i].status);
        g_assert_cmpstr(outcome.output, ==, "");
        assert_contains(outcome.errors, cases[i].message);
    }
}

static char *files_and_json(void)
{
    static const char *const outputs[] = {"bounds -o l.csv", "bounds -o l.tex",
                                          "scene -o l.boundlab", "prior -o l.csv"};
    g_auto(Outcome) report = run_boundlab(NULL, "report decimals.csv --sigma 0.25 --json");
    GString *all = g_string_new(report.output);
    for (gsize i = 0; i < G_N_ELEMENTS(outputs); i++) {
        g_autofree char *arguments =
            g_strconcat("export decimals.csv --sigma 0.25 --what ", outputs[i], NULL);
        g_auto(Outcome) outcome = run_boundlab(NULL, arguments);
        g_assert_cmpint(outcome.status, ==, 0);
        g_autofree char *path = scratch_path(strrchr(outputs[i], ' ') + 1);
        g_autofree char *contents = NULL;
        g_assert_true(g_file_get_contents(path, &contents, NULL, NULL));
        g_string_append(all, contents);
    }
    return g_string_free(all, FALSE);
}

static void test_german(void)
{
    if (!g_getenv("LOCPATH")) {
        g_test_skip("localedef could not make a German locale");
        return;
    }
    g_free(write_scratch("decimals.csv", "0.5;1,5;a\n2.25;0,5;b\nNA;1;a\n1.5;3,5;b\n"));
    g_autofree char *neutral = files_and_json();
    g_setenv("LC_ALL", "de_DE.UTF-8", TRUE);
    g_autofree char *german = files_and_json();
    g_auto(Outcome) text = run_boundlab(NULL, "report decimals.csv --sigma 0.25");
    g_setenv("LC_ALL", "C.UTF-8", TRUE);
    g_assert_cmpstr(german, ==, neutral);
    assert_contains(text.output, "σ = 0,25");
    assert_contains(text.output, "Trainingsfehler");
}

/* The work would take minutes, and is ended once its line has been read. */
static void test_progress_on_a_terminal(void)
{
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    g_assert_true(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
    g_subprocess_launcher_take_stderr_fd(launcher,
                                         open(ptsname(terminal), O_WRONLY | O_NOCTTY | O_CLOEXEC));
    g_autoptr(GSubprocess) process = g_subprocess_launcher_spawn(
        launcher, NULL, g_getenv("BOUNDLAB"), "report", "--source=xor", "--noise=0.3", "--m=10000",
        "--learner=perceptron", "--epochs=100000", NULL);
    g_clear_object(&launcher);
    g_autoptr(GString) line = g_string_new(NULL);
    for (char next = 0; next != '%' && read(terminal, &next, 1) == 1;)
        g_string_append_c(line, next);
    g_subprocess_force_exit(process);
    g_assert_true(g_subprocess_wait(process, NULL, NULL));
    close(terminal);
    g_assert_true(g_regex_match_simple("^\\r\033\\[KTraining: \\d+%$", line->str, 0, 0));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/report", test_report);
    g_test_add_func("/other-learners", test_parts_of_other_learners);
    g_test_add_func("/calculator-and-simulation", test_calculator_and_simulation);
    g_test_add_func("/exports", test_every_export);
    g_test_add_func("/exit-statuses", test_exit_statuses);
    g_test_add_func("/progress-on-a-terminal", test_progress_on_a_terminal);
    g_test_add_func("/german", test_german);
    return g_test_run();
}

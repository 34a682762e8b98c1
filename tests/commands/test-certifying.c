/* Certificates on noisy data, sweeps and comparisons, as scripts see them. */
#include "command.h"
#include "support.h"

static void assert_json(const json_t *report, const char *path, const char *expected)
{
    g_autofree char *text =
        json_dumps(member_at(report, path), JSON_COMPACT | JSON_ENCODE_ANY | JSON_SORT_KEYS);
    g_assert_cmpstr(text, ==, expected);
}

static void write_files(void)
{
    g_free(
        shell_output("boundlab export --source moons --m 80 --noise 0.1 --what points -o own.csv;"
                     "boundlab export --source moons --m 300 --seed 2 --what points -o other.csv;"
                     "cut -d, -f1,2 other.csv > further.csv"));
}

static void test_reports(void)
{
    g_autoptr(json_t) picked = run_for_json("report --source moons --noise 0.1 --pick --json");
    assert_json(picked, "pick",
                "{\"left\":[72,118,120,150,158,186,192,194],"
                "\"picks\":[83,79,122,74,163,70,140,170],\"start\":60}");
    assert_json(picked, "balls", "null");
    g_assert_cmpfloat_with_epsilon(number_at(picked, "ideal"), 0.141989, 1e-6);
    g_assert_true(boolean_at(picked, "compression.reconstructs"));

    g_autoptr(json_t) uncapped =
        run_for_json("report --source moons --pick --pick-start 0 --pick-cap none --json");
    g_assert_cmpfloat_with_epsilon(number_at(bound_in(uncapped, "pick"), "value"), 0.091425, 1e-6);

    g_autoptr(json_t) balls =
        run_for_json("report --source circles --noise 0.1 --learner balls --json");
    assert_json(balls, "balls", "{\"default\":-1,\"pairs\":[[116,42]]}");
    assert_json(balls, "pick", "null");

    g_autoptr(json_t) network =
        run_for_json("report --source moons --noise 0.1 --learner network --tries 4 --json");
    assert_json(bound_in(network, "disagreement"), "parameters",
                "{\"anchor_errors\":16,\"anchor_tested\":140,\"differing\":82,"
                "\"unlabelled\":10000}");
    g_assert_cmpfloat(number_at(network, "delta"), ==, 0.05);
    g_assert_cmpint(int_at(network, "tries"), ==, 4);
}

/* With a hold-out, the training points' own indices are not those of the file. */
static void test_picks_are_rows_of_the_file(void)
{
    write_files();
    g_autoptr(json_t) report = run_for_json("report own.csv --pick --hold-out 0.4 --json");
    const json_t *picks = member_at(report, "pick.picks");
    const json_t *kept = member_at(report, "compression.indices");
    gsize found = 0;
    for (gsize pick = 0; pick < json_array_size(picks); pick++)
        for (gsize i = 0; i < json_array_size(kept); i++)
            found += json_equal(json_array_get(picks, pick), json_array_get(kept, i));
    g_assert_cmpuint(found, >, 0);
    g_assert_cmpuint(found, ==, json_array_size(picks));
    assert_json(report, "ideal", "null");
}

static json_t *disagreement_with(const char *flags)
{
    g_autofree char *arguments = g_strconcat("report --json ", flags, NULL);
    g_autoptr(json_t) report = run_for_json(arguments);
    return json_incref(bound_in(report, "disagreement"));
}

static void test_unlabelled(void)
{
    write_files();
    g_autoptr(json_t) none = disagreement_with("own.csv");
    g_autoptr(json_t) own = disagreement_with("own.csv --unlabelled own.csv");
    g_autoptr(json_t) further = disagreement_with("own.csv --unlabelled further.csv");
    g_assert_cmpstr(string_at(none, "reason"), ==, "No unlabelled points");
    g_assert_cmpstr(string_at(own, "reason"), ==, "The unlabelled points repeat the sample");
    g_assert_cmpstr(string_at(further, "status"), ==, "holds");
    g_assert_cmpint(int_at(further, "parameters.unlabelled"), ==, 300);

    g_free(shell_output(
        "awk -F, '{print $2 \";\" $1}' further.csv | tr . , > turned.csv;"
        "tail -n +2 own.csv | awk -F, '{print $2, $1, $3}' > own.txt;"
        "tail -n +2 further.csv | awk -F, '{print $2, $1}' > further.txt;"
        "sed '1s/y/weight/' further.csv > renamed.csv;"
        "sed 's/$/,?/;1s/?/label/' further.csv > unknown.csv;"
        "boundlab export own.csv --unlabelled further.csv --what scene -o s.boundlab"));
    static const char *const alike[] = {
        "own.csv --unlabelled other.csv", "own.csv --unlabelled turned.csv",
        "own.csv --unlabelled unknown.csv", "own.txt --x 2 --y 1 --unlabelled further.txt",
        "s.boundlab"};
    for (gsize i = 0; i < G_N_ELEMENTS(alike); i++) {
        g_autoptr(json_t) same = disagreement_with(alike[i]);
        g_assert_true(json_equal(same, further));
    }
    g_auto(Outcome) renamed = run_boundlab(NULL, "report own.csv --unlabelled renamed.csv");
    assert_contains(renamed.errors, "Took the column “weight” for “y”");
}

static void test_drawing_from_a_file(void)
{
    write_files();
    g_autoptr(json_t) drawn =
        run_for_json("report --draw-from other.csv --m 30 --test other.csv --json");
    g_assert_cmpint(int_at(drawn, "m"), ==, 30);
    g_assert_cmpint(int_at(drawn, "test.errors"), >, 0);
    g_assert_cmpfloat_with_epsilon(number_at(drawn, "true_risk"),
                                   int_at(drawn, "test.errors") / 300.0, 1e-12);

    g_autoptr(json_t) runs =
        run_for_json("simulate --draw-from own.csv --m 100 --pick --runs 4 --json");
    g_assert_cmpint(int_at(bound_in(runs, "pick"), "applicable"), ==, 4);
    g_autofree char *curve =
        shell_output("boundlab export --draw-from own.csv --learner knn --what "
                     "learning-curve -o curve.csv; tail -1 curve.csv");
    g_assert_true(g_str_has_prefix(curve, "0,2000,"));
}

static void test_a_world_of_discs(void)
{
    g_free(write_scratch("two.csv", "x,y,label\n-0.3,0,-1\n0.3,0,1\n"));
    g_autoptr(json_t) world =
        run_for_json("report --draw-from two.csv --spread 0.4 --noise 0.1 --json");
    g_assert_cmpfloat_with_epsilon(number_at(world, "least_risk"), 0.1 + 0.8 * 0.072147, 1e-6);
    g_assert_cmpfloat(number_at(world, "true_risk"), >, number_at(world, "least_risk"));
    g_autoptr(json_t) file = run_for_json("report two.csv --json");
    g_assert_true(json_is_null(member_at(file, "least_risk")));
    g_autofree char *caption = shell_output(
        "boundlab export --draw-from two.csv --spread 0.2 --what boundary -o w.svg --caption -");
    assert_contains(caption, "2 discs of radius 0.2");
}

static void test_sweep_table(void)
{
    g_autofree char *table = shell_output(
        "boundlab export --source moons --noise 0.1 --pick --what sweep --over pick-cap --values "
        "none,8,0 -o sweep.csv; cat sweep.csv");
    g_auto(GStrv) rows = g_strsplit(g_strchomp(table), "\n", -1);
    g_assert_cmpuint(g_strv_length(rows), ==, 4);
    g_assert_true(
        g_str_has_prefix(rows[0], "value,training_error,true_risk,test_error,d,compression-set,"));
    g_assert_true(g_str_has_prefix(rows[1], "0,") && g_str_has_prefix(rows[3], "inf,"));

    g_autoptr(json_t) report = run_for_json("report --source moons --noise 0.1 --pick --json");
    g_auto(GStrv) names = g_strsplit(rows[0], ",", -1);
    g_auto(GStrv) cells = g_strsplit(rows[2], ",", -1);
    g_assert_cmpfloat(g_ascii_strtod(cells[2], NULL), ==, number_at(report, "true_risk"));
    g_assert_cmpstr(cells[4], ==, "68");
    for (gsize i = 0; i < json_array_size(member_at(report, "bounds")); i++) {
        const json_t *value = member_at(bound_in(report, names[5 + i]), "value");
        g_assert_cmpint(*cells[5 + i] == '\0', ==, json_is_null(value));
        g_assert_cmpfloat(g_ascii_strtod(cells[5 + i], NULL), ==, json_number_value(value));
    }
}

static void test_comparison_tables(void)
{
    g_free(write_scratch(
        "rivals.boundlab",
        "{\"format\": \"boundlab-scene\", \"version\": 2, \"learner\": \"svm\", \"source\": "
        "\"circles\", \"settings\": {\"noise\": 0.1}, \"stars\": [\"balls\"], \"text\": "
        "{\"title\": "
        "\"\\\\input{x}\", \"file\": \"=1+1\", \"positive\": \"\\\\input{y}\"}, \"pins\": "
        "[{\"learner\": \"balls\", \"text\": {\"file\": \"=\\\\input{z}\"}}]}"));
    g_autofree char *csv = shell_output("boundlab export rivals.boundlab --what compare -o c.csv;"
                                        "cat c.csv");
    g_auto(GStrv) rows = g_strsplit(g_strchomp(csv), "\n", -1);
    g_assert_cmpuint(g_strv_length(rows), ==, 3);
    g_assert_true(
        g_str_has_prefix(rows[0], "learner,description,m,d,training_errors,test_error,true_risk,"));
    g_assert_true(g_str_has_prefix(rows[1], "svm,") && g_str_has_prefix(rows[2], "balls,"));
    assert_contains(rows[2], ",200,2,12,,");
    assert_contains(rows[2], ",0.187033");
    g_assert_true(!strstr(csv, ",=") && !strstr(csv, ",\"="));

    g_autofree char *latex = shell_output("boundlab export rivals.boundlab --what compare -o c.tex;"
                                          "cat c.tex");
    assert_contains(latex, "List of balls & --\\rlap{$^{b}$} & 0.188 \\\\");
    assert_contains(latex, "$\\sigma$ = 0.4");
    g_assert_null(strstr(latex, "\\input"));
}

static void test_mistakes(void)
{
    static const struct {
        int status;
        const char *arguments, *message;
    } cases[] = {
        {2, "report own.csv --pick --pick-cap -1", "none or a whole number"},
        {2, "report own.csv --pick --pick-start 1", "--pick-start must be"},
        {2, "report own.csv --pick --no-pick", "only one of"},
        {2, "report own.csv --tries 0", "--tries must be"},
        {2, "report own.csv --draw-from own.csv", "--draw-from is the input"},
        {2, "report --draw-from own.csv --gap 0.1", "gap"},
        {2, "report --draw-from own.csv --spread 1.5", "--spread must be"},
        {0, "report --source line --spread 0.1", "--spread has no effect"},
        {1, "report --draw-from absent.csv", "absent.csv"},
        {1, "report own.csv --unlabelled absent.csv", "absent.csv"},
        {1, "report --source line --m 5001 --pick", "at most 5000 points"},
        {1, "export --draw-from own.csv --what points -o own.csv", "overwrite the data file"},
        {1, "export own.csv --unlabelled other.csv --what points -o other.csv", "overwrite"},
        {2, "export own.csv --what sweep --values 1,2 -o s.csv", "--values needs --over"},
        {2, "export own.csv --what sweep --over noise -o s.csv", "A sweep can go over"},
        {2, "export own.csv --what sweep --over cost --values 1,x -o s.csv", "cost must be"},
        {2, "export own.csv --what rounds -o s.csv", "work in rounds"},
        {0, "report own.csv --pick-cap 3", "--pick-cap has no effect"},
        {0, "report --source line --unlabelled own.csv", "--unlabelled has no effect"},
    };
    write_files();
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Outcome) outcome = run_boundlab(NULL, cases[i].arguments);
        g_assert_cmpint(outcome.status, ==, cases[i].status);
        assert_contains(outcome.errors, cases[i].message);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/reports", test_reports);
    g_test_add_func("/indices", test_picks_are_rows_of_the_file);
    g_test_add_func("/unlabelled", test_unlabelled);
    g_test_add_func("/draw-from", test_drawing_from_a_file);
    g_test_add_func("/world", test_a_world_of_discs);
    g_test_add_func("/sweep", test_sweep_table);
    g_test_add_func("/compare", test_comparison_tables);
    g_test_add_func("/mistakes", test_mistakes);
    return g_test_run();
}

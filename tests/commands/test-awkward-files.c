/* Small files that are easy to misread, each made up after a real one. */
#include "command.h"
#include "support.h"

static void copy_files(void)
{
    g_free(shell_output("cp \"$G_TEST_SRCDIR\"/data/awkward/* ."));
}

static void assert_prints(const char *script, const char *words)
{
    g_autofree char *with_errors = g_strdup_printf("{ %s; } 2>&1 || true", script);
    g_autofree char *output = shell_output(with_errors);
    assert_contains(output, words);
}

static void test_classes(void)
{
    static const struct {
        const char *arguments, *negative, *positive;
        int negatives, positives;
        const char *note;
    } files[] = {
        {"emoji.csv", "👍", "👎", 1, 1, NULL},
        {"pandas-label-header.csv", "0", "1", 2, 2, "names of the columns"},
        {"pandas-concat-header.csv", "0", "1", 2, 2, "names of the columns"},
        {"count-line.txt", "0", "1", 2, 2, "only counts rows"},
        {"hash-labels.csv", "#1", "#2", 2, 1, "as comments do"},
        {"quoted-labels.csv", "-1", "1", 2, 1, NULL},
        {"na-class.csv --positive NA", "EU", "NA", 2, 2, NULL},
        {"na-class.csv", "-1", "EU", 0, 2, "“NA” for a missing value"},
        {"trailing-comment.arff", "-1", "yes", 0, 3, NULL},
        {"escapes.arff", "it's", "no", 2, 1, NULL},
        {"letter-case.arff", "A", "a", 1, 2, NULL},
        {"wrapped-values.arff", "p", "q", 1, 1, NULL},
        {"positive-names-column.csv --x length --y depth --positive wren", "not wren", "wren", 4, 2,
         NULL},
        {"book.xlsx", "tit", "wren", 2, 2, NULL},
        {"small-values.csv", "ok", "worn", 4, 2, "--scale fit"},
    };
    copy_files();
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *arguments = g_strconcat("report --json ", files[i].arguments, NULL);
        g_test_message("%s", arguments);
        g_autoptr(json_t) report = run_for_json(arguments);
        g_assert_cmpstr(string_at(report, "classes.negative.name"), ==, files[i].negative);
        g_assert_cmpstr(string_at(report, "classes.positive.name"), ==, files[i].positive);
        g_assert_cmpint(int_at(report, "classes.negative.count"), ==, files[i].negatives);
        g_assert_cmpint(int_at(report, "classes.positive.count"), ==, files[i].positives);
        g_autofree char *notes = json_dumps(member_at(report, "notes"), 0);
        if (files[i].note)
            assert_contains(notes, files[i].note);
    }
}

static void test_words(void)
{
    copy_files();
    assert_prints("boundlab export accent.csv --what scene -o s.boundlab; cat s.boundlab",
                  "\"Länge\"");
    assert_prints("boundlab export percent-header.csv --what scene -o s.boundlab; cat s.boundlab",
                  "\"%fat\"");
    assert_prints("boundlab report stray-quote.csv", "Line 2: a quotation mark");
    assert_prints("boundlab report label-ambiguous.csv --x age --y pay",
                  "Choose with --label from");
    assert_prints("boundlab report no-label.txt", "There is no label column");
    assert_prints("printf 'a,b,c\\n25,45%%,yes\\n' | boundlab report -",
                  "Line 2: “45%” is not a plain number");
    assert_prints("boundlab report label-ambiguous.csv --project pca --label bought",
                  "2 columns: age, pay");
    assert_prints("boundlab report banner.csv", "2 spots have both labels");
    assert_prints("boundlab report accent.csv --encoding none-such", "--encoding needs a name");
    assert_prints("boundlab report book.xlsx --sheet none", "There is no sheet “none”");
    assert_prints("boundlab report --source moons --project pca", "--project needs a data file");
}

static void test_test_files(void)
{
    copy_files();
    g_autofree char *text =
        shell_output("boundlab export from-zero.libsvm --test from-zero-test.libsvm --what scene "
                     "-o s.boundlab; cat s.boundlab");
    g_autoptr(json_t) scene = json_loads(text, 0, NULL);
    g_assert_cmpfloat(number_at(scene, "test.0.0"), ==, 0);
    g_assert_cmpfloat(number_at(scene, "test.0.1"), ==, 4);

    /* The names that are shown have no part in it. */
    g_free(shell_output("boundlab export three-labels.csv --positive a --what scene -o s.boundlab; "
                        "sed -i 's/\"not a\"/\"dogs\"/; 0,/\"a\"/s//\"cats\"/' s.boundlab"));
    g_autoptr(json_t) renamed = run_for_json("report s.boundlab --test three-labels.csv --json");
    g_assert_cmpstr(string_at(renamed, "classes.positive.name"), ==, "cats");
    g_assert_cmpint(int_at(renamed, "test.m"), ==, 4);

    g_free(write_scratch(
        "old.boundlab",
        "{\"format\": \"boundlab-scene\", \"version\": 1, \"learner\": \"svm\", \"text\": "
        "{\"positive\": \"a\", \"negative\": \"nicht a\"}, \"points\": [[0, 0, 1], [1, 1, -1]]}"));
    g_autoptr(json_t) german = run_for_json("report old.boundlab --test three-labels.csv --json");
    g_assert_cmpint(int_at(german, "test.m"), ==, 4);

    g_free(write_scratch("wide.csv", "a,b,c,kind\n1,2,3,p\n4,5,7,q\n2,2,2,r\n"));
    assert_prints("printf 'a,b,kind\\n1,2,p\\n' >t.csv; boundlab report wide.csv --x 1 --y 3 "
                  "--positive p --test t.csv",
                  "no numbers");
    assert_prints("boundlab export wide.csv --x a --y c --positive p --what scene -o s.boundlab; "
                  "boundlab report s.boundlab --test t.csv",
                  "There is no column “c”");
    assert_prints("printf 'u,v,kind\\n1,2,p\\n' >t.csv; boundlab report s.boundlab --test t.csv",
                  "Took the column “v” for “c”");
    assert_prints(
        "printf 'a,c,kind\\n1,2,P-type\\n' >t.csv; boundlab report s.boundlab --test t.csv",
        "or any other of the training file");
    assert_prints("printf 'a,c,kind\\n1,2,q\\n' >t.csv; boundlab report s.boundlab --test t.csv",
                  "every point is of the other class");

    /* Its training file shows that the comma groups thousands. */
    assert_prints(
        "printf '1,200.5\\t2.5\\ta\\n3.5\\t4.5\\tb\\n' >a.tsv; printf '1,234\\t5\\ta\\n' >b.tsv; "
        "boundlab export a.tsv --test b.tsv --what scene -o s.boundlab; tr -d ' \\n' <s.boundlab",
        "[1234.0,5.0,-1]");
}

static void test_exported_points(void)
{
    static const char *const inputs[] = {"roundtrip.csv --positive cat",
                                         "na-class.csv --positive NA",
                                         "letter-case.arff",
                                         "three-labels.csv --positive a",
                                         "emoji.csv",
                                         "trailing-comment.arff --negative yes",
                                         "hash-labels.csv"};
    copy_files();
    for (gsize i = 0; i < G_N_ELEMENTS(inputs); i++) {
        g_autofree char *script =
            g_strdup_printf("boundlab export %s --what points -o points.csv", inputs[i]);
        g_autofree char *arguments = g_strconcat("report --json ", inputs[i], NULL);
        g_free(shell_output(script));
        g_autoptr(json_t) before = run_for_json(arguments);
        g_autoptr(json_t) after = run_for_json("report --json points.csv");
        g_assert_true(json_equal(member_at(before, "classes.negative"),
                                 member_at(after, "classes.negative")));
        g_assert_true(json_equal(member_at(before, "model"), member_at(after, "model")));
    }
    assert_prints("boundlab export roundtrip.csv --what points -o points.csv; cat points.csv",
                  "x,y,label\n1,2,cat\n");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/classes", test_classes);
    g_test_add_func("/words", test_words);
    g_test_add_func("/test-files", test_test_files);
    g_test_add_func("/exported-points", test_exported_points);
    return g_test_run();
}

/* No command may harm a file, and no file may harm a command. */
#include "command.h"
#include "support.h"

#include <sys/resource.h>
#include <unistd.h>

#define DATA "0,0,no\n2,2,yes\n"
#define HEAD "{\"format\": \"boundlab-scene\", \"version\": 1, \"learner\": \"svm\", "
#define EXPORT_POINTS "boundlab export --source line --m 500 --what points -o "

static void assert_prints(const char *script, const char *expected)
{
    g_autofree char *output = shell_output(script);
    g_assert_cmpstr(output, ==, expected);
}

static void test_parent_of_a_linked_folder(void)
{
    assert_prints("mkdir -p real/sub home; ln -s ../real/sub home/link\n"
                  "echo bystander >home/a.boundlab\n"
                  "boundlab export --source line --m 9 --what scene -o real/a.boundlab\n"
                  "(cd home/link; boundlab export ../a.boundlab --learner knn --what scene -o "
                  "../a.boundlab)\n"
                  "cat home/a.boundlab; grep -c knn real/a.boundlab",
                  "bystander\n1\n");
}

static void test_mode_and_links_stay(void)
{
    assert_prints("echo old >private.csv; chmod 640 private.csv\n" EXPORT_POINTS "private.csv\n"
                  "stat -c %a private.csv",
                  "640\n");
    assert_prints("echo old >target.csv; ln -s target.csv soft.csv\n" EXPORT_POINTS "soft.csv\n"
                  "test -L soft.csv; head -n 1 target.csv",
                  "x,y,label\n");
    assert_prints("seq 100000 >one.csv; ln one.csv other.csv\n" EXPORT_POINTS "one.csv\n"
                  "stat -c %h one.csv; wc -l <other.csv",
                  "2\n501\n");
}

static void test_owner_stays(void)
{
    if (geteuid() != 0) {
        g_test_skip("Only root can give a file away");
        return;
    }
    assert_prints("echo old >theirs.csv; chown 1234:4321 theirs.csv\n" EXPORT_POINTS "theirs.csv\n"
                  "stat -c %u:%g theirs.csv",
                  "1234:4321\n");
}

/* Root may write anywhere, unless it gives up that power. */
static void test_file_in_a_read_only_folder(void)
{
    g_autofree char *script = g_strdup_printf(
        "mkdir shut; echo old >shut/a.csv; chmod 555 shut; trap 'chmod 755 shut' EXIT\n"
        "points() { %s \"$BOUNDLAB\" export --source line --what points -o \"$1\" 2>&1; }\n"
        "(ulimit -f 2; points shut/a.csv) | grep -c 'Could not write'; cat shut/a.csv\n"
        "points shut/b.csv | grep -c 'Permission denied'; points shut/a.csv; wc -l <shut/a.csv",
        geteuid() == 0 ? "setpriv --bounding-set -dac_override" : "");
    assert_prints(script, "1\nold\n1\n201\n");
}

/* A limit on file size stands in for a full disk. Left to itself, it kills the program. */
static void test_failed_write_leaves_the_old_file(void)
{
    g_free(shell_output("mkdir full; cd full; echo old | tee plain.csv target.csv linked.csv\n"
                        "ln -s target.csv soft.csv; ln linked.csv hard.csv"));
    static const char *const names[] = {"plain.csv", "soft.csv", "hard.csv", "new.csv"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *script =
            g_strconcat("ulimit -f 2; " EXPORT_POINTS "full/", names[i], NULL);
        g_auto(Outcome) outcome = run_shell(script);
        g_assert_cmpint(outcome.status, ==, 1);
        assert_contains(outcome.errors, names[i]);
    }
    assert_prints(
        "ls -A full; cat full/*",
        "hard.csv\nlinked.csv\nplain.csv\nsoft.csv\ntarget.csv\nold\nold\nold\nold\nold\n");
}

static void test_size_limit_on_output(void)
{
    g_auto(Outcome) outcome = run_shell("ulimit -f 2; boundlab report --source line --json >out");
    g_assert_cmpint(outcome.status, ==, 1);
    assert_contains(outcome.errors, "Could not write");
}

static void test_data_is_never_replaced(void)
{
    static const char *const scripts[] = {
        "boundlab export - --what points -o d.csv <d.csv",
        "boundlab export --source line --test - --what points -o d.csv <d.csv",
        "boundlab export --source line --test d.csv --what points -o d.csv",
        "ln -s d.csv d-soft.csv; boundlab export d.csv --what bounds -o d-soft.csv",
        "ln d.csv d-hard.csv; boundlab export d.csv --what bounds -o d-hard.csv",
    };
    g_free(write_scratch("d.csv", DATA));
    for (gsize i = 0; i < G_N_ELEMENTS(scripts); i++) {
        g_auto(Outcome) outcome = run_shell(scripts[i]);
        g_assert_cmpint(outcome.status, ==, 1);
        assert_contains(outcome.errors, "overwrite the data file");
        assert_prints("cat d.csv", DATA);
    }
}

static void test_swollen_scenes_are_refused_unread(void)
{
    static const char *const fillings[] = {"[[[[[[[[[[]]]]]]]]]],", "{},", "0,", "\"\","};
    for (gsize i = 0; i < G_N_ELEMENTS(fillings); i++) {
        g_autoptr(GString) text = g_string_new(fillings[i]);
        while (text->len < 23 << 20)
            g_string_append_len(text, text->str, (gssize)text->len);
        g_string_append(g_string_prepend(text, HEAD "\"points\": ["), "[]]}");
        g_free(write_scratch("swollen.boundlab", text->str));
        g_auto(Outcome) outcome = run_boundlab(NULL, "report swollen.boundlab");
        g_assert_cmpint(outcome.status, ==, 1);
        struct rusage children;
        getrusage(RUSAGE_CHILDREN, &children);
        g_assert_cmpint(children.ru_maxrss / 1024, <, 700); /* MB, with room for the sanitisers */
        assert_contains(outcome.errors, "limit");
    }
}

static void test_misspelt_member_is_noted(void)
{
    g_auto(Outcome) outcome =
        run_boundlab(HEAD "\"points\": [[0, 0, 1]], \"setings\": {\"sigma\": 2},"
                          "\"pins\": [{\"learner\": \"knn\", \"piont\": []}]}",
                     "report - --json");
    g_assert_cmpint(outcome.status, ==, 0);
    assert_contains(outcome.errors, "“setings”");
    assert_contains(outcome.errors, "“piont”");
    assert_contains(outcome.output, "“setings”");
}

static void test_integer_past_64_bits(void)
{
    g_free(write_scratch("large.boundlab",
                         HEAD "\"points\": [[10000000000000000000, -10000000000000000000, 1]]}"));
    assert_prints("boundlab export large.boundlab --what scene -o again.boundlab\n"
                  "boundlab export again.boundlab --what points -o large.csv; tail -n 1 large.csv",
                  "1e+19,-1e+19,+1\n");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/write/linked-folder", test_parent_of_a_linked_folder);
    g_test_add_func("/write/mode-and-links", test_mode_and_links_stay);
    g_test_add_func("/write/owner", test_owner_stays);
    g_test_add_func("/write/read-only-folder", test_file_in_a_read_only_folder);
    g_test_add_func("/write/failure", test_failed_write_leaves_the_old_file);
    g_test_add_func("/write/output", test_size_limit_on_output);
    g_test_add_func("/write/over-data", test_data_is_never_replaced);
    g_test_add_func("/read/swollen", test_swollen_scenes_are_refused_unread);
    g_test_add_func("/read/misspelt", test_misspelt_member_is_noted);
    g_test_add_func("/read/large-integer", test_integer_past_64_bits);
    return g_test_run();
}

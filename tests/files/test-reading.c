/* Data files as people have them. */
#include "support.h"

#include "core/error.h"
#include "input/input.h"
#include "io/file.h"
#include "readers/formats.h"
#include "readers/test-set.h"

static const BlPoint clean[] = {
    {{1.5, 1200.25}, -1}, {{-2.25, 0}, +1}, {{0, 0.125}, -1}, {{4, -3}, +1}};

static BlDataset *read_bytes(const char *data, gsize size, BlChoices choices, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_autoptr(BlInput) input = bl_input_from_bytes(bytes, NULL, error);
    return input ? bl_dataset_new(input->table, &choices, error) : NULL;
}

static BlDataset *read_with(const char *text, BlChoices choices)
{
    g_autoptr(GError) error = NULL;
    g_test_message("%s", text);
    BlDataset *dataset = read_bytes(text, strlen(text), choices, &error);
    g_assert_no_error(error);
    return dataset;
}

static void assert_clean(const BlDataset *dataset)
{
    g_autoptr(BlSample) expected = bl_sample_from_points(clean, G_N_ELEMENTS(clean));
    g_assert_true(bl_sample_equal(dataset->points, expected));
}

static void test_forms(void)
{
    static const struct {
        const char *text, *x_name;
    } forms[] = {
        {"1.5,1200.25,0\n-2.25,0,1\n0,0.125,0\n4,-3,1", ""},
        {"\xef\xbb\xbf"
         "a,b,label\r\n1.5,1200.25,-1\r\n-2.25,0,+1\r\n0,.125,-1.0\r\n4,-3,1\r\n",
         "a"},
        {"a,b,c\r1.5,1200.25,1\r-2.25,0,2\r0,0.125,1\r4,-3,2\r", "a"},
        {"Run 5 of "
         "2024;;;\n;;;\n;a;b;c\n;1,5;1.200,25;no\n;-2,25;0;Yes\n;;;\n;0;0,125;NO\n;4;-3;"
         "yes\nSource: ours;;;\n",
         "a"},
        {"sep=,\n\"a\",\"b\",\"c\"\n\"1,5\",\"1200,25\",\"F\"\n\"-2,25\",\"0\",\"T\"\n\"0\",\"0,"
         "125\",\"F\"\n\"4\",\"-3\",\"T\"\n",
         "a"},
        {"a,b,c\n1.5,\"1,200.25\",-\n\xe2\x88\x92"
         "2.25, 0 ,+\n0,0.125,-\n4,-3,+\n",
         "a"},
        {"a\tb\tc\n1.5\t1200.25\tFALSE\n-2.25\t0\tTRUE\n0\t0.125\tFALSE\n4\t-3\tTRUE\n", "a"},
        {"Some results\n   a        b   c\n  1.5  1200.25   0\n-2.25\t\t0   1\n    0    0.125   0  "
         "\n    4       -3   1\n",
         "a"},
        {"class,a,b\n0,1.5,1200.25\n1,-2.25,0\n0,0,0.125\n1,4,-3\n", "a"},
        {"0,1.5,1200.25\n1,-2.25,0\n0,0,0.125\n1,4,-3\n", ""},
        {"y,x,label\n1200.25,1.5,0\n0,-2.25,1\n0.125,0,0\n-3,4,1\n", "x"},
        {"a,b,kind,remarks\n1.5,1200.25,m,odd\n-2.25,0,w,\n0,0.125,m,\n4,-3,w,\n", "a"},
        {"a,b,c\n1.5,1200.25,0\n-2.25,0,1\na,b,c\n0,0.125,0\n# 9,9,1\n4,-3,1\n", "a"},
        {"a,b,kind,state\n1.5,1200.25,m,ok\n-2.25,0,w,ok\n0,0.125,m,ok\n4,-3,w,ok\n", "a"},
        /* R */
        {"\"\",\"a\",\"b\",\"c\"\n\"3\",1.5,1200.25,\"m\"\n\"7\",-2.25,0,\"w\"\n\"8\",0,0.125,"
         "\"m\"\n\"11\",4,-3,\"w\"\n",
         "a"},
        {"\"a\" \"b\" \"c\"\n\"1\" 1.5 1200.25 \"a cat\"\n\"2\" -2.25 0 \"a dog\"\n\"3\" 0 0.125 "
         "\"a cat\"\n\"4\" 4 -3 \"a dog\"\n",
         "a"},
        /* pandas */
        {",0,1,2\n0,1.5,1200.25,0\n1,-2.25,0.0,1\n2,0.0,0.125,0\n3,4.0,-3.0,1\n", "0"},
        {"0,1,2\n1.5,1200.25,0\n-2.25,0.0,1\n0.0,0.125,0\n4.0,-3.0,1\n", "0"},
        {"label,0,1\n0,1.5,1200.25\n1,-2.25,0\n0,0,0.125\n1,4,-3\n", "0"},
        {"0,1,kind\n1.5,1200.25,m\n-2.25,0,w\n0,0.125,m\n4,-3,w\n", "0"},
        {"2019,2020,won\n1.5,1200.25,0\n-2.25,0,1\n0,0.125,0\n4,-3,1\n", "2019"},
        /* a first line of counts */
        {"4\n1.5 1200.25 0\n-2.25 0 1\n0 0.125 0\n4 -3 1\n", ""},
        {"4,2,ill,well\n1.5,1200.25,0\n-2.25,0,1\n0,0.125,0\n4,-3,1\n", ""},
        {"4 2\na b c\n1.5 1200.25 0\n-2.25 0 1\n0 0.125 0\n4 -3 1\n", "a"},
        /* quotes, and what only looks like a comment */
        {"'a','b','c'\n1.5,1200.25,'m, or so'\n-2.25,0,'w'\n0,0.125,'m, or so'\n4,-3,'w'\n", "a"},
        {"a,b,c\n1.5,1200.25,5\" nail\n-2.25,0,\"two\nlines, \"\"quoted\"\"\"\n0,0.125,5\" "
         "nail\n4,-3,\"two lines, \"\"quoted\"\"\"\n",
         "a"},
        {"c;a;b\n#1;1,5;1200,25\nrest;-2,25;0\n#1;0;0,125\nrest;4;-3\n", "a"},
        {"c,a,b\nm,1.5,1200.25\n#m,9,9\nw,-2.25,0\nm,0,0.125\nw,4,-3\n", "a"},
        {"#,a,b,c\n1,1.5,1200.25,0\n2,-2.25,0,1\n3,0,0.125,0\n4,4,-3,1\n", "a"},
        {"#a,b,c\n#it's \"odd,1,2\n1.5,1200.25,0\n-2.25,0,1\n0,0.125,0\n4,-3,1\n", "a"},
        /* NumPy */
        {"# a b c\n1.5e+00 1.20025e+03 0.0e+00\n-2.25e+00 0.0e+00 1.0e+00\n0.0e+00 1.25e-01 "
         "0.0e+00\n4.0e+00 -3.0e+00 1.0e+00\n",
         "a"},
        /* Orange */
        {"k\ta\tb\tn\nm "
         "w\tcontinuous\tcontinuous\tcontinuous\nclass\t\t\tmeta\nm\t1.5\t1200.25\t7\nw\t-2."
         "25\t0\t7\nm\t0\t0.125\t8\nw\t4\t-3\t9\n",
         "a"},
        {"C#a,C#b,cD#k\n1.5,1200.25,m\n-2.25,0,w\n0,0.125,m\n4,-3,w\n", "a"},
        /* LIBSVM, and scikit-learn's form of it */
        {"-1 1:1.5 2:1200.25\n+1 1:-2.25 # why\n-1 2:0.125\n+1 1:4 2:-3\n", ""},
        {"# Generated\n0 0:1.5 1:1200.25\n1 qid:3 0:-2.25\n0 1:0.125\n1 0:4 1:-3\n", ""},
        /* Weka and KEEL */
        {"@relation\nr\n@attribute \"a \\\"b\\\"\" numeric % why\n@attribute b\n% "
         "so\nnumeric\n@attribute c {m, % one\n 'w%'}\n@data\n1.5 1200.25\tm\n{0 -2.25, 2 'w%'}, "
         "{3} % sparse\n0, 0.125 m\n4,-3,\"w%\"%end\n",
         "a \"b\""},
        {"@relation r\n@attribute a real\n@attribute b real\n@attribute c "
         "{EU,NA}\n@data\n1.5,1200.25,EU\n-2.25,0,NA\n0,0.125,EU\n4,-3,NA\n",
         "a"},
        {"% note\n@RELATION r\n@ATTRIBUTE 'an a' REAL\n@attribute b numeric\n@attribute c {'m "
         "m',w}\n@DATA\n1.5,1200.25,'m m'\n-2.25,0,w\n0,0.125,'m m'\n4,-3,w,{2}\n",
         "an a"},
        {"@relation r\n@attribute a real\n@attribute b real\n@attribute c {m,w}\n@data\n{0 1.5,1 "
         "1200.25}\n{0 -2.25, 2 w}\n{1 0.125}\n{0 4,1 -3,2 w}\n",
         "a"},
        {"@relation r\n@attribute c{-1.0,1.0}\n@attribute a real[0,1]\n@attribute b "
         "real[0,1]\n@inputs a, b\n@outputs c\n@data\n-1.0, 1.5, 1200.25\n\n1.0, -2.25, 0\n-1.0, "
         "0, 0.125\n1.0, 4, -3\n",
         "a"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autoptr(BlDataset) dataset = read_with(forms[i].text, (BlChoices){0});
        assert_clean(dataset);
        g_assert_cmpstr(dataset->mapping.names[BL_ROLE_X] ? dataset->mapping.names[BL_ROLE_X] : "",
                        ==, forms[i].x_name);
    }
}

static void test_encodings(void)
{
    const char *text = "Größe der Früchte;Höhe über "
                       "Grund;Art\n1,5;1200,25;Äpfel\n-2,25;0;Birnen\n0;0,125;äpfel\n4;-3;Birnen\n";
    static const char *const charsets[] = {"UTF-8", "UTF-16", "WINDOWS-1252"};
    for (gsize i = 0; i < G_N_ELEMENTS(charsets); i++) {
        gsize size = 0;
        g_autofree char *encoded = g_convert(text, -1, charsets[i], "UTF-8", NULL, &size, NULL);
        g_autoptr(BlDataset) dataset = read_bytes(encoded, size, (BlChoices){0}, NULL);
        assert_clean(dataset);
        g_assert_cmpstr(dataset->mapping.negative, ==, "Äpfel");
        g_assert_cmpuint(dataset->notes->len, ==, i == 2);
        if (i == 2)
            assert_contains((const char *)dataset->notes->pdata[0], "Read the text as ");
    }
    g_autoptr(GBytes) polish = g_bytes_new_static("\xb3,b,c\n1,2,x\n", 12);
    g_autoptr(BlInput) told =
        bl_input_from_bytes(polish, &(BlReading){.encoding = "ISO-8859-2"}, NULL);
    g_assert_cmpstr(bl_table_name(told->table, 0), ==, "ł");
    g_assert_null(bl_input_from_bytes(polish, &(BlReading){.encoding = "UTF-8"}, NULL));
}

static void test_first_points_are_no_headers(void)
{
    static const char *const texts[] = {"0,1,0\n1,0,1\n1,1,0\n", "0,1,0\n0.5,0.3,1\n0.2,0.7,0\n",
                                        "2,2,0\n1,0,1\n1,1,0\n", "0,1,a\n1,0,b\n1,1,a\n",
                                        "2001,2005,a\n1999,2003,b\n1980,1985,b\n"};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(BlDataset) dataset = read_with(texts[i], (BlChoices){0});
        g_assert_cmpint(dataset->points->count, ==, 3);
    }
}

static void test_bare_label_is_the_origin(void)
{
    g_autoptr(BlDataset) dataset = read_with("-1\n+1 2:0.54\n", (BlChoices){0});
    g_autoptr(BlSample) expected = SAMPLE({{0, 0}, -1}, {{0, 0.54}, +1});
    g_assert_true(bl_sample_equal(dataset->points, expected));
}

static void test_nothing_is_dropped_in_silence(void)
{
    static const char *const cases[][2] = {
        {"NA,1,0\n1,2,0\n3,,1\n4,5,?\n6,7,1\n", "3 rows with a missing value"},
        {"A title\nx,y,c\n1,2,0\n6,7,1\n", "1 line of text"},
        {"n,x,y,c\n1,3,2,0\n2,6,7,1\n", "only numbers the rows"},
        {"1,234;5,678;0\n2,345;6,789;1\n", "as a decimal fraction"},
        {"1,2,0\n#3,4,0\n6,7,1\n", "1 comment line"},
        {"1,2,\"a\n3,4,b\"\n6,7,c\n", "Lines 1 to 2 are one row"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(BlDataset) dataset = read_with(cases[i][0], (BlChoices){0});
        g_assert_cmpint(dataset->points->count, ==, 2);
        g_assert_cmpuint(dataset->notes->len, >=, 1);
        assert_contains((const char *)dataset->notes->pdata[0], cases[i][1]);
    }
}

static void test_errors_name_the_cause(void)
{
    static const char *const cases[][2] = {
        {"x,y,c\n1,2,0\n\n3,abc,1\n5,6,0\n", "Line 4: “abc”"},
        {"1.2.3,2,cat\n3,4,dog\n5,6,cat\n", "Line 1: “1.2.3”"},
        {"1,2,0\n3,1e999,1\n5,6,0\n", "Line 2: “1e999”"},
        {"1,2,0\n3,4\n5,6,1\n", "Line 2: there are 2 values"},
        {"1,2,0\n3,5,4,5,1\n5,6,1\n7,8,0\n", "Line 2: there are 5 values"},
        {"1 2 0\n4 1\n5 6 1\n", "Line 2: there are 2 values"},
        {"1,2,0\n3,4,\"cat\n5,6,1\n", "Line 2: a quotation mark"},
        {"1,2\n3,4\n", "three columns"},
        {"1,234\t5\t0\n2,345\t6\t1\n", "decimals or thousands"},
        {"1,2,a\n3,4,b\n5,6,a\n7,8,c\n9,9,b\n", "“c”, is on line 4"},
        {"a,b,c,d\n5,2,3,0\n4,5,6,1\n7,9,8,0\n", "with --x, --y from the columns 1 “a”, 2 “b”"},
        {"+1 1:2 2:3\n-1 1:2 2\n", "Line 2: “2” is not of the form"},
        {"+1 1:2 2:3\n-1 999999:2\n", "limit of 100"},
        {"@relation r\n@attribute a real\n@attribute b real\n@attribute c {m,w}\n@data\n1,m\n",
         "Line 6: there are 2 values"},
        {"1,2,\"a\n3,4,b\n5,6,\"c\"\n7,8,b\n", "Line 1: a quotation mark is out of place"},
        {"@relation r\n@attribute a {p,q\n@data\n", "Line 2: the attribute’s type is missing"},
        {"@relation r\n@attribute a relational\n@data\n", "Line 2: relational"},
        {"", "no points"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_test_message("%s", cases[i][0]);
        g_assert_null(read_bytes(cases[i][0], strlen(cases[i][0]), (BlChoices){0}, &error));
        assert_contains(error->message, cases[i][1]);
    }
}

static void test_choices(void)
{
    const char *text = "kind,a,b,c\nred,1,2,3\ngreen,4,5,6\nblue,7,8,9\nRED,10,11,12\n";
    BlChoices choices = {.columns = {"C", "2", "kind"}, .positive = "red"};
    g_autoptr(BlDataset) rest = read_with(text, choices);
    g_autoptr(BlSample) expected = SAMPLE({{3, 1}, +1}, {{6, 4}, -1}, {{9, 7}, -1}, {{12, 10}, +1});
    g_assert_true(bl_sample_equal(rest->points, expected));
    g_auto(BlData) data = bl_data_empty();
    bl_dataset_fill(rest, BL_SCALE_AUTO, NULL, &data);
    g_assert_cmpstr(bl_data_class_name(&data, -1), ==, "not red");

    /* A test set is matched by name, and may lack a class. */
    g_autoptr(BlTable) reordered = bl_table_read("c,kind,b,a\n30,blue,20,10\n", NULL, NULL);
    g_autoptr(BlDataset) test = bl_dataset_new_test_for(reordered, &data, NULL, NULL);
    g_assert_true(bl_point_equal(test->points->points[0], (BlPoint){{30, 10}, -1}));

    choices.negative = "blue";
    g_autoptr(BlDataset) pair = read_with(text, choices);
    g_assert_cmpint(pair->points->count, ==, 3);
    assert_contains((const char *)pair->notes->pdata[0], "1 row of another class");

    /* Labels of another spelling must not pass for one class. */
    g_autoptr(GError) error = NULL;
    g_autoptr(BlDataset) zero_one = read_with("1,2,0\n3,4,1\n", (BlChoices){0});
    g_autoptr(BlTable) signs = bl_table_read("1,2,-1\n3,4,1\n", NULL, NULL);
    bl_dataset_fill(zero_one, BL_SCALE_AUTO, NULL, &data);
    g_assert_null(bl_dataset_new_test_for(signs, &data, NULL, &error));
    g_assert_error(error, BL_ERROR, BL_ERROR_CHOICE);

    g_autoptr(BlDataset) by_number = read_with("1,2,10\n3,4,9\n", (BlChoices){0});
    g_assert_cmpstr(by_number->mapping.positive, ==, "10");
}

static void test_test_sets_for_a_scene(void)
{
    const char *text = "kind,a,b,c,sex\nred,1,2,3,m\ngreen,4,5,6,f\nblue,7,8,9,m\n";
    g_autoptr(BlDataset) training =
        read_with(text, (BlChoices){.columns = {"a", "c", "kind"}, .positive = "red"});
    g_auto(BlData) data = bl_data_empty();
    bl_dataset_fill(training, BL_SCALE_AUTO, NULL, &data);
    g_autoptr(BlTable) same = bl_table_read(text, NULL, NULL);
    g_autoptr(BlDataset) test = bl_dataset_new_test_for(same, &data, NULL, NULL);
    g_assert_true(bl_sample_equal(test->points, data.points));
    g_autoptr(BlTable) unrelated = bl_table_read("a,c,sex\n1,2,m\n3,4,f\n", NULL, NULL);
    g_assert_null(bl_dataset_new_test_for(unrelated, &data, NULL, NULL));

    g_autoptr(BlDataset) reversed =
        read_with(text, (BlChoices){.columns = {"a", "c", "kind"}, .negative = "red"});
    g_auto(BlData) other = bl_data_empty();
    bl_dataset_fill(reversed, BL_SCALE_AUTO, NULL, &other);
    g_autoptr(BlSample) matched = bl_data_as_test_for(&other, &data);
    g_assert_true(bl_sample_equal(matched, data.points));
}

static void test_limits(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < BL_MAX_POINTS; i++)
        g_string_append_printf(text, "%d.5,7,%d\n", i, i % 2);
    g_autoptr(BlDataset) full = read_bytes(text->str, text->len, (BlChoices){0}, NULL);
    g_assert_cmpint(full->points->count, ==, BL_MAX_POINTS);

    g_autoptr(GError) error = NULL;
    g_string_append(text, "1,2,0\n");
    g_assert_null(read_bytes(text->str, text->len, (BlChoices){0}, &error));
    assert_contains(error->message, "limit is 100000");
    g_clear_error(&error);
    g_autoptr(GFile) endless = g_file_new_for_path("/dev/zero");
    g_assert_null(bl_file_read(endless, NULL, NULL, &error));
    assert_contains(error->message, "limit of 64 MB");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/forms", test_forms);
    g_test_add_func("/encodings", test_encodings);
    g_test_add_func("/first-points", test_first_points_are_no_headers);
    g_test_add_func("/bare-label", test_bare_label_is_the_origin);
    g_test_add_func("/nothing-dropped-in-silence", test_nothing_is_dropped_in_silence);
    g_test_add_func("/errors", test_errors_name_the_cause);
    g_test_add_func("/choices", test_choices);
    g_test_add_func("/test-sets", test_test_sets_for_a_scene);
    g_test_add_func("/limits", test_limits);
    return g_test_run();
}

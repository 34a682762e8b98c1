/* Files that could be read as other points without a word. */
#include "support.h"
#include "zip.h"

#include "core/text.h"
#include "input/input.h"
#include "readers/formats.h"
#include "scenes/scene-file.h"

#include <zlib.h>

#define WORDS(words) "<c t='str'><v>" words "</v></c>"
#define NUMBER(digits) "<c><v>" digits "</v></c>"
#define ROW(cells) "<row>" cells "</row>"
#define ODS_NUMBER(digits) "<table-cell office:value-type='float' office:value='" digits "'/>"
#define ODS_ROW(x, y, label) "<table-row>" ODS_NUMBER(x) ODS_NUMBER(y) label "</table-row>"
#define ODS_TEXT(words) "<table-cell><text:p>" words "</text:p></table-cell>"
#define TWO_ROWS ROW(NUMBER("5") NUMBER("2") WORDS("a")) ROW(NUMBER("3") NUMBER("4") WORDS("b"))
#define TWO_ODS_ROWS ODS_ROW("5", "2", ODS_TEXT("a")) ODS_ROW("3", "4", ODS_TEXT("b"))
#define TREES "3.5,1,ash\n2.5,4,ash\n4.25,2,ash\n7.5,8,elm\n9,6.5,elm\n8.25,7,elm\n"

/* The points as "x y class;", and then the notes; or else the error. Takes the bytes. */
static char *describe(GBytes *taken, const char *positive)
{
    g_autoptr(GBytes) bytes = taken;
    g_autoptr(GError) error = NULL;
    g_autoptr(BlInput) input = bl_input_from_bytes(bytes, NULL, &error);
    g_autoptr(BlDataset) dataset =
        input ? bl_dataset_new(input->table, &(BlChoices){.positive = positive}, &error) : NULL;
    if (!dataset)
        return g_strdup(error->message);
    GString *text = g_string_new(NULL);
    for (int i = 0; i < dataset->points->count; i++) {
        const BlPoint point = dataset->points->points[i];
        g_string_append_printf(text, "%g %g %c;", point.at.x, point.at.y,
                               point.label > 0 ? '+' : '-');
    }
    g_autofree char *notes = bl_text_join_lines(dataset->notes);
    return g_string_free(g_string_append(g_string_append(text, " "), notes), FALSE);
}

static void assert_read(GBytes *taken, const char *positive, const char *start)
{
    g_autofree char *found = describe(taken, positive);
    g_autofree char *its_start = g_strndup(found, strlen(start));
    g_assert_cmpstr(its_start, ==, start);
}

static void assert_trees(const char *text, const char *note)
{
    g_autofree char *expected =
        g_strconcat("3.5 1 -;2.5 4 -;4.25 2 -;7.5 8 +;9 6.5 +;8.25 7 +; ", note, NULL);
    assert_read(g_bytes_new(text, strlen(text)), "elm", expected);
    assert_read(g_bytes_new(text, strlen(text)), NULL, expected);
}

static GBytes *sheet_of(const char *xml, const char *styles)
{
    return xlsx_of((const char *[]){xml, "", styles, NULL});
}

static void test_number_cells(void)
{
    assert_read(sheet_of("<sheetData>" ROW(NUMBER("2.345") NUMBER("1") WORDS("a"))
                             ROW(WORDS("2,5") NUMBER("2") WORDS("b"))
                                 ROW(WORDS("1,125") NUMBER("3.5") WORDS("b")) "</sheetData>",
                         NULL),
                NULL, "2.345 1 -;2.5 2 +;1.125 3.5 +;");
    assert_read(ods_of("<table>" ODS_ROW("-12.125", "1", ODS_TEXT("a")) "<table-row>" ODS_TEXT(
                    "0,5") ODS_TEXT("2") ODS_TEXT("b") "</table-row></table>"),
                NULL, "-12.125 1 -;0.5 2 +;");
    /* Stored numbers say nothing of how the typed ones are meant. */
    assert_read(sheet_of("<sheetData>" ROW(NUMBER("2.5") NUMBER("1") WORDS("a"))
                             ROW(WORDS("1,125") NUMBER("3") WORDS("b")) "</sheetData>",
                         NULL),
                NULL, "Line 2: the comma in “1,125” could mark decimals or thousands");
}

static void test_dates(void)
{
    static const char *const formats[] = {"14", "27", "36", "50", "58", "71", "164"};
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autofree char *styles = g_strdup_printf(
            "<numFmts><numFmt numFmtId='164' formatCode='mm:ss'/></numFmts><cellXfs><xf/><xf "
            "numFmtId='%s'/></cellXfs>",
            formats[i]);
        assert_read(
            sheet_of("<sheetData>" ROW(NUMBER("1") NUMBER("1") WORDS("a"))
                         ROW(NUMBER("3") NUMBER("1") WORDS("a"))
                             ROW("<c s='1'><v>45292</v></c>" NUMBER("2") WORDS("b")) "</sheetData>",
                     styles),
            NULL, "Line 3: “2024-01-01”");
    }
    assert_read(
        ods_of("<table>" ODS_ROW("1", "1", ODS_TEXT("a")) ODS_ROW(
            "3", "1",
            ODS_TEXT(
                "a")) "<table-row><table-cell "
                      "office:value-type='date' "
                      "office:date-value='2024-05-12'><text:p>12.05</text:p></table-cell>" ODS_TEXT(
                          "2") ODS_TEXT("b") "</table-row></table>"),
        NULL, "Line 3: “2024-05-12”");
}

static void test_hidden_sheets(void)
{
    static const char *const parts[] = {
        RELATIONSHIPS(RELATIONSHIP("w", "officeDocument", "w")),
        "<workbook" XLSX_SPACES "><sheets><sheet name='Old' state='veryHidden' r:id='a'/><sheet "
        "name='New' r:id='b'/></sheets></workbook>",
        RELATIONSHIPS(RELATIONSHIP("a", "worksheet", "a") RELATIONSHIP("b", "worksheet", "b")),
        "<worksheet" XLSX_SPACES
        "><sheetData>" ROW(NUMBER("9") NUMBER("9") WORDS("a")) "</sheetData></worksheet>",
        "<worksheet" XLSX_SPACES "><sheetData>" TWO_ROWS "</sheetData></worksheet>"};
    g_autoptr(GBytes) excel =
        zip_of((const char *[]){"_rels/.rels", "w", "_rels/w.rels", "a", "b", NULL}, parts);
    assert_read(g_bytes_ref(excel), NULL, "5 2 -;3 4 +;");
    g_autoptr(BlInput) named = bl_input_from_bytes(excel, &(BlReading){.sheet.name = "Old"}, NULL);
    g_assert_cmpstr(bl_table_cell(named->table, 0, 0), ==, "9");
    assert_read(styled_ods_of("<style:style style:name='off'><style:table-properties "
                              "table:display='false'/></style:style>",
                              "<table table:style-name='off'>" ODS_ROW(
                                  "9", "9", ODS_TEXT("a")) "</table><table>" TWO_ODS_ROWS
                                                           "</table>"),
                NULL, "5 2 -;3 4 +;");
}

static void test_error_cells(void)
{
    static const char expected[] = "5 2 -;3 4 +; Skipped 1 row with a missing value.";
    assert_read(sheet_of("<sheetData>" TWO_ROWS ROW(
                             NUMBER("1") NUMBER("1") "<c t='e'><v>#SPILL!</v></c>") "</sheetData>",
                         NULL),
                NULL, expected);
    assert_read(ods_of("<table>" TWO_ODS_ROWS ODS_ROW(
                    "1", "1",
                    "<table-cell office:value-type='float' office:value='0' "
                    "calcext:value-type='error'><text:p>Err:502</text:p></table-cell>") "</table>"),
                NULL, expected);
    static const char saved[] = "5,2,a\n3,4,b\n#DIV/0!,1,a\n";
    assert_read(g_bytes_new(saved, strlen(saved)), NULL, expected);
}

static void test_formulas_without_values(void)
{
    static const char cause[] = "Sheet “Data”: Line 1: a formula was saved without its value";
    assert_read(
        sheet_of("<sheetData>" ROW(NUMBER("1") "<c><f>A1</f><v/></c>" WORDS("a")) "</sheetData>",
                 NULL),
        NULL, cause);
    assert_read(
        xlsx_of((const char *[]){
            "<sheetData>" ROW(NUMBER("1") "<c><f>A1</f><v>0</v></c>" WORDS("a")) "</sheetData>", "",
            "", "<calcPr fullCalcOnLoad='1'/>", NULL}),
        NULL, cause);
    assert_read(sheet_of("<sheetData>" ROW(
                             NUMBER("1") "<c><f>A1-1</f><v>0</v></c>" WORDS("a")) "</sheetData>",
                         NULL),
                NULL, "1 0 +;");
    assert_read(
        ods_of("<table>" ODS_ROW("1", "2", "<table-cell table:formula='of:=[.A1]'/>") "</table>"),
        NULL, "Line 1: a formula was saved without");
    assert_read(
        sheet_of("<sheetData>" TWO_ROWS ROW("<c><f>SUM(A1:A2)</f></c>") "</sheetData>", NULL), NULL,
        "5 2 -;3 4 +; Formulas that were saved without a value, as on line 3");
}

static void test_what_is_not_a_cells_text(void)
{
    assert_read(sheet_of("<sheetData>" TWO_ROWS ROW(NUMBER("1") NUMBER("1")
                                                        WORDS("_x0062__x000D_")) "</sheetData>",
                         NULL),
                NULL, "5 2 -;3 4 +;1 1 +;");
    assert_read(
        sheet_of("<sheetData>" TWO_ROWS ROW("<c s='1'><v>7</v></c>" NUMBER("1")
                                                WORDS("a")) "</sheetData>",
                 "<cellXfs><mc:AlternateContent><mc:Choice><xf/></mc:Choice><mc:Fallback><xf/></"
                 "mc:Fallback></mc:AlternateContent><xf numFmtId='14'/></cellXfs>"),
        NULL, "Line 3: “1900-01-06”");
    assert_read(
        ods_of(
            "<table><table-row-group>" TWO_ODS_ROWS
            "</table-row-group>" ODS_ROW("1", "1",
                                         "<table-cell><drawing:frame><text:p>look</text:p></"
                                         "drawing:frame><text:p>b</text:p></table-cell>")
                ODS_ROW(
                    "2", "2",
                    "<table-cell office:value-type='string' office:string-value='a'/>") "</table>"),
        NULL, "5 2 -;3 4 +;1 1 +;2 2 -;");
}

/* Another column may be chosen after the scene has been saved and opened again. */
static void test_number_cells_in_a_scene(void)
{
    g_autoptr(GBytes) bytes = sheet_of("<sheetData>" ROW(NUMBER("2.345") NUMBER("1") WORDS("a"))
                                           ROW(WORDS("2,5") NUMBER("2") WORDS("b")) "</sheetData>",
                                       NULL);
    g_autoptr(BlInput) input = bl_input_from_bytes(bytes, NULL, NULL);
    g_autoptr(BlDataset) dataset = bl_dataset_new(input->table, &(BlChoices){0}, NULL);
    g_auto(BlPage) page = bl_page_of(bl_scene_new());
    bl_dataset_fill(dataset, BL_SCALE_AUTO, NULL, &page.scene->data);
    g_autofree char *saved = bl_scene_write(page.scene, &page.view);
    g_autoptr(BlInput) opened = bl_input_from_text(saved, NULL);
    g_autoptr(BlDataset) again =
        bl_dataset_new(opened->page.scene->data.backing.table, &(BlChoices){0}, NULL);
    g_assert_cmpfloat(again->points->points[0].at.x, ==, 2.345);
}

static void assert_ruled(const char *text, BlRuling ruling, int rows)
{
    g_autoptr(GArray) rulings = g_array_new(FALSE, FALSE, sizeof(BlRuling));
    g_array_append_val(rulings, ruling);
    g_autoptr(BlTable) guessed = bl_table_read(text, NULL, NULL);
    g_autoptr(BlTable) ruled = bl_table_read(text, rulings, NULL);
    g_assert_cmpint(bl_table_height(guessed), ==, rows + (ruling.is_point ? -1 : 1));
    g_assert_cmpint(bl_table_height(ruled), ==, rows);
    g_assert_cmpint(bl_table_was_guessed(guessed), ==, ruling.is_point);
}

static void test_overruling_a_guess(void)
{
    assert_ruled("450,700,species\n" TREES, (BlRuling){1, TRUE, NULL}, 7);
    assert_ruled("5,5,yew\n" TREES, (BlRuling){1, FALSE, NULL}, 6);
    assert_ruled(TREES "35,28.5,Total\n", (BlRuling){7, TRUE, NULL}, 7);
    assert_ruled(TREES "6,5,Yhteensä\n", (BlRuling){7, FALSE, NULL}, 6);
    g_autoptr(BlTable) plain = bl_table_read("x,y,kind\n" TREES, NULL, NULL);
    g_assert_cmpuint(plain->rulings->len, ==, 0);
}

static void test_the_first_fault_is_named(void)
{
    static const char text[] = "x1,x2,kind\n5%,1,a\n6%,2,a\n7%,3,b\n8%,4,b\n9%,5,b\n";
    assert_read(g_bytes_new(text, strlen(text)), NULL, "Line 2: “5%” is not a plain number");
    assert_trees("2,2\n" TREES, "Line 1 only counts");
}

static void test_merged_cells(void)
{
    assert_read(
        sheet_of("<sheetData>" ROW(NUMBER("5") NUMBER("2") WORDS("a")) ROW(NUMBER("3") NUMBER("4"))
                     ROW(NUMBER("7") NUMBER("8") WORDS("b")) ROW(NUMBER("9") NUMBER(
                         "1")) "</sheetData><mergeCells><mergeCell ref='C1:C2'/></mergeCells>",
                 NULL),
        NULL, "5 2 -;3 4 -;7 8 +; Skipped 1 row with a missing value.");
    assert_read(
        ods_of("<table>" ODS_ROW(
            "5", "2", "<table-cell table:number-rows-spanned='2'><text:p>a</text:p></table-cell>")
                   ODS_ROW("3", "4", "<covered-table-cell/>")
                       ODS_ROW("7", "8", ODS_TEXT("b")) "</table>"),
        NULL, "5 2 -;3 4 -;7 8 +;");
}

static void test_hash_signs(void)
{
    assert_read(sheet_of("<sheetData>" ROW(WORDS("% fat") NUMBER("5") NUMBER("2"))
                             ROW(WORDS("lean") NUMBER("3") NUMBER("4")) "</sheetData>",
                         NULL),
                NULL, "5 2 -;3 4 +;");
    assert_trees("id,x,y,label\nA1,3.5,1,ash\n#B2,2.5,4,ash\nC3,4.25,2,ash\nD4,7.5,8,elm\n#E5,9,6."
                 "5,elm\nF6,8.25,7,elm\n",
                 "Took 2 lines for points");
    assert_trees("id,x,y,label\n#1,3.5,1,ash\n#2,2.5,4,ash\n#3,4.25,2,ash\n#4,7.5,8,elm\n#5,9,6.5,"
                 "elm\n#6,8.25,7,elm\n",
                 "Took 6 lines for points");
    assert_trees(TREES "#1.5,1,ash\n", "Skipped 1 comment line");
}

static void test_numbers_as_names(void)
{
    assert_trees("1990,2020,kind\n" TREES, "Took line 1 for the names");
    assert_trees("450,700,species\n" TREES, "Took line 1 for the names");
    static const char rare[] = "5,5,yew\n" TREES;
    assert_read(g_bytes_new(rare, strlen(rare)), "elm", "5 5 -;3.5 1 -;");
}

static void test_summaries(void)
{
    assert_trees(TREES "35,28.5,Grand Total\n", "Line 7, “Grand Total”, sums up");
    assert_trees(TREES "5.83,4.75,Moyenne\n2.8,2.8,Std. dev.\n",
                 "Line 7, “Moyenne”, sums up other rows, and was left out.\nLine 8");
    static const char rare[] = TREES "6,5,yew\n";
    g_autofree char *found = describe(g_bytes_new(rare, strlen(rare)), "elm");
    assert_contains(found, "8.25 7 +;6 5 -;");
}

static void append_gzip(GByteArray *file, const char *text)
{
    guint8 packed[500];
    z_stream stream = {.next_in = (Bytef *)text,
                       .avail_in = (uInt)strlen(text),
                       .next_out = packed,
                       .avail_out = sizeof packed};
    deflateInit2(&stream, Z_NO_COMPRESSION, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
    g_assert_cmpint(deflate(&stream, Z_FINISH), ==, Z_STREAM_END);
    g_byte_array_append(file, packed, (guint)stream.total_out);
    deflateEnd(&stream);
}

static void test_gzip(void)
{
    g_autoptr(GByteArray) file = g_byte_array_new();
    append_gzip(file, "5,2,a\n");
    append_gzip(file, "3,4,b\n");
    assert_read(g_bytes_new(file->data, file->len), NULL, "5 2 -;3 4 +;");
    assert_read(g_bytes_new(file->data, file->len - 3), NULL, "It is damaged");
    const guint trailer = 8;
    guint8 *digit = file->data + file->len - trailer - strlen("3,4,b\n");
    g_assert_cmpint(*digit, ==, '3');
    *digit = '8';
    assert_read(g_bytes_new(file->data, file->len), NULL, "It is damaged");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/number-cells", test_number_cells);
    g_test_add_func("/dates", test_dates);
    g_test_add_func("/hidden-sheets", test_hidden_sheets);
    g_test_add_func("/error-cells", test_error_cells);
    g_test_add_func("/formulas-without-values", test_formulas_without_values);
    g_test_add_func("/what-is-not-a-cells-text", test_what_is_not_a_cells_text);
    g_test_add_func("/number-cells-in-a-scene", test_number_cells_in_a_scene);
    g_test_add_func("/overruling-a-guess", test_overruling_a_guess);
    g_test_add_func("/the-first-fault-is-named", test_the_first_fault_is_named);
    g_test_add_func("/merged-cells", test_merged_cells);
    g_test_add_func("/hash-signs", test_hash_signs);
    g_test_add_func("/numbers-as-names", test_numbers_as_names);
    g_test_add_func("/summaries", test_summaries);
    g_test_add_func("/gzip", test_gzip);
    return g_test_run();
}

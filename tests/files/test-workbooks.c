/* Workbooks, and other files that are not plain text. */
#include "support.h"
#include "zip.h"

#include "input/input.h"

static char *read_fixture(const char *folder, const char *name, gsize *size)
{
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "data", folder, name, NULL);
    char *contents = NULL;
    g_assert_true(g_file_get_contents(path, &contents, size, NULL));
    return contents;
}

static GBytes *saved_file(const char *name)
{
    gsize size = 0;
    char *contents = read_fixture("workbooks", name, &size);
    return g_bytes_new_take(contents, size);
}

/* Takes the bytes. */
static BlInput *read_as(GBytes *taken, BlSheetChoice sheet, GError **error)
{
    g_autoptr(GBytes) bytes = taken;
    return bl_input_from_bytes(bytes, &(BlReading){.sheet = sheet}, error);
}

static char *cells_of(const BlTable *table)
{
    GString *text = g_string_new(NULL);
    for (int row = -1; row < bl_table_height(table); row++)
        for (int column = 0; column < table->width; column++) {
            const char *cell =
                row < 0 ? bl_table_name(table, column) : bl_table_cell(table, row, column);
            const BlNumber number = bl_number_read(cell, BL_DECIMAL_POINT);
            if (number.valid)
                bl_number_append(text, number.value);
            else
                g_string_append(text, cell);
            g_string_append_c(text, column + 1 < table->width ? '|' : '\n');
        }
    return g_string_free(text, FALSE);
}

static void test_kinds_of_cell(void)
{
    g_autofree char *joined = read_fixture("fuzz-workbook", "xlsx-parts", NULL);
    g_auto(GStrv) parts = g_strsplit(joined, "\f", -1);
    g_autoptr(BlInput) excel =
        read_as(xlsx_of((const char *const *)parts), (BlSheetChoice){0}, NULL);
    g_autofree char *excel_cells = cells_of(excel->table);
    g_assert_cmpstr(excel_cells, ==,
                    "|a & a|b||c, \"d\"|when\n|1.234|2000||TRUE|2024-01-01\n|3|4||FALSE|2024-01-02 "
                    "12:00:00\n|?|4||FALSE|\n");
    g_assert_cmpint(bl_table_row(excel->table, 1)->line, ==, 9);

    g_autofree char *content = read_fixture("fuzz-workbook", "ods-content", NULL);
    g_autoptr(BlInput) open = read_as(ods_of(content), (BlSheetChoice){0}, NULL);
    g_autofree char *open_cells = cells_of(open->table);
    g_assert_cmpstr(open_cells, ==, "||\n1.234|1.234|a b\n1.234|1.234|a b\n3|4|TRUE\n");
    assert_contains((const char *)open->table->notes->pdata[0],
                    "the sheet “Data”, of “Notes”, “Data”");
}

/* LibreOffice saved these from one workbook. */
static void test_a_workbook_is_its_csv(void)
{
    g_autoptr(BlInput) csv = read_as(saved_file("birds.csv"), (BlSheetChoice){0}, NULL);
    g_autofree char *expected = cells_of(csv->table);
    static const char *const names[] = {"birds.xlsx", "birds.ods", "birds.csv.gz"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(BlInput) input = read_as(saved_file(names[i]), (BlSheetChoice){0}, NULL);
        g_autofree char *cells = cells_of(input->table);
        g_assert_cmpstr(cells, ==, expected);
    }
}

static void test_choosing_a_sheet(gconstpointer name)
{
    g_autoptr(BlInput) named = read_as(saved_file(name), (BlSheetChoice){.name = "autumn"}, NULL);
    g_assert_cmpstr(named->table->sheet, ==, "Autumn");
    g_autoptr(BlInput) all = read_as(saved_file(name), (BlSheetChoice){.wants_all = TRUE}, NULL);
    g_assert_cmpuint(all->sheets->len, ==, 2);
    g_assert_cmpstr(all->table->sheet, ==, "Spring");
    g_autoptr(BlInput) preferred =
        read_as(saved_file(name), (BlSheetChoice){.name = "Autumn", .is_optional = TRUE}, NULL);
    g_assert_cmpstr(preferred->table->sheet, ==, "Autumn");

    g_autoptr(GError) error = NULL;
    g_assert_null(read_as(saved_file(name), (BlSheetChoice){.name = "Winter"}, &error));
    assert_contains(error->message, "“About”, “Spring”, “Autumn”");
    g_clear_error(&error);
    g_assert_null(read_as(saved_file(name), (BlSheetChoice){.name = "About"}, &error));
    assert_contains(error->message, "Sheet “About”: There are no points");
}

/* ECMA-376 allows a part in UTF-16, and gives strict files other namespaces. */
static void test_strict_utf16(void)
{
    static const char sheet[] =
        "\uFEFF<?xml version='1.0' encoding='UTF-16'?><s:worksheet "
        "xmlns:s='http://purl.oclc.org/ooxml/spreadsheetml/"
        "main'><s:sheetData><s:row><s:c><s:v>1.5</s:v></s:c><s:c><s:v>2</s:v></s:c><s:c "
        "t='str'><s:v>Öl</s:v></s:c></s:row></s:sheetData></s:worksheet>";
    gsize size = 0;
    g_autofree char *wide = g_convert(sheet, -1, "UTF-16BE", "UTF-8", NULL, &size, NULL);
    g_autoptr(BlInput) input = read_as(
        sized_zip_of((const char *[]){"s", "_rels/.rels", "w", "_rels/w.rels", NULL},
                     (const char *[]){wide, RELATIONSHIPS(RELATIONSHIP("w", "officeDocument", "w")),
                                      "<workbook" XLSX_SPACES
                                      "><sheets><sheet name='Chart' r:id='c'/><sheet name='D' "
                                      "r:id='a'/></sheets></workbook>",
                                      RELATIONSHIPS(RELATIONSHIP("a", "worksheet", "s")
                                                        RELATIONSHIP("c", "chartsheet", "c"))},
                     size),
        (BlSheetChoice){0}, NULL);
    g_autofree char *cells = cells_of(input->table);
    g_assert_cmpstr(cells, ==, "||\n1.5|2|Öl\n");
    g_assert_cmpuint(input->table->notes->len, ==, 0);
}

static void assert_refused(GBytes *taken, const char *words)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(read_as(taken, (BlSheetChoice){0}, &error));
    assert_contains(error->message, words);
}

static void test_limits(void)
{
    g_autofree char *huge = g_strnfill((64 << 20) + 1, ' ');
    assert_refused(ods_of(huge), "Unpacked, it is larger than the limit of 64 MB");
    assert_refused(ods_of("<table><table-row table:number-rows-repeated='300000'><table-cell "
                          "table:number-columns-repeated='3'><text:p>1</text:p></table-cell></"
                          "table-row></table>"),
                   "more rows than the limit");
    assert_refused(
        ods_of("<table><table-row><table-cell table:number-columns-repeated='9999999999'>"
               "<text:p>1</text:p></table-cell></table-row></table>"),
        "more columns than the limit");
    assert_refused(
        xlsx_of((const char *[]){
            "<sheetData><row><c r='ZZZZZZZZZZZZZZZZZ1'><v>1</v></c></row></sheetData>", NULL}),
        "more columns than the limit");
    assert_refused(zip_of((const char *[]){"content.xml", NULL},
                          (const char *[]){"<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>"}),
                   "damaged");
}

#define BYTES(literal) g_bytes_new_static(literal, sizeof(literal) - 1)

static void test_other_files_are_named(void)
{
    assert_refused(BYTES("MATLAB 5.0 MAT-file, Platform\0\1"), "writematrix");
    assert_refused(BYTES("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"), "Save it as .xlsx");
    assert_refused(BYTES("\x93NUMPY\1\0"), "savetxt");
    assert_refused(BYTES("BZh91AY&SY\1"), "R data file");
    assert_refused(zip_of((const char *[]){"x.npy", NULL}, (const char *[]){""}), "NumPy archive");
    assert_refused(zip_of((const char *[]){"_rels/.rels", NULL},
                          (const char *[]){RELATIONSHIPS(
                              RELATIONSHIP("a", "officeDocument", "xl/workbook.bin"))}),
                   "binary workbook");
    assert_refused(
        zip_of((const char *[]){"_rels/.rels", NULL},
               (const char *[]){RELATIONSHIPS(RELATIONSHIP("a", "officeDocument", "gone.xml"))}),
        "lacks the part “gone.xml”");
    assert_refused(
        zip_of((const char *[]){"content.xml", "META-INF/manifest.xml", NULL},
               (const char *[]){"\x8f\x01",
                                "<manifest:manifest" OASIS(
                                    "manifest") "><manifest:file-entry><manifest:encryption-data/"
                                                "></manifest:file-entry></manifest:manifest>"}),
        "has a password");
    assert_refused(zip_of((const char *[]){"a.csv", NULL}, (const char *[]){"1,2,a\n"}),
                   "ZIP archive");
    assert_refused(ods_of("<table><table-row>"), "The workbook is damaged");
    static const char *const names[] = {"birds.xlsx", "birds.csv.gz"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(GBytes) whole = saved_file(names[i]);
        assert_refused(g_bytes_new_from_bytes(whole, 0, g_bytes_get_size(whole) * 3 / 4),
                       "may be incomplete");
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/cells", test_kinds_of_cell);
    g_test_add_func("/as-csv", test_a_workbook_is_its_csv);
    g_test_add_data_func("/sheets/xlsx", "birds.xlsx", test_choosing_a_sheet);
    g_test_add_data_func("/sheets/ods", "birds.ods", test_choosing_a_sheet);
    g_test_add_func("/strict-utf16", test_strict_utf16);
    g_test_add_func("/limits", test_limits);
    g_test_add_func("/other-files", test_other_files_are_named);
    return g_test_run();
}

#include "readers/binary-kinds.h"

#include "core/error.h"

#include <glib/gi18n.h>

typedef struct {
    gsize offset, length;
    const char *bytes;
} Signature;

#define AT(offset, bytes)                                                                          \
    {                                                                                              \
        offset, sizeof(bytes) - 1, bytes                                                           \
    }
#define MATLAB                                                                                     \
    N_("This is a MATLAB file. In MATLAB, write it out with writematrix([X y], 'data.csv')")
#define R_DATA N_("This is an R data file. In R, load it and then use write.csv(data, 'data.csv')")
#define PACKED N_("This is a compressed archive. Unpack it, and open the file inside")
#define PACKED_OR_R                                                                                \
    N_("This is compressed with bzip2 or xz. If it is an R data file, load it in R and use "       \
       "write.csv(data, 'data.csv'). Otherwise unpack it, and open the file inside")
#define PICTURE N_("This is a picture or a PDF, and Boundlab needs the numbers themselves, as CSV")

static const struct {
    Signature signature;
    const char *message;
} kinds[] = {
    {AT(0, "\xd0\xcf\x11\xe0"), N_("This is an old Office file, such as .xls, or a workbook with a "
                                   "password. Save it as .xlsx without a password, or as CSV")},
    {AT(0, "MATLAB 5.0 MAT-file"), MATLAB},
    {AT(0, "MATLAB 7.3 MAT-file"), MATLAB},
    {AT(0, "\x89HDF\r\n"),
     N_("This is an HDF5 file. With pandas, use read_hdf(…).to_csv('data.csv')")},
    {AT(0, "\x93NUMPY"),
     N_("This is a NumPy array. Use numpy.savetxt('data.csv', array, delimiter=',')")},
    {AT(0, "PAR1\x15"),
     N_("This is a Parquet file. With pandas, use read_parquet(…).to_csv('data.csv')")},
    {AT(0, "\x80\x04\x95"),
     N_("This is a Python pickle. Load it in Python, and write it out as CSV")},
    {AT(0, "\x80\x05\x95"),
     N_("This is a Python pickle. Load it in Python, and write it out as CSV")},
    {AT(0, "RDX2\n"), R_DATA},
    {AT(0, "RDX3\n"), R_DATA},
    {AT(0, "X\n\0\0\0"), R_DATA},
    {AT(0, "$FL2@(#)"), N_("This is an SPSS file. In SPSS, choose Save As, and then CSV")},
    {AT(0, "<stata_dta>"), N_("This is a Stata file. In Stata, use export delimited data.csv")},
    {AT(0, "SQLite format 3\0"), N_("This is an SQLite database. Export one of its tables as CSV")},
    {AT(4, "1AY&SY"), PACKED_OR_R},
    {AT(0, "\xfd"
           "7zXZ"),
     PACKED_OR_R},
    {AT(0, "7z\xbc\xaf"), PACKED},
    {AT(0, "Rar!\x1a"), PACKED},
    {AT(0, "\x28\xb5\x2f\xfd"), PACKED}, /* Zstandard */
    {AT(257, "ustar\0"), PACKED},
    {AT(257, "ustar  \0"), PACKED},
    {AT(0, "%PDF-1."), PICTURE},
    {AT(0, "\x89PNG"), PICTURE},
    {AT(0, "\xff\xd8\xff"), PICTURE},
};

static gboolean has(GBytes *bytes, Signature signature)
{
    const char *part = g_bytes_get_region(bytes, signature.length, signature.offset, 1);
    return part && memcmp(part, signature.bytes, signature.length) == 0;
}

gboolean bl_is_gzip(GBytes *bytes)
{
    return has(bytes, (Signature)AT(0, "\x1f\x8b"));
}

gboolean bl_is_zip(GBytes *bytes)
{
    return has(bytes, (Signature)AT(0, "PK\x03\x04"));
}

gboolean bl_check_not_foreign(GBytes *bytes, GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (has(bytes, kinds[i].signature)) {
            g_set_error_literal(error, BL_ERROR, BL_ERROR_DATA, _(kinds[i].message));
            return FALSE;
        }
    return TRUE;
}

gboolean bl_refuse_zip(const char *const *members, GError **error)
{
    if (members[0] && g_str_has_suffix(members[0], ".npy"))
        return bl_data_error(error, _("This is a NumPy archive. Take an array from numpy.load(…), "
                                      "and use numpy.savetxt('data.csv', array, delimiter=',')"));
    if (g_strv_contains(members, "Index/Document.iwa"))
        return bl_data_error(
            error,
            _("This is a file of Apple’s Numbers. There, choose Export To, and then CSV or Excel"));
    return bl_data_error(error, _("This is a ZIP archive, but no .xlsx or .ods workbook. Unpack "
                                  "it, or save its table as CSV"));
}

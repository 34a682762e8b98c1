#include "readers/formats.h"

BlTable *bl_table_read(const char *text, const GArray *rulings, GError **error)
{
    if (bl_arff_detect(text))
        return bl_arff_read(text, error);
    if (bl_libsvm_detect(text))
        return bl_libsvm_read(text, error);
    return bl_delimited_read(text, rulings, error);
}

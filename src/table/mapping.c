#include "table/mapping.h"

#include "core/text.h"

BlMapping bl_mapping_copy(const BlMapping *mapping)
{
    for (BlRole role = 0; role < BL_N_ROLES; role++)
        bl_text_ref(mapping->names[role]);
    bl_text_ref(mapping->positive);
    bl_text_ref(mapping->negative);
    return *mapping;
}

void bl_mapping_clear(BlMapping *mapping)
{
    for (BlRole role = 0; role < BL_N_ROLES; role++)
        bl_text_assign(&mapping->names[role], NULL);
    bl_text_assign(&mapping->positive, NULL);
    bl_text_assign(&mapping->negative, NULL);
    *mapping = (BlMapping){0};
}

gboolean bl_mapping_same_classes(const BlMapping *a, const BlMapping *b)
{
    return g_strcmp0(a->positive, b->positive) == 0 && g_strcmp0(a->negative, b->negative) == 0 &&
           a->has_rest == b->has_rest;
}

gboolean bl_mapping_equal(const BlMapping *a, const BlMapping *b)
{
    for (BlRole role = 0; role < BL_N_ROLES; role++)
        if (a->columns.column[role] != b->columns.column[role] ||
            g_strcmp0(a->names[role], b->names[role]) != 0)
            return FALSE;
    return a->width == b->width && bl_mapping_same_classes(a, b) &&
           a->first_feature == b->first_feature && a->mark == b->mark &&
           a->axis_choices == b->axis_choices;
}

#include "scenes/sample-json.h"

#include "core/error.h"

#include <glib/gi18n.h>

json_t *bl_sample_to_json(const BlSample *sample, const BlSample *base)
{
    g_autoptr(GHashTable) known = bl_point_table_new();
    for (int i = base ? base->count - 1 : -1; i >= 0; i--)
        g_hash_table_add(known, (gpointer)&base->points[i]);
    json_t *array = json_array();
    for (int i = 0; i < sample->count;) {
        const BlPoint *point = &sample->points[i];
        const BlPoint *found = base ? g_hash_table_lookup(known, point) : NULL;
        int run = 1;
        while (found && i + run < sample->count && found + run < base->points + base->count &&
               bl_point_equal(point[run], found[run]))
            run++;
        json_array_append_new(array,
                              found ? json_pack("[ii]", (int)(found - base->points), run)
                                    : json_pack("[ffi]", point->at.x, point->at.y, point->label));
        i += run;
    }
    return array;
}

/* The points that an entry stands for, and how many; NULL if it is damaged. */
static const BlPoint *read_entry(json_t *entry, const BlSample *base, BlPoint *own, int *count)
{
    double label = 0;
    double first = 0;
    double length = 0;
    *count = 1;
    if (json_unpack(entry, "[FFF!]", &own->at.x, &own->at.y, &label) == 0) {
        own->label = label > 0 ? +1 : -1;
        return fabs(label) == 1 ? own : NULL;
    }
    if (!base || json_unpack(entry, "[FF!]", &first, &length) != 0 || first < 0 || length < 1 ||
        first + length > base->count)
        return NULL;
    *count = (int)length;
    return &base->points[(int)first];
}

static BlSample *refuse_count(gsize count, GError **error)
{
    g_set_error(error, BL_ERROR, BL_ERROR_DATA, _("There are %d points, and the limit is %d"),
                (int)count, BL_MAX_POINTS);
    return NULL;
}

BlSample *bl_sample_from_json(const json_t *array, const char *name, const BlSample *base,
                              GError **error)
{
    if (json_array_size(array) > BL_MAX_POINTS)
        return refuse_count(json_array_size(array), error);
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(BlPoint));
    for (gsize i = 0; i < json_array_size(array); i++) {
        BlPoint own = {0};
        int count = 0;
        const BlPoint *first = read_entry(json_array_get(array, i), base, &own, &count);
        if (!first) {
            g_set_error(error, BL_ERROR, BL_ERROR_DATA,
                        _("The scene is damaged: entry %d of “%s” is not [x, y, ±1]"), (int)i + 1,
                        name);
            return NULL;
        }
        if (base && first == base->points && count == base->count && json_array_size(array) == 1)
            return bl_sample_ref(base);
        g_array_append_vals(points, first, count);
        if (points->len > BL_MAX_POINTS)
            return refuse_count(points->len, error);
    }
    return points->len > 0
               ? bl_sample_from_points(&g_array_index(points, BlPoint, 0), (int)points->len)
               : bl_sample_new(0);
}

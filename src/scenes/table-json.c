#include "scenes/table-json.h"

#include "core/text.h"
#include "readers/remap.h"

#include <math.h>

static const char *const role_keys[BL_N_ROLES] = {"x", "y", "label"};
static const char *const mark_ids[] = {
    [BL_MARK_UNKNOWN] = NULL, [BL_DECIMAL_POINT] = ".", [BL_DECIMAL_COMMA] = ","};

gboolean bl_table_fits_scene(const BlTable *table)
{
    return bl_table_size(table) <= BL_MAX_SAVED_TABLE_MEGABYTES << 20;
}

/* Columns count from 1 in the file. NULL for none. */
static json_t *column_json(int column, const char *name)
{
    return column < 0 ? NULL : json_pack("{si ss*}", "column", column + 1, "name", name);
}

static json_t *projection_json(const BlProjection *projection)
{
    json_t *loadings = projection ? json_array() : NULL;
    for (int i = 0; projection && i < projection->width; i++) {
        const BlLoading *loading = &projection->loadings[i];
        json_t *object = column_json(loading->column, loading->name);
        json_object_set_new(object, "mean", json_real(loading->mean));
        json_object_set_new(object, "weights",
                            json_pack("[ff]", loading->weight.x, loading->weight.y));
        json_array_append_new(loadings, object);
    }
    return loadings;
}

static json_t *first_feature_json(int first)
{
    return first >= 0 ? json_integer(first) : NULL;
}

static json_t *mapping_json(const BlData *data)
{
    const BlMapping *mapping = &data->mapping;
    if (mapping->width == 0)
        return json_null();
    json_t *object = json_pack(
        "{si ss* ss* sb ss* so* si so*}", "columns", mapping->width, "positive", mapping->positive,
        "negative", mapping->negative, "rest", mapping->has_rest, "decimal-mark",
        mark_ids[mapping->mark], "first-feature", first_feature_json(mapping->first_feature),
        "rival-axes", mapping->axis_choices, "projection", projection_json(data->projection));
    for (BlRole role = 0; role < BL_N_ROLES; role++)
        if (mapping->columns.column[role] >= 0)
            json_object_set_new(object, role_keys[role],
                                column_json(mapping->columns.column[role], mapping->names[role]));
    return object;
}

void bl_mapping_write(const BlData *data, const BlData *shared, json_t *object)
{
    if (data->mapping.width > 0 || (shared && shared->mapping.width > 0))
        json_object_set_new(object, "mapping", mapping_json(data));
    if (!data->deleted && !(shared && shared->deleted))
        return;
    gsize size = 0;
    const int *places = data->deleted ? g_bytes_get_data(data->deleted, &size) : NULL;
    json_t *deleted = json_array();
    for (gsize i = 0; i < size / sizeof(int); i++)
        json_array_append_new(deleted, json_integer(places[i]));
    json_object_set_new(object, "deleted", deleted);
}

/* No cell has a tab or a line end in it, or starts with a space, so that can mark a stored number.
 * One string takes far less memory to parse than a list. */
static json_t *cells_json(const BlTable *table)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int row = 0; row < bl_table_height(table); row++)
        for (int column = 0; column < table->width; column++) {
            g_string_append(text, bl_table_is_stored_number(table, row, column) ? " " : "");
            g_string_append(text, bl_table_cell(table, row, column));
            g_string_append_c(text, column + 1 < table->width ? '\t' : '\n');
        }
    return json_string(text->str);
}

static void add_table(json_t *object, const char *key, const BlTable *table)
{
    if (!table || !bl_table_fits_scene(table))
        return;
    json_t *names = json_array();
    json_t *aside = json_array();
    for (guint i = 0; i < table->names->len; i++)
        json_array_append_new(names, json_string(table->names->pdata[i]));
    for (int column = 0; column < table->width; column++)
        if (table->is_aside[column])
            json_array_append_new(aside, json_integer(column + 1));
    json_object_set_new(
        object, key,
        json_pack("{so so sb ss* so* so}", "names", names, "aside", aside, "exact-labels",
                  table->exact_labels, "decimal-mark", mark_ids[table->usual_mark], "first-feature",
                  first_feature_json(table->first_feature), "cells", cells_json(table)));
}

void bl_tables_write(const BlData *data, json_t *object)
{
    add_table(object, "table", data->backing.table);
    add_table(object, "test-table", data->test_backing.table);
}

/* `absent` if there is no value, and G_MININT for one that is not allowed. */
static int whole_of(const json_t *value, int least, int most, int absent)
{
    const double number = json_is_number(value) ? json_number_value(value) : NAN;
    return !value                                                         ? absent
           : number >= least && number <= most && number == floor(number) ? (int)number
                                                                          : G_MININT;
}

static BlDecimalMark mark_of(const json_t *object)
{
    const char *id = json_string_value(json_object_get(object, "decimal-mark"));
    return !id ? BL_MARK_UNKNOWN : *id == ',' ? BL_DECIMAL_COMMA : BL_DECIMAL_POINT;
}

static gboolean read_column(const json_t *object, int width, int *column, GRefString **name)
{
    const int number = whole_of(json_object_get(object, "column"), 1, width, 0);
    bl_text_assign(name, json_string_value(json_object_get(object, "name")));
    *column = MAX(number, 0) - 1;
    return number > 0;
}

static gboolean read_projection(const json_t *loadings, BlData *data)
{
    const gsize width = json_array_size(loadings);
    if (width < 2 || width > BL_MAX_FEATURES)
        return FALSE;
    data->projection = bl_projection_new((int)width);
    for (gsize i = 0; i < width; i++) {
        BlLoading *loading = &data->projection->loadings[i];
        json_t *object = json_array_get(loadings, i);
        if (!read_column(object, data->mapping.width, &loading->column, &loading->name) ||
            json_unpack(object, "{sF s[FF]}", "mean", &loading->mean, "weights", &loading->weight.x,
                        &loading->weight.y) != 0)
            return FALSE;
    }
    return TRUE;
}

static gboolean read_mapping(const json_t *object, BlData *data)
{
    BlMapping *mapping = &data->mapping;
    const json_t *projection = json_object_get(object, "projection");
    *mapping = (BlMapping){
        .width = whole_of(json_object_get(object, "columns"), 3, BL_MAX_COLUMNS + 1, 0),
        .columns = {{-1, -1, -1}},
        .has_rest = json_is_true(json_object_get(object, "rest")),
        .first_feature = whole_of(json_object_get(object, "first-feature"), 0, 1, -1),
        .mark = mark_of(object),
        .axis_choices =
            whole_of(json_object_get(object, "rival-axes"), 0, BL_MAX_COLUMNS * BL_MAX_COLUMNS, 0),
    };
    bl_text_assign(&mapping->positive, json_string_value(json_object_get(object, "positive")));
    bl_text_assign(&mapping->negative, json_string_value(json_object_get(object, "negative")));
    for (BlRole role = projection ? BL_ROLE_LABEL : BL_ROLE_X; role < BL_N_ROLES; role++)
        if (!read_column(json_object_get(object, role_keys[role]), mapping->width,
                         &mapping->columns.column[role], &mapping->names[role]))
            return FALSE;
    return mapping->first_feature >= -1 && mapping->axis_choices >= 0 &&
           (!projection || read_projection(projection, data));
}

static gboolean read_cells(BlTable *table, const char *text)
{
    for (BlLines lines = {.next = text}; bl_lines_next(&lines);) {
        for (const char *cell = lines.start; cell <= lines.start + lines.length; cell++) {
            const gsize length = strcspn(cell, "\t\n");
            (*cell == ' ' ? bl_table_add_number : bl_table_add_cell)(table, cell, length);
            cell += length;
        }
        if (!bl_table_end_row(table, lines.number, NULL))
            return FALSE;
    }
    table->width = bl_table_height(table) > 0 ? bl_table_row(table, 0)->width : 0;
    return table->width >= 3;
}

static gboolean read_table(const json_t *object, BlBacking *backing)
{
    if (!object)
        return TRUE;
    const json_t *names = json_object_get(object, "names");
    const json_t *aside = json_object_get(object, "aside");
    const char *cells = json_string_value(json_object_get(object, "cells"));
    BlTable *table = backing->table = bl_table_new();
    table->exact_labels = json_is_true(json_object_get(object, "exact-labels"));
    table->usual_mark = mark_of(object);
    table->first_feature = whole_of(json_object_get(object, "first-feature"), 0, 1, -1);
    for (gsize i = 0; i < json_array_size(names); i++)
        g_ptr_array_add(table->names, g_strdup(json_is_string(json_array_get(names, i))
                                                   ? json_string_value(json_array_get(names, i))
                                                   : ""));
    for (gsize i = 0; i < json_array_size(aside); i++) {
        const int number = whole_of(json_array_get(aside, i), 1, BL_MAX_COLUMNS, 0);
        if (number < 1)
            return FALSE;
        table->is_aside[number - 1] = TRUE;
    }
    return cells && table->first_feature >= -1 && read_cells(table, cells);
}

static gboolean read_deleted(const json_t *list, BlData *data)
{
    const int count = (int)MIN(json_array_size(list), BL_MAX_POINTS + 1);
    g_autofree int *places = g_new0(int, count + 1);
    g_clear_pointer(&data->deleted, g_bytes_unref);
    for (int i = 0; i < count; i++) {
        places[i] = whole_of(json_array_get(list, i), i > 0 ? places[i - 1] + 1 : 0,
                             data->points->count + count - 1, -1);
        if (places[i] < 0)
            return FALSE;
    }
    data->deleted = count > 0 ? g_bytes_new(places, count * sizeof(int)) : NULL;
    return json_is_array(list) && count <= BL_MAX_POINTS;
}

const char *bl_mapping_read(const json_t *object, BlData *data)
{
    const json_t *mapping = json_object_get(object, "mapping");
    const json_t *deleted = json_object_get(object, "deleted");
    if (!deleted && json_object_get(object, "points"))
        g_clear_pointer(&data->deleted, g_bytes_unref);
    if (deleted && !read_deleted(deleted, data))
        return "deleted";
    /* A pin keeps its scene's rows only if it has the very same points. */
    if (json_object_get(object, "points") || json_object_get(object, "population") ||
        json_object_get(object, "test")) {
        bl_backing_clear(&data->backing);
        bl_backing_clear(&data->test_backing);
    }
    if (mapping) {
        g_autoptr(BlProjection) inherited = g_steal_pointer(&data->projection);
        bl_mapping_clear(&data->mapping);
        if (!json_is_null(mapping) && !read_mapping(mapping, data))
            return "mapping";
        if (!bl_projection_equal(inherited, data->projection))
            g_clear_pointer(&data->backing.features, bl_features_unref);
    }
    if (!read_table(json_object_get(object, "table"), &data->backing) ||
        (json_object_get(object, "table") && data->backing.table->width != data->mapping.width))
        return "table";
    if (!read_table(json_object_get(object, "test-table"), &data->test_backing))
        return "test-table";
    bl_data_find_features(data);
    return NULL;
}

#include "readers/columns.h"

#include "core/error.h"
#include "core/text.h"
#include "readers/labels.h"

#include <glib/gi18n.h>

#define MAX_LISTED 30
#define FEW_VALUES 12

typedef struct {
    gboolean empty, numeric, counts_rows, binary, constant;
    gboolean only_words;
    gboolean has_few_values; /* and each is in several rows */
    gboolean sparse;         /* mostly empty, like a column of remarks */
} Profile;

static char *folded(const char *text)
{
    g_autofree char *lower = g_utf8_casefold(text, -1);
    return g_utf8_normalize(g_strstrip(lower), -1, G_NORMALIZE_ALL_COMPOSE);
}

int bl_column_find(const BlTable *table, const char *wanted)
{
    g_autofree char *loose = folded(wanted);
    for (int exact = 1; exact >= 0 && *wanted; exact--) {
        int found = -1;
        for (int column = 0; column < table->width; column++) {
            g_autofree char *name = folded(bl_table_name(table, column));
            /* A number always means a position, even if a column has it as its name. */
            if (!bl_number_read(name, BL_DECIMAL_POINT).valid &&
                (exact ? g_str_equal(wanted, bl_table_name(table, column))
                       : g_str_equal(loose, name)))
                found = found == -1 ? column : -2;
        }
        if (found != -1)
            return found;
    }
    gint64 number = 0;
    return g_ascii_string_to_signed(wanted, 10, 1, MAX(table->width, 1), &number, NULL)
               ? (int)number - 1
               : -1;
}

const char *bl_column_if_named(const BlTable *table, const char *name)
{
    return name && !g_ascii_isdigit(*name) && bl_column_find(table, name) >= 0 ? name : NULL;
}

static Profile profile_of(const BlTable *table, int column)
{
    const int rows = MIN(bl_table_height(table), BL_PROFILED_CELLS / table->width);
    int filled = 0;
    int present = 0;
    int numbers = 0;
    int in_step = 0;
    const BlNumber first = bl_table_number(table, 0, column, BL_MARK_UNKNOWN);
    for (int row = 0; row < rows; row++) {
        const char *cell = bl_table_cell(table, row, column);
        filled += *cell != '\0';
        if (bl_cell_is_missing(cell, FALSE))
            continue;
        const BlNumber number = bl_table_number(table, row, column, BL_MARK_UNKNOWN);
        present++;
        numbers += number.valid;
        in_step += number.valid && number.value == first.value + row;
    }
    g_autoptr(BlLabels) labels = bl_labels_new(table, column, rows, FEW_VALUES + 1);
    return (Profile){
        .empty = present == 0,
        .numeric = 2 * numbers > present || (numbers > 0 && rows <= 2),
        .counts_rows = in_step == rows && (first.value == 0 || first.value == 1),
        .binary = bl_labels_count(labels) <= 2,
        .constant = bl_labels_count(labels) == 1,
        .only_words = present > 0 && numbers == 0 && rows == bl_table_height(table),
        .has_few_values = bl_labels_count(labels) <= MIN(FEW_VALUES, rows / 4),
        .sparse = 2 * filled <= rows,
    };
}

static Profile *profiles_of(const BlTable *table)
{
    Profile *profiles = g_new0(Profile, table->width + 1);
    for (int column = 0; column < table->width; column++)
        profiles[column] = profile_of(table, column);
    return profiles;
}

static gboolean is_named(const BlTable *table, int column, const char *const *names)
{
    g_autofree char *name = folded(bl_table_name(table, column));
    return g_strv_contains(names, name);
}

static gboolean is_row_number(const BlTable *table, int column, Profile profile)
{
    static const char *const names[] = {"unnamed: 0", "...1", "index",    "id",
                                        "#",          "row",  "rownames", NULL};
    const gboolean nameless = table->names->len > 0 && !*bl_table_name(table, column);
    const char *name = bl_table_name(table, column);
    const gboolean is_id = g_str_has_suffix(name, " ID") || g_str_has_suffix(name, "_id");
    return profile.counts_rows || nameless || is_id || is_named(table, column, names);
}

static gboolean is_taken(const BlColumns *columns, int column)
{
    return columns->column[BL_ROLE_X] == column || columns->column[BL_ROLE_Y] == column ||
           columns->column[BL_ROLE_LABEL] == column;
}

/* The columns that hold data and have no role yet. */
static GArray *free_columns(const BlTable *table, const Profile *profiles, const BlColumns *columns,
                            GPtrArray *notes)
{
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(int));
    int leftmost = -1;
    for (int column = 0; column < table->width; column++) {
        if (!profiles[column].empty && leftmost < 0)
            leftmost = column;
        if (!profiles[column].empty && !table->is_aside[column] && !is_taken(columns, column))
            g_array_append_val(candidates, column);
    }
    guint open_roles = 0;
    for (BlRole role = 0; role < BL_N_ROLES; role++)
        open_roles += columns->column[role] < 0;
    if (open_roles > 0 && candidates->len > open_roles &&
        g_array_index(candidates, int, 0) == leftmost &&
        is_row_number(table, leftmost, profiles[leftmost])) {
        g_ptr_array_add(
            notes,
            g_strdup_printf(_("Column %d only numbers the rows, and was left out."), leftmost + 1));
        g_array_remove_index(candidates, 0);
    }
    return candidates;
}

static int label_score(const BlTable *table, const Profile *profiles, int column)
{
    static const char *const names[] = {"label", "labels", "class", "target", NULL};
    const Profile profile = profiles[column];
    const gboolean ends_wide_table = table->width > 3 && column == table->width - 1;
    const int stated = 8 * (column == table->label_column) + 4 * is_named(table, column, names);
    const int by_values = 2 * !profile.numeric + 3 * profile.binary - 6 * profile.sparse;
    /* A constant column is the label if there are three columns, and a remark if more. */
    const int by_place = 2 * (ends_wide_table && profile.binary && profile.numeric) -
                         3 * (table->width > 3 && profile.constant);
    const int by_repeats =
        table->width > 3 && profile.numeric && !profile.binary && profile.has_few_values;
    return stated + by_values + by_place + by_repeats;
}

/* Removes and returns the likeliest label. A tie goes to the last column, or else the first. */
static int choose_label(const BlTable *table, const Profile *profiles, GArray *candidates,
                        gboolean *doubtful)
{
    guint best = candidates->len - 1;
    for (guint i = 0; i + 1 < candidates->len; i++)
        if (label_score(table, profiles, g_array_index(candidates, int, i)) >
            label_score(table, profiles, g_array_index(candidates, int, best)))
            best = i;
    const int label = g_array_index(candidates, int, best);
    g_array_remove_index(candidates, best);
    for (guint i = 0; i < candidates->len; i++)
        *doubtful |= label_score(table, profiles, g_array_index(candidates, int, i)) ==
                     label_score(table, profiles, label);
    return label;
}

static void choose_coordinates(const BlTable *table, const GArray *candidates, BlColumns *columns)
{
    static const char *const names[][2] = {{"x", NULL}, {"y", NULL}};
    const gboolean swapped = candidates->len == 2 &&
                             is_named(table, g_array_index(candidates, int, 0), names[1]) &&
                             is_named(table, g_array_index(candidates, int, 1), names[0]);
    guint next = 0;
    for (BlRole role = BL_ROLE_X; role <= BL_ROLE_Y && next < candidates->len; role++)
        if (columns->column[role] < 0)
            columns->column[role] = g_array_index(candidates, int, swapped ? 1 - next++ : next++);
}

static char *list_columns(const BlTable *table)
{
    GString *list = g_string_new(NULL);
    for (int column = 0; column < MIN(table->width, MAX_LISTED); column++) {
        const char *name = bl_table_name(table, column);
        g_autofree char *excerpt = bl_text_excerpt(*name ? name : bl_table_cell(table, 0, column));
        g_string_append_printf(list, *name ? "%s%d “%s”" : "%s%d (%s, …)", column ? ", " : "",
                               column + 1, excerpt);
    }
    g_string_append(list, table->width > MAX_LISTED ? ", …" : "");
    return g_string_free(list, FALSE);
}

static const char *const flags[BL_N_ROLES] = {"--x", "--y", "--label"};

/* `open` says which roles are in doubt. */
static gboolean ask_for_columns(const BlTable *table, const char *problem,
                                const gboolean open[BL_N_ROLES], GError **error)
{
    g_autoptr(GString) asked = g_string_new(NULL);
    for (BlRole role = 0; role < BL_N_ROLES; role++)
        if (open[role])
            g_string_append_printf(asked, "%s%s", asked->len > 0 ? ", " : "", flags[role]);
    g_autofree char *list = list_columns(table);
    g_set_error(error, BL_ERROR, BL_ERROR_CHOICE, _("%s.\nChoose with %s from the columns %s"),
                problem, asked->str, list);
    return FALSE;
}

static gboolean infer(const BlTable *table, BlColumns *columns, GPtrArray *notes, GError **error)
{
    g_autofree Profile *profiles = profiles_of(table);
    const BlColumns given = *columns;
    g_autoptr(GArray) candidates = free_columns(table, profiles, columns, notes);
    const guint open_axes = (columns->column[BL_ROLE_X] < 0) + (columns->column[BL_ROLE_Y] < 0);
    if (candidates->len < open_axes + (columns->column[BL_ROLE_LABEL] < 0))
        return bl_data_error(error,
                             _("Line %d: a point needs three columns: two coordinates and a label"),
                             bl_table_row(table, 0)->line);

    gboolean doubtful = FALSE;
    if (columns->column[BL_ROLE_LABEL] < 0)
        columns->column[BL_ROLE_LABEL] = choose_label(table, profiles, candidates, &doubtful);
    const guint spare = candidates->len - open_axes;
    for (guint i = candidates->len; i-- > 0 && candidates->len > open_axes;)
        if (!profiles[g_array_index(candidates, int, i)].numeric)
            g_array_remove_index(candidates, i);
    choose_coordinates(table, candidates, columns);
    const gboolean has_spare_axes = open_axes > 0 && candidates->len > open_axes;
    const gboolean open[] = {has_spare_axes && given.column[BL_ROLE_X] < 0,
                             has_spare_axes && given.column[BL_ROLE_Y] < 0, doubtful && spare > 0};
    if (has_spare_axes || open[BL_ROLE_LABEL])
        return ask_for_columns(table,
                               has_spare_axes ? _("More than two columns could be the coordinates")
                                              : _("More than one column could be the label"),
                               open, error);
    if (spare > 0 || (doubtful && bl_table_height(table) > 2))
        g_ptr_array_add(
            notes,
            g_strdup_printf(
                _("Took columns %d and %d for the coordinates, and column %d for the label."),
                columns->column[BL_ROLE_X] + 1, columns->column[BL_ROLE_Y] + 1,
                columns->column[BL_ROLE_LABEL] + 1));
    return TRUE;
}

static gboolean find_wanted(const BlTable *table, const char *const wanted[BL_N_ROLES],
                            BlColumns *columns, GError **error)
{
    *columns = (BlColumns){{-1, -1, -1}};
    if (bl_table_height(table) == 0)
        return bl_data_error(error, _("There are no rows of data"));
    for (BlRole role = 0; role < BL_N_ROLES; role++) {
        if (!wanted[role])
            continue;
        const int column = bl_column_find(table, wanted[role]);
        if (column < 0 || is_taken(columns, column)) {
            g_autofree char *name = bl_text_excerpt(wanted[role]);
            g_autofree char *problem =
                g_strdup_printf(column == -1   ? _("There is no column “%s”")
                                : column == -2 ? _("Several columns are named “%s”")
                                               : _("Column “%s” is chosen twice"),
                                name);
            return ask_for_columns(
                table, problem,
                (const gboolean[]){role == BL_ROLE_X, role == BL_ROLE_Y, role == BL_ROLE_LABEL},
                error);
        }
        if (role != BL_ROLE_LABEL && profile_of(table, column).only_words) {
            g_autofree char *name = bl_text_excerpt(
                *bl_table_name(table, column) ? bl_table_name(table, column) : wanted[role]);
            g_autofree char *problem =
                g_strdup_printf(_("Column “%s” holds no numbers, so it cannot be an axis"), name);
            return ask_for_columns(table, problem,
                                   (const gboolean[]){role == BL_ROLE_X, role == BL_ROLE_Y, FALSE},
                                   error);
        }
        columns->column[role] = column;
    }
    return TRUE;
}

gboolean bl_columns_choose(const BlTable *table, const char *const wanted[BL_N_ROLES],
                           BlColumns *columns, GPtrArray *notes, GError **error)
{
    return find_wanted(table, wanted, columns, error) &&
           (!is_taken(columns, -1) || infer(table, columns, notes, error));
}

gboolean bl_columns_choose_coordinates(const BlTable *table, const char *x, const char *y,
                                       BlColumns *columns, GPtrArray *notes, GError **error)
{
    if (!find_wanted(table, (const char *[]){x, y, NULL}, columns, error))
        return FALSE;
    g_autofree Profile *profiles = profiles_of(table);
    columns->column[BL_ROLE_LABEL] = BL_MAX_COLUMNS; /* so that none is sought */
    g_autoptr(GArray) candidates = free_columns(table, profiles, columns, notes);
    const guint open_roles = (guint)!x + (guint)!y;
    gboolean chosen = TRUE;
    columns->column[BL_ROLE_LABEL] = -1;
    if (candidates->len < open_roles) {
        g_set_error(error, BL_ERROR, BL_ERROR_DATA, _("Points need two columns of numbers"));
        chosen = FALSE;
    } else if (open_roles == 0 || candidates->len == open_roles) {
        choose_coordinates(table, candidates, columns);
    } else {
        g_autoptr(GPtrArray) repeated = g_ptr_array_new_with_free_func(g_free);
        chosen = infer(table, columns, repeated, error);
    }
    columns->column[BL_ROLE_LABEL] = -1;
    return chosen;
}

GArray *bl_columns_numeric(const BlTable *table, int label_column)
{
    g_autofree Profile *profiles = profiles_of(table);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    GArray *columns = free_columns(table, profiles, &(BlColumns){{-1, -1, label_column}}, notes);
    for (guint i = columns->len; i-- > 0;)
        if (!profiles[g_array_index(columns, int, i)].numeric)
            g_array_remove_index(columns, i);
    return columns;
}

gboolean bl_columns_choose_label(const BlTable *table, const char *wanted, BlColumns *columns,
                                 GError **error)
{
    if (!find_wanted(table, (const char *[]){NULL, NULL, wanted}, columns, error))
        return FALSE;
    g_autofree Profile *profiles = profiles_of(table);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) candidates = free_columns(table, profiles, columns, notes);
    gboolean doubtful = !wanted && candidates->len == 0;
    if (!wanted && !doubtful)
        columns->column[BL_ROLE_LABEL] = choose_label(table, profiles, candidates, &doubtful);
    return !doubtful || ask_for_columns(table, _("More than one column could be the label"),
                                        (const gboolean[]){FALSE, FALSE, TRUE}, error);
}

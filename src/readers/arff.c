/* Weka's ARFF, dense or sparse, and KEEL's variant of it. */
#include "readers/formats.h"
#include "readers/labels.h"

#include <glib/gi18n.h>

/* The text after a keyword such as "@data"; NULL when the line has another. */
static const char *after_keyword(const char *line, const char *keyword)
{
    const gsize length = strlen(keyword);
    if (g_ascii_strncasecmp(line, keyword, length) != 0 || g_ascii_isalpha(line[length]))
        return NULL;
    return line + length + strspn(line + length, " \t");
}

gboolean bl_arff_detect(const char *text)
{
    for (BlLines lines = {.next = text}; bl_lines_next(&lines);) {
        const char *line = lines.start + strspn(lines.start, " \t");
        if (*line != '\n' && *line != '%' && *line != '#')
            return after_keyword(line, "@relation") || after_keyword(line, "@attribute");
    }
    return FALSE;
}

/* Reads a value that is quoted, or runs to one of `stops` or a comment, and moves past it. */
static char *take_value(const char **text, const char *stops)
{
    const char *next = *text + strspn(*text, " \t");
    const char quote = (char)(*next == '\'' || *next == '"' ? *next++ : 0);
    GString *value = g_string_new(NULL);
    for (; *next && (quote ? *next != quote : *next != '%' && !strchr(stops, *next)); next++) {
        const gboolean is_escape = quote && *next == '\\' && next[1];
        next += is_escape;
        g_string_append_c(value, (char)(is_escape && strchr("nrt", *next) ? ' ' : *next));
    }
    next += quote && *next;
    *text = next + strspn(next, " \t");
    return g_strstrip(g_string_free(value, FALSE));
}

static gboolean is_line_end(const char *text)
{
    return !*text || *text == '%';
}

/* Weka ends a value at a comma or a space. Files typed by hand have spaces inside values too, so
 * with `by_commas` only a comma ends one. Returns NULL if that leaves text over. */
static GPtrArray *take_values(const char **text, gboolean by_commas)
{
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
    const char *next = *text + strspn(*text, by_commas ? " \t" : ", \t");
    while (!is_line_end(next) && *next != '{' && *next != '}' && values->len <= BL_MAX_POINTS) {
        g_ptr_array_add(values, take_value(&next, by_commas ? ",{}" : ", \t{}"));
        if (by_commas && !is_line_end(next) && !strchr(",{}", *next))
            return NULL;
        next += by_commas ? *next == ',' : (int)strspn(next, ",");
        next += strspn(next, by_commas ? " \t" : ", \t");
    }
    *text = next;
    return g_steal_pointer(&values);
}

static GPtrArray *take_declared_values(const char **text)
{
    GPtrArray *values = strchr(*text, ',') ? take_values(text, TRUE) : NULL;
    return values ? values : take_values(text, FALSE);
}

/* Whether a label would be lost if 1 and 1.0, or a and A, were one, or NA were missing. */
static gboolean needs_exact_labels(const GPtrArray *declared)
{
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < declared->len; i++)
        if (!g_hash_table_add(keys, bl_label_key(declared->pdata[i])) ||
            bl_cell_is_missing(declared->pdata[i], FALSE))
            return TRUE;
    return FALSE;
}

/* The type and its values may go on in the lines that follow. `omitted` receives what a sparse row
 * means by leaving the attribute out. */
static gboolean add_attribute(BlTable *table, const char *declaration, BlLines *lines,
                              GPtrArray *omitted, GError **error)
{
    const int first_line = lines->number;
    g_autofree char *later_line = NULL;
    g_autoptr(GPtrArray) declared = NULL;
    g_ptr_array_add(table->names, take_value(&declaration, " \t{"));
    while (!declared || *declaration != '}') {
        if (is_line_end(declaration)) {
            g_free(later_line);
            declaration = later_line =
                bl_lines_next(lines) ? bl_lines_stripped(lines) : g_strdup("@");
        }
        if (*declaration == '@' || (declared && *declaration == '{'))
            return bl_fail_at_line(
                error, first_line,
                _("the attribute’s type is missing, or its list of values is not closed"));
        if (after_keyword(declaration, "relational") && !declared)
            return bl_fail_at_line(error, first_line, _("relational attributes cannot be read"));
        if (!declared && *declaration != '{' && !is_line_end(declaration))
            break;
        if (!declared && *declaration == '{') {
            declared = g_ptr_array_new_with_free_func(g_free);
            declaration++;
        }
        if (declared)
            g_ptr_array_extend_and_steal(declared, take_declared_values(&declaration));
        if (declared && declared->len > BL_MAX_POINTS)
            return bl_fail_at_line(error, first_line,
                                   _("the attribute has more values than the limit of %d"),
                                   BL_MAX_POINTS);
    }
    g_ptr_array_add(omitted, g_strdup(!declared           ? "0"
                                      : declared->len > 0 ? declared->pdata[0]
                                                          : "?"));
    table->label_column = declared ? table->width : table->label_column;
    table->exact_labels |= declared && needs_exact_labels(declared);
    table->width++;
    return TRUE;
}

static gboolean read_header(BlTable *table, BlLines *lines, GPtrArray *omitted, GError **error)
{
    gboolean awaits_name = FALSE; /* of the relation */
    while (bl_lines_next(lines)) {
        g_autofree char *line = bl_lines_stripped(lines);
        const char *attribute = after_keyword(line, "@attribute");
        const char *output = after_keyword(line, "@outputs") ? after_keyword(line, "@outputs")
                                                             : after_keyword(line, "@output");
        if (after_keyword(line, "@data"))
            return table->width > 0 ||
                   bl_fail_at_line(error, lines->number, _("no @attribute comes before @data"));
        if (attribute && table->width == BL_MAX_COLUMNS)
            return bl_fail_at_line(error, lines->number,
                                   _("there are more columns than the limit of %d"),
                                   BL_MAX_COLUMNS);
        if (attribute && !add_attribute(table, attribute, lines, omitted, error))
            return FALSE;
        if (*line && !strchr("@%#", *line) && !awaits_name)
            return bl_fail_at_line(error, lines->number, _("expected @attribute or @data"));
        awaits_name = g_ascii_strcasecmp(line, "@relation") == 0;
        for (int column = 0; output && column < table->width; column++)
            if (g_str_equal(output, bl_table_name(table, column)))
                table->label_column = column;
    }
    return bl_fail_at_line(error, lines->number, _("expected @attribute or @data"));
}

static gboolean read_sparse_row(BlTable *table, const char *text, int line,
                                const GPtrArray *omitted, GError **error)
{
    int column = 0;
    for (text += strspn(text, "{ \t"); column < table->width; text += strspn(text, ", \t")) {
        char *end = NULL;
        const gint64 index = *text == '}' ? table->width : g_ascii_strtoll(text, &end, 10);
        if (*text != '}' && (end == text || index < column || index >= table->width))
            break;
        for (; column < index; column++)
            bl_table_add_cell(table, omitted->pdata[column], strlen(omitted->pdata[column]));
        if (end) {
            text = end;
            g_autofree char *value = take_value(&text, ",}");
            bl_table_add_cell(table, value, strlen(value));
            column++;
        }
    }
    if (*text != '}')
        return bl_fail_at_line(
            error, line, _("expected {index value, …} with rising indices below %d"), table->width);
    return bl_table_end_row(table, line, error);
}

/* A weight in braces may follow the values. */
static gboolean read_dense_row(BlTable *table, const char *text, int line, GError **error)
{
    const char *rest = text;
    g_autoptr(GPtrArray) values = take_values(&rest, TRUE);
    if (!values || (int)values->len != table->width) {
        g_clear_pointer(&values, g_ptr_array_unref);
        values = take_values(&text, FALSE);
    }
    const int count = (int)values->len;
    if (count != table->width)
        return bl_fail_at_line(error, line,
                               ngettext("there is %d value for %d attributes",
                                        "there are %d values for %d attributes", count),
                               count, table->width);
    for (int i = 0; i < count; i++)
        bl_table_add_cell(table, values->pdata[i], strlen(values->pdata[i]));
    return bl_table_end_row(table, line, error);
}

BlTable *bl_arff_read(const char *text, GError **error)
{
    g_autoptr(BlTable) table = bl_table_new();
    g_autoptr(GPtrArray) omitted = g_ptr_array_new_with_free_func(g_free);
    BlLines lines = {.next = text};
    table->usual_mark = BL_DECIMAL_POINT;
    if (!read_header(table, &lines, omitted, error))
        return NULL;
    while (bl_lines_next(&lines)) {
        g_autofree char *line = bl_lines_stripped(&lines);
        if (is_line_end(line) || g_str_has_prefix(line, "# "))
            continue;
        if (!(*line == '{' ? read_sparse_row(table, line, lines.number, omitted, error)
                           : read_dense_row(table, line, lines.number, error)))
            return NULL;
        if (table->text->len > G_MAXINT32 / 16) {
            bl_fail_at_line(error, lines.number,
                            _("the sparse rows fill out to more than the limit of %d MB"),
                            G_MAXINT32 / 16 / (1 << 20) + 1);
            return NULL;
        }
    }
    return g_steal_pointer(&table);
}

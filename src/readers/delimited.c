/* CSV after RFC 4180, and its relatives with other delimiters. */
#include "readers/formats.h"

#include <csv.h>
#include <glib/gi18n.h>
#include <math.h>

#define TRIAL_ROWS 300
#define TRIAL_BYTES (1 << 20)

typedef struct {
    char delimiter; /* a space stands for any run of spaces and tabs */
    char quote;
} Dialect;

typedef struct {
    BlTable *table;
    Dialect dialect;
    gboolean in_row;
    GArray *marked; /* int: the rows that start like a comment, but may be data */
    int comments;   /* lines that were skipped among the rows */
    char *comment;  /* the last one above the first row */
} Splitter;

static void clear_splitter(Splitter *splitter)
{
    bl_table_unref(splitter->table);
    g_array_unref(splitter->marked);
    g_free(splitter->comment);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Splitter, clear_splitter)

static Splitter splitter_new(Dialect dialect)
{
    return (Splitter){.table = bl_table_new(),
                      .dialect = dialect,
                      .marked = g_array_new(FALSE, FALSE, sizeof(int))};
}

static void on_cell(void *cell, size_t length, void *data)
{
    const Splitter *splitter = data;
    const char *text = cell ? cell : "";
    const gboolean in_single_quotes = length >= 2 && text[0] == '\'' && text[length - 1] == '\'';
    /* NULL is an empty cell without quotes, which between aligned columns is just more space. */
    if (cell || splitter->dialect.delimiter != ' ')
        bl_table_add_cell(splitter->table, text + in_single_quotes,
                          length - (in_single_quotes ? 2 : 0));
}

static void on_row_end(G_GNUC_UNUSED int terminator, void *data)
{
    ((Splitter *)data)->in_row = FALSE;
}

/* The text after a comment's marker; NULL when the line has none. */
static const char *after_comment_marker(const char *line)
{
    line += strspn(line, " \t");
    g_autofree char *first = *line == '#' ? g_strndup(line, strcspn(line, ",;| \t")) : NULL;
    if (first && bl_cell_is_missing(first, FALSE))
        return NULL;
    return *line == '#' || *line == '%' ? line + 1 : g_str_has_prefix(line, "//") ? line + 2 : NULL;
}

static void init_parser(struct csv_parser *parser, Dialect dialect, unsigned char options,
                        gsize length)
{
    csv_init(parser, options | CSV_EMPTY_IS_NULL | CSV_REPALL_NL);
    csv_set_delim(parser, dialect.delimiter);
    csv_set_quote(parser, dialect.quote);
    csv_set_blk_size(parser, length + 1); /* it grows a cell's buffer by this much at a time */
}

/* Loose quoting within a line harms no other row, but over several lines it swallows them. */
static gboolean check_long_row(Splitter *splitter, const char *start, const BlLines *last, int line,
                               GError **error)
{
    const gsize length = last->start + last->length - start;
    struct csv_parser strict;
    init_parser(&strict, splitter->dialect, CSV_STRICT, length);
    const gboolean is_sound = csv_parse(&strict, start, length, NULL, NULL, NULL) == length;
    csv_free(&strict);
    const char *quote = memchr(last->start, splitter->dialect.quote, last->length);
    const gboolean holds_a_row =
        quote && strchr("+-.0123456789", *last->start) &&
        memchr(last->start, splitter->dialect.delimiter, quote - last->start);
    if (is_sound && holds_a_row && splitter->table->notes->len == 0)
        bl_table_note(splitter->table,
                      _("Lines %d to %d are one row, as a quotation mark joins them."), line,
                      last->number);
    return is_sound || bl_fail_at_line(error, line,
                                       _("a quotation mark is out of place, and would join this "
                                         "line to the next. Inside a quoted cell, write it twice"));
}

static gboolean could_be_data(const Splitter *splitter, const char *remark)
{
    int delimiters = 0;
    for (const char *next = remark; *next; next++)
        delimiters += *next == splitter->dialect.delimiter;
    return *remark != ' ' && delimiters >= 2 && delimiters < BL_MAX_COLUMNS;
}

static gboolean has_digit_cell(const Splitter *splitter, const char *remark)
{
    const char *second = strchr(remark, splitter->dialect.delimiter);
    return second && second[1] && strchr("+-.0123456789", second[1]);
}

/* NumPy writes a header after "#", but "%fat" and a lone "#" are names. */
static void remember_comment(Splitter *splitter, const char *line, const char *remark)
{
    const gboolean is_name =
        *remark != ' ' && (remark[-1] == '%' || *remark == splitter->dialect.delimiter);
    g_free(splitter->comment);
    splitter->comment = g_strdup(is_name ? line : remark);
}

static gboolean feed(struct csv_parser *parser, Splitter *splitter, const char *text, int most,
                     GError **error)
{
    BlTable *table = splitter->table;
    g_autoptr(GString) line = g_string_new(NULL);
    BlLines first = {0}; /* of the row */
    for (BlLines lines = {.next = text}; bl_table_height(table) < most && bl_lines_next(&lines);) {
        if (lines.length == 0 && !splitter->in_row)
            continue;
        g_string_append_len(g_string_truncate(line, 0), lines.start, (gssize)lines.length);
        if (splitter->dialect.delimiter == ' ')
            g_strdelimit(line->str, "\t", ' ');
        const int row = bl_table_height(table);
        const gboolean is_above_rows = row == (int)splitter->marked->len;
        const char *remark = splitter->in_row ? NULL : after_comment_marker(line->str);
        if (remark && is_above_rows && !has_digit_cell(splitter, remark))
            remember_comment(splitter, line->str, remark);
        if (remark && !could_be_data(splitter, remark)) {
            splitter->comments += !is_above_rows;
            continue;
        }
        first = splitter->in_row ? first : lines;
        splitter->in_row = TRUE;
        g_string_append_c(line, '\n');
        csv_parse(parser, line->str, line->len, on_cell, on_row_end, splitter);
        if (remark && splitter->in_row) /* a comment's quotation marks end with it */
            csv_fini(parser, on_cell, on_row_end, splitter);
        if (splitter->in_row)
            continue;
        if ((first.number < lines.number &&
             !check_long_row(splitter, first.start, &lines, first.number, error)) ||
            !bl_table_end_row(table, first.number, error))
            return FALSE;
        if (remark && bl_table_height(table) > row)
            g_array_append_val(splitter->marked, row);
    }
    return !splitter->in_row ||
           bl_fail_at_line(error, first.number, _("a quotation mark is never closed"));
}

static gboolean split(Splitter *splitter, const char *text, int most, GError **error)
{
    struct csv_parser parser;
    init_parser(&parser, splitter->dialect, 0, strnlen(text, TRIAL_BYTES));
    const gboolean done = feed(&parser, splitter, text, most, error);
    csv_free(&parser);
    return done;
}

static gboolean has_numbers_after_first(const BlTable *table, int row)
{
    return bl_table_count_numbers(table, row) -
               bl_table_number(table, row, 0, BL_MARK_UNKNOWN).valid >=
           2;
}

/* The first cells of the unmarked rows, if they are words or row numbers. NULL if they could be
 * coordinates. */
static GHashTable *find_first_cells(const BlTable *table, const gboolean *unmarked)
{
    g_autoptr(GHashTable) cells = g_hash_table_new(g_str_hash, g_str_equal);
    double last = -1;
    for (int row = 0; row < bl_table_height(table); row++) {
        if (!unmarked[row] || bl_table_count_numbers(table, row) < 2)
            continue;
        const BlNumber number = bl_table_number(table, row, 0, BL_MARK_UNKNOWN);
        if (number.valid && (number.value <= last || number.value != floor(number.value) ||
                             bl_table_row(table, row)->width < 4))
            return NULL;
        last = number.valid ? number.value : last;
        g_hash_table_add(cells, (gpointer)bl_table_cell(table, row, 0));
    }
    return g_steal_pointer(&cells);
}

/* "#1,0.1,0.2" is a point with the label or the id "#1". It is a row that was commented out only if
 * its first cell, without the marker, is a coordinate or the same as another row's. */
static void settle_marked_rows(Splitter *splitter)
{
    BlTable *table = splitter->table;
    const int *marked = (const int *)splitter->marked->data;
    const int width = bl_layout_usual_width(table);
    g_autofree gboolean *kept = g_new(gboolean, bl_table_height(table) + 1);
    for (int row = 0; row < bl_table_height(table); row++)
        kept[row] = TRUE;
    for (guint i = 0; i < splitter->marked->len; i++)
        kept[marked[i]] = FALSE;
    g_autoptr(GHashTable) others = splitter->marked->len > 0 ? find_first_cells(table, kept) : NULL;
    int taken = 0;
    for (guint i = 0; i < splitter->marked->len; i++) {
        const char *rest = after_comment_marker(bl_table_cell(table, marked[i], 0));
        kept[marked[i]] = others && rest && bl_table_row(table, marked[i])->width == width &&
                          has_numbers_after_first(table, marked[i]) &&
                          !g_hash_table_contains(others, rest);
        taken += kept[marked[i]];
        splitter->comments += !kept[marked[i]] && marked[i] > (int)i;
    }
    if (splitter->comments > 0)
        bl_table_note(table,
                      ngettext("Skipped %d comment line among the rows.",
                               "Skipped %d comment lines among the rows.", splitter->comments),
                      splitter->comments);
    if (taken > 0)
        bl_table_note(table,
                      ngettext("Took %d line for a point, though it starts as a comment does.",
                               "Took %d lines for points, though they start as comments do.",
                               taken),
                      taken);
    bl_table_keep_rows(table, kept);
}

static int score_of(const char *text, Dialect dialect)
{
    g_auto(Splitter) trial = splitter_new(dialect);
    split(&trial, text, TRIAL_ROWS, NULL);
    settle_marked_rows(&trial);
    const int width = bl_layout_usual_width(trial.table);
    int score = 0;
    for (int row = 0; row < bl_table_height(trial.table) && width > 1; row++)
        score += bl_table_row(trial.table, row)->width == width
                     ? bl_table_count_numbers(trial.table, row)
                     : 0;
    return score;
}

/* The right dialect is the one that yields the most numbers, in rows of one width. */
static Dialect detect_dialect(const char *whole)
{
    const char *start = whole + strspn(whole, "\n");
    g_autofree char *text = g_utf8_make_valid(start, (gssize)strnlen(start, TRIAL_BYTES));
    Dialect best = {',', '"'};
    int best_score = 0;
    for (const char *quote = strchr(text, '\'') && !strchr(text, '"') ? "\"'" : "\""; *quote;
         quote++)
        for (const char *delimiter = "\t;,| "; *delimiter; delimiter++) {
            const Dialect dialect = {*delimiter, *quote};
            const int score = score_of(text, dialect);
            best = score > best_score ? dialect : best;
            best_score = MAX(best_score, score);
        }
    return best;
}

BlTable *bl_delimited_read(const char *text, const GArray *rulings, GError **error)
{
    const Dialect dialect = detect_dialect(text);
    g_auto(Splitter) rows = splitter_new(dialect);
    if (!split(&rows, text, G_MAXINT, error))
        return NULL;
    settle_marked_rows(&rows);
    /* Semicolons are what spreadsheets write where the comma is the decimal mark. */
    rows.table->usual_mark = dialect.delimiter == ';' ? BL_DECIMAL_COMMA : BL_MARK_UNKNOWN;

    g_auto(Splitter) header = splitter_new(dialect);
    if (rows.comment)
        split(&header, rows.comment, 1, NULL);
    return bl_layout_find(rows.table, &(BlLayout){rulings, header.table, dialect.delimiter == ' '},
                          error)
               ? bl_table_ref(rows.table)
               : NULL;
}

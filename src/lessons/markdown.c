#include "lessons/markdown.h"

#include "lessons/markdown-source.h"
#include "lessons/references.h"
#include "lessons/tex.h"
#include "views/explain/working.h"

#include <glib/gi18n.h>
#include <md4c.h>

#define INDENT 20
#define MOST_LEVELS 6
#define LONGEST_UNBROKEN 30 /* bytes of TeX that stay on one line */
#define HEADING_GAP 8
#define PARAGRAPH_GAP 4 /* beyond the usual */

typedef struct {
    BlColumn *column; /* NULL when only the names are wanted */
    double top;
    GStrvBuilder *names, *unknown_commands; /* each is optional */
    BlParagraph paragraph;
    BlText style;
    GPtrArray *formulas; /* that the text has tokens for */
    GString *held;       /* a block of code, until it ends */
    int holding;
    int link; /* the entry of the glossary that the open link names, or −1 */
    int bold, italic, code;
    int level;
    int numbers[MOST_LEVELS + 1]; /* of each list's next item; −1 for bullets */
} Writer;

static BlColumn indented(const Writer *writer)
{
    return bl_column_indented(writer->column, INDENT * MIN(writer->level, MOST_LEVELS));
}

static void flush(Writer *writer)
{
    if (writer->column && writer->paragraph.length > 0) {
        BlColumn column = indented(writer);
        bl_column_paragraph(&column, &writer->paragraph, writer->style);
        writer->column->y = column.y + (writer->level > 0 ? 0 : PARAGRAPH_GAP);
    }
    const BlTheme *theme = writer->paragraph.theme;
    bl_paragraph_clear(&writer->paragraph);
    writer->paragraph = bl_paragraph_new(theme);
}

static void add_words(Writer *writer, const char *text, int length)
{
    GString *markup = writer->paragraph.markup;
    g_string_append_printf(markup, "%s%s%s", writer->bold ? "<b>" : "", writer->italic ? "<i>" : "",
                           writer->code ? "<tt>" : "");
    g_autofree char *words = g_strndup(text, length);
    if (writer->link >= 0 && writer->column && !writer->column->input->standalone)
        bl_paragraph_add_link(&writer->paragraph, words, writer->link);
    else
        bl_paragraph_add_text(&writer->paragraph, words, length);
    g_string_append_printf(markup, "%s%s%s", writer->code ? "</tt>" : "",
                           writer->italic ? "</i>" : "", writer->bold ? "</b>" : "");
}

static void begin_item(Writer *writer)
{
    int *number = &writer->numbers[MIN(writer->level, MOST_LEVELS)];
    g_autofree char *marker = *number < 0 ? g_strdup("•") : g_strdup_printf("%d", (*number)++);
    if (writer->column)
        bl_pen_text(writer->column->pen, (BlVec){indented(writer).x - 7, writer->column->y}, marker,
                    (BlText){.colour = writer->column->pen->theme->accent,
                             .bold = TRUE,
                             .align = 1,
                             .from_top = TRUE});
}

static gboolean is_indented(MD_BLOCKTYPE type)
{
    return type == MD_BLOCK_UL || type == MD_BLOCK_OL || type == MD_BLOCK_QUOTE;
}

static int enter_block(MD_BLOCKTYPE type, void *detail, void *data)
{
    Writer *writer = data;
    flush(writer);
    if (is_indented(type)) {
        writer->level++;
        writer->numbers[MIN(writer->level, MOST_LEVELS)] =
            type == MD_BLOCK_OL ? (int)((const MD_BLOCK_OL_DETAIL *)detail)->start : -1;
    } else if (type == MD_BLOCK_LI) {
        begin_item(writer);
    } else if (type == MD_BLOCK_H) {
        if (writer->column && writer->column->y > writer->top)
            writer->column->y += HEADING_GAP;
        writer->style =
            (BlText){.size = ((const MD_BLOCK_H_DETAIL *)detail)->level == 1 ? BL_TEXT_LARGE : 0,
                     .bold = TRUE};
    }
    writer->code += type == MD_BLOCK_CODE;
    writer->holding += type == MD_BLOCK_CODE;
    return 0;
}

static int leave_block(MD_BLOCKTYPE type, G_GNUC_UNUSED void *detail, void *data)
{
    Writer *writer = data;
    if (type == MD_BLOCK_CODE) {
        const char *code = g_strchomp(writer->held->str);
        add_words(writer, code, (int)strlen(code));
        g_string_truncate(writer->held, 0);
        writer->holding--;
        writer->code--;
    }
    flush(writer);
    writer->style = (BlText){0};
    writer->level -= is_indented(type);
    if (is_indented(type) && writer->level == 0 && writer->column)
        writer->column->y += PARAGRAPH_GAP;
    return 0;
}

static void add_quantity(Writer *writer, const char *name)
{
    if (!writer->column) {
        if (writer->names)
            g_strv_builder_add(writer->names, name);
        return;
    }
    const BlViewInput *input = writer->column->input;
    const BlMeasurements measurements = {input->analysis, input->trials,
                                         bl_view_input_finished_trials(input)};
    g_autofree char *value =
        bl_reference_kind(name) == BL_REFERENCE_UNKNOWN ? g_strdup_printf("{%s}", name)
        : !input->analysis || bl_reference_is_hidden(name, &input->state)
            ? g_strdup("?")
            : bl_reference_format(name, bl_reference_value(name, &measurements));
    bl_paragraph_add_value(&writer->paragraph, value, bl_reference_entry(name));
}

static void add_text(Writer *writer, const char *source)
{
    g_autoptr(GString) joined = g_string_new(source);
    g_string_replace(joined, " = {", "\u00a0=\u00a0{", 0); /* a value stays beside its symbol */
    const char *text = joined->str;
    for (const char *open = strchr(text, '{'); open && !writer->code;
         open = strchr(open + 1, '{')) {
        const gsize length = strspn(open + 1, "abcdefghijklmnopqrstuvwxyz0123456789.-_");
        if (!g_ascii_islower(open[1]) || open[1 + length] != '}')
            continue;
        g_autofree char *name = g_strndup(open + 1, length);
        add_words(writer, text, (int)(open - text));
        add_quantity(writer, name);
        text = open + length + 2;
    }
    add_words(writer, text, (int)strlen(text));
}

static void count_span(Writer *writer, MD_SPANTYPE type, int change)
{
    writer->bold += type == MD_SPAN_STRONG ? change : 0;
    writer->italic += type == MD_SPAN_EM ? change : 0;
    writer->code += type == MD_SPAN_CODE ? change : 0;
}

static int enter_span(MD_SPANTYPE type, void *detail, void *data)
{
    Writer *writer = data;
    count_span(writer, type, +1);
    if (type == MD_SPAN_A) {
        const MD_ATTRIBUTE *address = &((const MD_SPAN_A_DETAIL *)detail)->href;
        g_autofree char *id = g_strndup(address->size ? address->text : "", address->size);
        writer->link = bl_glossary_index(id);
    }
    return 0;
}

static void add_formula(Writer *writer, const char *with_dollars)
{
    const gboolean is_display = with_dollars[1] == '$';
    const gsize dollars = is_display ? 2 : 1;
    g_autofree char *tex = g_strndup(with_dollars + dollars, strlen(with_dollars) - 2 * dollars);
    g_autoptr(BlFormula) formula =
        bl_tex_parse(g_strdelimit(tex, "\n", ' '), writer->unknown_commands);
    if (is_display && writer->column) {
        flush(writer);
        BlColumn column = bl_column_indented(writer->column, INDENT / 2.0);
        if (bl_write_display(&column, formula)) {
            writer->column->y = column.y;
            return;
        }
    }
    g_string_append_printf(writer->paragraph.markup, "<span allow_breaks='%s'>",
                           strlen(tex) > LONGEST_UNBROKEN ? "true" : "false");
    bl_paragraph_add_formula(&writer->paragraph, formula);
    g_string_append(writer->paragraph.markup, "</span>");
}

static int leave_span(MD_SPANTYPE type, G_GNUC_UNUSED void *detail, void *data)
{
    Writer *writer = data;
    count_span(writer, type, -1);
    if (type == MD_SPAN_A)
        writer->link = -1;
    return 0;
}

static int on_text(MD_TEXTTYPE type, const MD_CHAR *start, MD_SIZE size, void *data)
{
    Writer *writer = data;
    g_autofree char *source = type == MD_TEXT_SOFTBR ? g_strdup(" ") : g_strndup(start, size);
    if (type == MD_TEXT_ENTITY) {
        g_autofree char *character = bl_markdown_entity_text(source);
        add_words(writer, character, (int)strlen(character));
        return 0;
    }
    g_auto(GStrv) parts = bl_markdown_restore_formulas(source, writer->formulas);
    for (int i = 0; parts[i]; i++)
        if (writer->holding > 0)
            g_string_append(writer->held, parts[i]);
        else if (i % 2 && !writer->code &&
                 g_ptr_array_find_with_equal_func(writer->formulas, parts[i], g_str_equal, NULL))
            add_formula(writer, parts[i]);
        else
            add_text(writer, parts[i]);
    return 0;
}

static void parse(const char *text, BlColumn *column, const BlTheme *theme, GStrvBuilder *names,
                  GStrvBuilder *unknown_commands)
{
    static const MD_PARSER parser = {
        0, MD_FLAG_NOHTML, enter_block, leave_block, enter_span, leave_span, on_text, NULL, NULL};
    g_autoptr(GString) held = g_string_new(NULL);
    g_autoptr(GPtrArray) formulas = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *source = bl_markdown_hide_formulas(text, formulas);
    Writer writer = {.column = column,
                     .top = column ? column->y : 0,
                     .names = names,
                     .unknown_commands = unknown_commands,
                     .paragraph = bl_paragraph_new(theme),
                     .formulas = formulas,
                     .held = held,
                     .link = -1};
    md_parse(source, (MD_SIZE)strlen(source), &parser, &writer);
    bl_paragraph_clear(&writer.paragraph);
}

void bl_write_markdown(BlColumn *column, const char *text)
{
    parse(text, column, column->pen->theme, NULL, NULL);
}

GStrv bl_markdown_quantities(const char *text)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    const BlTheme theme = bl_theme(FALSE, FALSE);
    parse(text, NULL, &theme, names, NULL);
    return g_strv_builder_end(names);
}

char *bl_markdown_escape(const char *text)
{
    GString *escaped = g_string_new(NULL);
    for (; *text; text++)
        g_string_append_printf(escaped, "%s%c", g_ascii_ispunct(*text) ? "\\" : "",
                               *text == '\n' ? ' ' : *text);
    return g_string_free(escaped, FALSE);
}

char *bl_markdown_of_words(const char *words)
{
    g_auto(GStrv) parts = bl_words_split(words);
    GString *markdown = g_string_new(NULL);
    for (int i = 0; parts[i]; i++) {
        g_autofree char *part = i % 2
                                    ? g_strconcat("$", g_strdelimit(parts[i], "\n", ' '), "$", NULL)
                                    : bl_markdown_escape(parts[i]);
        g_string_append(markdown, part);
    }
    return g_string_free(markdown, FALSE);
}

GStrv bl_markdown_unknown_commands(const char *text)
{
    g_autoptr(GStrvBuilder) commands = g_strv_builder_new();
    const BlTheme theme = bl_theme(FALSE, FALSE);
    parse(text, NULL, &theme, NULL, commands);
    return g_strv_builder_end(commands);
}

static void draw(const BlPen *pen, const BlViewInput *input, BlRect area)
{
    BlColumn column = bl_column_new(pen, input, area);
    bl_write_markdown(&column, input->text ? input->text : "");
    column.y -= BL_PARAGRAPH_GAP;
    bl_column_finish(&column, area.y);
}

static char *describe(G_GNUC_UNUSED const BlViewInput *input)
{
    return g_strdup(""); /* each paragraph is read by itself */
}

const BlView bl_markdown_view = {
    .id = "text",
    .name = N_("Text"),
    .draw = draw,
    .describe = describe,
    .needs = {.trials = BL_EXPERIMENT},
    .placing = {.scrolls = TRUE},
    .pointer = {.highlights = BL_TOPIC_ITEMS | BL_ITEM_BIT(BL_ITEM_POINT)},
};

/* A page's Markdown and mathematics, as they are drawn. */
#include "homework.h"
#include "tidy-text.h"

#include "lessons/markdown.h"
#include "lessons/page-text.h"
#include "lessons/tex.h"

#define AREA ((BlRect){0, 0, 500, 2000})

static BlHitMap *draw_text(const char *markdown)
{
    g_autoptr(BlLesson) lesson = example_lesson();
    g_auto(BlPage) page = bl_lesson_model_page(lesson, PREDICTION_PAGE, NULL);
    g_autoptr(BlAnalysis) analysis =
        bl_analyse(page.scene, BL_NO_DEMO, NULL, &(BlWork){.cache = bl_cache_shared()});
    g_autoptr(GRefString) text = g_ref_string_new(markdown);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 1, 1);
    cairo_t *cr = cairo_create(surface);
    const BlTheme theme = bl_theme(FALSE, FALSE);
    BlPen pen = bl_pen_new(cr, &theme);
    pen.hits = bl_hit_map_new();
    bl_hit_map_record_texts(pen.hits);
    bl_view_draw(
        &bl_markdown_view, &pen,
        &(BlViewInput){.scene = page.scene, .analysis = analysis, .state = page.view, .text = text},
        AREA);
    g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    return pen.hits;
}

/* Every piece of text that is drawn, with a bar between them. */
static char *shown(const char *markdown)
{
    g_autoptr(BlHitMap) hits = draw_text(markdown);
    GString *all = g_string_new(NULL);
    for (guint i = 0; i < hits->texts->len; i++)
        g_string_append_printf(all, "%s%s", i ? "|" : "",
                               g_array_index(hits->texts, BlDrawnText, i).text);
    g_string_replace(all, "\u00a0", " ", 0);
    g_string_replace(all, "\u2009", " ", 0);
    return g_string_free(all, FALSE);
}

static void assert_shown(const char *const (*cases)[2], gsize count)
{
    for (gsize i = 0; i < count; i++) {
        g_autofree char *text = shown(cases[i][0]);
        if (!g_str_equal(text, cases[i][1]))
            g_test_fail_printf("“%s” shows as “%s”, not “%s”", cases[i][0], text, cases[i][1]);
    }
}

static void test_markdown(void)
{
    static const char *const cases[][2] = {
        {"# Title\n\n**a** *b* `c`\nd", "Title|a b c d"},
        {"- a\n- b\n\n3. c\n4. d", "•|a|•|b|3|c|4|d"},
        {"```\na\nb\n```\nc", "a\nb|c"},
        {"m is {m}, **{setting.m}**", "m is 40, 40"},
        {"hidden: {d} {bound.compression-set}", "hidden: ? ?"},
        {"`{m}` \\{m\\} {M} {} {unknown}", "{m} {m} {M} {} {unknown}"},
        {"the [risk](true-risk)", "the risk"},
        {"[all {m} points](m)", "all 40 points"},
        {"[the size $\\delta$](m)", "the size δ"},
    };
    assert_shown(cases, G_N_ELEMENTS(cases));
}

static void test_markup_stays_text(void)
{
    static const char *const cases[][2] = {
        {"<b>a</b> & <span size='99999'>", "<b>a</b> & <span size='99999'>"},
        {"<script>%s %n</script>", "<script>%s %n</script>"},
        {"![a](notes.png) [<i>b](notes.txt) [<i>c](m)", "a <i>b <i>c"},
        {"$\\text{<b>&@}$ $a^{<&}$", "<b>&@ a<&"},
    };
    assert_shown(cases, G_N_ELEMENTS(cases));
    static const char plain[] = "1. *a* $b$ {m} [c](d) <e> &amp; \\ `f`";
    g_autofree char *escaped = bl_markdown_escape(plain);
    g_autofree char *text = shown(escaped);
    g_assert_cmpstr(text, ==, plain);
}

static void test_mathematics(void)
{
    static const char *const cases[][2] = {
        {"$\\frac{d}{m-d} \\le \\epsilon$", "d/(m − d) ≤ ε"},
        {"$\\binom{m}{d} \\sqrt{2m} \\frac{1}{100}$", "C(m, d)√(2m)1/100"},
        {"$muqsp\\hat p\\delta\\gamma\\varsigma M$", "muqspp̂δγςM"},
        {"$y = -1$, $\\pm 1$, $(-1, +1)$", "y = −1, ±1, (−1, +1)"},
        {"$x \\in (0, 1]$", "x ∈ (0, 1]"},
        {"$\\hat{\\epsilon} \\hat\\mu$", "ε̂μ̂"},
        {"$a\\ \\delta \\{b\\} \\|\\mathbf{w}\\| 5\\%$", "a δ{b}‖w‖5%"},
        {"$0,5 + x_i^2$", "0,5 + xi2"},
    };
    assert_shown(cases, G_N_ELEMENTS(cases));
}

/* A warning from Pango about markup would end the test. */
static void test_any_formula_is_drawn(void)
{
    static const char *const pieces[] = {
        "{", "}", "(", ")", "^", "_", "\\", "\\frac", "\\sqrt", "\\binom", "\\hat", "\\text",
        "<", "&", "@", "-", ",", "m", "é",  "\u0302", " ",      "1",       "\\left"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 500; round++) {
        g_autoptr(GString) formula = g_string_new(NULL);
        for (int i = 0; i <= round % 25; i++)
            g_string_append(formula, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_autofree char *markdown =
            g_strdup_printf("$a%s b$\n\n$$a%s b$$\n\nend", formula->str, formula->str);
        g_autofree char *text = shown(markdown);
        g_assert_true(g_str_has_suffix(text, "|end"));
    }
    for (const char *opening = "{(^"; *opening; opening++) {
        g_autofree char *deep = g_strnfill(BL_MAX_LESSON_TEXT, *opening);
        g_autoptr(BlFormula) formula = bl_tex_parse(deep, NULL);
        g_assert_cmpint(formula->kind, ==, BL_FORMULA_LINES);
    }
}

static void test_page_on_paper(void)
{
    g_autoptr(BlLesson) lesson = example_lesson();
    g_autofree char *markdown = bl_page_markdown(bl_lesson_page(lesson, PREDICTION_PAGE));
    g_autofree char *text = shown(markdown);
    g_autoptr(BlHitMap) hits = draw_text(markdown);
    assert_contains(text, "How many points are kept?|○ Nearly *all* of them|○ Two or three");
    g_assert_null(strstr(text, "SECRET"));
    g_assert_cmpint(count_untidy_text(hits, AREA, "the first page"), ==, 0);
}

static void test_names_in_text(void)
{
    g_auto(GStrv) names = bl_markdown_quantities("{m} `{q}` $\\hat{p}$ [{d}](m) {bound.stable}");
    g_assert_cmpstrv(names, ((const char *[]){"m", "d", "bound.stable", NULL}));
}

static void test_entities_and_dollars(void)
{
    static const char *const cases[][2] = {
        {"d &le; m &amp; &#8805; &lt;b&gt; &nonesuch; `&le;`", "d ≤ m & ≥ <b> &nonesuch; &le;"},
        {"the $k$th, 2$n$", "the kth, 2n"},
        {"$5 or $6", "$5 or $6"},
        {"\\$k$ and `$n$`", "$k$ and $n$"},
        {"$a\n\nb$", "$a|b$"},
        {"    $k$", "$k$"},
    };
    assert_shown(cases, G_N_ELEMENTS(cases));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/markdown", test_markdown);
    g_test_add_func("/markup", test_markup_stays_text);
    g_test_add_func("/entities-and-dollars", test_entities_and_dollars);
    g_test_add_func("/mathematics", test_mathematics);
    g_test_add_func("/any-formula", test_any_formula_is_drawn);
    g_test_add_func("/paper", test_page_on_paper);
    g_test_add_func("/names", test_names_in_text);
    return g_test_run();
}

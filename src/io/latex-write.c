#include "io/latex-write.h"

#include <string.h>

typedef struct {
    gunichar character;
    const char *latex;
} Spelling;

/* LaTeX's default font encoding lacks these signs. */
#define FROM_T1(name) "\\UseTextSymbol{T1}{\\" name "}"

static const Spelling texts[] = {
    {'\\', "\\textbackslash{}"},
    {'{', "\\{"},
    {'}', "\\}"},
    {'$', "\\$"},
    {'&', "\\&"},
    {'#', "\\#"},
    {'%', "\\%"},
    {'_', "\\_"},
    {'^', "\\textasciicircum{}"},
    {'~', "\\textasciitilde{}"},
    {'<', "\\textless{}"},
    {'>', "\\textgreater{}"},
    {'|', "\\textbar{}"},
    {'[', "{[}"},
    {']', "{]}"},
    {'*', "{*}"},
    {'"', FROM_T1("textquotedbl")},
    {'`', "\\textasciigrave{}"},
    {U'“', "\\textquotedblleft{}"}, /* as ``, it would join with a ? or a ! before it */
    {U'”', "\\textquotedblright{}"},
    {U'‘', "\\textquoteleft{}"},
    {U'’', "\\textquoteright{}"},
    {U'„', FROM_T1("quotedblbase")},
    {U'‚', FROM_T1("quotesinglbase")},
    {U'«', FROM_T1("guillemotleft")},
    {U'»', FROM_T1("guillemotright")},
    {U'‹', FROM_T1("guilsinglleft")},
    {U'›', FROM_T1("guilsinglright")},
    {U'\u00a0', "~"},
    {U'–', "--"},
    {U'—', "---"},
    {U'…', "\\dots{}"},
    {U'ß', "\\ss{}"},
    {U'æ', "\\ae{}"},
    {U'Æ', "\\AE{}"},
    {U'œ', "\\oe{}"},
    {U'Œ', "\\OE{}"},
    {U'ø', "\\o{}"},
    {U'Ø', "\\O{}"},
    {U'ł', "\\l{}"},
    {U'Ł', "\\L{}"},
    {U'ı', "\\i{}"},
    {U'¿', "\\textquestiondown{}"},
    {U'¡', "\\textexclamdown{}"},
    {U'€', "\\texteuro{}"},
    {U'£', "\\pounds{}"},
    {U'°', "\\textdegree{}"},
    {U'§', "\\S{}"},
    {U'²', "\\textsuperscript{2}"},
    {U'³', "\\textsuperscript{3}"},
    {U'½', "\\textonehalf{}"},
};

static const Spelling symbols[] = {
    {U'α', "alpha"},      {U'β', "beta"},     {U'γ', "gamma"},     {U'δ', "delta"},
    {U'ε', "varepsilon"}, {U'ζ', "zeta"},     {U'η', "eta"},       {U'θ', "theta"},
    {U'ι', "iota"},       {U'κ', "kappa"},    {U'λ', "lambda"},    {U'μ', "mu"},
    {U'µ', "mu"},         {U'ν', "nu"},       {U'ξ', "xi"},        {U'π', "pi"},
    {U'ρ', "rho"},        {U'ς', "varsigma"}, {U'σ', "sigma"},     {U'τ', "tau"},
    {U'υ', "upsilon"},    {U'φ', "varphi"},   {U'χ', "chi"},       {U'ψ', "psi"},
    {U'ω', "omega"},      {U'Γ', "Gamma"},    {U'Δ', "Delta"},     {U'Θ', "Theta"},
    {U'Λ', "Lambda"},     {U'Ξ', "Xi"},       {U'Π', "Pi"},        {U'Σ', "Sigma"},
    {U'Υ', "Upsilon"},    {U'Φ', "Phi"},      {U'Ψ', "Psi"},       {U'Ω', "Omega"},
    {U'≥', "geq"},        {U'≤', "leq"},      {U'≠', "neq"},       {U'≈', "approx"},
    {U'±', "pm"},         {U'×', "times"},    {U'÷', "div"},       {U'·', "cdot"},
    {U'∞', "infty"},      {U'√', "surd"},     {U'∈', "in"},        {U'→', "rightarrow"},
    {U'←', "leftarrow"},  {U'↑', "uparrow"},  {U'↓', "downarrow"}, {U'‖', "|"},
    {U'ℓ', "ell"},        {U'¬', "neg"},
};

/* The combining marks that LaTeX's default fonts have. */
static const Spelling accents[] = {
    {0x300, "`"}, {0x301, "'"}, {0x302, "^"},  {0x303, "~"}, {0x304, "="},
    {0x306, "u"}, {0x307, "."}, {0x308, "\""}, {0x30a, "r"}, {0x30b, "H"},
    {0x30c, "v"}, {0x323, "d"}, {0x327, "c"},
};

static const char *find(const Spelling *spellings, gsize count, gunichar character)
{
    for (gsize i = 0; i < count; i++)
        if (spellings[i].character == character)
            return spellings[i].latex;
    return NULL;
}
#define FIND(spellings, character) find(spellings, G_N_ELEMENTS(spellings), character)

/* FALSE if pdfLaTeX has no way to print it. */
static gboolean add_character(GString *latex, gunichar character)
{
    if (FIND(texts, character))
        g_string_append(latex, FIND(texts, character));
    else if (FIND(symbols, character))
        g_string_append_printf(latex, "$\\%s$", FIND(symbols, character));
    else if (character == U'−')
        g_string_append(latex, "$-$");
    else if (g_unichar_iscntrl(character) || g_unichar_isspace(character))
        g_string_append_c(latex, ' ');
    else if (character < 0x80)
        g_string_append_c(latex, (char)character);
    else
        return FALSE;
    return TRUE;
}

/* `parts` is a character and its combining marks. */
static gboolean add_decomposed(GString *latex, const gunichar *parts, glong count)
{
    if (count == 1)
        return add_character(latex, parts[0]);
    const char *accent = FIND(accents, parts[count - 1]);
    if (count > 2 || !accent || parts[0] >= 0x80 || !g_ascii_isalpha(parts[0]))
        return FALSE;
    g_string_append_printf(latex, "\\%s{%c}", accent, (char)parts[0]);
    return TRUE;
}

/* XeLaTeX and LuaLaTeX get the characters themselves. pdfLaTeX would stop at them, so it prints
 * their numbers. */
static void add_foreign(GString *latex, const gunichar *characters, glong count)
{
    g_string_append(latex, "{\\ifdefined\\Umathchar ");
    for (glong i = 0; i < count; i++)
        if (!add_character(latex, characters[i]))
            g_string_append_unichar(latex, characters[i]);
    g_string_append(latex, "\\else");
    for (glong i = 0; i < count; i++)
        g_string_append_printf(latex, "{[}U+%04X{]}\\allowbreak", characters[i]);
    g_string_append(latex, "\\fi}");
}

static void add_cluster(GString *latex, const char *start, const char *end)
{
    g_autofree char *composed = g_utf8_normalize(start, end - start, G_NORMALIZE_NFC);
    g_autofree char *decomposed = g_utf8_normalize(start, end - start, G_NORMALIZE_NFD);
    glong count = 0;
    glong part_count = 0;
    g_autofree gunichar *characters = g_utf8_to_ucs4_fast(composed, -1, &count);
    g_autofree gunichar *parts = g_utf8_to_ucs4_fast(decomposed, -1, &part_count);
    if (!(count == 1 && add_character(latex, characters[0])) &&
        !add_decomposed(latex, parts, part_count))
        add_foreign(latex, characters, count);
}

void bl_latex_add_text(GString *latex, const char *text)
{
    while (*text) {
        const char *end = g_utf8_next_char(text);
        while (g_unichar_ismark(g_utf8_get_char(end)))
            end = g_utf8_next_char(end);
        add_cluster(latex, text, end);
        if (strchr("-,'", *text) && *end == *text) /* or the two would become one sign */
            g_string_append(latex, "{}");
        text = end;
    }
}

gboolean bl_latex_can_name_file(const char *path)
{
    return !strpbrk(path, G_DIR_SEPARATOR == '/' ? "\\{}\"\r\n" : "{}\"\r\n");
}

void bl_latex_add_file_name(GString *latex, const char *path)
{
    /* The kernel's constants give these as plain characters, even within a command's argument. */
    static const Spelling specials[] = {
        {'#', "hash"}, {'%', "percent"}, {'^', "circumflex"}, {'~', "tilde"}};
    for (; *path; path++)
        if (FIND(specials, *path))
            g_string_append_printf(latex, "\\csname c_%s_str\\endcsname ", FIND(specials, *path));
        else
            g_string_append_c(latex, G_IS_DIR_SEPARATOR(*path) ? '/' : *path);
}

char *bl_latex_table(const char *columns, const char *rows)
{
    return g_strdup_printf("{\\small\\setbox0\\hbox{\\begin{tabular}{%s}\n%s\\end{tabular}}%%\n"
                           "%% On a Beamer slide, it shrinks to fit.\n"
                           "\\ifdefined\\frametitle\\ifdim\\dimexpr\\ht0+\\dp0>0.8\\textheight\n"
                           "\\setbox0\\hbox{\\resizebox*{!}{0.8\\textheight}{\\box0}}\\fi\\fi\n"
                           "\\noindent\\box0\\par}\n",
                           columns, rows);
}

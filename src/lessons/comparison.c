#include "lessons/comparison.h"

#include "core/error.h"
#include "core/text.h"
#include "io/number.h"

#include <glib/gi18n.h>

#define EQUAL_WITHIN 1e-9 /* relative */

const char *const bl_relation_ids[] = {"<=", "<", "=", ">", ">="};
const char *const bl_relation_signs[] = {"≤", "<", "=", ">", "≥", NULL};

void bl_comparison_clear(BlComparison *comparison)
{
    g_clear_pointer(&comparison->left, g_free);
    g_clear_pointer(&comparison->right, g_free);
}

static const char *without_before(const char *name)
{
    return g_str_has_prefix(name, BL_BEFORE) ? name + strlen(BL_BEFORE) : name;
}

static gboolean check_quantity(const char *name, gboolean is_claim, GError **error)
{
    const BlReferenceKind kind = bl_reference_kind(without_before(name));
    g_autofree char *excerpt = bl_text_excerpt(name);
    if (kind == BL_REFERENCE_UNKNOWN)
        g_set_error(error, BL_ERROR, BL_ERROR_DATA, _("There is no quantity “%s”"), excerpt);
    else if (!is_claim && (kind != BL_REFERENCE_LIVE || name != without_before(name)))
        g_set_error(error, BL_ERROR, BL_ERROR_DATA, _("Only a claim can use “%s”"), excerpt);
    else
        return TRUE;
    return FALSE;
}

static gboolean parse_right(const char *text, BlComparison *comparison)
{
    g_auto(GStrv) parts = g_strsplit(text, "*", 2);
    const BlNumber number = bl_number_read(g_strstrip(parts[0]), BL_DECIMAL_POINT);
    comparison->factor = number.valid ? number.value : 1;
    if (parts[1] || !number.valid)
        comparison->right = g_strdup(g_strstrip(parts[1] ? parts[1] : parts[0]));
    return number.valid || !parts[1];
}

gboolean bl_comparison_parse(const char *text, gboolean is_claim, BlComparison *comparison,
                             GError **error)
{
    g_auto(GStrv) parts = g_regex_split_simple("(<=|>=|[<>=≤≥])", text, 0, 0);
    if (g_strv_length(parts) != 3 || !*g_strstrip(parts[2]) || !parse_right(parts[2], comparison)) {
        g_autofree char *excerpt = bl_text_excerpt(text);
        return bl_data_error(error, _("“%s” is not a comparison such as “d <= 3”"), excerpt);
    }
    comparison->left = g_strdup(g_strstrip(parts[0]));
    for (BlRelation relation = 0; relation < BL_N_RELATIONS; relation++)
        if (g_str_equal(parts[1], bl_relation_ids[relation]) ||
            g_str_equal(parts[1], bl_relation_signs[relation]))
            comparison->relation = relation;
    return check_quantity(comparison->left, is_claim, error) &&
           (!comparison->right || check_quantity(comparison->right, is_claim, error));
}

static BlComparison parsed(const char *text)
{
    BlComparison comparison = {0};
    bl_comparison_parse(text, TRUE, &comparison, NULL);
    return comparison;
}

static double value_of(const char *name, const BlMeasurements *now, const BlMeasurements *before)
{
    return name ? bl_reference_value(without_before(name),
                                     name == without_before(name) ? now : before)
                : 1;
}

gboolean bl_comparison_holds(const char *text, const BlMeasurements *now,
                             const BlMeasurements *before)
{
    g_auto(BlComparison) comparison = parsed(text);
    const double left = value_of(comparison.left, now, before);
    const double right = comparison.factor * value_of(comparison.right, now, before);
    const gboolean equal =
        left == right || fabs(left - right) <= EQUAL_WITHIN * MIN(fabs(left), fabs(right));
    const gboolean holds[] = {[BL_AT_MOST] = left < right || equal,
                              [BL_BELOW] = left < right && !equal,
                              [BL_EQUAL] = equal,
                              [BL_ABOVE] = left > right && !equal,
                              [BL_AT_LEAST] = left > right || equal};
    return holds[comparison.relation];
}

static char *plainly(double value)
{
    return isnan(value) ? g_strdup(_("no value")) : g_strdup_printf("%.4g", value);
}

char *bl_comparison_values(const char *text, const BlMeasurements *now,
                           const BlMeasurements *before)
{
    g_auto(BlComparison) comparison = parsed(text);
    g_autofree char *left = plainly(value_of(comparison.left, now, before));
    g_autofree char *right = plainly(comparison.factor * value_of(comparison.right, now, before));
    g_autofree char *label = bl_reference_label(comparison.left);
    return g_strdup_printf(_("%s = %s, against %s"), label, left, right);
}

static gboolean is_of(const char *name, BlReferenceKind kind, gboolean before)
{
    return name && (name != without_before(name)) == before &&
           bl_reference_kind(without_before(name)) == kind;
}

gboolean bl_comparison_needs(const char *text, BlReferenceKind kind, gboolean before)
{
    g_auto(BlComparison) comparison = parsed(text);
    return is_of(comparison.left, kind, before) || is_of(comparison.right, kind, before);
}

static char *describe_target(const BlComparison *comparison)
{
    if (!comparison->right)
        return g_strdup_printf("%g", comparison->factor);
    g_autofree char *label = bl_reference_label(comparison->right);
    return comparison->factor == 1
               ? g_strdup_printf("%s, {%s}", label, comparison->right)
               : g_strdup_printf("%g × %s, {%s}", comparison->factor, label, comparison->right);
}

char *bl_comparison_describe(const char *text)
{
    g_auto(BlComparison) comparison = parsed(text);
    g_autofree char *label = bl_reference_label(comparison.left);
    g_autofree char *target = describe_target(&comparison);
    const char *const relations[] = {[BL_AT_MOST] = _("goal: at most"),
                                     [BL_BELOW] = _("goal: below"),
                                     [BL_EQUAL] = _("goal:"),
                                     [BL_ABOVE] = _("goal: above"),
                                     [BL_AT_LEAST] = _("goal: at least")};
    return g_strdup_printf("%s = {%s} (%s\u00a0%s)", label, comparison.left,
                           relations[comparison.relation], target);
}

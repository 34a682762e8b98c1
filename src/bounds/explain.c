#include "bounds/explain.h"

#include <glib/gi18n.h>
#include <math.h>

const char *bl_status_id(BlStatus status)
{
    static const char *const ids[] = {"holds", "vacuous", "not-applicable", "approximation"};
    return ids[status];
}

const char *bl_subject_id(BlSubject subject)
{
    static const char *const ids[] = {"classifier", "stochastic-classifier", "average-member",
                                      "average-member", "stochastic-classifier"};
    return ids[subject];
}

const char *bl_status_name(BlStatus status)
{
    /* Translators: the status of a bound. A vacuous bound is true but says nothing. */
    static const char *const names[] = {N_("holds"), N_("vacuous"), N_("not applicable"),
                                        N_("approximation")};
    return _(names[status]);
}

const char *bl_subject_name(BlSubject subject)
{
    switch (subject) {
    case BL_OF_CLASSIFIER:
        break;
    case BL_OF_STOCHASTIC:
        return _("random classifier");
    case BL_OF_AVERAGE_MEMBER:
        return _("average member");
    case BL_OF_CONSISTENT_MEMBERS:
        return _("error-free members");
    case BL_OF_VERSION_SPACE:
        return _("random line that fits");
    }
    return _("drawn classifier");
}

char *bl_result_reason(const BlResult *result, const BlFacts *facts)
{
    switch (result->status) {
    case BL_NOT_APPLICABLE:
        return bl_condition_failure(result->unmet, facts);
    case BL_VACUOUS:
        return g_strdup(result->vacuity ? _(result->vacuity) : _("No risk is above 1 anyway"));
    case BL_APPROXIMATION:
        return g_strdup(_("It drops a term, so it is no guarantee"));
    default:
        return NULL;
    }
}

int bl_bound_decimals(double value)
{
    return value >= 10 ? 1 : value >= 0.01 ? 3 : value >= 0.001 ? 4 : 5;
}

char *bl_format_bound(double value)
{
    if (value >= 1000)
        return g_strdup_printf("%.3g", value);
    const int decimals = bl_bound_decimals(value);
    const double scale = pow(10, decimals);
    return g_strdup_printf("%.*f", decimals, ceil(value * scale - 1e-6) / scale + 0.0);
}

char *bl_result_summary(const BlResult *result, const BlFacts *facts)
{
    const char *name = _(result->bound->name);
    const char *status = bl_status_name(result->status);
    if (result->status == BL_NOT_APPLICABLE) {
        g_autofree char *reason = bl_result_reason(result, facts);
        return bl_result_is_pending(result) ? g_strdup_printf("%s: %s", name, reason)
                                            : g_strdup_printf("%s: %s. %s", name, status, reason);
    }
    g_autofree char *value = bl_format_bound(result->value);
    return g_strdup_printf("%s: %s, %s (%s)", name, value, status,
                           bl_subject_name(result->bound->subject));
}

char *bl_format_bound_percent(double value)
{
    const int decimals = MAX(bl_bound_decimals(value) - 2, 0);
    const double scale = pow(10, decimals + 2);
    /* Translators: a percentage. */
    return g_strdup_printf(_("%.*f%%"), decimals, 100 * ceil(value * scale - 1e-6) / scale + 0.0);
}

char *bl_format_confidence(double delta)
{
    const double millionths = MIN(floor(1e6 * (1 - delta) + 1e-6), 999999);
    int decimals = 4;
    while (decimals > 0 && fmod(millionths, pow(10, 5 - decimals)) == 0)
        decimals--;
    return g_strdup_printf(_("%.*f%%"), decimals, millionths / 1e4);
}

const char *bl_symbol_in_formula(const BlFacts *facts, const char *symbol)
{
    return g_str_equal(symbol, "δ") && bl_facts_shares(facts) > 1 ? "δ′" : symbol;
}

double bl_result_given(const BlResult *result, const BlFacts *facts, const char *symbol)
{
    const BlParameter settings[] = {
        {"δ", .value = bl_facts_whole_delta(facts)},
        {"δ′", .value = facts->delta},
        {"p", .value = facts->prior},
        {"h", .value = facts->vc_dimension > 0 ? (double)facts->vc_dimension : NAN},
        {"box", .value = facts->box > 0 ? (double)facts->box : NAN},
    };
    for (int i = 0; i < result->parameter_count; i++)
        if (g_str_equal(symbol, result->parameters[i].symbol))
            return result->parameters[i].value;
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++)
        if (g_str_equal(symbol, settings[i].symbol))
            return settings[i].value;
    return NAN;
}

char *bl_format_power(double logarithm)
{
    double exponent = floor(logarithm / G_LN10);
    double mantissa = round(10 * exp(logarithm - exponent * G_LN10)) / 10;
    if (mantissa >= 10) {
        mantissa = 1;
        exponent++;
    }
    return g_strdup_printf("%.1f\u00a0×\u00a010<sup>%s%.0f</sup>", mantissa,
                           exponent < 0 ? "−" : "", fabs(exponent));
}

char *bl_format_number(double value)
{
    if (value > 1e6 || (value > 0 && value < 1e-4))
        return bl_format_power(log(value));
    return g_strdup_printf(value == floor(value) || value >= 100 ? "%.0f" : "%.3g", value);
}

#include "bounds/bound.h"

#include <glib/gi18n.h>
#include <math.h>

#define FAMILY_ADDRESS(name) &bl_family_##name,
static const BlFamily *const families[] = {BL_FAMILIES(FAMILY_ADDRESS) NULL};

int bl_bound_count(void)
{
    int count = 0;
    for (const BlFamily *const *family = families; *family; family++)
        count += (*family)->count;
    return count;
}

const BlBound *bl_bound_at(int index)
{
    for (const BlFamily *const *family = families; *family; family++) {
        if (index < (*family)->count)
            return &(*family)->bounds[index];
        index -= (*family)->count;
    }
    g_assert_not_reached();
}

int bl_bound_index(const char *id)
{
    int index = bl_bound_count() - 1;
    while (index >= 0 && !g_str_equal(bl_bound_at(index)->id, id))
        index--;
    return index;
}

BlConditionSet bl_bound_conditions(const BlBound *bound)
{
    /* A test set vouches for any classifier, however it came about. */
    return bound->conditions | BL_NEEDS(POINTS) |
           (bound->conditions & BL_NEEDS(TEST_SET) ? 0 : BL_NEEDS(SOLUTION));
}

static void evaluate(BlResult *result, const BlFacts *facts)
{
    const BlConditionSet conditions = bl_bound_conditions(result->bound);
    for (BlConditionId id = 0; id < BL_N_CONDITIONS; id++) {
        if ((conditions >> id & 1) && !bl_condition_holds(id, facts)) {
            result->status = BL_NOT_APPLICABLE;
            result->value = NAN;
            result->unmet = id;
            return;
        }
    }
    result->value = result->bound->evaluate(facts, result);
    if (result->bound->approximate)
        result->status = BL_APPROXIMATION;
    else
        result->status = result->value < 1 ? BL_HOLDS : BL_VACUOUS;
}

BlResults *bl_bounds_evaluate(const BlFacts *facts)
{
    BlResults *results = g_malloc0(sizeof(BlResults) + bl_bound_count() * sizeof(BlResult));
    for (const BlFamily *const *family = families; *family; family++) {
        for (int i = 0; i < (*family)->count; i++) {
            BlResult *result = &results->items[results->count++];
            result->family = *family;
            result->bound = &(*family)->bounds[i];
            evaluate(result, facts);
        }
    }
    return results;
}

const BlResult *bl_results_find(const BlResults *results, const char *id)
{
    return &results->items[bl_bound_index(id)];
}

const BlResult *bl_results_tightest(const BlResults *results)
{
    const BlResult *tightest = NULL;
    for (const BlResult *result = results->items; result < results->items + results->count;
         result++)
        if (result->status == BL_HOLDS && result->bound->subject == BL_OF_CLASSIFIER &&
            (!tightest || result->value < tightest->value))
            tightest = result;
    return tightest;
}

gboolean bl_result_is_ruled_out(const BlResult *result)
{
    return result->status == BL_NOT_APPLICABLE && result->unmet < BL_FIRST_DATA_CONDITION;
}

double bl_result_note(BlResult *result, const char *symbol, const char *key, double value)
{
    g_assert(result->term_count < BL_MAX_TERMS);
    result->terms[result->term_count++] = (BlTerm){symbol, key, value};
    return value;
}

double bl_result_vacuous(BlResult *result, const char *why)
{
    result->vacuity = why;
    return 1;
}

double bl_result_ratio(BlResult *result, double numerator, int denominator)
{
    if (denominator <= 0)
        return bl_result_vacuous(result, N_("The formula’s denominator is not positive"));
    return numerator / denominator;
}

double bl_result_hoeffding(BlResult *result, int errors, double complexity, int n)
{
    return bl_result_ratio(result, errors + sqrt(complexity * MAX(n, 0) / 2), n);
}

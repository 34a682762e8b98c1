#include "bounds/bound.h"

#include "bounds/theorem-list.h"

#include <glib/gi18n.h>
#include <math.h>

#define DECLARE(name) extern const BlBound bl_bounds_##name[];
BL_THEOREMS(DECLARE)

static int place_in_list(const BlBound *bound)
{
    return 2 * (int)bound->family + !g_str_equal(bound->id, bl_families[bound->family].first);
}

static int compare_places(gconstpointer a, gconstpointer b)
{
    return place_in_list(*(const BlBound *const *)a) - place_in_list(*(const BlBound *const *)b);
}

static const GPtrArray *all_bounds(void)
{
#define ADDRESS(name) bl_bounds_##name,
    static const BlBound *const files[] = {BL_THEOREMS(ADDRESS) NULL};
    static GPtrArray *all;
    if (g_once_init_enter(&all)) {
        GPtrArray *bounds = g_ptr_array_new();
        for (int file = 0; files[file]; file++)
            for (const BlBound *bound = files[file]; bound->id; bound++)
                g_ptr_array_add(bounds, (gpointer)bound);
        g_ptr_array_sort(bounds, compare_places); /* which is stable */
        g_assert(bounds->len <= BL_MAX_BOUNDS);
        g_once_init_leave(&all, bounds);
    }
    return all;
}

int bl_bound_count(void)
{
    return (int)all_bounds()->len;
}

const BlBound *bl_bound_at(int index)
{
    return all_bounds()->pdata[index];
}

int bl_bound_index(const char *id)
{
    int index = bl_bound_count() - 1;
    while (index >= 0 && !g_str_equal(bl_bound_at(index)->id, id))
        index--;
    return index;
}

gboolean bl_bound_starts_family(int index)
{
    return index == 0 || bl_bound_at(index)->family != bl_bound_at(index - 1)->family;
}

char *bl_bound_cite(const BlBound *bound)
{
    return bound->has_own_idea ? g_strdup_printf("%s: %.*s", _(bound->name),
                                                 (int)strcspn(bound->source, ";"), bound->source)
                               : bl_family_cite(bound->family);
}

gboolean bl_bound_uses(const BlBound *bound, const char *symbol)
{
    return strstr(bound->formula, symbol) != NULL;
}

static int add_conditions(const BlBound *bound, gboolean depending_on_points,
                          const BlCondition **conditions, int count)
{
    for (gsize i = 0; i < G_N_ELEMENTS(bound->conditions) && bound->conditions[i]; i++)
        if (bound->conditions[i]->depends_on_points == depending_on_points)
            conditions[count++] = bound->conditions[i];
    return count;
}

int bl_bound_conditions(const BlBound *bound, const BlFacts *facts,
                        const BlCondition *conditions[BL_MAX_CONDITIONS])
{
    /* Test points had no part in the axes, unless they are training points that were not kept. */
    const gboolean minds_axes =
        facts->fitted_axes && (!bound->allows_fitted_axes || facts->ignores_rest);
    if (facts->cancelled || (bound->trains_anchor && facts->anchor.state == BL_ANCHOR_CANCELLED)) {
        /* What the learner rules out is known without the work. */
        const int count = add_conditions(bound, FALSE, conditions, 0);
        conditions[count] = &bl_needs_finished_work;
        return count + 1;
    }
    if (facts->refusal) {
        conditions[0] = &bl_needs_accepted_sample;
        return 1;
    }
    int count = 0;
    if (facts->copies[BL_COPIED_POINTS] > 0)
        conditions[count++] = &bl_needs_no_copied_points;
    if (minds_axes)
        conditions[count++] = &bl_needs_given_axes;
    count = add_conditions(bound, FALSE, conditions, count);
    conditions[count++] = &bl_needs_points;
    if (!bound->tests_any_classifier)
        conditions[count++] = &bl_needs_solution;
    return add_conditions(bound, TRUE, conditions, count);
}

static BlAssumptions assumptions_of(const BlBound *bound, const BlFacts *facts)
{
    /* A frame fitted on the training points alone leaves the test points unseen. */
    const gboolean allows_fitted_frame = bound->counts_kept_points || bound->tests_any_classifier;
    const gboolean assumes_fixed_frame =
        facts->frame == BL_FRAME_GIVEN || (facts->frame == BL_FRAME_FITTED && !allows_fitted_frame);
    const gboolean assumes_random_sample =
        facts->given_points || (facts->given_tests && bound->tests_any_classifier);
    return BL_ASSUMES_FIXED_SETTINGS | (assumes_random_sample ? BL_ASSUMES_RANDOM_SAMPLE : 0) |
           (assumes_fixed_frame ? BL_ASSUMES_FIXED_FRAME : 0);
}

/* A partial value can overshoot the whole, as when δ is near 1 or the value stops at 1. The later
 * terms are then 0, so that none is negative. */
static void settle_terms(BlResult *result)
{
    if (result->vacuity || !isfinite(result->value))
        result->term_count = 0;
    double reached = 0;
    double settled = 0;
    for (int i = 0; i < result->term_count; i++) {
        reached += result->terms[i].value;
        const double next = CLAMP(reached, settled, result->value);
        result->terms[i].value = next - settled;
        settled = next;
    }
}

BlResult bl_bound_evaluate(const BlBound *bound, const BlFacts *facts)
{
    BlResult result = {.bound = bound,
                       .status = BL_NOT_APPLICABLE,
                       .value = NAN,
                       .assumes = assumptions_of(bound, facts)};
    const BlCondition *conditions[BL_MAX_CONDITIONS];
    const int count = bl_bound_conditions(bound, facts, conditions);
    for (int i = 0; i < count; i++) {
        if (!conditions[i]->holds(facts)) {
            result.unmet = conditions[i];
            return result;
        }
    }
    result.value = bound->evaluate(facts, &result);
    settle_terms(&result);
    if (bound->approximate)
        result.status = BL_APPROXIMATION;
    else
        result.status = result.value < 1 ? BL_HOLDS : BL_VACUOUS;
    return result;
}

static const char *leading_id(const BlFacts *facts)
{
    if (facts->test_size > 0)
        return "test-set";
    if (facts->learners_bound)
        return facts->learners_bound;
    /* This switch is free, because the first of the two is never above the second. */
    return facts->errors_outside > 0 ? "exact-tail" : "compression-set";
}

BlResults *bl_bounds_evaluate(const BlFacts *facts)
{
    BlResults *results = g_malloc0(sizeof(BlResults) + bl_bound_count() * sizeof(BlResult));
    results->count = bl_bound_count();
    results->leading = bl_bound_index(leading_id(facts));
    for (int i = 0; i < results->count; i++)
        results->items[i] = bl_bound_evaluate(bl_bound_at(i), facts);
    return results;
}

int bl_results_representative(const BlResults *results, BlFamilyId family)
{
    if (bl_bound_at(results->leading)->family == family)
        return results->leading;
    for (int i = 0; i < results->count; i++)
        if (bl_bound_at(i)->family == family && !bl_result_is_ruled_out(&results->items[i]))
            /* One that arrives late cannot follow a drag. */
            return bl_bound_at(i)->trains_anchor ? bl_bound_index(bl_families[family].first) : i;
    return -1;
}

const BlResult *bl_results_find(const BlResults *results, const char *id)
{
    return &results->items[bl_bound_index(id)];
}

BlAssumptions bl_results_assumptions(const BlResults *results)
{
    BlAssumptions all = BL_ASSUMES_FIXED_SETTINGS;
    for (int i = 0; i < results->count; i++)
        if (results->items[i].status != BL_NOT_APPLICABLE)
            all |= results->items[i].assumes;
    return all;
}

gboolean bl_result_is_ruled_out(const BlResult *result)
{
    return result->unmet && !result->unmet->depends_on_points;
}

gboolean bl_result_is_pending(const BlResult *result)
{
    return result->unmet && result->unmet->passes_soon;
}

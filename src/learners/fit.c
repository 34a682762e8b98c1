#include "learners/fit.h"

BlFit *bl_fit_new(void)
{
    BlFit *fit = g_new0(BlFit, 1);
    fit->stopped_at = -1;
    return fit;
}

void bl_fit_free(BlFit *fit)
{
    g_clear_pointer(&fit->classifier, bl_classifier_unref);
    g_clear_pointer(&fit->expansion, bl_expansion_unref);

    g_clear_pointer(&fit->compression, g_array_unref);
    g_clear_pointer(&fit->steps.mistakes, g_array_unref);
    g_clear_pointer(&fit->steps.picks, g_array_unref);
    g_clear_pointer(&fit->steps.rounds, g_array_unref);
    g_clear_pointer(&fit->members, g_array_unref);
    if (fit->state)
        fit->free_state(fit->state);
    g_free(fit->coefficients);
    g_free(fit);
}

void bl_fit_take_expansion(BlFit *fit, BlExpansion *expansion, double *coefficients)
{
    fit->expansion = expansion;
    fit->coefficients = coefficients;
    if (!fit->classifier)
        fit->classifier = bl_classifier_ref(&expansion->base);
}

void bl_fit_keep(BlFit *fit, const gboolean *kept, int count)
{
    fit->compression = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 0; i < count; i++)
        if (kept[i])
            g_array_append_val(fit->compression, i);
}

void bl_fit_take_mistakes(BlFit *fit, GArray *mistakes, int count)
{
    g_autofree gboolean *kept = g_new0(gboolean, count);
    for (guint i = 0; i < mistakes->len; i++)
        kept[g_array_index(mistakes, int, i)] = TRUE;
    bl_fit_keep(fit, kept, count);
    fit->steps.mistakes = mistakes;
    fit->steps.count = (int)mistakes->len;
    fit->stable = TRUE;
}

GArray *bl_fit_first_mistakes(const BlFit *fit, int count)
{
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(int)), fit->steps.mistakes->data,
                               count);
}

BlCurves *bl_curves_new(char *label)
{
    BlCurves *curves = g_new(BlCurves, 1);
    curves->label = label;
    curves->classifiers = g_ptr_array_new_with_free_func((GDestroyNotify)bl_classifier_unref);
    curves->lines = g_array_new(FALSE, FALSE, sizeof(BlLine));
    curves->discs = g_array_new(FALSE, FALSE, sizeof(BlDisc));
    return curves;
}

void bl_curves_free(BlCurves *curves)
{
    g_free(curves->label);
    g_ptr_array_unref(curves->classifiers);
    g_array_unref(curves->lines);
    g_array_unref(curves->discs);
    g_free(curves);
}

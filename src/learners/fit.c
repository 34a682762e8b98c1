#include "learners/fit.h"

BlFit *bl_fit_new(void)
{
    return g_new0(BlFit, 1);
}

void bl_fit_free(BlFit *fit)
{
    g_clear_pointer(&fit->classifier, bl_classifier_unref);
    g_clear_pointer(&fit->expansion, bl_expansion_unref);
    g_clear_pointer(&fit->widest, bl_expansion_unref);
    g_clear_pointer(&fit->compression, g_array_unref);
    g_clear_pointer(&fit->mistakes, g_array_unref);
    g_clear_pointer(&fit->members, g_array_unref);
    g_clear_pointer(&fit->surviving, g_array_unref);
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
    fit->mistakes = mistakes;
    fit->stable = TRUE;
}

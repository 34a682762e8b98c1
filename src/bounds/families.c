#include "bounds/families.h"

#include <glib/gi18n.h>

const BlFamily bl_families[] = {
    {N_("Few kept points"), N_("Sample compression"), "Littlestone and Warmuth (1986)",
     "compression-set"},
    {N_("A good prior"), N_("PAC-Bayes"), "McAllester (1999)", "compression-prior"},
    {N_("Few mistakes"), N_("Mistake bound"), "Littlestone (1988)", "mistakes"},
    {N_("Few coefficients"), N_("Occam’s razor"), "Blumer et al. (1987)", "coefficients"},
    {N_("A wide margin"), N_("PAC-Bayes margin"), "Langford and Shawe-Taylor (2002)",
     "margin-averaged"},
    {N_("Few classifiers"), N_("VC dimension"), "Vapnik and Chervonenkis (1971)", "vc"},
    {N_("A test set"), N_("Hold-out bound"), "Clopper and Pearson (1934)", "test-set"},
};

char *bl_family_cite(BlFamilyId family)
{
    return g_strconcat(_(bl_families[family].textbook_name), ": ", bl_families[family].authors,
                       NULL);
}

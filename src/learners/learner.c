#include "learners/learner.h"

#include "core/error.h"

#include <glib/gi18n.h>

#define LEARNER_ADDRESS(name) &bl_learner_##name,
static const BlLearner *const learners[] = {BL_LEARNERS(LEARNER_ADDRESS) NULL};

const BlLearner *bl_learner_at(int index)
{
    return learners[index];
}

char *bl_learner_ids(void)
{
    GString *ids = g_string_new(NULL);
    for (int i = 0; learners[i]; i++)
        g_string_append_printf(ids, "%s%s", i ? ", " : "", learners[i]->id);
    return g_string_free(ids, FALSE);
}

const BlLearner *bl_learner_find(const char *id, GError **error)
{
    for (int i = 0; learners[i]; i++)
        if (g_str_equal(id, learners[i]->id))
            return learners[i];
    g_autofree char *known = bl_learner_ids();
    g_set_error(error, BL_ERROR, BL_ERROR_USAGE, _("There is no learner “%s”. The learners are %s"),
                id, known);
    return NULL;
}

gboolean bl_learner_check_steps(const BlLearner *learner, GError **error)
{
    if (!learner->stepping.replay)
        g_set_error(error, BL_ERROR, BL_ERROR_USAGE,
                    _("%s does not learn in steps. The perceptron does, and so does any learner "
                      "with --pick"),
                    _(learner->name));
    return learner->stepping.replay != NULL;
}

char *bl_learner_describe_step(const BlLearner *learner, int step, int total)
{
    return learner->stepping.describe_step ? learner->stepping.describe_step(step, total)
                                           : g_strdup_printf(_("Mistake %d of %d"), step, total);
}

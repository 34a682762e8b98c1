#include "views/registry.h"

#include "core/error.h"
#include "core/text.h"

#include <glib/gi18n.h>

#define ADDRESS(name) &bl_view_##name,
static const BlView *const views[] = {BL_VIEWS(ADDRESS) NULL};

const BlView *bl_view_at(int index)
{
    return views[index];
}

const BlView *bl_view_find(const char *id)
{
    const BlView *const *view = views;
    while (*view && g_strcmp0((*view)->id, id) != 0)
        view++;
    return *view;
}

const BlDial *bl_dial_find(const char *key)
{
    for (const BlView *const *view = views; *view; view++)
        for (const BlDial *const *dial = (*view)->needs.dials; dial && *dial; dial++)
            if (g_strcmp0((*dial)->setting.key, key) == 0)
                return *dial;
    return NULL;
}

gboolean bl_dials_assign(BlSettings *dials, const char *assignment, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(assignment, "=", 2);
    const BlDial *dial = parts[0] && parts[1] ? bl_dial_find(parts[0]) : NULL;
    g_autofree char *excerpt = bl_text_excerpt(assignment);
    double value = 0;
    if (!dial)
        g_set_error(error, BL_ERROR, BL_ERROR_USAGE,
                    _("“%s” is not a dial and its value, as in lift-tilt=0"), excerpt);
    if (!dial || !bl_setting_parse(&dial->setting, parts[1], &value, error))
        return FALSE;
    bl_dial_set(dials, dial, value);
    return TRUE;
}

BlViewState bl_view_state_initial(void)
{
    return (BlViewState){.stage = {&bl_view_boundary},
                         .panel = &bl_view_prior,
                         .selected = BL_LEADING_BOUND,
                         .shows_ideal = TRUE,
                         .shows_ghost = TRUE,
                         .is_default = TRUE};
}

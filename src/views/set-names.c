#include "views/set-names.h"

#include "study/scene.h"
#include "views/overlays/overlay.h"

#include <glib/gi18n.h>

#define IDEAL BL_N_LAYERS
#define RESULT (IDEAL + 1)
#define FIRST_OVERLAY (RESULT + 1)

const char *bl_bound_id_at(int index)
{
    return index < bl_bound_count() ? bl_bound_at(index)->id : NULL;
}

const char *bl_layer_id_at(int index)
{
    return index < BL_N_LAYERS ? bl_layers[index].id : NULL;
}

const char *bl_overlay_id_at(int index)
{
    for (int i = 0; bl_overlay_at(i); i++)
        if (i == index)
            return bl_overlay_at(i)->id;
    return NULL;
}

const char *bl_control_id_at(int index)
{
    for (int i = 0; bl_setting_at(i); i++)
        if (i == index)
            return bl_setting_at(i)->key;
    static const char *const others[] = {"source", "learner", "resample", "shuffle", "points"};
    return index >= BL_CONTROL_SOURCE && index <= BL_CONTROL_POINTS
               ? others[index - BL_CONTROL_SOURCE]
               : NULL;
}

const char *bl_control_name(int control)
{
    static const char *const others[] = {N_("Source"), N_("Learner"), N_("New Sample"),
                                         N_("Shuffle"), N_("Editing the points")};
    if (control >= BL_CONTROL_SOURCE)
        return _(others[control - BL_CONTROL_SOURCE]);
    const BlSetting *setting = bl_setting_at(control);
    return bl_setting_label(setting);
}

int bl_set_index(BlSetNames names, const char *id)
{
    for (int i = 0; id && i < BL_SET_CAPACITY; i++)
        if (g_strcmp0(names(i), id) == 0)
            return i;
    return -1;
}

GStrv bl_set_ids(BlSetNames names, BlSet set)
{
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    for (int i = 0; i < BL_SET_CAPACITY; i++)
        if (bl_set_has(set, i))
            g_strv_builder_add(ids, names(i));
    return g_strv_builder_end(ids);
}

const char *bl_drawable_id_at(int index)
{
    return index < IDEAL     ? bl_layer_id_at(index)
           : index == IDEAL  ? "ideal"
           : index == RESULT ? "result"
                             : bl_overlay_id_at(index - FIRST_OVERLAY);
}

const char *bl_drawable_name(int index)
{
    return index < IDEAL     ? _(bl_layers[index].name)
           : index == IDEAL  ? _("_Ideal Bound")
           : index == RESULT ? _("Bound and True Risk")
                             : _(bl_overlay_at(index - FIRST_OVERLAY)->menu_name);
}

gboolean bl_view_state_draws(const BlViewState *state, int drawable)
{
    return drawable < IDEAL     ? bl_view_state_shows(state, drawable)
           : drawable == IDEAL  ? state->shows_ideal
           : drawable == RESULT ? state->shows_result
                                : bl_view_state_has_overlay(state, drawable - FIRST_OVERLAY);
}

void bl_view_state_set_drawn(BlViewState *state, int drawable, gboolean drawn)
{
    if (drawable < IDEAL)
        bl_set_put(&state->hidden_layers, drawable, !drawn);
    else if (drawable == IDEAL)
        state->shows_ideal = drawn;
    else if (drawable == RESULT)
        state->shows_result = drawn;
    else
        bl_view_state_set_overlay(state, drawable - FIRST_OVERLAY, drawn);
}

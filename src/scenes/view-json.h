/* The members of a scene file that say how it is viewed. */
#pragma once

#include "io/json.h"
#include "views/set-names.h"

/* In a list of known members, this stands for every BlViewField too. */
#define BL_VIEW_MEMBERS "dials"

void bl_view_state_write(const BlViewState *view, json_t *object);
gboolean bl_set_from_json(const json_t *ids, BlSetNames names, BlSet *set);
/* A member that is missing leaves its part of the view as it is. */
gboolean bl_view_state_read(BlViewState *view, const json_t *object, GError **error);

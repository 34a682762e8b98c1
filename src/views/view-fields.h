/* The members of a BlViewState, as one table. Scene files, preferences, the window's actions and
 * the flags of `export` all follow from it. */
#pragma once

#include "views/set-names.h"

#define BL_MAX_VIEW_FIELDS 48

typedef struct BlViewField BlViewField;

/* How a member is written as a GVariant of type "b", "s" or "as", and read from one. */
typedef struct {
    const char *signature;
    GVariant *(*write)(const BlViewField *field, gconstpointer member);
    gboolean (*read)(const BlViewField *field, GVariant *value, gpointer member);
} BlFieldType;

struct BlViewField {
    gsize offset, size;
    const BlFieldType *type;
    const char *key; /* in scene files and preferences; NULL if it is not saved */

    /* The rest is optional. */
    BlSetNames names;       /* of a set's members */
    const char *action;     /* which has the member as its state */
    gboolean is_inverted;   /* the action is on when the switch is off */
    const char *label;      /* untranslated: puts the action in the menu of layers */
    gboolean is_remembered; /* between launches. The schema must have its key */
    struct {
        const char *name, *placeholder,
            *help; /* a switch's placeholder is its two values: "off|on" */
    } flag;
};

/* NULL past the last one. */
const BlViewField *bl_view_field_at(int index);

/* The result is floating. */
GVariant *bl_view_field_get(const BlViewField *field, const BlViewState *state);
/* FALSE if the value is of another type or names something unknown. A set then still gets the
 * members that are known. */
gboolean bl_view_field_set(const BlViewField *field, BlViewState *state, GVariant *value);
gboolean bl_view_field_differs(const BlViewField *field, const BlViewState *a,
                               const BlViewState *b);

/* The value as its flag takes it, and the reverse. */
char *bl_view_field_format(const BlViewField *field, const BlViewState *state);
gboolean bl_view_field_parse(const BlViewField *field, BlViewState *state, const char *text,
                             GError **error);

gboolean bl_view_state_equal(const BlViewState *a, const BlViewState *b);

/* JSON values and text, through Jansson. Jansson asks localeconv() for the decimal mark, and all
 * threads share that answer. So never call it within bl_call_in_c_locale. */
#pragma once

#include "core/settings.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* NULL if it is absent or null. */
static inline json_t *bl_json_member(const json_t *object, const char *key)
{
    json_t *member = json_object_get(object, key);
    return json_is_null(member) ? NULL : member;
}

/* NULL becomes null. */
json_t *bl_json_string(const char *text);
/* Takes ownership of the strings. */
json_t *bl_json_strings(GStrv strings);
/* A whole number has no decimal point. NAN and the infinities become null. */
json_t *bl_json_number(double value);
/* A choice by its id, and an infinite value as "inf". */
json_t *bl_json_setting(const BlSetting *setting, double value);
/* Takes ownership of a floating variant made of dictionaries, arrays and plain values. */
json_t *bl_json_from_variant(GVariant *variant);

/* Takes ownership of the value. */
char *bl_json_print(json_t *value);

/* Shorthand over JSON-GLib for writing. A NULL name adds an element to an array. */
#pragma once

#include "core/settings.h"

#include <json-glib/json-glib.h>

void bl_json_begin_object(JsonBuilder *json, const char *name);
void bl_json_begin_array(JsonBuilder *json, const char *name);
void bl_json_null(JsonBuilder *json, const char *name);
void bl_json_boolean(JsonBuilder *json, const char *name, gboolean value);
/* NULL becomes null. */
void bl_json_string(JsonBuilder *json, const char *name, const char *value);
/* A whole number is written as one. NAN and the infinities become null. */
void bl_json_number(JsonBuilder *json, const char *name, double value);
/* A choice by its id, and the hard margin's cost as "inf". */
void bl_json_setting(JsonBuilder *json, const char *name, BlSettingId id, double value);
/* Indented, with each array of numbers on one line. */
char *bl_json_finish(JsonBuilder *json);

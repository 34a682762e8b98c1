/* A list of points, each as [x, y, ±1]. With a base, an entry can also be [first, count], which
 * stands for that many of the base's points. */
#pragma once

#include "core/sample.h"
#include "io/json.h"

/* `base` may be NULL in both. */
json_t *bl_sample_to_json(const BlSample *sample, const BlSample *base);
/* `name` is for the error. */
BlSample *bl_sample_from_json(const json_t *array, const char *name, const BlSample *base,
                              GError **error);

#pragma once

#include "io/json.h"
#include "study/scene.h"

json_t *bl_hindsight_to_json(const BlHindsight *hindsight);
/* FALSE if it is damaged. */
gboolean bl_hindsight_from_json(const json_t *object, BlHindsight *hindsight);

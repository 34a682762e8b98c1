/* Plays a mistake-driven learner's run, one mistake at a time. It shows while the document's demo
 * has a step. */
#pragma once

#include "editing/document/document.h"

#include <adwaita.h>

#define BL_TYPE_STEPPER (bl_stepper_get_type())
G_DECLARE_FINAL_TYPE(BlStepper, bl_stepper, BL, STEPPER, AdwBin)

/* It adds the actions "step-back", "step-forward" and "play" to the map. */
void bl_stepper_bind(BlStepper *self, BlDocument *document, GActionMap *map);

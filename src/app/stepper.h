/* Plays a mistake-driven learner's run, one mistake at a time. It shows while the document's stage
 * has a step. */
#pragma once

#include "app/document.h"

#include <adwaita.h>

#define BL_TYPE_STEPPER (bl_stepper_get_type())
G_DECLARE_FINAL_TYPE(BlStepper, bl_stepper, BL, STEPPER, AdwBin)

void bl_stepper_bind(BlStepper *self, BlDocument *document);
/* Pauses, and moves by this many mistakes. */
void bl_stepper_advance(BlStepper *self, int steps);
void bl_stepper_toggle_playing(BlStepper *self);

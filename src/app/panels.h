/* The column on the right: the bounds above, and one of the other figures below. */
#pragma once

#include "app/document.h"
#include "study/trials.h"

#include <adwaita.h>

#define BL_TYPE_PANELS (bl_panels_get_type())
G_DECLARE_FINAL_TYPE(BlPanels, bl_panels, BL, PANELS, AdwBin)

void bl_panels_bind(BlPanels *self, BlDocument *document);
/* Starts the experiment, or stops the one that is running. */
void bl_panels_toggle_experiment(BlPanels *self);
/* Those of the growth or the experiment panel, finished or not; or NULL. */
const BlTrials *bl_panels_trials(BlPanels *self, BlPanel panel);

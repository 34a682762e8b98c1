/* The data's and the learner's controls. */
#pragma once

#include "editing/document/document.h"

#include <adwaita.h>

#define BL_TYPE_SIDEBAR (bl_sidebar_get_type())
G_DECLARE_FINAL_TYPE(BlSidebar, bl_sidebar, BL, SIDEBAR, AdwBin)

void bl_sidebar_bind(BlSidebar *self, BlDocument *document);

/* The line at the foot of the window, for notices and for remarks on the learner's outcome. */
#pragma once

#include "editing/document/document.h"

#include <adwaita.h>

#define BL_TYPE_NOTICE (bl_notice_get_type())
G_DECLARE_FINAL_TYPE(BlNotice, bl_notice, BL, NOTICE, AdwBin)

void bl_notice_bind(BlNotice *self, BlDocument *document);
/* It then takes room only when it has something to say. */
void bl_notice_set_presenting(BlNotice *self, gboolean presenting);

/* Changes to one setting. They draw the points again if those depend on it. */
#pragma once

#include "editing/document/document.h"

/* Part of a gesture, such as the drag of a slider. */
void bl_adjust_setting(BlDocument *document, const BlSetting *setting, double value);
/* Each of these is one Undo step. Invalid text changes nothing, and shows a notice. */
void bl_set_setting(BlDocument *document, const BlSetting *setting, double value);
void bl_type_setting(BlDocument *document, const BlSetting *setting, const char *text);

/* The control for one setting: a slider with a typed entry, or a list of choices. */
#pragma once

#include "editing/document/document.h"

#include <gtk/gtk.h>

#define BL_TYPE_SETTING_ROW (bl_setting_row_get_type())
G_DECLARE_FINAL_TYPE(BlSettingRow, bl_setting_row, BL, SETTING_ROW, GtkBox)

/* `compact` puts the slider between the name and the entry, and not below them. */
GtkWidget *bl_setting_row_new(BlDocument *document, const BlSetting *setting, gboolean compact);

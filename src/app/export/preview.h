/* What an export will look like, above its caption and its command. */
#pragma once

#include "app/files/exporter.h"

#include <adwaita.h>

#define BL_TYPE_EXPORT_PREVIEW (bl_export_preview_get_type())
G_DECLARE_FINAL_TYPE(BlExportPreview, bl_export_preview, BL, EXPORT_PREVIEW, AdwBin)

void bl_export_preview_show(BlExportPreview *self, const BlExportJob *exported);
/* `scene_file` is what the command reads, or NULL if its flags give the scene. The signal "copying"
 * asks for it to be brought up to date. */
void bl_export_preview_show_command(BlExportPreview *self, const BlExportRequest *request,
                                    const char *scene_file, gboolean is_saved,
                                    const char *file_name);

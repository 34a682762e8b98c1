/* The command that makes an export again. */
#pragma once

#include "export/export.h"

/* Whether flags alone give this scene. */
gboolean bl_scene_fits_flags(const BlScene *scene);
/* The command rounds the range to draw. This is the part of the plane that it then gives.
 * FALSE when its limits, in the data's units, are too large for a double to hold or tell apart. */
gboolean bl_zoom_as_in_command(BlFrame frame, BlBox zoom, BlBox *rounded);
/* `scene_file` holds the scene; it is NULL if flags give it. */
char *bl_export_command(const BlExportRequest *request, const char *scene_file, const char *output);
/* Joins the words, quoting those that a shell would act on. */
char *bl_command_join(const char *const *words);

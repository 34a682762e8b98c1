/* Long output goes to a temporary folder, and is put in place only when all of it is there. So a
 * failure or a cancellation leaves nothing behind. That folder is not beside the destination, as a
 * sandbox may grant just the one file. All of these block. */
#pragma once

#include "io/file.h"

typedef struct BlStaging BlStaging;

BlStaging *bl_staging_new(GFile *folder, GError **error);
/* Removes whatever was not put in place. */
void bl_staging_free(BlStaging *staging);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlStaging, bl_staging_free)

/* A stream to what will be the folder's file of this name. Close it before committing. */
GOutputStream *bl_staging_create(BlStaging *staging, const char *name, GError **error);
/* A file that is replaced keeps its owner, mode and links. */
gboolean bl_staging_commit(BlStaging *staging, GError **error);

/* Keeps a copy of a document's unsaved work on disk, to bring it back after a crash. */
#pragma once

#include "app/document.h"

typedef struct BlRecovery BlRecovery;

BlRecovery *bl_recovery_new(BlDocument *document);
/* Deletes the copy, as the document is being closed on purpose. */
void bl_recovery_free(BlRecovery *recovery);

/* Offers each copy that no running window owns. `adopt` opens the scene, and returns the
 * recovery that looks after it from now on. */
void bl_recovery_offer_orphans(BlRecovery *(*adopt)(const BlScene *scene, gpointer data),
                               gpointer data);

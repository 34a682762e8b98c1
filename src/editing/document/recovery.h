/* Keeps a copy of a document's unsaved work on disk, to bring it back after a crash. */
#pragma once

#include "editing/document/document.h"

typedef struct BlRecoveryFile BlRecoveryFile;

/* Work that a crash left behind. */
typedef struct {
    BlPage page;
    BlOrigin origin;
    BlRecoveryFile *file;
} BlRecovered;

/* Claims every copy that no running window owns. It reads the disk, so call it before any window is
 * open. Returns an array of BlRecovered. A copy stays on disk unless it is passed to
 * bl_recovery_new. */
GPtrArray *bl_recovery_claim_orphans(void);

typedef struct BlRecovery BlRecovery;

/* With `recovered`, the document opens that work, and the same recovery file stays in use. */
BlRecovery *bl_recovery_new(BlDocument *document, BlRecovered *recovered);
/* Starts now what would be written soon. TRUE once nothing is being written. */
gboolean bl_recovery_flush(BlRecovery *recovery);
/* Deletes the copy, as the document is being closed on purpose. */
void bl_recovery_free(BlRecovery *recovery);

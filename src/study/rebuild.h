#pragma once

#include "study/learned.h"

/* The learner, trained again on its marked points alone, and how it compares with the original. */
typedef struct {
    BlFit *fit;
    int points;
    int probes,
        disagreements; /* places compared: the sample's points and a grid over the picture */
    gboolean same;
} BlRebuild;

/* Whether there are marked points to train on. */
gboolean bl_can_rebuild(const BlLearned *learned);
/* NULL when cancelled. */
BlRebuild *bl_rebuild(const BlLearned *learned, GCancellable *cancellable);
void bl_rebuild_free(BlRebuild *rebuild);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlRebuild, bl_rebuild_free)

/* Analyses the newest scene in the background. A costly bound never holds up the picture: the
 * analysis is delivered with that bound pending, and then again in full. */
#pragma once

#include "editing/jobs/worker.h"
#include "study/analysis.h"

typedef struct BlAnalyser BlAnalyser;

typedef struct {
    gpointer owner;
    void (*deliver)(gpointer owner, const BlAnalysis *analysis);
    void (*cancelled)(gpointer owner); /* when the user presses Cancel */
} BlAnalyserClient;

BlAnalyser *bl_analyser_new(const BlAnalyserClient *client, GListStore *shown);
void bl_analyser_free(BlAnalyser *self);

/* The scene is transient if it is part of a gesture. The pace is BL_QUICKLY, or one for work that
 * the user has cancelled. */
void bl_analyser_submit(BlAnalyser *self, const BlScene *scene, BlDemo demo, BlPace pace,
                        gboolean transient);
/* Whether the first delivery for the newest scene is still to come; and whether the second is. */
gboolean bl_analyser_is_busy(const BlAnalyser *self);
gboolean bl_analyser_is_completing(const BlAnalyser *self);

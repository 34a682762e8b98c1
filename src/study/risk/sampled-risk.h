/* The risk of a classifier that is too ragged to trace, from evenly spread places. */
#pragma once

#include "study/risk/mass.h"

#include <gio/gio.h>

typedef struct {
    /* The chance of an error at a place, whose label is still to be flipped by the noise. */
    double (*at)(gconstpointer data, BlPoint point);
    gconstpointer data;
} BlErrorChance;

/* Takes as many places as the accuracy of bl_risk_error needs, at five standard errors. If more
 * than `most_places` would be needed, it stops there and returns FALSE. */
gboolean bl_sample_risk(const BlMassTable *table, double noise, BlErrorChance chance,
                        int most_places, GCancellable *cancellable, double *risk);

/* The named numbers that a lesson's text, goals and claims refer to. docs/lessons.md lists them. */
#pragma once

#include "views/view.h"

/* What quantities are read from. */
typedef struct {
    const BlAnalysis *analysis;
    const BlTrials *trials; /* of an experiment; may be NULL */
    int trial_count;
} BlMeasurements;

typedef enum {
    BL_QUANTITY_UNKNOWN,
    BL_QUANTITY_LIVE,
    BL_QUANTITY_OF_RECONSTRUCTION,
    BL_QUANTITY_OF_EXPERIMENT,
} BlQuantityKind;

BlQuantityKind bl_quantity_kind(const char *name);
/* NAN where it has no value, as for a bound that does not apply. */
double bl_quantity_value(const char *name, const BlMeasurements *measurements);
/* Pango markup. A bound is rounded up. */
char *bl_quantity_format(const char *name, double value);
/* Translated. */
char *bl_quantity_label(const char *name);
/* The entry of the glossary that it goes with, or −1. */
int bl_quantity_entry(const char *name);
gboolean bl_quantity_is_hidden(const char *name, const BlViewState *view);
/* Adds the bound or the layer that shows it. FALSE if there is none, so that it cannot be hidden.
 */
gboolean bl_quantity_hide(const char *name, BlSet *bounds, BlSet *layers);
/* All the live ones, with the terms of one bound if that is not NULL. */
GStrv bl_quantity_names(const BlResult *detailed);

/* A legend: entries side by side, each a sign and a few words, on as many lines as they need. */
#pragma once

#include "drawing/markers.h"
#include "views/topics.h"

typedef enum {
    BL_SIGN_NONE,
    BL_SIGN_MARK,
    BL_SIGN_CURVE,
    BL_SIGN_TICK, /* an upright line */
    BL_SIGN_SWATCH,
    BL_SIGN_ARROW,
    BL_SIGN_HATCH,
    BL_SIGN_SHAPE,
} BlSign;

typedef struct {
    BlSign sign;
    BlMark mark;
    BlStroke stroke; /* of the other signs */
    int shape;       /* on a curve, or alone as BL_SIGN_SHAPE; 0 for none */
    void (*draw_shape)(const BlPen *pen, int shape,
                       BlVec at); /* optional: for a view's own shapes */
    BlItem item;
    BlTopic topic;
    char *label; /* never markup */
} BlLegendEntry;

/* An array of BlLegendEntry that owns their labels. */
GArray *bl_legend_new(void);
/* Takes the label. */
void bl_legend_add(GArray *entries, BlLegendEntry entry);
typedef struct {
    const char *word, *name;
    BlStroke stroke;
    double risk;
} BlMeasuredRisk;

/* Its words and its stroke, without a value. */
BlMeasuredRisk bl_measured_risk(int quantity, const BlTheme *theme);
gboolean bl_risk_is_shown(int quantity, const BlViewState *state);

/* Those that are known and on show. */
typedef struct {
    int count;
    BlMeasuredRisk items[BL_N_CHARTED_QUANTITIES];
} BlMeasuredRisks;

BlMeasuredRisks bl_measured_risks(const BlViewInput *input, const BlTheme *theme);
void bl_legend_add_risks(GArray *entries, const BlMeasuredRisks *risks);
/* The labels as one sentence. */
char *bl_legend_describe(const GArray *entries);

/* Both return the height. That of `area` is not used. */
double bl_legend_measure(const BlPen *pen, const GArray *entries, double width);
double bl_legend_draw(const BlPen *pen, const BlViewInput *input, const GArray *entries,
                      BlRect area);
/* Draws it where the input asks, which is usually below, and returns what is left of the area. */
BlRect bl_legend_place(const BlPen *pen, const BlViewInput *input, const GArray *entries,
                       BlRect area, double least_height);

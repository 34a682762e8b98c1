/* The numbers that are measured on an analysis. Lessons, formulas, reports and tables all read
 * them from one table. */
#pragma once

#include "bounds/glossary.h"
#include "study/analysis.h"

typedef struct {
    const char *id;                                /* in lessons and reports */
    const char *name;                              /* untranslated */
    double (*measure)(const BlAnalysis *analysis); /* NAN where there is none */

    /* The rest is optional. */
    const char *symbol;            /* the entry of the glossary that stands for it in formulas */
    const char *word;              /* the entry that explains it, if it has no symbol */
    const char *column;            /* its heading in CSV, if that is not its id with underscores */
    BlTopic topic;                 /* it is hidden with this topic's layer */
    char *(*format)(double value); /* as Pango markup; NULL for bl_format_number */
} BlQuantity;

/* The indices of those that charts and tables name. Others follow them. */
enum {
    BL_QUANTITY_M,
    BL_QUANTITY_D,
    BL_QUANTITY_Q,
    BL_QUANTITY_TRAINING_ERROR, /* this and the rest are risks */
    BL_QUANTITY_TRUE_RISK,
    BL_QUANTITY_IDEAL,
    BL_QUANTITY_TEST_ERROR,
    BL_N_CHARTED_QUANTITIES,
};

/* NULL past the last one. */
const BlQuantity *bl_quantity_at(int index);
/* NULL for an unknown id. */
const BlQuantity *bl_quantity_find(const char *id);

/* Without a classifier, only m has a value. */
double bl_quantity_measure(const BlQuantity *quantity, const BlAnalysis *analysis);
char *bl_quantity_format(const BlQuantity *quantity, double value);
/* The id of its entry in the glossary; NULL if it has none. */
const char *bl_quantity_entry(const BlQuantity *quantity);
char *bl_quantity_column(const BlQuantity *quantity);

/* The value of a symbol in this result's formula or argument; NAN when it has none. */
double bl_symbol_measure(const BlAnalysis *analysis, const BlResult *result, const char *symbol);
/* The same as Pango markup, or NULL. It also knows "choose", which is C(m, d). */
char *bl_symbol_format(const BlAnalysis *analysis, const BlResult *result, const char *symbol);

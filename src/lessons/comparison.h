/* A statement about quantities, such as "d <= 3" or "true-risk > 2 * before.true-risk". */
#pragma once

#include "lessons/references.h"

#define BL_BEFORE "before."

typedef enum {
    BL_AT_MOST,
    BL_BELOW,
    BL_EQUAL,
    BL_ABOVE,
    BL_AT_LEAST,
    BL_N_RELATIONS,
} BlRelation;

/* As in a file, and as people read them. */
extern const char *const bl_relation_ids[BL_N_RELATIONS];
extern const char *const bl_relation_signs[BL_N_RELATIONS + 1];

typedef struct {
    char *left;
    BlRelation relation;
    double factor;
    char *right; /* a quantity that the factor multiplies; NULL when the factor stands alone */
} BlComparison;

/* Only a claim may look before its change, at an experiment or at a reconstruction. */
gboolean bl_comparison_parse(const char *text, gboolean is_claim, BlComparison *comparison,
                             GError **error);
void bl_comparison_clear(BlComparison *comparison);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BlComparison, bl_comparison_clear)

/* These take text that parses. A side that has no value makes a comparison false. `before` may be
 * NULL for a goal. */
gboolean bl_comparison_holds(const char *text, const BlMeasurements *now,
                             const BlMeasurements *before);
/* The values of its sides, for a message. */
char *bl_comparison_values(const char *text, const BlMeasurements *now,
                           const BlMeasurements *before);
/* Whether it has a quantity of that kind, before the change or after it. */
gboolean bl_comparison_needs(const char *text, BlReferenceKind kind, gboolean before);
/* Markdown for a student, with live values. */
char *bl_comparison_describe(const char *text);

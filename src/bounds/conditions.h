/* A condition is something that a bound needs and that can be checked. These are the ones that
 * several files of bounds share. A file can define its own. */
#pragma once

#include "bounds/facts.h"

typedef struct {
    const char *requirement; /* what it asks for; untranslated */
    gboolean (*holds)(const BlFacts *facts);
    /* Set one of these two. It says why the condition fails, briefly enough for a row. */
    const char *failure;
    char *(*describe_failure)(const BlFacts *facts);
    const char *remedy;         /* what the user can do about it; untranslated */
    gboolean depends_on_points; /* FALSE if the learner and its settings alone decide it */
    gboolean passes_soon;       /* it fails only until a slow computation ends */
    gboolean is_about_copies;   /* so the user can drop or keep them */
} BlCondition;

extern const BlCondition bl_needs_compression, bl_needs_kernel_classifier, bl_needs_points,
    bl_needs_finished_work, bl_needs_accepted_sample, bl_needs_solution, bl_needs_convergence,
    bl_needs_no_errors, bl_needs_no_errors_outside, bl_needs_given_axes;
/* A file's rows must not look like copies, unless the user has said that they are none. */
extern const BlCondition bl_needs_no_copied_points, bl_needs_no_copied_tests,
    bl_needs_no_copied_unlabelled;

/* Translated. */
char *bl_condition_failure(const BlCondition *condition, const BlFacts *facts);

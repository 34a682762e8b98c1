/* The bounds are grouped by the idea behind them. */
#pragma once

typedef enum {
    BL_FAMILY_KEPT,
    BL_FAMILY_PRIOR,
    BL_FAMILY_MISTAKES,
    BL_FAMILY_COEFFICIENTS,
    BL_FAMILY_MARGINS,
    BL_FAMILY_COUNTING,
    BL_FAMILY_TEST,
    BL_N_FAMILIES,
} BlFamilyId;

typedef struct {
    const char *name, *textbook_name; /* untranslated */
    const char *authors;              /* of the idea; never translated */
    const char *first;                /* the id of the member that is listed first */
} BlFamily;

extern const BlFamily bl_families[BL_N_FAMILIES];

/* "Sample compression: Littlestone and Warmuth (1986)", translated. */
char *bl_family_cite(BlFamilyId family);

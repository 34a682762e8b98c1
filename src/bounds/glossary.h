/* Every symbol and term of art, defined once. Formulas and sentences refer to an entry by its id.
 */
#pragma once

#include <glib.h>

/* What a symbol or a term is about. Everything about one topic shares a colour, and lights the
 * same marks in the picture. */
typedef enum {
    BL_TOPIC_NONE,
    BL_TOPIC_SAMPLE,
    BL_TOPIC_KEPT,
    BL_TOPIC_ERRORS,
    BL_TOPIC_MARGIN,
    BL_TOPIC_COEFFICIENTS,
    BL_TOPIC_TEST,
    BL_TOPIC_TRUTH,
    BL_TOPIC_SIZE,
    BL_TOPIC_CONFIDENCE,
    BL_TOPIC_SLACK,
    BL_N_TOPICS,
} BlTopic;

typedef struct {
    const char *id;
    const char *symbol;            /* Pango markup; NULL for a word */
    const char *name, *definition; /* untranslated */
    BlTopic topic;
} BlGlossaryEntry;

/* The entries that no one bound owns, words first. It ends in {0}. */
extern const BlGlossaryEntry bl_common_glossary[];

/* The common entries, and then the bounds' own. NULL past the last one. */
const BlGlossaryEntry *bl_glossary_at(int index);
/* −1 for an unknown id. */
int bl_glossary_index(const char *id);
/* The symbol without markup, or NULL for a word. */
char *bl_glossary_plain_symbol(const BlGlossaryEntry *entry);
/* Its definition, and then its name in textbooks; translated. */
char *bl_glossary_define(const BlGlossaryEntry *entry);
/* "d, kept points: …", translated. */
char *bl_glossary_describe(const BlGlossaryEntry *entry);

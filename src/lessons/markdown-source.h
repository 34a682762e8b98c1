/* The parts of Markdown that md4c leaves to its caller, or reads differently from release to
 * release. */
#pragma once

#include <glib.h>

/* The text with a token in the place of each formula. The formulas, with their dollars, are added
 * to the list, which must own them. */
char *bl_markdown_hide_formulas(const char *text, GPtrArray *formulas);
/* Text and the formulas that its tokens stand for by turns, beginning with text. */
GStrv bl_markdown_restore_formulas(const char *text, const GPtrArray *formulas);
/* What "&le;" or "&#8804;" stands for. An unknown name stays as it is. */
char *bl_markdown_entity_text(const char *entity);

/* Shows what a reader had to guess: the encoding, and which doubtful rows are points. It emits
 * "changed" when the user corrects one. */
#pragma once

#include "table/table.h"

#include <adwaita.h>

#define BL_TYPE_GUESS_EDITOR (bl_guess_editor_get_type())
G_DECLARE_FINAL_TYPE(BlGuessEditor, bl_guess_editor, BL, GUESS_EDITOR, GtkBox)

/* Adds the list of encodings. `guessed` is NULL if none could be detected. */
void bl_guess_editor_offer_encodings(BlGuessEditor *self, const char *guessed);
void bl_guess_editor_show_rows(BlGuessEditor *self, const BlTable *table);

/* NULL unless one is chosen. */
const char *bl_guess_editor_encoding(BlGuessEditor *self);
/* A new list of BlRuling. */
GArray *bl_guess_editor_rulings(BlGuessEditor *self);

#pragma once

#include "io/dataset.h"

/* What a file or a paste turned out to hold: exactly one of the two. */
typedef struct {
    BlScene *scene;
    BlTable *table;
} BlInput;

/* The text is UTF-8, with any line ends. */
BlInput *bl_input_from_text(const char *text, GError **error);
BlInput *bl_input_from_bytes(GBytes *bytes, GError **error);
/* The path "-" is standard input. */
BlInput *bl_input_from_file(const char *path, GError **error);
void bl_input_free(BlInput *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlInput, bl_input_free)

#pragma once

#include <glib.h>

/* Appends any text so that LaTeX prints it, and runs none of it. */
void bl_latex_add_text(GString *latex, const char *text);

gboolean bl_latex_can_name_file(const char *path);
/* For \input or \includegraphics. The path must pass that test. */
void bl_latex_add_file_name(GString *latex, const char *path);

/* A tabular in small type, as a paragraph of its own. */
char *bl_latex_table(const char *columns, const char *rows);

/* File choosers and message boxes. Their API differs between GTK releases, so they are all here. */
#pragma once

#include <gtk/gtk.h>

/* Not called when the user cancels, or when the parent has gone. */
typedef void (*BlPathChosen)(GtkWindow *parent, const char *path);

void bl_choose_file_to_open(GtkWindow *parent, const char *title, BlPathChosen chosen);
/* A name with no extension gets the suggestion's; with `insist`, so does a name with another. */
void bl_choose_file_to_save(GtkWindow *parent, const char *title, const char *suggestion,
                            gboolean insist, BlPathChosen chosen);

/* The body is shown as it is, never as markup. */
void bl_show_message(GtkWindow *parent, const char *heading, const char *body);
/* `answered` is not called on Cancel. */
void bl_ask_to_save(GtkWindow *parent, void (*answered)(GtkWindow *parent, gboolean save));

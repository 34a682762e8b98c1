/* File choosers and message boxes. Their API differs between GTK releases, so they are all here.
 * A dialog's answer arrives once the dialog has gone, so the callback may close the parent. It does
 * not arrive if the owner or the parent has gone first. */
#pragma once

#include "editing/files/asker.h"

#include <gtk/gtk.h>

void bl_choose_file_to_open(GtkWindow *parent, const char *title, BlFileChosen chosen,
                            gpointer owner);
void bl_choose_folder(GtkWindow *parent, const char *title, BlFileChosen chosen, gpointer owner);
/* The suggestion's extension is added to a name that has none. With `force_extension`, it is also
 * added to a name that has a different one. */
void bl_choose_file_to_save(gpointer parent, const char *title, const char *suggestion,
                            gboolean force_extension, BlFileChosen chosen, gpointer owner);

/* The text is shown as it is, never as markup. */
void bl_show_message(gpointer parent, const char *heading, const char *body);
void bl_show_long_text(GtkWindow *parent, const char *title, const char *text);

void bl_ask_to_save(gpointer parent, const BlSaveQuestion *question, BlAnswered answered,
                    gpointer owner);
/* `verb` is on the button that answers BL_ANSWER_DISCARD. */
void bl_ask_to_discard(GtkWindow *parent, const char *heading, const char *body, const char *verb,
                       BlAnswered answered, gpointer owner);

#define BL_ASKER(window)                                                                           \
    (&(BlAsker){window, bl_show_message, bl_ask_to_save, bl_choose_file_to_save})

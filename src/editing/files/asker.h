/* How code without widgets asks the user. An answer arrives later, from the main loop. */
#pragma once

#include <gio/gio.h>

/* The file is NULL when the user cancelled. */
typedef void (*BlFileChosen)(gpointer owner, GFile *file);

typedef enum {
    BL_ANSWER_CANCEL,
    BL_ANSWER_DISCARD,
    BL_ANSWER_SAVE,
} BlAnswer;

typedef void (*BlAnswered)(gpointer owner, BlAnswer answer);

typedef struct {
    const char *heading, *body;
    const char *verb; /* on the button that answers BL_ANSWER_SAVE */
    gboolean offers_discarding;
} BlSaveQuestion;

typedef struct {
    gpointer parent; /* a GObject, such as a window, which each function gets */
    void (*show_message)(gpointer parent, const char *heading, const char *body);
    void (*ask_to_save)(gpointer parent, const BlSaveQuestion *question, BlAnswered answered,
                        gpointer owner);
    void (*choose_file_to_save)(gpointer parent, const char *title, const char *suggestion,
                                gboolean force_extension, BlFileChosen chosen, gpointer owner);
} BlAsker;

/* A copy whose parent is a weak pointer. Clear that before the copy goes. */
static inline void bl_asker_keep(BlAsker *copy, const BlAsker *asker)
{
    *copy = *asker;
    if (copy->parent)
        g_object_add_weak_pointer(copy->parent, &copy->parent);
}

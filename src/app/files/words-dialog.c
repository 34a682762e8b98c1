#include "app/files/words-dialog.h"

#include "config.h"
#include "core/text.h"

#include <adwaita.h>

#define TEXT_COUNT (BL_N_WORDS + BL_N_NAMES - 1) /* the name of the file cannot be edited */
/* An entry would cut longer text short, and is slow with it. */
#define LONGEST_EDITABLE 20000

/* The dialog's entries have the ids that the texts have in a scene file. */
static const char *key_of(int index)
{
    return index < BL_N_WORDS ? bl_words_keys[index] : bl_name_keys[index - BL_N_WORDS + BL_NAME_X];
}

static GRefString **text_of(BlScene *scene, int index)
{
    return index < BL_N_WORDS ? &scene->words.text[index]
                              : &scene->data.names[index - BL_N_WORDS + BL_NAME_X];
}

static void on_apply(BlDocument *document, GtkWidget *button)
{
    GtkRoot *dialog = gtk_widget_get_root(button);
    BlScene *draft = bl_document_draft(document);
    for (int i = 0; i < TEXT_COUNT; i++) {
        GtkEditable *entry = g_object_get_data(G_OBJECT(dialog), key_of(i));
        const char *typed = gtk_editable_get_text(entry);
        if (gtk_editable_get_editable(entry) && g_strcmp0(typed, *text_of(draft, i)) != 0)
            bl_text_assign(text_of(draft, i), typed);
    }
    bl_document_commit(document, draft);
    gtk_window_destroy(GTK_WINDOW(dialog));
}

void bl_words_dialog_present(GtkWindow *parent, BlDocument *document)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(RESOURCES "/words-dialog.ui");
    g_autoptr(BlScene) scene = bl_document_draft(document);
    GObject *dialog = gtk_builder_get_object(builder, "dialog");
    for (int i = 0; i < TEXT_COUNT; i++) {
        GtkEditable *entry = GTK_EDITABLE(gtk_builder_get_object(builder, key_of(i)));
        const char *text = *text_of(scene, i) ? *text_of(scene, i) : "";
        g_autofree char *excerpt = strlen(text) > LONGEST_EDITABLE ? bl_text_excerpt(text) : NULL;
        gtk_editable_set_text(entry, excerpt ? excerpt : text);
        gtk_editable_set_editable(entry, !excerpt);
        g_object_set_data(dialog, key_of(i), entry);
    }
    bl_watch(gtk_builder_get_object(builder, "apply"), "clicked", G_CALLBACK(on_apply), document);
    gtk_window_set_transient_for(GTK_WINDOW(dialog), parent);
    gtk_window_set_focus(GTK_WINDOW(dialog), g_object_get_data(dialog, key_of(BL_WORDS_TITLE)));
    gtk_window_present(GTK_WINDOW(dialog));
}

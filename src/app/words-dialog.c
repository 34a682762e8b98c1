#include "app/words-dialog.h"

#include "config.h"
#include "io/scene-file.h"

#include <adwaita.h>

/* The dialog's entries have the ids that the texts have in a scene file. */
static GtkEditable *entry_for(GtkBuilder *builder, BlTextId id)
{
    return GTK_EDITABLE(gtk_builder_get_object(builder, bl_scene_text_keys[id]));
}

static void on_apply(BlDocument *document, GtkWidget *button)
{
    GtkRoot *dialog = gtk_widget_get_root(button);
    BlScene *draft = bl_document_draft(document);
    for (BlTextId id = 0; id < BL_N_TEXTS; id++)
        bl_scene_set_text(
            draft, id,
            gtk_editable_get_text(g_object_get_data(G_OBJECT(dialog), bl_scene_text_keys[id])));
    bl_document_commit(document, draft);
    gtk_window_destroy(GTK_WINDOW(dialog));
}

void bl_words_dialog_present(GtkWindow *parent, BlDocument *document)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(RESOURCES "/words-dialog.ui");
    GObject *dialog = gtk_builder_get_object(builder, "dialog");
    for (BlTextId id = 0; id < BL_N_TEXTS; id++) {
        const char *text = bl_document_scene(document)->text[id];
        gtk_editable_set_text(entry_for(builder, id), text ? text : "");
        g_object_set_data(dialog, bl_scene_text_keys[id], entry_for(builder, id));
    }
    g_signal_connect_object(gtk_builder_get_object(builder, "apply"), "clicked",
                            G_CALLBACK(on_apply), document, G_CONNECT_SWAPPED);
    gtk_window_set_transient_for(GTK_WINDOW(dialog), parent);
    gtk_window_set_focus(GTK_WINDOW(dialog), GTK_WIDGET(entry_for(builder, BL_TEXT_TITLE)));
    gtk_window_present(GTK_WINDOW(dialog));
}

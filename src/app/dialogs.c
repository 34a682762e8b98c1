#include "app/dialogs.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#define CHOOSER_KEY "boundlab-file-chooser"

typedef struct {
    GtkWindow *parent;
    GtkFileChooserNative *chooser;
    BlPathChosen chosen;
    char *extension;
    gboolean insist;
} Choice;

static void free_choice(gpointer data)
{
    Choice *choice = data;
    gtk_native_dialog_destroy(GTK_NATIVE_DIALOG(choice->chooser));
    g_object_unref(choice->chooser);
    g_free(choice->extension);
    g_free(choice);
}

/* NULL when the longer name is taken, as nobody has agreed to replace that file. */
static char *with_extension(const char *path, const Choice *choice)
{
    const char *extension = choice->extension;
    const gboolean has_own = !choice->insist && strchr(strrchr(path, G_DIR_SEPARATOR), '.');
    g_autofree char *lower = g_ascii_strdown(path, -1);
    g_autofree char *portal = g_build_filename(g_get_user_runtime_dir(), "doc", NULL);
    /* The portal grants access to exactly the name that was chosen. */
    if (!extension || has_own || g_str_has_suffix(lower, extension) ||
        g_str_has_prefix(path, portal))
        return g_strdup(path);
    g_autofree char *longer = g_strconcat(path, extension, NULL);
    return g_file_test(longer, G_FILE_TEST_EXISTS) ? NULL : g_steal_pointer(&longer);
}

static void on_chooser_response(Choice *choice, int response)
{
    g_autoptr(GFile) file = response == GTK_RESPONSE_ACCEPT
                                ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(choice->chooser))
                                : NULL;
    const char *picked = file ? g_file_peek_path(file) : NULL;
    g_autofree char *path = picked ? with_extension(picked, choice) : NULL;
    const Choice done = *choice;
    g_object_set_data(G_OBJECT(choice->parent), CHOOSER_KEY, NULL);
    if (path)
        done.chosen(done.parent, path);
    else if (picked)
        bl_show_message(done.parent, _("Nothing was written"),
                        _("A file of that name, with the extension added, exists already. Type the "
                          "full name to replace it."));
    else if (file)
        bl_show_message(done.parent, _("That place cannot be used"),
                        _("Choose a file on this computer."));
}

/* The parent owns the chooser, so that it goes when the parent does. */
static Choice *begin_choice(GtkWindow *parent, const char *title, GtkFileChooserAction action,
                            BlPathChosen chosen)
{
    Choice *choice = g_new0(Choice, 1);
    choice->parent = parent;
    choice->chosen = chosen;
    choice->chooser = gtk_file_chooser_native_new(title, parent, action, NULL, NULL);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(choice->chooser), TRUE);
    g_signal_connect_swapped(choice->chooser, "response", G_CALLBACK(on_chooser_response), choice);
    g_object_set_data_full(G_OBJECT(parent), CHOOSER_KEY, choice, free_choice);
    return choice;
}

void bl_choose_file_to_open(GtkWindow *parent, const char *title, BlPathChosen chosen)
{
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(
        begin_choice(parent, title, GTK_FILE_CHOOSER_ACTION_OPEN, chosen)->chooser));
}

void bl_choose_file_to_save(GtkWindow *parent, const char *title, const char *suggestion,
                            gboolean insist, BlPathChosen chosen)
{
    Choice *choice = begin_choice(parent, title, GTK_FILE_CHOOSER_ACTION_SAVE, chosen);
    g_autofree char *name = g_strdelimit(g_strdup(suggestion), "/\n", '-');
    choice->insist = insist;
    choice->extension = g_strdup(strrchr(name, '.'));
    gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(choice->chooser), name);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(choice->chooser));
}

static AdwMessageDialog *message_new(GtkWindow *parent, const char *heading, const char *body)
{
    GtkWidget *dialog = adw_message_dialog_new(parent, heading, body);
    gtk_window_set_destroy_with_parent(GTK_WINDOW(dialog), TRUE);
    return ADW_MESSAGE_DIALOG(dialog);
}

void bl_show_message(GtkWindow *parent, const char *heading, const char *body)
{
    g_autofree char *valid = g_utf8_make_valid(body, -1);
    AdwMessageDialog *dialog = message_new(parent, heading, valid);
    adw_message_dialog_add_response(dialog, "close", _("_Close"));
    adw_message_dialog_set_default_response(dialog, "close");
    gtk_window_present(GTK_WINDOW(dialog));
}

static void on_save_response(GtkWindow *dialog, const char *response, gpointer answered)
{
    GtkWindow *parent = gtk_window_get_transient_for(dialog);
    if (parent && !g_str_equal(response, "close"))
        ((void (*)(GtkWindow *, gboolean))answered)(parent, g_str_equal(response, "save"));
}

void bl_ask_to_save(GtkWindow *parent, void (*answered)(GtkWindow *parent, gboolean save))
{
    AdwMessageDialog *dialog =
        message_new(parent, _("Save changes?"), _("This scene has changes that are not saved."));
    adw_message_dialog_add_responses(dialog, "close", _("_Cancel"), "discard", _("_Discard"),
                                     "save", _("_Save"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "save");
    g_signal_connect(dialog, "response", G_CALLBACK(on_save_response), answered);
    gtk_window_present(GTK_WINDOW(dialog));
}

#include "app/files/dialogs.h"

#include "io/file.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#define CHOOSER_KEY "boundlab-file-chooser"
#define LONGEST_PARAGRAPH 2000 /* bytes; a text view lays out a paragraph at a time */

/* An answer on its way to the owner. */
typedef struct {
    gpointer owner, parent; /* weak */
    BlFileChosen chosen;
    GFile *file;
    BlAnswered answered;
    BlAnswer answer;
} Reply;

static Reply *reply_new(GtkWindow *parent, gpointer owner)
{
    Reply *reply = g_rc_box_new0(Reply);
    g_set_weak_pointer(&reply->owner, owner);
    g_set_weak_pointer(&reply->parent, parent);
    return reply;
}

static void clear_reply(gpointer data)
{
    Reply *reply = data;
    g_clear_weak_pointer(&reply->owner);
    g_clear_weak_pointer(&reply->parent);
    g_clear_object(&reply->file);
}

static void unref_reply(gpointer reply)
{
    g_rc_box_release_full(reply, clear_reply);
}

static gboolean deliver(gpointer data)
{
    const Reply *reply = data;
    if (!reply->owner || !reply->parent)
        return G_SOURCE_REMOVE;
    if (reply->chosen)
        reply->chosen(reply->owner, reply->file);
    else
        reply->answered(reply->owner, reply->answer);
    return G_SOURCE_REMOVE;
}

static void deliver_later(Reply *reply)
{
    g_idle_add_full(G_PRIORITY_DEFAULT, deliver, g_rc_box_acquire(reply), unref_reply);
}

typedef struct {
    GtkFileChooserNative *chooser;
    Reply *reply;
    char *extension;
    gboolean force_extension;
} Choice;

static void free_choice(gpointer data)
{
    Choice *choice = data;
    gtk_native_dialog_destroy(GTK_NATIVE_DIALOG(choice->chooser));
    g_object_unref(choice->chooser);
    unref_reply(choice->reply);
    g_free(choice->extension);
    g_free(choice);
}

static AdwMessageDialog *message_new(GtkWindow *parent, const char *heading, const char *body)
{
    GtkWidget *dialog = adw_message_dialog_new(parent, heading, body);
    gtk_window_set_destroy_with_parent(GTK_WINDOW(dialog), TRUE);
    return ADW_MESSAGE_DIALOG(dialog);
}

static void on_response(GtkWindow *dialog, const char *response, Reply *reply)
{
    reply->answer = g_str_equal(response, "save")      ? BL_ANSWER_SAVE
                    : g_str_equal(response, "discard") ? BL_ANSWER_DISCARD
                                                       : BL_ANSWER_CANCEL;
    if (reply->answer == BL_ANSWER_CANCEL)
        g_clear_object(&reply->file);
    deliver_later(reply);
    /* Closing the dialog would answer a second time. */
    g_signal_handlers_disconnect_by_data(dialog, reply);
}

static void release_reply(gpointer reply, G_GNUC_UNUSED GClosure *closure)
{
    unref_reply(reply);
}

/* Takes the reply. `verb` is on the button that answers BL_ANSWER_DISCARD. */
static void ask_to_discard(Reply *reply, const char *heading, const char *body, const char *verb)
{
    AdwMessageDialog *dialog = message_new(reply->parent, heading, body);
    adw_message_dialog_add_responses(dialog, "close", _("_Cancel"), "discard", verb, NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    g_signal_connect_data(dialog, "response", G_CALLBACK(on_response), reply, release_reply, 0);
    gtk_window_present(GTK_WINDOW(dialog));
}

static gboolean lacks_extension(GFile *file, const Choice *choice)
{
    g_autofree char *name = g_file_get_basename(file);
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return choice->extension && (choice->force_extension || !strchr(name, '.')) &&
           !g_str_has_suffix(lower, choice->extension) && !bl_file_is_granted_alone(file);
}

static void on_chooser_response(Choice *choice, int response)
{
    Reply *reply = choice->reply;
    g_autoptr(GFile) file = response == GTK_RESPONSE_ACCEPT
                                ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(choice->chooser))
                                : NULL;
    const char *picked = file ? g_file_peek_path(file) : NULL;
    const gboolean is_renamed = picked && lacks_extension(file, choice);
    if (picked) {
        g_autofree char *path = g_strconcat(picked, is_renamed ? choice->extension : "", NULL);
        reply->file = g_file_new_for_path(path);
    } else if (file) {
        bl_show_message(reply->parent, _("That location cannot be used"),
                        _("Choose a file on this computer."));
    }
    /* The chooser has asked only about the name that was typed. */
    if (is_renamed && g_file_query_exists(reply->file, NULL)) {
        g_autofree char *name = bl_file_display_name(reply->file);
        g_autofree char *heading = g_strdup_printf(_("Replace “%s”?"), name);
        ask_to_discard(g_rc_box_acquire(reply), heading,
                       _("A file of that name exists already, and its contents would be lost."),
                       _("_Replace"));
    } else {
        deliver_later(reply);
    }
    g_object_set_data(reply->parent, CHOOSER_KEY, NULL);
}

/* The parent owns the chooser, so that it goes when the parent does. */
static Choice *begin_choice(GtkWindow *parent, const char *title, GtkFileChooserAction action,
                            BlFileChosen chosen, gpointer owner)
{
    const Choice *replaced = g_object_get_data(G_OBJECT(parent), CHOOSER_KEY);
    if (replaced)
        deliver_later(replaced->reply);
    Choice *choice = g_new0(Choice, 1);
    choice->reply = reply_new(parent, owner);
    choice->reply->chosen = chosen;
    choice->chooser = gtk_file_chooser_native_new(title, parent, action, NULL, NULL);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(choice->chooser), TRUE);
    g_signal_connect_swapped(choice->chooser, "response", G_CALLBACK(on_chooser_response), choice);
    g_object_set_data_full(G_OBJECT(parent), CHOOSER_KEY, choice, free_choice);
    return choice;
}

void bl_choose_file_to_open(GtkWindow *parent, const char *title, BlFileChosen chosen,
                            gpointer owner)
{
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(
        begin_choice(parent, title, GTK_FILE_CHOOSER_ACTION_OPEN, chosen, owner)->chooser));
}

void bl_choose_folder(GtkWindow *parent, const char *title, BlFileChosen chosen, gpointer owner)
{
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(
        begin_choice(parent, title, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, chosen, owner)
            ->chooser));
}

void bl_choose_file_to_save(gpointer parent, const char *title, const char *suggestion,
                            gboolean force_extension, BlFileChosen chosen, gpointer owner)
{
    Choice *choice = begin_choice(parent, title, GTK_FILE_CHOOSER_ACTION_SAVE, chosen, owner);
    g_autofree char *name = bl_file_name_from(suggestion);
    choice->force_extension = force_extension;
    choice->extension = g_strdup(strrchr(name, '.'));
    gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(choice->chooser), name);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(choice->chooser));
}

void bl_show_message(gpointer parent, const char *heading, const char *body)
{
    g_autofree char *valid = g_utf8_make_valid(body, -1);
    AdwMessageDialog *dialog = message_new(parent, heading, valid);
    adw_message_dialog_add_response(dialog, "close", _("_Close"));
    adw_message_dialog_set_default_response(dialog, "close");
    gtk_window_present(GTK_WINDOW(dialog));
}

static char *in_short_paragraphs(const char *text)
{
    GString *broken = g_string_new(NULL);
    for (int length = 0; *text; text++) {
        const gboolean starts_character = (*text & 0xc0) != 0x80;
        if (length > (*text == ' ' ? 1 : 2) * LONGEST_PARAGRAPH && starts_character) {
            g_string_append_c(broken, '\n');
            length = 0;
        }
        g_string_append_c(broken, *text);
        length = *text == '\n' ? 0 : length + 1;
    }
    return g_string_free(broken, FALSE);
}

void bl_show_long_text(GtkWindow *parent, const char *title, const char *text)
{
    g_autofree char *shown = in_short_paragraphs(text);
    GtkTextView *view =
        g_object_new(GTK_TYPE_TEXT_VIEW, "editable", FALSE, "wrap-mode", GTK_WRAP_WORD_CHAR,
                     "left-margin", 12, "right-margin", 12, "top-margin", 12, NULL);
    gtk_text_buffer_set_text(gtk_text_view_get_buffer(view), shown, -1);
    GtkWidget *window = g_object_new(
        GTK_TYPE_WINDOW, "title", title, "transient-for", parent, "destroy-with-parent", TRUE,
        "default-width", 620, "default-height", 480, "titlebar", adw_header_bar_new(), "child",
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, NULL), NULL);
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(keys),
                                         gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                                                          gtk_named_action_new("window.close")));
    gtk_widget_add_controller(window, keys);
    gtk_window_present(GTK_WINDOW(window));
}

void bl_ask_to_save(gpointer parent, const BlSaveQuestion *question, BlAnswered answered,
                    gpointer owner)
{
    Reply *reply = reply_new(parent, owner);
    reply->answered = answered;
    g_autofree char *body = g_utf8_make_valid(question->body, -1);
    AdwMessageDialog *dialog = message_new(parent, question->heading, body);
    adw_message_dialog_add_response(dialog, "close", _("_Cancel"));
    if (question->offers_discarding) {
        adw_message_dialog_add_response(dialog, "discard", _("_Discard"));
        adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    }
    adw_message_dialog_add_response(dialog, "save", question->verb);
    adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "save");
    g_signal_connect_data(dialog, "response", G_CALLBACK(on_response), reply, release_reply, 0);
    gtk_window_present(GTK_WINDOW(dialog));
}

void bl_ask_to_discard(GtkWindow *parent, const char *heading, const char *body, const char *verb,
                       BlAnswered answered, gpointer owner)
{
    Reply *reply = reply_new(parent, owner);
    reply->answered = answered;
    ask_to_discard(reply, heading, body, verb);
}

#include "app/data/guess-editor.h"

#include "app/data/mapping-editor.h"
#include "editing/signals.h"

#include <glib/gi18n.h>

#define MOST_ROWS 8

/* What spreadsheets write as plain CSV in each part of the world. */
static const struct {
    const char *id, *name;
} encodings[] = {
    {"WINDOWS-1252", N_("Western European")},
    {"MACINTOSH", N_("Western European, from an old Mac")},
    {"WINDOWS-1250", N_("Central European")},
    {"WINDOWS-1257", N_("Baltic")},
    {"WINDOWS-1251", N_("Cyrillic")},
    {"WINDOWS-1253", N_("Greek")},
    {"WINDOWS-1254", N_("Turkish")},
    {"WINDOWS-1255", N_("Hebrew")},
    {"WINDOWS-1256", N_("Arabic")},
    {"WINDOWS-1258", N_("Vietnamese")},
    {"CP874", N_("Thai")},
    {"GB18030", N_("Chinese, simplified")},
    {"CP950", N_("Chinese, traditional")},
    {"CP932", N_("Japanese")},
    {"CP949", N_("Korean")},
    {"UTF-16LE", N_("Unicode")},
};

struct _BlGuessEditor {
    GtkBox parent;
    GtkDropDown *encoding; /* its first entry is the guess; NULL unless it is offered */
    char *guessed;
    GtkCheckButton *checks[MOST_ROWS];
    int lines[MOST_ROWS];
    int row_count;
    gboolean is_showing;
};

G_DEFINE_FINAL_TYPE(BlGuessEditor, bl_guess_editor, GTK_TYPE_BOX)

static guint changed_signal;

static void on_changed(BlGuessEditor *self)
{
    if (!self->is_showing)
        g_signal_emit(self, changed_signal, 0);
}

void bl_guess_editor_offer_encodings(BlGuessEditor *self, const char *guessed)
{
    g_autoptr(GtkStringList) entries = gtk_string_list_new(NULL);
    gtk_string_list_append(entries, guessed ? guessed : _("Choose one"));
    for (gsize i = 0; i < G_N_ELEMENTS(encodings); i++)
        gtk_string_list_take(entries,
                             g_strdup_printf("%s (%s)", _(encodings[i].name), encodings[i].id));
    self->guessed = g_strdup(guessed);
    self->encoding = bl_narrow_drop_down_new(_("Encoding"));
    gtk_drop_down_set_model(self->encoding, G_LIST_MODEL(entries));
    bl_watch(self->encoding, "notify::selected", G_CALLBACK(on_changed), self);
    GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
    gtk_box_append(row, gtk_label_new(_("Encoding")));
    gtk_box_append(row, GTK_WIDGET(self->encoding));
    gtk_box_prepend(GTK_BOX(self), GTK_WIDGET(row));
    gtk_widget_show(GTK_WIDGET(self));
}

static GtkCheckButton *add_check(BlGuessEditor *self)
{
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                     "max-width-chars", 12, "hexpand", TRUE, NULL);
    GtkCheckButton *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "child", label, NULL);
    bl_watch(check, "toggled", G_CALLBACK(on_changed), self);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(check));
    return check;
}

void bl_guess_editor_show_rows(BlGuessEditor *self, const BlTable *table)
{
    self->is_showing = TRUE;
    self->row_count = (int)MIN(table->rulings->len, MOST_ROWS);
    for (int i = 0; i < self->row_count; i++) {
        /* If there are too many, the last row is still among them. */
        const BlRuling *ruling = &g_array_index(
            table->rulings, BlRuling, i < MOST_ROWS - 1 ? i : (int)table->rulings->len - 1);
        /* Translators: the row's first cells follow. */
        g_autofree char *text =
            g_strdup_printf(_("Count line %d as a point:\n%s"), ruling->line, ruling->cells);
        self->checks[i] = self->checks[i] ? self->checks[i] : add_check(self);
        self->lines[i] = ruling->line;
        gtk_label_set_label(GTK_LABEL(gtk_check_button_get_child(self->checks[i])), text);
        gtk_accessible_update_property(GTK_ACCESSIBLE(self->checks[i]),
                                       GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
        gtk_check_button_set_active(self->checks[i], ruling->is_point);
    }
    for (int i = 0; i < MOST_ROWS && self->checks[i]; i++)
        gtk_widget_set_visible(GTK_WIDGET(self->checks[i]), i < self->row_count);
    gtk_widget_set_visible(GTK_WIDGET(self), self->encoding || self->row_count > 0);
    self->is_showing = FALSE;
}

const char *bl_guess_editor_encoding(BlGuessEditor *self)
{
    const guint chosen = self->encoding ? gtk_drop_down_get_selected(self->encoding) : 0;
    return chosen > 0 && chosen <= G_N_ELEMENTS(encodings) ? encodings[chosen - 1].id
                                                           : self->guessed;
}

GArray *bl_guess_editor_rulings(BlGuessEditor *self)
{
    GArray *rulings = g_array_new(FALSE, FALSE, sizeof(BlRuling));
    for (int i = 0; i < self->row_count; i++)
        g_array_append_vals(
            rulings,
            &(BlRuling){self->lines[i], gtk_check_button_get_active(self->checks[i]), NULL}, 1);
    return rulings;
}

static void bl_guess_editor_dispose(GObject *object)
{
    BlGuessEditor *self = BL_GUESS_EDITOR(object);
    self->is_showing = TRUE; /* the list loses its entries as it goes */
    g_clear_pointer(&self->guessed, g_free);
    G_OBJECT_CLASS(bl_guess_editor_parent_class)->dispose(object);
}

static void bl_guess_editor_class_init(BlGuessEditorClass *class)
{
    G_OBJECT_CLASS(class)->dispose = bl_guess_editor_dispose;
    changed_signal = bl_signal_new(BL_TYPE_GUESS_EDITOR, "changed");
}

static void bl_guess_editor_init(BlGuessEditor *self)
{
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, "visible", FALSE,
                 NULL);
}

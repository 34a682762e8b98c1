#include "app/export/option-rows.h"

#include "editing/signals.h"
#include "io/number.h"

#include <glib/gi18n.h>

BlRows bl_rows_begin(const BlRows *like, GtkBox *box, const char *title)
{
    const BlRows rows = {ADW_PREFERENCES_GROUP(adw_preferences_group_new()), like->changed,
                         like->owner};
    adw_preferences_group_set_title(rows.group, title ? title : "");
    gtk_box_append(box, GTK_WIDGET(rows.group));
    return rows;
}

void bl_rows_listen(const BlRows *rows, gpointer object, const char *signal)
{
    bl_watch(object, signal, rows->changed, rows->owner);
}

AdwComboRow *bl_rows_add_choice(const BlRows *rows, const char *title, const BlChoice *choices)
{
    g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
    for (; choices && choices->id; choices++)
        gtk_string_list_append(names, _(choices->name));
    AdwComboRow *row = g_object_new(ADW_TYPE_COMBO_ROW, "title", title, "model", names, NULL);
    adw_preferences_group_add(rows->group, GTK_WIDGET(row));
    bl_rows_listen(rows, row, "notify::selected");
    return row;
}

static AdwActionRow *add_row(const BlRows *rows, const char *title, GtkWidget *beside,
                             GtkWidget *control)
{
    AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, NULL);
    if (beside)
        adw_action_row_add_suffix(row, beside);
    adw_action_row_add_suffix(row, control);
    gtk_widget_set_valign(control, GTK_ALIGN_CENTER);
    gtk_accessible_update_property(GTK_ACCESSIBLE(control), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                   -1);
    adw_preferences_group_add(rows->group, GTK_WIDGET(row));
    return row;
}

void bl_rows_add(const BlRows *rows, const char *title, GtkWidget *control)
{
    add_row(rows, title, NULL, control);
}

GtkSwitch *bl_rows_add_switch(const BlRows *rows, const char *title)
{
    GtkWidget *control = gtk_switch_new();
    adw_action_row_set_activatable_widget(add_row(rows, title, NULL, control), control);
    bl_rows_listen(rows, control, "notify::active");
    return GTK_SWITCH(control);
}

GtkEntry *bl_rows_add_entry(const BlRows *rows, const char *title, const char *placeholder)
{
    GtkEntry *entry = g_object_new(GTK_TYPE_ENTRY, "placeholder-text", placeholder, NULL);
    bl_rows_add(rows, title, GTK_WIDGET(entry));
    bl_rows_listen(rows, entry, "changed");
    return entry;
}

/* Either decimal mark will do, and what is no number changes nothing. */
static int read_typed(GtkSpinButton *number, double *value)
{
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(number))));
    const BlNumber typed = bl_number_read(text, BL_MARK_UNKNOWN);
    *value = typed.valid ? typed.value : gtk_spin_button_get_value(number);
    return TRUE;
}

/* A number that is left to Boundlab is not known here, so none is shown. */
static gboolean blank_if_automatic(GtkSpinButton *number, GtkCheckButton *automatic)
{
    if (gtk_check_button_get_active(automatic))
        gtk_editable_set_text(GTK_EDITABLE(number), "");
    return gtk_check_button_get_active(automatic);
}

static void show_again(GtkSpinButton *number)
{
    gtk_spin_button_set_value(number, gtk_spin_button_get_value(number));
}

static GtkSpinButton *add_number(const BlRows *rows, const char *title, GtkWidget *beside,
                                 GtkWidget *number)
{
    gtk_editable_set_width_chars(GTK_EDITABLE(number), 5);
    gtk_spin_button_set_numeric(GTK_SPIN_BUTTON(number), FALSE);
    g_signal_connect(number, "input", G_CALLBACK(read_typed), NULL);
    add_row(rows, title, beside, number);
    bl_rows_listen(rows, number, "value-changed");
    return GTK_SPIN_BUTTON(number);
}

GtkSpinButton *bl_rows_add_number(const BlRows *rows, const char *title, double least, double most,
                                  double step)
{
    return add_number(rows, title, NULL, gtk_spin_button_new_with_range(least, most, step));
}

BlOptionalNumber bl_rows_add_optional(const BlRows *rows, const char *title, double least,
                                      double most, double step)
{
    /* Translators: short for "automatic". */
    GtkWidget *automatic =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "label", _("Auto"), "active", TRUE, NULL);
    GtkWidget *number = gtk_spin_button_new_with_range(least, most, step);
    g_object_bind_property(automatic, "active", number, "sensitive",
                           G_BINDING_SYNC_CREATE | G_BINDING_INVERT_BOOLEAN);
    gtk_accessible_update_property(GTK_ACCESSIBLE(automatic), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   title, -1);
    g_signal_connect_object(number, "output", G_CALLBACK(blank_if_automatic), automatic, 0);
    bl_watch(automatic, "toggled", G_CALLBACK(show_again), number);
    show_again(GTK_SPIN_BUTTON(number));
    bl_rows_listen(rows, automatic, "toggled");
    return (BlOptionalNumber){add_number(rows, title, automatic, number),
                              GTK_CHECK_BUTTON(automatic)};
}

double bl_optional_number_get(BlOptionalNumber optional)
{
    return gtk_check_button_get_active(optional.automatic)
               ? 0
               : gtk_spin_button_get_value(optional.number);
}

void bl_optional_number_set(BlOptionalNumber optional, double value)
{
    gtk_check_button_set_active(optional.automatic, value == 0);
    if (value > 0)
        gtk_spin_button_set_value(optional.number, value);
}

void bl_row_set_visible(gpointer control, gboolean visible)
{
    gtk_widget_set_visible(gtk_widget_get_ancestor(control, GTK_TYPE_LIST_BOX_ROW), visible);
}

void bl_rows_commit_typing(GtkWidget *widget)
{
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(widget));
    GtkWidget *number = focus ? gtk_widget_get_ancestor(focus, GTK_TYPE_SPIN_BUTTON) : NULL;
    if (number)
        gtk_spin_button_update(GTK_SPIN_BUTTON(number));
}

#include "app/controls/choosers.h"

#include "app/views/appearance.h"
#include "editing/actions/actions.h"

#include <glib/gi18n.h>

/* The user's own points come first, and then the draws from them. */
static const BlSource *source_at(guint position)
{
    const BlSource *const own[] = {NULL, &bl_source_population};
    return position < G_N_ELEMENTS(own) ? own[position]
                                        : bl_source_at((int)(position - G_N_ELEMENTS(own)));
}

static void show_source(GtkDropDown *chooser, G_GNUC_UNUSED GParamSpec *spec, BlDocument *document)
{
    const BlSource *source = bl_document_scene(document)->data.source;
    guint position = 0;
    while (source_at(position) != source)
        position++;
    gtk_drop_down_set_selected(chooser, position);
}

static void on_source_chosen(GtkDropDown *chooser, G_GNUC_UNUSED GParamSpec *spec,
                             BlDocument *document)
{
    const BlSource *source = source_at(gtk_drop_down_get_selected(chooser));
    if (source == bl_document_scene(document)->data.source)
        return;
    if (source == &bl_source_population && !bl_document_is_in_lesson(document))
        bl_make_world(document);
    else
        gtk_widget_activate_action(GTK_WIDGET(chooser), "win.source", "s",
                                   source ? source->id : "");
    show_source(chooser, NULL, document); /* which may have refused */
}

GtkWidget *bl_source_chooser_new(BlDocument *document)
{
    GtkStringList *names = gtk_string_list_new((const char *[]){_("Your own points"), NULL});
    for (guint i = 1; source_at(i); i++)
        gtk_string_list_append(names, _(source_at(i)->name));
    GtkWidget *chooser = gtk_drop_down_new(G_LIST_MODEL(names), NULL);
    bl_set_accessible_label(chooser, _("Source of the points"));
    show_source(GTK_DROP_DOWN(chooser), NULL, document);
    bl_document_watch(document, "scene", G_CALLBACK(show_source), chooser);
    g_signal_connect_object(chooser, "notify::selected", G_CALLBACK(on_source_chosen), document, 0);
    return chooser;
}

static void show_learner(GtkLabel *name, G_GNUC_UNUSED GParamSpec *spec, BlDocument *document)
{
    const char *current = _(bl_document_scene(document)->config.learner->name);
    if (!g_str_equal(gtk_label_get_label(name), current))
        gtk_label_set_label(name, current);
}

static void add_learner_menu(GtkMenuButton *button, G_GNUC_UNUSED gpointer data)
{
    if (gtk_menu_button_get_menu_model(button))
        return;
    g_autoptr(GMenu) menu = g_menu_new();
    for (int specialist = 0; specialist <= 1; specialist++) {
        g_autoptr(GMenu) section = g_menu_new();
        for (int i = 0; bl_learner_at(i); i++) {
            g_autofree char *action = g_strconcat("win.learner::", bl_learner_at(i)->id, NULL);
            if (bl_learner_at(i)->is_specialist == specialist)
                g_menu_append(section, _(bl_learner_at(i)->name), action);
        }
        if (specialist)
            g_menu_append(section, _(bl_setting_pick.name), "win.pick");
        g_menu_append_section(menu, specialist ? _("For specialists") : _("Common learners"),
                              G_MENU_MODEL(section));
    }
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
    /* Below the button, half of it would have to scroll. */
    gtk_popover_set_position(gtk_menu_button_get_popover(button), GTK_POS_RIGHT);
}

/* A drop-down list cannot have headings, so this is a menu that looks like one. */
GtkWidget *bl_learner_chooser_new(BlDocument *document)
{
    GtkWidget *name = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, NULL);
    GtkWidget *chooser = g_object_new(GTK_TYPE_MENU_BUTTON, "child", name, "always-show-arrow",
                                      TRUE, "hexpand", FALSE, NULL);
    gtk_widget_set_halign(gtk_widget_get_parent(name), GTK_ALIGN_FILL);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(chooser), add_learner_menu, NULL, NULL);
    bl_set_accessible_label(chooser, _("Learner"));
    show_learner(GTK_LABEL(name), NULL, document);
    bl_document_watch(document, "scene", G_CALLBACK(show_learner), name);
    return chooser;
}

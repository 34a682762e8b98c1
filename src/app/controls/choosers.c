#include "app/controls/choosers.h"

#include "app/views/appearance.h"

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
    gtk_widget_activate_action(GTK_WIDGET(chooser), "win.source", "s", source ? source->id : "");
    show_source(chooser, NULL, document); /* which may have refused */
}

static void show_learner(GtkDropDown *chooser, G_GNUC_UNUSED GParamSpec *spec, BlDocument *document)
{
    guint index = 0;
    while (!g_str_equal(bl_learner_at((int)index)->id,
                        bl_document_scene(document)->config.learner->id))
        index++;
    gtk_drop_down_set_selected(chooser, index);
}

static void on_learner_chosen(GtkDropDown *chooser, G_GNUC_UNUSED GParamSpec *spec,
                              BlDocument *document)
{
    const BlLearner *learner = bl_learner_at((int)gtk_drop_down_get_selected(chooser));
    if (!g_str_equal(learner->id, bl_document_scene(document)->config.learner->id))
        gtk_widget_activate_action(GTK_WIDGET(chooser), "win.learner", "s", learner->id);
}

typedef void (*Handler)(GtkDropDown *chooser, GParamSpec *spec, BlDocument *document);

/* Takes the names. */
static GtkWidget *chooser_new(BlDocument *document, GtkStringList *names, const char *label,
                              Handler show, Handler on_chosen)
{
    GtkWidget *chooser = gtk_drop_down_new(G_LIST_MODEL(names), NULL);
    bl_set_accessible_label(chooser, label);
    show(GTK_DROP_DOWN(chooser), NULL, document);
    bl_document_watch(document, "scene", G_CALLBACK(show), chooser);
    g_signal_connect_object(chooser, "notify::selected", G_CALLBACK(on_chosen), document, 0);
    return chooser;
}

GtkWidget *bl_source_chooser_new(BlDocument *document)
{
    GtkStringList *names = gtk_string_list_new((const char *[]){_("Your own points"), NULL});
    for (guint i = 1; source_at(i); i++)
        gtk_string_list_append(names, _(source_at(i)->name));
    return chooser_new(document, names, _("Source of the points"), show_source, on_source_chosen);
}

GtkWidget *bl_learner_chooser_new(BlDocument *document)
{
    GtkStringList *names = gtk_string_list_new(NULL);
    for (int i = 0; bl_learner_at(i); i++)
        gtk_string_list_append(names, _(bl_learner_at(i)->name));
    return chooser_new(document, names, _("Learner"), show_learner, on_learner_chosen);
}

#include "app/editor/sections.h"

#include "app/files/dialogs.h"
#include "views/set-names.h"

#include <glib/gi18n.h>

void bl_page_take_window(BlLessonPage *page, BlDocument *window)
{
    bl_document_commit_typing(window);
    const BlSet controls = page->view.controls;
    g_clear_pointer(&page->scene, bl_scene_unref);
    page->scene = bl_document_draft(window);
    bl_scene_clear_words(page->scene);
    page->view = *bl_document_view(window);
    page->view.controls = controls;
    page->view.is_default = page->view.awaits_answer = FALSE;
    page->view.hidden_bounds &= ~page->view.withheld_bounds;
    page->view.hidden_layers &= ~page->view.withheld_layers;
    page->view.withheld_bounds = page->view.withheld_layers = 0;
    page->view.withheld_quantity = NULL;
    /* To a student, everything on the page was fixed before they saw its points. */
    page->scene->hindsight = (BlHindsight){0};
    page->view.selected_late = FALSE;
}

gboolean bl_form_has_room(const BlForm *form, const BlScene *replaced, gpointer widget)
{
    const int count = bl_lesson_point_count(form->lesson) -
                      (replaced ? replaced->data.points->count : 0) +
                      bl_document_scene(form->window)->data.points->count;
    g_autofree char *cause = g_strdup_printf(
        _("The lesson would have more than the limit of %d points in all."), BL_MAX_LESSON_POINTS);
    if (count > BL_MAX_LESSON_POINTS)
        bl_show_message(GTK_WINDOW(gtk_widget_get_root(widget)),
                        _("There is no room for this scene"), cause);
    return count <= BL_MAX_LESSON_POINTS;
}

static void on_take(const BlForm *form, G_GNUC_UNUSED gpointer subject, GObject *button)
{
    if (!bl_form_has_room(form, bl_form_page(form)->scene, button))
        return;
    bl_page_take_window(bl_form_page(form), form->window);
    form->changed(form->owner, TRUE);
}

static void on_show(const BlForm *form, G_GNUC_UNUSED gpointer subject,
                    G_GNUC_UNUSED GObject *button)
{
    g_auto(BlPage) page = bl_lesson_model_page(form->lesson, form->page, NULL);
    bl_scene_clear_words(page.scene);
    page.view = bl_form_page(form)->view;
    bl_document_take_back(form->window);
    if (bl_document_is_in_lesson(form->window)) {
        bl_document_open(form->window, &page, &(BlOrigin){0});
        return;
    }
    bl_document_commit(form->window, bl_scene_copy(page.scene));
    bl_document_set_view(form->window, &page.view);
}

static void on_carry_on(const BlForm *form, G_GNUC_UNUSED gpointer subject, GObject *button)
{
    BlLessonPage *page = bl_form_page(form);
    const BlScene *earlier = g_hash_table_lookup(form->set_aside, page->id);
    if (gtk_check_button_get_active(GTK_CHECK_BUTTON(button)))
        g_hash_table_insert(form->set_aside, g_strdup(page->id), g_steal_pointer(&page->scene));
    else if (earlier)
        page->scene = bl_scene_ref(earlier);
    else
        page->scene = bl_lesson_model_page(form->lesson, form->page, NULL).scene;
    form->changed(form->owner, TRUE);
}

static GtkWidget *controls_new(const BlForm *form, const BlScene *scene)
{
    GtkFlowBox *columns = bl_form_columns();
    BlSet *controls = &bl_form_page(form)->view.controls;
    for (int i = 0; i < BL_SET_CAPACITY; i++)
        if (bl_control_id_at(i) && (i >= BL_CONTROL_SOURCE || bl_set_has(*controls, i) ||
                                    bl_setting_matters(bl_setting_at(i), scene)))
            bl_form_add_to_columns(columns, bl_form_member(form, bl_control_name(i), controls, i));
    return GTK_WIDGET(columns);
}

/* NULL when the page hides nothing. */
static char *describe_hidden(const BlViewState *view)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (int layer = 0; layer < BL_N_LAYERS; layer++)
        if (bl_set_has(view->hidden_layers, layer))
            g_string_append_printf(names, "%s%s", names->len ? "; " : "", _(bl_layers[layer].name));
    for (int bound = 0; bound < bl_bound_count(); bound++)
        if (bl_set_has(view->hidden_bounds, bound))
            g_string_append_printf(names, "%s%s", names->len ? "; " : "",
                                   _(bl_bound_at(bound)->name));
    g_string_replace(names, "_", "", 0); /* a menu's mnemonics */
    return names->len ? g_strdup_printf(_("This page hides: %s."), names->str) : NULL;
}

void bl_form_add_scene(const BlForm *form, GtkBox *box)
{
    g_auto(BlPage) model = bl_lesson_model_page(form->lesson, form->page, NULL);
    const BlData *data = &model.scene->data;
    g_autofree char *learner = bl_config_describe(&model.scene->config);
    g_autofree char *summary = g_strdup_printf(
        "%s · m = %d · %s", data->source ? _(data->source->name) : _("Your own points"),
        data->points->count, learner);
    gtk_box_append(box, bl_form_heading(_("Scene")));
    gtk_box_append(box, bl_form_note(summary));
    gtk_box_append(box,
                   bl_form_row(bl_form_button(form, _("Take from the Window"), on_take, NULL),
                               bl_form_button(form, _("Show in the Window"), on_show, NULL), NULL));
    gtk_box_append(box, bl_form_note(_("The page takes the window’s views, stars and hidden layers "
                                       "too. Answering its task reveals what is hidden.")));
    g_autofree char *hidden = describe_hidden(&bl_form_page(form)->view);
    if (hidden)
        gtk_box_append(box, bl_form_note(hidden));
    if (form->page > 0) {
        GtkWidget *carry_on = g_object_new(GTK_TYPE_CHECK_BUTTON, "label",
                                           _("Go on with the scene that the previous page left"),
                                           "active", !bl_form_page(form)->scene, NULL);
        bl_form_connect(form, carry_on, "toggled", on_carry_on, NULL);
        gtk_box_append(box, carry_on);
    }
    gtk_box_append(
        box, bl_form_labelled(_("What students may change"), controls_new(form, model.scene)));
}

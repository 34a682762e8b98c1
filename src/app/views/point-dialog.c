#include "app/views/point-dialog.h"

#include "app/views/appearance.h"
#include "config.h"
#include "core/text.h"
#include "io/number.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <locale.h>

typedef struct {
    BlCanvas *canvas;
    BlSample *points; /* as they were when the dialog opened */
    int index;        /* their count, for a new point */
    AdwMessageDialog *dialog;
    GtkEditable *entries[2];
    GtkDropDown *label;
} Typing;

static void free_typing(gpointer data)
{
    Typing *typing = data;
    g_clear_weak_pointer(&typing->canvas);
    bl_sample_unref(typing->points);
    g_free(typing);
}

static BlNumber read_entry(const Typing *typing, int axis)
{
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(typing->entries[axis])));
    return bl_number_read(text, *localeconv()->decimal_point == ',' ? BL_DECIMAL_COMMA
                                                                    : BL_DECIMAL_POINT);
}

static void on_changed(const Typing *typing)
{
    const gboolean valid = read_entry(typing, 0).valid && read_entry(typing, 1).valid;
    adw_message_dialog_set_response_enabled(typing->dialog, "apply", valid);
    adw_message_dialog_set_body(typing->dialog,
                                valid ? _("The coordinates are in the units of the axes.")
                                      : _("Each coordinate must be a number."));
}

static void on_apply(const Typing *typing)
{
    BlCanvas *canvas = typing->canvas;
    if (!canvas || !read_entry(typing, 0).valid || !read_entry(typing, 1).valid)
        return;
    const BlScene *scene = bl_document_scene(canvas->document);
    if (bl_canvas_points(canvas) != typing->points) {
        bl_document_notify(canvas->document,
                           _("The points changed meanwhile, so the typed point was left out"));
        return;
    }
    const BlPoint point = {{read_entry(typing, 0).value, read_entry(typing, 1).value},
                           gtk_drop_down_get_selected(typing->label) == 0 ? +1 : -1};
    const gboolean in_sight = bl_box_contains(bl_canvas_plot(canvas).range,
                                              bl_frame_from_data(scene->data.frame, point.at));
    bl_canvas_put_point(canvas, typing->index, point);
    if (!in_sight)
        bl_canvas_reset_view(canvas);
}

static void show_coordinate(GtkBuilder *builder, const char *name_id, GtkEditable *entry,
                            const char *name, double value)
{
    g_autofree char *excerpt = bl_text_excerpt(name);
    g_autoptr(GString) text = g_string_new(NULL);
    bl_number_append(text, value);
    g_string_replace(text, ".", localeconv()->decimal_point, 1);
    gtk_label_set_label(GTK_LABEL(gtk_builder_get_object(builder, name_id)), excerpt);
    bl_set_accessible_label(entry, excerpt);
    gtk_editable_set_text(entry, text->str);
}

void bl_point_dialog_present(GtkWindow *parent, BlCanvas *canvas)
{
    if (!bl_document_permits(canvas->document, BL_CONTROL_POINTS))
        return;
    const int target = bl_canvas_target(canvas);
    bl_canvas_end_action(canvas);
    const BlData *data = &bl_document_scene(canvas->document)->data;
    const BlPoint point = target >= 0 ? bl_canvas_points(canvas)->points[target]
                                      : (BlPoint){data->frame.centre, canvas->label};
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(RESOURCES "/point-dialog.ui");
    Typing *typing = g_new(Typing, 1);
    *typing = (Typing){NULL,
                       bl_sample_ref(bl_canvas_points(canvas)),
                       target >= 0 ? target : bl_canvas_points(canvas)->count,
                       ADW_MESSAGE_DIALOG(gtk_builder_get_object(builder, "dialog")),
                       {GTK_EDITABLE(gtk_builder_get_object(builder, "x")),
                        GTK_EDITABLE(gtk_builder_get_object(builder, "y"))},
                       GTK_DROP_DOWN(gtk_builder_get_object(builder, "label"))};
    g_set_weak_pointer(&typing->canvas, canvas);
    g_object_set_data_full(G_OBJECT(typing->dialog), "typing", typing, free_typing);

    g_autofree char *heading =
        target >= 0
            ? g_strdup_printf(canvas->edits_discs ? _("Disc %d") : _("Point %d"), target + 1)
            : g_strdup(canvas->edits_discs ? _("New Disc") : _("New Point"));
    g_autofree char *positive = bl_data_class_label(data, +1);
    g_autofree char *negative = bl_data_class_label(data, -1);
    g_autoptr(GtkStringList) classes =
        gtk_string_list_new((const char *[]){positive, negative, NULL});
    adw_message_dialog_set_heading(typing->dialog, heading);
    gtk_drop_down_set_model(typing->label, G_LIST_MODEL(classes));
    gtk_drop_down_set_selected(typing->label, point.label < 0);
    show_coordinate(builder, "x_name", typing->entries[0], bl_data_name(data, BL_NAME_X),
                    point.at.x);
    show_coordinate(builder, "y_name", typing->entries[1], bl_data_name(data, BL_NAME_Y),
                    point.at.y);
    for (int axis = 0; axis < 2; axis++)
        g_signal_connect_swapped(typing->entries[axis], "changed", G_CALLBACK(on_changed), typing);
    g_signal_connect_swapped(typing->dialog, "response::apply", G_CALLBACK(on_apply), typing);
    on_changed(typing);
    gtk_window_set_transient_for(GTK_WINDOW(typing->dialog), parent);
    gtk_window_present(GTK_WINDOW(typing->dialog));
    gtk_widget_grab_focus(GTK_WIDGET(typing->entries[0]));
}
